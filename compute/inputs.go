package compute

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/builtin"
	"litreport/compute/calc/value"
	"litreport/internal/source/cell"
)

func paramsRecord(params map[string]any) (*value.Record, error) {
	r := &value.Record{Names: slices.Sorted(maps.Keys(params))}
	for _, name := range r.Names {
		v, err := paramValue(params[name])
		if err != nil {
			return nil, fmt.Errorf("parameter %s: %w", name, err)
		}
		r.Values = append(r.Values, v)
	}
	r.Freeze()
	return r, nil
}

func paramValue(data any) (starlark.Value, error) {
	switch data := data.(type) {
	case nil:
		return starlark.None, nil
	case bool:
		return starlark.Bool(data), nil
	case int64:
		return starlark.MakeInt64(data), nil
	case float64:
		return starlark.Float(data), nil
	case string:
		return starlark.String(data), nil
	case map[string]any:
		return paramsRecord(data)
	case []any:
		elements := make([]starlark.Value, len(data))
		for i, element := range data {
			var err error
			if elements[i], err = paramValue(element); err != nil {
				return nil, err
			}
		}
		return starlark.NewList(elements), nil
	}
	return nil, fmt.Errorf("%v is not a number, text, Boolean, list or mapping", data)
}

// paramsOf returns the parameters that a node reads, and no others.
func (p *Plan) paramsOf(n *node) *value.Record {
	r := &value.Record{Names: n.params}
	for _, name := range n.params {
		r.Values = append(r.Values, p.params.Values[slices.Index(p.params.Names, name)])
	}
	return r
}

// A typedNumber is a number in the prose with its attributes, which are NaN where the author gave none.
type typedNumber struct {
	number  builtin.TypedNumber
	tol, se float64
}

func parseTyped(c *cell.Cell) (t typedNumber, err error) {
	if t.number, err = builtin.ParseTyped(c.Text); err != nil {
		return t, err
	}
	if t.tol, err = t.attribute("tol", c.Tol); err != nil {
		return t, err
	}
	t.se, err = t.attribute("se", c.SE)
	return t, err
}

// attribute reads tol= or se=. Beside a percentage it is in percentage points. Beside another number,
// one with a percent sign is a share of that number.
func (t typedNumber) attribute(name, text string) (float64, error) {
	if text == "" {
		return math.NaN(), nil
	}
	a, err := builtin.ParseTyped(text)
	switch {
	case err != nil || a.Relation != "" || a.Value < 0:
		return 0, fmt.Errorf("%s=%q must be a number of at least 0", name, text)
	case a.Scale == 1:
		return a.Value * t.number.Scale, nil
	case t.number.Scale == 1:
		return a.Value * math.Abs(t.number.Value), nil
	}
	return a.Value, nil
}
