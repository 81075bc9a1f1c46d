package column

import (
	"math"
	"slices"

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
	blended, yesStep, noStep := large.Blank[T](len(truths)), min(1, len(yes)-1), min(1, len(no)-1)
	parallel.Spans(len(truths), func(from, to int) {
		choices := [4]T{Unknown: missing}
		for i := from; i < to; i++ {
			choices[No], choices[Yes] = no[i*noStep], yes[i*yesStep]
			blended[i] = choices[truths[i]%4]
		}
	})
	return blended
}

// Choose is Blend for a number on each side of every truth, none of which is unknown. Either side may be out itself.
func Choose(out []float64, truths []Truth, yes, no []float64) {
	truths, yes, no = truths[:len(out)], yes[:len(out)], no[:len(out)]
	for i, truth := range truths {
		chosen, other := math.Float64bits(yes[i]), math.Float64bits(no[i]) // as bits, Go chooses without a branch
		if truth == No {
			chosen = other
		}
		out[i] = math.Float64frombits(chosen)
	}
}

// Known returns the numbers that are not missing. It needs no list of their rows, which would take as much memory again.
func Known(values []float64) []float64 {
	gaps, starts := (&Column{Values: values}).Gaps(), []int{0} // of each span's numbers
	for span := range slices.Chunk(gaps, parallel.Span) {
		starts = append(starts, starts[len(starts)-1]+len(span)-CountTrues(span))
	}
	known := large.Make[float64](starts[len(starts)-1])
	parallel.Each(len(starts)-1, func(span int) {
		out, values, gaps := known[starts[span]:starts[span+1]], values[span*parallel.Span:], gaps[span*parallel.Span:]
		for i, k := 0, 0; k < len(out); i++ {
			out[k] = values[i]
			k += 1 - int(gaps[i]/Yes)
		}
	})
	return known
}

// NearestKnown returns for each row the last up to it that is no gap, or else the row itself. Backwards, it is the first from it on.
func NearestKnown(gaps []Truth, backwards bool) []int32 {
	rows := large.Make[int32](len(gaps))
	i, step := 0, 1
	if backwards {
		i, step = len(gaps)-1, -1
	}
	for ; uint(i) < uint(len(gaps)) && gaps[i] == Yes; i += step {
		rows[i] = int32(i)
	}
	for known := 0; uint(i) < uint(len(gaps)); i += step {
		known += (i - known) & (int(gaps[i]/Yes) - 1) // a branch would often be mispredicted
		rows[i] = int32(known)
	}
	return rows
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
