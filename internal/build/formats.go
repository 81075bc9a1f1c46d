package build

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/source/book"
	"litreport/internal/source/markdown"
	"litreport/internal/weave"
	"litreport/internal/write"
)

// A rendition is the book as one format shows it, or one of its decks. All the renditions of a build have the same cells, in the same order.
type rendition struct {
	book    *book.Book
	sources *weave.Sources
	job     *write.Job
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
	// Decks come with the pages.
	isLeftOut := func(name string) bool {
		return !slices.Contains(asked, name) || name == markdown.Slides && slices.Contains(asked, markdown.HTML)
	}
	return slices.DeleteFunc(known, isLeftOut), nil
}

func isHTML(format string) bool { return format == markdown.HTML }

// readRenditions reads the book once for each format. The first is the build's Book.
func (b *Build) readRenditions(source string) {
	// A book in one file has no other beside it.
	withDecks := slices.Contains(b.Formats, markdown.Slides) || slices.Contains(b.Formats, markdown.HTML) && !b.SingleFile
	for _, format := range b.Formats {
		read, problems := book.Read(b.Files, book.Options{
			Source: source, Profile: b.Profile, Params: b.Params, Seed: b.Seed, Variant: b.Variant,
			NoExecute: b.NoExecute, InputsOnly: b.InputsOnly,
			Format: format, Formats: b.Formats, WithDecks: withDecks,
		})
		b.Book = cmp.Or(b.Book, read)
		b.Problems.Add(problems...)
		parts := partsToWrite(read)
		if parts == nil && !problems.Failed() {
			b.Problems.Add(diag.Errorf(diag.Pos{}, "the folder has nothing to write as %s", format).
				WithHint("--to revealjs writes the decks of a folder, and the other formats its chapters; to put a deck on paper, build its file alone"))
		}
		for _, part := range parts {
			sources := weave.NewSources(part, b.Engine.Cache)
			sources.Tools = &b.Tools
			b.renditions = append(b.renditions, rendition{part, sources, write.NewJob(part.Format, sources)})
		}
		b.fronts = append(b.fronts, read.FileIn(format))
	}
	b.Problems = b.Problems.Sorted()
}

// partsToWrite returns the book and its decks. With no chapter, the book is only a front page that lists the decks.
func partsToWrite(b *book.Book) []*book.Book {
	isFront := func(deck *book.Book) bool { return deck.Chapters[0].Page == "index.html" }
	onlyDecks := b.Format == markdown.Slides && !b.Single
	if onlyDecks || len(b.Chapters) == 0 && (b.Decks == nil || slices.ContainsFunc(b.Decks, isFront)) {
		return b.Decks
	}
	return append([]*book.Book{b}, b.Decks...)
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
	return diag.Gather(ctx, len(b.renditions), func(i int) diag.List { return work(i, b.renditions[i]) }).Sorted()
}

// Pages writes every format with the given results, which need not be the build's own.
func (b *Build) Pages(ctx context.Context, results *result.Results) (map[string][]byte, diag.List) {
	ids := b.ids()
	written := make([]map[string][]byte, len(b.renditions))
	problems := b.eachRendition(ctx, func(i int, r rendition) (problems diag.List) {
		written[i], problems = r.job.Render(ctx, results, ids)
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

// ids gives each cell of each rendition the id of the one that ran for it.
func (b *Build) ids() weave.IDs {
	ids := b.plan.IDs()
	for _, r := range b.renditions {
		for i, chapter := range r.book.Program.Chapters {
			for j, c := range chapter.Cells {
				ids[c] = ids[b.Book.Program.Chapters[i].Cells[j]]
			}
		}
	}
	return ids
}
