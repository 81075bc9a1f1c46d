package value

import (
	"go.starlark.net/starlark"

	"litreport/theory/column"
)

func number(x float64, whole bool) starlark.Value {
	if whole && column.IsWhole(x) {
		return starlark.MakeInt64(int64(x))
	}
	return starlark.Float(x)
}

// IsWhole reports whether v is an int, or a column whose elements are.
func IsWhole(v starlark.Value) bool {
	switch v := v.(type) {
	case starlark.Int:
		return true
	case *Vector:
		return v.whole
	}
	return false
}

// WholeIf returns a number or a new vector as ints, if it was computed from ints.
func WholeIf(whole bool, v starlark.Value) starlark.Value {
	switch v := v.(type) {
	case starlark.Float:
		return number(float64(v), whole)
	case *Vector:
		v.whole = whole
	}
	return v
}

// areInts reports whether a sequence holds nothing but ints and None.
func areInts(sequence starlark.Value) bool {
	for element := range starlark.Elements(sequence.(starlark.Iterable)) {
		if element != starlark.None && !IsWhole(element) {
			return false
		}
	}
	return true
}
