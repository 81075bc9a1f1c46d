package frame

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/large"
	"litreport/internal/parallel"
	"litreport/theory/column"
)

// A Column is a column's values, with what messages need to know of them.
type Column struct {
	column.Column
	Origin *Origin
	// Flaw is set for texts of a file that were meant as numbers or dates, and says which cell stands in the way.
	// Such a column can be shown and matched against text, but not computed with, sorted or grouped.
	Flaw *diag.Diagnostic
}

// Numbers returns a column of numbers, which nobody may change afterwards.
func Numbers(values []float64) Column { return Column{Column: column.Column{Values: values}} }

// AsWhole returns the column as one of whole numbers, or of others.
func (c Column) AsWhole(whole bool) Column {
	c.Whole = whole
	return c
}

// Dates returns a column of dates, given as seconds since 1970. Offsets may be nil.
func Dates(seconds []float64, offsets []column.Offset) Column {
	return Column{Column: column.Column{Kind: column.Dates, Values: seconds, Offsets: column.KnownOffsets(offsets)}}
}

// Booleans returns a column of Booleans.
func Booleans(truths []column.Truth) Column {
	return Column{Column: column.Column{Kind: column.Booleans, Truths: truths}}
}

// Texts returns a column of texts, of which the empty one is missing.
func Texts(texts []string) Column { return Column{Column: column.OfTexts("", texts)} }

// Named returns the column under another name.
func (c Column) Named(name string) Column {
	c.Name = name
	return c
}

// From returns the column with another origin.
func (c Column) From(origin *Origin) Column {
	c.Origin = origin
	return c
}

// On returns the column as one that belongs to rows.
func (c Column) On(rows *Rows) Column { return c.From(c.Origin.On(rows)) }

// Take returns the elements at rows. Since they are picked by position, they belong to no rows.
func (c Column) Take(rows []int) Column {
	return Column{c.Column.Take(rows), c.Origin.Take(rows), c.Flaw}
}

// Spread is Take for rows that take half the memory.
func (c Column) Spread(rows []int32) Column {
	spread := Column{Column: column.Spread(c.Column, rows), Flaw: c.Flaw}
	if c.Origin.HasLines() {
		spread.Origin = c.Origin.withLines(column.Pick(c.Origin.Lines, rows, 0))
	}
	return spread
}

// Window is Take for the elements from start up to end, which it does not copy.
func (c Column) Window(start, end int) Column {
	window := Column{Column: c.Column.Window(start, end), Flaw: c.Flaw}
	if o := c.Origin; o.HasLines() {
		window.Origin = o.withLines(o.Lines[start:end:end])
	}
	return window
}

// WithLines marks the column's gaps as missing values and not as failed arithmetic, which lines do even without a file.
func (c Column) WithLines() Column {
	if !c.Origin.HasLines() {
		c.Origin = &Origin{Lines: large.Make[int32](c.Len())}
	}
	return c
}

// Refuse returns err, unless the column has a flaw, which is then the real cause.
func (c Column) Refuse(err error) error {
	if c.Flaw != nil {
		return *c.Flaw
	}
	return err
}

// Complete returns the error for a flawed column, or for its first missing value.
func (c Column) Complete() error {
	if i := c.FirstMissing(); i >= 0 {
		return c.Refuse(c.Origin.Missing(i))
	}
	return c.Refuse(nil)
}

// Which returns the indices of the true elements. An unknown one is an error, so that no row is dropped silently.
func (c Column) Which() ([]int, error) {
	if i := c.FirstMissing(); i >= 0 {
		return nil, c.Origin.Missing(i)
	}
	return column.Trues(c.Truths), nil
}

// Label returns element i as the name of a column or of a category. It is empty for a missing value.
func (c Column) Label(i int) string {
	switch {
	case c.IsMissing(i):
		return ""
	case c.Kind == column.Texts:
		return c.Text(i)
	case c.Kind == column.Booleans:
		return [...]string{column.No: "False", column.Yes: "True"}[c.Truths[i]]
	case c.Kind == column.Dates:
		return FormatDate(c.Values[i])
	case c.Values[i] != 0 && column.IsWhole(c.Values[i]): // zero may have a sign
		return strconv.FormatInt(int64(c.Values[i]), 10)
	}
	return strconv.FormatFloat(c.Values[i], 'f', -1, 64)
}

// Labels returns the label of each element.
func (c Column) Labels() []string {
	labels := make([]string, c.Len())
	parallel.Spans(len(labels), func(from, to int) {
		for i := from; i < to; i++ {
			labels[i] = c.Label(i)
		}
	})
	return labels
}

// Concat puts columns of one kind end to end. A column whose values are all missing goes with any kind.
func Concat(parts ...Column) (Column, error) {
	var joined Column
	values, n := make([]column.Column, len(parts)), 0
	for i, part := range parts {
		values[i], n = part.Column, n+part.Len()
		joined.Flaw = cmp.Or(joined.Flaw, part.Flaw)
	}
	err := cmp.Or(CheckSize(n), CheckClocks(parts...))
	if err != nil {
		return Column{}, err
	}
	if joined.Column, err = column.Concat(values...); err != nil {
		return Column{}, joined.Refuse(err)
	}
	return joined.From(concatOrigins(parts, n)), nil
}

// Where is column.Where for any two columns that Concat would take.
func Where(truths []column.Truth, yes, no Column) (Column, error) {
	// Numbers need no common levels or offsets, and so no copy, unless it is open whose lines count.
	if yes.Kind != column.Numbers || no.Kind != column.Numbers || yes.Origin.InFile() && no.Origin.InFile() {
		both, err := Concat(no, yes)
		if err != nil {
			return Column{}, err
		}
		no, yes = both.Window(0, no.Len()), both.Window(no.Len(), both.Len())
	}
	chosen := Column{Column: column.Where(truths, yes.Column, no.Column), Flaw: no.Flaw}
	lines := [2][]int32{{0}, {0}}
	for k, o := range []*Origin{yes.Origin, no.Origin} {
		if o.InFile() || o.HasLines() && yes.Kind != column.Numbers { // texts may be blank
			lines[k], chosen.Origin = o.Lines, o.withLines(nil)
		}
	}
	if chosen.Origin != nil {
		chosen.Origin.Lines = column.Blend(truths, lines[0], lines[1], 0)
	}
	return chosen.WithLines(), nil
}

// concatOrigins keeps the lines of the parts that come from the same column of the same file as the first that has any,
// and the blanks.
func concatOrigins(parts []Column, n int) *Origin {
	first := slices.IndexFunc(parts, func(c Column) bool { return c.Origin.InFile() })
	if first < 0 {
		first = slices.IndexFunc(parts, func(c Column) bool { return c.Origin.HasLines() })
	}
	if first < 0 {
		return nil
	}
	o := parts[first].Origin.withLines(large.Make[int32](n))
	rest := o.Lines
	for _, part := range parts {
		if from := part.Origin; from.HasLines() && (from.File == "" || from.File == o.File && from.Column == o.Column) {
			large.Copy(rest, part.Origin.Lines)
		}
		rest = rest[part.Len():]
	}
	return o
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
