package value

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// replaceMatches puts what fill returns for the groups of each match in its place.
func replaceMatches(pattern *regexp.Regexp, text string, fill func(groups []string) (string, error)) (starlark.Value, error) {
	var failure error
	filled := pattern.ReplaceAllStringFunc(text, func(match string) string {
		piece, err := fill(pattern.FindStringSubmatch(match))
		failure = cmp.Or(failure, err)
		return piece
	})
	return starlark.String(filled), failure
}

// %[(key)][flags][width][.precision]verb
var directive = regexp.MustCompile(`%(\([^()]*\))?([-+ #0]*)(\d*)(\.\d*)?([a-zA-Z%])`)

// Interpolate is format % operand. It tells wrote of each value, and of the text that stands for it.
func Interpolate(format string, operand starlark.Value, wrote func(string, starlark.Value)) (starlark.Value, error) {
	values, ok := operand.(starlark.Tuple)
	if !ok {
		values = starlark.Tuple{operand}
	}
	named, isDict := operand.(*starlark.Dict)
	used := 0
	text, err := replaceMatches(directive, format, func(groups []string) (string, error) {
		key, flags, width, precision, verb := groups[1], groups[2], groups[3], groups[4], groups[5]
		var v starlark.Value
		switch {
		case verb == "%":
			return "%", nil
		case key != "" && isDict:
			v, _, _ = named.Get(starlark.String(key[1 : len(key)-1]))
		case key == "":
			if used++; used > len(values) {
				return "", nil
			}
			v = values[used-1]
		}
		if v == nil {
			return "", fmt.Errorf("%s needs a dict with that key", groups[0])
		}
		piece, err := formatOne(flags, width, precision, verb, v)
		wrote(piece, v)
		return piece, err
	})
	if used > len(values) || used < len(values) && !isDict && err == nil {
		return nil, fmt.Errorf("the format has %d places for %d values", used, len(values))
	}
	return text, err
}

func formatOne(flags, width, precision, verb string, v starlark.Value) (string, error) {
	if len(width) > 6 || len(precision) > 6 {
		return "", errors.New("the format is too wide")
	}
	padded := "%" + strings.ReplaceAll(flags, "0", "") + width
	x, isNumeric := Number(v)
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

// {[name][!conversion][:spec]}, a doubled brace, or a stray one
var braces = regexp.MustCompile(`\{\{|\}\}|\{([^{}!:]*)(![rs])?(:[^{}]*)?\}|[{}]`)

// fillBraces is format.format(*args, **kwargs).
func fillBraces(format string, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	next := 0
	return replaceMatches(braces, format, func(groups []string) (string, error) {
		whole, name, conversion, spec := groups[0], groups[1], groups[2], groups[3]
		switch {
		case whole == "{{" || whole == "}}":
			return whole[:1], nil
		case len(whole) == 1:
			return "", Hinted("write a brace twice to keep it", "format: single '%s' in format", whole)
		case len(spec) > 1:
			return "", Hinted(`write fmt(x, ".2f"), or "%.2f" % x`, "format: %s cannot have a format spec", whole)
		case name == "":
			name = strconv.Itoa(next)
			next++
		}
		v := argument(name, args, kwargs)
		if v == nil {
			return "", fmt.Errorf("format: there is no argument for %s", whole)
		}
		if conversion == "!r" {
			return Repr(v), nil
		}
		return Str(v), nil
	})
}

// argument returns the argument with that number or keyword, or nil.
func argument(name string, args starlark.Tuple, kwargs []starlark.Tuple) starlark.Value {
	if i, err := strconv.Atoi(name); err == nil && 0 <= i && i < len(args) {
		return args[i]
	}
	if i := slices.IndexFunc(kwargs, func(pair starlark.Tuple) bool { return pair[0] == starlark.String(name) }); i >= 0 {
		return kwargs[i][1]
	}
	return nil
}
