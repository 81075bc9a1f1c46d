package eval

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// Arithmetic on large arrays is gathered into a value.Formula for as long as each outcome goes straight to the next step.
// Only the expressions from compiler.term give one, and whatever takes them settles it if it cannot extend it.

// A Step answers a built-in's call on arguments of which one is a large array or a formula, and may give a formula.
// It declines as a Shortcut does.
type Step func(t *Thread, args []Value) (result starlark.Value, ok bool)

// PlainFloats returns the elements of a call's one argument, if that is a vector of floats and no frame's column.
// They must be neither changed nor kept.
func PlainFloats(args []Value) ([]float64, bool) {
	if len(args) != 1 {
		return nil, false
	}
	vector, ok := args[0].boxed.(*value.Vector)
	if !ok || vector.Origin != nil {
		return nil, false
	}
	return vector.Floats()
}

// term compiles an expression whose outcome goes to an arithmetic operator or to a built-in, and nowhere else.
func (c *compiler) term(e syntax.Expr) operand {
	if v := c.constantOf(e); v != nil {
		return c.constant(v)
	}
	switch e := unparenthesised(e).(type) {
	case *syntax.Ident:
		return c.variable(e)
	case *syntax.SliceExpr:
		return c.hold(func(to operand) { c.put(to, computing(c.slice(e, c.lent))) })
	case *syntax.BinaryExpr:
		if isArithmetic(e.Op) {
			return c.hold(func(to operand) { c.put(to, c.arithmetic(e, true)) })
		}
	case *syntax.UnaryExpr:
		if e.Op != syntax.NOT {
			return c.hold(func(to operand) { c.put(to, c.unary(e, true)) })
		}
	case *syntax.IndexExpr:
		if slicesRows(e.Y) {
			return c.hold(func(to operand) { c.put(to, computing(c.section(e))) })
		}
	case *syntax.CallExpr:
		if b := c.stepper(e); b != nil {
			return c.hold(func(to operand) { c.put(to, c.step(e, b, true)) })
		}
	}
	return c.fresh(e)
}

// slicesRows reports whether a key is a pair that starts with a slice, as in m[1:, :-1] or m[:, j].
func slicesRows(key syntax.Expr) bool {
	if !isPair(key) {
		return false
	}
	_, ok := key.(*syntax.TupleExpr).List[0].(*syntax.SliceExpr)
	return ok
}

// section compiles a part of a matrix for arithmetic, which reads a block where it lies, and a column from spare memory.
func (c *compiler) section(e *syntax.IndexExpr) expression {
	x, key := c.operand(e.X), c.operand(e.Y)
	return func(f *frame) Value {
		if part := value.PassingSection(x.in(f).boxed, key.in(f).boxed, &f.thread.Spares); part != nil {
			return fresh(part, true)
		}
		return f.element(&e.Lbrack, x.in(f), key.in(f))
	}
}

func isArithmetic(op syntax.Token) bool {
	switch op {
	case syntax.PLUS, syntax.MINUS, syntax.STAR, syntax.SLASH, syntax.SLASHSLASH, syntax.PERCENT, Power:
		return true
	}
	return false
}

func (c *compiler) arithmetic(e *syntax.BinaryExpr, isOperand bool) instruction {
	if product, ok := c.transposedProduct(e); ok {
		return computing(product)
	}
	return (&operator{op: e.Op, at: &e.OpPos, isOperand: isOperand}).on(c.term(e.X), c.term(e.Y))
}

// stepper returns the built-in that a call names, if it has a step for the arguments.
func (c *compiler) stepper(e *syntax.CallExpr) *builtin {
	b := c.builtinNamed(e.Fn)
	switch {
	case b == nil:
	case b.RowStep != nil && len(e.Args) == 2 && areAllPositional(e.Args[:1]) && isAlongRows(e.Args[1]):
		return b
	case b.Step != nil && len(e.Args) == max(1, b.StepTakes) && areAllPositional(e.Args):
		return b
	}
	return nil
}

// isAlongRows reports whether an argument is axis=1.
func isAlongRows(arg syntax.Expr) bool {
	keyword, ok := arg.(*syntax.BinaryExpr)
	if !ok || keyword.Op != syntax.EQ || keyword.X.(*syntax.Ident).Name != "axis" {
		return false
	}
	axis, ok := keyword.Y.(*syntax.Literal)
	return ok && axis.Value == int64(1)
}

func (c *compiler) step(e *syntax.CallExpr, b *builtin, isOperand bool) instruction {
	step, terms, callee := b.Step, e.Args, Unbox(b)
	var kwargs []starlark.Tuple
	if !areAllPositional(terms) {
		step, terms, kwargs = b.RowStep, terms[:1], []starlark.Tuple{{starlark.String("axis"), starlark.MakeInt(1)}}
	}
	var arguments []operand
	if first, isSummary := c.summarised(e); isSummary {
		arguments = append(arguments, first)
	}
	for _, term := range terms[len(arguments):] {
		arguments = append(arguments, c.term(term))
	}
	general := func(f *frame) Value {
		t, base := f.thread, len(f.thread.pending)
		f.push(arguments)
		result, ok := t.takeStep(step, t.pending[base:], isOperand)
		if !ok {
			result = f.call(&e.Lparen, callee, t.pending[base:], kwargs)
		}
		if first := t.pending[base]; first.IsSpare() && result.kind != other { // a summary keeps nothing of it
			t.recycle(first, nil)
		}
		t.popTo(base)
		if result.kind == other && b.OfFloat != nil { // which gives a new array
			return fresh(result.boxed, isOperand)
		}
		return result
	}
	if b.OfFloat == nil {
		return computing(general)
	}
	takes := float | integer
	if b.KeepsInts {
		takes = float
	}
	return instruction{op: opOfFloat, ofFloat: b.OfFloat, takes: takes, x: arguments[0].slot, general: general}
}

// takeStep settles the arguments if the step declines them.
func (t *Thread) takeStep(step Step, args []Value, isOperand bool) (Value, bool) {
	if !slices.ContainsFunc(args, func(x Value) bool { return x.kind == other && value.IsLarge(x.boxed) && !isShort(x.boxed) }) {
		return Value{}, false
	}
	if result, ok := step(t, args); ok {
		return t.outcome(result, isOperand), true
	}
	for i := range args {
		args[i].boxed = value.Settled(args[i].boxed)
	}
	return Value{}, false
}

func (t *Thread) outcome(v starlark.Value, isOperand bool) Value {
	if !isOperand {
		v = t.Spares.Settled(v)
	}
	return Unbox(v)
}

// onLarge is the operator where x or y is a large array or a formula.
func (o *operator) onLarge(f *frame, x, y starlark.Value) Value {
	formula, ok := value.Defer(o.op, x, y, f.thread.digitsOf(o.op))
	if !ok {
		z, err := f.thread.binary(o.op, value.Settled(x), value.Settled(y))
		f.check(o.at, err)
		return Unbox(z)
	}
	return f.thread.outcome(formula, o.isOperand)
}

// digitsOf returns where an operator on arrays notes what cancels, or nil.
func (t *Thread) digitsOf(op syntax.Token) value.NoteDigits {
	if op != syntax.MINUS || t.InReplicate {
		return nil
	}
	return t.Host.NoteCancellation
}
