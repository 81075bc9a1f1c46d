// Package pandoc turns a woven book into pandoc's tree, for the formats that are read on paper. It decides what a page that
// cannot move shows of a slider, a tab or raw HTML, and leaves it to a Dialect how that looks.
package pandoc

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/weave"
	"litreport/internal/write/memo"
	"litreport/internal/write/tex"
)

// A Converter holds what no result affects.
type Converter struct {
	sources  *weave.Sources
	notation tex.Notation
	kits     []*kit // one for each chapter
}

// A kit is a chapter's macros, and the formulas and figures that have been made for it.
type kit struct {
	macros tex.Macros
	pack   *memo.Pack
}

// NewConverter returns a converter for a format that takes its formulas in that notation.
func NewConverter(sources *weave.Sources, notation tex.Notation) *Converter {
	return &Converter{sources: sources, notation: notation, kits: make([]*kit, len(sources.Chapters))}
}

// Check respells the formulas that hold no computed value, which leaves them in their chapters' packs.
func (c *Converter) Check(ctx context.Context) diag.List {
	pieces := memo.New(c.sources.Cache)
	folder, _ := filepath.Abs(c.sources.Files.Dir)
	return diag.Gather(ctx, len(c.kits), func(i int) (faults diag.List) {
		source := c.sources.Chapters[i]
		k := &kit{pack: pieces.Open(folder, c.sources.Profile, source.File, string(c.notation))}
		c.kits[i] = k
		for _, macro := range source.Macros {
			if fault, ok := errors.AsType[*tex.Error](k.macros.Define(macro.TeX)); ok {
				faults.Add(fault.At(macro.At))
			}
		}
		for _, m := range source.Formulas {
			_, more := c.respell(ctx, k, m)
			faults.Add(more...)
		}
		k.pack.Save()
		return faults
	})
}

func (c *Converter) respell(ctx context.Context, k *kit, m *weave.Math) (string, diag.List) {
	formula := k.macros.Formula(m.TeX, m.Display)
	text, err := k.pack.Get(memo.Key(formula), func() (string, error) { return formula.Respell(ctx, c.sources.Cache, c.notation) })
	if fault, ok := errors.AsType[*tex.Error](err); ok {
		return "", diag.List{fault.In(m, c.sources.Lenient)}
	}
	return text, diag.From(err, diag.Pos{})
}

// A chapter is one being converted. It belongs to one goroutine.
type chapter struct {
	*Converter
	*kit
	*weave.Chapter
	ctx     context.Context
	book    *weave.Book
	dialect Dialect
	faults  diag.List

	// room is the width of the column at hand, in inches. topLevel is the level of the headings of rank 1.
	room     float64
	topLevel int
	// inNote is the footnote at hand, if any.
	inNote *weave.Note
}

// Chapter returns the blocks of the book's i-th chapter. The first starts with the title block, and the last ends with
// the works and the audit. Check must have found no error.
func (c *Converter) Chapter(ctx context.Context, b *weave.Book, i int, d Dialect) ([]Node, diag.List) {
	ch := &chapter{
		Converter: c, kit: c.kits[i], Chapter: b.Chapters[i], ctx: ctx, book: b, dialect: d,
		room: c.sources.Paper.TextWidth() / pointsPerInch, topLevel: 2,
	}
	defer ch.pack.Close()
	if b.Single && slices.ContainsFunc(ch.Body, isTopHeading) {
		ch.topLevel = 1
	}
	var blocks []Node
	body, abstract := ch.Body, []weave.Block(nil)
	if b.Single && len(body) > 0 && isAbstract(body[0]) {
		abstract, body = body[:1], body[1:]
	}
	if i == 0 {
		blocks = ch.front(abstract)
	}
	if !b.Single {
		blocks = append(blocks, ch.opening(i == 0 || b.Chapters[i-1].Part != ch.Part)...)
	}
	blocks = append(blocks, ch.blocks(body)...)
	if i == len(b.Chapters)-1 {
		blocks = slices.Concat(blocks, ch.references(), ch.audit())
	}
	return blocks, ch.faults
}

const pointsPerInch = 72

func isTopHeading(b weave.Block) bool {
	h, ok := b.(*weave.Heading)
	return ok && h.Level == 1
}

func isAbstract(b weave.Block) bool {
	div, ok := b.(*weave.Div)
	return ok && slices.Contains(div.Classes, "abstract")
}

func (c *chapter) front(abstract []weave.Block) []Node {
	b := c.book
	front := Front{Title: c.text(b.Title), Subtitle: c.text(b.Subtitle), Date: c.text(b.Date)}
	if b.Edition != "" {
		front.Date = c.text(strings.TrimPrefix(b.Date+" · "+b.Edition, " · "))
	}
	for _, author := range b.Authors {
		front.Authors = append(front.Authors, c.text(author))
	}
	if b.Single {
		front.Title, front.Subtitle = nil, c.inlines(c.Subtitle)
	}
	if b.Single && !c.HeadingHidden {
		front.Title = slices.Concat(c.dialect.Mark(c.id(c.Heading.Anchor)), c.inlines(c.Heading.Content))
	}
	front.Abstract = c.blocks(abstract)
	return c.dialect.Front(front)
}

// opening is a chapter's heading and byline, after its part's heading if that is new.
func (c *chapter) opening(partIsNew bool) (blocks []Node) {
	h := c.headingOf(c.Heading, ChapterRank)
	h.Listed = !c.HeadingHidden
	switch {
	case c.OpensPart:
		h.Rank, h.InPart = PartRank, false
	case partIsNew && c.Part != "":
		blocks = c.dialect.Heading(Heading{Rank: PartRank, Level: 1, Listed: true, Title: c.text(c.Part)})
	}
	if c.HeadingHidden {
		h.Title = nil
		return append(blocks, c.dialect.Heading(h)...)
	}
	blocks = append(blocks, c.dialect.Heading(h)...)
	if len(c.Subtitle) > 0 {
		blocks = append(blocks, New("Para", []Node{New("Emph", c.inlines(c.Subtitle))}))
	}
	if len(c.Authors) > 0 && !slices.Equal(c.Authors, c.book.Authors) {
		blocks = append(blocks, c.aside(strings.Join(c.Authors, c.Lang.Say(", ")))...)
	}
	return blocks
}

func (c *chapter) heading(h *weave.Heading) []Node {
	heading := c.headingOf(h, max(1, h.Level-c.topLevel+1))
	heading.Listed = slices.ContainsFunc(c.Contents, func(e weave.Entry) bool { return e.To == h.Anchor })
	return c.dialect.Heading(heading)
}

func (c *chapter) headingOf(h *weave.Heading, rank int) Heading {
	var title, notes []weave.Inline
	for _, n := range h.Content {
		if _, isNote := n.(*weave.NoteRef); isNote {
			notes = append(notes, n)
		} else {
			title = append(title, n)
		}
	}
	level := rank + 1
	if c.book.Single {
		level = rank
	}
	return Heading{
		Rank: rank, Level: level, InPart: c.Part != "", ID: c.id(h.Anchor), Number: h.Number, Title: c.inlines(title), Notes: c.inlines(notes),
	}
}

// id is unique in the book, and empty for no anchor.
func (c *chapter) id(a weave.Anchor) string {
	if a.ID != "" {
		return a.BookID()
	}
	for _, other := range c.book.Chapters {
		if other.Page == a.Page {
			return other.Heading.BookID()
		}
	}
	return ""
}

// references lists the works, unless the author has chosen a place for them. A heading that ends the text is theirs.
func (c *chapter) references() []Node {
	if c.book.WorksPage != "" || len(c.book.Works) == 0 {
		return nil
	}
	if len(c.Body) == 0 && !c.book.Single {
		return c.works(c.book.Works)
	}
	if len(c.Body) > 0 {
		if _, isHeading := c.Body[len(c.Body)-1].(*weave.Heading); isHeading {
			return c.works(c.book.Works)
		}
	}
	heading := Heading{Rank: ChapterRank, Level: 1, Listed: true, ID: "report--references", Title: c.text(c.book.Lang.Say("References"))}
	if c.book.Single {
		heading.Rank = 1
	}
	return append(c.dialect.Heading(heading), c.works(c.book.Works)...)
}

func (c *chapter) works(works []weave.Work) (blocks []Node) {
	for _, work := range works {
		blocks = append(blocks, c.dialect.Box(Box{Role: Work, ID: "ref-" + work.Key, Content: c.paragraph(work.Content)})...)
	}
	return blocks
}

// The first digits of a digest are enough to find its ledger, and fit in a line.
const digestDigits = 16

func (c *chapter) audit() []Node {
	b := c.book
	if !b.Computed || b.NoAudit {
		return nil
	}
	var parts []string
	for _, t := range b.Audit.Tallies {
		parts = append(parts, t.Count+" "+t.Text)
	}
	parts = append(parts, b.Lang.Say("%s has the digest %s", b.Audit.Ledger, b.Audit.Digest[:min(digestDigits, len(b.Audit.Digest))]))
	line := b.Lang.Say("Audit") + b.Lang.Say(": ") + strings.Join(parts, " · ")
	return c.dialect.Box(Box{Role: AuditLine, Content: []Node{New("Para", c.text(line))}})
}
