package checks

import (
	"math"
	"testing"

	"litreport/internal/result"
	"litreport/theory/montecarlo"
)

func TestTypedNumbers(t *testing.T) {
	none := math.NaN()
	for _, c := range []struct {
		text     string
		computed montecarlo.Estimate
		tol, se  float64
		want     result.Verdict
	}{
		{"49.8", montecarlo.Estimate{Value: 49.752}, none, none, result.Holds},
		{"49.8", montecarlo.Estimate{Value: 49.75}, none, none, result.Holds},
		{"49.8", montecarlo.Estimate{Value: 49.85}, none, none, result.Holds},
		{"49.8", montecarlo.Estimate{Value: 49.7499}, none, none, result.Fails},
		{"49.80", montecarlo.Estimate{Value: 49.79}, none, none, result.Fails},
		{"−3,482", montecarlo.Estimate{Value: -3482.26}, none, none, result.Holds},
		{"−3,482", montecarlo.Estimate{Value: 3482}, none, none, result.Fails},
		{"99.5%", montecarlo.Estimate{Value: 0.99548}, none, none, result.Holds},
		{"９９．５％", montecarlo.Estimate{Value: 0.9956}, none, none, result.Fails},
		{"<0.001", montecarlo.Estimate{Value: 0.0009}, none, none, result.Holds},
		{"< .001", montecarlo.Estimate{Value: 0.001}, none, none, result.Fails},
		{"1.2e-3", montecarlo.Estimate{Value: 0.00124}, none, none, result.Holds},
		{"1.2e-3", montecarlo.Estimate{Value: 0.00126}, none, none, result.Fails},
		{"1.2 × 10⁻³", montecarlo.Estimate{Value: 0.00124}, none, none, result.Holds},
		{"50", montecarlo.Estimate{Value: 48}, 2, none, result.Holds},
		{"50", montecarlo.Estimate{Value: none}, none, none, result.Inconclusive},
		{"0.7047", montecarlo.Share(14000, 20000), none, 0.0032, result.Holds},
		{"0.75", montecarlo.Share(14000, 20000), none, none, result.Fails},
		{"0.70", montecarlo.Share(7, 10), none, none, result.Inconclusive},
	} {
		typed, err := ParseTyped(c.text)
		if err != nil {
			t.Error(err)
		} else if got := typed.check(c.computed, c.tol, c.se).Verdict; got != c.want {
			t.Errorf("%s against %v: %s, want %s", c.text, c.computed, got, c.want)
		}
	}
	for _, text := range []string{"", "about 5", "1,5", "0,123", "1.2.3", "5²", "12,34.5"} {
		if _, err := ParseTyped(text); err == nil {
			t.Errorf("%q was read as a number", text)
		}
	}
}
