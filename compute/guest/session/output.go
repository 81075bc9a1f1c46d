package session

import "litreport/internal/result"

// An OutputKind says which fields of an Output are set.
type OutputKind string

const (
	Printed  OutputKind = "printed" // Text, with its line ends; also what child processes and C code write
	Message  OutputKind = "message" // Text, with its line ends; in Python, what goes to sys.stderr
	Warning  OutputKind = "warning" // Text, such as "Warning in log(-1): NaNs produced"
	Error    OutputKind = "error"   // Text, under error: true
	Markdown OutputKind = "markdown"
	HTML     OutputKind = "html"
	Picture  OutputKind = "image"
	Tabular  OutputKind = "table"
)

// An Output is one thing that a step showed.
type Output struct {
	Kind OutputKind
	// Line and EndLine are the chapter's first and last line of the top-level expression that made it.
	Line, EndLine int
	Text          string `json:",omitempty"`
	Image         *Image `json:",omitempty"`
	Table         *Table `json:",omitempty"`
	// Assets must be on the page, once each, before this HTML or Markdown.
	Assets []result.Asset `json:",omitempty"`
}

// An Image is a figure that the code drew or named.
type Image struct {
	Format string `json:",omitempty"` // svg, png, jpeg, gif, pdf, …
	Data   []byte `json:",omitempty"`
	URL    string `json:",omitempty"` // instead of Data, if the code named an image on the web
	// Width and Height are the size at which to show it, in inches, or 0 if unknown.
	Width, Height float64 `json:",omitempty"`
}

// A Table is a data frame or a kable.
type Table struct {
	Caption string `json:",omitempty"`
	// Columns begin with those that hold row names or an index, of which there are Index.
	Columns []Column
	Index   int `json:",omitempty"`
	// Omitted counts the rows that are left out at the end.
	Omitted int `json:",omitempty"`
	// Markdown says that the caption, names and texts are Markdown, as a kable's are.
	Markdown bool `json:",omitempty"`
}

// A Column always has Texts, as the language shows them. One of numbers also has them in full, with NaN where missing.
type Column struct {
	Name    string
	Texts   []string
	Numbers result.Floats `json:",omitempty"`
	Align   string        `json:",omitempty"` // l, c or r, if the code chose
}

// InlineText is an inline value as it reads in a sentence.
type InlineText struct {
	Text string
	// Number is set if the value is one number.
	Number *result.Float `json:",omitempty"`
	// Markdown says that the code marked Text as markup. knitr's spelling, `r x`, takes every text as Markdown.
	Markdown bool `json:",omitempty"`
	// TeX says that Text is a number that knitr writes for a formula, such as 1.5\times 10^{5}. It has no dollar signs.
	TeX bool `json:",omitempty"`
}

// A ValueKind says how to read a Value.
type ValueKind string

const (
	Null     ValueKind = "null"
	Numbers  ValueKind = "numbers"
	Integers ValueKind = "integers" // in Numbers
	Booleans ValueKind = "booleans" // in Numbers, as 0 and 1
	Dates    ValueKind = "dates"    // in Numbers, as seconds since 1970 in UTC
	Texts    ValueKind = "texts"
	Factor   ValueKind = "factor" // Texts, and Levels in their order
	List     ValueKind = "list"   // Items
	Dict     ValueKind = "dict"   // Items, and Names for their keys
	Frame    ValueKind = "frame"  // Items are vectors, named by ColumnNames
)

// A Value is data that was taken from the code at full precision.
type Value struct {
	Kind ValueKind
	// Shape is empty for a scalar, which in R is any vector of length 1. It is [n] for a vector,
	// and [rows, columns] for a frame, or for a matrix, whose elements go row by row.
	Shape   []int         `json:",omitempty"`
	Numbers result.Floats `json:",omitempty"`
	Texts   []string      `json:",omitempty"`
	// Offsets says for each date how many seconds its clock is ahead of UTC. It may be empty.
	Offsets result.Floats `json:",omitempty"`
	// Missing lists the elements that are NA or None. They hold NaN or an empty text.
	Missing []int    `json:",omitempty"`
	Levels  []string `json:",omitempty"`
	// Names name the elements or rows, if they have names or an index other than their numbers.
	Names       []string `json:",omitempty"`
	ColumnNames []string `json:",omitempty"`
	Items       []Value  `json:",omitempty"`
}
