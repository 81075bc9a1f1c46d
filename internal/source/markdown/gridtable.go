package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// gridTable reads a table drawn with +---+ rules, whose cells may run over several lines. Each cell is one run of text,
// and none spans rows or columns.
func (p *state) gridTable(n *ast.Paragraph, line func(int) excerpt) {
	table := &Table{Align: gridAlignments(line(0).text)}
	table.SetPos(line(0).offset(0))
	columns, hasHeader := len(table.Align), false
	if columns > maxColumns || columns*n.Lines().Len() > maxTableCells {
		p.fail(table.Pos(), "", "a table may have %d columns and %d cells", maxColumns, maxTableCells)
		return
	}
	var row *TableRow
	for i := 1; i < n.Lines().Len(); i++ {
		if rule := line(i); rule.hasPrefix("+") {
			if align := gridAlignments(rule.text); table.ChildCount() == 1 && bytes.Contains(rule.text, []byte("=")) && len(align) == columns {
				table.Align, hasHeader = align, true
			}
			row = nil
			continue
		}
		cells := splitRow(line(i), columns)
		if len(cells) != columns {
			p.object(line(i).offset(0), "give the row a cell for each column, or write the table in HTML", "a cell of a grid table cannot span columns")
		}
		if row == nil {
			row = p.tableRow(nil, columns)
			add(table, row)
		}
		for j, cell := 0, row.FirstChild(); j < len(cells) && cell != nil; j, cell = j+1, cell.NextSibling() {
			p.continueCell(cell, cells[j])
		}
	}
	if !hasHeader {
		prepend(table, p.tableRow(nil, columns))
	}
	n.Parent().ReplaceChild(n.Parent(), n, table)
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
