package tabular

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// marks is a set of decimal marks.
type marks uint8

const (
	point marks = 1 << iota
	comma
	either = point | comma
)

func marksOf(decimal string) marks {
	switch decimal {
	case ".":
		return point
	case ",":
		return comma
	}
	return 0
}

// A number is a cell as people write an amount, such as "$1,234.50", "(12)", "1 234,5" or "7 %".
type number struct {
	// marks are those under which the cell is a number. There are none if it is not one.
	marks            marks
	byPoint, byComma float64
	unit             string
}

func (n number) value(mark marks) float64 {
	if mark == comma {
		return n.byComma
	}
	return n.byPoint
}

// ambiguous reports whether the value depends on the decimal mark, as that of 1,234 does.
func (n number) ambiguous() bool { return n.marks == either && n.byPoint != n.byComma }

// proof returns the decimal mark that the cell shows its file to use, if it shows one.
func (n number) proof() marks { return n.marks % either }

// bare reports whether the cell is a number with no unit, or with a currency sign, which changes nothing.
func (n number) bare() bool {
	return n.marks != 0 && (strings.TrimFunc(n.unit, isCurrency) == "" || slices.Contains(currencyNames, n.unit))
}

var currencyNames = []string{"CHF", "EUR", "USD", "GBP", "JPY", "Fr.", "R$", "US$"}

// cutCurrency takes a currency's sign or name off either end of an amount.
func cutCurrency(text string) (rest, currency string) {
	if text == "" || isDigit(text[0]) && isDigit(text[len(text)-1]) {
		return text, ""
	}
	for _, name := range currencyNames {
		if name[0] != text[0] && name[len(name)-1] != text[len(text)-1] { // which spares most texts the comparisons
			continue
		}
		if rest := strings.TrimSuffix(strings.TrimPrefix(text, name), name); len(rest) == len(text)-len(name) {
			return rest, name
		}
	}
	if first, size := utf8.DecodeRuneInString(text); isCurrency(first) {
		return text[size:], text[:size]
	}
	if last, size := utf8.DecodeLastRuneInString(text); isCurrency(last) {
		return text[:len(text)-size], string(last)
	}
	return text, ""
}

func isCurrency(r rune) bool {
	return r == '$' || r >= utf8.RuneSelf && (unicode.Is(unicode.Sc, r) || r == '円' || r == '元')
}

// isPlainlyText knows names, codes and dates by their start, since a column may have millions of them.
func isPlainlyText(cell string) bool {
	if len(cell) > 1 && isLetter(cell[0]) {
		starts := func(name string) bool { return name[0] == cell[0] && name[1] == cell[1] }
		return !starts("Inf") && !starts("inf") && !slices.ContainsFunc(currencyNames, starts)
	}
	return len(cell) >= 10 && cell[4] == '-' && cell[7] == '-' && isDigit(cell[0]) && isDigit(cell[8])
}

func parseNumber(cell string) number {
	if isPlainlyText(cell) {
		return number{}
	}
	if x, ok := plainCell([]byte(cell), noMark); ok {
		return number{marks: either, byPoint: x, byComma: x}
	}
	if at := strings.IndexByte(cell, '.'); at >= 0 && at != len(cell)-4 { // before three digits, it may set off thousands
		if x, ok := plainCell([]byte(cell), '.'); ok {
			return number{marks: point, byPoint: x}
		}
	}
	digits, sign, unit := undress(cell)
	n := number{unit: unit}
	if x, ok := grouped(digits, '.', ','); ok {
		n.marks, n.byPoint = point, sign*x
	}
	if x, ok := grouped(digits, ',', '.'); ok {
		n.marks, n.byComma = n.marks|comma, sign*x
	}
	// Dollars, pounds and yen have no decimal comma, except in Quebec's 1,659 $.
	if n.ambiguous() && slices.Contains([]string{"$", "£", "¥", "円"}, unit) && strings.Contains(digits, ",") && !strings.HasSuffix(cell, "$") {
		n.marks = point
	}
	return n
}

var unitPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?: ?%| [\pL°][\pL/]{0,7})$`) })

// undress takes the sign and the unit off a number. The sign may stand on either side of a currency's.
func undress(cell string) (digits string, sign float64, unit string) {
	if utf8.RuneCountInString(cell) != len(cell) {
		if strings.ContainsFunc(cell, func(r rune) bool { return unicode.Is(unicode.No, r) }) {
			return "", 1, "" // 10² and ① would fold to other numbers
		}
		cell = strings.ReplaceAll(norm.NFKC.String(cell), "’", "'")
	}
	digits, sign = cutSign(withCents(cell))
	if digits, unit = cutCurrency(digits); unit != "" && digits == "" && sign < 0 {
		return "0", 1, unit // the accounting format writes zero as $ -
	} else if unit == "" && digits != "" && isDigit(digits[0]) && !isDigit(digits[len(digits)-1]) {
		unit = unitPattern().FindString(digits)
		digits = strings.TrimSuffix(digits, unit)
	}
	if digits = withCents(strings.TrimSpace(digits)); sign > 0 && unit != "" {
		digits, sign = cutSign(digits)
	}
	return digits, sign, strings.TrimSpace(unit)
}

// withCents spells out the dash of a price such as 12,- or 12.–, which is no minus.
func withCents(price string) string {
	if price == "" || isDigit(price[len(price)-1]) {
		return price
	}
	if whole := strings.TrimRight(price, "-–—"); whole != price && len(whole) > 1 && strings.ContainsAny(whole[len(whole)-1:], ".,") {
		return whole + "00"
	}
	return price
}

func cutSign(text string) (string, float64) {
	if text != "" && isDigit(text[0]) && isDigit(text[len(text)-1]) {
		return text, 1
	}
	for _, minus := range [...][2]string{{"-", ""}, {"−", ""}, {"–", ""}, {"▲", ""}, {"△", ""}, {"(", ")"}, {"", "-"}} {
		if len(text) > 1 && strings.HasPrefix(text, minus[0]) && strings.HasSuffix(text, minus[1]) {
			return strings.TrimSpace(text[len(minus[0]) : len(text)-len(minus[1])]), -1
		}
	}
	return strings.TrimPrefix(text, "+"), 1
}

// grouped reads unsigned digits whose thousands may be set off by group, by spaces or by apostrophes.
func grouped(digits string, mark, group byte) (float64, bool) {
	if digits == "Inf" || digits == "inf" {
		return math.Inf(1), true
	}
	n := countDigits(digits)
	plain, rest := append(make([]byte, 0, 32), digits[:n]...), digits[n:]
	if n > 0 && n <= 3 && digits[0] != '0' && rest != "" && (rest[0] == group || rest[0] == ' ' || rest[0] == '\'') {
		// Groups have three digits, but in India's 12,34,567 only the last does.
		between, size := rest[0], 0
		for rest != "" && rest[0] == between {
			before := size
			if size = countDigits(rest[1:]); size != 3 && (size != 2 || between != ',' || before == 3) {
				return 0, false
			}
			plain, rest = append(plain, rest[1:1+size]...), rest[1+size:]
		}
		if size != 3 || strings.ContainsAny(rest, "eE") {
			return 0, false
		}
	}
	if rest != "" && rest[0] == mark {
		n := countDigits(rest[1:])
		plain, rest = append(append(plain, '.'), rest[1:1+n]...), rest[1+n:]
	}
	if len(plain) == 0 || rest != "" && (rest[0]|0x20 != 'e' || exponentLength([]byte(rest)) != len(rest)) {
		return 0, false
	}
	x, err := strconv.ParseFloat(string(append(plain, rest...)), 64)
	return x, err == nil
}

func countDigits[T string | []byte](text T) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

func allDigits(text string) bool { return text != "" && countDigits(text) == len(text) }

// meansMissing knows the spellings of a missing value that hold in a column of any kind.
func meansMissing(cell string) bool {
	switch cell {
	case "", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>", `\N`:
		return true
	}
	return false
}

// meansNoNumber also knows the spellings that could be real values in a column of texts.
func meansNoNumber(cell string) bool {
	if len(cell) > len("#n/a n/a") || cell != "" && isDigit(cell[len(cell)-1]) {
		return false
	}
	switch strings.ToLower(cell) {
	case "na", "n/a", "n.a.", "n.a", "#na", "#n/a", "#n/a n/a", "#nv", "k.a.", "n.d.", "n/d", "nan", "-nan", "nat", "null", "(null)", "none", "nil", "missing",
		".", "..", "...", "…", "?", ":", "***", "-", "--", "---", "–", "—", "―", "－":
		return true
	}
	return meansMissing(cell)
}

// ParseNumber reads one amount, written with the decimal mark "." or ",". A unit is dropped.
func ParseNumber(text, decimal string) (float64, bool) {
	n, mark := parseNumber(tidy(text)), marksOf(decimal)
	return n.value(mark), n.marks&mark != 0
}
