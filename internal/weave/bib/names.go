package bib

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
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

// apartFrom is the shortest form that tells a person from others of the same family name: Author, A. Author or Ann Author.
func (n Name) apartFrom(namesakes []Name) string {
	// Of A. Author and Ann Author, the fuller name stands for both, unless there is an Amy Author too.
	for _, fuller := range namesakes {
		isRival := func(other Name) bool { return n.mayBe(other) && !fuller.mayBe(other) }
		if len(fuller.Given) > len(n.Given) && n.mayBe(fuller) && !slices.ContainsFunc(namesakes, isRival) {
			n = fuller
		}
	}
	others := slices.DeleteFunc(slices.Clone(namesakes), n.mayBe)
	switch {
	case len(others) == 0:
		return n.short()
	case eastAsian(n.Family) || slices.ContainsFunc(others, func(other Name) bool { return other.initials() == n.initials() }):
		return n.full(false)
	}
	return join(" ", n.initials(), n.short())
}

func (n Name) givenNames() []string {
	return strings.FieldsFunc(n.Given, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

func (n Name) initials() string {
	var initials []string
	for _, name := range n.givenNames() {
		initials = append(initials, string([]rune(name)[0])+".")
	}
	return strings.Join(initials, " ")
}

// mayBe reports whether two namesakes' given names agree as far as both go, as "A." and "Ann B." do.
func (n Name) mayBe(other Name) bool {
	ours, theirs := n.givenNames(), other.givenNames()
	for i := range min(len(ours), len(theirs)) {
		if !abbreviates(ours[i], theirs[i]) && !abbreviates(theirs[i], ours[i]) {
			return false
		}
	}
	return true
}

func abbreviates(short, name string) bool {
	isInitial := utf8.RuneCountInString(short) == 1 && !eastAsian(short)
	return strings.EqualFold(short, name) || isInitial && strings.HasPrefix(name, short)
}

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
