// Package linalg has linear algebra.
package linalg

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/arrays"
	"litreport/compute/calc/value"
)

// A square is a square matrix with finite entries.
type square struct{ *mat.Dense }

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Linear algebra",
	Funcs: []bind.Func{
		bind.NewFunc("eye(n)", "The identity matrix.", "eye(3)", eye),
		bind.NewFunc("diag(x)", "The diagonal of a matrix, or the diagonal matrix of a vector.", "diag([1, 2])", diagonal),
		bind.NewFunc("toeplitz(x)", "The symmetric matrix whose entry [i, j] is x[abs(i - j)].", "toeplitz([2, 1, 0])",
			func(x []float64) (starlark.Value, error) {
				return tabulate(len(x), len(x), func(i, j int) float64 { return x[max(i-j, j-i)] })
			}),
		bind.NewFunc("outer(x, y)", "The matrix whose entry [i, j] is x[i] * y[j].", "outer([1, 2], [3, 4])",
			func(x, y []float64) (starlark.Value, error) {
				return tabulate(len(x), len(y), func(i, j int) float64 { return x[i] * y[j] })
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
				return floats.Norm(x.Data, 2), x.Complete()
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
}

func tabulate(rows, cols int, entry func(i, j int) float64) (starlark.Value, error) {
	a, err := arrays.New(rows, cols)
	if err != nil {
		return nil, err
	}
	for k := range a.Data {
		a.Data[k] = entry(k/cols, k%cols)
	}
	return a.With(a.Data), nil
}

func eye(n int) (starlark.Value, error) {
	return tabulate(n, n, func(i, j int) float64 { return float64(1 - min(max(i-j, j-i), 1)) })
}

func diagonal(x value.Array) (starlark.Value, error) {
	if len(x.Shape) == 2 {
		entries := make([]float64, min(x.Shape[0], x.Shape[1]))
		for i := range entries {
			entries[i] = x.Data[i*x.Shape[1]+i]
		}
		return value.NewVector(entries), nil
	}
	return tabulate(len(x.Data), len(x.Data), func(i, j int) float64 {
		if i == j {
			return x.Data[i]
		}
		return 0
	})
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
	var lu mat.LU
	if lu.Factorize(scaled); !(lu.Cond() < 1/(float64(n)*0x1p-52)) {
		return nil, errors.New("the matrix is singular, or too nearly so for its inverse to mean anything")
	}
	x := mat.NewDense(n, len(b.Data)/n, slices.Clone(b.Data))
	x.Apply(func(i, _ int, v float64) float64 { return v * rowScale[i] }, x)
	if err := lu.SolveTo(x, false, x); err != nil {
		return nil, err
	}
	x.Apply(func(i, _ int, v float64) float64 { return v * colScale[i] }, x)
	if loss := lu.Cond() * 0x1p-52; loss > 1e-10 {
		r.Loosen(math.Pow10(int(math.Ceil(math.Log10(loss))) + 1))
	}
	return value.Array{Shape: b.Shape}.With(x.RawMatrix().Data), nil
}

// equilibrate scales the rows and then the columns of a by powers of two, so that each has a largest entry near 1.
func equilibrate(a square) (scaled *mat.Dense, rowScale, colScale []float64) {
	scale := func(m *mat.Dense) (factors []float64) {
		for i := range m.RawMatrix().Rows {
			_, exponent := math.Frexp(value.Largest(m.RawRowView(i)))
			factors = append(factors, math.Ldexp(1, -exponent))
			floats.Scale(factors[i], m.RawRowView(i))
		}
		return factors
	}
	scaled = mat.DenseCopyOf(a)
	rowScale = scale(scaled)
	scaled = mat.DenseCopyOf(scaled.T())
	colScale = scale(scaled)
	return mat.DenseCopyOf(scaled.T()), rowScale, colScale
}

// determinant multiplies the pivots. gonum's goes through logarithms, which makes the determinant of [[2]] inexact.
func determinant(r *bind.Run, a square) float64 {
	var lu mat.LU
	var u mat.TriDense
	lu.Factorize(a)
	lu.UTo(&u)
	_, sign := lu.LogDet()
	fraction, exponent, scale := sign, 0, 1.0
	for i := range a.RawMatrix().Rows {
		var shift int
		pivot := math.Abs(u.At(i, i))
		fraction, shift = math.Frexp(fraction * pivot)
		exponent += shift
		// A pivot that cancelled counts with the size of the column that it came from.
		if size := value.Largest(mat.Col(nil, i, a)); pivot <= bind.Cancelled*size {
			pivot = size
		}
		scale *= pivot
	}
	det := math.Ldexp(fraction, exponent)
	r.NoteCancellation(det, scale)
	return det
}

func rank(a *mat.Dense) (int, error) {
	var svd mat.SVD
	if !svd.Factorize(a, mat.SVDNone) {
		return 0, errors.New("the singular values did not converge")
	}
	rows, cols := a.Dims()
	return svd.Rank(8 * float64(max(rows, cols)) * 0x1p-52), nil
}

// symmetric returns a as a symmetric matrix, if it is one up to rounding error.
func symmetric(a square) (*mat.SymDense, error) {
	raw := a.RawMatrix()
	noise := 1e-13 * value.Largest(raw.Data)
	for i := range raw.Rows {
		for j := range i {
			// Each pair is judged on its own scale, since one column may be in far larger units than the rest.
			scale := max(math.Abs(a.At(i, j)), math.Sqrt(math.Abs(a.At(i, i)))*math.Sqrt(math.Abs(a.At(j, j))))
			if math.Abs(a.At(i, j)-a.At(j, i)) > 1e-10*scale+noise {
				return nil, fmt.Errorf("the matrix is not symmetric: the entries [%d, %d] and [%d, %d] differ", j, i, i, j)
			}
		}
	}
	return mat.NewSymDense(raw.Rows, raw.Data), nil
}

func cholesky(a square) (mat.Matrix, error) {
	s, err := symmetric(a)
	if err != nil {
		return nil, err
	}
	var factor mat.Cholesky
	if !factor.Factorize(s) {
		return nil, errors.New("the matrix is not positive definite")
	}
	var lower mat.TriDense
	factor.LTo(&lower)
	return &lower, nil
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
	if s, err := symmetric(a); err == nil {
		var eigen mat.EigenSym
		if !eigen.Factorize(s, false) {
			return nil, errNoEigenvalues
		}
		return eigen.Values(nil), nil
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
	s, err := symmetric(a)
	if err != nil {
		return nil, err
	}
	var eigen mat.EigenSym
	var vectors mat.Dense
	if !eigen.Factorize(s, true) {
		return nil, errNoEigenvalues
	}
	eigen.VectorsTo(&vectors)
	// The first clearly non-zero entry of each vector is made positive, so that signs agree between processors.
	for j := range s.SymmetricDim() {
		column := mat.Col(nil, j, &vectors)
		if column[slices.IndexFunc(column, func(x float64) bool { return math.Abs(x) > 1e-8 })] < 0 {
			floats.Scale(-1, column)
			vectors.SetCol(j, column)
		}
	}
	return bind.Record{"values", eigen.Values(nil), "vectors", &vectors}, nil
}
