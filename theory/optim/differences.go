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
func (p Problem) withGradient(at Point) Point {
	if at.Gradient != nil {
		return at
	}
	at.Gradient = make([]float64, len(at.X))
	if !dense.IsFinite(at.Value) {
		return at
	}
	for i := range p.Steps {
		if slope := p.slope(at, i); dense.IsFinite(slope) {
			at.Gradient[i] = slope
		}
	}
	return at
}

func (p Problem) slope(at Point, i int) float64 {
	if p.oneSided {
		h := feasible(at.X[i], p.Steps[i]/100) // since the error is now in proportion to the step
		if slope := p.rise(at, i, h) / h; dense.IsFinite(slope) {
			return slope
		}
	}
	slope, _ := p.parabola(at, i, p.Steps[i])
	return slope
}

// feasible returns the step nearest h that floating point can take from x.
func feasible(x, h float64) float64 { return (x + h) - x }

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
	h = feasible(at.X[i], h)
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

// hessian takes central differences, and is nil if they leave the domain. A pinned coordinate has the row of the identity matrix.
func (p Problem) hessian(ctx context.Context, at Point) *mat.SymDense {
	k, pinned := len(at.X), p.pinned(at)
	hessian := mat.NewSymDense(k, nil)
	for i := range k {
		if pinned[i] {
			hessian.SetSym(i, i, 1)
			continue
		}
		for _, sign := range []float64{1, -1} {
			near, h := p.moved(at, i, sign)
			if !dense.IsFinite(near.Value) || ctx.Err() != nil {
				return nil
			}
			for j := i; j < k; j++ {
				if !pinned[j] {
					hessian.SetSym(i, j, hessian.At(i, j)+p.slopeChange(at, near, i, j, sign)/(2*h))
				}
			}
		}
	}
	if !dense.IsFinite(mat.Sum(hessian)) {
		return nil
	}
	return hessian
}

// moved returns the point one step ahead or behind along coordinate i, with a gradient only if the function gives one.
func (p Problem) moved(at Point, i int, sign float64) (near Point, h float64) {
	h = sign * feasible(at.X[i], p.Steps[i])
	near = Point{X: slices.Clone(at.X), Value: math.Inf(1)}
	if near.X[i] += h; p.allows(i, near.X[i]) {
		near.Value, near.Gradient = p.F(near.X)
	}
	return near, h
}

// slopeChange returns how the slope along coordinate j differs at near, which is a step along i. Its errors cancel with those
// of the other sign, so it needs only one point that the gradient did not.
func (p Problem) slopeChange(at, near Point, i, j int, sign float64) float64 {
	h := sign * feasible(at.X[j], p.Steps[j])
	switch {
	case near.Gradient != nil:
		return near.Gradient[j] - at.Gradient[j]
	case i == j:
		return 2 * (near.Value - at.Value) / h
	}
	return (p.rise(near, j, h) - p.rise(at, j, h)) / h
}

func (p Problem) inverseHessian(ctx context.Context, at Point) *mat.SymDense {
	inverse := invert(p.hessian(ctx, at))
	for i, pinned := range p.pinned(at) {
		if pinned && inverse != nil {
			inverse.SetSym(i, i, 0)
		}
	}
	return inverse
}

// invert returns nil unless m is a positive definite matrix.
func invert(m *mat.SymDense) *mat.SymDense {
	if m == nil {
		return nil
	}
	// With a unit diagonal, the coordinates' units cannot make the matrix look singular.
	units, inverse := unitsOf(m), mat.NewSymDense(m.SymmetricDim(), nil)
	inverse.CopySym(m)
	rescale(inverse, units)
	var factor mat.Cholesky
	if !factor.Factorize(inverse) || factor.InverseTo(inverse) != nil {
		return nil
	}
	rescale(inverse, units)
	return inverse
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
