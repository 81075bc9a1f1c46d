package summaries

import (
	"litreport/compute/calc/bind"
	"litreport/theory/dense"
)

// A Reducer is what a built-in does to plain numbers, none of them missing, for a caller that has many groups of those.
type Reducer struct {
	Reduce func(*bind.Run, []float64) float64
	// Least is the fewest numbers that it takes.
	Least int
	// KeepsWhole says that it gives an int for whole numbers.
	KeepsWhole bool
}

// Reducers go by the names of their built-ins.
var Reducers = map[string]Reducer{
	"sum":    {addUp, 0, true},
	"mean":   {meanOf, 1, false},
	"median": {medianOf, 1, false},
	"var":    {varianceOf, 2, false},
	"sd":     {sdOf, 2, false},
	"min":    {func(_ *bind.Run, x []float64) float64 { return dense.Min(x) }, 1, true},
	"max":    {func(_ *bind.Run, x []float64) float64 { return dense.Max(x) }, 1, true},
}
