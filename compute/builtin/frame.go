package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
	"litreport/internal/frame"
)

const cars = `read_csv("data/mtcars.csv")`

// declareForFrames declares functions whose first argument is a frame, so that d.f(…) also works for f(d, …).
func declareForFrames(funcs ...Func) {
	declare("Frames", funcs...)
	for _, f := range funcs {
		value.FrameMethods[f.Name()] = Names[f.Name()]
	}
}

func init() {
	declareForFrames(
		Func{
			Signature: "filter(d, condition)",
			Doc:       "The rows where a mask, or a function of the frame that gives one, is true. It is `d[mask]` for a chain of calls.",
			Example:   cars + `.filter(lambda d: d["mpg"] > 30)`,
			Do:        filterRows,
		},
		Func{
			Signature: "sort(d, by=None, descending=False)",
			Doc: "Sorts a frame by some columns, or a single column by itself. `descending` is one Boolean, or one for each column. " +
				"Equal rows keep their order, and missing values come last.",
			Example: cars + `.sort(["cyl", "mpg"], descending=[False, True])[:3]`,
			Do:      sortRows,
		},
		Func{
			Signature: `join(d, other, on, how=None, many=False, suffix="_right")`,
			Doc: "Puts beside each row of d the rows of `other` that agree with it in the columns `on`. A row of d without a partner is an error unless " +
				"`how` is \"left\" (keep it), \"inner\" (drop it), \"right\" or \"outer\". So is a missing key, and, without `many=True`, one that repeats on both sides.",
			Example: cars + `.join(frame({"am": [0, 1], "gearbox": ["automatic", "manual"]}), on="am")[:3]`,
			Do: func(d, other *frame.Frame, on []string, how string, many bool, suffix string) (*frame.Frame, error) {
				if len(on) == 0 {
					return nil, errors.New("on must name at least one column")
				}
				return d.Join(other, frame.Join{On: on, How: how, Many: many, Suffix: suffix})
			},
		},
		Func{
			Signature: "pivot_wider(d, names, values, by=None, fill=None)",
			Doc: "Makes a column for each value of the column `names`, filled from the column `values`, and a row for each combination of the columns `by` " +
				"(by default all others). A combination that does not occur is missing, or `fill`.",
			Example: cars + `.counts(["cyl", "gear"]).pivot_wider("gear", "count", fill=0)`,
			Do:      pivotWider,
		},
		Func{
			Signature: `pivot_longer(d, columns=None, by=None, names="name", values="value")`,
			Doc:       "Turns each row into one for each of `columns`, or for each column but those in `by`, with its name under `names` and its value under `values`.",
			Example:   `frame({"region": ["North"], "2023": [5], "2024": [7]}).pivot_longer(by="region", names="year")`,
			Do:        pivotLonger,
		},
		Func{"rename(d, names)", "Renames columns, by a dict from old names to new ones.", cars + `.rename({"wt": "weight"}).columns`, rename},
		Func{"drop_columns(d, columns)", "The frame without some of its columns.", cars + `.drop_columns("model").columns`, (*frame.Frame).Without},
		Func{"head(d, n=5)", "The first n rows of a frame, or elements of a column. A negative n leaves out so many at the end.", cars + `.head(3)`,
			func(d starlark.Sliceable, n int) starlark.Value { return d.Slice(0, rowsKept(d, n), 1) }},
		Func{"tail(d, n=5)", "The last n rows of a frame, or elements of a column. A negative n leaves out so many at the start.", cars + `.tail(3)`,
			func(d starlark.Sliceable, n int) starlark.Value { return d.Slice(d.Len()-rowsKept(d, n), d.Len(), 1) }},
		Func{"stack(*parts)", "Frames with the same columns, or columns of one type, one below another.", `stack(frame({"x": [1]}), frame({"x": [2]}))`, stack},
		Func{"unique(d)", "The distinct rows of a frame, or values of a column, in the order of their first appearance.", `unique(["b", "a", "b"])`, uniqueRows},
	)
}

func rowsKept(d starlark.Sliceable, n int) int {
	if n < 0 {
		return max(0, d.Len()+n)
	}
	return min(n, d.Len())
}

// asFrame lets a function treat a single column as a frame, and give back what it was given.
func asFrame(v starlark.Value) (d *frame.Frame, back func(*frame.Frame) starlark.Value, err error) {
	if d, ok := v.(*value.Frame); ok {
		return d.Frame, func(d *frame.Frame) starlark.Value { return value.WrapFrame(d) }, nil
	}
	c, err := value.AsModel(v)
	if err != nil {
		return nil, nil, err
	}
	d, err = frame.On(c.Origin.BelongsTo(), []frame.Column{c.Named("value")})
	return d, func(d *frame.Frame) starlark.Value { return value.Wrap(d.At(0)) }, err
}

func isFrame(v starlark.Value) bool {
	_, ok := v.(*value.Frame)
	return ok
}

// orAll returns names, or all of the frame's if none were given.
func orAll(names []string, d *frame.Frame) []string {
	if names == nil {
		return d.Names
	}
	return names
}

func filterRows(r *Run, d *frame.Frame, condition starlark.Value) (_ *frame.Frame, err error) {
	if fn, ok := condition.(starlark.Callable); ok {
		if condition, err = r.Call(fn, d); err != nil {
			return nil, err
		}
	}
	mask, ok := value.AsMask(condition)
	if !ok {
		return nil, expect(false, condition, "a mask as the condition")
	}
	return d.Filter(mask.Column)
}

func sortRows(r *Run, x starlark.Value, by []string, descending starlark.Value) (starlark.Value, error) {
	d, back, err := asFrame(x)
	if err != nil {
		return nil, err
	}
	by = orAll(by, d)
	if _, ok := descending.(starlark.Bool); ok {
		descending = slices.Repeat(starlark.Tuple{descending}, len(by))
	}
	reversed, err := as[[]bool](r, descending)
	if err != nil || len(reversed) != len(by) {
		return nil, fmt.Errorf("descending must be True, False, or a list of %d of them", len(by))
	}
	if d, err = d.Sort(by, reversed); err != nil {
		return nil, err
	}
	if !isFrame(x) { // a column that is sorted by itself is meant to be paired by rank
		d = d.On(nil)
	}
	return back(d), nil
}

func pivotWider(d *frame.Frame, names, values string, by []string, fill starlark.Value) (*frame.Frame, error) {
	others, err := d.Without([]string{names, values})
	if err != nil {
		return nil, err
	}
	if fill == nil {
		fill = starlark.None
	}
	filler, err := value.Broadcast(fill, 1)
	if err != nil {
		return nil, frame.InColumn(values, err)
	}
	return d.Wider(orAll(by, others), names, values, filler)
}

func pivotLonger(d *frame.Frame, columns, by []string, names, values string) (*frame.Frame, error) {
	others, err := d.Without(by)
	if columns = orAll(columns, d); err == nil && by != nil {
		if len(columns) == len(d.Names) {
			columns = others.Names
		}
		d, err = d.Choose(slices.Concat(by, columns))
	}
	if err != nil {
		return nil, err
	}
	return d.Longer(columns, names, values)
}

func rename(d *frame.Frame, renamed textByName) (*frame.Frame, error) {
	if _, err := d.Choose(slices.Sorted(maps.Keys(renamed))); err != nil {
		return nil, err
	}
	columns := make([]frame.Column, len(d.Columns))
	for j, c := range d.Columns {
		columns[j] = c.Named(cmp.Or(renamed[c.Name], c.Name))
	}
	return frame.On(d.Rows, columns)
}

func stack(parts []starlark.Value) (starlark.Value, error) {
	frames := make([]*frame.Frame, len(parts))
	back := func(d *frame.Frame) starlark.Value { return value.WrapFrame(d) }
	for i, part := range parts {
		if value.IsScalar(part) {
			part = starlark.Tuple{part}
		}
		var err error
		if frames[i], back, err = asFrame(part); err != nil {
			return nil, err
		}
	}
	d, err := frame.Stack(frames)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(parts, isFrame) {
		d = d.On(nil)
	}
	return back(d), nil
}

func uniqueRows(x starlark.Value) (starlark.Value, error) {
	d, back, err := asFrame(x)
	if err != nil {
		return nil, err
	}
	if d, err = d.Unique(); err != nil {
		return nil, err
	}
	return back(d), nil
}
