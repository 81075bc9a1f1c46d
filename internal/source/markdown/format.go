package markdown

import (
	"cmp"
	"maps"
	"slices"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/diag"
)

// A chapter is parsed once for each format of a build. Every parse visits the content of all those formats and of the web's,
// so each finds the same cells and gives the same numbers, and only then drops what its own format does not show.
// What the web does not show counts as conditional content, and so changes no name or number of the rest.

// The formats that a condition can tell apart.
const (
	HTML   = "html"
	Slides = "revealjs"
	PDF    = "pdf"
	Word   = "docx"
)

// IsOnWeb reports whether a format is read in a browser. A book that names none is.
func IsOnWeb(format string) bool { return format == "" || format == HTML || format == Slides }

// formatNames gives the formats that each of Quarto's names stands for. Any other name, such as epub, stands for itself.
var formatNames = map[string][]string{
	"html": {HTML, Slides}, "html4": {HTML, Slides}, "html5": {HTML, Slides}, "html:js": {HTML, Slides},
	"revealjs": {Slides},
	"pdf":      {PDF}, "latex": {PDF}, "typst": {PDF},
	"docx": {Word},
}

func (p *state) checkFormat(name string, pair Attr) {
	if formatNames[name] != nil || slices.Contains([]string{"odt", "rtf", "pptx"}, name) {
		return
	}
	if hint := diag.DidYouMean(name, slices.Sorted(maps.Keys(formatNames))); hint != "" {
		p.fail(pair.valueOffset, hint, "unknown format %q", name)
	}
}

// allFormats returns those of the build, after the one that the chapter has on the web.
func (o Options) allFormats() []string {
	if len(o.Formats) == 0 {
		return []string{HTML}
	}
	return o.Formats
}

func (o Options) webFormat() string { return o.allFormats()[0] }

func (o Options) format() string { return cmp.Or(o.Format, o.webFormat()) }

// formatsShowing returns those among formats in which this edition shows what has the attributes.
func (p *state) formatsShowing(a *Attrs, formats []string) []string {
	return slices.DeleteFunc(slices.Clone(formats), func(format string) bool { return !p.showsIn(a, format) })
}

// isElsewhere reports whether only other formats show the place.
func (p *state) isElsewhere() bool { return !slices.Contains(p.place.formats, p.format()) }

// enterFormats narrows the place to the formats that show n. Call the result once n is visited.
func (p *state) enterFormats(n ast.Node, formats []string) (leave func()) {
	p.place.formats = formats
	if !p.isElsewhere() {
		return func() {}
	}
	parent, before, after := n.Parent(), n.PreviousSibling(), n.NextSibling()
	macros, defined := len(p.doc.Macros), maps.Clone(p.macros)
	return func() {
		// The visit may have put other nodes in the place of n.
		first := parent.FirstChild()
		if before != nil {
			first = before.NextSibling()
		}
		for node := first; node != nil && node != after; node = node.NextSibling() {
			p.elsewhere = append(p.elsewhere, node)
		}
		// The web's macros hold on paper too, since authors define them there for want of LaTeX's preamble.
		if !slices.Contains(formats, p.webFormat()) {
			p.doc.Macros, p.macros = p.doc.Macros[:macros], defined
		}
	}
}

// dropOtherFormats removes what only other formats show, but for its cells, and the targets and notes that await their numbers.
func (p *state) dropOtherFormats() {
	if p.elsewhere == nil {
		return
	}
	for _, n := range p.elsewhere {
		if parent := n.Parent(); parent != nil {
			remove(n)
			if is[*ast.Paragraph](parent) && parent.Parent() != nil && p.onlySpace(parent) {
				remove(parent)
			}
		}
	}
	d, shown := p.doc, nodeSet{}
	if d.TitleHeading != nil {
		shown.add(d.TitleHeading)
	}
	for _, part := range d.FooterPhrases {
		shown.add(part)
	}
	if d.SubtitlePhrase != nil {
		shown.add(d.SubtitlePhrase)
	}
	shown.add(d.Root)
	for _, note := range d.Notes {
		note.First, _ = shown[note].(*NoteRef)
	}
	d.Embeds = among(shown, d.Embeds)
	d.Formulas, d.Images, d.Links = among(shown, d.Formulas), among(shown, d.Images), among(shown, d.Links)
	d.References, d.Verdicts, d.Cited = among(shown, d.References), among(shown, d.Verdicts), among(shown, d.Cited)
}

// A nodeSet holds nodes, each with the one through which it was first reached.
type nodeSet map[ast.Node]ast.Node

// add takes in n and all that it shows.
func (s nodeSet) add(n ast.Node) { s.reach(n, n) }

func (s nodeSet) reach(n, from ast.Node) {
	if s[n] != nil {
		return
	}
	s[n] = from
	var images []*Image
	switch n := n.(type) {
	case *NoteRef:
		s.reach(n.Note, n)
	case *Raw:
		images = n.Images
	case *Heading:
		images = n.backgrounds
	case *Formula:
		for _, part := range n.parts {
			s[part.ref] = n
		}
	}
	for _, image := range images {
		s[image] = n
	}
	for child := range Children(n) {
		s.reach(child, n)
	}
}

func among[T ast.Node](s nodeSet, nodes []T) []T {
	return slices.DeleteFunc(slices.Clone(nodes), func(n T) bool { return s[n] == nil })
}
