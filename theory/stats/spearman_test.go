package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func spearmanP(t *testing.T, x, y []float64, alternative Alternative) float64 {
	t.Helper()
	test, err := Spearman(x, y, Question{Alternative: alternative, Level: 0.95})
	if err != nil {
		t.Fatal(err)
	}
	return test.P
}

func upTo(n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = float64(i + 1)
	}
	return x
}

func eachOrder(y []float64, from int, visit func()) {
	if from == len(y) {
		visit()
	}
	for i := from; i < len(y); i++ {
		y[from], y[i] = y[i], y[from]
		eachOrder(y, from+1, visit)
		y[from], y[i] = y[i], y[from]
	}
}

func TestSpearmanCountsEveryOrderOfASmallSample(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		n, levels := 3+rng.IntN(5), []int{2, 4, 1000}[rng.IntN(3)]
		x, y := make([]float64, n), make([]float64, n)
		for i := range n {
			x[i], y[i] = float64(rng.IntN(levels)), float64(rng.IntN(levels))
		}
		if slices.Min(x) == slices.Max(x) || slices.Min(y) == slices.Max(y) {
			continue
		}
		xRanks, yRanks, middle := Ranks(x), Ranks(y), float64(n+1)/2
		seen, orders, counts := comoment(xRanks, yRanks, middle, middle), 0.0, map[Alternative]float64{}
		eachOrder(yRanks, 0, func() {
			sum := comoment(xRanks, yRanks, middle, middle)
			orders++
			for side, beyond := range map[Alternative]bool{Less: sum <= seen, Greater: sum >= seen, TwoSided: math.Abs(sum) >= math.Abs(seen)} {
				if beyond {
					counts[side]++
				}
			}
		})
		for side, count := range counts {
			if got := spearmanP(t, x, y, side); math.Abs(got-count/orders) > 1e-12 {
				t.Fatalf("%v and %v, %s: p is %v, want %v", x, y, side, got, count/orders)
			}
		}
	}
}

func TestSpearmanNearPerfectAgreement(t *testing.T) {
	for _, n := range []int{5, 9, 10, 12, 25, 40, 100} {
		orders, swapped := math.Gamma(float64(n+1)), upTo(n)
		swapped[0], swapped[1] = 2, 1
		if got := spearmanP(t, upTo(n), upTo(n), Greater); math.Abs(got*orders-1) > 1e-9 {
			t.Errorf("%d equal ranks: p is %v, want %v", n, got, 1/orders)
		}
		if got := spearmanP(t, upTo(n), swapped, Greater); n <= 40 && math.Abs(got*orders/float64(n)-1) > 1e-9 {
			t.Errorf("%d ranks with one swap: p is %v, want %v", n, got, float64(n)/orders)
		}
	}
	halves := slices.Concat(slices.Repeat([]float64{0}, 10), slices.Repeat([]float64{1}, 10))
	if got, want := spearmanP(t, halves, halves, TwoSided), 2.0/184756; math.Abs(got/want-1) > 1e-9 {
		t.Errorf("two tied halves: p is %v, want %v", got, want)
	}
	if test, _ := Spearman(upTo(5), upTo(5), Question{Alternative: TwoSided, Level: 0.95}); test.Low > 0.5 || test.High < 0.999999 {
		t.Errorf("five equal ranks give the interval from %v to %v", test.Low, test.High)
	}
}
