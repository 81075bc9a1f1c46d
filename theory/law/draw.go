package law

import (
	"math"
	"math/rand/v2"
	"sync"

	"gonum.org/v1/gonum/stat/distuv"

	"litreport/theory/dense"
	"litreport/theory/montecarlo"
)

func fillNormal(mean, sd float64, g *montecarlo.Generator, draws []float64) {
	g.Normals(draws)
	for i, z := range draws {
		draws[i] = mean + sd*z
	}
}

func fillLognormal(mean, sd float64, g *montecarlo.Generator, draws []float64) {
	g.Normals(draws)
	for i, z := range draws {
		draws[i] = math.Exp(mean + sd*z)
	}
}

func fillUniform(low, high float64, g *montecarlo.Generator, draws []float64) {
	g.Uniforms(draws)
	for i, u := range draws {
		draws[i] = low + (high-low)*u
	}
}

func fillExponential(rate, _ float64, g *montecarlo.Generator, draws []float64) {
	g.Exponentials(draws)
	for i := range draws {
		draws[i] /= rate
	}
}

// Each sampler below hands over to gonum's where that is right. Elsewhere it takes the same random numbers in the same order,
// so that a seed's draws do not depend on which of the two made them.

// Poisson draws a count with the given mean. From 10 on it uses Hörmann's transformed rejection (1993),
// of which gonum's version never gives 0.
func Poisson(rate float64, rng *rand.Rand) float64 {
	if rate < 10 { // gonum's draws, without its second generator around this one
		arrivals := 0.0
		for time := rng.ExpFloat64(); time < rate; time += rng.ExpFloat64() {
			arrivals++
		}
		return arrivals
	}
	b := 0.931 + 2.53*math.Sqrt(rate)
	a := -0.059 + 0.02483*b
	hat, sure := 1.1239+1.1328/(b-3.4), 0.9277-3.6224/(b-2)
	for {
		u, v := rng.Float64()-0.5, rng.Float64()
		toEdge := 0.5 - math.Abs(u)
		k := math.Floor((2*a/toEdge+b)*u + rate + 0.43)
		switch {
		case toEdge >= 0.07 && v <= sure:
			return k
		case k < 0 || toEdge < 0.013 && v > toEdge:
		case v*hat/(a/(toEdge*toEdge)+b) <= poissonMass(rate, 0, k):
			return k
		}
	}
}

// Binomial draws the number of successes in n trials.
func Binomial(n, p float64, rng *rand.Rand) float64 {
	switch {
	case p > 0.5:
		return n - Binomial(n, 1-p, rng)
	case n < 25: // gonum's draws, without its branch on each trial
		successes := 0
		for range int(n) {
			if rng.Float64() < p {
				successes++
			}
		}
		return float64(successes)
	case n*p < 1 && n <= 1<<53:
		return distuv.Binomial{N: n, P: p, Src: rng}.Rand()
	case n*p < 1:
		return Poisson(n*p, rng)
	}
	// Rejection under a Cauchy density.
	width := math.Sqrt(2 * n * p * (1 - p))
	mass := func(k float64) float64 { return binomialMass(n, p, k) }
	if n <= large {
		logs, ofSuccess, ofFailure := logFactorials(), dense.Log(p), dense.Log1p(-p)
		mass = func(k float64) float64 {
			return dense.Exp(logs[int(n)] - logs[int(k)] - logs[int(n-k)] + k*ofSuccess + (n-k)*ofFailure)
		}
	}
	for {
		slope := math.Tan(math.Pi * rng.Float64())
		k := math.Floor(width*slope + n*p)
		if k >= 0 && k <= n && rng.Float64() <= 1.2*width*(1+slope*slope)*mass(k) {
			return k
		}
	}
}

var logFactorials = sync.OnceValue(func() *[large + 1]float64 {
	var logs [large + 1]float64
	for k := range logs {
		logs[k], _ = math.Lgamma(float64(k + 1))
	}
	return &logs
})

// A gammaDraw is a Gamma variable of rate 1. With a small shape it may underflow, and then only its logarithm is of use.
type gammaDraw struct{ value, logIfTiny float64 }

func (g gammaDraw) tiny() bool { return g.value < 0x1p-1022 }

func (g gammaDraw) log() float64 {
	if g.tiny() {
		return g.logIfTiny
	}
	return math.Log(g.value)
}

func unitGamma(shape float64, rng *rand.Rand) gammaDraw {
	switch {
	case shape < 0.2:
		log := logOfSmallGamma(shape, rng)
		return gammaDraw{math.Exp(log), log}
	case shape > 1e10:
		// Marsaglia and Tsang's test would reject fewer than 1 in 10¹¹ proposals here, and rounding error many more.
		d := shape - 1.0/3
		v := 1 + rng.NormFloat64()*(1/(3*math.Sqrt(d)))
		rng.Float64() // the test's
		return gammaDraw{value: d * (v * v * v)}
	}
	return gammaDraw{distuv.Gamma{Alpha: shape, Beta: 1, Src: rng}.Rand(), math.Inf(-1)}
}

// logOfSmallGamma draws z = −shape × log X by rejection under two exponential tails (Liu, Martin and Syring 2017).
func logOfSmallGamma(shape float64, rng *rand.Rand) float64 {
	leftRate := 1/shape - 1
	threshold := math.Log1p(1 / leftRate / math.E)
	for {
		z := rng.ExpFloat64() - threshold
		logHat := -z
		if z < 0 {
			z = -rng.ExpFloat64() / leftRate
			logHat = leftRate*z - 1
		}
		if -z-math.Exp(-z/shape)-logHat > -rng.ExpFloat64() {
			return -z / shape
		}
	}
}

func drawGamma(shape, rate float64, rng *rand.Rand) float64 {
	g := unitGamma(shape, rng)
	if g.tiny() {
		return math.Exp(g.log() - math.Log(rate))
	}
	return g.value / rate
}

func drawBeta(a, b float64, rng *rand.Rand) float64 {
	first, second := unitGamma(a, rng), unitGamma(b, rng)
	if first.tiny() || second.tiny() {
		x, _ := fromLogOdds(first.log() - second.log())
		return x
	}
	return first.value / (first.value + second.value)
}

func drawStudent(df, _ float64, rng *rand.Rand) float64 {
	z, g := rng.NormFloat64(), unitGamma(df/2, rng)
	if g.tiny() {
		return z * math.Exp((math.Log(df/2)-g.log())/2)
	}
	return z / math.Sqrt(2*g.value/df)
}

func drawF(df1, df2 float64, rng *rand.Rand) float64 {
	top, bottom := unitGamma(df1/2, rng), unitGamma(df2/2, rng)
	if top.tiny() || bottom.tiny() {
		return math.Exp(top.log() - bottom.log() + math.Log(df2) - math.Log(df1))
	}
	return (2 * top.value / df1) / (2 * bottom.value / df2)
}
