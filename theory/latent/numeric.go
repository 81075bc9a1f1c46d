package latent

import (
	"sync"

	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
)

const (
	// tiny stands in for a probability that has underflowed, to keep its logarithm finite.
	tiny = 1e-300
	// edge is how near to the end of its range a starting value may be.
	edge = 1e-12
)

func each[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

func times[T any](n int, f func() T) []T {
	return each(make([]struct{}, n), func(struct{}) T { return f() })
}

// sum adds in index order, whatever the slice's alignment.
func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

func squaredDistance(a, b []float64) (total float64) {
	for j := range a {
		total += (a[j] - b[j]) * (a[j] - b[j])
	}
	return total
}

// grid returns rows of zeros that share one allocation.
func grid(rows, columns int) [][]float64 {
	cells := make([]float64, rows*columns)
	out := make([][]float64, rows)
	for i := range out {
		out[i] = cells[i*columns : (i+1)*columns : (i+1)*columns]
	}
	return out
}

// A scratch is a grid that is used again and again. A study would otherwise spend much of its time on getting new ones.
type scratch struct {
	cells []float64
	rows  [][]float64
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// borrow returns rows of zeros, to be released.
func borrow(rows, columns int) *scratch {
	s := scratches.Get().(*scratch)
	s.cells, s.rows = append(s.cells[:0], make([]float64, rows*columns)...), s.rows[:0]
	for i := range rows {
		s.rows = append(s.rows, s.cells[i*columns:(i+1)*columns:(i+1)*columns])
	}
	return s
}

func (s *scratch) release() { scratches.Put(s) }

// sandwich returns BᵀAB.
func sandwich(a, b mat.Matrix) *mat.Dense {
	var half, whole mat.Dense
	half.Mul(a, b)
	whole.Mul(b.T(), &half)
	return &whole
}

// upper views a square matrix as the symmetric one with the same upper triangle.
func upper(a *mat.Dense) *mat.SymDense {
	raw := a.RawMatrix()
	return mat.NewSymDense(raw.Rows, raw.Data)
}

// inverseRoot returns the upper triangular R with RRᵀ = A⁻¹, if A is positive definite. Unlike mat.Cholesky it
// has no view on the condition number, which here reflects only the parameters' units.
func inverseRoot(a *mat.Dense) (*mat.Dense, bool) {
	root := mat.DenseCopyOf(a)
	factor, ok := lapack64.Potrf(upper(root).RawSymmetric())
	if !ok || !lapack64.Trtri(factor) {
		return nil, false
	}
	for i := range factor.N {
		clear(root.RawRowView(i)[:i])
	}
	return root, true
}

// transposedTimes returns Aᵀv.
func transposedTimes(a mat.Matrix, v []float64) []float64 {
	var out mat.VecDense
	out.MulVec(a.T(), mat.NewVecDense(len(v), v))
	return out.RawVector().Data
}
