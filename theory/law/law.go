// Package law holds probability distributions as plain data. They are gonum's, mended in the tails and at extreme parameters.
package law

import (
	"fmt"
	"math"

	"litreport/theory/montecarlo"
)

// A Law is a family of distributions and its parameters. B is 0 if there is only one.
type Law struct {
	Family string
	A, B   float64
}

// New returns a law of the named family, or an error that says what its parameters must be.
func New(name string, params ...float64) (Law, error) {
	var both [2]float64
	copy(both[:], params)
	l := Law{name, both[0], both[1]}
	f, a, b := l.parts()
	if f == nil {
		return Law{}, fmt.Errorf("there is no family of laws named %q", name)
	}
	if !f.valid(a, b) || math.IsNaN(a+b) || math.IsInf(a+b, 0) {
		return Law{}, fmt.Errorf("%s needs finite parameters with %s", l, f.needs)
	}
	return l, nil
}

func (l Law) parts() (f *family, a, b float64) {
	return familyNamed(l.Family), l.A, l.B
}

// Support returns the closed interval that holds all the mass.
func (l Law) Support() (low, high float64) {
	f, a, b := l.parts()
	return f.support(a, b)
}

// Discrete reports whether the law is on the whole numbers.
func (l Law) Discrete() bool { return l.Family == "binomial" || l.Family == "poisson" }

func (l Law) String() string {
	if familyNamed(l.Family).takesOne {
		return fmt.Sprintf("%s(%.6g)", l.Family, l.A)
	}
	return fmt.Sprintf("%s(%.6g, %.6g)", l.Family, l.A, l.B)
}

// Mean returns the mean, which may be infinite, or NaN if there is none.
func (l Law) Mean() float64 {
	mean, _ := l.moments()
	return mean
}

// Variance returns the variance, which may be infinite, or NaN if there is no finite mean.
func (l Law) Variance() float64 {
	_, variance := l.moments()
	return variance
}

func (l Law) moments() (mean, variance float64) {
	f, a, b := l.parts()
	if f.moments != nil {
		return f.moments(a, b)
	}
	return f.gonum(a, b).Mean(), f.gonum(a, b).Variance()
}

// PDF returns the density at x or, for a discrete law, the probability of x.
func (l Law) PDF(x float64) float64 { return l.Curves().PDF(x) }

// CDF returns P(X ≤ x).
func (l Law) CDF(x float64) float64 { return l.Curves().CDF(x) }

// Survival returns P(X > x), without the cancellation of 1 − CDF.
func (l Law) Survival(x float64) float64 { return l.Curves().Survival(x) }

// Quantile returns the least x with CDF(x) ≥ p, for p in [0, 1].
func (l Law) Quantile(p float64) float64 { return l.Curves().Quantile(p) }

// Fill fills draws with independent draws.
func (l Law) Fill(draws []float64, g *montecarlo.Generator) {
	f, a, b := l.parts()
	if f.fill != nil {
		f.fill(a, b, g, draws)
		return
	}
	low, high := f.support(a, b)
	for i := range draws {
		draws[i] = low
		if low < high {
			draws[i] = f.draw(a, b, &g.Rand)
		}
	}
}
