// Package linalg has linear algebra.
package linalg

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/arrays"
	"litreport/compute/calc/value"
	"litreport/theory/dense"
)

// A square is a square matrix with finite entries.
type square struct{ *mat.Dense }

func (a square) dense() dense.Matrix { return dense.Matrix(a.RawMatrix()) }

// copied returns a as a matrix that may be changed.
func (a square) copied() dense.Matrix {
	m := a.dense()
	m.Data = dense.Clone(m.Data)
	return m
}

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Linear algebra",
	Funcs: []bind.Func{
		bind.NewFunc("eye(n)", "The identity matrix.", "eye(3)", eye),
		bind.NewFunc("diag(x)", "The diagonal of a matrix, or the diagonal matrix of a vector.", "diag([1, 2])", diagonal),
		bind.NewFunc("toeplitz(x)", "The symmetric matrix whose entry [i, j] is x[abs(i - j)].", "toeplitz([2, 1, 0])",
			func(x []float64) (starlark.Value, error) {
				return tabulate(len(x), len(x), func(i int, row []float64) {
					copy(row, x[:i+1])
					slices.Reverse(row[:i+1])
					copy(row[i:], x)
				})
			}),
		bind.NewFunc("outer(x, y)", "The matrix whose entry [i, j] is x[i] * y[j].", "outer([1, 2], [3, 4])",
			func(x, y []float64) (starlark.Value, error) {
				return tabulate(len(x), len(y), func(i int, row []float64) { f64.Scale(row, y, x[i]) })
			}),
		bind.NewFunc("solve(a, b)", "The x with a @ x = b, for a square matrix a and a vector or matrix b.",
			"solve([[2, 1], [1, 3]], [3, 5])", solve),
		bind.NewFunc("inv(a)", "The inverse of a matrix.", "inv([[2, 1], [1, 3]])",
			func(r *bind.Run, a square) (starlark.Value, error) {
				identity, _ := eye(a.RawMatrix().Rows)
				return solve(r, a, identity)
			}),
		bind.NewFunc("det(a)", "The determinant.", "det([[2, 1], [1, 3]])", determinant),
		bind.NewFunc("trace(a)", "The sum of the diagonal.", "trace(eye(3))", func(a square) float64 { return a.Trace() }),
		bind.NewFunc("rank(a)", "The number of singular values that stand clear of rounding error.", "rank([[1, 2], [2, 4]])", rank),
		bind.NewFunc("norm(x)", "The Euclidean length of a vector, or the Frobenius norm of a matrix.", "norm([3, 4])",
			func(x value.Array) (float64, error) {
				return dense.Norm(x.Data), x.Complete()
			}),
		bind.NewFunc("chol(a)", "The lower triangular L with L @ L.T = a, for a positive definite a.", "chol([[4, 2], [2, 3]])",
			cholesky),
		bind.NewFunc("eigvals(a)", "The eigenvalues in rising order. They must be real.", "eigvals([[2, 1], [1, 2]])",
			realEigenvalues),
		bind.NewFunc("eigh(a)",
			"The `.values`, in rising order, and the orthonormal `.vectors`, as columns, of a symmetric matrix. "+
				"Within a repeated eigenvalue the choice of vectors is arbitrary, and may differ between processors.",
			"eigh([[2, 1], [1, 2]]).vectors", eigenSymmetric),
		bind.NewFunc("spectral_radius(a)", "The largest modulus of an eigenvalue, real or complex.",
			"spectral_radius([[0.5, -0.3], [1, 0]])", func(a square) (float64, error) {
				values, err := eigenvalues(a)
				radius := 0.0
				for _, z := range values {
					radius = max(radius, math.Hypot(real(z), imag(z)))
				}
				return radius, err
			}),
	},
	Params: []bind.Param{
		bind.Accept(func(r *bind.Run, v starlark.Value) (square, error) {
			m, err := bind.As[*mat.Dense](r, v)
			if err == nil && m.RawMatrix().Rows != m.RawMatrix().Cols {
				err = fmt.Errorf("the matrix is %d×%d, not square", m.RawMatrix().Rows, m.RawMatrix().Cols)
			}
			return square{m}, err
		}),
	},
}.With(decompositionsPart)

// tabulate returns a matrix of zeros after fill has had each row.
func tabulate(rows, cols int, fill func(i int, row []float64)) (starlark.Value, error) {
	a, err := arrays.New(rows, cols)
	if err != nil {
		return nil, err
	}
	dense.InRows(rows, cols, func(from, to int) {
		for i := from; i < to; i++ {
			fill(i, a.Data[i*cols:(i+1)*cols])
		}
	})
	return a.With(a.Data), nil
}

func eye(n int) (starlark.Value, error) {
	return tabulate(n, n, func(i int, row []float64) { row[i] = 1 })
}

func diagonal(x value.Array) (starlark.Value, error) {
	if len(x.Shape) == 2 {
		entries := make([]float64, min(x.Shape[0], x.Shape[1]))
		for i := range entries {
			entries[i] = x.Data[i*x.Shape[1]+i]
		}
		return value.NewVector(entries), nil
	}
	return tabulate(len(x.Data), len(x.Data), func(i int, row []float64) { row[i] = x.Data[i] })
}

func solve(r *bind.Run, a square, right starlark.Value) (starlark.Value, error) {
	b, err := value.AsArray(right)
	if err = cmp.Or(err, b.Complete()); err != nil {
		return nil, err
	}
	n := a.RawMatrix().Rows
	if len(b.Data) == 0 || len(b.Shape) == 0 || b.Shape[0] != n {
		return nil, fmt.Errorf("cannot solve a %d×%d system for %s", n, n, b)
	}
	// Equilibrating the rows and columns keeps mere differences of units from passing for singularity.
	scaled, rowScale, colScale := equilibrate(a)
	lu := dense.FactorLU(scaled)
	condition := lu.Condition()
	if !(condition < 1/(float64(n)*0x1p-52)) {
		return nil, errors.New("the matrix is singular, or too nearly so for its inverse to mean anything")
	}
	x := dense.MatrixOf(n, len(b.Data)/n, dense.Clone(b.Data))
	scaleRows(x, rowScale)
	lu.Solve(x)
	scaleRows(x, colScale)
	if loss := condition * 0x1p-52; loss > 1e-10 {
		r.Loosen(math.Pow10(int(math.Ceil(math.Log10(loss))) + 1))
	}
	return value.Array{Shape: b.Shape}.With(x.Data), nil
}

func scaleRows(m dense.Matrix, factors []float64) {
	for i, factor := range factors {
		floats.Scale(factor, m.Row(i))
	}
}

// equilibrate scales the rows and then the columns of a by powers of two, so that each has a largest entry near 1.
func equilibrate(a square) (scaled dense.Matrix, rowScale, colScale []float64) {
	towardsOne := func(size float64) float64 {
		_, exponent := math.Frexp(size)
		return math.Ldexp(1, -exponent)
	}
	m := a.dense()
	scaled, rowScale = dense.Zeros(m.Rows, m.Cols), make([]float64, m.Rows)
	dense.InRows(m.Rows, m.Cols, func(from, to int) {
		for i := from; i < to; i++ {
			rowScale[i] = towardsOne(f64.MaxAbs(m.Row(i)))
			f64.Scale(scaled.Row(i), m.Row(i), rowScale[i])
		}
	})
	for _, size := range columnSizes(scaled) {
		colScale = append(colScale, towardsOne(size))
	}
	dense.InRows(m.Rows, m.Cols, func(from, to int) {
		for i := from; i < to; i++ {
			f64.Mul(scaled.Row(i), scaled.Row(i), colScale)
		}
	})
	return scaled, rowScale, colScale
}

// columnSizes returns the largest magnitude in each column.
func columnSizes(m dense.Matrix) []float64 {
	sizes := make([]float64, m.Cols)
	dense.InRanges(m.Cols, 256, func(left, right int) {
		own := sizes[left:right]
		for i := range m.Rows {
			for j, entry := range m.Row(i)[left:right] {
				if math.Abs(entry) > own[j] {
					own[j] = math.Abs(entry)
				}
			}
		}
	})
	return sizes
}

// determinant multiplies the pivots. gonum's goes through logarithms, which makes the determinant of [[2]] inexact.
func determinant(r *bind.Run, a square) float64 {
	lu := dense.FactorLU(a.copied())
	fraction, exponent, scale := 1.0, 0, 1.0
	for i, size := range columnSizes(a.dense()) {
		var shift int
		pivot := lu.Factors.Row(i)[i]
		if (pivot < 0) != (lu.Pivots[i] != i) {
			fraction = -fraction
		}
		pivot = math.Abs(pivot)
		fraction, shift = math.Frexp(fraction * pivot)
		exponent += shift
		// A pivot that cancelled counts with the size of the column that it came from.
		if pivot <= bind.Cancelled*size {
			pivot = size
		}
		scale *= pivot
	}
	det := math.Ldexp(fraction, exponent)
	r.NoteCancellation(det, scale)
	return det
}

func rank(r *bind.Run, given starlark.Value) (int, error) {
	if _, err := value.AsVector(given); err == nil {
		return 0, value.Hinted("vector(argsort(argsort(x))) + 1 ranks the elements of a vector, equal ones in their order",
			"a: got a vector, want a matrix")
	}
	a, err := bind.As[*mat.Dense](r, given)
	if err != nil {
		return 0, fmt.Errorf("a: %w", err)
	}
	var svd mat.SVD
	if !svd.Factorize(a, mat.SVDNone) {
		return 0, errors.New("the singular values did not converge")
	}
	rows, cols := a.Dims()
	return svd.Rank(8 * float64(max(rows, cols)) * 0x1p-52), nil
}

// checkSymmetric refuses a matrix that is not symmetric up to rounding error.
func checkSymmetric(a square) error {
	m := a.dense()
	noise := 1e-13 * dense.Largest(m.Data)
	for i := range m.Rows {
		for j, entry := range m.Row(i)[:i] {
			gap := math.Abs(entry - m.Data[j*m.Stride+i])
			// Each pair is judged on its own scale, since one column may be in far larger units than the rest.
			if gap > noise && gap > noise+1e-10*max(math.Abs(entry), math.Sqrt(math.Abs(a.At(i, i)))*math.Sqrt(math.Abs(a.At(j, j)))) {
				return fmt.Errorf("the matrix is not symmetric: the entries [%d, %d] and [%d, %d] differ", j, i, i, j)
			}
		}
	}
	return nil
}

func cholesky(a square) (*value.Matrix, error) {
	if err := checkSymmetric(a); err != nil {
		return nil, err
	}
	upper := a.copied()
	if !dense.Cholesky(upper) {
		return nil, errors.New("the matrix is not positive definite")
	}
	return value.NewMatrix(upper.Rows, upper.Cols, upper.Data).T(), nil
}

var errNoEigenvalues = errors.New("the eigenvalues did not converge")

func eigenvalues(a square) ([]complex128, error) {
	var eigen mat.Eigen
	if !eigen.Factorize(a, mat.EigenNone) {
		return nil, errNoEigenvalues
	}
	return eigen.Values(nil), nil
}

func realEigenvalues(a square) ([]float64, error) {
	if checkSymmetric(a) == nil {
		values, _, ok := dense.EigenSymmetric(a.dense(), false)
		if !ok {
			return nil, errNoEigenvalues
		}
		return values, nil
	}
	values, err := eigenvalues(a)
	var reals []float64
	noise := 1e-12 * value.Largest(a.RawMatrix().Data)
	for _, z := range values {
		// A repeated real eigenvalue splits by the square root of the rounding error.
		if math.Abs(imag(z)) > 1e-6*math.Abs(real(z))+noise {
			return nil, value.Hinted("spectral_radius(a) gives the largest modulus", "the matrix has complex eigenvalues")
		}
		reals = append(reals, real(z))
	}
	slices.Sort(reals)
	return reals, err
}

func eigenSymmetric(a square) (bind.Record, error) {
	if err := checkSymmetric(a); err != nil {
		return nil, err
	}
	values, vectors, ok := dense.EigenSymmetric(a.dense(), true)
	if !ok {
		return nil, errNoEigenvalues
	}
	// The first clearly non-zero entry of each vector is made positive, so that signs agree between processors.
	for i := range vectors.Rows {
		vector := vectors.Row(i)
		if vector[slices.IndexFunc(vector, func(x float64) bool { return math.Abs(x) > 1e-8 })] < 0 {
			floats.Scale(-1, vector)
		}
	}
	return bind.Record{"values", values, "vectors", value.NewMatrix(vectors.Rows, vectors.Cols, vectors.Data).T()}, nil
}
