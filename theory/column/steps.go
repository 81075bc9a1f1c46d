package column

import (
	"math"
	"sync/atomic"

	"github.com/tphakala/simd/i32"

	"litreport/internal/large"
	"litreport/internal/parallel"
	"litreport/theory/dense"
)

// Most keys lie a few whole steps apart: years, counts, days, row numbers, and the pairs of two short lists.
// Their distance from the least numbers them in rising order, with no table and no sort.

// fewSteps bounds the distances among n keys, so that a list with a place for each costs no more than the keys do.
func fewSteps(n int) int { return min(2*n+64, math.MaxInt32) }

// stepsOf returns the distances of whole numbers or of days, and a bound on them. It declines other numbers, and missing ones.
func stepsOf(values []float64) (steps []int32, bound int, ok bool) {
	const day = 86400
	if len(values) == 0 || !IsWhole(values[0]) || !IsWhole(values[len(values)/2]) {
		return nil, 0, false
	}
	least, most, step := dense.Min(values), dense.Max(values), 1.0
	if math.Mod(least, day) == 0 && math.Mod(most, day) == 0 && math.Mod(values[len(values)/2], day) == 0 {
		step = day
	}
	if !IsWhole(least) || !IsWhole(most) || (most-least)/step >= float64(fewSteps(len(values))) {
		return nil, 0, false
	}
	var between atomic.Bool
	steps = large.Blank[int32](len(values))
	parallel.Spans(len(values), func(from, to int) {
		out, least, step, inverse := steps[from:to], least, step, 1/step
		for i, x := range values[from:to] {
			out[i] = int32((x-least)*inverse + 0.5)
			if least+float64(out[i])*step != x {
				between.Store(true)
				return
			}
		}
	})
	return steps, int((most-least)/step) + 1, !between.Load()
}

// stepsOfPairs is stepsOf for the pairs of a[i] and b[i].
func stepsOfPairs(a, b []int32) (steps []int32, bound int, ok bool) {
	if len(a) == 0 {
		return nil, 0, false
	}
	leastA, mostA := i32.MinMax(a)
	leastB, mostB := i32.MinMax(b)
	width := mostB - leastB + 1
	if bound = int(mostA-leastA+1) * int(width); bound > fewSteps(len(a)) {
		return nil, 0, false
	}
	steps = large.Blank[int32](len(a))
	parallel.Spans(len(a), func(from, to int) {
		out, b := steps[from:to], b[from:to]
		for i, first := range a[from:to] {
			out[i] = (first-leastA)*width + b[i] - leastB
		}
	})
	return steps, bound, true
}

// rankSteps closes, in place, the gaps of the steps that do not occur.
func rankSteps(steps []int32, bound int) (ranks []int32, count int) {
	used := usedCodes(steps, bound)
	if len(used) < bound {
		places := large.Make[int32](bound)
		for place, step := range used {
			places[step] = int32(place)
		}
		pickInto(steps, places, steps, -1)
	}
	return steps, len(used)
}
