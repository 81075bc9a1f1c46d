package dense

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"

	"litreport/internal/parallel"
)

// Below this many elements a plain loop is as quick as a call of the vector library.
const few = 16

// Sum adds pairwise, in an order that depends on nothing but the length. Its error grows as the length's logarithm.
func Sum(x []float64) float64 {
	if len(x) > 8*Block {
		halves := [][]float64{x[:len(x)/2], x[len(x)/2:]}
		var sums [2]float64
		parallel.Each(2, func(i int) { sums[i] = Sum(halves[i]) })
		return sums[0] + sums[1]
	}
	if len(x) > 128 {
		return Sum(x[:len(x)/2]) + Sum(x[len(x)/2:])
	}
	var a, b, c, d float64 // four sums, so that no addition waits for the last
	for i := 3; i < len(x); i += 4 {
		a, b, c, d = a+x[i-3], b+x[i-2], c+x[i-1], d+x[i]
	}
	for _, term := range x[len(x)&^3:] {
		a += term
	}
	return (a + b) + (c + d)
}

// Variance has the divisor n − 1. It is the corrected two-pass algorithm of Chan, Golub and LeVeque (1983).
func Variance(x []float64) float64 {
	n := float64(len(x))
	d := deviationsFrom(Sum(x)/n, x)
	return max(0, d.squares-d.sum*d.sum/n) / (n - 1)
}

type deviations struct{ sum, squares float64 }

func deviationsFrom(centre float64, x []float64) (d deviations) {
	if len(x) > Block {
		for _, part := range perBlock(x, func(block []float64) deviations { return deviationsFrom(centre, block) }) {
			d.sum += part.sum
			d.squares += part.squares
		}
		return d
	}
	for _, term := range x {
		d.sum += term - centre
		d.squares += (term - centre) * (term - centre)
	}
	return d
}

// FirstNaN returns the index of the first NaN, or −1.
func FirstNaN(x []float64) int {
	if !math.IsNaN(roughSum(x)) {
		return -1
	}
	return slices.IndexFunc(x, math.IsNaN)
}

// FirstNotFinite returns the index of the first NaN or infinity, or −1.
func FirstNotFinite(x []float64) int {
	if !notFinite(roughSum(x)) {
		return -1
	}
	return slices.IndexFunc(x, notFinite)
}

func notFinite(x float64) bool { return !(math.Abs(x) <= math.MaxFloat64) }

// roughSum is the quickest way to rule out a NaN or an infinity, since either would reach it.
func roughSum(x []float64) float64 {
	if len(x) > 8*Block {
		x = perBlock(x, f64.Sum)
	}
	return f64.Sum(x)
}

// Largest returns the greatest magnitude in x, passing over NaN.
func Largest(x []float64) float64 {
	if len(x) > Block {
		return Largest(perBlock(x, Largest))
	}
	if len(x) >= few && FirstNaN(x) < 0 {
		return f64.MaxAbs(x)
	}
	largest := 0.0
	for _, term := range x {
		if size := math.Abs(term); size > largest {
			largest = size
		}
	}
	return largest
}

// Min returns the least element of x, which must have one, and no NaN.
func Min(x []float64) float64 { return extreme(x, slices.Min, f64.Min) }

// Max returns the greatest element of x, which must have one, and no NaN.
func Max(x []float64) float64 { return extreme(x, slices.Max, f64.Max) }

func extreme(x []float64, plain, vector func([]float64) float64) float64 {
	switch {
	case len(x) < few:
		return plain(x)
	case len(x) <= Block:
		return vector(x)
	}
	return plain(perBlock(x, vector))
}

// Norm returns the Euclidean length, with no overflow or underflow on the way.
func Norm(x []float64) float64 {
	if len(x) >= 1024 {
		squares := Sum(perBlock(x, func(block []float64) float64 { return f64.DotProduct(block, block) }))
		if squares > 0x1p-800 && squares < 0x1p800 {
			return math.Sqrt(squares)
		}
	}
	return floats.Norm(x, 2)
}
