// Package bisect finds where a condition on a number begins to hold.
package bisect

import "math"

// Least returns the least float from low to high at which a condition holds that goes on holding above it, or else high.
// It halves the floats in their order, so it takes at most 64 steps and the ends may be infinite.
func Least(low, high float64, holds func(float64) bool) float64 {
	from, to := place(low), place(high)
	for from < to {
		if middle := from + (to-from)/2; holds(floatAt(middle)) {
			to = middle
		} else {
			from = middle + 1
		}
	}
	return floatAt(from)
}

// Crossing is Least from 0 to high, for the condition that a rising function is not below 0.
// A good guess, and secants where the function is smooth, save most of the steps. The guess may be any number, or NaN.
func Crossing(guess, high float64, rising func(float64) float64) float64 {
	from, to := place(0), place(high)
	var last, before uint64
	y, yBefore := math.NaN(), math.NaN()
	try := func(at uint64) {
		last, before, y, yBefore = at, last, rising(floatAt(at)), y
		if y >= 0 {
			to = at
		} else {
			from = at + 1
		}
	}
	// surround goes on from the last point in growing strides, until it has passed the crossing.
	surround := func(stride uint64) {
		for ; to-from > stride; stride *= 8 {
			if last == to {
				try(to - stride)
			} else {
				try(from + stride)
			}
			if y >= 0 != (yBefore >= 0) {
				return
			}
		}
	}
	const (
		binade  = 1 << 52 // within which the floats are evenly spaced
		secants = 12
		near    = 4
	)
	try(min(max(place(guess), from), to-1))
	surround(binade / 16)
	for to-from > binade {
		try(from + (to-from)/2)
	}
	for i := 0; i < secants && from < to; i++ {
		step := -y * float64(int64(last-before)) / (y - yBefore)
		if math.Abs(step) < near {
			break
		}
		next := last + uint64(int64(step))
		if !(math.Abs(step) < binade) || next < from || next >= to {
			next = from + (to-from)/2
		}
		try(next)
	}
	surround(near) // secants may come from one side only
	return Least(floatAt(from), floatAt(to), func(x float64) bool { return rising(x) >= 0 })
}

const signBit = 1 << 63

// place numbers the floats in their order, with both zeros in the middle.
func place(x float64) uint64 {
	if x < 0 {
		return signBit - math.Float64bits(-x)
	}
	return signBit + math.Float64bits(math.Abs(x))
}

func floatAt(place uint64) float64 {
	if place < signBit {
		return -math.Float64frombits(signBit - place)
	}
	return math.Float64frombits(place - signBit)
}
