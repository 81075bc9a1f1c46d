package dense

import "github.com/tphakala/simd/f64"

// Covariance returns the covariances of the columns of x, with the divisor n − 1. It needs two rows.
func Covariance(x Matrix) Matrix {
	if x.Rows*x.Cols < 4096 {
		return smallCovariance(x)
	}
	total := comoments(x, columnMeans(x))
	for i := range total.Data {
		total.Data[i] /= float64(x.Rows - 1)
	}
	return total
}

func smallCovariance(x Matrix) Matrix {
	room := Borrow(x.Cols, x.Rows)
	defer room.Release()
	all := Zeros(x.Cols, x.Cols)
	for j, centred := range room.Rows {
		for i := range centred {
			centred[i] = x.Data[i*x.Stride+j] - x.Data[j] // so that a large offset costs no digits
		}
		f64.AddScalar(centred, centred, -Sum(centred)/float64(x.Rows))
		for k, other := range room.Rows[:j+1] {
			covariance := f64.DotProduct(centred, other) / float64(x.Rows-1)
			all.Row(j)[k], all.Row(k)[j] = covariance, covariance
		}
	}
	return all
}

// columnMeans adds up the distances from the first row, so that a large offset costs no digits.
func columnMeans(x Matrix) []float64 {
	first := x.Row(0)
	means := sumOverRows(x.Rows, 1, x.Cols, func(total Matrix, top, bottom int) {
		sum := make([]float64, x.Cols) // apart from the other processors' sums
		for i := top; i < bottom; i++ {
			for j, entry := range x.Data[i*x.Stride:][:x.Cols] {
				sum[j] += entry - first[j]
			}
		}
		copy(total.Data, sum)
	}).Data
	for j, sum := range means {
		means[j] = first[j] + sum/float64(x.Rows)
	}
	return means
}
