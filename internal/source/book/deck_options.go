package book

import (
	"slices"
	"strings"
	"sync"

	"litreport/internal/diag"
	"litreport/internal/source/markdown"
	"litreport/internal/source/settings"
)

// A Deck holds the settings of a file that is slides, which Quarto lists under format: revealjs.
type Deck struct {
	markdown.DeckOptions
	// Width and Height are in pixels.
	Width, Height int
	// Theme is "light", "dark" or "serif".
	Theme     string
	Logo      File
	Institute string
	// Number is how a slide shows its number: "c/t", "c", or "" for not at all.
	Number      string
	Incremental bool
	// Contents asks for a slide that lists the sections.
	Contents bool
	// Classes are for every slide, and TitleAttributes for the first.
	Classes         []string
	TitleAttributes []Attribute
	// Pictures are the files that these settings name.
	Pictures []File
	// Reveal holds the options that go to reveal.js as they are.
	Reveal map[string]any
	// Embedded holds the labels of the chapters that the deck shows too.
	Embedded map[string]bool

	css     []File
	uncited []string
	noAudit bool
	notesAt diag.Pos
}

// An Attribute is key="value". If IsFile is set, the value is a path from the project root.
type Attribute struct {
	Key, Value string
	IsFile     bool
}

func newDeck() *Deck {
	return &Deck{
		DeckOptions: markdown.DeckOptions{SlideLevel: 2}, Width: 1280, Height: 720, Theme: "light",
		Reveal: map[string]any{}, Embedded: map[string]bool{},
	}
}

type deckSetter = func(r *reader, d *Deck, v settings.Value)

var deckKeys = sync.OnceValue(func() map[string]deckSetter {
	transitions := []string{"none", "fade", "slide", "convex", "concave", "zoom"}
	keys := map[string]deckSetter{
		"slide-level":            func(_ *reader, d *Deck, v settings.Value) { d.SlideLevel = int(v.Int(0, maxHeadingLevel)) },
		"width":                  func(_ *reader, d *Deck, v settings.Value) { d.Width = pixels(v, d.Width) },
		"height":                 func(_ *reader, d *Deck, v settings.Value) { d.Height = pixels(v, d.Height) },
		"footer":                 func(_ *reader, d *Deck, v settings.Value) { d.Footer = v },
		"institute":              func(_ *reader, d *Deck, v settings.Value) { d.Institute = strings.Join(v.Texts(), ", ") },
		"incremental":            func(_ *reader, d *Deck, v settings.Value) { d.Incremental = v.Bool() },
		"logo":                   func(r *reader, d *Deck, v settings.Value) { d.Logo = r.picture(d, v) },
		"theme":                  setTheme,
		"slide-number":           setSlideNumber,
		"speaker-notes":          setSpeakerNotes,
		"title-slide-attributes": setTitleAttributes,
		"transition":             revealChoice("transition", transitions...),
		"background-transition":  revealChoice("backgroundTransition", transitions...),
		"transition-speed":       revealChoice("transitionSpeed", "default", "fast", "slow"),
		"auto-slide":             func(_ *reader, d *Deck, v settings.Value) { d.Reveal["autoSlide"] = v.Int(0, 1<<30) },
	}
	for _, class := range []string{"smaller", "scrollable", "center"} {
		keys[class] = func(_ *reader, d *Deck, v settings.Value) {
			d.Classes = slices.DeleteFunc(d.Classes, func(other string) bool { return other == class })
			if v.Bool() {
				d.Classes = append(d.Classes, class)
			}
		}
	}
	switches := map[string]string{
		"controls": "controls", "progress": "progress", "history": "history", "loop": "loop", "mouse-wheel": "mouseWheel",
		"show-notes": "showNotes", "pdf-separate-fragments": "pdfSeparateFragments",
	}
	for key, option := range switches {
		keys[key] = func(_ *reader, d *Deck, v settings.Value) {
			d.Reveal[option] = v.OneOf("true", "false", "auto", "separate-page") == "true"
		}
	}
	// A deck is always offline and linear, and its pictures always fit.
	for _, idle := range []string{"embed-resources", "self-contained", "navigation-mode", "auto-stretch", "html-math-method", "hash"} {
		keys[idle] = func(*reader, *Deck, settings.Value) {}
	}
	return keys
})

// pixels passes over a size such as 100%, which would leave nothing to fit a slide to.
func pixels(v settings.Value, preset int) int {
	const least, most = 200, 10000
	if strings.HasSuffix(v.Text(), "%") {
		v.Warn("give a number of pixels", "a slide's size cannot be a percentage, so it is %d", preset)
		return preset
	}
	return int(v.Int(least, most))
}

// picture leaves out one on the web, since a deck shows with no network.
func (r *reader) picture(d *Deck, v settings.Value) File {
	if strings.Contains(v.Text(), "//") {
		v.Warn("", "%s is not a file of the project, so it is left out", v.Text())
		return File{}
	}
	file, ok := r.existingFile(v)
	if ok {
		d.Pictures = append(d.Pictures, file)
	}
	return file
}

func revealChoice(option string, choices ...string) deckSetter {
	return func(_ *reader, d *Deck, v settings.Value) { d.Reveal[option] = v.OneOf(choices...) }
}

// setTheme takes each of Quarto's themes for the nearest of ours.
func setTheme(_ *reader, d *Deck, v settings.Value) {
	for _, item := range v.List() {
		switch name := item.Text(); name {
		case "default", "light", "simple", "white", "beige", "sky", "solarized":
			d.Theme = "light"
		case "dark", "black", "night", "moon", "league", "blood", "dracula":
			d.Theme = "dark"
		case "serif":
			d.Theme = name
		default:
			item.Warn("the themes are default, dark and serif; add your own styles with css:", "the theme %s is left out", name)
		}
	}
}

func setSlideNumber(_ *reader, d *Deck, v settings.Value) {
	switch v.OneOf("true", "false", "c/t", "c", "h.v", "h/v") {
	case "false":
		d.Number = ""
	case "true", "c/t":
		d.Number = "c/t"
	default:
		d.Number = "c"
	}
}

// setSpeakerNotes takes true, false, or the profiles whose editions have the notes.
func setSpeakerNotes(_ *reader, d *Deck, v settings.Value) {
	d.NoNotes, d.NotesFor, d.notesAt = false, nil, v.Pos()
	if on, isSwitch := v.Setting().(bool); isSwitch {
		d.NoNotes = !on
		return
	}
	d.NotesFor = v.Texts()
	d.NoNotes = len(d.NotesFor) == 0
}

func setTitleAttributes(r *reader, d *Deck, v settings.Value) {
	d.TitleAttributes = nil
	for _, pair := range v.Pairs() {
		a := Attribute{Key: pair.Name, Value: pair.Value.Text(), IsFile: markdown.IsBackgroundFile(pair.Name)}
		if a.IsFile {
			a.Value = r.picture(d, pair.Value).Path
		}
		if a.Value != "" {
			d.TitleAttributes = append(d.TitleAttributes, a)
		}
	}
}
