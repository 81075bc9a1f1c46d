package ar

import (
	"fmt"
	"testing"

	"litreport/theory/criterion"
	"litreport/theory/montecarlo"
)

func BenchmarkYuleWalker(b *testing.B) {
	for _, size := range []struct{ n, order int }{{1e7, 50}, {1e6, 1000}} {
		x := simulate(b, example, size.n, "bench")
		b.Run(fmt.Sprintf("n=%d,order=%d", size.n, size.order), func(b *testing.B) {
			for b.Loop() {
				must(YuleWalker(b.Context(), x, size.order))
			}
		})
	}
}

func BenchmarkStudyOrders(b *testing.B) {
	for b.Loop() {
		must(StudyOrders(b.Context(), montecarlo.NewStream(1, "bench"), example, 1e4, 2000, 10, criterion.AIC, criterion.HQ(1), criterion.BIC))
	}
}

func BenchmarkGrow(b *testing.B) {
	for b.Loop() {
		must(Grow(b.Context(), montecarlo.NewStream(1, "bench").Generator(), example, 1e7, 10))
	}
}

func BenchmarkFitARMA(b *testing.B) {
	for _, n := range []int{100, 1e4, 1e6} {
		x := simulate(b, Model{AR: example.AR, MA: []float64{0.4}, Sigma2: 1}, n, "bench")
		b.Run(fmt.Sprintf("n=%d", n), func(b *testing.B) {
			for b.Loop() {
				must(FitARMA(b.Context(), x, 2, 1))
			}
		})
	}
}
