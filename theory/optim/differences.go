package optim

import (
	"context"
	"math"
	"slices"

	"litreport/theory/dense"

	"gonum.org/v1/gonum/mat"
)

func (p Problem) at(x []float64) Point {
	value, gradient := p.F(x)
	return p.withGradient(Point{x, gradient, value})
}

// withGradient fills in a gradient that the function did not give.
func (p Problem) withGradient(at Point) Point { return p.withSlopesFrom(0, at) }

// withSlopesFrom is withGradient for a caller that needs no coordinate before the first.
func (p Problem) withSlopesFrom(first int, at Point) Point {
	if at.Gradient != nil {
		return at
	}
	at.Gradient = make([]float64, len(at.X))
	if !dense.IsFinite(at.Value) {
		return at
	}
	for i := first; i < len(p.Steps); i++ {
		if slope, _ := p.parabola(at, i, p.Steps[i]); dense.IsFinite(slope) {
			at.Gradient[i] = slope
		}
	}
	return at
}

// rise returns how far the function rises when coordinate i moves by h.
func (p Problem) rise(at Point, i int, h float64) float64 {
	x := slices.Clone(at.X)
	x[i] += h
	if !p.allows(i, x[i]) {
		return math.Inf(1)
	}
	value, _ := p.F(x)
	return value - at.Value
}

// parabola returns the first and second derivatives along coordinate i, from three points h apart. Near the edge of the
// domain those lie to one side.
func (p Problem) parabola(at Point, i int, h float64) (slope, curvature float64) {
	h = (at.X[i] + h) - at.X[i] // a step that floating point can take
	ahead, behind := p.rise(at, i, h), p.rise(at, i, -h)
	if dense.IsFinite(ahead) && dense.IsFinite(behind) {
		return (ahead - behind) / (2 * h), (ahead + behind) / (h * h)
	}
	if dense.IsFinite(behind) {
		ahead, h = behind, -h
	}
	further := p.rise(at, i, 2*h)
	return (4*ahead - further) / (2 * h), (further - 2*ahead) / (h * h)
}

// hessian takes central differences of the gradient, and is nil if they leave the domain. A pinned coordinate has the row of
// the identity matrix.
func (p Problem) hessian(ctx context.Context, at Point) *mat.SymDense {
	k, pinned := len(at.X), p.pinned(at)
	hessian := mat.NewSymDense(k, nil)
	for i, h := range p.Steps {
		if pinned[i] {
			hessian.SetSym(i, i, 1)
			continue
		}
		h = (at.X[i] + h) - at.X[i]
		for _, step := range []float64{h, -h} {
			x := slices.Clone(at.X)
			x[i] += step
			if !p.allows(i, x[i]) || ctx.Err() != nil {
				return nil
			}
			value, gradient := p.F(x)
			near := p.withSlopesFrom(i, Point{x, gradient, value})
			if !dense.IsFinite(near.Value) {
				return nil
			}
			for j := i; j < k; j++ {
				if !pinned[j] {
					hessian.SetSym(i, j, hessian.At(i, j)+near.Gradient[j]/(2*step))
				}
			}
		}
	}
	return hessian
}

func (p Problem) inverseHessian(ctx context.Context, at Point) *mat.SymDense {
	hessian := p.hessian(ctx, at)
	if hessian == nil {
		return nil
	}
	// With a unit diagonal, the coordinates' units cannot make the matrix look singular.
	units := unitsOf(hessian)
	rescale(hessian, units)
	var factor mat.Cholesky
	if !factor.Factorize(hessian) || factor.InverseTo(hessian) != nil {
		return nil
	}
	for i, pinned := range p.pinned(at) {
		if pinned {
			units[i] = 0
		}
	}
	rescale(hessian, units)
	return hessian
}

// unitsOf returns the length along each coordinate in which the second derivative is ±1, or 1 where that is 0.
func unitsOf(hessian *mat.SymDense) []float64 {
	units := make([]float64, hessian.SymmetricDim())
	for i := range units {
		units[i] = 1 / math.Sqrt(math.Abs(hessian.At(i, i)))
		if !dense.IsFinite(units[i]) {
			units[i] = 1
		}
	}
	return units
}

func rescale(m *mat.SymDense, units []float64) {
	for i := range units {
		for j := i; j < len(units); j++ {
			m.SetSym(i, j, m.At(i, j)*units[i]*units[j])
		}
	}
}
