package column

import (
	"runtime"

	"litreport/internal/large"
	"litreport/internal/parallel"
)

// A Partition lists rows part by part, and those of one part in rising order.
type Partition struct {
	Rows []int
	// Starts has the place in Rows at which each part starts, and then the length of Rows.
	Starts []int
}

// Len returns the number of parts.
func (p Partition) Len() int { return len(p.Starts) - 1 }

// Part returns the rows of part k.
func (p Partition) Part(k int) []int { return p.Rows[p.Starts[k]:p.Starts[k+1]] }

// Firsts returns the first row of each part, none of which is empty.
func (p Partition) Firsts() []int { return Pick(p.Rows, p.Starts[:p.Len()], 0) }

// ByRow returns a list with a place for each row. fill gets each part's rows, and sets their places.
func (p Partition) ByRow(fill func(list, rows []int, start int)) []int {
	list := large.Make[int](len(p.Rows))
	p.Batches(func(from, to int) {
		for k := from; k < to; k++ {
			fill(list, p.Part(k), p.Starts[k])
		}
	})
	return list
}

// Places returns the place of each row in Rows.
func (p Partition) Places() []int {
	return p.ByRow(func(places, rows []int, start int) {
		for i, row := range rows {
			places[row] = start + i
		}
	})
}

// Batches calls fn in parallel on ranges of parts. Each part is in one of them.
func (p Partition) Batches(fn func(from, to int)) {
	const enoughRows = 1 << 15
	cuts := []int{0}
	for k := 1; k <= p.Len(); k++ {
		if k == p.Len() || p.Starts[k]-p.Starts[cuts[len(cuts)-1]] >= enoughRows {
			cuts = append(cuts, k)
		}
	}
	parallel.Each(len(cuts)-1, func(i int) { fn(cuts[i], cuts[i+1]) })
}

// Counts returns how often each number below count occurs in of.
func Counts(of []int32, count int) []int {
	counts := large.Make[int](count)
	for _, k := range of {
		counts[k]++
	}
	return counts
}

// Split puts each row i into part of[i], of count parts. It is a counting sort, in which each worker takes a stretch of rows.
func Split(of []int32, count int) Partition {
	workers := max(1, min(runtime.GOMAXPROCS(0), len(of)/max(count, 1<<15)))
	start := func(worker int) int { return worker * len(of) / workers }
	next := make([][]int, workers)
	parallel.Each(workers, func(w int) { next[w] = Counts(of[start(w):start(w+1)], count) })
	p := Partition{Rows: large.Blank[int](len(of)), Starts: large.Make[int](count + 1)}
	for k := range count {
		at := p.Starts[k]
		for w := range next {
			next[w][k], at = at, at+next[w][k]
		}
		p.Starts[k+1] = at
	}
	parallel.Each(workers, func(w int) {
		places, first := next[w], start(w)
		for i, k := range of[first:start(w+1)] {
			p.Rows[places[k]] = first + i
			places[k]++
		}
	})
	return p
}
