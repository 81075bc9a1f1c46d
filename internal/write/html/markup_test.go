package html_test

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/source/book"
	"litreport/internal/source/book/booktest"
	"litreport/internal/source/cell"
	"litreport/internal/weave"
	"litreport/internal/write/html"
)

// echo stands in for the engine. A value is its own code, and each line of a cell is one output.
func echo(b *book.Book) (*result.Results, weave.IDs) {
	results, ids := &result.Results{}, weave.IDs{}
	for _, chapter := range b.Program.Chapters {
		for _, c := range chapter.Cells {
			ids[c] = fmt.Sprint("cell", len(results.Cells)+1)
			if c.Kind == cell.Typed {
				ids[c] = c.Code // which then shows in its markup
			}
			r := &result.Cell{ID: ids[c], Kind: string(c.Kind), Label: c.Label, At: c.At, Verdict: result.Holds}
			for line := range strings.Lines(c.Code) {
				r.Outputs = append(r.Outputs, echoLine(c.Kind, strings.TrimSpace(line)))
			}
			results.Cells = append(results.Cells, r)
		}
	}
	return results, ids
}

func echoLine(kind cell.Kind, line string) result.Output {
	switch name, text, _ := strings.Cut(line, " "); {
	case kind != cell.Block:
		return result.Output{Value: &result.Value{Text: "«" + line + "»"}}
	case name == "plot":
		return result.Output{Figure: &result.Figure{Graph: &result.Graph{Nodes: []string{"«" + line + "»"}}}}
	case name == "table":
		return result.Output{Table: &result.Table{Columns: []result.Column{{Name: "«" + line + "»"}}}}
	case name == "print":
		return result.Output{Printed: text + "\n"}
	}
	return result.Output{Printed: "«" + line + "»"}
}

// abridgements cut the markup of results, which has its own tests, down to what tells them apart.
var abridgements = []struct {
	pattern *regexp.Regexp
	short   string
}{
	{regexp.MustCompile(`<span class="whole">([^<]*)</span>`), "$1"},
	{regexp.MustCompile(`<span class="computed(?:-formula)?" data-origin="[^"]*">([^<]*)</span>`), "$1"},
	{regexp.MustCompile(`<span class="typed"[^>]*data-origin="origin-([^"]*)">([^<]*)<span class="mark"[^>]*></span></span>`), "«$2 = $1»"},
	{regexp.MustCompile(`<span class="badge" data-verdict="(\w+)">.*?</span>.*?</span>`), "«$1»"},
	{regexp.MustCompile(`<pre class="printed"><samp>(«[^<]*)</samp></pre>`), "$1"},
	{regexp.MustCompile(`(?s)<div class="(?:plot|computed-table)">.*?(«.*?»).*?Source</a></div></div>`), "$1"},
	{regexp.MustCompile(`<a class="citation" href="[^"]*" data-preview="ref-([^"]*)">(.*?)</a>`), "«$1: $2»"},
}

var (
	listings = regexp.MustCompile(`(?s)<pre class="code">(<code[^>]*>)(.*?)</code></pre>`)
	spans    = regexp.MustCompile(`</?span[^>]*>`)
)

func abridged(markup string) string {
	for _, a := range abridgements {
		markup = a.pattern.ReplaceAllString(markup, a.short)
	}
	// A listing loses its colours, and ends its last line as in CommonMark.
	return listings.ReplaceAllStringFunc(markup, func(listing string) string {
		parts := listings.FindStringSubmatch(listing)
		if parts[2] != "" {
			parts[2] += "\n"
		}
		return "<pre>" + parts[1] + spans.ReplaceAllString(parts[2], "") + "</code></pre>"
	})
}

// writeAll weaves a book and writes its chapters. Its images need not exist.
func writeAll(b *book.Book, onePage bool) ([]html.Pieces, diag.List) {
	sources := weave.NewSources(b, nil)
	_ = sources.Check(context.Background())
	results, ids := echo(b)
	woven, faults := sources.Weave(context.Background(), results, ids)
	if woven == nil {
		return nil, faults
	}
	return html.ChapterPieces(sources, woven, onePage), faults
}

func TestPages(t *testing.T) {
	booktest.Run(t, func(b *book.Book) (string, diag.List) {
		var shown strings.Builder
		pages, diags := writeAll(b, false)
		for i, page := range pages {
			if !b.Single || b.Chapters[i].TitleHeading != nil {
				fmt.Fprintln(&shown, page.Heading)
			}
			if page.Subtitle != "" {
				fmt.Fprintln(&shown, "subtitle:", page.Subtitle)
			}
			shown.WriteString(page.Contents + page.Body)
		}
		return abridged(shown.String()), diags
	})
}

func read(t testing.TB, source string, sources map[string]string) *book.Book {
	b, diags := book.Read(booktest.Project(t, sources), book.Options{Source: source})
	if len(diags) > 0 {
		t.Fatal(diags)
	}
	return b
}

func TestOnePageHasUniqueIDsAndOnlyLinksToThem(t *testing.T) {
	const chapter = "# Title\n\n## Same\n\nA note^[here], [a link](#same), [the first](<a 1.md>), [its part](<a 1.md#same>) and @eq-a.\n"
	b := read(t, ".", map[string]string{"a 1.md": chapter + "\n$$x$$ {#eq-a}\n", "b.md": chapter, "c.md": "No title. [Top](c.md)\n"})
	pages, _ := writeAll(b, true)
	whole := ""
	for _, page := range pages {
		whole += page.Heading + page.Body
	}
	values := func(attribute string) (found []string) {
		for _, rest := range strings.Split(whole, " "+attribute+`="`)[1:] {
			found = append(found, rest[:strings.IndexByte(rest, '"')])
		}
		return found
	}
	ids, links := values("id"), values("href")
	if unique := slices.Compact(slices.Sorted(slices.Values(ids))); len(unique) != len(ids) || len(links) != 13 {
		t.Errorf("ids %q, links %q", ids, links)
	}
	for _, link := range links {
		if id, ok := strings.CutPrefix(link, "#"); !ok || !slices.Contains(ids, id) {
			t.Errorf("%s leads to none of %q", link, ids)
		}
	}
}

func TestPreviewsAreKeptForWhatIsReferredTo(t *testing.T) {
	b := read(t, ".", map[string]string{
		"a.md": "# A {#sec-a}\n\n$$x$$ {#eq-x}\n\n$$y$$ {#eq-y}\n\n::: {#thm-t}\nTrue.\n:::\n",
		"b.md": "# B\n\n@eq-x, @thm-t, @sec-a and @eq-x.\n",
	})
	pages, _ := writeAll(b, false)
	want := []string{"eq-x", "thm-t"}
	if kept := slices.Sorted(maps.Keys(pages[0].Previews)); !slices.Equal(kept, want) || !slices.Equal(slices.Sorted(maps.Keys(pages[1].Refers)), want) {
		t.Errorf("kept %q, referred to %v", kept, pages[1].Refers)
	}
	if preview := pages[0].Previews["thm-t"]; !strings.Contains(preview, "Theorem 1.1</span> True.") || strings.Contains(preview, "math") {
		t.Errorf("the preview is %s", preview)
	}
}
