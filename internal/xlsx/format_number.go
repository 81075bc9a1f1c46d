package xlsx

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

func (t token) isDigit() bool { return t.code == "0" || t.code == "#" || t.code == "?" }

func countDigits(tokens []token) int {
	return len(slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return !t.isDigit() }))
}

// showNumber takes a number without its sign.
func (s section) showNumber(x float64) string {
	if at := s.find("general", "@"); at >= 0 {
		shown := Plain(x)
		if s.tokens[at].code == "general" && x != math.Trunc(x) && len(shown) > 12 { // as wide as a column is by default
			shown = strconv.FormatFloat(x, 'G', 10, 64)
		}
		return fillWhole(s.tokens[:at], "") + shown + fillWhole(s.tokens[at+1:], "")
	}
	if at := s.find("/"); at > 0 && s.tokens[at-1].isDigit() && at+1 < len(s.tokens) {
		return showFraction(s.tokens[:at], s.tokens[at+1:], x)
	}
	if at := s.find("e+", "e-"); at >= 0 {
		return showScientific(section{tokens: s.tokens[:at]}, s.tokens[at], s.tokens[at+1:], x)
	}
	for i, t := range s.tokens {
		switch {
		case t.code == "%":
			x *= 100
		case t.code == "," && countDigits(s.tokens[:i]) > 0 && countDigits(s.tokens[i:]) == 0:
			x /= 1000
		}
	}
	return s.showDecimal(x)
}

// sides returns the tokens before the decimal point, and those from it on.
func (s section) sides() (whole, decimals []token) {
	if at := s.find("."); at >= 0 {
		return s.tokens[:at], s.tokens[at:]
	}
	return s.tokens, nil
}

// rounded rounds a number's 15 digits, so 1.005 goes up as it does in a spreadsheet.
func rounded(x float64, decimals int) string {
	exact, ok := new(big.Rat).SetString(Plain(x))
	if !ok {
		return Plain(x)
	}
	return exact.FloatString(decimals)
}

func (s section) showDecimal(x float64) string {
	whole, decimals := s.sides()
	digits, fraction, _ := strings.Cut(rounded(x, countDigits(decimals)), ".")
	if countDigits(decimals) > 0 && countDigits(whole) == 0 { // .00 still shows the whole part, if there is one
		whole = append(slices.Clip(whole), token{code: "#"})
	}
	shown := fillWhole(whole, strings.TrimLeft(digits, "0"))
	fraction = strings.TrimRight(fraction, "0")
	for _, t := range decimals {
		if t.isDigit() && fraction != "" {
			shown, fraction = shown+fraction[:1], fraction[1:]
		} else {
			shown += t.padding()
		}
	}
	return shown
}

// padding is what a token shows if no digit is left for it.
func (t token) padding() string {
	switch t.code {
	case "#", ",":
		return ""
	case "?":
		return " "
	}
	return t.text
}

// fillWhole hands out digits from the right. The first place takes all that are left.
func fillWhole(tokens []token, digits string) string {
	first, shown, placed := slices.IndexFunc(tokens, token.isDigit), "", 0
	comma := slices.IndexFunc(tokens, func(t token) bool { return t.code == "," })
	grouped := first >= 0 && comma > first && countDigits(tokens[comma:]) > 0
	place := func(digit string) {
		if grouped && placed > 0 && placed%3 == 0 {
			shown = "," + shown
		}
		shown, placed = digit+shown, placed+1
	}
	for i, t := range slices.Backward(tokens) {
		switch {
		case digits == "" && t.code == "0":
			place("0")
		case digits == "" || !t.isDigit():
			shown = t.padding() + shown
		default:
			for more := true; more; more = i == first && digits != "" {
				place(digits[len(digits)-1:])
				digits = digits[:len(digits)-1]
			}
		}
	}
	return shown
}

func showScientific(mantissa section, e token, after []token, x float64) string {
	whole, decimals := mantissa.sides()
	step, exponent := max(countDigits(whole), 1), 0
	if x != 0 {
		_, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', step-1+countDigits(decimals), 64), "e")
		exponent, _ = strconv.Atoi(power)
		exponent -= (exponent%step + step) % step
	}
	sign := strings.TrimPrefix(e.text[1:], "-")
	if exponent < 0 {
		sign = "-"
	}
	return mantissa.showDecimal(x/math.Pow10(exponent)) + e.text[:1] + sign + fillWhole(after, strconv.Itoa(max(exponent, -exponent)))
}

// showFraction shows the nearest fraction whose denominator fits, or has been given.
func showFraction(above, below []token, x float64) string {
	start := len(above)
	for start > 0 && above[start-1].isDigit() {
		start--
	}
	whole := 0.0
	if countDigits(above[:start]) > 0 {
		whole, x = math.Modf(x)
	}
	written := fillWhole(below, "")
	rest := strings.TrimLeft(written, "0123456789")
	denominator, _ := strconv.ParseFloat(strings.TrimSuffix(written, rest), 64)
	if denominator == 0 {
		miss := func(d float64) float64 { return math.Abs(math.Round(x*d)/d - x) }
		denominator = 1
		for d := 2.0; d < math.Pow10(min(countDigits(below), 4)); d++ {
			if miss(d) < miss(denominator) {
				denominator = d
			}
		}
	}
	numerator := math.Round(x * denominator)
	if countDigits(above[:start]) > 0 && (numerator == 0 || numerator == denominator) {
		return fillWhole(above[:start], Plain(whole+numerator/denominator))
	}
	return fillWhole(above[:start], strings.TrimLeft(Plain(whole), "0")) + fillWhole(above[start:], Plain(numerator)) +
		"/" + Plain(denominator) + rest
}
