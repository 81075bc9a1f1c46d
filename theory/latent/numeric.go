package latent

import (
	"gonum.org/v1/gonum/floats"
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

// sandwich returns BᵀAB. Like transposedTimes it is written out, since gonum's calls cost more than such small products.
func sandwich(a, b *mat.Dense) *mat.Dense {
	rows, size := b.Dims()
	whole, half := mat.NewDense(size, size, nil), make([]float64, size)
	for i := range rows {
		clear(half)
		addRows(half, a.RawRowView(i), b)
		for j, by := range b.RawRowView(i) {
			addScaled(whole.RawRowView(j), by, half)
		}
	}
	return whole
}

// transposedTimes returns Aᵀv.
func transposedTimes(a *mat.Dense, v []float64) []float64 {
	out := make([]float64, a.RawMatrix().Cols)
	addRows(out, v, a)
	return out
}

// multiply sets out to Av, and returns it.
func multiply(out []float64, a *mat.Dense, v []float64) []float64 {
	for i := range out {
		out[i] = floats.Dot(a.RawRowView(i), v)
	}
	return out
}

// addRows adds each row of A, times its weight, to total.
func addRows(total, weights []float64, a *mat.Dense) {
	for i, weight := range weights {
		addScaled(total, weight, a.RawRowView(i))
	}
}

func addScaled(total []float64, by float64, v []float64) {
	if by == 0 { // as most of a Jacobian is
		return
	}
	for j := range total {
		total[j] += by * v[j]
	}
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
