package weave

import (
	"html"
	"slices"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/source/markdown"
)

func (w *weaver) citation(l *line, c *markdown.Citation) {
	content := w.cite(c)
	w.worded[c] = Plain(content)
	if w.inLink {
		l.write(w.worded[c])
	} else {
		l.add(&Citation{Content: content})
	}
}

// cite words a citation. In text it reads "Akaike (1974)", and otherwise "(see Akaike 1974, p. 3; Schwarz 1978)".
func (w *weaver) cite(c *markdown.Citation) []Inline {
	var parts [][]Inline
	previous := "" // the authors of the last work, if another of theirs may follow it
	for n := range markdown.Children(c) {
		item := n.(*markdown.CitationItem)
		prefix, suffix := w.inlines(item.Prefix), w.inlines(item.Suffix)
		i, known := w.bibliography.place[item.Key]
		if !known && w.Lenient {
			parts = append(parts, join(" ", prefix, []Inline{Datum("@" + item.Key)}, suffix))
			continue
		}
		if !known { // in the output of a cell, which Check cannot see
			w.faults.Add(diag.Errorf(item.At, "%s is cited only by a cell", item.Key).WithHint("list it under nocite:"))
			continue
		}
		reference := w.bibliography.references[i]
		authors, year := rich(reference.Authors), rich(reference.Year)
		suffix = withoutComma(suffix)
		link := func(content []Inline) []Inline {
			return join(", ", []Inline{&WorkLink{Key: item.Key, Content: content}}, suffix)
		}
		switch {
		case c.InText && !item.NoAuthor:
			parts = append(parts, join(" ", prefix, authors, fill("(%s)", link(year)...)))
		case reference.Authors == previous && len(prefix) == 0: // (Akaike 1973, 1974)
			parts[len(parts)-1] = join(", ", parts[len(parts)-1], link(year))
		case item.NoAuthor:
			parts = append(parts, join(" ", prefix, link(year)))
		default:
			parts = append(parts, join(" ", prefix, link(join(" ", authors, year))))
		}
		previous = reference.Authors
		if len(suffix) > 0 {
			previous = ""
		}
	}
	if c.InText {
		return join("; ", parts...)
	}
	return fill("(%s)", join("; ", parts...)...)
}

// join puts a separator between the parts that are not empty.
func join(separator Text, parts ...[]Inline) (joined []Inline) {
	for _, part := range parts {
		if len(joined) > 0 && len(part) > 0 {
			joined = append(joined, separator)
		}
		joined = append(joined, part...)
	}
	return joined
}

// withoutComma drops the commas and spaces that inlines start with.
func withoutComma(inlines []Inline) []Inline {
	if len(inlines) == 0 {
		return nil
	}
	first, isText := inlines[0].(Text)
	if !isText {
		return inlines
	}
	if rest := strings.TrimLeft(string(first), ", "); rest != "" {
		return slices.Concat([]Inline{Text(rest)}, inlines[1:])
	}
	return inlines[1:]
}

var richStyles = map[string]Style{"i": Italic, "b": Bold, "sup": Superscript, "sub": Subscript, `span class="nocase"`: KeptCase}

// rich reads the few tags that package bib writes.
func rich(markup string) []Inline {
	inlines, _ := richUntilEnd(markup)
	return inlines
}

func richUntilEnd(markup string) (inlines []Inline, rest string) {
	for markup != "" {
		text, tag, _ := strings.Cut(markup, "<")
		tag, markup, _ = strings.Cut(tag, ">")
		inlines = append(inlines, Datum(html.UnescapeString(text)))
		if tag == "" || tag[0] == '/' {
			break
		}
		var content []Inline
		content, markup = richUntilEnd(markup)
		if address, ok := strings.CutPrefix(tag, "a href="); ok {
			inlines = append(inlines, &Link{URL: html.UnescapeString(strings.Trim(address, `"`)), Content: content})
		} else if style, ok := richStyles[tag]; ok {
			inlines = append(inlines, &Styled{Style: style, Content: content})
		} else {
			inlines = append(inlines, &Styled{Style: SmallCaps, Content: content})
		}
	}
	return inlines, markup
}
