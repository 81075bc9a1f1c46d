package ar

import (
	"math"

	"litreport/theory/dense"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// A likelihood evaluates the exact Gaussian likelihood of a regression with ARMA(p, q) errors, with its gradient, in a few
// passes of a filter. The series has no gaps, and is already differenced.
//
// Write x = Xβ + θ(B)u, with u an autoregression. Given β and the m = max(p, q) values v of u before the sample, the
// innovations e are linear in x. The values v have the precision matrix Ω/σ², so integrating them out gives
//
//	−2·log-likelihood = n·log 2πσ² + S/σ² + log det(Ω + HᵀH) − log det Ω,
//
// where H = ∂e/∂v and S is the least value of |e|² + vᵀΩv. Both β and σ² are maximised out in closed form.
// It is not safe for concurrent use.
type likelihood struct {
	shape Shape
	sample
	p, q int
	// arPlaces and maPlaces index the coefficients that count. In a seasonal model most are 0.
	arPlaces, maPlaces []int
	// ar and minusMA are the current coefficients, as they enter a recursion.
	ar, minusMA []float64
	// response is working space.
	response []float64
}

// A point is what a likelihood says of the model at some coordinates.
type point struct {
	// cost is −2/n times the log-likelihood, less 1 + log 2π. It is infinite where it cannot be computed.
	cost     float64
	gradient []float64
	beta     []float64
	sigma2   float64
	// factor is the Cholesky factor of the precision that beta would have, in units of σ², if the coefficients were known.
	factor blas64.Triangular
}

var nowhere = point{cost: math.Inf(1)}

func newLikelihood(shape Shape, s sample) *likelihood {
	l := &likelihood{shape: shape, sample: s}
	l.p, l.q = shape.P+shape.Period*shape.Seasonal.P, shape.Q+shape.Period*shape.Seasonal.Q
	l.arPlaces, l.maPlaces = shape.places()
	return l
}

func (l *likelihood) at(z []float64) point {
	n, m := float64(len(l.x)), max(l.p, l.q)
	model := l.shape.expand(l.shape.coefficients(z))
	core, err := model.core()
	if err != nil {
		return nowhere
	}
	l.ar, l.minusMA = model.AR, negated(model.MA)

	horizon := l.horizon()
	normal, best := l.normalEquations(horizon)
	factor, ok := solve(normal, best)
	if !ok {
		return nowhere
	}
	sums := l.sumWindows(horizon, func(w *window) []float64 {
		squares := w.squares(best[:m], best[m:], w.x, len(w.x))
		return append(w.gradient, squares)
	})
	squares, start := sums[l.p+l.q], l.window(0, horizon, 0)
	defer start.room.Release()
	gradient := start.gradient
	// The gradient of n·cost is that of n·log(squares), to which the determinants add theirs.
	floats.ScaleTo(gradient, n/squares, sums[:len(gradient)])
	logDet := start.logDet(factor) - start.logDetPrecision(core)
	floats.Scale(1/n, gradient)

	at := point{cost: math.Log(squares/n) + logDet/n, beta: best[m:], sigma2: squares / n, factor: factor}
	at.gradient = l.shape.pullBack(z, gradient[:l.p], gradient[l.p:])
	at.factor.N, at.factor.Data = len(at.beta), factor.Data[min(m*factor.Stride+m, len(factor.Data)):]
	if !dense.IsFinite(at.cost) || !allFinite(at.gradient) {
		return nowhere
	}
	return at
}

func newSymmetric(n int) blas64.Symmetric {
	return blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: max(n, 1), Data: make([]float64, n*n)}
}

// solve replaces the right side of normal equations by their solution, and their matrix by its Cholesky factor.
func solve(normal blas64.Symmetric, right []float64) (factor blas64.Triangular, ok bool) {
	factor, ok = lapack64.Potrf(normal)
	if ok {
		lapack64.Potrs(factor, blas64.General{Rows: len(right), Cols: 1, Stride: 1, Data: right})
	}
	return factor, ok
}

// horizon returns the number of steps after which the filter has forgotten its start, or n if it never does.
func (l *likelihood) horizon() int {
	l.response = append(l.response[:0], 1)
	quiet := 0
	for t := 1; t < len(l.x); t++ {
		if quiet >= l.q {
			return min(len(l.x), t+max(l.p, l.q))
		}
		l.response = append(l.response, lagged(l.minusMA, l.response, t))
		if quiet++; math.Abs(l.response[t]) > 1e-18 {
			quiet = 0
		}
	}
	return len(l.x)
}

// normalEquations returns both sides of the equations whose solution, v followed by β, minimises |e|² + vᵀΩv.
func (l *likelihood) normalEquations(horizon int) (blas64.Symmetric, []float64) {
	m := max(l.p, l.q)
	normal := newSymmetric(m + len(l.regressors))
	sums := l.sumWindows(horizon, func(w *window) []float64 {
		part, right := w.crossProducts(horizon)
		return append(part.Data, right...)
	})
	copy(normal.Data, sums)
	for j := range m {
		for i := range j + 1 {
			normal.Data[i*normal.Stride+j] += l.precision(i, j)
		}
	}
	return normal, sums[len(normal.Data):]
}

// crossProducts returns the normal equations of y on some columns. A short column goes on with zeros, and comes before longer ones.
func crossProducts(columns [][]float64, y []float64) (blas64.Symmetric, []float64) {
	normal, right := newSymmetric(len(columns)), make([]float64, len(columns))
	for i, column := range columns {
		right[i] = dot(column, y[:len(column)])
		for j := i; j < len(columns); j++ {
			normal.Data[i*normal.Stride+j] = dot(column, columns[j][:len(column)])
		}
	}
	return normal, right
}

// tap returns the coefficient of z^k in 1 − Σ ar[j]·z^(j+1).
func (l *likelihood) tap(k int) float64 {
	switch {
	case k == 0:
		return 1
	case k <= l.p:
		return -l.ar[k-1]
	}
	return 0
}

// precision returns Ω[i][j] for i ≤ j, by the Gohberg-Semencul formula.
func (l *likelihood) precision(i, j int) float64 {
	m := max(l.p, l.q)
	var sum float64
	for k := range i + 1 {
		sum += l.tap(i-k)*l.tap(j-k) - l.tap(m-i+k)*l.tap(m-j+k)
	}
	return sum
}

// dot is floats.Dot added up in blocks, which keeps rounding error from growing with the length.
func dot(x, y []float64) float64 {
	var sum float64
	for ; len(x) > blockSize; x, y = x[blockSize:], y[blockSize:] {
		sum += f64.DotProduct(x[:blockSize], y[:blockSize])
	}
	return sum + f64.DotProduct(x, y)
}

func negated(x []float64) []float64 { return floats.ScaleTo(make([]float64, len(x)), -1, x) }
