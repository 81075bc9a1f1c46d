package tabular

import (
	"slices"

	"litreport/internal/frame"
	"litreport/theory/column"
)

// A draftColumn of texts keeps its cells as they are written, until it is clear that they are nothing else.
// They are coded, so that each distinct text is judged and converted once.
type draftColumn struct {
	frame.Column
	// Texts are those that occur, the empty one too, in the order of their first rows. Of holds each row's place among them.
	Texts []string
	Of    []int32
}

func newColumn(name string, kind column.Kind) draftColumn {
	return draftColumn{Column: frame.Column{Column: column.Column{Name: name, Kind: kind}}}
}

func (c *draftColumn) cell(row int) string { return c.Texts[c.Of[row]] }

// firstCells spells out up to n rows.
func (c *draftColumn) firstCells(n int) []string {
	return column.Pick(c.Texts, c.Of[:min(n, len(c.Of))], "")
}

// firstRow returns the first row that has text k.
func (c *draftColumn) firstRow(k int) int { return slices.Index(c.Of, int32(k)) }

// counts returns the number of rows that have each text.
func (c *draftColumn) counts() []int { return column.Counts(c.Of, len(c.Texts)) }

// recode numbers the texts afresh, after some have lost their rows or become equal.
func (c *draftColumn) recode() {
	var coder column.Coder
	renumbered := slices.Repeat([]int32{-1}, len(c.Texts))
	for row, k := range c.Of {
		if renumbered[k] < 0 {
			renumbered[k] = coder.Code(c.Texts[k])
		}
		c.Of[row] = renumbered[k]
	}
	c.Texts = coder.Texts
}

func (c *draftColumn) tidy() {
	changed := false
	for k, text := range c.Texts {
		c.Texts[k] = tidy(text)
		changed = changed || c.Texts[k] != text
	}
	if changed {
		c.recode()
	}
}

// become gives the column another kind, with a value for each text.
func (c *draftColumn) become(kind column.Kind, values []float64) {
	c.Kind, c.Values = kind, column.Pick(values, c.Of, 0)
	c.Texts, c.Of = nil, nil
}

// levels returns a column of texts as a frame holds it, with each empty text missing.
func (c *draftColumn) levels() column.Column {
	coded := column.Column{Name: c.Name, Kind: column.Texts, Codes: c.Of, Levels: c.Texts}
	if !slices.Contains(c.Texts, "") {
		return coded
	}
	codes := slices.Repeat([]int32{-1}, len(c.Texts))
	coded.Levels = nil
	for k, text := range c.Texts {
		if text != "" {
			codes[k], coded.Levels = int32(len(coded.Levels)), append(coded.Levels, text)
		}
	}
	for row, k := range c.Of {
		coded.Codes[row] = codes[k]
	}
	return coded
}
