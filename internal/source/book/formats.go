package book

import (
	"slices"

	"litreport/internal/source/markdown"
)

// formatsOf lists the formats whose content counts in a chapter, the web's first, and the one to parse it for.
// A deck goes on paper only if it is built alone.
func (b *Book) formatsOf(c *Chapter) (all []string, format string) {
	web := markdown.HTML
	if c.Deck != nil {
		web = markdown.Slides
	}
	if c.Deck != nil && !b.Single {
		return []string{web}, web
	}
	all = append([]string{web}, slices.DeleteFunc(slices.Clone(b.Formats), markdown.IsOnWeb)...)
	if markdown.IsOnWeb(b.Format) {
		return all, web
	}
	return all, b.Format
}

// pairTwins finds the labels that a chapter uses once for some formats and again for others, as for a figure and its
// still form. They share one number, which is the web's if it has one.
func (c *Chapter) pairTwins() {
	c.twins = map[*markdown.Target]*markdown.Target{}
	first := map[string]*markdown.Target{}
	for _, onWeb := range []bool{true, false} {
		for _, t := range c.Targets {
			if !t.Global || slices.ContainsFunc(t.Formats, markdown.IsOnWeb) != onWeb {
				continue
			}
			if twin := first[t.ID]; twin == nil {
				first[t.ID] = t
			} else if !slices.ContainsFunc(t.Formats, func(format string) bool { return slices.Contains(twin.Formats, format) }) {
				c.twins[t] = twin
			}
		}
	}
}

// dropOtherFormats forgets the targets and the notes that were there only to be counted.
func (r *reader) dropOtherFormats() {
	for _, c := range r.Chapters {
		for t, twin := range c.twins {
			t.Number, t.Letter = twin.Number, twin.Letter
		}
		for _, t := range c.Targets {
			if t.Elsewhere && t.Global {
				r.elsewhere[labelKey(t.ID)] = t
			}
		}
		c.Targets = slices.DeleteFunc(c.Targets, func(t *markdown.Target) bool { return t.Elsewhere })
		c.Notes = slices.DeleteFunc(c.Notes, func(note *markdown.Note) bool { return note.First == nil })
	}
}

// FileIn names the file that a reader opens first in a format: index.html or book.pdf, and note.html or note.pdf for note.md.
func (b *Book) FileIn(format string) string {
	switch {
	case format == markdown.Slides && len(b.Decks) > 0:
		return b.Decks[0].Chapters[0].Page
	case format == markdown.Slides && len(b.Chapters) > 0:
		return b.Chapters[0].Page
	case b.Single && len(b.Chapters) > 0:
		return stem(b.Chapters[0].Page) + "." + format
	case format == markdown.HTML:
		return "index.html"
	}
	return "book." + format
}
