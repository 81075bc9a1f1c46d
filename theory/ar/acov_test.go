package ar

import (
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"litreport/internal/parallel"
	_ "litreport/internal/testkit/seeded"
	"litreport/theory/internal/reference"
)

func definedAutocovariance(x []float64, maxLag int) []float64 {
	mean := stat.Mean(x, nil)
	gamma := make([]float64, maxLag+1)
	for h := range gamma {
		for t := range len(x) - h {
			gamma[h] += (x[t] - mean) * (x[t+h] - mean) / float64(len(x))
		}
	}
	return gamma
}

func TestBothKernelsFollowTheDefinition(t *testing.T) {
	series := simulate(t, Model{AR: []float64{0.9}, Sigma2: 1, Mean: 7}, 3*taskSize, "kernels")
	check := func(n, maxLag int) {
		x := series[:n]
		s, want := must(centre(t.Context(), x)), definedAutocovariance(x, maxLag)
		for h := range want {
			want[h] *= float64(n)
		}
		reference.Close(t, "direct", must(s.directProducts(t.Context(), maxLag)), want, 1e-12)
		reference.Close(t, "Fourier", must(s.fourierProducts(t.Context(), maxLag)), want, 1e-12)
	}
	check(len(series), 50)
	check(taskSize+1, 3)
	check(3000, 2999)
	// These lengths end just before, at and just after the end of a window.
	for _, n := range []int{973, 974, 975, 1897, 1898, 1899} {
		check(n, 50)
	}
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(4, 9000).Draw(t, "n")
		check(n, rapid.IntRange(2, min(n-1, 300)).Draw(t, "maxLag"))
	})
}

func TestAutocovarianceIgnoresWorkersAndAlignment(t *testing.T) {
	x := simulate(t, example, 3*taskSize+5, "bits")
	moved := append([]float64{0}, x...)[1:]
	for _, maxLag := range []int{5, 100} {
		if !slices.Equal(must(Autocovariance(t.Context(), x, maxLag)), must(Autocovariance(parallel.Serial(t.Context()), moved, maxLag))) {
			t.Errorf("the bits differ at %d lags", maxLag)
		}
	}
}

func TestNISTAutocorrelation(t *testing.T) {
	// The digits that exact arithmetic reaches on the input once that is rounded to float64, at most 14.
	allowed := map[string]float64{"Lew": 14, "Lottery": 14, "Mavro": 13, "Michelso": 13, "NumAcc1": 14, "NumAcc2": 14, "NumAcc3": 12.2, "NumAcc4": 11}
	for set, digits := range allowed {
		t.Run(set, func(t *testing.T) {
			var certified float64
			var x []float64
			for _, line := range reference.NIST(t, set) {
				fields := strings.Fields(line)
				if _, after, found := strings.Cut(line, "r(1):"); found {
					certified = reference.Number(t, strings.Fields(after)[0])
				} else if certified != 0 && len(fields) == 1 && !strings.HasPrefix(fields[0], "--") {
					x = append(x, reference.Number(t, fields[0]))
				}
			}
			got := reference.Digits(must(YuleWalker(t.Context(), x, 1)).AR[0], certified)
			t.Logf("%.1f digits", got)
			if !(got >= digits-0.1) {
				t.Errorf("r(1) has %.1f digits where the input allows %.1f", got, digits)
			}
		})
	}
}
