package eval

import (
	"math"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A Shortcut answers the commonest calls of a built-in function without boxing their numbers. It gets the positional
// arguments of a call that has no others, after the receiver if it is a method's, and must not keep the slice.
// It gives just what the function would, or declines before it has had any effect. After one, it can only Fail.
type Shortcut func(t *Thread, args []Value) (result Value, ok bool)

// Shortcuts are the ways around a built-in function's general one. All need Call, Named or Step, and OfFloat needs Call and Step.
type Shortcuts struct {
	Call  Shortcut
	Named NamedShortcut
	// Step takes one argument, or else StepTakes. RowStep takes one, in a call with axis=1.
	Step, RowStep Step
	StepTakes     int
	// OfFloat is what the function makes of one float, and of one int unless it KeepsInts.
	OfFloat   func(float64) float64
	KeepsInts bool
	// Picks is < or > for a function that gives the second of two numbers if that stands so to the first, and otherwise the first.
	Picks syntax.Token
	// IsPure says that the function has no effect, and gives a value that never changes. So the compiler calls it on constants.
	IsPure bool
	// Parameters lets Call have the calls that name some arguments.
	Parameters func() []Parameter
}

type builtin struct {
	*starlark.Builtin
	Shortcuts
}

// Of returns a built-in function with these shortcuts.
func (s Shortcuts) Of(b *starlark.Builtin) starlark.Callable {
	if s.Call == nil && s.Named == nil && s.Step == nil {
		return b
	}
	if s.Call == nil {
		s.Call = func(*Thread, []Value) (Value, bool) { return Value{}, false }
	}
	return &builtin{b, s}
}

// arguments are those of one call in the code.
type arguments struct {
	at         *syntax.Position
	positional []operand
	keywords   []keyword
	// items and options are the *items and **options, or nil.
	items, options *operand
}

type keyword struct {
	name  starlark.Value
	value operand
}

// call compiles a call. If taker is not nil, it will take the result apart.
func (c *compiler) call(e *syntax.CallExpr, taker *target) instruction {
	if dot, ok := e.Fn.(*syntax.DotExpr); ok && areAllPositional(e.Args) {
		return computing(methodCall(dot, c.operand(dot.X), c.arguments(e)))
	}
	fn, args := c.operand(e.Fn), c.arguments(e)
	if b, ok := c.initial[fn.slot].boxed.(*builtin); ok && fn.isConstant() {
		if args.keywords != nil && args.items == nil && args.options == nil {
			if b.Named != nil {
				return computing(namedCall(b, args))
			} else if b.Parameters != nil {
				c.placeKeywords(args, b.Parameters())
			}
		}
		if b.IsPure && args.arePositional() && areConstant(args.positional) {
			if result, ok := b.Call(c.thread, c.valuesOf(args.positional)); ok {
				return moving(c.constant(result.Box()))
			}
		}
	}
	return computing(functionCall(fn, args, taker))
}

//go:noinline
func functionCall(fn operand, args *arguments, taker *target) expression {
	isPlain := args.arePositional()
	return func(f *frame) Value {
		callee := fn.in(f)
		authors, ok := callee.boxed.(*Function)
		if !ok || !isPlain || len(args.positional) != authors.plain {
			return args.passTo(f, callee)
		}
		f.at = args.at
		inner := authors.open(f.thread, taker)
		for i := range args.positional {
			inner.slots[i] = args.positional[i].in(f)
		}
		return authors.finish(inner)
	}
}

// builtinNamed returns the built-in with shortcuts that e names, or nil.
func (c *compiler) builtinNamed(e syntax.Expr) *builtin {
	name, ok := e.(*syntax.Ident)
	if !ok || bindingOf(name).Scope != resolve.Predeclared {
		return nil
	}
	b, _ := c.predeclared[name.Name].(*builtin)
	return b
}

// callInstruction compiles a call. The few that loops make most have opcodes of their own.
func (c *compiler) callInstruction(e *syntax.CallExpr) instruction {
	if dot, ok := e.Fn.(*syntax.DotExpr); ok && dot.Name.Name == "append" && len(e.Args) == 1 && areAllPositional(e.Args) {
		list, args := c.operand(dot.X), c.arguments(e)
		return instruction{op: opAppend, x: list.slot, y: args.positional[0].slot, general: methodCall(dot, list, args)}
	}
	switch b := c.builtinNamed(e.Fn); {
	case b == nil || !areAllPositional(e.Args):
	case b.Picks != 0 && len(e.Args) == 2:
		return c.builtinCall(e, b, instruction{op: opPick, orders: (less | greater) &^ acceptedBy(b.Picks)})
	case b.Name() == "len" && len(e.Args) == 1:
		return c.builtinCall(e, b, instruction{op: opLength})
	}
	return c.call(e, nil)
}

// builtinCall gives an instruction the one or two arguments of a call.
func (c *compiler) builtinCall(e *syntax.CallExpr, b *builtin, in instruction) instruction {
	args, callee := c.arguments(e), Unbox(b)
	in.x, in.y = args.positional[0].slot, args.positional[len(e.Args)-1].slot
	in.general = func(f *frame) Value { return args.passTo(f, callee) }
	return in
}

func (c *compiler) arguments(e *syntax.CallExpr) *arguments {
	a := &arguments{at: &e.Lparen}
	callee, _ := e.Fn.(*syntax.Ident)
	first, isSummary := c.summarised(e)
	for i, arg := range e.Args {
		binary, _ := arg.(*syntax.BinaryExpr)
		unary, _ := arg.(*syntax.UnaryExpr)
		switch {
		case i == 0 && isSummary:
			a.positional = append(a.positional, first)
		case binary != nil && binary.Op == syntax.EQ:
			a.keywords = append(a.keywords, keyword{starlark.String(binary.X.(*syntax.Ident).Name), c.operand(binary.Y)})
		case unary != nil && unary.Op == syntax.STAR:
			a.items = new(c.operand(unary.X))
		case unary != nil && unary.Op == syntax.STARSTAR:
			a.options = new(c.operand(unary.X))
		case i == 0 && IsComparison(arg) && callee != nil && callee.Name == "holds":
			a.positional = append(a.positional, c.hold(func(to operand) { c.comparison(to, binary, true) }))
		case c.namesAny(e.Fn, "len", "min", "max", "norm", "sd", "var", "argmin", "argmax") && len(e.Args) == 1:
			a.positional = append(a.positional, c.lent(arg))
		default:
			a.positional = append(a.positional, c.operand(arg))
		}
	}
	return a
}

func areAllPositional(args []syntax.Expr) bool {
	return !slices.ContainsFunc(args, func(arg syntax.Expr) bool {
		binary, _ := arg.(*syntax.BinaryExpr)
		unary, _ := arg.(*syntax.UnaryExpr)
		return binary != nil && binary.Op == syntax.EQ || unary != nil && (unary.Op == syntax.STAR || unary.Op == syntax.STARSTAR)
	})
}

func (a *arguments) arePositional() bool {
	return a.keywords == nil && a.items == nil && a.options == nil
}

// passTo calls callee with the arguments.
func (a *arguments) passTo(f *frame, callee Value) Value {
	t, base := f.thread, len(f.thread.pending)
	f.push(a.positional)
	var kwargs []starlark.Tuple
	if !a.arePositional() {
		kwargs = a.others(f)
	}
	result := f.call(a.at, callee, t.pending[base:], kwargs)
	t.popTo(base)
	return result
}

// others pushes the elements of *items, and returns the keyword arguments.
func (a *arguments) others(f *frame) []starlark.Tuple {
	kwargs := make([]starlark.Tuple, len(a.keywords))
	for i, k := range a.keywords {
		kwargs[i] = starlark.Tuple{k.name, k.value.in(f).Box()}
	}
	if a.options != nil {
		kwargs = append(kwargs, a.pairsIn(f, a.options.in(f).Box())...)
	}
	if a.items != nil {
		items, ok := elementsOf(a.items.in(f).Box(), math.MaxInt)
		if !ok {
			f.failf(a.at, "argument after * must be iterable, not %s", a.items.in(f).Box().Type())
		}
		for _, item := range items {
			f.thread.pending = append(f.thread.pending, Unbox(item))
		}
	}
	return kwargs
}

func (a *arguments) pairsIn(f *frame, options starlark.Value) []starlark.Tuple {
	mapping, ok := options.(starlark.IterableMapping)
	if !ok {
		f.failf(a.at, "argument after ** must be a mapping, not %s", options.Type())
	}
	pairs := mapping.Items()
	for _, pair := range pairs {
		if _, ok := pair[0].(starlark.String); !ok {
			f.failf(a.at, "keywords must be strings, not %s", pair[0].Type())
		}
	}
	return pairs
}

func (f *frame) call(at *syntax.Position, callee Value, args []Value, kwargs []starlark.Tuple) Value {
	f.at = at
	switch fn := callee.boxed.(type) {
	case *Function:
		return fn.call(f.thread, args, kwargs)
	case *builtin:
		if len(kwargs) == 0 {
			if result, ok := fn.Call(f.thread, args); ok {
				return result
			}
		}
	}
	fn, ok := callee.boxed.(starlark.Callable)
	if !ok {
		f.failf(at, "invalid call of non-function (%s)", callee.Box().Type())
	}
	result, err := fn.CallInternal(&f.thread.Starlark, boxAll(args), kwargs)
	f.check(at, err)
	return Unbox(result)
}
