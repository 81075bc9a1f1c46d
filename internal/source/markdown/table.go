package markdown

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"litreport/internal/source/label"
)

// Limits on a typed table.
const (
	maxColumns    = 1000
	maxTableCells = 1_000_000
)

// A Table is a typed table. Its children are TableRows, of which the first is the header.
type Table struct {
	block
	// Align holds "left", "center", "right" or "" for each column.
	Align []string
	// Widths are percentages.
	Widths []float64
}

// A TableRow holds a TableCell for each column.
type TableRow struct{ block }

// A TableCell holds inlines.
type TableCell struct{ block }

// tableTransformer finds a table in a paragraph. goldmark's own would cut $p(w|x)$ in two.
type tableTransformer struct{}

func (tableTransformer) Transform(n *ast.Paragraph, _ text.Reader, pc parser.Context) {
	p, lines := stateOf(pc), n.Lines()
	line := func(i int) excerpt {
		return excerpt{text: p.doc.Source[lines.At(i).Start:lines.At(i).Stop], start: lines.At(i).Start}.trimmed()
	}
	if lines.Len() > 2 && isGridRule(line(0).text) && line(1).hasPrefix("|") {
		p.gridTable(n, line)
		return
	}
	for i := 1; i < lines.Len(); i++ {
		align := alignments(line(i).text)
		if align == nil || len(splitRow(line(i-1), len(align))) != len(align) {
			continue
		}
		if !p.fitsTable(line(i).offset(0), len(align), lines.Len()-i) {
			return
		}
		table := &Table{Align: align}
		table.SetPos(line(i - 1).offset(0))
		n.Parent().InsertAfter(n.Parent(), n, table)
		add(table, p.tableRow(splitRow(line(i-1), len(align)), len(align)))
		p.tableBody(table, lines.Sliced(i+1, lines.Len()))
		if lines.SetSliced(0, i-1); i == 1 {
			remove(n)
		}
		return
	}
}

// tableBody adds rows up to the first line that is plainly none, which starts a paragraph or a caption.
func (p *state) tableBody(table *Table, lines []text.Segment) {
	for i, segment := range lines {
		line := excerpt{text: p.doc.Source[segment.Start:segment.Stop], start: segment.Start}.trimmed()
		cells := splitRow(line, len(table.Align))
		if !line.hasPrefix("|") && len(cells) < 2 {
			p.paragraphAfter(table, lines[i:])
			return
		}
		add(table, p.tableRow(cells, len(table.Align)))
	}
}

// paragraphAfter takes the lines that follow a table with no blank one between.
func (p *state) paragraphAfter(table *Table, lines []text.Segment) {
	rest, last := ast.NewParagraph(), lines[len(lines)-1]
	rest.Lines().AppendAll(lines)
	rest.Lines().Set(len(lines)-1, last.TrimRightSpace(p.doc.Source))
	table.Parent().InsertAfter(table.Parent(), table, rest)
}

func (p *state) fitsTable(offset, columns, lines int) bool {
	fits := columns <= maxColumns && columns*lines <= maxTableCells
	if !fits {
		p.fail(offset, "", "a table may have %d columns and %d cells", maxColumns, maxTableCells)
	}
	return fits
}

func (p *state) tableRow(cells []excerpt, columns int) *TableRow {
	if len(cells) > columns {
		report := p.warn
		if slices.ContainsFunc(cells[columns:], func(cell excerpt) bool { return len(cell.text) > 0 }) {
			report = p.object // their text would be lost
		}
		report(cells[columns].offset(0), `write \| for a bar in the text`, "this row has %d cells, but the table has %d columns", len(cells), columns)
	}
	row := &TableRow{}
	for i := range columns {
		cell := &TableCell{}
		if i < len(cells) {
			appendLine(cell, cells[i])
		}
		add(row, cell)
	}
	return row
}

func appendLine(n ast.Node, line excerpt) {
	if len(line.text) > 0 {
		n.Lines().Append(text.NewSegment(line.offset(0), line.offset(len(line.text))))
	}
}

// alignments reads the line under a table's header, or returns nil.
func alignments(line []byte) []string {
	if len(bytes.TrimLeft(line, "|:-+ \t")) > 0 || bytes.IndexByte(line, '|') < 0 {
		return nil
	}
	var align []string
	for _, column := range split(excerpt{text: bytes.ReplaceAll(line, []byte("+"), []byte("|"))}, false) {
		if dashes := bytes.Trim(column.text, ":"); len(dashes) == 0 || runLength(dashes, '-') < len(dashes) {
			return nil
		}
		align = append(align, alignment(column.text))
	}
	return align
}

func alignment(rule []byte) string {
	switch left, right := byteAt(rule, 0) == ':', byteAt(rule, len(rule)-1) == ':'; {
	case left && right:
		return "center"
	case left:
		return "left"
	case right:
		return "right"
	}
	return ""
}

// splitRow keeps the bars inside maths and code, unless the row has its number of cells only without doing so,
// as in |$5|6$|.
func splitRow(line excerpt, columns int) []excerpt {
	const longest = 20_000
	cells := split(line, len(line.text) <= longest)
	if len(cells) != columns {
		if plain := split(line, false); len(plain) == columns {
			return plain
		}
	}
	return cells
}

func split(line excerpt, protect bool) []excerpt {
	var cells []excerpt
	start := 0
	for i := 0; i < len(line.text); i++ {
		switch c := line.text[i]; {
		case c == '\\' && (protect || byteAt(line.text, i+1) == '|'):
			i++
		case c == '`' && protect:
			i += skipCodeSpan(line.text[i:]) - 1
		case c == '$' && protect:
			i += dollarLength(line.text[i:]) - 1
		case c == '|':
			if i > 0 {
				cells = append(cells, line.slice(start, i).trimmed())
			}
			start = i + 1
		}
	}
	if start < len(line.text) {
		cells = append(cells, line.from(start).trimmed())
	}
	return cells
}

// captionMarker returns the length of the ": " or "Table: " that starts a table's caption, or zero.
func captionMarker(line []byte) int {
	for _, marker := range []string{":", "Table:", "table:"} {
		if hasPrefix(line, marker) && byteAt(line, len(marker)) != ':' {
			return skip(line, len(marker), func(c byte) bool { return c == ' ' })
		}
	}
	return 0
}

// attachCaptions makes a float of each table among parent's children that has a caption below or above it.
func (p *state) attachCaptions(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		table, ok := n.(*Table)
		if !ok || is[*Div](parent) && parent.(*Div).table == table {
			continue
		}
		if caption := table.NextSibling(); p.isCaption(caption) {
			n = p.tableFloat(table, caption)
		} else if caption := table.PreviousSibling(); p.isCaption(caption) {
			n = p.tableFloat(table, caption)
		}
	}
}

func (p *state) isCaption(n ast.Node) bool {
	return (is[*ast.Paragraph](n) || is[*ast.TextBlock](n)) && n.Lines().Len() > 0 && captionMarker(p.doc.Source[n.Lines().At(0).Start:]) > 0
}

func (p *state) tableFloat(table *Table, caption ast.Node) *Div {
	a := AttrsOf(caption)
	if widths, ok := a.take("tbl-colwidths"); ok {
		for _, field := range names(strings.Trim(widths.Value, "[]")) {
			width, err := strconv.ParseFloat(field, 64)
			if err != nil || !(width > 0 && width <= 100) {
				p.object(widths.valueOffset, `write tbl-colwidths="[75,25]"`, "%q is not a percentage", field)
			}
			table.Widths = append(table.Widths, width)
		}
	}
	float := withAttrs(&Div{Role: label.Float, Shows: label.Table, table: table}, a)
	float.SetPos(table.Pos())
	table.Parent().InsertBefore(table.Parent(), table, float)
	add(float, table)

	p.dropBlockAttrs(caption)
	if t, ok := caption.FirstChild().(*ast.Text); ok {
		t.Segment.Start = min(t.Segment.Stop, t.Segment.Start+captionMarker(p.doc.Source[t.Segment.Start:]))
	}
	float.setCaption(phraseOf(caption))
	return float
}
