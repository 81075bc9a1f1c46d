package markdown

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"litreport/internal/diag"
)

// divParser reads the fences of a div; role.go says what a div means.
type divParser struct{}

func (divParser) Trigger() []byte { return []byte{':'} }

func (divParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	p, line := stateOf(pc), currentLine(reader)
	colons := runLength(line.text, ':')
	if colons < 3 {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	if line = p.withoutComments(line); bytes.Contains(line.text, []byte(commentOpener)) {
		p.failOpenComment(line.offset(0))
	}
	rest := line.slice(colons, max(colons, len(bytes.TrimRight(line.text, ":")))).trimmed()
	if len(rest.text) == 0 {
		p.fences.Add(diag.Warnf(p.doc.pos(line.offset(0)), "this ::: closes no div").WithHint("a div opens with attributes, as in ::: {.callout-note}"))
		return &included{}, parser.NoChildren
	}
	a, length := scanAttrs(rest, true)
	if !bytes.ContainsAny(rest.text, blanks+"{}=") {
		a, length = &Attrs{Classes: []string{string(bytes.TrimPrefix(rest.text, []byte(".")))}, offset: rest.offset(0)}, len(rest.text)
	}
	switch {
	case a == nil:
		p.failAttrs(rest.offset(0))
		a = &Attrs{}
	case length < len(rest.text):
		p.object(rest.from(length).trimmed().offset(0), "start the div's content on the next line", "text follows the attributes of a div")
	}
	p.markNotes(a)
	return withAttrs(&Div{open: true, end: line.offset(len(line.text))}, a), parser.HasChildren
}

func (divParser) Continue(n ast.Node, reader text.Reader, pc parser.Context) parser.State {
	div, ok := n.(*Div)
	if !ok {
		return parser.Close
	}
	line, position := reader.PeekLine()
	div.end = position.Start
	indent, start := util.IndentWidth(line, reader.LineOffset())
	p, colons := stateOf(pc), runLength(line[start:], ':')
	if colons < 3 || len(p.withoutComments(currentLine(reader)).text) > colons || !p.closes(div, indent, position.Start, pc.OpenedBlocks()) {
		return parser.Continue | parser.HasChildren
	}
	div.open = false
	reader.AdvanceToEOL()
	return parser.Close
}

// closes reports whether the line of colons at offset is the div's own, and not that of a div, of code or of a comment inside it.
func (p *state) closes(div *Div, indent, offset int, opened []parser.Block) bool {
	for _, inner := range slices.Backward(opened) {
		switch inner := inner.Node.(type) {
		case *Div:
			return inner == div
		case *ast.FencedCodeBlock:
			return false
		case *ast.CodeBlock:
			if indent >= 4 {
				return false
			}
		case *ast.HTMLBlock:
			if p.followComment(inner); p.inComment {
				return false
			}
		case *ast.Paragraph:
			if inner.Lines().Len() > 0 && p.inDisplayMaths(inner, offset) && p.display.isComment {
				return false
			}
		}
	}
	return false
}

func (divParser) Close(n ast.Node, _ text.Reader, pc parser.Context) {
	div, ok := n.(*Div)
	if !ok || !div.open {
		return
	}
	p := stateOf(pc)
	fault := diag.Warnf(p.doc.pos(div.Pos()), "this div is never closed").WithHint("end it with a line of :::")
	if p.Lenient && len(p.includes.open) == 0 && is[*ast.Document](div.Parent()) {
		p.diags.Add(fault) // it ends with the chapter, as in Quarto, and so can hide only more
	} else {
		p.fences.Add(fault)
	}
}

func (divParser) CanInterruptParagraph() bool { return true }
func (divParser) CanAcceptIndentedLine() bool { return false }

// reportFences reports fences that do not pair up. Where there are editions they are errors,
// since the wrong text would be hidden.
func (p *state) reportFences() {
	for _, d := range p.fences {
		d.Warning = !p.hides && len(p.conditional) == 0
		p.diags.Add(d)
	}
}
