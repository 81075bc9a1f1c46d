package dense

import (
	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"litreport/internal/parallel"
)

// Covariance returns the covariances of the columns of x, with the divisor n − 1. It needs two rows.
func Covariance(x Matrix) Matrix {
	if x.Rows*x.Cols < 4096 {
		return smallCovariance(x)
	}
	means := columnMeans(x)
	// Each group of rows has sums of its own, so a wide matrix gets fewer groups.
	groups := max(1, min(16, x.Rows/(4*x.Cols), x.Rows/panelRows))
	sums := make([]Matrix, groups)
	parallel.Each(groups, func(g int) { sums[g] = comoments(x.Part(g*x.Rows/groups, (g+1)*x.Rows/groups, 0, x.Cols), means) })
	total := sums[0]
	for _, part := range sums[1:] {
		f64.Add(total.Data, total.Data, part.Data)
	}
	for i := range x.Cols {
		for j := i; j < x.Cols; j++ {
			total.Data[i*x.Cols+j] /= float64(x.Rows - 1)
			total.Data[j*x.Cols+i] = total.Data[i*x.Cols+j]
		}
	}
	return total
}

func smallCovariance(x Matrix) Matrix {
	var all mat.SymDense
	stat.CovarianceMatrix(&all, mat.NewDense(x.Rows, x.Cols, x.Data), nil)
	return Matrix(mat.DenseCopyOf(&all).RawMatrix())
}

// columnMeans adds up the distances from the first row, so that a large offset costs no digits.
func columnMeans(x Matrix) []float64 {
	const band = 1024
	first, sums := x.Row(0), Zeros(pieces(x.Rows, band), x.Cols)
	InRanges(x.Rows, band, func(from, to int) {
		sum := make([]float64, x.Cols)
		for i := from; i < to; i++ {
			for j, entry := range x.Data[i*x.Stride:][:x.Cols] {
				sum[j] += entry - first[j]
			}
		}
		copy(sums.Row(from/band), sum)
	})
	means := make([]float64, x.Cols)
	for i := range sums.Rows {
		f64.Add(means, means, sums.Row(i))
	}
	for j, sum := range means {
		means[j] = first[j] + sum/float64(x.Rows)
	}
	return means
}

// comoments returns the upper triangle of the sums of products about the means.
func comoments(x Matrix, means []float64) Matrix {
	if x.Cols < panelCols/2 {
		return narrowComoments(x, means)
	}
	sums, transposed := Zeros(x.Cols, x.Cols), Zeros(x.Cols, panelRows)
	room := make([]float64, panelRows*panelCols)
	for top := 0; top < x.Rows; top += panelRows {
		n := min(panelRows, x.Rows-top)
		for left := 0; left < x.Cols; left += panelCols {
			right := min(left+panelCols, x.Cols)
			panel := MatrixOf(n, right-left, room)
			for i := range n {
				f64.Sub(room[i*panel.Cols:][:panel.Cols], x.Data[(top+i)*x.Stride+left:], means[left:])
			}
			panel.TransposeTo(transposed.Part(left, right, 0, n))
			sums.Part(0, right, left, right).addPanel(1, transposed.Part(0, right, 0, n), panel)
		}
	}
	return sums
}

// narrowComoments is for rows too short for vector instructions, and runs them down the columns.
func narrowComoments(x Matrix, means []float64) Matrix {
	const band = 512
	sums, room := Zeros(x.Cols, x.Cols), make([]float64, x.Cols*band)
	for top := 0; top < x.Rows; top += band {
		columns := MatrixOf(x.Cols, min(band, x.Rows-top), room)
		x.Part(top, top+columns.Cols, 0, x.Cols).TransposeTo(columns)
		for j, mean := range means {
			f64.AddScalar(columns.Row(j), columns.Row(j), -mean)
			for i := range j + 1 {
				sums.Row(i)[j] += f64.DotProduct(columns.Row(i), columns.Row(j))
			}
		}
	}
	return sums
}
