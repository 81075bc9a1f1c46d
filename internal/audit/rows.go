package audit

import (
	"context"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"litreport/internal/frame"
	"litreport/internal/frame/tabular"
	"litreport/internal/source/project"
)

// A DataChange is how the rows of one file of data changed.
type DataChange struct {
	File string `json:"file"`
	// Added and Removed name the columns that only one side has. Rows are compared in the others.
	Added   []string    `json:"added_columns,omitempty"`
	Removed []string    `json:"removed_columns,omitempty"`
	Rows    []RowChange `json:"rows"`
}

// A RowChange is one changed cell, or a whole row that only one side has. Line is in the new file, if that has the row.
type RowChange struct {
	Class  Class  `json:"class"`
	Line   int    `json:"line"`
	Row    string `json:"row,omitempty"`
	Column string `json:"column,omitempty"`
	Old    string `json:"old,omitempty"`
	New    string `json:"new,omitempty"`
}

// maxComparedData bounds a file whose rows are compared, since both versions are held as text.
const maxComparedData = 64 << 20

// compareData adds the changed rows of each file of data that differs between two projects' folders.
func (r *Report) compareData(ctx context.Context, c *comparer, oldRoot, newRoot string) {
	before, after := dataFiles(c.before), dataFiles(c.after)
	for _, file := range inNameOrder(c.files) {
		if !before[file.Name] || !after[file.Name] {
			continue
		}
		old, now := readSheet(ctx, oldRoot, file.Name), readSheet(ctx, newRoot, file.Name)
		if old == nil || now == nil {
			r.note("The rows of %s were not compared: it is too large, or neither text nor a workbook.", file.Name)
			continue
		}
		r.Data = append(r.Data, changedRows(file.Name, old, now))
	}
}

// A sheet is a file's cells as they are written.
type sheet struct {
	columns []string
	rows    []sheetRow
}

type sheetRow struct {
	line  int
	cells []string
}

// readSheet reads a table, or else the lines of a text. It returns nil for any other file.
func readSheet(ctx context.Context, root, name string) *sheet {
	files, err := project.Open(root)
	if err != nil {
		return nil
	}
	defer files.Close()
	content, err := readWhole(files, name, maxComparedData)
	if err != nil {
		return nil
	}
	readers := map[string]func(context.Context, frame.File, tabular.Options) (*frame.Reading, error){
		".csv": tabular.ReadCSV, ".tsv": tabular.ReadCSV, ".xlsx": tabular.ReadXLSX,
	}
	if read := readers[strings.ToLower(path.Ext(name))]; read != nil {
		table, err := read(ctx, frame.FileOf(name, content), tabular.Options{Text: true, Totals: "keep"})
		if err == nil && len(table.Columns) > 0 {
			return sheetOf(table.Frame)
		}
	}
	if !utf8.Valid(content) {
		return nil
	}
	s := &sheet{columns: []string{""}}
	for line := range strings.Lines(string(content)) {
		s.rows = append(s.rows, sheetRow{len(s.rows) + 1, []string{strings.TrimRight(line, "\r\n")}})
	}
	return s
}

func sheetOf(f *frame.Frame) *sheet {
	s := &sheet{columns: f.Names, rows: make([]sheetRow, f.Len())}
	for _, column := range f.Columns {
		for i, text := range column.Labels() {
			s.rows[i] = sheetRow{int(column.Origin.Lines[i]), append(s.rows[i].cells, text)}
		}
	}
	return s
}

// in returns the rows with only the given columns, in that order.
func (s *sheet) in(columns []string) []sheetRow {
	rows := make([]sheetRow, len(s.rows))
	for _, name := range columns {
		j := slices.Index(s.columns, name)
		for i, row := range s.rows {
			rows[i] = sheetRow{row.line, append(rows[i].cells, row.cells[j])}
		}
	}
	return rows
}

func changedRows(file string, old, now *sheet) DataChange {
	change := DataChange{File: file, Rows: []RowChange{}}
	change.Added, change.Removed = without(now.columns, old.columns), without(old.columns, now.columns)
	columns := without(now.columns, change.Added)
	if len(columns) == 0 {
		return change
	}
	before, after := old.in(columns), now.in(columns)
	gone := unmatched(before, after)
	for _, row := range unmatched(after, before) {
		i := likest(gone, row)
		if i < 0 {
			change.Rows = append(change.Rows, RowChange{Class: New, Line: row.line, New: row.String()})
			continue
		}
		name := ""
		if row.cells[0] == gone[i].cells[0] {
			name = columns[0] + " " + row.cells[0]
		}
		for j, text := range row.cells {
			if text != gone[i].cells[j] {
				change.Rows = append(change.Rows, RowChange{Different, row.line, name, columns[j], gone[i].cells[j], text})
			}
		}
		copy(gone[1:], gone[:i]) // so that dropping it moves only the few rows before it
		gone = gone[1:]
	}
	for _, row := range gone {
		change.Rows = append(change.Rows, RowChange{Class: Missing, Line: row.line, Old: row.String()})
	}
	return change
}

func (r sheetRow) String() string { return strings.Join(r.cells, ", ") }

func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}

// unmatched returns the rows that have no twin among the others, wherever that stands. A row on the same line is the first choice.
func unmatched(rows, others []sheetRow) (left []sheetRow) {
	key := func(row sheetRow) string { return strings.Join(row.cells, "\x00") }
	inPlace := func(i int) bool {
		return i < min(len(rows), len(others)) && slices.Equal(rows[i].cells, others[i].cells)
	}
	twins := map[string]int{}
	for i, row := range others {
		if !inPlace(i) {
			twins[key(row)]++
		}
	}
	for i, row := range rows {
		switch {
		case inPlace(i):
		case twins[key(row)] > 0:
			twins[key(row)]--
		default:
			left = append(left, row)
		}
	}
	return left
}

// likest finds, among the next few old rows, the one that a new row was edited from: it has at least half of its cells.
func likest(gone []sheetRow, row sheetRow) int {
	const reach = 100
	best, most := -1, 0
	for i, other := range gone[:min(len(gone), reach)] {
		shared := 0
		for j, text := range row.cells {
			if text == other.cells[j] {
				shared++
			}
		}
		if shared > most && 2*shared >= len(row.cells) || best < 0 && other.line == row.line && len(row.cells) == 1 {
			best, most = i, shared
		}
	}
	return best
}
