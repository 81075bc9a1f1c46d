package value

import (
	"go.starlark.net/starlark"

	"litreport/internal/large"
	"litreport/theory/dense"
)

// places are n indices along one dimension: those listed, or else evenly spaced ones.
type places struct {
	listed         []int
	start, step, n int
}

func only(i int) places { return places{start: i, step: 1, n: 1} }

func every(start, end, step int) places {
	return places{start: start, step: step, n: sliceLength(start, end, step)}
}

// along returns the places among n that a key selects, where nil is all.
func along(key starlark.Value, n int) (places, error) {
	switch {
	case key == nil:
		return every(0, n, 1), nil
	case isNumber(key):
		i, err := Position(key, n)
		return only(i), err
	case isSlice(key):
		start, end, step, err := key.(*Slice).within(n)
		if err != nil {
			return places{}, err
		}
		return every(start, end, step), nil
	}
	listed, err := Positions(key, n)
	return places{listed: listed, n: len(listed)}, err
}

func (p places) at(k int) int {
	if p.listed != nil {
		return p.listed[k]
	}
	return p.start + k*p.step
}

// part returns n of the places, after the first k.
func (p places) part(k, n int) places {
	if p.listed != nil {
		return places{listed: p.listed[k:], n: n}
	}
	return places{start: p.at(k), step: p.step, n: n}
}

// A section is the elements of an array in some rows and columns. The whole has width in each row.
type section struct {
	whole      *numbers
	rows, cols places
	width      int
}

func (s section) size() int      { return s.rows.n * s.cols.n }
func (s section) isListed() bool { return s.rows.listed != nil || s.cols.listed != nil }

// at returns the place in the whole of element k.
func (s section) at(k int) int { return s.rows.at(k/s.cols.n)*s.width + s.cols.at(k%s.cols.n) }

// flattened returns the same elements as one row, if they are evenly spaced.
func (s section) flattened() section {
	first, n := s.rows.start*s.width+s.cols.start, s.size()
	switch {
	case s.isListed():
	case s.cols.n == 1:
		s.rows, s.cols = only(0), places{start: first, step: s.rows.step * s.width, n: n}
	case s.rows.n == 1 || s.rows.step == 1 && s.cols.step == 1 && s.cols.n == s.width:
		s.rows, s.cols = only(0), places{start: first, step: s.cols.step, n: n}
	}
	return s
}

// read returns the elements for a new array.
func (s section) read() []float64 {
	if s = s.flattened(); !s.isListed() && s.rows.n == 1 && s.cols.step == 1 && s.cols.n > 0 {
		return s.whole.stretch(s.cols.start, s.cols.start+s.cols.n)
	}
	return s.copied()
}

func (s section) copied() []float64 {
	s = s.flattened()
	data := large.Blank[float64](s.size())
	share := dense.Block / 2
	if 0 < s.cols.n && s.cols.n < share {
		share -= share % s.cols.n
	}
	dense.InShares(len(data), share, func(from, to int) { s.copyTo(data[from:to], from) })
	return data
}

// copyTo fills out with the elements from the given one on.
func (s section) copyTo(out []float64, from int) {
	if n := s.cols.n; s.rows.listed != nil && s.cols.listed == nil && s.cols.step == 1 && from%n == 0 && len(out)%n == 0 {
		for i, row := range s.rows.listed[from/n:][:len(out)/n] { // without a call for each, as x[mask, :] has many
			copy(out[i*n:][:n], s.whole.data[row*s.width+s.cols.start:])
		}
		return
	}
	s.inRuns(from, from+len(out), func(k int, row []float64, cols places) {
		run := out[k-from:][:cols.n]
		switch {
		case cols.listed != nil:
			for j := range run {
				run[j] = row[cols.listed[j]]
			}
		case cols.step == 1:
			copy(run, row[cols.start:])
		default:
			for j := range run {
				run[j] = row[cols.start+j*cols.step]
			}
		}
	})
}

// write gives the elements the values, which are as many, or one for each column, or one for all. The whole must be writable.
func (s section) write(values []float64) {
	if len(values) != s.cols.n {
		s = s.flattened()
	}
	writeRun := func(k int, row []float64, cols places) {
		next := values[k%len(values):]
		if cols.step == 1 {
			repeat(row[cols.start:][:cols.n], next)
			return
		}
		for j := range cols.n {
			row[cols.at(j)] = next[min(j, len(next)-1)]
		}
	}
	share := dense.Block / 2
	if s.isListed() { // a place may come twice, and the later value counts
		share = max(1, s.size())
	}
	dense.InShares(s.size(), share, func(from, to int) { s.inRuns(from, to, writeRun) })
}

// inRuns cuts the elements [from, to) into runs that lie in one row of the whole. It gives do the first element of each, as k.
func (s section) inRuns(from, to int, do func(k int, row []float64, cols places)) {
	for i, j := from/s.cols.n, from%s.cols.n; from < to; i, j = i+1, 0 {
		cols := s.cols.part(j, min(s.cols.n-j, to-from))
		do(from, s.whole.data[s.rows.at(i)*s.width:], cols)
		from += cols.n
	}
}
