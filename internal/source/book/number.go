package book

import (
	"slices"
	"strconv"

	"litreport/internal/source/label"
	"litreport/internal/source/markdown"
)

// A counter numbers things of one kind. Those that some edition hides take the last number with a letter, as in 2a,
// so they shift no other. The letter is a capital if several editions show them.
type counter struct{ every, several, one int }

func (c *counter) next(audience markdown.Audience) string {
	switch audience {
	case markdown.OneEdition:
		c.one++
		return strconv.Itoa(c.every) + letters(c.one, 'a')
	case markdown.SeveralEditions:
		c.several++
		return strconv.Itoa(c.every) + letters(c.several, 'A')
	}
	*c = counter{every: c.every + 1}
	return strconv.Itoa(c.every)
}

// letters counts a, b, …, z, aa, ab, ….
func letters(n int, first rune) string {
	if n == 0 {
		return ""
	}
	return letters((n-1)/26, first) + string(first+rune((n-1)%26))
}

func (r *reader) number() {
	chapters, appendices := 0, 0
	// Chapters with no number share their counters, so that the book has one Figure 1.
	unnumbered := map[string]*counter{}
	for _, c := range r.Chapters {
		c.pairTwins()
		switch {
		case !r.isNumbered(c):
		case c.Appendix:
			appendices++
			c.Number = letters(appendices, 'A')
		default:
			chapters++
			c.Number = strconv.Itoa(chapters)
		}
		if c.Number == "" {
			c.numberItems("", unnumbered)
		} else {
			c.numberItems(c.Number+".", map[string]*counter{})
		}
		c.numberSections(r.Single)
		var notes counter
		for _, note := range c.Notes {
			note.Number = notes.next(note.Audience)
		}
	}
	for _, c := range r.Chapters {
		for _, t := range c.Targets {
			if t.Parent != nil && !t.IsSubfloat() {
				t.Number = t.Parent.Number
			}
		}
	}
}

func (r *reader) isNumbered(c *Chapter) bool {
	if r.Single || c.Deck != nil || c.OpensPart || c.config.numberSections == "false" {
		return false
	}
	if c.TitleHeading == nil || c.TitleHeading.Target.At == c.config.title.Pos() {
		return c.Page != "index.html"
	}
	return !c.TitleHeading.Unnumbered
}

// numberItems numbers all but sections, and what borrows its parent's number.
func (c *Chapter) numberItems(prefix string, counters map[string]*counter) {
	parts := map[*markdown.Target]int{}
	for _, t := range c.Targets {
		switch {
		case t.Kind.Prefix == "" || t.Heading != nil || t.Unseen || t.Number != "" || t.Parent != nil || c.twins[t] != nil:
		case t.Kind.Role == label.Solution && t.ID == "":
		default:
			if counters[t.Kind.Prefix] == nil {
				counters[t.Kind.Prefix] = &counter{}
			}
			t.Number = prefix + counters[t.Kind.Prefix].next(t.Audience)
		}
	}
	// Within a float, the parts that every edition shows take the first letters.
	for audience := range markdown.OneEdition + 1 {
		for _, t := range c.Targets {
			if t.IsSubfloat() && t.Audience == audience && !t.Unseen {
				parts[t.Parent]++
				t.Letter = PartLetter(parts[t.Parent])
				t.Number = t.Parent.Number + " " + t.Letter
			}
		}
	}
}

// A section is a heading that later ones may fall under.
type section struct {
	level    int
	number   string
	numbered bool
	audience markdown.Audience
	children *counter
}

// numberSections sets each heading's depth and number. Depth follows nesting, not level, so a skipped level leaves no zero.
func (c *Chapter) numberSections(single bool) {
	numbered, depthLimit := c.Number != "", c.config.numberDepth-1
	if single {
		numbered, depthLimit = c.config.numberSections == "true" || c.config.numberSections == "" && c.refersToSection(), c.config.numberDepth
	}
	if c.Deck != nil {
		numbered, depthLimit = c.config.numberSections == "true", c.config.numberDepth
	}
	// Each audience has an outline of the headings that it is sure to see.
	root := []section{{number: c.Number, numbered: numbered, children: &counter{}}}
	outlines := [][]section{root, root, root}
	for _, t := range c.Targets {
		h := t.Heading
		if h == nil || t.Unseen || h.Nested {
			continue
		}
		if h == c.TitleHeading {
			t.Number = c.Number
			continue
		}
		open := outlines[t.Audience]
		for open[len(open)-1].level >= h.Level {
			open = open[:len(open)-1]
		}
		parent := open[len(open)-1]
		h.Depth = len(open)
		s := section{level: h.Level, audience: t.Audience, children: &counter{}}
		if s.numbered = parent.numbered && !h.Unnumbered && h.Depth <= depthLimit; s.numbered {
			s.number = parent.nextNumber(t.Audience)
		}
		t.Number, open = s.number, append(slices.Clip(open), s)
		for audience := t.Audience; audience <= markdown.OneEdition; audience++ {
			outlines[audience] = open
		}
	}
}

func (c *Chapter) refersToSection() bool {
	return slices.ContainsFunc(c.References, func(ref *markdown.Reference) bool { return label.KindOf(ref.Label) == label.Section })
}

func (s section) nextNumber(audience markdown.Audience) string {
	// The section's own number already sets its audience apart.
	if audience == s.audience {
		audience = markdown.EveryEdition
	}
	if s.number == "" {
		return s.children.next(audience)
	}
	return s.number + "." + s.children.next(audience)
}

// Name returns what a reference calls a numbered target, such as "Figure 1.2" or "第3章".
func (b *Book) Name(t *markdown.Target, lang Language) string {
	if c := b.chapterOf[t.Doc]; t.Heading != nil && t.Heading == c.TitleHeading {
		return c.label(lang)
	}
	return lang.Say(t.Kind.Name+" %s", t.Number)
}

// Label returns "Chapter 3" or "Appendix A" in the chapter's language, or "" if it has no number.
func (c *Chapter) Label() string { return c.label(c.Lang) }

func (c *Chapter) label(lang Language) string {
	switch {
	case c.Number == "":
		return ""
	case c.Appendix:
		return lang.Say("Appendix %s", c.Number)
	}
	return lang.Say("Chapter %s", c.Number)
}

// PartLetter returns "(a)" for the first part of a float, and so on.
func PartLetter(n int) string { return "(" + letters(n, 'a') + ")" }
