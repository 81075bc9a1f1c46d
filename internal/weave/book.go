// Package weave joins a book with its results into a tree that knows no format. In it numbers are formatted, tables
// laid out, evidence worded, and citations and references resolved, so a writer only has to spell it.
//
// book.go, block.go, inline.go and output.go declare the tree. Sources.Weave makes it.
package weave

import (
	"net/url"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/source/book"
	"litreport/internal/source/markdown"
)

// The plain data that pass from the book to the tree as they are.
type (
	About    = book.About
	File     = book.File
	Language = book.Language
	Paper    = book.Paper
)

// A Book is one edition of a report, with its results in place.
type Book struct {
	About
	Lang Language
	// Edition is as in "Teacher’s edition". It is empty for one that all may read.
	Edition string
	Site    book.Site
	// Single is set if the source is one file. OneFile is set if the output should be one, too.
	Single, OneFile bool
	// Computed is set if there is any result to audit.
	Computed bool
	Chapters []*Chapter
	// Works are all that the book cites. WorksPage is the page that lists them, if the author chose one.
	Works     []Work
	WorksPage string
	// Audit is empty if NoAudit is set, and no format then shows a tally or an audit.
	Audit   Audit
	NoAudit bool
	// File is the name of this format's first file, such as book.pdf. Others are the other formats of the build.
	File   string
	Others []OtherFormat
	Decks  []DeckLink
}

// An OtherFormat is the same book in another file of the output folder.
type OtherFormat struct{ Title, File string }

// formatTitles are those that are not the format's name in capitals.
var formatTitles = map[string]string{markdown.Slides: "HTML", markdown.Word: "Word"}

// A Chapter is one source file with its includes.
type Chapter struct {
	*ChapterSource
	// About is the chapter's own front matter.
	About
	Lang Language
	// Page names the chapter in an Anchor, and is the name of its file on the web.
	Page string
	// Number is "3", or "A" for an appendix, or empty.
	Number              string
	Part                string
	OpensPart, Appendix bool

	// Heading is not part of Body. If HeadingHidden is set, it only marks the place, since it would repeat another title.
	Heading       *Heading
	HeadingHidden bool
	// Name is the heading as a link may hold it: with no anchor, link or footnote. PlainName is its text.
	Name      []Inline
	PlainName string
	Subtitle  []Inline
	// Footer has the parts of the line that ends a web page.
	Footer [][]Inline

	Body  []Block
	Notes []*Note
	// Works end the chapter where it is a page of its own, in a book that has no WorksPage.
	Works []Work

	// Assets are the scripts and styles that its Markup needs.
	Assets []result.Asset

	Contents []Entry
	Passages []Passage
	// Origins has an entry for each of the chapter's cells, and Statements one for each of its claims that has a caption.
	Origins    []*Origin
	Statements []Statement
}

// An Anchor is a place that a link can lead to. Without an ID, it is the top of its page.
type Anchor struct {
	Page, ID string
	// Local is set if ID is unique only in its chapter. Referred is set if a Reference leads here.
	Local, Referred bool
}

// BookID returns an id that no other chapter has, for a writer that puts them all in one file.
func (a Anchor) BookID() string {
	if !a.Local {
		return a.ID
	}
	return strings.ReplaceAll(url.PathEscape(strings.TrimSuffix(a.Page, ".html")), "%", "_") + ":" + a.ID
}

// Attrs are a node's own anchor, if it has one, and what the author wrote in braces after it.
type Attrs struct {
	Anchor
	Classes []string
	Pairs   []Pair
}

// A Pair is key=value. Standard is set for a key with a settled meaning, such as width, lang or title.
type Pair struct {
	Key, Value string
	Standard   bool
	// IsFile is set if Value is the path of a file of the project.
	IsFile bool
}

// An Entry is a heading in a chapter's contents. Depth starts at 1, and never rises by more than 1.
type Entry struct {
	To     Anchor
	Depth  int
	Number string
	Name   []Inline
}

// A Passage is the plain text under one heading, or that of something numbered, such as an exercise.
type Passage struct {
	To          Anchor
	Title, Text string
}

// A Note is a footnote.
type Note struct {
	Number  string
	Content []Block
}

// A Work is an entry in the list of references.
type Work struct {
	Key     string
	Content []Inline
}

// An Origin says where a cell's results came from.
type Origin struct {
	// ID is the cell's in the ledger. Place is its file and line, with its label.
	ID, Place string
	At        diag.Pos
	// Code is empty where the author hid it, and may be while a preview waits for a Pending cell.
	Code, Language string
	Pending        bool

	// Page is that of the chapter that lists it. The fields below are set only if there is one, as there is not for a library.
	Page string
	// Check is a typed number's, and Value all the digits of an inline number.
	Check *Check
	Value Number
	// From is what it rests on, nearest first.
	From []Antecedent
	// Files, Params and Seeds are what it reads, itself or through other cells. A list may stop soon after MostListed.
	Files  []result.File
	Params []Setting
	Seeds  []string
	// Programs say how the R, Python and scripts behind it ran, and Packages what they loaded.
	Programs []string
	Packages string
	// FilesOfChapter says that some of Files were opened by a chapter's process, for this cell or for another.
	FilesOfChapter bool
}

// An Antecedent is a statement, or a whole cell, that a result rests on. Code is one line of it, unless that is hidden.
type Antecedent struct {
	Cell        *Origin
	Place, Code string
}

// A Setting is a name with its value as text.
type Setting struct{ Name, Value string }
