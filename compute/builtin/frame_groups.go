package builtin

import (
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
)

func init() {
	declareForFrames(
		Func{
			Signature: "derive(d, by=None, **columns)",
			Doc: "Adds or replaces columns. Each is a column, a single value, or a function of the frame, which sees the columns named before it. " +
				"With `by`, the function is called for each group of rows.",
			Example: cars + `.derive(by="cyl", above_group=lambda g: g["mpg"] - mean(g["mpg"]))[:3]`,
			Do:      derive,
		},
		Func{
			Signature: "summarise(d, by=None, **columns)",
			Doc: "One row for each group of rows that agree in the columns `by`, in ascending order of those. " +
				"Each further column is a function of the group's frame, or a pair of a column's name and a function of that column. A missing key is an error.",
			Example: cars + `.summarise("cyl", n=len, mpg=("mpg", mean))`,
			Do:      summariseGroups,
		},
		Func{
			Signature: "groups(d, by)",
			Doc:       "A dict from each key, in ascending order, to the frame of its rows. With several columns the keys are tuples.",
			Example:   `[len(g) for g in groups(` + cars + `, "cyl").values()]`,
			Do:        framesByKey,
		},
		Func{
			Signature: "counts(d, by=None)",
			Doc:       "A frame of how often each value of a column occurs, or each combination of a frame's columns `by`. Missing values are counted too, in the last rows.",
			Example:   cars + `.counts("cyl")`,
			Do:        countRows,
		},
	)
}

// perGroup evaluates a column's definition on each group of rows.
func (r *Run) perGroup(d *value.Frame, rows [][]int, definition starlark.Value) ([]starlark.Value, error) {
	fn, ok := definition.(starlark.Callable)
	part := func(rows []int) starlark.Value {
		if len(rows) == d.Len() {
			return d
		}
		return d.Take(rows)
	}
	if pair, isPair := definition.(starlark.Tuple); isPair && len(pair) == 2 {
		name, _ := starlark.AsString(pair[0])
		column, err := d.Column(name)
		if fn, ok = pair[1].(starlark.Callable); ok && err != nil {
			return nil, err
		}
		part = func(rows []int) starlark.Value { return column.Take(rows) }
	}
	if !ok {
		return nil, value.Hinted(`write ("sales", sum), or lambda g: sum(g["sales"])`, "got %s, want a function, or a column's name and a function", definition.Type())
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
func partition(d *value.Frame, by []string) ([][]int, *value.Frame, error) {
	if len(by) == 0 {
		return [][]int{value.Span(0, d.Len(), 1)}, &value.Frame{}, nil
	}
	groups, keys, err := d.GroupBy(by)
	if err != nil {
		return nil, nil, err
	}
	return groups.Rows, keys.Keys(groups.Firsts()), nil
}

func derive(r *Run, d *value.Frame, by []string, definitions *value.Record) (*value.Frame, error) {
	if len(by) > 0 && len(definitions.Values) > 0 && !slices.ContainsFunc(definitions.Values, isFunctional) {
		return nil, value.Hinted(`write a function of the group, as in share=lambda g: g["x"] / sum(g["x"])`,
			"by has no effect on values that were computed before the call")
	}
	groups, _, err := partition(d, by)
	if err != nil {
		return nil, err
	}
	// Columns are added together, up to the next function that must see them.
	var names []string
	var columns []value.Column
	for j, name := range definitions.Names {
		parts, results := [][]int{value.Span(0, d.Len(), 1)}, definitions.Values[j:j+1]
		if isFunctional(results[0]) {
			if d, err = d.With(names, columns); err != nil {
				return nil, err
			}
			parts, names, columns = groups, nil, nil
			if results, err = r.perGroup(d, groups, results[0]); err != nil {
				return nil, err
			}
		}
		column, err := d.Scatter(results, parts)
		if err != nil {
			return nil, value.InColumn(name, err)
		}
		names, columns = append(names, name), append(columns, column)
	}
	return d.With(names, columns)
}

func summariseGroups(r *Run, d *value.Frame, by []string, definitions *value.Record) (*value.Frame, error) {
	rows, keys, err := partition(d, by)
	if err != nil {
		return nil, err
	}
	columns := slices.Clone(keys.Columns)
	for j, name := range definitions.Names {
		results, err := r.perGroup(d, rows, definitions.Values[j])
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(results, func(v starlark.Value) bool { return !value.IsScalar(v) }); i >= 0 {
			return nil, value.Hinted("derive(d, by=…) makes a value for each row", "column %q: got a %s, want one value for each group", name, results[i].Type())
		}
		column, err := value.AsColumn(starlark.Tuple(results))
		if err != nil {
			return nil, value.InColumn(name, err)
		}
		columns = append(columns, column)
	}
	if len(by) == 0 {
		return value.NewFrame(definitions.Names, columns)
	}
	return value.FrameOn(keys.Rows, slices.Concat(keys.Names, definitions.Names), columns)
}

func framesByKey(d *value.Frame, by []string) (*starlark.Dict, error) {
	rows, keys, err := partition(d, by)
	if err != nil {
		return nil, err
	}
	dict := starlark.NewDict(len(rows))
	for g := range rows {
		parts := starlark.Tuple(keys.Index(g).(*value.Record).Values)
		var key starlark.Value = parts
		if len(parts) == 1 {
			key = parts[0]
		}
		if err := dict.SetKey(key, d.Take(rows[g])); err != nil {
			return nil, err
		}
	}
	return dict, nil
}

func countRows(x starlark.Value, by []string) (*value.Frame, error) {
	d, _, err := asFrame(x)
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
	return value.FrameOn(keys.Rows, append(slices.Clip(keys.Names), "count"), append(keys.Columns, value.NewVector(sizes)))
}
