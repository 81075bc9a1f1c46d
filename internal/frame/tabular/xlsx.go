package tabular

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/frame"
	"litreport/internal/large"
	"litreport/internal/parallel"
	"litreport/internal/xlsx"
	"litreport/theory/column"
)

// MaxSheetCells limits a sheet, whose size on disk says little about its size as a table.
const MaxSheetCells = 25_000_000

// ReadXLSX reads one sheet of a workbook: by default the first that is visible and not empty.
// A formula counts as the value that was saved with it.
func ReadXLSX(ctx context.Context, file frame.File, o Options) (*frame.Reading, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	source := Source{File: file.Name}
	book, err := openWorkbook(file, o)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, sheet := range book.Sheets {
		names = append(names, sheet.Name)
	}
	if o.Sheet != "" && !slices.Contains(names, o.Sheet) {
		return nil, source.errorf(0, "there is no sheet %q", o.Sheet).
			WithHint(cmp.Or(diag.DidYouMean(o.Sheet, names), fmt.Sprintf("its sheets are %q", names)))
	}
	for i, sheet := range book.Sheets {
		if o.Sheet != sheet.Name && (o.Sheet != "" || sheet.Hidden) {
			continue
		}
		t := &draft{Source: Source{File: file.Name, Sheet: sheet.Name}}
		g, err := book.readSheet(ctx, t.Source, sheet)
		if err != nil {
			return nil, err
		}
		if len(g.records) == 0 && o.Sheet == "" {
			continue
		}
		isTable := slices.ContainsFunc(g.records, func(r record) bool { return r.filled() > 1 || isNumber(r.first()) })
		if o.Sheet == "" && i+1 < len(names) && !isTable {
			return nil, t.Source.errorf(0, "the first sheet looks like notes, not like a table").
				WithHint(fmt.Sprintf("name one of %q with sheet=", names))
		}
		o.from1904 = book.From1904
		if err := t.fromGrid(ctx, g, o); err != nil {
			return nil, err
		}
		return t.reading(ctx, file)
	}
	return nil, source.errorf(0, "there is no table in it")
}

type workbook struct {
	*xlsx.Book
	options Options
	styles  []style
	days    map[float64]string // the whole days that have been spelt
}

func openWorkbook(file frame.File, o Options) (*workbook, error) {
	var data []byte
	source := Source{File: file.Name}
	tooLarge := source.errorf(0, "%v", xlsx.ErrTooLarge).WithHint("save the sheet as CSV")
	err := file.Open(func(r io.Reader, size int64) error {
		if size > xlsx.MaxUnpacked {
			return tooLarge
		}
		data = make([]byte, size)
		_, err := io.ReadFull(r, data)
		return err
	})
	if err != nil {
		return nil, err
	}
	book, err := xlsx.Open(data)
	switch {
	case errors.Is(err, xlsx.ErrNoArchive):
		return nil, notAWorkbook(source, data[:min(len(data), signatureSize)])
	case errors.Is(err, xlsx.ErrTooLarge):
		return nil, tooLarge
	case errors.Is(err, xlsx.ErrNoWorkbook):
		return nil, source.errorf(0, "%v", err).WithHint("unpack an archive, and save an .ods, .xlsb or .numbers file as .xlsx")
	case err != nil:
		return nil, source.errorf(0, "%v", err)
	}
	if strings.Contains(book.Application, "LibreOffice") {
		o.DayZero = cmp.Or(o.DayZero, "1899-12-30")
	}
	for i, text := range book.Texts {
		book.Texts[i] = tidy(text)
	}
	return &workbook{book, o, stylesOf(book.Formats), map[float64]string{}}, nil
}

func notAWorkbook(source Source, start []byte) error {
	switch f, known := formatOf(source.File, start); {
	case zipFormat.begins(start):
		return source.errorf(0, "the workbook is damaged (its end is missing)").WithHint("copy or download it again")
	case known:
		return source.errorf(0, "this is %s, not an xlsx workbook", f.what).WithHint(f.hint)
	}
	return source.errorf(0, "this is not an xlsx workbook").WithHint("read text with read_csv")
}

// matchDecimalCommas handles a sheet where numbers typed as text have decimal commas. The true numbers are stored
// with a point, and are spelt again to match.
func (g *grid) matchDecimalCommas(o *Options) {
	hasComma := func(cell string) bool { return strings.Contains(cell, ",") && parseNumber(cell).proof() == comma }
	if o.Decimal == "." || o.Decimal == "" && !slices.ContainsFunc(g.records, func(r record) bool { return r.count(hasComma) > 0 }) {
		return
	}
	for _, p := range g.fractions {
		if _, ok := plainCell([]byte(*g.at(p)), '.'); ok {
			*g.at(p) = strings.Replace(*g.at(p), ".", ",", 1)
		}
	}
	o.Decimal = ","
}

// spellPercentages writes 0.125 as the 12.5% that the sheet shows, in the columns that will be divided by 100.
func (g *grid) spellPercentages(names []string, o Options) {
	for _, p := range g.percentages {
		if p.column >= len(names) || o.Types[oneLine(names[p.column])] != "percent" {
			continue
		}
		if x, ok := ParseNumber(*g.at(p), cmp.Or(o.Decimal, ".")); ok {
			*g.at(p) = strings.Replace(strconv.FormatFloat(shifted(x, 2), 'f', -1, 64), ".", cmp.Or(o.Decimal, "."), 1) + "%"
		}
	}
}

// fromGrid fills the table from the rows of a sheet.
func (t *draft) fromGrid(ctx context.Context, g *grid, o Options) error {
	if !o.Text {
		g.matchDecimalCommas(&o)
	}
	records, width := g.records, 0
	for _, r := range records {
		width = max(width, r.width())
	}
	sample := slices.Clone(records[:min(len(records), sampleSize)])
	for i, r := range sample {
		sample[i].cells = append(make([]string, 0, width), r.cells[:r.width()]...)[:width]
	}
	h, err := t.findHead(sample, o)
	if err != nil {
		return err
	}
	if !o.Text {
		g.spellPercentages(h.names, o)
	}
	single, last, rows := h.single(), h.lastLine, make([][]string, 0, len(records))
	for _, r := range records {
		if single && width*r.line > MaxSheetCells {
			return tooManyCells(t.Source, r.line)
		}
		for single && last+1 < r.line {
			last++
			t.Lines, rows = append(t.Lines, int32(last)), append(rows, nil)
		}
		if r.line > last {
			last = r.line
			t.Lines, rows = append(t.Lines, int32(last)), append(rows, r.cells)
		}
	}
	t.Columns = make([]draftColumn, width)
	proofs := make([]marks, width)
	parallel.Each(width, func(j int) {
		name := ""
		if j < len(h.names) {
			name = h.names[j]
		}
		t.Columns[j], proofs[j] = sheetColumn(name, rows, j, o)
	})
	all := gathered{head: h, lastFilled: last, assumePoint: true}
	for _, proof := range proofs {
		all.proven |= proof
	}
	return t.finish(ctx, all, o)
}

// sheetColumn returns column j of rows that may stop short of it. If its cells are plain numbers, it also returns
// the decimal mark that they show.
func sheetColumn(name string, rows [][]string, j int, o Options) (draftColumn, marks) {
	cells, mark := large.Make[string](len(rows)), cmp.Or(o.Decimal, ".")[0]
	for i, row := range rows {
		if j < len(row) {
			cells[i] = row[j]
		}
	}
	c, proof := newColumn(name, column.Numbers), marks(0)
	plain := o.startsPlain(name, cells[:min(len(cells), sampleSize)], mark) && !slices.ContainsFunc(cells, losesZero)
	for i := 0; plain && i < len(cells); i++ {
		c.Values = extend(c.Values, 1, len(cells))
		c.Values[i], plain = o.plainOrMissing(cells[i], mark)
		if proof == 0 && strings.IndexByte(cells[i], mark) >= 0 {
			proof = parseNumber(cells[i]).proof()
		}
	}
	if plain {
		return c, proof
	}
	var coder column.Coder
	c = newColumn(name, column.Texts)
	c.Of = make([]int32, len(cells))
	column.Code(&coder, c.Of, cells)
	c.Texts = coder.Texts
	return c, 0
}
