package prose

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/source/markdown"
)

func (r *renderer) div(d *markdown.Div) {
	r.previewed(func() {
		switch d.Role {
		case markdown.Float:
			r.floatDiv(d)
		case markdown.Theorem, markdown.Proof:
			r.theorem(d)
		case markdown.Solution:
			r.solution(d)
		case markdown.Callout:
			r.callout(d)
		case markdown.Tab:
			r.tab(d)
		case markdown.Bibliography:
			r.open("div", d, "refs", "references", "")
			r.wrap("\n", d, r.host.References()+"</div>\n")
		default:
			classes, style := grid(d.Columns)
			r.open("div", d, r.id(d.Target), classes, style)
			r.wrap("\n", d, "</div>\n")
		}
	}, d.Target)
}

func grid(columns int) (class, style string) {
	if columns == 0 {
		return "", ""
	}
	return "layout", "--columns:" + strconv.Itoa(columns) + ";"
}

func (r *renderer) inGrid(columns int, content func()) {
	if class, style := grid(columns); class != "" {
		r.write(`<div class="`, class, `" style="`, strings.TrimSuffix(style, ";"), "\">\n")
		defer r.write("</div>\n")
	}
	content()
}

// A float is a figure, a table or a listing, with its number and caption.
type float struct {
	node    ast.Node // whose attributes it takes
	kind    markdown.Kind
	target  *markdown.Target
	letter  string // of a part
	caption *markdown.Phrase
	align   string
}

func (r *renderer) floatDiv(d *markdown.Div) {
	f := float{node: d, kind: d.Shows, target: d.Target, caption: d.Caption, align: d.Align}
	r.float(f, func() { r.inGrid(d.Columns, func() { r.children(d) }) })
}

func (r *renderer) float(f float, content func()) {
	classes := "float float-" + f.kind.Prefix
	if f.target != nil {
		f.letter = f.target.Letter
	}
	if f.letter != "" {
		classes += " subfloat"
	}
	if f.align == "left" || f.align == "right" {
		classes += " align-" + f.align
	}
	r.open("figure", f.node, r.id(f.target), classes, "")
	r.write("\n")
	if f.kind.Prefix == "fig" {
		content()
		r.caption(f)
	} else {
		r.caption(f)
		content()
	}
	r.write("</figure>\n")
}

func (r *renderer) caption(f float) {
	label, separator := f.letter, " "
	if label == "" && f.target != nil && f.target.Number != "" {
		label, separator = escape(r.book.Name(f.target, r.chapter.Lang)), r.chapter.Lang.Say(": ")
	}
	captioned := f.caption != nil && f.caption.HasChildren()
	if label == "" && !captioned {
		return
	}
	r.write("<figcaption>")
	if label != "" {
		if captioned {
			label += separator
		}
		bare := strings.TrimSuffix(label, " ")
		r.write(`<span class="caption-label">`, bare, "</span>", label[len(bare):])
	}
	if captioned {
		r.children(f.caption)
	}
	r.write("</figcaption>\n")
}

// boxTitle returns "Theorem 1.2 (Title)", less what the div lacks.
func (r *renderer) boxTitle(d *markdown.Div) string {
	number := ""
	if d.Target != nil {
		number = d.Target.Number
	}
	title := r.say(d.Shows.Name+" %s", number)
	if d.Title != nil {
		title += strings.Replace(r.chapter.Lang.Say(" (%s)"), "%s", r.html(d.Title), 1)
	}
	return title
}

// theorem runs the title into the first paragraph.
func (r *renderer) theorem(d *markdown.Div) {
	classes, title := "theorem "+strings.ToLower(d.Shows.Name), `<span class="theorem-title">`+r.boxTitle(d)+"</span>"
	if d.Role == markdown.Proof {
		classes, title = "proof", `<span class="proof-title">`+r.boxTitle(d)+r.chapter.Lang.Say(".")+"</span>"
	}
	r.open("div", d, r.id(d.Target), classes, "")
	r.write("\n<p>", title)
	body, startsWithText := strings.CutPrefix(r.html(d), "<p>")
	if startsWithText {
		r.write(" ")
	} else {
		r.write("</p>\n")
	}
	r.write(body, "</div>\n")
}

func openAttribute(open bool) string {
	if open {
		return " open"
	}
	return ""
}

func (r *renderer) solution(d *markdown.Div) {
	r.open("details", d, r.id(d.Target), "solution", "", openAttribute(d.Open))
	r.wrap("\n<summary>"+r.boxTitle(d)+"</summary>\n", d, "</details>\n")
}

func (r *renderer) callout(d *markdown.Div) {
	classes := "callout callout-" + strings.ToLower(d.Shows.Name) + " callout-style-" + d.Appearance
	if d.NoIcon {
		classes += " no-icon"
	}
	title := r.say(d.Shows.Name+" %s", "")
	if d.Title != nil {
		title = r.html(d.Title)
	}
	if d.Target != nil && d.Target.Number != "" {
		if name := escape(r.book.Name(d.Target, r.chapter.Lang)); d.Title == nil {
			title = name
		} else {
			title = name + r.chapter.Lang.Say(": ") + title
		}
	}
	box, head := "div", "div"
	if d.Folds {
		box, head = "details", "summary"
	}
	r.open(box, d, r.id(d.Target), classes, "", openAttribute(d.Open))
	r.write("\n<", head, ` class="callout-title">`, title, "</", head, ">\n")
	r.wrap("<div class=\"callout-body\">\n", d, "</div>\n</"+box+">\n")
}

func (r *renderer) tab(d *markdown.Div) {
	classes := "tab-pane"
	if d.Open {
		classes += " active"
	}
	r.open("div", d, r.id(d.Target), classes, "")
	r.wrap("\n<p class=\"tab-title\">", d.Title, "</p>\n")
	r.wrap("", d, "</div>\n")
}

func (r *renderer) letteredList(l *markdown.LetteredList) {
	r.write("<ol", attribute("type", l.Style))
	if l.Start != 1 {
		r.write(attribute("start", strconv.Itoa(l.Start)))
	}
	r.wrap(">\n", l, "</ol>\n")
}

func (r *renderer) listing(l *markdown.Listing) {
	if l.FileName != "" {
		r.write(`<div class="listing"><div class="listing-name">`, escape(l.FileName), "</div>\n")
		defer r.write("</div>\n")
	}
	r.write(r.host.Code(l.Code, l.Language), "\n")
}

func (r *renderer) table(t *markdown.Table) {
	r.write(`<div class="table-scroll" tabindex="0"><table class="table">`, "\n")
	if t.Widths != nil {
		r.write("<colgroup>")
		for _, width := range t.Widths {
			r.write(`<col style="width:`, strconv.FormatFloat(width, 'g', -1, 64), `%">`)
		}
		r.write("</colgroup>\n")
	}
	header := t.FirstChild()
	for cell := range markdown.Children(header) {
		if cell.HasChildren() {
			r.write("<thead>\n")
			r.row(t, header, true)
			r.write("</thead>\n")
			break
		}
	}
	r.write("<tbody>\n")
	for row := header.NextSibling(); row != nil; row = row.NextSibling() {
		r.row(t, row, false)
	}
	r.write("</tbody>\n</table></div>\n")
}

func (r *renderer) row(t *markdown.Table, row ast.Node, isHeader bool) {
	r.write("<tr>")
	for i, cell := 0, row.FirstChild(); cell != nil; i, cell = i+1, cell.NextSibling() {
		tag, attributes := "td", ""
		if isHeader && cell.HasChildren() {
			tag, attributes = "th", ` scope="col"`
		}
		if t.Align[i] != "" {
			attributes += ` class="align-` + t.Align[i] + `"`
		}
		r.wrap("<"+tag+attributes+">", cell, "</"+tag+">")
	}
	r.write("</tr>\n")
}
