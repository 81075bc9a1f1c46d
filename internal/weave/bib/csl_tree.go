package bib

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// This file holds the little of pandoc's tree that citations go and come back in.

func node(kind string, content any) map[string]any { return map[string]any{"t": kind, "c": content} }

func alone(kind string, content any) []any { return []any{node(kind, content)} }

// tree has a paragraph for each citation.
func (r Request) tree() map[string]any {
	blocks := []any{}
	for _, cite := range r.Cites {
		inlines := cite.inlines()
		if cite.InNote {
			inlines = alone("Note", alone("Para", inlines))
		}
		blocks = append(blocks, node("Para", inlines))
	}
	var listed Cite
	for _, key := range r.NoCite {
		listed.Items = append(listed.Items, Cited{Key: key})
	}
	meta := map[string]any{"link-citations": node("MetaBool", true), "nocite": node("MetaInlines", listed.inlines())}
	if r.Lang != "" {
		meta["lang"] = node("MetaString", r.Lang)
	}
	return map[string]any{"pandoc-api-version": []int{1, 23, 1}, "meta": meta, "blocks": blocks}
}

func (c Cite) inlines() []any {
	items := []any{}
	for i, item := range c.Items {
		mode := "NormalCitation"
		if item.NoAuthor {
			mode = "SuppressAuthor"
		} else if c.InText && i == 0 {
			mode = "AuthorInText"
		}
		items = append(items, map[string]any{
			"citationId": item.Key, "citationPrefix": words(item.Prefix), "citationSuffix": words(item.Suffix),
			"citationMode": map[string]string{"t": mode}, "citationNoteNum": 0, "citationHash": 0,
		})
	}
	return alone("Cite", []any{items, []any{}})
}

func words(text string) []any {
	inlines := []any{}
	for i, word := range strings.Split(text, " ") {
		if i > 0 {
			inlines = append(inlines, map[string]string{"t": "Space"})
		}
		if word != "" {
			inlines = append(inlines, node("Str", word))
		}
	}
	return inlines
}

// An element is a block or an inline that pandoc wrote.
type element struct {
	T string
	C json.RawMessage
}

// decoded gives the zero value for JSON of another shape.
func decoded[T any](text json.RawMessage) (value T) {
	_ = json.Unmarshal(text, &value)
	return value
}

func field(list json.RawMessage, i int) json.RawMessage {
	if fields := decoded[[]json.RawMessage](list); i < len(fields) {
		return fields[i]
	}
	return nil
}

func (e element) id() string { return decoded[string](field(field(e.C, 0), 0)) }

func (e element) children() []element {
	if slices.Contains([]string{"Cite", "Div", "Span", "Link", "Quoted"}, e.T) {
		return decoded[[]element](field(e.C, 1))
	}
	return decoded[[]element](e.C)
}

var pandocStyles = map[string]Style{"Emph": Italic, "Strong": Bold, "Superscript": Superscript, "Subscript": Subscript, "SmallCaps": SmallCaps}

// runsOf returns the text of elements, and adds that of their footnotes to note.
func runsOf(elements []element, note *[]Run) (runs []Run) {
	for _, e := range elements {
		inside := runsOf(e.children(), note)
		switch style, isStyle := pandocStyles[e.T]; {
		case e.T == "Str":
			runs = append(runs, Run{Text: decoded[string](e.C)})
		case e.T == "Space" || e.T == "SoftBreak" || e.T == "LineBreak":
			runs = append(runs, Run{Text: " "})
		case e.T == "Code":
			runs = append(runs, Run{Text: decoded[string](field(e.C, 1))})
		case e.T == "Math":
			runs = append(runs, Run{TeX: decoded[string](field(e.C, 1))})
		case e.T == "Note":
			*note = append(*note, inside...)
		case e.T == "Quoted":
			marks := cmp.Or(map[string][2]string{"SingleQuote": {"‘", "’"}}[decoded[element](field(e.C, 0)).T], [2]string{"“", "”"})
			runs = slices.Concat(runs, []Run{{Text: marks[0]}}, inside, []Run{{Text: marks[1]}})
		case e.T == "Link" && inside != nil:
			runs = append(runs, Run{URL: decoded[string](field(field(e.C, 2), 0)), Content: inside})
		case isStyle && inside != nil:
			runs = append(runs, Run{Style: style, Content: inside})
		default:
			runs = append(runs, inside...)
		}
	}
	return runs
}
