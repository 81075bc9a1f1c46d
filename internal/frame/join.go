package frame

import (
	"cmp"
	"fmt"
	"slices"

	"litreport/internal/large"
	"litreport/theory/column"
)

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
		if err := cmp.Or(sides[i].Complete(), sides[i].checkKeys()); err != nil {
			return nil, err
		}
	}
	keys, err := stackValues(sides)
	if err != nil {
		return nil, err
	}
	pairs, err := join.pair(keys, f.Len())
	if err != nil {
		return nil, err
	}
	others, _ := right.Without(join.On)
	left := pairs.leftSide(f, keys)
	columns := left.Columns
	for _, c := range takeAll(others.Columns, pairs.rights) {
		if f.Has(c.Name) {
			c.Name += join.Suffix
		}
		columns = append(columns, c.WithLines())
	}
	return On(left.Rows.Merge(right.Rows.Take(pairs.rights)), columns)
}

// pairs holds the row on each side, or −1, for each row of a join. If the left's rows stay as they are, lefts is nil.
type pairs struct{ lefts, rights []int }

// leftSide returns the left frame's part of the result. The keys are the left's, and then the right's.
func (p pairs) leftSide(f, keys *Frame) *Frame {
	side := *f
	side.Columns = slices.Clone(f.Columns)
	for j, c := range side.Columns {
		if k, isKey := keys.places[c.Name]; isKey {
			side.Columns[j] = keys.Columns[k].Window(0, f.Len())
		}
	}
	if p.lefts != nil {
		side = *side.Take(p.lefts)
	}
	var keyRows []int
	if slices.Contains(p.lefts, -1) {
		keyRows = slices.Clone(p.lefts)
		for i, row := range p.lefts {
			if row < 0 {
				keyRows[i] = f.Len() + p.rights[i]
			}
		}
	}
	for j, c := range side.Columns {
		if k, isKey := keys.places[c.Name]; !isKey {
			side.Columns[j] = c.WithLines()
		} else if keyRows != nil {
			side.Columns[j] = keys.Columns[k].Take(keyRows)
		}
	}
	return &side
}

// lookUp pairs the rows if no key repeats on the right, which is the common case. It declines any other, and any error.
func (join Join) lookUp(left, right []int32, bound int) (pairs, bool) {
	if join.How == "right" || join.How == "outer" {
		return pairs{}, false
	}
	partnerOf := large.Filled(bound, -1)
	for row, class := range right {
		if partnerOf[class] >= 0 {
			return pairs{}, false
		}
		partnerOf[class] = row
	}
	rights := column.Pick(partnerOf, left, -1)
	if join.How == "left" || !slices.Contains(rights, -1) {
		return pairs{rights: rights}, true
	}
	lefts := column.Trues(column.Test(rights, func(found []column.Truth, rows []int) {
		for i, row := range rows {
			found[i] = column.TruthOf(row >= 0)
		}
	}))
	return pairs{lefts, column.Pick(rights, lefts, -1)}, join.How == "inner"
}

// pair matches the rows. The first n of the keys are the left's.
func (join Join) pair(keys *Frame, n int) (pairs, error) {
	classes, bound := keys.classes()
	if found, ok := join.lookUp(classes[:n], classes[n:], bound); ok {
		return found, nil
	}
	onRight := column.Split(classes[n:], bound)
	onLeft := column.Counts(classes[:n], bound)
	lefts, rights := large.Blank[int](n)[:0], large.Blank[int](n)[:0]
	for i, class := range classes {
		switch partners := onRight.Part(int(class)); {
		case i >= n:
			if onLeft[class] == 0 && (join.How == "right" || join.How == "outer") {
				lefts, rights = append(lefts, -1), append(rights, i-n)
			}
		case len(partners) == 0 && join.How == "":
			return pairs{}, hinted(`how="left" keeps such rows with missing values, and how="inner" drops them`,
				"the second frame has no row with %s", keys.describeRow(i))
		case len(partners) == 0:
			if join.How == "left" || join.How == "outer" {
				lefts, rights = append(lefts, i), append(rights, -1)
			}
		case len(partners) == 1:
			lefts, rights = append(lefts, i), append(rights, partners[0])
		case onLeft[class] > 1 && !join.Many:
			return pairs{}, hinted("join on more columns, or pass many=True to pair each with each",
				"both frames have several rows with %s", keys.describeRow(i))
		default:
			if err := CheckSize(max(len(lefts), onLeft[class]*len(partners)), len(keys.Columns)+2); err != nil {
				return pairs{}, err
			}
			for _, partner := range partners {
				lefts, rights = append(lefts, i), append(rights, partner)
			}
		}
	}
	return pairs{lefts, rights}, nil
}
