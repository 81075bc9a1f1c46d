package frame

import (
	"cmp"
	"fmt"

	"litreport/internal/diag"
	"litreport/theory/column"
)

// An Origin says where a column came from: which rows it belongs to, and the line to name for a missing value.
type Origin struct {
	File, Column string
	// Lines holds the file's line for each element, or 0 or Blank for one that is not from the file. It may be empty.
	Lines []int32
	Rows  *Rows
	// Twin is set if the file writes one of the column's numbers in two ways.
	Twin *Twin
	// Texts are all that the file's column has, sorted, if they are few. Figures colour by them, whichever rows were chosen.
	Texts []string
}

// A Twin is a number such as 1.1 that is also written 1.10. It is fit for arithmetic, but as a key it may be two labels.
type Twin struct {
	Value float64
	Flaw  diag.Diagnostic
}

// withLines returns the origin of other elements from the same column of the file. They belong to no rows.
func (o *Origin) withLines(lines []int32) *Origin {
	return &Origin{File: o.File, Column: o.Column, Lines: lines, Twin: o.Twin, Texts: o.Texts}
}

// Blank is the line of a text that code gave as "". It counts as missing, but joining it to another text leaves that one.
const Blank = -1

// IsBlank reports whether element i has the line Blank.
func (o *Origin) IsBlank(i int) bool { return o.HasLines() && o.Lines[i] == Blank }

// WithBlanks returns the origin of n elements of which exactly those that isBlank picks are blank.
func (o *Origin) WithBlanks(n int, isBlank func(i int) bool) *Origin {
	marked := o
	for i := range n {
		if isBlank(i) == o.IsBlank(i) {
			continue
		}
		if marked == o {
			marked = new(*cmp.Or(o, &Origin{}))
			marked.Lines = append(make([]int32, 0, n), marked.Lines...)[:n]
		}
		marked.Lines[i] = 0
		if isBlank(i) {
			marked.Lines[i] = Blank
		}
	}
	return marked
}

// HasLines reports whether the column's gaps are missing data, and not failed arithmetic.
func (o *Origin) HasLines() bool { return o != nil && len(o.Lines) > 0 }

// InFile reports whether the lines are those of a file.
func (o *Origin) InFile() bool { return o.HasLines() && o.File != "" }

// Take returns the origin of the elements at rows. Elements that are picked by position belong to no rows.
func (o *Origin) Take(rows []int) *Origin {
	if !o.HasLines() {
		return nil
	}
	return o.withLines(column.Pick(o.Lines, rows, 0))
}

// BelongsTo returns the rows, if they are known.
func (o *Origin) BelongsTo() *Rows {
	if o == nil {
		return nil
	}
	return o.Rows
}

// On returns the origin with other rows.
func (o *Origin) On(rows *Rows) *Origin {
	switch {
	case o.BelongsTo() == rows:
		return o
	case o.HasLines():
		return &Origin{File: o.File, Column: o.Column, Lines: o.Lines, Rows: rows, Twin: o.Twin, Texts: o.Texts}
	case rows == nil:
		return nil
	}
	return &Origin{Rows: rows}
}

// Paired returns o, which is a or b, as the origin of what is computed from two columns with those origins.
func (o *Origin) Paired(a, b *Origin) (*Origin, error) {
	rows, err := Pair(a.BelongsTo(), b.BelongsTo())
	return o.On(rows), err
}

// At places element i for a message, as ` in column "y" at line 3 of d.csv` or ` at index 1`.
func (o *Origin) At(i int) string {
	if !o.HasLines() || o.Lines[i] <= 0 {
		return fmt.Sprintf(" at index %d", i)
	}
	return fmt.Sprintf(" in column %q at line %d of %s", o.Column, o.Lines[i], o.File)
}

// Missing returns the error for a missing value at index i.
func (o *Origin) Missing(i int) error {
	return hinted("drop_missing(…) leaves missing values out, and fill_missing(…) replaces them", "the value%s is missing", o.At(i))
}
