// Package calculus finds the roots and integrals of functions of one number. Where it cannot vouch for an answer, it says why.
// A function returns NaN where it is not defined.
package calculus

import (
	"fmt"
	"math"
	"slices"

	"litreport/theory/dense"
)

// An UndefinedError reports a point at which a function's value was needed, and was not a finite number.
type UndefinedError struct{ X, Value float64 }

func (e *UndefinedError) Error() string {
	if math.IsInf(e.Value, 0) {
		return fmt.Sprintf("the function is infinite at %.6g", e.X)
	}
	return fmt.Sprintf("the function has no value at %.6g", e.X)
}

// Root returns a point between low and high at which f crosses zero, to the last digit. The function must differ in sign
// at the two ends. It is an error if the sign changes at a pole or a jump.
//
// It halves the interval until the function looks straight there, so of several roots it finds bisection's,
// unless they lie in fine ripples.
func Root(f func(float64) float64, low, high float64) (float64, error) {
	if !dense.IsFinite(low) || !dense.IsFinite(high) || low >= high {
		return 0, fmt.Errorf("the ends must be finite, the lower first, not %g and %g", low, high)
	}
	atLow, atHigh := f(low), f(high)
	switch {
	case atLow == 0:
		return low, nil
	case atHigh == 0:
		return high, nil
	case math.IsNaN(atLow):
		return 0, &UndefinedError{low, atLow}
	case math.IsNaN(atHigh):
		return 0, &UndefinedError{high, atHigh}
	case (atLow < 0) == (atHigh < 0):
		return 0, fmt.Errorf("there is no change of sign: the function is %.6g at %g and %.6g at %g; "+
			"choose ends on either side of one root", atLow, low, atHigh, high)
	case low < 0 && high > 0 && f(0) == 0:
		return 0, nil
	}
	b := bracket{near: point{low, atLow}, far: point{high, atHigh}}
	rounding := 1e-9 * min(math.Abs(atLow), math.Abs(atHigh))
	history := make([]bracket, 0, 16)
	for x := b.next(); b.holds(x); x = b.next() {
		y := f(x)
		if math.IsNaN(y) { // one point may lack a value, as 0 does in sin(x)/x
			_, high := b.ends()
			if x = math.Nextafter(x, high.x); x == high.x {
				break
			}
			x += (high.x - x) / 100
			y = f(x)
		}
		switch {
		case math.IsNaN(y):
			return 0, &UndefinedError{x, y}
		case y == 0:
			return x, nil
		}
		history = append(history, b)
		b.narrow(point{x, y})
	}
	left, right := b.ends()
	if b.gap() > rounding && b.staysOpen(history) {
		return 0, fmt.Errorf("the function changes sign at %.6g without passing through zero: it jumps from %.3g to %.3g",
			left.x, left.y, right.y)
	}
	if math.Abs(left.y) < math.Abs(right.y) {
		return left.x, nil
	}
	return right.x, nil
}

type point struct{ x, y float64 }

// A bracket has a change of sign between near, which is the latest point, and far. dropped lies beyond near.
type bracket struct {
	near, far, dropped point
	// steps counts the points, and straight the latest ones that were about where a line would have put them.
	steps, straight int
}

func (b *bracket) ends() (low, high point) {
	if b.near.x < b.far.x {
		return b.near, b.far
	}
	return b.far, b.near
}

func (b *bracket) holds(x float64) bool {
	return min(b.near.x, b.far.x) < x && x < max(b.near.x, b.far.x)
}
func (b *bracket) width() float64 { return math.Abs(b.far.x - b.near.x) }
func (b *bracket) gap() float64   { return math.Abs(b.far.y - b.near.y) }

func (b *bracket) narrow(p point) {
	if (p.y < 0) != (b.near.y < 0) {
		b.near, b.far = b.far, b.near
	}
	b.near, b.dropped, b.steps = p, b.near, b.steps+1
	along := (b.dropped.x - p.x) / (b.dropped.x - b.far.x)
	rise := (b.dropped.y - p.y) / (b.dropped.y - b.far.y)
	if b.straight++; !(math.Abs(rise-along) < 0.25*min(along, 1-along)) {
		b.straight = 0
	}
}

// next returns the middle or, where the function is straight, the root of a parabola on its side through the three points.
func (b *bracket) next() float64 {
	middle := b.near.x/2 + b.far.x/2
	if b.straight < 2 || b.steps < 8 { // a wave may look straight at the first few
		return middle
	}
	p, q, r := b.near, b.far, b.dropped
	x := p.x + (q.x-p.x)*(p.y/(q.y-p.y))*(r.y/(q.y-r.y)) + (r.x-p.x)*(p.y/(r.y-p.y))*(q.y/(r.y-q.y))
	switch x {
	case p.x:
		x = math.Nextafter(x, q.x)
	case q.x:
		x = math.Nextafter(x, p.x)
	}
	if !b.holds(x) {
		return middle
	}
	return x
}

// staysOpen reports whether the gap between the two values has failed to close with the interval, as a continuous function's does.
func (b *bracket) staysOpen(history []bracket) bool {
	for _, earlier := range slices.Backward(history) {
		if earlier.width() >= 0x1p30*b.width() {
			return b.gap() >= earlier.gap()/2
		}
	}
	return false
}
