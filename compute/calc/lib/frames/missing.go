package frames

import (
	"errors"
	"fmt"
	"iter"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/columns"
	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/internal/large"
	"litreport/theory/column"
)

var missingPart = bind.Topic{
	Funcs: []bind.Func{
		{
			Signature: "is_missing(x)",
			Doc:       "Whether a value, or each element of a column, is missing. For a frame, whether each row has a missing value.",
			Example:   `is_missing(["a", None])`,
			Do:        isMissing,
			Pairs:     bind.PairArguments,
		},
		bind.NewFunc("drop_missing(x, columns=None)",
			"A column without its missing values, or a frame without the rows that have one in `columns` (by default in any).",
			`drop_missing(frame({"x": [1, None], "y": [None, 2]}), "x")`, dropMissing),
		{
			Signature: "fill_missing(x, value=None, method=None)",
			Doc: "Fills missing values with `value`, or by the `method` \"previous\", \"next\" or \"linear\", which leaves a " +
				"gap that has no such neighbour. For a frame, `value` or `method` is a dict by column.",
			Example: `fill_missing([1, None, 3], method="linear")`,
			Do:      fillMissing,
			Pairs:   bind.PairArguments,
		},
	},
}

// missingRows returns whether each row has a missing value.
func missingRows(d *frame.Frame) []column.Truth {
	var missing []column.Truth
	for _, c := range d.Columns {
		switch {
		case c.FirstMissing() < 0:
		case missing == nil:
			missing = c.Gaps()
		default:
			missing = column.Or(missing, c.Gaps())
		}
	}
	if missing == nil {
		return large.Make[column.Truth](d.Len())
	}
	return missing
}

func isMissing(x starlark.Value) (any, error) {
	if value.IsScalar(x) {
		one, _ := value.Broadcast(x, 1)
		return one.IsMissing(0), nil
	}
	d, _, err := AsFrame(x)
	if err != nil {
		return nil, err
	}
	return value.MaskOf(missingRows(d), nil), nil
}

func dropMissing(x starlark.Value, columns []string) (starlark.Value, error) {
	d, back, err := AsFrame(x)
	if err != nil {
		return nil, err
	}
	checked, err := d.Choose(orAll(columns, d))
	if err != nil {
		return nil, err
	}
	if v, ok := x.(*value.Vector); ok && d.Rows == nil && !v.Origin.InFile() { // so no row has to be remembered
		known := v.Known().Model()
		if v.Origin.HasLines() {
			known = known.WithLines()
		}
		return value.Wrap(known), nil
	}
	missing := missingRows(checked)
	if column.CountTrues(missing) == 0 {
		return back(d), nil
	}
	return back(d.Take(column.Trues(column.Not(missing)))), nil
}

func fillMissing(x, filler, method starlark.Value) (starlark.Value, error) {
	if (filler == nil) == (method == nil) {
		return nil, errors.New("give either a value or a method")
	}
	how, fill := filler, fillWith
	if method != nil {
		how, fill = method, fillBy
	}
	d, back, err := AsFrame(x)
	if err != nil {
		return nil, err
	}
	byColumn, ok := bind.Fields(how)
	if !isFrame(x) {
		byColumn = &value.Record{Names: d.Names[:1], Values: []starlark.Value{how}}
	} else if !ok {
		return nil, value.Hinted(`write fill_missing(d, {"sales": 0}) or fill_missing(d, method={"sales": "previous"})`,
			"say which columns of the frame to fill")
	}
	filled := make([]frame.Column, len(byColumn.Names))
	for j, name := range byColumn.Names {
		c, err := d.Column(name)
		if err == nil {
			filled[j], err = fill(c, byColumn.Values[j])
		}
		if err != nil {
			return nil, err
		}
		filled[j].Name = name
	}
	if d, err = d.With(filled); err != nil {
		return nil, err
	}
	return back(d), nil
}

func fillWith(x frame.Column, filler starlark.Value) (frame.Column, error) {
	return columns.Where(value.MaskOf(x.Gaps(), nil), filler, value.Wrap(x))
}

func fillBy(x frame.Column, method starlark.Value) (frame.Column, error) {
	switch method {
	case starlark.String("previous"), starlark.String("next"):
		return x.Spread(column.NearestKnown(x.Gaps(), method == starlark.String("next"))), nil
	case starlark.String("linear"):
		vector, err := value.AsVector(value.Wrap(x))
		if err != nil {
			return x, err
		}
		data := large.Clone(vector.Data())
		for a, b := range gapsIn(x) {
			for i := a + 1; i < b && a >= 0 && b < len(data); i++ {
				data[i] = data[a] + (data[b]-data[a])*float64(i-a)/float64(b-a)
			}
		}
		return frame.Numbers(data).From(x.Origin), nil
	}
	return x, fmt.Errorf(`the method must be "previous", "next" or "linear", not %s`, method)
}

// gapsIn yields the rows before and after each run of missing values. At the ends, those lie outside the column.
func gapsIn(x frame.Column) iter.Seq2[int, int] {
	return func(yield func(before, after int) bool) {
		for rows := column.Trues(x.Gaps()); len(rows) > 0; {
			n := 1
			for n < len(rows) && rows[n] == rows[0]+n {
				n++
			}
			if !yield(rows[0]-1, rows[0]+n) {
				return
			}
			rows = rows[n:]
		}
	}
}
