package value

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"litreport/internal/weave/numfmt"
)

// Format is template.format(*args, **kwargs). It tells wrote of each value, and of the text that stands for it.
func Format(
	template string, args starlark.Tuple, kwargs []starlark.Tuple, wrote func(string, starlark.Value),
) (starlark.Value, error) {
	f := formatter{args: args, kwargs: kwargs, wrote: wrote}
	text, err := f.fill(template)
	if err != nil {
		return nil, fmt.Errorf("format: %w", err)
	}
	return starlark.String(text), nil
}

// roomForValues spares most filled templates a second allocation.
const roomForValues = 16

type formatter struct {
	args   starlark.Tuple
	kwargs []starlark.Tuple
	wrote  func(string, starlark.Value)
	// next is the argument for the next field without a name.
	next int
}

func (f *formatter) fill(template string) (string, error) {
	var filled strings.Builder
	filled.Grow(len(template) + roomForValues)
	for {
		i := strings.IndexAny(template, "{}")
		if i < 0 {
			filled.WriteString(template)
			return filled.String(), nil
		}
		filled.WriteString(template[:i])
		brace, rest := template[i:i+1], template[i+1:]
		if strings.HasPrefix(rest, brace) {
			filled.WriteString(brace)
			template = rest[1:]
			continue
		}
		end := closingBrace(rest)
		if brace == "}" || end < 0 {
			return "", Hinted("write a brace twice to keep it", "single '%s' in format", brace)
		}
		piece, err := f.field(rest[:end])
		if err != nil {
			return "", err
		}
		filled.WriteString(piece)
		template = rest[end+1:]
	}
}

// closingBrace finds the end of a field, whose spec may hold fields of its own. It returns -1 if there is none.
func closingBrace(text string) int {
	depth := 0
	for i := 0; i < len(text) && depth < 2; i++ {
		switch {
		case text[i] == '{':
			depth++
		case text[i] == '}' && depth == 0:
			return i
		case text[i] == '}':
			depth--
		}
	}
	return -1
}

// field fills in [name][!conversion][:spec].
func (f *formatter) field(field string) (text string, err error) {
	name, spec, _ := strings.Cut(field, ":")
	name, conversion, isConverted := strings.Cut(name, "!")
	v := f.argument(name)
	shown := v
	switch {
	case v == nil:
		return "", fmt.Errorf("there is no argument for {%s}", field)
	case conversion == "r":
		shown = starlark.String(Repr(v))
	case conversion == "s":
		shown = starlark.String(Str(v))
	case isConverted:
		return "", fmt.Errorf("unknown conversion !%s", conversion)
	}
	if strings.Contains(spec, "{") {
		if spec, err = f.fill(spec); err != nil {
			return "", err
		}
	}
	text, err = formatBy(spec, shown)
	f.wrote(text, v)
	return text, cmp.Or(Current(v), err)
}

// argument returns the one with that number or keyword, or nil.
func (f *formatter) argument(name string) starlark.Value {
	i := f.next
	if name == "" {
		f.next++
	} else if number, err := strconv.Atoi(name); err == nil {
		i = number
	} else {
		i = -1
	}
	if 0 <= i && i < len(f.args) {
		return f.args[i]
	}
	if i := slices.IndexFunc(f.kwargs, func(pair starlark.Tuple) bool { return pair[0] == starlark.String(name) }); i >= 0 {
		return f.kwargs[i][1]
	}
	return nil
}

// formatBy is Python's format(v, spec), except that a number that rounds to zero has no sign.
func formatBy(written string, v starlark.Value) (string, error) {
	if written == "" {
		return Str(v), nil
	}
	if _, isDate := v.(Date); isDate {
		return "", Hinted(`write format_date(day, "%d %B %Y")`, "a date takes no format spec")
	}
	spec, err := numfmt.ParseSpec(written)
	if err != nil {
		return "", err
	}
	text, isText := v.(starlark.String)
	n, isInt := asInt(v).(starlark.Int)
	x, isNumeric := Number(v)
	switch {
	case isText && (spec.Verb == "" || spec.Verb == "s"):
		return formatText(spec, string(text))
	case !isNumeric:
		return "", fmt.Errorf("%q: got %s, want a number", written, v.Type())
	case isInt && spec.Precision == "" && strings.Contains("dboxX", spec.Verb):
		return formatInt(spec, n), nil
	case spec.Verb == "d" && x == math.Trunc(x) && spec.Precision == "": // as a count comes out of a vector
		whole, err := starlark.NumberToInt(v)
		return formatInt(spec, whole), err
	case spec.Verb == "" && isInt || !strings.Contains("eEfFgG%", spec.Verb):
		return "", Hinted(`".0f" rounds`, "%q does not suit the %s %s", written, v.Type(), Str(v))
	}
	return formatFloat(spec, x), nil
}

func formatText(spec numfmt.Spec, text string) (string, error) {
	if spec.Sign != "" || spec.Separator != "" || spec.Alternate || spec.Align == "=" {
		return "", errors.New("got string, want a number")
	}
	if spec.Precision != "" {
		text = fmt.Sprintf("%."+spec.Precision+"s", text)
	}
	spec.Align = cmp.Or(spec.Align, "<")
	return spec.Pad("", text), nil
}

func formatInt(spec numfmt.Spec, n starlark.Int) string {
	sign, base := spec.SignOf(n.Sign() < 0), 10
	switch spec.Verb {
	case "b":
		base = 2
	case "o":
		base = 8
	case "x", "X":
		base = 16
	}
	var digits string
	if small, ok := n.Int64(); ok {
		digits = strconv.FormatInt(small, base)
	} else {
		digits = n.BigInt().Text(base)
	}
	digits = strings.TrimPrefix(digits, "-")
	if spec.Verb == "X" {
		digits = strings.ToUpper(digits)
	}
	if spec.Alternate && base != 10 {
		sign += "0" + spec.Verb
	}
	return spec.Lay(sign, digits, "")
}

func formatFloat(spec numfmt.Spec, x float64) string {
	size, unit := math.Abs(x), ""
	if spec.Verb == "%" {
		size, unit, spec.Verb = 100*size, "%", "f"
	}
	if math.IsNaN(size) || math.IsInf(size, 0) {
		word := reprFloat(size)
		if spec.Verb != strings.ToLower(spec.Verb) {
			word = strings.ToUpper(word)
		}
		return spec.Pad(spec.SignOf(x < 0), word+unit)
	}
	digits := floatDigits(spec, size)
	rest := strings.TrimLeft(digits, "0123456789")
	isZero := strings.Trim(digits, "0.eE+") == ""
	return spec.Lay(spec.SignOf(x < 0 && !isZero), digits[:len(digits)-len(rest)], rest+unit)
}

func floatDigits(spec numfmt.Spec, size float64) string {
	places, _ := strconv.Atoi(cmp.Or(spec.Precision, "6"))
	switch {
	case spec.Verb == "" && spec.Precision == "":
		return reprFloat(size)
	case spec.Alternate:
		return fmt.Sprintf("%#.*"+cmp.Or(spec.Verb, "g"), places, size)
	case spec.Verb != "":
		return strconv.FormatFloat(size, strings.Replace(spec.Verb, "F", "f", 1)[0], places, 64)
	}
	// A precision alone is as for g, but a whole number keeps a decimal, which counts as a digit.
	digits := strconv.FormatFloat(size, 'g', places, 64)
	switch {
	case strings.ContainsAny(digits, ".e"):
		return digits
	case len(digits) < places:
		return digits + ".0"
	}
	rounded, _ := strconv.ParseFloat(digits, 64)
	return strconv.FormatFloat(rounded, 'e', -1, 64)
}
