package html

import (
	"cmp"
	"html"
	"html/template"
	"net/url"
	"slices"

	"litreport/internal/parallel"
	"litreport/internal/weave"
)

// A view is what page.html is filled in with. docs/theme.md lists its fields for authors.
type view struct {
	Lang weave.Language
	Book weave.About
	// Title and Description are for the browser's tab and for search engines.
	Title, Description string
	assets
	// Home and Audit are addresses. A report of one page with nothing computed has no Audit.
	Home, Audit string
	// Edition names one that is not for all readers. Repository is an address, and Footer the parts of the page's last line.
	Edition, Repository string
	Footer              []template.HTML
	// Formats lead to the same report as PDF or Word.
	Formats []neighbour
	// Chapters and Contents are lists of links: to the book's chapters, and to the page's headings.
	Chapters, Contents template.HTML
	// Front is set on the first page.
	Front          *front
	Sections       []section
	AuditReport    *auditReport
	Previous, Next *neighbour
}

// front opens a book.
type front struct {
	Tallies []tally
	// Chapters lists every chapter. It is empty in a report of one page.
	Chapters template.HTML
	Cover    template.URL
	CoverAlt string
}

// A section is one chapter.
type section struct {
	Lang weave.Language
	weave.About
	Part                                         string
	Heading, Subtitle, Body, References, Origins template.HTML
	// Tallies is set where the chapter is the whole report.
	Tallies []tally
}

type neighbour struct {
	Address string
	Title   template.HTML
}

// Package book keeps these names for us, though a chapter may be the front page.
const (
	frontPage = "index.html"
	auditPage = "audit.html"
)

func (s *site) assemble() error {
	assets, err := s.publishAssets()
	if err != nil {
		return err
	}
	audit := s.audit()
	common := view{Lang: s.book.Lang, Book: s.book.About, Title: s.book.Title, Description: s.book.Description, assets: assets}
	common.Edition, common.Repository = s.book.Edition, s.book.Site.Repository
	if len(s.pages) > 0 {
		common.Footer = s.pages[0].footer
	}
	for _, other := range s.book.Others {
		common.Formats = append(common.Formats, neighbour{url.PathEscape(other.File), template.HTML(escape(other.Title))})
	}
	views := s.bookViews
	if s.out.onePage {
		views = s.oneView
	}
	names, viewOf := views(common, audit)
	return parallel.For(s.ctx, len(names), func(i int) error {
		i = len(names) - 1 - i // the audit comes last, and takes longest
		v := viewOf(i)
		if v.Edition != "" {
			v.Title += v.Lang.Say(" (%s)", v.Edition)
		}
		size := 8<<10 + len(v.Styles) + len(v.Scripts) + len(v.Chapters) + len(v.Contents)
		for _, section := range v.Sections {
			size += 1<<10 + len(section.Body) + len(section.References) + len(section.Origins)
		}
		data, err := s.theme.execute(s.ctx, "page.html", v, size)
		s.out.add(names[i], data)
		return err
	})
}

// oneView is the only page of a report in one file.
func (s *site) oneView(v view, audit *auditReport) ([]string, func(int) view) {
	v.Home, v.Styles = "#top", libraries(s.pages...)+v.Styles
	if s.book.Computed && !s.book.NoAudit {
		v.Audit, v.AuditReport = "#"+auditID, audit
	}
	for _, p := range s.pages {
		v.Sections = append(v.Sections, p.section())
	}
	name := frontPage
	if s.book.Single && len(s.pages) == 1 {
		name, v.Contents, v.Sections[0].Tallies = s.pages[0].Page, template.HTML(s.pages[0].contents), audit.Tallies
	} else {
		v.Front, v.Chapters = s.front(audit, ""), s.navigation().list(0, len(s.pages), -1)
		if s.isOneChapter() {
			v.Chapters, v.Contents = "", template.HTML(s.pages[0].contents)
		}
	}
	return []string{name}, func(int) view { return v }
}

// bookViews are a page for each chapter, the audit, and a front page if no chapter is one.
func (s *site) bookViews(common view, audit *auditReport) ([]string, func(int) view) {
	common.Home = frontPage
	navigation := s.navigation()
	var names []string
	for _, p := range s.pages {
		names = append(names, p.Page)
	}
	if !slices.Contains(names, frontPage) {
		names = append(names, frontPage)
	}
	if !s.book.NoAudit {
		names, common.Audit = append(names, auditPage), auditPage
	}
	return names, func(i int) view {
		v := common
		if !s.isOneChapter() {
			v.Chapters = navigation.around(i)
		}
		if i < len(s.pages) {
			p := s.pages[i]
			v.Lang, v.Sections, v.Contents = p.Lang, []section{p.section()}, template.HTML(p.contents)
			v.Styles, v.Footer = libraries(p)+v.Styles, p.footer
			p.body, p.origins = "", "" // or a long book would be in memory twice
			v.Description = cmp.Or(p.Description, v.Description)
			v.Previous, v.Next = s.neighbour(i-1), s.neighbour(i+1)
			if names[i] != frontPage && p.PlainName != v.Title {
				v.Title = p.PlainName + " – " + v.Title
			}
		}
		switch names[i] {
		case frontPage:
			v.Front = s.front(audit, navigation.list(0, len(s.pages), -1))
			if i >= len(s.pages) {
				v.Next = s.neighbour(0)
			}
		case auditPage:
			v.Title, v.AuditReport = v.Lang.Say("Audit")+" – "+v.Title, audit
		}
		return v
	}
}

// isOneChapter reports whether the front page is all there is to read, so that a list of chapters would lead nowhere.
func (s *site) isOneChapter() bool {
	return len(s.pages) == 1 && s.book.Decks == nil && (s.out.onePage || s.pages[0].Page == frontPage)
}

func (s *site) front(audit *auditReport, chapters template.HTML) *front {
	f := &front{Tallies: audit.Tallies, CoverAlt: s.book.Site.CoverAlt}
	if !s.isOneChapter() {
		f.Chapters = chapters
	}
	if cover := s.book.Site.Cover; cover.Path != "" && len(s.pages) > 0 {
		f.Cover = template.URL(s.pages[0].publish(cover))
	}
	return f
}

func (p *page) section() section {
	s := section{
		Lang: p.Lang, About: p.About, Heading: template.HTML(p.heading), Body: template.HTML(p.body),
		Subtitle: template.HTML(p.subtitle), References: template.HTML(p.works), Origins: template.HTML(p.origins),
	}
	if !p.OpensPart {
		s.Part = p.Part
	}
	return s
}

func (s *site) neighbour(i int) *neighbour {
	if i < 0 || i >= len(s.pages) {
		return nil
	}
	p := s.pages[i]
	return &neighbour{s.out.address(p.Page, ""), template.HTML(numbered(p.Number, p.name))}
}

func numbered(number, title string) string {
	if number == "" {
		return "<span>" + title + "</span>"
	}
	return `<span class="number">` + html.EscapeString(number) + "</span> <span>" + title + "</span>"
}
