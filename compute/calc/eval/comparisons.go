package eval

import (
	"cmp"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// IsComparison reports whether e is one of == != < <= > >=, without parentheses around it.
// A comparison whose X is one too is a chain, such as a < b < c.
func IsComparison(e syntax.Expr) bool {
	b, ok := e.(*syntax.BinaryExpr)
	return ok && acceptedBy(b.Op) != 0
}

// An order is a set of the ways in which one number or text can stand to another.
type order uint8

const (
	less order = 1 << iota
	equal
	greater
)

func acceptedBy(op syntax.Token) order {
	switch op {
	case syntax.EQL:
		return equal
	case syntax.NEQ:
		return less | greater
	case syntax.LT:
		return less
	case syntax.LE:
		return less | equal
	case syntax.GT:
		return greater
	case syntax.GE:
		return greater | equal
	}
	return 0
}

// orderOf returns how x stands to y, or 0 if one is NaN.
func orderOf[T cmp.Ordered](x, y T) order {
	switch {
	case x < y:
		return less
	case x > y:
		return greater
	case x == y:
		return equal
	}
	return 0
}

// A comparator is one comparison in the code.
type comparator struct {
	*syntax.BinaryExpr
	accepted order
	// witnessed says that it is the argument of holds, which shows both sides.
	witnessed bool
}

func (c *comparator) apply(f *frame, x, y Value) Value {
	t := f.thread
	t.Vacuous = false
	if c.witnessed {
		t.Host.NoteWitness(c.Op, x.Box(), y.Box())
	}
	if x.kind == integer && y.kind == integer {
		return Bool(orderOf(x.int(), y.int())&c.accepted != 0)
	}
	a, xIsNumber := x.Number()
	b, yIsNumber := y.Number()
	if xIsNumber && yIsNumber && !math.IsNaN(a) && !math.IsNaN(b) {
		return Bool(orderOf(a, b)&c.accepted != 0)
	}
	if a, ok := x.boxed.(starlark.String); ok {
		if b, ok := y.boxed.(starlark.String); ok {
			return Bool(orderOf(a, b)&c.accepted != 0)
		}
	}
	left, right := x.Box(), y.Box()
	t.Host.NoteComparison(left, right)
	outcome, err := value.Compare(c.Op, left, right)
	f.check(&c.OpPos, err)
	return Unbox(outcome)
}

// holds compiles a single comparison as a condition, which is the commonest line of a loop.
// If it were inlined, Go would inline nothing in its closure.
//
//go:noinline
func (c *comparator) holds(x, y *operand, at *syntax.Position) condition {
	return func(f *frame) bool {
		a, b := x.in(f), y.in(f)
		var found order
		if a.kind == float && b.kind == float {
			found = orderOf(a.float(), b.float())
		} else if a.kind == integer && b.kind == integer {
			found = orderOf(a.int(), b.int())
		}
		if found == 0 {
			return f.truth(at, c.apply(f, a, b))
		}
		f.thread.Vacuous = false
		return found&c.accepted != 0
	}
}

// comparison compiles a < b, or a chain a < b < c, which evaluates b once and stops at the first link that is false.
func (m *Module) comparison(e *syntax.BinaryExpr, witnessed bool) expression {
	links := []*comparator{{e, acceptedBy(e.Op), witnessed}}
	operands := []expression{m.expression(e.Y)}
	for IsComparison(e.X) {
		e = e.X.(*syntax.BinaryExpr)
		links = append(links, &comparator{e, acceptedBy(e.Op), witnessed})
		operands = append(operands, m.expression(e.Y))
	}
	first := m.expression(e.X)
	return func(f *frame) Value {
		x := first(f)
		for i := len(links) - 1; ; i-- { // they were gathered from the right
			y := operands[i](f)
			outcome := links[i].apply(f, x, y)
			if i > 0 && outcome.kind != boolean {
				f.check(&links[i].OpPos, errChainOfArrays)
			}
			if i == 0 || outcome.bits == 0 {
				return outcome
			}
			x = y
		}
	}
}

var errChainOfArrays = value.Hinted("write (a < b) & (b < c)", "a chain of comparisons cannot go element by element")
