package law

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestWeightedPairsHaveTheirChances(t *testing.T) {
	const draws = 40_000
	weights, generator := []float64{0, 5, 1, 0, 4, 0}, rand.New(rand.NewPCG(1, 2))
	for _, replace := range []bool{true, false} {
		var counts [6][6]float64
		for range draws {
			pair, err := Weighted(generator, weights, 2, replace)
			if err != nil {
				t.Fatal(err)
			}
			counts[pair[0]][pair[1]]++
		}
		for i, first := range weights {
			for j, second := range weights {
				p := first / 10 * second / 10
				if !replace && i == j {
					p = 0
				} else if !replace {
					p = first / 10 * second / (10 - first)
				}
				if math.Abs(counts[i][j]-draws*p) > 4.5*math.Sqrt(draws*p*(1-p)) {
					t.Errorf("replace=%v: (%d, %d) came %v times, not about %v", replace, i, j, counts[i][j], draws*p)
				}
			}
		}
	}
}

func TestAFewWeightedDrawsAreTheStartOfMany(t *testing.T) {
	weights := make([]float64, 3000)
	for i := 500; i < len(weights); i++ {
		weights[i] = float64(i % 7)
	}
	for _, weights := range [][]float64{weights, weights[500:]} {
		many, _ := Weighted(rand.New(rand.NewPCG(1, 2)), weights, 1000, false)
		for _, n := range []int{0, 2, 39} {
			if few, err := Weighted(rand.New(rand.NewPCG(1, 2)), weights, n, false); err != nil || !slices.Equal(few, many[:n]) {
				t.Error(few, many[:n], err)
			}
		}
	}
}
