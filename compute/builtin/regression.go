package builtin

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/floats"

	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/theory/column"
	"litreport/theory/regress"
)

const (
	regression = "Regression"
	readCars   = "cars = read_csv(\"data/mtcars.csv\")\n"
)

func init() {
	declare(regression,
		Func{
			Signature: "ols(d, response, predictors=None, intercept=True)",
			Doc: "Regresses a column of a frame on others by least squares. By default the predictors are all the other columns, but for " +
				"row labels: a text column in which no value repeats. A text predictor gets a coefficient for each level but the " +
				"alphabetically first, as in R. Missing values and collinear columns are errors.",
			Example: readCars + `ols(cars, "mpg", ["wt", "hp"])`,
			Do:      ols,
		},
	)
	declareType(regression, olsType())
}

func ols(r *Run, d *value.Frame, response string, predictors []string, intercept bool) (*regress.Fit, error) {
	y, x, err := regressionColumns(d, response, predictors)
	if err != nil {
		return nil, err
	}
	fit, err := regress.OLS(r.Context, y, x, intercept)
	if err != nil {
		return nil, inFrame(d, err)
	}
	r.noteResiduals(fit)
	return fit, nil
}

// noteResiduals lets a residual or an R² that is zero but for rounding differ between processors.
func (r *Run) noteResiduals(fit *regress.Fit) {
	least := math.Inf(1)
	for _, residual := range fit.Residuals {
		least = min(least, math.Abs(residual))
	}
	r.noteCancellation(least, value.Largest(fit.Response.Values))
	if len(fit.Terms) > 0 {
		r.noteCancellation(fit.R2(), 1)
	}
}

func regressionColumns(d *value.Frame, response string, predictors []string) (y regress.Column, x []regress.Column, err error) {
	if strings.Contains(response, "~") && !slices.Contains(d.Names, response) {
		return y, nil, value.Hinted(`name the response and list the predictors: ols(d, "y", ["a", "b"])`, "there are no model formulas")
	}
	if predictors == nil {
		predictors = slices.DeleteFunc(variableNames(d), func(name string) bool { return name == response })
	}
	columns, err := modelColumns(d, append([]string{response}, predictors...))
	if err != nil {
		return y, nil, err
	}
	return columns[0], columns[1:], nil
}

// variableNames returns the names of the columns but for row labels, which no model could use.
func variableNames(d *value.Frame) []string {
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

// modelColumns returns the named columns as numbers or as categories.
func modelColumns(d *value.Frame, names []string) ([]regress.Column, error) {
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

// inFrame restates an error about a missing value with the line of the file that d came from.
func inFrame(d *value.Frame, err error) error {
	missing, ok := errors.AsType[*regress.MissingError](err)
	if !ok {
		return err
	}
	if c, _ := d.Frame.Column(missing.Column); c.Origin.HasLines() {
		return c.Origin.Missing(missing.Row)
	}
	return err
}

func olsType() Type[*regress.Fit] {
	type fit = *regress.Fit
	const example = readCars + "fit = ols(cars, \"mpg\", [\"wt\"])\n"
	return Type[fit]{
		Name: "ols_fit",
		Doc:  "A least-squares regression. Its figure is the line with its confidence band for one numeric predictor, and otherwise the residuals.",
		Fields: []Field[fit]{
			{"names", "the name of each coefficient", func(f fit) any { return f.Names() }},
			{"coef", "the coefficients, with the intercept first", func(f fit) any { return f.Coef }},
			{"se", "their standard errors", func(f fit) any { return f.SE() }},
			{"t", "their t statistics", func(f fit) any { return f.T() }},
			{"p", "their two-sided p-values", func(f fit) any { return f.P() }},
			{"rss", "the residual sum of squares", func(f fit) any { return f.RSS }},
			{"r2", "R², about zero if there is no intercept", func(f fit) any { return f.R2() }},
			{"adj_r2", "R² adjusted for degrees of freedom", func(f fit) any { return f.AdjustedR2() }},
			{"sigma", "the residual standard deviation, sqrt(rss / df)", func(f fit) any { return f.Sigma() }},
			{"n", "the number of rows", func(f fit) any { return f.N() }},
			{"df", "the residual degrees of freedom", func(f fit) any { return f.DF() }},
			{"loglik", "the maximised Gaussian log-likelihood", func(f fit) any { return f.LogLik() }},
			{"f", "the F statistic of all the predictors", func(f fit) any { statistic, _ := f.FTest(); return statistic }},
			{"f_p", "its p-value", func(f fit) any { _, p := f.FTest(); return p }},
			{"fitted", "the fitted values", func(f fit) any { return f.Fitted() }},
			{"residuals", "the response less the fitted values", func(f fit) any { return f.Residuals }},
		},
		Methods: []Func{
			{
				Signature: "confint(level=0.95)",
				Doc:       "A frame of each `term`, its `estimate`, and the `lower` and `upper` ends of its confidence interval.",
				Example:   example + "fit.confint(0.9)",
				Do: func(f fit, level float64) (*value.Frame, error) {
					limits, err := f.ConfidenceIntervals(level)
					if err != nil {
						return nil, err
					}
					return frameOf("term", f.Names(), "estimate", f.Coef, "lower", limits.Low, "upper", limits.High), nil
				},
			},
			{
				Signature: "predict(new, level=0.95)",
				Doc: "A frame with a row for each of `new`, a frame or dict of the predictors. It has the estimated `mean` response, its `se`, " +
					"its confidence interval from `conf_lower` to `conf_upper`, and the prediction interval of one new observation, " +
					"from `pred_lower` to `pred_upper`.",
				Example: example + `fit.predict({"wt": [2, 3.5]})`,
				Do:      predict,
			},
		},
		Show: func(f fit) any {
			return []any{
				frameOf("term", f.Names(), "estimate", f.Coef, "se", f.SE(), "t", f.T(), "p", f.P()),
				frameOf("n", []int{f.N()}, "df", []int{f.DF()}, "sigma", []float64{f.Sigma()},
					"R²", []float64{f.R2()}, "adjusted R²", []float64{f.AdjustedR2()}),
			}
		},
		Plot: plotRegression,
	}
}

func predict(f *regress.Fit, r *Run, rows starlark.Value, level float64) (*value.Frame, error) {
	given, err := newFrame(r, rows, &value.Record{})
	if err != nil {
		return nil, fmt.Errorf("new: %w", err)
	}
	d := value.WrapFrame(given)
	var names []string
	for _, t := range f.Terms {
		names = append(names, t.Column)
	}
	columns, err := modelColumns(d, slices.Compact(names))
	if err != nil {
		return nil, err
	}
	p, err := f.Predict(r.Context, columns, d.Len(), level)
	if err != nil {
		return nil, inFrame(d, err)
	}
	return frameOf("mean", p.Mean, "se", p.SE, "conf_lower", p.Confidence.Low, "conf_upper", p.Confidence.High,
		"pred_lower", p.Prediction.Low, "pred_upper", p.Prediction.High), nil
}

func plotRegression(f *regress.Fit) *result.Figure {
	if x := f.Predictor; x != nil {
		grid := regress.Column{Name: f.Terms[0].Column, Values: floats.Span(make([]float64, 60), floats.Min(x), floats.Max(x))}
		if p, err := f.Predict(context.Background(), []regress.Column{grid}, grid.Len(), 0.95); err == nil {
			const line = "Fit, with 95% confidence band"
			return panels(panel(grid.Name, f.Response.Name,
				result.Layer{Mark: result.Points, Name: "Data", X: x, Y: f.Response.Values},
				result.Layer{Mark: result.Band, Name: line, X: grid.Values, Low: p.Confidence.Low, High: p.Confidence.High},
				result.Layer{Mark: result.Line, Name: line, X: grid.Values, Y: p.Mean}))
		}
	}
	return panels(panel("Fitted "+f.Response.Name, "Residual",
		result.Layer{Mark: result.Points, X: f.Fitted(), Y: f.Residuals},
		result.Layer{Mark: result.HLine, Dashed: true, Y: []float64{0}}))
}
