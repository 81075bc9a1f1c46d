package prose

import (
	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/source/cell"
	"litreport/internal/source/markdown"
)

// A Host supplies all that the author did not type. Its methods return HTML unless they say otherwise, and it keeps its
// own diagnostics. It is never asked about a cell that was not run.
type Host interface {
	// Math typesets a formula, whose TeX method gives the text. Those in the output of an asis cell are not in
	// the chapter's Formulas.
	Math(f *markdown.Formula) string
	// Outputs returns what a cell shows, in order. For a claim, that is its evidence.
	Outputs(c *markdown.Cell) []Output
	// Value shows an inline value, and ValueText gives it as plain text.
	Value(c *cell.Cell) string
	ValueText(c *cell.Cell) string
	// Typed shows a typed number with its verdict.
	Typed(c *cell.Cell) string
	// Verdict returns a claim's verdict and the badge that shows it.
	Verdict(c *cell.Cell) (verdict result.Verdict, badge string)
	// Code highlights a listing, as a whole pre element. The language may be empty or unknown.
	Code(code, language string) string
	// Cite formats a citation.
	Cite(c Citation) string
	// References lists the works cited, for a ::: {#refs} div.
	References() string
	// ImageURL returns the address, not yet escaped, under which the page finds an image that has a Path.
	ImageURL(image *markdown.Image) string
	// FileURL does the same for a project file that a link at the given place offers, such as a data set.
	FileURL(path string, at diag.Pos) string
}

// OutputKind says which caption an output belongs under.
type OutputKind int

const (
	OtherOutput  OutputKind = iota // printed text, a value, a check or an error
	FigureOutput                   // a figure or a slider
	TableOutput
)

// An Output is one thing that a cell shows, without a caption.
type Output struct {
	Kind OutputKind
	HTML string
	// Text is set for printed text and for a value that is text. Under output: asis it is read as Markdown.
	Text string
}

// A Citation is one or more cited works. In text it reads "Akaike (1974)", and otherwise "(Akaike 1974)".
type Citation struct {
	InText bool
	Items  []CitedWork
}

// A CitedWork is one work of a citation, between the author's own words, which are HTML with no space around it.
// In [see @akaike74, p. 3] the prefix is "see" and the suffix is "p. 3".
type CitedWork struct {
	*markdown.CitationItem
	Prefix, Suffix string
}
