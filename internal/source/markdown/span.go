package markdown

import (
	"slices"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/numeral"
	"litreport/internal/source/cell"
)

// A Span is [text]{attributes}.
type Span struct {
	inline
	Target *Target
	// Typed is set for a typed number that is checked: [49.8]{check="mean(x)"}.
	Typed *cell.Cell
}

var typedKeys = []string{"check", "tol", "se", "expect"}

// isCheck reports whether an attribute holds a typed number's expression. A guest's is under the name of its language.
func isCheck(pair Attr) bool { return pair.Key == "check" || isGuest(pair.Key) }

// hasGuestCheck reports whether has holds for any guest's attribute, between the two texts.
func hasGuestCheck(has func(string) bool, before, after string) bool {
	return slices.ContainsFunc(cell.Guests, func(language string) bool { return has(before + language + "=" + after) })
}

func (s *Span) visit(p *state) {
	a := AttrsOf(s)
	s.Target = p.addAnchor(a)
	p.visitChildren(s)
	if i := slices.IndexFunc(a.Pairs, isCheck); i >= 0 {
		check, _ := a.take(a.Pairs[i].Key)
		if p.printed {
			p.warn(check.offset, "type it in the text", "a number that a cell prints is not checked")
			return
		}
		if s.Typed = p.typedNumber(s, a, check); s.Typed != nil {
			p.typed = append(p.typed, s)
		}
		return
	}
	p.refuseSlips(s, a)
}

// checkGuesses are what an author may write for check. On a span without a number, they are the author's own attributes.
var checkGuesses = strings.Fields("calc r py python expr expression eval code formula value equals verify assert test")

// refuseSlips stops at attributes that seem to check a number, which would otherwise stand unchecked.
func (p *state) refuseSlips(s *Span, a *Attrs) {
	const howToCheck = `write check="mean(x)", or r="…" or python="…" for those languages`
	hasNumber := func() bool { return numeral.Scan(p.doc.Plain(s, nil)) != nil }
	for _, pair := range a.Pairs {
		if hint := diag.DidYouMean(pair.Key, typedKeys[:1]); hint != "" {
			p.fail(pair.offset, hint, "unknown attribute %q", pair.Key)
			return
		}
		if slices.Contains(checkGuesses, strings.ToLower(pair.Key)) && hasNumber() {
			p.fail(pair.offset, howToCheck, "%s= does not check a number", pair.Key)
			return
		}
	}
	hasOption := slices.ContainsFunc(a.Pairs, func(pair Attr) bool { return slices.Contains(typedKeys, pair.Key) })
	if (hasOption || slices.Contains(a.Classes, "check")) && hasNumber() {
		p.fail(a.offset, howToCheck, "there is nothing to check this number against")
	}
}

// refuseCheck is for the attributes of code, a link or an image.
func (p *state) refuseCheck(a *Attrs) {
	if i := slices.IndexFunc(a.Pairs, isCheck); i >= 0 {
		p.fail(a.Pairs[i].offset, `write [2.5]{check="mean(x)"}`, "only a number in square brackets can be checked")
	}
}

func (p *state) typedNumber(s *Span, a *Attrs, check Attr) *cell.Cell {
	language := cell.Calc
	if isGuest(check.Key) {
		language = check.Key
	}
	c := &cell.Cell{
		Kind: cell.Typed, Language: language, Code: check.Value, At: p.doc.pos(check.valueOffset),
		Text: p.doc.Plain(s, nil), Tol: a.takeValue("tol"), SE: a.takeValue("se"),
	}
	if expect, ok := a.take("expect"); ok {
		if c.Refutes = expect.Value == "fails"; !c.Refutes && expect.Value != "holds" {
			p.fail(expect.valueOffset, diag.DidYouMean(expect.Value, []string{"holds", "fails"}), "expected holds or fails, not %q", expect.Value)
		}
	}
	for _, pair := range a.Pairs {
		if !pair.IsHTML() {
			p.fail(pair.offset, diag.DidYouMean(pair.Key, typedKeys), "a typed number takes %s, but not %q", strings.Join(typedKeys, ", "), pair.Key)
		}
	}
	if strings.TrimSpace(c.Code) == "" {
		p.fail(check.offset, "write "+check.Key+`="mean(x)"`, "there is nothing to check this number against")
		return nil
	}
	return p.addCell(c)
}
