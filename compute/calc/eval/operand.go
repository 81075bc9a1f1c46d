package eval

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// An operand is a slot of the frame: a variable, a constant or a temporary.
type operand struct {
	slot int
	// name is the variable's, for the error if it is unset. A constant has none.
	name *syntax.Ident
}

// unnamed is the name of every temporary.
var unnamed = new(syntax.Ident)

// in returns the operand's value.
func (o operand) in(f *frame) Value {
	if f.slots[o.slot].kind == unset {
		panic(unbound{o.name})
	}
	return f.slots[o.slot]
}

func (c *compiler) constant(v starlark.Value) operand { return operand{slot: c.addSlot(Unbox(v))} }

func (o operand) isConstant() bool { return o.name == nil }

func areConstant(operands []operand) bool {
	return !slices.ContainsFunc(operands, func(o operand) bool { return !o.isConstant() })
}

func (c *compiler) valuesOf(constants []operand) []Value {
	values := make([]Value, len(constants))
	for i, o := range constants {
		values[i] = c.initial[o.slot]
	}
	return values
}

func bindingOf(id *syntax.Ident) *resolve.Binding { return id.Binding.(*resolve.Binding) }

// operand emits what computes e, which is nothing for a variable or a constant.
func (c *compiler) operand(e syntax.Expr) operand {
	if o, ok := c.ready(e); ok {
		return o
	}
	return c.fresh(e)
}

// fresh is operand, but always gives a temporary.
func (c *compiler) fresh(e syntax.Expr) operand {
	return c.hold(func(to operand) { c.into(to, e) })
}

// ready returns the operand of a variable or a constant.
func (c *compiler) ready(e syntax.Expr) (operand, bool) {
	if v := c.constantOf(e); v != nil {
		return c.constant(v), true
	}
	if name, ok := unparenthesised(e).(*syntax.Ident); ok {
		x := c.variable(name)
		*c.exposure(x.slot) = true
		return x, true
	}
	return operand{}, false
}

// constantOf returns the value of a literal, a predeclared name or a tuple of such, or else nil.
func (m *Module) constantOf(e syntax.Expr) starlark.Value {
	switch e := unparenthesised(e).(type) {
	case *syntax.Literal:
		return literal(e)
	case *syntax.UnaryExpr:
		if number, ok := e.X.(*syntax.Literal); ok && e.Op == syntax.MINUS {
			negative, _ := starlark.Unary(e.Op, literal(number))
			return negative
		}
	case *syntax.TupleExpr:
		tuple := make(starlark.Tuple, len(e.List))
		for i, element := range e.List {
			if tuple[i] = m.constantOf(element); tuple[i] == nil {
				return nil
			}
		}
		return tuple
	case *syntax.Ident:
		switch bindingOf(e).Scope {
		case resolve.Predeclared:
			return m.predeclared[e.Name]
		case resolve.Universal:
			return starlark.Universe[e.Name]
		}
	}
	return nil
}

func (c *compiler) operands(list []syntax.Expr) []operand {
	compiled := make([]operand, len(list))
	for i, e := range list {
		compiled[i] = c.operand(e)
	}
	return compiled
}

// optional is operand for an expression that may be left out, and is then None.
func (c *compiler) optional(e syntax.Expr) operand {
	if e == nil {
		return c.constant(starlark.None)
	}
	return c.operand(e)
}
