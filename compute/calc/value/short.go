package value

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/theory/dense"
)

// A loop over short vectors would spend several times as much on shapes, origins and new memory as on the arithmetic.

// longestShort is about where a formula begins to pay.
const longestShort = 2 * pieceSize

// IsShort reports whether v is too short for a formula, and no frame's column.
func (v *Vector) IsShort() bool { return len(v.data) <= longestShort && v.Origin == nil }

// An Operand is a vector that is no frame's column, or a number. The zero value is neither.
type Operand struct {
	Vector   *Vector
	Number   float64
	IsNumber bool
	// IsSpare says that nothing else has the vector, so the outcome may take its place.
	IsSpare bool
}

func shortOperand(v starlark.Value) (o Operand) {
	o.Vector, _ = v.(*Vector)
	o.Number, o.IsNumber = Number(v)
	return o
}

func (o Operand) fits(n int) bool {
	return o.IsNumber || o.Vector != nil && o.Vector.Len() == n && o.Vector.Origin == nil && o.Vector.current() == nil
}

// elements returns the vector's, or room filled with the number.
func (o Operand) elements(room []float64) []float64 {
	if o.IsNumber {
		dense.Fill(room, o.Number)
		return room
	}
	return o.Vector.data
}

// MayCancel returns the greatest magnitude in o, unless the first element of o − other is clear of them all.
func (o Operand) MayCancel(other Operand) (scale float64, may bool) {
	y := other.Number
	if other.Vector != nil && other.Vector.Len() > 0 {
		y = other.Vector.data[0]
	}
	if o.Vector == nil {
		return math.Abs(o.Number), !(math.Abs(o.Number-y) > clearShare*math.Abs(o.Number))
	}
	x := o.Vector.data
	if len(x) == 0 || !o.Vector.IsShort() || math.Abs(x[0]-y) > clearShare*dense.Bound(x) {
		return 0, false
	}
	return Largest(x), true
}

// OnShort returns x op y for vectors of floats, where ** is syntax.STARSTAR. It declines with nil.
func (s *Spares) OnShort(op syntax.Token, x, y Operand) *Vector {
	if op == syntax.STARSTAR && y.IsNumber && y.Number == 2 {
		op, y = syntax.STAR, x
	}
	if operators[op] == nil || x.Vector != nil && x.Vector.whole || y.Vector != nil && y.Vector.whole {
		return nil
	}
	return operators[op].onShort(op, x, y, s)
}

func (l loop) onShort(op syntax.Token, x, y Operand, spares *Spares) *Vector {
	like, other := x, y
	if x.Vector == nil || y.IsSpare {
		like, other = y, x
	}
	if like.Vector == nil {
		return nil
	}
	z, n := like.Vector, like.Vector.Len()
	if n > longestShort || !x.fits(n) || !y.fits(n) {
		return nil
	}
	if !like.IsSpare {
		z = spares.Take(n)
	}
	if other.IsNumber && withNumber(op, z.data, like.Vector.data, other.Number, x.IsNumber) {
		return z
	}
	if other.IsNumber && like.IsSpare { // the number needs the room
		z = spares.Take(n)
	}
	l(z.data, x.elements(z.data), y.elements(z.data))
	return z
}

// ShortProduct returns x @ y where one is a vector, and both are small and belong to no frame. Two vectors give a number, as one element.
// It declines with nil what Product would refuse and, if that is to be noted, an outcome that may have cancelled.
func (s *Spares) ShortProduct(x, y starlark.Value, isNoted bool) (z *Vector, isNumber bool) {
	a, rows := smallArray(x)
	b, inner := smallArray(y)
	switch {
	case len(a) == 0 || len(b) == 0:
		return nil, false
	case inner == 0 && len(a) == max(1, rows)*len(b):
		z = s.Take(max(1, rows))
		dense.MatrixOf(z.Len(), len(b), a).ApplyTo(z.data, b)
	case rows == 0 && len(a) == inner && len(b) > inner:
		z = s.Take(len(b) / inner)
		f64.VecMat(z.data, a, b, z.Len())
	default:
		return nil, false
	}
	if slices.ContainsFunc(z.data, math.IsNaN) || isNoted && math.Abs(z.data[0]) <= 1e-9*dense.Bound(a)*dense.Bound(b) {
		return nil, false
	}
	return z, rows == 0 && inner == 0
}

// smallArray returns the elements of a matrix and its rows, or of a vector and 0. Of any other value it returns none.
func smallArray(v starlark.Value) (data []float64, rows int) {
	const most = 1024
	switch v := v.(type) {
	case *Vector:
		if len(v.data) <= most && v.Origin == nil && v.current() == nil {
			return v.data, 0
		}
	case *Matrix:
		if len(v.data) <= most && v.on == nil && v.current() == nil {
			return v.data, v.Rows
		}
	}
	return nil, 0
}
