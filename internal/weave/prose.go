package weave

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"litreport/internal/source/label"
	"litreport/internal/source/markdown"
)

// blocks weaves the children of a node that holds blocks.
func (w *weaver) blocks(parent ast.Node) []Block {
	blocks := make([]Block, 0, parent.ChildCount())
	for n := range markdown.Children(parent) {
		if b := w.block(n); b != nil {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

// block returns nil for a node that shows nothing, or that its parent shows.
func (w *weaver) block(n ast.Node) Block {
	switch n := n.(type) {
	case *ast.Paragraph:
		if other := w.standIn(n); other != nil {
			return other
		}
		return &Paragraph{Content: w.inlines(n)}
	case *ast.TextBlock:
		return &Paragraph{Content: w.inlines(n), Tight: true}
	case *markdown.Heading:
		return w.heading(n)
	case *ast.ThematicBreak:
		return &Rule{}
	case *ast.Blockquote:
		return &Quote{Content: w.blocks(n)}
	case *ast.List:
		return &List{Ordered: n.IsOrdered(), Start: n.Start, Items: w.items(n)}
	case *markdown.LetteredList:
		return &List{Ordered: true, Numbering: n.Style, Start: n.Start, Items: w.items(n)}
	case *east.DefinitionList:
		return w.definitions(n)
	case *markdown.Listing:
		return &Listing{Code: n.Code, Language: n.Language, FileName: n.FileName}
	case *ast.CodeBlock:
		return &Listing{Code: string(n.Lines().Value(w.doc.Source))}
	case *markdown.Table:
		return w.table(n)
	case *markdown.Div:
		return w.div(n)
	case *markdown.Cell:
		return w.cell(n)
	case *markdown.Embed:
		return w.embed(n)
	case *markdown.Raw:
		return &RawBlock{Raw: raw(n)}
	}
	if n.Type() == ast.TypeInline {
		var l line
		w.inline(&l, n)
		return &Picture{Content: l.end()}
	}
	return nil
}

func (w *weaver) items(list ast.Node) (items [][]Block) {
	for item := range markdown.Children(list) {
		items = append(items, w.blocks(item))
	}
	return items
}

func (w *weaver) definitions(list ast.Node) Block {
	var items []Definition
	for n := range markdown.Children(list) {
		if description, ok := n.(*east.DefinitionDescription); ok {
			items = append(items, Definition{Tight: description.IsTight, Description: w.blocks(n)})
		} else {
			items = append(items, Definition{IsTerm: true, Term: w.inlines(n)})
		}
	}
	return &Definitions{Items: items}
}

func (w *weaver) table(t *markdown.Table) Block {
	var rows [][]TableCell
	for row := range markdown.Children(t) {
		var cells []TableCell
		for cell := range markdown.Children(row) {
			cells = append(cells, TableCell{Content: w.inlines(cell), Align: t.Align[len(cells)]})
		}
		rows = append(rows, cells)
	}
	table := &Table{Widths: t.Widths, Rows: rows[1:]}
	if slices.ContainsFunc(rows[0], func(c TableCell) bool { return len(c.Content) > 0 }) {
		table.Head = rows[0]
	}
	return table
}

func (w *weaver) div(d *markdown.Div) Block {
	attrs, content, kind := attrsOf(d, w.anchor(d.Target)), w.blocks(d), strings.ToLower(d.Shows.Name)
	switch d.Role {
	case label.Float:
		float := w.float(d, d.Shows, d.Target, d.Caption, grid(d.Columns, content))
		float.Align = d.Align
		return float
	case label.Theorem, label.Proof:
		return &Theorem{Attrs: attrs, Kind: kind, Title: w.boxTitle(d), Content: content}
	case label.Solution:
		return &Solution{Attrs: attrs, Open: d.Open, Title: w.boxTitle(d), Content: content}
	case label.Callout:
		return &Callout{
			Attrs: attrs, Kind: kind, Appearance: d.Appearance, NoIcon: d.NoIcon, Folds: d.Folds, Open: d.Open,
			Title: w.calloutTitle(d), Content: content,
		}
	case label.Tab:
		return &Tab{Attrs: attrs, Open: d.Open, Title: w.phrase(d.Title), Content: content}
	case label.Bibliography:
		attrs.Anchor = Anchor{Page: w.chapter.Page, ID: "refs"}
		return &Bibliography{Attrs: attrs, Content: content, Works: w.bibliography.works}
	}
	return &Div{Attrs: attrs, Columns: d.Columns, Content: content}
}

// grid sets blocks in columns, if there are any.
func grid(columns int, blocks []Block) []Block {
	if columns == 0 {
		return blocks
	}
	return []Block{&Div{Columns: columns, Content: blocks}}
}

// float gives content the attributes of n, and a target's number and a caption, either of which may be nil.
func (w *weaver) float(n ast.Node, kind label.Kind, t *markdown.Target, caption *markdown.Phrase, content []Block) *Float {
	f := &Float{
		Attrs: attrsOf(n, w.anchor(t)), Kind: kind.Prefix, Content: content,
		Caption: w.phrase(caption), CaptionBelow: kind == label.Figure,
	}
	switch {
	case t == nil:
	case t.Letter != "":
		f.letter(t.Letter)
	case t.Number != "":
		f.Label, f.Separator = w.book.Name(t, w.chapter.Lang), w.chapter.Lang.Say(": ")
	}
	return f
}

func (f *Float) letter(letter string) { f.Part, f.Label, f.Separator = true, letter, " " }

// boxTitle returns "Theorem 1.2 (Title)", less what the div lacks.
func (w *weaver) boxTitle(d *markdown.Div) []Inline {
	number := ""
	if d.Target != nil {
		number = d.Target.Number
	}
	title := []Inline{Text(w.say(d.Shows.Name+" %s", number))}
	if d.Title != nil {
		title = append(title, fill(w.chapter.Lang.Say(" (%s)"), w.inlines(d.Title)...)...)
	}
	if d.Role == label.Proof {
		title = append(title, Text(w.chapter.Lang.Say(".")))
	}
	return title
}

func (w *weaver) calloutTitle(d *markdown.Div) []Inline {
	numbered := d.Target != nil && d.Target.Number != ""
	switch {
	case numbered && d.Title != nil:
		return append([]Inline{Text(w.book.Name(d.Target, w.chapter.Lang) + w.chapter.Lang.Say(": "))}, w.inlines(d.Title)...)
	case numbered:
		return []Inline{Text(w.book.Name(d.Target, w.chapter.Lang))}
	case d.Title != nil:
		return w.inlines(d.Title)
	}
	return []Inline{Text(w.say(d.Shows.Name+" %s", ""))}
}

// fill puts content in the place of a phrase's %s.
func fill(phrase string, content ...Inline) []Inline {
	before, after, _ := strings.Cut(phrase, "%s")
	return slices.Concat([]Inline{Text(before)}, content, []Inline{Text(after)})
}
