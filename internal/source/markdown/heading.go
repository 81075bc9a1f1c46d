package markdown

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"litreport/internal/source/label"
)

// A Heading starts a section.
type Heading struct {
	block
	Level  int
	Target *Target
	// Unnumbered and Unlisted keep it out of the numbering and of the contents.
	Unnumbered, Unlisted bool
	// Nested is set inside a box or a list, where a heading is no part of the outline.
	Nested bool
	// Depth is set by package book: 1 for the chapter's sections, 2 for theirs, and so on.
	Depth int

	backgrounds []*Image
}

// headingParser lets the attributes of a heading run over several lines, as a slide's many do.
type headingParser struct{ parser.BlockParser }

func (headingParser) Continue(n ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if n.Lines().Len() == 0 || stateOf(pc).printed {
		return parser.Close
	}
	source, typed := reader.Source(), n.Lines().At(0)
	brace := bytes.LastIndexByte(typed.Value(source), '{')
	if brace < 0 {
		return parser.Close
	}
	start := typed.Start + brace
	rest, _, _ := bytes.Cut(source[start:min(len(source), start+maxArgument)], []byte("\n\n"))
	_, length := scanAttrs(excerpt{text: rest}, false)
	after, _, _ := bytes.Cut(rest[length:], []byte("\n"))
	_, line := reader.PeekLine()
	if start+length <= line.Start || len(bytes.TrimSpace(after)) > 0 {
		return parser.Close
	}
	n.Lines().Set(0, typed.WithStop(start+length))
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (p *state) heading(h *Heading) {
	p.dropBlockAttrs(h)
	a := AttrsOf(h)
	h.Unnumbered, h.Unlisted, h.Nested = a.Has("unnumbered"), a.Has("unlisted"), p.place.nested
	at := p.Title.Pos()
	if h != p.doc.TitleHeading {
		at = p.doc.pos(cmp.Or(a.idOffset, h.Pos()))
	}
	h.Target = p.addTarget(a.ID, at, label.Section)
	h.Target.Heading = h
	if t, ok := h.FirstChild().(*ast.Text); ok && (hasPrefix(t.Value(p.doc.Source), "(PART") || hasPrefix(t.Value(p.doc.Source), "(APPENDIX)")) {
		p.warn(h.Pos(), "list parts under chapters:, and appendices under appendices:, in report.yml", "this is bookdown's way to start a part")
	}
	p.findBackgrounds(h)
	p.visitChildren(h)
}

// nameHeadings gives an id to each heading that has none. Those that every edition shows choose first,
// so that their ids are the same in all.
func (p *state) nameHeadings() {
	taken := map[string]int{"refs": 1}
	for _, t := range p.doc.Targets {
		taken[t.ID] = 1
	}
	for audience := range OneEdition + 1 {
		for _, t := range p.doc.Targets {
			if t.Heading == nil || t.ID != "" || t.Audience != audience {
				continue
			}
			base := slug(p.doc.Plain(t.Heading, nil))
			for t.ID = base; taken[t.ID] > 0; taken[base]++ {
				t.ID = base + "-" + strconv.Itoa(taken[base])
			}
			taken[t.ID] = 1
		}
	}
}

// slug follows Pandoc, so that links into a book that moves over keep working.
func slug(title string) string {
	kept := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.N, unicode.M, unicode.White_Space) || strings.ContainsRune("_-.", r) {
			return unicode.ToLower(r)
		}
		return -1
	}, title)
	kept = strings.TrimLeftFunc(kept, func(r rune) bool { return !unicode.IsLetter(r) })
	return cmp.Or(strings.Join(strings.Fields(kept), "-"), "section")
}
