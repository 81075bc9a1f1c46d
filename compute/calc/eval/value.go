package eval

import (
	"math"

	"go.starlark.net/starlark"
)

// A Value is a Starlark value in a form that holds a number without allocating. It fits in registers.
type Value struct {
	kind kind
	// bits holds a float, an integer or a Boolean.
	bits uint64
	// boxed is nil for a number that has just been computed.
	boxed starlark.Value
}

// Each kind is a bit, so that one test tells whether two values are floats.
type kind uint8

const (
	float   kind = 1 << iota
	integer      // one that fits in 64 bits
	boolean
	other
	unset kind = 0 // a variable before its first assignment
)

var none = Value{kind: other, boxed: starlark.None}

// Float returns x as a Value.
func Float(x float64) Value { return Value{kind: float, bits: math.Float64bits(x)} }

// Int returns n as a Value.
func Int(n int64) Value { return Value{kind: integer, bits: uint64(n)} }

// Bool returns b as a Value.
func Bool(b bool) Value {
	if b {
		return Value{kind: boolean, bits: 1}
	}
	return Value{kind: boolean}
}

// Unbox returns v as a Value.
func Unbox(v starlark.Value) Value {
	switch x := v.(type) {
	case starlark.Float:
		return Value{float, math.Float64bits(float64(x)), v}
	case starlark.Int:
		if n, ok := x.Int64(); ok {
			return Value{integer, uint64(n), v}
		}
	case starlark.Bool:
		return Value{boolean, Bool(bool(x)).bits, v}
	}
	return Value{kind: other, boxed: v}
}

// Box returns v as Starlark has it. A variable that is unset gives nil.
func (v Value) Box() starlark.Value {
	if v.boxed != nil {
		return v.boxed
	}
	return box(v.kind, v.bits)
}

func box(k kind, bits uint64) starlark.Value {
	switch k {
	case float:
		return starlark.Float(math.Float64frombits(bits))
	case integer:
		return starlark.MakeInt64(int64(bits))
	case boolean:
		return starlark.Bool(bits != 0)
	}
	return nil
}

func boxAll(values []Value) starlark.Tuple {
	boxed := make(starlark.Tuple, len(values))
	for i, v := range values {
		boxed[i] = v.Box()
	}
	return boxed
}

// Number returns a float, or an int that a float holds exactly.
func (v Value) Number() (float64, bool) { return v.widened(), v.isExact() }

// Float returns a float.
func (v Value) Float() (float64, bool) { return v.float(), v.kind == float }

// Int returns an int that fits in 64 bits.
func (v Value) Int() (int64, bool) { return v.int(), v.kind == integer }

// Bool returns a Boolean.
func (v Value) Bool() (truth, ok bool) { return v.bits != 0, v.kind == boolean }

// Object returns any value but a number or a Boolean, for which it returns nil.
func (v Value) Object() starlark.Value {
	if v.kind != other {
		return nil
	}
	return v.boxed
}

// isExact reports whether v is a float, or an int that a float holds exactly.
func (v *Value) isExact() bool { return v.kind == float || v.kind == integer && v.bits+1<<53 <= 1<<54 }

// widened returns a float or an int as a float.
func (v *Value) widened() float64 {
	if v.kind == integer {
		return float64(int64(v.bits))
	}
	return math.Float64frombits(v.bits)
}

func (v *Value) setFloat(x float64) { v.set(float, math.Float64bits(x)) }
func (v *Value) setInt(n int64)     { v.set(integer, uint64(n)) }

func (v *Value) set(k kind, bits uint64) {
	v.kind, v.bits = k, bits
	if v.boxed != nil { // writing a pointer costs more than this test
		v.boxed = nil
	}
}

func (v Value) float() float64 { return math.Float64frombits(v.bits) }
func (v Value) int() int64     { return int64(v.bits) }
