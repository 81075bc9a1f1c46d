package markdown

import (
	"bytes"
	"sort"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"litreport/internal/diag"
	"litreport/internal/source/settings"
)

// A chapter's files, captions and titles all go into one Source, so that one tree can point into all of them.
// Its marks lead from an offset there back to the place where the author typed it.

// add appends a piece of text, whose marks count from its own start, and returns its offset.
func (d *Document) add(piece []byte, marks []settings.Mark) int {
	start := len(d.Source)
	for _, mark := range marks {
		d.marks = append(d.marks, settings.Mark{Offset: start + mark.Offset, At: mark.At})
	}
	d.Source = append(d.Source, piece...)
	if !bytes.HasSuffix(piece, []byte("\n")) {
		d.Source = append(d.Source, '\n')
	}
	return start
}

func (d *Document) addFile(file string, firstLine int, piece []byte) int {
	// A long line gets several marks, so that finding a column never takes long.
	const stride = 1000
	next := settings.Mark{At: diag.Pos{File: file, Line: firstLine, Column: 1}}
	marks := append(make([]settings.Mark, 0, bytes.Count(piece, []byte("\n"))+1), next)
	for rest := piece; len(rest) > 0; {
		length := min(len(rest), stride)
		if end := bytes.IndexByte(rest[:length], '\n'); end >= 0 {
			length, next.At.Line, next.At.Column = end+1, next.At.Line+1, 1
		} else {
			length = skip(rest, length, func(c byte) bool { return !utf8.RuneStart(c) })
			next.At.Column += utf8.RuneCount(rest[:length])
		}
		if rest, next.Offset = rest[length:], next.Offset+length; len(rest) > 0 {
			marks = append(marks, next)
		}
	}
	return d.add(piece, marks)
}

func (p *state) addSetting(v settings.Value) int {
	start := p.doc.add([]byte(v.Text()), v.Marks())
	if lost := v.CutOff(); lost != "" {
		p.object(start, "put the whole value in single quotes", "YAML reads %q as a comment, so it would not show", lost)
	}
	return start
}

func (d *Document) pos(offset int) diag.Pos {
	offset = min(max(offset, 0), len(d.Source))
	mark := d.marks[sort.Search(len(d.marks), func(i int) bool { return d.marks[i].Offset > offset })-1]
	mark.At.Column += utf8.RuneCount(d.Source[mark.Offset:offset])
	return mark.At
}

// PosOf returns the place of a node, or else that of the nearest node around it that has one.
func (d *Document) PosOf(n ast.Node) diag.Pos {
	if t, ok := n.(*ast.Text); ok {
		return d.pos(t.Segment.Start)
	}
	for n.Pos() < 0 && n.Parent() != nil {
		n = n.Parent()
	}
	return d.pos(max(n.Pos(), 0))
}

// An excerpt is text whose lines may lie apart in the source, as they do in a list or a quotation.
type excerpt struct {
	text []byte
	// start is the text's offset in the source or, with lines, in the joined lines.
	start int
	lines []joinedLine
}

type joinedLine struct{ joined, source int }

func join(source []byte, lines *text.Segments) excerpt {
	first, last, size := lines.At(0), lines.At(lines.Len()-1), 0
	for i := range lines.Len() {
		size += lines.At(i).Stop - lines.At(i).Start
	}
	if size == last.Stop-first.Start {
		return excerpt{text: source[first.Start:last.Stop], start: first.Start}
	}
	e := excerpt{text: make([]byte, 0, size)}
	for i := range lines.Len() {
		line := lines.At(i)
		e.lines = append(e.lines, joinedLine{len(e.text), line.Start})
		e.text = append(e.text, source[line.Start:line.Stop]...)
	}
	return e
}

// offset returns where text[i] is in the source.
func (e excerpt) offset(i int) int {
	i += e.start
	if e.lines == nil {
		return i
	}
	line := e.lines[sort.Search(len(e.lines), func(k int) bool { return e.lines[k].joined > i })-1]
	return line.source + i - line.joined
}

func (e excerpt) slice(from, to int) excerpt {
	return excerpt{e.text[from:to], e.start + from, e.lines}
}

func (e excerpt) from(i int) excerpt { return e.slice(i, len(e.text)) }

func (e excerpt) trimmed() excerpt {
	e = e.from(len(e.text) - len(bytes.TrimLeft(e.text, blanks)))
	return e.slice(0, len(bytes.TrimRight(e.text, blanks)))
}

func (e excerpt) hasPrefix(prefix string) bool { return hasPrefix(e.text, prefix) }

func (e excerpt) String() string { return string(e.text) }

// currentLine returns the rest of a block reader's line, without the space around it.
func currentLine(reader text.Reader) excerpt {
	_, segment := reader.PeekLine()
	return excerpt{text: reader.Source()[segment.Start:segment.Stop], start: segment.Start}.trimmed()
}

func lineStart(source []byte, offset int) int { return bytes.LastIndexByte(source[:offset], '\n') + 1 }

func nextLine(source []byte, offset int) int {
	if end := bytes.IndexByte(source[offset:], '\n'); end >= 0 {
		return offset + end + 1
	}
	return len(source)
}

const blanks = " \t\n"

func isBlank(c byte) bool  { return c == ' ' || c == '\t' || c == '\n' }
func isSpace(c byte) bool  { return c == ' ' || c == '\t' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func hasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

// byteAt returns text[i], or zero outside the text.
func byteAt(text []byte, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

// skip returns the index of the first byte from i on that is not of a class.
func skip(text []byte, i int, class func(byte) bool) int {
	for i < len(text) && class(text[i]) {
		i++
	}
	return i
}

// runLength counts the bytes c at the start of text.
func runLength(text []byte, c byte) int {
	return skip(text, 0, func(b byte) bool { return b == c })
}
