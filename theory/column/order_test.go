package column

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOrderEqualsAStableSort(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	special := []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN(), 5e-324, -5e-324, math.MaxFloat64}
	for name, draw := range map[string]func() float64{
		"fractions": rng.NormFloat64,
		"whole":     func() float64 { return float64(rng.IntN(600) - 300) },
		"special":   func() float64 { return special[rng.IntN(len(special))] },
		"constant":  func() float64 { return 7 },
	} {
		for _, n := range []int{0, 1, 20, 3000} {
			data := make([]float64, n)
			var want []int
			for i := range data {
				if data[i] = draw(); !math.IsNaN(data[i]) {
					want = append(want, i)
				}
			}
			slices.SortStableFunc(want, func(i, j int) int { return cmp.Compare(data[i], data[j]) })
			if !slices.Equal(Order(data), want) {
				t.Errorf("%d %s numbers are out of order", n, name)
			}
		}
	}
}
