package bind

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
)

// RowsToFrame converts dicts or records that all have the same names and hold numbers, Booleans or texts.
func RowsToFrame(rows []starlark.Value) (*value.Frame, bool) {
	var names []string
	var columns []starlark.Tuple
	for i, v := range rows {
		if dict, ok := v.(*value.Dict); ok && i > 0 && setRow(columns, i, names, dict) {
			continue
		}
		row, ok := Fields(v)
		if ok && i == 0 {
			names = row.Names
			for range names {
				columns = append(columns, make(starlark.Tuple, len(rows)))
			}
		}
		if !ok || !slices.Equal(row.Names, names) {
			return nil, false
		}
		for j := range columns {
			columns[j][i] = row.Values[j]
		}
	}
	named := &value.Record{Names: names}
	for _, column := range columns {
		named.Values = append(named.Values, column)
	}
	f, err := FrameFrom(named)
	return f, err == nil
}

// setRow fills row i from a dict that has just these keys in this order, and makes no record of it.
func setRow(columns []starlark.Tuple, i int, names []string, dict *value.Dict) bool {
	j := 0
	for key, element := range dict.Entries() {
		if name, ok := key.(starlark.String); !ok || j == len(names) || string(name) != names[j] {
			return false
		}
		columns[j][i] = element
		j++
	}
	return j == len(names)
}

// FrameOf returns a frame of alternating names and columns of one length: FrameOf("term", names, "estimate", coef).
func FrameOf(pairs ...any) *value.Frame {
	f, err := FrameFrom(new(Library).record(pairs))
	if err != nil {
		panic(err)
	}
	return f
}

// FrameFrom returns the frame whose columns are the fields of r.
func FrameFrom(r *value.Record) (*value.Frame, error) {
	columns := make([]value.Column, len(r.Values))
	for j, v := range r.Values {
		var err error
		if columns[j], err = value.AsColumn(v); err != nil {
			return nil, fmt.Errorf("column %q: %w", r.Names[j], err)
		}
	}
	return value.NewFrame(r.Names, columns)
}

// Fields returns a record, or a dict whose keys are text, as a record.
func Fields(v starlark.Value) (*value.Record, bool) {
	dict, ok := v.(*value.Dict)
	if !ok {
		r, ok := v.(*value.Record)
		return r, ok
	}
	r := &value.Record{}
	for key, element := range dict.Entries() {
		name, ok := starlark.AsString(key)
		if !ok {
			return nil, false
		}
		r.Names, r.Values = append(r.Names, name), append(r.Values, element)
	}
	return r, true
}

// Unnest replaces each list among the items by its elements.
func Unnest(items starlark.Tuple) (flat []starlark.Value) {
	for _, item := range items {
		if elements, ok := ListElements(item); ok {
			flat = append(flat, elements...)
		} else {
			flat = append(flat, item)
		}
	}
	return flat
}

// ListElements returns the elements of a list or a tuple.
func ListElements(v starlark.Value) ([]starlark.Value, bool) {
	switch v.(type) {
	case *starlark.List, starlark.Tuple:
		return value.ElementsOf(v.(starlark.Indexable)), true
	}
	return nil, false
}

// Members is ListElements, but also gives the keys of a dict or a set, and the numbers of a range.
func Members(v starlark.Value) ([]starlark.Value, bool) {
	switch v := v.(type) {
	case *value.Dict:
		return v.Keys(), true
	case *value.Set:
		return v.Keys(), true
	case starlark.Indexable:
		if v.Type() == "range" && value.CheckSize(v.Len()) == nil {
			return value.ElementsOf(v), true
		}
	}
	return ListElements(v)
}

// Labelled returns a record, or a dict with its keys written as text.
func Labelled(v starlark.Value) (*value.Record, bool) {
	dict, ok := v.(*value.Dict)
	if !ok {
		return Fields(v)
	}
	named := &value.Record{}
	for key, element := range dict.Entries() {
		named.Names, named.Values = append(named.Names, value.Text(key)), append(named.Values, element)
	}
	return named, true
}

// IsSequence reports whether v has a length and elements, which a text has not.
func IsSequence(v starlark.Value) bool {
	_, ok := v.(starlark.Sequence)
	return ok
}
