package eval

import (
	"cmp"
	"math"
	"strings"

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
			return Bool(c.acceptsTexts(a, b))
		}
	}
	if found := orderOfTuples(x.boxed, y.boxed); found != 0 {
		return Bool(found&c.accepted != 0)
	}
	if isFormula(x) || isFormula(y) {
		if mask, ok := value.CompareFormula(c.Op, x.Box(), y.Box()); ok {
			return Unbox(mask)
		}
	}
	left, right := value.Settled(x.Box()), value.Settled(y.Box())
	t.Host.NoteComparison(left, right)
	outcome, err := value.Compare(c.Op, left, right)
	f.check(&c.OpPos, err)
	t.recycle(x, nil)
	t.recycle(y, nil)
	return Unbox(outcome)
}

func isFormula(v Value) bool {
	_, ok := v.boxed.(*value.Formula)
	return ok
}

func (c *comparator) acceptsTexts(a, b starlark.String) bool {
	if c.Op == syntax.EQL || c.Op == syntax.NEQ {
		return (a == b) == (c.Op == syntax.EQL)
	}
	return orderOf(strings.Compare(string(a), string(b)), 0)&c.accepted != 0
}

// orderOfTuples returns 0 unless x and y are tuples that pair numbers with numbers and texts with texts, and hold no NaN.
func orderOfTuples(x, y starlark.Value) order {
	first, _ := x.(starlark.Tuple)
	second, _ := y.(starlark.Tuple)
	if len(first) == 0 || len(first) != len(second) {
		return 0
	}
	whole := equal
	for i := range first {
		var found order
		if a, b := Unbox(first[i]), Unbox(second[i]); a.isExact() && b.isExact() {
			found = orderOf(a.widened(), b.widened())
		} else if a, ok := a.boxed.(starlark.String); ok {
			if b, ok := b.boxed.(starlark.String); ok {
				found = orderOf(strings.Compare(string(a), string(b)), 0)
			}
		}
		if found == 0 {
			return 0
		}
		if whole == equal {
			whole = found
		}
	}
	return whole
}

// comparing is a comparator with its operands.
type comparing struct {
	*comparator
	x, y operand
}

func (c comparing) outcome(f *frame) Value { return c.apply(f, c.x.in(f), c.y.in(f)) }

// jumpIf emits a jump that is taken if the truth that decide finds in the outcome is when.
//
//go:noinline
func (c *compiler) jumpIf(link comparing, when bool, decide func(*frame, Value) bool) *instruction {
	in := instruction{op: opAsk, when: when, general: func(f *frame) Value { return Bool(decide(f, link.outcome(f))) }}
	if !link.witnessed {
		in.op, in.x, in.y, in.orders = opCompare, link.x.slot, link.y.slot, link.accepted
	}
	if !when {
		in.orders = ^in.orders
	}
	return c.emit(in)
}

// chain emits a < b < c up to its last link, which it returns. It evaluates b once, and jumps at the first link that is false.
// isLink says that e is itself the start of a longer chain.
func (c *compiler) chain(e *syntax.BinaryExpr, witnessed, isLink bool) (last comparing, ifFalse jumps) {
	last.comparator = &comparator{e, acceptedBy(e.Op), witnessed}
	side := c.term
	if witnessed || isLink {
		side = c.operand
	}
	if IsComparison(e.X) {
		var link comparing
		link, ifFalse = c.chain(e.X.(*syntax.BinaryExpr), witnessed, true)
		ifFalse = append(ifFalse, c.jumpIf(link, false, func(f *frame, outcome Value) bool {
			if outcome.kind != boolean {
				f.fail(&link.OpPos, errChainOfArrays)
			}
			return outcome.bits != 0
		}))
		last.x = link.y
	} else {
		last.x = side(e.X)
	}
	last.y = side(e.Y)
	return last, ifFalse
}

// comparison emits what puts the outcome of a comparison, or of a chain of them, in to.
func (c *compiler) comparison(to operand, e *syntax.BinaryExpr, witnessed bool) {
	last, ifFalse := c.chain(e, witnessed, false)
	in := computing(func(f *frame) Value { return last.outcome(f) })
	if !witnessed {
		in.op, in.x, in.y, in.orders = opIs, last.x.slot, last.y.slot, last.accepted
	}
	compare := func() { c.put(to, in) }
	if ifFalse == nil {
		compare()
		return
	}
	c.either(ifFalse, compare, func() { c.put(to, moving(c.constant(starlark.False))) })
}

var errChainOfArrays = value.Hinted("write (a < b) & (b < c)", "a chain of comparisons cannot go element by element")
