package latent

import (
	"fmt"
	"math"
	"math/rand/v2"

	"litreport/theory/law"
)

// poisson is the Poisson law with an unknown rate.
type poisson struct{}

var poissonParameters = []parameter{{name: "rate", domain: intensity}}

func (poisson) parameters() []parameter               { return poissonParameters }
func (poisson) dim() int                              { return 1 }
func (poisson) identifies(int) error                  { return nil }
func (poisson) admits(x float64) error                { return checkCount(x, 2*maxCount) }
func (poisson) spread(theta []float64) float64        { return math.Sqrt(theta[0]) }
func (poisson) logBase(x []float64) float64           { return -logGamma(x[0] + 1) }
func (poisson) information(theta []float64) []float64 { return []float64{1 / theta[0]} }

func (poisson) logKernel(theta, x, out []float64) {
	logRate := math.Log(theta[0])
	for i, v := range x {
		out[i] = v*logRate - theta[0]
	}
}

func (poisson) score(theta, x []float64, out [][]float64) {
	for i, v := range x {
		out[0][i] = (v - theta[0]) / theta[0]
	}
}

func (poisson) estimate(groups []group) [][]float64 {
	return each(groups, func(g group) []float64 { return []float64{max(g.mean[0], edge)} })
}

func (poisson) draw(theta []float64, rng *rand.Rand, x []float64) {
	x[0] = law.Poisson(theta[0], rng)
}

func (p poisson) nodes(components [][]float64, level accuracy) sample {
	return integers(each(components, func(theta []float64) window { return window{theta[0], p.spread(theta)} }), math.Inf(1), level)
}

// ratePrior gives each rate a gamma law.
type ratePrior struct{ gamma }

func (poisson) prior(components [][]float64) prior {
	centre, _ := extent(components, 0)
	return ratePrior{gamma{1, 1 / centre}}
}

func (p ratePrior) String() string             { return fmt.Sprintf("rates from %v", p.gamma) }
func (ratePrior) rank(theta []float64) float64 { return theta[0] }

func (p ratePrior) logDensity(components [][]float64) (total float64) {
	ofLog := p.ofLog()
	for _, theta := range components {
		total += ofLog.logDensity(math.Log(theta[0]))
	}
	return total
}

func (p ratePrior) sample(k int, rng *rand.Rand) [][]float64 {
	return times(k, func() []float64 { return []float64{p.draw(rng)} })
}

func (p ratePrior) update(groups []group) (logEvidence, inOrder float64) {
	ranks := make([]marginal, len(groups))
	for k, g := range groups {
		posterior := gamma{p.shape + g.n*g.mean[0], p.rate + g.n}
		logEvidence += posterior.logMass() - p.logMass()
		ranks[k] = posterior.ofLog()
	}
	return logEvidence, chanceInOrder(ranks)
}
