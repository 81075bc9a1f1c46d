package law

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"litreport/theory/montecarlo"
)

func of(family string, params ...float64) Law { return Law{family, params[0], append(params, 0)[1]} }

func sample(l Law, n int, stream string) []float64 {
	draws := make([]float64, n)
	l.Fill(draws, montecarlo.NewStream(1, stream).Generator())
	return draws
}

// The count of draws up to each of several quantiles is binomial. Right samplers would fail this for under one seed in 1,000.
func TestSamplersFollowTheirLaws(t *testing.T) {
	const n = 200_000
	laws := []Law{
		of("normal", 1, 2), of("normal", -1e100, 1e95), of("lognormal", 0, 1), of("lognormal", -5, 50),
		of("uniform", -1, 3), of("exponential", 1e-200), of("exponential", 7), of("gamma", 0.002, 1e-200),
		of("binomial", 1, 0.3), of("binomial", 24, 0.9), of("binomial", 25, 0.039), of("binomial", 25, 0.04), of("binomial", 25, 0.5),
		of("binomial", 1000, 0.998), of("binomial", 2e4, 1e-4), of("binomial", 1e9, 5e-10), of("binomial", 1e15, 1e-14),
		of("binomial", 1e15, 0.5), of("binomial", 1e30, 5e-31), of("binomial", 1e30, 3e-30),
	}
	for _, rate := range []float64{1e-4, 1, 9.99, 10, 11, 100, 1e6, 1e15} {
		laws = append(laws, of("poisson", rate))
	}
	for _, shape := range []float64{0.001, 0.19, 0.2, 1, 2.5, 1e5, 1e18} {
		laws = append(laws, of("gamma", shape, 3), of("chi2", 2*shape), of("student_t", 2*shape),
			of("beta", shape, shape), of("beta", shape, 1e6*shape), of("f_law", 2*shape, 2*shape), of("f_law", 3, 2*shape))
	}
	for _, l := range laws {
		draws := sample(l, n, l.String())
		if slices.Sort(draws); math.IsNaN(draws[0]) {
			t.Errorf("%s draws NaN", l)
		}
		for _, p := range []float64{1e-4, 1e-3, 0.01, 0.1, 0.3, 0.45, 0.7, 0.9, 0.99, 0.999, 0.9999} {
			// Floats are too coarse at these ends to say on which side of x a draw lay.
			x := min(max(l.Quantile(p), -1e300), 1e300)
			if !l.Discrete() && math.Abs(x) < 1e-300 {
				x = 1e-300
			} else if l.Family == "beta" {
				x = min(x, 1-1e-12)
			}
			count, counts := float64(sort.Search(n, func(i int) bool { return draws[i] > x })), of("binomial", n, l.CDF(x))
			if !(min(counts.CDF(count), counts.Survival(count-1)) > 5e-7) {
				t.Errorf("%s: %v draws are at most %v, where %v are expected", l, count, x, counts.Mean())
			}
		}
	}
}

func TestPoissonPartsFromGonumOnlyAtAZero(t *testing.T) {
	const runs, length = 200, 10_000
	zeros := 0.0
	for seed := range uint64(runs) {
		ours, theirs := rand.New(rand.NewPCG(seed, 1)), distuv.Poisson{Lambda: 10, Src: rand.NewPCG(seed, 1)}
		for range length {
			// gonum's goes on to the next candidate, so it skips the draw and no more.
			if k := Poisson(10, ours); k == 0 {
				zeros++
			} else if other := theirs.Rand(); k != other {
				t.Fatalf("seed %d: drew %v, and gonum %v", seed, k, other)
			}
		}
	}
	if want := runs * length * math.Exp(-10); math.Abs(zeros-want) > 4*math.Sqrt(want) {
		t.Errorf("%v zeros, want about %v", zeros, want)
	}
}

// The figures are the first and the thousandth draw of release 0.1.0, in cells labelled draws-0, draws-1 and so on.
func TestASeedKeepsItsDraws(t *testing.T) {
	for i, c := range []struct {
		law         Law
		first, last float64
	}{
		{of("normal", 1, 2), -1.9149251263417626, 3.0484146305156554},
		{of("lognormal", 0, 1), 1.7737286305643536, 0.6111554088227167},
		{of("uniform", 1, 3), 1.3957446685287918, 2.103790648698005},
		{of("exponential", 2), 0.3951467185245066, 0.25223943728665277},
		{of("chi2", 3), 5.290024231465731, 4.123878343123031},
		{of("chi2", 0.1), 3.278178088953793e-05, 4.3418192433488547e-08},
		{of("student_t", 5), 0.076281394196718, -0.06552763775749303},
		{of("student_t", 0.3), -2.0760041786749595, 0.382091794776518},
		{of("f_law", 3, 20), 0.5768553167309194, 0.9349755531874822},
		{of("beta", 2, 5), 0.3928476313003858, 0.3990405667553494},
		{of("beta", 0.1, 0.5), 0.9001247112241492, 4.4766708612665864e-07},
		{of("gamma", 2, 0.5), 2.2681507694490692, 1.1354942064818514},
		{of("gamma", 0.05, 3), 6.2265093089808695e-09, 6.927736227094429e-13},
		{of("gamma", 1, 3), 0.09416111408372589, 0.08547920012750648},
		{of("gamma", 1e11, 1), 99999991937.83946, 99999517996.65535},
		{of("binomial", 10, 0.7), 8, 5},
		{of("binomial", 100, 0.005), 0, 1},
		{of("binomial", 100, 0.3), 30, 22},
		{of("binomial", 1e6, 0.8), 799124, 799821},
		{of("poisson", 4), 1, 7},
		{of("poisson", 30), 30, 24},
		{of("poisson", 1e6), 1000709, 1000124},
	} {
		draws := sample(c.law, 1000, fmt.Sprint("draws-", i))
		if math.Abs(draws[0]-c.first) > 1e-13*math.Abs(c.first) || math.Abs(draws[999]-c.last) > 1e-13*math.Abs(c.last) {
			t.Errorf("%s draws %v and %v, want %v and %v", c.law, draws[0], draws[999], c.first, c.last)
		}
	}
}

func TestBinomialDrawsAsGonumDoes(t *testing.T) {
	ours, theirs := rand.New(rand.NewPCG(1, 2)), rand.New(rand.NewPCG(1, 2))
	for i := range 300_000 {
		n, p := float64(i%[]int{30, 101, 10_001}[i%3]), float64(1+i%97)/98
		if got, want := Binomial(n, p, ours), (distuv.Binomial{N: n, P: p, Src: theirs}).Rand(); got != want {
			t.Fatalf("draw %d, of %v trials at %v: got %v, want %v", i, n, p, got, want)
		}
	}
}
