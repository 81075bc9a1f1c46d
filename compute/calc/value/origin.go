package value

import (
	"fmt"

	"litreport/internal/frame"
)

// An Origin says where a column came from: which rows it belongs to, and the line to name for a missing value.
type Origin struct {
	File, Column string
	// Lines holds the file's line for each element, or 0 for one that is not from the file. It may be empty.
	Lines []int32
	Rows  *frame.Rows
}

// HasLines reports whether the column's gaps are missing data, and not failed arithmetic.
func (o *Origin) HasLines() bool { return o != nil && len(o.Lines) > 0 }

// Take returns the origin of the elements at rows. Elements that are picked by position belong to no rows.
func (o *Origin) Take(rows []int) *Origin {
	if !o.HasLines() {
		return nil
	}
	return &Origin{File: o.File, Column: o.Column, Lines: Pick(o.Lines, rows)}
}

func (o *Origin) rows() *frame.Rows {
	if o == nil {
		return nil
	}
	return o.Rows
}

// on returns the origin with other rows.
func (o *Origin) on(rows *frame.Rows) *Origin {
	switch {
	case o.rows() == rows:
		return o
	case o.HasLines():
		return &Origin{File: o.File, Column: o.Column, Lines: o.Lines, Rows: rows}
	case rows == nil:
		return nil
	}
	return &Origin{Rows: rows}
}

// At places element i for a message, as ` in column "y" at line 3 of d.csv` or ` at index 1`.
func (o *Origin) At(i int) string {
	if !o.HasLines() || o.Lines[i] == 0 {
		return fmt.Sprintf(" at index %d", i)
	}
	return fmt.Sprintf(" in column %q at line %d of %s", o.Column, o.Lines[i], o.File)
}

// Missing returns the error for a missing value at index i.
func (o *Origin) Missing(i int) error {
	return Hinted("drop_missing(…) leaves missing values out, and fill_missing(…) replaces them", "the value%s is missing", o.At(i))
}
