package law

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"testing"

	"litreport/theory/montecarlo"
)

// The figures are R's density and distribution function at x, its upper tail at far, and its quantile at 0.3.
func TestAgainstR(t *testing.T) {
	for _, c := range []struct {
		family string
		params []float64
		x, far float64
		want   [4]float64
	}{
		{"normal", []float64{1, 2}, 2, 25, [4]float64{0.17603266338215, 0.691462461274013, 1.77648211207768e-33, -0.0488010254160813}},
		{"lognormal", []float64{0, 1}, 2, 1e6, [4]float64{0.156874019278981, 0.755891404214417, 1.02746053902043e-43, 0.591910100609554}},
		{"uniform", []float64{1, 3}, 2, 2.5, [4]float64{0.5, 0.5, 0.25, 1.6}},
		{"chi2", []float64{3}, 2, 200, [4]float64{0.207553748710297, 0.427593295529121, 4.21854110719204e-43, 1.42365224303528}},
		{"student_t", []float64{5}, 2, 1e4, [4]float64{0.0650903103262165, 0.949030260585071, 9.49016622875878e-20, -0.559429644469361}},
		{"f_law", []float64{3, 20}, 2, 1e4, [4]float64{0.148772022617624, 0.853561196913379, 6.37205408584167e-32, 0.479747233930792}},
		{"beta", []float64{2, 5}, 0.2, 0.9999, [4]float64{2.4576, 0.34464, 5.99949999999668e-20, 0.181803471318949}},
		{"gamma", []float64{2, 0.5}, 2, 200, [4]float64{0.183939720585721, 0.264241117657115, 3.75727673578104e-42, 2.19469842140698}},
		{"exponential", []float64{2}, 2, 30, [4]float64{0.0366312777774684, 0.981684361111266, 8.75651076269652e-27, 0.178337471969366}},
		{"binomial", []float64{100, 0.3}, 30, 95, [4]float64{0.0867838647534281, 0.549123600768791, 6.09764934176083e-45, 28}},
		{"poisson", []float64{4}, 2, 50, [4]float64{0.146525111109873, 0.238103305553544, 6.48548036654718e-38, 3}},
	} {
		l, err := New(c.family, c.params...)
		if err != nil {
			t.Fatal(err)
		}
		for i, got := range []float64{l.PDF(c.x), l.CDF(c.x), l.Survival(c.far), l.Quantile(0.3)} {
			if !(math.Abs(got/c.want[i]-1) < 1e-10) {
				t.Errorf("%s: figure %d is %g, want %g", l, i, got, c.want[i])
			}
		}
		if l.CDF(math.Inf(-1)) != 0 || l.CDF(math.Inf(1)) != 1 || l.Survival(-1e300) != 1 || l.PDF(-1e300) != 0 || math.IsNaN(l.PDF(0)) {
			t.Errorf("%s is wrong at an edge", l)
		}
		draws := make([]float64, 20000)
		l.Fill(draws, montecarlo.NewStream(1, c.family).Generator())
		if d := montecarlo.Distance(draws, l.CDF); d.Least > 0 {
			t.Errorf("%s: its draws are at a distance of %g", l, d.Gap)
		}
	}
}

// The figures are SciPy's.
func TestFarQuantilesAndEdges(t *testing.T) {
	for _, c := range []struct{ got, want float64 }{
		{of("beta", 0.5, 1e6).Quantile(1 - 1e-9), 1.86622771e-05},
		{of("student_t", 1e9).Quantile(1e-20), -9.26234029},
		{of("chi2", 1e7).Quantile(1e-300), 9835233.41385647},
		{of("f_law", 1, 1).Quantile(1 - 1e-9), 4.05284757e+17},
		{of("student_t", 3).Quantile(0.5), 0},
		{of("chi2", 1).PDF(0), math.Inf(1)},
		{of("chi2", 2).PDF(0), 0.5},
		{of("chi2", 3).PDF(0), 0},
	} {
		if c.got != c.want && !(math.Abs(c.got/c.want-1) < 1e-7) {
			t.Errorf("got %g, want %g", c.got, c.want)
		}
	}
}

func TestExtremeParametersAgainstR(t *testing.T) {
	var answers []struct {
		Family                        string
		Params, X, PDF, CDF, Survival []float64
	}
	text, err := os.ReadFile("testdata/answers.json")
	if err = errors.Join(err, json.Unmarshal(text, &answers)); err != nil {
		t.Fatal(err)
	}
	for _, c := range answers {
		l := of(c.Family, c.Params...)
		// R's density of chi2(1e7) has only nine digits, and a last bit of x moves a far tail by the second term.
		tolerance := 1e-9 + 1e-14*math.Sqrt(min(max(l.A, l.B), 1e12))
		for i, x := range c.X {
			want := []float64{c.PDF[i], c.CDF[i], c.Survival[i]}
			for j, got := range []float64{l.PDF(x), l.CDF(x), l.Survival(x)} {
				if !(math.Abs(got-want[j]) <= tolerance*want[j]) {
					t.Errorf("%s at %v: figure %d is %v, want %v", l, x, j, got, want[j])
				}
			}
			if p := l.CDF(x); p > 0 && p < 0.999 && !(math.Abs(l.Quantile(p)-x) <= 1e-9*math.Abs(x)) {
				t.Errorf("%s: the quantile of its cdf at %v is %v", l, x, l.Quantile(p))
			}
		}
	}
}

func TestClosedFormsAtTheExtremes(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for i, c := range []struct{ got, want float64 }{
		{of("student_t", 1).Mean(), nan}, {of("student_t", 1).Variance(), nan},
		{of("student_t", 2).Mean(), 0}, {of("student_t", 2).Variance(), inf},
		{of("f_law", 3, 2).Mean(), inf}, {of("f_law", 3, 2).Variance(), nan},
		{of("f_law", 3, 4).Mean(), 2}, {of("f_law", 3, 4).Variance(), inf},
		{of("f_law", 3, 10).Variance(), 2200.0 / 1152}, {of("f_law", 4, 1e200).Variance(), 0.5},
		{of("beta", 1e-200, 1e-200).Variance(), 0.25}, {of("beta", 1e200, 1e200).Variance(), 1.25e-201},
		{of("lognormal", 0, 1e-10).Variance(), 1e-20}, {of("lognormal", -900, 30).Variance(), 1},
		{of("lognormal", 0, 30).PDF(0), 0}, {of("gamma", 0.5, 1e200).PDF(0), inf}, {of("gamma", 1, 1e200).PDF(0), 1e200},
		{of("f_law", 2, 7).PDF(0), 1}, {of("beta", 1e6, 1).PDF(1), 1e6},
		{of("normal", 0, 1e-200).PDF(0), 1e200 / math.Sqrt(2*math.Pi)},
		{of("student_t", 1).Survival(1e200), 1e-200 / math.Pi}, {of("student_t", 1).Quantile(1e-200), -1e200 / math.Pi},
		{of("student_t", 1e100).CDF(-2), normalTail(2)}, {of("student_t", 3).CDF(0), 0.5},
		{of("f_law", 2, 2).Survival(1e308), 1e-308}, {of("f_law", 30, 2).CDF(1e308), 1},
		{of("poisson", 1e20).Quantile(0.975), 1e20 + 1.959964e10}, {of("poisson", 3).Survival(1e300), 0},
		{of("chi2", 1e7).PDF(1.0095439051634e7), 4.7372722321406358e-103}, // by 60-digit arithmetic
		{of("binomial", 2, 0.5).Quantile(0.75), 1}, {of("binomial", 1e6, 0.5).PDF(0.5), 0},
	} {
		if c.got != c.want && !(math.Abs(c.got/c.want-1) < 1e-12) && !(math.IsNaN(c.got) && math.IsNaN(c.want)) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}

func TestQuantilesOfCountsAreTheLeastThatReach(t *testing.T) {
	for _, l := range []Law{
		of("poisson", 1e-9), of("poisson", 3), of("poisson", 5e6),
		of("binomial", 1, 0.5), of("binomial", 40, 0), of("binomial", 40, 1), of("binomial", 1000, 0.999), of("binomial", 1e12, 0.3),
	} {
		for _, p := range []float64{1e-300, 1e-9, 0.01, 0.3, 0.51, 0.99, 1 - 1e-12} {
			if k := l.Quantile(p); k != math.Floor(k) || l.CDF(k) < p*(1-1e-13) || l.CDF(k-1) >= p {
				t.Errorf("%s: the quantile at %v is %v", l, p, k)
			}
		}
	}
}
