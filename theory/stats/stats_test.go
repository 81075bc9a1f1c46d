package stats

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"litreport/theory/internal/reference"
	"litreport/theory/montecarlo"
)

func TestAgainstR(t *testing.T) {
	var answers map[string][]float64
	if text, err := os.ReadFile("testdata/answers.json"); err != nil || json.Unmarshal(text, &answers) != nil {
		t.Fatal("cannot read the answers", err)
	}
	car := func(name string) []float64 { return reference.Column(t, "mtcars", name) }
	mark := func(name string) []float64 { return reference.Column(t, "marks", name) }
	mpg, am := car("mpg"), car("am")
	var byGearbox [2][]float64
	var shifted []float64
	for i, x := range mpg {
		byGearbox[int(am[i])], shifted = append(byGearbox[int(am[i])], x), append(shifted, x+1e9)
	}
	auto, manual := byGearbox[0], byGearbox[1]
	test := func(r *Test, err error) []float64 {
		if err != nil {
			t.Fatal(err)
		}
		return []float64{r.Estimate, max(r.Low, -1e308), min(r.High, 1e308), r.P, r.Statistic, r.DF}
	}
	chi := func(r *ChiSquare, err error) []float64 {
		if err != nil {
			t.Fatal(err)
		}
		return []float64{r.Statistic, float64(r.DF), r.P}
	}
	usual := func(null float64) Question { return Question{null, TwoSided, 0.95} }
	s, rank, square := Summarise(mpg), test(Spearman(mpg, car("cyl"), usual(0))), mat.NewDense(2, 2, []float64{12, 7, 6, 7})
	scrambled := func(n, factor int, side Alternative) []float64 {
		y := upTo(n)
		for i := range y {
			y[i] = float64((i + 1) * factor % (n + 1))
		}
		return []float64{spearmanP(t, upTo(n), y, side)}
	}
	ours := map[string][]float64{
		"cor.test(1:5, c(1, 2, 3, 5, 4), method = 'spearman')['p.value']":                      {spearmanP(t, upTo(5), []float64{1, 2, 3, 5, 4}, TwoSided)},
		"cor.test(1:9, (1:9 * 7)%%10, method = 'spearman')['p.value']":                         scrambled(9, 7, TwoSided),
		"cor.test(1:12, (1:12 * 2)%%13, method = 'spearman')['p.value']":                       scrambled(12, 2, TwoSided),
		"cor.test(1:40, (1:40 * 38)%%41, method = 'spearman')['p.value']":                      scrambled(40, 38, TwoSided),
		"cor.test(1:40, (1:40 * 3)%%41, method = 'spearman', alternative = 'less')['p.value']": scrambled(40, 3, Less),
		"binom.test(500001000, 1e+09, 0.5)['p.value']":                                         {test(Binomial(500001000, 1e9, usual(0.5)))[3]},

		"c(mean(mpg), sd(mpg), quantile(mpg))":                                             {s.Mean, s.SD, s.Min, s.Q1, s.Median, s.Q3, s.Max},
		"t.test(mpg, mu = 18)":                                                             test(OneSampleT(mpg, usual(18))),
		"t.test(mpg, mu = 18, alternative = 'greater', conf.level = 0.9)":                  test(OneSampleT(mpg, Question{18, Greater, 0.9})),
		"t.test(mpg + 1e+09, mu = 1e+09 + 18)":                                             test(OneSampleT(shifted, usual(1e9+18))),
		"t.test(auto, manual)":                                                             test(WelchT(auto, manual, usual(0))),
		"t.test(auto, manual, mu = -5, alternative = 'less')":                              test(WelchT(auto, manual, Question{-5, Less, 0.95})),
		"t.test(auto, manual, var.equal = TRUE)":                                           test(PooledT(auto, manual, usual(0))),
		"t.test(marks$MECH, marks$VECT, paired = TRUE, conf.level = 0.99)":                 test(PairedT(mark("MECH"), mark("VECT"), Question{0, TwoSided, 0.99})),
		"cor.test(mpg, wt)":                                                                test(Pearson(mpg, car("wt"), usual(0))),
		"cor.test(marks$MECH, marks$STAT, alternative = 'greater')":                        test(Pearson(mark("MECH"), mark("STAT"), Question{0, Greater, 0.95})),
		"cor.test(mpg, cyl, method = 'spearman', exact = FALSE)[c('estimate', 'p.value')]": {rank[0], rank[3]},
		"binom.test(7, 20, 0.6)":                                                           test(Binomial(7, 20, usual(0.6))),
		"binom.test(13, 32, 0.25, conf.level = 0.9)":                                       test(Binomial(13, 32, Question{0.25, TwoSided, 0.9})),
		"binom.test(0, 10, 0.5)":                                                           test(Binomial(0, 10, usual(0.5))),
		"binom.test(5, 10, 0.5)":                                                           test(Binomial(5, 10, usual(0.5))),
		"binom.test(7, 20, 0.6, alternative = 'less')":                                     test(Binomial(7, 20, Question{0.6, Less, 0.95})),
		"binom.test(700, 2000, 0.3, alternative = 'greater')":                              test(Binomial(700, 2000, Question{0.3, Greater, 0.95})),
		"chisq.test(rbind(c(3, 8), c(4, 3), c(12, 2)))":                                    chi(Independence(mat.NewDense(3, 2, []float64{3, 8, 4, 3, 12, 2}), true)),
		"chisq.test(rbind(c(12, 7), c(6, 7)))":                                             chi(Independence(square, true)),
		"chisq.test(rbind(c(12, 7), c(6, 7)), correct = FALSE)":                            chi(Independence(square, false)),
		"chisq.test(c(11, 7, 14))":                                                         chi(GoodnessOfFit([]float64{11, 7, 14}, nil)),
		"chisq.test(c(315, 108, 101, 32), p = c(9, 3, 3, 1)/16)":                           chi(GoodnessOfFit([]float64{315, 108, 101, 32}, []float64{9. / 16, 3. / 16, 3. / 16, 1. / 16})),
	}
	if len(ours) != len(answers) {
		t.Fatalf("R answered %d calls, and we %d", len(answers), len(ours))
	}
	for call, want := range answers {
		for i := range want {
			if got := ours[call][i]; !(math.Abs(got-want[i]) <= 1e-10*math.Abs(want[i])) {
				t.Errorf("%s: figure %d is %v, and R's is %v", call, i, got, want[i])
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	q, tenths := Question{0, TwoSided, 0.95}, []float64{0.1, 0.1, 0.1}
	failure := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"values are constant": failure(OneSampleT(tenths, q)),
		"sample is constant":  failure(Pearson(tenths, []float64{1, 2, 3}, q)),
		"at least 2":          failure(WelchT(tenths, []float64{1}, q)),
		"index 1 is NaN":      failure(OneSampleT([]float64{1, math.NaN()}, q)),
		"same length":         failure(PairedT(tenths, []float64{1, 2}, q)),
		"such as 0.95":        failure(OneSampleT([]float64{1, 2}, Question{0, TwoSided, 95})),
		"whole number":        failure(GoodnessOfFit([]float64{0.4, 0.6}, nil)),
		"add up to 1":         failure(GoodnessOfFit([]float64{4, 6}, []float64{1, 1})),
		"has no counts":       failure(Independence(mat.NewDense(2, 2, []float64{0, 0, 1, 2}), true)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// With endless replicates, the bootstrap's standard error of a mean is √(Σ(x−x̄)²)/n, and its bias is 0.
func TestBootstrapOfAMean(t *testing.T) {
	const replicates = 20_000
	x := reference.Column(t, "faithful", "waiting")
	b, err := Resample(context.Background(), montecarlo.NewStream(1, "mean"), len(x), replicates, 0.95,
		func(_ context.Context, _ montecarlo.Stream, rows []int) (mean float64, _ error) {
			for _, i := range rows {
				mean += x[i] / float64(len(rows))
			}
			return mean, nil
		})
	if err != nil {
		t.Fatal(err)
	}
	s, n := Summarise(x), float64(len(x))
	se := s.SD * math.Sqrt(n-1) / n
	noise := 4 * se / math.Sqrt(replicates)
	if math.Abs(b.Estimate-s.Mean) > 1e-10 || math.Abs(b.SE-se) > noise || math.Abs(b.Bias) > noise ||
		math.Abs(b.High-b.Low-2*1.96*se) > 4*noise {
		t.Errorf("got %v ± %v with bias %v in [%v, %v], want %v ± %v", b.Estimate, b.SE, b.Bias, b.Low, b.High, s.Mean, se)
	}
}
