package statistics

import (
	"cmp"
	"errors"
	"fmt"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/floats"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/plots"
	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/internal/result"
	"litreport/theory/column"
	"litreport/theory/dense"
	"litreport/theory/law"
	"litreport/theory/smooth"
)

type density = *smooth.Density

// A Loess is a local regression along numbers or dates.
type Loess struct {
	*smooth.Fit
	Dated bool
}

var smoothPart = bind.Topic{
	Funcs: []bind.Func{
		{
			Signature: `kde(x, bandwidth="nrd0", adjust=1, kernel="gaussian", weights=None, n=None, limits=None)`,
			Doc: "A kernel estimate of the density of x, as R's `density`. The `bandwidth` is the kernel's standard deviation, or " +
				"the rule \"nrd0\", \"nrd\" or \"SJ\", and is multiplied by `adjust`. The `kernel` may be \"epanechnikov\", " +
				"\"rectangular\" or \"triangular\". The grid has `n` points between two `limits`: by default 512, which reach " +
				"three bandwidths beyond the data.",
			Example: `kde(read_csv("data/faithful.csv")["eruptions"], "SJ")`,
			Do:      kernelDensity,
		},
		{
			Signature: "loess(x, y, span=0.75, degree=2)",
			Doc: "Smooths y along the numbers or dates x by local regression, as R's `loess`. Each local polynomial, of `degree` 1 " +
				"or 2, sees the share `span` of the data. Its plot shows the data, the curve and its 95% band.",
			Example: readCars + `loess(cars["wt"], cars["mpg"])`,
			Do:      loess,
			Pairs:   bind.PairArguments,
		},
	},
	Types: []bind.AnyType{
		bind.Type[density]{
			Name: "density",
			Doc:  "A kernel estimate of a density, on an even grid.",
			Fields: []bind.Field[density]{
				{Name: "x", Doc: "the grid", Get: func(d density) any { return d.X }},
				{Name: "y", Doc: "the density there", Get: func(d density) any { return d.Y }},
				{Name: "bandwidth", Doc: "the kernel's standard deviation", Get: func(d density) any { return d.Bandwidth }},
				{Name: "n", Doc: "the number of observations", Get: func(d density) any { return d.N }},
			},
			Show: func(d density) any {
				return oneRow(word("Kernel density"), word("n"), d.N, word("bandwidth"), d.Bandwidth, word("mode"), d.X[floats.MaxIdx(d.Y)])
			},
			Plot: func(d density) *result.Figure {
				return plots.Panels(plots.Panel(word("Value"), word("Density"), result.Layer{Mark: result.Line, X: d.X, Y: d.Y}))
			},
		},
		bind.Type[Loess]{
			Name: "loess_fit",
			Doc:  "A local regression.",
			Fields: []bind.Field[Loess]{
				{Name: "n", Doc: "the number of observations", Get: func(f Loess) any { return len(f.X) }},
				{Name: "fitted", Doc: "the curve at each x", Get: func(f Loess) any { return f.Fitted }, PerRow: true},
				{Name: "residuals", Doc: "y less the curve", Get: func(f Loess) any { return f.Residuals }, PerRow: true},
				{Name: "sigma", Doc: "the residual standard error", Get: func(f Loess) any { return f.Sigma }},
				{Name: "df", Doc: "the degrees of freedom of its intervals", Get: func(f Loess) any { return f.DF }},
				{Name: "trace", Doc: "the trace of the smoother matrix", Get: func(f Loess) any { return f.Trace }},
			},
			Methods: []bind.Func{{
				Signature: "predict(x, level=0.95)",
				Doc: "A frame with a row for each x, which must lie within the data. It has the curve as `mean`, its `se`, and its " +
					"confidence interval from `conf_lower` to `conf_upper`.",
				Do:    predictLoess,
				Pairs: bind.PairArguments,
			}},
			Show: func(f Loess) any {
				return oneRow(word("Local regression"), word("n"), len(f.X), word("span"), f.Span, word("degree"), f.Degree,
					word("trace"), f.Trace, word("sigma"), f.Sigma)
			},
			Plot: Loess.figure,
		},
	},
}

func kernelDensity(
	r *bind.Run, x value.Column, bandwidth starlark.Value, adjust float64, kernel string, weights *value.Vector, n int, limits []float64,
) (density, error) {
	values, err := bind.As[[]float64](r, x)
	if err != nil {
		return nil, err
	}
	options := smooth.DensityOptions{Adjust: adjust, Kernel: kernel, Points: n, Limits: limits}
	if weights != nil {
		_, unpaired := frame.Pair(value.RowsOf(x), value.RowsOf(weights))
		options.Weights, err = weights.Finite()
		if err = cmp.Or(unpaired, err); err != nil {
			return nil, fmt.Errorf("weights: %w", err)
		}
	}
	options.Rule, _ = starlark.AsString(bandwidth)
	options.Bandwidth, _ = value.Number(bandwidth)
	if options.Rule == "" && options.Bandwidth == 0 || adjust == 0 {
		return nil, errors.New("the bandwidth must be a rule or a positive number, and adjust positive")
	}
	return smooth.KDE(values, options)
}

// places returns numbers as they are, and dates as seconds.
func places(r *bind.Run, x value.Column) (at []float64, dated bool, err error) {
	if c := x.Model(); c.Kind == column.Dates {
		return c.Values, true, c.Complete()
	}
	at, err = bind.As[[]float64](r, x)
	return at, false, err
}

func loess(r *bind.Run, x, y value.Column, span float64, degree int) (Loess, error) {
	xs, dated, xErr := places(r, x)
	ys, yErr := bind.As[[]float64](r, y)
	if err := cmp.Or(xErr, yErr); err != nil {
		return Loess{}, err
	}
	fit, err := smooth.Loess(dense.Clone(xs), dense.Clone(ys), smooth.LoessOptions{Span: span, Degree: degree})
	if err == nil {
		r.NoteCancellation(fit.Sigma, dense.Largest(ys))
	}
	return Loess{fit, dated}, err
}

func predictLoess(f Loess, r *bind.Run, x starlark.Value, level float64) (*value.Frame, error) {
	if value.IsScalar(x) {
		x = starlark.Tuple{x}
	}
	given, err := value.AsColumn(x)
	if err != nil {
		return nil, err
	}
	at, dated, err := places(r, given)
	switch {
	case err != nil:
		return nil, err
	case dated != f.Dated:
		return nil, errors.New("x must be dates if the fit's were, and otherwise numbers")
	case !(level > 0 && level < 1):
		return nil, fmt.Errorf("the level must lie between 0 and 1, such as 0.95, not %v", level)
	}
	mean, se, err := f.Predict(at)
	if outside, ok := errors.AsType[smooth.OutsideError](err); ok && dated {
		return nil, fmt.Errorf("%s lies outside the data, and loess does not extrapolate", frame.FormatDate(outside.X))
	} else if err != nil {
		return nil, err
	}
	low, high := f.band(mean, se, level)
	return bind.FrameOf("mean", mean, "se", se, "conf_lower", low, "conf_upper", high), nil
}

func (f Loess) band(mean, se []float64, level float64) (low, high []float64) {
	t := law.Law{Family: "student_t", A: f.DF}.Quantile((1 + level) / 2)
	return floats.AddScaledTo(make([]float64, len(mean)), mean, -t, se), floats.AddScaledTo(make([]float64, len(mean)), mean, t, se)
}

func (f Loess) figure() *result.Figure {
	grid := floats.Span(make([]float64, 200), dense.Min(f.X), dense.Max(f.X))
	grid[len(grid)-1] = dense.Max(f.X) // rounding may have put it outside
	mean, se, _ := f.Predict(grid)
	low, high := f.band(mean, se, 0.95)
	panel := plots.Panel("x", "y",
		result.Layer{Mark: result.Points, Name: word("Data"), X: f.X, Y: f.Y},
		result.Layer{Mark: result.Band, Name: word("Loess with %s band", "95%"), X: grid, Low: low, High: high},
		result.Layer{Mark: result.Line, Name: word("Loess with %s band", "95%"), X: grid, Y: mean})
	panel.X.Dates = f.Dated
	return plots.Panels(panel)
}
