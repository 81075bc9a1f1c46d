package optim

import (
	"context"
	"fmt"
	"math"
	"slices"

	"litreport/theory/dense"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// lookAround confirms that the function rises on every side of the best point. If it finds a lower point, that becomes the best.
// A search also stops on a saddle, a plateau or the edge of the domain, and this tells those from a minimum.
func (m *minimiser) lookAround(ctx context.Context, inverse *mat.SymDense) (confirmed bool, err error) {
	smooth := inverse != nil
	for _, direction := range m.directions(ctx, m.narrowness(inverse) > wide) {
		for _, sign := range []float64{1, -1} {
			next, distance := m.firstChange(direction, sign, smooth)
			switch {
			case math.IsInf(distance, 1):
				return false, m.levelError(floats.ScaleTo(direction, sign, direction))
			case next.Value < m.best.Value:
				m.best = next
				return false, nil
			case next.X != nil && !dense.IsFinite(next.Value) && distance == nearest && !smooth:
				return false, fmt.Errorf("the function falls right up to %.6g, beyond which it has no value; if that edge is meant, "+
					"give it as a bound", m.best.X)
			}
		}
	}
	return true, nil
}

// directions returns each coordinate, the way that the search came, and in a valley the direction of least curvature.
// Each is scaled so that it changes no coordinate by more than its size.
func (m *minimiser) directions(ctx context.Context, inValley bool) [][]float64 {
	k := len(m.start)
	var all [][]float64
	for i := range k {
		all = append(all, make([]float64, k))
		all[i][i] = 1
	}
	if !slices.Equal(m.best.X, m.start) {
		all = append(all, floats.SubTo(make([]float64, k), m.best.X, m.start))
	}
	if inValley {
		if axes := m.axes(ctx); axes != nil {
			all = append(all, mat.Col(nil, 0, axes))
		}
	}
	for _, direction := range all {
		floats.Scale(1/m.relative(direction), direction)
	}
	return all
}

// relative returns the largest change that a move makes to a coordinate, as a share of that one's size.
func (m *minimiser) relative(move []float64) float64 {
	var largest float64
	for i, d := range move {
		largest = max(largest, math.Abs(d)/size(m.best.X[i]))
	}
	return largest
}

func (m *minimiser) levelError(direction []float64) error {
	return fmt.Errorf("the function has no single minimum: it levels off at %.6g, and does not rise from %.6g in the direction %.2g; "+
		"a parameter has no effect of its own there, or runs off to infinity",
		m.best.Value, m.best.X, floats.ScaleTo(direction, 1/floats.Norm(direction, math.Inf(1)), direction))
}

// nearest and farthest are the distances between which firstChange looks.
const nearest, farthest = 1e-8, 1e12

// firstChange walks along a direction to the first point whose value clearly differs from the best. The distance is infinite
// if there is none. Past a bound the point has no X, and an infinite value.
func (m *minimiser) firstChange(direction []float64, sign float64, smooth bool) (next Point, distance float64) {
	distance = nearest
	if smooth {
		distance = max(distance, m.levelReach(direction))
	}
	for ; distance < farthest; distance *= 4 {
		x := floats.AddScaledTo(make([]float64, len(direction)), m.best.X, sign*distance, direction)
		// A direction that misses the floor of a level valley by rounding error climbs its side a little.
		doubt := 10 * m.noise()
		for i, c := range m.curvatures {
			if !m.allows(i, x[i]) {
				return Point{Value: math.Inf(1)}, distance
			}
			move := distance * direction[i]
			doubt += 1e-12 * math.Abs(c) * move * move
		}
		value, _ := m.value(x)
		if !dense.IsFinite(value) && distance > 1 { // level until its formula overflows
			break
		}
		if math.Abs(value-m.best.Value) > doubt {
			return Point{X: x, Value: value}, distance
		}
	}
	return Point{}, math.Inf(1)
}

// levelReach returns a distance within which, by its curvatures, the function rises less than a few times what firstChange must see.
func (m *minimiser) levelReach(direction []float64) float64 {
	var bend float64
	for i, c := range m.curvatures {
		bend += math.Sqrt(math.Abs(c)) * math.Abs(direction[i])
	}
	if bend == 0 {
		return 0
	}
	return min(8*math.Sqrt(m.noise())/bend, 1e-4)
}
