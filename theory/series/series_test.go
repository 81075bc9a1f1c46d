package series

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"litreport/theory/internal/reference"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestDecompositionsMatchR(t *testing.T) {
	var answers struct {
		STL []struct {
			Series          string
			Period          int
			SeasonalWindow  int `json:"seasonal_window"`
			TrendWindow     int `json:"trend_window"`
			Robust          bool
			Trend, Seasonal []float64
		}
	}
	reference.JSON(t, "series.json", &answers)
	data := reference.Series(t)
	for _, want := range answers.STL {
		got := must(STL(t.Context(), data[want.Series], STLOptions{want.Period, want.SeasonalWindow, want.TrendWindow, want.Robust}))
		reference.Close(t, want.Series+" trend", got.Trend, want.Trend, 1e-10)
		reference.Close(t, want.Series+" season", got.Seasonal, want.Seasonal, 1e-10)
	}
}

func TestSmoothingMatchesR(t *testing.T) {
	var answers struct {
		Smoothing []struct {
			Series                string
			Period                int
			Trend, Multiplicative bool
			Weights, Forecast     []float64
			ForecastSE            []float64 `json:"forecast_se"`
			SSE                   float64
		}
	}
	reference.JSON(t, "series.json", &answers)
	data, nan := reference.Series(t), math.NaN()
	for _, want := range answers.Smoothing {
		x, w := data[want.Series], want.Weights
		given := must(HoltWinters(t.Context(), x, Smoother{want.Period, want.Trend, want.Multiplicative, w[0], w[1], w[2]}))
		forecast := must(given.Forecast(t.Context(), 14))
		reference.Near(t, want.Series+" sse", given.SSE, want.SSE, 1e-10)
		reference.Close(t, want.Series+" forecast", forecast.Mean, want.Forecast, 1e-10)
		if !want.Multiplicative {
			reference.Close(t, want.Series+" forecast se", forecast.SE, want.ForecastSE, 1e-10)
		}
		best := must(HoltWinters(t.Context(), x, Smoother{want.Period, want.Trend, want.Multiplicative, nan, nan, nan}))
		if !(best.SSE <= want.SSE*(1+1e-12)) {
			t.Errorf("%s: the sum of squares is %v, and R reaches %v", want.Series, best.SSE, want.SSE)
		}
	}
}

// R's intervals for a multiplicative season take the slope for a seasonal factor, so simulation is the reference.
func TestMultiplicativeIntervalsMatchSimulation(t *testing.T) {
	const steps, paths = 26, 5000
	x := reference.Series(t)["air"]
	fit := must(HoltWinters(t.Context(), x, Smoother{12, true, true, 0.3, 0.05, 0.6}))
	forecast := must(fit.Forecast(t.Context(), steps))
	random, futures := rand.New(rand.NewPCG(1, 2)), make([][]float64, steps)
	for range paths {
		state := fit.State
		for h := range futures {
			next := (state.Level+state.Slope)*state.Season[0] + forecast.SE[0]*random.NormFloat64()
			futures[h] = append(futures[h], next)
			state, _ = fit.run(append(slices.Clip(x[:12]), next), state, nil)
		}
	}
	// Four standard errors of a standard deviation are 4%, and the formula leaves out the growth of the level, worth 3%.
	for h, se := range forecast.SE {
		reference.Near(t, "se", se, stat.StdDev(futures[h], nil), 0.07)
	}
}

func TestSpectraMatchR(t *testing.T) {
	var answers struct {
		Spectra []struct {
			Series string
			PeriodogramOptions
			Spectrum
		}
	}
	reference.JSON(t, "series.json", &answers)
	data := reference.Series(t)
	for _, want := range answers.Spectra {
		got := must(Periodogram(data[want.Series], want.PeriodogramOptions))
		reference.Close(t, want.Series, got.Density, want.Density, 1e-12)
		reference.Near(t, want.Series+" df", got.DF, want.DF, 1e-12)
	}
}

func TestCrossCorrelationsMatchR(t *testing.T) {
	var answers struct {
		CCF []struct {
			X, Y string
			CCF  []float64
		}
	}
	reference.JSON(t, "series.json", &answers)
	data := reference.Series(t)
	for _, want := range answers.CCF {
		reference.Close(t, want.X, must(CrossCorrelation(t.Context(), data[want.X], data[want.Y], len(want.CCF)/2)), want.CCF, 1e-12)
	}
}

func TestDickeyFullerMatchesR(t *testing.T) {
	var answers struct {
		ADF []struct {
			Series string
			N      int
			UnitRootTest
		}
	}
	reference.JSON(t, "series.json", &answers)
	data := reference.Series(t)
	for _, want := range answers.ADF {
		got := must(DickeyFuller(t.Context(), data[want.Series][:want.N], UsualLags(want.N)))
		reference.Close(t, want.Series, []float64{float64(got.Lags), got.Statistic, got.P},
			[]float64{float64(want.Lags), want.Statistic, want.P}, 1e-10)
	}
}

func TestThePeriodogramOfAnyLengthIsItsSum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{97, 101, 2 * 103, 1009} {
		x := make([]float64, n)
		for i := range x {
			x[i] = random.NormFloat64()
		}
		want := make([]float64, n/2)
		for k := range want {
			var re, im float64
			for i := range x {
				sin, cos := math.Sincos(2 * math.Pi * float64((k+1)*i%n) / float64(n))
				re, im = re+x[i]*cos, im+x[i]*sin
			}
			want[k] = (re*re + im*im) / float64(n)
		}
		reference.Close(t, "density", must(Periodogram(x, PeriodogramOptions{})).Density, want, 1e-11)
	}
}
