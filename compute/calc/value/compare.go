package value

import (
	"cmp"
	"fmt"
	"math"

	"github.com/tphakala/simd/f64"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/internal/large"
	"litreport/theory/column"
	"litreport/theory/dense"
)

// Compare is x op y: element-wise for arrays, by IEEE 754 for numbers, and an error for a number and a text.
func Compare(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if a, ok := Number(x); ok {
		if b, ok := Number(y); ok {
			return compareNumbers(op, x, y, a, b)
		}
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
	if op == syntax.EQL || op == syntax.NEQ {
		same, err := equal(x, y, starlark.CompareLimit)
		return starlark.Bool(same == (op == syntax.EQL)), err
	}
	if a, b, ok := firstDifference(x, y); ok && IsScalar(a) && IsScalar(b) {
		return Compare(op, a, b) // Starlark would rank NaN above every number
	}
	ok, err := starlark.Compare(op, x, y)
	return starlark.Bool(ok), err
}

// firstDifference returns the elements that decide the order of two lists or two tuples.
func firstDifference(x, y starlark.Value) (a, b starlark.Value, found bool) {
	_, isList := x.(*starlark.List)
	_, isTuple := x.(starlark.Tuple)
	if !isList && !isTuple || x.Type() != y.Type() {
		return nil, nil, false
	}
	first, second := x.(starlark.Indexable), y.(starlark.Indexable)
	for i := range min(first.Len(), second.Len()) {
		a, b = first.Index(i), second.Index(i)
		if same, _ := equal(a, b, starlark.CompareLimit); !same {
			return a, b, true
		}
	}
	return nil, nil, false
}

// compareNumbers compares x and y by their floats a and b, unless those have lost the digits that decide.
func compareNumbers(op syntax.Token, x, y starlark.Value, a, b float64) (starlark.Value, error) {
	if a != b || math.Abs(a) < 1<<53 {
		return starlark.Bool(Ordered(op, a, b)), nil
	}
	ok, err := starlark.Compare(op, x, y)
	return starlark.Bool(ok), err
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
	like, err := joint(a, b)
	if err != nil {
		return nil, err
	}
	truths := large.Blank[column.Truth](len(like.Data))
	if len(truths) <= pieceSize {
		room := dense.Borrow(1, len(truths)) // at most one side is short, and needs it
		defer room.Release()
		comparePairs(op, truths, spread(a.Data, room.Rows[0]), spread(b.Data, room.Rows[0]))
		return like.Mask(truths), nil
	}
	compareFormulas(op, truths, a.formula(), b.formula())
	return like.Mask(truths), nil
}

// CompareFormula is x op y where one is a formula, whose elements it never holds. It declines as Defer does.
func CompareFormula(op syntax.Token, x, y starlark.Value) (starlark.Value, bool) {
	a, b, like, ok := pairedFormulas(x, y)
	if !ok {
		return nil, false
	}
	truths := large.Blank[column.Truth](like.size())
	compareFormulas(op, truths, a, b)
	a.untie()
	b.untie()
	return like.Mask(truths), true
}

func compareFormulas(op syntax.Token, truths []column.Truth, x, y *Formula) {
	dense.InParts(len(truths), func(from, to int) {
		room := dense.Borrow(1, (2+max(x.rooms, y.rooms))*pieceSize)
		defer room.Release()
		left, right, rest := room.Rows[0], room.Rows[0][pieceSize:], room.Rows[0][2*pieceSize:]
		for ; from < to; from += pieceSize {
			n := min(pieceSize, to-from)
			comparePairs(op, truths[from:][:n], x.piece(from, left[:n], rest), y.piece(from, right[:n], rest))
		}
	})
}

// comparePairs computes each truth, since a branch on the numbers would be guessed wrongly half the time.
// It looks for the missing ones apart, where vector instructions rule them out.
func comparePairs(op syntax.Token, out []column.Truth, x, y []float64) {
	if op == syntax.LT || op == syntax.LE {
		x, y = y, x
	}
	x, y = x[:len(out)], y[:len(out)]
	complete := !math.IsNaN(f64.DotProduct(x, y))
	switch op {
	case syntax.LT, syntax.GT:
		for i, a := range x {
			out[i] = column.TruthOf(a > y[i])
		}
	case syntax.LE, syntax.GE:
		for i, a := range x {
			out[i] = column.TruthOf(a >= y[i])
		}
	default:
		negation := column.TruthOf(op == syntax.NEQ)
		for i, a := range x {
			out[i] = column.TruthOf(a == y[i]) ^ negation
		}
	}
	for i := 0; !complete && i < len(out); i++ {
		if math.IsNaN(x[i]) || math.IsNaN(y[i]) {
			out[i] = column.Unknown
		}
	}
}

// Condition refuses a value that has no single truth, as the v > 0 of `if v > 0`.
func Condition(v starlark.Value) error {
	switch v := v.(type) {
	case starlark.Bool, starlark.Int, starlark.Float, starlark.String:
	case interface{ RefuseTruth() error }:
		return v.RefuseTruth()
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
