package tabular

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"litreport/internal/frame"
)

// formatted is a cell with a number format of its own.
type formatted struct {
	value  any
	format string
}

type formula string

type sheet struct {
	name string
	rows [][]any
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newWorkbook(from1904 bool, sheets ...sheet) string {
	book := excelize.NewFile()
	_ = book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904})
	for _, s := range sheets {
		must(book.NewSheet(s.name))
		for i, row := range s.rows {
			for j, value := range row {
				cell := must(excelize.CoordinatesToCellName(j+1, i+1))
				if f, ok := value.(formatted); ok {
					value = f.value
					_ = book.SetCellStyle(s.name, cell, cell, must(book.NewStyle(&excelize.Style{CustomNumFmt: &f.format})))
				}
				if f, ok := value.(formula); ok {
					_ = book.SetCellFormula(s.name, cell, string(f))
					continue
				}
				_ = book.SetCellValue(s.name, cell, value)
				if x, ok := value.(float64); ok {
					_ = book.SetCellDefault(s.name, cell, fmt.Sprint(x)) // SetCellValue keeps only 15 digits
				}
			}
		}
	}
	return must(book.WriteToBuffer()).String()
}

func readXLSX(content string, o Options) (*frame.Reading, error) {
	return ReadXLSX(context.Background(), inMemory("d.xlsx", content), o)
}

func TestWorkbooks(t *testing.T) {
	day := time.Date(2024, 1, 31, 0, 0, 0, 0, time.UTC)
	one := func(rows ...[]any) string { return newWorkbook(false, sheet{"S", rows}) }
	two := newWorkbook(false, sheet{"Notes", [][]any{{"Read me"}, {"Made up"}}}, sheet{"Data", [][]any{{"y"}, {1}}})
	checkWorkbooks(t, []form{
		{name: "kinds", content: one([]any{"x", "t", "d", "b"}, []any{0.1234567890123456, " a ", day, true}, []any{1.234, nil, day.Add(90 * time.Minute), false}),
			want: `x=0.1234567890123456,1.234 t="a","" d=2024-01-31,2024-01-31 01:30:00 b=true,false`},
		{name: "formats", content: one([]any{"p", "m", "zip", "d", "h", "e"},
			[]any{formatted{0.125, "0%"}, formatted{-1234.567, `#,##0 "days";[Red](#,##0)`}, formatted{123, "00000"}, formatted{45322, "mmm-yy"}, formatted{0.5, "hh:mm"}, formatted{1500, "0.0E+00"}}),
			want: `p=0.125 m=-1234.567 zip="00123" d=2024-01-31 h="12:00" e=1500`},
		{name: "letters in an amount's format", content: one([]any{"a", "b"}, []any{formatted{45322.5, "#,##0.00 USD"}, formatted{12.25, "0.0 km"}}), want: "a=45322.5 b=12.25"},
		{name: "postcode", content: one([]any{"zip"}, []any{formatted{10001, "000-0000"}}), want: `zip="001-0001"`},
		{name: "formula without a value", content: one([]any{"x", "y"}, []any{1, formula("A2*2")}), want: `x=1 y="#UNCOMPUTED" warning: …row 2: a formula in column "y"…`},
		{name: "as shown", content: one([]any{"x"}, []any{formatted{1.5, "0.00"}}), options: Options{Text: true}, want: `x="1.50"`},
		{name: "1904", content: newWorkbook(true, sheet{"S", [][]any{{"d"}, {formatted{43860, "d/m/yyyy"}}}}), want: "d=2024-01-31"},
		{name: "title and offset", content: one([]any{"Sales"}, nil, []any{nil, "x", "y"}, []any{nil, 1.5, 2}, nil, []any{nil, "3", 4}), want: clean},
		{name: "gap in one column", content: one([]any{"y"}, []any{3}, nil, []any{5}), want: "y=3,_,5"},
		{name: "error value", content: one([]any{"y"}, []any{3}, []any{"#DIV/0!"}), want: `…d.xlsx, sheet "S", row 3: "#DIV/0!" in column "y" is not a number…`},
		{name: "decimal commas as text", content: one([]any{"x"}, []any{"1,5"}, []any{"1.234"}, []any{1.234}), want: "x=1.5,1234,1.234"},
		{name: "notes first", content: two, want: "error: …looks like notes…sheet="},
		{name: "named sheet", content: two, options: Options{Sheet: "Data"}, want: "y=1"},
		{name: "misspelt sheet", content: two, options: Options{Sheet: "data"}, want: `error: …did you mean "Data"?`},
		{name: "not a workbook", content: "x,y\n", want: "error: d.xlsx: this is not an xlsx workbook…"},
	})
}

func TestWorkbookLimits(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	must(archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: 1 << 40}))
	_ = archive.Close()
	if got := outcome(readXLSX(bomb.String(), Options{})); !matches(got, "error: …unpacks to more than…") {
		t.Error(got)
	}
	tall := []string{"XFD1"}
	for row := range 2000 {
		tall = append(tall, fmt.Sprint("A", row+1))
	}
	for _, cells := range [][]string{tall, {"XFD1", "XFD2", "XFD5000"}} {
		sparse := excelize.NewFile()
		for _, cell := range cells {
			_ = sparse.SetCellValue("Sheet1", cell, "x")
		}
		if got := outcome(readXLSX(must(sparse.WriteToBuffer()).String(), Options{})); !matches(got, "error: …more cells than the limit…") {
			t.Error(got[:min(len(got), 200)])
		}
	}
}

// FuzzReadXLSX varies the XML of a sheet, since a changed archive would only fail its checksum.
func FuzzReadXLSX(f *testing.F) {
	f.Add(`<row r="1"><c r="A1" t="s"><v>0</v></c></row><row r="3"><c r="A3" s="1"><v>45322</v></c></row>`)
	f.Add(`<row><c t="inlineStr"><is><t>x</t></is></c><c t="str"><f>A1</f><v>y</v></c></row><row><c t="b"><v>1</v></c><c t="e"><v>#N/A</v></c></row>`)
	content := newWorkbook(false, sheet{"Sheet1", [][]any{{"d"}, {formatted{45322, "d/m/yy"}}}})
	base := must(zip.NewReader(bytes.NewReader([]byte(content)), int64(len(content))))
	f.Fuzz(func(t *testing.T, rows string) {
		var changed bytes.Buffer
		archive := zip.NewWriter(&changed)
		for _, entry := range base.File {
			if entry.Name == "xl/worksheets/sheet1.xml" {
				fmt.Fprintf(must(archive.Create(entry.Name)), "<worksheet><sheetData>%s</sheetData></worksheet>", rows)
			} else {
				_ = archive.Copy(entry)
			}
		}
		_ = archive.Close()
		table, err := readXLSX(changed.String(), Options{})
		checkShape(t, table, err)
	})
}
