package html

import (
	"fmt"
	"html"
	"strconv"
	"strings"

	"litreport/internal/weave"
	"litreport/internal/write/highlight"
	"litreport/internal/write/memo"
	"litreport/internal/write/slides"
)

func (p *page) blocks(blocks []weave.Block) {
	if p.Deck != nil {
		blocks = slides.Steps(blocks)
	}
	for i, b := range blocks {
		p.block(b)
		if text, ok := b.(*weave.Paragraph); ok && text.Tight && len(text.Content) > 0 && i+1 < len(blocks) {
			p.write("\n")
		}
	}
}

func (p *page) block(b weave.Block) {
	switch b := b.(type) {
	case *weave.Paragraph:
		if b.Tight {
			p.inlines(b.Content)
		} else {
			p.wrap("<p>", b.Content, "</p>\n")
		}
	case *weave.Picture:
		p.inlines(b.Content)
	case *weave.RawBlock:
		p.raw(b.Raw)
	case *weave.Heading:
		tag := "h" + strconv.Itoa(b.Level)
		p.open(tag, b.Attrs, "", "")
		p.wrap(sectionNumber(b.Number), b.Content, "</"+tag+">\n")
	case *weave.Rule:
		p.write("<hr>\n")
	case *weave.Quote:
		p.enclose("<blockquote>\n", b.Content, "</blockquote>\n")
	case *weave.List:
		p.list(b)
	case *weave.Definitions:
		p.definitions(b)
	case *weave.Listing:
		p.listing(b)
	case *weave.Table:
		p.typedTable(b)
	case *weave.Div:
		if p.Deck != nil {
			p.slideDiv(b)
		} else {
			p.div(b)
		}
	case *weave.Embed:
		p.embed(b)
	case *weave.Float:
		p.float(b)
	case *weave.Theorem:
		p.theorem(b)
	case *weave.Solution:
		p.solution(b)
	case *weave.Callout:
		p.callout(b)
	case *weave.Tab:
		p.tab(b)
	case *weave.Bibliography:
		p.bibliography(b)
	case *weave.Cell:
		p.enclose("<div class=\"cell\">\n", b.Content, "</div>\n")
	case *weave.CellCode:
		p.cellCode(b)
	case *weave.Claim:
		p.claim(b)
	case *weave.Output:
		p.enclose(`<div class="cell-output">`, b.Content, "</div>\n")
	default:
		p.output(b)
	}
}

func sectionNumber(number string) string {
	if number == "" {
		return ""
	}
	return `<span class="header-section-number">` + escape(number) + "</span> "
}

func (p *page) list(l *weave.List) {
	tag := "ul"
	if l.Ordered {
		tag = "ol"
	}
	p.write("<", tag, attribute("type", l.Numbering))
	if l.Ordered && l.Start != 1 {
		p.write(attribute("start", strconv.Itoa(l.Start)))
	}
	p.write(">\n")
	for _, item := range l.Items {
		if p.incremental {
			p.write(`<li class="fragment">`)
		} else {
			p.write("<li>")
		}
		if len(item) > 0 && !isTight(item[0]) {
			p.write("\n")
		}
		p.enclose("", item, "</li>\n")
	}
	p.write("</", tag, ">\n")
}

func isTight(b weave.Block) bool {
	text, ok := b.(*weave.Paragraph)
	return ok && text.Tight
}

func (p *page) definitions(d *weave.Definitions) {
	p.write("<dl>\n")
	for _, item := range d.Items {
		switch {
		case item.IsTerm:
			p.wrap("<dt>", item.Term, "</dt>\n")
		case item.Tight:
			p.enclose("<dd>", item.Description, "</dd>\n")
		default:
			p.enclose("<dd>\n", item.Description, "</dd>\n")
		}
	}
	p.write("</dl>\n")
}

func (p *page) listing(l *weave.Listing) {
	if l.FileName != "" {
		p.write(`<div class="listing"><div class="listing-name">`, escape(l.FileName), "</div>\n")
		defer p.write("</div>\n")
	}
	p.code(l.Code, l.Language)
	p.write("\n")
}

func (p *page) code(code, language string) {
	marked, _ := p.pack.Get(memo.Key("code", code, language), func() (string, error) {
		return highlight.HTML(strings.TrimSuffix(code, "\n"), language), nil
	})
	p.write(`<pre class="code"><code`)
	if language != "" {
		p.write(` class="language-`, html.EscapeString(language), `"`)
	}
	p.write(">", marked, "</code></pre>")
}

func (p *page) footnotes() {
	if len(p.Notes) == 0 {
		return
	}
	p.write(`<section class="footnotes" role="doc-endnotes">`, "\n<ol>\n")
	for _, note := range p.Notes {
		p.write("<li", attribute("id", p.noteID("fn", note)), `><span class="footnote-number">`, note.Number, "</span>\n")
		text, inParagraph := strings.CutSuffix(p.capture(func() { p.blocks(note.Content) }), "</p>\n")
		if !inParagraph {
			text += "<p>"
		}
		p.write(text, ` <a class="footnote-back"`, attribute("href", "#"+p.noteID("fnref", note)),
			` role="doc-backlink" aria-label="`, p.say("Back to the text"), "\">↩\ufe0e</a></p>\n</li>\n")
	}
	p.write("</ol>\n</section>\n")
}

func (p *page) bibliography(b *weave.Bibliography) {
	p.open("div", b.Attrs, "references", "")
	p.enclose("\n", b.Content, "")
	p.listWorks(b.Works)
	p.write("</div>\n")
}

// ownWorks lists the works that end a chapter. On one page, the last chapter takes them all.
func (p *page) ownWorks() {
	if !p.out.onePage {
		p.listWorks(p.Works)
	} else if p.book.WorksPage == "" && p == p.pages[len(p.pages)-1] {
		p.listWorks(p.book.Works)
	}
}

func (p *page) listWorks(works []weave.Work) {
	for _, work := range works {
		p.wrap(fmt.Sprintf(`<p class="reference" id="%s">`, html.EscapeString(workID(work.Key))), work.Content, "</p>\n")
	}
}
