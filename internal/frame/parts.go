package frame

import "litreport/theory/column"

// Parts are the frames of a partition's rows. The columns are put in its order once, and each part is a window on them.
type Parts struct {
	column.Partition
	arranged *Frame
}

// Split cuts the frame into parts.
func (f *Frame) Split(partition column.Partition) Parts {
	if partition.Len() == 1 || isWhole(partition.Rows, f.Len()) {
		return Parts{partition, f}
	}
	return Parts{partition, f.Take(partition.Rows)}
}

// Frame returns part k.
func (p Parts) Frame(k int) *Frame {
	f := p.arranged
	columns := make([]Column, len(f.Columns))
	for j := range columns {
		columns[j] = p.Column(k, j)
	}
	return &Frame{Columns: columns, Rows: p.rows(k), Names: f.Names, places: f.places}
}

// Column returns column j of part k, which belongs to no rows.
func (p Parts) Column(k, j int) Column {
	return p.arranged.Columns[j].Window(p.Starts[k], p.Starts[k+1])
}

func (p Parts) rows(k int) *Rows {
	if p.Len() == 1 {
		return p.arranged.Rows
	}
	return p.arranged.Rows.each(func(t Trace) Trace {
		t.IDs, t.Series = t.IDs[p.Starts[k]:p.Starts[k+1]], mix(t.Series, uint64(k))
		return t
	})
}

// Admit refuses a column that belongs to other rows than the frame's.
func (f *Frame) Admit(c Column) error {
	if !f.Rows.Admits(c.Origin.BelongsTo()) {
		return errOtherColumn
	}
	return nil
}

// Scatter builds a column for the frame that was split, from one for each part.
func (p Parts) Scatter(columns []Column) (Column, error) {
	for k, c := range columns {
		if own := c.Origin.BelongsTo(); own != nil && !p.rows(k).Admits(own) {
			return Column{}, errOtherColumn
		}
	}
	if len(columns) == 1 {
		return columns[0], nil
	}
	joined, err := Concat(columns...)
	if err != nil {
		return Column{}, err
	}
	return joined.Take(p.Places()), nil
}
