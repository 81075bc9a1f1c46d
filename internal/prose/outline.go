package prose

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/source/markdown"
)

func (r *renderer) title() {
	p, h := r.page, r.chapter.TitleHeading
	p.ID, p.Title, p.TitleText = r.chapterID(r.chapter), escape(r.chapter.Title), r.chapter.Title
	text := p.Title
	if h != nil {
		text, p.Title, p.TitleText = r.html(h), r.copyOf(h), r.plain(h)
	}
	if r.doc.SubtitlePhrase != nil {
		p.Subtitle = r.html(r.doc.SubtitlePhrase)
	}
	if r.repeatsBookTitle() || h == nil && r.book.Single && slices.ContainsFunc(r.doc.Targets, isTopHeading) {
		// The title would only stand below its twin, or the file's name above the author's own top headings.
		p.Heading = "<span" + attribute("id", p.ID) + "></span>"
		return
	}
	number := r.chapter.Number
	if number != "" && r.chapter.Lang.Japanese() || r.chapter.Appendix {
		number = r.chapter.Label()
	}
	p.Heading = "<h1" + attribute("id", p.ID) + ` class="title">` + sectionNumber(number) + text + "</h1>"
}

// repeatsBookTitle reports whether the front page's chapter has the very title that the book shows above it.
func (r *renderer) repeatsBookTitle() bool {
	c := r.chapter
	return !r.book.Single && c.Page == "index.html" && c.Number == "" && r.page.TitleText == r.book.Title && r.page.Title == escape(r.book.Title) &&
		!slices.ContainsFunc(c.Notes, func(note *markdown.Note) bool { return note.First.Parent() == c.TitleHeading })
}

func isTopHeading(t *markdown.Target) bool {
	return t.Heading != nil && t.Heading.Level == 1 && !t.Unseen
}

func sectionNumber(number string) string {
	if number == "" {
		return ""
	}
	return `<span class="header-section-number">` + escape(number) + "</span> "
}

// copyOf renders a heading or a caption for use inside a link.
func (r *renderer) copyOf(n ast.Node) string {
	r.inLink, r.inCopy = true, true
	defer func() { r.inLink, r.inCopy = false, false }()
	return r.html(n)
}

func (r *renderer) heading(h *markdown.Heading) {
	tag, id := "h"+strconv.Itoa(h.Level), r.id(h.Target)
	r.open(tag, h, id, "", "")
	r.wrap(sectionNumber(h.Target.Number), h, "</"+tag+">\n")
	if h.Depth == 0 || h.Depth > r.chapter.ContentsDepth || h.Unlisted {
		return
	}
	depth := 1
	if n := len(r.page.Contents); n > 0 {
		depth = min(h.Depth, r.page.Contents[n-1].Depth+1)
	}
	r.page.Contents = append(r.page.Contents, Entry{Depth: depth, ID: id, Number: h.Target.Number, Title: r.copyOf(h)})
}

// passages gathers the text under each heading of the outline.
func (r *renderer) passages() {
	passage := Passage{ID: r.page.ID, Title: r.page.TitleText}
	var texts []string
	finish := func() {
		passage.Text, texts = strings.Join(texts, " "), nil
		r.page.Passages = append(r.page.Passages, passage)
	}
	var walk func(parent ast.Node)
	walk = func(parent ast.Node) {
		for n := range markdown.Children(parent) {
			if h, ok := n.(*markdown.Heading); ok && h.Depth > 0 {
				finish()
				passage = Passage{ID: r.id(h.Target), Title: r.plain(h)}
			} else if div, ok := n.(*markdown.Div); ok && div.Role == markdown.Plain {
				walk(div)
			} else if text := r.doc.Plain(n, r.searchText); text != "" {
				texts = append(texts, text)
			}
		}
	}
	walk(r.doc.Root)
	finish()
}

func (r *renderer) plain(n ast.Node) string { return r.doc.Plain(n, r.computedText) }

func (r *renderer) valueText(n ast.Node) (string, bool) {
	v, ok := n.(*markdown.Value)
	if !ok {
		return "", false
	}
	if v.Run == nil {
		return v.Code, true
	}
	return r.host.ValueText(v.Run), true
}

func (r *renderer) computedText(n ast.Node) (string, bool) {
	switch n := n.(type) {
	case *markdown.Reference:
		if n.Target == nil {
			return "@" + n.Label, true
		}
		return r.referenceText(n) + n.Tail, true
	case *markdown.Separator:
		return r.chapter.Lang.Say(", "), true
	case *markdown.Citation:
		return r.shown[n], true
	}
	return r.valueText(n)
}

// searchText leaves out displayed formulas, and takes in footnotes and printed Markdown.
func (r *renderer) searchText(n ast.Node) (string, bool) {
	switch n := n.(type) {
	case *markdown.Formula:
		return " ", n.Display
	case *markdown.NoteRef:
		if n.Note.First == n {
			return " " + r.doc.Plain(n.Note, r.searchText) + " ", true
		}
	case *markdown.Cell:
		if printed, ok := r.shown[n]; ok {
			return r.plain(n) + " " + printed, true
		}
	}
	return r.computedText(n)
}

// textOf strips the tags from HTML that the host or we wrote, in which a bare < or > is always a tag's.
func textOf(markup string) string {
	var text strings.Builder
	for markup != "" {
		before, tag, _ := strings.Cut(markup, "<")
		text.WriteString(before)
		_, markup, _ = strings.Cut(tag, ">")
	}
	return html.UnescapeString(text.String())
}
