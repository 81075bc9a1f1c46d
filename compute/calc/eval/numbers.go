package eval

import (
	"math"
	"math/bits"

	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
	"litreport/theory/dense"
)

// onFloats is x op y. It declines what is an error.
func onFloats(op syntax.Token, x, y float64) (z float64, ok bool) {
	switch op {
	case syntax.PLUS:
		return x + y, true
	case syntax.MINUS:
		return x - y, true
	case syntax.STAR:
		return x * y, true
	case syntax.SLASH:
		return x / y, y != 0
	case syntax.SLASHSLASH:
		return value.FloorDivide(x, y), y != 0
	case syntax.PERCENT:
		return value.Remainder(x, y), y != 0
	case Power:
		if y == 2 {
			return x * x, true
		}
		return dense.Pow(x, y), true
	}
	return 0, false
}

// onInts is x op y. It declines what is an error, and what may not be an int of 64 bits.
func onInts(op syntax.Token, x, y int64) (z int64, ok bool) {
	switch op {
	case syntax.PLUS:
		return x + y, (x+y > x) == (y > 0)
	case syntax.MINUS:
		return x - y, (x-y < x) == (y > 0)
	case syntax.STAR:
		return multiply(x, y)
	case syntax.SLASHSLASH, syntax.PERCENT:
		if y <= 0 {
			return 0, false
		}
		quotient, rest := x/y, x%y
		if rest < 0 {
			quotient, rest = quotient-1, rest+y
		}
		if op == syntax.PERCENT {
			return rest, true
		}
		return quotient, true
	case Power:
		return power(x, y)
	case syntax.AMP:
		return x & y, true
	case syntax.PIPE:
		return x | y, true
	case syntax.LTLT:
		return x << uint64(y), uint64(y) < 63 && x<<uint64(y)>>uint64(y) == x
	case syntax.GTGT:
		return x >> uint64(y), uint64(y) < 63
	}
	return 0, false
}

func multiply(x, y int64) (int64, bool) {
	high, low := bits.Mul64(uint64(max(x, -x)), uint64(max(y, -y)))
	return x * y, high == 0 && low <= math.MaxInt64
}

func power(base, exponent int64) (z int64, ok bool) {
	z, ok = 1, exponent >= 0
	for bit := bits.Len64(uint64(exponent)) - 1; bit >= 0 && ok; bit-- {
		z, ok = multiply(z, z)
		if ok && exponent>>bit&1 == 1 {
			z, ok = multiply(z, base)
		}
	}
	return z, ok
}
