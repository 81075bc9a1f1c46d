package markdown

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/text/width"
)

// A tick must vouch for the number that a reader sees, so no part of that number may stand outside the brackets.

// reach is the number of bytes beside a typed number that can tell whether they belong to it.
const reach = 32

var numberParts = sync.OnceValue(func() (parts struct{ before, after, thousands, percent, pValue, readsP *regexp.Regexp }) {
	parts.before = regexp.MustCompile(`(?:` + strings.Join([]string{
		// After a number or a word, a dash is a range, a subtraction or a hyphen.
		`(?:^|[\s(\[{=≈~<>≤≥:;,/“‘、。「\p{Hiragana}])[$€£¥]?([-−–‐‑‒])[$€£¥]?`,
		`[=(]\s*([-−–])\s+`,
		`([▲△]|[<>≤≥≦≧]=?)`,
		`(\d\.?|\d[eE][-+−]?)`,
		`(?:^|[\s=(<>])([-−]?\.)`,
	}, "|") + `)$`)
	parts.after = regexp.MustCompile(`^(\.?\d|,\d{3}\b|[eE][-+−]?\d|[⁻⁰¹²³⁴⁵⁶⁷⁸⁹^]|\s*(?:[×x·*]|times|cdot)\s*10\s*[\^⁻⁰¹²³⁴⁵⁶⁷⁸⁹]|\s?‰)`)
	parts.thousands = regexp.MustCompile(`\d,\x00\d{3}\b`)
	parts.percent = regexp.MustCompile(`^\s?%`)
	parts.pValue = regexp.MustCompile(`\b[pP]\s*([<>≤≥]=?|[lg]eq?)\s+$`)
	parts.readsP = regexp.MustCompile(`\b(?:p|p_?val(?:ue)?)\b`)
	return parts
})

// checkSurroundings refuses a sign, a bound, a digit, an exponent or a percent sign just outside a typed number.
func (p *state) checkSurroundings(s *Span) {
	parts := numberParts()
	before, after := p.textBeside(s, true), p.textBeside(s, false)
	var match []string
	switch {
	case parts.before.MatchString(before):
		match = parts.before.FindStringSubmatch(before)
	case parts.after.MatchString(after):
		match = parts.after.FindStringSubmatch(after)
	case parts.thousands.MatchString(before + "\x00" + s.Typed.Text):
		match = []string{"", before[len(before)-len("0,"):]}
	case parts.pValue.MatchString(before) && parts.readsP.MatchString(s.Typed.Code):
		match = parts.pValue.FindStringSubmatch(before)
	case parts.percent.MatchString(after) && mayBeShare(s.Typed.Text, s.Typed.Code):
		match = []string{"", "%"}
	default:
		return
	}
	p.fail(s.Pos(), `put all of the number inside, as in [−2.5]{check="x"}, [<0.001]{check="p"} or [35%]{check="share"}, where share is 0.35`,
		"%q is read as part of this number, but stands outside its brackets and would not be checked", strings.TrimSpace(strings.Join(match[1:], "")))
}

// mayBeShare reports whether a number before a percent sign could hold against a share, as 0.35% would against 0.35.
// No share is above 1, and an expression that multiplies by 100 or names a percentage already allows for the sign.
func mayBeShare(text, code string) bool {
	digits := strings.Trim(strings.ReplaceAll(width.Fold.String(text), ",", ""), "+-−–<>≤≥= ")
	if size, err := strconv.ParseFloat(digits, 64); err == nil && size > 1 {
		return false
	}
	code = strings.ToLower(code)
	return !slices.ContainsFunc([]string{"100", "pct", "percent"}, func(word string) bool { return strings.Contains(code, word) })
}

// textBeside returns what a reader sees just before or after an inline node, in the same line of type.
func (p *state) textBeside(n ast.Node, before bool) string {
	step := ast.Node.NextSibling
	if before {
		step = ast.Node.PreviousSibling
	}
	text := ""
	for len(text) < reach && n != nil && n.Type() == ast.TypeInline && (text != "" || !isScript(n.Parent()) || step(n) != nil) {
		if step(n) == nil {
			n = n.Parent()
			continue
		}
		n = step(n)
		if before {
			text = p.seenText(n) + text
		} else {
			text += p.seenText(n)
		}
	}
	return plainSpaces.Replace(width.Fold.String(text))
}

var plainSpaces = strings.NewReplacer("\u00a0", " ", "\u2009", " ", "\u202f", " ")

func isScript(n ast.Node) bool {
	styled, ok := n.(*Styled)
	return ok && (styled.Tag == "sup" || styled.Tag == "sub")
}

// seenText is Plain with its spaces, and with a stand-in for what is known only later or is set apart.
func (p *state) seenText(n ast.Node) string {
	const something = "□"
	var text strings.Builder
	p.doc.writePlain(&text, n, func(n ast.Node) (string, bool) {
		switch n := n.(type) {
		case *Value, *Reference, *Citation, *Verdict, *NoteRef, *Image:
			return something, true
		case *Span:
			return something, n.Typed != nil
		case *Styled:
			if n.Tag == "sup" {
				return "^", true
			}
			return something, n.Tag == "sub"
		case *Raw:
			return rawStandIn(n), true
		case *LineStart:
			return " ", !n.First
		}
		return "", false
	})
	return text.String()
}

func rawStandIn(r *Raw) string {
	if r.Format != "html" {
		return ""
	}
	markup := r.Pieces[0]
	if strings.HasPrefix(markup, "<sup") {
		return "^"
	}
	tag := strings.TrimLeft(markup, "</")
	switch tag[:skip([]byte(tag), 0, isLetter)] {
	case "", "b", "i", "em", "strong", "span", "u", "mark":
		return ""
	}
	return " "
}
