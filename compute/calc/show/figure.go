package show

import (
	"math"
	"slices"

	"litreport/compute/calc/bind"
	"litreport/internal/result"
	"litreport/internal/write/figure"
	"litreport/internal/write/figure/thin"
)

func displayFigure(r *bind.Run, fig *result.Figure) ([]result.Output, error) {
	if err := fig.Validate(); err != nil {
		return nil, err
	}
	shown := visible(r, fig)
	return []result.Output{{Figure: shown, Tolerance: figureTolerance(shown)}}, nil
}

// visible returns what can be seen of a figure, and warns of the points that have no place in it.
func visible(r *bind.Run, fig *result.Figure) *result.Figure {
	var notFinite, notPositive, total int
	for _, p := range fig.Panels {
		for _, l := range p.Layers {
			along, across := p.X, p.Y
			if l.Horizontal {
				along, across = across, along
			}
			if l.Mark == result.Histogram { // an empty bin is no loss on a log axis
				across.Log = false
			}
			n := max(len(l.X), len(l.Y))
			if l.Mark == result.HeatMap {
				n = len(l.Z)
			}
			for i := range n {
				if l.Steps && i%2 == 1 { // a corner
					total--
					continue
				}
				x, y := pointOf(&l, i)
				if plain := (result.Axis{}); !plain.Shows(x) || !plain.Shows(y) || lacks(l.Low, i) || lacks(l.High, i) ||
					lacks(l.Z, i) {
					notFinite++
				} else if !along.Shows(x) || !across.Shows(y) {
					notPositive++
				}
			}
			total += n
		}
	}
	if notFinite > 0 {
		r.Warn("the figure leaves out %d of %d points: missing, NaN or infinite", notFinite, total)
	}
	if notPositive > 0 {
		r.Warn("the figure leaves out %d of %d points: zero or negative on a log axis", notPositive, total)
	}
	shown := thin.Figure(figure.Crop(fig))
	for i := range shown.Panels {
		dropUnshownTexts(&shown.Panels[i])
	}
	return shown
}

// dropUnshownTexts forgets a factor's levels, and the formulas of texts that were replaced or cut off.
func dropUnshownTexts(p *result.Panel) {
	p.X.Levels, p.Y.Levels = nil, nil
	marked := p.Math
	p.Math = nil
	for _, text := range p.OwnTexts() {
		if slices.Contains(marked, *text) && !slices.Contains(p.Math, *text) {
			p.Math = append(p.Math, *text)
		}
	}
}

// pointOf returns a layer's point i. A coordinate that it lacks is 1, which every axis shows.
func pointOf(l *result.Layer, i int) (x, y float64) {
	if l.Mark == result.HeatMap {
		return l.X[i%len(l.X)], l.Y[i/len(l.X)]
	}
	x, y = 1, 1
	if i < len(l.X) {
		x = l.X[i]
	}
	if i < len(l.Y) {
		y = l.Y[i]
	} else if i < len(l.High) {
		y = l.High[i]
	}
	return x, y
}

func lacks(values result.Floats, i int) bool {
	return i < len(values) && !result.Axis{}.Shows(values[i])
}

// figureTolerance lets a value that passes near zero move by the rounding error of the largest in its panel.
func figureTolerance(figures ...*result.Figure) result.Tolerance {
	least := math.Inf(1)
	for _, fig := range figures {
		for _, p := range fig.Panels {
			_, ys := p.Coordinates()
			if extent := (result.Axis{}).Range(ys...); extent != nil && !p.Y.Dates && !p.Y.Log {
				least = min(least, max(-extent[0], extent[1]))
			}
		}
	}
	if least == 0 || math.IsInf(least, 1) {
		return result.Tolerance{}
	}
	// A power of ten, so that the tolerance itself is the same on every processor.
	return result.Tolerance{Absolute: math.Pow10(int(math.Floor(math.Log10(least)+0.01)) - 12)}
}

func displaySlider(r *bind.Run, s *result.Slider) []result.Output {
	shown := &result.Slider{Label: s.Label, Start: s.Start}
	figures := make([]*result.Figure, len(s.Steps))
	for i, step := range s.Steps {
		figures[i] = visible(r, step.Figure)
		shown.Steps = append(shown.Steps, result.Step{Value: step.Value, Figure: figures[i]})
	}
	return []result.Output{{Slider: shown, Tolerance: figureTolerance(figures...)}}
}
