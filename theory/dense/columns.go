package dense

import "github.com/tphakala/simd/f64"

// ReduceColumns reduces each column of a matrix that is not empty in stretches of rows, which it joins as Halves does.
// So it reads the matrix only once.
func ReduceColumns[T any](m Matrix, reduce func([]float64) T, join func(a, b T) T) []T {
	ofRows := func(top, bottom int) []T {
		reduced := make([]T, m.Cols)
		InRows(m.Cols, bottom-top, func(left, right int) {
			room := Borrow(1, (right-left)*(bottom-top))
			defer room.Release()
			columns := MatrixOf(right-left, bottom-top, room.Rows[0])
			m.Part(top, bottom, left, right).transposeBands(columns)
			for j := range columns.Rows {
				reduced[left+j] = reduce(columns.Row(j))
			}
		})
		return reduced
	}
	return Halves(0, m.Rows, max(512, Block/max(1, m.Cols)), ofRows, func(above, below []T) []T {
		for j := range above {
			above[j] = join(above[j], below[j])
		}
		return above
	})
}

// RowSums fills sums with the Sum of each row.
func (m Matrix) RowSums(sums []float64) {
	for i := range sums {
		sums[i] = Sum(m.Row(i))
	}
}

// ColumnSums returns the Sum of each column of a matrix that is not empty and no part of another, and its Largest entry.
func (m Matrix) ColumnSums() (sums []float64, largest float64) {
	type totals struct {
		sums    []float64
		largest float64
	}
	join := func(above, below totals) totals {
		f64.Add(above.sums, above.sums, below.sums)
		return totals{above.sums, max(above.largest, below.largest)}
	}
	var ofRows func(top, bottom int) totals
	ofRows = func(top, bottom int) totals {
		if middle := top + (bottom-top)/2; bottom-top > longestRun {
			return join(ofRows(top, middle), ofRows(middle, bottom))
		}
		run := m.Data[top*m.Cols : bottom*m.Cols]
		return totals{shortColumnSums(run, m.Cols), Largest(run)}
	}
	all := Halves(0, m.Rows, max(longestRun, 2*Block/m.Cols), ofRows, join)
	return all.sums, all.largest
}

// shortColumnSums adds as shortSum does, for every column at once. Four rows lie side by side, as its four sums do.
func shortColumnSums(rows []float64, cols int) []float64 {
	sums := make([]float64, 4*cols)
	for ; len(rows) >= len(sums); rows = rows[len(sums):] {
		f64.Add(sums, sums, rows)
	}
	a, b, c, d := sums[:cols:cols], sums[cols:2*cols], sums[2*cols:3*cols], sums[3*cols:]
	for ; len(rows) > 0; rows = rows[cols:] {
		f64.Add(a, a, rows)
	}
	for j := range a {
		a[j] = (a[j] + b[j]) + (c[j] + d[j])
	}
	return a
}

// sumOverRows returns the sum of what add makes of some groups of n rows, each starting from zeros of the given shape.
// The groups are worked on in parallel, and are fewer if their sums are large.
func sumOverRows(n, rows, cols int, add func(sum Matrix, top, bottom int)) Matrix {
	groups := max(1, min(16, n/(4*min(rows, cols)), n*rows*cols/(4*Block)))
	sums := make([]Matrix, groups)
	inRangesBy(sharerOf(n*rows*cols), groups, 1, func(g, _ int) {
		sums[g] = Zeros(rows, cols)
		add(sums[g], g*n/groups, (g+1)*n/groups)
	})
	for _, sum := range sums[1:] {
		f64.Add(sums[0].Data, sums[0].Data, sum.Data)
	}
	return sums[0]
}

// Combine returns xᵀ m: the sum of the rows, each times its element of x.
func (m Matrix) Combine(x []float64) []float64 {
	if m.Cols == 0 {
		return nil
	}
	return sumOverRows(m.Rows, 1, m.Cols, func(sum Matrix, top, bottom int) {
		part, band := make([]float64, m.Cols), max(8, 2048/m.Cols)
		for ; top < bottom; top += band {
			f64.VecMat(part, x[top:min(top+band, bottom)], m.Data[top*m.Stride:], m.Stride)
			f64.Add(sum.Data, sum.Data, part)
		}
	}).Data
}

// Gram returns xᵀx, where x is not empty. It is exactly symmetric.
func Gram(x Matrix) Matrix { return comoments(x, nil) }

// comoments returns the sums of the products of each two columns, about their centres unless those are nil.
func comoments(x Matrix, centres []float64) Matrix {
	const band = 256
	sums := sumOverRows(x.Rows, x.Cols, x.Cols, func(sum Matrix, top, bottom int) {
		scratch := Borrow(1, x.Cols*min(band, bottom-top))
		defer scratch.Release()
		room, columns := MatrixOf(x.Cols, min(band, bottom-top), scratch.Rows[0]), make([][]float64, x.Cols)
		for ; top < bottom; top += band {
			room.Cols = min(band, bottom-top)
			x.Part(top, top+room.Cols, 0, x.Cols).transposeBands(room)
			for j := range columns {
				columns[j] = room.Row(j)
			}
			for j, centre := range centres {
				f64.AddScalar(columns[j], columns[j], -centre)
			}
			sum.addDotProducts(columns)
		}
	})
	sums.mirrorUpper()
	return sums
}

// addDotProducts adds the product of vectors i and j to entry [i, j], on and above the diagonal and in places below it.
func (m Matrix) addDotProducts(vectors [][]float64) {
	const together = 8 // they stay in the first-level cache while the others pass by
	InRanges(len(vectors), 32*together, func(from, to int) {
		var room [together]float64
		for left := from; left < to; left += together {
			held := vectors[left:min(left+together, to)]
			for i := range left + len(held) {
				f64.DotProductBatch(room[:], held, vectors[i])
				for k, product := range room[:len(held)] {
					m.Data[i*m.Stride+left+k] += product
				}
			}
		}
	})
}
