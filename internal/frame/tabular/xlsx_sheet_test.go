package tabular

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"
)

// edited returns a workbook in one of whose parts the first old is replaced.
func edited(content, part, old, replacement string) string {
	var changed bytes.Buffer
	archive := zip.NewWriter(&changed)
	for _, entry := range must(zip.NewReader(strings.NewReader(content), int64(len(content)))).File {
		text := string(must(io.ReadAll(must(entry.Open()))))
		if strings.HasSuffix(entry.Name, part) {
			if !strings.Contains(text, old) {
				panic(old + " is not in " + text)
			}
			text = strings.Replace(text, old, replacement, 1)
		}
		must(io.WriteString(must(archive.Create(entry.Name)), text))
	}
	_ = archive.Close()
	return changed.String()
}

func oneSheet(rows ...[]any) string { return newWorkbook(false, sheet{"Sheet1", rows}) }

func checkWorkbooks(t *testing.T, forms []form) {
	t.Helper()
	for _, f := range forms {
		if got := outcome(readXLSX(f.content, f.options)); !matches(got, f.want) {
			t.Errorf("%s:\n got %s\nwant %s", f.name, got, f.want)
		}
	}
}

func TestDamagedWorkbooks(t *testing.T) {
	book := oneSheet([]any{"x", "t"}, []any{11, "a"}, []any{22, "b"}, []any{33, "c"})
	inSheet := func(old, replacement string) string { return edited(book, "sheet1.xml", old, replacement) }
	const damaged = `error: d.xlsx, sheet "Sheet1", row 3: the sheet is damaged…`
	checkWorkbooks(t, []form{
		{name: "bare ampersand", content: inSheet("<v>22", "<v>& 22"), want: damaged},
		{name: "control character", content: inSheet("<v>22", "<v>\x0222"), want: damaged},
		{name: "unclosed cell", content: inSheet("22</v></c>", "22</v>"), want: damaged},
		{name: "rows out of order", content: inSheet(`<row r="4"`, `<row r="2"`), want: damaged},
		{name: "no such text", content: inSheet("<v>3</v>", "<v>99</v>"), want: damaged},
		{name: "sheet cut short", content: inSheet("</sheetData></worksheet>", ""), want: "error: …damaged (unexpected EOF)…"},
		{name: "broken texts", content: edited(book, "sharedStrings.xml", ">b<", ">&<"), want: "error: d.xlsx: the workbook is damaged…"},
		{name: "broken styles", content: edited(book, "styles.xml", "<cellXfs", "&<cellXfs"), want: "error: d.xlsx: the workbook is damaged…"},
		{name: "no such sheet", content: edited(book, "workbook.xml.rels", "sheet1.xml", "gone.xml"), want: "error: …damaged…"},
		{name: "file cut short", content: book[:len(book)/2], want: "error: …its end is missing…"},
		{name: "another archive", content: "PK\x05\x06" + strings.Repeat("\x00", 18), want: "error: …a zip archive…"},
	})
}

func TestSheetNamesThatExcelRefuses(t *testing.T) {
	book := newWorkbook(false, sheet{"Sheet1", [][]any{{"x"}, {1}}}, sheet{"Draft", [][]any{{"x"}, {2}}})
	for _, name := range []string{"Quarterly sales by region, final 2024", "2023/24", "'a'", "DRAFT"} {
		renamed := edited(book, "workbook.xml", `"Sheet1"`, `"`+name+`"`)
		checkWorkbooks(t, []form{
			{name: name, content: renamed, want: "x=1"},
			{name: name, content: renamed, options: Options{Sheet: name}, want: "x=1"},
			{name: name, content: renamed, options: Options{Sheet: "Draft"}, want: "x=2"},
		})
	}
}

func TestTimeInWorkbooks(t *testing.T) {
	column := func(from1904 bool, format string, serials ...float64) string {
		rows := [][]any{{"x"}}
		for _, x := range serials {
			rows = append(rows, []any{formatted{x, format}})
		}
		return newWorkbook(from1904, sheet{"Sheet1", rows})
	}
	early := column(false, "yyyy-mm-dd", -10956)
	checkWorkbooks(t, []form{
		{name: "hours", content: column(false, "[h]:mm", 1.5625, 1.0/3, -0.25), want: "x=37.5,8,-6"},
		{name: "minutes", content: column(true, "[mm]:ss", 0.0625), want: "x=1.5"},
		{name: "hours as shown", content: column(false, "[h]:mm", 1.5625), options: Options{Text: true}, want: `x="37:30"`},
		{name: "early 1900", content: column(false, "d/m/yyyy", 1, 59, 61), want: "x=1900-01-01,1900-02-28,1900-03-01"},
		{name: "day 0", content: column(false, "d/m/yyyy", 45322, 0), want: `…row 3: "1900-01-00"…is not a date…`},
		{name: "before 1900", content: early, want: "error: …row 2: the date in A2 may be 1 January 1870 or 31 December 1869…day_zero=…"},
		{name: "before 1900, said", content: early, options: Options{DayZero: "1899-12-31"}, want: "x=1870-01-01"},
		{name: "before 1900, by LibreOffice", content: edited(early, "app.xml", "Go Excelize", "LibreOffice/7"), want: "x=1869-12-31"},
		{name: "before 1904", content: column(true, "d/m/yyyy", -1, 0, 0.5), want: "x=1903-12-31,1904-01-01,1904-01-01 12:00:00"},
		{name: "serial numbers from 1904", content: column(true, "0", 43860), options: Options{Types: map[string]string{"x": "date"}}, want: "x=2024-01-31"},
	})
}

func TestFormulasMergesAndPercentages(t *testing.T) {
	formulas := oneSheet([]any{"x", "y"}, []any{1, 5}, []any{2, 7}, []any{3, 9})
	zero := edited(formulas, "sheet1.xml", "<v>7</v>", "<f>A3*3.5</f><v>0</v>")
	const uncomputed = `…row 3: a formula in column "y" was saved without its value…`
	merged := edited(oneSheet([]any{"r", "year", "v", "rent"}, []any{"N", 2024, 1, 500}, []any{nil, nil, 2}, []any{"S", 2025, 4, 300}),
		"sheet1.xml", "</sheetData>", `</sheetData><mergeCells><mergeCell ref="A2:A3"/><mergeCell ref="B2:B3"/><mergeCell ref="D2:D3"/></mergeCells>`)
	bare := edited(formulas, "sheet1.xml", "<v>7</v>", "<f>A3*3.5</f><v/>")
	checkWorkbooks(t, []form{
		{name: "one formula without a value", content: bare, want: uncomputed},
		{name: "said to be missing", content: bare, options: Options{Missing: []string{noValue}}, want: "x=1,2,3 y=5,_,9"},
		{name: "a formula that gives no text", content: edited(bare, "sheet1.xml", `r="B3"`, `r="B3" t="str"`), want: "x=1,2,3 y=5,_,9"},
		{name: "a formula that gives 0", content: zero, want: "x=1,2,3 y=5,0,9"},
		{name: "0 in place of a value", content: edited(zero, "workbook.xml", "<calcPr", `<calcPr fullCalcOnLoad="1"`), want: uncomputed},
		{name: "merged", content: merged, want: `r="N","N","S" year=2024,2024,2025 v=1,2,4 rent=500,_,300`},
		{name: "percentages, said", content: oneSheet([]any{"p"}, []any{formatted{0.011, "0.0%"}}, []any{"5%"}),
			options: Options{Types: map[string]string{"p": "percent"}}, want: "p=0.011,0.05"},
		{name: "a stored exponent", content: edited(formulas, "sheet1.xml", "<v>7</v>", "<v>1E5</v>"), want: "x=1,2,3 y=5,100000,9"},
		{name: "subtotals", content: oneSheet([]any{"k", "v"}, []any{"a", 1}, []any{"b", 2}, []any{"Subtotal", 3}, []any{"c", 4}),
			want: "error: …row 4…skip_lines=[4]…"},
	})
}

func TestSharedTextsWithRunsAndPronunciations(t *testing.T) {
	book := oneSheet([]any{"t"}, []any{"a"}, []any{"b"})
	rich := `<r><t>東</t></r><r><rPr><b/></rPr><t>京_x0041__x005F_x0042_</t></r><rPh><t>とうきょう</t></rPh>`
	checkWorkbooks(t, []form{{name: "runs", content: edited(book, "sharedStrings.xml", "<t>a</t>", rich), want: `t="東京A_x0042_","b"`}})
}

func TestAnInlineTextReplacesAStoredValue(t *testing.T) {
	book := edited(oneSheet([]any{"t"}, []any{"a"}, []any{7}), "sheet1.xml", `r="A3"`, `r="A3" t="inlineStr"`)
	both := edited(book, "sheet1.xml", "<v>7</v>", "<v>7</v><is><r><t>No. </t></r><r><t>7</t></r></is>")
	checkWorkbooks(t, []form{{name: "both", content: both, want: `t="a","No. 7"`}})
}
