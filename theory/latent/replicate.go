package latent

import (
	"context"
	"math"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"litreport/theory/dense"
	"litreport/theory/montecarlo"
)

const (
	generalizationTask = iota
	jointTask
	marginalTask
	predictiveTask
	tasks
)

// losses hold 2n × one method's divergence from the truth on one sample, and a control variate of mean 0, by task.
type losses struct {
	Loss, Control [tasks]float64
	Undefined     bool
}

type outcome struct {
	ML, Bayes losses
	Effective float64
}

// run is one replicate.
func (e *experiment) run(ctx context.Context, stream montecarlo.Stream) (outcome, error) {
	rng := stream.Generator()
	x, _ := e.truth.draw(&rng.Rand, e.n)
	data := e.condense(tabulate(x, e.truth.family.dim()))
	atTruth, err := e.truth.sums(ctx, data)
	if err != nil {
		return outcome{}, err
	}
	var o outcome
	o.ML.Control = e.controls.observed(atTruth.score)
	o.Bayes.Control = o.ML.Control
	truth := e.truth.classify(data.x)

	starts := []model{e.truth}
	fit, ok, err := e.fit(ctx, data)
	if err != nil {
		return outcome{}, err
	}
	if o.ML.Undefined = !ok; ok {
		o.ML.Loss = e.losses(data, truth, fit.classify(data.x), fit.classify(e.fresh.x))
		if e.worth < onePeak {
			starts = append(starts, fit)
		}
	}

	b, err := objective{data, e.prior}.integrate(ctx, starts, e.nodes(stream.Child(0).Rand()), e.fresh.x)
	if err != nil {
		return outcome{}, err
	}
	o.Effective = b.effective
	o.Bayes.Loss = e.losses(data, truth, e.law(b.label, nil), e.law(b.joint, b.logUnit))
	// ln q(Y|X)/p(Y|X) = ln q(X,Y)/Z(X,Y) − ln q(X)/Z(X).
	logRatio, control := e.labelled(rng, unweighted(x, data.dim))
	o.Bayes.Loss[jointTask] = 2 * (logRatio - (atTruth.logKernel - b.logEvidence))
	o.Bayes.Control[jointTask] = o.ML.Control[generalizationTask] - control
	return o, nil
}

// fit returns the maximum-likelihood estimate in the prior's order, if it is regular.
func (e *experiment) fit(ctx context.Context, data sample) (model, bool, error) {
	guesses := splits(data, e.truth.k())
	if e.worth >= onePeak {
		guesses = guesses[:1]
	}
	starts := append(each(guesses, func(s start) model { return s.model(e.truth.family, data, e.truth.k()) }), e.truth)
	top, err := objective{data: data}.best(ctx, starts)
	if err != nil || !top.usable() || top.boundary(e.n) != "" {
		return model{}, false, err
	}
	return top.sorted(byRank(e.prior)), true, nil
}

// law turns averages over the ordered posterior into a classification. The symmetric posterior is the ordered one
// averaged over all relabellings, which spreads each point's mass evenly.
func (e *experiment) law(mass [][]float64, logUnit []float64) classification {
	c := newClassification(len(mass), len(mass[0]))
	for k, row := range mass {
		for i, v := range row {
			c.logJoint[k][i] = max(v, tiny)
		}
		f64.LogInPlace(c.logJoint[k])
		if logUnit != nil {
			floats.Add(c.logJoint[k], logUnit)
		}
	}
	c.normalise()
	if e.symmetric {
		for _, row := range c.logJoint {
			copy(row, c.logMarginal)
			floats.AddConst(-math.Log(float64(len(mass))), row)
		}
		c.normalise()
	}
	return c
}

// losses compares an estimate with the truth at the observations and at a new one.
// The joint loss is that of independent labels, as maximum likelihood's are.
func (e *experiment) losses(data sample, truth, seen, fresh classification) (loss [tasks]float64) {
	for i, w := range e.fresh.weight {
		loss[generalizationTask] += 2 * float64(e.n) * w * (e.freshTruth.logMarginal[i] - fresh.logMarginal[i])
	}
	loss[marginalTask] = 2 * labelDivergence(data.weight, truth, seen)
	loss[jointTask] = loss[marginalTask]
	loss[predictiveTask] = 2 * float64(e.n) * labelDivergence(e.fresh.weight, e.freshTruth, fresh)
	return loss
}

// labelDivergence is Σ_i weight_i·KL(q(y|x_i) ‖ p(y|x_i)).
func labelDivergence(weight []float64, q, p classification) (total float64) {
	for k, label := range q.label {
		for i, w := range weight {
			if label[i] > 0 {
				total += w * label[i] * ((q.logJoint[k][i] - q.logMarginal[i]) - (p.logJoint[k][i] - p.logMarginal[i]))
			}
		}
	}
	return total
}

// labelled averages ln q(X,Y)/Z(X,Y), and its control variate, over a few draws of the labels from q(Y|X).
func (e *experiment) labelled(rng *montecarlo.Generator, data sample) (logRatio, control float64) {
	const draws = 4
	room := dense.Borrow(2*e.truth.k()+2, data.len())
	defer room.Release()
	truth, labels := classificationIn(room.Rows[1:]), make([]int, data.len())
	e.truth.classifyInto(truth, data.x)
	for range draws {
		truth.pickLabels(rng, labels, room.Rows[0])
		groups := data.groups(labels, e.truth.k())
		atTruth := e.truth.labelledSums(groups)
		logRatio += (atTruth.logKernel - logEvidence(e.prior, groups, e.symmetric)) / draws
		control += e.controls.complete.at(atTruth.score) / draws
	}
	return logRatio, control
}

// A form is the statistic uᵀAu − Tr(A·Cov u) of a summed score u, which has mean 0 at every n.
type form struct {
	matrix *mat.Dense
	mean   float64
}

func (f form) at(score []float64) float64 {
	return floats.Dot(score, transposedTimes(f.matrix, score)) - f.mean
}

// controls are the leading terms of the losses: with A = I_X⁻¹, with A = I_X⁻¹(I_XY − I_X)I_X⁻¹,
// and for the complete score with A = I_XY⁻¹.
type controls struct{ generalization, labels, complete form }

func newControls(truth model, in information, n int) (controls, error) {
	observedRoot, ok := inverseRoot(in.observed)
	completeRoot, alsoOK := inverseRoot(in.complete)
	if !ok || !alsoOK {
		return controls{}, errOverflow
	}
	var observedInverse, completeInverse mat.Dense
	observedInverse.Mul(observedRoot, observedRoot.T())
	completeInverse.Mul(completeRoot, completeRoot.T())
	centred := func(a, covariance *mat.Dense) form {
		var expected mat.Dense
		expected.Mul(a, covariance)
		f := form{sandwich(a, mat.DenseCopyOf(truth.jacobian(natural).T())), mat.Trace(&expected)}
		f.matrix.Scale(1/float64(n), f.matrix)
		return f
	}
	return controls{
		centred(&observedInverse, in.observed),
		centred(sandwich(in.missing, &observedInverse), in.observed),
		centred(&completeInverse, in.complete),
	}, nil
}

func (c controls) observed(score []float64) [tasks]float64 {
	labels := c.labels.at(score)
	return [tasks]float64{c.generalization.at(score), labels, labels, labels}
}
