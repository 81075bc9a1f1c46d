package ar

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"litreport/theory/internal/reference"
)

var airline = Shape{Orders{0, 1, 1}, Orders{0, 1, 1}, 12}

func TestARIMAMatchesR(t *testing.T) {
	var answers struct {
		ARIMA []struct {
			Series                 string
			Order, Seasonal        [3]int
			Period, N              int
			Xreg                   []string
			Mean                   bool
			Coef, SE, Forecast     []float64
			ForecastSE             []float64 `json:"forecast_se"`
			LastResiduals          []float64 `json:"last_residuals"`
			Sigma2, LogLik, AIC, Q float64
		}
	}
	reference.JSON(t, "series.json", &answers)
	data := reference.Series(t)
	for _, want := range answers.ARIMA {
		t.Run(want.Series, func(t *testing.T) {
			x, o, s := data[want.Series], want.Order, want.Seasonal
			var past, future []Regressor
			if want.Mean {
				past, future = []Regressor{Constant(len(x))}, []Regressor{Constant(14)}
			}
			for _, name := range want.Xreg {
				past, future = append(past, Regressor{name, data[name]}), append(future, Regressor{name, data[name][len(x)-14:]})
			}
			fit := must(FitARIMA(t.Context(), x, Shape{Orders{o[0], o[1], o[2]}, Orders{s[0], s[1], s[2]}, want.Period}, past))
			reference.Near(t, "n", float64(fit.N), float64(want.N), 0)
			reference.Near(t, "loglik", fit.LogLik, want.LogLik, 1e-7)
			reference.Near(t, "aic", fit.AIC(), want.AIC, 1e-7)
			reference.Near(t, "sigma2", fit.Noise.Sigma2, want.Sigma2, 1e-5)
			reference.Close(t, "coef", fit.Coef, want.Coef, 1e-5)
			for i, se := range fit.SE() {
				reference.Near(t, "se", se, want.SE[i], 1e-3) // R's Hessian is a coarse difference
			}
			forecast := must(fit.Forecast(t.Context(), 14, future))
			reference.Close(t, "forecast", forecast.Mean, want.Forecast, 1e-5)
			reference.Close(t, "forecast se", forecast.SE, want.ForecastSE, 1e-5)
			residuals := slices.DeleteFunc(must(fit.Residuals(t.Context())), math.IsNaN)
			reference.Close(t, "residuals", residuals[len(residuals)-12:], want.LastResiduals, 1e-4)
			if want.Q > 0 {
				reference.Near(t, "Ljung-Box", must(fit.Diagnose(t.Context(), 20)).Statistic, want.Q, 1e-4)
			}
		})
	}
}

// The filter for gaps and the one for speed share no arithmetic.
func TestBothLikelihoodsAgree(t *testing.T) {
	data := reference.Series(t)
	s := sample{data["drivers"][:60], [][]float64{data["petrol"][:60]}}
	rapid.Check(t, func(r *rapid.T) {
		order := func() int { return rapid.IntRange(0, 2).Draw(r, "order") }
		shape := Shape{Orders{order(), order(), order()}, Orders{order(), order() % 2, order()}, rapid.IntRange(2, 7).Draw(r, "period")}
		z := rapid.SliceOfN(rapid.Float64Range(-1, 1), shape.Size(), shape.Size()).Draw(r, "z")
		shape.fold(z)
		slow := func(z []float64) point { return likelihoodWithGaps(t.Context(), shape, s, z) }
		got, want := newLikelihood(shape, s.each(shape.difference)).at(z), slow(z)
		reference.Close(t, "cost and β", append(got.beta, got.cost), append(want.beta, want.cost), 1e-7)
		if len(z) > 0 {
			slope := fd.Gradient(nil, func(z []float64) float64 { return slow(z).cost }, z, &fd.Settings{Formula: fd.Central})
			reference.Close(t, "gradient", append(got.gradient, 1), append(slope, 1), 1e-4)
		}
	})
}

func TestWindowsAddUpToTheWholeLikelihood(t *testing.T) {
	const n = 8*blockSize + 3
	m := Model{AR: []float64{0.6}, MA: []float64{0.5}, Sigma2: 1}
	s := sample{simulate(t, m, n, "series"), [][]float64{Constant(n).Values, simulate(t, m, n, "regressor")}}
	for _, c := range []struct {
		shape Shape
		z     []float64
	}{
		{Shape{Orders: Orders{P: 2}}, []float64{0.7, -0.2}},
		{Shape{Orders: Orders{P: 1, Q: 2}}, []float64{0.4, 0.8, 0.1}},
		{Shape{Orders{Q: 1}, Orders{P: 1, Q: 1}, 4}, []float64{-0.9, 0.3, 0.5}},
	} {
		slow := func(z []float64) point { return likelihoodWithGaps(t.Context(), c.shape, s, z) }
		got, want := newLikelihood(c.shape, s).at(c.z), slow(c.z)
		reference.Close(t, "cost and β", append(got.beta, got.cost), append(want.beta, want.cost), 1e-11)
		slope := fd.Gradient(nil, func(z []float64) float64 { return slow(z).cost }, c.z, &fd.Settings{Formula: fd.Central})
		reference.Close(t, "gradient", got.gradient, slope, 1e-6)
	}
}

func TestLevelAndUnitChangeNothing(t *testing.T) {
	whole := reference.Series(t)["deaths"]
	gaps := slices.Clone(whole)
	gaps[3], gaps[40] = math.NaN(), math.NaN()
	for _, x := range [][]float64{whole, gaps} {
		want := must(FitARIMA(t.Context(), x, airline, nil))
		for _, change := range [][2]float64{{1e12, 1}, {0, 1e-100}, {0, 1e100}} {
			y := floats.ScaleTo(make([]float64, len(x)), change[1], x)
			floats.AddConst(change[0], y)
			got := must(FitARIMA(t.Context(), y, airline, nil))
			reference.Close(t, "coef", got.Coef, want.Coef, 1e-7)
			reference.Close(t, "se", got.SE(), want.SE(), 1e-4)
			reference.Near(t, "loglik", got.LogLik+float64(got.N)*math.Log(change[1]), want.LogLik, 1e-9)
		}
	}
}

func TestRandomWalkBridgesAGap(t *testing.T) {
	nan := math.NaN()
	fit := must(FitARIMA(t.Context(), []float64{nan, 1, 3, nan, nan, 6, 5, nan}, Shape{Orders: Orders{D: 1}}, nil))
	sigma2 := (4 + 9.0/3 + 1) / 3
	forecast := must(fit.Forecast(t.Context(), 1, nil))
	reference.Close(t, "forecast", []float64{forecast.Mean[0], forecast.SE[0]}, []float64{5, math.Sqrt(2 * sigma2)}, 1e-14)
	reference.Close(t, "fitted", must(fit.Fitted(t.Context()))[2:], []float64{1, 3, 3, 3, 6, 5}, 1e-14)
}

func TestUnfitDataAreErrors(t *testing.T) {
	data := reference.Series(t)
	x, line, noMarch := data["log_air"], floats.Span(make([]float64, 144), 0.1, 14.4), slices.Clone(data["log_air"])
	for t := 2; t < len(noMarch); t += 12 {
		noMarch[t] = math.NaN()
	}
	for want, c := range map[string]struct {
		x          []float64
		regressors []Regressor
	}{
		"needs at least 17":     {x[:16], nil},
		"is constant":           {make([]float64, 144), nil},
		"nothing is left":       {line, nil},
		"never observed":        {noMarch, nil},
		`"trend" has no effect`: {x, []Regressor{{"trend", line}}},
		`"again" has no effect`: {x, []Regressor{{"once", data["air"]}, {"again", data["air"]}}},
		`"short" has 10 values`: {x, []Regressor{{"short", x[:10]}}},
	} {
		if _, err := FitARIMA(t.Context(), c.x, airline, c.regressors); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
