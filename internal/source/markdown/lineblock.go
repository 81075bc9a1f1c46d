package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
)

// A LineStart opens a line of a line block. Indent counts its spaces.
type LineStart struct {
	inline
	First  bool
	Indent int
}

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
	return &LineStart{First: first, Indent: max(0, spaces-1)}, 1 + spaces
}
