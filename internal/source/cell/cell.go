// Package cell describes the computations that a book asks for. The Markdown side writes these and the engine reads them.
package cell

import (
	"litreport/internal/diag"
	"litreport/internal/source/label"
)

// A Program is all the computations of one edition of a book.
type Program struct {
	Chapters []*Chapter
	// Loaded are chapters outside the book that its cells load names from.
	Loaded []*Chapter
	Params Params
}

// A Chapter is the cells of one chapter in reading order, those of its includes among them.
type Chapter struct {
	File  string
	Seed  int64
	Cells []*Cell
	// Dir is the folder in which R and Python cells run, and Defaults are the options for all of them.
	Dir      string
	Defaults Params
}

// Calc is the language that needs nothing installed.
const Calc = "calc"

// R and Python run in their own interpreters.
const (
	R      = "r"
	Python = "python"
)

// Guests are the languages whose cells run in their own interpreters.
var Guests = []string{R, Python}

// Expression is the one key of a map that stands for an option's value, and holds the R code that computes it.
const Expression = "expr"

// Kind says where a cell stands.
type Kind string

const (
	Block  Kind = "block"  // a fenced {calc} cell
	Inline Kind = "inline" // `{calc} expr`
	Typed  Kind = "typed"  // [49.8]{check="expr"}
	// Library is a whole file of code that a cell loads.
	Library Kind = "library"
	// Session is the process in which a chapter's R or Python cells run, and Fetch an expression whose value calc takes from it.
	Session Kind = "session"
	Fetch   Kind = "fetch"
)

// A Cell is one piece of code to run. Cells with eval: false are not in the program, but for R's in a chapter that runs R.
type Cell struct {
	Kind Kind
	// Language is that of Code.
	Language string
	// Code is the text to run. In a block, it starts below the options and keeps the chapter's line breaks.
	Code string
	// At is the place of Code's first character. Paths in the code are relative to At.File.
	At    diag.Pos
	Label string
	// Scope numbers the conditional blocks around the cell, outermost first. Names bound in one stay inside it.
	Scope []int

	Echo       bool // the page shows the code
	Quiet      bool // the page shows no output, so the results keep only the verdicts
	AllowError bool // error: true; an error is shown instead of stopping the build
	Refutes    bool // expect: fails
	NoWarnings bool // warning: false

	// Options are those that an R or Python cell sets for itself, in knitr's spelling. Its code can set the defaults,
	// so its kernel decides from these what shows, and Echo, AllowError and NoWarnings do not count.
	Options Params

	// Describes is set for an inline value in a caption of the block before it, and says what that caption goes with.
	Describes Described

	// Text, Tol and SE are a typed number and its attributes, as the author wrote them.
	Text, Tol, SE string
}

// Described is a part of a block that can have a caption.
type Described string

const (
	ItsCode    Described = "code"
	ItsOutputs Described = "outputs"
)

// IsInline reports whether the cell stands within prose.
func (c *Cell) IsInline() bool { return c.Kind == Inline || c.Kind == Typed }

// IsClaim reports whether the cell's label makes it a claim.
func (c *Cell) IsClaim() bool { return label.IsClaim(c.Label) }
