package xlsx

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strconv"
	"time"

	"litreport/internal/lazy"
)

// A Day is a date that shows without its time.
type Day time.Time

const (
	schemas     = "http://schemas.openxmlformats.org/"
	mainSpace   = `xmlns="` + schemas + `spreadsheetml/2006/main"`
	linkTypes   = schemas + "officeDocument/2006/relationships"
	linksStart  = `<Relationships xmlns="` + schemas + `package/2006/relationships">`
	contentType = `ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.`
)

// fixedParts are all of a workbook but its one sheet. Style 1 is for days, and 2 for days with times.
var fixedParts = [][2]string{
	{"[Content_Types].xml", `<Types xmlns="` + schemas + `package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="xml" ContentType="application/xml"/>` +
		`<Override PartName="/xl/workbook.xml" ` + contentType + `sheet.main+xml"/>` +
		`<Override PartName="/xl/styles.xml" ` + contentType + `styles+xml"/>` +
		`<Override PartName="/xl/worksheets/sheet1.xml" ` + contentType + `worksheet+xml"/></Types>`},
	{"_rels/.rels", linksStart +
		`<Relationship Id="rId1" Type="` + linkTypes + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`},
	{"xl/workbook.xml", `<workbook ` + mainSpace + ` xmlns:r="` + linkTypes + `">` +
		`<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`},
	{"xl/_rels/workbook.xml.rels", linksStart +
		`<Relationship Id="rId1" Type="` + linkTypes + `/worksheet" Target="worksheets/sheet1.xml"/>` +
		`<Relationship Id="rId2" Type="` + linkTypes + `/styles" Target="styles.xml"/></Relationships>`},
	{"xl/styles.xml", `<styleSheet ` + mainSpace + `><numFmts count="2">` +
		`<numFmt numFmtId="164" formatCode="yyyy-mm-dd"/><numFmt numFmtId="165" formatCode="yyyy-mm-dd hh:mm:ss"/></numFmts>` +
		`<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
		`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>` +
		`<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>` +
		`<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>` +
		`<xf numFmtId="165" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/></cellXfs>` +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`},
}

// Write returns a workbook of one sheet. A cell is a string, a finite float64, a bool, a Day or a time.Time after 1900, or nil.
func Write(rows, columns int, cell func(row, column int) any) ([]byte, error) {
	var sheet, file bytes.Buffer
	fmt.Fprintf(&sheet, `<worksheet %s><dimension ref="A1:%s"/>`, mainSpace, Name(max(columns, 1), max(rows, 1)))
	// A date that does not fit shows as ###.
	fmt.Fprintf(&sheet, `<cols><col min="1" max="%d" width="19" customWidth="1"/></cols><sheetData>`, max(columns, 1))
	for i := range rows {
		fmt.Fprintf(&sheet, `<row r="%d">`, i+1)
		for j := range columns {
			writeCell(&sheet, Name(j+1, i+1), cell(i, j))
		}
		sheet.WriteString("</row>")
	}
	sheet.WriteString("</sheetData></worksheet>")
	archive := zip.NewWriter(&file)
	for _, part := range append(fixedParts, [2]string{"xl/worksheets/sheet1.xml", sheet.String()}) {
		w, err := archive.Create(part[0])
		if err != nil {
			return nil, err
		}
		_, _ = io.WriteString(w, xml.Header+part[1]) // a buffer takes every write
	}
	err := archive.Close()
	return file.Bytes(), err
}

// unfit matches a character that XML cannot hold, and a text that would be read as the escape of one.
var unfit = lazy.Regexp(`[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]|_x[0-9A-Fa-f]{4}`)

func writeCell(sheet *bytes.Buffer, name string, value any) {
	number := func(style int, x float64) {
		format := byte('G')
		if 1 <= math.Abs(x) && math.Abs(x) < 1e21 { // with an exponent, openpyxl would take a whole number for a float
			format = 'f'
		}
		fmt.Fprintf(sheet, `<c r="%s" s="%d"><v>%s</v></c>`, name, style, strconv.FormatFloat(x, format, -1, 64))
	}
	switch value := value.(type) {
	case float64:
		number(0, value)
	case Day:
		number(1, serial(time.Time(value)))
	case time.Time:
		number(2, serial(value))
	case bool:
		fmt.Fprintf(sheet, `<c r="%s" t="b"><v>%d</v></c>`, name, map[bool]int{true: 1}[value])
	case string:
		escaped := unfit().ReplaceAllStringFunc(value, func(match string) string {
			first := []rune(match)[0]
			return fmt.Sprintf("_x%04X_%s", first, match[len(string(first)):])
		})
		fmt.Fprintf(sheet, `<c r="%s" t="inlineStr"><is><t xml:space="preserve">`, name)
		_ = xml.EscapeText(sheet, []byte(escaped))
		sheet.WriteString("</t></is></c>")
	}
}

func serial(t time.Time) float64 {
	return (float64(t.Unix()+SerialOf1970*secondsPerDay) + float64(t.Nanosecond())/1e9) / secondsPerDay
}
