package docx

import (
	"slices"

	"litreport/internal/write/pandoc"
)

var alignments = map[string]string{"": "AlignDefault", "left": "AlignLeft", "center": "AlignCenter", "right": "AlignRight"}

// table returns one in a named style, whose cells hold blocks.
func table(name string, columns []pandoc.Column, head, body [][][]node) []node {
	var specs []any
	for _, column := range columns {
		specs = append(specs, []node{pandoc.New(alignments[column.Align]), pandoc.New("ColWidth", column.Share)})
	}
	none := pandoc.Attr("")
	rows := func(rows [][][]node) []any {
		all := []any{}
		for _, row := range rows {
			var cells []any
			for _, blocks := range row {
				cells = append(cells, []any{none, pandoc.New("AlignDefault"), 1, 1, pandoc.List(blocks)})
			}
			all = append(all, []any{none, cells})
		}
		return all
	}
	caption, bodies := []any{nil, []node{}}, []any{[]any{none, 0, rows(nil), rows(body)}}
	return []node{pandoc.New("Table", pandoc.Attr("", style(name)), caption, specs, []any{none, rows(head)}, bodies, []any{none, rows(nil)})}
}

func (*dialect) Table(t pandoc.Table) []node {
	name := "Table Text"
	if t.Crowded {
		name = "Small Table Text"
	}
	styled := func(row [][]node) (cells [][]node) {
		for _, content := range row {
			cells = append(cells, line(name, content))
		}
		return cells
	}
	var head, body [][][]node
	if t.Head != nil {
		head = append(head, styled(t.Head))
	}
	for _, row := range t.Rows {
		body = append(body, styled(row))
	}
	// Word has no space after a table, and joins two that touch.
	return append(table("Table", t.Columns, head, body), line("After Table", rawXML(""))...)
}

func (*dialect) Grid(count int, cells [][]node) []node {
	columns := slices.Repeat([]pandoc.Column{{Share: 1 / float64(count)}}, count)
	for len(cells)%count != 0 {
		cells = append(cells, nil)
	}
	return table("Layout Table", columns, nil, slices.Collect(slices.Chunk(cells, count)))
}
