package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
)

// Bounds on the bytes searched for closers that are not there, and for the end of display maths past a blank line.
const (
	maxWastedSearch  = 1_000_000
	maxPastBlankLine = 5000
)

// displayState is how far the open paragraph has been searched for display maths. The search runs ahead of the
// block parser, through the source up to the next blank line, and only ever moves forward.
type displayState struct {
	paragraph  ast.Node
	searched   int
	inside     bool // the text just before searched is display maths
	isComment  bool // or rather a comment
	start, end int  // of the lines that have no blank one among them
	effort     int
}

// inDisplayMaths reports whether the line at offset continues display maths, or a comment, that the paragraph opened.
func (p *state) inDisplayMaths(paragraph ast.Node, offset int) bool {
	d := &p.display
	if d.paragraph != paragraph {
		d.paragraph, d.searched, d.inside = paragraph, paragraph.Lines().At(0).Start, false
	}
	if offset < d.start || offset >= d.end {
		d.start, d.end, d.effort = offset, nextBlankLine(p.doc.Source, offset), 0
	}
	for d.searched < offset && d.effort < maxWastedSearch {
		var length int
		rest := p.doc.Source[d.searched:d.end]
		d.inside, d.isComment = false, hasPrefix(rest, commentOpener)
		if closer := displayCloser(rest); closer != "" {
			length = displayLength(rest, closer)
			if length == 0 {
				rest = p.doc.Source[d.searched:min(len(p.doc.Source), d.end+maxPastBlankLine)]
				length = lengthPastBlankLines(rest, closer)
			}
			if d.inside = length > 0; !d.inside {
				length, d.effort = 2, d.effort+len(rest)
			}
		} else if d.isComment {
			rest = p.doc.Source[d.searched:min(len(p.doc.Source), d.end+maxPastBlankLine)]
			length = commentLength(rest)
			if d.inside = length > 0; !d.inside {
				length, d.effort = len(commentOpener), d.effort+len(rest)
			}
		} else if before := rest[:offset-d.searched]; rest[0] == '`' || rest[0] == '$' {
			if length = max(skipCodeSpan(before), dollarLength(before)); length <= runLength(before, '`')+1 {
				d.effort += len(before)
			}
		} else if rest[0] == '\\' {
			length = 2
		} else {
			length = skip(rest, 1, func(c byte) bool { return c != '`' && c != '$' && c != '\\' && c != commentOpener[0] })
		}
		d.searched += length
	}
	return d.inside && d.searched > offset
}

// lengthPastBlankLines is displayLength for maths that holds blank lines. Dollars look the same at both ends,
// so the first must end their line and the second their paragraph.
func lengthPastBlankLines(text []byte, closer string) int {
	length := displayLength(text, closer)
	if closer != "$$" || length == 0 {
		return length
	}
	after := text[skip(text, length, isSpace):]
	next := after[skip(after, min(1, len(after)), isSpace):]
	ends := hasPrefix(after, "{#") || hasPrefix(after, "\n") && (len(next) == 0 || next[0] == '\n' || hasPrefix(next, ":::"))
	if !ends || byteAt(text, skip(text, len(closer), isSpace)) != '\n' || bytes.Contains(text[:length], []byte(":::")) {
		return 0
	}
	return length
}

func nextBlankLine(source []byte, offset int) int {
	first := true
	for line := range bytes.Lines(source[offset:]) {
		if !first && len(bytes.TrimLeft(line, blanks+">")) == 0 {
			break
		}
		offset, first = offset+len(line), false
	}
	return offset
}
