package markdown

import (
	"slices"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/diag"
	"litreport/internal/source/settings"
)

// DeckOptions are what the meaning of a deck depends on.
type DeckOptions struct {
	// SlideLevel is that of the headings that start a slide. Higher ones open a section, on a slide of its own.
	SlideLevel int
	// Footer is Markdown for the foot of every slide.
	Footer settings.Value
	// NoNotes leaves the speaker's notes out. If NotesFor names profiles, only their editions have the notes.
	NoNotes  bool
	NotesFor []string
}

// The classes of the divs that mean something in a deck alone.
const (
	NotesClass      = "notes"
	PauseClass      = "pause"
	DeckFooterClass = "deck-footer"
)

// markNotes makes speaker notes, which are otherwise hidden content, a part of a deck.
func (p *state) markNotes(a *Attrs) {
	if p.Deck == nil || p.Deck.NoNotes || !a.Has(NotesClass) && !a.Has("speaker-notes") {
		return
	}
	a.Classes = slices.DeleteFunc(a.Classes, func(class string) bool { return class == NotesClass || class == "speaker-notes" })
	a.Classes, a.forSpeaker = append(a.Classes, NotesClass), true
}

func (p *state) showsNotes(active []string, format string) bool {
	isActive := func(profile string) bool { return slices.Contains(active, profile) }
	return format == Slides && (p.Deck.NotesFor == nil || slices.ContainsFunc(p.Deck.NotesFor, isActive))
}

// isHiddenSlide reports whether n is the heading of a slide that is left out: ## Title {visibility="hidden"}.
func (p *state) isHiddenSlide(n ast.Node) bool {
	return p.startsSlide(n) && is[*ast.Heading](n) && AttrsOf(n).isUnseen()
}

func (p *state) startsSlide(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.Heading:
		return p.Deck != nil && n.Level <= p.Deck.SlideLevel
	case *Div:
		return slices.ContainsFunc(conditionClasses, AttrsOf(n).Has) && p.startsSlide(n.FirstChild())
	}
	return is[*ast.ThematicBreak](n)
}

// prepareDeck puts each hidden slide into a hidden div, and adds the footer.
func (p *state) prepareDeck() {
	root := p.doc.Root
	for _, heading := range p.hiddenSlides {
		if heading.Parent() != root {
			p.fail(AttrsOf(heading).offset, "put the whole slide into a div with .hidden", "a heading inside a div cannot hide its slide")
			continue
		}
		hidden := withAttrs(&Div{}, &Attrs{Classes: []string{"hidden"}, offset: AttrsOf(heading).offset})
		root.InsertBefore(root, heading, hidden)
		add(hidden, heading)
		for hidden.NextSibling() != nil && !p.startsSlide(hidden.NextSibling()) {
			add(hidden, hidden.NextSibling())
		}
	}
	if p.Deck.Footer.Present() && p.format() == Slides {
		footer, text := withAttrs(&Div{}, &Attrs{Classes: []string{DeckFooterClass}}), ast.NewParagraph()
		adopt(text, p.settingPhrase(p.Deck.Footer))
		add(footer, text)
		prepend(root, footer)
	}
}

// takePause turns a paragraph of three spaced dots into an empty div, and reports whether it is one.
func (p *state) takePause(n ast.Node) bool {
	if p.Deck == nil || n.Lines().Len() != 1 || join(p.doc.Source, n.Lines()).trimmed().String() != ". . ." {
		return false
	}
	n.Parent().ReplaceChild(n.Parent(), n, withAttrs(&Div{}, &Attrs{Classes: []string{PauseClass}}))
	return true
}

// findBackgrounds makes the files that a slide's heading names inputs of the deck.
func (p *state) findBackgrounds(h *Heading) {
	if p.Deck == nil || p.place.unseen {
		return
	}
	a := AttrsOf(h)
	for i, pair := range a.Pairs {
		name, _, local := localName(pair.Value)
		if !local || !IsBackgroundFile(pair.Key) {
			continue
		}
		at := p.doc.pos(pair.valueOffset)
		file, err := p.locate(name, at)
		if err != nil {
			p.diags.Add(diag.From(err, at)...)
			continue
		}
		a.Pairs[i].Value, a.Pairs[i].IsFile = file, true
		h.backgrounds = append(h.backgrounds, &Image{At: at, Path: file})
	}
	p.doc.Images = append(p.doc.Images, h.backgrounds...)
}

// IsBackgroundFile reports whether an attribute of a slide names a file.
func IsBackgroundFile(key string) bool {
	return slices.Contains([]string{"background-image", "data-background-image", "background-video", "data-background-video"}, key)
}
