package pandoc

import (
	"cmp"
	"slices"
	"strings"

	"litreport/internal/weave"
	"litreport/internal/words"
)

func (c *chapter) table(t *weave.Table) []Node {
	all := t.Rows
	table := Table{}
	if t.Head != nil {
		all, table.Head = append([][]weave.TableCell{t.Head}, all...), c.row(t.Head)
	}
	if len(all) == 0 || len(all[0]) == 0 {
		return nil
	}
	for _, span := range t.Spans {
		table.Spans = append(table.Spans, ColumnSpan{c.inlines(span.Content), span.Count})
	}
	for i, row := range t.Rows {
		table.Rows = append(table.Rows, c.styledRow(row, t.Style(i)))
	}
	for _, note := range t.Notes {
		table.Notes = append(table.Notes, c.inlines(note))
	}
	for _, cell := range all[len(all)-1] {
		table.Columns = append(table.Columns, Column{Align: cmp.Or(cell.Align, "left")})
	}
	table.measure(all, c.room*pointsPerInch/(tableText*c.sources.Paper.FontSize))
	if table.Fixed = len(t.Widths) == len(table.Columns); table.Fixed {
		for j, percent := range t.Widths {
			table.Columns[j].Share = percent / max(100, sum(t.Widths))
		}
	}
	return c.dialect.Table(table)
}

func (c *chapter) styledRow(cells []weave.TableCell, style weave.RowStyle) Row {
	row := Row{Cells: c.row(cells), Heading: style.Heading, Ruled: style.Ruled}
	if style.Heading {
		row.Cells = row.Cells[:1]
	}
	for j, content := range row.Cells {
		if len(content) > 0 && (style.Heading || style.Total) {
			row.Cells[j] = []Node{New("Strong", content)}
		}
	}
	if style.Indented {
		row.Cells[0] = append(c.text("\u2003"), row.Cells[0]...)
	}
	return row
}

func (c *chapter) unseen(pad string) []Node {
	if pad == "" {
		return nil
	}
	return c.dialect.Span(Unseen, c.text(pad))
}

func (c *chapter) row(cells []weave.TableCell) (row [][]Node) {
	for _, cell := range cells {
		content := c.inlines(cell.Content)
		if cell.Judged != nil {
			content = append(content, c.judgement(cell.Judged)...)
		}
		content = append(content, c.unseen(cell.Pad)...)
		if cell.Below != nil {
			content = slices.Concat(content, []Node{New("LineBreak")}, c.inlines(cell.Below), c.unseen(cell.BelowPad))
		}
		row = append(row, content)
	}
	return row
}

const (
	tableText   = 0.9 // of the size of the body's
	cellPadding = 1.3 // in ems
)

// measure shares out the room, in ems, as a browser does: each column gets its longest word, and a part of what is left
// that goes by how much more it could use.
func (t *Table) measure(rows [][]weave.TableCell, room float64) {
	least, most := make([]float64, len(t.Columns)), make([]float64, len(t.Columns))
	for _, row := range rows {
		for j, cell := range row {
			word, whole := extent(cell.Content)
			if cell.Numeric {
				_, below := extent(cell.Below)
				word, whole = max(word, below), max(whole, below)
				whole += 0.6 * float64(len(cell.Pad))
			}
			least[j], most[j] = max(least[j], word+cellPadding), max(most[j], whole+cellPadding)
		}
	}
	t.Least, t.Crowded = sum(least), sum(least) > room
	room = max(room, t.Least)
	for j := range t.Columns {
		extra := (most[j] - least[j]) * min(1, (room-t.Least)/max(1, sum(most)-t.Least))
		t.Columns[j].Share = (least[j] + extra) / room
	}
}

// extent guesses the widths, in ems, of the longest word and of the whole text.
func extent(content []weave.Inline) (longest, whole float64) {
	const letter, space = 0.56, 0.3
	word := 0.0
	grow := func(by float64) { word, whole, longest = word+by, whole+by, max(longest, word+by) }
	for i, n := range content {
		text := weave.Plain(content[i : i+1])
		if _, isMath := n.(*weave.Math); isMath { // most of TeX is commands and braces
			grow(min(8, 0.25*float64(len(text))+letter))
			whole += max(0, 0.25*float64(len(text))-8)
			continue
		}
		for _, r := range text {
			switch {
			case strings.ContainsRune(" \n", r):
				word, whole = 0, whole+space
			case words.IsWide(r):
				word = 1 // a line may break anywhere, though hardly after each character
				grow(1)
			default:
				grow(letter)
			}
		}
	}
	return longest, whole
}

func sum(xs []float64) (total float64) {
	for _, x := range xs {
		total += x
	}
	return total
}
