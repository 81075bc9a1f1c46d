package latent

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"

	"litreport/theory/dense"
	"litreport/theory/montecarlo"
)

// A model is a Mixture that has been checked, or a step of a fit. It is never changed in place, but for the node of a rule.
//
// Its parameter w lists the first K−1 weights, then each component's own parameters, then the shared ones.
type model struct {
	family     family
	weights    []float64
	components [][]float64
}

func (m model) k() int { return len(m.weights) }

// dim is the length of w.
func (m model) dim() int { return m.index(m.k()-1, len(m.components[0])-1) + 1 }

// index is the place in w of parameter j of component k.
func (m model) index(k, j int) int { return indexAmong(m.family.parameters(), m.k(), k, j) }

func indexAmong(parameters []parameter, components, k, j int) int {
	own := len(parameters)
	for own > 0 && parameters[own-1].shared {
		own--
	}
	if j >= own {
		k = components - 1
	}
	return components - 1 + k*own + j
}

// moved returns the model after a step in free coordinates: ln(a_k/a_K) for the weights, and for each other parameter
// its domain's map onto the real line.
func (m model) moved(step []float64) model {
	next := m.blank()
	m.moveInto(next, step)
	return next
}

// blank returns room for a model of the same shape.
func (m model) blank() model {
	return model{m.family, make([]float64, m.k()), grid(m.k(), len(m.components[0]))}
}

func (m model) moveInto(next model, step []float64) {
	copy(next.weights, m.weights)
	for k := range m.k() - 1 {
		next.weights[k] *= dense.Exp(step[k])
	}
	floats.Scale(1/sum(next.weights), next.weights)
	parameters := m.family.parameters()
	for j, p := range parameters {
		for k, theta := range m.components {
			next.components[k][j] = p.domain.moved(theta[j], step[indexAmong(parameters, m.k(), k, j)])
		}
	}
}

// stepTo is the step that moves m to other.
func (m model) stepTo(other model) []float64 {
	step, last := make([]float64, m.dim()), m.k()-1
	for k := range last {
		step[k] = math.Log(other.weights[k] / other.weights[last] * m.weights[last] / m.weights[k])
	}
	for j, p := range m.family.parameters() {
		for k, theta := range m.components {
			step[m.index(k, j)] = p.domain.stepTo(theta[j], other.components[k][j])
		}
	}
	return step
}

// sorted returns the same law with its components in the given order.
func (m model) sorted(compare func(a, b []float64) int) model {
	order := make([]int, m.k())
	for k := range order {
		order[k] = k
	}
	slices.SortStableFunc(order, func(k, l int) int { return compare(m.components[k], m.components[l]) })
	return model{
		m.family,
		each(order, func(k int) float64 { return m.weights[k] }),
		each(order, func(k int) []float64 { return m.components[k] }),
	}
}

// coincide finds two components whose parameters are all within so many standard errors of a single observation.
func (m model) coincide(within float64) (k, l int, found bool) {
	for l, theta := range m.components {
		information := m.family.information(theta)
		for k, other := range m.components[:l] {
			near := true
			for j := range theta {
				near = near && math.Abs(theta[j]-other[j]) <= within/math.Sqrt(information[j*len(theta)+j])
			}
			if near {
				return k, l, true
			}
		}
	}
	return 0, 0, false
}

func (m model) draw(rng *rand.Rand, n int) (x []float64, labels []int) {
	dim := m.family.dim()
	x, labels = make([]float64, n*dim), make([]int, n)
	for i := range labels {
		labels[i] = pick(rng, m.weights)
		m.family.draw(m.components[labels[i]], rng, x[i*dim:(i+1)*dim])
	}
	return x, labels
}

// pick draws an outcome with the given chances.
func pick(rng *rand.Rand, chances []float64) (outcome int) {
	u := rng.Float64()
	for _, chance := range chances[:len(chances)-1] {
		u -= chance
		outcome += dense.OneIf(u >= 0)
	}
	return outcome
}

// pickLabels does as pick for each point in turn, with the chances p(y|x). It overwrites room, which is as long as labels.
func (c classification) pickLabels(rng *montecarlo.Generator, labels []int, room []float64) {
	rng.Uniforms(room)
	clear(labels)
	for _, chances := range c.label[:len(c.label)-1] {
		f64.Sub(room, room, chances)
		for i, u := range room {
			labels[i] += dense.OneIf(u >= 0)
		}
	}
}

// A classification is a law of (x, y) at some points, indexed by label and then by point. Densities omit the family's base.
type classification struct {
	logJoint    [][]float64 // ln p(x, y)
	label       [][]float64 // p(y|x)
	logMarginal []float64   // ln p(x)
}

func newClassification(k, n int) classification {
	return classificationIn(grid(2*k+1, n))
}

// classificationIn uses 2k + 1 rows.
func classificationIn(rows [][]float64) classification {
	k := len(rows) / 2
	return classification{rows[:k], rows[k : 2*k], rows[2*k]}
}

func (m model) classify(x []float64) classification {
	c := newClassification(m.k(), len(x)/m.family.dim())
	m.classifyInto(c, x)
	return c
}

func (m model) classifyInto(c classification, x []float64) {
	m.logJointInto(c.logJoint, x)
	c.normalise()
}

func (m model) logJointInto(out [][]float64, x []float64) {
	for k, theta := range m.components {
		m.family.logKernel(theta, x, out[k])
		f64.AddScalar(out[k], out[k], dense.Log(m.weights[k]))
	}
}

// normalise fills in the rest from logJoint. A study spends much of its time here, so it takes its logarithms and divides
// with vector instructions, a stretch of points at a time.
func (c classification) normalise() {
	const stretch = 256
	room := dense.Borrow(2, 2*min(stretch, len(c.logMarginal)))
	defer room.Release()
	for from := 0; from < len(c.logMarginal); from += stretch {
		to := min(from+stretch, len(c.logMarginal))
		largest, totals, spare := c.logMarginal[from:to], room.Rows[0][:to-from], room.Rows[1][:to-from]
		copy(largest, c.logJoint[0][from:])
		for _, row := range c.logJoint[1:] {
			for i, v := range row[from:to] {
				largest[i] = max(largest[i], v)
			}
		}
		clear(totals)
		for k, row := range c.logJoint {
			ratios := c.label[k][from:to]
			f64.Sub(ratios, row[from:to], largest)
			if dense.FirstNaN(ratios) >= 0 {
				levelTies(ratios, row[from:to], largest)
			}
			dense.Exps(ratios, room.Rows[1])
			f64.Add(totals, totals, ratios)
		}
		f64.Log(spare, totals)
		f64.Add(largest, largest, spare)
		f64.Reciprocal(spare, totals)
		for _, row := range c.label {
			f64.Mul(row[from:to], row[from:to], spare)
		}
	}
}

// levelTies makes the gaps between equal numbers zero, also where those are infinite.
func levelTies(gaps, a, b []float64) {
	for i := range gaps {
		if a[i] == b[i] {
			gaps[i] = 0
		}
	}
}
