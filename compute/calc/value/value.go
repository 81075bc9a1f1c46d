// Package value holds the values that cells compute with beyond Starlark's own: vectors, masks, matrices, frames
// and records, with their operators and their form in the cache.
package value

import (
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/internal/diag"
	"litreport/internal/frame"
)

// CheckSize refuses an array whose dimensions are negative or too large.
func CheckSize(dimensions ...int) error { return frame.CheckSize(dimensions...) }

// A Comparer compares itself, as the left operand, with another value. A sequence gives a *Mask.
type Comparer interface {
	Compare(op syntax.Token, other starlark.Value) (starlark.Value, error)
}

// Hinted returns an error with its likely fix. The engine adds the place.
func Hinted(hint, format string, args ...any) error {
	return diag.Errorf(diag.Pos{}, format, args...).WithHint(hint)
}

// Number returns an int, a float or a bool as a float64.
func Number(v starlark.Value) (float64, bool) {
	if b, ok := v.(starlark.Bool); ok {
		return indicator(bool(b)), true
	}
	return starlark.AsFloat(v)
}

// Whole returns an int, or a float that is a whole number, as an int.
func Whole(v starlark.Value) (int, error) {
	x, ok := starlark.AsFloat(v)
	switch {
	case !ok:
		return 0, fmt.Errorf("got %s, want a whole number", v.Type())
	case x != math.Trunc(x):
		return 0, fmt.Errorf("got %v, want a whole number", v)
	case math.Abs(x) > 1<<53 || TooLong(v):
		return 0, fmt.Errorf("%g is too large", x)
	}
	return int(x), nil
}

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// unhashable supplies what the containers here have in common.
type unhashable struct{}

func (unhashable) Hash() (uint32, error) {
	return 0, fmt.Errorf("a vector, matrix or frame cannot be a key")
}
func (unhashable) Truth() starlark.Bool { return true } // Condition refuses to ask

// ElementsOf returns those of a sequence in a new slice.
func ElementsOf(sequence starlark.Indexable) []starlark.Value {
	elements := make([]starlark.Value, sequence.Len())
	for i := range elements {
		elements[i] = sequence.Index(i)
	}
	return elements
}

// Iterate returns an iterator over any indexable value.
func Iterate(sequence starlark.Indexable) starlark.Iterator { return &iterator{sequence: sequence} }

type iterator struct {
	sequence starlark.Indexable
	next     int
}

func (it *iterator) Next(v *starlark.Value) bool {
	if it.next >= it.sequence.Len() {
		return false
	}
	*v = it.sequence.Index(it.next)
	it.next++
	return true
}

func (*iterator) Done() {}

// TooLong reports whether v is a whole number that a float cannot hold exactly.
func TooLong(v starlark.Value) bool {
	n, ok := v.(starlark.Int)
	if !ok || math.Abs(float64(n.Float())) < 1<<53 {
		return false
	}
	exact, err := starlark.Equal(n, n.Float())
	return err != nil || !exact
}
