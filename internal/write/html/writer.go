package html

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync/atomic"

	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/weave"
	"litreport/internal/write/memo"
	"litreport/internal/write/tex"
)

// A Writer holds all that pages need and that no result affects.
type Writer struct {
	sources *weave.Sources
	kits    []*kit // one for each chapter
	theme   *theme
	// katex is replaced by tests of the markup around formulas.
	katex func(tex.Formula, context.Context, *cache.Cache) (string, error)
}

// A kit is a chapter's macros, and the pieces that have been made for it.
type kit struct {
	macros tex.Macros
	pack   *memo.Pack
}

// New returns a writer for the book with those sources.
func New(sources *weave.Sources) *Writer {
	return &Writer{sources: sources, kits: make([]*kit, len(sources.Chapters)), katex: tex.Formula.Typeset}
}

// Check reads the theme, and typesets the formulas that hold no computed value, which leaves them in their chapters' packs.
func (w *Writer) Check(ctx context.Context) diag.List {
	faults := slices.Concat(w.readTheme(), w.openKits(ctx))
	if ctx.Err() != nil {
		return faults
	}
	var kits []*kit
	var formulas []*weave.Math
	for i, c := range w.sources.Chapters {
		for _, m := range c.Formulas {
			kits, formulas = append(kits, w.kits[i]), append(formulas, m)
		}
	}
	faults.Add(diag.Gather(ctx, len(formulas), func(i int) diag.List {
		_, err := w.typeset(ctx, kits[i], formulas[i])
		if fault, ok := errors.AsType[*tex.Error](err); ok {
			return diag.List{fault.In(formulas[i], w.sources.Lenient)}
		}
		return diag.From(err, diag.Pos{})
	})...)
	// A fault elsewhere may end the build before Write, and the next one should not start again from nothing.
	for _, k := range w.kits {
		k.pack.Save()
	}
	return faults
}

func (w *Writer) openKits(ctx context.Context) diag.List {
	pieces := memo.New(w.sources.Cache)
	folder, _ := filepath.Abs(w.sources.Files.Dir)
	return diag.Gather(ctx, len(w.kits), func(i int) (faults diag.List) {
		c := w.sources.Chapters[i]
		w.kits[i] = &kit{pack: pieces.Open(folder, w.sources.Profile, c.File)}
		for _, macro := range c.Macros {
			err := w.kits[i].macros.Define(macro.TeX)
			if fault, ok := errors.AsType[*tex.Error](err); ok {
				faults.Add(fault.At(macro.At))
			}
		}
		return faults
	})
}

// A site is one writing of a book.
type site struct {
	*Writer
	ctx context.Context
	// stop ends the writing, for a failure that is no fault of the sources.
	stop context.CancelCauseFunc

	book   *weave.Book
	out    *output
	pages  []*page // one for each chapter
	byName map[string]*page

	hasMaths atomic.Bool
}

// Write returns the pages and all that they load. Check must have found no error.
func (w *Writer) Write(ctx context.Context, b *weave.Book) (map[string][]byte, diag.List) {
	s := w.newSite(ctx, b)
	defer s.stop(nil)
	faults := diag.Gather(s.ctx, len(s.pages), func(i int) diag.List {
		s.pages[i].writeChapter()
		return s.pages[i].faults
	})
	if s.ctx.Err() == nil && !faults.Failed() {
		faults.Add(diag.From(s.assemble(), diag.Pos{})...)
	}
	if s.ctx.Err() != nil {
		return nil, diag.From(context.Cause(s.ctx), diag.Pos{})
	}
	return s.out.files, faults
}

func (w *Writer) newSite(ctx context.Context, b *weave.Book) *site {
	s := &site{Writer: w, book: b, out: newOutput(b.OneFile), byName: map[string]*page{}}
	s.ctx, s.stop = context.WithCancelCause(ctx)
	for i, c := range b.Chapters {
		p := &page{site: s, kit: w.kits[i], Chapter: c}
		s.pages, s.byName[c.Page] = append(s.pages, p), p
	}
	return s
}
