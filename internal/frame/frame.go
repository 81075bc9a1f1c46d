// Package frame holds frames and their verbs, apart from any language. A column's values are those of theory/column.
// Here it also knows where it came from (origin.go) and which rows it belongs to (rows.go). Readers are its subpackages.
package frame

import (
	"fmt"
	"slices"

	"litreport/internal/diag"
	"litreport/internal/large"
	"litreport/theory/column"
)

// MaxElements bounds one column, vector or matrix, at 2 GB.
const MaxElements = 250_000_000

// CheckSize refuses an array whose dimensions are negative or too large.
func CheckSize(dimensions ...int) error {
	size := 1.0
	for _, n := range dimensions {
		if n < 0 {
			return fmt.Errorf("a size cannot be negative, but it is %d", n)
		}
		size *= float64(max(n, 1))
	}
	if size > MaxElements {
		return fmt.Errorf("an array of %.0f numbers is above the limit of %d", size, MaxElements)
	}
	return nil
}

func hinted(hint, format string, args ...any) error {
	return diag.Errorf(diag.Pos{}, format, args...).WithHint(hint)
}

// A Frame is named columns of one length. It never changes.
type Frame struct {
	// Columns leave it to the frame to know their rows. At and Column return one that knows them itself.
	Columns []Column
	Rows    *Rows
	// Names and places list and index the columns' names.
	Names  []string
	places map[string]int
}

// New returns a frame of columns that belong to the same rows. If they belong to none, the rows are new.
func New(columns []Column) (*Frame, error) {
	f, err := On(nil, columns)
	if err != nil {
		return nil, err
	}
	for _, c := range columns {
		if f.Rows, err = Pair(f.Rows, c.Origin.BelongsTo()); err != nil {
			return nil, InColumn(c.Name, err)
		}
	}
	if f.Rows == nil {
		f.Rows = f.ownRows()
	}
	return f, nil
}

// On returns a frame with the given rows. It checks that the columns have distinct names and one length.
func On(rows *Rows, columns []Column) (*Frame, error) {
	f := &Frame{Columns: make([]Column, len(columns)), places: make(map[string]int, len(columns))}
	for j, c := range columns {
		if f.Has(c.Name) {
			return nil, fmt.Errorf("two columns are named %q", c.Name)
		}
		if c.Len() != columns[0].Len() {
			return nil, fmt.Errorf("the column %q has %d rows, but %q has %d", c.Name, c.Len(), columns[0].Name, columns[0].Len())
		}
		f.Columns[j], f.Names, f.places[c.Name] = c.On(nil), append(f.Names, c.Name), j
	}
	if len(columns) > 0 {
		f.Rows = rows
	}
	return f, nil
}

// On returns the frame as one that has other rows.
func (f Frame) On(rows *Rows) *Frame {
	f.Rows = rows
	return &f
}

// Len returns the number of rows.
func (f *Frame) Len() int {
	if len(f.Columns) == 0 {
		return 0
	}
	return f.Columns[0].Len()
}

// Has reports whether there is a column of that name.
func (f *Frame) Has(name string) bool {
	_, ok := f.places[name]
	return ok
}

// At returns column j.
func (f *Frame) At(j int) Column { return f.Columns[j].On(f.Rows) }

// Column returns the column of that name.
func (f *Frame) Column(name string) (Column, error) {
	if j, ok := f.places[name]; ok {
		return f.At(j), nil
	}
	return Column{}, hinted(diag.DidYouMean(name, f.Names), "there is no column %q; the columns are %q", name, f.Names)
}

// Choose returns the named columns.
func (f *Frame) Choose(names []string) (*Frame, error) {
	columns := make([]Column, len(names))
	for j, name := range names {
		var err error
		if columns[j], err = f.Column(name); err != nil {
			return nil, err
		}
	}
	return On(f.Rows, columns)
}

// Without returns the frame less the named columns.
func (f *Frame) Without(names []string) (*Frame, error) {
	dropped, err := f.Choose(names)
	if err != nil {
		return nil, err
	}
	return f.Choose(slices.DeleteFunc(slices.Clone(f.Names), dropped.Has))
}

// With returns the frame with some columns replaced, or added at the end. The caller has seen that they belong to its rows.
func (f *Frame) With(columns []Column) (*Frame, error) {
	if len(columns) == 0 {
		return f, nil
	}
	all, rows := slices.Clone(f.Columns), f.Rows
	for _, c := range columns {
		if j, ok := f.places[c.Name]; ok {
			all[j] = c
		} else {
			all = append(all, c)
		}
		rows = rows.Merge(c.Origin.BelongsTo())
	}
	return On(rows, all)
}

// Take returns the given rows.
func (f *Frame) Take(rows []int) *Frame {
	return &Frame{Columns: takeAll(f.Columns, rows), Rows: f.Rows.Take(rows), Names: f.Names, places: f.places}
}

// Window returns the rows from start up to end, without copying them.
func (f *Frame) Window(start, end int) *Frame {
	columns := make([]Column, len(f.Columns))
	for j, c := range f.Columns {
		columns[j] = c.Window(start, end)
	}
	return &Frame{Columns: columns, Rows: f.Rows.Window(start, end), Names: f.Names, places: f.places}
}

// takeAll is Take for each column. Those of one file share their lines, and go on doing so.
func takeAll(columns []Column, rows []int) []Column {
	taken := make([]Column, len(columns))
	var lines, takenLines []int32
	for j, c := range columns {
		taken[j] = Column{Column: c.Column.Take(rows), Flaw: c.Flaw}
		if !c.Origin.HasLines() {
			continue
		}
		if !c.Origin.InFile() && c.Kind != column.Texts { // its lines are all 0
			taken[j].Origin = c.Origin.withLines(large.Make[int32](len(rows)))
			continue
		}
		if lines == nil || &lines[0] != &c.Origin.Lines[0] {
			lines, takenLines = c.Origin.Lines, pickNumbered(c.Origin.Lines, rows)
		}
		taken[j].Origin = c.Origin.withLines(takenLines)
	}
	return taken
}

// Filter returns the rows where a column of Booleans is true.
func (f *Frame) Filter(mask Column) (*Frame, error) {
	if mask.Len() != f.Len() {
		return nil, fmt.Errorf("the mask has %d elements where %d are needed", mask.Len(), f.Len())
	}
	if !f.Rows.Admits(mask.Origin.BelongsTo()) {
		return nil, ErrOtherMask
	}
	rows, err := mask.Which()
	if err != nil {
		return nil, err
	}
	return f.Take(rows), nil
}

// Complete returns the error for the first column that is flawed or has a missing value.
func (f *Frame) Complete() error {
	for _, c := range f.Columns {
		if err := c.Complete(); err != nil {
			return InColumn(c.Name, err)
		}
	}
	return nil
}
