package bind

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
	"litreport/internal/frame"
)

// A Pairing says what a function sets side by side, row by row. Those columns and frames must belong to the same rows,
// and a result of their length belongs to those rows too. Operators, and functions that work through value.Array or
// value.NewFrame, see to this themselves.
type Pairing int

const (
	// PairArguments pairs the arguments. Columns inside one, as the series of a figure are, need only match those.
	PairArguments Pairing = iota + 1
	// PairColumns pairs the columns inside the arguments, as those of a table.
	PairColumns
)

// pairedRows returns the rows that the arguments of a row-wise function share.
func (a *adapter) pairedRows(given []starlark.Value) (rows *frame.Rows, err error) {
	if a.pairs == 0 {
		return nil, nil
	}
	var arguments []starlark.Value
	for i, p := range a.Parameters {
		switch {
		case p.Name == "paired" && given[i] == starlark.False:
			return nil, nil
		case p.Star == syntax.STAR:
			arguments = append(arguments, given[i].(starlark.Tuple)...)
		default:
			arguments = append(arguments, given[i])
		}
	}
	var inner []starlark.Value
	for _, v := range arguments {
		inner = append(inner, columnsIn(v)...)
	}
	if a.pairs == PairColumns {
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
	case *value.Dict:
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

func isRowField(f Field[any]) bool { return f.PerRow }

// onRows gives the result of a row-wise function the rows of its arguments, if it has an element for each.
// A fit keeps them for its fields.
func onRows(v starlark.Value, rows *frame.Rows) starlark.Value {
	if fit, ok := v.(*Object); ok && rows != nil && slices.ContainsFunc(fit.Kind.Fields, isRowField) {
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
	case *value.Matrix:
		return v.On(rows)
	}
	return v
}
