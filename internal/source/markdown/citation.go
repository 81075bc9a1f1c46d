package markdown

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/diag"
)

// A Citation is @key in the text, or [see @key, p. 3; @other]. Its children are CitationItems.
type Citation struct {
	inline
	InText bool
}

// A CitationItem is one cited work.
type CitationItem struct {
	inline
	At       diag.Pos
	Key      string
	NoAuthor bool // [-@key]
	// Prefix and Suffix are the author's own words around it.
	Prefix, Suffix *Span

	mention *mention
}

// A Separator stands between the references of [@fig-a; @fig-b].
type Separator struct{ inline }

func newCitationItem(m *mention) *CitationItem {
	item := &CitationItem{Prefix: &Span{}, Suffix: &Span{}}
	add(item, item.Prefix)
	add(item, item.Suffix)
	if m != nil {
		item.mention, item.Key = m, m.key
	}
	return item
}

func (c *CitationItem) visit(p *state) {
	c.At = p.doc.pos(c.mention.typed.offset(0))
	if !p.Cites {
		p.object(c.mention.typed.offset(0), "name a BibTeX file with bibliography: in report.yml or the front matter",
			"@%s is cited, but there is no bibliography", c.Key)
	} else if !p.place.unseen {
		p.doc.Cited = append(p.doc.Cited, c)
	}
	p.visitChildren(c)
}

func holdsMention(open *bracket) bool {
	for n := open.NextSibling(); n != nil; n = n.NextSibling() {
		if is[*mention](n) {
			return true
		}
	}
	return false
}

// group reads the content of brackets that hold a mention, as a citation or as a list of references.
func (p *state) group(content ast.Node) ast.Node {
	items := p.splitItems(content)
	if items[0].mention == nil {
		// The mention is inside emphasis, so the brackets are the author's own.
		prepend(items[0].Prefix, &Literal{Content: "["})
		add(items[0].Prefix, &Literal{Content: "]"})
		return items[0].Prefix
	}
	for _, item := range items {
		item.NoAuthor = p.cutSuffix(item.Prefix.LastChild(), '-')
		p.trimStart(item.Prefix, "")
	}
	if slices.ContainsFunc(items, func(item *CitationItem) bool { return item.mention.isReference() }) {
		return p.referenceList(items)
	}
	citation := &Citation{}
	for _, item := range items {
		p.trimEnd(item.Prefix)
		p.trimStart(item.Suffix, ",")
		p.trimEnd(item.Suffix)
		if item.mention.locator != "" {
			prepend(item.Suffix, &Literal{Content: item.mention.locator})
		}
		add(citation, item)
	}
	return citation
}

// splitItems cuts content at each semicolon that has a mention on both sides.
func (p *state) splitItems(content ast.Node) []*CitationItem {
	remaining := 0
	for n := range Children(content) {
		if is[*mention](n) {
			remaining++
		}
	}
	item := newCitationItem(nil)
	items := []*CitationItem{item}
	for content.HasChildren() {
		n := content.FirstChild()
		m, isMention := n.(*mention)
		if isMention {
			remaining--
		}
		switch semicolon := p.semicolonIn(n); {
		case item.mention == nil && isMention:
			item.mention, item.Key = m, m.key
			remove(m)
		case item.mention == nil:
			add(item.Prefix, n)
		case semicolon >= 0 && remaining > 0:
			t := n.(*ast.Text)
			add(item.Suffix, sourceText(t.Segment.Start, semicolon))
			t.Segment.Start = semicolon + 1
			item = newCitationItem(nil)
			items = append(items, item)
		default:
			add(item.Suffix, n)
		}
	}
	return items
}

// semicolonIn returns the offset of the last semicolon in a text node, unless it ends an entity, or else -1.
// A lone comma before a mention counts as one.
func (p *state) semicolonIn(n ast.Node) int {
	t, ok := n.(*ast.Text)
	if !ok {
		return -1
	}
	text := t.Value(p.doc.Source)
	if string(bytes.TrimSpace(text)) == "," && is[*mention](t.NextSibling()) {
		return t.Segment.Start + bytes.IndexByte(text, ',')
	}
	for {
		i := bytes.LastIndexByte(text, ';')
		if i < 0 {
			return -1
		}
		if text = bytes.TrimRightFunc(text[:i], func(r rune) bool { return r < 0x80 && isLetter(byte(r)) }); !bytes.HasSuffix(text, []byte("&")) {
			return t.Segment.Start + i
		}
	}
}

func (p *state) referenceList(items []*CitationItem) ast.Node {
	list := &Span{}
	for i, item := range items {
		if i > 0 {
			add(list, &Separator{})
		}
		if item.mention.isReference() {
			ref := item.mention.reference(Named)
			if adopt(ref, item.Prefix); item.NoAuthor || ref.HasChildren() {
				ref.Form = Bare
			}
			add(list, ref)
		} else {
			adopt(list, item.Prefix)
			add(list, item.mention)
		}
		p.trimEnd(item.Suffix)
		adopt(list, item.Suffix)
	}
	return list
}
