// Package elementwise has the functions of a number that apply to each element, and the constants.
package elementwise

import (
	"math"
	"math/big"
	"strconv"

	"github.com/tphakala/simd/f64"
	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
	"litreport/theory/column"
	"litreport/theory/dense"
)

func each(name, doc string, f func(float64) float64) bind.Func {
	return eachWith(name, doc, f, value.ForMany(f))
}

// eachWith is each for a function that is too cheap to be called for every element. many gives the same bits.
func eachWith(name, doc string, f func(float64) float64, many value.Mapper) bind.Func {
	return bind.Func{
		Signature: name + "(x)", Doc: doc + ", of a number or of each element.", Example: name + "([0.5, 1])",
		Do:        func(x value.Array) starlark.Value { return x.MapMany(many) },
		Shortcuts: eval.Shortcuts{Call: orOnVector(onNumber(f), many), Step: onLarge(many), OfFloat: f},
	}
}

func onLarge(many value.Mapper) eval.Step {
	return func(_ *eval.Thread, args []eval.Value) (starlark.Value, bool) {
		return value.DeferMap(args[0].Box(), many)
	}
}

// ofPairs declares a function of two numbers, or of the paired elements of arrays.
func ofPairs(name, doc string, f func(a, b float64) float64, fill func(out, x, y []float64)) bind.Func {
	step := func(_ *eval.Thread, args []eval.Value) (starlark.Value, bool) {
		return value.DeferPairs(args[0].Box(), args[1].Box(), fill)
	}
	return bind.Func{
		Signature: name + "(a, b)", Doc: doc, Example: name + "([1, 5], 3)",
		Do:        func(a, b starlark.Value) (starlark.Value, error) { return value.Pairwise(a, b, fill) },
		Shortcuts: eval.Shortcuts{Call: onPairs(f, fill), Step: step, StepTakes: 2},
	}
}

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title:  "Element by element",
	Values: starlark.StringDict{"pi": starlark.Float(math.Pi), "inf": starlark.Float(math.Inf(1)), "nan": starlark.Float(math.NaN())},
	Funcs: []bind.Func{
		eachWith("sqrt", "The square root", sqrt, f64.Sqrt),
		eachWith("exp", "The exponential", dense.Exp, dense.ExpOfEach),
		each("expm1", "exp(x) − 1, accurate near 0", dense.Expm1),
		eachWith("log", "The natural logarithm", dense.Log, dense.LogOfEach),
		each("log1p", "log(1 + x), accurate near 0", dense.Log1p),
		each("log2", "The logarithm to base 2", math.Log2),
		each("log10", "The logarithm to base 10", math.Log10),
		each("sin", "The sine", math.Sin),
		each("cos", "The cosine", math.Cos),
		each("tan", "The tangent", math.Tan),
		each("atan", "The inverse tangent", math.Atan),
		each("asin", "The inverse sine", math.Asin),
		each("acos", "The inverse cosine", math.Acos),
		eachWith("tanh", "The hyperbolic tangent", dense.Tanh, dense.TanhOfEach),
		each("lgamma", "The logarithm of the Gamma function", func(x float64) float64 { y, _ := math.Lgamma(x); return y }),
		bind.NewFunc("factorial(n)", "The product of the whole numbers from 1 to n, exactly.", "factorial(5)",
			func(n int) (starlark.Int, error) {
				return wholeProduct(n, func(z *big.Int) { z.MulRange(1, int64(n)) })
			}).With(smallFactorial),
		bind.NewFunc("choose(n, k)", "The number of ways to choose k of n things, exactly.", "choose(5, 2)",
			func(n, k int) (starlark.Int, error) {
				if k < 0 || k > n && n >= 0 {
					return starlark.MakeInt(0), nil
				}
				return wholeProduct(min(k, n-k), func(z *big.Int) { z.Binomial(int64(n), int64(k)) })
			}).With(smallChoice),
		eachWith("sign", "The sign, as −1, 0 or 1", sign, signs),
		{
			Signature: "abs(x)", Doc: "The absolute value, of a number or of each element.", Example: "abs([-1, 2])",
			Do: keepingInts(f64.Abs, false),
			Shortcuts: eval.Shortcuts{
				Call: orOnVector(onNumberKeepingInts(math.Abs, false), f64.Abs), Step: onLarge(f64.Abs), OfFloat: math.Abs, KeepsInts: true,
			},
		},
		bind.NewFunc("floor(x)", "The greatest whole number not above x, or above each element.", "floor(2.7)",
			keepingInts(floors, true)).With(onNumberKeepingInts(floor, true)),
		bind.NewFunc("ceil(x)", "The least whole number not below x, or below each element.", "ceil(2.1)",
			keepingInts(ceils, true)).With(onNumberKeepingInts(ceil, true)),
		bind.NewFunc("round(x, digits=None)",
			"Rounds to a whole number or to so many decimals, as Python does: a half goes to the even side.", "round(3.14159, 2)",
			round).With(roundNumber),
		bind.NewFunc("isnan(x)", "Whether a number, or each element, is missing (NaN).", "isnan([1, None])",
			elementTest(areNaN)).With(testOfNumber(math.IsNaN)),
		bind.NewFunc("isfinite(x)", "Whether a number, or each element, is neither missing nor infinite.", "isfinite([1, inf])",
			elementTest(areFinite)).With(testOfNumber(isFinite)),
		ofPairs("minimum", "The lesser in each pair of elements.", lesser, lessers),
		ofPairs("maximum", "The greater in each pair of elements.", greater, greaters),
	},
}

// Called directly, each of these is one instruction or a few. As a value, package math's own is a slower routine.
func sqrt(x float64) float64       { return math.Sqrt(x) }
func floor(x float64) float64      { return math.Floor(x) }
func ceil(x float64) float64       { return math.Ceil(x) }
func nearest(x float64) float64    { return math.RoundToEven(x) }
func lesser(a, b float64) float64  { return min(a, b) }
func greater(a, b float64) float64 { return max(a, b) }

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// elementTest applies test to a number or to each element. None, which a column gives for a missing value, is NaN.
func elementTest(test func([]float64) []column.Truth) any {
	return func(x starlark.Value) (starlark.Value, error) {
		if x == starlark.None {
			x = starlark.Float(math.NaN())
		}
		a, err := value.AsArray(x)
		if err != nil {
			return nil, err
		}
		return a.Mask(test(a.Data)), nil
	}
}

// wholeProduct returns the whole number that set works out from so many factors.
func wholeProduct(factors int, set func(*big.Int)) (starlark.Int, error) {
	const most = 10_000
	if factors < 0 || factors > most {
		return starlark.Int{}, value.Hinted("lgamma(n + 1) is the logarithm of a large factorial",
			"n must be at least 0, and the product at most %d factors long", most)
	}
	var z big.Int
	set(&z)
	return starlark.MakeBigInt(&z), nil
}

func sign(x float64) float64 {
	if x == 0 || math.IsNaN(x) {
		return x
	}
	return math.Copysign(1, x)
}

// keepingInts applies f so that an int stays an int, and with whole, a float becomes one: such numbers index lists.
func keepingInts(f value.Mapper, whole bool) func(starlark.Value) (starlark.Value, error) {
	return func(x starlark.Value) (starlark.Value, error) {
		a, err := value.AsArray(x)
		if err != nil {
			return nil, err
		}
		mapped := a.MapMany(f)
		// An int keeps all its digits where f changes at most its sign.
		if n, ok := x.(starlark.Int); ok && mapped == n.Float() {
			return n, nil
		} else if ok && mapped == -n.Float() {
			return starlark.MakeInt(0).Sub(n), nil
		}
		if _, isInt := x.(starlark.Int); isInt || whole {
			if n, err := value.Whole(mapped); err == nil {
				return starlark.MakeInt(n), nil
			}
		}
		return mapped, nil
	}
}

// roundLong rounds to a multiple of 10**zeros, exactly.
func roundLong(n *big.Int, zeros int) starlark.Int {
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(min(zeros, n.BitLen()))), nil)
	units, rest := new(big.Int).DivMod(n, unit, new(big.Int))
	if side := rest.Lsh(rest, 1).Cmp(unit); side > 0 || side == 0 && units.Bit(0) == 1 {
		units.Add(units, big.NewInt(1))
	}
	return starlark.MakeBigInt(units.Mul(units, unit))
}

func round(x starlark.Value, digits *int) (starlark.Value, error) {
	switch {
	case digits == nil:
		return keepingInts(nearests, true)(x)
	case *digits < 0 && value.TooLong(x):
		return roundLong(x.(starlark.Int).BigInt(), -*digits), nil
	case *digits < 0:
		unit := math.Pow10(min(-*digits, 308))
		return keepingInts(value.ForMany(func(x float64) float64 { return math.RoundToEven(x/unit) * unit }), false)(x)
	}
	return keepingInts(toDecimals(*digits), false)(x)
}

// roundDecimals goes through the decimal text only where scaling x leaves a doubt about the side of the half that it is on.
func roundDecimals(x float64, digits int) float64 {
	if rounded, sure := roundScaled(x, math.Pow10(digits)); sure {
		return rounded
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', min(digits, 340), 64), 64)
	return rounded
}

func roundScaled(x, unit float64) (rounded float64, sure bool) {
	const lastExact = 1e22 // of the powers of ten
	scaled := float64(x * unit)
	whole := math.RoundToEven(scaled)
	return whole / unit, unit <= lastExact && math.Abs(scaled) < 1<<51 && math.Abs(scaled-whole) < 0.5
}

// toDecimals is roundDecimals for many numbers.
func toDecimals(digits int) value.Mapper {
	unit := math.Pow10(digits)
	return func(out, numbers []float64) {
		for i, x := range numbers {
			rounded, sure := roundScaled(x, unit)
			if !sure {
				rounded = roundDecimals(x, digits)
			}
			out[i] = rounded
		}
	}
}
