package session

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A dialect is how a language writes data. A driver gets its job as a literal, and so needs no parser.
type dialect struct {
	null, yes, no, nan, infinity string
	// These are formats. A vector is a list of scalars of one kind.
	integer, vector, list, dict, entry string
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\x00", "\uFFFD")

func (d dialect) literal(x any) string {
	switch x := x.(type) {
	case nil:
		return d.null
	case time.Time:
		return d.literal(strings.TrimSuffix(x.Format(time.RFC3339Nano), "T00:00:00Z"))
	case json.Number:
		if n, err := x.Int64(); err == nil {
			return d.literal(n)
		}
		f, _ := x.Float64()
		return d.float(f)
	}
	v := reflect.ValueOf(x)
	switch {
	case v.Kind() == reflect.Bool && v.Bool():
		return d.yes
	case v.Kind() == reflect.Bool:
		return d.no
	case v.CanInt() && v.Int() > math.MinInt32 && v.Int() <= math.MaxInt32:
		return fmt.Sprintf(d.integer, x)
	case v.CanInt() || v.CanUint():
		return fmt.Sprint(x)
	case v.CanFloat():
		return d.float(v.Float())
	case v.Kind() == reflect.Slice:
		return d.sequence(v)
	case v.Kind() == reflect.Map:
		var entries []string
		for key, item := range v.Seq2() {
			entries = append(entries, fmt.Sprintf(d.entry, d.literal(fmt.Sprint(key)), d.literal(item.Interface())))
		}
		slices.Sort(entries)
		return fmt.Sprintf(d.dict, strings.Join(entries, ", "))
	}
	return `"` + escapes.Replace(strings.ToValidUTF8(fmt.Sprint(x), "\uFFFD")) + `"`
}

func (d dialect) float(x float64) string {
	switch {
	case math.IsNaN(x):
		return d.nan
	case math.IsInf(x, 1):
		return d.infinity
	case math.IsInf(x, -1):
		return "-" + d.infinity
	}
	return strconv.FormatFloat(x, 'e', -1, 64) // the exponent keeps a whole number a float
}

func (d dialect) sequence(v reflect.Value) string {
	items := make([]string, v.Len())
	kinds := map[reflect.Kind]bool{}
	for i := range items {
		item := v.Index(i).Interface()
		items[i] = d.literal(item)
		kinds[kindOf(item)] = true
	}
	format := d.list
	if len(kinds) == 1 && (kinds[reflect.Bool] || kinds[reflect.Float64] || kinds[reflect.String]) {
		format = d.vector
	}
	return fmt.Sprintf(format, strings.Join(items, ", "))
}

// kindOf is the kind of x, where every number counts as a float.
func kindOf(x any) reflect.Kind {
	v := reflect.ValueOf(x)
	_, isNumber := x.(json.Number)
	if isNumber || v.CanInt() || v.CanUint() || v.CanFloat() {
		return reflect.Float64
	}
	return v.Kind()
}
