package value

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A directive is %[(key)][flags][width][.precision]verb.
type directive struct{ key, flags, width, precision, verb string }

// cutDirective reads the one that follows a %.
func cutDirective(text string) (d directive, rest string, ok bool) {
	rest = text
	take := func(some string) (taken string) {
		n := 0
		for n < len(rest) && strings.IndexByte(some, rest[n]) >= 0 {
			n++
		}
		taken, rest = rest[:n], rest[n:]
		return taken
	}
	if strings.HasPrefix(rest, "(") {
		if end := strings.IndexAny(rest[1:], "()") + 1; rest[end] == ')' {
			d.key, rest = rest[:end+1], rest[end+1:]
		}
	}
	d.flags, d.width = take("-+ #0"), take("0123456789")
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		d.precision = "." + take("0123456789")
	}
	if rest == "" || rest[0] != '%' && (rest[0] > unicode.MaxASCII || !unicode.IsLetter(rune(rest[0]))) {
		return d, text, false
	}
	d.verb = rest[:1]
	return d, rest[1:], true
}

// Interpolate is format % operand. It tells wrote of each value, and of the text that stands for it.
func Interpolate(format string, operand starlark.Value, wrote func(string, starlark.Value)) (starlark.Value, error) {
	values, ok := operand.(starlark.Tuple)
	if !ok {
		values = starlark.Tuple{operand}
	}
	named, isDict := operand.(*Dict)
	var filled strings.Builder
	filled.Grow(len(format) + roomForValues)
	var failure error
	used := 0
	for {
		plain, after, found := strings.Cut(format, "%")
		filled.WriteString(plain)
		if !found {
			break
		}
		d, rest, ok := cutDirective(after)
		format = rest
		var v starlark.Value
		switch {
		case !ok || d.verb == "%":
			filled.WriteString("%")
			continue
		case d.key != "" && isDict:
			v, _, _ = named.Get(starlark.String(d.key[1 : len(d.key)-1]))
		case d.key == "":
			if used++; used <= len(values) {
				v = values[used-1]
			}
		}
		if v == nil {
			failure = cmp.Or(failure, fmt.Errorf("%%%s needs a dict with that key", strings.TrimSuffix(after, rest)))
			continue
		}
		piece, err := formatOne(d.flags, d.width, d.precision, d.verb, v)
		wrote(piece, v)
		filled.WriteString(piece)
		failure = cmp.Or(failure, err)
	}
	if used > len(values) || used < len(values) && !isDict && failure == nil {
		return nil, fmt.Errorf("the format has %d places for %d values", used, len(values))
	}
	return starlark.String(filled.String()), failure
}

func formatOne(flags, width, precision, verb string, v starlark.Value) (string, error) {
	if len(width) > 6 || len(precision) > 6 {
		return "", errors.New("the format is too wide")
	}
	if flags == "" && width == "" && precision == "" && (verb == "s" || verb == "d" && v.Type() == "int") {
		return Str(v), nil
	}
	if text, ok := formatCommon(flags, width, precision, verb, v); ok {
		return text, nil
	}
	x, isNumeric := Number(v)
	padded := "%" + strings.ReplaceAll(flags, "0", "") + width
	switch {
	case verb == "s":
		return fmt.Sprintf(padded+precision+"s", Str(v)), nil
	case verb == "r":
		return fmt.Sprintf(padded+precision+"s", Repr(v)), nil
	case verb == "c":
		letter, err := starlark.Binary(syntax.PERCENT, starlark.String("%c"), starlark.Tuple{v})
		text, _ := starlark.AsString(letter)
		return fmt.Sprintf(padded+"s", text), err
	case !strings.Contains("dioxXeEfFgG", verb):
		return "", fmt.Errorf("unknown conversion %%%s", verb)
	case !isNumeric:
		return "", fmt.Errorf("the format %%%s needs a number, not %s", verb, v.Type())
	case strings.Contains("dioxX", verb):
		n, err := starlark.NumberToInt(asInt(v))
		if verb == "o" && strings.Contains(flags, "#") {
			flags, verb = strings.ReplaceAll(flags, "#", ""), "O" // Go's spelling of the prefix 0o
		}
		return fmt.Sprintf("%"+flags+width+precision+strings.Replace(verb, "i", "d", 1), n.BigInt()), err
	case math.IsNaN(x) || math.IsInf(x, 0):
		return fmt.Sprintf(padded+"s", reprFloat(x)), nil
	}
	precision = cmp.Or(precision, ".6")
	// The sign of a number that rounds to zero is often rounding error, and would differ between processors.
	if math.Signbit(x) && strings.Trim(fmt.Sprintf("%"+precision+verb, x), "-+0.eE") == "" {
		x = 0
	}
	return fmt.Sprintf("%"+flags+width+precision+verb, x), nil
}

// formatCommon writes the likes of %8.2f and %02d without package fmt, which is far slower.
func formatCommon(flags, width, precision, verb string, v starlark.Value) (string, bool) {
	x, isNumeric := Number(v)
	var digits string
	switch _, isInt := v.(starlark.Int); {
	case !isNumeric || !(math.Abs(x) < 1<<53) || flags != "" && flags != "0" || math.Signbit(x) && (flags == "0" || x > -1):
		return "", false
	case verb == "f":
		places, _ := strconv.Atoi(cmp.Or(precision, ".6")[1:])
		digits = strconv.FormatFloat(x, 'f', places, 64)
	case verb == "d" && isInt && precision == "":
		digits = strconv.FormatInt(int64(x), 10)
	default:
		return "", false
	}
	least, _ := strconv.Atoi(cmp.Or(width, "0"))
	return strings.Repeat(cmp.Or(flags, " "), max(0, least-len(digits))) + digits, true
}
