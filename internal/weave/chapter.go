package weave

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/diag"
	"litreport/internal/source/book"
	"litreport/internal/source/markdown"
)

// A weaver makes one chapter, and belongs to one goroutine.
type weaver struct {
	*Sources
	trail   *trail
	chapter *book.Chapter
	// doc is the chapter's, or else the output of an asis cell.
	doc    *markdown.Document
	woven  *Chapter
	faults diag.List

	notes map[*markdown.Note]*Note
	// noted has the footnotes in the order of their marks.
	noted []*Note
	// worded holds the plain text of citations, of asis cells and of self-tests' prompts, for the passages.
	worded map[ast.Node]string
	// guestText holds the plain text of all that a cell of R or Python shows in words or code.
	guestText map[*markdown.Cell]string
	// slots are the outputs that the Markdown being woven has places for.
	slots []Block
	// inLink is set where the text is, or will be, inside a link. inCopy is set where it repeats a heading.
	inLink, inCopy bool
	// unlabelled counts the outputs of each kind that have been named.
	unlabelled map[string]int
	// asking names the functions that may show a self-test.
	asking []string
	// excerpted is set where only that much of the chapter is woven.
	excerpted *markdown.Embed
}

func (s *Sources) weaveChapter(i int, trail *trail) (*Chapter, diag.List) {
	c := s.book.Chapters[i]
	woven := &Chapter{
		ChapterSource: s.Chapters[i], About: c.About, Lang: c.Lang, Page: c.Page, Number: c.Number,
		Part: c.Part, OpensPart: c.OpensPart, Appendix: c.Appendix,
	}
	w := s.newWeaver(c, woven, trail)
	for _, note := range c.Notes {
		woven.Notes = append(woven.Notes, w.notes[note])
	}
	w.title()
	woven.Body = w.blocks(c.Root)
	for _, part := range c.FooterPhrases {
		woven.Footer = append(woven.Footer, w.phrase(part))
	}
	w.fillNotes()
	w.numberCitedNotes()
	woven.Works = w.ownWorks(i == len(s.Chapters)-1)
	woven.Passages = w.passages()
	woven.Origins = trail.originsOf(c)
	woven.Statements = w.statements()
	return woven, w.faults
}

func (s *Sources) newWeaver(c *book.Chapter, woven *Chapter, trail *trail) *weaver {
	w := &weaver{
		Sources: s, trail: trail, chapter: c, doc: c.Document, woven: woven, unlabelled: map[string]int{},
		notes: map[*markdown.Note]*Note{}, worded: map[ast.Node]string{}, guestText: map[*markdown.Cell]string{},
	}
	for _, note := range c.Notes {
		w.notes[note] = &Note{Number: note.Number}
	}
	return w
}

// fillNotes weaves the footnotes of the chapter, or of the part of it that a deck embeds.
func (w *weaver) fillNotes() {
	for _, note := range w.chapter.Notes {
		if w.excerpted == nil || slices.Contains(w.excerpted.Notes, note) {
			w.notes[note].Content = w.blocks(note)
		}
	}
}

func (w *weaver) say(english string, args ...any) string {
	return strings.TrimSpace(w.chapter.Lang.Say(english, args...))
}

func (w *weaver) title() {
	c, woven := w.chapter, w.woven
	heading := &Heading{Level: 1, Number: c.Number}
	if c.Number != "" && c.Lang.Japanese() || c.Appendix {
		heading.Number = c.Label()
	}
	if h := c.TitleHeading; h != nil {
		heading.Anchor, heading.Content = w.anchor(h.Target), w.inlines(h)
		woven.Name, woven.PlainName = w.copyOf(h), w.plain(h)
	} else {
		heading.Anchor, heading.Content = w.localAnchor("chapter:title"), []Inline{Text(c.Title)}
		woven.Name, woven.PlainName = heading.Content, c.Title
	}
	woven.Heading, woven.Subtitle = heading, w.phrase(c.SubtitlePhrase)
	if c.Deck != nil {
		woven.HeadingHidden = c.TitleHeading == nil
		return
	}
	// The title would only stand below its twin, or the file's name above the author's own top headings.
	woven.HeadingHidden = w.repeatsBookTitle() || c.TitleHeading == nil && w.book.Single && slices.ContainsFunc(c.Targets, isTopHeading)
}

// repeatsBookTitle reports whether the front page's chapter has the very title that the book shows above it.
func (w *weaver) repeatsBookTitle() bool {
	c := w.chapter
	isFront := !w.book.Single && c.Page == "index.html" && c.Number == ""
	hasNote := slices.ContainsFunc(c.Notes, func(note *markdown.Note) bool { return note.First.Parent() == c.TitleHeading })
	return isFront && !hasNote && w.woven.PlainName == w.book.Title && slices.Equal(w.woven.Name, []Inline{Text(w.book.Title)})
}

func isTopHeading(t *markdown.Target) bool {
	return t.Heading != nil && t.Heading.Level == 1 && !t.Unseen
}

// copyOf weaves a heading or a caption for use inside a link.
func (w *weaver) copyOf(n ast.Node) []Inline {
	w.inLink, w.inCopy = true, true
	defer func() { w.inLink, w.inCopy = false, false }()
	return w.inlines(n)
}

func (w *weaver) heading(h *markdown.Heading) Block {
	heading := &Heading{Attrs: attrsOf(h, w.anchor(h.Target)), At: h.Target.At, Level: h.Level, Number: h.Target.Number, Content: w.inlines(h)}
	if h.Depth == 0 || h.Depth > w.chapter.ContentsDepth || h.Unlisted {
		return heading
	}
	depth := 1
	if contents := w.woven.Contents; len(contents) > 0 {
		depth = min(h.Depth, contents[len(contents)-1].Depth+1)
	}
	w.woven.Contents = append(w.woven.Contents, Entry{To: heading.Anchor, Depth: depth, Number: heading.Number, Name: w.copyOf(h)})
	return heading
}

// anchor returns a target's anchor, unless it has none or this is not the place for it.
func (w *weaver) anchor(t *markdown.Target) Anchor {
	if t == nil || t.ID == "" || w.inCopy || w.doc != w.chapter.Document {
		return Anchor{}
	}
	return w.anchorOf(t)
}

func (w *weaver) anchorOf(t *markdown.Target) Anchor {
	return Anchor{Page: w.book.ChapterOf(t.Doc).Page, ID: t.ID, Local: !t.Global, Referred: t.Referred}
}

func (w *weaver) localAnchor(id string) Anchor {
	if id == "" || w.inCopy {
		return Anchor{}
	}
	return Anchor{Page: w.chapter.Page, ID: id, Local: true}
}

func attrsOf(n ast.Node, anchor Anchor) Attrs {
	typed := markdown.AttrsOf(n)
	attrs := Attrs{Anchor: anchor, Classes: slices.DeleteFunc(slices.Clone(typed.Classes), vouches)}
	for _, pair := range typed.Pairs {
		if !vouches(strings.TrimPrefix(strings.ToLower(pair.Key), "data-")) {
			attrs.Pairs = append(attrs.Pairs, Pair{pair.Key, pair.Value, pair.IsHTML(), pair.IsFile})
		}
	}
	return attrs
}

// vouches reports whether a page shows a verdict or a provenance by this class or attribute. Only a cell earns those.
func vouches(name string) bool {
	return slices.Contains([]string{"typed", "computed", "matched", "verdict", "sign", "origin"}, name)
}
