package latent

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mathext"

	"litreport/theory/law"
)

// binomial counts the successes in a known number of trials. It is also its own prior, uniform on each probability.
type binomial struct{ trials float64 }

var binomialParameters = []parameter{{name: "probability", domain: probability}}

func (binomial) parameters() []parameter  { return binomialParameters }
func (binomial) dim() int                 { return 1 }
func (b binomial) admits(x float64) error { return checkCount(x, b.trials) }

// identifies applies Teicher's (1963) condition: the trials+1 probabilities must fix 2k−1 parameters.
func (b binomial) identifies(k int) error {
	if b.trials < 1 || b.trials > maxCount {
		return fmt.Errorf("a binomial mixture needs trials, a whole number from 1 to %g", maxCount)
	}
	if b.trials < float64(2*k-1) {
		return fmt.Errorf("%w: %d binomial components need at least %d trials, not %g", ErrUnidentifiable, k, 2*k-1, b.trials)
	}
	return nil
}

func (b binomial) spread(theta []float64) float64 {
	return math.Sqrt(b.trials * theta[0] * (1 - theta[0]))
}

func (b binomial) logBase(x []float64) float64 {
	return logGamma(b.trials+1) - logGamma(x[0]+1) - logGamma(b.trials-x[0]+1)
}

func (b binomial) logKernel(theta, x, out []float64) {
	success, failure := math.Log(theta[0]), math.Log1p(-theta[0])
	for i, v := range x {
		out[i] = v*success + (b.trials-v)*failure
	}
}

func (b binomial) score(theta, x []float64, out [][]float64) {
	for i, v := range x {
		out[0][i] = v/theta[0] - (b.trials-v)/(1-theta[0])
	}
}

func (b binomial) information(theta []float64) []float64 {
	return []float64{b.trials / (theta[0] * (1 - theta[0]))}
}

func (b binomial) estimate(groups []group) [][]float64 {
	return each(groups, func(g group) []float64 { return []float64{min(max(g.mean[0]/b.trials, edge), 1-edge)} })
}

func (b binomial) draw(theta []float64, rng *rand.Rand, x []float64) {
	x[0] = law.Binomial(b.trials, theta[0], rng)
}

func (b binomial) nodes(components [][]float64, level accuracy) sample {
	return integers(each(components, func(theta []float64) window { return window{b.trials * theta[0], b.spread(theta)} }), b.trials, level)
}

func (b binomial) prior([][]float64) prior    { return b }
func (binomial) String() string               { return "uniform probabilities" }
func (binomial) rank(theta []float64) float64 { return theta[0] }

func (binomial) logDensity(components [][]float64) (total float64) {
	for _, theta := range components {
		total += math.Log(probability.slope(theta[0]))
	}
	return total
}

func (binomial) sample(k int, rng *rand.Rand) [][]float64 {
	return times(k, func() []float64 { return []float64{rng.Float64()} })
}

func (b binomial) update(groups []group) (logEvidence, inOrder float64) {
	ranks := make([]marginal, len(groups))
	for k, g := range groups {
		successes, failures := 1+g.n*g.mean[0], 1+g.n*(b.trials-g.mean[0])
		logEvidence += mathext.Lbeta(successes, failures)
		ranks[k] = logOddsMarginal(successes, failures)
	}
	return logEvidence, chanceInOrder(ranks)
}
