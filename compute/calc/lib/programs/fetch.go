package programs

import (
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/compute/guest/session"
	"litreport/internal/frame"
	"litreport/theory/column"
)

// Fetched holds, by expression, the values that the engine has taken from one language for one cell.
type Fetched map[string]*session.Value

// Func returns the function, named after the language, that hands out these values.
func (f Fetched) Func(language string) bind.Func {
	return bind.Func{
		Signature: language + "(expression)",
		Doc: "The value of an expression in the chapter's `{" + language + "}` cells, at this place in the chapter. " +
			"It may be numbers, texts, Booleans, dates, a matrix, a frame, or a list or dict of them. The text must be a literal.",
		Example:      language + `("1 + 1")`,
		NeedsProgram: true,
		Do: func(expression string) (starlark.Value, error) {
			if f[expression] == nil {
				return nil, value.Hinted(fmt.Sprintf(`write it out, as in %s("x"); to take several values, take a list or a frame`, language),
					"the expression must be a literal text, since it is evaluated before this cell runs")
			}
			return convert(f[expression])
		},
	}
}

func convert(v *session.Value) (starlark.Value, error) {
	switch {
	case v.Kind == session.Null:
		return starlark.None, nil
	case v.Kind == session.List || v.Kind == session.Dict:
		return convertItems(v)
	case v.Kind == session.Frame:
		return convertFrame(v)
	case len(v.Shape) == 2 && (v.Kind == session.Texts || v.Kind == session.Factor || v.Kind == session.Dates):
		return nil, value.Hinted("take it as a frame", "a matrix holds numbers, not %s", v.Kind)
	case len(v.Shape) == 2:
		return value.NewMatrix(v.Shape[0], v.Shape[1], slices.Clone(v.Numbers)), nil
	case len(v.Shape) == 0 && v.Kind == session.Texts && len(v.Missing) == 0:
		return starlark.String(v.Texts[0]), nil // an empty text is missing only in a column
	case len(v.Shape) == 0 && v.Kind == session.Numbers && len(v.Missing) == 0:
		return starlark.Float(v.Numbers[0]), nil // and so is NaN
	}
	elements := value.Wrap(columnOf(v))
	if len(v.Shape) == 0 {
		return elements.Index(0), nil
	}
	return elements, nil
}

func convertItems(v *session.Value) (starlark.Value, error) {
	items := make([]starlark.Value, len(v.Items))
	for i := range items {
		var err error
		if items[i], err = convert(&v.Items[i]); err != nil {
			return nil, err
		}
	}
	if v.Kind == session.List {
		return starlark.NewList(items), nil
	}
	dict := value.NewDict(len(items))
	for i, name := range v.Names {
		if slices.Contains(v.Names[:i], name) {
			return nil, fmt.Errorf("two elements are named %q, and a dict would lose one", name)
		}
		_ = dict.SetKey(starlark.String(name), items[i]) // a text is always a key
	}
	return dict, nil
}

// convertFrame keeps row names, or an index of labels, as the first column.
func convertFrame(v *session.Value) (starlark.Value, error) {
	var columns []frame.Column
	if len(v.Names) > 0 {
		name := "index"
		for slices.Contains(v.ColumnNames, name) {
			name += "_"
		}
		columns = append(columns, frame.Texts(v.Names).Named(name))
	}
	for j, name := range v.ColumnNames {
		columns = append(columns, columnOf(&v.Items[j]).Named(name))
	}
	f, err := frame.New(columns)
	if err != nil {
		return nil, err
	}
	return value.WrapFrame(f), nil
}

// columnOf copies the numbers, since a cell may change a vector and then fetch the same expression again.
func columnOf(v *session.Value) frame.Column {
	switch v.Kind {
	case session.Texts:
		return frame.Texts(v.Texts)
	case session.Factor:
		// Coding the levels first gives them their order.
		c := frame.Texts(slices.Concat(v.Levels, v.Texts))
		c.Codes, c.Ordered = c.Codes[len(v.Levels):], true
		return c
	case session.Dates:
		return datesOf(v)
	case session.Booleans:
		truths := make([]column.Truth, len(v.Numbers))
		for i, x := range v.Numbers {
			truths[i] = column.TruthOf(x != 0)
			if math.IsNaN(x) {
				truths[i] = column.Unknown
			}
		}
		return frame.Booleans(truths)
	}
	return frame.Numbers(slices.Clone(v.Numbers)).AsWhole(v.Kind == session.Integers)
}

// datesOf keeps the day and hour that the other language shows. Times that are all in UTC are taken as a file's plain times are.
func datesOf(v *session.Value) frame.Column {
	clocks := slices.Clone(v.Numbers)
	if !slices.ContainsFunc(v.Offsets, func(seconds float64) bool { return seconds != 0 }) {
		return frame.Dates(clocks, nil)
	}
	offsets := make([]column.Offset, len(clocks))
	for i, seconds := range v.Offsets {
		clocks[i] += seconds
		offsets[i] = column.Offset{Seconds: int32(seconds), Known: true}
	}
	return frame.Dates(clocks, offsets)
}
