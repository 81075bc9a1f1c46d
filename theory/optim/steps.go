package optim

import (
	"math"

	"litreport/theory/dense"
)

// The ratio of the steps that are tried is irrational, so that rounding errors do not agree by chance.
// A second derivative is steady or rough if it changes by no more than that share from one step to the next.
const ratio, steady, rough = math.Pi, 1e-6, 1e-2

// calibrate finds a step for differences along coordinate i: the least over which the second derivative is steady, being clear
// of rounding error. It returns that derivative too, or 0 if there is no such step, as at a kink or on a straight line.
func (p Problem) calibrate(at Point, i int) (step, curvature float64) {
	shortest, longest := max(1e-13*math.Abs(at.X[i]), 1e-20), 1e12*size(at.X[i])
	if likely, _ := p.likelyStep(at, i); likely > shortest {
		if step, curvature, change := p.steadiest(at, i, likely, min(1000*likely, longest)); change <= steady {
			return step, curvature
		}
	}
	step, curvature, _ = p.steadiest(at, i, shortest, longest)
	return step, curvature
}

// calibrateRoughly is calibrate without the proof that the second derivative is steady.
func (p Problem) calibrateRoughly(at Point, i int) (step, curvature float64) {
	if step, curvature = p.likelyStep(at, i); step > 1e-11*math.Abs(at.X[i]) && curvature != 0 {
		return step, curvature
	}
	return p.calibrate(at, i)
}

// likelyStep returns about the least step at which rounding of the function's value leaves the second derivative steady,
// and that derivative, or 0 if it finds none. To start there saves most of the calls of the function.
func (p Problem) likelyStep(at Point, i int) (step, curvature float64) {
	rounding := max(0x1p-52*math.Abs(at.Value), p.grain)
	h := 1e-5 * size(at.X[i])
	for range 6 {
		_, c := p.parabola(at, i, h)
		factor := math.Sqrt(rounding / steady / max(math.Abs(c)*h*h, rounding))
		if h *= factor; !(h > 0 && h < 1e12*size(at.X[i])) {
			break
		}
		if factor > 1e-2 && factor < 1e2 {
			return h, c
		}
	}
	return 0, 0
}

// steadiest tries growing steps between two lengths, and also returns by what share the second derivative changed at the best.
func (p Problem) steadiest(at Point, i int, shortest, longest float64) (step, curvature, least float64) {
	step, least = 1e-7*size(at.X[i]), rough
	var last, before float64
	for h := shortest; h < longest && least > steady; h *= ratio {
		_, c := p.parabola(at, i, h)
		if !dense.IsFinite(c) {
			break
		}
		change := max(math.Abs(c/last-1), math.Abs(before/last-1))
		if change < least {
			least, step, curvature = change, h/ratio, last
		}
		if change > 100*least && curvature != 0 {
			break
		}
		last, before = c, last
	}
	return step, curvature, least
}
