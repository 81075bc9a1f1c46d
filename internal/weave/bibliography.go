package weave

import (
	"context"
	"maps"
	"slices"

	"litreport/internal/diag"
	"litreport/internal/source/markdown"
	"litreport/internal/weave/bib"
)

// A bibliography is the works that a book cites.
type bibliography struct {
	// references and works are in the same order.
	references []bib.Reference
	works      []Work
	place      map[string]int // by key
	// page has the ::: {#refs} div. Without one, each page ends with the works that it cites.
	page string
	// styled holds the citations, if a style of CSL has worded them.
	styled map[*markdown.Citation]bib.Worded
}

func (s *Sources) readBibliography(ctx context.Context) diag.List {
	s.bibliography = bibliography{place: map[string]int{}}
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
	s.bibliography.references = bib.List(slices.Collect(maps.Values(works)))
	for i, reference := range s.bibliography.references {
		s.bibliography.place[reference.Key] = i
		s.bibliography.works = append(s.bibliography.works, Work{reference.Key, rich(reference.Full)})
	}
	if s.book.CSL.Path != "" && !faults.Failed() {
		faults.Add(s.applyStyle(ctx)...)
	}
	return faults
}

// readEntries reads the bibliography's files, and parses them if any work is wanted.
func (s *Sources) readEntries(ctx context.Context, wanted bool) (known map[string]bib.Entry, faults diag.List) {
	known = map[string]bib.Entry{}
	for _, file := range s.book.Bibliography {
		text, err := s.Files.Text(file.Path)
		var entries []bib.Entry
		if err == nil && wanted {
			var more diag.List
			entries, more = bib.Parse(ctx, s.Cache, file.Path, string(text))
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

func (s *Sources) unknownWork(item *markdown.CitationItem, keys []string) diag.Diagnostic {
	fault := diag.Errorf(item.At, "no work in the bibliography has the key %s", item.Key)
	fault.Warning = s.book.Lenient
	if len(s.book.Bibliography) == 0 {
		return fault.WithHint(`name a BibTeX file under bibliography:, or write \@ for a plain @`)
	}
	return fault.WithHint(diag.DidYouMean(item.Key, keys))
}

// ownWorks lists the works that end the chapter's page. The last one also takes those under nocite:.
func (w *weaver) ownWorks(last bool) (own []Work) {
	b := w.bibliography
	switch {
	case b.page != "":
		return nil
	case last && len(w.book.NoCite) > 0:
		return b.works
	}
	var places []int
	for _, item := range w.chapter.Cited {
		if i, ok := b.place[item.Key]; ok {
			places = append(places, i)
		}
	}
	slices.Sort(places)
	for _, i := range slices.Compact(places) {
		own = append(own, b.works[i])
	}
	return own
}
