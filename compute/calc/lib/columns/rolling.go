package columns

import (
	"fmt"
	"math"

	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/theory/dense"
)

func rollingMean(x *value.Vector, window int) (frame.Column, error) {
	if window < 1 {
		return frame.Column{}, fmt.Errorf("the window must be at least 1, not %d", window)
	}
	means := windowSums(x.Data(), window)
	for i := range means {
		means[i] /= float64(window)
	}
	return frame.Numbers(means).Gather(value.Span(len(means)-x.Len(), len(means), 1)), nil
}

// windowSums returns the sum of each run of so many elements. Cut into blocks of that width, a run is the tail of one block and
// the head of the next. So nothing is subtracted, and a huge or missing value affects only the runs that hold it.
func windowSums(x []float64, width int) []float64 {
	sums := make([]float64, max(0, len(x)-width+1))
	if width <= 128 { // cheap enough to add up as mean does, to the last bit
		for i := range sums {
			sums[i] = dense.Sum(x[i : i+width])
		}
		return sums
	}
	tails := make([]exactSum, min(width, len(x))+1)
	for start := 0; start < len(sums); start += width {
		for i := width - 1; i >= 0; i-- {
			tails[i] = tails[i+1].plus(x[start+i])
		}
		var head exactSum
		for i := range min(width, len(sums)-start) {
			if i > 0 {
				head = head.plus(x[start+width+i-1])
			}
			whole := tails[i].plus(head.sum)
			sums[start+i] = whole.sum + (whole.lost + head.lost)
		}
	}
	return sums
}

// An exactSum keeps what rounding has lost, by Knuth's two-sum.
type exactSum struct{ sum, lost float64 }

func (s exactSum) plus(x float64) exactSum {
	sum := s.sum + x
	if math.IsInf(sum, 0) {
		return exactSum{sum: sum}
	}
	added := sum - s.sum
	return exactSum{sum, s.lost + ((s.sum - (sum - added)) + (x - added))}
}
