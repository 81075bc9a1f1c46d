package show

import (
	"encoding/json"
	"errors"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/internal/result"
)

// JSON writes a value at full precision: vectors and matrices as arrays, records and frames as objects.
func JSON(v starlark.Value) ([]byte, error) { return appendJSON(nil, v, 0) }

func appendJSON(data []byte, v starlark.Value, depth int) ([]byte, error) {
	if depth > 50 {
		return nil, errors.New("the value is nested too deeply for JSON")
	}
	if err := value.Current(v); err != nil {
		return nil, err
	}
	var plain any
	switch v := v.(type) {
	case starlark.NoneType:
	case starlark.Bool, starlark.String:
		plain = v
	case starlark.Int:
		plain = v.BigInt()
	case starlark.Float:
		plain = result.Float(v)
	case *value.Vector:
		plain = result.Floats(v.Data())
	case *bind.Object:
		if len(v.Kind.Fields) > 0 {
			return appendJSON(data, v.Record(), depth)
		}
		plain = result.WithoutMarks(v.Data)
	case *value.Frame:
		return appendElements(data, "{}", v.Names, v.Values(), depth)
	case *value.Record:
		return appendElements(data, "{}", v.Names, v.Values, depth)
	case *value.Dict:
		var names []string
		var values []starlark.Value
		for key, element := range v.Entries() {
			names, values = append(names, value.Str(key)), append(values, element)
		}
		return appendElements(data, "{}", names, values, depth)
	case starlark.Iterable:
		if err := value.CheckSize(max(starlark.Len(v), 0)); err != nil {
			return nil, err
		}
		return appendElements(data, "[]", nil, slices.Collect(starlark.Elements(v)), depth)
	default:
		plain = v.String()
	}
	encoded, err := json.Marshal(plain)
	return append(data, encoded...), err
}

// appendElements writes values between brackets, each after its name if there are names.
func appendElements[V starlark.Value](data []byte, brackets string, names []string, values []V, depth int) (_ []byte, err error) {
	data = append(data, brackets[0])
	for i, v := range values {
		if i > 0 {
			data = append(data, ',')
		}
		if names != nil {
			name, _ := json.Marshal(names[i])
			data = append(append(data, name...), ':')
		}
		if data, err = appendJSON(data, v, depth+1); err != nil {
			return nil, err
		}
	}
	return append(data, brackets[1]), nil
}
