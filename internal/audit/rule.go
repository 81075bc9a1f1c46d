package audit

import (
	"cmp"
	"math"
	"slices"

	"litreport/internal/result"
)

const (
	// noiseLevel times an array's largest number is the rounding error that any of its numbers may carry.
	noiseLevel = 1e-13
	// noiseFloor times it is less than a cancellation leaves behind, short of zero.
	noiseFloor = 1e-18
	// mostNoiseInText bounds that error for the numbers in a text.
	mostNoiseInText = 1e-12
	// Below maxCount, rounding error does not make one whole number into another.
	maxCount = 1e13
)

// A rule says how far the numbers of one output may move.
type rule struct {
	result.Tolerance
	noise float64
}

// ruleFor returns an output's rule, no part of which is above ceiling.
func ruleFor(o result.Output, ceiling float64) rule {
	t := cmp.Or(o.Tolerance, result.DefaultTolerance)
	return rule{result.Tolerance{Relative: min(t.Relative, ceiling), Absolute: min(t.Absolute, ceiling)}, min(noiseLevel, ceiling)}
}

// allows reports whether a and b are the same but for the tolerance and some slack.
func (r rule) allows(a, b, slack float64) bool {
	gap := math.Abs(a - b)
	switch {
	case same(a, b):
		return true
	case math.IsNaN(gap) || math.IsInf(gap, 0):
		return false
	case isCount(a) && isCount(b) && r.Relative <= result.DefaultTolerance.Relative:
		return gap <= r.Absolute+slack
	}
	return gap <= r.Relative*max(math.Abs(a), math.Abs(b))+r.Absolute+slack
}

// noiseIn returns the slack for two versions of an array, as a function of the index. Only the new version sets its size.
func (r rule) noiseIn(old, now []float64) func(i int) float64 {
	size := largest(now)
	isNegative := func(x float64) bool { return x < 0 }
	signed := slices.ContainsFunc(old, isNegative) || slices.ContainsFunc(now, isNegative)
	return func(i int) float64 {
		// Among probabilities and their like, a number far below rounding error is a real one, such as a p-value of 1e-20.
		if least := min(old[i], now[i]); !signed && least > 0 && least < noiseFloor*size {
			return 0
		}
		return r.noise * size
	}
}

// slackOfGap is the slack of a check's gap, allowance and doubt, which come from its sides by subtraction.
func (r rule) slackOfGap(c *result.Check) (slack float64) {
	if c.Kind == result.HoldsCheck {
		return 0 // its gap is a count
	}
	for _, side := range []*result.Value{c.Left, c.Right} {
		if side != nil {
			slack = max(slack, r.Relative*largest(side.Numbers))
		}
	}
	return slack
}

func same(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }

func isCount(x float64) bool { return x == math.Trunc(x) && math.Abs(x) < maxCount }

// largest returns the greatest finite size.
func largest(numbers []float64) (size float64) {
	for _, x := range numbers {
		if x = math.Abs(x); x > size && !math.IsInf(x, 0) {
			size = x
		}
	}
	return size
}
