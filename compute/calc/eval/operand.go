package eval

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// An operand is an expression that is read without a call if it is a variable or a constant, as half of them are.
type operand struct {
	// The value is at fixed, or else among the frame's locals. If it is unset there, evaluate gives it, or the error.
	fixed    *Value
	local    int
	evaluate expression
}

func (m *Module) operand(e syntax.Expr) *operand {
	switch e := unparenthesised(e).(type) {
	case *syntax.Literal:
		return fixed(literal(e))
	case *syntax.Ident:
		switch binding := bindingOf(e); binding.Scope {
		case resolve.Local, resolve.Cell:
			return &operand{local: binding.Index, evaluate: m.variable(e)}
		case resolve.Global:
			return &operand{fixed: &m.globals[binding.Index], evaluate: m.variable(e)}
		case resolve.Predeclared:
			return fixed(m.predeclared[e.Name])
		case resolve.Universal:
			return fixed(starlark.Universe[e.Name])
		}
	}
	return computed(m.expression(e))
}

var neverSet Value

func computed(evaluate expression) *operand { return &operand{fixed: &neverSet, evaluate: evaluate} }

func fixed(v starlark.Value) *operand { return &operand{fixed: new(Unbox(v))} }

func (o *operand) isConstant() bool { return o.evaluate == nil }

func areConstant(operands []*operand) bool {
	return !slices.ContainsFunc(operands, func(o *operand) bool { return !o.isConstant() })
}

func (m *Module) operands(list []syntax.Expr) []*operand {
	compiled := make([]*operand, len(list))
	for i, e := range list {
		compiled[i] = m.operand(e)
	}
	return compiled
}

// in returns the operand's value. It is in two parts because Go inlines the call of a parameter, but not that of a field.
func (o *operand) in(f *frame) Value { return o.read(f, o.evaluate) }

func (o *operand) read(f *frame, evaluate expression) Value {
	place := o.fixed
	if place == nil {
		place = &f.locals[o.local]
	}
	if place.kind == unset {
		return evaluate(f)
	}
	return *place
}
