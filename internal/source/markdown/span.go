package markdown

import (
	"slices"
	"strings"

	"litreport/internal/diag"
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

// checkKeys are the attributes that hold a typed number's expression, with its language.
var checkKeys = map[string]string{"check": cell.Calc, cell.R: cell.R, cell.Python: cell.Python}

func isCheck(pair Attr) bool { return checkKeys[pair.Key] != "" }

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
	for _, pair := range a.Pairs {
		if hint := diag.DidYouMean(pair.Key, typedKeys[:1]); hint != "" {
			p.fail(pair.offset, hint, "unknown attribute %q", pair.Key)
		}
	}
}

func (p *state) typedNumber(s *Span, a *Attrs, check Attr) *cell.Cell {
	c := &cell.Cell{
		Kind: cell.Typed, Language: checkKeys[check.Key], Code: check.Value, At: p.doc.pos(check.valueOffset),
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
