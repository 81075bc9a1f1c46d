package weave

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/diag"
	"litreport/internal/lazy"
	"litreport/internal/result"
	"litreport/internal/source/book"
	"litreport/internal/source/cell"
	"litreport/internal/source/label"
	"litreport/internal/source/markdown"
)

// show finds a cell's results. A ledger that was edited may lack them.
func (w *weaver) show(c *cell.Cell) showing {
	r := w.trail.resultOf(c)
	if r == nil {
		w.faults.Add(diag.Errorf(c.At, "the results hold nothing for this cell"))
		return showing{cell: &result.Cell{At: c.At}, origin: &Origin{At: c.At}, lang: w.chapter.Lang}
	}
	return showing{cell: r, origin: w.trail.origins[r.ID], lang: w.chapter.Lang, weaver: w}
}

// cell returns nil if nothing of the cell shows.
func (w *weaver) cell(c *markdown.Cell) Block {
	if c.Run != nil && c.Language != cell.Calc {
		return w.guestCell(c)
	}
	if !c.Options.Include && !w.book.NoExecute {
		return nil
	}
	outputs := w.outputs(c)
	if c.Shows == label.Claim && c.Target != nil && !c.Target.Unseen {
		return w.claim(c, outputs)
	}
	for _, output := range outputs {
		if output.selfTest != nil {
			w.worded[c] += AsPrinted(output.selfTest.Prompt) + " "
		}
	}
	var content []Block
	if !asks(outputs) && !w.wouldAsk(c) {
		content = w.code(c)
	}
	if c.Shows.Role == label.Float && (c.Run != nil || c.Placeholder) && c.Options.Output && c.Options.Include {
		content = append(content, w.cellFloat(c, outputs)...)
	} else {
		content = append(content, grid(columns(c, len(outputs)), placed(outputs))...)
	}
	if len(content) == 0 {
		return nil
	}
	return &Cell{Content: content}
}

func columns(c *markdown.Cell, items int) int {
	if rows := c.Options.Rows; rows > 0 && c.Options.Columns == 0 {
		return (items + rows - 1) / rows
	}
	return c.Options.Columns
}

func placed(outputs []shown) (blocks []Block) {
	for _, output := range outputs {
		if output.bare {
			blocks = append(blocks, output.content...)
		} else {
			blocks = append(blocks, &Output{Content: output.content})
		}
	}
	return blocks
}

// code weaves a cell's code. When nothing is run every cell shows it, folded if the author would not.
func (w *weaver) code(c *markdown.Cell) []Block {
	o := c.Options
	echoed := o.Echo && o.Include
	if !echoed && !w.book.NoExecute {
		return nil
	}
	fold := o.Fold
	if !echoed || fold == markdown.FoldByDefault && c.Run != nil {
		fold = markdown.Folded
	}
	return w.cellCode(c, c.Code, fold)
}

func (w *weaver) cellCode(c *markdown.Cell, text string, fold markdown.Fold) []Block {
	if strings.TrimSpace(text) == "" || w.hidesCode() {
		return nil
	}
	if c.Options.Fenced {
		text = "```{" + c.Language + "}\n" + c.OptionLines + text + "```\n"
	}
	code := &CellCode{Code: text, Language: c.Language, Open: fold == markdown.Unfolded}
	code.Folds = code.Open || fold == markdown.Folded
	code.Summary = []Inline{Text(w.say("Code"))}
	if c.Summary != nil {
		code.Summary, code.Titled = w.inlines(c.Summary), true
	}
	if c.Listing == nil && c.ListingCaption == nil {
		return []Block{code}
	}
	return []Block{w.float(c, label.Listing, c.Listing, c.ListingCaption, []Block{code})}
}

// outputs returns what a cell shows, with printed Markdown read, or placeholders for it.
func (w *weaver) outputs(c *markdown.Cell) []shown {
	switch {
	case !c.Options.Output || !c.Options.Include:
		return nil
	case c.Placeholder:
		return pending(c, w.say("Not computed"))
	case c.Run == nil:
		return nil
	case w.show(c.Run).cell.Pending:
		return pending(c, w.say("Pending"))
	}
	outputs := w.show(c.Run).outputs(c.Options)
	if !c.Options.AsIs {
		return outputs
	}
	var read []shown
	for len(outputs) > 0 {
		var text strings.Builder
		for ; len(outputs) > 0 && outputs[0].text != ""; outputs = outputs[1:] {
			text.WriteString(strings.TrimSuffix(outputs[0].text, "\n") + "\n")
		}
		if text.Len() > 0 {
			read = append(read, shown{content: w.printed(c, text.String())})
		} else {
			read, outputs = append(read, outputs[0]), outputs[1:]
		}
	}
	return read
}

func pending(c *markdown.Cell, text string) []shown {
	placeholder := shown{content: []Block{&Pending{Text: text}}, kind: c.Shows}
	return slices.Repeat([]shown{placeholder}, max(1, len(c.Parts)))
}

func (w *weaver) printed(c *markdown.Cell, text string) (blocks []Block) {
	w.within(text, c.At, markdown.InertBlocks, func(root ast.Node) {
		w.worded[c] += w.plain(root) + " "
		blocks = w.blocks(root)
	})
	return blocks
}

// cellFloat puts a cell's figures or tables under its caption. What else it shows goes before and after.
// If it shows none of the kind, all that it does show goes there.
func (w *weaver) cellFloat(c *markdown.Cell, outputs []shown) []Block {
	var before, inside, after []shown
	for _, output := range outputs {
		switch {
		case output.kind == c.Shows:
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
		w.faults.Add(diag.Warnf(c.At, "this cell has a %s's label or caption, but shows nothing", strings.ToLower(c.Shows.Name)).
			WithHint("a cell shows its last expression, and what it passes to show"))
	}
	return slices.Concat(placed(before), w.floats(c, inside), placed(after))
}

// floats returns the one float of a cell's outputs, or one for each if each has a caption and a number of its own.
func (w *weaver) floats(c *markdown.Cell, inside []shown) []Block {
	if !c.Separate {
		return []Block{w.wholeFloat(c, inside)}
	}
	return grid(columns(c, len(inside)), w.parts(c, placed(inside)))
}

func (w *weaver) wholeFloat(c *markdown.Cell, inside []shown) *Float {
	if c.Parts != nil && len(inside) > 0 && len(c.Parts) != len(inside) {
		w.faults.Add(diag.Warnf(c.At, "this cell has %d subcaptions, but shows %d", len(c.Parts), len(inside)))
	}
	var target *markdown.Target
	if c.Target != nil && c.Target.Kind == c.Shows {
		target = c.Target
	}
	whole := w.float(c, c.Shows, target, c.Caption, grid(columns(c, len(inside)), w.parts(c, placed(inside))))
	whole.Align = c.Options.FigAlign
	return whole
}

// parts makes a lettered float of each output, if the author asked for that.
func (w *weaver) parts(c *markdown.Cell, outputs []Block) (parts []Block) {
	if !c.Options.Lettered {
		return outputs
	}
	for i := range max(len(outputs), len(c.Parts)) {
		var typed markdown.Part
		if i < len(c.Parts) {
			typed = c.Parts[i]
		}
		part := w.float(c, c.Shows, typed.Target, typed.Caption, nil)
		if typed.Target == nil && !c.Separate {
			part.letter(book.PartLetter(i + 1))
		}
		if i < len(outputs) {
			part.Content = []Block{outputs[i]}
		}
		parts = append(parts, part)
	}
	return parts
}

func (w *weaver) claim(c *markdown.Cell, evidence []shown) Block {
	claim := &Claim{
		Attrs: attrsOf(c, w.anchor(c.Target)), Title: w.book.Name(c.Target, w.chapter.Lang),
		Badge: w.badge(c.Target), Statement: w.phrase(c.Caption), Code: w.code(c),
	}
	if c.Run != nil && len(evidence) > 0 {
		claim.Evidence = grid(columns(c, len(evidence)), placed(evidence))
	}
	if badge, ok := claim.Badge.(*Badge); ok {
		claim.Open = !badge.Verdict.Is.OK()
		if badge.Verdict.Is == result.Refuted && w.statesAFalsehood(c) {
			warning := &Styled{Style: Strong, Content: []Inline{Text(w.say(falseAsStated))}}
			claim.Statement = slices.Concat([]Inline{warning, Text(" ")}, claim.Statement)
		}
	}
	claim.Open = claim.Open || slices.ContainsFunc(evidence, isExhibit) || len(claim.Code) > 0 && showsCode(c.Options.Fold)
	return claim
}

const falseAsStated = "False as stated:"

// denial matches a caption that may already deny the false statement, as "They do not add up" does. Calling that false would reverse it.
var denial = lazy.Regexp(`(?i)\b(not|cannot|no|never|neither|fails?|false|wrong|incorrect|differs?)\b|n['’]t\b|\\neq?\b|≠|ない|ません|誤|異な`)

// statesAFalsehood reports whether the caption of a refuted claim is the false statement itself.
func (w *weaver) statesAFalsehood(c *markdown.Cell) bool {
	return c.Caption != nil && !denial().MatchString(w.plain(c.Caption))
}

// isExhibit reports whether an output of a claim is there to be read, as a figure or a published table is.
func isExhibit(output shown) bool {
	return slices.ContainsFunc(output.content, func(b Block) bool {
		evidence, ok := b.(*Evidence)
		return !ok || slices.ContainsFunc(evidence.Checks, func(c *Check) bool { return c.Table != nil })
	})
}

func showsCode(fold markdown.Fold) bool { return fold == markdown.Unfolded || fold == markdown.NoFold }
