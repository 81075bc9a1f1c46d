package markdown

import (
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/diag"
)

// An Embed shows a numbered thing of a chapter in a deck: {{< embed ar.md#fig-criterion >}}.
type Embed struct {
	block
	At diag.Pos
	// Path is the chapter's file, relative to the project root.
	Path, Label string
	// Echo shows the code of its cells too.
	Echo bool

	// Target is set by package book, and Node is the div, the cell or the formula that has it.
	Target *Target
	Node   ast.Node
	// Notes are the footnotes that it refers to.
	Notes []*Note
}

// isEmbed leaves out Quarto's embedding of notebooks, which is not supported.
func (p *state) isEmbed(n ast.Node) bool {
	s, ok := n.(*shortcode)
	return ok && p.Deck != nil && s.name == "embed" && !strings.Contains(s.argument, ".ipynb")
}

// takeEmbeds puts blocks in the place of a paragraph of nothing but embeds, and reports whether it is one.
func (p *state) takeEmbeds(paragraph ast.Node) bool {
	var codes []*shortcode
	for child := range Children(paragraph) {
		if p.isEmbed(child) {
			codes = append(codes, child.(*shortcode))
		} else if !p.isSpace(child) {
			return false
		}
	}
	if codes == nil {
		return false
	}
	for _, code := range codes {
		if embed := p.readEmbed(code); embed != nil && !p.place.unseen {
			paragraph.Parent().InsertBefore(paragraph.Parent(), paragraph, embed)
			p.doc.Embeds = append(p.doc.Embeds, embed)
		}
	}
	remove(paragraph)
	return true
}

func (p *state) readEmbed(code *shortcode) *Embed {
	embed := &Embed{At: p.doc.pos(code.typed.offset(0))}
	name, rest, _ := strings.Cut(code.argument, "#")
	words := strings.Fields(strings.NewReplacer(`"`, "", "'", "").Replace(rest))
	if path.Ext(name) == "" || len(words) == 0 {
		p.fail(code.typed.offset(0), "write {{< embed chapter.md#fig-name >}}", "an embed names a chapter and a label")
		return nil
	}
	for _, option := range words[1:] {
		if option != "echo=true" && option != "echo=false" {
			p.fail(code.typed.offset(0), "", "an embed takes echo=true, but not %s", option)
		}
	}
	file, err := p.locate(name, embed.At)
	if err != nil {
		p.diags.Add(diag.From(err, embed.At)...)
		return nil
	}
	embed.Path, embed.Label, embed.Echo = file, words[0], slices.Contains(words, "echo=true")
	return embed
}

// Embed finds what shows a target of another document, and adds the works and the files that it needs to this one's.
// It returns the targets in it, or nil if it is nothing that can be embedded.
func (d *Document) Embed(embed *Embed, t *Target) (targets []*Target) {
	from := t.Doc
	_ = ast.Walk(from.Root, func(n ast.Node, _ bool) (ast.WalkStatus, error) {
		if !slices.Contains(targetsOf(n), t) {
			return ast.WalkContinue, nil
		}
		embed.Target, embed.Node = t, n
		return ast.WalkStop, nil
	})
	if embed.Node == nil {
		return nil
	}
	shown := nodeSet{}
	shown.add(embed.Node)
	embed.Notes = among(shown, from.Notes)
	d.Cited = append(d.Cited, among(shown, from.Cited)...)
	d.Images = append(d.Images, among(shown, from.Images)...)
	d.Links = append(d.Links, among(shown, from.Links)...)
	for n := range shown {
		targets = append(targets, targetsOf(n)...)
	}
	return slices.DeleteFunc(targets, func(t *Target) bool { return t == nil })
}

// targetsOf returns the targets that a node itself shows. Some may be nil.
func targetsOf(n ast.Node) []*Target {
	switch n := n.(type) {
	case *Div:
		return []*Target{n.Target}
	case *Formula:
		return append([]*Target{n.Target}, n.Rows...)
	case *Cell:
		targets := []*Target{n.Target, n.Listing}
		for _, part := range n.Parts {
			targets = append(targets, part.Target)
		}
		return targets
	}
	return nil
}
