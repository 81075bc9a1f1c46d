package builtin

import (
	"errors"
	"math"
	"math/cmplx"
	"slices"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/floats/scalar"

	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/theory/ar"
)

// InverseRoots are the reciprocals of the roots of an autoregression's polynomial, by falling modulus.
type InverseRoots struct{ Real, Imag, Modulus []float64 }

func init() {
	const example = "model = ar_model([0.5, -0.3])\n"
	declare(timeSeries,
		Func{
			Signature: "ar_model(coef, sigma2=1, ma=[], mean=0)",
			Doc: "A Gaussian autoregression with known coefficients, or with `ma` an ARMA model, in the signs of `arma`. " +
				"It is an error unless the model is stationary.",
			Example: "ar_model([0.5, -0.3]).acov(2)",
			Do: func(coef []float64, sigma2 float64, ma []float64, mean float64) (ar.Model, error) {
				m := ar.Model{AR: coef, MA: ma, Sigma2: sigma2, Mean: mean}
				return m, m.Check()
			},
		},
		Func{
			Signature: "ar_roots(coef)",
			Doc: "The reciprocals of the roots of 1 − coef[0]·z − coef[1]·z² − …, which are the eigenvalues of the companion matrix. " +
				"The coefficients are stationary when all lie inside the unit circle.",
			Example: "ar_roots([0.8, 0.5])",
			Do:      inverseRoots,
		},
	)
	declareType(timeSeries, Type[ar.Model]{
		Name: "ar_model",
		Doc:  "A stationary Gaussian autoregression or ARMA model.",
		Fields: []Field[ar.Model]{
			{"coef", "the autoregressive coefficients, from lag 1", func(m ar.Model) any { return m.AR }},
			{"ma", "the moving-average coefficients, from lag 1", func(m ar.Model) any { return m.MA }},
			{"sigma2", "the variance of the innovations", func(m ar.Model) any { return m.Sigma2 }},
			{"mean", "the mean", func(m ar.Model) any { return m.Mean }},
			{"order", "the last lag whose autoregressive coefficient is not 0", func(m ar.Model) any { return m.Order() }},
		},
		Methods: []Func{
			{"acov(k)", "The autocovariances at the lags 0 to `k`.", example + "model.acov(3)", ar.Model.Autocovariance},
			{"acf(k)", "The autocorrelations at the lags 0 to `k`.", example + "model.acf(3)", ar.Model.Autocorrelation},
			{"pacf(k)", "The partial autocorrelations at the lags 1 to `k`.", example + "model.pacf(3)", ar.Model.PartialAutocorrelation},
			{"weights(k)", "The response to one innovation after 0 to `k` steps: the weights ψ of the model as an infinite moving average.",
				example + "model.weights(5)", ar.Model.Weights},
			{"spectrum(frequency)", "The spectral density at each frequency, in cycles per observation. Its integral from −1/2 to 1/2 is the variance.",
				example + "model.spectrum([0, 0.25, 0.5])", func(m ar.Model, frequency value.Array) starlark.Value { return frequency.Map(m.Spectrum) }},
			{"simulate(n)", "Draws a series of length `n`. It starts in the stationary distribution, so no burn-in is needed.",
				example + "acf(model.simulate(1000), 2)", simulateSeries},
		},
		Show: func(m ar.Model) any {
			return frameOf("term", append(terms(m), "sigma2"), "value", slices.Concat(m.AR, m.MA, []float64{m.Mean, m.Sigma2}))
		},
		Plot: plotModel,
	})
	declareType(timeSeries, Type[InverseRoots]{
		Name: "ar_roots",
		Doc:  "The reciprocal roots of an autoregression, by falling modulus.",
		Fields: []Field[InverseRoots]{
			{"real", "their real parts", func(r InverseRoots) any { return r.Real }},
			{"imag", "their imaginary parts", func(r InverseRoots) any { return r.Imag }},
			{"modulus", "their moduli", func(r InverseRoots) any { return r.Modulus }},
			{"radius", "the largest modulus, below 1 for a stationary model", func(r InverseRoots) any { return r.Modulus[0] }},
		},
		Show: func(r InverseRoots) any { return frameOf("real", r.Real, "imag", r.Imag, "modulus", r.Modulus) },
		Plot: plotRoots,
	})
}

func simulateSeries(m ar.Model, r *Run, n int) ([]float64, error) {
	if err := value.CheckSize(n); err != nil {
		return nil, err
	}
	generator, err := r.Rand()
	if err != nil {
		return nil, err
	}
	return m.Simulate(r.Context, generator, n)
}

func inverseRoots(coef []float64) (InverseRoots, error) {
	var r InverseRoots
	if len(coef) == 0 {
		return r, errors.New("there must be at least one coefficient")
	}
	roots, err := ar.InverseRoots(coef)
	for _, root := range roots {
		r.Real, r.Imag, r.Modulus = append(r.Real, real(root)), append(r.Imag, imag(root)), append(r.Modulus, cmplx.Abs(root))
	}
	return r, err
}

// plotModel draws the two signatures by which a model is recognised in a correlogram.
func plotModel(m ar.Model) *result.Figure {
	lags := counting(1, min(max(20, 2*(len(m.AR)+len(m.MA))), 200))
	bars := func(label string, values []float64) result.Panel {
		return panel("Lag", label, result.Layer{Mark: result.Bars, X: lags, Y: values})
	}
	acf, err := m.Autocorrelation(len(lags))
	if err != nil {
		return nil
	}
	figure := panels(bars("Autocorrelation", acf[1:]))
	if pacf, err := m.PartialAutocorrelation(len(lags)); err == nil {
		figure.Panels = append(figure.Panels, bars("Partial autocorrelation", pacf))
	}
	return figure
}

func plotRoots(r InverseRoots) *result.Figure {
	const sides = 120
	circle := result.Layer{Mark: result.Line, Name: "Unit circle", Dashed: true}
	for i := range sides + 1 {
		// Rounded, so that the zeros are the same on every processor.
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		circle.X, circle.Y = append(circle.X, scalar.Round(cos, 6)), append(circle.Y, scalar.Round(sin, 6))
	}
	plane := panel("Real part", "Imaginary part", circle, result.Layer{Mark: result.Points, Name: "Reciprocal roots", X: r.Real, Y: r.Imag})
	plane.EqualAspect = true
	return panels(plane)
}
