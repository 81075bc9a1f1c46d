package bisect

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestCrossingAgreesWithHalving(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		name  string
		curve func(float64) float64
		steps int // at most, on average
	}{
		{"smooth", func(x float64) float64 { return x * x * x }, 18},
		{"with flat steps", func(x float64) float64 { return float64(float32(x)) }, 90},
		{"bounded", func(x float64) float64 { return min(x, 1) }, 90},
	} {
		const trials = 2000
		steps := 0
		for range trials {
			x := math.Exp(10 * random.NormFloat64())
			level := c.curve(x)
			got := Crossing(x*math.Exp(random.NormFloat64()/10), math.Inf(1), func(x float64) float64 {
				steps++
				return c.curve(x) - level
			})
			if want := Least(0, math.Inf(1), func(x float64) bool { return c.curve(x) >= level }); got != want {
				t.Fatalf("%s at %v: got %v, want %v", c.name, level, got, want)
			}
		}
		if steps > c.steps*trials {
			t.Errorf("%s: %d steps on average", c.name, steps/trials)
		}
	}
	for level, want := range map[float64]float64{-1: 0, 0: 0, 1e-200: 1e-200, 0.3: 0.3, 1: 1, 2: 1} {
		for _, guess := range []float64{math.NaN(), -1, 0, 1e-300, 0.5, 1, math.Inf(1)} {
			if got := Crossing(guess, 1, func(x float64) float64 { return x - level }); got != want {
				t.Errorf("at %v from %v: got %v, want %v", level, guess, got, want)
			}
		}
	}
}
