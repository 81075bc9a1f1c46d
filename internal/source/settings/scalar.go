package settings

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"litreport/internal/diag"
	"litreport/internal/lazy"
)

// maxData bounds what aliases can expand a value to.
const maxData = 100_000

func (v Value) quoted() bool {
	return v.node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0
}

// Text returns a single value as typed.
func (v Value) Text() string {
	if !v.Present() {
		return ""
	}
	if v.node.Kind != yaml.ScalarNode {
		v.Fail("put it in single quotes", "expected text, not a list or a map")
		return ""
	}
	if v.node.Style&yaml.DoubleQuotedStyle != 0 && hasMangledTeX(v.node.Value) {
		v.Fail("use single quotes, or double each backslash", `in double quotes YAML reads the \b of \beta, and the like, as a control character`)
	}
	return v.node.Value
}

// IsExpression reports whether the value is marked as R code, with !expr.
func (v Value) IsExpression() bool {
	return v.node != nil && (v.node.Tag == "!expr" || v.node.Tag == "!r")
}

// CutOff returns a comment after unquoted text that looks like more of the text, as in "Run #3" and "The # of cases".
func (v Value) CutOff() string {
	if v.node == nil || v.node.Style != 0 || v.node.LineComment == "" || !readsOn().MatchString(v.node.LineComment) {
		return ""
	}
	return v.node.LineComment
}

var readsOn = lazy.Regexp(`^#(?:[^\s#]| \d| of )`)

func hasMangledTeX(text string) bool {
	inMaths := false
	for i, r := range text {
		if r == '$' {
			inMaths = !inMaths
		} else if inMaths && (r < ' ' || r == '\u0085' || r == '\u2028' || r == '\u2029') {
			return strings.Contains(text[i:], "$")
		}
	}
	return false
}

// Texts returns one text or a list of them.
func (v Value) Texts() []string {
	var texts []string
	for _, item := range v.List() {
		texts = append(texts, item.Text())
	}
	return texts
}

// OneOf returns the value if it is among choices. Where "true" and "false" are, so are their other spellings.
func (v Value) OneOf(choices ...string) string {
	text := v.Text()
	switch strings.ToLower(text) {
	case "true", "yes", "on":
		text = "true"
	case "false", "no", "off":
		text = "false"
	}
	if slices.Contains(choices, text) {
		return text
	}
	if v.node != nil && v.node.Kind == yaml.ScalarNode {
		last := len(choices) - 1
		v.Fail(diag.DidYouMean(text, choices), "expected %s or %s, not %q", strings.Join(choices[:last], ", "), choices[last], v.node.Value)
	}
	return ""
}

// Bool returns true or false.
func (v Value) Bool() bool { return v.OneOf("true", "false") == "true" }

// Int returns a whole number from low to high.
func (v Value) Int(low, high int64) int64 {
	n, err := strconv.ParseInt(v.Text(), 10, 64)
	if err != nil {
		v.Fail("", "expected a whole number, not %q", v.node.Value)
	} else if n < low || n > high {
		v.Fail("", "expected a whole number from %d to %d, not %d", low, high, n)
	}
	return min(max(n, low), high)
}

// Positive returns a number above zero and up to high.
func (v Value) Positive(high float64) float64 {
	x, err := strconv.ParseFloat(v.Text(), 64)
	if err != nil || !(x > 0 && x <= high) {
		v.Fail("", "expected a number above 0 and up to %g, not %q", high, v.node.Value)
		return 0
	}
	return x
}

// Data returns the value as nil, bool, int64, float64, string, []any or map[string]any.
// Dates, and codes with a leading zero, stay text.
func (v Value) Data() any {
	budget := maxData
	data := v.data(&budget)
	if budget < 0 {
		v.Fail("keep data in a file, and read it in a cell", "this value has more than %d parts", maxData)
		return nil
	}
	return data
}

// Setting is Data for a value that may be a switch: a bare yes, no, on or off is a Boolean too, as it is for echo:.
// NO and ON, which are Norway and Ontario, stay text, and so do the items of a list.
func (v Value) Setting() any {
	data := v.Data()
	switch data := data.(type) {
	case map[string]any:
		for _, pair := range v.Silent().Pairs() {
			data[pair.Name] = pair.Value.Setting()
		}
	case string:
		if v.node.Style == 0 && slices.Contains([]string{"yes", "Yes", "YES", "no", "No", "on", "On", "off", "Off", "OFF"}, data) {
			return v.Bool()
		}
	}
	return data
}

func (v Value) data(budget *int) any {
	if *budget--; *budget < 0 || !v.Present() {
		return nil
	}
	switch {
	case v.IsList():
		list := []any{}
		for _, item := range v.List() {
			list = append(list, item.data(budget))
		}
		return list
	case v.IsMap():
		entries := map[string]any{}
		for _, pair := range v.Pairs() {
			entries[pair.Name] = pair.Value.data(budget)
		}
		return entries
	}
	return v.scalar()
}

func (v Value) scalar() any {
	text := v.node.Value
	if len(text) > 1 && text[0] == '0' && text[1] != '.' {
		return text
	}
	var (
		n int64
		x float64
	)
	switch tag := v.node.ShortTag(); {
	case tag == "!!bool":
		return v.Bool()
	case tag == "!!int" && v.node.Decode(&n) == nil:
		return n
	case tag == "!!float" && v.node.Decode(&x) == nil:
		if math.IsNaN(x) || math.IsInf(x, 0) {
			v.Fail("", "expected a finite number, not %s", text)
			return nil
		}
		return x
	}
	return text
}
