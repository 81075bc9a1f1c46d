package frames

import (
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/internal/frame"
)

var groupsPart = bind.Topic{
	Funcs: []bind.Func{
		{
			Signature: "derive(d, by=None, **columns)",
			Doc: "Adds or replaces columns. Each is a column, a single value, or a function of the frame, which sees the " +
				"columns named before it. With `by`, the function is called for each group of rows.",
			Example: cars + `.derive(by="cyl", above_group=lambda g: g["mpg"] - mean(g["mpg"]))[:3]`,
			Do:      derive,
		},
		{
			Signature: "summarise(d, by=None, **columns)",
			Doc: "One row for each group of rows that agree in the columns `by`, in ascending order of those. " +
				"Each further column is a function of the group's frame, " +
				"or a pair of a column's name and a function of that column. A missing key is an error.",
			Example: cars + `.summarise("cyl", n=len, mpg=("mpg", mean))`,
			Do:      summariseGroups,
		},
		{
			Signature: "groups(d, by)",
			Doc:       "A dict from each key, in ascending order, to the frame of its rows. With several columns the keys are tuples.",
			Example:   `[len(g) for g in groups(` + cars + `, "cyl").values()]`,
			Do:        framesByKey,
		},
		{
			Signature: "counts(d, by=None)",
			Doc: "A frame of how often each value of a column occurs, or each combination of a frame's columns `by`. " +
				"Missing values are counted too, in the last rows.",
			Example: cars + `.counts("cyl")`,
			Do:      countRows,
		},
	},
}

// perGroup evaluates a column's definition on each group of rows.
func perGroup(r *bind.Run, d *frame.Frame, rows [][]int, definition starlark.Value) ([]starlark.Value, error) {
	fn, ok := definition.(starlark.Callable)
	part := func(rows []int) any {
		if len(rows) == d.Len() {
			return d
		}
		return d.Take(rows)
	}
	if pair, isPair := definition.(starlark.Tuple); isPair && len(pair) == 2 {
		name, _ := starlark.AsString(pair[0])
		column, err := d.Column(name)
		fn, ok = pair[1].(starlark.Callable)
		if ok && err != nil {
			return nil, err
		}
		part = func(rows []int) any { return column.Take(rows) }
	}
	if !ok {
		return nil, value.Hinted(`write ("sales", sum), or lambda g: sum(g["sales"])`,
			"got %s, want a function, or a column's name and a function", definition.Type())
	}
	results := make([]starlark.Value, len(rows))
	for g := range rows {
		var err error
		if results[g], err = r.Call(fn, part(rows[g])); err != nil {
			return nil, err
		}
		if err := r.Context.Err(); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func isFunctional(definition starlark.Value) bool {
	if pair, ok := definition.(starlark.Tuple); ok && len(pair) == 2 {
		definition = pair[1]
	}
	_, ok := definition.(starlark.Callable)
	return ok
}

// partition groups the rows by some columns. With none, all rows are one group, even if there are no rows.
func partition(d *frame.Frame, by []string) ([][]int, *frame.Frame, error) {
	if len(by) == 0 {
		return [][]int{value.Span(0, d.Len(), 1)}, &frame.Frame{}, nil
	}
	groups, keys, err := d.GroupBy(by)
	if err != nil {
		return nil, nil, err
	}
	return groups.Rows, keys.Keys(groups.Firsts()), nil
}

func derive(r *bind.Run, d *frame.Frame, by []string, definitions *value.Record) (*frame.Frame, error) {
	if len(by) > 0 && len(definitions.Values) > 0 && !slices.ContainsFunc(definitions.Values, isFunctional) {
		return nil, value.Hinted(`write a function of the group, as in share=lambda g: g["x"] / sum(g["x"])`,
			"by has no effect on values that were computed before the call")
	}
	groups, _, err := partition(d, by)
	if err != nil {
		return nil, err
	}
	// Columns are added together, up to the next function that must see them.
	var columns []frame.Column
	for j, name := range definitions.Names {
		parts, results := [][]int{value.Span(0, d.Len(), 1)}, definitions.Values[j:j+1]
		if isFunctional(results[0]) {
			if d, err = d.With(columns); err != nil {
				return nil, err
			}
			parts, columns = groups, nil
			if results, err = perGroup(r, d, groups, results[0]); err != nil {
				return nil, err
			}
		}
		column, err := scatter(d, results, parts)
		if err != nil {
			return nil, frame.InColumn(name, err)
		}
		columns = append(columns, column.Named(name))
	}
	return d.With(columns)
}

// scatter builds a column for d that has values[g], a column or a single value, at rows[g].
func scatter(d *frame.Frame, values []starlark.Value, rows [][]int) (frame.Column, error) {
	parts := make([]frame.Column, len(values))
	for g, v := range values {
		var err error
		if parts[g], err = value.Broadcast(v, len(rows[g])); err != nil {
			return frame.Column{}, err
		}
	}
	return d.Scatter(parts, rows)
}

func summariseGroups(r *bind.Run, d *frame.Frame, by []string, definitions *value.Record) (*frame.Frame, error) {
	rows, keys, err := partition(d, by)
	if err != nil {
		return nil, err
	}
	columns := slices.Clone(keys.Columns)
	for j, name := range definitions.Names {
		results, err := perGroup(r, d, rows, definitions.Values[j])
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(results, func(v starlark.Value) bool { return !value.IsScalar(v) }); i >= 0 {
			return nil, value.Hinted("derive(d, by=…) makes a value for each row",
				"column %q: got a %s, want one value for each group", name, results[i].Type())
		}
		column, err := value.AsModel(starlark.Tuple(results))
		if err != nil {
			return nil, frame.InColumn(name, err)
		}
		columns = append(columns, column.Named(name))
	}
	if len(by) == 0 {
		return frame.New(columns)
	}
	return frame.On(keys.Rows, columns)
}

func framesByKey(d *frame.Frame, by []string) (*starlark.Dict, error) {
	rows, keys, err := partition(d, by)
	if err != nil {
		return nil, err
	}
	dict := starlark.NewDict(len(rows))
	for g := range rows {
		parts := starlark.Tuple(value.WrapFrame(keys).Index(g).(*value.Record).Values)
		var key starlark.Value = parts
		if len(parts) == 1 {
			key = parts[0]
		}
		if err := dict.SetKey(key, value.WrapFrame(d.Take(rows[g]))); err != nil {
			return nil, err
		}
	}
	return dict, nil
}

func countRows(x starlark.Value, by []string) (*frame.Frame, error) {
	d, _, err := AsFrame(x)
	if err == nil {
		d, err = d.Choose(orAll(by, d))
	}
	if err != nil {
		return nil, err
	}
	groups, err := d.Group()
	if err != nil {
		return nil, err
	}
	sizes := make([]float64, len(groups.Rows))
	for g, rows := range groups.Rows {
		sizes[g] = float64(len(rows))
	}
	keys := d.Keys(groups.Firsts())
	return frame.On(keys.Rows, append(keys.Columns, frame.Numbers(sizes).AsWhole(true).Named("count")))
}
