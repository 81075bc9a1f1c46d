package value

import (
	"cmp"
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Compare is x op y: element-wise for arrays, by IEEE 754 for numbers, and an error for a number and a text.
func Compare(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	_, xIsFloat := x.(starlark.Float)
	_, yIsFloat := y.(starlark.Float)
	if (xIsFloat || yIsFloat) && isNumber(x) && isNumber(y) {
		a, _ := Number(x)
		b, _ := Number(y)
		return starlark.Bool(Ordered(op, a, b)), nil
	}
	if x != starlark.None && y != starlark.None {
		if left, ok := x.(Comparer); ok {
			return left.Compare(op, y)
		}
		if right, ok := y.(Comparer); ok {
			return right.Compare(mirror(op), x)
		}
	}
	if isText(x) && isNumber(y) || isNumber(x) && isText(y) {
		return nil, Hinted("convert one side with float(…) or str(…)", "cannot compare a number with text: %s %s %s", x, op, y)
	}
	ok, err := starlark.Compare(op, x, y)
	return starlark.Bool(ok), err
}

// Member is x in y. Looking for a number or a date among texts alone, or the reverse, is an error, as comparing them is.
func Member(x, y starlark.Value) (starlark.Value, error) {
	if _, ok := x.(Column); ok {
		return nil, Hinted("is_in(x, values) tests each element", "cannot look for a whole %s", x.Type())
	}
	found, err := starlark.Binary(syntax.IN, x, y)
	switch y.(type) {
	case *starlark.List, starlark.Tuple:
		for element := range starlark.Elements(y.(starlark.Iterable)) {
			if _, err = Compare(syntax.EQL, x, element); err == nil {
				break
			}
		}
	}
	return found, err
}

// Ordered is a op b.
func Ordered[T cmp.Ordered](op syntax.Token, a, b T) bool {
	switch op {
	case syntax.EQL:
		return a == b
	case syntax.NEQ:
		return a != b
	case syntax.LT:
		return a < b
	case syntax.LE:
		return a <= b
	case syntax.GT:
		return a > b
	}
	return a >= b
}

func mirror(op syntax.Token) syntax.Token {
	mirrored := map[syntax.Token]syntax.Token{syntax.LT: syntax.GT, syntax.LE: syntax.GE, syntax.GT: syntax.LT, syntax.GE: syntax.LE}
	return cmp.Or(mirrored[op], op)
}

func isText(v starlark.Value) bool {
	_, ok := v.(starlark.String)
	return ok
}

func (v *Vector) Compare(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	return compareArrays(op, v, y)
}

func (m *Matrix) Compare(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	return compareArrays(op, m, y)
}

func (m *Mask) Compare(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	return compareArrays(op, m, y)
}

func compareArrays(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if isText(y) {
		return nil, Hinted("write the number without quotes", "cannot compare numbers with the text %s", y)
	}
	a, b, err := arrays(x, y)
	if err != nil {
		return nil, err
	}
	truths, err := Zip(a, b, func(a, b float64) float64 {
		if math.IsNaN(a) || math.IsNaN(b) {
			return float64(Unknown)
		}
		return float64(TruthOf(Ordered(op, a, b)))
	})
	if err != nil {
		return nil, err
	}
	mask := &Mask{Data: make([]Truth, len(truths.Data)), Origin: truths.Origin, Cols: truths.cols()}
	for i, truth := range truths.Data {
		mask.Data[i] = Truth(truth)
	}
	return mask, nil
}

// Condition refuses a value that has no single truth, as the v > 0 of `if v > 0`.
func Condition(v starlark.Value) error {
	switch v.(type) {
	case starlark.Bool:
	case Column, *Matrix, *Frame:
		return Hinted("use all(…), any(…) or len(…); join masks with &, | and ~", "a %s is neither true nor false", v.Type())
	}
	return nil
}

// The methods below compare values that stand inside lists and dicts. They go by content,
// since identity does not survive the cache.

func (v *Vector) CompareSameType(op syntax.Token, y starlark.Value, depth int) (bool, error) {
	return starlark.CompareDepth(op, toList(v), toList(y.(*Vector)), depth)
}

func (m *Matrix) CompareSameType(op syntax.Token, y starlark.Value, depth int) (bool, error) {
	return starlark.CompareDepth(op, toList(m), toList(y.(*Matrix)), depth)
}

func (m *Mask) CompareSameType(op syntax.Token, y starlark.Value, depth int) (bool, error) {
	return starlark.CompareDepth(op, toList(m), toList(y.(*Mask)), depth)
}

func (f *Frame) CompareSameType(op syntax.Token, y starlark.Value, depth int) (bool, error) {
	return starlark.CompareDepth(op, toList(f), toList(y.(*Frame)), depth)
}

func (r *Record) CompareSameType(op syntax.Token, y starlark.Value, depth int) (bool, error) {
	content := func(r *Record) starlark.Tuple {
		return starlark.Tuple{starlark.String(fmt.Sprintf("%q", r.Names)), starlark.Tuple(r.Values)}
	}
	return starlark.CompareDepth(op, content(r), content(y.(*Record)), depth)
}
