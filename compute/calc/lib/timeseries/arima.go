package timeseries

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/plots"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/internal/words"
	"litreport/theory/ar"
)

// An ARIMA is a fit with its timeline. Its regressors start with a constant if it has a Mean, and then the time if it has a Drift.
type ARIMA struct {
	ar.ARIMA
	Line        Timeline
	Mean, Drift bool
}

const someARIMA = monthly + "fit = arima(sales, order=[0, 1, 1], seasonal=[0, 1, 1], dates=months)\n"

var arimaPart = bind.Topic{
	Funcs: []bind.Func{{
		Signature: "arima(x, order=[0, 0, 0], seasonal=[0, 0, 0], period=None, xreg=None, mean=True, drift=False, dates=None)",
		Doc: "Fits a seasonal ARIMA model by exact Gaussian maximum likelihood, with the signs and the order of R's `arima`. " +
			"`order` is [p, d, q] and `seasonal` [P, D, Q]. The series may have missing values. With `xreg` (a column, a frame, " +
			"a dict of columns or a matrix) it is a regression with ARIMA errors. As in R, a differenced model has no `mean`; " +
			"`drift` adds a slope in time. `dates` date the forecasts, and give the `period`.",
		Example: someARIMA + "fit",
		Do:      fitARIMA,
		Pairs:   bind.PairArguments,
	}},
	Types: []bind.AnyType{bind.Type[ARIMA]{
		Name: "arima_fit",
		Doc:  "A seasonal ARIMA model fitted to a series.",
		Fields: []bind.Field[ARIMA]{
			{Name: "names", Doc: "the names of the coefficients: ar, ma, sar and sma by lag, then the mean, the drift and xreg",
				Get: func(f ARIMA) any { return f.names() }},
			{Name: "coef", Doc: "the coefficients", Get: func(f ARIMA) any { return f.Coef }},
			{Name: "se", Doc: "their standard errors, from the observed information", Get: func(f ARIMA) any { return f.SE() }},
			{Name: "p", Doc: "their two-sided p-values under the normal law", Get: func(f ARIMA) any { return f.p() }},
			{Name: "vcov", Doc: "their covariance matrix", Get: ARIMA.vcov},
			{Name: "sigma2", Doc: "the variance of the innovations", Get: func(f ARIMA) any { return f.Noise.Sigma2 }},
			{Name: "loglik", Doc: "the maximised log-likelihood", Get: func(f ARIMA) any { return f.LogLik }},
			{Name: "aic", Doc: "−2·loglik + 2k, where k counts the coefficients and sigma2", Get: func(f ARIMA) any { return f.AIC() }},
			{Name: "bic", Doc: "−2·loglik + k·log(n)", Get: func(f ARIMA) any { return f.BIC() }},
			{Name: "n", Doc: "the number of observations, less those that start the differences", Get: func(f ARIMA) any { return f.N }},
			{Name: "residuals", Doc: "the one-step prediction errors, scaled to one variance; 0 for those that start the differences",
				Get: func(f ARIMA) any { return bind.OrError(f.Residuals(context.Background())) }, PerRow: true},
			{Name: "fitted", Doc: "the one-step predictions; missing for those that start the differences",
				Get: func(f ARIMA) any { return bind.OrError(f.Fitted(context.Background())) }, PerRow: true},
		},
		Methods: []bind.Func{{
			Signature: "forecast(h, level=0.95, xreg=None)",
			Doc: "Forecasts the next `h` observations, with intervals for Gaussian innovations. " +
				"A model with regressors needs their next `h` rows as `xreg`.",
			Example: someARIMA + "fit.forecast(6)",
			Do:      ARIMA.forecast,
		}, {
			Signature: "diagnose(lags=None)",
			Doc: "The Ljung-Box test of the residuals, less those that start the differences. By default it takes two periods, " +
				"or ten lags more than there are coefficients if that is more.",
			Example: someARIMA + "plot(fit.diagnose())",
			Do: func(f ARIMA, ctx context.Context, lags *int) (ar.Whiteness, error) {
				if lags == nil {
					lags = new(min(max(2*f.Period, f.Size()+10), f.N-1))
				}
				return f.Diagnose(ctx, *lags)
			},
		}},
		Show: ARIMA.table,
		Plot: func(f ARIMA) *result.Figure {
			fitted, _ := f.Fitted(context.Background()) // the fit has run this filter
			return f.Line.plotFitted(f.Series, fitted)
		},
	}},
}

func fitARIMA(
	r *bind.Run, x starlark.Value, order, seasonal []int, period *int, xreg starlark.Value, mean, drift bool, dates starlark.Value,
) (ARIMA, error) {
	series, line, err := datedSeries(x, dates)
	if err != nil {
		return ARIMA{}, err
	}
	shape, err := shapeOf(order, seasonal, period, line)
	if err != nil {
		return ARIMA{}, err
	}
	differences := shape.D + shape.Seasonal.D
	if drift && differences > 1 {
		return ARIMA{}, errors.New("two differences remove a drift, so it cannot be estimated")
	}
	given, err := regressorsIn(xreg)
	if err != nil {
		return ARIMA{}, err
	}
	f := ARIMA{Line: line, Mean: mean && differences == 0, Drift: drift}
	f.ARIMA, err = ar.FitARIMA(r.Context, series.Data(), shape, slices.Concat(f.builtIn(0, series.Len()), given))
	if err != nil {
		return f, err
	}
	noteAccuracy(r, shape.String(), f.SE())
	if f.N+f.Lost() < series.Len() {
		r.Loosen(1e-3) // with gaps even the gradient comes from differences
	}
	return f, nil
}

func shapeOf(order, seasonal []int, period *int, line Timeline) (shape ar.Shape, err error) {
	if len(order) != 3 || len(seasonal) != 3 {
		return shape, value.Hinted("as in order=[0, 1, 1], seasonal=[0, 1, 1], period=12", "order and seasonal take three numbers each")
	}
	shape.Orders = ar.Orders{P: order[0], D: order[1], Q: order[2]}
	shape.Seasonal = ar.Orders{P: seasonal[0], D: seasonal[1], Q: seasonal[2]}
	if shape.Seasonal != (ar.Orders{}) {
		shape.Period, err = line.period(period)
	}
	return shape, err
}

// builtIn returns the regressors for the mean and the drift, at n times from an index.
func (f ARIMA) builtIn(from, n int) []ar.Regressor {
	var regressors []ar.Regressor
	if f.Mean {
		regressors = append(regressors, ar.Constant(n))
	}
	if f.Drift {
		regressors = append(regressors, ar.Regressor{Name: "drift", Values: plots.Counting(from+1, n)})
	}
	return regressors
}

// given returns the author's regressors.
func (f ARIMA) given() []ar.Regressor { return f.Regressors[len(f.builtIn(0, 0)):] }

func (f ARIMA) forecast(ctx context.Context, steps int, level float64, xreg starlark.Value) (Forecast, error) {
	if steps < 1 || steps > ar.MaxLength {
		return Forecast{}, fmt.Errorf("the number of steps must be from 1 to %d, not %d", ar.MaxLength, steps)
	}
	future, err := futureOf(f.given(), xreg)
	if err != nil {
		return Forecast{}, err
	}
	ahead, err := f.Forecast(ctx, steps, slices.Concat(f.builtIn(len(f.Series), steps), future))
	if err != nil {
		return Forecast{}, err
	}
	return newForecast(ahead, level, f.Series, f.Line)
}

// labels returns the coefficients' names for a table.
func (f ARIMA) labels() []string {
	labels := lagTerms(f.P, f.Q)
	for j := range f.Seasonal.P {
		labels = append(labels, word("sar%s", j+1))
	}
	for j := range f.Seasonal.Q {
		labels = append(labels, word("sma%s", j+1))
	}
	if f.Mean && len(f.Regressors) == 1 {
		labels = append(labels, word("mean"))
	} else if f.Mean {
		labels = append(labels, word("intercept"))
	}
	if f.Drift {
		labels = append(labels, word("drift"))
	}
	for _, r := range f.given() {
		labels = append(labels, r.Name)
	}
	return labels
}

func (f ARIMA) names() []string {
	names := f.labels()
	for i, label := range names {
		names[i] = words.Plain(label)
	}
	return names
}

func (f ARIMA) z() []float64 {
	z := f.SE()
	for i, c := range f.Coef {
		z[i] = c / z[i]
	}
	return z
}

func (f ARIMA) p() []float64 {
	p := f.z()
	for i, z := range p {
		p[i] = 2 * distuv.UnitNormal.CDF(-math.Abs(z))
	}
	return p
}

func (f ARIMA) vcov() any {
	if len(f.Coef) == 0 {
		return errors.New("the model has no coefficients")
	}
	return mat.NewDense(len(f.Coef), len(f.Coef), slices.Concat(f.Cov...))
}

func (f ARIMA) table() any {
	footer := []string{word("sigma2"), word("loglik"), word("AIC"), word("Observations")}
	blanks := slices.Repeat([]float64{math.NaN()}, len(footer))
	rows := len(f.Coef) + len(footer)
	numbers := func(name string, values ...[]float64) result.Column {
		return result.Column{Name: name, Numbers: slices.Concat(values...), Entries: make([]result.Entry, rows)}
	}
	estimates := numbers(word("estimate"), f.Coef, []float64{f.Noise.Sigma2, f.LogLik, f.AIC(), float64(f.N)})
	copy(estimates.Entries[len(f.Coef):], []result.Entry{{Format: ".4g"}, {Format: ",.2f"}, {Format: ",.2f"}, {Format: ",d"}})
	return &result.Table{
		Columns: []result.Column{
			{Name: word("term"), Texts: slices.Concat(f.labels(), footer)},
			estimates, numbers(word("se"), f.SE(), blanks), numbers(word("z"), f.z(), blanks), numbers(word("p"), f.p(), blanks),
		},
		Index: 1, Footer: len(footer), Notes: []string{word("%s, by exact maximum likelihood.", f.Shape)},
	}
}
