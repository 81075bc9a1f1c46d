package book

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/text/unicode/norm"

	"litreport/internal/diag"
	"litreport/internal/source/markdown"
	"litreport/internal/source/settings"
)

// An entry is a chapter as the settings list it.
type entry struct {
	at      diag.Pos
	chapter Chapter
}

// isApart reports whether the entry is listed elsewhere than under chapters:.
func (e entry) isApart() bool { return e.chapter.Appendix || e.chapter.Deck != nil }

func isMarkdown(file string) bool {
	return slices.Contains([]string{".md", ".qmd", ".markdown"}, strings.ToLower(path.Ext(file)))
}

func stem(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

func (r *reader) addEntries(c *config, list settings.Value, appendix bool) {
	if c != &r.config {
		list.Warn("list them in report.yml", "a chapter's front matter cannot list chapters")
		return
	}
	for _, item := range list.List() {
		checkEntry(item)
		switch part := item.Get("part"); {
		case part.Present():
			r.addPart(part, item.Get("chapters"), appendix)
		case item.Get("appendices").Present():
			r.addPart(settings.Value{}, item.Get("appendices"), true)
		default:
			r.addEntry(item, Chapter{Appendix: appendix})
		}
	}
}

// checkEntry refuses a key beside a listed chapter or part that would not hide it.
func checkEntry(item settings.Value) {
	if !item.IsMap() {
		return
	}
	for _, pair := range item.Pairs() {
		if meansToHide(pair) || pair.Name == "profiles" || slices.Contains(hidingKeys, pair.Name) {
			failToHide(pair)
		}
	}
}

// addPart takes a part's title, or the file of its own page.
func (r *reader) addPart(part, chapters settings.Value, appendix bool) {
	member := Chapter{Part: part.Text(), Appendix: appendix}
	if isMarkdown(member.Part) {
		member.inPartWithPage = true
		r.addEntry(part, Chapter{OpensPart: true, inPartWithPage: true, Appendix: appendix})
	}
	for _, item := range chapters.List() {
		checkEntry(item)
		r.addEntry(item, member)
	}
}

func (r *reader) addEntry(item settings.Value, chapter Chapter) {
	name := item
	if item.IsMap() {
		if name = item.Get("file"); !name.Present() {
			name = item.Get("href")
		}
	}
	switch {
	case !name.Present():
		item.Fail("parts do not nest; each has part: and chapters:", "expected a chapter's file")
	case name.Text() == "---": // a rule in Quarto's sidebar
	default:
		if f, ok := r.file(name); ok {
			chapter.File = f.Path
			r.entries = append(r.entries, entry{f.At, chapter})
		}
	}
}

// listChapters returns the chapters in order, the appendices last.
func (r *reader) listChapters() []*source {
	if r.Single && !isMarkdown(r.Source) && !slices.Contains([]string{".rmd", ".txt", ".ipynb"}, strings.ToLower(path.Ext(r.Source))) {
		r.diags.Add(diag.Errorf(diag.Pos{}, "%s is not a Markdown file", r.Source).WithHint("name a .md or .qmd file, or the folder of a book"))
		return nil
	}
	if r.Single {
		return []*source{{Chapter: &Chapter{File: r.Source}}}
	}
	if !slices.ContainsFunc(r.entries, func(e entry) bool { return !e.isApart() }) {
		r.findChapters()
	}
	var chapters, appendices []*source
	listed := map[string]diag.Pos{}
	for _, e := range r.entries {
		s := &source{Chapter: &e.chapter, at: e.at}
		earlier, repeated := listed[s.File]
		switch {
		case repeated && earlier.File == e.at.File:
			r.diags.Add(diag.Errorf(e.at, "%s is already listed at %s", s.File, earlier))
		case repeated:
		case r.isDraft(s.File):
		case r.InputsOnly && !r.files.Exists(s.File): // a bundle holds no draft
		case s.Appendix:
			appendices = append(appendices, s)
		default:
			chapters = append(chapters, s)
		}
		listed[s.File] = e.at
	}
	if len(chapters)+len(appendices) == 0 && !r.diags.Failed() {
		r.diags.Add(diag.Errorf(diag.Pos{}, "the folder has no chapter").WithHint("add a .md file that is no draft, or start from an example with report init"))
	}
	return append(chapters, appendices...)
}

// findChapters takes the folder's Markdown files in name order, the index first.
func (r *reader) findChapters() {
	var files []string
	entries, _ := r.files.List(r.dir)
	for _, f := range entries {
		if !f.IsDir() && isMarkdown(f.Name()) {
			files = append(files, path.Join(r.dir, f.Name()))
		}
	}
	if r.website {
		files = append(files, r.pagesBelow(r.dir)...)
	}
	apart := slices.Clone(r.entries) // no other is listed
	for _, file := range r.withoutParts(files) {
		e := entry{chapter: Chapter{File: file}}
		switch {
		case r.isForOthers(file):
		case slices.ContainsFunc(apart, func(other entry) bool { return other.chapter.File == file }):
		case stem(path.Base(file)) == "index" && path.Dir(file) == r.dir:
			r.entries = slices.Insert(r.entries, 0, e)
		default:
			r.entries = append(r.entries, e)
		}
	}
}

// takeTitle lifts out a first heading of level 1 as the chapter's own, unless the front matter gives another title.
// In a file on its own, several such headings are its sections.
func (c *Chapter) takeTitle(single bool) {
	var headings []*markdown.Heading
	tops := 0
	for _, t := range c.Targets {
		if h := t.Heading; h != nil && h != c.TitleHeading && t.Audience == markdown.EveryEdition && !t.Unseen {
			if headings = append(headings, h); h.Level == 1 {
				tops++
			}
		}
	}
	if c.Deck == nil && len(headings) > 0 && headings[0].Level == 1 && headings[0].Parent() == c.Root && (!single || tops == 1 && !followsText(headings[0])) {
		if first := headings[0]; c.TitleHeading == nil || c.Plain(first, nil) == c.Plain(c.TitleHeading, nil) {
			c.Root.RemoveChild(c.Root, first)
			c.Targets = slices.DeleteFunc(c.Targets, func(t *markdown.Target) bool { return t.Heading != nil && t.Heading == c.TitleHeading })
			c.TitleHeading = first
		}
	}
	if c.TitleHeading != nil {
		c.Title = c.Plain(c.TitleHeading, nil)
	}
	if c.SubtitlePhrase != nil {
		c.Subtitle = c.Plain(c.SubtitlePhrase, nil)
	}
	c.Title = cmp.Or(c.Title, stem(path.Base(c.File)))
}

func followsText(n ast.Node) bool {
	for ; n != nil; n = n.PreviousSibling() {
		if n.Kind() == ast.KindParagraph {
			return true
		}
	}
	return false
}

// sitePages are the pages that a book has beside its chapters.
var sitePages = []string{"index", "audit"}

// namePages names each page after its file. Those nearest the book's folder choose first, and names that a file system
// may take for the same count as the same.
func (r *reader) namePages() {
	taken := map[string]bool{}
	for _, name := range sitePages {
		taken[name] = !r.Single
	}
	byDepth := slices.Clone(r.Chapters)
	slices.SortStableFunc(byDepth, func(a, b *Chapter) int { return strings.Count(a.File, "/") - strings.Count(b.File, "/") })
	hasIndex, onlyDecks := false, !slices.ContainsFunc(r.Chapters, func(c *Chapter) bool { return !isDeck(c) })
	for _, c := range byDepth {
		base := pageName(stem(strings.TrimPrefix(c.File, r.dir+"/")))
		if base == "index" && !hasIndex && (onlyDecks || !isDeck(c)) {
			c.Page, hasIndex = "index.html", true
			continue
		}
		name := base
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = base + "-" + strconv.Itoa(n)
		}
		c.Page, taken[strings.ToLower(name)] = name+".html", true
	}
}

func pageName(file string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|#%`, r) {
			return '-'
		}
		return r
	}, norm.NFC.String(file))
}
