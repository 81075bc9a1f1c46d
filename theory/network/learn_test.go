package network

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"litreport/theory/column"
	"litreport/theory/criterion"
	"litreport/theory/internal/reference"
	"litreport/theory/regress"
)

func TestMarksMatchBnlearn(t *testing.T) {
	var peers struct {
		Networks struct {
			Marks struct {
				Exact struct {
					Arcs  [][2]string
					Class [][2]string `json:"cpdag_arcs"`
					Score float64     `json:"ml_bic"`
				} `json:"exact_ml_score"`
			}
		}
	}
	reference.JSON(t, "peers.json", &peers)
	want := peers.Networks.Marks.Exact
	names, values := reference.Table(t, "marks")
	var columns []regress.Column
	for j, name := range names {
		columns = append(columns, regress.Column{Name: name, Values: values[j]})
	}
	fit := must(Learn(t.Context(), columns, criterion.BIC))
	reference.Near(t, "score", fit.Score, want.Score, 1e-12)
	for _, e := range fit.Class() {
		if e.Directed || !slices.Contains(want.Class, [2]string{names[e.From], names[e.To]}) {
			t.Errorf("wrong edge %+v", e)
		}
	}
	arcs := fit.Arcs()
	if len(arcs) != len(want.Arcs) || !fit.Exact {
		t.Errorf("got %v, exact %v", arcs, fit.Exact)
	}
	for i := range arcs {
		less := must(FitArcs(t.Context(), columns, slices.Concat(arcs[:i], arcs[i+1:]), criterion.BIC))
		reference.Near(t, "strength", fit.Strength[i], fit.Score-less.Score, 1e-9)
	}
}

func TestExactSearchesMatchBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for trial := range 24 {
		truth := randomNetwork(rng, 1+trial%4, 2)
		columns, penalty := must(truth.Sample(t.Context(), rng, 6+rng.IntN(40))), criterion.Constant(5*rng.Float64())
		best, bestInOrder := math.Inf(-1), math.Inf(-1)
		for _, g := range allNetworks(truth.Names()) {
			score := must(FitArcs(t.Context(), columns, g.Arcs(), penalty)).Score
			best = max(best, score)
			if !slices.ContainsFunc(g.Class(), func(e Edge) bool { return e.From > e.To }) {
				bestInOrder = max(bestInOrder, score)
			}
		}
		reference.Near(t, "score", must(Learn(t.Context(), columns, penalty)).Score, best, 1e-12)
		reference.Near(t, "score in order", must(LearnOrdered(t.Context(), columns, truth.Names(), penalty)).Score, bestInOrder, 1e-12)
	}
}

func permutations(names []string) [][]string {
	if len(names) == 0 {
		return [][]string{nil}
	}
	var all [][]string
	for i, name := range names {
		for _, rest := range permutations(slices.Concat(names[:i], names[i+1:])) {
			all = append(all, append(rest, name))
		}
	}
	return all
}

func TestTheOptimumIsThatOfTheBestOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 3 {
		truth := randomNetwork(rng, 6, 3)
		columns, best := must(truth.Sample(t.Context(), rng, 40)), math.Inf(-1)
		for _, order := range permutations(truth.Names()) {
			best = max(best, must(LearnOrdered(t.Context(), columns, order, criterion.AIC)).Score)
		}
		reference.Near(t, "score", must(Learn(t.Context(), columns, criterion.AIC)).Score, best, 1e-12)
	}
}

func TestTheSearchOverOrdersUsuallyFindsTheOptimum(t *testing.T) {
	rng, found := rand.New(rand.NewPCG(5, 6)), 0
	const trials = 40
	for range trials {
		columns := must(randomNetwork(rng, 12, 3).Sample(t.Context(), rng, 1000))
		slices.Reverse(columns)
		optimum := must(Learn(t.Context(), columns, criterion.BIC)).Score
		score := must(learn(t.Context(), columns, columns, criterion.BIC, searchOrders, false)).Score
		if score > optimum+1e-6 {
			t.Errorf("%g beats the optimum %g", score, optimum)
		}
		if score > optimum-1e-6 {
			found++
		}
	}
	if t.Logf("found %d of %d optima", found, trials); found < trials*3/4 {
		t.Fail()
	}
}

func TestLargeNetworksAreRecovered(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	truth := randomNetwork(rng, 80, 3)
	columns, strict := must(truth.Sample(t.Context(), rng, 4000)), criterion.Constant(20)
	for _, fit := range []*Fit{must(Learn(t.Context(), columns, strict)), must(LearnOrdered(t.Context(), columns, truth.Names(), strict))} {
		if distance := must(SHD(&fit.Network, truth)); fit.Exact || distance > len(truth.Arcs())/10 {
			t.Errorf("exact %v, at distance %d from %d arcs", fit.Exact, distance, len(truth.Arcs()))
		}
	}
}

func sortedArcs(fit *Fit) []string {
	var arcs []string
	for _, arc := range fit.Arcs() {
		arcs = append(arcs, fmt.Sprint(arc))
	}
	return slices.Sorted(slices.Values(arcs))
}

func TestTiesDoNotDependOnTheOrderOfColumns(t *testing.T) {
	a, b := regress.Column{Name: "A", Values: []float64{0, 0, 0, 1, 1, 1}}, regress.Column{Name: "B", Values: []float64{0, 0, 1, 1, 1, 1}}
	for _, columns := range [][]regress.Column{{a, b}, {b, a}} {
		fit := must(Learn(t.Context(), columns, criterion.BIC))
		if arcs := fit.Arcs(); len(arcs) != 1 || arcs[0].From != "A" || fit.Class()[0].Directed {
			t.Errorf("got %v", arcs)
		}
	}
	rng := rand.New(rand.NewPCG(9, 10))
	for _, nodes := range []int{5, 10, 30} {
		columns := must(randomNetwork(rng, nodes, 2).Sample(t.Context(), rng, 200))
		want := sortedArcs(must(Learn(t.Context(), columns, criterion.BIC)))
		slices.Reverse(columns)
		if got := sortedArcs(must(Learn(t.Context(), columns, criterion.BIC))); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

// Reversing the rows changes the last bits of every sum, as another processor would.
func TestRoundingDoesNotDecideTheArcs(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 12))
	for trial := range 20 {
		columns := must(randomNetwork(rng, []int{8, 40}[trial%2], 4).Sample(t.Context(), rng, 300))
		want := must(Learn(t.Context(), columns, criterion.BIC)).Class()
		for _, c := range columns {
			slices.Reverse(c.Values)
		}
		if got := must(Learn(t.Context(), columns, criterion.BIC)).Class(); !slices.Equal(got, want) {
			t.Errorf("trial %d: the arcs changed", trial)
		}
	}
}

func TestLearnRefuses(t *testing.T) {
	a := regress.Column{Name: "a", Values: []float64{1, 2, 4, 3}}
	for want, other := range map[string]regress.Column{
		`"a" and "b" are collinear`:          {Name: "b", Values: []float64{3, 5, 9, 7}},
		`"b" is constant`:                    {Name: "b", Values: []float64{0.1, 0.1, 0.1, 0.1}},
		`"b" has a missing value at index 3`: {Name: "b", Values: []float64{1, 2, 3, math.NaN()}},
		`"b" is text`:                        column.OfTexts("b", []string{"u", "v", "u", "v"}),
		`"a" is listed twice`:                a,
	} {
		_, err := Learn(t.Context(), []regress.Column{a, other}, criterion.BIC)
		wantError(t, err, want)
	}
	columns := must(onFourNodes("AB").Sample(t.Context(), rand.New(rand.NewPCG(1, 1)), 4))
	_, err := Learn(t.Context(), columns, criterion.BIC)
	wantError(t, err, "too few rows")
	for want, order := range map[string][]string{`lacks "D"`: {"A", "B", "C"}, `"A" twice`: {"A", "A"}, `"Z", which is not`: {"Z"}} {
		_, err := LearnOrdered(t.Context(), columns, order, criterion.BIC)
		wantError(t, err, want)
	}
}
