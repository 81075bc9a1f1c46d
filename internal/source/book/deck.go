package book

import (
	"maps"
	"slices"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/source/label"
	"litreport/internal/source/markdown"
	"litreport/internal/source/settings"
)

// A deck is read as a chapter is. It then becomes a Book of its own, with that one chapter, which can refer to all
// that the whole book has. So it has its own labels, numbers and list of works, and changes none of the book's.

// listDecks takes the files under slides:.
func (r *reader) listDecks(c *config, list settings.Value) {
	if c != &r.config {
		list.Warn("list them in report.yml", "a chapter's front matter cannot list slides")
		return
	}
	for _, item := range list.List() {
		checkEntry(item)
		r.addEntry(item, Chapter{Deck: newDeck()})
	}
}

// asksForDeck reports whether the nearest format: names revealjs, and not html too.
func asksForDeck(layers []settings.Value) bool {
	for _, layer := range slices.Backward(layers) {
		format := layer.Silent().Get("format")
		if !format.Present() {
			continue
		}
		var names []string
		if format.IsMap() {
			for _, pair := range format.Pairs() {
				names = append(names, pair.Name)
			}
		} else {
			names = format.Texts()
		}
		return slices.ContainsFunc(names, isRevealFormat) && !slices.Contains(names, markdown.HTML)
	}
	return false
}

// isNamedDeck reports whether a single file is a deck by the command line, or by the list of the book beside it.
func (r *reader) isNamedDeck() bool {
	isListed := func(e entry) bool { return e.chapter.Deck != nil && e.chapter.File == r.Source }
	return slices.Contains(r.Formats, markdown.Slides) || slices.ContainsFunc(r.entries, isListed)
}

// isRevealFormat also takes the formats of Quarto's extensions, such as clean-revealjs.
func isRevealFormat(name string) bool {
	return name == markdown.Slides || strings.HasSuffix(name, "-"+markdown.Slides)
}

// readDeckSettings lays a deck's own layers of settings over the book's. Its style sheets, its uncited works and its
// audit: are for itself alone.
func (r *reader) readDeckSettings(s *source, layers []settings.Value) {
	c := &s.config
	s.Deck = newDeck()
	c.deck, c.toc, c.numberSections = s.Deck, false, ""
	// As in Quarto, a slide shows no code unless it is asked to, and does not fold it.
	for _, pair := range settings.Parse(settings.Lines("", 1, "echo: false\ncode-fold: false"), &r.diags).Pairs() {
		isSet := func(layer settings.Value) bool {
			return layer.Get(pair.Name).Present() || layer.Get("execute", pair.Name).Present()
		}
		if !slices.ContainsFunc(c.layers, isSet) {
			c.cells.SetDefault(pair.Name, pair.Value)
		}
	}
	css, uncited, noAudit := r.CSS, r.NoCite, r.NoAudit
	if !r.Single {
		r.CSS, r.NoCite = slices.Clone(css), nil
	}
	r.applyPairs(c, c.forDecks, "format.revealjs.")
	for _, layer := range layers {
		r.apply(c, layer)
	}
	s.Deck.Contents = c.toc
	if !r.Single {
		s.Deck.css, s.Deck.uncited, s.Deck.noAudit = r.CSS, r.NoCite, r.NoAudit
		r.CSS, r.NoCite, r.NoAudit = css, uncited, noAudit
	}
}

func isDeck(c *Chapter) bool { return c.Deck != nil }

// takeDecks takes the decks out of a book's chapters.
func (r *reader) takeDecks() (decks []*Chapter) {
	if r.Single {
		return nil
	}
	decks = slices.DeleteFunc(slices.Clone(r.Chapters), func(c *Chapter) bool { return !isDeck(c) })
	r.Chapters = slices.DeleteFunc(r.Chapters, isDeck)
	if r.WithDecks {
		r.deckPages = map[string]string{}
		for _, c := range decks {
			r.deckPages[c.File], r.deckPages[stem(c.File)+".html"] = c.Page, c.Page
		}
	}
	return decks
}

// addDecks completes the decks, once the chapters have their numbers.
func (r *reader) addDecks(decks []*Chapter) {
	if r.Single && r.Format == markdown.HTML && slices.ContainsFunc(r.Chapters, isDeck) {
		r.Format = markdown.Slides
	}
	if !r.WithDecks {
		return
	}
	for _, c := range decks {
		r.Program.Chapters = append(r.Program.Chapters, r.program(c))
		if markdown.IsOnWeb(r.Format) {
			r.addDeck(c)
		}
	}
}

func (r *reader) addDeck(c *Chapter) {
	own := *r.Book
	own.Format, own.Chapters, own.Decks = markdown.Slides, []*Chapter{c}, nil
	own.CSS, own.NoCite, own.NoAudit = c.Deck.css, c.Deck.uncited, c.Deck.noAudit
	own.labels, own.folded, own.repeated = map[string]*markdown.Target{}, map[string]*markdown.Target{}, map[string]bool{}
	own.elsewhere = map[string]*markdown.Target{}
	c.Lang = c.Lang.or(r.Lang)
	if c.Authors == nil {
		c.Authors = r.Authors
	}
	own.About, own.Lang = c.About, c.Lang

	deck := &reader{Book: &own, chapters: r.Chapters, deckPages: r.deckPages}
	deck.indexLabels()
	deck.number()
	deck.dropOtherFormats()
	own.labels, own.folded = overlaid(r.labels, own.labels), overlaid(r.folded, own.folded)
	deck.resolve()
	r.diags.Add(deck.diags...)
	r.Decks = append(r.Decks, &own)
}

func overlaid(under, over map[string]*markdown.Target) map[string]*markdown.Target {
	all := maps.Clone(under)
	maps.Copy(all, over)
	return all
}

// resolveEmbed finds the label among what this edition shows of the chapter.
func (r *reader) resolveEmbed(deck *Chapter, embed *markdown.Embed) {
	fail := func(hint, format string, args ...any) {
		r.diags.Add(diag.Errorf(embed.At, format, args...).WithHint(hint))
	}
	var files []string
	for _, c := range r.chapters {
		files = append(files, c.File)
	}
	i := slices.Index(files, embed.Path)
	switch {
	case r.Single:
		fail("build or serve the whole folder, with the deck under slides: in its report.yml", "a deck that is built alone has no chapter to embed from")
		return
	case i < 0:
		fail(diag.DidYouMean(embed.Path, files), "%s is not a chapter of this book", embed.Path)
		return
	}
	from := r.chapters[i]
	t := from.ids[embed.Label]
	if t == nil || t.Unseen {
		hint := diag.DidYouMean(embed.Label, slices.Collect(maps.Keys(from.ids)))
		if hint == "" && from.HasHidden {
			hint = "if it is in content that this edition hides, hide the embed too"
		}
		fail(hint, "%s shows nothing with the label %s", from.File, embed.Label)
		return
	}
	var targets []*markdown.Target
	if t.Kind.Prefix != "" && t.Kind != label.Section {
		targets = deck.Embed(embed, t)
	}
	if targets == nil {
		fail("", "%s is no figure, table, listing, theorem, equation or claim, so it cannot be embedded", embed.Label)
	}
	for _, t := range targets {
		deck.Deck.Embedded[t.ID] = t.Global
	}
}
