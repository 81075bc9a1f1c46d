package column

import (
	"math"

	"litreport/internal/large"
	"litreport/internal/parallel"
)

// Where takes each element from yes or from no, as its truth says, and is missing where that is unknown.
// The two have the same kind and levels. Each has an element for every truth, or one for all.
func Where(truths []Truth, yes, no Column) Column {
	no.Whole = (no.Whole || no.AllMissing()) && (yes.Whole || yes.AllMissing()) && (no.Whole || yes.Whole)
	switch no.Kind {
	case Texts:
		no.Codes = Blend(truths, yes.Codes, no.Codes, -1)
	case Booleans:
		no.Truths = Blend(truths, yes.Truths, no.Truths, Unknown)
	default:
		no.Values = Blend(truths, yes.Values, no.Values, math.NaN())
	}
	if no.Offsets != nil {
		no.Offsets = Blend(truths, yes.Offsets, no.Offsets, Offset{})
	}
	return no
}

// Blend is Where for slices.
func Blend[T any](truths []Truth, yes, no []T, missing T) []T {
	blended, yesStep, noStep := large.Make[T](len(truths)), min(1, len(yes)-1), min(1, len(no)-1)
	parallel.Spans(len(truths), func(from, to int) {
		choices := [4]T{Unknown: missing}
		for i := from; i < to; i++ {
			choices[No], choices[Yes] = no[i*noStep], yes[i*yesStep]
			blended[i] = choices[truths[i]%4]
		}
	})
	return blended
}

// Gaps returns whether each element is missing.
func (c *Column) Gaps() []Truth {
	switch c.Kind {
	case Texts:
		return Test(c.Codes, func(gaps []Truth, codes []int32) {
			for i, code := range codes {
				gaps[i] = TruthOf(code < 0)
			}
		})
	case Booleans:
		return Pick([]Truth{No: No, Unknown: Yes, Yes: No}, c.Truths, No)
	}
	return Test(c.Values, func(gaps []Truth, values []float64) {
		for i, x := range values {
			gaps[i] = TruthOf(math.IsNaN(x))
		}
	})
}
