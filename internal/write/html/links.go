package html

import (
	"html"
	"net/url"
	"path"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/weave"
)

// id returns an anchor's id on its page.
func (s *site) id(a weave.Anchor) string {
	if s.out.onePage && len(s.pages) > 1 {
		return a.BookID()
	}
	return a.ID
}

var fragmentEscapes = strings.NewReplacer("%", "%25", " ", "%20")

// href returns the address of an anchor, from this page.
func (p *page) href(to weave.Anchor) string {
	here := p.out.onePage || to.Page == p.Page
	if p.Deck != nil {
		here = to.Page == p.Page || !to.Local && p.Deck.Embedded[to.ID]
	}
	if here && to.ID == "" {
		to = p.byName[to.Page].Heading.Anchor
	}
	address := ""
	if !here {
		address = url.PathEscape(to.Page)
	}
	if to.ID != "" {
		address += "#" + fragmentEscapes.Replace(p.id(to))
	}
	return address
}

// publish offers one of the author's files, and returns its address.
func (p *page) publish(file weave.File) string {
	data, err := p.sources.Files.Read(file.Path)
	p.faults.Add(diag.From(err, file.At)...)
	return p.out.offer("files/"+file.Path, data)
}

func (p *page) link(l *weave.Link) {
	address, download := l.URL, ""
	switch {
	case l.To != nil:
		address = p.href(*l.To)
	case l.File.Path != "":
		address = p.publish(l.File)
		if p.out.onePage {
			download = path.Base(l.File.Path)
		} else if l.Fragment != "" {
			address += "#" + l.Fragment
		}
	}
	p.open("a", l.Attrs, "", "", ` href="`, escape(address), `"`, attribute("title", l.Title), attribute("download", download))
	p.wrap("", l.Content, "</a>")
}

func (p *page) reference(r *weave.Reference) {
	p.write(`<a class="xref"`, attribute("href", p.href(r.To)))
	if r.To.Referred && !r.Section {
		p.refers[r.To.ID] = true
		p.write(attribute("data-preview", r.To.ID))
	}
	p.wrap(">", r.Content, escape(r.Name)+"</a>")
}

func workID(key string) string { return "ref-" + key }

func (p *page) workLink(l *weave.WorkLink) {
	id := workID(l.Key)
	p.write(`<a class="citation" href="`, p.out.link(p.book.WorksPage, id), `" data-preview="`, html.EscapeString(id), `">`)
	p.wrap("", l.Content, "</a>")
}

func (p *page) noteID(kind string, note *weave.Note) string {
	return p.id(weave.Anchor{Page: p.Page, ID: kind + ":" + note.Number, Local: true})
}

func (p *page) noteRef(ref *weave.NoteRef) {
	if p.Deck != nil {
		p.slideNoteRef(ref)
		return
	}
	if !ref.InLink {
		p.write(`<a class="footnote-ref"`, attribute("href", "#"+p.noteID("fn", ref.Note)), ` role="doc-noteref"`)
		if ref.First {
			p.write(attribute("id", p.noteID("fnref", ref.Note)))
		}
		p.write(">")
		defer p.write("</a>")
	}
	p.write("<sup>", ref.Note.Number, "</sup>")
}
