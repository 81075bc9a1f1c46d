package column

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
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

// The columns are long enough to be split among workers.
func TestSortedRowsAndRanksEqualAStableSort(t *testing.T) {
	const n = 70_000
	rng := rand.New(rand.NewPCG(3, 4))
	few, many, texts, asNumbers := make([]float64, n), make([]float64, n), make([]string, n), make([]float64, n)
	for i := range n {
		few[i], many[i] = []float64{math.NaN(), -1, 0, math.Inf(1)}[rng.IntN(4)], math.Round(1e4*rng.NormFloat64())/100
		if asNumbers[i] = float64(1000 + rng.IntN(300)); i%50 > 0 {
			texts[i] = strconv.Itoa(int(asNumbers[i]))
		} else {
			asNumbers[i] = math.NaN()
		}
	}
	columns, plain := []Column{{Values: few}, {Values: many}, OfTexts("", texts)}, [][]float64{few, many, asNumbers}
	for range 12 {
		keys, descending := rng.Perm(3)[:1+rng.IntN(3)], []bool{rng.IntN(2) == 0, rng.IntN(2) == 0, rng.IntN(2) == 0}
		want := rng.Perm(n)
		slices.SortFunc(want, func(i, j int) int {
			for k, key := range keys {
				x, y := plain[key][i], plain[key][j]
				order := cmp.Compare(x, y)
				if descending[k] || math.IsNaN(x) || math.IsNaN(y) { // Compare puts NaN first
					order = -order
				}
				if order != 0 {
					return order
				}
			}
			return i - j
		})
		if !slices.Equal(SortedRows(Pick(columns, keys, Column{}), descending), want) {
			t.Errorf("the rows by %v, descending %v, are out of order", keys, descending)
		}
	}
	for j, c := range columns {
		distinct := slices.Compact(slices.DeleteFunc(slices.Sorted(slices.Values(plain[j])), math.IsNaN))
		ranks, count := c.Ranks()
		if count != len(distinct) || slices.Compare(Pick(distinct, ranks, math.NaN()), plain[j]) != 0 {
			t.Errorf("column %d has wrong ranks", j)
		}
	}
}
