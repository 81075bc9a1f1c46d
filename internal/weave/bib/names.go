package bib

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A Name is a person's, or in Family alone an organisation's.
type Name struct {
	Family   string `json:"family"`
	Given    string `json:"given"`
	Particle string `json:"non-dropping-particle"`
	Dropping string `json:"dropping-particle"`
	Suffix   string `json:"suffix"`
	Literal  string `json:"literal"`
}

func (n Name) short() string { return join(" ", n.Dropping, n.Particle, cmp.Or(n.Family, n.Literal)) }

func (n Name) full(inverted bool) string {
	switch {
	case eastAsian(n.Family):
		return n.Family + n.Given
	case inverted:
		return join(", ", n.short(), n.Given, n.Suffix)
	}
	return join(" ", n.Given, n.short(), n.Suffix)
}

func eastAsian(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
	})
}

// listNames writes up to limit names, or else the first few and "et al.". The name "others" is BibTeX's for et al.
func listNames(names []Name, limit, few int, write func(i int, n Name) string) string {
	more := slices.ContainsFunc(names, func(n Name) bool { return n.short() == "others" })
	if more {
		names = names[:max(1, len(names)-1)]
	}
	if len(names) > limit {
		names, more = names[:few], true
	}
	var parts []string
	for i, name := range names {
		parts = append(parts, write(i, name))
	}
	last := len(parts) - 1
	switch japanese := last >= 0 && eastAsian(parts[0]); {
	case japanese && more:
		return strings.Join(parts, "・") + "ほか"
	case japanese:
		return strings.Join(parts, "・")
	case more && last == 0 && !strings.Contains(parts[0], ","):
		return parts[0] + " et al."
	case more:
		return strings.Join(parts, ", ") + ", et al."
	case last < 1:
		return strings.Join(parts, "")
	case last == 1 && !strings.Contains(parts[0], ","):
		return parts[0] + " and " + parts[1]
	}
	return strings.Join(parts[:last], ", ") + ", and " + parts[last]
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
