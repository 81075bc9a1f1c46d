package markdown

import "github.com/yuin/goldmark/ast"

// visitChildren visits each child in turn. A visit may replace or remove its own node.
func (p *state) visitChildren(parent ast.Node) {
	p.attachCaptions(parent)
	for child := range Children(parent) {
		p.visit(child)
	}
}

func (p *state) visit(n ast.Node) {
	outer := p.place
	defer func() { p.place = outer }()
	if c, ok := p.conditional[n]; ok {
		p.enter(c)
	}
	if formats, ok := p.formats[n]; ok {
		defer p.enterFormats(n, formats)()
	}
	if hasAttrs(n) {
		defer p.fillInAttrs(AttrsOf(n)) // those that the visit leaves for the page
	}
	switch n := n.(type) {
	case *ast.Text:
		p.joinLines(n)
	case *ast.Paragraph, *ast.TextBlock:
		p.paragraph(n)
	case *ast.Heading:
		p.heading(replace(n, &Heading{Level: n.Level}))
	case *ast.FencedCodeBlock:
		p.fence(n)
	case *ast.HTMLBlock:
		p.htmlBlock(n)
	case *ast.RawHTML:
		p.rawHTML(n, string(n.Segments.Value(p.doc.Source)))
	case *ast.Link:
		p.link(n)
	case *ast.Image:
		p.image(n)
	case *ast.Blockquote, *ast.List:
		p.place.nested = true
		p.visitChildren(n)
	case visitor:
		n.visit(p)
	default:
		p.visitChildren(n)
	}
}

// A visitor is a node of our own that has more to do than to visit its children.
type visitor interface{ visit(p *state) }

func (p *state) paragraph(n ast.Node) {
	if p.takePause(n) || p.takeEmbeds(n) {
		return
	}
	for _, piece := range p.splitAtFigures(n) {
		p.plainParagraph(piece)
	}
}

func (p *state) plainParagraph(n ast.Node) {
	if figures := p.figures(n); figures != nil {
		for _, figure := range figures {
			p.visit(figure)
		}
		return
	}
	p.visitChildren(n)
	// Definitions of macros, and spans that the edition hides, leave nothing behind.
	if is[*ast.Paragraph](n) && p.onlySpace(n) {
		remove(n)
	}
}

func (p *state) onlySpace(n ast.Node) bool {
	for child := range Children(n) {
		if !p.isSpace(child) {
			return false
		}
	}
	return true
}

func (p *state) isSpace(n ast.Node) bool {
	t, ok := n.(*ast.Text)
	return ok && skip(p.doc.Source[:t.Segment.Stop], t.Segment.Start, isBlank) == t.Segment.Stop
}
