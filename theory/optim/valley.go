package optim

import (
	"context"
	"math"

	"litreport/theory/dense"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// wide is the narrowness up to which there is no valley to speak of.
const wide = 100

// narrowness returns how many times more the function bends along a coordinate than along the floor of its valley. Differences
// along the coordinates lose that factor of their accuracy.
func (m *minimiser) narrowness(inverse *mat.SymDense) float64 {
	if inverse == nil {
		return math.Inf(1)
	}
	var most float64
	for i, c := range m.curvatures {
		most = max(most, c*inverse.At(i, i))
	}
	return most
}

// axes returns as columns the principal directions of the Hessian, from the least curved, or nil if there is no Hessian.
func (m *minimiser) axes(ctx context.Context) *mat.Dense {
	hessian := m.hessian(ctx, m.best)
	if hessian == nil {
		return nil
	}
	units := unitsOf(hessian)
	rescale(hessian, units)
	var eigen mat.EigenSym
	if !eigen.Factorize(hessian, true) {
		return nil
	}
	var axes mat.Dense
	eigen.VectorsTo(&axes)
	for i, unit := range units {
		floats.Scale(unit, axes.RawRowView(i))
	}
	return &axes
}

// newtonAlongAxes is newton in the coordinates of the principal directions, where the floor of a valley has differences of its own.
func (m *minimiser) newtonAlongAxes(ctx context.Context) *mat.SymDense {
	axes, origin := m.axes(ctx), m.best.X
	if axes == nil {
		return nil
	}
	k := len(origin)
	place := func(y []float64) []float64 {
		x := make([]float64, k)
		for i := range x {
			x[i] = origin[i] + floats.Dot(axes.RawRowView(i), y)
		}
		m.clamp(x)
		return x
	}
	turned := newMinimiser(func(y []float64) float64 { return m.f(place(y)) }, make([]float64, k), Bounds{})
	turned.MaxMove, turned.grain = math.Inf(1), m.grainHere()
	inverse := turned.newton(ctx)
	m.best = m.at(place(turned.best.X))
	m.measure(Problem.calibrate)
	if inverse == nil {
		return nil
	}
	var product mat.Dense
	product.Product(axes, inverse, axes.T())
	return mat.NewSymDense(k, product.RawMatrix().Data)
}

// followValley confirms that the floor of a narrow valley rises, which a straight walk misses if the valley bends.
// It steps along the floor, and descends from there.
func (m *minimiser) followValley(ctx context.Context) (confirmed bool, err error) {
	const stride = 0.2
	axes := m.axes(ctx)
	if axes == nil {
		return true, nil
	}
	along := mat.Col(nil, 0, axes)
	for _, sign := range []float64{1, -1} {
		x := floats.AddScaledTo(make([]float64, len(along)), m.best.X, sign*stride/m.relative(along), along)
		m.clamp(x)
		other := newMinimiser(m.f, x, m.Bounds)
		climb := other.best.Value - m.best.Value
		if !dense.IsFinite(climb) {
			continue
		}
		other.measure(Problem.calibrate)
		search := NewSearch(x, other.guess())
		other.Descend(ctx, search, 0)
		move := floats.SubTo(make([]float64, len(x)), search.X, m.best.X)
		doubt := 10*m.noise() + 1e-12*math.Abs(climb)
		switch {
		case m.relative(move) < stride/10 || search.Value > m.best.Value+doubt:
		case search.Value < m.best.Value-doubt:
			m.best = search.Point
			return false, nil
		default:
			return false, m.levelError(move)
		}
	}
	return true, nil
}
