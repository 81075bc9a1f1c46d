package value

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/theory/dense"
)

// A Formula is element-wise work on large arrays that has yet to be done. It is done a piece at a time, on every processor,
// so the steps of exp(-x*x/2) pass their numbers on in the cache, and only the last needs new memory.
// The evaluator hands one only to the next step of the same expression: a cell never sees one.
type Formula struct {
	unhashable
	// like has the shape and the origin of the outcome, and no data.
	like  Array
	whole bool
	// piece returns len(out) elements, starting at from. It may write to out and to room, which is rooms times as long.
	piece func(from int, out, room []float64) []float64
	rooms int
	ties
}

// ties are what a formula must see to when it is worked out.
type ties struct {
	loans []loan
	notes []func()
}

func (t ties) with(other ties) ties {
	return ties{append(slices.Clip(t.loans), other.loans...), append(slices.Clip(t.notes), other.notes...)}
}

// pieceSize keeps a few pieces within the first-level cache.
const pieceSize = 1024

func (f *Formula) Type() string   { return "formula" }
func (f *Formula) String() string { return f.like.String() }
func (f *Formula) Freeze()        {}

// IsLarge reports whether v is a formula, or an array that is worth one.
func IsLarge(v starlark.Value) bool {
	if n := storage(v); n != nil {
		return len(n.data) > pieceSize/2
	}
	_, isFormula := v.(*Formula)
	return isFormula
}

// formulaOf returns v as a formula, if it is one already or can be an operand of arithmetic.
func formulaOf(v starlark.Value) (*Formula, bool) {
	switch v := v.(type) {
	case *Formula:
		return v, true
	case *Vector, *Matrix, *Mask, starlark.Int, starlark.Float:
	default:
		return nil, false
	}
	a, err := AsArray(v)
	f := a.formula()
	if n := storage(v); n != nil {
		f.loans = n.lend(false)
	}
	f.whole = IsWhole(v)
	return f, err == nil
}

// formula returns the one that gives a's elements again and again, as a number or a row is paired with a larger array.
func (a Array) formula() *Formula {
	data, n := a.Data, len(a.Data)
	return &Formula{like: Array{Shape: a.Shape, Origin: a.Origin, Rows: a.Rows}, piece: func(from int, out, _ []float64) []float64 {
		rest := data[from%n:]
		if len(rest) >= len(out) {
			return rest[:len(out)]
		}
		repeat(out[copy(out, rest):], data)
		return out
	}}
}

// join returns the formula that applies l to x and y, whose outcome is like the given array.
func (l loop) join(x, y *Formula, like Array) *Formula {
	like.Data = nil
	return &Formula{like: like, rooms: max(x.rooms, 1+y.rooms), ties: x.with(y.ties), piece: func(from int, out, room []float64) []float64 {
		l(out, x.piece(from, out, room), y.piece(from, room[:len(out)], room[len(out):]))
		return out
	}}
}

func (f *Formula) then(apply Mapper) *Formula {
	return &Formula{like: f.like, rooms: f.rooms, ties: f.ties, piece: func(from int, out, room []float64) []float64 {
		apply(out, f.piece(from, out, room))
		return out
	}}
}

// Defer returns x op y as a formula, where x or y is large and ** is syntax.STARSTAR.
// It declines all that is not plain arithmetic or would fail, and leaves that to Binary and Power. note may be nil.
func Defer(op syntax.Token, x, y starlark.Value, note NoteDigits) (*Formula, bool) {
	l := operators[op]
	if op == syntax.STARSTAR {
		l = powers
	}
	if l == nil {
		return nil, false
	}
	return l.deferred(op, x, y, note)
}

// DeferPairs returns the formula that Pairwise would work out, if x or y is large. It declines as Defer does.
func DeferPairs(x, y starlark.Value, fill func(out, x, y []float64)) (*Formula, bool) {
	f, ok := loop(fill).deferred(syntax.ILLEGAL, x, y, nil)
	if ok {
		f.whole = false
	}
	return f, ok
}

// pairedFormulas returns two operands as formulas, and what their outcome is like.
func pairedFormulas(x, y starlark.Value) (a, b *Formula, like Array, ok bool) {
	if a, ok = formulaOf(x); ok {
		b, ok = formulaOf(y)
	}
	if !ok || isMask(x) && isMask(y) || a.like.Origin.HasLines() && b.like.Origin.HasLines() && a.like.Origin != b.like.Origin {
		return nil, nil, like, false // which of two columns explains a missing value depends on their numbers
	}
	like, err := joint(a.like, b.like)
	return a, b, like, err == nil && like.size() > 0 // a long vector also goes with a matrix of no rows
}

func (l loop) deferred(op syntax.Token, x, y starlark.Value, note NoteDigits) (*Formula, bool) {
	if exponent, _ := starlark.AsFloat(y); op == syntax.STARSTAR && exponent == 2 {
		return DeferMap(x, func(out, x []float64) { operators[syntax.STAR](out, x, x) })
	}
	a, b, like, ok := pairedFormulas(x, y)
	if !ok {
		return nil, false
	}
	var joined *Formula
	if op == syntax.MINUS && note != nil {
		joined = subtracted(a, b, like, note)
	} else if step := numberStep(op, y, false); step != nil {
		joined = a.then(step)
	} else if step := numberStep(op, x, true); step != nil {
		joined = b.then(step)
	} else {
		joined = l.join(a, b, like)
	}
	joined.whole = a.whole && b.whole && op != syntax.SLASH && op != syntax.STARSTAR
	return joined, true
}

// numberStep returns withNumber as a step, if it takes the operand.
func numberStep(op syntax.Token, operand starlark.Value, isFirst bool) Mapper {
	c, isNumber := starlark.AsFloat(operand)
	if !isNumber || !withNumber(op, nil, nil, c, isFirst) {
		return nil
	}
	return func(out, x []float64) { withNumber(op, out, x, c, isFirst) }
}

func isMask(v starlark.Value) bool {
	_, ok := v.(*Mask)
	return ok
}

// DeferMap returns the formula that maps each element of x, if x is large.
func DeferMap(x starlark.Value, fill Mapper) (*Formula, bool) {
	if !IsLarge(x) {
		return nil, false
	}
	formula, ok := formulaOf(x)
	return formula.then(fill), ok
}

// PassingSection returns m[key] for a step that keeps nothing of it: a spare vector for a short column, or a formula for a block
// that is most of a large matrix. It declines any other with nil.
func PassingSection(m, key starlark.Value, spares *Spares) starlark.Value {
	if _, isMatrix := m.(*Matrix); !isMatrix || Current(m) != nil {
		return nil
	}
	s, shape, err := sectionOf(m, key)
	switch {
	case err != nil || s.size() == 0:
		return nil
	case len(shape) == 1 && s.size() <= longestShort:
		column := spares.Take(s.size())
		s.flattened().copyTo(column.data, 0)
		return column
	case !IsLarge(m) || len(shape) == 1 || 2*s.size() < len(s.whole.data):
		return nil
	}
	loans := s.whole.lend(true)
	s.whole = &numbers{data: s.whole.data}
	return &Formula{like: Array{Shape: shape}, ties: ties{loans: loans}, piece: func(from int, out, _ []float64) []float64 {
		s.copyTo(out, from)
		return out
	}}
}

// DeferColumn returns the formula of a large matrix's shape that has the vector v in each column, if that fits.
func DeferColumn(v starlark.Value, m *Matrix) (*Formula, bool) {
	vector, ok := v.(*Vector)
	if !ok || !IsLarge(m) || vector.Len() != m.Rows || vector.current() != nil {
		return nil, false
	}
	data := vector.Data()
	return &Formula{like: Array{Shape: []int{m.Rows, m.Cols}}, piece: func(from int, out, _ []float64) []float64 {
		rest, left := out, m.Cols-from%m.Cols
		for i := from / m.Cols; len(rest) > 0; i, left = i+1, m.Cols {
			run := rest[:min(left, len(rest))]
			dense.Fill(run, data[i])
			rest = rest[len(run):]
		}
		return out
	}}, true
}
