// Package plots turns data into descriptions of figures.
package plots

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/theory/law"
)

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Output",
	Funcs: []bind.Func{
		{
			Signature: `plot(*items, x=None, y=None, by=None, facet=None, kind=None, name=None, title=None, xlab=None, ylab=None, ` +
				`log=None, xlim=None, ylim=None, xlabel=None, ylabel=None, equal_aspect=False)`,
			Doc: "Draws data, layers and the usual figures of results on common axes. Data come first: `plot(y)`, `plot(x, " +
				"y)`, or a frame with the columns `x` and `y`. A dict or a matrix as y gives several series, and so does `by`; " +
				"`facet` gives each group a panel. `kind` is \"line\", \"points\", \"bars\" or \"histogram\", and by default " +
				"suits x. A law or a function among the items is drawn as a curve. With the fit or the forecast of a time " +
				"series, `x` gives its times. What the limits cut off is not published. `log` is \"x\", \"y\" or \"xy\". " +
				"Either of a pair of limits may be None. `xlabel` and `ylabel` are other names for `xlab` and `ylab`. " +
				"`equal_aspect` gives a unit the same length on both axes, so that a circle is round.",
			Example: `plot(read_csv("data/mtcars.csv"), hline(20, dashed=True), x="wt", y="mpg", by="cyl")`,
			Do: func(r *bind.Run, items starlark.Tuple, x, y, by, facet starlark.Value, kind, name string,
				title, xlab, ylab, log *string, xlim, ylim starlark.Value, xlabel, ylabel *string, equalAspect bool,
			) (*result.Figure, error) {
				data := plotData{x: x, y: y, by: by, facet: facet, kind: kind, name: name}
				return plotItems(r, items, data,
					plotOptions{title, cmp.Or(xlab, xlabel), cmp.Or(ylab, ylabel), log, xlim, ylim, equalAspect})
			},
			Pairs: bind.PairArguments,
		},
		{
			Signature: `facets(figures, columns=None, share="")`,
			Doc: "Sets figures side by side as the panels of one, with one legend. The keys of a dict become their titles. " +
				"`share` is \"x\", \"y\" or \"xy\" for the axes that have one range in all panels.",
			Example: `facets({"df = %d" % k: curve(chi2(k)) for k in [2, 4, 8]}, share="y")`,
			Do:      facetsOf,
		},
	},
	Types: []bind.AnyType{
		bind.Type[*result.Figure]{
			Name: "figure",
			Doc:  "A plot, a layer or a graph. It shows as it is, and `plot` lays several over each other.",
		},
	},
}.With(curvePart, graphPart, histogramPart, layersPart)

// plotOptions are nil where a figure keeps what it has.
type plotOptions struct {
	title, xlab, ylab, log *string
	xlim, ylim             starlark.Value
	equalAspect            bool
}

func plotItems(r *bind.Run, items starlark.Tuple, data plotData, options plotOptions) (*result.Figure, error) {
	items, err := data.take(items)
	if err != nil {
		return nil, err
	}
	var figures []*result.Figure
	if data.given() {
		fig, err := data.figure(r)
		if err != nil {
			return nil, err
		}
		if len(fig.Panels) > 1 {
			if err := options.shareWithinLimits(fig); err != nil {
				return nil, err
			}
		}
		figures = append(figures, fig)
	}
	loneX := data.x != nil && !data.given() // it belongs to the first item
	var curves []starlark.Value             // drawn last, over the range of all else
	for _, item := range bind.Unnest(items) {
		if isCurve(item) && loneX {
			return nil, errLoneX
		}
		if isCurve(item) {
			curves = append(curves, item)
			continue
		}
		fig, err := AsFigure(r, item)
		if err == nil && loneX {
			fig, err = placeSeries(fig, data.x)
			loneX = false
		}
		if err != nil {
			return nil, err
		}
		figures = append(figures, fig)
	}
	if len(figures)+len(curves) == 0 {
		return nil, value.Hinted("as in plot(y), plot(x, y) or plot(result)", "there is nothing to draw")
	}
	fig, err := overlay(figures)
	if err == nil {
		err = options.apply(fig)
	}
	for _, f := range curves {
		err = cmp.Or(err, addCurve(r, fig, f))
	}
	if err != nil {
		return nil, err
	}
	return fig, fig.Validate()
}

func isCurve(v starlark.Value) bool {
	_, isLaw := bind.DataOf[law.Law](v)
	_, isFunction := v.(starlark.Callable)
	return isLaw || isFunction
}

// AsFigure returns a figure, or the usual figure of a result or a law.
func AsFigure(r *bind.Run, v starlark.Value) (*result.Figure, error) {
	if fig, ok := bind.DataOf[*result.Figure](v); ok {
		return fig, nil
	}
	if _, ok := bind.DataOf[law.Law](v); ok {
		return curveLayer(r, v, nil, nil, "", false, curvePoints, false)
	}
	o, ok := v.(*bind.Object)
	if !ok {
		return nil, value.Hinted("data stand first, or inside a layer such as line(x, y)",
			"got %s, want a layer, a figure or a result", v.Type())
	}
	if o.Kind.Plot == nil {
		return nil, fmt.Errorf("a %s has no figure of its own", o.Type())
	}
	fig := o.Kind.Plot(o.Data)
	return fig, fig.Validate()
}

func (o plotOptions) apply(fig *result.Figure) error {
	if fig.Graph != nil && (cmp.Or(o.title, o.xlab, o.ylab, o.log) != nil || o.xlim != nil || o.ylim != nil) {
		return value.Hinted("give the cell a fig-cap", "a graph has no title and no axes")
	}
	for i := range fig.Panels {
		p := &fig.Panels[i]
		if o.title != nil && len(fig.Panels) > 1 {
			return value.Hinted("give the cell a fig-cap", "a figure of several panels has no title of its own")
		}
		p.Title, p.X.Label, p.Y.Label = *cmp.Or(o.title, &p.Title), *cmp.Or(o.xlab, &p.X.Label), *cmp.Or(o.ylab, &p.Y.Label)
		p.EqualAspect = p.EqualAspect || o.equalAspect
		if o.log != nil {
			var err error
			if p.X.Log, p.Y.Log, err = NamedAxes("log", *o.log); err != nil {
				return err
			}
		}
		if err := o.limit(p); err != nil {
			return err
		}
	}
	return nil
}

// limit sets a panel's limits. An end that is None comes from the data that the other axis leaves in view.
func (o plotOptions) limit(p *result.Panel) error {
	if o.xlim == nil && o.ylim == nil {
		return nil
	}
	before := *p
	xs, ys := p.Ranges()
	err := cmp.Or(setLimits(&p.X, "xlim", o.xlim, xs), setLimits(&p.Y, "ylim", o.ylim, ys))
	if err != nil || o.xlim == nil || o.ylim == nil {
		return err
	}
	underX, underY := before, before
	underX.X, underY.Y = p.X, p.Y
	_, ysInView := rangesInView(underX)
	xsInView, _ := rangesInView(underY)
	if xsInView == nil || ysInView == nil {
		return nil
	}
	return cmp.Or(setLimits(&p.X, "xlim", o.xlim, xsInView), setLimits(&p.Y, "ylim", o.ylim, ysInView))
}

// shareWithinLimits gives the facets of data common axes, of which the second suits what the limits of the first leave in view.
func (o plotOptions) shareWithinLimits(fig *result.Figure) error {
	panels := PanelPointers(fig)
	xFirst := o.xlim != nil
	if xFirst {
		o.ylim = nil
	}
	ShareRanges(panels, xFirst, !xFirst)
	for _, p := range panels {
		if err := o.limit(p); err != nil {
			return err
		}
	}
	ShareRanges(panels, !xFirst, xFirst)
	return nil
}

// NamedAxes reads an option whose value is "", "x", "y" or "xy".
func NamedAxes(option, names string) (x, y bool, err error) {
	if !slices.Contains([]string{"", "x", "y", "xy"}, names) {
		return false, false, fmt.Errorf(`%s is "x", "y" or "xy", not %q`, option, names)
	}
	return names == "x" || names == "xy", names == "y" || names == "xy", nil
}

// setLimits takes a limit that is None from the range of the data.
func setLimits(axis *result.Axis, option string, limits starlark.Value, data result.Floats) error {
	if limits == nil {
		return nil
	}
	pair, ok := limits.(starlark.Indexable)
	if _, isText := limits.(starlark.String); !ok || isText || pair.Len() != 2 {
		return fmt.Errorf("%s must be a pair, as in [0, 10] or [0, None]", option)
	}
	if len(axis.Categories) > 0 {
		return fmt.Errorf("%s: an axis of categories has no limits", option)
	}
	ends := slices.Clone(data)
	if ends == nil {
		ends = result.Floats{math.NaN(), math.NaN()}
	}
	for i := range ends {
		if end := pair.Index(i); end != starlark.None {
			c, err := asCoordinate(option, end)
			if err != nil {
				return err
			}
			if len(c.values) != 1 || c.axis.Categories != nil || c.axis.Dates != axis.Dates {
				return fmt.Errorf("%s: got %s on an axis of %s", option, end.Type(), axisContent(*axis))
			}
			ends[i] = c.values[0]
		}
	}
	axis.Limits = ends
	return nil
}

func facetsOf(r *bind.Run, figures starlark.Value, columns int, share string) (*result.Figure, error) {
	items, ok := bind.ListElements(figures)
	var titles []string
	if named, isDict := bind.Labelled(figures); isDict {
		items, titles = named.Values, named.Names
	} else if !ok {
		return nil, bind.Expect(false, figures, "a list or a dict of figures")
	}
	joined := &result.Figure{Columns: columns}
	for i, item := range items {
		fig, err := FigureOf(r, item)
		if err != nil {
			return nil, err
		}
		if fig.Graph != nil {
			return nil, value.Hinted("show each graph, and set layout-ncol", "a graph cannot be a panel")
		}
		for _, p := range fig.Panels {
			if titles != nil && len(fig.Panels) > 1 && p.Title != "" {
				p.Title = titles[i] + ": " + p.Title
			} else if titles != nil {
				p.Title = titles[i]
			}
			joined.Panels = append(joined.Panels, p)
		}
	}
	if len(joined.Panels) == 0 {
		return nil, errors.New("there is nothing to draw")
	}
	x, y, err := NamedAxes("share", share)
	ShareRanges(PanelPointers(joined), x, y)
	return joined, cmp.Or(err, joined.Validate())
}

// FigureOf returns the figure that plot(item) would.
func FigureOf(r *bind.Run, item starlark.Value) (*result.Figure, error) {
	return plotItems(r, starlark.Tuple{item}, plotData{}, plotOptions{})
}
