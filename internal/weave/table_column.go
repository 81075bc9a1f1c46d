package weave

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"litreport/internal/result"
	"litreport/internal/weave/numfmt"
)

// A speltColumn has a text for each row: its own, or else its number in the format that its entry then has.
type speltColumn struct {
	result.Column
	texts     []string
	hasBlanks bool
}

func (s showing) spell(c result.Column) speltColumn {
	// Where the code wrote each cell, an empty one is a blank and no missing value.
	texts, hasBlanks := c.Texts, len(c.Entries) > 0 || len(c.Texts) > 0 && len(c.Numbers) > 0
	if len(texts) == 0 {
		c.Entries = s.formatted(c)
		texts = numberTexts(c)
	}
	return speltColumn{c, texts, hasBlanks}
}

func (s showing) column(c speltColumn, t *result.Table) (head TableCell, cells []TableCell) {
	texts := c.texts
	isWord := func(text string) bool { return text != "" && !isNumber(text) }
	if len(c.Numbers) > 0 || slices.ContainsFunc(texts, isNumber) && !slices.ContainsFunc(texts, isWord) {
		head = TableCell{Numeric: true, Align: "right"}
	}
	if slices.ContainsFunc(c.Entries, func(e result.Entry) bool { return len(e.With) > 0 && !e.Below }) {
		head.Align = "center" // pairs have no one point to align
	}
	head.Align = cmp.Or(c.Align, head.Align)
	cells = slices.Repeat([]TableCell{head}, len(texts))
	for i, text := range texts {
		switch cell := &cells[i]; {
		case i < len(c.Verdicts) && c.Verdicts[i] != "":
			cell.Content, cell.Judged = []Inline{Datum(text)}, &Judgement{Verdict: verdictIn(s.lang, c.Verdicts[i])}
			if c.Verdicts[i] != result.Holds && i < len(c.Numbers) {
				cell.Judged.Correction = s.correction(text, c.Numbers[i])
			}
		case !cell.Numeric:
			cell.Content = s.tableText(text, t)
		case text != "" && len(c.Texts) > 0:
			cell.Content = []Inline{Number{ASCII: text, Spelt: true}}
		case text != "":
			cell.Content, cell.Below = entry(text, c.Entries[i])
		case len(c.Entries) > 0 && c.Entries[i].Text != "":
			cell.Content = s.tableText(c.Entries[i].Text, t)
		case !c.hasBlanks && !slices.Contains(t.Totals, i):
			cell.Content, cell.Missing = []Inline{Datum("–")}, true
		}
	}
	if head.Numeric && head.Align == "right" {
		alignPoints(cells)
	}
	if c.Align == "" && slices.ContainsFunc(cells, func(cell TableCell) bool { return cell.Below != nil }) {
		head.Align = "center" // stars and brackets keep the numbers from the right edge
	}
	if strings.TrimSpace(c.Name) != "" {
		head.Content = s.tableText(c.Name, t)
	}
	return head, cells
}

// formatted returns an entry for each of a column's numbers, with the format that shows it.
func (s showing) formatted(c result.Column) []result.Entry {
	entries := make([]result.Entry, len(c.Numbers))
	copy(entries, c.Entries)
	unformatted := slices.Clone(c.Numbers)
	for i := range entries {
		if entries[i].Format = cmp.Or(entries[i].Format, c.Format); entries[i].Format != "" {
			unformatted[i] = math.NaN()
		}
	}
	for i, spec := range numfmt.Column(c.Name, unformatted) {
		if i < len(s.valueNames) {
			spec = numfmt.Column(s.valueNames[i], unformatted[i:i+1])[0]
		}
		entries[i].Format = cmp.Or(entries[i].Format, spec)
	}
	return entries
}

// numberTexts gives a missing number as "".
func numberTexts(c result.Column) []string {
	texts := make([]string, len(c.Numbers))
	for i, x := range c.Numbers {
		if !math.IsNaN(x) {
			texts[i] = numfmt.Show(x, c.Entries[i].Format)
		}
	}
	return texts
}

// entry returns the two lines of a number with its stars and what goes with it.
func entry(text string, e result.Entry) (line, below []Inline) {
	line = []Inline{number(text)}
	if e.Stars > 0 {
		line = append(line, Datum(strings.Repeat("*", e.Stars)))
	}
	with := func(k int) Inline {
		if math.IsNaN(e.With[k]) {
			return Datum("–")
		}
		return number(numfmt.Show(e.With[k], cmp.Or(e.WithFormat, e.Format)))
	}
	switch len(e.With) {
	case 0:
		return line, nil
	case 1:
		below = []Inline{Datum("("), with(0), Datum(")")}
	default:
		below = []Inline{Datum("["), with(0), Datum(", "), with(1), Datum("]")}
	}
	if e.Below {
		return line, below
	}
	return slices.Concat(line, []Inline{Datum(" ")}, below), nil
}

// alignPoints pads each line of a right-aligned column with the decimals and signs that others have, and it lacks.
func alignPoints(cells []TableCell) {
	var widest tail
	tails := make([][2]tail, len(cells))
	for i := range cells {
		tails[i] = [2]tail{tailOf(cells[i].Content), tailOf(cells[i].Below)}
		widest = widest.with(tails[i][0]).with(tails[i][1])
	}
	for i := range cells {
		if cell := &cells[i]; len(cell.Content) > 0 && cell.Judged == nil && !cell.Missing {
			cell.Pad, cell.BelowPad = widest.padding(cell.Content, tails[i][0]), widest.padding(cell.Below, tails[i][1])
		}
	}
}

// A tail counts what follows the whole digits of a number. The point is among the decimals.
// A number with an exponent is irregular, and so is an interval.
type tail struct {
	decimals, stars, brackets int
	irregular                 bool
}

func tailOf(line []Inline) (t tail) {
	text := Plain(line)
	for i := range len(text) {
		switch text[i] {
		case 'e', 'E', '[':
			return tail{irregular: true}
		case '*':
			t.stars++
		case ')':
			t.brackets++
		}
	}
	if _, after, ok := strings.Cut(text, "."); ok {
		t.decimals = 1 + len(after) - len(strings.TrimLeft(after, "0123456789"))
	}
	return t
}

func (t tail) with(other tail) tail {
	return tail{decimals: max(t.decimals, other.decimals), stars: max(t.stars, other.stars), brackets: max(t.brackets, other.brackets)}
}

func (t tail) padding(line []Inline, own tail) string {
	if own == t || len(line) == 0 || own.irregular && !isText(line) {
		return ""
	}
	decimals := ("." + strings.Repeat("0", t.decimals))[own.decimals:t.decimals]
	if isText(line) || own.decimals == 0 && t.brackets > 0 { // a model's n is no estimate, so it needs no common point
		decimals = ""
	}
	return decimals + strings.Repeat("*", t.stars-own.stars) + strings.Repeat(")", t.brackets-own.brackets)
}

func isText(line []Inline) bool {
	return !slices.ContainsFunc(line, func(n Inline) bool {
		_, isNumber := n.(Number)
		return isNumber
	})
}
