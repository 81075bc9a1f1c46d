// Package numeral finds numbers in text, as authors and journals print them, and tells quantities from labels and years.
package numeral

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Number is one as it is printed, such as −3,482, .05, 2·33, <0.001, 99.5% or 1.2 × 10⁻³.
type Number struct {
	// Text stands at the bytes from Start to End. It includes the relation, sign, currency, exponent and percent sign.
	Text       string
	Start, End int
	// Relation is empty for a rounded number, or one of < ≤ > ≥ for a bound.
	Relation string
	// Value is a share if Percent is set: 0.995 for 99.5%. Unit is the worth of the last digit, on the same scale.
	Value, Unit float64
	Percent     bool
	// Digits counts the digits from the first that is not 0.
	Digits int
}

// Scan returns the numbers of a text in order. Digits within a word (x1) or a version (1.2.3) are none.
// A dash is a minus sign only where it cannot be a hyphen or a range.
func Scan(text string) (numbers []Number) {
	var last Number
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		if !isDigit(r) && (r != '.' || !startsWithPoint(text, at)) {
			at += size
			continue
		}
		c := cursor{text: text, at: at}
		n, ok := c.number(last)
		if ok {
			numbers, last = append(numbers, n), n
		}
		at = c.at
	}
	return numbers
}

// Parse reads a text that is one number and nothing else.
func Parse(text string) (Number, bool) {
	numbers := Scan(text)
	if len(numbers) != 1 || numbers[0].Text != strings.TrimSpace(text) {
		return Number{}, false
	}
	return numbers[0], true
}

// A cursor is a place in a text.
type cursor struct {
	text string
	at   int
}

// take moves past the first of the spellings that stands here, if one does.
func (c *cursor) take(spellings ...string) bool {
	for _, s := range spellings {
		if strings.HasPrefix(c.text[c.at:], s) {
			c.at += len(s)
			return true
		}
	}
	return false
}

// takeBack is take towards the start of the text.
func (c *cursor) takeBack(spellings ...string) bool {
	for _, s := range spellings {
		if strings.HasSuffix(c.text[:c.at], s) {
			c.at -= len(s)
			return true
		}
	}
	return false
}

func (c *cursor) next() rune {
	r, _ := utf8.DecodeRuneInString(c.text[c.at:])
	return r
}

func (c *cursor) previous() rune {
	r, _ := utf8.DecodeLastRuneInString(c.text[:c.at])
	return r
}

var (
	spaces     = []string{" ", "\u00a0", "\u2009", "\u202f"}
	separators = []string{",", "，", "\u00a0", "\u2009", "\u202f"}
	points     = []string{".", "．", "·"}
	minuses    = []string{"-", "−", "–", "－", "‐", "‑", "‒"}
	currencies = []string{"$", "€", "£", "¥", "￥", "＄"}
)

// number reads the number whose digits start here, and moves past them even if they are none.
func (c *cursor) number(last Number) (Number, bool) {
	front := *c
	inWord := isWordLetter(c.previous())
	whole, fraction := c.whole(), c.fraction()
	if inWord || c.fraction() != "" {
		for c.fraction() != "" {
			continue
		}
		return Number{}, false
	}
	n := Number{Digits: len(strings.TrimLeft(whole+fraction, "0"))}
	power := 0
	if exponent, ok := c.exponent(); ok {
		power = exponent
	} else if whole == "10" && fraction == "" {
		if exponent, ok := c.raised(); ok {
			whole, power, n.Digits = "1", exponent, 1
		}
	}
	if c.percent() {
		n.Percent, power = true, power-2
	}
	value, err := strconv.ParseFloat("0"+whole+"."+fraction+"e"+strconv.Itoa(power), 64)
	front.takeBack(currencies...)
	n.Value, n.Unit = front.sign(last)*value, math.Pow10(power-len(fraction))
	n.Relation = front.relation()
	n.Start, n.End, n.Text = front.at, c.at, c.text[front.at:c.at]
	return n, err == nil
}

// digits returns a run of digits in ASCII.
func (c *cursor) digits() string {
	start := c.at
	for isDigit(c.next()) {
		c.at += utf8.RuneLen(c.next())
	}
	return strings.Map(narrow, c.text[start:c.at])
}

// whole reads the digits before the point, which may be in groups of three.
func (c *cursor) whole() string {
	whole := c.digits()
	if whole == "" || len(whole) > 3 || whole[0] == '0' {
		return whole
	}
	for ahead := *c; ahead.take(separators...); *c = ahead {
		group := ahead.digits()
		if len(group) != 3 {
			break
		}
		whole += group
	}
	return whole
}

// fraction reads a point and its digits.
func (c *cursor) fraction() string {
	ahead := *c
	_, isFactor := ahead.timesTen() // 2·10³
	if isFactor || !ahead.take(points...) || !isDigit(ahead.next()) {
		return ""
	}
	*c = ahead
	return c.digits()
}

// exponent reads e-3 or × 10⁻³.
func (c *cursor) exponent() (int, bool) {
	ahead := *c
	if ahead.take("e", "E", "ｅ", "Ｅ") {
		power, ok := ahead.power()
		if !ok || isWordLetter(ahead.next()) {
			return 0, false
		}
		*c = ahead
		return power, true
	}
	return c.timesTen()
}

func (c *cursor) timesTen() (int, bool) {
	ahead := *c
	ahead.take(spaces...)
	if !ahead.take("×", "x", "·", "⋅", "*") {
		return 0, false
	}
	ahead.take(spaces...)
	if ahead.digits() != "10" {
		return 0, false
	}
	power, ok := ahead.raised()
	if !ok && ahead.next() == '−' { // a PDF's text may not show what is raised
		power, ok = ahead.power()
	}
	if ok {
		*c = ahead
	}
	return power, ok
}

var superscripts = strings.Split("⁰¹²³⁴⁵⁶⁷⁸⁹", "")

// raised reads ^-3, ^{-3} or ⁻³.
func (c *cursor) raised() (int, bool) {
	ahead := *c
	if ahead.take("^") {
		braced := ahead.take("{")
		power, ok := ahead.power()
		if !ok || braced && !ahead.take("}") {
			return 0, false
		}
		*c = ahead
		return power, true
	}
	sign := 1
	if !ahead.take("⁺") && ahead.take("⁻") {
		sign = -1
	}
	power, start := 0, ahead.at
	for digit := ahead.superscript(); digit >= 0 && power < 100; digit = ahead.superscript() {
		power, *c = 10*power+digit, ahead
	}
	return sign * power, ahead.at > start
}

// superscript reads one raised digit, or returns -1.
func (c *cursor) superscript() int {
	for digit, spelling := range superscripts {
		if c.take(spelling) {
			return digit
		}
	}
	return -1
}

// power reads an integer of at most three digits, with its sign.
func (c *cursor) power() (int, bool) {
	sign := 1
	if !c.take("+", "＋") && c.take(minuses...) {
		sign = -1
	}
	digits := c.digits()
	power, err := strconv.Atoi(digits)
	return sign * power, err == nil && len(digits) <= 3
}

func (c *cursor) percent() bool {
	ahead := *c
	ahead.take(spaces...)
	found := ahead.take("%", "％", "パーセント") || ahead.take("percent", "per cent") && !isWordLetter(ahead.next())
	if found {
		*c = ahead
	}
	return found
}

// sign moves back past a sign, and returns -1 for a minus and else 1.
func (c *cursor) sign(last Number) float64 {
	back, sign := *c, 1.0
	if back.takeBack(minuses...) || back.takeBack("▲", "△") {
		sign = -1
	} else if !back.takeBack("+", "＋") {
		return 1
	}
	before := back.previous()
	joins := isDigit(before) || isWordLetter(before) || strings.ContainsRune(")]%％", before)
	// Two hyphens are a dash, but for a range such as -3--1.
	isDash := before == '-' && (last.Value >= 0 || last.End != back.at-1)
	if joins || isDash || last.End > 0 && back.at == last.End {
		return 1
	}
	*c = back
	c.takeBack(currencies...)
	return sign
}

var relations = []struct {
	sign      string
	spellings []string
}{{"≤", []string{"≤", "<=", "≦", "⩽"}}, {"≥", []string{"≥", ">=", "≧", "⩾"}}, {"<", []string{"<", "＜"}}, {">", []string{">", "＞"}}}

// relation moves back past the sign of a bound, and returns it.
func (c *cursor) relation() string {
	back := *c
	back.takeBack(spaces...)
	for _, relation := range relations {
		if back.takeBack(relation.spellings...) && back.previous() != '-' { // -> is an arrow
			*c = back
			return relation.sign
		}
	}
	return ""
}

// startsWithPoint reports whether the point here starts a number, such as .05.
func startsWithPoint(text string, at int) bool {
	before := (&cursor{text, at}).previous()
	ends := isDigit(before) || isWordLetter(before) || strings.ContainsRune(".)]%", before)
	return !ends && isDigit((&cursor{text, at + 1}).next())
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' || '０' <= r && r <= '９' }

func narrow(digit rune) rune {
	if digit >= '０' {
		return digit - '０' + '0'
	}
	return digit
}

// isWordLetter reports whether a digit after r is part of a word. It is not in Japanese, which has no spaces.
func isWordLetter(r rune) bool {
	return r == '_' || unicode.IsLetter(r) && unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic)
}
