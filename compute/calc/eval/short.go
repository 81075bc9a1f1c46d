package eval

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// Short vectors make no formula. Instead each step writes over the outcome of the step before it, which is marked as spare.

// spare is the bits of a Value that is a new vector on its way to the next step.
const spare = 2

func isShort(v starlark.Value) bool {
	vector, ok := v.(*value.Vector)
	return ok && vector.IsShort()
}

func fresh(v starlark.Value, isOperand bool) Value {
	if isOperand && isShort(v) {
		return Value{kind: other, bits: spare, boxed: v}
	}
	return Value{kind: other, boxed: v}
}

// IsSpare reports whether v is a vector that a shortcut may write over, and give back.
func (v Value) IsSpare() bool { return v.kind == other && v.bits == spare }

func (v Value) asOperand() (o value.Operand) {
	o.Vector, _ = v.boxed.(*value.Vector)
	o.Number, o.IsNumber = v.Number()
	o.IsSpare = v.IsSpare()
	return o
}

// onShort is the operator for a short vector, with another or with a number.
func (o *operator) onShort(t *Thread, x, y Value) (Value, bool) {
	a, b := x.asOperand(), y.asOperand()
	if a.Vector == nil && b.Vector == nil {
		return Value{}, false
	}
	scale, isDoubtful := 0.0, false
	if o.op == syntax.MINUS && !t.InReplicate {
		scale, isDoubtful = a.MayCancel(b)
	}
	z := t.Spares.OnShort(o.op, a, b)
	if z == nil {
		return Value{}, false
	}
	if isDoubtful {
		t.Host.NoteCancellation(value.Largest(z.Data()), scale)
	}
	t.recycle(x, z)
	t.recycle(y, z)
	return fresh(z, o.isOperand), true
}

// shortProduct is x @ y for a short vector, with another or with a small matrix.
func (t *Thread) shortProduct(x, y Value) (Value, bool) {
	z, isNumber := t.Spares.ShortProduct(x.boxed, y.boxed, !t.InReplicate)
	if z == nil {
		return Value{}, false
	}
	t.recycle(x, nil)
	t.recycle(y, nil)
	if isNumber {
		t.Spares.Keep(z)
		return Float(z.Data()[0]), true
	}
	return Unbox(z), true
}

// recycle keeps an operand that is spare, unless it has become the outcome.
func (t *Thread) recycle(operand Value, outcome starlark.Value) {
	if operand.IsSpare() && operand.boxed != outcome {
		t.Spares.Keep(operand.boxed.(*value.Vector))
	}
}
