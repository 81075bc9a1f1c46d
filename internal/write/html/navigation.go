package html

import (
	"html"
	"html/template"
	"strings"
)

// A longer book's sidebar lists only the chapters near the current one, or its pages would grow with the square
// of its length. The front page lists them all.
const mostInSidebar = 60

// navigation holds the book's list of chapters in pieces.
type navigation struct {
	// groups holds the title of each chapter's part; links holds what follows "<a".
	groups, links []string
	opensPart     []bool
	all           string // a link to the whole list
	decks         string // the items that end the list
}

func (s *site) navigation() *navigation {
	n := &navigation{}
	n.all = `<li class="all"><a href="` + frontPage + `#report--contents">` + s.book.Lang.Say("All chapters") + " …</a></li>\n"
	for _, p := range s.pages {
		group, id := p.Part, ""
		if p.Appendix {
			group = s.book.Lang.Say("Appendices")
		}
		if s.out.onePage {
			id = s.id(p.Heading.Anchor)
		}
		n.groups, n.opensPart = append(n.groups, group), append(n.opensPart, p.OpensPart)
		n.links = append(n.links, ` href="`+s.out.link(p.Page, id)+`">`+numbered(p.Number, p.name)+"</a>")
	}
	if s.book.Decks != nil {
		n.decks = `<li class="part">` + s.book.Lang.Say("Slides") + "</li>"
	}
	for _, deck := range s.book.Decks {
		n.decks += "<li><a" + attribute("href", deck.Address) + ">" + numbered("", escape(deck.Title)) + "</a></li>\n"
	}
	return n
}

// around lists the chapters for the sidebar of one of them, or of a page that is none.
func (n *navigation) around(current int) template.HTML {
	first := 0
	if current < len(n.links) {
		first = max(0, min(current-mostInSidebar/2, len(n.links)-mostInSidebar))
	}
	return n.list(first, min(first+mostInSidebar, len(n.links)), current)
}

func (n *navigation) list(first, end, current int) template.HTML {
	var out strings.Builder
	out.WriteString(`<ol class="chapter-list">`)
	if first > 0 {
		out.WriteString(n.all)
	}
	for i := first; i < end; i++ {
		switch {
		case n.opensPart[i]:
			out.WriteString(`<li class="part">`)
		case i > first && n.groups[i] == n.groups[i-1] || i == first && n.groups[i] == "":
			out.WriteString("<li>")
		case n.groups[i] == "":
			out.WriteString(`<li class="apart">`)
		default:
			out.WriteString(`<li class="part">` + html.EscapeString(n.groups[i]) + "</li><li>")
		}
		out.WriteString("<a")
		if i == current {
			out.WriteString(` aria-current="page"`)
		}
		out.WriteString(n.links[i] + "</li>\n")
	}
	if end < len(n.links) {
		out.WriteString(n.all)
	}
	return template.HTML(out.String() + n.decks + "</ol>")
}

// listContents lists the page's headings, nested by depth.
func (p *page) listContents() {
	depth := 0
	for _, entry := range p.Contents {
		if entry.Depth > depth {
			p.write("<ol>")
		} else {
			p.write(strings.Repeat("</li></ol>", depth-entry.Depth), "</li>\n")
		}
		depth = entry.Depth
		p.write(`<li><a href="#`, html.EscapeString(p.id(entry.To)), `">`, numbered(entry.Number, p.html(entry.Name)), "</a>")
	}
	p.write(strings.Repeat("</li></ol>", depth))
}
