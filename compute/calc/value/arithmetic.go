package value

import (
	"fmt"
	"math"
	"math/big"

	"github.com/tphakala/simd/f64"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/theory/dense"
)

// operators has a place for every token, since a map would cost a short vector as much as its arithmetic.
var operators = [math.MaxInt8 + 1]loop{
	syntax.PLUS:       f64.Add,
	syntax.MINUS:      f64.Sub,
	syntax.STAR:       f64.Mul,
	syntax.SLASH:      f64.Div,
	syntax.SLASHSLASH: floorQuotients,
	syntax.PERCENT:    loopOf(Remainder),
}

var powers = loopOf(dense.Pow)

// floorQuotients is FloorDivide for many numbers, with no call for the usual ones.
func floorQuotients(out, x, y []float64) {
	x, y = x[:len(out)], y[:len(out)]
	for i := range out {
		quotient, ok := floorQuotient(x[i], y[i])
		if !ok {
			quotient = FloorDivide(x[i], y[i])
		}
		out[i] = quotient
	}
}

// arithmetic is the Binary method of the arrays.
func arithmetic(op syntax.Token, self, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	l := operators[op]
	if l == nil {
		if op == syntax.AMP || op == syntax.PIPE {
			return nil, Hinted("put each comparison in parentheses: (a > 0) & (b < 1)", "%s joins masks, not numbers", op)
		}
		return nil, nil
	}
	if _, isColumn := other.(Column); !isColumn && !isArray(other) {
		return nil, nil
	}
	if side == starlark.Right {
		self, other = other, self
	}
	z, err := l.values(self, other)
	return WholeIf(op != syntax.SLASH && IsWhole(self) && IsWhole(other), z), err
}

func isArray(v starlark.Value) bool {
	switch v.(type) {
	case starlark.Int, starlark.Float, starlark.Bool, *Matrix, *starlark.List, starlark.Tuple:
		return true
	}
	return v.Type() == "range"
}

// Elementwise applies f to the paired elements of two numbers, vectors or matrices.
func Elementwise(x, y starlark.Value, f func(a, b float64) float64) (starlark.Value, error) {
	return loopOf(f).values(x, y)
}

// Pairwise is Elementwise for a function that fills out from many pairs at once. Either x or y may be out itself.
func Pairwise(x, y starlark.Value, fill func(out, x, y []float64)) (starlark.Value, error) {
	return loop(fill).values(x, y)
}

func (l loop) values(x, y starlark.Value) (starlark.Value, error) {
	if z, ok := l.onShort(x, y); ok {
		return z, nil
	}
	a, b, err := arrays(x, y)
	if err != nil {
		return nil, err
	}
	out, err := l.over(a, b)
	if err != nil {
		return nil, err
	}
	return out.With(out.Data), nil
}

// onShort takes a short vector that is no frame's column, with a number or another such. Shapes and origins would cost
// a loop over those several times as much as the arithmetic.
func (l loop) onShort(x, y starlark.Value) (*Vector, bool) {
	like, ok := x.(*Vector)
	if !ok {
		like, ok = y.(*Vector)
	}
	if !ok || like.Len() > pieceSize || like.Origin != nil {
		return nil, false
	}
	z := newShortVector(like.Len())
	out := z.data
	a, hasFirst := shortOperand(x, out)
	b, hasSecond := shortOperand(y, out)
	if !hasFirst || !hasSecond {
		return nil, false
	}
	l(out, a, b)
	return z, true
}

// newShortVector returns n zeros. The shortest take one allocation with their vector.
func newShortVector(n int) *Vector {
	const few = 12
	if n > few {
		return NewVector(make([]float64, n))
	}
	both := new(struct {
		Vector
		room [few]float64
	})
	both.data = both.room[:n:n]
	return &both.Vector
}

// shortOperand returns the elements of a vector that is as long as out, or out filled with a number.
func shortOperand(v starlark.Value, out []float64) ([]float64, bool) {
	if vector, ok := v.(*Vector); ok {
		return vector.data, vector.Len() == len(out) && vector.Origin == nil && vector.current() == nil
	}
	x, ok := Number(v)
	dense.Fill(out, x)
	return out, ok
}

func arrays(x, y starlark.Value) (a, b Array, err error) {
	if a, err = AsArray(x); err == nil {
		b, err = AsArray(y)
	}
	return a, b, err
}

func signed(op syntax.Token, v starlark.Value) (starlark.Value, error) {
	switch op {
	case syntax.PLUS:
		return arithmetic(syntax.STAR, v, starlark.MakeInt(1), starlark.Left)
	case syntax.MINUS:
		return arithmetic(syntax.STAR, v, starlark.MakeInt(-1), starlark.Left)
	}
	return nil, nil
}

// Power is x ** y. As in Python, an int to a power of at least 0 is an exact int.
func Power(x, y starlark.Value) (starlark.Value, error) {
	base, baseIsInt := x.(starlark.Int)
	exponent, exponentIsInt := y.(starlark.Int)
	if baseIsInt && exponentIsInt && exponent.Sign() >= 0 {
		const maxBits = 1 << 16
		if float64(base.BigInt().BitLen()-1)*float64(exponent.Float()) > maxBits {
			return nil, fmt.Errorf("the power has more than %d bits", maxBits)
		}
		return starlark.MakeBigInt(new(big.Int).Exp(base.BigInt(), exponent.BigInt(), nil)), nil
	}
	a, baseIsNumber := starlark.AsFloat(x)
	b, exponentIsNumber := starlark.AsFloat(y)
	switch {
	case baseIsNumber && b == 2:
		return starlark.Float(a * a), nil
	case baseIsNumber && exponentIsNumber:
		return starlark.Float(dense.Pow(a, b)), nil
	case b == 2:
		return operators[syntax.STAR].values(x, x)
	}
	return powers.values(x, y)
}
