package dense

import (
	"math"
	"math/big"

	"github.com/tphakala/simd/f64"
)

// Exp and Log are written out because they were measured at under half the time of math.Exp and math.Log on amd64.
// The vector library's are no substitute: its Exp has six digits, and with its Log, log(x)[i] == log(x[i]) would fail.

// ln 2 in two parts. The first ends in zeros, so its product with a whole number below 2²⁰ is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

const (
	steps   = 128
	rounder = 0x1.8p52 // adding it leaves the nearest whole number in the last bits
)

// powersOfTwo holds 2^(i/steps), each as the nearest float and what that lacks.
var powersOfTwo = func() (table [steps]struct{ high, low float64 }) {
	const precision = 128
	root := big.NewFloat(2).SetPrec(precision)
	for n := 1; n < steps; n *= 2 {
		root.Sqrt(root)
	}
	power := big.NewFloat(1).SetPrec(precision)
	for i := range table {
		table[i].high, _ = power.Float64()
		table[i].low, _ = new(big.Float).Sub(power, big.NewFloat(table[i].high)).Float64()
		power.Mul(power, root)
	}
	return table
}()

// Exp returns eˣ to within 0.52 units in the last place, as 2^(k/steps) from a table times a short series for the rest (Tang 1989).
func Exp(x float64) float64 {
	if !(math.Abs(x) < 700) {
		return unusualExp(x)
	}
	k, r := splitPower(x)
	return timesPowerOfTwo(k, expSeries(r))
}

// ExpOfEach fills out with Exp of each x. Its steps are short enough to be inlined, which saves a fifth of the time.
func ExpOfEach(out, x []float64) {
	out = out[:len(x)]
	for i, power := range x {
		k, r := splitPower(power)
		if out[i] = timesPowerOfTwo(k, expSeries(r)); !(math.Abs(power) < 700) {
			out[i] = unusualExp(power)
		}
	}
}

// Expm1 returns eˣ − 1, to within a few units in the last place. Like Log1p and Tanh, it has no branch that the usual numbers take by turns.
func Expm1(x float64) float64 {
	if !(math.Abs(x) < 700) || x == 0 {
		return math.Expm1(x)
	}
	k, r := splitPower(x)
	return lessOne(k, longerSeries(r))
}

// longerSeries is expSeries with the term that counts where the 1 is taken off.
func longerSeries(r float64) float64 {
	square := r * r
	return r + square*((1./2+r*(1./6))+square*(1./24+r*(1./120)+square*(1./720)))
}

// lessOne returns (1 + rest) 2^(k/steps) − 1.
func lessOne(k int32, rest float64) float64 {
	power, scale := &powersOfTwo[k&(steps-1)], twoToThe(k>>7)
	return (power.high*scale - 1) + (power.low+power.high*rest)*scale
}

// Tanh returns the hyperbolic tangent.
func Tanh(x float64) float64 {
	out := [1]float64{x}
	TanhOfEach(out[:], out[:])
	return out[0]
}

// TanhOfEach fills out with Tanh of each x.
func TanhOfEach(out, x []float64) {
	const sign, level = 1 << 63, 30
	out = out[:len(x)]
	for i, number := range x {
		bits := math.Float64bits(number)
		size := math.Float64frombits(bits &^ sign)
		if size > level {
			size = level
		}
		k, r := splitPower(size + size)
		rise := lessOne(k, longerSeries(r))
		out[i] = math.Float64frombits(math.Float64bits(rise/(rise+2)) | bits&sign)
	}
}

// splitPower writes x as r + k ln 2 / steps.
func splitPower(x float64) (k int32, r float64) {
	shifted := x*(steps/math.Ln2) + rounder
	whole := shifted - rounder
	return int32(math.Float64bits(shifted)), x - whole*(ln2High/steps) - whole*(ln2Low/steps)
}

// expSeries is eʳ − 1.
func expSeries(r float64) float64 {
	square := r * r
	return r + square*((1./2+r*(1./6))+square*(1./24+r*(1./120)))
}

// timesPowerOfTwo returns (1 + rest) 2^(k/steps).
func timesPowerOfTwo(k int32, rest float64) float64 {
	power := &powersOfTwo[k&(steps-1)]
	return (power.high + (power.low + power.high*rest)) * twoToThe(k>>7)
}

func twoToThe(n int32) float64 { return math.Float64frombits(uint64(n+1023) << 52) }

// Exps replaces each x by eˣ, to within two units in the last place. It takes the steps of Exp with vector instructions,
// in about two thirds of the time of ExpOfEach. room must be twice as long as x.
func Exps(x, room []float64) {
	if len(x) < few {
		ExpOfEach(x, x)
		return
	}
	scales, series := room[:len(x)], room[len(x):2*len(x)]
	f64.Affine(scales, x, steps/math.Ln2, rounder)
	wholes := series
	f64.AddScalar(wholes, scales, -rounder)
	for i, shifted := range scales {
		k := math.Float64bits(shifted)
		scales[i] = math.Float64frombits(math.Float64bits(powersOfTwo[k%steps].high) + k/steps<<52)
	}
	if !(Largest(x) < 700) {
		for i, power := range x {
			if !(math.Abs(power) < 700) {
				scales[i], wholes[i], x[i] = unusualExp(power), 0, 0
			}
		}
	}
	f64.AddScaled(x, -ln2High/steps, wholes)
	f64.AddScaled(x, -ln2Low/steps, wholes)
	f64.Affine(series, x, 1./120, 1./24)
	for _, coefficient := range [...]float64{1. / 6, 1. / 2, 1, 1} {
		f64.Mul(series, series, x)
		f64.AddScalar(series, series, coefficient)
	}
	f64.Mul(x, series, scales)
}

// unusualExp takes the powers that may underflow or overflow. On amd64, math.Exp overflows too early.
func unusualExp(x float64) float64 {
	switch {
	case x < -746:
		return 0
	case x > 709:
		return math.Exp(x-1) * math.E
	}
	return math.Exp(x)
}

// Log writes x as 2ᵏ z, with z from about 0.75 to 1.5, and takes the nearest centre: a float with 8 bits after its first.
const (
	firstCentre = 0x3fe8 << 48 // the bits of 0.75
	centreStep  = 1 << 44
	centreOfOne = 128
)

// A centre holds a number, its inverse, and its logarithm in two parts, of which the first adds to k ln2High exactly.
type centre struct{ at, inverse, high, low float64 }

// centres is worked out from 1 in both directions, by steps whose rounding errors are far below the sum's last place.
var centres = func() (table [256]centre) {
	next := func(from centre, i int) centre {
		at := math.Float64frombits(firstCentre + uint64(i)*centreStep)
		step := math.Log1p((at - from.at) / from.at)
		coarse := math.Round(step*0x1p40) / 0x1p40
		return centre{at, 1 / at, from.high + coarse, from.low + (step - coarse)}
	}
	table[centreOfOne] = centre{at: 1, inverse: 1}
	for i := centreOfOne + 1; i < len(table); i++ {
		table[i] = next(table[i-1], i)
	}
	for i := centreOfOne - 1; i >= 0; i-- {
		table[i] = next(table[i+1], i)
	}
	return table
}()

// Log returns the natural logarithm, as k ln 2, that of a centre from a table, and a short series for the rest (Tang 1990).
// It is nearly always the nearest float, and close to 1 within two units in the last place.
func Log(x float64) float64 {
	if isUnusual(x) {
		return unusualLog(x)
	}
	k, c, r := splitAtCentre(x)
	return c.logOf(k, r)
}

// LogOfEach is to Log as ExpOfEach is to Exp.
func LogOfEach(out, x []float64) {
	out = out[:len(x)]
	for i, number := range x {
		k, c, r := splitAtCentre(number)
		if out[i] = c.logOf(k, r); isUnusual(number) {
			out[i] = unusualLog(number)
		}
	}
}

// Log1p returns log(1 + x). It puts back what the rounding of the sum took.
func Log1p(x float64) float64 {
	sum := 1 + x
	if sum == 1 || isUnusual(sum) {
		return math.Log1p(x)
	}
	return Log(sum) + (x-(sum-1))/sum
}

func isUnusual(x float64) bool { return math.Float64bits(x)-1<<52 >= 0x7fe<<52 }

// splitAtCentre writes x as 2ᵏ c (1 + r).
func splitAtCentre(x float64) (k float64, c *centre, r float64) {
	bits := math.Float64bits(x)
	offset := bits + centreStep/2 - firstCentre
	exponent, c := int64(offset)>>52, &centres[uint8(offset/centreStep)]
	return float64(exponent), c, (math.Float64frombits(bits-uint64(exponent)<<52) - c.at) * c.inverse
}

func (c *centre) logOf(k, r float64) float64 {
	square := r * r
	series := square * ((-1./2 + r*(1./3)) + square*((-1./4+r*(1./5))-square*(1./6)))
	return (k*ln2High + c.high) + (r + (series + (k*ln2Low + c.low)))
}

// unusualLog takes all but the positive normal numbers. On amd64, math.Log is wrong for the subnormal ones.
func unusualLog(x float64) float64 {
	if x > 0 && x < 1 {
		return Log(x*0x1p54) - 54*math.Ln2
	}
	return math.Log(x)
}
