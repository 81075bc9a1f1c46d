package tabular

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"litreport/theory/column"
)

// This file finds the rows that sum up others, which would otherwise count as observations.
// totals_labels.go reads their labels, and totals_values.go and totals_evidence.go their numbers.

// maxHandMade is the most rows among which totals are also looked for by their numbers alone.
const maxHandMade = 100_000

// settleTotals drops the rows of totals if the options say so, and else refuses them.
func (t *draft) settleTotals(g gathered, o Options) error {
	if o.Totals == "keep" || o.Totals == "" && o.Footer != nil && *o.Footer == 0 {
		return nil
	}
	decimal := cmp.Or(marksOf(o.Decimal), g.proven%either)
	var found []record
	// A grand total hides the subtotals that only their numbers show.
	for range 2 {
		rows := (&totalFinder{draft: t, decimal: decimal, hasTotals: len(found) > 0}).find()
		if len(rows) == 0 {
			break
		}
		for _, i := range rows {
			found = append(found, t.row(i))
		}
		t.keepRows(len(t.Lines), rows)
	}
	if len(found) == 0 || o.Totals == "drop" {
		return nil
	}
	slices.SortFunc(found, func(a, b record) int { return a.line - b.line })
	return t.refuseTotals(found, o)
}

// refuseTotals names the first of the rows, which are no longer in the table.
func (t *draft) refuseTotals(rows []record, o Options) error {
	first := rows[0]
	what := fmt.Sprintf("%q", excerpt(strings.Join(slices.DeleteFunc(slices.Clone(first.cells), meansMissing), ", ")))
	if i := slices.IndexFunc(first.cells, func(cell string) bool { return labelOf(cell) > blank }); i >= 0 {
		what = fmt.Sprintf("%q", first.cells[i])
	}
	refusal := t.Source.errorf(first.line, "%s looks like a row that sums up others", what)
	below, _ := slices.BinarySearch(t.Lines, int32(first.line))
	notes := len(t.Lines) - below
	for i := below; i < len(t.Lines) && notes >= 0; i++ {
		if len(t.Columns) == 1 || t.row(i).filled() > 1 {
			notes = -1
		}
	}
	if notes >= 0 {
		footer := len(rows) + notes + *cmp.Or(o.Footer, new(0))
		return refusal.WithHint(fmt.Sprintf(`footer=%d leaves out the rows from there on, and totals="keep" keeps them as data`, footer))
	}
	const listed = 20
	lines := slices.Clone(o.SkipLines)
	for _, r := range rows {
		lines = append(lines, r.line)
	}
	if len(lines) > listed {
		return refusal.WithHint(fmt.Sprintf(`totals="drop" leaves out the %d rows of this kind, and totals="keep" keeps them as data`, len(rows)))
	}
	var list []string
	for _, line := range slices.Sorted(slices.Values(lines)) {
		list = append(list, strconv.Itoa(line))
	}
	return refusal.WithHint(fmt.Sprintf(`totals="drop" or skip_lines=[%s] leaves such rows out, and totals="keep" keeps them as data`,
		strings.Join(list, ", ")))
}

type totalFinder struct {
	*draft
	decimal   marks
	hasTotals bool        // that were found already, which makes others likely
	parsed    [][]float64 // by column, once needed
}

// amounts returns the columns of numbers, apart from the one that holds the labels.
func (f *totalFinder) amounts(labels int) [][]float64 {
	if f.parsed == nil {
		for _, c := range f.Columns {
			f.parsed = append(f.parsed, c.amounts(f.decimal))
		}
	}
	var columns [][]float64
	for j, values := range f.parsed {
		if j != labels && values != nil {
			columns = append(columns, values)
		}
	}
	return columns
}

// find returns the rows of totals, in order.
func (f *totalFinder) find() []int {
	const labelColumns = 4 // only among the first columns is an empty cell a sign
	small := len(f.Lines) <= maxHandMade
	var rows []int
	for j, c := range f.Columns {
		candidates := c.markedRows(small && j < labelColumns)
		if small && j < 2 && c.Kind != column.Texts {
			candidates = c.gaps(j == 0)
		}
		if len(candidates) > 0 && len(candidates) < len(f.Lines) {
			rows = append(rows, f.labelled(j, candidates)...)
		}
	}
	if len(rows) == 0 && small {
		rows = f.unlabelled()
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// unlabelled finds totals under any name, such as a country above its regions, in a table whose rows have names.
func (f *totalFinder) unlabelled() []int {
	isNames := func(c draftColumn) bool {
		return slices.ContainsFunc(c.Texts, func(cell string) bool { return !meansNoNumber(cell) && !isNumber(cell) })
	}
	if !slices.ContainsFunc(f.Columns, isNames) {
		return nil
	}
	columns := f.amounts(-1)
	for _, step := range []int{-1, 1} {
		cuts := make([][]int, len(columns))
		for j, values := range columns {
			cuts[j] = tiling(values, step)
		}
		for _, heads := range cuts {
			if heads == nil {
				continue
			}
			var votes tally
			var agreeing [][]float64
			for j, values := range columns {
				agrees := slices.Equal(cuts[j], heads)
				votes.add(values[heads[0]], agrees)
				if agrees {
					agreeing = append(agreeing, values)
				}
			}
			if votes.convinces() && (f.hasTotals || beyondChance(agreeing, heads)) {
				return heads
			}
		}
	}
	return nil
}

// labelled returns those of the candidates in column j that are totals. All the rows under one label share their fate,
// since one of a shop's many rows will equal a sum by chance.
func (f *totalFinder) labelled(j int, candidates []marked) []int {
	e := newEvidence(f.amounts(j), candidates, len(f.Lines))
	byText := map[string][]int{}
	for k, m := range candidates {
		byText[m.text] = append(byText[m.text], k)
	}
	var sure, fitting, copies []int
	names := 0 // that fit
	for _, text := range slices.Sorted(maps.Keys(byText)) {
		same := byText[text]
		var rows []int
		for _, k := range same {
			rows = append(rows, candidates[k].row)
		}
		sample := same[:min(len(same), sampleSize)]
		switch sums, repeats := e.count(sample); {
		case f.isGrade(j, candidates[same[0]]) && f.haveOwnNames(j, rows):
		case f.standsOut(j, e, same), e.sumTogether(same), e.sumUpAll(same):
			sure = append(sure, rows...)
		case sums > 0 && 2*(sums+repeats) > len(sample):
			fitting, names = append(fitting, rows...), names+1
		case repeats == len(sample) && text != "":
			copies = append(copies, rows...) // the totals of groups that have one row
		}
	}
	// Among many titles with "all" or "total" in them, a few fit by chance.
	const odds = 5
	if odds*names < len(byText)-len(sure)-len(copies) || len(sure)+len(fitting) == 0 {
		return sure
	}
	return slices.Concat(sure, fitting, copies)
}

// standsOut reports whether a label marks totals even if their numbers do not add up, as weighted or outdated ones do not.
func (f *totalFinder) standsOut(j int, e *evidence, same []int) bool {
	m := e.candidates[same[0]]
	atEnd := len(same) == 1 && m.row >= e.tail && m.row > 0
	hasNumbers := len(e.columns) > 0
	switch m.label {
	case subtotal:
		return hasNumbers || atEnd
	case total:
		return atEnd || hasNumbers && (len(same) == 1 && m.row == 0 && e.isLargest(0) || f.lacksOtherLabels(j, e, same))
	case average:
		return hasNumbers && !f.isGrade(j, m) && (atEnd && e.plain >= 2 || f.lacksOtherLabels(j, e, same))
	}
	return false
}

// isGrade reports whether a label is "Average" in a column that has other grades.
func (f *totalFinder) isGrade(j int, m marked) bool {
	return m.label == average && slices.ContainsFunc(f.Columns[j].firstCells(sampleSize), gradeWords().MatchString)
}

// haveOwnNames reports whether another column than j gives each of the rows an ordinary label that no other row has.
func (f *totalFinder) haveOwnNames(j int, rows []int) bool {
	for other, c := range f.Columns {
		if other == j || c.Kind != column.Texts || f.parsed[other] != nil {
			continue
		}
		counts := c.counts()
		if !slices.ContainsFunc(rows, func(row int) bool { return counts[c.Of[row]] > 1 || labelOf(c.cell(row)) != ordinary }) {
			return true
		}
	}
	return false
}

// lacksOtherLabels reports whether the rows leave a column of texts empty that the other rows fill.
func (f *totalFinder) lacksOtherLabels(j int, e *evidence, same []int) bool {
	for other, c := range f.Columns {
		if other == j || c.Kind != column.Texts || f.parsed[other] != nil ||
			slices.ContainsFunc(same, func(k int) bool { return c.cell(e.candidates[k].row) != "" }) {
			continue
		}
		if (record{cells: c.firstCells(len(c.Of))}).filled() >= e.plain {
			return true
		}
	}
	return false
}
