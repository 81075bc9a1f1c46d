package frame

import (
	"slices"
	"strconv"
	"strings"

	"litreport/theory/column"
)

// Groups numbers the combinations of values in some key columns, in ascending order.
type Groups struct {
	// Of holds each row's group.
	Of    []int32
	Count int
}

// Split lists each group's rows.
func (g Groups) Split() column.Partition { return column.Split(g.Of, g.Count) }

// Firsts returns the first row of each group.
func (g Groups) Firsts() []int {
	firsts := slices.Repeat([]int{-1}, g.Count)
	for row, found := 0, 0; found < g.Count; row++ {
		if firsts[g.Of[row]] < 0 {
			firsts[g.Of[row]] = row
			found++
		}
	}
	return firsts
}

// flaw returns that of the first column that has one.
func (f *Frame) flaw() error {
	for _, c := range f.Columns {
		if c.Flaw != nil {
			return *c.Flaw
		}
	}
	return nil
}

// checkKeys refuses columns whose values might be grouped wrongly.
func (f *Frame) checkKeys() error {
	for _, c := range f.Columns {
		if err := c.CheckTwins(); err != nil {
			return err
		}
	}
	return f.flaw()
}

// CheckTwins refuses, as categories, numbers of which the file writes one in two ways.
func (c Column) CheckTwins() error {
	if c.Origin != nil && c.Origin.Twin != nil && c.Kind == column.Numbers && slices.Contains(c.Values, c.Origin.Twin.Value) {
		return c.Origin.Twin.Flaw
	}
	return nil
}

// Group groups the rows by all of the frame's columns. A missing value is a key of its own, after all others.
func (f *Frame) Group() (Groups, error) {
	if err := f.checkKeys(); err != nil {
		return Groups{}, err
	}
	var groups Groups
	for j, key := range f.Columns {
		ranks, count := key.Ranks()
		if key.FirstMissing() >= 0 {
			for i, rank := range ranks {
				if rank < 0 {
					ranks[i] = int32(count)
				}
			}
			count++
		}
		if j > 0 {
			ranks, count = column.RankPairs(groups.Of, ranks)
		}
		groups = Groups{ranks, count}
	}
	return groups, nil
}

// classes numbers the distinct rows in no particular order. Not every number below the bound need occur.
func (f *Frame) classes() (of []int32, bound int) {
	for j, c := range f.Columns {
		more, count := c.Classes()
		if j > 0 {
			more, count = column.PairClasses(of, more)
		}
		of, bound = more, count
	}
	return of, bound
}

// GroupBy partitions the rows by the named columns, which it also returns. A missing key is an error.
func (f *Frame) GroupBy(names []string) (Groups, *Frame, error) {
	keys, err := f.Choose(names)
	if err == nil {
		err = keys.Complete()
	}
	if err != nil {
		return Groups{}, nil, err
	}
	if len(names) == 0 {
		return Groups{make([]int32, f.Len()), min(f.Len(), 1)}, keys, nil
	}
	groups, err := keys.Group()
	return groups, keys, err
}

// Keys returns the rows that stand for the frame's groups. From now on they are known by their values.
func (f *Frame) Keys(firsts []int) *Frame {
	keys := f.Take(firsts)
	rows := keyedRows(keys.hashRows())
	if keys.Len() == f.Len() { // each group is still a row of f
		rows = rows.Merge(keys.Rows)
	}
	return keys.On(rows)
}

// Unique returns the distinct rows in the order of their first appearance.
func (f *Frame) Unique() (*Frame, error) {
	if err := f.checkKeys(); err != nil {
		return nil, err
	}
	var of []int32
	var firsts []int
	for j := 0; j < len(f.Columns) && len(firsts) < f.Len(); j++ { // a few columns often tell all rows apart
		classes, bound := f.Columns[j].Classes()
		if j > 0 {
			classes, bound = column.PairClasses(of, classes)
		}
		of, firsts = classes, column.Firsts(classes, bound)
	}
	distinct := f.Take(firsts)
	if f.Rows == nil {
		return distinct, nil
	}
	// They are still rows of f, and also stand for groups.
	return distinct.On(distinct.Rows.Merge(keyedRows(distinct.hashRows()))), nil
}

// Sort returns the rows in order of the named columns, with missing values last. Equal rows keep their order.
func (f *Frame) Sort(names []string, descending []bool) (*Frame, error) {
	keys, err := f.Choose(names)
	if err != nil {
		return nil, err
	}
	if err := keys.flaw(); err != nil || len(names) == 0 {
		return f, err
	}
	columns := make([]column.Column, len(names))
	for j, c := range keys.Columns {
		columns[j] = c.Column
	}
	return f.Take(column.SortedRows(columns, descending)), nil
}

// describeRow spells row i for a message, as in `region = "North", year = 2024`.
func (f *Frame) describeRow(i int) string {
	var parts []string
	for _, c := range f.Columns {
		label := c.Label(i)
		if c.Kind == column.Texts {
			label = strconv.Quote(label)
		}
		parts = append(parts, c.Name+" = "+label)
	}
	return strings.Join(parts, ", ")
}
