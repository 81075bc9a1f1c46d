package latent

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"litreport/theory/criterion"
	"litreport/theory/dense"
)

// A prior is a conjugate law of the components that treats them all alike. The weights are always uniform on the
// simplex. The order-restricted prior is K! times this one where the ranks increase, and 0 elsewhere.
type prior interface {
	fmt.Stringer
	// rank is the number by which components are ordered.
	rank(theta []float64) float64
	// logDensity is with respect to the parameters as their domains map them onto the real line.
	logDensity(components [][]float64) float64
	sample(k int, rng *rand.Rand) [][]float64
	// update returns ln ∫ prior × kernel for labelled observations, and the posterior chance that the ranks increase.
	update(groups []group) (logEvidence, inOrder float64)
}

// logPrior is the density of the order-restricted prior at a model that is in order, in the coordinates of model.moved.
func (m model) logPrior(p prior) float64 {
	total := logFactorials[m.k()-1] + logFactorials[m.k()] + p.logDensity(m.components)
	for _, a := range m.weights {
		total += dense.Log(a)
	}
	return total
}

var logFactorials = func() (table [MaxComponents + 1]float64) {
	for k := range table {
		table[k] = logGamma(float64(k + 1))
	}
	return table
}()

// logEvidence is ln Z(Xⁿ, Yⁿ), less the family's base.
func logEvidence(p prior, groups []group, symmetric bool) float64 {
	total, inOrder := p.update(groups)
	k, n := float64(len(groups)), 0.0
	for _, g := range groups {
		total += logGamma(g.n + 1)
		n += g.n
	}
	total += logGamma(k) - logGamma(n+k)
	if symmetric {
		return total
	}
	return total + logGamma(k+1) + math.Log(inOrder)
}

func byRank(p prior) func(a, b []float64) int {
	return func(a, b []float64) int { return cmp.Compare(p.rank(a), p.rank(b)) }
}

// narrowestGap is the least difference in rank between two components.
func narrowestGap(p prior, components [][]float64) float64 {
	ranks := each(components, p.rank)
	slices.Sort(ranks)
	gap := math.MaxFloat64
	for k := 1; k < len(ranks); k++ {
		gap = min(gap, ranks[k]-ranks[k-1])
	}
	return gap
}

// clearestOrder picks the prior whose ranks keep the components furthest apart, since the truth must lie well inside the ordered region.
func clearestOrder(components [][]float64, candidates ...prior) prior {
	return candidates[criterion.ArgMin(each(candidates, func(p prior) float64 { return -narrowestGap(p, components) }))]
}

// extent returns the middle and the width of the range of parameter j.
func extent(components [][]float64, j int) (centre, width float64) {
	values := each(components, func(theta []float64) float64 { return theta[j] })
	low, high := slices.Min(values), slices.Max(values)
	return (low + high) / 2, high - low
}

// A marginal is a smooth law on the real line, with its rough centre and scale.
type marginal struct {
	centre, scale float64
	logDensity    func(float64) float64
}

func normalMarginal(mean, sd float64) marginal {
	constant := -math.Log(sd) - logSqrt2Pi
	return marginal{mean, sd, func(t float64) float64 { return constant - (t-mean)*(t-mean)/(2*sd*sd) }}
}

func studentMarginal(centre, width, df float64) marginal {
	constant := -mathext.Lbeta(df/2, 0.5) - math.Log(width*math.Sqrt(df))
	return marginal{centre, width * math.Sqrt(df/(df-2)), func(t float64) float64 {
		return constant - (df+1)/2*math.Log1p((t-centre)*(t-centre)/(df*width*width))
	}}
}

// logOddsMarginal is the law of the log-odds of a Beta(a, b) variable.
func logOddsMarginal(a, b float64) marginal {
	constant := -mathext.Lbeta(a, b)
	return marginal{math.Log(a / b), math.Sqrt(1/a + 1/b), func(t float64) float64 {
		return constant + a*t - (a+b)*math.Log1p(math.Exp(t))
	}}
}

// gamma is the law with density proportional to x^(shape−1)·exp(−rate·x), and logMass the logarithm of that function's integral.
type gamma struct{ shape, rate float64 }

func (g gamma) String() string   { return fmt.Sprintf("Gamma(shape %.4g, rate %.4g)", g.shape, g.rate) }
func (g gamma) logMass() float64 { return logGamma(g.shape) - g.shape*math.Log(g.rate) }

func (g gamma) draw(rng *rand.Rand) float64 {
	return distuv.Gamma{Alpha: g.shape, Beta: g.rate, Src: rng}.Rand()
}

// ofLog is the law of the variable's logarithm.
func (g gamma) ofLog() marginal {
	constant := -g.logMass()
	return marginal{math.Log(g.shape / g.rate), 1 / math.Sqrt(g.shape), func(t float64) float64 {
		return constant + g.shape*t - g.rate*math.Exp(t)
	}}
}

// average is the mean of f by the trapezoid rule.
func (m marginal) average(f func(float64) float64) float64 {
	var sum, mass float64
	for z := -8.0; z <= 5; z++ {
		t := m.centre + z*m.scale
		density := math.Exp(m.logDensity(t))
		sum, mass = sum+density*f(t), mass+density
	}
	return sum / mass
}

// chanceInOrder is P(T_1 < … < T_K) for independent variables. With F_0 = 1, it is the limit of
// F_k(t) = ∫ f_k·F_(k−1) up to t, found by Simpson's rule on a grid that is fine near each centre.
func chanceInOrder(laws []marginal) float64 {
	if surelyInOrder(laws) {
		return 1
	}
	var ends []float64
	for _, law := range laws {
		for _, offset := range widening() {
			ends = append(ends, law.centre+law.scale*offset)
		}
	}
	dense.Sort(ends)
	// Even entries belong to the ends of the intervals, and odd ones to their middles.
	below := slices.Repeat([]float64{1}, 2*len(ends)-1)
	for _, law := range laws {
		integrand := func(j int) float64 { return below[j] * dense.Exp(law.logDensity((ends[j/2]+ends[(j+1)/2])/2)) }
		left := integrand(0)
		below[0] = 0
		for j := 2; j < len(below); j += 2 {
			width, middle, right := ends[j/2]-ends[j/2-1], integrand(j-1), integrand(j)
			below[j-1] = below[j-2] + max(0, width*(5*left+8*middle-right)/24)
			below[j] = below[j-2] + width*(left+4*middle+right)/6
			left = right
		}
	}
	return min(max(below[len(below)-1], tiny), 1)
}

// widening returns points about 0 that lie ever further apart.
var widening = sync.OnceValue(func() (points []float64) {
	for u := -60; u <= 60; u++ {
		points = append(points, math.Sinh(float64(u)/10))
	}
	return points
})

func surelyInOrder(laws []marginal) bool {
	for k := 1; k < len(laws); k++ {
		if laws[k].centre-laws[k-1].centre < 12*math.Hypot(laws[k].scale, laws[k-1].scale) {
			return false
		}
	}
	return true
}

func logGamma(x float64) float64 {
	value, _ := math.Lgamma(x)
	return value
}
