package eval

import (
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// A variable is private if the code only lends it: to arithmetic, a comparison or an index, none of which keeps it.
// Then `v = v * a + x` leaves the old vector to nobody, and the next round can fill it while it is still in the cache.

// held is the bits of a Value that is a new vector in a private variable.
const held = 3

// exposure returns whether a slot is ever read other than as a loan, which is known once all its code has been compiled.
func (c *compiler) exposure(slot int) *bool {
	if c.exposed == nil {
		c.exposed = map[int]*bool{}
	}
	if c.exposed[slot] == nil {
		c.exposed[slot] = new(bool)
	}
	return c.exposed[slot]
}

// variable is the operand of a name, for code that assigns to it or borrows it.
func (c *compiler) variable(name *syntax.Ident) operand {
	return operand{c.slotOf(bindingOf(name)), name}
}

// lent is operand for code that keeps nothing of a vector.
func (c *compiler) lent(e syntax.Expr) operand {
	if name, ok := unparenthesised(e).(*syntax.Ident); ok && c.constantOf(name) == nil {
		return c.variable(name)
	}
	return c.operand(e)
}

// assignVariable emits name = e.
func (c *compiler) assignVariable(name *syntax.Ident, e syntax.Expr) {
	to, binding := c.variable(name), bindingOf(name)
	c.into(to, e)
	if !c.makesAnew(e) || binding.Scope != resolve.Local && binding.Scope != resolve.Global {
		return
	}
	compute, isExposed, module := c.last.general, c.exposure(to.slot), c.Module
	c.last.general = func(f *frame) Value {
		v := compute(f)
		if _, isVector := v.boxed.(*value.Vector); !isVector || *isExposed || binding.Scope == resolve.Global && module.inFunctions[to.slot] {
			return v
		}
		if old := f.slots[to.slot]; old.isHeld() {
			f.thread.Spares.Keep(old.boxed.(*value.Vector))
		}
		v.bits = held
		return v
	}
}

// makesAnew reports whether any vector that e gives is a new one, from the last instruction.
func (c *compiler) makesAnew(e syntax.Expr) bool {
	switch e := unparenthesised(e).(type) {
	case *syntax.BinaryExpr:
		return isArithmetic(e.Op) || e.Op == Product
	case *syntax.CallExpr:
		return c.stepper(e) != nil
	}
	return false
}

func (v Value) isHeld() bool { return v.kind == other && v.bits == held }

// released returns v for code that knows nothing of who else has it.
func (v Value) released() Value {
	if v.isHeld() {
		v.bits = 0
	}
	return v
}
