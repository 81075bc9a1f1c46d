package xlsx

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"
)

func TestPartsMayBeNamedWithBackslashesOrALeadingSlash(t *testing.T) {
	parts := map[string]string{
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Target="worksheets/sheet1.xml"/></Relationships>`,
		"xl/workbook.xml":            `<workbook><sheets><sheet name="S" id="a"/></sheets></workbook>`,
		"xl/sharedStrings.xml":       `<sst><si><t>tea</t></si></sst>`,
		"xl/worksheets/sheet1.xml":   `<worksheet><sheetData><row><c t="s"><v>0</v></c></row></sheetData></worksheet>`,
	}
	for _, spelling := range []struct{ start, slash string }{{"", `\`}, {"/", "/"}} {
		var file bytes.Buffer
		archive := zip.NewWriter(&file)
		for name, content := range parts {
			part, _ := archive.Create(spelling.start + strings.ReplaceAll(name, "/", spelling.slash))
			_, _ = io.WriteString(part, content)
		}
		_ = archive.Close()
		book, err := Open(file.Bytes())
		if err != nil {
			t.Fatal(spelling, err)
		}
		got := ""
		_, err = book.Walk(t.Context(), book.Sheets[0], func(c *Cell) error {
			got += c.Value
			return nil
		})
		if err != nil || got != "tea" {
			t.Errorf("%v: got %q (%v)", spelling, got, err)
		}
	}
}
