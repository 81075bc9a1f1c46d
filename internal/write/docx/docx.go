// Package docx writes a book as one Word file, through pandoc. Its looks are all in named styles, so that it can be edited.
package docx

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"

	"litreport/internal/diag"
	"litreport/internal/tool"
	"litreport/internal/weave"
	"litreport/internal/write/pandoc"
	"litreport/internal/write/tex"
)

// A Writer holds all that a Word file needs and that no result affects.
type Writer struct {
	sources   *weave.Sources
	converter *pandoc.Converter
	// authors holds the parts of the author's reference document, if there is one.
	authors tool.Files
}

// New returns a writer for the book with those sources.
func New(sources *weave.Sources) *Writer {
	return &Writer{sources: sources, converter: pandoc.NewConverter(sources, tex.Plain)}
}

// Check reads the reference document, and respells the formulas that hold no computed value.
func (w *Writer) Check(ctx context.Context) diag.List {
	faults := w.converter.Check(ctx)
	file := w.sources.Paper.Reference
	if file.Path == "" {
		return faults
	}
	data, err := w.sources.Files.Read(file.Path)
	if err == nil {
		w.authors, err = unpack(data)
	}
	if err != nil {
		faults.Add(diag.Errorf(file.At, "cannot read %s as a Word file: %v", file.Path, err).WithHint("save it as .docx"))
	}
	return faults
}

// Write returns the Word file. Check must have found no error.
func (w *Writer) Write(ctx context.Context, b *weave.Book) (map[string][]byte, diag.List) {
	program, err := w.sources.Tools.Pandoc(ctx, "a Word file")
	if err != nil {
		return nil, diag.From(err, diag.Pos{})
	}
	dialects, chapters := make([]dialect, len(b.Chapters)), make([][]node, len(b.Chapters))
	faults := diag.Gather(ctx, len(chapters), func(i int) (faults diag.List) {
		chapters[i], faults = w.converter.Chapter(ctx, b, i, &dialects[i])
		return faults
	})
	whole := joined(dialects)
	if faults.Add(w.finish(ctx, whole.pictures)...); faults.Failed() {
		return nil, faults
	}
	blocks := slices.Concat(chapters...)
	if w.sources.Paper.HasContents(b.Single) {
		blocks = append(whole.contents(b.Lang.Say("Contents")), blocks...)
	}
	tree, noTree := pandoc.JSON(metadata(whole.front), append(whole.front.Abstract, blocks...))
	reference, noReference := w.reference(b)
	if err := errors.Join(noTree, noReference); err != nil {
		return nil, append(faults, diag.From(err, diag.Pos{})...)
	}
	converted, err := program.Convert(ctx, w.sources.Cache, tree, tool.Files{"styles.docx": reference}, "--to=docx", "--reference-doc=styles.docx")
	if err != nil {
		return nil, append(faults, diag.From(err, w.sources.Paper.Reference.At)...)
	}
	return map[string][]byte{b.File: converted.Output}, slices.Concat(faults, whole.explain(converted.Warnings), whole.checkRaws(converted.Output))
}

func joined(dialects []dialect) (whole dialect) {
	for i, d := range dialects {
		if i == 0 {
			whole.front = d.front
		}
		whole.pictures, whole.formulas = append(whole.pictures, d.pictures...), append(whole.formulas, d.formulas...)
		whole.raws, whole.listed = append(whole.raws, d.raws...), append(whole.listed, d.listed...)
	}
	return whole
}

// metadata becomes both the title block and the file's properties.
func metadata(f pandoc.Front) map[string]node {
	var authors []node
	for _, author := range f.Authors {
		authors = append(authors, pandoc.New("MetaInlines", author))
	}
	return map[string]node{
		"title": pandoc.New("MetaInlines", f.Title), "subtitle": pandoc.New("MetaInlines", f.Subtitle),
		"date": pandoc.New("MetaInlines", f.Date), "author": pandoc.New("MetaList", authors),
	}
}

// contents is a field that already lists the headings. pandoc's own is empty until it is updated.
func (d *dialect) contents(title string) []node {
	if len(d.listed) == 0 {
		return nil
	}
	blocks, deepest := line("TOC Heading", text(title)), 1
	for _, h := range d.listed {
		deepest = max(deepest, h.Level)
	}
	for i, h := range d.listed {
		entry := h.Title
		if h.ID != "" {
			entry = d.Link(h.ID, entry)
		}
		if i == 0 {
			entry = append(fieldStart(fmt.Sprintf(`TOC \o "1-%d" \h \z \u`, deepest)), entry...)
		}
		if i == len(d.listed)-1 {
			entry = slices.Concat(entry, fieldEnd)
		}
		blocks = append(blocks, line(fmt.Sprint("toc ", min(h.Level, 3)), entry)...)
	}
	return blocks
}

// explain makes an error, at its line, of each formula that pandoc would leave as TeX.
func (d *dialect) explain(warnings []tool.Warning) (faults diag.List) {
	for _, warning := range warnings {
		if warning.Type != "CouldNotConvertTeXMath" {
			faults.Add(diag.Warnf(diag.Pos{}, "pandoc: %s", warning.Pretty))
			continue
		}
		fault := diag.Errorf(diag.Pos{}, "pandoc cannot make a Word equation of this formula").WithHint("it was given " + warning.Contents)
		if i := slices.IndexFunc(d.formulas, func(f pandoc.Formula) bool { return f.Text == warning.Contents }); i >= 0 {
			fault.Pos = d.formulas[i].At
		}
		faults.Add(fault)
	}
	return faults
}

// checkRaws refuses a file that Word would not open. Raw XML may close in one block what it opened in another.
func (d *dialect) checkRaws(file []byte) diag.List {
	if len(d.raws) == 0 {
		return nil
	}
	parts, err := unpack(file)
	if err = errors.Join(err, wellFormed(parts["word/document.xml"]), wellFormed(parts["word/footnotes.xml"])); err == nil {
		return nil
	}
	culprit := max(0, slices.IndexFunc(d.raws, func(r pandoc.Raw) bool { return wellFormed([]byte(r.Pieces[0])) != nil }))
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = errors.New(syntax.Msg)
	}
	return diag.List{diag.Errorf(d.raws[culprit].At, "Word could not open this XML: %v", err)}
}

func wellFormed(text []byte) error {
	for decoder := xml.NewDecoder(bytes.NewReader(text)); ; {
		if _, err := decoder.Token(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
