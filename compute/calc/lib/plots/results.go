package plots

import (
	"litreport/internal/result"
)

// Panel returns a panel with labelled axes, for the usual figure of a result.
func Panel(xLabel, yLabel string, layers ...result.Layer) result.Panel {
	return result.Panel{X: result.Axis{Label: xLabel}, Y: result.Axis{Label: yLabel}, Layers: layers}
}

// Panels returns the figure of some panels.
func Panels(all ...result.Panel) *result.Figure { return &result.Figure{Panels: all} }

// Counting returns the n whole numbers that begin with first.
func Counting(first, n int) []float64 {
	numbers := make([]float64, n)
	for i := range numbers {
		numbers[i] = float64(first + i)
	}
	return numbers
}
