// Package regression has least squares, the choice of predictors and its theory.
package regression

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/floats"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/frames"
	"litreport/compute/calc/lib/plots"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/theory/column"
	"litreport/theory/regress"
)

const readCars = "cars = read_csv(\"data/mtcars.csv\")\n"

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Regression",
	Funcs: []bind.Func{
		{
			Signature: "ols(d, response, predictors=None, intercept=True)",
			Doc: "Regresses a column of a frame on others by least squares. By default the predictors are all the other " +
				"columns, but for row labels: a text column in which no value repeats. A text predictor gets a coefficient for " +
				"each level but the alphabetically first, as in R. Missing values and collinear columns are errors.",
			Example: readCars + `ols(cars, "mpg", ["wt", "hp"])`,
			Do:      ols,
			Pairs:   bind.PairArguments,
		},
	},
	Types: []bind.AnyType{
		olsType(),
	},
}.With(subsetPart, theoryPart)

func ols(r *bind.Run, d *value.Frame, response string, predictors []string, intercept bool) (*regress.Fit, error) {
	y, x, err := regressionColumns(d, response, predictors)
	if err != nil {
		return nil, err
	}
	fit, err := regress.OLS(r.Context, y, x, intercept)
	if err != nil {
		return nil, InFrame(d, err)
	}
	noteResiduals(r, fit)
	return fit, nil
}

// noteResiduals lets a residual or an R² that is zero but for rounding differ between processors.
func noteResiduals(r *bind.Run, fit *regress.Fit) {
	least := math.Inf(1)
	for _, residual := range fit.Residuals {
		least = min(least, math.Abs(residual))
	}
	r.NoteCancellation(least, value.Largest(fit.Response.Values))
	if len(fit.Terms) > 0 {
		r.NoteCancellation(fit.R2(), 1)
	}
}

func regressionColumns(d *value.Frame, response string, predictors []string) (y regress.Column, x []regress.Column, err error) {
	if strings.Contains(response, "~") && !slices.Contains(d.Names, response) {
		return y, nil,
			value.Hinted(`name the response and list the predictors: ols(d, "y", ["a", "b"])`, "there are no model formulas")
	}
	if predictors == nil {
		predictors = slices.DeleteFunc(VariableNames(d), func(name string) bool { return name == response })
	}
	columns, err := ModelColumns(d, append([]string{response}, predictors...))
	if err != nil {
		return y, nil, err
	}
	return columns[0], columns[1:], nil
}

// VariableNames returns the names of the columns but for row labels, which no model could use.
func VariableNames(d *value.Frame) []string {
	var names []string
	for _, c := range d.Columns {
		distinct := len(c.UsedLevels())
		if c.FirstMissing() >= 0 {
			distinct++
		}
		if c.Kind != column.Texts || c.Flaw != nil || distinct < c.Len() {
			names = append(names, c.Name)
		}
	}
	return names
}

// ModelColumns returns the named columns as numbers or as categories.
func ModelColumns(d *value.Frame, names []string) ([]regress.Column, error) {
	columns := make([]regress.Column, len(names))
	for j, name := range names {
		c, err := d.Frame.Column(name)
		if err != nil {
			return nil, err
		}
		if c.Kind == column.Dates || c.Flaw != nil {
			if _, err := value.AsVector(value.Wrap(c)); err != nil {
				return nil, fmt.Errorf("column %q: %w", name, err)
			}
		}
		columns[j] = c.Column
	}
	return columns, nil
}

// InFrame restates an error about a missing value with the line of the file that d came from.
func InFrame(d *value.Frame, err error) error {
	missing, ok := errors.AsType[*regress.MissingError](err)
	if !ok {
		return err
	}
	if c, _ := d.Frame.Column(missing.Column); c.Origin.HasLines() {
		return c.Origin.Missing(missing.Row)
	}
	return err
}

func olsType() bind.Type[*regress.Fit] {
	type fit = *regress.Fit
	const example = readCars + "fit = ols(cars, \"mpg\", [\"wt\"])\n"
	return bind.Type[fit]{
		Name: "ols_fit",
		Doc: "A least-squares regression. Its figure is the line with its confidence band for one numeric predictor, " +
			"and otherwise the residuals.",
		Fields: []bind.Field[fit]{
			{Name: "names", Doc: "the name of each coefficient", Get: func(f fit) any { return f.Names() }},
			{Name: "coef", Doc: "the coefficients, with the intercept first", Get: func(f fit) any { return f.Coef }},
			{Name: "se", Doc: "their standard errors", Get: func(f fit) any { return f.SE() }},
			{Name: "t", Doc: "their t statistics", Get: func(f fit) any { return f.T() }},
			{Name: "p", Doc: "their two-sided p-values", Get: func(f fit) any { return f.P() }},
			{Name: "rss", Doc: "the residual sum of squares", Get: func(f fit) any { return f.RSS }},
			{Name: "r2", Doc: "R², about zero if there is no intercept", Get: func(f fit) any { return f.R2() }},
			{Name: "adj_r2", Doc: "R² adjusted for degrees of freedom", Get: func(f fit) any { return f.AdjustedR2() }},
			{Name: "sigma", Doc: "the residual standard deviation, sqrt(rss / df)", Get: func(f fit) any { return f.Sigma() }},
			{Name: "n", Doc: "the number of rows", Get: func(f fit) any { return f.N() }},
			{Name: "df", Doc: "the residual degrees of freedom", Get: func(f fit) any { return f.DF() }},
			{Name: "loglik", Doc: "the maximised Gaussian log-likelihood", Get: func(f fit) any { return f.LogLik() }},
			{Name: "f", Doc: "the F statistic of all the predictors",
				Get: func(f fit) any { statistic, _ := f.FTest(); return statistic }},
			{Name: "f_p", Doc: "its p-value", Get: func(f fit) any { _, p := f.FTest(); return p }},
			{Name: "fitted", Doc: "the fitted values", Get: func(f fit) any { return f.Fitted() }, PerRow: true},
			{Name: "residuals", Doc: "the response less the fitted values", Get: func(f fit) any { return f.Residuals },
				PerRow: true},
		},
		Methods: []bind.Func{
			{
				Signature: "confint(level=0.95)",
				Doc:       "A frame of each `term`, its `estimate`, and the `lower` and `upper` ends of its confidence interval.",
				Example:   example + "fit.confint(0.9)",
				Do: func(f fit, level float64) (*value.Frame, error) {
					limits, err := f.ConfidenceIntervals(level)
					if err != nil {
						return nil, err
					}
					return bind.FrameOf("term", f.Names(), "estimate", f.Coef, "lower", limits.Low, "upper", limits.High), nil
				},
			},
			{
				Signature: "predict(new, level=0.95)",
				Doc: "A frame with a row for each of `new`, a frame or dict of the predictors. It has the estimated `mean` " +
					"response, its `se`, its confidence interval from `conf_lower` to `conf_upper`, and the prediction " +
					"interval of one new observation, from `pred_lower` to `pred_upper`.",
				Example: example + `fit.predict({"wt": [2, 3.5]})`,
				Do:      predict,
				Pairs:   bind.PairArguments,
			},
		},
		Show: func(f fit) any {
			return []any{
				bind.FrameOf("term", f.Names(), "estimate", f.Coef, "se", f.SE(), "t", f.T(), "p", f.P()),
				bind.FrameOf("n", []int{f.N()}, "df", []int{f.DF()}, "sigma", []float64{f.Sigma()},
					"R²", []float64{f.R2()}, "adjusted R²", []float64{f.AdjustedR2()}),
			}
		},
		Plot: plotRegression,
	}
}

func predict(f *regress.Fit, r *bind.Run, rows starlark.Value, level float64) (*value.Frame, error) {
	given, err := frames.New(r, rows, &value.Record{})
	if err != nil {
		return nil, fmt.Errorf("new: %w", err)
	}
	d := value.WrapFrame(given)
	var names []string
	for _, t := range f.Terms {
		names = append(names, t.Column)
	}
	columns, err := ModelColumns(d, slices.Compact(names))
	if err != nil {
		return nil, err
	}
	p, err := f.Predict(r.Context, columns, d.Len(), level)
	if err != nil {
		return nil, InFrame(d, err)
	}
	return bind.FrameOf("mean", p.Mean, "se", p.SE, "conf_lower", p.Confidence.Low, "conf_upper", p.Confidence.High,
		"pred_lower", p.Prediction.Low, "pred_upper", p.Prediction.High), nil
}

func plotRegression(f *regress.Fit) *result.Figure {
	if x := f.Predictor; x != nil {
		grid := regress.Column{Name: f.Terms[0].Column, Values: floats.Span(make([]float64, 60), floats.Min(x), floats.Max(x))}
		if p, err := f.Predict(context.Background(), []regress.Column{grid}, grid.Len(), 0.95); err == nil {
			const line = "Fit, with 95% confidence band"
			return plots.Panels(plots.Panel(grid.Name, f.Response.Name,
				result.Layer{Mark: result.Points, Name: "Data", X: x, Y: f.Response.Values},
				result.Layer{Mark: result.Band, Name: line, X: grid.Values, Low: p.Confidence.Low, High: p.Confidence.High},
				result.Layer{Mark: result.Line, Name: line, X: grid.Values, Y: p.Mean}))
		}
	}
	return plots.Panels(plots.Panel("Fitted "+f.Response.Name, "Residual",
		result.Layer{Mark: result.Points, X: f.Fitted(), Y: f.Residuals},
		result.Layer{Mark: result.HLine, Dashed: true, Y: []float64{0}}))
}
