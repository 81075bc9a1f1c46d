package column

import (
	"math"
	"slices"
)

// An Offset is how far the clock that showed a time was ahead of UTC. The zero value is for a date that named none.
type Offset struct {
	Seconds int32
	Known   bool
}

// Offset returns that of date i.
func (c *Column) Offset(i int) Offset {
	if c.Offsets == nil {
		return Offset{}
	}
	return c.Offsets[i]
}

// KnownOffsets returns offsets, or nil if none is known.
func KnownOffsets(offsets []Offset) []Offset {
	if !slices.ContainsFunc(offsets, func(o Offset) bool { return o.Known }) {
		return nil
	}
	return offsets
}

// SortKeys returns the numbers by which a column that is not of texts sorts and groups. For dates those are the instants
// if each has an offset, and otherwise what the clock shows.
func (c *Column) SortKeys() []float64 {
	if c.Offsets == nil {
		return c.Floats()
	}
	instants := make([]float64, len(c.Values))
	for i, clock := range c.Values {
		if !c.Offsets[i].Known && !math.IsNaN(clock) {
			return c.Values
		}
		instants[i] = clock - float64(c.Offsets[i].Seconds)
	}
	return instants
}
