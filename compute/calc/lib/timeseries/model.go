package timeseries

import (
	"errors"
	"math"
	"math/cmplx"
	"slices"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/floats/scalar"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/plots"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/theory/ar"
)

// InverseRoots are the reciprocals of the roots of an autoregression's polynomial, by falling modulus.
type InverseRoots struct{ Real, Imag, Modulus []float64 }

const someModel = "model = ar_model([0.5, -0.3])\n"

var modelPart = bind.Topic{
	Funcs: []bind.Func{
		{
			Signature: "ar_model(coef, sigma2=1, ma=[], mean=0)",
			Doc: "A Gaussian autoregression with known coefficients, or with `ma` an ARMA model, in the signs of `arma`. " +
				"It is an error unless the model is stationary.",
			Example: "ar_model([0.5, -0.3]).acov(2)",
			Do: func(coef []float64, sigma2 float64, ma []float64, mean float64) (ar.Model, error) {
				m := ar.Model{AR: coef, MA: ma, Sigma2: sigma2, Mean: mean}
				return m, m.Check()
			},
		},
		{
			Signature: "ar_roots(coef)",
			Doc: "The reciprocals of the roots of 1 − coef[0]·z − coef[1]·z² − …, which are the eigenvalues of the companion " +
				"matrix. The coefficients are stationary when all lie inside the unit circle.",
			Example: "ar_roots([0.8, 0.5])",
			Do:      inverseRoots,
		},
	},
	Types: []bind.AnyType{
		bind.Type[ar.Model]{
			Name: "ar_model",
			Doc:  "A stationary Gaussian autoregression or ARMA model.",
			Fields: []bind.Field[ar.Model]{
				{Name: "coef", Doc: "the autoregressive coefficients, from lag 1", Get: func(m ar.Model) any { return m.AR }},
				{Name: "ma", Doc: "the moving-average coefficients, from lag 1", Get: func(m ar.Model) any { return m.MA }},
				{Name: "sigma2", Doc: "the variance of the innovations", Get: func(m ar.Model) any { return m.Sigma2 }},
				{Name: "mean", Doc: "the mean", Get: func(m ar.Model) any { return m.Mean }},
				{Name: "order", Doc: "the last lag whose autoregressive coefficient is not 0",
					Get: func(m ar.Model) any { return m.Order() }},
			},
			Methods: []bind.Func{
				bind.NewFunc("acov(k)", "The autocovariances at the lags 0 to `k`.", someModel+"model.acov(3)",
					ar.Model.Autocovariance),
				bind.NewFunc("acf(k)", "The autocorrelations at the lags 0 to `k`.", someModel+"model.acf(3)",
					ar.Model.Autocorrelation),
				bind.NewFunc("pacf(k)", "The partial autocorrelations at the lags 1 to `k`.", someModel+"model.pacf(3)",
					ar.Model.PartialAutocorrelation),
				bind.NewFunc("weights(k)",
					"The response to one innovation after 0 to `k` steps: the weights ψ of the model as an infinite moving average.",
					someModel+"model.weights(5)", ar.Model.Weights),
				bind.NewFunc("spectrum(frequency)",
					"The spectral density at each frequency, in cycles per observation. "+
						"Its integral from −1/2 to 1/2 is the variance.",
					someModel+"model.spectrum([0, 0.25, 0.5])",
					func(m ar.Model, frequency value.Array) starlark.Value { return frequency.Map(m.Spectrum) }),
				bind.NewFunc("simulate(n)",
					"Draws a series of length `n`. It starts in the stationary distribution, so no burn-in is needed.",
					someModel+"acf(model.simulate(1000), 2)", simulateSeries).With(simulateShort),
			},
			Show: func(m ar.Model) any {
				return bind.FrameOf(word("term"), append(terms(m), word("sigma2")), word("value"),
					slices.Concat(m.AR, m.MA, []float64{m.Mean, m.Sigma2}))
			},
			Plot: plotModel,
		},
		bind.Type[InverseRoots]{
			Name: "ar_roots",
			Doc:  "The reciprocal roots of an autoregression, by falling modulus.",
			Fields: []bind.Field[InverseRoots]{
				{Name: "real", Doc: "their real parts", Get: func(r InverseRoots) any { return r.Real }},
				{Name: "imag", Doc: "their imaginary parts", Get: func(r InverseRoots) any { return r.Imag }},
				{Name: "modulus", Doc: "their moduli", Get: func(r InverseRoots) any { return r.Modulus }},
				{Name: "radius", Doc: "the largest modulus, below 1 for a stationary model",
					Get: func(r InverseRoots) any { return r.Modulus[0] }},
			},
			Show: func(r InverseRoots) any {
				return bind.FrameOf(word("real"), r.Real, word("imag"), r.Imag, word("modulus"), r.Modulus)
			},
			Plot: plotRoots,
		},
	},
}

func simulateSeries(m ar.Model, r *bind.Run, n int) ([]float64, error) {
	if err := value.CheckSize(n); err != nil {
		return nil, err
	}
	generator, err := r.Generator()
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
	lags := plots.Counting(1, min(max(20, 2*(len(m.AR)+len(m.MA))), 200))
	bars := func(label string, values []float64) result.Panel {
		return plots.Panel(word("Lag"), label, result.Layer{Mark: result.Bars, X: lags, Y: values})
	}
	acf, err := m.Autocorrelation(len(lags))
	if err != nil {
		return nil
	}
	figure := plots.Panels(bars(word("Autocorrelation"), acf[1:]))
	if pacf, err := m.PartialAutocorrelation(len(lags)); err == nil {
		figure.Panels = append(figure.Panels, bars(word("Partial autocorrelation"), pacf))
	}
	return figure
}

func plotRoots(r InverseRoots) *result.Figure {
	const sides = 120
	circle := result.Layer{Mark: result.Line, Name: word("Unit circle"), Dashed: true}
	for i := range sides + 1 {
		// Rounded, so that the zeros are the same on every processor.
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		circle.X, circle.Y = append(circle.X, scalar.Round(cos, 6)), append(circle.Y, scalar.Round(sin, 6))
	}
	plane := plots.Panel(word("Real part"), word("Imaginary part"), circle,
		result.Layer{Mark: result.Points, Name: word("Reciprocal roots"), X: r.Real, Y: r.Imag})
	plane.EqualAspect = true
	return plots.Panels(plane)
}
