// Package thin reduces dense layers to the points that can be seen, so that a million of them make neither
// a large ledger nor a large page.
//
// A point is kept or dropped by the cell of a grid in which it falls. The grid's lines avoid round fractions of
// the data's range, and ties within a cell go to the first point, so the last bits in which processors differ
// change a choice only if a point lies within those bits of a line.
package thin

import (
	"math"
	"slices"

	"litreport/internal/result"
)

const (
	// Dense is the number of points up to which a layer is left as it is.
	Dense = 5000
	// MaxCells is the number of rows or columns of a heat map above which neighbours are averaged.
	MaxCells = 160

	// A line's grid is finer than the pixels of a figure. In a scatter's, a dot covers its cell.
	lineColumns, lineRows   = 1000, 1000
	pointColumns, pointRows = 300, 170

	offset = 0.381966 // of the grid's lines, in cells
)

// Figure returns a valid figure with its dense layers reduced. It leaves fig as it is.
func Figure(fig *result.Figure) *result.Figure {
	reduced := *fig
	reduced.Panels = slices.Clone(fig.Panels)
	for i, panel := range fig.Panels {
		if !slices.ContainsFunc(panel.Layers, isDense) {
			continue
		}
		xRange, yRange := panel.Ranges()
		reduced.Panels[i].Layers = slices.Clone(panel.Layers)
		for j, l := range panel.Layers {
			if isDense(l) {
				reduced.Panels[i].Layers[j] = layer(l, newRuler(panel.X, xRange), newRuler(panel.Y, yRange))
			}
		}
	}
	return &reduced
}

func isDense(l result.Layer) bool {
	if l.Mark == result.HeatMap {
		return max(len(l.X), len(l.Y)) > MaxCells
	}
	return max(len(l.X), len(l.Y)) > Dense
}

func layer(l result.Layer, x, y ruler) result.Layer {
	if l.Horizontal {
		x, y = y, x
	}
	switch l.Mark {
	case result.HeatMap:
		return averageCells(l, x, y)
	case result.Histogram, result.Box, result.Label:
		return l
	case result.HLine:
		kept, _ := firstInCell(y, y, l.Y, l.Y, lineRows, 1)
		return pick(l, kept)
	case result.VLine:
		kept, _ := firstInCell(x, x, l.X, l.X, lineColumns, 1)
		return pick(l, kept)
	case result.Points, result.Outliers:
		kept, counts := firstInCell(x, y, l.X, l.Y, pointColumns, pointRows)
		l = pick(l, kept)
		l.Z = counts
		return l
	case result.Line:
		if kept, ordered := extremes(x, y, l.X, l.Y); ordered {
			return pick(l, kept)
		}
		return pick(l, inking(x, y, l.X, l.Y))
	}
	if l.Mark == result.Bars || l.Mark == result.ErrorBars {
		l = pick(l, byPlace(l.X))
	}
	if kept, ordered := extremes(x, y, l.X, l.Y, l.Low, l.High); ordered {
		return pick(l, kept)
	}
	return l
}

// gap is the index of a point that breaks a line.
const gap = -1

// pick returns the layer with only the given points.
func pick(l result.Layer, indices []int) result.Layer {
	for _, values := range []*result.Floats{&l.X, &l.Y, &l.Low, &l.High} {
		if len(*values) == 0 {
			continue
		}
		picked := make(result.Floats, len(indices))
		for k, i := range indices {
			if picked[k] = math.NaN(); i != gap {
				picked[k] = (*values)[i]
			}
		}
		*values = picked
	}
	return l
}

// A ruler divides an axis into cells.
type ruler struct {
	result.Axis
	low, high float64 // halved, since a range can overflow; on a log axis, of logarithms
}

func newRuler(axis result.Axis, extent result.Floats) ruler {
	r := ruler{Axis: axis}
	if extent != nil {
		r.low, r.high = r.half(extent[0]), r.half(extent[1])
	}
	// A range of rounding errors is drawn as constant, and must not be told apart here.
	if size := math.Abs(r.low); r.high-r.low <= max(1e-12*size, 1e-300) {
		r.high = r.low + max(size/10, 1e-300)
	}
	return r
}

func (r *ruler) half(v float64) float64 {
	if r.Log {
		return math.Log(v) / 2
	}
	return v / 2
}

// beyond returns how many cells a figure shows outside an axis's limits, with some to spare.
func beyond(cells int) int { return cells/16 + 1 }

// count returns the number of cells, of which the given number span the range.
func count(cells int) int { return cells + 2*beyond(cells) + 1 }

// cell returns the cell of a value that the axis shows. All that lies far outside the limits shares the end cells.
func (r *ruler) cell(v float64, cells int) int {
	at := (r.half(v)-r.low)/(r.high-r.low)*float64(cells) + float64(beyond(cells)) + offset
	return int(min(max(at, 0), float64(count(cells)-1)))
}
