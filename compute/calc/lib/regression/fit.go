package regression

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/mat"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/frames"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/theory/regress"
)

// This file holds what the results of ols and glm have in common.

func coefficientFields[F regress.Regression]() []bind.Field[F] {
	return []bind.Field[F]{
		{Name: "names", Doc: "the name of each coefficient", Get: func(f F) any { return f.Base().Names() }},
		{Name: "coef", Doc: "the coefficients, with the intercept first", Get: func(f F) any { return f.Base().Coef }},
		{Name: "se", Doc: "their standard errors", Get: func(f F) any { return f.Base().SE() }},
		{Name: "t", Doc: "each divided by its standard error", Get: func(f F) any { return f.Base().T() }},
		{Name: "p", Doc: "their two-sided p-values", Get: func(f F) any { return f.Base().P() }},
		{Name: "vcov", Doc: "their covariance matrix", Get: func(f F) any { return covariance(f.Base()) }},
		{Name: "vif", Doc: "the variance inflation factor of each but the intercept", Get: func(f F) any { return bind.OrError(f.Base().VIF()) }},
		{Name: "n", Doc: "the number of rows, less any of weight 0", Get: func(f F) any { return f.Base().N() }},
		{Name: "df", Doc: "the residual degrees of freedom", Get: func(f F) any { return f.Base().DF() }},
		{Name: "loglik", Doc: "the maximised log-likelihood", Get: func(f F) any { return f.LogLik() }},
		{Name: "aic", Doc: "−2 loglik + 2k, where k counts any variance too, as in R", Get: func(f F) any { return regress.AIC(f) }},
		{Name: "bic", Doc: "−2 loglik + k log n", Get: func(f F) any { return regress.BIC(f) }},
	}
}

func rowFields[F regress.Regression]() []bind.Field[F] {
	return []bind.Field[F]{
		{Name: "fitted", Doc: "the fitted values", Get: func(f F) any { return f.Fitted() }, PerRow: true},
		{Name: "leverage", Doc: "the diagonal of the hat matrix", PerRow: true,
			Get: func(f F) any { return bind.OrError(f.Base().Leverage(context.Background())) }},
		{Name: "std_residuals", Doc: "the residuals divided by their standard deviations, as R's rstandard", PerRow: true,
			Get: influence[F](func(i regress.Influence) []float64 { return i.Standardised })},
		{Name: "cook", Doc: "Cook's distances", PerRow: true,
			Get: influence[F](func(i regress.Influence) []float64 { return i.Cook })},
	}
}

func influence[F regress.Regression](pick func(regress.Influence) []float64) func(F) any {
	return func(f F) any {
		all, err := regress.Influences(context.Background(), f)
		return bind.OrError(pick(all), err)
	}
}

func covariance(m *regress.Model) any {
	if len(m.Coef) == 0 {
		return errors.New("the fit has no coefficients")
	}
	return mat.NewDense(len(m.Coef), len(m.Coef), slices.Concat(m.Covariance()...))
}

func sharedMethods[F regress.Regression](example string) []bind.Func {
	return []bind.Func{
		{
			Signature: "confint(level=0.95)",
			Doc: "A frame of each `term`, its `estimate`, and the `lower` and `upper` ends of its confidence interval, which " +
				"comes from its standard error.",
			Example: example + "fit.confint(0.9)",
			Do: func(f F, level float64) (*value.Frame, error) {
				m := f.Base()
				limits, err := m.ConfidenceIntervals(level)
				if err != nil {
					return nil, err
				}
				return bind.FrameOf("term", m.Names(), "estimate", m.Coef, "lower", limits.Low, "upper", limits.High), nil
			},
		},
		{
			Signature: "diagnostics()",
			Doc: "A figure of the residuals against the fitted values, their normal quantiles, their spread, and their " +
				"leverage.",
			Example: example + "fit.diagnostics()",
			Do:      func(f F, ctx context.Context) (*result.Figure, error) { return plotDiagnostics(ctx, f) },
		},
	}
}

func predict[F regress.Regression](f F, r *bind.Run, rows starlark.Value, level float64) (*value.Frame, error) {
	given, err := frames.New(r, rows, &value.Record{})
	if err != nil {
		return nil, fmt.Errorf("new: %w", err)
	}
	d, inputs := value.WrapFrame(given), f.Base().Design.Inputs()
	if slices.Contains(inputs, givenOffset) {
		return nil, value.Hinted(`write it in the formula, as offset(log(years))`, "the offset was given as numbers, so new rows have none")
	}
	data, err := dataFor(d, inputs)
	if err != nil {
		return nil, err
	}
	p, err := f.Predict(r.Context, data, level)
	if err != nil {
		return nil, InFrame(d, err)
	}
	columns := []any{"mean", p.Mean}
	if p.SE != nil {
		columns = append(columns, "se", p.SE, "conf_lower", p.Confidence.Low, "conf_upper", p.Confidence.High)
	}
	if p.Prediction.Low != nil {
		columns = append(columns, "pred_lower", p.Prediction.Low, "pred_upper", p.Prediction.High)
	}
	if p.Linear != nil {
		columns = append(columns, "linear", p.Linear)
	}
	return bind.FrameOf(columns...), nil
}

// regressionOf returns the fit that a cell gave.
func regressionOf(_ *bind.Run, v starlark.Value) (regress.Regression, error) {
	fit, ok := bind.DataOf[regress.Regression](v)
	return fit, bind.Expect(ok, v, "a fit of ols or glm")
}
