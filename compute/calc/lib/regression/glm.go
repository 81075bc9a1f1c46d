package regression

import (
	"context"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/plots"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/internal/words"
	"litreport/theory/regress"
)

// givenOffset names an offset that was given as numbers, and not by a column's name.
const givenOffset = "(offset)"

var glmPart = bind.Topic{
	Funcs: []bind.Func{{
		Signature: `glm(d, formula, family="binomial", link=None, weights=None, offset=None, se=None, cluster=None, lags=None)`,
		Doc: "Fits a generalised linear model, such as a logistic or a Poisson regression. The families are `\"binomial\"`, " +
			"`\"poisson\"`, `\"gamma\"`, `\"gaussian\"`, `\"quasibinomial\"` and `\"quasipoisson\"`, with R's links and defaults. " +
			"A binomial response is 0 and 1, a Boolean, two categories of which the second counts as 1, " +
			"`cbind(successes, failures)`, or proportions with their trials as `weights`. `offset` is a column, or a text such " +
			"as `\"log(years)\"`. The other options are those of `ols`. Separation and a failure to converge are errors.",
		Example: readCars + `glm(cars, "am ~ wt")`,
		Do:      glm,
		Pairs:   bind.PairArguments,
	}},
	Types: []bind.AnyType{glmType(), ratiosType()},
}

func glm(
	r *bind.Run, d *value.Frame, text, family, link string, weights, offset starlark.Value, se string, cluster starlark.Value, lags *int,
) (*regress.GLM, error) {
	options, err := optionsOf(d, weights, se, cluster, lags)
	if err != nil {
		return nil, err
	}
	f, err := parseFormula(d, text)
	if err != nil {
		return nil, err
	}
	if term, ok := starlark.AsString(offset); ok {
		err, offset = f.AddOffset(term, d.Names), nil
	}
	if err != nil {
		return nil, err
	}
	data, err := dataFor(d, f.Names())
	if err != nil {
		return nil, err
	}
	if offset != nil {
		c, err := columnOf(d, "offset", offset)
		if err != nil {
			return nil, err
		}
		c.Name = givenOffset
		data.Columns = append(data.Columns, c)
		if err := f.AddOffset(c.Name, []string{c.Name}); err != nil {
			return nil, err
		}
	}
	fit, err := regress.FitGLM(r.Context, f, data, family, link, options)
	if err != nil {
		return nil, InFrame(d, err)
	}
	// Another processor may stop an iteration sooner or later.
	r.Loosen(1e-7)
	r.NoteCancellation(fit.Deviance, float64(fit.N()))
	for j, se := range fit.SE() {
		r.NoteCancellation(fit.Coef[j], 100*se)
	}
	return fit, nil
}

func glmType() bind.Type[*regress.GLM] {
	type fit = *regress.GLM
	const example = readCars + "fit = glm(cars, \"am ~ wt\")\n"
	own := []bind.Field[fit]{
		{Name: "z", Doc: "the same as t", Get: func(f fit) any { return f.T() }},
		{Name: "deviance", Doc: "the residual deviance", Get: func(f fit) any { return f.Deviance }},
		{Name: "null_deviance", Doc: "that with only the intercept and the offset",
			Get: func(f fit) any { return bind.OrError(f.NullDeviance(context.Background())) }},
		{Name: "dispersion", Doc: "1 for the binomial and Poisson families, and otherwise Pearson's estimate",
			Get: func(f fit) any { return f.Dispersion }},
		{Name: "residuals", Doc: "the deviance residuals", Get: func(f fit) any { return f.DevianceResiduals() }, PerRow: true},
		{Name: "pearson_residuals", Doc: "Pearson's residuals", Get: func(f fit) any { return f.Pearson() }, PerRow: true},
	}
	return bind.Type[fit]{
		Name: "glm_fit",
		Doc: "A generalised linear model. Its figure is the curve with its confidence band for one numeric predictor, " +
			"and otherwise each coefficient with its interval.",
		Fields: slices.Concat(coefficientFields[fit](), own, rowFields[fit]()),
		Methods: append(sharedMethods[fit](example),
			bind.Func{
				Signature: "predict(new, level=0.95)",
				Doc: "A frame with a row for each of `new`, a frame or dict of the predictors. It has the estimated `mean` " +
					"response, such as a probability, its `se`, its confidence interval from `conf_lower` to `conf_upper`, and " +
					"the `linear` predictor.",
				Example: example + `fit.predict({"wt": [2, 3.5]})`,
				Do:      predict[fit],
				Pairs:   bind.PairArguments,
			},
			bind.NewFunc("odds_ratios(level=0.95)", "The exponentials of a logistic regression's coefficients and of their intervals.",
				example+"fit.odds_ratios()", func(f fit, level float64) (*ratios, error) { return ratiosOf(f, "logit", level) }),
			bind.NewFunc("rate_ratios(level=0.95)", "The same for a fit with the log link.",
				readCars+`glm(cars, "carb ~ hp", family="poisson").rate_ratios()`,
				func(f fit, level float64) (*ratios, error) { return ratiosOf(f, "log", level) }),
		),
		Show: showGLM,
		Plot: plotFit[fit],
	}
}

func showGLM(f *regress.GLM) any {
	summary := []any{word("n"), []int{f.N()}, word("df"), []int{f.DF()}, word("deviance"), []float64{f.Deviance}}
	if f.HasDispersion() {
		summary = append(summary, word("dispersion"), []float64{f.Dispersion})
	}
	if !math.IsNaN(f.LogLik()) {
		summary = append(summary, word("loglik"), []float64{f.LogLik()}, word("AIC"), []float64{regress.AIC(f)})
	}
	return []any{coefficientTable(f), bind.FrameOf(summary...)}
}

// ratios are the exponentials of a fit's coefficients. Heading says what they are ratios of.
type ratios struct {
	Heading                   string
	Names, Labels, Notes      []string
	Estimate, Lower, Upper, P []float64
	Level                     float64
	Intercept                 bool
}

func ratiosOf(f *regress.GLM, link string, level float64) (*ratios, error) {
	if f.Link != link {
		return nil, fmt.Errorf("these ratios need the %s link, and the fit has the %s link", link, f.Link)
	}
	limits, err := f.ConfidenceIntervals(level)
	return &ratios{
		Heading: ratioHeading(f), Names: f.Names(), Labels: termLabels(&f.Model), Notes: notesOf(f),
		Level: level, Intercept: f.HasIntercept(),
		Estimate: exponentials(f.Coef), Lower: exponentials(limits.Low), Upper: exponentials(limits.High), P: f.P(),
	}, err
}

// ratioHeading says what the exponential of a coefficient is. It is empty if that has no meaning.
func ratioHeading(r regress.Regression) string {
	f, ok := r.(*regress.GLM)
	switch {
	case !ok || f.Link != "logit" && f.Link != "log":
		return ""
	case f.Link == "logit":
		return word("odds ratio")
	case f.Family == "poisson" || f.Family == "quasipoisson":
		return word("rate ratio")
	}
	return word("ratio")
}

func exponentials(x []float64) []float64 {
	y := make([]float64, len(x))
	for i, v := range x {
		y[i] = math.Exp(v)
	}
	return y
}

func ratiosType() bind.Type[*ratios] {
	return bind.Type[*ratios]{
		Name: "ratios",
		Doc:  "Odds ratios or rate ratios, with Wald's intervals. Its figure is a forest plot.",
		Fields: []bind.Field[*ratios]{
			{Name: "names", Doc: "the name of each coefficient", Get: func(r *ratios) any { return r.Names }},
			{Name: "estimate", Doc: "the ratios, after the intercept's baseline odds or rate", Get: func(r *ratios) any { return r.Estimate }},
			{Name: "lower", Doc: "the lower ends of their intervals", Get: func(r *ratios) any { return r.Lower }},
			{Name: "upper", Doc: "the upper ends", Get: func(r *ratios) any { return r.Upper }},
			{Name: "p", Doc: "their two-sided p-values", Get: func(r *ratios) any { return r.P }},
		},
		Show: func(r *ratios) any {
			level := words.Percent(r.Level)
			return noted(bind.FrameOf(word("term"), r.Labels, r.Heading, r.Estimate,
				word("lower %s", level), r.Lower, word("upper %s", level), r.Upper, word("p"), r.P), r.Notes)
		},
		Plot: func(r *ratios) *result.Figure {
			panel := forest(r.Heading, r.Labels, r.Intercept, r.Estimate, regress.Intervals{Low: r.Lower, High: r.Upper}, r.Level, 1)
			panel.X.Log = true
			return plots.Panels(panel)
		},
	}
}
