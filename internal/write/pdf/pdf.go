// Package pdf writes a book as one PDF: pandoc spells each chapter's tree in Typst, which sets them with our template.
package pdf

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/lazy"
	"litreport/internal/tool"
	"litreport/internal/weave"
	"litreport/internal/write/pandoc"
	"litreport/internal/write/tex"
)

// ownFolder holds our files, beside those of the author's template.
const ownFolder = "_report/"

// A Writer holds all that a PDF needs and that no result affects.
type Writer struct {
	sources   *weave.Sources
	converter *pandoc.Converter
	template  tool.Files
}

// New returns a writer for the book with those sources.
func New(sources *weave.Sources) *Writer {
	return &Writer{sources: sources, converter: pandoc.NewConverter(sources, tex.Typst)}
}

// Check reads the template, and respells the formulas that hold no computed value.
func (w *Writer) Check(ctx context.Context) diag.List {
	return append(w.readTemplate(), w.converter.Check(ctx)...)
}

// A document is the files that Typst is given.
type document struct {
	*Writer
	book     *weave.Book
	pandoc   tool.Pandoc
	job      *tool.Job
	dialects []*dialect
}

func chapterFile(i int) string { return fmt.Sprintf("%schapter-%d.typ", ownFolder, i+1) }

const prelude = `#import "/` + ownFolder + `all.typ": *` + "\n"

// Write returns the PDF. Check must have found no error.
func (w *Writer) Write(ctx context.Context, b *weave.Book) (map[string][]byte, diag.List) {
	converter, noPandoc := w.sources.Tools.Pandoc(ctx, "a PDF")
	typst, noTypst := w.sources.Tools.Typst(ctx, "a PDF")
	if noPandoc != nil || noTypst != nil {
		return nil, append(diag.From(noPandoc, diag.Pos{}), diag.From(noTypst, diag.Pos{})...)
	}
	d := &document{Writer: w, book: b, pandoc: converter, dialects: make([]*dialect, len(b.Chapters))}
	texts := make([][]byte, len(b.Chapters))
	faults := diag.Gather(ctx, len(b.Chapters), func(i int) (faults diag.List) {
		texts[i], faults = d.chapter(ctx, i)
		return faults
	})
	if faults.Failed() {
		return nil, faults
	}
	if err := d.assemble(texts); err != nil {
		return nil, append(faults, diag.From(err, diag.Pos{})...)
	}
	pdf, messages, err := typst.PDF(ctx, d.job)
	return map[string][]byte{b.File: pdf}, slices.Concat(faults, d.explain(messages), diag.From(err, diag.Pos{}))
}

func (d *document) chapter(ctx context.Context, i int) ([]byte, diag.List) {
	d.dialects[i] = &dialect{images: map[string]pandoc.Image{}}
	blocks, faults := d.converter.Chapter(ctx, d.book, i, d.dialects[i])
	tree, err := pandoc.JSON(nil, blocks)
	var converted *tool.Conversion
	if err == nil {
		converted, err = d.pandoc.Convert(ctx, d.sources.Cache, tree, nil, "--to=typst", "--wrap=none", "--eol=lf")
	}
	if err != nil {
		return nil, append(faults, diag.From(err, diag.Pos{File: d.book.Chapters[i].File})...)
	}
	language := languageOf(d.book.Chapters[i].Lang)
	return append(fmt.Appendf(nil, "%s#set text(lang: %q)\n", prelude, language), converted.Output...), faults
}

var languageTag = lazy.Regexp(`^[a-z]{2,3}\b`)

func languageOf(lang weave.Language) string {
	return cmp.Or(languageTag().FindString(strings.ToLower(lang.Tag)), "en")
}

// The built-in fonts have none of these.
var eastAsian = lazy.Regexp(`[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]`)

func (d *document) assemble(chapters [][]byte) (err error) {
	b, paper := d.book, d.sources.Paper
	d.job = &tool.Job{Files: maps.Clone(d.template), Main: ownFolder + "main.typ"}
	d.job.SystemFonts = paper.Template.Path != "" || len(paper.Fonts) > 0
	main := prelude + "#show: book\n#show: style\n"
	for i, text := range chapters {
		main += fmt.Sprintf("#include %q\n", "/"+chapterFile(i))
		d.job.Files[chapterFile(i)] = text
		for name, image := range d.dialects[i].images {
			d.job.Files[name] = image.Data
		}
		d.job.SystemFonts = d.job.SystemFonts || eastAsian().Match(text)
	}
	d.job.Files[d.job.Main] = []byte(main)
	fonts := map[string]string{}
	for key, font := range paper.Fonts {
		fonts[key] = font.Name
	}
	d.job.Files[ownFolder+"settings.json"], err = json.Marshal(map[string]any{
		"title": b.Title, "authors": pandoc.List(b.Authors), "lang": languageOf(b.Lang), "article": b.Single,
		"contents": paper.HasContents(b.Single), "contents-title": b.Lang.Say("Contents"),
		"width": paper.Width, "height": paper.Height, "margin": paper.Margin, "size": paper.FontSize, "fonts": fonts,
	})
	return err
}
