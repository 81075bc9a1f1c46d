package pandoc

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/source/markdown"
	"litreport/internal/weave"
)

func (c *chapter) rawBlock(r *weave.Raw) []Node {
	switch {
	case r.Format == "html":
		return c.blocks(stillOf(r))
	case slices.Contains([]string{`\newpage`, `\clearpage`, `\pagebreak`}, strings.TrimSpace(r.Pieces[0])):
		return c.dialect.Box(Box{Role: PageBreak})
	}
	return c.raw(r, true)
}

func isPageBreak(n weave.Inline) bool {
	r, ok := n.(*weave.Raw)
	return ok && r.Format == markdown.PageBreak
}

func (c *chapter) rawInline(r *weave.Raw) (nodes []Node) {
	if r.Format != "html" {
		return c.raw(r, false)
	}
	if name, closes := tagOf(r); name == "br" && !closes {
		return []Node{New("LineBreak")}
	}
	return c.inlines(flattened(stillOf(r)))
}

func (c *chapter) raw(r *weave.Raw, isBlock bool) []Node {
	raw := Raw{Format: r.Format, Pieces: r.Pieces, IsBlock: isBlock, At: r.At}
	for _, file := range r.Images {
		data := c.read(file)
		raw.Images = append(raw.Images, Image{Data: data, Format: cmp.Or(formatOf(data), "png"), At: file.At})
	}
	return c.dialect.Raw(raw)
}

// markup shows the text, tables and pictures of a cell's HTML. A widget that a script draws has none.
func (c *chapter) markup(m *weave.Markup) []Node {
	blocks := c.blocks(stillOf(&weave.Raw{Pieces: []string{m.HTML}, At: m.Origin.At}))
	if len(blocks) > 0 || !strings.Contains(m.HTML, "<script") {
		return blocks
	}
	c.faults.Add(diag.Warnf(m.Origin.At, "this cell's output is drawn by a script, so paper cannot show it").
		WithHint(`put the cell in ::: {.content-visible when-format="html"}`))
	return c.dialect.Box(Box{Role: Pending, Content: []Node{New("Para", c.text(c.Lang.Say("Shown only on the web")))}})
}

// imageScheme starts the address that stands for one of a Raw's images while its HTML is read.
const imageScheme = "report-image:"

func markupOf(r *weave.Raw) string {
	var markup strings.Builder
	for i := range r.Images {
		markup.WriteString(r.Pieces[i] + imageScheme + strconv.Itoa(i))
	}
	return markup.String() + r.Pieces[len(r.Images)]
}

// tagOf returns the name of the tag that is all of n, if it is one.
func tagOf(n weave.Inline) (name string, closes bool) {
	r, ok := n.(*weave.Raw)
	if !ok || r.Format != "html" || strings.Count(r.Pieces[0], "<") != 1 {
		return "", false
	}
	rest, closes := strings.CutPrefix(strings.TrimPrefix(r.Pieces[0], "<"), "/")
	return strings.ToLower(rest[:max(0, strings.IndexAny(rest, " \n/>"))]), closes
}

// pairTags gives the Markdown between two inline tags, such as <sub> and </sub>, the style that they stand for.
func pairTags(inlines []weave.Inline) []weave.Inline {
	for i, n := range inlines {
		name, closes := tagOf(n)
		if name == "" || closes {
			continue
		}
		length := slices.IndexFunc(inlines[i:], func(n weave.Inline) bool {
			other, closes := tagOf(n)
			return closes && other == name
		})
		if length > 0 {
			inside := wrapped(elementOf(n.(*weave.Raw), name), inlines[i+1:i+length])
			return slices.Concat(inlines[:i], pairTags(inside), pairTags(inlines[i+length+1:]))
		}
	}
	return inlines
}
