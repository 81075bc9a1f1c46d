package dense

import (
	"math"

	"github.com/tphakala/simd/f64"
)

// A mirror is a vector v that stands for Householder's reflection I − v vᵀ.

// Mirrors is how many reflections are best applied together.
const Mirrors = 32

// MakeMirror overwrites x with the mirror that takes x to a multiple of the first axis, and returns that multiple.
func MakeMirror(x []float64) float64 {
	length := math.Copysign(Norm(x), x[0])
	if math.Abs(length) < 0x1p-1000 {
		clear(x)
		return 0
	}
	x[0] += length
	f64.Scale(x, x, 1/length/math.Sqrt(x[0]/length))
	return -length
}

// Reflect reflects each row of m in the rows of mirrors, from the first to the last. For more than a few rows it does so
// by two products (Schreiber and Van Loan 1989).
func (m Matrix) Reflect(mirrors Matrix) {
	if m.Rows <= small {
		for k := range mirrors.Rows {
			mirror := mirrors.Row(k)
			for i := range m.Rows {
				f64.AddScaled(m.Row(i), -f64.DotProduct(m.Row(i), mirror), mirror)
			}
		}
		return
	}
	k := mirrors.Rows
	columns, overlaps := mirrors.T(), Zeros(k, k)
	overlaps.AddProduct(1, mirrors, columns)
	InRanges(m.Rows, tileRows/2, func(top, bottom int) {
		rows, shares := m.Part(top, bottom, 0, m.Cols), Zeros(bottom-top, k)
		shares.AddProduct(1, rows, columns)
		for i := range shares.Rows {
			share := shares.Row(i)
			for j := range share { // each reflection changes what the later ones meet
				f64.AddScaled(share[j+1:], -share[j], overlaps.Row(j)[j+1:])
			}
		}
		rows.AddProduct(-1, shares, mirrors)
	})
}

// Reversed returns a new matrix of the rows from the last to the first.
func (m Matrix) Reversed() Matrix {
	reversed := Zeros(m.Rows, m.Cols)
	for i := range m.Rows {
		copy(reversed.Row(m.Rows-1-i), m.Row(i))
	}
	return reversed
}
