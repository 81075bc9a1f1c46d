package dense

import (
	"math"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"
)

// EigenSymmetric returns the eigenvalues, in rising order, of the finite symmetric matrix whose upper triangle a holds, and on
// request the orthonormal eigenvectors, as rows. It reports whether they converged.
func EigenSymmetric(a Matrix, withVectors bool) (values []float64, vectors Matrix, ok bool) {
	_, exponent := math.Frexp(Largest(a.Data))
	exponent = max(-1000, min(exponent, 1000))
	scaled := Zeros(a.Rows, a.Cols)
	f64.Scale(scaled.Data, a.Data, math.Ldexp(1, -exponent))
	if a.Rows <= small {
		values, vectors, ok = smallEigen(scaled, withVectors)
	} else {
		values, vectors, ok = largeEigen(scaled, withVectors)
	}
	f64.Scale(values, values, math.Ldexp(1, exponent))
	return values, vectors, ok
}

func largeEigen(a Matrix, withVectors bool) (values []float64, vectors Matrix, ok bool) {
	n := a.Rows
	diagonal, beside := tridiagonalise(a)
	if !withVectors {
		return diagonal, vectors, findValues(diagonal, beside)
	}
	vectors = Zeros(n, n)
	diagonalise(diagonal, beside, vectors)
	for end := n - 1; end > 0; end -= 2 * Mirrors {
		first := max(0, end-2*Mirrors)
		vectors.Part(0, n, first+1, n).Reflect(a.Part(first, end, first+1, n).Reversed())
	}
	order := risingOrder(diagonal)
	return MatrixOf(1, n, diagonal).Pick([]int{0}, order).Data, vectors.Pick(order, upTo(n)), true
}

func smallEigen(a Matrix, withVectors bool) (values []float64, vectors Matrix, ok bool) {
	n := a.Rows
	if !withVectors {
		diagonal, beside := make([]float64, n), make([]float64, n)
		gonum.Implementation{}.Dsytd2(blas.Upper, n, a.Data, a.Stride, diagonal, beside, make([]float64, n))
		return diagonal, vectors, findValues(diagonal, beside)
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(n, a.Data), true) {
		return nil, Matrix{}, false
	}
	var columns mat.Dense
	eigen.VectorsTo(&columns)
	return eigen.Values(nil), Matrix(columns.RawMatrix()).T(), true
}

// findValues overwrites the diagonal of a tridiagonal matrix, whose largest entry is near 1, with its eigenvalues in rising order.
func findValues(diagonal, beside []float64) bool {
	for i, link := range beside {
		if math.Abs(link) < 0x1p-400 { // Dsterf panics when it rescales a block of such entries
			beside[i] = 0
		}
	}
	return gonum.Implementation{}.Dsterf(len(diagonal), diagonal, beside)
}

// block is how many rows tridiagonalise takes at a time.
const block = 16

// tridiagonalise is Householder's reduction, in blocks (Dongarra, Hammarling and Sorensen 1989). It reads the upper triangle of a,
// and leaves mirror i in row i. beside[i] joins diagonal[i] and diagonal[i+1].
func tridiagonalise(a Matrix) (diagonal, beside []float64) {
	n := a.Rows
	a.mirrorUpper()
	diagonal, beside = make([]float64, n), make([]float64, n)
	// Each reflection takes v wᵀ + w vᵀ from the matrix. Until a block ends, that is only noted, as a pair of rows here.
	pairs, swapped := Zeros(2*block, n), Zeros(2*block, n)
	for i := range n {
		waiting, row := 2*(i%block), a.Row(i)
		for k := range waiting {
			f64.AddScaled(row[i:], -pairs.Row(k)[i], swapped.Row(k)[i:])
		}
		diagonal[i] = row[i]
		clear(row[:i+1])
		if i == n-1 {
			break
		}
		v, w, rest := row[i+1:], pairs.Row(waiting + 1)[i+1:], a.Part(i+1, n, i+1, n)
		beside[i] = MakeMirror(v)
		rest.applySymmetric(w, v, block-(i+1)%block)
		for k := range waiting {
			f64.AddScaled(w, -f64.DotProduct(pairs.Row(k)[i+1:], v), swapped.Row(k)[i+1:])
		}
		f64.AddScaled(w, -f64.DotProduct(w, v)/2, v)
		copy(pairs.Row(waiting)[i+1:], v)
		copy(swapped.Row(waiting)[i+1:], w)
		copy(swapped.Row(waiting + 1)[i+1:], v)
		if waiting+2 == pairs.Rows {
			rest.addUpperProduct(-1, pairs.Part(0, pairs.Rows, i+1, n).T(), swapped.Part(0, pairs.Rows, i+1, n))
		}
	}
	return diagonal, beside
}

// applySymmetric sets y to m x. It reads bands of rows from the diagonal on: one of the given height, and then whole blocks.
func (m Matrix) applySymmetric(y, x []float64, height int) {
	room := Borrow(1, m.Rows)
	defer room.Release()
	clear(y)
	part, rows := room.Rows[0], [block][]float64{}
	for end := height; end-block < m.Rows; end += block {
		top, bottom := max(0, end-block), min(end, m.Rows)
		for i := top; i < bottom; i++ {
			rows[i-top] = m.Data[i*m.Stride:][top:m.Cols]
		}
		f64.DotProductBatch(part[top:], rows[:bottom-top], x[top:])
		f64.VecMat(part[bottom:], x[top:bottom], m.Data[top*m.Stride+bottom:], m.Stride)
		f64.Add(y[top:], y[top:], part[top:])
	}
}
