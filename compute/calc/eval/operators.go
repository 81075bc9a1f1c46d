package eval

import (
	"cmp"
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// Close is the share of a number below which its difference from another has lost digits that matter.
const Close = 1e-5

// An operator is one arithmetic operator in the code.
type operator struct {
	op syntax.Token
	at *syntax.Position
	// inPlace says that it is written as in x += y, and so changes an array or a list.
	inPlace bool
	// isOperand says that its outcome may be left as a formula.
	isOperand bool
}

var opcodes = map[syntax.Token]opcode{
	syntax.PLUS: opAdd, syntax.MINUS: opSubtract, syntax.STAR: opMultiply, syntax.SLASH: opDivide, Power: opPower,
}

// on returns x op y.
//
//go:noinline
func (o *operator) on(x, y operand) instruction {
	general := func(f *frame) Value { return o.apply(f, x.in(f), y.in(f)) }
	return instruction{op: cmp.Or(opcodes[o.op], opOnInts), token: o.op, x: x.slot, y: y.slot, general: general}
}

func areClose(x, y float64) bool { return math.Abs(x-y) <= Close*math.Abs(x) }

func (o *operator) apply(f *frame, x, y Value) Value {
	if x.kind|y.kind == boolean|integer && (o.op == syntax.PLUS || o.op == syntax.STAR) { // as in hits += x > 0
		x, y = Int(x.int()), Int(y.int())
	}
	if x.kind == integer && y.kind == integer && o.op != syntax.SLASH {
		if n, ok := onInts(o.op, x.int(), y.int()); ok {
			return Int(n)
		}
		return o.general(f, x, y)
	}
	a, xIsNumber := x.Number()
	b, yIsNumber := y.Number()
	if !xIsNumber || !yIsNumber {
		return o.general(f, x, y)
	}
	z, ok := onFloats(o.op, a, b)
	if !ok {
		return o.general(f, x, y)
	}
	if o.op == syntax.MINUS && areClose(a, b) {
		f.thread.Host.NoteSubtraction(x, Float(z))
	}
	return Float(z)
}

func (o *operator) general(f *frame, x, y Value) Value {
	if a, ok := x.boxed.(starlark.String); ok && o.op == syntax.PLUS {
		if b, ok := y.boxed.(starlark.String); ok && o.inPlace {
			return text(string(f.thread.Texts.Join(a, b)))
		} else if ok {
			return text(string(a + b))
		}
	}
	if o.op == Product && !o.inPlace {
		if z, ok := f.thread.shortProduct(x, y); ok {
			return z
		}
	} else if !o.inPlace {
		if z, ok := o.onShort(f.thread, x, y); ok {
			return z
		}
	}
	if !o.inPlace && o.op != Product && (value.IsLarge(x.boxed) || value.IsLarge(y.boxed)) {
		return o.onLarge(f, x.Box(), y.Box())
	}
	operate := f.thread.binary
	if o.inPlace {
		if value.UpdateLarge(o.op, x.boxed, y.Box(), f.thread.digitsOf(o.op)) {
			f.thread.recycle(y, nil)
			return x
		}
		operate = f.thread.update
	}
	z, err := operate(o.op, value.Settled(x.Box()), value.Settled(y.Box()))
	f.check(o.at, err)
	if o.op == Product {
		f.thread.recycle(x, z)
		f.thread.recycle(y, z)
	}
	return Unbox(z)
}

// binary is x op y, for any values.
func (t *Thread) binary(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if format, ok := x.(starlark.String); ok && op == syntax.PERCENT {
		return value.Interpolate(string(format), y, t.Host.NoteText)
	}
	switch op {
	case syntax.MINUS:
		return t.Subtract(x, y)
	case Power:
		return value.Power(x, y)
	case Product:
		return t.product(x, y)
	}
	return value.Binary(op, x, y)
}

// Subtract is x - y, for any values.
func (t *Thread) Subtract(x, y starlark.Value) (starlark.Value, error) {
	difference, err := value.Binary(syntax.MINUS, x, y)
	if err == nil {
		t.Host.NoteSubtraction(Unbox(x), Unbox(difference))
	}
	return difference, err
}

// update is x op= y, for any values.
func (t *Thread) update(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	return value.Update(&t.Starlark, op, x, y, func() (starlark.Value, error) { return t.binary(op, x, y) })
}

func (t *Thread) product(x, y starlark.Value) (starlark.Value, error) {
	a, err := value.AsArray(x)
	if err != nil {
		return nil, fmt.Errorf("@: %w", err)
	}
	b, err := value.AsArray(y)
	if err != nil {
		return nil, fmt.Errorf("@: %w", err)
	}
	product, err := value.Product(a, b)
	if err == nil {
		t.Host.NoteProduct(a, b, product)
	}
	return product, err
}

func (c *compiler) unary(e *syntax.UnaryExpr, isOperand bool) instruction {
	x, negates := c.term(e.X), e.Op == syntax.MINUS
	times := &operator{op: syntax.STAR, at: &e.OpPos, isOperand: isOperand}
	in := computing(func(f *frame) Value {
		v := x.in(f)
		if v.kind == boolean && e.Op != syntax.TILDE {
			v = Int(v.int())
		}
		switch _, isVector := v.boxed.(*value.Vector); {
		case negates && v.kind == float:
			return Float(-v.float())
		case negates && v.kind == integer && v.int() != math.MinInt64:
			return Int(-v.int())
		case negates && (isVector || value.IsLarge(v.boxed)):
			return times.general(f, v, Int(-1))
		}
		z, err := starlark.Unary(e.Op, value.Settled(v.Box()))
		f.check(&e.OpPos, err)
		return Unbox(z)
	})
	if negates {
		in.op, in.x = opNegate, x.slot
	}
	return in
}
