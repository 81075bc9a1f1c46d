// Package timeseries has autocorrelations, ARIMA models and the choice of their order, smoothing, spectra and forecasts.
package timeseries

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/plots"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/internal/words"
	"litreport/theory/ar"
)

var word = words.In("timeseries")

const sunspots = "x = read_csv(\"data/sunspots.csv\")[\"sunspots\"]\n"

const monthly = `months = date_range(date("2019-01-01"), date("2024-12-01"), "month")
sales = 100 + cumsum(normal(0.5, 1).sample(72)) + 10 * sin(arange(72) * pi / 6) + normal().sample(72)
`

// A Correlogram holds the autocorrelations of a series of length N from lag 0, and its partial ones from lag 1.
type Correlogram struct {
	ACF, PACF []float64
	N         int
}

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Time series",
	Funcs: []bind.Func{
		{
			Signature: "acov(x, max_lag)",
			Doc:       "The sample autocovariances at the lags 0 to `max_lag`, about the mean and with the divisor n.",
			Example:   sunspots + "acov(x, 3)",
			Do:        onSeries(ar.Autocovariance),
		},
		{
			Signature: "acf(x, max_lag)",
			Doc:       "The sample autocorrelations at the lags 0 to `max_lag`. The first is 1.",
			Example:   sunspots + "acf(x, 11)",
			Do:        onSeries(ar.Autocorrelation),
		},
		{
			Signature: "pacf(x, max_lag)",
			Doc: "The sample partial autocorrelations at the lags 1 to `max_lag`. " +
				"That at lag k is the last coefficient of `yule_walker(x, k)`.",
			Example: sunspots + "pacf(x, 9)",
			Do:      onSeries(ar.PartialAutocorrelation),
		},
		{
			Signature: "correlogram(x, max_lag)",
			Doc:       "The autocorrelations and the partial autocorrelations together, for a table or for `plot`.",
			Example:   sunspots + "plot(correlogram(x, 25))",
			Do:        onSeries(correlogram),
		},
		{
			Signature: "ljung_box(x, lags, fitted=0)",
			Doc: "The Ljung-Box test that a series has no autocorrelation at the lags 1 to `lags`. " +
				"For residuals, `fitted` is the number of coefficients that were estimated; a fit's `.diagnose()` sets it.",
			Example: "ljung_box(normal().sample(200), 10)",
			Do: func(ctx context.Context, x *value.Vector, lags, fitted int) (ar.Whiteness, error) {
				w, err := ar.LjungBox(ctx, x.Data(), lags, fitted)
				return w, placed(x, err)
			},
		},
	},
	Types: []bind.AnyType{
		bind.Type[Correlogram]{
			Name: "correlogram",
			Doc:  "The autocorrelations and partial autocorrelations of a series.",
			Fields: []bind.Field[Correlogram]{
				{Name: "acf", Doc: "the autocorrelations, from lag 0", Get: func(c Correlogram) any { return c.ACF }},
				{Name: "pacf", Doc: "the partial autocorrelations, from lag 1", Get: func(c Correlogram) any { return c.PACF }},
				{Name: "bound", Doc: "the size that those of white noise exceed 5% of the time",
					Get: func(c Correlogram) any { return whiteBound(c.N) }},
			},
			Show: func(c Correlogram) any {
				return bind.FrameOf(word("lag"), plots.Counting(1, len(c.PACF)), word("acf"), c.ACF[1:], word("pacf"), c.PACF)
			},
			Plot: func(c Correlogram) *result.Figure {
				return plots.Panels(lagPanel(word("Autocorrelation"), c.ACF[1:], c.N),
					lagPanel(word("Partial autocorrelation"), c.PACF, c.N))
			},
		},
		bind.Type[ar.Whiteness]{
			Name: "ljung_box",
			Doc:  "A Ljung-Box test. A small p says that autocorrelation is left.",
			Fields: []bind.Field[ar.Whiteness]{
				{Name: "statistic", Doc: "the statistic Q", Get: func(w ar.Whiteness) any { return w.Statistic }},
				{Name: "df", Doc: "its degrees of freedom", Get: func(w ar.Whiteness) any { return w.DF }},
				{Name: "p", Doc: "its upper tail probability under the χ² law", Get: func(w ar.Whiteness) any { return w.P }},
				{Name: "acf", Doc: "the autocorrelations, from lag 0", Get: func(w ar.Whiteness) any { return w.ACF }},
			},
			Show: func(w ar.Whiteness) any {
				return bind.FrameOf(word("lags"), []int{len(w.ACF) - 1}, word("Ljung-Box Q"), []float64{w.Statistic},
					word("df"), []int{w.DF}, word("p"), []float64{w.P})
			},
			Plot: func(w ar.Whiteness) *result.Figure {
				return plots.Panels(lagPanel(word("Autocorrelation"), w.ACF[1:], w.N))
			},
		},
	},
}.With(describePart, fitPart, arimaPart, smoothingPart, forecastPart, modelPart, studyPart)

// onSeries adapts a function of a series and a lag or an order.
func onSeries[T any](f func(context.Context, []float64, int) (T, error)) any {
	return func(ctx context.Context, x *value.Vector, lag int) (T, error) {
		out, err := f(ctx, x.Data(), lag)
		return out, placed(x, err)
	}
}

// placed rewords an error about one observation so that it names the line of its file. Package ar finds such values as it
// takes the mean, which spares a long series the pass of Vector.Finite.
func placed(x *value.Vector, err error) error {
	if _, ok := errors.AsType[*ar.ValueError](err); !ok {
		return err
	}
	_, err = unbroken(x)
	return err
}

// unbroken returns a series that has no missing or infinite value.
func unbroken(x *value.Vector) ([]float64, error) {
	values, err := x.Finite()
	if err != nil {
		return nil, value.Hinted("dropping an observation would shift every lag: fill it in, or use an unbroken stretch such as x[10:]",
			"%v", err)
	}
	return values, nil
}

func correlogram(ctx context.Context, x []float64, maxLag int) (Correlogram, error) {
	if maxLag < 1 {
		return Correlogram{}, errors.New("the largest lag must be at least 1")
	}
	acf, err := ar.Autocorrelation(ctx, x, maxLag)
	if err != nil {
		return Correlogram{}, err
	}
	r, err := ar.Levinson(acf)
	return Correlogram{acf, r.Partial, len(x)}, err
}

func whiteBound(n int) float64 { return distuv.UnitNormal.Quantile(0.975) / math.Sqrt(float64(n)) }

// lagPanel draws correlations from lag 1, between the bounds for white noise of length n.
func lagPanel(label string, values []float64, n int) result.Panel {
	return plots.Panel(word("Lag"), label,
		result.Layer{Mark: result.Bars, X: plots.Counting(1, len(values)), Y: values},
		result.Layer{Mark: result.HLine, Dashed: true, Y: result.Floats{-whiteBound(n), whiteBound(n)}},
	)
}
