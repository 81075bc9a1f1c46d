package weave

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/result"
	"litreport/internal/source/cell"
	"litreport/internal/source/label"
	"litreport/internal/source/markdown"
)

// An indexer gathers a chapter's text for the search.
type indexer struct {
	*weaver
	sections, numbered []Passage
	// opened is the numbered thing whose text is being read.
	opened ast.Node
}

// passages returns the text under each heading of the outline, and then that of each numbered thing.
func (w *weaver) passages() []Passage {
	x := &indexer{weaver: w}
	passage := Passage{To: w.woven.Heading.Anchor, Title: strings.TrimSpace(w.chapter.Label() + " " + w.woven.PlainName)}
	var texts []string
	finish := func() {
		passage.Text, texts = strings.Join(texts, " "), nil
		x.sections = append(x.sections, passage)
	}
	var walk func(parent ast.Node)
	walk = func(parent ast.Node) {
		for n := range markdown.Children(parent) {
			if h, ok := n.(*markdown.Heading); ok && h.Depth > 0 {
				finish()
				passage = Passage{To: w.anchor(h.Target), Title: x.title(h)}
			} else if div, ok := n.(*markdown.Div); ok && div.Role == label.Plain {
				walk(div)
			} else if text := w.doc.Plain(n, x.text); text != "" {
				texts = append(texts, text)
			}
		}
	}
	walk(w.doc.Root)
	finish()
	return append(x.sections, x.numbered...)
}

func (x *indexer) title(h *markdown.Heading) string {
	if h.Target.Number == "" {
		return x.doc.Plain(h, x.text)
	}
	return x.book.Name(h.Target, x.chapter.Lang) + " " + x.doc.Plain(h, x.text)
}

// text takes in footnotes and printed Markdown. It leaves out displayed formulas, and sets apart what is numbered.
func (x *indexer) text(n ast.Node) (string, bool) {
	switch n := n.(type) {
	case *markdown.Formula:
		if !n.Display {
			return x.formula(n), true
		}
		for _, t := range append([]*markdown.Target{n.Target}, n.Rows...) {
			if isNumbered(t) {
				x.add(t, x.formula(n))
			}
		}
		return " ", true
	case *markdown.NoteRef:
		if n.Note.First == n {
			return " " + x.doc.Plain(n.Note, x.text) + " ", true
		}
	case *markdown.Div:
		if x.setsApart(n, n.Target) {
			return " ", true
		}
	case *markdown.Cell:
		if x.setsApart(n, n.Target) {
			return " ", true
		}
		if text, ok := x.guestText[n]; ok {
			return text + " ", true
		}
		if printed, ok := x.worded[n]; ok {
			return x.plain(n) + " " + printed, true
		}
	}
	return x.computedText(n)
}

func isNumbered(t *markdown.Target) bool {
	return t != nil && t.ID != "" && t.Number != "" && !t.Unseen && !t.IsSubfloat()
}

// setsApart makes a passage of a node that is numbered, and reports whether it did.
func (x *indexer) setsApart(n ast.Node, t *markdown.Target) bool {
	if n == x.opened || !isNumbered(t) {
		return false
	}
	x.opened = n
	text := x.doc.Plain(n, x.text)
	if t.Kind == label.Claim && t.Run != nil && x.show(t.Run).cell.Verdict == result.Refuted && x.statesAFalsehood(t.Cell) {
		text = x.say(falseAsStated) + " " + text
	}
	x.add(t, text)
	return true
}

func (x *indexer) add(t *markdown.Target, text string) {
	x.numbered = append(x.numbered, Passage{To: x.anchor(t), Title: x.book.Name(t, x.chapter.Lang), Text: text})
}

func (x *indexer) formula(f *markdown.Formula) string {
	return readable(f.TeX(func(c *cell.Cell, _ bool) string {
		return strings.ReplaceAll(valueText(inlineValue(x.show(c).cell)), `\`, "")
	}))
}
