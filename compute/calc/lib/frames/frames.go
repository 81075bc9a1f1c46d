// Package frames has the verbs of a frame.
package frames

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
	"litreport/internal/frame"
)

const cars = `read_csv("data/mtcars.csv")`

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title:    "Frames",
	OfFrames: true,
	Funcs: []bind.Func{
		{
			Signature: "filter(d, condition)",
			Doc: "The rows where a mask, or a function of the frame that gives one, is true. " +
				"It is `d[mask]` for a chain of calls.",
			Example: cars + `.filter(lambda d: d["mpg"] > 30)`,
			Do:      filterRows,
		},
		{
			Signature: "sort(d, by=None, descending=False)",
			Doc: "Sorts a frame by some columns, or a single column by itself. `descending` is one Boolean, or one for each " +
				"column. Equal rows keep their order, and missing values come last.",
			Example:   cars + `.sort(["cyl", "mpg"], descending=[False, True])[:3]`,
			Do:        sortRows,
			Shortcuts: eval.Shortcuts{Call: sortVector},
		},
		{
			Signature: `join(d, other, on, how=None, many=False, suffix="_right")`,
			Doc: "Puts beside each row of d the rows of `other` that agree with it in the columns `on`. A row of d without a " +
				"partner is an error unless `how` is \"left\" (keep it), \"inner\" (drop it), \"right\" or \"outer\". So is a " +
				"missing key, and, without `many=True`, one that repeats on both sides.",
			Example: cars + `.join(frame({"am": [0, 1], "gearbox": ["automatic", "manual"]}), on="am")[:3]`,
			Do: func(d, other *frame.Frame, on []string, how string, many bool, suffix string) (*frame.Frame, error) {
				if len(on) == 0 {
					return nil, errors.New("on must name at least one column")
				}
				return d.Join(other, frame.Join{On: on, How: how, Many: many, Suffix: suffix})
			},
		},
		{
			Signature: "pivot_wider(d, names, values, by=None, fill=None)",
			Doc: "Makes a column for each value of the column `names`, filled from the column `values`, " +
				"and a row for each combination of the columns `by` " +
				"(by default all others). A combination that does not occur is missing, or `fill`.",
			Example: cars + `.counts(["cyl", "gear"]).pivot_wider("gear", "count", fill=0)`,
			Do:      pivotWider,
		},
		{
			Signature: `pivot_longer(d, columns=None, by=None, names="name", values="value")`,
			Doc: "Turns each row into one for each of `columns`, or for each column but those in `by`, " +
				"with its name under `names` and its value under `values`.",
			Example: `frame({"region": ["North"], "2023": [5], "2024": [7]}).pivot_longer(by="region", names="year")`,
			Do:      pivotLonger,
		},
		bind.NewFunc("rename(d, names)", "Renames columns, by a dict from old names to new ones.",
			cars+`.rename({"wt": "weight"}).columns`, rename),
		bind.NewFunc("drop_columns(d, columns)", "The frame without some of its columns.", cars+`.drop_columns("model").columns`,
			(*frame.Frame).Without),
		bind.NewFunc("head(d, n=5)",
			"The first n rows of a frame, or elements of a column. A negative n leaves out so many at the end.", cars+`.head(3)`,
			func(d starlark.Sliceable, n int) starlark.Value { return d.Slice(0, rowsKept(d, n), 1) }),
		bind.NewFunc("tail(d, n=5)",
			"The last n rows of a frame, or elements of a column. A negative n leaves out so many at the start.", cars+`.tail(3)`,
			func(d starlark.Sliceable, n int) starlark.Value { return d.Slice(d.Len()-rowsKept(d, n), d.Len(), 1) }),
		bind.NewFunc("stack(*parts)", "Frames with the same columns, or columns of one type, one below another.",
			`stack(frame({"x": [1]}), frame({"x": [2]}))`, stack),
		bind.NewFunc("unique(d)", "The distinct rows of a frame, or values of a column, in the order of their first appearance.",
			`unique(["b", "a", "b"])`, uniqueRows).With(uniqueOfFew),
	},
	Params: []bind.Param{
		bind.Accept(func(r *bind.Run, v starlark.Value) (TextByName, error) {
			named, ok := bind.Fields(v)
			if !ok {
				return nil, bind.Expect(false, v, "a dict whose keys are column names")
			}
			texts, err := bind.As[[]string](r, starlark.Tuple(named.Values))
			byName := TextByName{}
			for i, text := range texts {
				byName[named.Names[i]] = text
			}
			return byName, err
		}),
	},
}.With(groupsPart, missingPart, describePart)

func rowsKept(d starlark.Sliceable, n int) int {
	if n < 0 {
		return max(0, d.Len()+n)
	}
	return min(n, d.Len())
}

// AsFrame lets a function treat a single column as a frame, and give back what it was given.
func AsFrame(v starlark.Value) (d *frame.Frame, back func(*frame.Frame) starlark.Value, err error) {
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

func filterRows(r *bind.Run, d *frame.Frame, condition starlark.Value) (_ *frame.Frame, err error) {
	if fn, ok := condition.(starlark.Callable); ok {
		if condition, err = r.Call(fn, d); err != nil {
			return nil, err
		}
	}
	mask, ok := value.AsMask(condition)
	if !ok {
		return nil, bind.Expect(false, condition, "a mask as the condition")
	}
	return d.Filter(mask.Column)
}

func sortRows(r *bind.Run, x starlark.Value, by []string, descending starlark.Value) (starlark.Value, error) {
	d, back, err := AsFrame(x)
	if err != nil {
		return nil, err
	}
	by = orAll(by, d)
	if _, ok := descending.(starlark.Bool); ok {
		descending = slices.Repeat(starlark.Tuple{descending}, len(by))
	}
	reversed, err := bind.As[[]bool](r, descending)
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
	columns = orAll(columns, d)
	if err == nil && by != nil {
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

func rename(d *frame.Frame, renamed TextByName) (*frame.Frame, error) {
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
		if frames[i], back, err = AsFrame(part); err != nil {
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
	d, back, err := AsFrame(x)
	if err != nil {
		return nil, err
	}
	if d, err = d.Unique(); err != nil {
		return nil, err
	}
	return back(d), nil
}

// A TextByName is a dict from the names of columns to texts.
type TextByName map[string]string

// New is frame(source, **named).
func New(r *bind.Run, source starlark.Value, named *value.Record) (*frame.Frame, error) {
	all := &value.Record{}
	if f, ok := source.(*value.Frame); ok {
		return derive(r, f.Frame, nil, named)
	} else if given, ok := bind.Fields(source); ok {
		all = given
	} else if source != nil {
		rows, err := bind.As[[]starlark.Value](r, source)
		f, ok := bind.RowsToFrame(rows)
		if err != nil || !ok {
			return nil, fmt.Errorf("got %s, want a dict of columns, or a list of dicts with the same keys and one type for each",
				source.Type())
		}
		return derive(r, f.Frame, nil, named)
	}
	names, values, n := slices.Concat(all.Names, named.Names), slices.Concat(all.Values, named.Values), 1
	if i := slices.IndexFunc(values, func(v starlark.Value) bool { return !value.IsScalar(v) }); i >= 0 {
		n = max(0, starlark.Len(values[i]))
	}
	columns := make([]frame.Column, len(values))
	for j, v := range values {
		c, err := value.Broadcast(v, n)
		if err != nil {
			return nil, frame.InColumn(names[j], err)
		}
		columns[j] = c.Named(names[j])
	}
	return frame.New(columns)
}
