package frames

import (
	"slices"

	"go.starlark.net/starlark"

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
	if len(args) != 1 || starlark.Len(args[0].Object()) > few {
		return eval.Value{}, false
	}
	column, _ := value.AsColumn(args[0].Box())
	vector, ok := column.(*value.Vector)
	if !ok || vector.Origin != nil || value.Current(args[0].Object()) != nil || dense.FirstNaN(vector.Data()) >= 0 {
		return eval.Value{}, false
	}
	x := vector.Data()
	distinct := make([]float64, 0, len(x))
	for _, element := range x {
		if !slices.Contains(distinct, element) {
			distinct = append(distinct, element)
		}
	}
	return eval.Unbox(value.WholeIf(value.IsWhole(vector), value.NewVector(distinct))), true
}
