package site

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"html"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"litreport/internal/result"
	"litreport/internal/weave/numfmt"
)

func (p *page) tableWithTools(t *result.Table, widths []float64, name string, from *result.Cell) string {
	return `<div class="computed-table">` + p.table(t, widths, from) + p.tools(from, p.download(name, ".csv", tableCSV(t), "CSV")) + "</div>"
}

func (p *page) table(t *result.Table, widths []float64, from *result.Cell) string {
	show := html.EscapeString
	if t.Math {
		show = func(text string) string { return p.mixed(text, from) }
	}
	var out strings.Builder
	out.WriteString(`<div class="table-scroll"><table class="table">`)
	if len(widths) > 0 {
		out.WriteString("<colgroup>")
		for _, width := range widths {
			fmt.Fprintf(&out, `<col style="width:%v%%">`, width)
		}
		out.WriteString("</colgroup>")
	}
	out.WriteString("<thead><tr>")
	rows := rowCount(t)
	columns := make([][]string, len(t.Columns))
	for j, c := range t.Columns {
		var numeric bool
		columns[j], numeric = p.columnCells(c, rows, show)
		switch {
		case strings.TrimSpace(c.Name) == "":
			out.WriteString("<td></td>")
		case numeric:
			out.WriteString(`<th scope="col" class="number">` + show(c.Name) + "</th>")
		default:
			out.WriteString(`<th scope="col">` + show(c.Name) + "</th>")
		}
	}
	out.WriteString("</tr></thead>\n<tbody>")
	for i := range rows {
		out.WriteString("<tr>")
		for _, cells := range columns {
			out.WriteString(cells[i])
		}
		out.WriteString("</tr>\n")
	}
	out.WriteString("</tbody></table></div>")
	if t.Omitted > 0 {
		out.WriteString(`<p class="note">` + p.say("The first %d of %d rows.", rows, rows+t.Omitted) + "</p>")
	}
	return out.String()
}

func rowCount(t *result.Table) (rows int) {
	for _, c := range t.Columns {
		rows = max(rows, len(c.Numbers), len(c.Texts))
	}
	return rows
}

// columnCells returns a column's td elements, and whether they hold numbers.
func (p *page) columnCells(c result.Column, rows int, show func(string) string) (cells []string, numeric bool) {
	texts := make([]string, rows)
	copy(texts, c.Texts)
	if len(c.Texts) == 0 {
		for i, x := range c.Numbers {
			if !math.IsNaN(x) {
				texts[i] = numfmt.Show(x, c.Format)
			}
		}
	}
	numeric = len(c.Numbers) > 0 || slices.ContainsFunc(texts, isNumber) &&
		!slices.ContainsFunc(texts, func(text string) bool { return text != "" && !isNumber(text) })
	longest := 0
	for _, text := range texts {
		longest = max(longest, len(fraction(text)))
	}
	cells = make([]string, rows)
	for i, text := range texts {
		switch {
		case i < len(c.Verdicts) && c.Verdicts[i] != "":
			cells[i] = p.matchedCell(c, i, text)
		case !numeric:
			cells[i] = "<td>" + show(text) + "</td>"
		case text == "":
			cells[i] = `<td class="number missing" title="` + p.say("missing") + `">–</td>`
		case len(c.Texts) > 0:
			cells[i] = `<td class="number"` + padding(text, longest) + ">" + html.EscapeString(withMinus(text)) + "</td>"
		default:
			cells[i] = `<td class="number"` + padding(text, longest) + ">" + numberHTML(text) + "</td>"
		}
	}
	return cells, numeric
}

// matchedCell shows a published figure with its verdict, and with the computed one where they differ.
func (p *page) matchedCell(c result.Column, row int, published string) string {
	verdict, computed := c.Verdicts[row], ""
	if verdict != result.Holds && row < len(c.Numbers) {
		computed = p.correction(published, c.Numbers[row])
	}
	return fmt.Sprintf(`<td class="number matched" data-verdict="%s">%s%s%s</td>`,
		html.EscapeString(string(verdict)), html.EscapeString(published), p.mark(verdict), computed)
}

// fraction returns the decimal point of a plain number and the digits after it.
func fraction(text string) string {
	if at := strings.IndexByte(text, '.'); at >= 0 && !strings.ContainsAny(text, "eE") {
		return strings.TrimSuffix(text[at:], "%")
	}
	return ""
}

// padding gives the unseen digits that bring a right-aligned number's point under the others.
func padding(text string, longest int) string {
	have := len(fraction(text))
	if have >= longest || strings.ContainsAny(text, "eE") {
		return ""
	}
	return ` data-pad="` + ("." + strings.Repeat("0", longest-1))[have:] + `"`
}

// tableCSV writes numbers at full precision.
func tableCSV(t *result.Table) []byte {
	var out bytes.Buffer
	writer := csv.NewWriter(&out)
	record := make([]string, len(t.Columns))
	for i := -1; i < rowCount(t); i++ {
		for j, c := range t.Columns {
			switch record[j] = ""; {
			case i < 0:
				record[j] = inert(c.Name)
			case i < len(c.Texts):
				record[j] = inert(c.Texts[i])
			case i < len(c.Numbers) && !math.IsNaN(c.Numbers[i]):
				digits, _ := result.Float(c.Numbers[i]).MarshalJSON()
				record[j] = strings.Trim(string(digits), `"+`)
			}
		}
		_ = writer.Write(record) // a buffer takes every write
	}
	writer.Flush()
	if bytes.ContainsFunc(out.Bytes(), func(r rune) bool { return r > unicode.MaxASCII }) {
		return append([]byte("\ufeff"), out.Bytes()...) // without the mark, Excel does not read UTF-8
	}
	return out.Bytes()
}

// inert keeps a spreadsheet from running text as a formula.
func inert(text string) string {
	starts := strings.IndexAny(strings.TrimLeft(text, " "), "=+-@\t\r\n＝＋－＠") == 0
	if _, err := strconv.ParseFloat(text, 64); starts && err != nil && !isNumber(text) {
		return "'" + text
	}
	return text
}
