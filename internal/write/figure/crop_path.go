package figure

import (
	"math"
	"slices"

	"litreport/internal/result"
)

// A station is a point of a band, or one of a line, where low and high are equal.
type station struct{ x, low, high float64 }

// cropPath returns the stretches of a line or a band that lie in the frame, with gaps between them.
func cropPath(l result.Layer, x, y window) result.Layer {
	lows, highs := l.Low, l.High
	if l.Mark == result.Line {
		lows, highs = l.Y, l.Y
	}
	if !slices.ContainsFunc(l.X, x.cuts) && !slices.ContainsFunc(lows, y.cuts) && !slices.ContainsFunc(highs, y.cuts) {
		return l
	}
	c := &pathCutter{x: x, y: y}
	var last *station
	for i := range l.X {
		next := station{l.X[i], lows[i], highs[i]}
		if math.IsNaN(x.at(next.x)+y.floor(next.low)+y.floor(next.high)) || l.Mark == result.Line && !y.Shows(next.low) {
			last, c.broken = nil, true
			continue
		}
		if last != nil {
			c.cross(*last, next)
		}
		c.visit(next)
		last = &next
	}
	if l.Mark == result.Line {
		l.X, l.Y = c.xs, c.lows
	} else {
		l.X, l.Low, l.High = c.xs, c.lows, c.highs
	}
	return l
}

// A pathCutter gathers the stations that show.
type pathCutter struct {
	x, y            window
	xs, lows, highs result.Floats
	broken          bool // the path has left the frame since the last station
}

func (c *pathCutter) visit(s station) {
	if c.x.cuts(s.x) || c.y.misses(s.low, s.high) {
		c.broken = true
		return
	}
	if c.broken && len(c.xs) > 0 {
		c.add(math.NaN(), math.NaN(), math.NaN())
	}
	c.broken = false
	c.add(s.x, c.y.toFrame(s.low), c.y.toFrame(s.high))
}

func (c *pathCutter) add(x, low, high float64) {
	c.xs, c.lows, c.highs = append(c.xs, x), append(c.lows, low), append(c.highs, high)
}

// cross visits the places between two stations at which a side of the frame, or its prolongation, is crossed.
func (c *pathCutter) cross(from, to station) {
	shares := slices.Concat(c.x.crossings(from.x, to.x), c.y.crossings(from.low, to.low), c.y.crossings(from.high, to.high))
	slices.Sort(shares)
	for _, share := range slices.Compact(shares) {
		c.visit(station{c.x.between(from.x, to.x, share), c.y.between(from.low, to.low, share), c.y.between(from.high, to.high, share)})
	}
}

// position is transform, but the end of a band that has no place on a log axis lies where floor puts it.
func (w window) position(v float64) float64 {
	if w.Log && v <= 0 {
		return w.low - w.span()
	}
	return w.transform(v)
}

// crossings returns the shares of the way from a to b at which it passes an end of the window.
func (w window) crossings(a, b float64) (shares []float64) {
	if w.side(a) == w.side(b) {
		return nil
	}
	from, to := w.position(a), w.position(b)
	for side, end := range map[int]float64{-1: w.low, 1: w.high} {
		if w.side(a) == side || w.side(b) == side {
			shares = append(shares, min(max((end/2-from/2)/(to/2-from/2), 0), 1))
		}
	}
	return shares
}

// between returns the value at a share of the way from a to b. Inside the frame it is rounded to the grain.
func (w window) between(a, b, share float64) float64 {
	if a == b {
		return a
	}
	from, to := w.position(a), w.position(b)
	t := from*(1-share) + to*share
	if len(w.Limits) > 0 {
		slack := onEdge*w.span() + 1e-15*(math.Abs(from)*(1-share)+math.Abs(to)*share+math.Abs(from))
		switch {
		case math.Abs(t-w.low) <= slack:
			return w.value(w.low)
		case math.Abs(t-w.high) <= slack:
			return w.value(w.high)
		case t < w.low || t > w.high:
			return w.value(t)
		}
	}
	if w.grain > 0 {
		t = min(max(math.Round(t/w.grain+nudge)*w.grain, min(from, to)), max(from, to))
	}
	return w.toFrame(w.value(t))
}

// toFrame moves a value that is cut off onto the frame.
func (s scale) toFrame(v float64) float64 {
	switch s.side(v) {
	case -1:
		return s.value(s.low)
	case 1:
		return s.value(s.high)
	}
	return v
}

// stopsAt reports whether a value may be where Crop ended a mark, and so is not to be read as a datum.
func (s scale) stopsAt(v float64) bool {
	at := s.at(v)
	return len(s.Limits) > 0 && v != 0 && (at < onEdge || at > 1-onEdge)
}

// withoutCutEnds returns a cropped line with only its own points, and any other layer as it is.
func withoutCutEnds(l result.Layer, x, y scale) result.Layer {
	if l.Mark != result.Line {
		return l
	}
	return keep(l, func(i int) bool { return !math.IsNaN(l.X[i]) && !x.stopsAt(l.X[i]) && !y.stopsAt(l.Y[i]) })
}
