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

var powers = loop(dense.PowOfEach)

// withNumber fills out with x op c, or c op x, if c need not be written out for each element. The bits are the same.
func withNumber(op syntax.Token, out, x []float64, c float64, isFirst bool) bool {
	switch {
	case op == syntax.PLUS:
		f64.AddScalar(out, x, c)
	case op == syntax.MINUS && isFirst:
		f64.SubFromScalar(out, x, c)
	case op == syntax.MINUS:
		f64.AddScalar(out, x, -c)
	case op == syntax.STAR:
		f64.Scale(out, x, c)
	case op == syntax.SLASH && !isFirst && isPowerOfTwo(c):
		f64.Scale(out, x, 1/c)
	default:
		return false
	}
	return true
}

func isPowerOfTwo(x float64) bool {
	return math.Float64bits(x)<<12 == 0 && x > 0x1p-1000 && x < 0x1p1000
}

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
	if z := l.onShort(syntax.ILLEGAL, shortOperand(x), shortOperand(y), nil); z != nil {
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
