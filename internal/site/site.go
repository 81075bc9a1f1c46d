// Package site turns a book and its results into the files of a report. The files are a pure function
// of the two: the cache only saves time.
package site

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/parallel"
	"litreport/internal/prose"
	"litreport/internal/result"
	"litreport/internal/source/book"
	"litreport/internal/source/project"
)

// Options give a build its files and its cache, which may be nil. Give Check and Render the same *Options,
// and Render does none of Check's work again.
type Options struct {
	Files *project.Files
	Cache *cache.Cache

	mu      sync.Mutex
	sources *sources
}

// Check finds the faults that need no results: in formulas without computed values, citations, images, style sheets
// and templates. It reads every file that Render needs.
func Check(ctx context.Context, b *book.Book, options *Options) diag.List {
	return options.prepare(ctx, b).faults
}

func (o *Options) prepare(ctx context.Context, b *book.Book) *sources {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.sources == nil || o.sources.book != b {
		o.sources = readSources(ctx, b, o.Files, o.Cache)
	}
	return o.sources
}

// A site is one rendering of a book.
type site struct {
	*sources
	ctx context.Context
	// stop ends the rendering, for a failure that is no fault of the sources.
	stop context.CancelCauseFunc

	results *result.Results
	origins *origins
	out     *output
	pages   []*page // one for each chapter

	hasCharts, hasMaths atomic.Bool
}

// Render returns every file of the report but the ledger, by its path in the output folder. One file, or a book
// whose results say SingleFile, becomes one self-contained page.
func Render(ctx context.Context, b *book.Book, results *result.Results, options *Options) (map[string][]byte, diag.List) {
	sources := options.prepare(ctx, b)
	if sources.faults.Failed() {
		return nil, sources.faults
	}
	s := &site{sources: sources, results: results, out: newOutput(b.Single || results.SingleFile)}
	s.ctx, s.stop = context.WithCancelCause(ctx)
	defer s.stop(nil)
	s.origins = newOrigins(b, results)

	faults := slices.Concat(sources.faults, s.renderChapters())
	if s.ctx.Err() == nil && !faults.Failed() {
		faults.Add(diag.From(s.assemble(), diag.Pos{})...)
	}
	if s.ctx.Err() != nil {
		return nil, diag.From(context.Cause(s.ctx), diag.Pos{})
	}
	if faults.Failed() {
		return nil, faults
	}
	return s.out.files, faults
}

func (s *site) renderChapters() (faults diag.List) {
	s.pages = make([]*page, len(s.chapters))
	err := parallel.For(s.ctx, len(s.chapters), func(i int) error {
		p := &page{site: s, chapter: s.chapters[i]}
		text, found := prose.Render(s.book, p.Chapter, p, prose.Options{OnePage: s.out.onePage})
		p.text, s.pages[i] = text, p
		p.faults.Add(found...)
		p.originList = p.listOrigins()
		p.pack.Close()
		return nil
	})
	if err != nil {
		s.stop(err)
		return nil
	}
	for _, p := range s.pages {
		faults.Add(p.faults...)
	}
	return faults
}
