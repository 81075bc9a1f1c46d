package tabular

import (
	"context"
	"errors"
	"slices"
	"strings"

	"litreport/internal/xlsx"
)

// A place is a cell among the records of a sheet.
type place struct{ record, column int }

// A grid is the rows of a sheet that are not empty.
type grid struct {
	records []record
	// fractions are the numbers that were stored with a decimal point, and percentages those shown with a % sign.
	fractions, percentages []place
	// zeros are the formulas whose value is 0. If no formula has another, they may never have been computed.
	zeros    []place
	computed bool
}

type sheetReader struct {
	grid
	book   *workbook
	source Source
	width  int
}

func (w *workbook) readSheet(ctx context.Context, source Source, sheet xlsx.Sheet) (*grid, error) {
	r := &sheetReader{book: w, source: source}
	merged, err := w.Walk(ctx, sheet, r.addCell)
	if damage, ok := errors.AsType[xlsx.Damage](err); ok {
		return nil, source.errorf(damage.Row, "%v", damage).
			WithHint("export or download the workbook again, or repair it in a spreadsheet program")
	} else if err != nil {
		return nil, err
	}
	// XlsxWriter saves 0 for every formula, and asks for them to be computed on opening.
	if w.ComputeOnOpening && !r.computed {
		for _, p := range r.zeros {
			*r.at(p) = noValue
		}
	}
	if !w.options.Text {
		for _, cells := range merged {
			r.fillDown(cells)
		}
	}
	return &r.grid, nil
}

func (r *sheetReader) addCell(c *xlsx.Cell) error {
	text, err := r.book.spell(c)
	if err != nil {
		return r.source.errorf(c.Row, "the date in %s %v", xlsx.Name(c.Column, c.Row), err).
			WithHint(`pass day_zero="1899-12-31" for the first (XlsxWriter, R) or day_zero="1899-12-30" for the second (LibreOffice, Google Sheets)`)
	}
	if text == "" {
		return nil
	}
	if len(r.records) == 0 || r.records[len(r.records)-1].line != c.Row {
		r.records = append(roomy(r.records), record{line: c.Row, cells: make([]string, 0, r.width)})
	}
	r.width = max(r.width, c.Column)
	if r.width*len(r.records) > MaxSheetCells || c.Row > MaxSheetCells {
		return tooManyCells(r.source, c.Row)
	}
	here := place{len(r.records) - 1, c.Column - 1}
	r.records[here.record].set(here.column, text)
	if c.Kind == xlsx.Number && strings.Contains(text, ".") {
		r.fractions = append(roomy(r.fractions), here)
	}
	if c.Kind == xlsx.Number && r.book.lookOf(c) == percentage {
		r.percentages = append(r.percentages, here)
	}
	if c.Formula && c.Value == "0" {
		r.zeros = append(r.zeros, here)
	} else if c.Formula && c.Value != "" {
		r.computed = true
	}
	return nil
}

// roomy doubles a slice that is full, where append would add only a quarter.
func roomy[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return slices.Grow(s, len(s))
}

func (r *record) set(column int, text string) {
	for len(r.cells) <= column {
		r.cells = append(r.cells, "")
	}
	r.cells[column] = text
}

func tooManyCells(source Source, line int) error {
	return source.errorf(line, "the sheet has more cells than the limit of %d", MaxSheetCells).
		WithHint("delete stray cells far from the table, or save it as CSV")
}

func (g *grid) at(p place) *string { return &g.records[p.record].cells[p.column] }

// fillDown gives the label of a merged range to each of its rows. An amount stays in the first, so that it counts once.
func (g *grid) fillDown(merged string) {
	first, last, _ := strings.Cut(merged, ":")
	column, top, err := xlsx.Place([]byte(first))
	_, bottom, _ := xlsx.Place([]byte(last))
	i, found := slices.BinarySearchFunc(g.records, top, func(r record, line int) int { return r.line - line })
	if err != nil || !found || column > len(g.records[i].cells) {
		return
	}
	text, leads := g.records[i].cells[column-1], !slices.ContainsFunc(g.records[i].cells[:column-1], isFilled)
	if isNumber(text) && !isIdentifier(text) && !isYear(text) && (!leads || !allDigits(text)) {
		return
	}
	for i++; i < len(g.records) && g.records[i].line <= bottom; i++ {
		g.records[i].set(column-1, text)
	}
}
