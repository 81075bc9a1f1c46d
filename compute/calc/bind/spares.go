package bind

import (
	"slices"

	"litreport/compute/calc/value"
	"litreport/internal/large"
)

// A replicate can change nothing outside itself. So if it returns a mere number, all that it made is garbage,
// and the next can use the same vectors again. For a short sample that saves a quarter of the time.

type spares struct {
	all   [8]spare
	taken int
}

type spare struct {
	vector value.Vector
	data   []float64
}

// NewVector returns a vector of n elements, and their storage for the caller to fill.
func (r *Run) NewVector(n int) (*value.Vector, []float64) {
	if r.spares == nil || r.spares.taken == len(r.spares.all) {
		data := large.Blank[float64](n)
		return value.NewVector(data), data
	}
	s := &r.spares.all[r.spares.taken]
	r.spares.taken++
	s.data = slices.Grow(s.data[:0], n)[:n]
	s.vector = *value.NewVector(slices.Clip(s.data))
	return &s.vector, s.data
}

// FreeVectors says that nothing is kept of what this replicate has made.
func (r *Run) FreeVectors() {
	if r.spares == nil {
		r.spares = new(spares)
	}
	r.spares.taken = 0
}
