package ar

import (
	"context"
	"math"

	"github.com/tphakala/simd/f64"

	"litreport/theory/montecarlo"
)

// Simulate draws n observations. It starts in the stationary distribution, so nothing needs to be discarded, and a longer
// series from the same generator begins with the shorter one.
func (m Model) Simulate(ctx context.Context, rng *montecarlo.Generator, n int) ([]float64, error) {
	if err := m.checkLength("length of the series", n, 1); err != nil {
		return nil, err
	}
	core, err := m.core()
	if err != nil {
		return nil, err
	}
	x := make([]float64, n+len(m.MA))
	if err := m.draw(ctx, rng, core, x); err != nil {
		return nil, err
	}
	return x[:n:n], nil
}

// draw fills x with a series, but for its last len(MA) places, which are working space.
func (m Model) draw(ctx context.Context, rng *montecarlo.Generator, core Recursion, x []float64) error {
	core.start(rng, x[:min(len(x), len(m.AR))])
	for from := len(m.AR); from < len(x); from += blockSize {
		if err := ctx.Err(); err != nil {
			return err
		}
		m.extend(rng, x[:min(from+blockSize, len(x))], from)
	}
	if q := len(m.MA); q > 0 || m.Mean != 0 {
		for t := range len(x) - q {
			x[t] = m.Mean + x[t+q] + lagged(m.MA, x, t+q)
		}
	}
	return nil
}

// start draws the first values of an autoregression, at most as many as its order, each given those before it.
func (r Recursion) start(rng *montecarlo.Generator, u []float64) {
	coef := make([]float64, 0, len(u))
	for t := range u {
		u[t] = lagged(coef, u, t) + math.Sqrt(r.Sigma2[t])*rng.NormFloat64()
		coef = stepUp(coef, r.Partial[t])
	}
}

// extend continues the autoregression in u[:from] to the end of u.
func (m Model) extend(rng *montecarlo.Generator, u []float64, from int) {
	rng.Normals(u[from:])
	f64.Scale(u[from:], u[from:], math.Sqrt(m.Sigma2))
	recur(m.AR, u, from)
}
