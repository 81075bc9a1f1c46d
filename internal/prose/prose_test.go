package prose_test

import (
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"
	"testing"

	"litreport/internal/diag"
	"litreport/internal/prose"
	"litreport/internal/result"
	"litreport/internal/source/book"
	"litreport/internal/source/book/booktest"
	"litreport/internal/source/cell"
	"litreport/internal/source/markdown"
)

// echo is a host that shows what it is asked for. Each line of a cell is one output.
type echo struct{}

func (e echo) Math(f *markdown.Formula) string {
	return html.EscapeString(f.TeX(func(c *cell.Cell, base bool) string {
		if base {
			return "(" + e.ValueText(c) + ")"
		}
		return e.ValueText(c)
	}))
}

func (echo) Outputs(c *markdown.Cell) []prose.Output {
	var outputs []prose.Output
	for line := range strings.Lines(c.Code) {
		name, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		output := prose.Output{HTML: "«" + html.EscapeString(strings.TrimSpace(line)) + "»"}
		switch name {
		case "plot":
			output.Kind = prose.FigureOutput
		case "table":
			output.Kind = prose.TableOutput
		case "print":
			output.Text = text + "\n"
		}
		outputs = append(outputs, output)
	}
	return outputs
}

func (e echo) Value(c *cell.Cell) string   { return html.EscapeString(e.ValueText(c)) }
func (echo) ValueText(c *cell.Cell) string { return "«" + c.Code + "»" }
func (echo) Typed(c *cell.Cell) string {
	return html.EscapeString("«" + c.Text + " = " + c.Code + "»")
}
func (echo) Verdict(*cell.Cell) (result.Verdict, string) { return result.Holds, "«holds»" }
func (echo) References() string                          { return "«references»" }
func (echo) ImageURL(image *markdown.Image) string       { return "assets/" + image.Path }
func (echo) FileURL(path string, _ diag.Pos) string      { return "assets/" + path }

func (echo) Code(code, language string) string {
	if language != "" {
		language = ` class="language-` + html.EscapeString(language) + `"`
	}
	return "<pre><code" + language + ">" + html.EscapeString(code) + "</code></pre>"
}

func (echo) Cite(c prose.Citation) string {
	var works []string
	for _, item := range c.Items {
		key := item.Key
		if item.NoAuthor {
			key = "-" + key
		}
		works = append(works, item.Prefix+"|"+key+"|"+item.Suffix)
	}
	if c.InText {
		return "«" + strings.Join(works, "; ") + "»"
	}
	return "«(" + strings.Join(works, "; ") + ")»"
}

func renderAll(b *book.Book, options prose.Options) ([]*prose.Page, diag.List) {
	var (
		pages []*prose.Page
		diags diag.List
	)
	for _, c := range b.Chapters {
		page, more := prose.Render(b, c, echo{}, options)
		pages, diags = append(pages, page), append(diags, more...)
	}
	return pages, diags
}

func TestPages(t *testing.T) {
	booktest.Run(t, func(b *book.Book) (string, diag.List) {
		var shown strings.Builder
		pages, diags := renderAll(b, prose.Options{})
		for i, page := range pages {
			if !b.Single || b.Chapters[i].TitleHeading != nil {
				fmt.Fprintln(&shown, page.Heading)
			}
			if page.Subtitle != "" {
				fmt.Fprintln(&shown, "subtitle:", page.Subtitle)
			}
			for _, entry := range page.Contents {
				fmt.Fprintf(&shown, "contents: %d #%s [%s] %s\n", entry.Depth, entry.ID, entry.Number, entry.Title)
			}
			shown.WriteString(page.Body)
		}
		return shown.String(), diags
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
	pages, _ := renderAll(b, prose.Options{OnePage: true})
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

func TestPassagesHoldTheTextAsRead(t *testing.T) {
	b := read(t, "a.md", map[string]string{"a.md": "# Top\n\nThe *mean* is `{calc} m`.^[A note.]\n\n## Choosing $\\hat\\sigma$\n\n" +
		"- See @eq-a &amp; `code`.\n\n$$x^2$$ {#eq-a}\n\n::: {.callout-note title=\"Box\"}\n自己回帰\nモデル\n:::\n"})
	pages, _ := renderAll(b, prose.Options{})
	want := []prose.Passage{
		{ID: "top", Title: "Top", Text: "The mean is «m». A note."},
		{ID: "choosing-sigma", Title: "Choosing sigma", Text: "See Equation 1 & code. Box 自己回帰モデル"},
	}
	if !slices.Equal(pages[0].Passages, want) {
		t.Errorf("got %q", pages[0].Passages)
	}
}

func TestPreviewsAreKeptForWhatIsReferredTo(t *testing.T) {
	b := read(t, ".", map[string]string{
		"a.md": "# A {#sec-a}\n\n$$x$$ {#eq-x}\n\n$$y$$ {#eq-y}\n\n::: {#thm-t}\nTrue.\n:::\n",
		"b.md": "# B\n\n@eq-x, @thm-t, @sec-a and @eq-x.\n",
	})
	pages, _ := renderAll(b, prose.Options{})
	want := []string{"eq-x", "thm-t"}
	if kept := slices.Sorted(maps.Keys(pages[0].Previews)); !slices.Equal(kept, want) || !slices.Equal(pages[1].Refers, want) {
		t.Errorf("kept %q, referred to %q", kept, pages[1].Refers)
	}
	if preview := pages[0].Previews["thm-t"]; !strings.Contains(preview, "Theorem 1.1</span> True.") || strings.Contains(preview, "math") {
		t.Errorf("the preview is %s", preview)
	}
}
