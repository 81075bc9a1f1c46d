package main

import (
	"slices"
	"strings"
	"testing"
)

func TestAWrongAnswerIsRefused(t *testing.T) {
	cases := map[string]struct {
		theirs       string
		right, wrong []float64
	}{
		"acov-50":     {"sigma2=1.250000000000", []float64{1.25}, []float64{1.250000001}},
		"order-study": {"AIC,HQ,BIC=[0.7, 0.95, 0.999]", []float64{0.72, 0.96, 0.997}, []float64{0.72, 0.96, 0.98}},
		"ols":         {"b1=-0.500000000000", []float64{-0.5}, []float64{0.5}},
		"subset":      {"k*log(n)=12.500000 {1,2}", []float64{12.5}, []float64{12.51}},
		"network":     {"bic-g=-120.0 (truth -100.0) SHD=9", []float64{-5, 3}, []float64{-5, 9}},
		"mixture":     {"loglik=-100.5 iters=3", []float64{-100.4}, []float64{-100.6}},
		"csv":         {"10 2 1.5 -3", []float64{10, 2, 1.5, -3}, []float64{10, 2, 1.5, -3.001}},
	}
	for name, c := range cases {
		all := workloads()
		k := all[slices.IndexFunc(all, func(k kernel) bool { return k.name == name })]
		if err := attempt(func() { k.agree(c.right, c.theirs) }); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if attempt(func() { k.agree(c.wrong, c.theirs) }) == nil {
			t.Errorf("%s: %v passes for %s", name, c.wrong, c.theirs)
		}
	}
}

func TestAChoreNeedsEveryNumberOfThePeer(t *testing.T) {
	c, theirs := chore{tolerance: 1e-9}, []float64{2e6, -0.5}
	if !c.agrees([]float64{2e6 + 1e-4, -0.5}, theirs) || c.agrees([]float64{2e6, -0.50001}, theirs) || c.agrees(theirs[:1], theirs) {
		t.Error("only the first should agree")
	}
}

func TestRivalsComeFastestFirst(t *testing.T) {
	b := &bench{heard: map[string]string{"one": "a warning\na1\tslow\t2.5\tv=1\na10\tother\t0.1\tv=2\na1\tquick\t0.5\tv=3\n"}}
	want := []rival{{"quick", "v=3", 0.5}, {"slow", "v=1", 2.5}}
	if got := b.rivals("a1", []script{{"one"}}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyAMissIsTold(t *testing.T) {
	var told strings.Builder
	misses = &told
	figures := []string{speedup("met", 1, 0.5, 2), speedup("slow", 3, 2, 2), speedup("clear", 5, 0.04, 100)}
	if !slices.Equal(figures, []string{"2.0×", "1.5×", "125×"}) || told.String() != "missed: slow: 1.5×, against a target of 2×\n" {
		t.Errorf("the figures are %q, and it told %q", figures, told.String())
	}
}
