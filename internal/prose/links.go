package prose

import (
	"net/url"
	"path"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"

	"litreport/internal/source/book"
	"litreport/internal/source/markdown"
)

// localID makes an id that is unique in its chapter unique on the page.
func (r *renderer) localID(c *book.Chapter, id string) string {
	if !r.OnePage || len(r.book.Chapters) == 1 {
		return id
	}
	return strings.ReplaceAll(url.PathEscape(strings.TrimSuffix(c.Page, ".html")), "%", "_") + ":" + id
}

// id returns a target's id on its page, or "" if it has none or this is not the place for it.
func (r *renderer) id(t *markdown.Target) string {
	if t == nil || t.ID == "" || r.inCopy || r.doc != r.chapter.Document {
		return ""
	}
	return r.idOf(t)
}

func (r *renderer) idOf(t *markdown.Target) string {
	if t.Global {
		return t.ID
	}
	return r.localID(r.book.ChapterOf(t.Doc), t.ID)
}

func (r *renderer) chapterID(c *book.Chapter) string {
	if c.TitleHeading == nil {
		return r.localID(c, "chapter:title")
	}
	return r.idOf(c.TitleHeading.Target)
}

var fragmentEscapes = strings.NewReplacer("%", "%25", " ", "%20")

// href returns the address of an id in a chapter, or of the chapter itself.
func (r *renderer) href(c *book.Chapter, id string) string {
	if id == "" && (r.OnePage || c == r.chapter) {
		id = r.chapterID(c)
	}
	address := ""
	if !r.OnePage && c != r.chapter {
		address = url.PathEscape(c.Page)
	}
	if id != "" {
		address += "#" + fragmentEscapes.Replace(id)
	}
	return address
}

func (r *renderer) hrefTo(t *markdown.Target) string {
	return r.href(r.book.ChapterOf(t.Doc), r.idOf(t))
}

// anchor writes content as a link, unless it is in one already.
func (r *renderer) anchor(n ast.Node, classes string, content func(), attributes ...string) {
	if r.inLink {
		content()
		return
	}
	id := ""
	if a := markdown.AttrsOf(n); a.ID != "" {
		id = r.localID(r.chapter, a.ID)
	}
	r.open("a", n, id, classes, "", attributes...)
	r.inLink = true
	content()
	r.inLink = false
	r.write("</a>")
}

func (r *renderer) link(l *markdown.Link) {
	var address string
	switch {
	case l.Target != nil:
		address = r.hrefTo(l.Target)
	case l.Doc != nil:
		address = r.href(r.book.ChapterOf(l.Doc), l.Fragment)
	case l.Download:
		if address = r.host.FileURL(l.Path, l.At); l.Fragment != "" && !strings.HasPrefix(address, "data:") {
			address += "#" + l.Fragment
		}
	default:
		address = escapeURL(l.URL)
	}
	attributes := ` href="` + escape(address) + `"` + attribute("title", l.Title)
	if l.Download && strings.HasPrefix(address, "data:") {
		attributes += attribute("download", path.Base(l.Path))
	}
	r.anchor(l, "", func() { r.children(l) }, attributes)
}

func escapeURL(address string) string { return string(util.URLEscape([]byte(address), false)) }

func (r *renderer) autoLink(n *ast.AutoLink) {
	if r.inLink || r.doc != r.chapter.Document && html.IsDangerousURL(n.URL(r.doc.Source)) {
		r.write(escape(string(n.Label(r.doc.Source))))
		return
	}
	r.standard(n)
}

func (r *renderer) reference(ref *markdown.Reference) {
	t := ref.Target
	if t == nil {
		r.write("@", escape(ref.Label))
		return
	}
	attributes := attribute("href", r.hrefTo(t))
	if t.Heading == nil && t.Referred && !r.inLink {
		r.refers[t.ID] = true
		attributes += attribute("data-preview", t.ID)
	}
	r.anchor(ref, "xref", func() {
		r.children(ref)
		r.write(escape(r.referenceText(ref)))
	}, attributes)
	r.write(escape(ref.Tail))
}

// referenceText names the target by its number or, for a section that has none, by its title.
func (r *renderer) referenceText(ref *markdown.Reference) string {
	t := ref.Target
	switch {
	case t.Number == "" && t.Heading != nil:
		return t.Doc.Plain(t.Heading, r.valueText)
	case ref.Form == markdown.Named:
		return strings.TrimSpace(r.book.Name(t, r.chapter.Lang))
	}
	return ref.Number()
}

// previewed writes something that can be referred to, and keeps its HTML if it is.
func (r *renderer) previewed(write func(), targets ...*markdown.Target) {
	start := r.out.Len()
	write()
	for _, t := range targets {
		if t != nil && t.Referred && !r.inCopy {
			r.page.Previews[t.ID] = string(r.out.Bytes()[start:])
		}
	}
}
