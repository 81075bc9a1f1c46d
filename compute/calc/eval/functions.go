package eval

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A Function is an author's, made by def or lambda.
type Function struct {
	*code
	// defaults has an element for each parameter but * and **, which is unset if the argument must be given.
	defaults []Value
	free     []*Value
}

// code is what all the functions made by one def or lambda share.
type code struct {
	*resolve.Function
	module *Module
	body   statement
	// positional counts the parameters that can be given by position, and named all but * and **.
	positional, named int
	// isCaptured says that inner functions use its variables, which must then outlive the call.
	isCaptured bool
	// globals are those that it names.
	globals []*Value
}

// function compiles the def or lambda at node.
func (m *Module) function(node syntax.Node, resolved *resolve.Function) expression {
	var defaults []expression
	for _, parameter := range resolved.Params {
		switch parameter := parameter.(type) {
		case *syntax.Ident:
			defaults = append(defaults, func(*frame) Value { return Value{} })
		case *syntax.BinaryExpr:
			defaults = append(defaults, m.expression(parameter.Y))
		}
	}
	c := &code{
		Function: resolved, module: m, body: m.block(resolved.Body), globals: m.globalsIn(node),
		named: len(defaults), positional: len(defaults) - resolved.NumKwonlyParams,
		isCaptured: slices.ContainsFunc(resolved.Locals, func(b *resolve.Binding) bool { return b.Scope == resolve.Cell }),
	}
	return func(f *frame) Value {
		fn := &Function{c, make([]Value, len(defaults)), make([]*Value, len(c.FreeVars))}
		for i, evaluate := range defaults {
			fn.defaults[i] = evaluate(f)
		}
		for i, outer := range c.FreeVars {
			if outer.Scope == resolve.Free {
				fn.free[i] = f.free[outer.Index]
			} else {
				fn.free[i] = &f.locals[outer.Index]
			}
		}
		return Unbox(fn)
	}
}

func (m *Module) globalsIn(node syntax.Node) (globals []*Value) {
	syntax.Walk(node, func(n syntax.Node) bool {
		if id, ok := n.(*syntax.Ident); ok && id.Binding != nil && bindingOf(id).Scope == resolve.Global {
			globals = append(globals, &m.globals[bindingOf(id).Index])
		}
		return true
	})
	return globals
}

func (fn *Function) Name() string          { return fn.Function.Name }
func (fn *Function) Type() string          { return "function" }
func (fn *Function) String() string        { return "<function " + fn.Name() + ">" }
func (fn *Function) Truth() starlark.Bool  { return true }
func (fn *Function) Hash() (uint32, error) { return starlark.String(fn.Name()).Hash() }
func (fn *Function) Freeze()               {} // value.Freeze goes inside, through Reach

// Reach returns the values that a call can see, but for numbers.
func (fn *Function) Reach() (values []starlark.Value) {
	for _, v := range fn.defaults {
		values = append(values, v.Object())
	}
	for _, variable := range slices.Concat(fn.free, fn.globals) {
		values = append(values, variable.Object())
	}
	return values
}

// CallInternal is how a built-in function calls fn.
func (fn *Function) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (_ starlark.Value, err error) {
	t := ThreadOf(thread)
	base := len(t.pending)
	defer t.catch(t.depth, base, &err)
	for _, arg := range args {
		t.pending = append(t.pending, Unbox(arg))
	}
	return fn.call(t, t.pending[base:], kwargs).Box(), nil
}

func (fn *Function) call(t *Thread, args []Value, kwargs []starlark.Tuple) Value {
	f := t.enter()
	f.at, f.free = nil, fn.free
	n := len(fn.Locals)
	switch {
	case fn.isCaptured:
		f.locals = make([]Value, n)
	case n > len(f.spare):
		f.spare = make([]Value, n)
		fallthrough
	default:
		f.locals = f.spare[:n]
	}
	if len(args) == fn.positional && len(args) == len(fn.Params) && len(kwargs) == 0 {
		for i, arg := range args { //nolint:staticcheck // copy is slower for so few
			f.locals[i] = arg
		}
	} else if err := fn.match(f.locals, args, kwargs); err != nil {
		t.fail(err)
	}
	result := none
	if fn.body(f) == returning {
		result, f.result.boxed = f.result, nil
	}
	if !fn.isCaptured {
		for i := range f.locals {
			f.locals[i].kind, f.locals[i].boxed = unset, nil
		}
	}
	t.depth--
	return result
}
