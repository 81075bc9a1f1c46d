package law

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// This file holds the functions behind the Gamma and Beta laws, for parameters at which gonum's lose their digits.
// Those of the Beta law take y = 1 − x beside x, since either may be too small to be found from the other.

// large is the parameter above which a difference of log-gammas has fewer than 11 digits.
const large = 1e4

// stirlingError is log Γ(z) less Stirling's approximation of it.
func stirlingError(z float64) float64 {
	if z < 20 {
		logGamma, _ := math.Lgamma(z)
		return logGamma - (z-0.5)*math.Log(z) + z - math.Log(2*math.Pi)/2
	}
	w := 1 / (z * z)
	return (1.0/12 - w*(1.0/360-w*(1.0/1260-w*(1.0/1680-w/1188)))) / z
}

// deviance is k log(k/m) + m − k, where excess is m − k. Near m = k it is a series that cancels nothing (Loader 2000).
func deviance(k, m, excess float64) float64 {
	if math.Abs(excess) > k/5 {
		return k*(math.Log(k)-math.Log(m)) + excess
	}
	v := excess / k / (2 + excess/k)
	sum, power := excess*v, k*v*2
	for j := 3.0; j < 22; j += 2 {
		power *= v * v
		sum -= power / j
	}
	return sum
}

// logGammaKernel is the logarithm of xᵃ exp(−x) / Γ(a).
func logGammaKernel(a, x float64) float64 {
	if math.IsInf(x, 1) {
		return math.Inf(-1)
	}
	return math.Log(a/(2*math.Pi))/2 - stirlingError(a) - deviance(a, x, x-a)
}

// logBetaKernel is the logarithm of xᵃ yᵇ / B(a, b).
func logBetaKernel(a, b, x, y float64) float64 {
	n, excess := a+b, b*x-a*y
	constant := (math.Log(a)+math.Log(b/n/(2*math.Pi)))/2 + stirlingError(n) - stirlingError(a) - stirlingError(b)
	return constant - deviance(a, n*x, excess) - deviance(b, n*y, -excess)
}

// betaBelow is the probability that a Beta(a, b) variable is at most x.
func betaBelow(a, b, x, y float64) float64 {
	switch shortfall := a*y - b*x; {
	case x == 0 || y == 0:
		return x
	case a+b <= large && y >= 1/large:
		return mathext.RegIncBeta(a, b, x)
	case min(a, b) > 1e15: // the law is as near to normal as a float can tell
		n := a + b
		root := math.Sqrt(2 * (deviance(a, n*x, -shortfall) + deviance(b, n*y, shortfall)))
		return normalTail(math.Copysign(root, shortfall))
	case shortfall < x-y:
		return 1 - betaFraction(b, a, y, x)
	}
	return betaFraction(a, b, x, y)
}

// betaFraction is betaBelow for x up to about the mean, by the continued fraction of DiDonato and Morris (1992).
func betaFraction(a, b, x, y float64) float64 {
	kernel := logBetaKernel(a, b, x, y)
	if kernel < -1500 {
		return 0
	}
	lead := a*y - b*x + 1
	fraction := a / (a + 1) * lead
	above, below := fraction, 0.0 // the ratios of Lentz's method
	for m := 1.0; m < 1e7; m++ {
		width := a + (2*m - 1)
		shared := m * ((b - m) * x) / width
		numerator := (a + (m - 1)) / width * ((a + b + (m - 1)) * x) * shared
		denominator := m + shared + (a+m)/(width+2)*(lead+m*(1+y))
		above, below = denominator+numerator/above, 1/(denominator+numerator*below)
		fraction *= above * below
		if math.Abs(above*below-1) < 1e-15 {
			break
		}
	}
	return min(math.Exp(kernel-math.Log(fraction)), 1)
}

// fromLogOdds returns x and 1 − x.
func fromLogOdds(logOdds float64) (x, y float64) {
	odds := math.Exp(-math.Abs(logOdds))
	if logOdds < 0 {
		return odds / (1 + odds), 1 / (1 + odds)
	}
	return 1 / (1 + odds), odds / (1 + odds)
}

// farOdds is the log-odds beyond which x or y would underflow. Out there a Beta law's tail is a power.
const farOdds = 700

// betaBelowOdds is betaBelow at the x that has the given log-odds.
func betaBelowOdds(a, b, logOdds float64) float64 {
	switch {
	case logOdds < -farOdds:
		return betaBelowOdds(a, b, -farOdds) * math.Exp(a*(logOdds+farOdds))
	case logOdds > farOdds:
		return 1 - betaBelowOdds(b, a, -logOdds)
	}
	x, y := fromLogOdds(logOdds)
	return betaBelow(a, b, x, y)
}

// gammaBelow is the probability that a Gamma variable of rate 1 is at most x.
func gammaBelow(shape, x float64) float64 {
	switch {
	case x > 4*max(shape, large):
		return 1
	case shape <= large:
		return mathext.GammaIncReg(shape, x)
	}
	return betaBelow(shape, endless, x/endless, 1)
}

// gammaAbove is 1 − gammaBelow.
func gammaAbove(shape, x float64) float64 {
	switch {
	case x > 4*max(shape, large):
		return 0
	case x <= 1.1 && shape >= 0.1: // at least 0.02 is above, so this loses under two digits. The other series is far slower
		return 1 - mathext.GammaIncReg(shape, x)
	case shape <= large:
		return mathext.GammaIncRegComp(shape, x)
	}
	return betaBelow(endless, shape, 1, x/endless)
}

// A Gamma variable is b times a Beta(shape, b) one, for an endless b. A power of 2 scales it exactly.
const endless = 0x1p500
