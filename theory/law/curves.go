package law

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/stat/distuv"

	"litreport/theory/dense"
	"litreport/theory/internal/bisect"
)

// Curves are a law's functions, made ready for many arguments.
type Curves struct {
	law             Law
	family          *family
	gonum           distribution
	a, b, low, high float64
	discrete        bool
}

// Curves looks the law's family up once, which would otherwise cost more than most of its functions.
func (l Law) Curves() *Curves {
	f, a, b := l.parts()
	low, high := f.support(a, b)
	return &Curves{law: l, family: f, gonum: f.gonum(a, b), a: a, b: b, low: low, high: high, discrete: l.Discrete()}
}

// PDF returns the density at x or, for a discrete law, the probability of x.
func (l *Curves) PDF(x float64) float64 {
	var density [1]float64
	l.PDFs(density[:], []float64{x})
	return density[0]
}

// PDFs fills out with the PDF at each x, which must lie elsewhere in memory.
func (l *Curves) PDFs(out, x []float64) {
	if l.family.name != "normal" {
		for i := range x {
			out[i] = l.densityAt(x[i])
		}
		return
	}
	// A likelihood asks for this one millions of times, so it goes step by step, with no call for each x.
	for i := range x {
		z := (x[i] - l.a) / l.b
		out[i] = -z * z / 2
	}
	dense.ExpOfEach(out, out)
	peak := 1 / (math.Sqrt2 * math.SqrtPi) / l.b
	for i, share := range out {
		if out[i] *= peak; !(share > 1e-300 && peak < 1e300) {
			out[i] = l.densityAt(x[i])
		}
	}
}

func (l *Curves) densityAt(x float64) float64 {
	f, a, b := l.family, l.a, l.b
	switch {
	case math.IsNaN(x):
		return x
	case x < l.low || x > l.high || math.IsInf(x, 0) || l.discrete && x != math.Floor(x):
		return 0
	case l.low == l.high:
		return 1
	case l.family.name == "exponential" && a*x < 700: // gonum's goes through a logarithm
		return a * dense.Exp(-a*x)
	}
	density := l.gonum.Prob(x)
	if f.density != nil && (max(a, b) > large || !(density > 0)) {
		return f.density(a, b, x)
	}
	return density
}

// CDF returns P(X ≤ x).
func (l *Curves) CDF(x float64) float64 {
	f, a, b := l.family, l.a, l.b
	switch {
	case math.IsNaN(x):
		return x
	case x >= l.high:
		return 1
	case x < l.low || math.IsInf(x, -1):
		return 0
	case l.discrete:
		return f.cdf(a, b, math.Floor(x))
	case f.cdf != nil:
		return f.cdf(a, b, x)
	}
	return l.gonum.CDF(x)
}

// Survival returns P(X > x), without the cancellation of 1 − CDF.
func (l *Curves) Survival(x float64) float64 {
	f, a, b := l.family, l.a, l.b
	switch {
	case !(x >= l.low && x < l.high) || math.IsInf(x, -1):
		return 1 - l.CDF(x)
	case l.discrete:
		return f.survival(a, b, math.Floor(x))
	case f.survival != nil:
		return f.survival(a, b, x)
	}
	return l.gonum.Survival(x)
}

// Quantile returns the least x with CDF(x) ≥ p, for p in [0, 1]. It searches, since gonum's own quantiles can be far off,
// without a word, in the tails and for large parameters.
func (l *Curves) Quantile(p float64) float64 {
	switch {
	case math.IsNaN(p):
		return p
	case p == 0:
		return l.low
	case p == 1:
		return l.high
	case l.discrete:
		return l.leastCount(p - min(p, 1-p)*0x1p-46) // the slack lets a probability such as 3/4 be reached in spite of rounding
	case l.family.name == "normal" || l.family.name == "lognormal" || l.family.name == "uniform":
		return l.gonum.(distuv.Quantiler).Quantile(p)
	case l.family.name == "exponential":
		return -math.Log1p(-p) / l.a
	case l.family.name == "student_t":
		return StudentQuantile(l.a, p)
	case p <= 0.5:
		return bisect.Crossing(l.roughQuantile(p), l.high, func(x float64) float64 { return l.CDF(x) - p })
	default:
		return bisect.Crossing(l.roughQuantile(p), l.high, func(x float64) float64 { return (1 - p) - l.Survival(x) })
	}
}

// roughQuantile is that of the lognormal law with the same mean and variance, or NaN if there is none.
func (l *Curves) roughQuantile(p float64) float64 {
	mean, variance := l.law.moments()
	spread := math.Log1p(variance / (mean * mean))
	return mean * math.Exp(distuv.UnitNormal.Quantile(p)*math.Sqrt(spread)-spread/2)
}

// leastCount searches a discrete law between the bounds that Cantelli's inequality sets on its quantile.
func (l *Curves) leastCount(p float64) float64 {
	mean, variance := l.law.moments()
	low := max(0, math.Floor(mean-math.Sqrt(variance*(1-p)/p))-1)
	high := min(l.high, math.Ceil(mean+math.Sqrt(variance*p/(1-p)))+1)
	if high >= 1<<50 {
		return bisect.Least(0, l.high, func(x float64) bool { return l.CDF(x) >= p })
	}
	return low + float64(sort.Search(int(high-low), func(k int) bool { return l.CDF(low+float64(k)) >= p }))
}
