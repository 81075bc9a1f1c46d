package optim

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"litreport/theory/dense"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
)

// MaxParameters bounds the size of a problem for Minimize, whose Hessian takes time in its square.
const MaxParameters = 200

// ErrStart is returned if the function has no finite value at the starting point.
var ErrStart = errors.New("the function has no finite value at the start")

// A Minimum is a local minimum.
type Minimum struct {
	X     []float64
	Value float64
	// Hessian and its Inverse are nil at a kink, on a bound, and where the Hessian is singular.
	Hessian, Inverse [][]float64
}

// Minimize finds a local minimum of f near start, whatever the scale of each parameter. Where f is not defined it returns NaN or
// +Inf. It is an error if f falls without end or levels off, so that no point is the minimum.
//
// It goes in rounds: quasi-Newton and Newton steps, then gonum's Nelder-Mead if those find no smooth minimum, and then a look
// around, which either confirms the point or starts another round.
func Minimize(ctx context.Context, f func([]float64) float64, start []float64, bounds Bounds) (Minimum, error) {
	const rounds = 40
	if err := check(start, bounds); err != nil {
		return Minimum{}, err
	}
	m := newMinimiser(f, start, bounds)
	if !dense.IsFinite(m.best.Value) {
		return Minimum{}, ErrStart
	}
	if f(start) != m.best.Value {
		return Minimum{}, errors.New("the function gives two values for one point; make any random draws once, outside it")
	}
	for range rounds {
		before := m.best.Value
		inverse := m.round(ctx)
		if err := ctx.Err(); err != nil {
			return Minimum{}, err
		}
		if m.bottomless || floats.Norm(m.best.X, math.Inf(1)) > 1e50*size(floats.Norm(start, math.Inf(1))) {
			return Minimum{}, fmt.Errorf("the function has no minimum: it falls without end, past %.6g at %.6g", m.best.Value, m.best.X)
		}
		if inverse == nil && m.best.Value < before-m.noise() {
			continue
		}
		confirmed, err := m.lookAround(ctx, inverse)
		if confirmed && m.curved() && m.narrowness(inverse) > 1e6 {
			confirmed, err = m.followValley(ctx)
		}
		if err != nil {
			return Minimum{}, err
		}
		if confirmed {
			return m.minimum(inverse), ctx.Err()
		}
	}
	return Minimum{}, fmt.Errorf("the search did not converge: the function is still falling, past %.6g at %.6g, "+
		"and may have no minimum", m.best.Value, m.best.X)
}

func check(start []float64, b Bounds) error {
	if len(start) == 0 || len(start) > MaxParameters {
		return fmt.Errorf("there must be from 1 to %d parameters, not %d", MaxParameters, len(start))
	}
	for i, x := range start {
		if !b.allows(i, x) {
			return fmt.Errorf("the start %g is not within its bounds, %g and %g", x, b.Lower[i], b.Upper[i])
		}
	}
	return nil
}

type minimiser struct {
	Problem
	f     func([]float64) float64
	start []float64
	best  Point
	// curvatures has the second derivative along each coordinate, or 0 where there is none.
	curvatures []float64
	// bottomless says that the function has returned −Inf.
	bottomless bool
	// known holds values by the bits of their points. The differences for a gradient and for each Hessian meet the same ones.
	known map[string]float64
}

func newMinimiser(f func([]float64) float64, start []float64, bounds Bounds) *minimiser {
	m := &minimiser{f: f, start: start, curvatures: make([]float64, len(start)), known: map[string]float64{}}
	m.Problem = Problem{F: m.value, Steps: make([]float64, len(start)), Bounds: bounds}
	m.best = Point{X: slices.Clone(start), Value: f(start)}
	return m
}

func (m *minimiser) value(x []float64) (float64, []float64) {
	const mostNumbers = 1 << 18
	bits, _ := binary.Append(nil, binary.LittleEndian, x)
	value, isKnown := m.known[string(bits)]
	if !isKnown {
		if len(m.known)*len(x) > mostNumbers {
			clear(m.known)
		}
		value = m.f(x)
		m.known[string(bits)] = value
	}
	if !dense.IsFinite(value) {
		m.bottomless = m.bottomless || value < 0
		return math.Inf(1), nil
	}
	return value, nil
}

// noise is the change of the value that may be rounding error.
func (m *minimiser) noise() float64 { return 1e-13 * math.Abs(m.best.Value) }

// round improves the best point. It returns the inverse Hessian if that is now a smooth minimum.
func (m *minimiser) round(ctx context.Context) *mat.SymDense {
	m.descend(ctx)
	inverse := m.newton(ctx)
	if m.curved() && m.narrowness(inverse) > wide && !slices.Contains(m.pinned(m.best), true) {
		inverse = m.newtonAlongAxes(ctx)
	}
	if inverse == nil {
		m.simplex(ctx)
	}
	return inverse
}

// descend starts with rough differences, since the place at which they are measured is soon left behind.
func (m *minimiser) descend(ctx context.Context) {
	rough := m.Problem
	rough.oneSided = true
	m.measure(Problem.calibrateRoughly)
	search := NewSearch(m.best.X, m.guess())
	if !rough.Descend(ctx, search, m.noise()) {
		m.Descend(ctx, search, m.noise())
	}
	m.best = search.Point
}

// newton polishes the best point, and returns the inverse Hessian if that converges.
func (m *minimiser) newton(ctx context.Context) *mat.SymDense {
	// If the steps go far, the differences no longer suit the place, and are measured again.
	for range 3 {
		m.measure(Problem.calibrate)
		if !m.curved() {
			break
		}
		from := m.best.X
		at, inverse := m.Polish(ctx, from, m.noise())
		m.best = at
		if inverse == nil {
			break
		}
		if m.inSteps(floats.SubTo(make([]float64, len(from)), at.X, from)) < 1 && m.inSteps(times(inverse, at.Gradient)) < 0.1 {
			return inverse
		}
	}
	return nil
}

// measure sets the steps and curvatures for the best point.
func (m *minimiser) measure(calibrate func(p Problem, at Point, i int) (step, curvature float64)) {
	each := func(p Problem) {
		for i := range m.Steps {
			m.Steps[i], m.curvatures[i] = calibrate(p, m.best, i)
		}
	}
	each(m.Problem)
	if grain := m.grainHere(); grain > m.grain {
		coarser := m.Problem
		coarser.grain = grain
		each(coarser)
	}
	m.best = m.at(m.best.X)
}

// grainHere is 0 unless the value is next to nothing beside the rise along every coordinate, as that of a perfect fit is.
func (m *minimiser) grainHere() (grain float64) {
	for i, x := range m.best.X {
		c := math.Abs(m.curvatures[i])
		if !(math.Abs(m.best.Value) < 1e-10*c*size(x)*size(x)) {
			return 0
		}
		grain = max(grain, 1e-22*c*x*x) // which makes that step 1e-8 x
	}
	return grain
}

// guess returns one at the diagonal of the inverse Hessian.
func (m *minimiser) guess() []float64 {
	guess := make([]float64, len(m.Steps))
	for i, c := range m.curvatures {
		if c != 0 {
			guess[i] = 1 / math.Abs(c)
		} else if m.best.Gradient[i] != 0 {
			guess[i] = size(m.best.X[i]) / math.Abs(m.best.Gradient[i])
		}
	}
	return guess
}

// curved reports whether the function bends up along each coordinate that no bound holds.
func (m *minimiser) curved() bool {
	for i, pinned := range m.pinned(m.best) {
		if !pinned && m.curvatures[i] <= 0 {
			return false
		}
	}
	return true
}

// simplex runs the method of Nelder and Mead, which needs no derivatives, in relative changes of the best point.
func (m *minimiser) simplex(ctx context.Context) {
	origin, k := m.best.X, len(m.best.X)
	moved := func(change []float64) float64 {
		x := make([]float64, k)
		for i, from := range origin {
			x[i] = from + change[i]*max(math.Abs(from), 1e4*m.Steps[i])
		}
		m.clamp(x)
		value, _ := m.value(x)
		if value < m.best.Value {
			m.best = Point{X: x, Value: value}
		}
		return value
	}
	problem := optimize.Problem{Func: moved, Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() }}
	settings := optimize.Settings{FuncEvaluations: 2000 * k, Converger: &optimize.FunctionConverge{Iterations: 50 + 20*k}}
	// However it ends, the best point that it met is kept.
	_, _ = optimize.Minimize(problem, make([]float64, k), &settings, &optimize.NelderMead{})
	m.best = m.at(m.best.X)
}

func (m *minimiser) minimum(inverse *mat.SymDense) Minimum {
	found := Minimum{X: m.best.X, Value: m.best.Value}
	// Differences cannot tell a Hessian this close to singular from one that is.
	if m.narrowness(inverse) > 1e11 || slices.Contains(m.pinned(m.best), true) {
		return found
	}
	if hessian := invert(inverse); hessian != nil {
		found.Hessian, found.Inverse = rows(hessian), rows(inverse)
	}
	return found
}

func rows(m *mat.SymDense) [][]float64 {
	all := make([][]float64, m.SymmetricDim())
	for i := range all {
		all[i] = mat.Row(nil, i, m)
	}
	return all
}
