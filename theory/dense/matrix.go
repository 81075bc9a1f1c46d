package dense

import "gonum.org/v1/gonum/blas/blas64"

// A Matrix lies row by row, and may be a part of a larger one.
type Matrix blas64.General

// MatrixOf wraps data, given row by row.
func MatrixOf(rows, cols int, data []float64) Matrix {
	return Matrix{Rows: rows, Cols: cols, Stride: cols, Data: data}
}

// Zeros returns a new matrix.
func Zeros(rows, cols int) Matrix { return MatrixOf(rows, cols, make([]float64, rows*cols)) }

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

// EachRow calls do with each row in turn.
func (m Matrix) EachRow(do func(row []float64)) {
	for i := range m.Rows {
		do(m.Row(i))
	}
}

// EachColumn calls do with each column in turn, which do must not keep. It transposes only a few at a time.
func (m Matrix) EachColumn(do func(column []float64)) {
	if m.Rows*m.Cols <= Block {
		m.T().EachRow(do)
		return
	}
	columns := Zeros(min(m.Cols, max(8, Block/m.Rows)), m.Rows)
	for left := 0; left < m.Cols; left += columns.Rows {
		columns.Rows = min(columns.Rows, m.Cols-left)
		m.Part(0, m.Rows, left, left+columns.Rows).TransposeTo(columns)
		columns.EachRow(do)
	}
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

// transposeBands reads so few rows at a time that they stay in the cache.
func (m Matrix) transposeBands(t Matrix) {
	const band = 64
	for top := 0; top < m.Rows; top += band {
		for j := range m.Cols {
			to, from := t.Data[j*t.Stride+top:][:min(band, m.Rows-top)], m.Data[top*m.Stride+j:]
			for i := range to {
				to[i] = from[i*m.Stride]
			}
		}
	}
}
