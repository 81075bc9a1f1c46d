package frame

import (
	"fmt"
	"slices"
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
	var columns []Column
	for _, c := range f.Columns {
		if k, isKey := keys.places[c.Name]; isKey {
			columns = append(columns, keys.Columns[k].Take(keyRows))
		} else {
			columns = append(columns, c.Gather(lefts))
		}
	}
	for _, c := range right.Columns {
		if keys.Has(c.Name) {
			continue
		}
		if f.Has(c.Name) {
			c.Name += join.Suffix
		}
		columns = append(columns, c.Gather(rights))
	}
	return On(f.Rows.Take(lefts).Merge(right.Rows.Take(rights)), columns)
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
			return nil, nil, hinted(`how="left" keeps such rows with missing values, and how="inner" drops them`,
				"the second frame has no row with %s", keys.describeRow(i))
		case len(partners) == 0:
			if join.How == "left" || join.How == "outer" {
				lefts, rights = append(lefts, i), append(rights, -1)
			}
		case onLeft > 1 && len(partners) > 1 && !join.Many:
			return nil, nil, hinted("join on more columns, or pass many=True to pair each with each",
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
