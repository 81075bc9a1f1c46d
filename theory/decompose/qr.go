// Package decompose has the QR and singular value decompositions, and principal components. Entries must be finite.
// Signs, which the mathematics leaves open, are fixed so that they agree between processors.
package decompose

import (
	"math"

	"litreport/internal/parallel"
	"litreport/theory/dense"
)

// QR returns, for an m×n matrix and k = min(m, n), the m×k matrix Q with orthonormal columns and the upper triangular
// k×n matrix R, with no negative number on its diagonal, whose product it is.
func QR(a dense.Matrix) (q, r dense.Matrix) { return factor(a, true) }

// Triangle returns the R of QR alone.
func Triangle(a dense.Matrix) dense.Matrix {
	_, r := factor(a, false)
	return r
}

// factor cuts a tall matrix into blocks of rows that fit the cache, and then factors their triangles (Demmel et al. 2012).
func factor(a dense.Matrix, withQ bool) (q, r dense.Matrix) {
	n := a.Cols
	height := max(8*n, dense.Block/n)
	blocks := a.Rows / height
	if blocks < 2 {
		return householder(a, withQ)
	}
	blockOf := func(m dense.Matrix, b int) dense.Matrix { return m.Part(b*m.Rows/blocks, (b+1)*m.Rows/blocks, 0, n) }
	qs, triangles := make([]dense.Matrix, blocks), dense.Zeros(blocks*n, n)
	parallel.Each(blocks, func(b int) {
		var triangle dense.Matrix
		qs[b], triangle = householder(blockOf(a, b), withQ)
		blockOf(triangles, b).Set(triangle)
	})
	top, r := factor(triangles, withQ)
	if withQ {
		q = dense.Zeros(a.Rows, n)
		parallel.Each(blocks, func(b int) { blockOf(q, b).AddProduct(1, qs[b], blockOf(top, b)) })
	}
	return q, r
}

// householder works on the transpose, so that each column lies in one piece.
func householder(a dense.Matrix, withQ bool) (q, r dense.Matrix) {
	columns, k := a.T(), min(a.Rows, a.Cols)
	r, signs := dense.Zeros(k, a.Cols), make([]float64, k)
	for first := 0; first < k; first += dense.Mirrors {
		end := min(k, first+dense.Mirrors)
		for j := first; j < end; j++ {
			column := columns.Row(j)
			columns.Part(j, j+1, first, a.Rows).Reflect(columns.Part(first, j, first, a.Rows))
			entry := dense.MakeMirror(column[j:])
			r.Row(j)[j], signs[j] = math.Abs(entry), math.Copysign(1, entry)
			moveAbove(r, j, column[:j], signs)
		}
		if end < a.Cols {
			columns.Part(end, a.Cols, first, a.Rows).Reflect(columns.Part(first, end, first, a.Rows))
		}
	}
	for j := k; j < a.Cols; j++ {
		moveAbove(r, j, columns.Row(j), signs)
	}
	if !withQ {
		return q, r
	}
	q = dense.Zeros(k, a.Rows)
	for j, sign := range signs {
		q.Row(j)[j] = sign
	}
	for end := k; end > 0; end -= 2 * dense.Mirrors {
		first := max(0, end-2*dense.Mirrors)
		q.Part(first, k, first, a.Rows).Reflect(columns.Part(first, end, first, a.Rows).Reversed())
	}
	return q.T(), r
}

// moveAbove moves entries to the top of column j of r, with the signs of their rows, and leaves zeros.
func moveAbove(r dense.Matrix, j int, entries, signs []float64) {
	for i, entry := range entries {
		r.Row(i)[j] = signs[i]*entry + 0 // the sum is never −0
	}
	clear(entries)
}
