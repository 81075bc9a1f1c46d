package latent

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"litreport/theory/dense"
)

// A Posterior is what Bayes' rule makes of unlabelled observations under the order-restricted prior.
type Posterior struct {
	// LogEvidence is ln Z(Xⁿ), which is the same under the symmetric prior.
	LogEvidence float64
	// Labels has p(y_i = k | Xⁿ) in row i and column k.
	Labels *mat.Dense
	// Predictive has p(x, y = k | Xⁿ) in column k, with a row for each new point. It is nil if there are none.
	Predictive *mat.Dense
	// EffectiveDraws is (Σw)²/Σw² for the importance weights. The error of LogEvidence is about 1/√EffectiveDraws.
	EffectiveDraws float64
	// Prior describes the prior of the components.
	Prior string
}

// MaxDraws bounds the draws of one importance sample.
const MaxDraws = 10_000_000

// Integrate finds the posterior for observations x by importance sampling, and its prediction at the points fresh.
// The mixture m gives the family, the number of components, the scale of the prior and the order of the labels.
func Integrate(ctx context.Context, rng *rand.Rand, m Mixture, x, fresh []float64, draws int) (Posterior, error) {
	truth, data, err := m.observing(x)
	if err != nil {
		return Posterior{}, err
	}
	if err := checkObservations(truth.family, fresh); err != nil {
		return Posterior{}, err
	}
	if draws < 1 || draws > MaxDraws {
		return Posterior{}, fmt.Errorf("the draws must be from 1 to %d, not %d", MaxDraws, draws)
	}
	p, place, err := truth.orderedPrior()
	if err != nil {
		return Posterior{}, err
	}
	table := tabulate(x, data.dim).abridged()
	starts := []model{truth, splits(table, truth.k())[0].model(truth.family, table, truth.k())}
	b, err := objective{data, p}.integrate(ctx, starts, importance(draws, rng), fresh)
	if err != nil {
		return Posterior{}, err
	}
	inPlace := func(byRank [][]float64) *mat.Dense {
		return columns(each(place, func(k int) []float64 { return byRank[k] }))
	}
	posterior := Posterior{b.logEvidence + data.logBase(truth.family), inPlace(b.label), nil, b.effective, p.String()}
	if len(fresh) > 0 {
		posterior.Predictive = inPlace(b.joint)
		posterior.Predictive.Apply(func(i, _ int, v float64) float64 {
			return v * math.Exp(b.logUnit[i]+truth.family.logBase(fresh[i*data.dim:(i+1)*data.dim]))
		}, posterior.Predictive)
	}
	return posterior, nil
}

// LogEvidence returns ln Z(Xⁿ, Yⁿ) for labelled observations, under the prior of Integrate or under its symmetric form.
func LogEvidence(m Mixture, x []float64, labels []int, symmetric bool) (float64, error) {
	truth, data, err := m.observing(x)
	if err != nil {
		return 0, err
	}
	if len(labels) != data.len() {
		return 0, fmt.Errorf("there are %d labels for %d observations", len(labels), data.len())
	}
	if i := slices.IndexFunc(labels, func(k int) bool { return k < 0 || k >= truth.k() }); i >= 0 {
		return 0, fmt.Errorf("the label at index %d must be from 0 to %d, not %d", i, truth.k()-1, labels[i])
	}
	p, place, err := truth.orderedPrior()
	if err != nil {
		return 0, err
	}
	groups := data.groups(each(labels, func(k int) int { return place[k] }), truth.k())
	return logEvidence(p, groups, symmetric) + data.logBase(truth.family), nil
}

// orderedPrior returns the prior that suits a true model, and the place of each of its components in the prior's order.
func (m model) orderedPrior() (prior, []int, error) {
	p := m.family.prior(m.components)
	if !(narrowestGap(p, m.components) > 0) {
		return nil, nil, errors.New("no single parameter differs between all the components, so the prior cannot put them in order")
	}
	ranks := each(m.components, p.rank)
	sorted := slices.Sorted(slices.Values(ranks))
	return p, each(ranks, func(rank float64) int { return slices.Index(sorted, rank) }), nil
}

// beliefs are averages over the posterior, indexed by label and then by point. Densities omit the family's base.
type beliefs struct {
	logEvidence float64
	effective   float64
	label       [][]float64 // p(y_i | Xⁿ)
	joint       [][]float64 // p(x, y | Xⁿ) at each new point, in units of exp(logUnit), since a kernel may overflow
	logUnit     []float64
}

var errNoPosterior = errors.New("the posterior could not be integrated: no node fell where it has mass; use more draws")

// mode returns the highest point of the posterior that the starts lead to, with its components in order.
func (o objective) mode(ctx context.Context, starts []model) (summit, error) {
	top, err := o.best(ctx, starts)
	if err != nil {
		return summit{}, err
	}
	if !top.usable() {
		return summit{}, errNoPosterior
	}
	return o.at(ctx, top.sorted(byRank(o.prior)))
}

// integrate centres a rule on the posterior's mode, shapes it by the curvature there, and keeps the nodes that are in order.
func (o objective) integrate(ctx context.Context, starts []model, nodes rule, fresh []float64) (beliefs, error) {
	mode, err := o.mode(ctx, starts)
	if err != nil {
		return beliefs{}, err
	}
	root, _, ok := mode.root(0)
	if !ok {
		return beliefs{}, errNoPosterior
	}
	k, compare := mode.k(), byRank(o.prior)
	seen, unseen := newDensities(mode.model, padded(o.data.x, o.data.dim)), newDensities(mode.model, padded(fresh, o.data.dim))
	b := beliefs{label: grid(k, len(seen.logUnit)), joint: grid(k, len(unseen.logUnit)), logUnit: unseen.logUnit}
	room := dense.Borrow(3, len(seen.logUnit))
	defer room.Release()
	marginal, spare, counts := room.Rows[0], room.Rows[1], room.Rows[2]
	copy(counts, o.data.weight)
	atMode := f64.DotProduct(counts, seen.logUnit)
	var mass, squares float64 // of the weights, in units of exp(largest)
	largest := math.Inf(-1)
	for m, logWeight := range nodes(newFrame(mode.model, root, o.prior)) {
		if err := ctx.Err(); err != nil {
			return beliefs{}, err
		}
		if !slices.IsSortedFunc(m.components, compare) {
			continue
		}
		seen.moveTo(m)
		seen.mix(marginal, m.weights)
		f64.Log(spare, marginal)
		logWeight += atMode + f64.DotProduct(counts, spare)
		if !(logWeight > largest-30) { // Negligible, or so far out that a parameter has overflowed.
			continue
		}
		if logWeight > largest {
			shrink := math.Exp(largest - logWeight)
			b.scale(shrink)
			mass, squares, largest = mass*shrink, squares*shrink*shrink, logWeight
		}
		weight := dense.Exp(logWeight - largest)
		mass, squares = mass+weight, squares+weight*weight
		unseen.moveTo(m)
		for k, a := range m.weights {
			f64.Div(spare, seen.rows[k], marginal)
			f64.AddScaled(b.label[k], weight*a, spare)
			f64.AddScaled(b.joint[k], weight*a, unseen.rows[k])
		}
	}
	if mass == 0 {
		return beliefs{}, errNoPosterior
	}
	b.logUnit = b.logUnit[:len(fresh)/o.data.dim]
	for k := range b.label {
		b.label[k], b.joint[k] = b.label[k][:o.data.len()], b.joint[k][:len(b.logUnit)]
	}
	b.scale(1 / mass)
	b.logEvidence, b.effective = largest+math.Log(mass), mass*mass/squares
	return b, nil
}

func (b beliefs) scale(by float64) {
	for k := range b.label {
		floats.Scale(by, b.label[k])
		floats.Scale(by, b.joint[k])
	}
}
