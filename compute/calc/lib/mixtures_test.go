package lib

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"litreport/internal/result"
)

const someMixtures = `
q = mixture("gauss_unit", [0.4, 0.6], [-1.5, 1.5])
plane = mixture("gauss2d_unit", [0.4, 0.6], [[0, 0], [2, 2]])
coins = mixture("binomial", [0.4, 0.6], [[0.25], [0.7]], trials=10)
`

func TestLatentChecksHold(t *testing.T) {
	for _, code := range []string{
		`c = kl_coefficients(q); close([c.ml, c.bayes, c.dim], [1.9028039873678309, 1.1213695139859792, 3])`,
		`close(fisher(q).complete, diag([1 / 0.24, 0.4, 0.6]))`,
		`close(coins.pdf(3), 0.4 * binomial(10, 0.25).pdf(3) + 0.6 * binomial(10, 0.7).pdf(3))`,
		`close(plane.labels([1, 1]), [0.4, 0.6])`,
		`close(plane.pdf([[1, 1], [0, 3]])[1], plane.pdf([0, 3]))`,
		`close([q.components[1][0], q.components[1, 0]], [1.5, 1.5])`,
		`s = q.sample(20000, labels=True); agrees(s.x[s.y == 1], 1.5)`,
		`x = plane.sample(300); f = fit_mixture(frame({"u": x.T[0], "v": x.T[1]}), 2, "gauss2d_unit"); close(f.loglik, sum(log(f.pdf(x))))`,
		`f = fit_mixture(q.sample(300), 2); close(kl_coefficients(f).ml, kl_coefficients(mixture(f.family, f.weights, f.components)).ml)`,
		`agrees(kl_study(q, 1600, 300).bayes.joint, kl_coefficients(q).bayes)`,
		`close(mixture_evidence(coins, [3], [0], prior="symmetric"), log(1 / 22))`,
		`close(mixture_posterior(coins, [3]).log_evidence, log(1 / 11), atol=0.05)`,
	} {
		run, err := runAndShow(t, someMixtures+code)
		if err != nil || run.Outputs[0].Check.Verdict != result.Holds {
			t.Errorf("%s: %v, %+v", code, err, run.Outputs)
		}
	}
}

func TestLatentResultsHaveATableAndAFigure(t *testing.T) {
	for _, code := range []string{
		"q", "plane", "coins", "fisher(plane)", "kl_coefficients(coins)", "mixture_posterior(q, [-1, 0, 2])",
		"fit_mixture(q.sample(200), 2)", `fit_mixture(plane.sample(200), 2, "gauss2d_unit")`, `fit_mixture(coins.sample(200), 2, "binomial", 10)`,
		"kl_study(q, 800, 5)", `kl_study(q, 800, 5, prior="symmetric")`,
	} {
		run, err := runAndShow(t, someMixtures+fmt.Sprintf("result = %s\n[result, plot(result)]", code))
		if err != nil || run.Outputs[0].Table == nil || run.Outputs[len(run.Outputs)-1].Figure == nil {
			t.Errorf("%s: %v, %+v", code, err, run.Outputs)
		}
	}
}

func TestLatentFaultsAreNamed(t *testing.T) {
	const zeros = `fit_mixture([0, 0, 0, 0, 0, 4, 5, 6, 7], 2, "poisson")`
	for code, want := range map[string]string{
		`mixture("gauss_unit", [0.5, 0.6], [0, 1])`:      "must sum to 1",
		`mixture("gauss_unit", [0.5, 0.5], [1, 1])`:      "components 0 and 1 are equal",
		`mixture("gauss_unit", [0, 1], [0, 1])`:          "zero weight",
		`mixture("binomial", [0.5, 0.5], [0.2, 0.6], 2)`: "at least 3 trials",
		`mixture("gauss_unit", [0.5, 0.5], ["a", 1])`:    "component 0",
		`fisher([1, 2])`: "want a mixture",
		`fit_mixture([1, 2, 3, 4], 2, "gauss2d_unit")`:               "2 columns",
		`kl_study(q, 100, 10, prior="flat")`:                         `"ordered" or "symmetric"`,
		`mixture_evidence(q, [1, 2], [0, 2])`:                        "from 0 to 1",
		zeros:                                                        "on a boundary: the rate of component 0 tends to 0",
		"kl_coefficients(" + zeros + ")":                             "the theory does not apply",
		`kl_study(mixture("poisson", [0.5, 0.5], [0.1, 3]), 15, 10)`: "of 10 replicates have no regular maximum",
	} {
		run, err := runAndShow(t, someMixtures+code)
		said := []string{fmt.Sprint(err), fmt.Sprint(run.Warnings)}
		if !slices.ContainsFunc(said, func(text string) bool { return strings.Contains(text, want) }) {
			t.Errorf("%s: got %q, want %q", code, said, want)
		}
	}
}
