package frame

import (
	"slices"
	"strconv"
	"strings"

	"litreport/theory/column"
)

// Groups partitions rows by the values of some key columns. The groups are in ascending order of their keys.
type Groups struct {
	// Of holds each row's group, and Rows each group's rows in order.
	Of   []int
	Rows [][]int
}

// group partitions n rows. A missing key is a value of its own, after all others.
// Where descending has an element for a key, that key's order is reversed.
func group(n int, keys []Column, descending []bool) (Groups, error) {
	of, count := make([]int, n), min(n, 1)
	for k, key := range keys {
		if key.Flaw != nil {
			return Groups{}, *key.Flaw
		}
		codes, distinct := key.Ranks()
		for i, code := range codes {
			if code < 0 {
				code = distinct
			} else if k < len(descending) && descending[k] {
				code = distinct - 1 - code
			}
			of[i] = of[i]*(distinct+1) + code
		}
		if count = distinct; k > 0 || slices.Contains(codes, -1) {
			of, count = column.RankWhole(of)
		}
	}
	sizes := make([]int, count)
	for _, g := range of {
		sizes[g]++
	}
	rows, space := make([][]int, count), make([]int, n)
	for g, size := range sizes {
		rows[g], space = space[:0:size], space[size:]
	}
	for i, g := range of {
		rows[g] = append(rows[g], i)
	}
	return Groups{of, rows}, nil
}

// Firsts returns the first row of each group.
func (g Groups) Firsts() []int {
	firsts := make([]int, len(g.Rows))
	for i, rows := range g.Rows {
		firsts[i] = rows[0]
	}
	return firsts
}

// Group partitions the rows by all of the frame's columns, with a missing value as a key like any other.
func (f *Frame) Group() (Groups, error) { return group(f.Len(), f.Columns, nil) }

// GroupBy partitions the rows by the named columns, which it also returns. A missing key is an error.
func (f *Frame) GroupBy(names []string) (Groups, *Frame, error) {
	keys, err := f.Choose(names)
	if err == nil {
		err = keys.Complete()
	}
	if err != nil {
		return Groups{}, nil, err
	}
	groups, err := group(f.Len(), keys.Columns, nil)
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
	groups, err := f.Group()
	if err != nil {
		return nil, err
	}
	distinct := f.Take(slices.Sorted(slices.Values(groups.Firsts())))
	if f.Rows == nil {
		return distinct, nil
	}
	// They are still rows of f, and also stand for groups.
	return distinct.On(distinct.Rows.Merge(keyedRows(distinct.hashRows()))), nil
}

// Scatter builds a column for the frame that has parts[g] at rows[g]. The rows are a partition.
func (f *Frame) Scatter(parts []Column, rows [][]int) (Column, error) {
	for g, part := range parts {
		if own := part.Origin.BelongsTo(); own != nil && !f.Rows.Take(rows[g]).Admits(own) {
			return Column{}, errOtherColumn
		}
	}
	if len(parts) == 1 {
		return parts[0], nil
	}
	joined, err := Concat(parts...)
	if err != nil {
		return Column{}, err
	}
	order := make([]int, joined.Len())
	for i, row := range slices.Concat(rows...) {
		order[row] = i
	}
	return joined.Take(order), nil
}

// Sort returns the rows in order of the named columns, with missing values last. Equal rows keep their order.
func (f *Frame) Sort(names []string, descending []bool) (*Frame, error) {
	keys, err := f.Choose(names)
	if err != nil {
		return nil, err
	}
	groups, err := group(f.Len(), keys.Columns, descending)
	if err != nil {
		return nil, err
	}
	return f.Take(slices.Concat(groups.Rows...)), nil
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
