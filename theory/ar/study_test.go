package ar

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"litreport/theory/criterion"
	"litreport/theory/internal/reference"
	"litreport/theory/montecarlo"
)

var fivePenalties = []criterion.Penalty{criterion.AIC, criterion.HQ(1.01), criterion.HQ(1.5), criterion.HQ(2), criterion.BIC}

// The rates were measured by a separate program, and the limits computed by it to four decimals.
func TestStudiesMatchIndependentRates(t *testing.T) {
	for _, want := range []struct {
		n, theirs, ours    int
		over, under, limit [5]float64
	}{
		{100, 20000, 20000, [5]float64{.2551, .0982, .0327, .0113, .0324}, [5]float64{.0402, .0867, .1674, .2637, .1691}, [5]float64{.2790, .1110, .0381, .0146, .0376}},
		{1000, 20000, 10000, [5]float64{.2783, .0597, .0179, .0062, .0095}, [5]float64{}, [5]float64{.2790, .0605, .0176, .0056, .0091}},
		{10000, 10000, 2000, [5]float64{.2734, .0397, .0106, .0030, .0025}, [5]float64{}, [5]float64{.2790, .0407, .0105, .0029, .0025}},
		{100000, 4000, 200, [5]float64{.2782, .0305, .0083, .0025, .0008}, [5]float64{}, [5]float64{.2790, .0303, .0071, .0018, .0007}},
	} {
		agrees := func(got montecarlo.Estimate, p float64) bool {
			return math.Abs(got.Value-p) <= 4*math.Sqrt(p*(1-p)*(1/float64(want.theirs)+1/float64(want.ours)))
		}
		for i, got := range must(StudyOrders(t.Context(), montecarlo.NewStream(1, "rates"), example, want.n, want.ours, 10, fivePenalties...)) {
			if !agrees(got.Over, want.over[i]) || !agrees(got.Under, want.under[i]) || !agrees(got.Correct, 1-want.over[i]-want.under[i]) {
				t.Errorf("n = %d, penalty %d: over %v, under %v, correct %v", want.n, i, got.Over, got.Under, got.Correct)
			}
			if math.Abs(got.OverLimit-want.limit[i]) > 0.00005 {
				t.Errorf("n = %d, penalty %d: the limit is %.5f, want %.4f", want.n, i, got.OverLimit, want.limit[i])
			}
		}
	}
}

func TestStudyIsSimulateThenSelect(t *testing.T) {
	stream, m := montecarlo.NewStream(1, "by hand"), Model{AR: []float64{0.3, 0.2, 0}, Sigma2: 4, Mean: 1}
	counts := make([]int, 7)
	for i := range 200 {
		x := must(m.Simulate(t.Context(), stream.Child(i).Generator(), 60))
		counts[must(SelectOrder(t.Context(), x, 6, criterion.AIC)).Order]++
	}
	got := must(StudyOrders(t.Context(), stream, m, 60, 200, 6, criterion.AIC))[0]
	if !slices.Equal(got.Counts, counts) || got.TrueOrder != 2 {
		t.Errorf("got %v with the true order %d, want %v", got.Counts, got.TrueOrder, counts)
	}
}

func TestOverfitLimitKeepsSmallTails(t *testing.T) {
	reference.Near(t, "one step", must(OverfitLimit(1, 100)), 2*distuv.UnitNormal.CDF(-10), 1e-10)
	reference.Near(t, "no penalty", must(OverfitLimit(5, 0)), 1, 1e-15)
}

func TestPathMatchesFitsOfTheWholeSeries(t *testing.T) {
	for _, maxOrder := range []int{0, 1, 6, 30} {
		const n = 60000
		x := simulate(t, example, n, "path")
		path := must(Grow(t.Context(), montecarlo.NewStream(1, "path").Generator(), example, n, maxOrder))
		if last := path.Sizes[len(path.Sizes)-1]; last != n {
			t.Fatalf("the path ends at %d", last)
		}
		for i, order := range must(path.Orders(criterion.AIC)) {
			want := must(SelectOrder(t.Context(), x[:path.Sizes[i]], maxOrder, criterion.AIC))
			reference.Close(t, "variances", path.Fits[i].Sigma2, want.Sigma2, 1e-12)
			if order != want.Order {
				t.Errorf("n = %d: order %d, want %d", path.Sizes[i], order, want.Order)
			}
		}
	}
}
