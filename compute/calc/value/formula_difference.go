package value

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/tphakala/simd/f64"

	"litreport/theory/dense"
)

// A NoteDigits is told the greatest magnitudes in a difference and in what it was taken from, once that has been worked out.
type NoteDigits func(difference, scale float64)

// clearShare is the share of its operands above which a difference has certainly not cancelled.
const clearShare = 1e-5

// subtracted returns the formula x − y, and has it noted. Of a piece whose first difference is clear of all of x, bounds will do:
// they count only if another piece is a million times as large, and has cancelled.
func subtracted(x, y *Formula, like Array, note NoteDigits) *Formula {
	var difference, scale greatest
	f := loop(func(out, a, b []float64) {
		first, bound := math.Abs(a[0]-b[0]), dense.Bound(a)
		isClear := first > clearShare*bound
		if !isClear {
			bound = Largest(a)
		}
		if f64.Sub(out, a, b); !isClear {
			first = Largest(out)
		}
		difference.raise(first)
		scale.raise(bound)
	}).join(x, y, like)
	f.notes = append(slices.Clip(f.notes), func() { note(difference.value(), scale.value()) })
	return f
}

// greatest keeps the greatest of the magnitudes that several processors find, by their bits, which rise as they do.
type greatest struct{ bits atomic.Uint64 }

func (g *greatest) value() float64 { return math.Float64frombits(g.bits.Load()) }

func (g *greatest) raise(size float64) {
	for known := g.bits.Load(); math.Float64bits(size) > known && !g.bits.CompareAndSwap(known, math.Float64bits(size)); {
		known = g.bits.Load()
	}
}
