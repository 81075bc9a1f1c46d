package latent

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	_ "litreport/internal/testkit/seeded"
	"litreport/theory/internal/reference"
)

// onLine is a mixture whose components have one parameter each.
func onLine(family string, weights []float64, parameters ...float64) Mixture {
	return Mixture{Family: family, Weights: weights, Components: each(parameters, func(v float64) []float64 { return []float64{v} })}
}

func withTrials(m Mixture, trials int) Mixture {
	m.Trials = trials
	return m
}

var (
	uneven  = []float64{0.4, 0.6}
	running = onLine("gauss_unit", uneven, -1.5, 1.5)
	// examples has every family, and every way in which a prior orders components.
	examples = map[string]Mixture{
		"unit":      running,
		"three":     onLine("gauss_unit", []float64{0.3, 0.3, 0.4}, -3, 0, 3.5),
		"reversed":  onLine("gauss_unit", uneven, 52, 49),
		"free":      {"gauss_free", uneven, [][]float64{{-1.5, 0.8}, {2, 1.3}}, 0},
		"same mean": {"gauss_free", uneven, [][]float64{{5, 1}, {5, 5}}, 0},
		"equal":     {"gauss_equal", uneven, [][]float64{{55, 6}, {75, 6}}, 0},
		"plane":     {"gauss2d_unit", uneven, [][]float64{{0, 3}, {0, 0}}, 0},
		"poisson":   onLine("poisson", uneven, 2, 8),
		"binomial":  withTrials(onLine("binomial", uneven, 0.25, 0.7), 10),
	}
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestFisherAndCoefficientsMatchThirtyDigitQuadrature(t *testing.T) {
	var file struct {
		Cases []struct {
			Mixture
			Name        string
			Dim         int
			Observed    [][]float64 `json:"I_X"`
			Complete    [][]float64 `json:"I_XY"`
			ML          float64     `json:"C_ML"`
			Bayes       float64     `json:"C_Bayes"`
			Eigenvalues []float64   `json:"eigenvalues_IXY_IXinv"`
			EMRate      float64     `json:"em_rate"`
		}
	}
	reference.JSON(t, "latent.json", &file)
	if len(file.Cases) == 0 {
		t.Fatal("no cases")
	}
	for _, want := range file.Cases {
		t.Run(want.Name, func(t *testing.T) {
			const tolerance = 1e-10
			in, c := must(Fisher(t.Context(), want.Mixture)), must(KLCoefficients(t.Context(), want.Mixture))
			reference.Close(t, "I_X", in.Observed.RawMatrix().Data, slices.Concat(want.Observed...), tolerance)
			reference.Close(t, "I_XY", in.Complete.RawMatrix().Data, slices.Concat(want.Complete...), tolerance)
			reference.Close(t, "eigenvalues", c.Eigenvalues, want.Eigenvalues, tolerance)
			reference.Near(t, "C_ML", c.ML, want.ML, tolerance)
			reference.Near(t, "C_Bayes", c.Bayes, want.Bayes, tolerance)
			reference.Near(t, "EM rate", c.EMRate, want.EMRate, tolerance)
			if c.Dim != want.Dim || len(in.Parameters) != want.Dim {
				t.Errorf("dim = %d with parameters %q, want %d", c.Dim, in.Parameters, want.Dim)
			}
		})
	}
}

// The package finds I_X by subtraction. Here it comes from its definition, with numerical scores on a plain grid.
func TestObservedInformationIsTheScoresSecondMoment(t *testing.T) {
	for name, c := range map[string]struct {
		w       []float64
		mixture func(w []float64) Mixture
	}{
		"shared sd": {[]float64{0.3, -1, 2, 1.2}, func(w []float64) Mixture {
			return Mixture{"gauss_equal", []float64{w[0], 1 - w[0]}, [][]float64{{w[1], w[3]}, {w[2], w[3]}}, 0}
		}},
		"narrow within wide": {[]float64{0.3, 1, 0.02, 0, 2}, func(w []float64) Mixture {
			return Mixture{"gauss_free", []float64{w[0], 1 - w[0]}, [][]float64{w[1:3], w[3:5]}, 0}
		}},
	} {
		const step, h = 0.002, 1e-6
		var x []float64
		for i := -10000; i <= 10000; i++ {
			x = append(x, float64(i)*step)
		}
		logDensity := func(j int, shift float64) []float64 {
			w := slices.Clone(c.w)
			w[j] += shift
			return must(c.mixture(w).At(x)).Log
		}
		scores, centre := mat.NewDense(len(c.w), len(x), nil), logDensity(0, 0)
		for j := range c.w {
			above, below := logDensity(j, h), logDensity(j, -h)
			for i := range x {
				scores.Set(j, i, (above[i]-below[i])/(2*h)*math.Sqrt(step*math.Exp(centre[i])))
			}
		}
		var want mat.Dense
		want.Mul(scores, scores.T())
		reference.Close(t, name, must(Fisher(t.Context(), c.mixture(c.w))).Observed.RawMatrix().Data, want.RawMatrix().Data, 1e-7)
	}
}

func TestCoefficientsIgnoreUnitsAndOrder(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		a, gap := rapid.Float64Range(0.05, 0.95).Draw(r, "a"), rapid.Float64Range(1, 6).Draw(r, "gap")
		sd, shift := rapid.Float64Range(0.3, 3).Draw(r, "sd"), rapid.Float64Range(-1e3, 1e3).Draw(r, "shift")
		unit := math.Pow(10, rapid.Float64Range(-20, 20).Draw(r, "unit"))
		plain := must(KLCoefficients(t.Context(), Mixture{"gauss_free", []float64{a, 1 - a}, [][]float64{{0, 1}, {gap, sd}}, 0}))
		other := must(KLCoefficients(t.Context(), Mixture{"gauss_free", []float64{1 - a, a}, [][]float64{{(gap + shift) * unit, sd * unit}, {shift * unit, unit}}, 0}))
		if math.Abs(other.ML/plain.ML-1) > 1e-6 || math.Abs(other.Bayes/plain.Bayes-1) > 1e-6 || !(0 < plain.Bayes && plain.Bayes < plain.ML) {
			r.Fatalf("%+v became %+v", plain, other)
		}
	})
}

func TestLabelsCostNothingWhenTheyAreCertain(t *testing.T) {
	for _, m := range []Mixture{
		onLine("gauss_unit", []float64{1}, 3), onLine("gauss_unit", uneven, 0, 50), onLine("gauss_unit", uneven, 0, 1e9),
		onLine("poisson", uneven, 1, 1e6),
	} {
		if c := must(KLCoefficients(t.Context(), m)); c.ML > 1e-20 || c.Bayes > 1e-20 {
			t.Errorf("%v: %+v", m, c)
		}
	}
}

func TestBadMixturesNameTheCause(t *testing.T) {
	for _, c := range []struct {
		mixture        Mixture
		cause          string
		unidentifiable bool
	}{
		{onLine("gauss_unit", uneven, 1, 1), "components 0 and 1 are equal", true},
		{onLine("gauss_unit", uneven, 1, 1.001), "overlap so much", true},
		{onLine("poisson", []float64{1, 0}, 1, 2), "component 1 has zero weight", true},
		{withTrials(onLine("binomial", uneven, 0.2, 0.7), 2), "at least 3 trials", true},
		{withTrials(onLine("binomial", []float64{0.3, 0.3, 0.4}, 0.2, 0.5, 0.7), 4), "at least 5 trials", true},
		{onLine("gauss_unit", []float64{0.4, 0.5}, 0, 1), "sum to 0.9", false},
		{onLine("gauss_unit", []float64{-0.4, 1.4}, 0, 1), "must be positive", false},
		{onLine("gauss_unit", []float64{math.NaN(), 1}, 0, 1), "must be positive", false},
		{onLine("gauss_unit", uneven, 0, 1, 2), "lengths 2 and 3", false},
		{onLine("gauss_unit", nil), "from 1 to 100 components", false},
		{onLine("gauss_unit", uneven, 0, math.Inf(1)), "must be finite", false},
		{onLine("gauss_unit", uneven, 0, 1e300), "standard deviations from 0", false},
		{onLine("gauss_free", uneven, 0, 1), "is [mean, sd]", false},
		{onLine("normal", uneven, 0, 1), "unknown family", false},
		{onLine("poisson", uneven, 0, 1), "rate of component 0 must be positive", false},
		{onLine("poisson", uneven, 1, 1e15), "at most", false},
		{onLine("binomial", uneven, 0.2, 0.7), "needs trials", false},
		{withTrials(onLine("binomial", uneven, 0.2, 1), 5), "strictly between", false},
		{withTrials(running, 5), "takes no trials", false},
		{Mixture{"gauss_equal", uneven, [][]float64{{0, 1}, {3, 2}}, 0}, "share one sd", false},
		{Mixture{"gauss_free", uneven, [][]float64{{0, 1e-200}, {3, 2}}, 0}, "overflow", false},
	} {
		_, err := KLCoefficients(t.Context(), c.mixture)
		if err == nil || !strings.Contains(err.Error(), c.cause) || errors.Is(err, ErrUnidentifiable) != c.unidentifiable {
			t.Errorf("%v: got %v, want %q", c.mixture, err, c.cause)
		}
	}
}
