package value

import (
	"math"

	"go.starlark.net/starlark"
)

// A part is what NumPy would make a view: a slice, a row, a column or a transpose. Here it is a copy, which differs from a view
// only once one of the two has changed. So a write to a part is refused, and so is reading one whose whole has changed under it.
type part struct {
	// whole is nil if it can no longer change.
	whole *numbers
	// at gives the place in the whole of each element.
	at func(i int) int
	// writes is the whole's count when the two were last seen to agree.
	writes int
}

var errOutdated = Hinted("take it after the change, or keep the old numbers with .copy(), as in v[1:].copy()",
	"an array has changed since this slice, row, column or transpose was taken from it")

// partOf marks the new array v as a part of whole. at may be nil if v is to keep its numbers when the whole changes.
func partOf(whole *numbers, v starlark.Value, at func(i int) int) starlark.Value {
	n := storage(v)
	switch outer := whole.part; {
	case n == nil:
	case at == nil || whole.frozen || outer != nil && outer.whole == nil:
		n.part = &part{}
	case outer != nil:
		n.part = &part{outer.whole, func(i int) int { return outer.at(at(i)) }, outer.writes}
	default:
		n.part = &part{whole, at, whole.writes}
	}
	return v
}

// AsPart marks a new array as a part of one that nothing can change.
func AsPart(v starlark.Value) starlark.Value { return partOf(new(numbers), v, nil) }

// storage returns the numbers of a vector or a matrix, and nil for any other value.
func storage(v starlark.Value) *numbers {
	switch v := v.(type) {
	case *Vector:
		return &v.numbers
	case *Matrix:
		return &v.numbers
	}
	return nil
}

// Current refuses a part whose whole has changed under it.
func Current(v starlark.Value) error {
	if n := storage(v); n != nil {
		return n.current()
	}
	return nil
}

// AllCurrent is Current for v and for the values in its first few levels.
func AllCurrent(v starlark.Value) error { return allCurrent(v, 3) }

func allCurrent(v starlark.Value, depth int) error {
	if _, isFunction := v.(Function); isFunction || depth == 0 {
		return Current(v)
	}
	for _, inner := range parts(v) {
		if err := allCurrent(inner, depth-1); err != nil {
			return err
		}
	}
	return Current(v)
}

func (n *numbers) current() error {
	if n.outdated {
		return errOutdated
	}
	if n.part == nil || n.part.whole == nil || n.part.writes == n.part.whole.writes {
		return nil
	}
	for i := range n.data {
		if err := n.currentAt(i); err != nil {
			return err
		}
	}
	n.part.writes = n.part.whole.writes
	return nil
}

func (n *numbers) currentAt(i int) error {
	p := n.part
	if n.outdated || p != nil && p.whole != nil && math.Float64bits(n.data[i]) != math.Float64bits(p.whole.data[p.at(i)]) {
		return errOutdated
	}
	return nil
}
