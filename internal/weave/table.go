package weave

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"litreport/internal/result"
	"litreport/internal/weave/numfmt"
)

// table lays out a computed table.
func (s showing) table(t *result.Table, widths []float64) *Table {
	rows := rowCount(t)
	table := &Table{Widths: widths, Head: make([]TableCell, len(t.Columns)), Rows: make([][]TableCell, rows)}
	for i := range rows {
		table.Rows[i] = make([]TableCell, len(t.Columns))
	}
	for j, c := range t.Columns {
		head, cells := s.column(c, rows, t)
		table.Head[j] = head
		for i, cell := range cells {
			cell.NamesRow = j < t.Index
			table.Rows[i][j] = cell
		}
	}
	if t.Omitted > 0 {
		table.Note = s.lang.Say("The first %d of %d rows.", rows, rows+t.Omitted)
	}
	return table
}

func rowCount(t *result.Table) (rows int) {
	for _, c := range t.Columns {
		rows = max(rows, len(c.Numbers), len(c.Texts))
	}
	return rows
}

func (s showing) column(c result.Column, rows int, t *result.Table) (head TableCell, cells []TableCell) {
	texts := columnTexts(c, rows)
	isWord := func(text string) bool { return text != "" && !isNumber(text) }
	var blank TableCell
	if len(c.Numbers) > 0 || slices.ContainsFunc(texts, isNumber) && !slices.ContainsFunc(texts, isWord) {
		blank = TableCell{Numeric: true, Align: "right"}
	}
	blank.Align = cmp.Or(c.Align, blank.Align)
	head = blank
	if strings.TrimSpace(c.Name) != "" {
		head.Content = s.tableText(c.Name, t)
	}
	longest := 0
	for _, text := range texts {
		longest = max(longest, len(fraction(text)))
	}
	cells = slices.Repeat([]TableCell{blank}, rows)
	for i, text := range texts {
		switch cell := &cells[i]; {
		case i < len(c.Verdicts) && c.Verdicts[i] != "":
			cell.Content, cell.Judged = []Inline{Datum(text)}, &Judgement{Verdict: verdictIn(s.lang, c.Verdicts[i])}
			if c.Verdicts[i] != result.Holds && i < len(c.Numbers) {
				cell.Judged.Correction = s.correction(text, c.Numbers[i])
			}
		case !cell.Numeric:
			cell.Content = s.tableText(text, t)
		case text == "" && len(c.Texts) > 0 && len(c.Numbers) > 0: // the code asked for a blank
		case text == "":
			cell.Content, cell.Missing = []Inline{Datum("–")}, true
		default:
			cell.Content, cell.Pad = []Inline{Number{ASCII: text, Spelt: len(c.Texts) > 0}}, padding(text, longest)
		}
	}
	return head, cells
}

// columnTexts gives a missing number as "".
func columnTexts(c result.Column, rows int) []string {
	texts := make([]string, rows)
	if len(c.Texts) > 0 {
		copy(texts, c.Texts)
		return texts
	}
	for i, x := range c.Numbers {
		if !math.IsNaN(x) {
			texts[i] = numfmt.Show(x, c.Format)
		}
	}
	return texts
}

// tableText reads each $…$ as a formula, if the table has maths, or all as Markdown.
func (s showing) tableText(text string, t *result.Table) (inlines []Inline) {
	if t.Markdown {
		return withPlainTags(s.phrase(text))
	}
	for {
		before, rest, _ := strings.Cut(text, "$")
		source, after, closed := strings.Cut(rest, "$")
		switch {
		case !t.Math || !closed:
			return append(inlines, Datum(text))
		case source == "" || strings.TrimSpace(source) != source || after != "" && after[0] >= '0' && after[0] <= '9':
			inlines, text = append(inlines, Datum(before+"$")), rest // a sum of money
		default:
			inlines, text = append(inlines, Datum(before), s.math(source, false)), after
		}
	}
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
	return ("." + strings.Repeat("0", longest-1))[have:]
}
