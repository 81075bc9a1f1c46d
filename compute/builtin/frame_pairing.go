package builtin

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
	"litreport/internal/frame"
)

// rowWise names the functions that go through their arguments row by row. The columns and frames among the arguments must
// belong to the same rows, and a result of their length belongs to those rows too. Operators, and functions that work
// through value.Array or value.NewFrame, see to this themselves.
var rowWise = []string{
	"where", "lag", "diff", "rolling_mean", "cumsum", "cumprod", "is_missing", "fill_missing", "cbind", "zip",
	"cor", "cov", "cor_test", "t_test", "ols", "arma", "predict",
	"plot", "line", "points", "bars", "band", "error_bars", "table",
}

// pairedRows returns the rows that the arguments of a row-wise function share.
func (a *adapter) pairedRows(given []starlark.Value) (rows *frame.Rows, err error) {
	if !a.rowWise {
		return nil, nil
	}
	var arguments []starlark.Value
	for i, p := range a.params {
		switch {
		case p.name == "paired" && given[i] == starlark.False:
			return nil, nil
		case p.star == syntax.STAR:
			arguments = append(arguments, given[i].(starlark.Tuple)...)
		default:
			arguments = append(arguments, given[i])
		}
	}
	var inner []starlark.Value
	for _, v := range arguments {
		inner = append(inner, columnsIn(v)...)
	}
	// The columns of a table stand side by side. The series of a figure need only match its x.
	if strings.HasPrefix(a.signature, "table(") {
		arguments = inner
	}
	for _, v := range arguments {
		if rows, err = frame.Pair(rows, value.RowsOf(v)); err != nil {
			return nil, err
		}
	}
	for _, v := range inner {
		if _, err := frame.Pair(rows, value.RowsOf(v)); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// columnsIn returns the columns that a dict or a record holds, or a list that starts with one.
func columnsIn(v starlark.Value) []starlark.Value {
	var elements []starlark.Value
	switch v := v.(type) {
	case *value.Record:
		elements = slices.Clone(v.Values)
	case *starlark.Dict:
		for _, element := range v.Entries() {
			elements = append(elements, element)
		}
	case *starlark.List, starlark.Tuple:
		if list := v.(starlark.Indexable); list.Len() > 0 && !value.IsScalar(list.Index(0)) {
			elements = slices.Collect(starlark.Elements(v.(starlark.Iterable)))
		}
	}
	return slices.DeleteFunc(elements, func(element starlark.Value) bool {
		_, isColumn := element.(value.Column)
		return !isColumn
	})
}

func isRowField(f Field[any]) bool { return f.Name == "fitted" || f.Name == "residuals" }

// onRows gives the result of a row-wise function the rows of its arguments, if it has an element for each.
// A fit keeps them for its fields.
func onRows(v starlark.Value, rows *frame.Rows) starlark.Value {
	if fit, ok := v.(*Object); ok && rows != nil && slices.ContainsFunc(fit.kind.fields, isRowField) {
		fit.Rows = rows
	}
	if rows == nil || starlark.Len(v) != rows.Len() {
		return v
	}
	switch v := v.(type) {
	case *value.Frame:
		return value.WrapFrame(v.On(rows))
	case value.Column:
		return value.Wrap(v.Model().On(rows))
	}
	return v
}
