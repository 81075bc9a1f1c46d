package value

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/internal/large"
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

// Spares are short vectors that nothing has any more. They are still in the cache, as new memory is not. The zero value is ready.
type Spares struct {
	kept [4]*Vector
	next int
}

// Keep takes v for a later step.
func (s *Spares) Keep(v *Vector) {
	for i, kept := range s.kept {
		if kept == nil {
			s.next = i
		}
	}
	s.kept[s.next] = v
	s.next = (s.next + 1) % len(s.kept)
}

// Take returns a vector for the caller to fill. s may be nil.
func (s *Spares) Take(n int) *Vector {
	for i := 0; s != nil && i < len(s.kept); i++ {
		if v := s.kept[i]; v != nil && v.Len() == n {
			s.kept[i], *v = nil, *NewVector(v.data)
			return v
		}
	}
	return newShortVector(n)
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

// newShortVector returns one for the caller to fill. The shortest take one allocation with their vector.
func newShortVector(n int) *Vector {
	const few = 12
	if n > few {
		return NewVector(large.Blank[float64](n))
	}
	both := new(struct {
		Vector
		room [few]float64
	})
	both.data = both.room[:n:n]
	return &both.Vector
}
