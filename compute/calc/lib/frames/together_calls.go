package frames

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"gonum.org/v1/gonum/floats"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/columns"
	"litreport/compute/calc/lib/summaries"
	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/internal/large"
	"litreport/theory/column"
	"litreport/theory/dense"
	"litreport/theory/stats"
)

// elementwise are the built-ins that give for a column what they would for each of its parts.
var elementwise = []string{
	"abs", "ceil", "date", "exp", "floor", "is_missing", "log", "maximum", "minimum", "month", "round", "sqrt", "weekday", "year",
}

// call knows the built-ins that are usual within groups. The arguments that are named are fixed, or else nil.
func (w *walk) call(fn starlark.Callable, args []term, named map[string]starlark.Value) term {
	name := fn.Name()
	isDeclined := func(t term) bool { return t.shape == declined }
	if w.Library.Names[name] != fn && starlark.Universe[name] != fn || len(args) == 0 || slices.ContainsFunc(args, isDeclined) {
		return term{}
	}
	x, plain := args[0], len(named) == 0
	isFactor := func(t term) bool { return t.column.Ordered } // whose further levels would come in the order of the groups
	blends := x.shape == byRow && (name == "where" || name == "fill_missing") && !slices.ContainsFunc(args, isFactor)
	switch {
	case plain && (slices.Contains(elementwise, name) || blends):
		return w.apply(func(args ...starlark.Value) (starlark.Value, error) { return starlark.Call(&w.Starlark, fn, args, nil) }, args...)
	case plain && len(args) == 1 && name == "len" && x.groups != nil:
		return ofGroups(column.Column{Values: x.groups.sizes(), Whole: true})
	case plain && len(args) == 1 && name == "arange" && x.shape == byGroup && slices.Equal(x.column.Values, w.groups.sizes()):
		return w.alongGroups(fn)
	case plain && len(args) == 2 && name == "format_date" && x.column.Kind == column.Dates && args[1].shape == fixed:
		return w.written(fn, x, args[1].fixed)
	case x.shape != byRow:
		return term{}
	case plain && len(args) == 1 && name != "lag" && name != "diff":
		return w.ofColumn(name, x)
	case plain && len(args) == 2 && (name == "cor" || name == "cov"):
		return w.associate(name, x, args[1])
	case plain && len(args) == 2 && name == "is_in" && args[1].shape == listed:
		return w.apply(func(x ...starlark.Value) (starlark.Value, error) { return w.Call(fn, x[0], args[1].fixed) }, x)
	case plain && len(args) == 2 && name == "quantile":
		return w.quantile(x, args[1].fixed)
	}
	return w.ofNeighbours(fn, args, named)
}

// alongGroups is arange(len(g)).
func (w *walk) alongGroups(arange starlark.Callable) term {
	longest, err := w.Call(arange, int(slices.Max(w.groups.sizes())))
	if err != nil {
		return term{}
	}
	return ofRows(longest.(value.Column).Model().Take(w.groups.ByRow(func(positions, rows []int, _ int) {
		for i, row := range rows {
			positions[row] = i
		}
	})), w.groups)
}

// written is format_date, which is called once even for a date of each group.
func (w *walk) written(format starlark.Callable, x term, pattern starlark.Value) term {
	texts, err := w.Call(format, x.column, pattern)
	if err != nil {
		return term{}
	}
	if x.column = texts.(value.Column).Model(); x.column.FirstMissing() >= 0 {
		return term{}
	}
	return x
}

// ofColumn knows the functions of nothing but a column.
func (w *walk) ofColumn(name string, x term) term {
	c := x.column
	switch {
	case name == "drop_missing":
		return x.only(column.Trues(column.Not(c.Gaps())))
	case name == "unique" && c.CheckTwins() == nil:
		classes, _ := c.Classes()
		return x.only(column.Firsts(column.PairClasses(x.groups.Of, classes)))
	case c.Kind == column.Texts || c.FirstMissing() >= 0:
		return term{}
	case name == "cumsum" && x.hasFinite(0):
		return ofRows(w.rewritten(x, func(terms []float64) { floats.CumSum(terms, terms) }), x.groups)
	case name == "sorted" && x.hasFinite(0):
		return ofRows(w.rewritten(x, dense.Sort).AsWhole(c.Whole), x.groups)
	case (name == "argmin" || name == "argmax") && x.hasFinite(1):
		pick := map[string]func([]float64) float64{"argmin": dense.Min, "argmax": dense.Max}[name]
		index := func(_ *bind.Run, values []float64) float64 { return float64(dense.IndexOf(values, pick)) }
		return ofGroups(column.Column{Values: w.reduced(c.Values, x.groups, index), Whole: true})
	case (name == "any" || name == "all") && c.Kind == column.Booleans && slices.Min(x.groups.sizes()) > 0:
		truths := large.Filled(x.groups.Count, column.TruthOf(name == "all"))
		for row, truth := range c.Truths {
			if truth == column.TruthOf(name == "any") {
				truths[x.groups.Of[row]] = truth
			}
		}
		return ofGroups(frame.Booleans(truths).Column)
	}
	return w.reduce(name, x)
}

// reduce applies one of the summaries, such as mean, to a column in which nothing is missing.
func (w *walk) reduce(name string, x term) term {
	c := x.column
	reducer, known := summaries.Reducers[name]
	if !known || int(slices.Min(x.groups.sizes())) < reducer.Least || c.Kind == column.Dates && name != "min" && name != "max" {
		return term{}
	}
	reduced := w.reduced(c.Floats(), x.groups, reducer.Reduce)
	if c.Kind == column.Dates {
		return ofGroups(frame.Dates(reduced, nil).Column)
	}
	whole := reducer.KeepsWhole && (c.Whole || c.Kind == column.Booleans && name == "sum")
	return ofGroups(column.Column{Values: reduced, Whole: whole})
}

func (w *walk) associate(name string, x, y term) term {
	if !x.hasFinite(2) || !y.hasFinite(2) || x.groups != y.groups {
		return term{}
	}
	seconds, starts := column.Pick(y.column.Values, y.groups.Rows, 0), y.groups.Starts
	measures := make([]float64, x.groups.Count)
	w.eachGroup(x.column.Values, x.groups, func(own *bind.Run, k int, first []float64) {
		measures[k] = summaries.Association(own, name, first, seconds[starts[k]:starts[k+1]])
	})
	if dense.FirstNaN(measures) >= 0 {
		return term{}
	}
	return ofGroups(column.Column{Values: measures})
}

func (w *walk) quantile(x term, share starlark.Value) term {
	p, ok := share.(starlark.Float)
	if !ok || p < 0 || p > 1 || !x.hasFinite(1) {
		return term{}
	}
	quantile := func(_ *bind.Run, values []float64) float64 { return stats.Quantiles(values, float64(p))[0] }
	return ofGroups(column.Column{Values: w.reduced(x.column.Values, x.groups, quantile)})
}

func (w *walk) reduced(values []float64, groups *grouping, reduce func(*bind.Run, []float64) float64) []float64 {
	reduced := make([]float64, groups.Count)
	w.eachGroup(values, groups, func(own *bind.Run, k int, part []float64) { reduced[k] = reduce(own, part) })
	return reduced
}

// rewritten returns the numbers once change has gone over those of each group.
func (w *walk) rewritten(x term, change func([]float64)) frame.Column {
	changed := large.Blank[float64](x.column.Len())
	w.eachGroup(x.column.Values, x.groups, func(_ *bind.Run, k int, values []float64) {
		change(values)
		for i, row := range x.groups.Part(k) {
			changed[row] = values[i]
		}
	})
	return frame.Numbers(changed)
}

// eachGroup lends do a copy of each group's values. The processors share the work.
func (w *walk) eachGroup(values []float64, groups *grouping, do func(own *bind.Run, k int, part []float64)) {
	groups.Batches(summaries.Shared(w.Run, func(own *bind.Run, from, to int) {
		first := groups.Starts[from]
		rows := groups.Rows[first:groups.Starts[to]]
		scratch := dense.Borrow(1, len(rows))
		defer scratch.Release()
		arranged := scratch.Rows[0]
		for i, row := range rows {
			arranged[i] = values[row]
		}
		for k := from; k < to; k++ {
			do(own, k, arranged[groups.Starts[k]-first:groups.Starts[k+1]-first])
		}
	}))
}

// ofNeighbours knows the functions that look along a column: lag, diff, rolling_mean and fill_missing.
func (w *walk) ofNeighbours(fn starlark.Callable, args []term, named map[string]starlark.Value) term {
	x, k, ok := args[0], 1, len(args) == 1
	if len(args) == 2 {
		k, ok = asInt(args[1].fixed)
	}
	switch name := fn.Name(); {
	case !ok:
	case name == "lag" && len(named) == 0:
		return x.at(x.rowsBefore(k))
	case name == "diff" && len(named) == 0 && k > 0 && x.column.FirstMissing() < 0:
		return w.difference(x, k).slice(starlark.MakeInt(k), starlark.MakeInt(math.MaxInt32))
	case name == "diff" && len(named) == 1 && named["pad"] == starlark.True && k > 0:
		return w.difference(x, k)
	case name == "rolling_mean" && len(named) == 0 && len(args) == 2 && k <= columns.ShortWindow:
		return w.rolling(fn, x, k)
	case name == "fill_missing" && len(named) == 1 && len(args) == 1 && named["method"] == starlark.String("previous"):
		return x.carriedForward()
	}
	return term{}
}

// difference is diff with padding. The padded rows take no part, or they would pass for digits that cancelled.
func (w *walk) difference(x term, k int) term {
	earlier := x.rowsBefore(k)
	later := large.Make[int](len(earlier))
	for row, before := range earlier {
		later[row] = row
		if before < 0 {
			later[row] = -1
		}
	}
	return w.operate(&syntax.BinaryExpr{Op: syntax.MINUS}, x.at(later), x.at(earlier))
}

func (w *walk) rolling(mean starlark.Callable, x term, window int) term {
	means, err := w.Call(mean, x.column.Take(x.groups.Rows), window)
	if err != nil {
		return term{}
	}
	places := x.groups.Places()
	for k := range x.groups.Count {
		part := x.groups.Part(k)
		for _, row := range part[:min(window-1, len(part))] { // whose windows reach into another group
			places[row] = -1
		}
	}
	return ofRows(means.(value.Column).Model().Take(places), x.groups)
}
