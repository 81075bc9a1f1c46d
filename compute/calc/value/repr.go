package value

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
)

// Str is Python's str. Unlike Text, it keeps every digit and every element.
func Str(v starlark.Value) string {
	switch v := v.(type) {
	case starlark.String:
		return string(v)
	case starlark.Int:
		return v.String()
	case starlark.Float:
		return reprFloat(float64(v))
	case starlark.Bytes:
		return strings.ToValidUTF8(string(v), "\uFFFD")
	}
	return Repr(v)
}

// Repr is Python's repr. An array is written as a list.
func Repr(v starlark.Value) string { return repr(v, nil) }

func repr(v starlark.Value, within []starlark.Value) string {
	switch v.(type) {
	case *starlark.List, *Dict:
		if slices.Contains(within, v) {
			return "..."
		}
		within = append(within, v)
	}
	var pieces []string
	join := func(elements starlark.Iterable) string {
		for element := range starlark.Elements(elements) {
			pieces = append(pieces, repr(element, within))
		}
		return strings.Join(pieces, ", ")
	}
	switch v := v.(type) {
	case starlark.Float:
		return reprFloat(float64(v))
	case starlark.String:
		return reprText(string(v))
	case *Dict:
		for _, item := range v.Items() {
			pieces = append(pieces, repr(item[0], within)+": "+repr(item[1], within))
		}
		return "{" + strings.Join(pieces, ", ") + "}"
	case *Record:
		for i, name := range v.Names {
			pieces = append(pieces, name+"="+repr(v.Values[i], within))
		}
		return "record(" + strings.Join(pieces, ", ") + ")"
	case *Set:
		if v.Len() == 0 {
			return "set()"
		}
		return "{" + join(v) + "}"
	case starlark.Tuple:
		if len(v) == 1 {
			return "(" + join(v) + ",)"
		}
		return "(" + join(v) + ")"
	case *starlark.List, *Vector, *Mask, *Texts, *Matrix:
		return "[" + join(v.(starlark.Iterable)) + "]"
	}
	if text := v.String(); v.Type() == "range" && !strings.Contains(text, ",") {
		return strings.Replace(text, "(", "(0, ", 1)
	}
	return v.String()
}

func reprFloat(x float64) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return strings.ToLower(strings.TrimPrefix(fmt.Sprint(x), "+"))
	case x != 0 && (size < 1e-4 || size >= 1e16):
		return strconv.FormatFloat(x, 'e', -1, 64)
	case x == math.Trunc(x):
		return strconv.FormatFloat(x, 'f', 1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func reprText(text string) string {
	quote := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		quote = '"'
	}
	var b strings.Builder
	b.WriteRune(quote)
	for _, c := range text {
		switch {
		case c == quote || c == '\\':
			b.WriteString(`\` + string(c))
		case strconv.IsPrint(c):
			b.WriteRune(c)
		case c <= 0xff && !strings.ContainsRune("\t\n\r", c):
			fmt.Fprintf(&b, `\x%02x`, c)
		default:
			b.WriteString(strings.Trim(strconv.QuoteRune(c), "'"))
		}
	}
	b.WriteRune(quote)
	return b.String()
}
