package weave

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/parallel"
	"litreport/internal/result"
	"litreport/internal/source/book"
	"litreport/internal/source/project"
	"litreport/internal/tool"
)

// Sources is what no result affects. A writer can look for faults in it while the cells run.
type Sources struct {
	Files *project.Files
	// Cache may be nil.
	Cache *cache.Cache
	// Format is the one that these sources were read for.
	Format string
	// Profile names the edition. Lenient makes warnings of the faults that Quarto lets pass.
	Profile string
	Lenient bool
	// CSS holds the author's style sheets, and Templates the folder of their templates, if any.
	CSS       []File
	Templates File
	// Paper is set for a format that has pages. Tools finds pandoc and Typst; the formats of one build share it.
	Paper    Paper
	Tools    *tool.Kit
	Chapters []*ChapterSource

	book         *book.Book
	bibliography bibliography
}

// A ChapterSource is a chapter before its results are known.
type ChapterSource struct {
	// File is relative to the project root.
	File string
	// Deck is set if the chapter is slides.
	Deck *Deck
	// Macros start with the book's. Formulas are those that hold no computed value.
	Macros   []Macro
	Formulas []*Math
}

// A Macro is one definition, such as \newcommand{\R}{\mathbb{R}}.
type Macro struct {
	At  diag.Pos
	TeX string
}

// NewSources returns the sources of a book. Call Check once, and then Weave for each set of results.
func NewSources(b *book.Book, store *cache.Cache) *Sources {
	s := &Sources{
		Files: b.Files(), Cache: store, Format: b.Format, Profile: b.Profile, Lenient: b.Lenient, CSS: b.CSS, Templates: b.Templates, book: b,
		Paper: b.Paper, Tools: &tool.Kit{},
	}
	for _, c := range b.Chapters {
		source := &ChapterSource{File: c.File, Deck: c.Deck, Macros: macrosOf(c)}
		for _, f := range c.Formulas {
			if !f.Computed() {
				source.Formulas = append(source.Formulas, &Math{TeX: f.TeX(nil), Display: f.Display, At: f.At, typed: f})
			}
		}
		s.Chapters = append(s.Chapters, source)
	}
	return s
}

func macrosOf(c *book.Chapter) (macros []Macro) {
	for _, macro := range c.Macros {
		macros = append(macros, Macro{macro.At, macro.TeX})
	}
	return macros
}

// Check reads the bibliography, and each file that the book shows or offers.
func (s *Sources) Check(ctx context.Context) diag.List {
	faults := s.readBibliography(ctx)
	read := func(path string, at diag.Pos) {
		_, err := s.Files.Read(path)
		faults.Add(diag.From(err, at)...)
	}
	if cover := s.book.Site.Cover; cover.Path != "" {
		read(cover.Path, cover.At)
	}
	for _, c := range s.book.Chapters {
		for _, image := range c.Images {
			if image.Path != "" {
				read(image.Path, image.At)
			}
		}
		for _, link := range c.Links {
			if link.Download {
				read(link.Path, link.At)
			}
		}
	}
	return faults
}

// Weave makes the tree, which is a pure function of the book and the results. It changes neither.
// The tree is whole in spite of faults, so that a writer can add its own. It is nil only if the work was cut short.
func (s *Sources) Weave(ctx context.Context, results *result.Results, ids IDs) (*Book, diag.List) {
	b := s.book
	woven := &Book{
		About: b.About, Lang: b.Lang, Single: b.Single, OneFile: b.Single || results.SingleFile, Computed: len(results.Cells) > 0,
		Chapters: make([]*Chapter, len(b.Chapters)), Works: s.bibliography.works, WorksPage: s.bibliography.page,
	}
	woven.Edition, woven.Site = b.EditionName(), b.Site
	woven.File, woven.Decks = b.FileIn(b.Format), deckLinks(b)
	for _, format := range b.Formats {
		if format != b.Format {
			woven.Others = append(woven.Others, OtherFormat{cmp.Or(formatTitles[format], strings.ToUpper(format)), b.FileIn(format)})
		}
	}
	trail := newTrail(b, results, ids)
	faults := make([]diag.List, len(b.Chapters))
	err := parallel.For(ctx, len(b.Chapters), func(i int) error {
		woven.Chapters[i], faults[i] = s.weaveChapter(i, trail)
		return nil
	})
	if err != nil {
		return nil, diag.From(err, diag.Pos{})
	}
	// Only the woven title has its computed values.
	if len(b.Chapters) > 0 && b.Title == b.Chapters[0].Title {
		woven.Title = woven.Chapters[0].PlainName
	}
	woven.NoAudit = b.NoAudit
	if !b.NoAudit {
		woven.Audit = s.audit(woven, trail)
	}
	return woven, slices.Concat(faults...)
}
