package markdown

import (
	"bytes"

	"litreport/internal/lazy"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// gridTable reads a table drawn with +---+ rules, whose cells may run over several lines. Each cell is one run of text,
// and none spans rows or columns.
func (p *state) gridTable(n *ast.Paragraph, line func(int) excerpt) {
	table := &Table{Align: gridAlignments(line(0).text)}
	columns, hasHeader := len(table.Align), false
	if !p.fitsTable(line(0).offset(0), columns, n.Lines().Len()) {
		return
	}
	replace(n, table).SetPos(line(0).offset(0))
	var row [][]excerpt // the cells of each of its lines
	for i := 1; i < n.Lines().Len(); i++ {
		l := line(i)
		if !l.hasPrefix("+") && !l.hasPrefix("|") {
			p.paragraphAfter(table, n.Lines().Sliced(i, n.Lines().Len()))
			break
		}
		isWhole := false
		if l.hasPrefix("|") {
			row = append(row, splitRow(l, columns))
			isWhole = len(row[len(row)-1]) == columns
		} else {
			p.addGridRow(table, row)
			row = nil
			align := gridAlignments(l.text)
			isWhole = isGridRule(l.text) && len(align) == columns
			if isWhole && table.ChildCount() == 1 && bytes.Contains(l.text, []byte("=")) {
				table.Align, hasHeader = align, true
			}
		}
		if !isWhole {
			p.object(l.offset(0), `give each row a cell for each column, and write \| for a bar in the text; or write the table in HTML`,
				"a cell of a grid table cannot span rows or columns")
		}
	}
	p.addGridRow(table, row)
	if !hasHeader {
		prepend(table, p.tableRow(nil, columns))
	}
}

func (p *state) addGridRow(table *Table, lines [][]excerpt) {
	if lines == nil {
		return
	}
	row := p.tableRow(nil, len(table.Align))
	add(table, row)
	for j, cell := 0, row.FirstChild(); cell != nil; j, cell = j+1, cell.NextSibling() {
		var own []excerpt
		for _, cells := range lines {
			if j < len(cells) {
				own = append(own, cells[j])
			}
		}
		p.checkOneParagraph(own)
		for _, line := range own {
			p.continueCell(cell, line)
		}
	}
}

var listItem = lazy.Regexp(`^([-+*]|\d+[.)]) +\S`)

// checkOneParagraph objects to the lines of a cell if they would lose their meaning when run together.
func (p *state) checkOneParagraph(lines []excerpt) {
	var first []byte
	for i, line := range lines {
		if len(line.text) == 0 {
			continue
		}
		isLater := first != nil
		isNextItem := isLater && listItem().Match(first) && listItem().Match(line.text) && !bytes.HasSuffix(lines[i-1].text, []byte(`\`))
		if isFence(line.text) || isNextItem || isLater && len(lines[i-1].text) == 0 {
			p.object(line.offset(0), `end a line with \ to break it there, or write the table in HTML`,
				"a cell of a grid table holds one paragraph, and no list, div or block of code")
			return
		}
		if !isLater {
			first = line.text
		}
	}
}

func isGridRule(line []byte) bool {
	return len(line) > 2 && line[0] == '+' && len(bytes.Trim(line, "+-=:")) == 0
}

func gridAlignments(rule []byte) []string {
	var align []string
	for column := range bytes.SplitSeq(bytes.Trim(rule, "+"), []byte("+")) {
		align = append(align, alignment(column))
	}
	return align
}

// continueCell adds a line to a cell. The space or bar after the line before it becomes the line break between them.
func (p *state) continueCell(cell ast.Node, line excerpt) {
	if lines := cell.Lines(); lines.Len() > 0 && len(line.text) > 0 {
		last := lines.At(lines.Len() - 1)
		p.doc.Source[last.Stop] = '\n'
		lines.Set(lines.Len()-1, text.NewSegment(last.Start, last.Stop+1))
	}
	appendLine(cell, line)
}
