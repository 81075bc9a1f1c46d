package dense

import (
	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"

	"litreport/internal/large"
	"litreport/internal/parallel"
)

// Product returns a b, for matrices that are no parts of larger ones.
func Product(a, b Matrix) Matrix {
	switch {
	case b.Cols == 1:
		return MatrixOf(a.Rows, 1, a.Apply(b.Data))
	case a.Rows == 1:
		return MatrixOf(1, b.Cols, b.Combine(a.Data))
	}
	product := Zeros(a.Rows, b.Cols)
	product.AddProduct(1, a, b)
	return product
}

// TransposedProduct returns aᵀ b, for matrices that are not empty and no parts of larger ones.
func TransposedProduct(a, b Matrix) Matrix {
	switch {
	case b.Cols == 1:
		return MatrixOf(a.Cols, 1, a.Combine(b.Data))
	case a.Cols > b.Cols: // only the narrower one is transposed
		return TransposedProduct(b, a).T()
	case a.Cols > tileRows:
		return Product(a.T(), b)
	}
	return sumOverRows(a.Rows, a.Cols, b.Cols, func(sum Matrix, top, bottom int) {
		room := Borrow(1, a.Cols*panelRows)
		defer room.Release()
		for ; top < bottom; top += panelRows {
			end := min(top+panelRows, bottom)
			columns := MatrixOf(a.Cols, end-top, room.Rows[0])
			a.Part(top, end, 0, a.Cols).transposeBands(columns)
			sum.addTile(1, columns, b.Part(top, end, 0, b.Cols))
		}
	})
}

// Apply returns m x.
func (m Matrix) Apply(x []float64) []float64 {
	y := large.Make[float64](m.Rows)
	if m.Rows*m.Cols <= Block/2 {
		m.ApplyTo(y, x)
		return y
	}
	inRangesBy(sharerOf(m.Rows*m.Cols), m.Rows, 8*pieces(min(Block/4, m.Rows*m.Cols/32), m.Cols), func(top, bottom int) {
		m.Part(top, bottom, 0, m.Cols).ApplyTo(y[top:bottom], x)
	})
	return y
}

// ApplyTo fills y with m x.
func (m Matrix) ApplyTo(y, x []float64) {
	if 0 < m.Cols && m.Cols <= 4*few { // one call for all these short rows, as a filter that moves a row at a time
		f64.ConvolveDecimate(y[:m.Rows], m.Data, x[:m.Cols], m.Stride, 0)
		return
	}
	if m.Cols > 8*Block {
		for i := range y {
			y[i] = dot(m.Data[i*m.Stride:][:m.Cols], x)
		}
		return
	}
	var rows [8][]float64
	for top := 0; top < m.Rows; top += len(rows) {
		batch := rows[:min(len(rows), m.Rows-top)]
		for i := range batch {
			batch[i] = m.Data[(top+i)*m.Stride:][:m.Cols]
		}
		f64.DotProductBatch(y[top:], batch, x)
	}
}

func dot(x, y []float64) float64 {
	switch {
	case len(x) < few:
		return floats.Dot(x, y)
	case len(x) <= 8*Block:
		return f64.DotProduct(x, y)
	}
	return Halves(0, len(x), 8*Block, func(from, to int) float64 { return dot(x[from:to], y[from:to]) }, plus)
}

func plus(a, b float64) float64 { return a + b }

// A product is worked out in tiles that fit in the second-level cache, each from panels of the right factor that fit in the first.
const (
	tileRows, tileCols   = 128, 192
	panelRows, panelCols = 96, 32
)

// AddProduct adds sign × a b to m, where sign is 1 or −1.
func (m Matrix) AddProduct(sign float64, a, b Matrix) {
	if m.Rows == 0 || m.Cols == 0 || a.Cols == 0 {
		return
	}
	if m.Rows <= tileRows && m.Cols <= tileCols {
		m.addLongProduct(sign, a, b)
		return
	}
	height, width := tileRows, tileCols
	if m.Cols*a.Cols < few*few { // a tile must be worth handing out
		height *= 2
	}
	if m.Rows*m.Cols >= 32*height*width { // larger tiles pack their panels less often, and here are still enough to share out
		height *= 2
	}
	across := pieces(m.Cols, width)
	height, width = pieces(m.Rows, pieces(m.Rows, height)), panelCols*pieces(m.Cols, across*panelCols) // of about one size
	sharerOf(m.Rows*m.Cols*a.Cols)(pieces(m.Rows, height)*across, func(tile int) {
		top, left := tile/across*height, tile%across*width
		bottom, right := min(top+height, m.Rows), min(left+width, m.Cols)
		m.Part(top, bottom, left, right).addTile(sign, a.Part(top, bottom, 0, a.Cols), b.Part(0, b.Rows, left, right))
	})
}

// addUpperProduct is AddProduct for the upper triangle of a square matrix, and for some entries below it.
func (m Matrix) addUpperProduct(sign float64, a, b Matrix) {
	InRanges(m.Rows, tileRows/2, func(top, bottom int) {
		m.Part(top, bottom, top, m.Cols).addTile(sign, a.Part(top, bottom, 0, a.Cols), b.Part(0, b.Rows, top, m.Cols))
	})
}

// addLongProduct is for a single tile. It shares out its halves or, as in XᵀX, a long inner dimension.
func (m Matrix) addLongProduct(sign float64, a, b Matrix) {
	if a.Cols < 8192 {
		height := m.Rows
		if m.Rows*m.Cols*a.Cols >= Block && m.Rows >= few {
			height = pieces(m.Rows, 2)
		}
		inRangesBy(parallel.Briefly, m.Rows, height, func(top, bottom int) {
			m.Part(top, bottom, 0, m.Cols).addTile(sign, a.Part(top, bottom, 0, a.Cols), b)
		})
		return
	}
	sum := sumOverRows(b.Rows, m.Rows, m.Cols, func(sum Matrix, from, to int) {
		sum.addTile(sign, a.Part(0, a.Rows, from, to), b.Part(from, to, 0, b.Cols))
	})
	for i := range m.Rows {
		f64.Add(m.Row(i), m.Row(i), sum.Row(i))
	}
}

func (m Matrix) addTile(sign float64, a, b Matrix) {
	if m.Cols < few && m.Rows >= 4 && b.Rows >= 2*few || m.Rows >= 2*few && b.Rows >= 128 {
		m.addTileByDots(sign, a, b)
		return
	}
	if m.Cols < few && m.Rows >= few && b.Rows < 2*few {
		m.addTileByColumns(sign, a, b)
		return
	}
	var room []float64
	if b.Stride > panelCols && m.Rows > 1 {
		scratch := Borrow(1, min(b.Rows, panelRows)*panelCols)
		defer scratch.Release()
		room = scratch.Rows[0]
	}
	for top := 0; top < b.Rows; top += panelRows {
		bottom := min(top+panelRows, b.Rows)
		for left := 0; left < b.Cols; left += panelCols {
			right := min(left+panelCols, b.Cols)
			panel := b.Part(top, bottom, left, right)
			if room != nil {
				packed := MatrixOf(panel.Rows, panel.Cols, room)
				packed.copyFrom(panel)
				panel = packed
			}
			m.Part(0, m.Rows, left, right).addPanel(sign, a.Part(0, a.Rows, top, bottom), panel)
		}
	}
}

// addTileByDots suits a long inner dimension, and a tile so narrow that the rows of a panel would be too short for vector instructions.
func (m Matrix) addTileByDots(sign float64, a, b Matrix) {
	const height, longest = 12, 320 // so many rows of a stay in the first-level cache
	band := 32 * pieces(b.Rows, 32*pieces(b.Rows, longest))
	room := Borrow(height+m.Cols, band)
	defer room.Release()
	var rows [height][]float64
	var sums [height]float64
	for from := 0; from < b.Rows; from += band {
		length := min(band, b.Rows-from)
		columns := Matrix{Rows: m.Cols, Cols: length, Stride: band, Data: room.cells[height*band:]}
		b.Part(from, from+length, 0, m.Cols).transposeBands(columns)
		for top := 0; top < m.Rows; top += height {
			batch := rows[:min(height, m.Rows-top)]
			for i := range batch {
				batch[i] = a.Row(top + i)[from:][:length]
				if m.Cols >= few { // a copy is aligned, which pays if it is read often
					batch[i] = append(room.Rows[i][:0], batch[i]...)
				}
			}
			corner := m.Data[top*m.Stride:]
			for j := range m.Cols {
				f64.DotProductBatch(sums[:], batch, columns.Row(j))
				for i, sum := range sums[:len(batch)] {
					corner[i*m.Stride+j] += sign * sum
				}
			}
		}
	}
}

// addTileByColumns suits a narrow tile with a short inner dimension, where only the columns are long enough for vector instructions.
func (m Matrix) addTileByColumns(sign float64, a, b Matrix) {
	room := Borrow(b.Rows+1, m.Rows)
	defer room.Release()
	columns, sums := MatrixOf(b.Rows, m.Rows, room.cells), room.Rows[b.Rows]
	a.transposeBands(columns)
	var factors [2 * few]float64
	for j := range m.Cols {
		for k := range b.Rows {
			factors[k] = b.Data[k*b.Stride+j]
		}
		f64.VecMat(sums, factors[:b.Rows], columns.Data, columns.Stride)
		for i, sum := range sums {
			m.Data[i*m.Stride+j] += sign * sum
		}
	}
}

// addPanel is where products and factorisations spend their time.
func (m Matrix) addPanel(sign float64, a, panel Matrix) {
	var room [panelCols]float64
	sums := room[:m.Cols]
	for i := range m.Rows {
		f64.VecMat(sums, a.Data[i*a.Stride:][:a.Cols], panel.Data, panel.Stride)
		f64.AddScaled(m.Data[i*m.Stride:][:m.Cols], sign, sums)
	}
}
