package dense

import (
	"math"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// The factorisations halve a matrix until it is small, leave the small parts to gonum, and join them by products (Toledo 1997).
const small = 32

// half returns where to cut n > small rows or columns, so that the first part is made of whole panels.
func half(n int) int { return pieces(n/2, panelCols) * panelCols }

// LU is the factorisation of a square matrix with partial pivoting.
type LU struct {
	// Factors holds U, and below its diagonal L.
	Factors Matrix
	// Pivots gives the row that each row was exchanged with, in turn.
	Pivots []int
	norm   float64
}

// FactorLU overwrites a.
func FactorLU(a Matrix) LU {
	lu := LU{Factors: a, Pivots: make([]int, a.Rows), norm: largestRowSum(a)}
	if !lu.takeTriangle() {
		lu.eliminate(0, a.Cols)
	}
	return lu
}

// takeTriangle factors a triangular matrix, such as Cholesky's factor, which needs no elimination.
func (lu LU) takeTriangle() bool {
	a := lu.Factors
	diagonal, isUpper, isLower := make([]float64, a.Rows), true, true
	for i := range diagonal {
		row := a.Row(i)
		diagonal[i], isUpper, isLower = row[i], isUpper && Largest(row[:i]) == 0, isLower && Largest(row[i+1:]) == 0
		if !isUpper && !isLower || math.Abs(row[i]) < 0x1p-500*lu.norm || row[i] == 0 {
			return false
		}
	}
	for i := range diagonal {
		lu.Pivots[i] = i
		f64.Div(a.Row(i)[:i], a.Row(i)[:i], diagonal)
	}
	return true
}

func largestRowSum(a Matrix) (largest float64) {
	sizes := make([]float64, a.Cols)
	for i := range a.Rows {
		f64.Abs(sizes, a.Row(i))
		largest = max(largest, f64.Sum(sizes))
	}
	return largest
}

// eliminate factors the columns [left, right), to which all earlier ones have been applied.
func (lu LU) eliminate(left, right int) {
	const narrow = 8
	a, n := lu.Factors, lu.Factors.Rows
	if right-left <= narrow || n-left <= small {
		lu.eliminateStrip(left, right)
		return
	}
	cut := (left + right) / 2
	if right-left > small {
		cut = left + half(right-left)
	}
	lu.eliminate(left, cut)
	beside := a.Part(left, cut, cut, right)
	solveTriangle(blas.Lower, blas.Unit, a.Part(left, cut, left, cut), beside)
	a.Part(cut, n, cut, right).AddProduct(-1, a.Part(cut, n, left, cut), beside)
	lu.eliminate(cut, right)
}

// eliminateStrip works on a copy of the columns, whose rows lie close together.
func (lu LU) eliminateStrip(left, right int) {
	a := lu.Factors
	strip, packed := a.Part(left, a.Rows, left, right), Zeros(a.Rows-left, right-left)
	packed.copyFrom(strip)
	lapack64.Getrf(blas64.General(packed), lu.Pivots[left:right])
	for i := left; i < right; i++ {
		lu.Pivots[i] += left
		a.exchangeRows(i, lu.Pivots[i])
	}
	strip.copyFrom(packed)
}

func (m Matrix) exchangeRows(i, k int) {
	first, second := m.Row(i), m.Row(k)
	for j := range first {
		first[j], second[j] = second[j], first[j]
	}
}

// Condition estimates the condition number in the maximum norm, by Higham's method. It is infinite for a singular matrix.
func (lu LU) Condition() float64 {
	n := lu.Factors.Rows
	x, work, signs := make([]float64, n), make([]float64, n), make([]int, n)
	inverseNorm, request, state := 0.0, 0, [3]int{}
	for {
		inverseNorm, request = gonum.Implementation{}.Dlacn2(n, work, x, signs, inverseNorm, request, &state)
		switch request {
		case 0:
			return lu.norm * inverseNorm
		case 1:
			lu.substituteTransposed(x)
		default:
			lu.substitute(x)
		}
		if FirstNotFinite(x) >= 0 {
			return math.Inf(1)
		}
	}
}

// substitute overwrites x with (L U)⁻¹ x.
func (lu LU) substitute(x []float64) {
	for i := range x {
		x[i] -= f64.DotProduct(lu.Factors.Row(i), x[:i])
	}
	for i := len(x) - 1; i >= 0; i-- {
		row := lu.Factors.Row(i)
		x[i] = (x[i] - f64.DotProduct(row[i+1:], x[i+1:])) / row[i]
	}
}

// substituteTransposed overwrites x with (L U)⁻ᵀ x.
func (lu LU) substituteTransposed(x []float64) {
	for i := range x {
		row := lu.Factors.Row(i)
		x[i] /= row[i]
		f64.AddScaled(x[i+1:], -x[i], row[i+1:])
	}
	for i := len(x) - 1; i >= 0; i-- {
		f64.AddScaled(x[:i], -x[i], lu.Factors.Row(i))
	}
}

// Solve overwrites b with the x for which a x = b.
func (lu LU) Solve(b Matrix) {
	for i, pivot := range lu.Pivots {
		b.exchangeRows(i, pivot)
	}
	if b.Stride == 1 && b.Rows > small {
		lu.substitute(b.Data[:b.Rows])
		return
	}
	solveTriangle(blas.Lower, blas.Unit, lu.Factors, b)
	solveTriangle(blas.Upper, blas.NonUnit, lu.Factors, b)
}

// solveTriangle overwrites b with the x for which t x = b, reading one triangle of t.
func solveTriangle(side blas.Uplo, diagonal blas.Diag, t, b Matrix) {
	n := t.Rows
	if n <= small {
		InRanges(b.Cols, 4*tileCols, func(left, right int) { solveSmallTriangle(side, diagonal, t, b.Part(0, n, left, right)) })
		return
	}
	cut := half(n)
	above, below := b.Part(0, cut, 0, b.Cols), b.Part(cut, n, 0, b.Cols)
	if side == blas.Lower {
		solveTriangle(side, diagonal, t.Part(0, cut, 0, cut), above)
		below.AddProduct(-1, t.Part(cut, n, 0, cut), above)
		solveTriangle(side, diagonal, t.Part(cut, n, cut, n), below)
	} else {
		solveTriangle(side, diagonal, t.Part(cut, n, cut, n), below)
		above.AddProduct(-1, t.Part(0, cut, cut, n), below)
		solveTriangle(side, diagonal, t.Part(0, cut, 0, cut), above)
	}
}

func solveSmallTriangle(side blas.Uplo, diagonal blas.Diag, t, b Matrix) {
	known := make([]float64, b.Cols)
	for step := range t.Rows {
		i, first := step, 0 // of the rows that are solved already
		if side == blas.Upper {
			i, first = t.Rows-1-step, t.Rows-step
		}
		row := b.Row(i)
		if step > 0 {
			f64.VecMat(known, t.Row(i)[first:first+step], b.Data[first*b.Stride:], b.Stride)
			f64.Sub(row, row, known)
		}
		if diagonal == blas.NonUnit {
			f64.Scale(row, row, 1/t.Row(i)[i])
		}
	}
}

// Cholesky overwrites the symmetric a, of which it reads the upper triangle, with the upper triangular U for which UᵀU = a.
// It reports whether a is positive definite.
func Cholesky(a Matrix) bool {
	n := a.Rows
	if n <= small {
		_, ok := lapack64.Potrf(blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: a.Stride, Data: a.Data})
		for i := range n {
			clear(a.Row(i)[:i])
		}
		return ok
	}
	cut := half(n)
	first, beside, rest := a.Part(0, cut, 0, cut), a.Part(0, cut, cut, n), a.Part(cut, n, cut, n)
	if !Cholesky(first) {
		return false
	}
	solveTriangle(blas.Lower, blas.NonUnit, first.T(), beside)
	rest.addUpperProduct(-1, beside.T(), beside)
	for i := cut; i < n; i++ {
		clear(a.Row(i)[:cut])
	}
	return Cholesky(rest)
}
