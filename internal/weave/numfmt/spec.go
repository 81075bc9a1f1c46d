package numfmt

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// [[fill]align][sign][z][#][0][width][grouping][.precision][type]
var specPattern = regexp.MustCompile(`^(?:(.)?([<>=^]))?([-+ ])?z?#?(0)?(\d{1,3})?([,_])?(?:\.(\d{1,2}))?([deEfFgG%])?$`)

// Format writes x by one of Python's format specs, such as ",.2f", ".1%" or "+.3e". The empty spec is Default; any other
// without a type or a precision keeps every digit. A number that rounds to zero loses its sign.
func Format(x float64, spec string) (string, error) {
	if spec == "" {
		return Default(x), nil
	}
	parts := specPattern.FindStringSubmatch(spec)
	if parts == nil {
		return "", fmt.Errorf(`%q is not a format; examples are ".2f", ",.0f", ".1%%" and ".3e"`, spec)
	}
	fill, align, plus, zero, separator, precision, verb := parts[1], parts[2], parts[3], parts[4], parts[6], parts[7], parts[8]
	if !finite(x) {
		return nonFinite(x), nil
	}
	if verb == "d" && x != math.Trunc(x) {
		return "", fmt.Errorf(`the format %q needs a whole number, not %s; ".0f" rounds`, spec, Default(x))
	}
	body := group(digits(math.Abs(x), precision, verb), separator)
	sign := strings.Trim(plus, "-")
	if mantissa, _, _ := strings.Cut(strings.ToLower(body), "e"); x < 0 && strings.ContainsAny(mantissa, "123456789") {
		sign = "-"
	}
	if zero != "" {
		fill, align = cmp.Or(fill, "0"), cmp.Or(align, "=")
	}
	width, _ := strconv.Atoi(parts[5])
	missing := max(0, width-utf8.RuneCountInString(sign+body))
	pad := func(n int) string { return strings.Repeat(cmp.Or(fill, " "), n) }
	switch align {
	case "<":
		return sign + body + pad(missing), nil
	case "^":
		return pad(missing/2) + sign + body + pad(missing-missing/2), nil
	case "=":
		return sign + pad(missing) + body, nil
	}
	return pad(missing) + sign + body, nil
}

func digits(x float64, precision, verb string) string {
	places, _ := strconv.Atoi(cmp.Or(precision, "6"))
	switch {
	case verb == "" && precision == "" && (x == 0 || x >= 1e-4 && x < 1e16):
		return strconv.FormatFloat(x, 'f', -1, 64)
	case verb == "" && precision == "":
		return strconv.FormatFloat(x, 'e', -1, 64)
	case verb == "d":
		return strconv.FormatFloat(x, 'f', 0, 64)
	case verb == "%":
		return strconv.FormatFloat(100*x, 'f', places, 64) + "%"
	case verb == "F":
		verb = "f"
	}
	return strconv.FormatFloat(x, cmp.Or(verb, "g")[0], places, 64)
}

// group puts separator between the thousands of the leading digits.
func group(digits, separator string) string {
	whole := len(digits) - len(strings.TrimLeft(digits, "0123456789"))
	for i := whole - 3; i > 0 && separator != ""; i -= 3 {
		digits = digits[:i] + separator + digits[i:]
	}
	return digits
}
