package calc

import (
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
)

// paramValue converts one of the types that cell.Params lists.
func paramValue(data any) starlark.Value {
	switch data := data.(type) {
	case nil:
		return starlark.None
	case bool:
		return starlark.Bool(data)
	case int64:
		return starlark.MakeInt64(data)
	case float64:
		return starlark.Float(data)
	case string:
		return starlark.String(data)
	case map[string]any:
		record := &value.Record{Names: slices.Sorted(maps.Keys(data))}
		for _, name := range record.Names {
			record.Values = append(record.Values, paramValue(data[name]))
		}
		return record
	case []any:
		elements := make([]starlark.Value, len(data))
		for i, element := range data {
			elements[i] = paramValue(element)
		}
		return starlark.NewList(elements)
	}
	panic(fmt.Sprintf("a parameter cannot be a %T", data))
}
