package dense

import (
	"math"

	"github.com/tphakala/simd/f64"
)

// Pow returns xʸ as math.Pow works it out, by squaring for the whole part of y, but with a root, or Exp and Log, for the rest.
// It leaves to math.Pow all that might overflow or is a special case.
func Pow(x, y float64) float64 {
	if y == 0.5 && x > 0 {
		return math.Sqrt(x)
	}
	whole, rest, ok := splitExponent(y)
	if !ok || !isUsualBase(x, rest) {
		return math.Pow(x, y)
	}
	power := 1.0
	if rest == 0.5 {
		power = math.Sqrt(x)
	} else if rest != 0 {
		power = Exp(rest * Log(x))
	}
	for n, factor := whole, x; n > 0; n, factor = n/2, factor*factor {
		if n%2 == 1 {
			power *= factor
		}
	}
	switch {
	case !(math.Abs(power) > 0x1p-900 && math.Abs(power) < 0x1p900):
		return math.Pow(x, y)
	case y < 0:
		return 1 / power
	}
	return power
}

func splitExponent(y float64) (whole uint, rest float64, isUsual bool) {
	nearest := math.Ceil(math.Abs(y) - 0.5)
	return uint(nearest), math.Abs(y) - nearest, nearest < 1<<30 && y != -0.5
}

func isUsualBase(x, rest float64) bool {
	return math.Abs(x) > 0x1p-60 && math.Abs(x) < 0x1p60 && (rest == 0 || x > 0)
}

// PowOfEach fills out with Pow of each pair. Where the exponent stays the same, it takes each step for many bases at once.
func PowOfEach(out, x, y []float64) {
	for from := 0; from < len(out); from += powersAtOnce {
		to := min(from+powersAtOnce, len(out))
		isSame := to-from >= few && y[from] == y[to-1] && Min(y[from:to]) == Max(y[from:to])
		if isSame && raise(out[from:to], x[from:to], y[from]) {
			continue
		}
		for i := from; i < to; i++ {
			out[i] = Pow(x[i], y[i])
		}
	}
}

const powersAtOnce = 512

// raise takes the steps of Pow, or declines if some base might leave them.
func raise(powers, x []float64, y float64) bool {
	var room [powersAtOnce]float64
	bases := room[:len(x)]
	whole, rest, ok := splitExponent(y)
	sizes := x
	if rest == 0 {
		f64.Abs(bases, x)
		sizes = bases
	}
	const leastToOverflow = 900 / 60 // by the bounds on a usual power and a usual base
	if !ok || whole >= leastToOverflow || !isUsualBase(Min(sizes), rest) || !isUsualBase(Max(sizes), rest) {
		return false
	}
	copy(bases, x)
	switch rest {
	case 0:
		Fill(powers, 1)
	case 0.5:
		f64.Sqrt(powers, bases)
	default:
		LogOfEach(powers, bases)
		f64.Scale(powers, powers, rest)
		ExpOfEach(powers, powers)
	}
	for n := whole; n > 0; n /= 2 {
		if n%2 == 1 {
			f64.Mul(powers, powers, bases)
		}
		f64.Mul(bases, bases, bases)
	}
	for i := 0; y < 0 && i < len(powers); i++ {
		powers[i] = 1 / powers[i]
	}
	return true
}
