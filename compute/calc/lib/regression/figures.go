package regression

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"litreport/compute/calc/lib/plots"
	"litreport/internal/result"
	"litreport/internal/words"
	"litreport/theory/column"
	"litreport/theory/formula"
	"litreport/theory/regress"
	"litreport/theory/stats"
)

func plotFit[F regress.Regression](f F) *result.Figure {
	if panel, ok := curvePanel(f); ok {
		return plots.Panels(panel)
	}
	m := f.Base()
	if _, isGLM := any(f).(*regress.GLM); isGLM {
		limits, _ := m.ConfidenceIntervals(0.95)
		return plots.Panels(forest(word("estimate"), termLabels(m), m.HasIntercept(), m.Coef, limits, 0.95, 0))
	}
	return plots.Panels(aroundZero(word("Fitted %s", m.Response.Name), word("Residual"), f.Fitted(), m.Residuals))
}

// curvePanel draws the fit among the data, if it depends on one numeric column alone.
func curvePanel(f regress.Regression) (panel result.Panel, ok bool) {
	m := f.Base()
	inputs := m.Design.Inputs()
	if len(inputs) != 1 || m.Slopes() == 0 || m.Effects > 0 || slices.ContainsFunc(m.Design.Columns, m.Design.IsCategorical) {
		return panel, false
	}
	j := slices.IndexFunc(m.Data.Columns, func(c column.Column) bool { return c.Name == inputs[0] })
	if j < 0 || m.Data.Columns[j].Kind == column.Texts {
		return panel, false
	}
	x := m.Data.Columns[j].Floats()
	grid := column.Column{Name: inputs[0], Values: floats.Span(make([]float64, 60), floats.Min(x), floats.Max(x))}
	p, err := f.Predict(context.Background(), formula.Data{Columns: []column.Column{grid}, Rows: grid.Len()}, 0.95)
	if err != nil {
		return panel, false
	}
	line := word("Fit, with 95% confidence band")
	return plots.Panel(grid.Name, responseLabel(f),
		result.Layer{Mark: result.Points, Name: word("Data"), X: x, Y: m.Response.Values},
		result.Layer{Mark: result.Band, Name: line, X: grid.Values, Low: p.Confidence.Low, High: p.Confidence.High},
		result.Layer{Mark: result.Line, Name: line, X: grid.Values, Y: p.Mean}), true
}

func aroundZero(xLabel, yLabel string, x, y []float64) result.Panel {
	return plots.Panel(xLabel, yLabel,
		result.Layer{Mark: result.Points, X: x, Y: y}, result.Layer{Mark: result.HLine, Dashed: true, Y: []float64{0}})
}

// forest draws each estimate but an intercept with its interval, and a line at the value that means no effect.
func forest(
	heading string, labels []string, intercept bool, estimates []float64, limits regress.Intervals, level, null float64,
) result.Panel {
	first := 0
	if intercept && len(labels) > 1 {
		first = 1
	}
	panel := plots.Panel(word("%s, with %s interval", heading, words.Percent(level)), "",
		result.Layer{Mark: result.ErrorBars, Horizontal: true, X: plots.Counting(0, len(labels)-first),
			Y: estimates[first:], Low: limits.Low[first:], High: limits.High[first:]},
		result.Layer{Mark: result.VLine, Dashed: true, X: []float64{null}})
	panel.Y.Categories = labels[first:]
	return panel
}

// plotDiagnostics draws the four panels of R's plot of a fit.
func plotDiagnostics(ctx context.Context, f regress.Regression) (*result.Figure, error) {
	influences, err := regress.Influences(ctx, f)
	if err != nil {
		return nil, err
	}
	standard, fitted := influences.Standardised, f.Fitted()
	spread := make([]float64, len(standard))
	for i, r := range standard {
		spread[i] = math.Sqrt(math.Abs(r))
	}
	xLabel, yLabel := word("Fitted %s", f.Base().Response.Name), word("Standardised residual")
	figure := plots.Panels(
		aroundZero(xLabel, word("Residual"), fitted, influences.Residuals),
		quantilePanel(yLabel, standard),
		plots.Panel(xLabel, word("Root of absolute standardised residual"), result.Layer{Mark: result.Points, X: fitted, Y: spread}),
		aroundZero(word("Leverage"), yLabel, influences.Leverage, standard))
	figure.Columns = 2
	return figure, nil
}

func quantilePanel(label string, standard []float64) result.Panel {
	sorted, quantiles := column.Pick(standard, column.Order(standard), 0), stats.NormalScores(len(standard))
	ends := []float64{quantiles[0], quantiles[len(quantiles)-1]}
	return plots.Panel(word("Normal quantile"), label,
		result.Layer{Mark: result.Points, X: quantiles, Y: sorted}, result.Layer{Mark: result.Line, Dashed: true, X: ends, Y: ends})
}
