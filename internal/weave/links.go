package weave

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	goldmark "github.com/yuin/goldmark/renderer/html"

	"litreport/internal/source/markdown"
)

// linked weaves the text of a link. A link in it gives only its own text.
func (w *weaver) linked(n ast.Node) []Inline {
	w.inLink = true
	defer func() { w.inLink = false }()
	return w.inlines(n)
}

func (w *weaver) link(l *line, n *markdown.Link) {
	if w.inLink {
		w.children(l, n)
		return
	}
	link := &Link{Attrs: attrsOf(n, w.localAnchor(markdown.AttrsOf(n).ID)), Title: n.Title, Content: w.linked(n)}
	switch {
	case n.Target != nil:
		link.To = new(w.anchorOf(n.Target))
	case n.Doc != nil:
		link.To = &Anchor{Page: w.book.ChapterOf(n.Doc).Page, ID: n.Fragment}
	case n.Download:
		link.File, link.Fragment = File{Path: n.Path, At: n.At}, n.Fragment
	default:
		link.URL = escapeURL(n.URL)
	}
	l.add(link)
}

func (w *weaver) autoLink(l *line, n *ast.AutoLink) {
	text, address := string(n.Label(w.doc.Source)), n.URL(w.doc.Source)
	if printed := w.doc != w.chapter.Document; w.inLink || printed && goldmark.IsDangerousURL(address) {
		l.write(text)
		return
	}
	link := &Link{URL: escapeURL(string(address)), Content: []Inline{Text(text)}}
	if n.AutoLinkType == ast.AutoLinkEmail {
		link.URL = "mailto:" + link.URL
	}
	l.add(link)
}

func (w *weaver) reference(l *line, ref *markdown.Reference) {
	switch t := ref.Target; {
	case t == nil:
		l.write("@" + ref.Label)
		return
	case w.inLink:
		w.children(l, ref)
		l.write(w.referenceName(ref))
	default:
		l.add(&Reference{To: w.anchorOf(t), Section: t.Heading != nil, Content: w.linked(ref), Name: w.referenceName(ref)})
	}
	l.write(ref.Tail)
}

// referenceName names the target by its number or, for a section that has none, by its title.
func (w *weaver) referenceName(ref *markdown.Reference) string {
	t := ref.Target
	switch {
	case t.Number == "" && t.Heading != nil:
		return t.Doc.Plain(t.Heading, w.valueText)
	case ref.Form == markdown.Named:
		return strings.TrimSpace(w.book.Name(t, w.chapter.Lang))
	}
	return ref.Number()
}
