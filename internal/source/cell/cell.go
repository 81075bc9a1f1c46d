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
}

// Calc is the language that needs nothing installed.
const Calc = "calc"

// Kind says where a cell stands.
type Kind string

const (
	Block  Kind = "block"  // a fenced {calc} cell
	Inline Kind = "inline" // `{calc} expr`
	Typed  Kind = "typed"  // [49.8]{check="expr"}
	// Library is a whole file of code that a cell loads.
	Library Kind = "library"
)

// A Cell is one piece of code to run. Cells with eval: false are not in the program.
type Cell struct {
	Kind Kind
	// Language names the kernel that runs the cell.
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

	// Text, Tol and SE are a typed number and its attributes, as the author wrote them.
	Text, Tol, SE string
}

// IsInline reports whether the cell stands within prose.
func (c *Cell) IsInline() bool { return c.Kind == Inline || c.Kind == Typed }

// IsClaim reports whether the cell's label makes it a claim.
func (c *Cell) IsClaim() bool { return label.IsClaim(c.Label) }
