// Package book reads a project: its settings and chapters, as one edition shows them, with every label numbered and
// every reference resolved.
package book

import (
	"sync"

	"litreport/internal/diag"
	"litreport/internal/source/cell"
	"litreport/internal/source/markdown"
	"litreport/internal/source/project"
	"litreport/internal/source/settings"
)

// Options say what to read.
type Options struct {
	// Source is the book's folder ("." for the root) or one file, relative to the project root.
	Source string
	// Profile names the edition; several are separated by commas.
	Profile string
	// Formats are all those of the build, and Format is the one to read for. Both are HTML if unset.
	Formats []string
	Format  string
	// WithDecks asks for the decks of a folder. Without it they are read, but neither run nor resolved.
	WithDecks bool
	// Params holds the overrides as typed after -P: name:value.
	Params []string
	// Seed, unless it is nil, overrides that of the book and of every chapter.
	Seed *int64
	// Variant names one of many reports from this source. It has draws of its own, and its overrides need not be declared.
	Variant string
	// NoExecute leaves every cell out of the program, and shows placeholders.
	NoExecute bool
	// InputsOnly says that the folder may hold no more than a build reads, as a bundle does.
	// What is named but never read, such as a chapter that is only linked to, may then be absent.
	InputsOnly bool
}

// A Book is one edition of a folder of chapters, or of one file.
type Book struct {
	Options
	// Single is set when the source is one file, which is then the only chapter.
	Single bool
	About
	Lang     Language
	Seed     int64
	Chapters []*Chapter
	// Decks each have one chapter. A single file that is a deck has none, but the Format revealjs in place of html.
	Decks []*Book
	// NoAudit is set by audit: false.
	NoAudit bool

	Bibliography []File
	// CSL is the style of citations, if the author chose one.
	CSL File
	// NoCite holds the keys of works that are listed though not cited; "*" stands for all.
	NoCite []string
	// CSS holds the author's style sheets, and Templates the folder of their templates, if any.
	CSS       []File
	Templates File
	Paper     Paper
	Site      Site

	// Lenient is set for a Quarto book that is not run, or that has R or Python. Faults that Quarto lets pass are then warnings,
	// so that it builds as it is.
	Lenient bool
	// HasHidden reports whether the sources hold text that this edition leaves out: another edition's, a note or a comment.
	// HiddenAt is one such place.
	HasHidden bool
	HiddenAt  diag.Pos
	// Program holds the very cells that the chapters' trees point to.
	Program *cell.Program

	files     *project.Files
	config    config
	variables settings.Value
	profiles  []string
	overlays  map[string]settings.Value // each profile's _quarto-NAME.yml
	used      *sync.Map                 // the names of the parameters that the text shows or depends on
	labels    map[string]*markdown.Target
	folded    map[string]*markdown.Target // by label in lower case; nil where two differ in case alone
	repeated  map[string]bool             // the labels that several chapters use
	elsewhere map[string]*markdown.Target // by label, what only other formats show
	chapterOf map[*markdown.Document]*Chapter
}

// About is the plain text of a title block.
type About struct {
	Title, Subtitle, Date, Description string
	Authors                            []string
}

// A File is a file or folder that a setting names at At. Path is relative to the project root.
type File struct {
	Path string
	At   diag.Pos
}

// A Chapter is one page of the book.
type Chapter struct {
	// Document lists the chapter's Formulas, Images and Cited works, and its Macros, which start with the book's.
	*markdown.Document
	// About holds the chapter's own front matter. Without a title there, Title is its heading's text, or else its file's name.
	About
	// File is the source, relative to the project root.
	File string
	// Page is the output file, such as "ar.html". All pages are in one folder. A book's index.md is index.html;
	// without one, no chapter has that page.
	Page string
	// Number is "3", or "A" for an appendix. It is empty for an unnumbered chapter.
	Number string
	// Part is the title of the part that holds the chapter. OpensPart marks the part's own page.
	Part      string
	OpensPart bool
	Appendix  bool
	Lang      Language
	// Deck is set if the file is slides.
	Deck *Deck
	// ContentsDepth is the number of levels in the page's contents, and zero under toc: false.
	ContentsDepth int

	inPartWithPage bool
	config         config
	ids            map[string]*markdown.Target
	twins          map[*markdown.Target]*markdown.Target // whose number each takes
}

// Files returns the project that the book was read from.
func (b *Book) Files() *project.Files { return b.files }
