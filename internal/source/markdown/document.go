// Package markdown parses one chapter into a tree: CommonMark by goldmark, and one file here for each further piece of syntax.
//
// Parse takes three steps. goldmark builds the tree, with included files in place. Then cut removes what the edition hides.
// Then visit goes through the rest in reading order, gives each node its meaning, and fills the Document's lists.
// Numbers and the targets of references depend on other chapters, so package book sets them.
package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"

	"litreport/internal/diag"
	"litreport/internal/source/cell"
	"litreport/internal/source/project"
	"litreport/internal/source/settings"
)

// Options are what a chapter's meaning depends on, beside its text.
type Options struct {
	Files *project.Files
	File  string
	// Title, Subtitle and Abstract are Markdown from the front matter.
	Title, Subtitle, Abstract settings.Value
	// Footer is Markdown too, in parts.
	Footer []settings.Value
	// Profiles are those that the book declares, and Active those of this edition.
	Profiles, Active []string
	// Formats are those of the build, after the one that the chapter has on the web. Format is the one to parse for.
	// Both are HTML if unset.
	Formats []string
	Format  string
	// Deck is set if the chapter is slides.
	Deck *DeckOptions
	// Strictest hides all that the edition of any one profile hides, too.
	Strictest bool
	// Meta looks up a dotted name in the settings of a profile's edition, or of this one for "". Var looks in _variables.yml.
	Meta func(name, profile string) (value any, found bool)
	Var  func(name string) (value any, found bool)
	// Use hears the name of each setting that shapes what this edition shows.
	Use func(name string)
	// Defaults are the options of a cell that sets none.
	Defaults  CellOptions
	NoExecute bool
	// Knitr is set if the settings or the file's name ask for that engine.
	Knitr bool
	// Lenient makes warnings of the faults that Quarto lets pass.
	Lenient bool
	// Cites is set if there is a bibliography. Without one, @name is text.
	Cites bool
}

// A Document is one chapter as one edition shows it. Its lists are in reading order.
type Document struct {
	Root ast.Node
	// Source holds the text that the tree's segments point into.
	Source []byte
	// TitleHeading is the chapter's own heading, if it has one. It is not under Root.
	TitleHeading   *Heading
	SubtitlePhrase *Phrase
	FooterPhrases  []*Phrase

	Cells      []*cell.Cell
	Formulas   []*Formula
	Macros     []Macro
	Images     []*Image
	Links      []*Link
	Targets    []*Target
	References []*Reference
	Verdicts   []*Verdict
	Cited      []*CitationItem
	Notes      []*Note
	Embeds     []*Embed

	// HasHidden reports whether the sources hold text that no output has: another edition's, a note or a comment. HiddenAt is one such place.
	HasHidden bool
	HiddenAt  diag.Pos
	// ListsReferences is set if the chapter has a ::: {#refs} div, which lists the works cited in the whole book.
	ListsReferences bool

	marks []settings.Mark
}

// state is all that one call of Parse works on.
type state struct {
	Options
	doc     *Document
	diags   diag.List
	context parser.Context
	// printed is set for a cell's output, which may hold text from data, and so neither runs nor reads anything.
	// From a guest it may still have HTML, divs and attributes, as in Quarto; from calc it is inert.
	printed, inert bool

	// While goldmark parses.
	includes                    includeState
	display                     displayState
	run                         inlineRun
	brackets                    []*bracket
	fences                      diag.List // of divs that do not pair up
	tooDeep                     bool
	inComment                   bool // within a block of HTML
	sawCellOfR, sawCellOfPython bool
	// endless are the comments that run to the end of their files.
	endless []ast.Node
	// verbatim is the last HTML that holds a script or the like.
	verbatim ast.Node
	dashed   dashedTable

	// While the tree is cut and visited.
	notes        map[string]*Note
	macros       map[string]Macro
	conditional  map[ast.Node]condition
	formats      map[ast.Node][]string // that show a node, where not all do
	elsewhere    []ast.Node            // what only other formats show
	hiddenSlides []ast.Node            // their headings
	hides        bool                  // some div or span is left out
	typed        []*Span
	place        place
	lastTheorem  *Target
	chunks       []chunk
	unrun        map[*cell.Cell]*Cell
	hiddenByR    map[string]bool // the options that R code has switched off for later cells
}

// place describes what surrounds the node being visited.
type place struct {
	scope          []int
	hiddenFrom     []string
	formats        []string
	audience       Audience
	float          *Target
	inLink, inNote bool
	unseen         bool // in a .hidden div, whose cells run though nothing shows
	nested         bool // in a box or a list, where a heading starts no section
}

// Parse reads a chapter whose text, below any front matter, starts on the given line.
func Parse(text []byte, firstLine int, options Options) (*Document, diag.List) {
	p := newState(options)
	p.doc.Root = p.parse(parsers().whole, p.doc.addFile(options.File, firstLine, text), p.context)
	if options.Abstract.Present() {
		abstract := withAttrs(&Div{}, &Attrs{Classes: []string{"abstract"}})
		adopt(abstract, p.parse(parsers().whole, p.addSetting(options.Abstract), p.context))
		prepend(p.doc.Root, abstract)
	}
	p.finish()
	return p.doc, p.diags
}

// Printed says what a cell's Markdown is read as.
type Printed int

const (
	InertBlocks Printed = iota // in which HTML and attributes stay text
	GuestBlocks
	GuestPhrase
)

// ParsePrinted reads Markdown that a cell gave. Cells and shortcodes in it stay text.
// Since it may come from data, its faults are only warnings, but for markup that was meant to hide some of it.
func ParsePrinted(text string, at diag.Pos, as Printed, options Options) (*Document, diag.List) {
	p := newState(options)
	p.printed, p.inert = true, as == InertBlocks
	p.doc.Root = p.parse(parsers().printed[as], p.doc.add([]byte(text), []settings.Mark{{At: diag.Pos{File: at.File}}}), p.context)
	p.finish()
	for i := range p.diags {
		p.diags[i].Pos, p.diags[i].Warning = at, true
	}
	if p.findHiding([]byte(text)) >= 0 || p.hides {
		p.diags.Add(diag.Errorf(at, "this cell prints a condition, which hides nothing").WithHint("put the div around the cell"))
	}
	return p.doc, p.diags
}

func newState(options Options) *state {
	p := &state{Options: options, doc: &Document{}, notes: map[string]*Note{}, macros: map[string]Macro{}, conditional: map[ast.Node]condition{}}
	p.unrun, p.hiddenByR = map[*cell.Cell]*Cell{}, map[string]bool{}
	p.formats, p.place.formats = map[ast.Node][]string{}, options.allFormats()
	p.context = p.newContext()
	return p
}

func (p *state) finish() {
	p.cutEndless()
	p.cut(p.doc.Root)
	if p.runsKnitr() {
		p.listChunks(p.doc.Root)
	}
	if p.Deck != nil {
		p.prepareDeck()
	}
	if p.Title.Present() {
		title := &Heading{Level: 1}
		adopt(title, p.settingPhrase(p.Title))
		p.doc.TitleHeading = title
		p.heading(title)
	}
	if p.Subtitle.Present() {
		p.doc.SubtitlePhrase = p.settingPhrase(p.Subtitle)
		p.visit(p.doc.SubtitlePhrase)
	}
	p.visitChildren(p.doc.Root)
	for _, part := range p.Footer {
		phrase := p.settingPhrase(part)
		p.doc.FooterPhrases = append(p.doc.FooterPhrases, phrase)
		p.visit(phrase)
	}
	for _, s := range p.typed {
		p.checkSurroundings(s)
	}
	p.dropUnrun()
	p.checkUnusedNotes()
	p.reportFences()
	p.dropOtherFormats()
	p.nameHeadings()
}

func (p *state) fail(offset int, hint, format string, args ...any) {
	p.diags.Add(diag.Errorf(p.doc.pos(offset), format, args...).WithHint(hint))
}

func (p *state) warn(offset int, hint, format string, args ...any) {
	p.diags.Add(diag.Warnf(p.doc.pos(offset), format, args...).WithHint(hint))
}

// object reports a fault that Quarto lets pass, and that can publish nothing hidden.
func (p *state) object(offset int, hint, format string, args ...any) {
	p.fail(offset, hint, format, args...)
	p.diags[len(p.diags)-1].Warning = p.Lenient
}

// addCell puts a cell in the program, and returns it, unless nothing is run. A value or a typed number that nobody sees
// binds no name and states nothing, so it stays out of the program and of the ledger.
func (p *state) addCell(c *cell.Cell) *cell.Cell {
	if p.NoExecute || p.place.unseen && c.Kind != cell.Block {
		return nil
	}
	c.Scope = p.place.scope
	if c.Kind != cell.Block { // readers may see its expression, unless the chapter hides its code
		c.Echo, c.NoWarnings = p.Defaults.Echo && !p.hiddenByR["echo"], p.Defaults.noWarnings
	}
	p.doc.Cells = append(p.doc.Cells, c)
	return c
}
