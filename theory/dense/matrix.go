package dense

import (
	"gonum.org/v1/gonum/blas/blas64"

	"litreport/internal/large"
)

// A Matrix lies row by row, and may be a part of a larger one.
type Matrix blas64.General

// MatrixOf wraps data, given row by row.
func MatrixOf(rows, cols int, data []float64) Matrix {
	return Matrix{Rows: rows, Cols: cols, Stride: cols, Data: data}
}

// Zeros returns a new matrix.
func Zeros(rows, cols int) Matrix { return MatrixOf(rows, cols, large.Make[float64](rows*cols)) }

// Row returns a view of row i.
func (m Matrix) Row(i int) []float64 { return m.Data[i*m.Stride:][:m.Cols] }

// Part returns a view of the rows [top, bottom) and the columns [left, right), which must not be empty.
func (m Matrix) Part(top, bottom, left, right int) Matrix {
	return Matrix{Rows: bottom - top, Cols: right - left, Stride: m.Stride, Data: m.Data[top*m.Stride+left:]}
}

// Set copies a matrix of the same shape into m, in parallel.
func (m Matrix) Set(source Matrix) {
	InRows(m.Rows, m.Cols, func(from, to int) {
		if m.Cols > 1 {
			m.Part(from, to, 0, m.Cols).copyFrom(source.Part(from, to, 0, m.Cols))
			return
		}
		for i := from; i < to; i++ {
			m.Data[i*m.Stride] = source.Data[i*source.Stride]
		}
	})
}

func (m Matrix) copyFrom(source Matrix) {
	for i := range m.Rows {
		copy(m.Data[i*m.Stride:][:m.Cols], source.Data[i*source.Stride:])
	}
}

// Pick returns a new matrix of the entries in the given rows and columns.
func (m Matrix) Pick(rows, cols []int) Matrix {
	picked, adjoin := Zeros(len(rows), len(cols)), len(cols) > 4
	for k, j := range cols {
		adjoin = adjoin && j == cols[0]+k
	}
	InRows(len(rows), len(cols), func(from, to int) {
		for i := from; i < to; i++ {
			source, row := m.Data[rows[i]*m.Stride:], picked.Data[i*len(cols):][:len(cols)]
			if adjoin {
				copy(row, source[cols[0]:])
				continue
			}
			for k, j := range cols {
				row[k] = source[j]
			}
		}
	})
	return picked
}

// SideBySide returns the matrix with the given columns, of which there must be one, and all of one length.
func SideBySide(columns ...[]float64) Matrix {
	m := Zeros(len(columns[0]), len(columns))
	InRows(m.Rows, m.Cols, func(from, to int) {
		for j, column := range columns {
			for i := from; i < to; i++ {
				m.Data[i*m.Cols+j] = column[i]
			}
		}
	})
	return m
}

// mirrorUpper copies the upper triangle of a square matrix to the lower.
func (m Matrix) mirrorUpper() {
	for i := range m.Rows {
		for j := range i {
			m.Data[i*m.Stride+j] = m.Data[j*m.Stride+i]
		}
	}
}

// T returns the transpose, as a new matrix.
func (m Matrix) T() Matrix {
	t := Zeros(m.Cols, m.Rows)
	m.TransposeTo(t)
	return t
}

// TransposeTo writes the transpose into t.
func (m Matrix) TransposeTo(t Matrix) {
	if m.Rows*m.Cols <= Block {
		m.transposeBands(t)
		return
	}
	InRanges(m.Rows, max(64, Block/m.Cols), func(top, bottom int) {
		m.Part(top, bottom, 0, m.Cols).transposeBands(t.Part(0, t.Rows, top, bottom))
	})
}

// transposeBands takes so few columns at a time that the lines which it writes stay in the cache.
func (m Matrix) transposeBands(t Matrix) {
	const band = 64
	for left := 0; left < m.Cols && m.Rows > 0; left += band {
		right := min(left+band, m.Cols)
		m.Part(0, m.Rows, left, right).transposeByFours(t.Part(left, right, 0, m.Rows))
	}
}

func (m Matrix) transposeByFours(t Matrix) {
	top := 0
	for ; top+4 <= m.Rows; top += 4 {
		a, b, c, d := m.Row(top), m.Row(top+1), m.Row(top+2), m.Row(top+3)
		for j := range a {
			to := (*[4]float64)(t.Data[j*t.Stride+top:])
			to[0], to[1], to[2], to[3] = a[j], b[j], c[j], d[j]
		}
	}
	for ; top < m.Rows; top++ {
		for j, entry := range m.Row(top) {
			t.Data[j*t.Stride+top] = entry
		}
	}
}
