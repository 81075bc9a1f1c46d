package weave

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/source/label"
	"litreport/internal/source/markdown"
)

// passages gathers the text under each heading of the outline.
func (w *weaver) passages() (passages []Passage) {
	passage := Passage{To: w.woven.Heading.Anchor, Title: w.woven.PlainName}
	var texts []string
	finish := func() {
		passage.Text, texts = strings.Join(texts, " "), nil
		passages = append(passages, passage)
	}
	var walk func(parent ast.Node)
	walk = func(parent ast.Node) {
		for n := range markdown.Children(parent) {
			if h, ok := n.(*markdown.Heading); ok && h.Depth > 0 {
				finish()
				passage = Passage{To: w.anchor(h.Target), Title: w.plain(h)}
			} else if div, ok := n.(*markdown.Div); ok && div.Role == label.Plain {
				walk(div)
			} else if text := w.doc.Plain(n, w.passageText); text != "" {
				texts = append(texts, text)
			}
		}
	}
	walk(w.doc.Root)
	finish()
	return passages
}

// plain returns the text under n as a reader would type it.
func (w *weaver) plain(n ast.Node) string { return w.doc.Plain(n, w.computedText) }

func (w *weaver) valueText(n ast.Node) (string, bool) {
	v, ok := n.(*markdown.Value)
	if !ok {
		return "", false
	}
	if v.Run == nil {
		return v.Code, true
	}
	value := inlineValue(w.show(v.Run).cell)
	if value.Markdown {
		return withMinus(Plain(w.phraseOf(value.Text, v.Run.At))), true
	}
	return valueText(value), true
}

func (w *weaver) computedText(n ast.Node) (string, bool) {
	switch n := n.(type) {
	case *markdown.Reference:
		if n.Target == nil {
			return "@" + n.Label, true
		}
		return w.referenceName(n) + n.Tail, true
	case *markdown.Separator:
		return w.chapter.Lang.Say(", "), true
	case *markdown.Citation:
		return w.worded[n], true
	}
	return w.valueText(n)
}

// passageText leaves out displayed formulas, and takes in footnotes and printed Markdown.
func (w *weaver) passageText(n ast.Node) (string, bool) {
	switch n := n.(type) {
	case *markdown.Formula:
		return " ", n.Display
	case *markdown.NoteRef:
		if n.Note.First == n {
			return " " + w.doc.Plain(n.Note, w.passageText) + " ", true
		}
	case *markdown.Cell:
		if text, ok := w.guestText[n]; ok {
			return text + " ", true
		}
		if printed, ok := w.worded[n]; ok {
			return w.plain(n) + " " + printed, true
		}
	}
	return w.computedText(n)
}
