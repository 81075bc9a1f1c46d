package value

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"litreport/internal/frame"
)

// Stack puts frames with the same columns one below another.
func Stack(frames []*Frame) (*Frame, error) {
	stacked, err := stackValues(frames)
	if err != nil || len(stacked.Columns) == 0 {
		return stacked, err
	}
	parts := make([]*frame.Rows, len(frames))
	for i, f := range frames {
		parts[i] = f.Rows
	}
	return stacked.On(frame.StackRows(parts).Merge(stacked.ownRows())), nil
}

func stackValues(frames []*Frame) (*Frame, error) {
	if len(frames) == 0 {
		return &Frame{}, nil
	}
	names := frames[0].Names
	for _, f := range frames {
		if len(f.Names) != len(names) || slices.ContainsFunc(names, func(name string) bool { return !f.has(name) }) {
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
	return FrameOn(nil, names, columns)
}

// A Join says which rows two frames are paired by, and what becomes of the rows without a partner.
type Join struct {
	On []string
	// How is "inner", "left", "right" or "outer". If it is empty, every row on the left must find a partner.
	How string
	// Many allows a key to repeat on both sides, which pairs each of those rows with each.
	Many bool
	// Suffix is added to a name on the right that the left has too.
	Suffix string
}

// Join returns the left frame's rows in order, each beside its partners, and then the right's rows that have none.
func (f *Frame) Join(right *Frame, join Join) (*Frame, error) {
	if !slices.Contains([]string{"", "inner", "left", "right", "outer"}, join.How) {
		return nil, fmt.Errorf(`how must be "inner", "left", "right" or "outer", not %q`, join.How)
	}
	sides := []*Frame{f, right}
	for i, side := range sides {
		var err error
		if sides[i], err = side.Choose(join.On); err != nil {
			return nil, err
		}
		if err := sides[i].Complete(); err != nil {
			return nil, err
		}
	}
	keys, err := stackValues(sides)
	if err != nil {
		return nil, err
	}
	lefts, rights, err := join.pair(keys, f.Len())
	if err != nil {
		return nil, err
	}
	keyRows := slices.Clone(lefts)
	for i, row := range lefts {
		if row < 0 {
			keyRows[i] = f.Len() + rights[i]
		}
	}
	names, columns := slices.Clone(f.Names), make([]Column, len(f.Columns))
	for j, name := range names {
		if k, isKey := keys.places[name]; isKey {
			columns[j] = keys.Columns[k].Take(keyRows)
		} else {
			columns[j] = Gather(f.Columns[j], lefts)
		}
	}
	for j, name := range right.Names {
		if keys.has(name) {
			continue
		}
		if f.has(name) {
			name += join.Suffix
		}
		names, columns = append(names, name), append(columns, Gather(right.Columns[j], rights))
	}
	return FrameOn(f.Rows.Take(lefts).Merge(right.Rows.Take(rights)), names, columns)
}

// pair returns the row on each side, or −1, for each row of the result. The first n of the keys are the left's.
func (join Join) pair(keys *Frame, n int) (lefts, rights []int, err error) {
	groups, err := keys.Group()
	if err != nil {
		return nil, nil, err
	}
	for i, g := range groups.Of {
		onLeft, _ := slices.BinarySearch(groups.Rows[g], n)
		partners := groups.Rows[g][onLeft:]
		switch {
		case i >= n:
			if onLeft == 0 && (join.How == "right" || join.How == "outer") {
				lefts, rights = append(lefts, -1), append(rights, i-n)
			}
		case len(partners) == 0 && join.How == "":
			return nil, nil, Hinted(`how="left" keeps such rows with missing values, and how="inner" drops them`,
				"the second frame has no row with %s", keys.describeRow(i))
		case len(partners) == 0:
			if join.How == "left" || join.How == "outer" {
				lefts, rights = append(lefts, i), append(rights, -1)
			}
		case onLeft > 1 && len(partners) > 1 && !join.Many:
			return nil, nil, Hinted("join on more columns, or pass many=True to pair each with each",
				"both frames have several rows with %s", keys.describeRow(i))
		default:
			if err := CheckSize(max(len(lefts), onLeft*len(partners)), len(keys.Columns)+2); err != nil {
				return nil, nil, err
			}
			for _, partner := range partners {
				lefts, rights = append(lefts, i), append(rights, partner-n)
			}
		}
	}
	return lefts, rights, nil
}

// Wider returns a row for each combination of the columns by, and a column for each value of the column names,
// filled from the column values. Rows and columns come in the order of their first appearance.
func (f *Frame) Wider(by []string, names, values string, fill starlark.Value) (*Frame, error) {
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
	if err := CheckSize(len(rows.Rows), len(heads.Rows)); err != nil {
		return nil, err
	}
	filler, err := Broadcast(fill, 1)
	if err == nil {
		source, err = Concat(source, filler)
	}
	if err != nil {
		return nil, InColumn(values, err)
	}
	firsts := slices.Sorted(slices.Values(rows.Firsts()))
	wide := keys.Keys(firsts)
	wideNames, columns := slices.Clone(wide.Names), wide.Columns
	for _, head := range slices.Sorted(slices.Values(heads.Firsts())) {
		picks := slices.Repeat([]int{f.Len()}, len(firsts))
		for _, i := range heads.Rows[heads.Of[head]] {
			at, _ := slices.BinarySearch(firsts, rows.Rows[rows.Of[i]][0])
			if picks[at] != f.Len() {
				return nil, Hinted("summarise them to one row first", "several rows have %s and %s", keys.describeRow(i), labels.describeRow(i))
			}
			picks[at] = i
		}
		wideNames, columns = append(wideNames, Label(labels.Columns[0], head)), append(columns, source.Take(picks))
	}
	if len(by) == 0 {
		return NewFrame(wideNames, columns)
	}
	return FrameOn(wide.Rows, wideNames, columns)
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
	var rows, picks []int
	labels := &Texts{}
	for i := range f.Len() {
		for j, name := range columns {
			rows, picks, labels.Data = append(rows, i), append(picks, j*f.Len()+i), append(labels.Data, name)
		}
	}
	long := kept.Take(rows)
	long, err = NewFrame(append(slices.Clip(long.Names), names, values), append(long.Columns, labels, all.Take(picks)))
	if err != nil {
		return nil, err
	}
	return long.On(long.Rows.Merge(f.Rows.Take(rows))), nil
}
