package ar

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"litreport/theory/criterion"
	"litreport/theory/internal/reference"
	"litreport/theory/montecarlo"
)

var example = Model{AR: []float64{0.5, -0.3}, Sigma2: 1}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func failure[T any](_ T, err error) error { return err }

func simulate(t testing.TB, m Model, n int, name string) []float64 {
	return must(m.Simulate(t.Context(), montecarlo.NewStream(1, name).Generator(), n))
}

// anyModel draws a stationary model that may be far from invertible.
func anyModel(t *rapid.T, maxQ int) Model {
	return Model{
		AR:     fromPartial(rapid.SliceOfN(rapid.Float64Range(-0.8, 0.8), 0, 4).Draw(t, "partial")),
		MA:     rapid.SliceOfN(rapid.Float64Range(-1.5, 1.5), 0, maxQ).Draw(t, "ma"),
		Sigma2: rapid.Float64Range(0.1, 10).Draw(t, "sigma2"),
		Mean:   rapid.Float64Range(-5, 5).Draw(t, "mean"),
	}
}

func toeplitz(gamma []float64) *mat.SymDense {
	matrix := mat.NewSymDense(len(gamma), nil)
	for i := range gamma {
		for j := i; j < len(gamma); j++ {
			matrix.SetSym(i, j, gamma[j-i])
		}
	}
	return matrix
}

func dataSet(t testing.TB, name string) []float64 {
	set, logarithm := strings.CutPrefix(name, "log10_")
	x := reference.Column(t, set, set)
	if logarithm {
		for i, v := range x {
			x[i] = math.Log10(v)
		}
	}
	return x
}

func TestBadInputNamesItsCause(t *testing.T) {
	ctx, stream := t.Context(), montecarlo.NewStream(1, "errors")
	five, constant := []float64{1, 2, 3, 4, 5}, slices.Repeat([]float64{0.1}, 12)
	alternating := slices.Repeat([]float64{1, -1}, 20)
	explosive := Model{AR: []float64{0.8, 0.5}, Sigma2: 1}
	for i, c := range []struct {
		err  error
		want string
	}{
		{failure(YuleWalker(ctx, five, 5)), "order must be below the number of observations, 5"},
		{failure(YuleWalker(ctx, five, -1)), "at least 0"},
		{failure(YuleWalker(ctx, nil, 0)), "empty"},
		{failure(YuleWalker(ctx, constant, 1)), "constant"},
		{failure(Burg(ctx, constant, 1)), "constant"},
		{failure(Autocorrelation(ctx, constant, 1)), "constant"},
		{failure(SelectOrder(ctx, constant, 2, criterion.AIC)), "constant"},
		{failure(FitARMA(ctx, constant, 1, 1)), "constant"},
		{failure(YuleWalker(ctx, []float64{3, math.NaN(), 5}, 1)), "missing value at index 1"},
		{failure(FitARMA(ctx, []float64{3, 4, 5, math.Inf(1)}, 1, 0)), "infinite value at index 3"},
		{failure(YuleWalker(ctx, []float64{1e200, 0, -1e200}, 1)), "rescale"},
		{failure(YuleWalker(ctx, []float64{1e-200, 0, -1e-200}, 1)), "rescale"},
		{failure(Burg(ctx, alternating, 2)), "rounding error"},
		{failure(FitARMA(ctx, alternating, 1, 1)), "rounding error"},
		{failure(FitARMA(ctx, five, 2, 1)), "needs more observations"},
		{failure(FitARMA(ctx, five, -1, 1)), "from 0 to 50"},
		{failure(SelectOrder(ctx, five, 2, criterion.Constant(-1))), "penalty"},
		{failure(explosive.Simulate(ctx, stream.Generator(), 10)), "not stationary"},
		{failure(explosive.Autocovariance(3)), "modulus 0.8248"},
		{Model{AR: []float64{0.7, 0.2, 0.1}, Sigma2: 1}.Check(), "not stationary"},
		{Model{AR: []float64{math.NaN()}, Sigma2: 1}.Check(), "finite"},
		{Model{}.Check(), "variance must be a positive"},
		{failure(example.Simulate(ctx, stream.Generator(), 1e9)), "length of the series"},
		{failure(StudyOrders(ctx, stream, Model{MA: five, Sigma2: 1}, 100, 10, 5, criterion.AIC)), "no true autoregressive order"},
		{failure(StudyOrders(ctx, stream, example, 10, 10, 10, criterion.AIC)), "largest order"},
		{failure(Grow(ctx, stream.Generator(), example, 15, 10)), "length of the path"},
		{failure(LjungBox(ctx, five, 2, 2)), "above the number of fitted"},
		{failure(must(YuleWalker(ctx, five, 1)).Forecast(ctx, 0)), "number of steps"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("call %d: got %v, want an error with %q", i, c.err, c.want)
		}
	}
}

func TestLongWorkHeedsCancellation(t *testing.T) {
	x, stream := simulate(t, example, 100, "cancel"), montecarlo.NewStream(1, "cancel")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for i, err := range []error{
		failure(Autocovariance(ctx, x, 5)),
		failure(FitARMA(ctx, x, 1, 1)),
		failure(example.Simulate(ctx, stream.Generator(), 1e4)),
		failure(Grow(ctx, stream.Generator(), example, 1e9, 5)),
		failure(StudyOrders(ctx, stream, example, 1e4, 1e5, 5, criterion.AIC)),
	} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d: got %v", i, err)
		}
	}
}
