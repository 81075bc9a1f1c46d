// Package prose writes what an author typed as HTML, and asks a Host for the rest.
//
// The markup, for a theme to style:
//
//	h2 > span.header-section-number              a heading; the heading itself has the id
//	span.math.inline, span.math.display          a formula
//	span.equation > .math.display + span.equation-number
//	a.xref[data-preview]                         a reference; data-preview is a key of its target page's Previews
//	figure.float.float-fig (-tbl, -lst)          with figcaption > span.caption-label; .subfloat inside another;
//	                                             .align-left or .align-right
//	div.layout[style="--columns:2"]              a grid of its children
//	div.table-scroll > table.table               a typed table; its cells have .align-left, .align-center or .align-right
//	div.cell > details.code-fold > summary       folded code; div.cell-code holds the listing, div.cell-output each output
//	div.listing > div.listing-name               a listing with a file name
//	.placeholder                                 a div, span or code that stands for what was not computed
//	div.claim[data-verdict] > div.claim-header (span.claim-title, the badge) + div.claim-statement + div.claim-evidence
//	div.theorem.lemma (…) span.theorem-title     also .definition, .example, .exercise, .remark, .algorithm
//	div.proof span.proof-title
//	details.solution > summary
//	.callout.callout-note.callout-style-default  a div, or details when it folds; .no-icon;
//	                                             holds .callout-title (a div or summary) and div.callout-body
//	div.panel-tabset[data-group] > div.tab-pane > p.tab-title
//	                                             all panes show until a script makes tabs; one pane is .active
//	a.footnote-ref > sup; section.footnotes > ol > li > span.footnote-number, a.footnote-back
//	div#refs.references                          around Host.References
package prose

import (
	"maps"
	"slices"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/diag"
	"litreport/internal/source/book"
)

// Options say how pages are put together.
type Options struct {
	// OnePage is for a whole book in one file: ids are unique across chapters, and links stay in the page.
	OnePage bool
}

// A Page is one rendered chapter.
type Page struct {
	// ID is the id that Heading carries.
	ID string
	// Heading is the h1 element with the chapter's number. It is not part of Body.
	Heading string
	// Title is HTML with no number, link or footnote, for use in a link. TitleText is plain.
	Title, TitleText string
	// Subtitle is HTML.
	Subtitle string
	Body     string
	Contents []Entry
	Passages []Passage
	// Previews holds the HTML of each equation, float, theorem and claim here that some chapter refers to, by label.
	Previews map[string]string
	// Statements holds each claim's statement, by label, as HTML like Title.
	Statements map[string]string
	// Refers lists the labels that this page refers to, each once.
	Refers []string
}

// An Entry is a heading in the page's contents. Depth starts at 1, and never rises by more than 1.
type Entry struct {
	Depth      int
	ID, Number string
	Title      string // HTML, as in Page
}

// A Passage is the plain text under one heading, for searching. The first is under the chapter's own heading.
type Passage struct {
	ID, Title, Text string
}

// Render writes one chapter. It changes nothing in the book, so chapters can be rendered at the same time, and again.
// The diagnostics concern the Markdown that cells printed, and captions that do not match a cell's outputs.
func Render(b *book.Book, chapter *book.Chapter, host Host, options Options) (*Page, diag.List) {
	r := &renderer{
		book: b, chapter: chapter, doc: chapter.Document, host: host, Options: options,
		page: &Page{Previews: map[string]string{}, Statements: map[string]string{}}, shown: map[ast.Node]string{}, refers: map[string]bool{},
	}
	r.out = buffers.Get().(*buffer)
	defer buffers.Put(r.out)
	r.out.Reset()
	r.title()
	r.page.Body = r.capture(func() {
		r.children(chapter.Root)
		r.footnotes()
	})
	r.page.Refers = slices.Sorted(maps.Keys(r.refers))
	r.passages()
	return r.page, r.diags
}
