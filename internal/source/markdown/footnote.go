package markdown

import (
	"maps"
	"slices"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"litreport/internal/diag"
)

// A Note is a footnote. It is visited where it is first referred to, so one that only hidden content refers to is hidden too.
type Note struct {
	block
	// Audience is the widest among its references.
	Audience Audience
	// Number is set by package book.
	Number string
	First  *NoteRef
}

// A NoteRef is [^name], or ^[a note in place].
type NoteRef struct {
	inline
	Note *Note
	name string
}

// noteParser reads definitions as goldmark does, but leaves them where they stand, for cut to judge.
type noteParser struct{ parser.BlockParser }

func (noteParser) Close(ast.Node, text.Reader, parser.Context) {}

func (p *state) defineNote(definition *east.Footnote) {
	name := string(definition.Ref)
	if earlier, ok := p.notes[name]; ok {
		p.object(definition.Pos(), "", "the footnote [^%s] is already defined at %s", name, p.doc.pos(earlier.Pos()))
	}
	p.notes[name] = replace(definition, &Note{})
	remove(p.notes[name])
}

func (p *state) scanNoteRef(e excerpt) (*NoteRef, int) {
	if p.printed || !e.hasPrefix("[^") {
		return nil, 0
	}
	end := skip(e.text, 2, func(c byte) bool { return !isBlank(c) && c != '[' && c != ']' })
	if end == 2 || byteAt(e.text, end) != ']' {
		return nil, 0
	}
	return &NoteRef{name: string(e.text[2:end])}, end + 1
}

func (p *state) inlineNote(open *bracket) ast.Node {
	ref := &NoteRef{Note: &Note{}}
	add(ref, p.enclose(open, &Span{}))
	p.cutSuffix(open.PreviousSibling(), '^')
	return ref
}

func (r *NoteRef) visit(p *state) {
	if r.Note != nil {
		paragraph := ast.NewParagraph()
		adopt(paragraph, r.FirstChild())
		add(r.Note, paragraph)
		r.RemoveChildren(r)
	} else if r.Note = p.notes[r.name]; r.Note == nil {
		p.warn(r.Pos(), p.noteHint(r.name), "the footnote [^%s] is not defined", r.name)
		replace(r, &Literal{Content: "[^" + r.name + "]"})
		return
	}
	switch {
	case p.place.inNote:
		p.object(r.Pos(), "", "a footnote cannot hold another")
		remove(r)
	case p.place.unseen:
	case r.Note.First == nil:
		r.Note.First, r.Note.Audience = r, p.place.audience
		p.doc.Notes = append(p.doc.Notes, r.Note)
		p.place.float, p.place.inLink, p.place.inNote, p.place.nested = nil, false, true, true
		p.visitChildren(r.Note)
	case p.place.audience < r.Note.Audience:
		// More editions show this reference than the first, so the note takes its number from here.
		r.Note.Audience = p.place.audience
		p.doc.Notes = append(slices.DeleteFunc(p.doc.Notes, func(n *Note) bool { return n == r.Note }), r.Note)
	}
}

func (p *state) noteHint(name string) string {
	if len(p.diags) > maxHints {
		return ""
	}
	return diag.DidYouMean(name, slices.Collect(maps.Keys(p.notes)))
}

func (p *state) checkUnusedNotes() {
	for name, note := range p.notes {
		if note.First == nil && !p.doc.HasHidden {
			p.warn(note.Pos(), "", "nothing refers to the footnote [^%s]", name)
		}
	}
}
