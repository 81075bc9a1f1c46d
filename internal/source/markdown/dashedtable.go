package markdown

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"litreport/internal/words"
)

// Pandoc's simple and multiline tables mark their columns by a rule with a run of hyphens for each. One that starts with its
// header ends at a blank line. One that starts with a rule ends with another, and blank lines in it part rows of several lines.
// Either is gathered as one paragraph, whatever its lines start with.

// A dashedTable is the span of the source in which the last such table was found.
type dashedTable struct{ start, end int }

// opensDashedTable reports whether a table starts with a rule at offset.
func (p *state) opensDashedTable(offset int) bool {
	if byteAt(p.doc.Source, skip(p.doc.Source, offset, isSpace)) != '-' {
		return false
	}
	length := ruledLength(p.doc.Source[offset:])
	if length > 0 {
		p.dashed = dashedTable{offset, offset + length}
	}
	return length > 0
}

// ruledLength returns the length of a table that starts with a rule, or zero.
func ruledLength(source []byte) int {
	rule := bareLine(source)
	if !isRule(rule) {
		return 0
	}
	mayBeHeader, start := true, nextLine(source, 0)
	for offset := start; offset < len(source); offset = nextLine(source, offset) {
		line := bareLine(source[offset:])
		switch {
		case isFence(line), offset == start && (len(line) == 0 || isRule(line)):
			return 0
		case len(line) == 0:
			mayBeHeader = false
		case !matchesRule(line, rule):
		case endsTable(bareLine(source[nextLine(source, offset):])):
			if ruleColumns(rule, 0) == nil {
				return 0
			}
			return nextLine(source, offset)
		case mayBeHeader && ruleColumns(line, 0) != nil:
			rule, mayBeHeader = line, false
		default:
			return 0
		}
		if !mayBeHeader && ruleColumns(rule, 0) == nil {
			return 0
		}
	}
	return 0
}

// inDashedTable reports whether the line at offset belongs to a table that the paragraph starts.
func (p *state) inDashedTable(paragraph ast.Node, offset int) bool {
	source, start := p.doc.Source, paragraph.Lines().At(0).Start
	isSecondLine := paragraph.Lines().Len() == 1 && !p.dashed.holds(paragraph, offset)
	if isSecondLine && ruleColumns(p.tableLine(offset).text, 0) != nil && len(bareLine(source[nextLine(source, offset):])) > 0 {
		p.dashed = dashedTable{start, nextBlankLine(source, offset)}
	}
	return p.dashed.holds(paragraph, offset) && !isFence(bareLine(source[offset:]))
}

// indentedCode leaves alone a header that is indented only because its first column is aligned to the right.
type indentedCode struct{ parser.BlockParser }

func (c indentedCode) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	const codeIndent = 4
	source := stateOf(pc).doc.Source
	_, position := reader.Position()
	below := source[nextLine(source, position.Start):]
	if pc.BlockIndent() >= codeIndent && ruleColumns(bareLine(below), 0) != nil {
		margin := advance(0, source[lineStart(source, position.Start):position.Start])
		indent := advance(0, below[:bytes.IndexByte(below, '-')]) - margin
		if 0 <= indent && indent < codeIndent && len(bareLine(below[nextLine(below, 0):])) > 0 {
			return nil, parser.NoChildren
		}
	}
	return c.BlockParser.Open(parent, reader, pc)
}

func (t dashedTable) holds(paragraph ast.Node, offset int) bool {
	return offset < t.end && paragraph.Lines().Len() > 0 && paragraph.Lines().At(0).Start == t.start
}

// bareLine returns the first line of a text, without its indentation and the marks of a quotation.
func bareLine(text []byte) []byte {
	return bytes.TrimSpace(bytes.TrimLeft(text[:nextLine(text, 0)], " \t>"))
}

func isFence(line []byte) bool {
	return hasPrefix(line, ":::") || hasPrefix(line, "```") || hasPrefix(line, "~~~")
}

// endsTable reports whether a line can stand below the last rule of a table.
func endsTable(line []byte) bool { return len(line) == 0 || isFence(line) || captionMarker(line) > 0 }

func isRule(line []byte) bool {
	return len(bytes.Trim(line, "- \t")) == 0 && bytes.Contains(line, []byte("--"))
}

// matchesRule tells another rule of the same table from a row of dashes that stand for missing values.
func matchesRule(line, rule []byte) bool {
	return isRule(line) && 2*bytes.Count(line, []byte("-")) > bytes.Count(rule, []byte("-"))
}

// A span is where a text starts and ends on the author's screen.
type span struct{ from, to int }

// ruleColumns returns the runs of hyphens in a line that is indented so far, or nil if it does not mark columns.
func ruleColumns(line []byte, indent int) (columns []span) {
	if !isRule(line) {
		return nil
	}
	for i := 0; i < len(line); {
		n := runLength(line[i:], '-')
		next := skip(line, i+n, isSpace)
		columns = append(columns, span{indent, indent + n})
		indent, i = advance(indent, line[i:next]), next
	}
	if len(columns) < 2 || len(columns) > maxColumns {
		return nil
	}
	return columns
}

// A tableLine is a line, or a cell's part of one, without the space around it.
type tableLine struct {
	excerpt
	indent int
}

func (p *state) tableLine(offset int) tableLine {
	source := p.doc.Source
	line := tableLine{excerpt: excerpt{text: source[offset:nextLine(source, offset)], start: offset}.trimmed()}
	line.indent = advance(0, source[lineStart(source, offset):line.start])
	return line
}

// advance returns where on the screen a text ends that starts at column.
func advance(column int, text []byte) int {
	const tabStop = 4
	for _, r := range string(text) {
		switch {
		case r == '\t':
			column += tabStop - column%tabStop
		case unicode.Is(unicode.Mn, r):
		case words.IsWide(r):
			column += 2
		default:
			column++
		}
	}
	return column
}

// cut cuts a line where each column starts, or else at the start of the word that stands there.
func (l tableLine) cut(columns []span) (cells []tableLine) {
	for _, column := range columns[1:] {
		end := 0
		for at := l.indent; end < len(l.text) && at < column.from; {
			_, size := utf8.DecodeRune(l.text[end:])
			at, end = advance(at, l.text[end:end+size]), end+size
		}
		if end < len(l.text) && !isSpace(l.text[end]) {
			end = bytes.LastIndexAny(l.text[:end], " \t") + 1
		}
		next := skip(l.text, end, isSpace)
		cells = append(cells, tableLine{l.slice(0, end).trimmed(), l.indent})
		l = tableLine{l.from(next), advance(l.indent, l.text[:next])}
	}
	return append(cells, l)
}

// dashedTableReader comes before comments are cut, which would move the text after them out of its column.
type dashedTableReader struct{}

func (dashedTableReader) Transform(n *ast.Paragraph, _ text.Reader, pc parser.Context) {
	p := stateOf(pc)
	if n.Lines().Len() < 3 || !p.dashed.holds(n, p.dashed.start) {
		return
	}
	lines := p.tableLines(n)
	header, rule, body := partTable(lines)
	columns := ruleColumns(rule.text, rule.indent)
	if columns == nil || !p.fitsTable(rule.offset(0), len(columns), len(lines)) {
		return
	}
	table := replace(n, &Table{})
	for i := 1; i < len(body); i++ {
		if rule.isLike(body[i-1]) && (isRule(lines[0].text) || captionMarker(body[i].text) > 0) {
			p.paragraphAfter(table, linesFrom(n, body[i].start))
			body = body[:i]
		}
	}
	rows, aligned := rowsOf(slices.DeleteFunc(body, rule.isLike)), header
	if len(header) == 0 && rows != nil {
		aligned = rows[0][:1]
	}
	table.Align = alignmentsOver(aligned, columns)
	for _, lines := range slices.Insert(rows, 0, header) {
		p.addDashedRow(table, lines, columns)
	}
}

// partTable finds the rule that marks the columns. If the table starts with a rule, that is the second, unless the second is the last.
func partTable(lines []tableLine) (header []tableLine, rule tableLine, body []tableLine) {
	at := slices.IndexFunc(lines, tableLine.marksColumns)
	if at < 0 {
		return nil, tableLine{}, nil
	}
	if !isRule(lines[0].text) {
		return lines[:at], lines[at], lines[at+1:]
	}
	second := 1 + slices.IndexFunc(lines[1:], lines[0].isLike)
	if second > 0 && second+1 < len(lines) && !endsTable(lines[second+1].text) {
		return lines[1:second], lines[second], lines[second+1:]
	}
	return nil, lines[0], lines[1:]
}

func (l tableLine) marksColumns() bool { return ruleColumns(l.text, 0) != nil }

func (l tableLine) isLike(other tableLine) bool { return matchesRule(other.text, l.text) }

func (p *state) addDashedRow(table *Table, lines []tableLine, columns []span) {
	row := p.tableRow(nil, len(columns))
	add(table, row)
	for _, line := range lines {
		cell := row.FirstChild()
		for _, part := range line.cut(columns) {
			p.continueCell(cell, part.excerpt)
			cell = cell.NextSibling()
		}
	}
}

// blankComments writes spaces over the comments of a paragraph. It returns the offsets of the lines that start within one.
func (p *state) blankComments(n ast.Node) map[int]bool {
	if p.inert {
		return nil
	}
	whole, inComment := join(p.doc.Source, n.Lines()), map[int]bool{}
	for _, comment := range findComments(whole.text) {
		p.noteComment(whole.text[comment[0]:comment[1]], whole.offset(comment[0]))
		for i := comment[0]; i < comment[1]; i++ {
			if whole.text[i] != '\n' {
				p.doc.Source[whole.offset(i)] = ' '
			} else {
				inComment[whole.offset(i+1)] = true
			}
		}
	}
	return inComment
}

// tableLines returns a paragraph's lines, with an empty one for each run of blank lines, and none for a line that was all comment.
// The paragraph loses those too, since goldmark counts on every line's having text.
func (p *state) tableLines(n ast.Node) (lines []tableLine) {
	inComment, kept := p.blankComments(n), text.NewSegments()
	for i := range n.Lines().Len() {
		start := n.Lines().At(i).Start
		if i > 0 && !inComment[start] && bytes.Count(p.doc.Source[n.Lines().At(i-1).Start:start], []byte("\n")) > 1 {
			lines = append(lines, tableLine{excerpt: excerpt{start: start}})
		}
		if line := p.tableLine(start); len(line.text) > 0 {
			lines = append(lines, line)
			kept.Append(n.Lines().At(i))
		}
	}
	n.SetLines(kept)
	return lines
}

func linesFrom(n ast.Node, offset int) []text.Segment {
	lines := n.Lines().Sliced(0, n.Lines().Len())
	return lines[slices.IndexFunc(lines, func(line text.Segment) bool { return line.Stop > offset }):]
}

// rowsOf parts a table's lines at the blank ones. If there are none, each line is a row.
func rowsOf(lines []tableLine) (rows [][]tableLine) {
	isBlank := func(l tableLine) bool { return len(l.text) == 0 }
	isMultiline := slices.ContainsFunc(lines, isBlank)
	for i, line := range lines {
		switch {
		case isBlank(line):
		case i > 0 && isMultiline && !isBlank(lines[i-1]):
			rows[len(rows)-1] = append(rows[len(rows)-1], line)
		default:
			rows = append(rows, []tableLine{line})
		}
	}
	return rows
}

// alignmentsOver tells by where each column's text stands over its hyphens. Of several lines, the one that ends first counts.
func alignmentsOver(lines []tableLine, columns []span) []string {
	align, ends := make([]string, len(columns)), make([]int, len(columns))
	for _, line := range lines {
		for j, cell := range line.cut(columns) {
			end := advance(cell.indent, cell.text)
			if len(cell.text) == 0 || ends[j] > 0 && ends[j] <= end {
				continue
			}
			ends[j] = end
			switch spaceBefore, spaceAfter := cell.indent > columns[j].from, end < columns[j].to; {
			case spaceBefore && spaceAfter:
				align[j] = "center"
			case spaceBefore:
				align[j] = "right"
			case spaceAfter:
				align[j] = "left"
			default:
				align[j] = ""
			}
		}
	}
	return align
}
