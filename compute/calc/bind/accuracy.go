package bind

import (
	"math"
	"slices"

	"litreport/compute/calc/eval"
	"litreport/compute/kernel"
	"litreport/internal/result"
)

// Loosen says that this statement's numbers, and all that follow from them, may move by a relative amount between processors.
func (r *Run) Loosen(relative float64) { r.Accuracy.Relative = max(r.Accuracy.Relative, relative) }

// An outcome below Cancelled times its operands may be nothing but their rounding error.
const Cancelled = 1e-11

// NoteCancellation records the scale of operands whose sum or difference is at the level of rounding error.
func (r *Run) NoteCancellation(outcome, scale float64) {
	if math.Abs(outcome) <= Cancelled*scale && Cancelled*scale > r.Accuracy.Noise && !math.IsInf(scale, 0) {
		r.Accuracy.Noise = max(r.Accuracy.Noise, roundedUp(Cancelled*scale))
	}
}

// NoteDifference records the scale of two numbers whose difference has lost some or all of its digits.
func (r *Run) NoteDifference(difference, scale float64) {
	r.NoteCancellation(difference, scale)
	size, doubt := math.Abs(difference), 1e-14*scale
	if size > Cancelled*scale && size < eval.Close*scale && size != math.Trunc(size) && doubt > r.Accuracy.Doubt && !r.InReplicate {
		r.Accuracy.Doubt = max(r.Accuracy.Doubt, roundedUp(doubt))
	}
}

// roundedUp returns a power of ten, so that a tolerance itself is the same on every processor.
func roundedUp(x float64) float64 { return math.Pow10(int(math.Ceil(math.Log10(x) - 0.01))) }

func toleranceOf(o result.Output, a kernel.Looseness) result.Tolerance {
	tolerance := result.Tolerance{
		Relative: max(o.Tolerance.Relative, a.Relative, result.DefaultTolerance.Relative),
		Absolute: o.Tolerance.Absolute,
	}
	if a.Noise > 0 && mayHold(o, 0, a.Noise) {
		tolerance.Absolute = max(tolerance.Absolute, a.Noise)
	}
	if a.Doubt > 0 && mayHold(o, a.Doubt, a.Doubt/result.DefaultTolerance.Relative) {
		tolerance.Absolute = max(tolerance.Absolute, a.Doubt)
	}
	if tolerance == result.DefaultTolerance {
		return result.Tolerance{}
	}
	return tolerance
}

// mayHold reports whether an output may have a number whose size is from least to most.
func mayHold(o result.Output, least, most float64) bool {
	var numbers []float64
	switch {
	case o.Value != nil && o.Value.Numbers != nil:
		numbers = o.Value.Numbers
	case o.Check != nil:
		for _, side := range []*result.Value{o.Check.Left, o.Check.Right} {
			if side != nil {
				numbers = append(numbers, side.Numbers...)
			}
		}
	case o.Table != nil:
		for _, column := range o.Table.Columns {
			numbers = append(numbers, column.Numbers...)
		}
	default:
		return true
	}
	return slices.ContainsFunc(numbers, func(x float64) bool { return least <= math.Abs(x) && math.Abs(x) <= most })
}
