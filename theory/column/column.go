// Package column is the one model of a variable: readers yield it, frames hold it and fits take it.
// It stands in theory, and not under internal, so that an outside program can hand one to a fit.
package column

import (
	"bytes"
	"math"
	"slices"

	"github.com/tphakala/simd/i32"

	"litreport/internal/large"
	"litreport/internal/parallel"
	"litreport/theory/dense"
)

// A Kind says what a column holds.
type Kind uint8

const (
	Numbers Kind = iota
	Dates
	Booleans
	Texts
)

func (k Kind) String() string { return [...]string{"numbers", "dates", "Booleans", "texts"}[k] }

// A Column is a named sequence of one kind, and uses only that kind's fields. Its slices are shared, so they never change.
type Column struct {
	Name string
	Kind Kind
	// Values holds numbers, or dates as the seconds since 1970 that their clock shows. NaN is missing.
	Values []float64
	// Whole says that the numbers were given as whole ones, such as years or counts.
	Whole bool
	// Offsets has one for each date, or is nil if none named its offset from UTC.
	Offsets []Offset
	// Truths holds Booleans. Unknown is missing.
	Truths []Truth
	// Codes holds texts, each as its place in Levels. −1 is missing.
	Codes []int32
	// Levels are distinct and not empty. Some may be unused.
	Levels []string
	// Ordered says that Levels are in the order in which they sort, group and enter a fit. Otherwise their order means nothing.
	Ordered bool
}

// Truth is a Boolean that may be unknown, as a comparison with a missing value is.
// The order makes `and` the minimum and `or` the maximum.
type Truth uint8

const (
	No Truth = iota
	Unknown
	Yes
)

// TruthOf returns b as a Truth. Written so, it has no branch for the processor to guess.
func TruthOf(b bool) Truth {
	var bit Truth
	if b {
		bit = 1
	}
	return bit * Yes
}

// Len returns the number of rows.
func (c *Column) Len() int { return len(c.Values) + len(c.Truths) + len(c.Codes) }

// IsMissing reports whether element i is missing.
func (c *Column) IsMissing(i int) bool {
	switch c.Kind {
	case Texts:
		return c.Codes[i] < 0
	case Booleans:
		return c.Truths[i] == Unknown
	}
	return math.IsNaN(c.Values[i])
}

// FirstMissing returns the index of the first missing element, or −1.
func (c *Column) FirstMissing() int {
	if len(c.Codes) > 0 {
		if least, _ := i32.MinMax(c.Codes); least < 0 {
			return slices.Index(c.Codes, -1)
		}
	}
	return max(dense.FirstNaN(c.Values), bytes.IndexByte(asBytes(c.Truths), byte(Unknown)))
}

// AllMissing reports whether no element is there.
func (c *Column) AllMissing() bool {
	for i := range c.Len() {
		if !c.IsMissing(i) {
			return false
		}
	}
	return true
}

// IsWhole reports whether x is a whole number, and so small that it is exact.
func IsWhole(x float64) bool { return x == math.Trunc(x) && math.Abs(x) < 1<<53 }

// Floats returns numbers and dates as they are, and Booleans as ones and zeros.
func (c *Column) Floats() []float64 {
	if c.Kind != Booleans {
		return c.Values
	}
	return Pick([]float64{No: 0, Unknown: math.NaN(), Yes: 1}, c.Truths, 0)
}

// Take returns the elements at rows. A negative row gives a missing value.
func (c Column) Take(rows []int) Column { return Spread(c, rows) }

// Spread is Take for codes too: it gives each row the element of c that its code names.
func Spread[Row int | int32](c Column, rows []Row) Column {
	switch c.Kind {
	case Texts:
		c.Codes = Pick(c.Codes, rows, -1)
	case Booleans:
		c.Truths = Pick(c.Truths, rows, Unknown)
	default:
		c.Values = Pick(c.Values, rows, math.NaN())
	}
	if c.Offsets != nil {
		c.Offsets = Pick(c.Offsets, rows, Offset{})
	}
	return c
}

// Window returns the elements from start up to end, without copying them.
func (c Column) Window(start, end int) Column {
	switch c.Kind {
	case Texts:
		c.Codes = c.Codes[start:end:end]
	case Booleans:
		c.Truths = c.Truths[start:end:end]
	default:
		c.Values = c.Values[start:end:end]
	}
	if c.Offsets != nil {
		c.Offsets = c.Offsets[start:end:end]
	}
	return c
}

// Pick returns the elements of data at rows, and missing for a negative row.
func Pick[T any, Row int | int32 | Truth](data []T, rows []Row, missing T) []T {
	picked := large.Blank[T](len(rows))
	pickInto(picked, data, rows, missing)
	return picked
}

func pickInto[T any, Row int | int32 | Truth](picked, data []T, rows []Row, missing T) {
	if len(rows) <= parallel.Span { // without the closure, which costs more than a small group does
		pickSpan(picked, data, rows, missing)
		return
	}
	parallel.Spans(len(rows), func(from, to int) { pickSpan(picked[from:to], data, rows[from:to], missing) })
}

func pickSpan[T any, Row int | int32 | Truth](picked, data []T, rows []Row, missing T) {
	picked = picked[:len(rows)]
	for i, row := range rows {
		if row < 0 {
			picked[i] = missing
		} else {
			picked[i] = data[row]
		}
	}
}
