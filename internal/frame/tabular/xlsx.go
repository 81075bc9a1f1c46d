package tabular

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"litreport/internal/diag"
)

// Limits on a workbook, whose size on disk says little about what it unpacks to.
const (
	MaxUnpacked   = 1 << 30
	MaxSheetCells = 25_000_000
)

// ReadXLSX reads one sheet of a workbook: by default the first that is visible and not empty.
// A formula counts as the value that was saved with it.
func ReadXLSX(ctx context.Context, file File, o Options) (_ *Table, err error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	source := Source{File: file.Name}
	defer blameWorkbook(source, &err)
	book, err := openWorkbook(file)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	if !o.Text {
		book.simplifyFormats()
	}
	sheets := book.GetSheetList()
	if o.Sheet != "" && !slices.Contains(sheets, o.Sheet) {
		return nil, source.errorf(0, "there is no sheet %q", o.Sheet).
			WithHint(cmp.Or(diag.DidYouMean(o.Sheet, sheets), fmt.Sprintf("its sheets are %q", sheets)))
	}
	for i, sheet := range sheets {
		if visible, _ := book.GetSheetVisible(sheet); o.Sheet != sheet && (o.Sheet != "" || !visible) {
			continue
		}
		t := &Table{Source: Source{File: file.Name, Sheet: sheet}}
		records, err := book.records(ctx, t.Source, o.Text)
		if err != nil {
			return nil, err
		}
		if len(records) == 0 && o.Sheet == "" {
			continue
		}
		if o.Sheet == "" && i+1 < len(sheets) && !slices.ContainsFunc(records, func(r record) bool { return r.filled() > 1 || isNumber(r.first()) }) {
			return nil, t.Source.errorf(0, "the first sheet looks like notes, not like a table").WithHint(fmt.Sprintf("name one of %q with sheet=", sheets))
		}
		if !o.Text {
			book.matchDecimalCommas(sheet, records, &o)
		}
		if err := t.fromRecords(ctx, records, o); err != nil {
			return nil, err
		}
		book.doubtFormulas(t, records)
		return t, nil
	}
	return nil, source.errorf(0, "there is no table in it")
}

type workbook struct {
	*excelize.File
	from1904 bool
}

func openWorkbook(file File) (workbook, error) {
	source := Source{File: file.Name}
	tooLarge := source.errorf(0, "the workbook unpacks to more than the limit of %d MB", MaxUnpacked>>20).WithHint("save the sheet as CSV")
	var data []byte
	err := file.Open(func(r io.Reader, size int64) (err error) {
		if size > MaxUnpacked {
			return tooLarge
		}
		data, err = io.ReadAll(r)
		return err
	})
	if err != nil {
		return workbook{}, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return workbook{}, source.errorf(0, "this is not an xlsx workbook").
			WithHint("save an .xls or password-protected workbook as plain .xlsx, and read text with read_csv")
	}
	var unpacked uint64
	for _, entry := range archive.File {
		if unpacked += min(entry.UncompressedSize64, MaxUnpacked+1); unpacked > MaxUnpacked {
			return workbook{}, tooLarge
		}
	}
	// The second limit keeps excelize from writing temporary files.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxUnpacked, UnzipXMLSizeLimit: MaxUnpacked})
	if err != nil {
		return workbook{}, source.errorf(0, "the workbook is damaged (%v)", err)
	}
	properties, err := book.GetWorkbookProps()
	return workbook{book, properties.Date1904 != nil && *properties.Date1904}, err
}

const (
	noFormat = -1
	// dateMarker is the built-in format 0% (ECMA-376, 18.8.30), which excelize writes far faster than any date.
	dateMarker = 9
)

var formatLiterals = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)"[^"]*"|\[[^\]]*\]|[\\_*].|general|e[+-]|am/pm`) })

// simplifyFormats gives every date a marker as its format and every amount none, so that the way a cell is shown
// tells its kind. Times of day and digits padded with zeros keep their formats, and so become text.
func (w workbook) simplifyFormats() {
	if w.Styles == nil || w.Styles.CellXfs == nil {
		return
	}
	codes := map[int]string{}
	if w.Styles.NumFmts != nil {
		for _, format := range w.Styles.NumFmts.NumFmt {
			codes[format.NumFmtID] = strings.ToLower(formatLiterals().ReplaceAllString(format.FormatCode, ""))
		}
	}
	for _, style := range w.Styles.CellXfs.Xf {
		if style.NumFmtID == nil {
			continue
		}
		id := *style.NumFmtID
		code, custom := codes[id]
		if strings.ContainsAny(code, "#0") && !strings.Contains(code, "s.0") {
			code = strings.Map(func(r rune) rune { return min(r, '@') }, code) // the letters in 0.00 USD are no parts of a date
		}
		isClock := strings.ContainsAny(code, "hs") || !custom && (id >= 18 && id <= 21 || id == 32 || id == 33 || id >= 45 && id <= 47)
		switch {
		case strings.ContainsAny(code, "yd"), !isClock && strings.Contains(code, "m"),
			!custom && !isClock && (id >= 14 && id <= 36 || id >= 50 && id <= 58):
			*style.NumFmtID = dateMarker
		case !isClock && (!strings.HasPrefix(code, "00") || strings.Trim(code, "0-") != ""):
			*style.NumFmtID = noFormat
		}
	}
}

// matchDecimalCommas handles a sheet where numbers typed as text have decimal commas. The true numbers are stored
// with a point, and are spelt again to match.
func (w workbook) matchDecimalCommas(sheet string, records []record, o *Options) {
	hasComma := func(cell string) bool { return strings.Contains(cell, ",") && parseNumber(cell).proof() == comma }
	if o.Decimal == "." || o.Decimal == "" && !slices.ContainsFunc(records, func(r record) bool { return r.count(hasComma) > 0 }) {
		return
	}
	for _, r := range records {
		for j, cell := range r.cells {
			if _, ok := plainCell([]byte(cell), '.'); !ok || !strings.Contains(cell, ".") {
				continue
			}
			name, _ := excelize.CoordinatesToCellName(j+1, r.line)
			if kind, _ := w.GetCellType(sheet, name); kind == excelize.CellTypeUnset || kind == excelize.CellTypeNumber {
				r.cells[j] = strings.Replace(cell, ".", ",", 1)
			}
		}
	}
	o.Decimal = ","
}

// doubtFormulas notices a column that is empty because the program that wrote it did not compute its formulas.
func (w workbook) doubtFormulas(t *Table, records []record) {
	if len(t.Lines) == 0 || !slices.ContainsFunc(t.Columns, Column.isEmpty) {
		return
	}
	first := records[slices.IndexFunc(records, func(r record) bool { return r.line >= int(t.Lines[0]) })]
	for j, cell := range first.cells {
		name, _ := excelize.CoordinatesToCellName(j+1, first.line)
		if cell != "" {
			continue
		}
		if formula, _ := w.GetCellFormula(t.Source.Sheet, name); formula != "" {
			t.warn(t.Source.errorf(first.line, "the formula in %s was saved without a value, and is read as missing", name).
				WithHint("open the workbook in a spreadsheet program and save it again"))
			return
		}
	}
}

// fromRecords fills the table from rows that are all in memory, and of which the empty ones are left out.
func (t *Table) fromRecords(ctx context.Context, records []record, o Options) error {
	width := 0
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
	t.Columns = make([]Column, width)
	for j := range t.Columns {
		t.Columns[j].Kind = Texts
		if j < len(h.names) {
			t.Columns[j].Name = h.names[j]
		}
	}
	single, last := h.single(), h.lastLine
	for _, r := range records {
		if single && width*r.line > MaxSheetCells {
			return tooManyCells(t.Source, r.line)
		}
		for single && last+1 < r.line {
			last++
			t.appendRow(record{line: last})
		}
		if r.line > last {
			last = r.line
			t.appendRow(r)
		}
	}
	return t.finish(ctx, gathered{head: h, lastFilled: last, assumePoint: true}, o)
}

func (t *Table) appendRow(r record) {
	t.Lines = append(t.Lines, int32(r.line))
	for j := range t.Columns {
		cell := ""
		if j < len(r.cells) {
			cell = r.cells[j]
		}
		t.Columns[j].Texts = append(t.Columns[j].Texts, cell)
	}
}
