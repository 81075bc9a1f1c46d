package xlsx

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"litreport/internal/lazy"
)

// builtInFormats are those of 18.8.30.
var builtInFormats = [...]string{
	1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??",
	14: "mm-dd-yy", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "hh:mm", 21: "hh:mm:ss",
	22: "m/d/yy hh:mm", 32: "hh:mm", 33: "hh:mm:ss",
	37: "#,##0 ;(#,##0)", 38: "#,##0 ;(#,##0)", 39: "#,##0.00 ;(#,##0.00)", 40: "#,##0.00 ;(#,##0.00)",
	41: `#,##0;(#,##0);-`, 42: `$#,##0;$(#,##0);$-`, 43: `#,##0.00;(#,##0.00);-`, 44: `$#,##0.00;$(#,##0.00);$-`,
	45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0", 49: "@",
}

func builtInFormat(id int) string {
	switch {
	case id >= 0 && id < len(builtInFormats) && builtInFormats[id] != "":
		return builtInFormats[id]
	case id >= 27 && id <= 36, id >= 50 && id <= 58: // East Asian dates, which look as the reader's own system says
		return "yyyy-mm-dd"
	}
	return "General"
}

// A Format shows numbers as a format code says (18.8.31), without its colours and its filling.
type Format struct{ sections []section }

// A section is the part of a format for some numbers: by default the positive, the negative, or zero.
type section struct {
	tokens    []token
	condition string // such as "<="
	bound     float64
	language  int // as Windows numbers them
}

// A token is a code in lower case, such as "0" or "mmm", with its text as it was written. A literal has only the text.
type token struct{ code, text string }

var (
	formatTokens = lazy.Regexp(`(?is)"[^"]*"?|\[[^\]]*\]|[\\_*].|general|am/pm|a/p|上午/下午|e[+-]|y+|m+|d+|h+|s+|g+|e+|a{3,4}|.`)
	formatCode   = lazy.Regexp(`^(?:[0#?.,%/@]|[ymdhsge].*|a.+|上午/下午|\[(?:h+|m+|s+)\])$`)
	condition    = lazy.Regexp(`^\[([<>=]+)(.*)\]$`)
)

// ParseFormat reads a format code. Whatever it does not know is a literal.
func ParseFormat(code string) Format {
	sections := []section{{}}
	for _, text := range formatTokens().FindAllString(code, -1) {
		s, lower := &sections[len(sections)-1], strings.ToLower(text)
		switch {
		case text == ";":
			sections = append(sections, section{})
		case formatCode().MatchString(lower):
			s.tokens = append(s.tokens, token{lower, text})
		case text[0] == '[':
			s.readBracket(text)
		case text[0] == '"':
			s.tokens = append(s.tokens, token{text: strings.Trim(text, `"`)})
		case text[0] != '_' && text[0] != '*':
			s.tokens = append(s.tokens, token{text: strings.TrimPrefix(text, `\`)})
		}
	}
	if last := len(sections) - 1; last > 0 && sections[last].find("@") >= 0 { // which is for texts
		sections = sections[:last]
	}
	return Format{sections}
}

// readBracket reads a condition such as [<100], or a currency and a language such as [$€-407].
func (s *section) readBracket(text string) {
	if match := condition().FindStringSubmatch(text); match != nil {
		s.condition = match[1]
		s.bound, _ = strconv.ParseFloat(match[2], 64)
	} else if rest, found := strings.CutPrefix(text, "[$"); found {
		currency, locale, _ := strings.Cut(strings.TrimSuffix(rest, "]"), "-")
		s.tokens, s.language = append(s.tokens, token{text: currency}), languageOf(locale)
	}
}

// find returns the place of the first token that has one of the codes, or −1.
func (s section) find(codes ...string) int {
	return slices.IndexFunc(s.tokens, func(t token) bool { return slices.Contains(codes, t.code) })
}

// sectionFor also reports whether the section leaves the minus sign to be added.
func (f Format) sectionFor(x float64) (s section, signed bool) {
	for i, s := range f.sections {
		switch holds := strings.Contains(s.condition, relation(x, s.bound)); {
		case s.condition != "" && holds:
			return s, s.bound > 0 || strings.Contains(s.condition, ">")
		case s.condition != "":
		case i == 0 && (x > 0 || x == 0 && len(f.sections) < 3), i == 1 && x < 0, i == len(f.sections)-1:
			return s, i != 1 || f.sections[0].condition != ""
		}
	}
	return section{tokens: []token{{code: "general"}}}, true
}

func relation(x, bound float64) string {
	switch {
	case x < bound:
		return "<"
	case x > bound:
		return ">"
	}
	return "="
}

// Show returns a number as the sheet shows it.
func (f Format) Show(x float64, from1904 bool) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return Plain(x)
	}
	s, signed := f.sectionFor(x)
	if s.isDate() {
		return s.showDate(x, from1904)
	}
	if x < 0 && signed {
		return "-" + s.showNumber(-x)
	}
	return s.showNumber(math.Abs(x))
}

// Plain returns a number that has no format. A spreadsheet shows 15 digits of it at most.
func Plain(x float64) string {
	all := strconv.FormatFloat(x, 'f', -1, 64)
	if len(all) <= 16 || x == math.Trunc(x) && math.Abs(x) < 1e21 {
		return all
	}
	return strconv.FormatFloat(x, 'G', 15, 64)
}
