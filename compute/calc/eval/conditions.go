package eval

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// condition emits the operand of the if, while, not, and or or at a place. It returns the jumps that are taken if its truth is when.
func (c *compiler) condition(e syntax.Expr, when bool, at *syntax.Position) jumps {
	return c.jumpOn(e, when, blamed(e, at))
}

// blamed returns where to report that e is neither true nor false: at a bare comparison, or else at the keyword.
func blamed(e syntax.Expr, keyword *syntax.Position) *syntax.Position {
	if IsComparison(e) {
		return &e.(*syntax.BinaryExpr).OpPos
	}
	return keyword
}

func (c *compiler) jumpOn(e syntax.Expr, when bool, at *syntax.Position) jumps {
	defer func(used int) { c.used = used }(c.used)
	switch e := unparenthesised(e).(type) {
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return c.condition(e.X, !when, &e.OpPos)
		}
	case *syntax.BinaryExpr:
		if e.Op == syntax.AND || e.Op == syntax.OR {
			decisive := e.Op == syntax.OR
			early := c.condition(e.X, decisive, &e.OpPos)
			return c.join(early, decisive == when, c.jumpOn(e.Y, when, at))
		}
		if IsComparison(e) {
			last, early := c.chain(e, false, false)
			decide := func(f *frame, outcome Value) bool { return f.truth(at, outcome) }
			return c.join(early, !when, jumps{c.jumpIf(last, when, decide)})
		}
	}
	return c.test(c.operand(e), when, at)
}

// join returns the jumps of a condition that may be decided early. The early ones go the same way as the last, or past them.
func (c *compiler) join(early jumps, sameWay bool, last jumps) jumps {
	if sameWay {
		return append(early, last...)
	}
	c.land(early)
	return last
}

//go:noinline
func (c *compiler) test(x operand, when bool, at *syntax.Position) jumps {
	truth := func(f *frame) Value { return Bool(f.truth(at, x.in(f))) }
	return jumps{c.emit(instruction{op: opTest, x: x.slot, when: when, general: truth})}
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

// choice emits `x if condition else y`.
func (c *compiler) choice(to operand, e *syntax.CondExpr) {
	c.either(c.condition(e.Cond, false, &e.If), func() { c.into(to, e.True) }, func() { c.into(to, e.False) })
}

func (c *compiler) negation(to operand, e *syntax.UnaryExpr) {
	give := func(b starlark.Bool) func() { return func() { c.put(to, moving(c.constant(b))) } }
	c.either(c.condition(e.X, true, &e.OpPos), give(true), give(false))
}

// shortCircuit emits `x and y` or `x or y`, whose value is one of the two.
func (c *compiler) shortCircuit(to operand, e *syntax.BinaryExpr) {
	x := c.operand(e.X)
	decided := c.test(x, e.Op == syntax.OR, blamed(e.X, &e.OpPos))
	c.either(decided, func() { c.into(to, e.Y) }, func() { c.put(to, moving(x)) })
}

func (c *compiler) membership(e *syntax.BinaryExpr) expression {
	x, y := c.operand(e.X), c.container(e.Y)
	return func(f *frame) Value {
		sought, container := x.in(f), y.in(f)
		found, err := value.Member(sought.Box(), container.Box())
		f.check(&e.OpPos, err)
		return Bool(bool(found.Truth()) == (e.Op == syntax.IN))
	}
}

// container compiles the y of x in y. For d.keys() it gives the dict, which needs no search.
func (c *compiler) container(e syntax.Expr) operand {
	dot, ok := receiverOf(e, "keys")
	if !ok {
		return c.operand(e)
	}
	return c.hold(func(to operand) {
		x := c.operand(dot.X)
		keys := methodCall(dot, x, c.arguments(unparenthesised(e).(*syntax.CallExpr)))
		c.put(to, computing(func(f *frame) Value {
			if _, isDict := x.in(f).boxed.(*value.Dict); isDict {
				return x.in(f)
			}
			return keys(f)
		}))
	})
}
