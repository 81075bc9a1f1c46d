package site

import (
	"context"
	"errors"
	"path/filepath"

	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/parallel"
	"litreport/internal/site/memo"
	"litreport/internal/source/book"
	"litreport/internal/source/markdown"
	"litreport/internal/source/project"
	"litreport/internal/write/tex"
)

// sources is all that pages need and that no result affects.
type sources struct {
	book  *book.Book
	files *project.Files
	store *cache.Cache

	chapters     []*chapter
	bibliography *bibliography
	theme        *theme
	faults       diag.List
}

// A chapter is one of the book's, with what has been worked out for it.
type chapter struct {
	*book.Chapter
	macros tex.Macros
	pack   *memo.Pack
}

func readSources(ctx context.Context, b *book.Book, files *project.Files, store *cache.Cache) *sources {
	s := &sources{book: b, files: files, store: store, chapters: make([]*chapter, len(b.Chapters))}
	// The bibliography and the theme are read while the formulas are typeset.
	steps := []func() diag.List{
		func() diag.List { return s.readChapters(ctx) },
		func() diag.List { return s.readBibliography(ctx) },
		s.readTheme,
		s.readAttachments,
	}
	s.faults = gather(ctx, len(steps), func(i int) (diag.List, error) { return steps[i](), nil })
	return s
}

// gather runs a parallel loop and joins its diagnostics. An error ends the loop.
func gather(ctx context.Context, n int, step func(i int) (diag.List, error)) (faults diag.List) {
	found := make([]diag.List, n)
	err := parallel.For(ctx, n, func(i int) (err error) {
		found[i], err = step(i)
		return err
	})
	for _, list := range found {
		faults.Add(list...)
	}
	return append(faults, diag.From(err, diag.Pos{})...)
}

// readChapters typesets the formulas that hold no computed value, which leaves them in their chapters' packs.
func (s *sources) readChapters(ctx context.Context) diag.List {
	pieces := memo.New(s.store)
	folder, _ := filepath.Abs(s.files.Dir)
	faults := gather(ctx, len(s.chapters), func(i int) (diag.List, error) {
		c := &chapter{Chapter: s.book.Chapters[i]}
		c.pack = pieces.Open(folder, s.book.Profile, c.File)
		s.chapters[i] = c
		return c.readMacros(), nil
	})
	if ctx.Err() != nil {
		return faults
	}
	var owners []*chapter
	var formulas []*markdown.Formula
	for _, c := range s.chapters {
		for _, f := range c.Formulas {
			if !f.Computed() {
				owners, formulas = append(owners, c), append(formulas, f)
			}
		}
	}
	faults.Add(gather(ctx, len(formulas), func(i int) (diag.List, error) {
		f := formulas[i]
		_, err := owners[i].typeset(ctx, s.store, f.TeX(nil), f.Display)
		if fault, ok := errors.AsType[*tex.Error](err); ok {
			return diag.List{s.place(fault, f)}, nil
		}
		return nil, err
	})...)
	// A fault elsewhere may end the build before Render, and the next one should not start again from nothing.
	for _, c := range s.chapters {
		c.pack.Save()
	}
	return faults
}

func (s *sources) readAttachments() (faults diag.List) {
	for _, c := range s.book.Chapters {
		for _, image := range c.Images {
			if image.Path != "" {
				_, err := s.files.Read(image.Path)
				faults.Add(diag.From(err, image.At)...)
			}
		}
		for _, link := range c.Links {
			if link.Download {
				_, err := s.files.Read(link.Path)
				faults.Add(diag.From(err, link.At)...)
			}
		}
	}
	return faults
}
