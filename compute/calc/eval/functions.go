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
	body   program
	layout
	// positional counts the parameters that can be given by position, and named all but * and **.
	positional, named int
	// plain counts the parameters if all can be given by position, and is else -1.
	plain int
	// isCaptured says that inner functions use its variables, which must then outlive the call.
	isCaptured bool
	// globals are those that it or its inner functions name.
	globals []int
}

// function compiles a def or a lambda.
func (c *compiler) function(resolved *resolve.Function) expression {
	var defaults []*operand // nil where there is none
	for _, parameter := range resolved.Params {
		switch parameter := parameter.(type) {
		case *syntax.Ident:
			defaults = append(defaults, nil)
		case *syntax.BinaryExpr:
			defaults = append(defaults, new(c.operand(parameter.Y)))
		}
	}
	inner := &compiler{Module: c.Module, thread: c.thread, layout: layout{initial: make([]Value, max(1, len(resolved.Locals)))}}
	body := inner.program(instruction{op: opEnd}, func() { inner.block(resolved.Body) })
	shared := &code{
		globals:  globalsIn(resolved.Body),
		Function: resolved, module: c.Module, body: body, layout: inner.layout,
		named: len(defaults), positional: len(defaults) - resolved.NumKwonlyParams,
		isCaptured: slices.ContainsFunc(resolved.Locals, func(b *resolve.Binding) bool { return b.Scope == resolve.Cell }),
	}
	for _, global := range shared.globals {
		c.inFunctions[global] = true
	}
	shared.plain = -1
	if shared.positional == len(resolved.Params) {
		shared.plain = shared.positional
	}
	captured := make([]int, len(resolved.FreeVars))
	for i, outer := range resolved.FreeVars {
		captured[i] = c.slotOf(outer)
	}
	return func(f *frame) Value {
		fn := &Function{shared, make([]Value, len(defaults)), make([]*Value, len(resolved.FreeVars))}
		for i, given := range defaults {
			if given != nil {
				fn.defaults[i] = given.in(f)
			}
		}
		for i, outer := range resolved.FreeVars {
			if outer.Scope == resolve.Free {
				fn.free[i] = f.function.free[outer.Index]
			} else {
				fn.free[i] = &f.slots[captured[i]]
			}
		}
		return Unbox(fn)
	}
}

func globalsIn(body []syntax.Stmt) (globals []int) {
	for _, s := range body {
		syntax.Walk(s, func(n syntax.Node) bool {
			if id, ok := n.(*syntax.Ident); ok && id.Binding != nil && bindingOf(id).Scope == resolve.Global {
				globals = append(globals, bindingOf(id).Index)
			}
			return true
		})
	}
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
	for _, variable := range fn.free {
		values = append(values, variable.Object())
	}
	for _, i := range fn.globals {
		values = append(values, fn.module.slots[i].Object())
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

// CallWith calls a function without boxing a number. It is for a built-in that does so many times.
func (t *Thread) CallWith(fn starlark.Callable, args ...Value) (_ Value, err error) {
	base := len(t.pending)
	defer t.catch(t.depth, base, &err)
	if fn, ok := fn.(*Function); ok {
		return fn.call(t, args, nil), nil
	}
	t.pending = append(t.pending, args...)
	if fn, ok := fn.(*builtin); ok {
		if result, ok := fn.Call(t, t.pending[base:]); ok {
			return result, nil
		}
	}
	result, err := fn.CallInternal(&t.Starlark, boxAll(args), nil)
	return Unbox(result), err
}

func (fn *Function) call(t *Thread, args []Value, kwargs []starlark.Tuple) Value {
	f := fn.open(t, nil)
	if len(kwargs) == 0 && len(args) == fn.plain {
		copy(f.slots, args)
	} else if err := fn.match(f.slots, args, kwargs); err != nil {
		t.Fail(err)
	}
	return fn.finish(f)
}

// open returns the frame of a new call, whose first slots await the arguments.
func (fn *Function) open(t *Thread, taker *target) *frame {
	f := t.enter()
	f.at, f.taker = nil, taker
	if f.function != fn || fn.isCaptured { // or else the constants are in place
		if f.function == nil || f.function.isCaptured || fn.isCaptured {
			f.slots = nil
		}
		if cap(f.slots) < len(fn.initial) && !fn.isCaptured {
			f.slots = unshared(len(fn.initial))
		}
		f.function, f.slots = fn, append(f.slots[:0], fn.initial...)
	}
	for _, v := range fn.outer {
		if v.isGlobal {
			f.slots[v.slot] = fn.module.slots[v.index]
		} else {
			f.slots[v.slot] = *fn.free[v.index]
		}
	}
	return f
}

// finish runs the call that open began.
func (fn *Function) finish(f *frame) Value {
	result := fn.body.run(f)
	if result.kind == unset {
		result = none
	}
	if !fn.isCaptured {
		for i := range fn.Locals {
			f.slots[i].set(unset, 0)
		}
	}
	for _, i := range fn.temporaries {
		f.slots[i].set(unset, 0)
	}
	f.thread.depth--
	return result.released()
}
