package build

import (
	"context"
	"maps"
	"slices"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/parallel"
	"litreport/internal/result"
	"litreport/internal/source/book"
	"litreport/internal/source/cell"
	"litreport/internal/source/markdown"
	"litreport/internal/weave"
	"litreport/internal/write"
)

// A rendition is the book as one format shows it. All the renditions of a build have the same cells, in the same order.
type rendition struct {
	book *book.Book
	job  *write.Job
}

// chooseFormats returns the formats that were asked for, each once, HTML first and the rest in name order.
func chooseFormats(asked []string) ([]string, error) {
	known := slices.Sorted(maps.Keys(write.Formats))
	known = slices.Insert(slices.DeleteFunc(known, isHTML), 0, markdown.HTML)
	for _, name := range asked {
		if !slices.Contains(known, name) {
			return nil, diag.Errorf(diag.Pos{}, "unknown format %q; the formats are %s", name, strings.Join(known, ", ")).
				WithHint(diag.DidYouMean(name, known))
		}
	}
	if len(asked) == 0 {
		return []string{markdown.HTML}, nil
	}
	return slices.DeleteFunc(known, func(name string) bool { return !slices.Contains(asked, name) }), nil
}

func isHTML(format string) bool { return format == markdown.HTML }

// readRenditions reads the book once for each format. The first is the build's Book.
func (b *Build) readRenditions(source string) {
	for _, format := range b.Formats {
		read, problems := book.Read(b.Files, book.Options{
			Source: source, Profile: b.Profile, Params: b.Params, NoExecute: b.NoExecute, InputsOnly: b.InputsOnly,
			Format: format, Formats: b.Formats,
		})
		b.Problems.Add(problems...)
		b.renditions = append(b.renditions, rendition{read, write.NewJob(format, weave.NewSources(read, b.Engine.Cache))})
	}
	b.Book, b.Problems = b.renditions[0].book, b.Problems.Sorted()
}

// listedFormats is empty for HTML alone, as in the ledgers of the releases that wrote nothing else.
func (b *Build) listedFormats() []string {
	if slices.Equal(b.Formats, []string{markdown.HTML}) {
		return nil
	}
	return b.Formats
}

// eachRendition works on all formats at once, and reports once what several of them find.
func (b *Build) eachRendition(ctx context.Context, work func(i int, r rendition) diag.List) diag.List {
	found := make([]diag.List, len(b.renditions))
	err := parallel.For(ctx, len(found), func(i int) error {
		found[i] = work(i, b.renditions[i])
		return nil
	})
	return append(slices.Concat(found...), diag.From(err, diag.Pos{})...).Sorted()
}

// Pages writes every format with the given results, which need not be the build's own.
func (b *Build) Pages(ctx context.Context, results *result.Results) (map[string][]byte, diag.List) {
	written := make([]map[string][]byte, len(b.renditions))
	problems := b.eachRendition(ctx, func(i int, r rendition) (problems diag.List) {
		written[i], problems = r.job.Render(ctx, results, b.idsIn(r.book.Program))
		return problems
	})
	if problems.Failed() {
		return nil, problems
	}
	files := map[string][]byte{}
	for _, some := range written {
		maps.Copy(files, some)
	}
	return files, problems
}

// idsIn gives each cell of a rendition the id of the one that ran for it.
func (b *Build) idsIn(program *cell.Program) weave.IDs {
	ids := b.plan.IDs()
	for i, chapter := range program.Chapters {
		for j, c := range chapter.Cells {
			ids[c] = ids[b.Book.Program.Chapters[i].Cells[j]]
		}
	}
	return ids
}
