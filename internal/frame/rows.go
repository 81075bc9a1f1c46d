package frame

import (
	"math"
	"slices"
	"sync/atomic"

	"litreport/internal/large"
	"litreport/internal/parallel"
	"litreport/theory/column"
)

// Rows says which rows a column's elements belong to, so that they are never paired with others unnoticed.
// A nil *Rows is unknown, as a plain list's are, and goes with any. Rows never change.
type Rows struct {
	// Traces has one trace for each source: a join has those of both its sides.
	Traces []Trace
}

// A Trace names each row by a row of one source, such as a file.
type Trace struct {
	Source uint64
	IDs    []uint64
	// Series is shared by the slices of one run of rows, which may be paired with a shift, as in x[1:] - x[:-1].
	Series uint64
	// Shifted says that the column itself was sliced, and so may also stand beside another slice of its frame.
	Shifted bool
}

// maxTraces keeps a sum over many slices from collecting a trace for each.
const maxTraces = 8

// mix folds x into a hash. Identities are made of such hashes, so that every run and the cache agree on them.
func mix(hash, x uint64) uint64 {
	hash = (hash ^ x ^ 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	return hash ^ hash>>29
}

// mixText folds a text into a hash.
func mixText(hash uint64, text string) uint64 {
	for i := range len(text) {
		hash = mix(hash, uint64(text[i]))
	}
	return mix(hash, uint64(len(text)))
}

// newRows returns the rows of a source, in order. It fills ids, which has a place for each.
func newRows(source uint64, ids []uint64) *Rows {
	parallel.Spans(len(ids), func(from, to int) {
		for i := from; i < to; i++ {
			ids[i] = source + uint64(i)
		}
	})
	return &Rows{[]Trace{{Source: source, IDs: ids, Series: source}}}
}

// keyedRows returns rows that are known by the hashes of their keys, as those of a summary are.
// So two summaries pair if they have the same keys in the same order, whatever they were made from.
func keyedRows(keys []uint64) *Rows {
	trace := Trace{IDs: keys}
	for _, key := range keys {
		trace.Series = mix(trace.Series, key)
	}
	return &Rows{[]Trace{trace}}
}

// Len returns the number of rows, which is 0 if they are unknown.
func (r *Rows) Len() int {
	if r == nil {
		return 0
	}
	return len(r.Traces[0].IDs)
}

func (r *Rows) each(change func(Trace) Trace) *Rows {
	if r == nil {
		return nil
	}
	changed := &Rows{make([]Trace, len(r.Traces))}
	for i, t := range r.Traces {
		changed.Traces[i] = change(t)
	}
	return changed
}

// Take returns the rows at some positions. A negative position is a row that the source lacks.
func (r *Rows) Take(positions []int) *Rows {
	if r == nil || isWhole(positions, r.Len()) {
		return r
	}
	series := hashInOrder(positions)
	return r.each(func(t Trace) Trace {
		t.IDs, t.Series = pickNumbered(t.IDs, positions), mix(t.Series, series)
		return t
	})
}

// pickNumbered picks lines or IDs, with 0 for a negative position. Those of a whole file count up by one,
// and to compute them saves a sort a sixth of its time.
func pickNumbered[T int32 | uint64](numbers []T, positions []int) []T {
	if len(numbers) == 0 || len(positions) < len(numbers) || !countsUp(numbers) {
		return column.Pick(numbers, positions, 0)
	}
	picked := large.Blank[T](len(positions))
	parallel.Spans(len(positions), func(from, to int) {
		for i := from; i < to; i++ {
			if picked[i] = numbers[0] + T(positions[i]); positions[i] < 0 {
				picked[i] = 0
			}
		}
	})
	return picked
}

func countsUp[T int32 | uint64](numbers []T) bool {
	for i, number := range numbers {
		if number != numbers[0]+T(i) {
			return false
		}
	}
	return true
}

func isWhole(positions []int, n int) bool {
	for i, position := range positions {
		if position != i {
			return false
		}
	}
	return len(positions) == n
}

// Window returns the rows of a frame from start up to end.
func (r *Rows) Window(start, end int) *Rows {
	return r.each(func(t Trace) Trace {
		t.IDs = t.IDs[start:max(start, end)]
		return t
	})
}

// Shift returns the rows of a column's slice.
func (r *Rows) Shift(start, end, step int) *Rows {
	return r.each(func(t Trace) Trace {
		var ids []uint64
		if step == 1 {
			ids = t.IDs[start:max(start, end)]
		} else {
			for i := start; (end-i)*step > 0; i += step {
				ids = append(ids, t.IDs[i])
			}
		}
		t.IDs, t.Shifted = ids, true
		return t
	})
}

// Merge returns the rows of what is computed from two columns of one length.
func (r *Rows) Merge(other *Rows) *Rows {
	if r == nil {
		return other
	}
	if other == nil || other == r {
		return r
	}
	merged := r
	for _, t := range other.Traces {
		if len(merged.Traces) < maxTraces && !slices.ContainsFunc(merged.Traces, t.same) {
			merged = &Rows{append(slices.Clip(merged.Traces), t)}
		}
	}
	return merged
}

// stackRows returns the rows of several frames, one below another. Each is followed by its first trace.
func stackRows(parts []*Rows) *Rows {
	n := 0
	for _, part := range parts {
		n += part.Len()
	}
	stacked := Trace{IDs: large.Blank[uint64](n)[:0]}
	counted := map[uint64]bool{}
	for _, part := range parts {
		if part == nil {
			return nil
		}
		t := part.Traces[0]
		if !counted[t.Source] {
			counted[t.Source] = true
			stacked.Source += t.Source // a sum, so that the same parts in another order have the same source
		}
		at := len(stacked.IDs)
		stacked.IDs, stacked.Series = stacked.IDs[:at+len(t.IDs)], mix(stacked.Series, t.Series)
		large.Copy(stacked.IDs[at:], t.IDs)
	}
	return &Rows{[]Trace{stacked}}
}

// hashRows returns a hash of each row's values.
func (f *Frame) hashRows() []uint64 {
	hashes := large.Make[uint64](f.Len())
	for _, c := range f.Columns {
		texts := c.Trimmed()
		ofLevel := make([]uint64, 1+len(texts.Levels)) // by code + 1
		for code, level := range texts.Levels {
			ofLevel[code+1] = mixText(0, level)
		}
		numbers := c.SortKeys()
		parallel.Spans(len(hashes), func(from, to int) {
			if c.Kind == column.Texts {
				for i := from; i < to; i++ {
					hashes[i] = mix(hashes[i], ofLevel[texts.Codes[i]+1])
				}
				return
			}
			for i, x := range numbers[from:to] {
				if math.IsNaN(x) {
					x = math.NaN() // of which there are many
				}
				hashes[from+i] = mix(hashes[from+i], math.Float64bits(x+0))
			}
		})
	}
	return hashes
}

// ownRows returns rows that the frame shares only with those of the same content.
func (f *Frame) ownRows() *Rows {
	hashes := f.hashRows()
	return newRows(f.hashOf(hashes), hashes)
}

// hashOf returns a hash of the frame's content, given those of its rows.
func (f *Frame) hashOf(rows []uint64) uint64 {
	var hash uint64
	for _, name := range f.Names {
		hash = mixText(hash, name)
	}
	return mix(hash, hashInOrder(rows))
}

// hashInOrder adds up a hash of each element with its place, so that the processors can share the work.
func hashInOrder[T int | uint64](elements []T) uint64 {
	var total atomic.Uint64
	parallel.Spans(len(elements), func(from, to int) {
		var sum uint64
		for i := from; i < to; i++ {
			sum += mix(uint64(i)<<32, uint64(elements[i]))
		}
		total.Add(sum)
	})
	return total.Load()
}
