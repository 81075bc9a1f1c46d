package weave

import (
	"slices"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/parallel"
	"litreport/internal/result"
	"litreport/internal/weave/numfmt"
)

// A Table is rows of equal length. Head is nil if it has none. Widths are percentages, where the author gave them.
type Table struct {
	block
	Widths []float64
	// Spans is nil, or a row above Head that covers every column.
	Spans []ColumnSpan
	Head  []TableCell
	Rows  [][]TableCell
	// Styles is nil, or has one for each row.
	Styles []RowStyle
	Notes  [][]Inline
}

// A ColumnSpan stands above Count columns. It has no Content if they have no head in common.
type ColumnSpan struct {
	Content []Inline
	Count   int
}

// A RowStyle says what part a row plays. A Heading has only its first cell, which reaches across the table.
// The rows below it are Indented. A Ruled row has a line above it.
type RowStyle struct{ Heading, Indented, Total, Ruled bool }

// Style returns that of a row.
func (t *Table) Style(row int) RowStyle {
	if t.Styles == nil {
		return RowStyle{}
	}
	return t.Styles[row]
}

// Lines counts the lines of the table, if none wraps.
func (t *Table) Lines() int {
	lines := 1 + min(1, len(t.Spans)) + len(t.Rows) + len(t.Notes)
	for _, row := range t.Rows {
		if slices.ContainsFunc(row, func(c TableCell) bool { return c.Below != nil }) {
			lines++
		}
	}
	return lines
}

// A TableCell is one place in a table.
type TableCell struct {
	Content []Inline
	// Align is "left", "center", "right" or "".
	Align string
	// Numeric is set throughout a column of computed numbers. Pad is then the unseen signs that bring this one's point
	// under the others'. Missing says that Content only stands for a number.
	Numeric, Missing bool
	Pad              string
	// Below is a second line, such as a standard error, with a pad of its own.
	Below    []Inline
	BelowPad string
	// NamesRow is set in the columns of row names.
	NamesRow bool
	// Judged is set for a published figure that was compared with a computed one.
	Judged *Judgement
}

// tableOutput shows the table of an output whose words are not yet spelt.
func (s showing) tableOutput(o result.Output, widths []float64, name string) Block {
	t := *s.sound(o.Worded(s.lang.Word).Table)
	if row := s.across(o, &t); row != nil {
		return &Value{Content: row, Origin: s.origin}
	}
	t.Columns = slices.Clone(t.Columns)
	for j := range t.Columns {
		if c := &t.Columns[j]; c.Format == "" && o.BuiltInHead(j) == "p" {
			c.Format = numfmt.P
		}
	}
	if len(t.Columns) == 2 && o.BuiltInHead(0) == "name" {
		s.valueNames = t.Columns[0].Texts
	}
	return &DataTable{Table: s.table(&t, widths), Name: name, Origin: s.origin, data: &t, lang: s.lang}
}

// sound returns an empty table for one whose parts do not fit together, as in a ledger that was edited.
func (s showing) sound(t *result.Table) *result.Table {
	err := t.Validate()
	if err == nil {
		return t
	}
	if s.weaver != nil {
		s.weaver.faults.Add(diag.Errorf(s.cell.At, "%v", err))
	}
	return &result.Table{}
}

// across returns the elements of a vector that is shown whole, to run along the line. For any other table it returns nil.
func (s showing) across(o result.Output, t *result.Table) []Inline {
	if len(t.Columns) != 2 || o.BuiltInHead(0) != "index" || o.BuiltInHead(1) != "value" || t.Omitted > 0 || t.Len() == 0 {
		return nil
	}
	c := t.Columns[1]
	if len(c.Texts) == 0 {
		return s.value(&result.Value{Numbers: c.Numbers, Shape: []int{len(c.Numbers)}})
	}
	if slices.ContainsFunc(c.Texts, func(text string) bool { return text == "" || strings.ContainsAny(text, ",、\n") }) {
		return nil // a list would hide where they end
	}
	return []Inline{Datum(strings.Join(c.Texts, s.lang.Say(", ")))}
}

// table lays out a computed table.
func (s showing) table(t *result.Table, widths []float64) *Table {
	t = s.sound(t)
	table := &Table{Widths: widths, Spans: s.spans(t), Head: make([]TableCell, len(t.Columns))}
	rows := make([][]TableCell, t.Len())
	for i := range rows {
		rows[i] = make([]TableCell, len(t.Columns))
	}
	columns := make([]speltColumn, len(t.Columns))
	parallel.Each(len(columns), func(j int) { columns[j] = s.spell(t.Columns[j]) })
	for j, c := range columns {
		head, cells := s.column(c, t)
		table.Head[j] = head
		for i, cell := range cells {
			cell.NamesRow = j < t.Index
			rows[i][j] = cell
		}
	}
	s.addRows(table, rows, t)
	for _, note := range t.Notes {
		table.Notes = append(table.Notes, s.tableText(note, t))
	}
	if t.Omitted > 0 {
		count := func(n int) string { return numfmt.Show(float64(n), ",d") }
		note := s.lang.Say("The first %s of %s rows.", count(t.Len()), count(t.Len()+t.Omitted))
		table.Notes = append(table.Notes, []Inline{Datum(note)})
	}
	return table
}

func (s showing) spans(t *result.Table) (spans []ColumnSpan) {
	covered := 0
	for _, span := range t.Spans {
		if span.Start > covered {
			spans = append(spans, ColumnSpan{Count: span.Start - covered})
		}
		spans, covered = append(spans, ColumnSpan{s.tableText(span.Name, t), span.Count}), span.Start+span.Count
	}
	if spans != nil && covered < len(t.Columns) {
		spans = append(spans, ColumnSpan{Count: len(t.Columns) - covered})
	}
	return spans
}

// addRows gives each row its style, and puts each group's heading above its rows.
func (s showing) addRows(table *Table, rows [][]TableCell, t *result.Table) {
	groups, groupEnd := t.Groups, 0
	for i, row := range rows {
		if len(groups) > 0 && groups[0].Start == i {
			heading := make([]TableCell, len(row))
			heading[0].Content = s.tableText(groups[0].Name, t)
			table.Rows, table.Styles = append(table.Rows, heading), append(table.Styles, RowStyle{Heading: true})
			groups, groupEnd = groups[1:], i+groups[0].Count
		}
		style := RowStyle{Indented: i < groupEnd, Total: slices.Contains(t.Totals, i)}
		style.Ruled = style.Total && !style.Indented || i == len(rows)-t.Footer
		table.Rows, table.Styles = append(table.Rows, row), append(table.Styles, style)
	}
}

// tableText reads each $…$ as a formula, if the table has maths, or all as Markdown.
func (s showing) tableText(text string, t *result.Table) (inlines []Inline) {
	if t.Markdown {
		return withPlainTags(s.phrase(text))
	}
	for {
		before, rest, _ := strings.Cut(text, "$")
		source, after, closed := strings.Cut(rest, "$")
		switch {
		case !t.Math || !closed:
			return append(inlines, Datum(text))
		case source == "" || strings.TrimSpace(source) != source || after != "" && after[0] >= '0' && after[0] <= '9':
			inlines, text = append(inlines, Datum(before+"$")), rest // a sum of money
		default:
			inlines, text = append(inlines, Datum(before), s.math(source, false)), after
		}
	}
}
