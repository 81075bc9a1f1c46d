package weave

import (
	"bytes"
	"encoding/csv"
	"math"
	"strconv"
	"strings"
	"unicode"

	"litreport/internal/result"
)

// CSV returns the table's rows with their numbers at full precision, for a reader to download.
func (d *DataTable) CSV() []byte {
	var out bytes.Buffer
	writer := csv.NewWriter(&out)
	record := make([]string, len(d.data.Columns))
	for j, c := range d.data.Columns {
		record[j] = inert(c.Name)
	}
	_ = writer.Write(record) // a buffer takes every write
	for i := range rowCount(d.data) {
		for j, c := range d.data.Columns {
			record[j] = field(c, i)
		}
		_ = writer.Write(record)
	}
	writer.Flush()
	if bytes.ContainsFunc(out.Bytes(), func(r rune) bool { return r > unicode.MaxASCII }) {
		return append([]byte("\ufeff"), out.Bytes()...) // without the mark, Excel does not read UTF-8
	}
	return out.Bytes()
}

func field(c result.Column, row int) string {
	switch {
	case row < len(c.Texts) && (len(c.Numbers) == 0 || len(c.Verdicts) > 0):
		return inert(c.Texts[row])
	case row < len(c.Numbers) && !math.IsNaN(c.Numbers[row]):
		return strings.TrimPrefix(allDigits(c.Numbers[row]), "+")
	}
	return ""
}

// allDigits writes a number as the ledger does.
func allDigits(x float64) string {
	digits, _ := result.Float(x).MarshalJSON()
	return strings.Trim(string(digits), `"`)
}

// inert keeps a spreadsheet from running text as a formula.
func inert(text string) string {
	starts := strings.IndexAny(strings.TrimLeft(text, " "), "=+-@\t\r\n＝＋－＠") == 0
	if _, err := strconv.ParseFloat(text, 64); starts && err != nil && !isNumber(text) {
		return "'" + text
	}
	return text
}
