package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// htmlParser reads Markdown between HTML tags, as Pandoc does. CommonMark would show it as typed up to the next blank line.
type htmlParser struct{ parser.BlockParser }

var htmlPatterns = sync.OnceValue(func() (patterns struct{ blockStart, tags, markup, verbatim, runEnd *regexp.Regexp }) {
	patterns.blockStart = regexp.MustCompile("^ {0,3}(?:```|~~~|:::|\\$\\$|\\\\begin\\{|!\\[|\\{\\{< *include|\\||(?:#+|[-*+]|1\\.) )")
	patterns.tags = regexp.MustCompile(`(?s)<!--.*?(?:-->|$)|<code.*?</code>|<[/a-zA-Z][^>]*>?`)
	patterns.markup = regexp.MustCompile("[$`@*]|\\][({]|\\[\\^|\\^\\[|\\{\\{<|\\\\(?:eq)?ref")
	patterns.verbatim = regexp.MustCompile(`(?i)<(?:pre|script|style|textarea|svg|math)\b`)
	patterns.runEnd = regexp.MustCompile(`(?is)<!--.*?-->|</(?:td|th|p|li|div|summary|caption)>`)
	return patterns
})

func endsAtBlankLine(n *ast.HTMLBlock) bool { return n.HTMLBlockType >= ast.HTMLBlockType6 }

// Open leaves a comment among the rows of a table to the table, which would otherwise end there.
func (h htmlParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if last, ok := pc.LastOpenedBlock().Node.(*ast.Paragraph); ok && last.Parent() == parent && currentLine(reader).hasPrefix(commentOpener) {
		if first := last.Lines().At(0); byteAt(reader.Source(), skip(reader.Source(), first.Start, isSpace)) == '|' {
			return nil, parser.NoChildren
		}
	}
	return h.BlockParser.Open(parent, reader, pc)
}

// followComment notes whether the block's last line so far leaves a comment open.
func (p *state) followComment(n *ast.HTMLBlock) {
	last := n.Lines().At(n.Lines().Len() - 1)
	line := last.Value(p.doc.Source)
	if opener := bytes.LastIndex(line, []byte(commentOpener)); opener >= 0 {
		p.inComment = commentLength(line[opener:]) == 0
	} else if bytes.Contains(line, []byte(commentCloser)) {
		p.inComment = false
	}
}

// Continue ends the HTML where a block of Markdown starts, but never inside a comment.
func (h htmlParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	p, n := stateOf(pc), node.(*ast.HTMLBlock)
	last := n.Lines().At(n.Lines().Len() - 1)
	if htmlPatterns().verbatim.Match(last.Value(p.doc.Source)) {
		p.verbatim = n
	}
	p.followComment(n)
	if _, line := reader.PeekLine(); p.inComment && (endsAtBlankLine(n) || n.HTMLBlockType == ast.HTMLBlockType2) {
		n.Lines().Append(line)
		reader.AdvanceToEOL()
		return parser.Continue | parser.NoChildren
	}
	if n.HTMLBlockType == ast.HTMLBlockType2 {
		return parser.Close
	}
	if line, _ := reader.PeekLine(); endsAtBlankLine(n) && p.verbatim != n && htmlPatterns().blockStart.Match(line) {
		return parser.Close
	}
	return h.BlockParser.Continue(n, reader, pc)
}

// Close makes running text of HTML that has markup between its tags, or after its comment.
func (htmlParser) Close(node ast.Node, _ text.Reader, pc parser.Context) {
	p, n, patterns := stateOf(pc), node.(*ast.HTMLBlock), htmlPatterns()
	// What follows would show, even if this block never does, as in a footnote that nothing refers to.
	if p.followComment(n); p.inComment && !n.HasClosure() {
		p.inComment = false
		p.openCommentBlock(n)
		return
	}
	p.inComment = false
	if !endsAtBlankLine(n) && n.HTMLBlockType != ast.HTMLBlockType2 {
		return
	}
	lines := text.NewSegments()
	lines.AppendAll(n.Lines().Sliced(0, n.Lines().Len()))
	if n.HasClosure() {
		lines.Append(n.ClosureLine)
	}
	markup := lines.Value(p.doc.Source)
	if patterns.verbatim.Match(markup) || !patterns.markup.Match(patterns.tags.ReplaceAll(markup, nil)) {
		return
	}
	for _, run := range p.splitRuns(lines) {
		var running ast.Node = ast.NewParagraph()
		if endsAtBlankLine(n) {
			running = ast.NewTextBlock()
		}
		running.SetLines(run)
		n.Parent().InsertBefore(n.Parent(), n, running)
	}
	remove(n)
}

// splitRuns cuts HTML after each cell, item and the like, so that no formula or emphasis runs from one into the next.
func (p *state) splitRuns(lines *text.Segments) []*text.Segments {
	whole := join(p.doc.Source, lines)
	var cuts []int
	for _, match := range htmlPatterns().runEnd.FindAllIndex(whole.text, -1) {
		if whole.text[match[0]+1] == '/' {
			cuts = append(cuts, whole.offset(match[1]-1)+1)
		}
	}
	runs := []*text.Segments{text.NewSegments()}
	add := func(start, stop int) {
		if start = skip(p.doc.Source[:stop], start, isBlank); start < stop {
			runs[len(runs)-1].Append(text.NewSegment(start, stop))
		}
	}
	for _, line := range lines.Sliced(0, lines.Len()) {
		for ; len(cuts) > 0 && cuts[0] <= line.Stop; cuts = cuts[1:] {
			add(line.Start, cuts[0])
			line.Start, runs = cuts[0], append(runs, text.NewSegments())
		}
		add(line.Start, line.Stop)
	}
	return slices.DeleteFunc(runs, func(run *text.Segments) bool { return run.Len() == 0 })
}
