package weave

import (
	"net/url"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/source/book"
	"litreport/internal/source/label"
	"litreport/internal/source/markdown"
)

// A Deck holds the settings of a chapter that is slides.
type Deck = book.Deck

// An Embed is something of a chapter, shown in a deck. Its formulas use the Macros of that chapter.
type Embed struct {
	block
	Macros  []Macro
	Content []Block
}

// embed weaves a part of another chapter as that chapter does, so the two cannot differ.
func (w *weaver) embed(e *markdown.Embed) Block {
	if e.Target == nil {
		return nil
	}
	from := w.book.ChapterOf(e.Target.Doc)
	other := w.newWeaver(from, w.woven, w.trail)
	other.excerpted = e
	embed := &Embed{Macros: macrosOf(from), Content: other.excerpt(e)}
	other.fillNotes()
	w.faults.Add(other.faults...)
	return embed
}

// hidesCode reports whether this is an excerpt that does not ask for the code of its cells.
func (w *weaver) hidesCode() bool {
	return w.excerpted != nil && !w.excerpted.Echo && w.excerpted.Target.Kind != label.Listing
}

func (w *weaver) excerpt(e *markdown.Embed) []Block {
	if e.Node.Type() == ast.TypeInline {
		var l line
		w.inline(&l, e.Node)
		return []Block{&Paragraph{Content: l.end()}}
	}
	whole := []Block{w.block(e.Node)}
	// A cell may print more than its figure.
	if float := findFloat(whole, e.Target.ID); float != nil && !e.Echo {
		return []Block{float}
	}
	return whole
}

func findFloat(blocks []Block, id string) (found *Float) {
	for i := 0; i < len(blocks) && found == nil; i++ {
		switch b := blocks[i].(type) {
		case *Cell:
			found = findFloat(b.Content, id)
		case *Div:
			found = findFloat(b.Content, id)
		case *Float:
			if b.ID == id {
				return b
			}
			found = findFloat(b.Content, id)
		}
	}
	return found
}

// A DeckLink leads from a book to one of its decks.
type DeckLink struct{ Title, Address string }

func deckLinks(b *book.Book) (links []DeckLink) {
	for _, deck := range b.Decks {
		links = append(links, DeckLink{deck.Title, url.PathEscape(deck.Chapters[0].Page)})
	}
	return links
}
