package value

import (
	"fmt"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"litreport/internal/weave/numfmt"
)

// Text writes a value as print does: floats to four significant digits, and long sequences cut short.
func Text(v starlark.Value) string {
	if s, ok := v.(starlark.String); ok {
		return string(s)
	}
	return quoted(v, 0)
}

func quoted(v starlark.Value, depth int) string {
	const maxDepth = 6 // also ends a list that holds itself
	if depth > maxDepth {
		return "…"
	}
	switch v := v.(type) {
	case starlark.Float:
		return numfmt.Default(float64(v))
	case starlark.String:
		return strconv.Quote(string(v))
	case *Dict:
		items := v.Items()
		return enclose("{}", len(items), depth, func(i int) string {
			return quoted(items[i][0], depth+1) + ": " + quoted(items[i][1], depth+1)
		})
	case *Record:
		return "record" + enclose("()", len(v.Names), depth, func(i int) string {
			return v.Names[i] + "=" + quoted(v.Values[i], depth+1)
		})
	case starlark.Tuple:
		if len(v) == 1 {
			return "(" + quoted(v[0], depth+1) + ",)"
		}
		return enclose("()", v.Len(), depth, func(i int) string { return quoted(v[i], depth+1) })
	case *starlark.List, Column, *Matrix:
		elements := v.(starlark.Indexable)
		return enclose("[]", elements.Len(), depth, func(i int) string { return quoted(elements.Index(i), depth+1) })
	}
	return v.String()
}

func enclose(brackets string, n, depth int, element func(i int) string) string {
	texts := make([]string, min(n, max(100>>(2*depth), 8)))
	for i := range texts {
		texts[i] = element(i)
	}
	if len(texts) < n {
		texts = append(texts, fmt.Sprintf("… %d more", n-len(texts)))
	}
	return brackets[:1] + strings.Join(texts, ", ") + brackets[1:]
}
