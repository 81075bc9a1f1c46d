package value

import (
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// equal is the equality of elements, for which True is 1 at any depth, and NaN is itself.
func equal(x, y starlark.Value, depth int) (bool, error) {
	switch a := x.(type) {
	case starlark.String:
		b, ok := y.(starlark.String)
		return ok && a == b, nil
	case starlark.Float:
		if b, ok := y.(starlark.Float); ok {
			return a == b || math.IsNaN(float64(a)) && math.IsNaN(float64(b)), nil
		}
	case starlark.Int:
		if b, ok := y.(starlark.Int); ok {
			if a == b { // as two that are small and equal are
				return true, nil
			}
			order, err := a.Cmp(b, depth)
			return order == 0, err
		}
	case starlark.Tuple:
		if b, ok := y.(starlark.Tuple); ok && depth > 0 {
			return equalInOrder(len(a), len(b), func(i int) (bool, error) { return equal(a[i], b[i], depth-1) })
		}
	case *starlark.List:
		if b, ok := y.(*starlark.List); ok && depth > 0 {
			return equalInOrder(a.Len(), b.Len(), func(i int) (bool, error) { return equal(a.Index(i), b.Index(i), depth-1) })
		}
	case *Record:
		if b, ok := y.(*Record); ok && depth > 0 && slices.Equal(a.Names, b.Names) {
			return equal(starlark.Tuple(a.Values), starlark.Tuple(b.Values), depth)
		}
	}
	return starlark.EqualDepth(asInt(x), asInt(y), depth)
}

func equalInOrder(n, otherLength int, equalAt func(i int) (bool, error)) (same bool, err error) {
	same = n == otherLength
	for i := 0; i < n && same; i++ {
		same, err = equalAt(i)
	}
	return same, err
}

// Member is x in y. Looking for a number or a date among texts alone, or the reverse, is an error, as comparing them is.
func Member(x, y starlark.Value) (starlark.Value, error) {
	if text, ok := y.(starlark.String); ok {
		if part, ok := x.(starlark.String); ok {
			return starlark.Bool(strings.Contains(string(text), string(part))), nil
		}
	}
	if _, ok := x.(Column); ok {
		return nil, Hinted("is_in(x, values) tests each element", "cannot look for a whole %s", x.Type())
	}
	switch y := y.(type) {
	case *starlark.List, starlark.Tuple:
		return amongElements(x, y.(starlark.Indexable))
	case *Dict:
		found, _ := y.Has(x)
		return starlark.Bool(found), nil
	case *Set:
		found, err := y.Has(x)
		return starlark.Bool(found), err
	}
	if number, ok := Number(x); ok && y.Type() == "range" {
		if number != math.Trunc(number) || math.IsInf(number, 0) {
			return starlark.False, nil // Starlark would drop the fraction
		}
		x = asInt(x)
	}
	return starlark.Binary(syntax.IN, x, y)
}

func amongElements(x starlark.Value, elements starlark.Indexable) (starlark.Value, error) {
	for i := range elements.Len() {
		if same, err := equal(x, elements.Index(i), starlark.CompareLimit); same || err != nil {
			return starlark.Bool(same), err
		}
	}
	var err error
	for i := range elements.Len() {
		if _, err = Compare(syntax.EQL, x, elements.Index(i)); err == nil {
			break
		}
	}
	return starlark.False, err
}
