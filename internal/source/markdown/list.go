package markdown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A LetteredList has the markers that exercises use and CommonMark lacks: a. b), (a), (i), (1), A) and #.
// Its children are list items.
type LetteredList struct {
	block
	// Style is HTML's type of list: "a", "A", "i", "I" or "1".
	Style string
	Start int

	prefix, suffix string
	indent         int // of the last item's content
}

var romanNumerals = strings.Fields("i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx")

// ordinal returns the number that a marker's name stands for in a style, or zero.
func ordinal(name, style string) int {
	switch {
	case style == "1" && name == "#":
		return 1
	case style == "1":
		n, _ := strconv.Atoi(name)
		return n
	case name[0]&0x20 != style[0]&0x20: // their cases differ
	case style == "i" || style == "I":
		return slices.Index(romanNumerals, strings.ToLower(name)) + 1
	case len(name) == 1 && isLetter(name[0]):
		return int(name[0]-style[0]) + 1
	}
	return 0
}

// scanMarker splits a marker such as "(ii) " at the start of line. Its length is zero if there is none.
func scanMarker(line []byte) (prefix, name, suffix string, length int) {
	start := min(1, runLength(line, '('))
	end := skip(line, start, func(c byte) bool { return isLetter(c) || isDigit(c) || c == '#' })
	closer := byteAt(line, end)
	if end == start || end-start > 4 || closer != ')' && (closer != '.' || start > 0) || !isBlank(byteAt(line, end+1)) {
		return "", "", "", 0
	}
	return string(line[:start]), string(line[start:end]), string(closer), end + 1
}

// continues returns the length of the marker that starts line, if it is one of this list.
func (l *LetteredList) continues(line []byte) int {
	prefix, name, suffix, length := scanMarker(line)
	if length == 0 || prefix != l.prefix || suffix != l.suffix || ordinal(name, l.Style) == 0 {
		return 0
	}
	return length
}

// startList returns the list that a line starts, or nil. As in Pandoc, "p. 3" and "B. Russell" start none.
func startList(line []byte) *LetteredList {
	prefix, name, suffix, length := scanMarker(line)
	if length == 0 {
		return nil
	}
	isInitial := len(name) == 1 && 'A' <= name[0] && name[0] <= 'Z' && !hasPrefix(line[length:], "  ")
	if suffix == "." && (isInitial || name == "p" && isDigit(byteAt(line, length+1))) {
		return nil
	}
	styles := []string{"1", "a", "A", "i", "I"}
	if strings.EqualFold(name, "i") {
		styles = []string{name}
	}
	for _, style := range styles {
		if start := ordinal(name, style); start > 0 {
			return &LetteredList{Style: style, Start: start, prefix: prefix, suffix: suffix}
		}
	}
	return nil
}

type letteredListParser struct{}

func (letteredListParser) Trigger() []byte { return letteredItemParser{}.Trigger() }

func (letteredListParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	list := startList(currentLine(reader).text)
	// As in Pandoc, such a list interrupts a paragraph only inside another list.
	interrupts := is[*ast.Paragraph](pc.LastOpenedBlock().Node) && pc.LastOpenedBlock().Node.Parent() == parent && !is[*ast.ListItem](parent)
	if list == nil || is[*LetteredList](parent) || interrupts {
		return nil, parser.NoChildren
	}
	return list, parser.HasChildren
}

func (letteredListParser) Continue(n ast.Node, reader text.Reader, _ parser.Context) parser.State {
	l := n.(*LetteredList)
	line, _ := reader.PeekLine()
	if indent, start := util.IndentWidth(line, reader.LineOffset()); util.IsBlank(line) || indent >= l.indent || indent < 4 && l.continues(line[start:]) > 0 {
		return parser.Continue | parser.HasChildren
	}
	return parser.Close
}

// Close makes the list tight if no blank line parts its items or their blocks.
func (letteredListParser) Close(n ast.Node, _ text.Reader, _ parser.Context) {
	for item := range Children(n) {
		if item.PreviousSibling() != nil && item.HasBlankPreviousLines() {
			return
		}
		for child := range Children(item) {
			if child.PreviousSibling() != nil && child.HasBlankPreviousLines() {
				return
			}
		}
	}
	for item := range Children(n) {
		for child := range Children(item) {
			if is[*ast.Paragraph](child) {
				replace(child, ast.NewTextBlock()).SetLines(child.Lines())
			}
		}
	}
}

func (letteredListParser) CanInterruptParagraph() bool { return true }
func (letteredListParser) CanAcceptIndentedLine() bool { return false }

type letteredItemParser struct{ leaf }

func (letteredItemParser) Trigger() []byte {
	return []byte("(#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
}

func (letteredItemParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	l, ok := parent.(*LetteredList)
	if !ok {
		return nil, parser.NoChildren
	}
	line, _ := reader.PeekLine()
	indent, start := util.IndentWidth(line, reader.LineOffset())
	marker := l.continues(line[start:])
	if marker == 0 {
		return nil, parser.NoChildren
	}
	space := min(4, skip(line, start+marker, func(c byte) bool { return c == ' ' || c == '\t' })-start-marker)
	l.indent = indent + marker + max(1, space)
	reader.Advance(start + marker + space)
	return ast.NewListItem(l.indent), parser.HasChildren
}

func (letteredItemParser) Continue(n ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, _ := reader.PeekLine()
	if util.IsBlank(line) {
		reader.AdvanceToEOL()
		return parser.Continue | parser.HasChildren
	}
	position, padding := util.IndentPosition(line, reader.LineOffset(), n.(*ast.ListItem).Offset)
	if position < 0 {
		return parser.Close
	}
	reader.AdvanceAndSetPadding(position, padding)
	return parser.Continue | parser.HasChildren
}

// parseTask reads the [ ] or [x] that starts an item.
func (p *state) parseTask(rest excerpt) (ast.Node, int) {
	if p.run.index > 0 || !is[*ast.ListItem](p.run.block.Parent()) {
		return nil, 0
	}
	switch string(rest.text[:min(len(rest.text), len("[ ] "))]) {
	case "[ ] ":
		return &Literal{Content: "☐"}, len("[ ]")
	case "[x] ", "[X] ":
		return &Literal{Content: "☒"}, len("[x]")
	}
	return nil, 0
}
