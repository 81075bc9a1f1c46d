package site

import (
	"context"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/prose"
	"litreport/internal/source/markdown"
	"litreport/internal/weave/bib"
)

// A bibliography is the works that a book cites.
type bibliography struct {
	list  []bib.Reference
	place map[string]int // in list, by key
	// page has the ::: {#refs} div. Without one, each page ends with the works that it cites.
	page string
}

func (s *sources) readBibliography(ctx context.Context) diag.List {
	s.bibliography = &bibliography{place: map[string]int{}}
	var cited []*markdown.CitationItem
	for _, c := range s.book.Chapters {
		cited = append(cited, c.Cited...)
		if c.ListsReferences && s.bibliography.page == "" {
			s.bibliography.page = c.Page
		}
	}
	known, faults := s.readEntries(ctx, len(cited)+len(s.book.NoCite) > 0)
	if faults.Failed() {
		return faults
	}
	keys := slices.Sorted(maps.Keys(known))
	for _, key := range s.book.NoCite {
		if key != "*" {
			cited = append(cited, &markdown.CitationItem{Key: key})
		}
	}
	works := map[string]bib.Entry{}
	if slices.Contains(s.book.NoCite, "*") {
		works = maps.Clone(known)
	}
	for _, item := range cited {
		if entry, ok := known[item.Key]; ok {
			works[item.Key] = entry
		} else {
			faults.Add(s.unknownWork(item, keys))
		}
	}
	s.bibliography.list = bib.List(slices.Collect(maps.Values(works)))
	for i, reference := range s.bibliography.list {
		s.bibliography.place[reference.Key] = i
	}
	return faults
}

// readEntries reads the bibliography's files, and parses them if any work is wanted.
func (s *sources) readEntries(ctx context.Context, wanted bool) (known map[string]bib.Entry, faults diag.List) {
	known = map[string]bib.Entry{}
	for _, file := range s.book.Bibliography {
		text, err := s.files.Text(file.Path)
		var entries []bib.Entry
		if err == nil && wanted {
			var more diag.List
			entries, more = bib.Parse(ctx, s.store, file.Path, string(text))
			faults.Add(more...)
		}
		faults.Add(diag.From(err, file.At)...)
		for _, entry := range entries {
			if _, twice := known[entry.Key]; twice {
				faults.Add(diag.Warnf(diag.Pos{File: file.Path}, "two works have the key %s; the first is used", entry.Key))
				continue
			}
			known[entry.Key] = entry
		}
	}
	return known, faults
}

func (s *sources) unknownWork(item *markdown.CitationItem, keys []string) diag.Diagnostic {
	fault := diag.Errorf(item.At, "no work in the bibliography has the key %s", item.Key)
	fault.Warning = s.book.Lenient
	if len(s.book.Bibliography) == 0 {
		return fault.WithHint(`name a BibTeX file under bibliography:, or write \@ for a plain @`)
	}
	return fault.WithHint(diag.DidYouMean(item.Key, keys))
}

func referenceID(key string) string { return "ref-" + key }

// Cite formats a citation.
func (p *page) Cite(c prose.Citation) string {
	var parts []string
	previous := ""
	for _, work := range c.Items {
		i, ok := p.bibliography.place[work.Key]
		if !ok && p.book.Lenient {
			parts = append(parts, strings.TrimSpace(work.Prefix+" @"+html.EscapeString(work.Key)+" "+work.Suffix))
			continue
		} else if !ok { // in the output of a cell, which Check cannot see
			p.faults.Add(diag.Errorf(work.At, "%s is cited only by a cell", work.Key).WithHint("list it under nocite:"))
			continue
		}
		reference := p.bibliography.list[i]
		link := func(text string) string {
			id := referenceID(work.Key)
			return fmt.Sprintf(`<a class="citation" href="%s" data-preview="%s">%s</a>`, p.out.link(p.bibliography.page, id), html.EscapeString(id), text)
		}
		suffix := strings.TrimLeft(work.Suffix, ", ")
		if suffix != "" {
			suffix = ", " + suffix
		}
		switch {
		case c.InText && !work.NoAuthor:
			parts = append(parts, strings.TrimSpace(work.Prefix+" "+reference.Authors+" ("+link(reference.Year)+suffix+")"))
		case reference.Authors == previous && work.Prefix == "": // (Akaike 1973, 1974)
			parts[len(parts)-1] += ", " + link(reference.Year) + suffix
		case work.NoAuthor:
			parts = append(parts, strings.TrimSpace(work.Prefix+" "+link(reference.Year)+suffix))
		default:
			parts = append(parts, strings.TrimSpace(work.Prefix+" "+link(reference.Authors+" "+reference.Year)+suffix))
		}
		if previous = reference.Authors; suffix != "" {
			previous = ""
		}
	}
	if c.InText {
		return strings.Join(parts, "; ")
	}
	return "(" + strings.Join(parts, "; ") + ")"
}

// References lists every work that the book cites.
func (p *page) References() string { return listReferences(p.bibliography.list) }

func listReferences(references []bib.Reference) string {
	var out strings.Builder
	for _, reference := range references {
		fmt.Fprintf(&out, "<p class=\"reference\" id=\"%s\">%s</p>\n", html.EscapeString(referenceID(reference.Key)), reference.Full)
	}
	return out.String()
}

// ownReferences lists the works that end a page, in a book that has no ::: {#refs} div.
// The last chapter also takes those under nocite:, and on one page it takes them all.
func (p *page) ownReferences() string {
	b, last := p.bibliography, p == p.pages[len(p.pages)-1]
	switch {
	case b.page != "" || p.out.onePage && !last:
		return ""
	case last && (p.out.onePage || len(p.book.NoCite) > 0):
		return p.References()
	}
	var places []int
	for _, item := range p.Cited {
		if i, ok := b.place[item.Key]; ok {
			places = append(places, i)
		}
	}
	slices.Sort(places)
	var own []bib.Reference
	for _, i := range slices.Compact(places) {
		own = append(own, b.list[i])
	}
	return listReferences(own)
}
