package value

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"litreport/internal/diag"
)

// Codes numbers the distinct values of a column from 0 in ascending order, texts by code point. It returns each
// element's number, which is −1 for a missing one, and how many there are.
func Codes(column Column) (codes []int, count int, err error) {
	c := cellsOf(column)
	if c.flaw != nil {
		return nil, 0, *c.flaw
	}
	if c.kind == "texts" {
		codes, count = rankTexts(c.texts)
	} else {
		codes, count = rankItems(numberItems(c.numbers), len(c.numbers))
	}
	return codes, count, nil
}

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
		codes, distinct, err := Codes(key)
		if err != nil {
			return Groups{}, err
		}
		for i, code := range codes {
			if code < 0 {
				code = distinct
			} else if k < len(descending) && descending[k] {
				code = distinct - 1 - code
			}
			of[i] = of[i]*(distinct+1) + code
		}
		if count = distinct; k > 0 || slices.Contains(codes, -1) {
			items := make([]item, n)
			for row, code := range of {
				items[row] = item{uint64(code), row}
			}
			of, count = rankItems(items, n)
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

// Complete returns the error for the first column that is flawed or has a missing value.
func (f *Frame) Complete() error {
	for j, column := range f.Columns {
		if err := Complete(column); err != nil {
			return InColumn(f.Names[j], err)
		}
	}
	return nil
}

// InColumn names the column in an error about it, unless the error does so already.
func InColumn(name string, err error) error {
	if strings.Contains(err.Error(), strconv.Quote(name)) {
		return err
	}
	d := diag.From(err, diag.Pos{})[0]
	d.Message = fmt.Sprintf("column %q: %s", name, d.Message)
	return d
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

// With returns the frame with some columns replaced, or added at the end. The caller has seen that they belong to its rows.
func (f *Frame) With(names []string, columns []Column) (*Frame, error) {
	if len(names) == 0 {
		return f, nil
	}
	allNames, all, rows := slices.Clone(f.Names), slices.Clone(f.Columns), f.Rows
	for k, name := range names {
		if j, ok := f.places[name]; ok {
			all[j] = columns[k]
		} else {
			allNames, all = append(allNames, name), append(all, columns[k])
		}
		rows = rows.Merge(RowsOf(columns[k]))
	}
	return FrameOn(rows, allNames, all)
}

// Without returns the frame less the named columns.
func (f *Frame) Without(names []string) (*Frame, error) {
	dropped, err := f.Choose(names)
	if err != nil {
		return nil, err
	}
	return f.Choose(slices.DeleteFunc(slices.Clone(f.Names), dropped.has))
}

// describeRow spells row i for a message, as in `region = "North", year = 2024`.
func (f *Frame) describeRow(i int) string {
	var parts []string
	for j, column := range f.Columns {
		parts = append(parts, f.Names[j]+" = "+strings.TrimSuffix(column.Index(i).String(), ".0"))
	}
	return strings.Join(parts, ", ")
}

// Label returns element i of a column as the name of a column or of a category.
func Label(column Column, i int) string {
	switch element := column.Index(i).(type) {
	case starlark.String:
		return string(element)
	case starlark.Float:
		return strconv.FormatFloat(float64(element), 'f', -1, 64)
	default:
		return element.String()
	}
}
