package eval

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// These let a verb of frames work through a function's syntax itself, for all groups at once.

// Fixed returns the value of a literal, or of a name that fn has from outside. For anything else it returns nil.
func (fn *Function) Fixed(e syntax.Expr) starlark.Value {
	if text, ok := e.(*syntax.Literal); ok {
		return literal(text)
	}
	id, ok := e.(*syntax.Ident)
	if !ok {
		return nil
	}
	var v Value
	switch binding := bindingOf(id); binding.Scope {
	case resolve.Free:
		v = *fn.free[binding.Index]
	case resolve.Global:
		v = fn.module.slots[binding.Index]
	case resolve.Predeclared:
		return fn.module.predeclared[id.Name]
	case resolve.Universal:
		return starlark.Universe[id.Name]
	}
	if v.kind == unset {
		return nil
	}
	return v.Box()
}

// Operate is x op y, for an operator of arithmetic or a comparison.
func (t *Thread) Operate(e *syntax.BinaryExpr, x, y starlark.Value) (starlark.Value, error) {
	if IsComparison(e) {
		return value.Compare(e.Op, x, y)
	}
	return t.binary(e.Op, x, y)
}
