package columns

import (
	"fmt"
	"math"

	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/internal/large"
	"litreport/theory/dense"
)

// ShortWindow is the widest that is cheap enough to add up as mean does, to the last bit and wherever it stands.
const ShortWindow = 128

func rollingMean(x *value.Vector, window int) (frame.Column, error) {
	if window < 1 {
		return frame.Column{}, fmt.Errorf("the window must be at least 1, not %d", window)
	}
	means, gap := large.Make[float64](x.Len()), min(window-1, x.Len())
	for i := range gap {
		means[i] = math.NaN()
	}
	windowSums(means[gap:], x.Data(), window)
	dense.InBlocks(len(means), func(from, to int) {
		for i := from; i < to; i++ {
			means[i] /= float64(window)
		}
	})
	return frame.Numbers(means).WithLines(), nil
}

// windowSums gives the sum of each run of so many elements. Cut into blocks of that width, a run is the tail of one block and
// the head of the next. So nothing is subtracted, and a huge or missing value affects only the runs that hold it.
func windowSums(sums, x []float64, width int) {
	if width <= ShortWindow {
		dense.WindowSums(sums, x, width)
		return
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
