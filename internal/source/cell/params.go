package cell

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
)

// Params are parameters by name. A value is nil, a bool, int64, float64 or string, or an []any or map[string]any of values.
type Params map[string]any

// MarshalJSON gives every float an exponent, since plain JSON would turn 2.0 into the whole number 2.
func (p Params) MarshalJSON() ([]byte, error) {
	return json.Marshal(mapLeaves(map[string]any(p), func(leaf any) any {
		if x, ok := leaf.(float64); ok {
			return json.Number(strconv.FormatFloat(x, 'e', -1, 64))
		}
		return leaf
	}))
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (p *Params) UnmarshalJSON(data []byte) error {
	var plain map[string]any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err := decoder.Decode(&plain)
	*p = mapLeaves(plain, func(leaf any) any {
		number, ok := leaf.(json.Number)
		switch {
		case !ok:
			return leaf
		case strings.Contains(number.String(), "e"):
			x, _ := number.Float64()
			return x
		}
		n, _ := number.Int64()
		return n
	}).(map[string]any)
	return err
}

// mapLeaves copies a value, with each part that is no list or map passed through change.
func mapLeaves(value any, change func(any) any) any {
	switch value := value.(type) {
	case map[string]any:
		changed := map[string]any{}
		for name, part := range value {
			changed[name] = mapLeaves(part, change)
		}
		return changed
	case []any:
		changed := make([]any, len(value))
		for i, part := range value {
			changed[i] = mapLeaves(part, change)
		}
		return changed
	}
	return change(value)
}
