package tabular

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"litreport/theory/column"
)

// A misfit is a record whose number of fields is not the header's. It is an error unless its row is left out.
type misfit struct{ line, fields int }

var notePattern = lazyPattern(`(?i)^((sources?|notes?|quelle)\s*:|[*#©] |[(（]?(注|出典|出所|資料)[)）:：\d]|※)`)

func (c draftColumn) isEmpty() bool {
	return !slices.ContainsFunc(c.Texts, isFilled) && !slices.ContainsFunc(c.Values, func(x float64) bool { return !math.IsNaN(x) })
}

// row returns row i as text.
func (t *draft) row(i int) record {
	r := record{line: int(t.Lines[i]), cells: make([]string, len(t.Columns))}
	for j, c := range t.Columns {
		if c.Kind == column.Texts {
			r.cells[j] = c.cell(i)
		} else if !math.IsNaN(c.Values[i]) {
			r.cells[j] = strconv.FormatFloat(c.Values[i], 'g', -1, 64)
		}
	}
	return r
}

// cutRows leaves out the rows that the options name, and the empty lines after the last line that has anything on it.
func (t *draft) cutRows(lastFilled int, o Options) {
	n, _ := slices.BinarySearch(t.Lines, int32(lastFilled+1))
	if o.Footer != nil {
		n = max(0, n-*o.Footer)
	}
	var skipped []int
	for _, line := range o.SkipLines {
		if i, found := slices.BinarySearch(t.Lines[:n], int32(min(line, math.MaxInt32))); found {
			skipped = append(skipped, i)
		}
	}
	slices.Sort(skipped)
	t.keepRows(n, slices.Compact(skipped))
}

// keepRows keeps the first n rows, apart from those skipped.
func (t *draft) keepRows(n int, skipped []int) {
	if n == len(t.Lines) && len(skipped) == 0 {
		return
	}
	t.Lines = without(t.Lines[:n], skipped)
	for j := range t.Columns {
		if c := &t.Columns[j]; c.Kind == column.Texts {
			c.Of = without(c.Of[:n], skipped)
			c.recode()
		} else {
			c.Values = without(c.Values[:n], skipped)
		}
	}
}

func without[T any](values []T, sortedIndices []int) []T {
	if len(sortedIndices) == 0 {
		return values
	}
	kept := values[:sortedIndices[0]]
	for k, i := range sortedIndices {
		end := len(values)
		if k+1 < len(sortedIndices) {
			end = sortedIndices[k+1]
		}
		kept = append(kept, values[i+1:end]...)
	}
	return kept
}

// checkNotes refuses notes at the end of a table, which would otherwise count as observations.
func (t *draft) checkNotes() error {
	const reach = 10
	var found error
	for n := 1; n <= reach && n < len(t.Lines); n++ {
		i := len(t.Lines) - n
		row := t.row(i)
		if row.filled() != 1 || len(t.Columns) == 1 {
			break
		}
		setOff := t.Lines[i] > t.Lines[i-1]+1 && !row.holdsData() && t.row(i-1).filled() > 1
		if setOff || notePattern().MatchString(row.first()) {
			found = t.Source.errorf(row.line, "%q looks like a note below the table", excerpt(row.first())).
				WithHint(fmt.Sprintf("footer=%d leaves out the rows from there on, and footer=0 keeps them as data", n))
		}
	}
	return found
}

// checkRepeatedHeader refuses the header of a second table, as where files were joined end to end.
func (t *draft) checkRepeatedHeader() error {
	if len(t.Columns) < 2 {
		return nil
	}
	var last draftColumn                       // of those that hold texts
	numbers := make([]float64, len(t.Columns)) // that head the others, as years do
	for j, c := range t.Columns {
		var ok bool
		if c.Kind == column.Texts {
			last = c
		} else if numbers[j], ok = ParseNumber(c.Name, "."); !ok && c.Name != "" {
			return nil
		}
	}
	name := slices.Index(last.Texts, last.Name)
	if name < 0 || last.Name == "" {
		return nil
	}
	for i, k := range last.Of {
		repeats := int(k) == name
		for j := 0; repeats && j < len(t.Columns); j++ {
			c := &t.Columns[j]
			repeats = c.Name == "" || c.Kind == column.Texts && c.cell(i) == c.Name || c.Kind != column.Texts && c.Values[i] == numbers[j]
		}
		if repeats {
			return t.Source.errorf(int(t.Lines[i]), "the header is repeated").
				WithHint(fmt.Sprintf("skip_lines=[%d] leaves the line out", t.Lines[i]))
		}
	}
	return nil
}

func (t *draft) checkMisfits(misfits []misfit, width int) error {
	for _, m := range misfits {
		if _, kept := slices.BinarySearch(t.Lines, int32(m.line)); !kept {
			continue
		}
		hint := "quote any value that holds the separator, or name the separator with sep="
		if m.fields < width {
			hint = "fill=True reads the absent fields as missing"
		}
		return t.Source.errorf(m.line, "the header has %d fields, but this line has %d", width, m.fields).
			WithHint(fmt.Sprintf("%s; skip_lines=[%d] leaves the line out, and skip= counts the lines above the header", hint, m.line))
	}
	return nil
}
