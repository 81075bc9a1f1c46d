package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// parseLineStart reads the bar that starts each line of a line block, which keeps its breaks and indentation.
// Lines that end in a bar too are a table gone wrong, and stay as typed.
func (p *state) parseLineStart(rest excerpt) (ast.Node, int) {
	whole, first := p.run.whole, p.run.index == 0
	if !whole.hasPrefix("| ") || !first && whole.text[p.run.index-1] != '\n' {
		return nil, 0
	}
	if line, _, _ := bytes.Cut(rest.text[1:], []byte("\n")); bytes.HasSuffix(bytes.TrimSpace(line), []byte("|")) {
		return nil, 0
	}
	spaces := runLength(rest.text[1:], ' ')
	markup := strings.Repeat("\u00a0", max(0, spaces-1))
	if !first {
		markup = "<br>" + markup
	}
	return rawFor("html", markup), 1 + spaces
}
