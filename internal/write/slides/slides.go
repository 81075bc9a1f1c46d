// Package slides cuts a woven chapter into slides, and a slide into the steps in which it appears. Package html spells them.
package slides

import (
	"regexp"
	"slices"
	"strings"

	"litreport/internal/source/markdown"
	"litreport/internal/weave"
)

// A Deck is all that follows the title slide.
type Deck struct {
	Slides []*Slide
	// Footer is for each slide that has none of its own. TitleNotes are the speaker's for the title slide, with any styles and scripts.
	Footer, TitleNotes []weave.Block
}

// A Slide has a Heading unless a rule started it. OpensSection is set if that is above the level of slides.
type Slide struct {
	Heading      *weave.Heading
	OpensSection bool
	Body         []weave.Block
	// Asides stand at the bottom, above the Footer. Notes are the speaker's.
	Asides, Footer, Notes []weave.Block
}

// Cut starts a slide at each rule, and at each heading of that level or a higher one.
func Cut(body []weave.Block, level int) Deck {
	var deck Deck
	slide := &Slide{}
	start := func(next *Slide) {
		switch {
		case slide.Heading != nil || slices.ContainsFunc(slide.Body, shows) || slide.Asides != nil:
			deck.Slides = append(deck.Slides, slide)
		case deck.Slides == nil:
			deck.TitleNotes = slices.Concat(deck.TitleNotes, slide.Body, slide.Notes)
		default: // as between a rule and a heading
			last := deck.Slides[len(deck.Slides)-1]
			last.Notes = slices.Concat(last.Notes, slide.Body, slide.Notes)
		}
		slide = next
	}
	for _, b := range withoutConditions(body) {
		heading, _ := b.(*weave.Heading)
		_, isRule := b.(*weave.Rule)
		switch {
		case isRule:
			start(&Slide{})
		case heading != nil && heading.Level <= level:
			start(&Slide{Heading: heading, OpensSection: heading.Level < level})
		case IsDiv(b, markdown.DeckFooterClass):
			deck.Footer = b.(*weave.Div).Content
		case IsDiv(b, "footer"):
			slide.Footer = b.(*weave.Div).Content
		case IsDiv(b, "aside"):
			slide.Asides = append(slide.Asides, b)
		case IsDiv(b, markdown.NotesClass):
			slide.Notes = append(slide.Notes, b)
		default:
			slide.Body = append(slide.Body, b)
		}
	}
	start(&Slide{})
	return deck
}

var unseenHTML = regexp.MustCompile(`(?s)<style.*?</style>|<script.*?</script>`)

// shows reports whether a block is more than styles and scripts, which need no slide of their own.
func shows(b weave.Block) bool {
	raw, ok := b.(*weave.RawBlock)
	if !ok {
		return true
	}
	return raw.Raw.Format == "html" && strings.TrimSpace(unseenHTML.ReplaceAllString(strings.Join(raw.Raw.Pieces, ""), "")) != ""
}

// IsDiv reports whether a block is a div with that class.
func IsDiv(b weave.Block, class string) bool {
	div, ok := b.(*weave.Div)
	return ok && slices.Contains(div.Classes, class)
}

// withoutConditions unwraps the divs that only chose an edition or a format, since they may hold whole slides.
func withoutConditions(blocks []weave.Block) (flat []weave.Block) {
	for _, b := range blocks {
		div, _ := b.(*weave.Div)
		isCondition := IsDiv(b, "content-visible") || IsDiv(b, "content-hidden")
		if isCondition && len(div.Classes) == 1 && div.ID == "" && len(div.Pairs) == 0 && div.Columns == 0 {
			flat = append(flat, withoutConditions(div.Content)...)
		} else {
			flat = append(flat, b)
		}
	}
	return flat
}

// Steps puts what follows each pause into a fragment.
func Steps(blocks []weave.Block) (steps []weave.Block) {
	var fragment *weave.Div
	for _, b := range blocks {
		switch {
		case IsDiv(b, markdown.PauseClass) && len(b.(*weave.Div).Content) == 0:
			fragment = &weave.Div{Attrs: weave.Attrs{Classes: []string{"fragment"}}}
			steps = append(steps, fragment)
		case fragment != nil:
			fragment.Content = append(fragment.Content, b)
		default:
			steps = append(steps, b)
		}
	}
	return steps
}
