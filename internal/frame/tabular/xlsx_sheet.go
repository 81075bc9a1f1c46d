package tabular

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"litreport/internal/parallel"
)

// records returns the rows of a sheet that are not empty. It reads the stored and the shown values side by side,
// since only the first have every digit, and only the second tell a date from a number.
func (w workbook) records(ctx context.Context, source Source, asShown bool) ([]record, error) {
	stored, shown := &sheetReader{raw: true}, &sheetReader{}
	readers := []*sheetReader{stored, shown}
	for _, r := range readers {
		var err error
		if r.rows, err = w.Rows(source.Sheet); err != nil {
			return nil, source.errorf(0, "%v", err)
		}
	}
	var records []record
	for width := 0; ; {
		if err := parallel.For(ctx, len(readers), func(i int) error { return readers[i].advance(source) }); err != nil {
			return nil, err
		}
		if len(stored.batch) == 0 {
			return records, nil
		}
		for i, cells := range stored.batch {
			r := w.record(stored.linesAbove+i+1, cells, shown.batch[i], asShown)
			if width = max(width, len(cells)); width*(len(records)+1) > MaxSheetCells {
				return nil, tooManyCells(source, r.line)
			}
			if r.filled() > 0 {
				records = append(records, r)
			}
		}
	}
}

func (w workbook) record(line int, stored, shown []string, asShown bool) record {
	r := record{line: line, cells: make([]string, len(stored))}
	shown = append(shown, make([]string, max(0, len(stored)-len(shown)))...)
	for j := range stored {
		if r.cells[j] = tidy(shown[j]); !asShown {
			r.cells[j] = w.cell(tidy(stored[j]), r.cells[j])
		}
	}
	return r
}

// A sheetReader yields a sheet's rows in batches, so that two can work at once.
type sheetReader struct {
	rows       *excelize.Rows
	raw        bool
	batch      [][]string
	linesAbove int
}

func (r *sheetReader) advance(source Source) (err error) {
	const batchSize = 256
	defer blameWorkbook(source, &err)
	r.linesAbove, r.batch = r.linesAbove+len(r.batch), r.batch[:0]
	for len(r.batch) < batchSize && r.rows.Next() {
		cells, err := r.rows.Columns(excelize.Options{RawCellValue: r.raw})
		if r.batch = append(r.batch, cells); err != nil {
			return source.errorf(r.linesAbove+len(r.batch), "%v", err)
		}
	}
	if err := r.rows.Error(); err != nil {
		return source.errorf(0, "%v", err)
	}
	return nil
}

// blameWorkbook, when deferred, turns a panic into an error: excelize trusts the indices inside a workbook.
func blameWorkbook(source Source, err *error) {
	if cause := recover(); cause != nil {
		*err = source.errorf(0, "the workbook is damaged (%v)", cause)
	}
}

func tooManyCells(source Source, line int) error {
	return source.errorf(line, "the sheet has more cells than the limit of %d", MaxSheetCells).WithHint("delete stray cells far from the table, or save it as CSV")
}

// cell returns a cell as a CSV file would best spell it.
func (w workbook) cell(stored, shown string) string {
	x, isNumber := plainCell([]byte(stored), '.')
	if _, shownAsNumber := plainCell([]byte(shown), '.'); !isNumber || shownAsNumber {
		return stored
	}
	if moment, err := excelize.ExcelDateToTime(x, w.from1904); err == nil && strings.HasSuffix(shown, "%") {
		return strings.TrimSuffix(moment.Round(time.Second).Format(time.DateTime), " 00:00:00")
	}
	return cmp.Or(shown, stored)
}
