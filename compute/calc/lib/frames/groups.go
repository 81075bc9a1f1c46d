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

func isFunctional(definition starlark.Value) bool {
	if pair, ok := definition.(starlark.Tuple); ok && len(pair) == 2 {
		definition = pair[1]
	}
	_, ok := definition.(starlark.Callable)
	return ok
}

// partition groups the rows by some columns, and also returns a frame of each group's keys.
// With no columns it returns nil, which stands for all rows as one group, even if there are none.
func partition(d *frame.Frame, by []string) (*grouping, *frame.Frame, error) {
	if len(by) == 0 {
		return nil, &frame.Frame{}, nil
	}
	groups, keys, err := d.GroupBy(by)
	if err != nil {
		return nil, nil, err
	}
	grouped := newGrouping(groups)
	return grouped, keys.Keys(grouped.Partition.Firsts()), nil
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
		if isFunctional(definitions.Values[j]) {
			if d, err = d.With(columns); err != nil {
				return nil, err
			}
			columns = nil
		}
		c, err := derived(r, d, groups, name, definitions.Values[j])
		if err != nil {
			return nil, err
		}
		columns = append(columns, c.Named(name))
	}
	return d.With(columns)
}

// derived returns a column for d, from values or from a function. That is called for each group, unless groups is nil.
func derived(r *bind.Run, d *frame.Frame, groups *grouping, name string, given starlark.Value) (frame.Column, error) {
	if isFunctional(given) {
		def, err := define(d, given)
		if err != nil {
			return frame.Column{}, err
		}
		if groups != nil {
			return derivedByGroup(r, def, groups, name)
		}
		if given, err = def.onWhole(r); err != nil {
			return frame.Column{}, err
		}
	}
	c, err := value.Broadcast(given, d.Len())
	if _, isList := given.(*starlark.List); isList {
		c = c.On(r.Lists.Of(given))
	}
	if err == nil {
		err = d.Admit(c)
	}
	if err != nil {
		return c, frame.InColumn(name, err)
	}
	return c, nil
}

func derivedByGroup(r *bind.Run, def definition, groups *grouping, name string) (frame.Column, error) {
	switch all := def.together(r, groups); {
	case all.shape == byGroup:
		return all.column.Spread(groups.Of), nil
	case all.shape == byRow && all.groups == groups:
		return all.column, nil
	}
	parts := def.split(groups.Partition)
	results, err := def.onParts(r, parts)
	if err != nil {
		return frame.Column{}, err
	}
	columns := make([]frame.Column, len(results))
	for k, v := range results {
		if columns[k], err = value.Broadcast(v, len(groups.Part(k))); err != nil {
			return frame.Column{}, frame.InColumn(name, err)
		}
	}
	c, err := parts.Scatter(columns)
	if err != nil {
		return c, frame.InColumn(name, err)
	}
	return c, nil
}

func summariseGroups(r *bind.Run, d *frame.Frame, by []string, definitions *value.Record) (*frame.Frame, error) {
	groups, keys, err := partition(d, by)
	if err != nil {
		return nil, err
	}
	columns := slices.Clone(keys.Columns)
	for j, name := range definitions.Names {
		def, err := define(d, definitions.Values[j])
		if err != nil {
			return nil, err
		}
		c, err := summary(r, def, groups, name)
		if err != nil {
			return nil, err
		}
		columns = append(columns, c.Named(name))
	}
	if len(by) == 0 {
		return frame.New(columns)
	}
	return frame.On(keys.Rows, columns)
}

// summary returns a column with one value for each group.
func summary(r *bind.Run, def definition, groups *grouping, name string) (frame.Column, error) {
	if groups != nil {
		if all := def.together(r, groups); all.shape == byGroup {
			return all.column, nil
		}
	}
	results, err := def.onGroups(r, groups)
	if err != nil {
		return frame.Column{}, err
	}
	if i := slices.IndexFunc(results, func(v starlark.Value) bool { return !value.IsScalar(v) }); i >= 0 {
		return frame.Column{}, value.Hinted("derive(d, by=…) makes a value for each row",
			"column %q: got a %s, want one value for each group", name, results[i].Type())
	}
	c, err := value.AsModel(starlark.Tuple(results))
	if err != nil {
		return c, frame.InColumn(name, err)
	}
	return c, nil
}

func framesByKey(d *frame.Frame, by []string) (*value.Dict, error) {
	groups, keys, err := partition(d, by)
	if err != nil {
		return nil, err
	}
	if groups == nil {
		groups = newGrouping(frame.Groups{Of: make([]int32, d.Len()), Count: 1})
	}
	dict, frames := value.NewDict(groups.Len()), d.Split(groups.Partition)
	for g := range groups.Len() {
		parts := starlark.Tuple(value.WrapFrame(keys).Index(g).(*value.Record).Values)
		var key starlark.Value = parts
		if len(parts) == 1 {
			key = parts[0]
		}
		if err := dict.SetKey(key, value.WrapFrame(frames.Frame(g))); err != nil {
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
	sizes := make([]float64, groups.Count)
	for _, g := range groups.Of {
		sizes[g]++
	}
	keys := d.Keys(groups.Firsts())
	return frame.On(keys.Rows, append(keys.Columns, frame.Numbers(sizes).AsWhole(true).Named("count")))
}
