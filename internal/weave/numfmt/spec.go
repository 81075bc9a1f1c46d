package numfmt

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Spec is one of Python's format specs: [[fill]align][sign][z][#][0][width][grouping][.precision][type].
type Spec struct {
	Fill, Align, Sign string
	Alternate, Zero   bool
	Width             int
	Separator         string
	Precision, Verb   string
}

// ParseSpec reads a spec such as ",.2f".
func ParseSpec(text string) (Spec, error) {
	var s Spec
	rest := text
	// take removes up to so many leading characters that are among some.
	take := func(most int, some string) (taken string) {
		n := 0
		for n < min(most, len(rest)) && strings.IndexByte(some, rest[n]) >= 0 {
			n++
		}
		taken, rest = rest[:n], rest[n:]
		return taken
	}
	const aligns, decimal = "<>=^", "0123456789"
	if _, size := utf8.DecodeRuneInString(rest); size < len(rest) && strings.IndexByte(aligns, rest[size]) >= 0 {
		s.Fill, rest = rest[:size], rest[size:]
	}
	s.Align, s.Sign = take(1, aligns), take(1, "-+ ")
	take(1, "z")
	s.Alternate, s.Zero = take(1, "#") != "", take(1, "0") != ""
	s.Width, _ = strconv.Atoi(cmp.Or(take(3, decimal), "0"))
	s.Separator = take(1, ",_")
	hasPoint := take(1, ".") != ""
	s.Precision, s.Verb = take(2, decimal), take(1, "deEfFgG%sboxX")
	if rest != "" || hasPoint != (s.Precision != "") {
		return s, notAFormat(text)
	}
	return s, nil
}

func notAFormat(text string) error {
	return fmt.Errorf(`%q is not a format; examples are ".2f", ",.0f", ".1%%" and ".3e"`, text)
}

// SignOf returns what stands before the digits of a number.
func (s Spec) SignOf(negative bool) string {
	if negative {
		return "-"
	}
	return strings.Trim(s.Sign, "-")
}

// Lay writes a number, given its sign, its whole digits and what follows them. Zeros that pad it are grouped too.
func (s Spec) Lay(sign, whole, rest string) string {
	padsWithZeros := s.Zero && s.Align == "" || s.Align == "=" && (s.Fill == "0" || s.Zero && s.Fill == "")
	for padsWithZeros && len(sign)+len(s.group(whole))+len(rest) < s.Width {
		whole = "0" + whole
	}
	return s.Pad(sign, s.group(whole)+rest)
}

func (s Spec) group(whole string) string {
	if s.Separator == "" {
		return whole
	}
	size := 3
	if strings.ContainsAny(s.Verb, "boxX") {
		size = 4
	}
	for i := len(whole) - size; i > 0; i -= size {
		whole = whole[:i] + s.Separator + whole[i:]
	}
	return whole
}

// Pad brings a sign and a body to the width.
func (s Spec) Pad(sign, body string) string {
	if s.Width == 0 {
		return sign + body
	}
	if s.Zero {
		s.Fill, s.Align = cmp.Or(s.Fill, "0"), cmp.Or(s.Align, "=")
	}
	missing := max(0, s.Width-len(sign)-utf8.RuneCountInString(body))
	pad := func(n int) string { return strings.Repeat(cmp.Or(s.Fill, " "), n) }
	switch s.Align {
	case "<":
		return sign + body + pad(missing)
	case "^":
		return pad(missing/2) + sign + body + pad(missing-missing/2)
	case "=":
		return sign + pad(missing) + body
	}
	return pad(missing) + sign + body
}

// Format writes x by one of Python's format specs, such as ",.2f", ".1%" or "+.3e". The empty spec is Default; any other
// without a type or a precision keeps every digit. A number that rounds to zero loses its sign. It also knows P and currencies.
func Format(x float64, spec string) (string, error) {
	if spec == "" {
		return Default(x), nil
	}
	if spec == P {
		return pValue(x), nil
	}
	if text, ok, err := withCurrency(x, spec); ok {
		return text, err
	}
	s, err := ParseSpec(spec)
	switch {
	case err != nil || strings.ContainsAny(s.Verb, "sboxX"):
		return "", notAFormat(spec)
	case !finite(x):
		return nonFinite(x), nil
	case s.Verb == "d" && x != math.Trunc(x):
		return "", fmt.Errorf(`the format %q needs a whole number, not %s; ".0f" rounds`, spec, Default(x))
	}
	body := digits(math.Abs(x), s.Precision, s.Verb)
	mantissa, _, _ := strings.Cut(strings.ToLower(body), "e")
	rest := strings.TrimLeft(body, "0123456789")
	return s.Pad(s.SignOf(x < 0 && strings.ContainsAny(mantissa, "123456789")), s.group(body[:len(body)-len(rest)])+rest), nil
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
