package cell

import (
	"encoding/json"
	"reflect"
	"testing"
)

func TestParamsKeepTheirTypesThroughJSON(t *testing.T) {
	want := Params{"whole": int64(9007199254740993), "float": 2.0, "text": "1e3", "none": nil,
		"nested": map[string]any{"list": []any{true, int64(2), 0.1, 1e300}}}
	data, err := json.Marshal(want)
	var got Params
	if err != nil || json.Unmarshal(data, &got) != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s became %#v (%v)", data, got, err)
	}
}
