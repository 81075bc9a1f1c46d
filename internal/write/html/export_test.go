package html

import (
	"bytes"
	"context"
	"fmt"
	"html"

	"litreport/internal/cache"
	"litreport/internal/weave"
	"litreport/internal/write/tex"
)

const MostInSidebar = mostInSidebar

// Pieces are a chapter's HTML before the templates put it together.
type Pieces struct {
	Heading, Subtitle, Contents, Body string
	Previews                          map[string]string
	Refers                            map[string]bool
}

// ChapterPieces writes each chapter with its formulas as TeX, and with every file beside the pages unless onePage is set.
func ChapterPieces(sources *weave.Sources, b *weave.Book, onePage bool) (all []Pieces) {
	w := New(sources)
	w.katex = func(f tex.Formula, _ context.Context, _ *cache.Cache) (string, error) {
		return html.EscapeString(f.Source), nil
	}
	_ = w.openKits(context.Background())
	b.OneFile = onePage
	for _, p := range w.newSite(context.Background(), b).pages {
		p.writeChapter()
		p.buffer = new(bytes.Buffer)
		contents := ""
		for _, entry := range p.Contents {
			contents += fmt.Sprintf("contents: %d #%s [%s] %s\n", entry.Depth, p.id(entry.To), entry.Number, p.html(entry.Name))
		}
		all = append(all, Pieces{p.heading, p.subtitle, contents, p.body, p.previews, p.refers})
	}
	return all
}
