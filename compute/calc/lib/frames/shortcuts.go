package frames

import (
	"slices"

	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
	"litreport/theory/dense"
)

// sortVector is the shortcut of sort(x). Mere numbers need not carry their rows along.
func sortVector(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
	x, ok := eval.PlainFloats(args)
	if !ok || dense.FirstNaN(x) >= 0 {
		return eval.Value{}, false
	}
	sorted := dense.Clone(x)
	dense.Sort(sorted)
	// Zeros of both signs are equal, so they keep their order.
	if at, hasZero := slices.BinarySearch(sorted, 0); hasZero {
		for _, element := range x {
			if element == 0 {
				sorted[at] = element
				at++
			}
		}
	}
	return eval.Unbox(value.NewVector(sorted)), true
}

// uniqueOfFew is the shortcut of unique(x), for a vector so short that searching beats hashing.
func uniqueOfFew(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
	const few = 128
	x, ok := eval.PlainFloats(args)
	if !ok || len(x) > few || dense.FirstNaN(x) >= 0 {
		return eval.Value{}, false
	}
	distinct := make([]float64, 0, len(x))
	for _, element := range x {
		if !slices.Contains(distinct, element) {
			distinct = append(distinct, element)
		}
	}
	return eval.Unbox(value.NewVector(distinct)), true
}
