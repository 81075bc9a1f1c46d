package ar

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"litreport/theory/internal/reference"
	"litreport/theory/montecarlo"
)

func TestAutocovarianceMatchesWeightsAndSpectrum(t *testing.T) {
	reference.Close(t, "example", must(example.Autocovariance(2)), []float64{325.0 / 252, 125.0 / 252, -35.0 / 252}, 1e-15)
	rapid.Check(t, func(r *rapid.T) {
		const lags, terms = 8, 8192
		m := anyModel(r, 3)
		if roots := must(InverseRoots(m.AR)); len(roots) > 0 && cmplx.Abs(roots[0]) > 0.99 {
			r.Skip("the sums would converge too slowly")
		}
		psi := must(m.Weights(terms))
		summed := make([]float64, lags+1)
		for h := range summed {
			summed[h] = m.Sigma2 * floats.Dot(psi[h:], psi[:len(psi)-h])
		}
		reference.Close(t, "from the weights", must(m.Autocovariance(lags)), summed, 1e-10)
		reference.Close(t, "partial", append(must(m.PartialAutocorrelation(lags)), 1), append(must(Levinson(summed)).Partial, 1), 1e-7)
		var integral float64
		for k := range terms {
			integral += m.Spectrum(float64(k)/terms) / terms
		}
		reference.Near(t, "from the spectrum", integral, summed[0], 1e-10)
	})
}

func TestStationarityAgreesWithTheRoots(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		coef := rapid.SliceOfN(rapid.Float64Range(-1.3, 1.3), 1, 5).Draw(t, "coef")
		radius := cmplx.Abs(must(InverseRoots(coef))[0])
		if err := (Model{AR: coef, Sigma2: 1}).Check(); math.Abs(radius-1) > 1e-4 && (err == nil) != (radius < 1) {
			t.Errorf("the radius is %g, but Check says %v", radius, err)
		}
	})
}

func TestSimulationIsStationaryFromTheStart(t *testing.T) {
	const n, replicates = 5, 20000
	for _, m := range []Model{
		{AR: []float64{1.4, -0.2, -0.25}, Sigma2: 2, Mean: 3},
		{AR: []float64{0.95}, MA: []float64{0.5, -2}, Sigma2: 0.5},
	} {
		gamma, rng := must(m.Autocovariance(n)), montecarlo.NewStream(1, "start").Generator()
		var products [n][n][]float64
		for range replicates {
			x := must(m.Simulate(t.Context(), rng, n))
			for i := range n {
				for j := range i + 1 {
					products[i][j] = append(products[i][j], (x[i]-m.Mean)*(x[j]-m.Mean))
				}
			}
		}
		for i := range n {
			for j := range i + 1 {
				if got := montecarlo.Mean(products[i][j]); math.Abs(got.Value-gamma[i-j]) > 4*got.SE {
					t.Errorf("%v: cov(x[%d], x[%d]) = %v, want %g", m, i, j, got, gamma[i-j])
				}
			}
		}
		if long := simulate(t, m, 3*blockSize, "prefix"); !slices.Equal(long[:2], simulate(t, m, 2, "prefix")) {
			t.Errorf("%v: a longer series does not begin with a shorter one", m)
		}
	}
}
