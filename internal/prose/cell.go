package prose

import (
	"slices"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/source/book"
	"litreport/internal/source/markdown"
)

func (r *renderer) cell(c *markdown.Cell) {
	if !c.Options.Include && !r.book.NoExecute {
		return
	}
	outputs := r.outputs(c)
	if c.Shows.Prefix == "clm" && c.Target != nil && !c.Target.Unseen {
		r.previewed(func() { r.claim(c, outputs) }, c.Target)
		return
	}
	html := r.capture(func() {
		r.code(c)
		if c.Shows.Role == markdown.Float && (c.Run != nil || c.Placeholder) && c.Options.Output && c.Options.Include {
			r.cellFloat(c, outputs)
		} else {
			r.inGrid(columns(c, len(outputs)), func() { r.show(outputs) })
		}
	})
	if html != "" {
		r.write(`<div class="cell">`, "\n", html, "</div>\n")
	}
}

func columns(c *markdown.Cell, items int) int {
	if rows := c.Options.Rows; rows > 0 && c.Options.Columns == 0 {
		return (items + rows - 1) / rows
	}
	return c.Options.Columns
}

// code shows a cell's code. When nothing is run every cell shows it, folded if the author would not.
func (r *renderer) code(c *markdown.Cell) {
	o := c.Options
	echoed := o.Echo && o.Include
	if !echoed && !r.book.NoExecute || strings.TrimSpace(c.Code) == "" {
		return
	}
	fold := o.Fold
	if !echoed || fold == markdown.FoldByDefault && c.Run != nil {
		fold = markdown.Folded
	}
	listing := func() {
		if fold == markdown.Folded || fold == markdown.Unfolded {
			summary := r.say("Code")
			if c.Summary != nil {
				summary = r.html(c.Summary)
			}
			r.write(`<details class="code-fold"`, openAttribute(fold == markdown.Unfolded), "><summary>", summary, "</summary>\n")
			defer r.write("</details>\n")
		}
		r.write(`<div class="cell-code">`, r.host.Code(c.Code, c.Language), "</div>\n")
	}
	if c.Listing == nil && c.ListingCaption == nil {
		listing()
		return
	}
	r.previewed(func() {
		r.float(float{node: c, kind: markdown.KindOf("lst-code"), target: c.Listing, caption: c.ListingCaption}, listing)
	}, c.Listing)
}

// outputs returns what a cell shows, with printed Markdown rendered, or placeholders for it.
func (r *renderer) outputs(c *markdown.Cell) []Output {
	switch {
	case !c.Options.Output || !c.Options.Include:
		return nil
	case c.Placeholder:
		return slices.Repeat([]Output{{Kind: outputKind(c), HTML: r.notComputed("div")}}, max(1, len(c.Parts)))
	case c.Run == nil:
		return nil
	}
	outputs := r.host.Outputs(c)
	if !c.Options.AsIs {
		return outputs
	}
	var shown []Output
	for len(outputs) > 0 {
		var text strings.Builder
		for ; len(outputs) > 0 && outputs[0].Text != ""; outputs = outputs[1:] {
			text.WriteString(strings.TrimSuffix(outputs[0].Text, "\n") + "\n")
		}
		if text.Len() > 0 {
			shown = append(shown, Output{HTML: r.printed(c, text.String())})
		} else {
			shown, outputs = append(shown, outputs[0]), outputs[1:]
		}
	}
	return shown
}

func (r *renderer) printed(c *markdown.Cell, text string) string {
	doc, diags := r.book.ReadPrinted(r.chapter, text, c.At)
	r.diags.Add(diags...)
	r.doc = doc
	defer func() { r.doc = r.chapter.Document }()
	r.shown[c] += r.plain(doc.Root) + " "
	return r.html(doc.Root)
}

func outputKind(c *markdown.Cell) OutputKind {
	return map[string]OutputKind{"fig": FigureOutput, "tbl": TableOutput}[c.Shows.Prefix]
}

func (r *renderer) show(outputs []Output) {
	for _, output := range outputs {
		r.write(`<div class="cell-output">`, output.HTML, "</div>\n")
	}
}

// cellFloat puts a cell's figures or tables under its caption. What else it shows goes before and after.
// If it shows none of the kind, all that it does show goes there.
func (r *renderer) cellFloat(c *markdown.Cell, outputs []Output) {
	var before, inside, after []Output
	for _, output := range outputs {
		switch {
		case output.Kind == outputKind(c):
			inside = append(inside, output)
		case inside == nil:
			before = append(before, output)
		default:
			after = append(after, output)
		}
	}
	if inside == nil {
		before, inside = nil, before
	}
	if len(inside) == 0 {
		r.diags.Add(diag.Warnf(c.At, "this cell has a %s's label or caption, but shows nothing", strings.ToLower(c.Shows.Name)).
			WithHint("a cell shows its last expression, and what it passes to show"))
	} else if c.Parts != nil && len(c.Parts) != len(inside) {
		r.diags.Add(diag.Warnf(c.At, "this cell has %d subcaptions, but shows %d", len(c.Parts), len(inside)))
	}
	r.show(before)
	whole := float{node: c, kind: c.Shows, caption: c.Caption, align: c.Options.FigAlign}
	if c.Target != nil && c.Target.Kind == c.Shows {
		whole.target = c.Target
	}
	r.previewed(func() {
		r.float(whole, func() { r.inGrid(columns(c, len(inside)), func() { r.parts(c, inside) }) })
	}, whole.target)
	r.show(after)
}

func (r *renderer) parts(c *markdown.Cell, outputs []Output) {
	if !c.Options.Lettered {
		r.show(outputs)
		return
	}
	for i := range max(len(outputs), len(c.Parts)) {
		part := float{node: c, kind: c.Shows, letter: book.PartLetter(i + 1)}
		if i < len(c.Parts) {
			part.target, part.caption = c.Parts[i].Target, c.Parts[i].Caption
		}
		r.previewed(func() {
			r.float(part, func() { r.show(outputs[min(i, len(outputs)):min(i+1, len(outputs))]) })
		}, part.target)
	}
}

func (r *renderer) claim(c *markdown.Cell, evidence []Output) {
	verdict, badge := result.Verdict(""), r.notComputed("span")
	if c.Run != nil {
		verdict, badge = r.host.Verdict(c.Run)
	}
	r.open("div", c, r.id(c.Target), "claim", "", attribute("data-verdict", string(verdict)))
	r.write("\n", `<div class="claim-header"><span class="claim-title">`, escape(r.book.Name(c.Target, r.chapter.Lang)), "</span> ", badge, "</div>\n")
	if c.Caption != nil {
		r.wrap(`<div class="claim-statement">`, c.Caption, "</div>\n")
		r.page.Statements[c.Target.ID] = r.copyOf(c.Caption)
	}
	if c.Run != nil && len(evidence) > 0 {
		r.write(`<div class="claim-evidence">`, "\n")
		r.inGrid(columns(c, len(evidence)), func() { r.show(evidence) })
		r.write("</div>\n")
	}
	r.code(c)
	r.write("</div>\n")
}
