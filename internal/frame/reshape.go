package frame

import (
	"fmt"
	"slices"

	"litreport/internal/large"
	"litreport/internal/parallel"
)

// Stack puts frames with the same columns one below another.
func Stack(frames []*Frame) (*Frame, error) {
	stacked, err := stackValues(frames)
	if err != nil || len(stacked.Columns) == 0 {
		return stacked, err
	}
	parts := make([]*Rows, len(frames))
	for i, f := range frames {
		parts[i] = f.Rows
	}
	rows := stackRows(parts)
	if rows == nil {
		return stacked.On(stacked.ownRows()), nil
	}
	// A row may stand in several parts, so each also gets a place of its own. The parts' rows are quicker to hash than the content.
	source := stacked.hashOf(rows.Traces[0].IDs)
	return stacked.On(rows.Merge(newRows(source, large.Blank[uint64](rows.Len())))), nil
}

func stackValues(frames []*Frame) (*Frame, error) {
	if len(frames) == 0 {
		return &Frame{}, nil
	}
	names := frames[0].Names
	for _, f := range frames {
		if len(f.Names) != len(names) || slices.ContainsFunc(names, func(name string) bool { return !f.Has(name) }) {
			return nil, fmt.Errorf("one frame has the columns %q, and another %q", names, f.Names)
		}
	}
	columns := make([]Column, len(names))
	for j, name := range names {
		parts := make([]Column, len(frames))
		for i, f := range frames {
			parts[i] = f.Columns[f.places[name]]
		}
		var err error
		if columns[j], err = Concat(parts...); err != nil {
			return nil, InColumn(name, err)
		}
	}
	return On(nil, columns)
}

// Wider returns a row for each combination of the columns by, and a column for each value of the column names,
// filled from the column values or else with the one element of filler. Rows and columns come in a factor's order,
// or else in that of their first appearance.
func (f *Frame) Wider(by []string, names, values string, filler Column) (*Frame, error) {
	source, err := f.Column(values)
	if err != nil {
		return nil, err
	}
	rows, keys, err := f.GroupBy(by)
	if err != nil {
		return nil, err
	}
	heads, labels, err := f.GroupBy([]string{names})
	if err != nil {
		return nil, err
	}
	if err := CheckSize(rows.Count, heads.Count); err != nil {
		return nil, err
	}
	filled, err := Concat(source, filler)
	if err != nil {
		return nil, InColumn(values, err)
	}
	firsts := inShownOrder(rows.Firsts(), keys)
	wide := keys.Keys(firsts)
	columns, byHead := wide.Columns, heads.Split()
	placeOf := make([]int, rows.Count)
	for place, first := range firsts {
		placeOf[rows.Of[first]] = place
	}
	for _, head := range inShownOrder(heads.Firsts(), labels) {
		picks := slices.Repeat([]int{f.Len()}, len(firsts))
		for _, i := range byHead.Part(int(heads.Of[head])) {
			at := placeOf[rows.Of[i]]
			if picks[at] != f.Len() {
				return nil, hinted("summarise them to one row first", "several rows have %s and %s", keys.describeRow(i), labels.describeRow(i))
			}
			picks[at] = i
		}
		from := filled
		if filler.IsMissing(0) && !slices.Contains(picks, f.Len()) { // with no gap, a NaN is still failed arithmetic
			from = source
		}
		columns = append(columns, from.Take(picks).Named(labels.Columns[0].Label(head)))
	}
	if len(by) == 0 {
		return New(columns)
	}
	return On(wide.Rows, columns)
}

// inShownOrder takes the first row of each group, in the order of their keys. It keeps that order only if the keys are factors.
func inShownOrder(firsts []int, keys *Frame) []int {
	if slices.ContainsFunc(keys.Columns, func(c Column) bool { return !c.Ordered }) {
		return slices.Sorted(slices.Values(firsts))
	}
	return firsts
}

// Longer turns each row into one row for each of the given columns, with that column's name under names
// and its value under values.
func (f *Frame) Longer(columns []string, names, values string) (*Frame, error) {
	kept, err := f.Without(columns)
	if err != nil {
		return nil, err
	}
	if err := CheckSize(f.Len(), len(columns), len(kept.Columns)+2); err != nil {
		return nil, err
	}
	melted, _ := f.Choose(columns)
	all, err := Concat(melted.Columns...)
	if err != nil {
		return nil, err
	}
	n, heads := f.Len(), Texts(columns).Named(names)
	codes := heads.Codes
	rows, picks := large.Blank[int](all.Len()), large.Blank[int32](all.Len())
	heads.Codes = large.Blank[int32](all.Len())
	parallel.Spans(n, func(from, to int) {
		for i := from; i < to; i++ {
			for j, code := range codes {
				at := i*len(codes) + j
				rows[at], heads.Codes[at], picks[at] = i, code, int32(j*n+i)
			}
		}
	})
	// The content follows from the wide frame's, which is quicker to hash.
	source := mixText(f.hashOf(f.hashRows()), fmt.Sprintf("%q %q %q", columns, names, values))
	return On(newRows(source, large.Blank[uint64](len(rows))).Merge(f.Rows.Take(rows)),
		append(takeAll(kept.Columns, rows), heads, all.Spread(picks).Named(values)))
}
