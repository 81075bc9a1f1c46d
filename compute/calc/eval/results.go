package eval

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// With `return x, y` in a function and `a, b = f()` in its caller, the values go from slot to slot, and no tuple is made.

// handedOver is the result of such a call.
var handedOver = Value{kind: other, bits: 1, boxed: starlark.None}

// give emits return x.
func (c *compiler) give(x operand) {
	c.emit(instruction{op: opReturn, x: x.slot, general: func(f *frame) Value { return x.in(f) }})
}

// giveResult emits the return of an expression, which may be nil.
func (c *compiler) giveResult(e syntax.Expr) {
	if e == nil {
		c.give(c.constant(starlark.None))
		return
	}
	tuple, ok := unparenthesised(e).(*syntax.TupleExpr)
	if !ok {
		c.give(c.lent(e)) // a variable is not used again
		return
	}
	elements, result := c.operands(tuple.List), c.temporary()
	c.put(result, computing(func(f *frame) Value {
		if f.taker == nil || len(f.taker.slots) != len(elements) {
			return Value{kind: other, boxed: f.boxed(elements)}
		}
		caller := f.thread.frames[f.thread.depth-2]
		for i, to := range f.taker.slots {
			caller.slots[to.slot] = elements[i].in(f)
		}
		return handedOver
	}))
	c.give(result)
}

// takeResults emits t = call.
func (c *compiler) takeResults(t *target, e *syntax.CallExpr) {
	call := c.call(e, t).general
	c.perform(func(f *frame) Value {
		if result := call(f); result.kind != other || result.bits != handedOver.bits {
			t.unpack(f, result)
		}
		return none
	})
	c.passOn(t)
}
