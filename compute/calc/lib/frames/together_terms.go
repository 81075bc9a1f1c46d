package frames

import (
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/internal/large"
	"litreport/theory/column"
)

// A grouping sorts some rows into groups, of which some may be empty.
type grouping struct {
	frame.Groups
	column.Partition
}

func newGrouping(groups frame.Groups) *grouping { return &grouping{groups, groups.Split()} }

func (g *grouping) sizes() []float64 {
	sizes := make([]float64, g.Count)
	for k := range sizes {
		sizes[k] = float64(len(g.Part(k)))
	}
	return sizes
}

// A term is what an expression gives in each group. The zero term is one that was declined.
type term struct {
	shape  shape
	fixed  starlark.Value
	column frame.Column
	// groups are those of the rows. A frame has the input's rows that are listed, or all if that is nil.
	groups *grouping
	rows   []int
}

type shape uint8

const (
	declined shape = iota
	fixed          // one value for all groups
	byGroup        // a value for each group
	byRow          // a column for each group
	frames         // a frame for each group
	listed         // one list for all groups
)

func ofRows(c frame.Column, groups *grouping) term {
	if c.Flaw != nil || c.Offsets != nil { // a group's own rows decide what follows from these
		return term{}
	}
	return term{shape: byRow, column: c, groups: groups}
}

// ofGroups returns single values, which know nothing of the column that they came from.
func ofGroups(c column.Column) term {
	if c.Whole && !column.IsWhole(value.Largest(c.Values)) { // some are too large to be ints
		return term{}
	}
	for k := 0; c.Whole && k < len(c.Values); k++ {
		c.Values[k] += 0 // an int has no −0
	}
	c.Ordered = false
	return term{shape: byGroup, column: frame.Column{Column: c}}
}

// hasFinite reports whether each group has a column of so many numbers at least, all finite.
func (x term) hasFinite(least int) bool {
	if x.shape != byRow || x.column.Kind != column.Numbers {
		return false
	}
	_, err := value.NewVector(x.column.Values).Finite()
	return err == nil && int(slices.Min(x.groups.sizes())) >= least
}

// element picks one of each group's, none of which may be missing.
func (x term) element(positions []float64) term {
	rows := make([]int, x.groups.Count)
	for k := range rows {
		part := x.groups.Part(k)
		if n := float64(len(part)); !(-n <= positions[k] && positions[k] < n) {
			return term{}
		}
		rows[k] = part[(int(positions[k])+len(part))%len(part)]
	}
	picked := x.column.Column.Take(rows)
	if picked.FirstMissing() >= 0 {
		return term{}
	}
	return ofGroups(picked)
}

func asInt(v starlark.Value) (int, bool) {
	whole, isInt := v.(starlark.Int)
	if !isInt {
		return 0, false
	}
	i, err := starlark.AsInt32(whole)
	return i, err == nil
}

// slice is x[start:end].
func (x term) slice(start, end starlark.Value) term {
	from, hasFrom := asInt(start)
	to, hasTo := asInt(end)
	if x.groups == nil || !hasFrom || !hasTo {
		return term{}
	}
	within := func(i, n int) int {
		if i < 0 {
			return max(0, i+n)
		}
		return min(i, n)
	}
	kept := large.Make[column.Truth](len(x.groups.Of))
	for k := range x.groups.Count {
		part := x.groups.Part(k)
		for i := within(from, len(part)); i < within(to, len(part)); i++ {
			kept[part[i]] = column.Yes
		}
	}
	return x.only(column.Trues(kept))
}

// only keeps some of the rows, which are listed in rising order.
func (x term) only(rows []int) term {
	return x.within(newGrouping(frame.Groups{Of: column.Pick(x.groups.Of, rows, 0), Count: x.groups.Count}), rows)
}

// within is only, given the groups of the rows that are kept.
func (x term) within(groups *grouping, rows []int) term {
	x.groups = groups
	switch {
	case x.shape == byRow:
		x.column = x.column.Take(rows)
	case x.rows == nil:
		x.rows = rows
	default:
		x.rows = column.Pick(x.rows, rows, 0)
	}
	return x
}

func (x term) carriedForward() term {
	gaps := x.column.Gaps()
	return ofRows(x.column.Take(x.groups.ByRow(func(sources, rows []int, _ int) {
		for i, row := range rows {
			sources[row] = row
			if i > 0 && gaps[row] == column.Yes && gaps[sources[rows[i-1]]] == column.No {
				sources[row] = sources[rows[i-1]]
			}
		}
	})), x.groups)
}

// at replaces each element with that of another row, or with a missing value for −1.
func (x term) at(rows []int) term { return ofRows(x.column.Take(rows).WithLines(), x.groups) }

// rowsBefore returns for each row the one that is k places earlier in its group, or −1.
func (x term) rowsBefore(k int) []int {
	return x.groups.ByRow(func(sources, rows []int, _ int) {
		for i, row := range rows {
			sources[row] = -1
			if i-k >= 0 && i-k < len(rows) {
				sources[row] = rows[i-k]
			}
		}
	})
}
