package weave

import (
	"bytes"
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"litreport/internal/result"
)

// CSV returns the table's rows with their numbers at full precision, for a reader to download.
// Groups, errors and stars get columns of their own, and a span becomes part of its columns' names.
func (d *DataTable) CSV() []byte {
	t, say := d.data, d.lang.Say
	var columns []result.Column
	if len(t.Groups) > 0 {
		columns = append(columns, result.Column{Name: say("Group"), Texts: namesOf(t.Groups, t.Len())})
	}
	for j, span := range namesOf(t.Spans, len(t.Columns)) {
		c := t.Columns[j]
		if span != "" {
			c.Name = span + say(": ") + c.Name
		}
		columns = append(append(columns, c), d.besides(c)...)
	}
	return CSV(columns)
}

// namesOf returns the name that stands over each of so many rows or columns.
func namesOf(stretches []result.Stretch, length int) []string {
	names := make([]string, length)
	for _, s := range stretches {
		for i := range s.Count {
			names[s.Start+i] = s.Name
		}
	}
	return names
}

// besides returns a column for each kind of thing that a column's entries hold.
func (d *DataTable) besides(c result.Column) []result.Column {
	const inParentheses, lower, upper, stars = 0, 1, 2, 3
	columns := make([]result.Column, 4)
	for k, name := range []string{"%s, in parentheses", "%s, lower", "%s, upper", "%s, stars"} {
		columns[k].Name = d.lang.Say(name, c.Name)
	}
	set := func(k, row int, x float64) {
		if columns[k].Numbers == nil {
			columns[k].Numbers = slices.Repeat([]float64{math.NaN()}, c.Len())
		}
		columns[k].Numbers[row] = x
	}
	for i, e := range c.Entries {
		switch len(e.With) {
		case 1:
			set(inParentheses, i, e.With[0])
		case 2:
			set(lower, i, e.With[0])
			set(upper, i, e.With[1])
		}
		if e.Stars > 0 {
			set(stars, i, float64(e.Stars))
		}
	}
	return slices.DeleteFunc(columns, func(c result.Column) bool { return c.Numbers == nil })
}

// CSV writes columns with their numbers at full precision, and no text that a spreadsheet would run.
func CSV(columns []result.Column) []byte {
	var out bytes.Buffer
	writer := csv.NewWriter(&out)
	record, rows := make([]string, len(columns)), 0
	for j, c := range columns {
		record[j], rows = inert(c.Name), c.Len()
	}
	_ = writer.Write(record) // a buffer takes every write
	for i := range rows {
		for j, c := range columns {
			record[j] = field(c, i)
		}
		if len(record) == 1 && record[0] == "" { // readers skip an empty line, and would lose the row
			writer.Flush()
			out.WriteString(`""`)
		}
		_ = writer.Write(record)
	}
	writer.Flush()
	if slices.ContainsFunc(out.Bytes(), func(b byte) bool { return b > unicode.MaxASCII }) {
		return append([]byte("\ufeff"), out.Bytes()...) // without the mark, Excel does not read UTF-8
	}
	return out.Bytes()
}

func field(c result.Column, row int) string {
	switch {
	case row < len(c.Texts) && (len(c.Numbers) == 0 || len(c.Verdicts) > 0):
		return inert(c.Texts[row])
	case row < len(c.Numbers) && !math.IsNaN(c.Numbers[row]):
		return strings.TrimPrefix(result.Float(c.Numbers[row]).String(), "+")
	case row < len(c.Entries):
		return inert(c.Entries[row].Text)
	}
	return ""
}

// inert keeps a spreadsheet from running text as a formula.
func inert(text string) string {
	starts := strings.IndexAny(strings.TrimLeft(text, " "), "=+-@\t\r\n＝＋－＠") == 0
	if _, err := strconv.ParseFloat(text, 64); starts && err != nil && !isNumber(text) {
		return "'" + text
	}
	return text
}
