package prose

import (
	"cmp"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/source/markdown"
)

// inline writes n if it is an inline of ours, and reports whether it is.
func (r *renderer) inline(n ast.Node) bool {
	switch n := n.(type) {
	case *markdown.Literal:
		r.write(escape(n.Content))
	case *markdown.Raw:
		r.raw(n)
	case *markdown.Code:
		r.open("code", n, "", "", "")
		r.write(escape(n.Content), "</code>")
	case *markdown.Styled:
		r.wrap("<"+n.Tag+">", n, "</"+n.Tag+">")
	case *markdown.Span:
		r.span(n)
	case *markdown.Formula:
		r.formula(n)
	case *markdown.Value:
		r.value(n)
	case *markdown.Verdict:
		r.verdict(n)
	case *markdown.Link:
		r.link(n)
	case *ast.AutoLink:
		r.autoLink(n)
	case *markdown.Image:
		r.image(n)
	case *markdown.Reference:
		r.reference(n)
	case *markdown.Separator:
		r.write(r.chapter.Lang.Say(", "))
	case *markdown.Citation:
		r.citation(n)
	case *markdown.NoteRef:
		r.noteRef(n)
	default:
		return false
	}
	return true
}

func (r *renderer) raw(n *markdown.Raw) {
	for i, image := range n.Images {
		r.write(n.Pieces[i], html.EscapeString(r.host.ImageURL(image)))
	}
	r.write(n.Pieces[len(n.Images)])
}

func (r *renderer) span(s *markdown.Span) {
	a := markdown.AttrsOf(s)
	if a.ID != "" || len(a.Classes)+len(a.Pairs) > 0 {
		r.open("span", s, r.id(s.Target), "", "")
		defer r.write("</span>")
	}
	if s.Typed != nil && !r.inLink {
		r.write(r.host.Typed(s.Typed))
	} else {
		r.children(s)
	}
}

func (r *renderer) formula(f *markdown.Formula) {
	if !f.Display {
		r.write(`<span class="math inline">`, r.host.Math(f), "</span>")
		return
	}
	display := func() { r.write(`<span class="math display">`, r.host.Math(f), "</span>") }
	if f.Target == nil && f.Rows == nil {
		display()
		return
	}
	r.previewed(func() {
		r.open("span", f, r.id(f.Target), "equation", "")
		for _, row := range f.Rows {
			r.write("<span", attribute("id", r.id(row)), "></span>")
		}
		display()
		if f.Target != nil {
			r.write(`<span class="equation-number">(`, escape(f.Target.Number), ")</span>")
		}
		r.write("</span>")
	}, append([]*markdown.Target{f.Target}, f.Rows...)...)
}

func (r *renderer) value(v *markdown.Value) {
	if v.Run == nil {
		r.write(`<code class="placeholder" title="`, r.say("Not computed"), `">`, escape(v.Code), "</code>")
		return
	}
	r.write(r.host.Value(v.Run))
}

func (r *renderer) verdict(v *markdown.Verdict) {
	if v.Target == nil || v.Target.Run == nil {
		r.write(r.notComputed("span"))
		return
	}
	_, badge := r.host.Verdict(v.Target.Run)
	r.write(badge)
}

func (r *renderer) notComputed(tag string) string {
	return "<" + tag + ` class="placeholder">` + r.say("Not computed") + "</" + tag + ">"
}

func (r *renderer) image(image *markdown.Image) {
	address := escapeURL(image.URL)
	if image.Path != "" {
		address = r.host.ImageURL(image)
	}
	id := ""
	if a := markdown.AttrsOf(image); a.ID != "" && !r.inCopy {
		id = r.localID(r.chapter, a.ID)
	}
	alt := cmp.Or(image.Alt, r.plain(image.Description))
	r.open("img", image, id, "", "", ` src="`, escape(address), `" alt="`, escape(alt), `"`, attribute("title", image.Title))
}

func (r *renderer) citation(c *markdown.Citation) {
	citation := Citation{InText: c.InText}
	for n := range markdown.Children(c) {
		item := n.(*markdown.CitationItem)
		citation.Items = append(citation.Items, CitedWork{item, r.html(item.Prefix), r.html(item.Suffix)})
	}
	markup := r.host.Cite(citation)
	r.shown[c] = textOf(markup)
	if r.inLink {
		markup = escape(r.shown[c])
	}
	r.write(markup)
}

func (r *renderer) noteID(kind string, note *markdown.Note) string {
	return r.localID(r.chapter, kind+":"+note.Number)
}

func (r *renderer) noteRef(ref *markdown.NoteRef) {
	if r.inCopy || ref.Note.First == nil {
		return
	}
	attributes := attribute("href", "#"+r.noteID("fn", ref.Note)) + ` role="doc-noteref"`
	if ref == ref.Note.First {
		attributes += attribute("id", r.noteID("fnref", ref.Note))
	}
	r.anchor(ref, "footnote-ref", func() { r.write("<sup>", ref.Note.Number, "</sup>") }, attributes)
}

func (r *renderer) footnotes() {
	if len(r.doc.Notes) == 0 {
		return
	}
	r.write(`<section class="footnotes" role="doc-endnotes">`, "\n<ol>\n")
	for _, note := range r.doc.Notes {
		r.write("<li", attribute("id", r.noteID("fn", note)), `><span class="footnote-number">`, note.Number, "</span>\n")
		text, inParagraph := strings.CutSuffix(r.html(note), "</p>\n")
		if !inParagraph {
			text += "<p>"
		}
		r.write(text, ` <a class="footnote-back"`, attribute("href", "#"+r.noteID("fnref", note)),
			` role="doc-backlink" aria-label="`, r.say("Back to the text"), "\">↩\ufe0e</a></p>\n</li>\n")
	}
	r.write("</ol>\n</section>\n")
}
