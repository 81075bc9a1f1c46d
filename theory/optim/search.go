// Package optim finds the minima of functions of several numbers.
//
// A fit that knows the scale of its parameters describes a [Problem], and calls Descend and then Polish. [Minimize] builds on
// those for a function of which nothing is known. The quasi-Newton search is not gonum's, which takes no bounds, cannot fold a
// point back into its domain, and cannot be resumed on another function.
package optim

import (
	"context"
	"math"
	"slices"

	"litreport/theory/dense"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Problem is a function to minimise.
type Problem struct {
	// F returns the value at x, which is +Inf where there is none. If it returns no gradient, differences stand in.
	F func(x []float64) (value float64, gradient []float64)
	// Steps holds the step of a difference along each coordinate.
	Steps []float64
	// Bounds may be left empty.
	Bounds
	// Fold, if set, moves each trial point in place to a preferred one of the same value.
	Fold func(x []float64)
	// MaxMove bounds the change of a coordinate in one step. If it is 0, the bound is the coordinate's size, or 1 if that is more.
	MaxMove float64
	// oneSided takes slopes from one point each, which is enough far from a minimum.
	oneSided bool
	// grain is the rounding error of a value near 0, where that of the coordinates outweighs its own.
	grain float64
}

// Bounds are either nil, or hold a limit for each coordinate, which may be infinite.
type Bounds struct{ Lower, Upper []float64 }

func (b Bounds) clamp(x []float64) {
	for i := range b.Lower {
		x[i] = min(max(x[i], b.Lower[i]), b.Upper[i])
	}
}

func (b Bounds) allows(i int, x float64) bool {
	return b.Lower == nil || b.Lower[i] <= x && x <= b.Upper[i]
}

// pinned marks the coordinates that lie on a bound beyond which the function falls.
func (b Bounds) pinned(at Point) []bool {
	pinned := make([]bool, len(at.X))
	for i := range b.Lower {
		pinned[i] = at.X[i] == b.Lower[i] && at.Gradient[i] >= 0 || at.X[i] == b.Upper[i] && at.Gradient[i] <= 0
	}
	return pinned
}

// A Point is a place with the function's value and gradient there.
type Point struct {
	X, Gradient []float64
	Value       float64
}

// A Search is a descent in progress. It may go on with another problem of the same size.
type Search struct {
	Point
	// inverse estimates the inverse Hessian, and starts as the diagonal matrix of guess.
	inverse *mat.SymDense
	guess   []float64
}

// NewSearch starts at x, with a guess at the reciprocal of the second derivative along each coordinate.
func NewSearch(x, guess []float64) *Search {
	s := &Search{Point: Point{X: x}, guess: guess}
	s.forget(make([]bool, len(x)))
	return s
}

// forget drops what the search has learnt of the curvature, and keeps the pinned coordinates still.
func (s *Search) forget(pinned []bool) {
	s.inverse = mat.NewSymDense(len(s.X), nil)
	for i, guess := range s.guess {
		if !pinned[i] {
			s.inverse.SetSym(i, i, guess)
		}
	}
}

// Descend lowers the value by quasi-Newton (BFGS) steps, until a step promises less than tolerance or gains nothing.
// It reports which.
func (p Problem) Descend(ctx context.Context, s *Search, tolerance float64) (converged bool) {
	s.Point = p.at(s.X)
	if !dense.IsFinite(s.Value) {
		return false
	}
	k := len(s.X)
	pinned := make([]bool, k)
	for range 200 + 40*k {
		if now := p.pinned(s.Point); !slices.Equal(now, pinned) {
			pinned = now
			s.forget(pinned)
		}
		direction := times(s.inverse, s.Gradient)
		promise := floats.Dot(direction, s.Gradient)
		if !(promise > tolerance) || ctx.Err() != nil {
			return true
		}
		next, ok := p.backtrack(s.Point, direction, 1e-4*promise)
		if !ok || next.Value == s.Value {
			break
		}
		s.moveTo(next)
	}
	return false
}

// moveTo learns the curvature along the step from the change of the gradient.
func (s *Search) moveTo(next Point) {
	k := len(s.X)
	step := floats.SubTo(make([]float64, k), next.X, s.X)
	change := floats.SubTo(make([]float64, k), next.Gradient, s.Gradient)
	s.Point = next
	curvature := floats.Dot(step, change)
	if !(curvature > 0) {
		// The function bends down along the step, so the next may be bolder.
		s.inverse.ScaleSym(2, s.inverse)
		return
	}
	bent := times(s.inverse, change)
	s.inverse.RankTwo(s.inverse, -1/curvature, mat.NewVecDense(k, step), mat.NewVecDense(k, bent))
	s.inverse.SymRankOne(s.inverse, (1+floats.Dot(change, bent)/curvature)/curvature, mat.NewVecDense(k, step))
}

// backtrack steps against a direction, and shortens the step until the value falls by gain for each unit of its length.
func (p Problem) backtrack(from Point, direction []float64, gain float64) (Point, bool) {
	length := 1.0
	for i, d := range direction {
		reach := p.MaxMove
		if reach == 0 {
			reach = size(from.X[i])
		}
		length = min(length, reach/math.Abs(d))
	}
	for range 25 {
		x := floats.AddScaledTo(make([]float64, len(from.X)), from.X, -length, direction)
		p.clamp(x)
		if p.Fold != nil {
			p.Fold(x)
		}
		value, gradient := p.F(x)
		if value <= from.Value-length*gain {
			return p.withGradient(Point{x, gradient, value}), true
		}
		length /= 3
	}
	return from, false
}

// Polish takes Newton steps, which bring a point near a minimum to within rounding error of it. A step may raise the value by
// noise. It also returns the inverse Hessian there, which is nil unless that is positive definite, and has zeros for the
// coordinates that a bound holds.
func (p Problem) Polish(ctx context.Context, x []float64, noise float64) (Point, *mat.SymDense) {
	value, gradient := p.F(x)
	// The search ends with a move that is this share of a difference's step.
	settled := 1e-6
	if gradient == nil {
		settled = 1e-2
	}
	at := p.withGradient(Point{x, gradient, value})
	inverse := p.inverseHessian(ctx, at)
	for range 20 {
		if inverse == nil {
			break
		}
		next, ok := p.backtrack(at, times(inverse, at.Gradient), -noise)
		if !ok {
			break
		}
		moved := p.inSteps(floats.SubTo(make([]float64, len(x)), next.X, at.X))
		at = next
		if moved < settled {
			break
		}
		inverse = p.inverseHessian(ctx, at)
	}
	return at, inverse
}

// inSteps measures a move by the steps of the differences.
func (p Problem) inSteps(move []float64) float64 {
	return floats.Norm(floats.DivTo(make([]float64, len(move)), move, p.Steps), math.Inf(1))
}

func times(m *mat.SymDense, v []float64) []float64 {
	product := mat.NewVecDense(len(v), nil)
	product.MulVec(m, mat.NewVecDense(len(v), v))
	return product.RawVector().Data
}

func size(x float64) float64 { return max(1, math.Abs(x)) }
