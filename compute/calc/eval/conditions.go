package eval

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// A condition is the compiled form of an expression of which only the truth counts.
type condition func(*frame) bool

// condition compiles the operand of the if, while, not, and or or at a place.
func (m *Module) condition(e syntax.Expr, at *syntax.Position) condition {
	return m.truthOf(e, blamed(e, at))
}

// blamed returns where to report that e is neither true nor false: at a bare comparison, or else at the keyword.
func blamed(e syntax.Expr, keyword *syntax.Position) *syntax.Position {
	if IsComparison(e) {
		return &e.(*syntax.BinaryExpr).OpPos
	}
	return keyword
}

func (m *Module) truthOf(e syntax.Expr, at *syntax.Position) condition {
	if b, ok := unparenthesised(e).(*syntax.BinaryExpr); ok {
		switch {
		case b.Op == syntax.AND:
			x, y := m.condition(b.X, &b.OpPos), m.truthOf(b.Y, at)
			return func(f *frame) bool { return x(f) && y(f) }
		case b.Op == syntax.OR:
			x, y := m.condition(b.X, &b.OpPos), m.truthOf(b.Y, at)
			return func(f *frame) bool { return x(f) || y(f) }
		case IsComparison(b) && !IsComparison(b.X):
			c := &comparator{BinaryExpr: b, accepted: acceptedBy(b.Op)}
			return c.holds(m.operand(b.X), m.operand(b.Y), at)
		}
	}
	x := m.expression(e)
	return func(f *frame) bool { return f.truth(at, x(f)) }
}

func (f *frame) truth(at *syntax.Position, v Value) bool {
	switch v.kind {
	case boolean, integer:
		return v.bits != 0
	case float:
		return v.float() != 0
	}
	f.check(at, value.Condition(v.boxed))
	return bool(v.boxed.Truth())
}

// choice compiles `x if condition else y`.
func (m *Module) choice(e *syntax.CondExpr) expression {
	holds, x, y := m.condition(e.Cond, &e.If), m.operand(e.True), m.operand(e.False)
	return func(f *frame) Value {
		if holds(f) {
			return x.in(f)
		}
		return y.in(f)
	}
}

// shortCircuit compiles `x and y` or `x or y`, whose value is one of the two.
func (m *Module) shortCircuit(e *syntax.BinaryExpr) expression {
	x, y, at := m.expression(e.X), m.expression(e.Y), blamed(e.X, &e.OpPos)
	decisive := e.Op == syntax.OR
	return func(f *frame) Value {
		first := x(f)
		if f.truth(at, first) == decisive {
			return first
		}
		return y(f)
	}
}

func (m *Module) membership(e *syntax.BinaryExpr) expression {
	x, y := m.operand(e.X), m.operand(e.Y)
	return func(f *frame) Value {
		sought, container := x.in(f), y.in(f)
		if found, ok := isAmongItsKind(sought, container); ok {
			return Bool(found == (e.Op == syntax.IN))
		}
		found, err := value.Member(sought.Box(), container.Box())
		f.check(&e.OpPos, err)
		return Bool(bool(found.Truth()) == (e.Op == syntax.IN))
	}
}

// isAmongItsKind looks for an int in a list or a tuple of ints, or for a text in one of texts. It declines all else.
func isAmongItsKind(sought, container Value) (found, ok bool) {
	text, isText := sought.boxed.(starlark.String)
	if sought.kind != integer && !isText {
		return false, false
	}
	switch container.boxed.(type) {
	case *starlark.List, starlark.Tuple:
	default:
		return false, false
	}
	elements := container.boxed.(starlark.Indexable)
	for i := 0; i < elements.Len() && !found; i++ {
		element := Unbox(elements.Index(i))
		if other, ok := element.boxed.(starlark.String); ok && isText {
			found = other == text
		} else if element.kind == integer && !isText {
			found = element.bits == sought.bits
		} else {
			return false, false
		}
	}
	return found, true
}
