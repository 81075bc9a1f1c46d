// Package write takes a book and its results to the files of one format. The files are a pure function of the two:
// the cache only saves time.
package write

import (
	"context"
	"slices"
	"sync"

	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/weave"
	"litreport/internal/write/docx"
	"litreport/internal/write/html"
	"litreport/internal/write/pdf"
)

// A Writer spells a woven book in one format.
type Writer interface {
	// Check finds the faults that need no results, and reads every file that Write needs. It is called once, first.
	Check(ctx context.Context) diag.List
	// Write returns the files by their paths in the output folder.
	Write(ctx context.Context, b *weave.Book) (map[string][]byte, diag.List)
}

// Formats makes the writer of each format.
var Formats = map[string]func(*weave.Sources) Writer{
	"html":     func(s *weave.Sources) Writer { return html.New(s) },
	"revealjs": func(s *weave.Sources) Writer { return html.NewDeck(s) },
	"pdf":      func(s *weave.Sources) Writer { return pdf.New(s) },
	"docx":     func(s *weave.Sources) Writer { return docx.New(s) },
}

// A Job weaves one book and writes it.
type Job struct {
	sources *weave.Sources
	writer  Writer

	checked sync.Once
	faults  diag.List
}

// NewJob returns the job of writing sources in one of Formats.
func NewJob(format string, sources *weave.Sources) *Job {
	return &Job{sources: sources, writer: Formats[format](sources)}
}

// Check finds the faults that need no results: in formulas without computed values, citations, images, style sheets
// and templates. It can run beside the cells, and Render does none of its work again.
func (j *Job) Check(ctx context.Context) diag.List {
	j.checked.Do(func() {
		steps := []func(context.Context) diag.List{j.writer.Check, j.sources.Check}
		j.faults = diag.Gather(ctx, len(steps), func(i int) diag.List { return steps[i](ctx) })
	})
	return j.faults
}

// Render returns every file of the report but the ledger, or none after an error.
func (j *Job) Render(ctx context.Context, results *result.Results, ids weave.IDs) (map[string][]byte, diag.List) {
	fromSources := j.Check(ctx)
	if fromSources.Failed() {
		return nil, fromSources
	}
	woven, fromWeaving := j.sources.Weave(ctx, results, ids)
	if woven == nil {
		return nil, fromWeaving
	}
	files, fromWriting := j.writer.Write(ctx, woven)
	faults := slices.Concat(fromSources, fromWeaving, fromWriting)
	if faults.Failed() {
		return nil, faults
	}
	return files, faults
}
