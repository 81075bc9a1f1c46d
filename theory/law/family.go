package law

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"litreport/theory/montecarlo"
)

// distribution is what gonum's types have in common.
type distribution interface {
	Prob(x float64) float64
	CDF(x float64) float64
	Survival(x float64) float64
	Mean() float64
	Variance() float64
}

// A family takes its one or two parameters as a and b.
type family struct {
	name, needs string
	takesOne    bool
	valid       func(a, b float64) bool
	// support is the closed interval that holds all the mass.
	support func(a, b float64) (low, high float64)
	draw    func(a, b float64, rng *rand.Rand) float64
	gonum   func(a, b float64) distribution
	// fill stands in for draw where that would be a small part of the cost of a call.
	fill func(a, b float64, g *montecarlo.Generator, draws []float64)

	// These replace gonum's, if they are set. The functions of x are called only inside the support,
	// and density only where gonum's fails: for large parameters, at an edge or far out.
	cdf, survival, density func(a, b, x float64) float64
	moments                func(a, b float64) (mean, variance float64)
}

func anyReal(_, _ float64) (float64, float64)  { return math.Inf(-1), math.Inf(1) }
func positive(_, _ float64) (float64, float64) { return 0, math.Inf(1) }
func firstPositive(a, _ float64) bool          { return a > 0 }
func secondPositive(_, b float64) bool         { return b > 0 }
func bothPositive(a, b float64) bool           { return a > 0 && b > 0 }
func normalTail(z float64) float64             { return math.Erfc(z/math.Sqrt2) / 2 }

var families = []*family{
	{
		name:  "normal",
		needs: "sd above 0", valid: secondPositive, support: anyReal,
		fill:     fillNormal,
		gonum:    func(a, b float64) distribution { return distuv.Normal{Mu: a, Sigma: b} },
		survival: func(a, b, x float64) float64 { return normalTail((x - a) / b) },
		density:  func(a, b, x float64) float64 { return distuv.UnitNormal.Prob((x-a)/b) / b },
	},
	{
		name:  "lognormal",
		needs: "sdlog above 0", valid: secondPositive, support: positive,
		fill:     fillLognormal,
		gonum:    func(a, b float64) distribution { return distuv.LogNormal{Mu: a, Sigma: b} },
		survival: func(a, b, x float64) float64 { return normalTail((math.Log(x) - a) / b) },
		density:  lognormalDensity,
		moments: func(a, b float64) (float64, float64) {
			return math.Exp(a + b*b/2), math.Exp(2*(a+b*b) + math.Log(-math.Expm1(-b*b)))
		},
	},
	{
		name:    "uniform",
		needs:   "low below high, and a finite distance between them",
		valid:   func(a, b float64) bool { return a < b && !math.IsInf(b-a, 0) },
		support: func(a, b float64) (float64, float64) { return a, b },
		fill:    fillUniform,
		gonum:   func(a, b float64) distribution { return distuv.Uniform{Min: a, Max: b} },
	},
	{
		name: "chi2", takesOne: true,
		needs: "df above 0", valid: firstPositive, support: positive,
		draw:     func(a, _ float64, rng *rand.Rand) float64 { return drawGamma(a/2, 0.5, rng) },
		gonum:    func(a, _ float64) distribution { return distuv.Gamma{Alpha: a / 2, Beta: 0.5} },
		cdf:      func(a, _, x float64) float64 { return gammaBelow(a/2, x/2) },
		survival: func(a, _, x float64) float64 { return gammaAbove(a/2, x/2) },
		density:  func(a, _, x float64) float64 { return gammaDensity(a/2, 0.5, x) },
	},
	{
		name: "student_t", takesOne: true,
		needs: "df above 0", valid: firstPositive, support: anyReal, draw: drawStudent,
		gonum:    func(a, _ float64) distribution { return distuv.StudentsT{Sigma: 1, Nu: a} },
		cdf:      func(a, _, x float64) float64 { return studentTail(a, 0, -x) },
		survival: studentTail, density: studentDensity, moments: studentMoments,
	},
	{
		name:  "f_law",
		needs: "degrees of freedom above 0", valid: bothPositive, support: positive, draw: drawF,
		gonum:    func(a, b float64) distribution { return distuv.F{D1: a, D2: b} },
		cdf:      func(a, b, x float64) float64 { return betaBelowOdds(a/2, b/2, fLogOdds(a, b, x)) },
		survival: func(a, b, x float64) float64 { return betaBelowOdds(b/2, a/2, -fLogOdds(a, b, x)) },
		density:  fDensity, moments: fMoments,
	},
	{
		name:  "beta",
		needs: "a and b above 0", valid: bothPositive, draw: drawBeta,
		support:  func(_, _ float64) (float64, float64) { return 0, 1 },
		gonum:    func(a, b float64) distribution { return distuv.Beta{Alpha: a, Beta: b} },
		cdf:      func(a, b, x float64) float64 { return betaBelow(a, b, x, 1-x) },
		survival: func(a, b, x float64) float64 { return betaBelow(b, a, 1-x, x) },
		density:  betaDensity,
		moments: func(a, b float64) (float64, float64) {
			return a / (a + b), a / (a + b) * (b / (a + b)) / (a + b + 1)
		},
	},
	{
		name:  "gamma",
		needs: "shape and rate above 0", valid: bothPositive, support: positive, draw: drawGamma,
		gonum: func(a, b float64) distribution { return distuv.Gamma{Alpha: a, Beta: b} },
		cdf:   gammaCDF, survival: gammaSurvival, density: gammaDensity,
	},
	{
		name: "exponential", takesOne: true,
		needs: "a rate above 0", valid: firstPositive, support: positive,
		fill:  fillExponential,
		gonum: func(a, _ float64) distribution { return distuv.Exponential{Rate: a} },
	},
	{
		name:     "binomial",
		needs:    "a whole n of at least 1, and p from 0 to 1",
		valid:    func(a, b float64) bool { return a >= 1 && a == math.Trunc(a) && b >= 0 && b <= 1 },
		support:  func(a, b float64) (float64, float64) { return a * math.Floor(b), a * math.Ceil(b) },
		gonum:    func(a, b float64) distribution { return distuv.Binomial{N: a, P: b} },
		cdf:      func(n, p, k float64) float64 { return betaBelow(n-k, k+1, 1-p, p) },
		survival: func(n, p, k float64) float64 { return betaBelow(k+1, n-k, p, 1-p) },
		draw:     Binomial, density: binomialMass,
	},
	{
		name: "poisson", takesOne: true,
		needs: "a rate above 0", valid: firstPositive, support: positive,
		draw:     func(a, _ float64, rng *rand.Rand) float64 { return Poisson(a, rng) },
		gonum:    func(a, _ float64) distribution { return distuv.Poisson{Lambda: a} },
		cdf:      func(a, _, k float64) float64 { return gammaAbove(k+1, a) },
		survival: func(a, _, k float64) float64 { return gammaBelow(k+1, a) },
		density:  poissonMass,
	},
}

// familyNamed searches, since a map would cost more than a draw does. It returns nil for an unknown name.
func familyNamed(name string) *family {
	for _, f := range families {
		if f.name == name {
			return f
		}
	}
	return nil
}

// atEdge is the limit at 0 of a density that goes like x to the power shape − 1.
func atEdge(shape, ifFlat float64) float64 {
	switch {
	case shape < 1:
		return math.Inf(1)
	case shape > 1:
		return 0
	}
	return ifFlat
}

func lognormalDensity(mean, sd, x float64) float64 {
	if x == 0 {
		return 0
	}
	return distuv.LogNormal{Mu: mean, Sigma: sd}.Prob(x)
}

// nearZero is where a product is about to underflow. Below it a Gamma law's distribution function is a power.
const nearZero = 1e-300

func gammaCDF(shape, rate, x float64) float64 {
	if rate*x < nearZero {
		return gammaBelow(shape, nearZero) * math.Exp(shape*(math.Log(rate)+math.Log(x)-math.Log(nearZero)))
	}
	return gammaBelow(shape, rate*x)
}

func gammaSurvival(shape, rate, x float64) float64 {
	if rate*x < nearZero {
		return 1 - gammaCDF(shape, rate, x)
	}
	return gammaAbove(shape, rate*x)
}

func gammaDensity(shape, rate, x float64) float64 {
	if x == 0 {
		return atEdge(shape, rate)
	}
	return math.Exp(logGammaKernel(shape, rate*x) - math.Log(x))
}

func betaDensity(a, b, x float64) float64 {
	switch x {
	case 0:
		return atEdge(a, b)
	case 1:
		return atEdge(b, a)
	}
	return math.Exp(logBetaKernel(a, b, x, 1-x) - math.Log(x) - math.Log1p(-x))
}

func poissonMass(rate, _, k float64) float64 {
	return math.Exp(logGammaKernel(k+1, rate) - math.Log(rate))
}

func binomialMass(n, p, k float64) float64 {
	return betaDensity(k+1, n-k+1, p) / (n + 1)
}

// studentTail is P(T > x).
func studentTail(df, _, x float64) float64 {
	tail := betaBelowOdds(df/2, 0.5, math.Log(df)-2*math.Log(math.Abs(x))) / 2
	if x < 0 {
		return 1 - tail
	}
	return tail
}

func studentDensity(df, _, x float64) float64 {
	logPeak := stirlingError((df+1)/2) - stirlingError(df/2) + (df*math.Log1p(1/df)-1-math.Log(2*math.Pi))/2
	fall := math.Log1p(x * x / df)
	if math.IsInf(fall, 1) {
		fall = 2*math.Log(math.Abs(x)) - math.Log(df)
	}
	return math.Exp(logPeak - (df+1)/2*fall)
}

func studentMoments(df, _ float64) (mean, variance float64) {
	switch {
	case df <= 1:
		return math.NaN(), math.NaN()
	case df <= 2:
		return 0, math.Inf(1)
	}
	return 0, df / (df - 2)
}

// fLogOdds returns the log-odds of the Beta(df1/2, df2/2) variable that goes with an F of x.
func fLogOdds(df1, df2, x float64) float64 { return math.Log(df1/df2) + math.Log(x) }

func fDensity(df1, df2, x float64) float64 {
	if x == 0 {
		return atEdge(df1/2, 1)
	}
	u, v := fromLogOdds(fLogOdds(df1, df2, x))
	return math.Exp(logBetaKernel(df1/2, df2/2, u, v) - math.Log(x))
}

func fMoments(df1, df2 float64) (mean, variance float64) {
	mean = df2 / (df2 - 2)
	switch {
	case df2 <= 2:
		return math.Inf(1), math.NaN()
	case df2 <= 4:
		return mean, math.Inf(1)
	}
	return mean, 2 * mean * mean * ((df1 + df2 - 2) / df1) / (df2 - 4)
}
