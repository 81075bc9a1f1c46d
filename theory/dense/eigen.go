package dense

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"
)

// EigenSymmetric returns the eigenvalues, in rising order, of the finite symmetric matrix whose upper triangle a holds, and on
// request the orthonormal eigenvectors, as rows. It reports whether they converged.
//
// gonum's rotations run down columns, one element at a time. These run along rows, with vector instructions.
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
	t := tridiagonalise(a.T())
	if withVectors {
		r := newRotator(t.basis())
		ok = t.diagonalise(r.rotate)
		vectors = r.sortedBy(t.diagonal)
	} else {
		ok = t.diagonalise(func(int, float64, float64) {})
	}
	slices.Sort(t.diagonal)
	return t.diagonal, vectors, ok
}

func smallEigen(a Matrix, withVectors bool) (values []float64, vectors Matrix, ok bool) {
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(a.Rows, a.Data), withVectors) {
		return nil, Matrix{}, false
	}
	if withVectors {
		var columns mat.Dense
		eigen.VectorsTo(&columns)
		vectors = Matrix(columns.RawMatrix()).T()
	}
	return eigen.Values(nil), vectors, true
}

// A tridiagonal is a symmetric matrix after Householder's reduction (Golub and Van Loan, section 8.3.1).
type tridiagonal struct {
	// beside[i] joins diagonal[i] and diagonal[i+1].
	diagonal, beside []float64
	// Reflection i is I − scales[i] v vᵀ, where v is the first i entries of row i of reflectors.
	reflectors Matrix
	scales     []float64
}

// tridiagonalise reads and overwrites the lower triangle of a.
func tridiagonalise(a Matrix) tridiagonal {
	n := a.Rows
	t := tridiagonal{diagonal: make([]float64, n), beside: make([]float64, n), reflectors: a, scales: make([]float64, n)}
	room := make([]float64, n)
	for i := n - 1; i > 0; i-- {
		v, w := a.Row(i)[:i], room[:i]
		t.diagonal[i] = a.Row(i)[i]
		t.beside[i-1], t.scales[i] = gonum.Implementation{}.Dlarfg(i, v[i-1], v[:i-1], 1)
		v[i-1] = 1
		for k := range i {
			row := a.Data[k*a.Stride:][:k+1]
			w[k] = f64.DotProduct(row, v)
			f64.AddScaled(w[:k], v[k], row)
		}
		f64.Scale(w, w, t.scales[i])
		f64.AddScaled(w, -t.scales[i]/2*f64.DotProduct(w, v), v)
		for k := range i {
			row := a.Data[k*a.Stride:][:k+1]
			f64.AddScaled(row, -v[k], w)
			f64.AddScaled(row, -w[k], v)
		}
	}
	t.diagonal[0] = a.Data[0]
	return t
}

// basis returns, as rows, the vectors in terms of which the original matrix is tridiagonal.
func (t tridiagonal) basis() Matrix {
	n := len(t.diagonal)
	basis := Zeros(n, n)
	InRanges(n, 8, func(from, to int) {
		for k := from; k < to; k++ {
			basis.Data[k*n+k] = 1
		}
		for i := from + 1; i < n; i++ {
			v := t.reflectors.Row(i)[:i]
			for k := from; k < to; k++ {
				row := basis.Data[k*n:][:i]
				f64.AddScaled(row, -t.scales[i]*f64.DotProduct(row, v), v)
			}
		}
	})
	return basis
}

// diagonalise is the implicit QL algorithm with Wilkinson's shift (Bowdler, Martin, Reinsch and Wilkinson 1968).
// The largest entry must be near 1. It tells rotate of each rotation.
func (t tridiagonal) diagonalise(rotate func(i int, cos, sin float64)) bool {
	const epsilon = 0x1p-53
	d, e := t.diagonal, t.beside
	for first, sweeps := 0, 0; first < len(d); {
		last := first
		for last < len(d)-1 && math.Abs(e[last]) > epsilon*(math.Abs(d[last])+math.Abs(d[last+1])+epsilon) {
			last++
		}
		switch {
		case last == first:
			first++
		case sweeps > 30*len(d):
			return false
		default:
			t.sweep(first, last, rotate)
			sweeps++
		}
	}
	return true
}

// sweep chases the shift up the block from first to last, which has no zero beside its diagonal.
func (t tridiagonal) sweep(first, last int, rotate func(i int, cos, sin float64)) {
	d, e := t.diagonal, t.beside
	gap := (d[first+1] - d[first]) / (2 * e[first])
	g := d[last] - d[first] + e[first]/(gap+math.Copysign(math.Hypot(gap, 1), gap))
	sin, cos, moved := 1.0, 1.0, 0.0
	for i := last - 1; i >= first; i-- {
		bulge, b := sin*e[i], cos*e[i]
		e[i+1] = math.Hypot(bulge, g)
		if e[i+1] == 0 { // an underflow has split the block
			d[i+1] -= moved
			e[last] = 0
			return
		}
		sin, cos = bulge/e[i+1], g/e[i+1]
		g = d[i+1] - moved
		mixed := (d[i]-g)*sin + 2*cos*b
		moved = sin * mixed
		d[i+1] = g + moved
		g = cos*mixed - b
		rotate(i, cos, sin)
	}
	d[first] -= moved
	e[first], e[last] = g, 0
}
