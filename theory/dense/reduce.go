package dense

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"
)

// Below this many elements a plain loop is as quick as a call of the vector library.
const few = 16

// longestRun is the most terms that Sum does not halve.
const longestRun = 128

// Sum adds pairwise, in an order that depends on nothing but the length. Its error grows as the length's logarithm.
func Sum(x []float64) float64 {
	if len(x) > 8*Block {
		return Halves(0, len(x), 8*Block, func(from, to int) float64 { return Sum(x[from:to]) }, plus)
	}
	if len(x) > longestRun {
		return Sum(x[:len(x)/2]) + Sum(x[len(x)/2:])
	}
	return shortSum(x)
}

func shortSum(x []float64) float64 {
	var a, b, c, d float64 // four sums, so that no addition waits for the last
	for ; len(x) >= 4; x = x[4:] {
		a, b, c, d = a+x[0], b+x[1], c+x[2], d+x[3]
	}
	for _, term := range x {
		a += term
	}
	return (a + b) + (c + d)
}

// WindowSums returns what Sum gives for each run of so many elements, at most 128. Neighbouring runs share its four partial sums.
func WindowSums(sums, x []float64, width int) {
	InBlocks(len(sums), func(from, to int) {
		var room [1024 + 3]float64
		for ; from < to; from += len(room) - 3 {
			out := sums[from:min(from+len(room)-3, to)]
			fourths := room[:len(out)+3]
			clear(fourths)
			for k := 0; k+4 <= width; k += 4 {
				f64.Add(fourths, fourths, x[from+k:])
			}
			copy(out, fourths)
			for k := width &^ 3; k < width; k++ {
				f64.Add(out, out, x[from+k:])
			}
			for i := range out {
				out[i] = (out[i] + fourths[i+1]) + (fourths[i+2] + fourths[i+3])
			}
		}
	})
}

// A Total is a Sum and the greatest magnitude among its terms, which shows whether digits have cancelled.
// That means nothing if the sum is NaN.
type Total struct{ Sum, Largest float64 }

// Plus returns the total of the terms of both.
func (t Total) Plus(other Total) Total {
	return Total{t.Sum + other.Sum, max(t.Largest, other.Largest)}
}

// TotalOf reads x only once.
func TotalOf(x []float64) Total {
	switch {
	case len(x) > 8*Block:
		return Halves(0, len(x), 8*Block, func(from, to int) Total { return TotalOf(x[from:to]) }, Total.Plus)
	case len(x) > 2048:
		return TotalOf(x[:len(x)/2]).Plus(TotalOf(x[len(x)/2:]))
	}
	return Total{Largest: f64.MaxAbs(x), Sum: Sum(x)}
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
	const piece = 256
	if len(x) >= piece {
		room := make([]float64, piece) // once, since the vector library makes it escape to the heap
		for ; len(x) >= piece; x = x[piece:] {
			f64.AddScalar(room, x, -centre)
			d.sum += f64.Sum(room)
			d.squares += f64.DotProduct(room, room)
		}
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

// IsFinite reports whether x is neither NaN nor infinite.
func IsFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func notFinite(x float64) bool { return !IsFinite(x) }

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

// Bound is at least Largest(x), but for rounding. It takes a quarter of the time.
func Bound(x []float64) float64 {
	if squares := dot(x, x); squares > 0x1p-800 {
		return math.Sqrt(squares)
	}
	return Largest(x)
}

// Min returns the least element of x, which must have one, or NaN if it holds one.
func Min(x []float64) float64 { return extreme(x, slices.Min, f64.Min) }

// Max returns the greatest element of x, which must have one, or NaN if it holds one.
func Max(x []float64) float64 { return extreme(x, slices.Max, f64.Max) }

func extreme(x []float64, plain, vector func([]float64) float64) float64 {
	switch {
	case len(x) > Block:
		return plain(perBlock(x, func(block []float64) float64 { return extreme(block, plain, vector) }))
	case len(x) < few || FirstNaN(x) >= 0:
		return plain(x)
	}
	return vector(x)
}

// IndexOf returns the first index of the element that Min or Max picks, or −1 if that is NaN.
func IndexOf(x []float64, pick func([]float64) float64) int {
	if len(x) <= Block {
		return slices.Index(x, pick(x))
	}
	block := IndexOf(perBlock(x, pick), pick)
	if block < 0 {
		return -1
	}
	return block*Block + IndexOf(x[block*Block:min(len(x), (block+1)*Block)], pick)
}

// Norm returns the Euclidean length, with no overflow or underflow on the way.
func Norm(x []float64) float64 {
	if len(x) >= few {
		squares := dot(x, x)
		if squares > 0x1p-800 && squares < 0x1p800 {
			return math.Sqrt(squares)
		}
	}
	return floats.Norm(x, 2)
}
