package timeseries

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/lib/plots"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/theory/ar"
	"litreport/theory/criterion"
)

var fitPart = bind.Topic{
	Funcs: []bind.Func{
		{
			Signature: "yule_walker(x, order)",
			Doc: "Fits an autoregression by the Yule-Walker equations. The model is x[t] − mean = Σ coef[j]·(x[t−1−j] − " +
				"mean) + noise. " +
				"Its `sigma2` has no correction for degrees of freedom: R's `ar.yw` reports n/(n − order − 1) times as much.",
			Example: sunspots + "yule_walker(x, 2)",
			Do:      onSeries(ar.YuleWalker),
		},
		{
			Signature: "burg(x, order)",
			Doc: "Fits an autoregression by Burg's method, which is less biased than `yule_walker` for short or " +
				"strongly periodic series.",
			Example: sunspots + "burg(x, 2)",
			Do:      onSeries(ar.Burg),
		},
		{
			Signature: `ar_order(x, max_order, penalty="bic")`,
			Doc: "Chooses the order k of an autoregression, from 0 to `max_order`, that minimises (n/2)·log σ̂² + (k/2)·d_n. " +
				"The lower order wins a tie. See `penalty_at` for the penalties d_n.",
			Example: sunspots + "ar_order(x, max_order=20, penalty=hq(1.5))",
			Do: func(ctx context.Context, x *value.Vector, maxOrder int, penalty criterion.Penalty) (ar.Selection, error) {
				s, err := ar.SelectOrder(ctx, x.Data(), maxOrder, penalty)
				return s, placed(x, err)
			},
			Shortcuts: eval.Shortcuts{Call: orderByBIC},
		},
		{
			Signature: "arma(x, p, q)",
			Doc: "Fits an ARMA(p, q) model with a mean, by exact Gaussian maximum likelihood from several starting points. The " +
				"model is x[t] − mean = Σ ar[j]·(x[t−1−j] − mean) + w[t] + Σ ma[j]·w[t−1−j], with the signs of R's `arima`.",
			Example: `arma(read_csv("data/lh.csv")["lh"], 1, 1)`,
			Do:      fitARMA,
			Pairs:   bind.PairArguments,
		},
	},
	Types: []bind.AnyType{
		fitType("ar_fit", "An autoregression fitted to a series.", func(f ar.Fit) ar.Fit { return f }, []bind.Field[ar.Fit]{
			{Name: "coef", Doc: "the coefficients, from lag 1", Get: func(f ar.Fit) any { return f.AR }},
			{Name: "order", Doc: "their number", Get: func(f ar.Fit) any { return len(f.AR) }},
		}),
		armaType(),
		bind.Type[ar.Selection]{
			Name: "ar_order",
			Doc:  "The choice of an autoregression's order.",
			Fields: []bind.Field[ar.Selection]{
				{Name: "order", Doc: "the chosen order", Get: func(s ar.Selection) any { return s.Order }},
				{Name: "criterion", Doc: "the criterion at each order, from 0", Get: func(s ar.Selection) any { return s.Criterion }},
				{Name: "sigma2", Doc: "the innovation variance at each order, from 0", Get: func(s ar.Selection) any {
					return s.Sigma2
				}},
				{Name: "penalty", Doc: "the value of d_n", Get: func(s ar.Selection) any { return s.Penalty }},
				{Name: "fit", Doc: "the Yule-Walker fit of the chosen order", Get: func(s ar.Selection) any { return s.Fit }},
			},
			Show: func(s ar.Selection) any {
				marks := make([]string, len(s.Criterion))
				marks[s.Order] = word("chosen")
				// In a long series the criteria differ only past the digits that are shown.
				excess := slices.Clone(s.Criterion)
				floats.AddConst(-s.Criterion[s.Order], excess)
				return bind.FrameOf(word("order"), plots.Counting(0, len(marks)), word("sigma2"), s.Sigma2,
					word("criterion"), s.Criterion, word("above the least"), excess, word("choice"), marks)
			},
			Plot: func(s ar.Selection) *result.Figure {
				return plots.Panels(plots.Panel(word("Order"), word("Criterion"),
					result.Layer{Mark: result.Line, Name: word("Criterion"), X: plots.Counting(0, len(s.Criterion)), Y: s.Criterion},
					result.Layer{Mark: result.Points, Name: word("Chosen order"), X: plots.Counting(s.Order, 1),
						Y: s.Criterion[s.Order : s.Order+1]},
				))
			},
		},
	},
}

func armaType() bind.Type[ar.ARMA] {
	t := fitType("arma_fit", "An ARMA model fitted to a series.", func(f ar.ARMA) ar.Fit { return f.Fit }, []bind.Field[ar.ARMA]{
		{Name: "ar", Doc: "the autoregressive coefficients, from lag 1", Get: func(f ar.ARMA) any { return f.AR }},
		{Name: "ma", Doc: "the moving-average coefficients, from lag 1", Get: func(f ar.ARMA) any { return f.MA }},
		{Name: "loglik", Doc: "the maximised log-likelihood", Get: func(f ar.ARMA) any { return f.LogLik }},
	})
	t.Show = func(f ar.ARMA) any {
		return estimates(f.Fit, []string{word("sigma2"), word("loglik")}, f.Sigma2, f.LogLik)
	}
	return t
}

func fitARMA(r *bind.Run, x *value.Vector, p, q int) (ar.ARMA, error) {
	fit, err := ar.FitARMA(r.Context, x.Data(), p, q)
	if err != nil {
		return fit, placed(x, err)
	}
	noteAccuracy(r, fmt.Sprintf("ARMA(%d, %d)", p, q), fit.SE)
	return fit, nil
}

// noteAccuracy says how far a fit by maximum likelihood can be trusted.
func noteAccuracy(r *bind.Run, model string, se []float64) {
	// The standard errors come from differences of the gradient.
	r.Loosen(1e-6)
	if floats.HasNaN(se) {
		r.Loosen(1e-3)
		r.Warn("the likelihood of %s is flat or rises towards a unit root, so the coefficients are unreliable and have no "+
			"standard errors; lower the orders, or difference a series that has a trend", model)
	}
}

// fitType describes a type that holds an ar.Fit, with its own fields first.
func fitType[T any](name, doc string, fitOf func(T) ar.Fit, own []bind.Field[T]) bind.Type[T] {
	const example = sunspots + "fit = yule_walker(x, 9)\n"
	return bind.Type[T]{
		Name: name,
		Doc:  doc,
		Fields: append(own, []bind.Field[T]{
			{Name: "sigma2", Doc: "the variance of the innovations", Get: func(f T) any { return fitOf(f).Sigma2 }},
			{Name: "mean", Doc: "the mean", Get: func(f T) any { return fitOf(f).Mean }},
			{Name: "se", Doc: "the standard errors of the coefficients, in the table's order",
				Get: func(f T) any { se := fitOf(f).SE; return se[:len(se)-1] }},
			{Name: "mean_se", Doc: "the standard error of the mean", Get: func(f T) any { se := fitOf(f).SE; return se[len(se)-1] }},
			{Name: "n", Doc: "the number of observations", Get: func(f T) any { return len(fitOf(f).Series) }},
			{Name: "residuals", Doc: "the n one-step prediction errors, the first few scaled down to the variance of the rest",
				Get: func(f T) any { return bind.OrError(fitOf(f).Residuals(context.Background())) }, PerRow: true},
			{Name: "model", Doc: "the estimates as an ar_model", Get: func(f T) any { return fitOf(f).Model }},
		}...),
		Methods: []bind.Func{{
			Signature: "forecast(h, level=0.95)",
			Doc:       "Forecasts the next `h` observations, with intervals for Gaussian innovations.",
			Example:   example + "fit.forecast(5)",
			Do: func(f T, ctx context.Context, h int, level float64) (Forecast, error) {
				ahead, err := fitOf(f).Forecast(ctx, h)
				if err != nil {
					return Forecast{}, err
				}
				return newForecast(ahead, level, fitOf(f).Series, Timeline{})
			},
		}, {
			Signature: "diagnose(lags=None)",
			Doc:       "The Ljung-Box test of the residuals. By default it takes ten lags more than there are coefficients.",
			Example:   example + "plot(fit.diagnose())",
			Do:        func(f T, ctx context.Context, lags *int) (ar.Whiteness, error) { return diagnose(ctx, fitOf(f), lags) },
		}},
		Show: func(f T) any { return estimates(fitOf(f), []string{word("sigma2")}, fitOf(f).Sigma2) },
		Plot: func(f T) *result.Figure { return plotFit(fitOf(f)) },
	}
}

// estimates tabulates the coefficients and the mean, followed by named numbers that have no standard error.
func estimates(f ar.Fit, names []string, numbers ...float64) *value.Frame {
	return bind.FrameOf(
		word("term"), slices.Concat(terms(f.Model), names),
		word("estimate"), slices.Concat(f.AR, f.MA, []float64{f.Mean}, numbers),
		word("se"), slices.Concat(f.SE, slices.Repeat([]float64{math.NaN()}, len(names))),
	)
}

// terms names a model's coefficients and its mean.
func terms(m ar.Model) []string { return append(lagTerms(len(m.AR), len(m.MA)), word("mean")) }

func lagTerms(p, q int) []string {
	var names []string
	for j := range p {
		names = append(names, word("ar%s", j+1))
	}
	for j := range q {
		names = append(names, word("ma%s", j+1))
	}
	return names
}

func diagnose(ctx context.Context, fit ar.Fit, lags *int) (ar.Whiteness, error) {
	residuals, err := fit.Residuals(ctx)
	if err != nil {
		return ar.Whiteness{}, err
	}
	fitted := len(fit.AR) + len(fit.MA)
	if lags == nil {
		lags = new(min(fitted+10, len(residuals)-1))
	}
	return ar.LjungBox(ctx, residuals, *lags, fitted)
}

func plotFit(f ar.Fit) *result.Figure {
	predicted := slices.Repeat([]float64{math.NaN()}, len(f.Series))
	if residuals, err := f.Residuals(context.Background()); err == nil {
		// The first residuals are rescaled, so they give no predictions. With a moving average the next few are, slightly.
		from := max(len(f.AR), len(f.MA))
		floats.SubTo(predicted[from:], f.Series[from:], residuals[from:])
	}
	return Timeline{}.plotFitted(f.Series, predicted)
}
