package prose

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	goldmark "github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"

	"litreport/internal/diag"
	"litreport/internal/source/book"
	"litreport/internal/source/markdown"
)

type renderer struct {
	Options
	book    *book.Book
	chapter *book.Chapter
	// doc is the chapter's, or else the output of an asis cell.
	doc  *markdown.Document
	host Host

	out    *buffer
	page   *Page
	diags  diag.List
	refers map[string]bool
	// shown holds the plain text of citations and of asis cells, for searching.
	shown map[ast.Node]string
	// inLink is set where the text is, or will be, inside a link. inCopy is set where it repeats a heading.
	inLink, inCopy bool
}

// buffer lets goldmark write to memory.
type buffer struct{ bytes.Buffer }

// buffers are used again, since growing one for each chapter is slow.
var buffers = sync.Pool{New: func() any { return new(buffer) }}

func (*buffer) Buffered() int { return 0 }
func (*buffer) Flush() error  { return nil }

// commonMark holds goldmark's renderers, by the kind of node.
type commonMark map[ast.NodeKind]goldmark.NodeRendererFunc

func (c commonMark) Register(kind ast.NodeKind, render goldmark.NodeRendererFunc) { c[kind] = render }

var standard = sync.OnceValue(func() commonMark {
	c := commonMark{}
	html.NewRenderer(html.WithUnsafe()).RegisterFuncs(c)
	extension.NewDefinitionListHTMLRenderer().RegisterFuncs(c)
	return c
})

func (r *renderer) node(n ast.Node) {
	switch n := n.(type) {
	case *markdown.Heading:
		r.heading(n)
	case *markdown.Div:
		r.div(n)
	case *markdown.Cell:
		r.cell(n)
	case *markdown.Table:
		r.table(n)
	case *markdown.LetteredList:
		r.letteredList(n)
	case *markdown.Listing:
		r.listing(n)
	case *ast.CodeBlock:
		r.write(r.host.Code(string(n.Lines().Value(r.doc.Source)), ""), "\n")
	case *markdown.Phrase: // shown by its parent
	default:
		if !r.inline(n) {
			r.standard(n)
		}
	}
}

func (r *renderer) standard(n ast.Node) {
	render := standard()[n.Kind()]
	if render == nil {
		r.children(n)
		return
	}
	if status, _ := render(r.out, r.doc.Source, n, true); status != ast.WalkSkipChildren {
		r.children(n)
	}
	_, _ = render(r.out, r.doc.Source, n, false)
}

func (r *renderer) children(n ast.Node) {
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		r.node(child)
	}
}

func (r *renderer) wrap(before string, n ast.Node, after string) {
	r.write(before)
	r.children(n)
	r.write(after)
}

func (r *renderer) write(html ...string) {
	for _, piece := range html {
		r.out.WriteString(piece)
	}
}

// capture returns what write writes, and keeps it off the page.
func (r *renderer) capture(write func()) string {
	start := r.out.Len()
	write()
	html := string(r.out.Bytes()[start:])
	r.out.Truncate(start)
	return html
}

func (r *renderer) html(n ast.Node) string { return r.capture(func() { r.children(n) }) }

func (r *renderer) say(english string, args ...any) string {
	return escape(strings.TrimSpace(r.chapter.Lang.Say(english, args...)))
}

func escape(text string) string { return string(util.EscapeHTML([]byte(text))) }

// attribute returns name="value" after a space, or nothing for an empty value.
func attribute(name, value string) string {
	if value == "" {
		return ""
	}
	return " " + name + `="` + escape(value) + `"`
}

// open writes a start tag with the given id, classes and style, and the classes and attributes that the author gave n.
func (r *renderer) open(tag string, n ast.Node, id, classes, style string, more ...string) {
	a := markdown.AttrsOf(n)
	all := slices.Compact(strings.Fields(classes))
	for _, class := range a.Classes {
		if !slices.Contains(all, class) {
			all = append(all, class)
		}
	}
	r.write("<", tag, attribute("id", id), attribute("class", strings.Join(all, " ")))
	r.write(more...)
	for _, pair := range a.Pairs {
		switch isSize := pair.Key == "width" || pair.Key == "height"; {
		case pair.Key == "style":
			style += strings.TrimSuffix(strings.TrimSpace(pair.Value), ";") + ";"
		case isSize && (tag != "img" || strings.Trim(pair.Value, "0123456789") != ""):
			style += pair.Key + ":" + pair.Value + ";"
		case pair.IsHTML():
			r.write(" ", escape(pair.Key), `="`, escape(pair.Value), `"`)
		default:
			r.write(attribute("data-"+escape(pair.Key), pair.Value))
		}
	}
	r.write(attribute("style", strings.TrimSuffix(style, ";")), ">")
}
