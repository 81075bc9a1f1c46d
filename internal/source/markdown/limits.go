package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

const (
	// maxNesting bounds blocks within blocks, where a list and its item count as two, and brackets within brackets.
	maxNesting = 100
	// Each mark, such as * or [, may cost a search through its paragraph, so their product is bounded.
	maxEffort = 100_000_000
	// maxDefinitions bounds a paragraph of link definitions, which goldmark reads in quadratic time.
	maxDefinitions = 2000
	// How far the end of a command's argument, and of a macro's definition, is sought.
	maxArgument = 500
	maxMacro    = 5000
	// maxHints is the number of faults after which no more names are searched for a likely spelling.
	maxHints = 100
)

// guard stands before every block parser. It keeps lines of display maths and of dashed tables from being read as headings or lists,
// and refuses to nest without end.
type guard struct{ parser.BlockParser }

func (g guard) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	p := stateOf(pc)
	_, position := reader.Position()
	last, inParagraph := pc.LastOpenedBlock().Node.(*ast.Paragraph)
	if inParagraph && p.continues(last, parent, position.Start) {
		return nil, parser.NoChildren
	}
	if !inParagraph && parent.Kind() != ast.KindList && g.Trigger() != nil && p.opensDashedTable(position.Start) {
		return nil, parser.NoChildren
	}
	// goldmark counts on a list's having items.
	if len(pc.OpenedBlocks()) >= maxNesting && parent.Kind() != ast.KindList && g.Trigger() != nil && depth(parent) >= maxNesting {
		if !p.tooDeep {
			p.fail(position.Start, "", "blocks are nested more than %d deep", maxNesting)
		}
		p.tooDeep = true
		return nil, parser.NoChildren
	}
	return g.BlockParser.Open(parent, reader, pc)
}

func (g guard) Continue(n ast.Node, reader text.Reader, pc parser.Context) parser.State {
	p := stateOf(pc)
	line, position := reader.PeekLine()
	if is[*ast.Paragraph](n) && util.IsBlank(line) && (p.dashed.holds(n, position.Start) || p.inDisplayMaths(n, position.Start)) {
		return parser.Continue | parser.NoChildren
	}
	return g.BlockParser.Continue(n, reader, pc)
}

// Close cuts the comments of a heading, which no transformer sees.
func (g guard) Close(n ast.Node, reader text.Reader, pc parser.Context) {
	g.BlockParser.Close(n, reader, pc)
	if p := stateOf(pc); is[*ast.Heading](n) && !p.printed {
		p.cutComments(n)
	}
}

// continues reports whether the line at offset belongs to a paragraph, whatever it starts with. Maths in a list may be
// typed at the margin, but goldmark counts on a list's having items.
func (p *state) continues(paragraph, parent ast.Node, offset int) bool {
	if paragraph.Parent() == parent {
		return p.inDisplayMaths(paragraph, offset) || p.inDashedTable(paragraph, offset)
	}
	return paragraph.Parent() != nil && parent.Kind() != ast.KindList && !is[*LetteredList](parent) && p.inDisplayMaths(paragraph, offset)
}

func depth(n ast.Node) int {
	levels := 0
	for ; n.Parent() != nil; n = n.Parent() {
		levels++
	}
	return levels
}

func (p *state) checkEffort(rest excerpt) (ast.Node, int) {
	if p.run.marks++; p.run.marks <= maxEffort/len(p.run.whole.text) {
		return nil, 0
	}
	p.fail(p.run.whole.offset(0), "split it with blank lines", "this paragraph holds too much markup for its length")
	return &Literal{}, len(rest.text)
}
