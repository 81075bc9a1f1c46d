package bib

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// A Reference is a work as a book cites it.
type Reference struct {
	Key string
	// Authors and Year make up a citation. Year has a letter where two works would otherwise be cited alike.
	Authors, Year []Run
	// Full is the work's entry in the list of references.
	Full []Run
}

// List returns the references to the works that a book cites, in the order of its list.
func List(works []Entry) []Reference {
	works = slices.Clone(works)
	order := map[string]string{}
	alike := map[string]int{}
	namesakes := map[string][]Entry{}
	for _, e := range works {
		namesakes[e.cited(nil)] = append(namesakes[e.cited(nil)], e)
	}
	cited := map[string]string{}
	for _, e := range works {
		order[e.Key] = e.sortKey()
		cited[e.Key] = e.cited(namesakes[e.cited(nil)])
		alike[cited[e.Key]+e.year()]++
	}
	slices.SortFunc(works, func(a, b Entry) int { return strings.Compare(order[a.Key], order[b.Key]) })
	references := make([]Reference, len(works))
	seen := map[string]int{}
	for i, e := range works {
		authors, year := cited[e.Key], e.year()
		if citation := authors + year; alike[citation] > 1 {
			if strings.HasSuffix(year, ".") {
				year += "-"
			}
			year += strings.Repeat(string(rune('a'+seen[citation]%26)), 1+seen[citation]/26)
			seen[citation]++
		}
		references[i] = Reference{Key: e.Key, Authors: runs(authors), Year: runs(year), Full: spaced(runs(e.full(year)), e.eprint(), e.link())}
	}
	return references
}

func (e Entry) creators() []Name {
	if len(e.Authors) > 0 {
		return e.Authors
	}
	return e.Editors
}

// cited names a work's authors, apart from the other people who would be cited alike for the works of namesakes.
func (e Entry) cited(namesakes []Entry) string {
	if len(e.creators()) == 0 {
		return wrap("<i>", Text(cmp.Or(string(e.Title), e.Key)).curled(), "</i>")
	}
	return Text(listNames(e.creators(), 3, 1, func(i int, n Name) string {
		var others []Name
		for _, other := range namesakes {
			if i < len(other.creators()) {
				others = append(others, other.creators()[i])
			}
		}
		return n.apartFrom(others)
	})).curled()
}

func (e Entry) year() string {
	if parts := e.Issued.Parts; len(parts) > 0 && len(parts[0]) > 0 {
		return parts[0][0].curled()
	}
	return cmp.Or(e.Issued.Literal.curled(), "n.d.")
}

// sortKey orders by names, year and title, and takes no notice of case or accents.
func (e Entry) sortKey() string {
	var names []string
	for _, name := range e.creators() {
		names = append(names, name.short(), name.Given)
	}
	key := strings.Join([]string{cmp.Or(string(e.Reading), strings.Join(names, "\x01"), string(e.Title)), e.year(), string(e.Title), e.Key}, "\x00")
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(tags.ReplaceAllString(key, "")))
}

func (e Entry) full(year string) string {
	names := Text(listNames(e.creators(), 10, 7, func(i int, n Name) string { return n.full(i == 0) })).curled()
	if eastAsian(string(e.Title)) {
		return join(" ", names, "("+year+")", e.japanese())
	}
	if len(e.Authors) == 0 && len(e.Editors) > 0 {
		names += ", ed" + strings.Repeat("s", min(1, len(e.Editors)-1))
	}
	title := wrap("“", sentence(e.Title.curled()), "”")
	if e.standsAlone() {
		title = wrap("<i>", e.Title.curled(), "</i>")
	}
	parts := []string{names, year, title}
	if names == "" {
		parts = []string{title, year}
	}
	parts = append(append(parts, e.source()...), e.Note.curled())
	for i, part := range parts {
		parts[i] = sentence(part)
	}
	return join(" ", parts...)
}

func (e Entry) standsAlone() bool { return e.Type == "book" || e.Type == "software" }

// source says where a work appeared, a sentence to each part.
func (e Entry) source() []string {
	container := wrap("<i>", e.Container.curled(), "</i>")
	publisher := join(": ", e.Place.curled(), e.Publisher.curled())
	switch e.Type {
	case "article-journal", "article-magazine", "article-newspaper", "article":
		return []string{join(": ", join(" ", container, e.Volume.curled(), wrap("(", cmp.Or(e.Issue, e.Number).curled(), ")")), e.pages())}
	case "chapter", "paper-conference", "entry-encyclopedia":
		editors := Text(listNames(e.Editors, 10, 7, func(_ int, n Name) string { return n.full(false) })).curled()
		return []string{join(", ", wrap("In ", container, ""), wrap("edited by ", editors, ""), join(":", e.Volume.curled(), e.pages())), e.edition(), publisher}
	case "thesis", "report":
		return []string{join(", ", join(" ", e.genre(), cmp.Or(e.Number, e.Issue).curled()), publisher)}
	}
	return []string{e.edition(), wrap("Vol. ", e.Volume.curled(), ""), container, publisher}
}

func (e Entry) japanese() string {
	title := wrap("「", e.Title.curled(), "」")
	if e.standsAlone() {
		title = wrap("『", e.Title.curled(), "』")
	}
	volume := e.Volume.curled() + wrap("(", cmp.Or(e.Issue, e.Number).curled(), ")")
	edition := e.Edition.curled()
	if _, err := strconv.Atoi(width.Narrow.String(edition)); err == nil {
		edition = "第" + edition + "版"
	}
	editors := ""
	if len(e.Authors) > 0 {
		editors = wrap("", Text(listNames(e.Editors, 10, 7, func(_ int, n Name) string { return n.full(false) })).curled(), "編")
	}
	genre := cmp.Or(map[Text]string{"phdthesis": "博士論文", "mathesis": "修士論文"}[e.Genre], e.genre())
	facts := join("，", edition, editors, genre, volume, e.pages(), e.Publisher.curled(), e.Note.curled())
	return title + wrap("『", e.Container.curled(), "』") + wrap("", facts, "．")
}

func (e Entry) genre() string {
	names := map[Text]string{"phdthesis": "PhD thesis", "mathesis": "Master’s thesis", "techreport": "Technical report"}
	return cmp.Or(names[e.Genre], e.Genre.curled())
}

func (e Entry) pages() string { return dashes.ReplaceAllString(e.Pages.curled(), "–") }

func (e Entry) edition() string {
	n, err := strconv.Atoi(string(e.Edition))
	if err != nil {
		return wrap("", strings.TrimSuffix(strings.TrimSuffix(e.Edition.curled(), " edition"), " ed."), " ed.")
	}
	suffix := "th"
	if n/10 != 1 {
		suffix = cmp.Or(map[int]string{1: "st", 2: "nd", 3: "rd"}[n%10], suffix)
	}
	return strconv.Itoa(n) + suffix + " ed."
}

var arXivNumber = regexp.MustCompile(`^(?i:arXiv:)?(\d{4}\.\d{4,5}(?:v\d+)?|[a-z-]+(?:\.[A-Z]{2})?/\d{7}(?:v\d+)?)$`)

// eprint says where an archive has the work. Publishers also use the field for the address of a PDF, which link gives if there is no other.
func (e Entry) eprint() []Run {
	number := arXivNumber.FindStringSubmatch(string(e.Eprint))
	switch {
	case number != nil && (e.EprintType == "" || strings.EqualFold(string(e.EprintType), "arxiv")):
		return []Run{{Text: "arXiv:" + number[1], URL: "https://arxiv.org/abs/" + number[1]}, {Text: "."}}
	case e.Eprint == "" || isAddress(string(e.Eprint)):
		return nil
	}
	return runs(sentence(join(": ", e.EprintType.curled(), e.Eprint.curled())))
}

func isAddress(text string) bool {
	return strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")
}

var doiPrefix = regexp.MustCompile(`^(?i:doi:?\s*|(?:dx\.)?doi\.org/)`)

func (e Entry) link() []Run {
	address := cmp.Or(doiPrefix.ReplaceAllString(string(e.DOI), ""), string(e.URL))
	if address == "" && isAddress(string(e.Eprint)) {
		address = string(e.Eprint)
	}
	if strings.HasPrefix(address, "10.") {
		address = "https://doi.org/" + strings.NewReplacer("#", "%23", "?", "%3F", "<", "%3C", ">", "%3E").Replace(address)
	}
	if !isAddress(address) {
		return runs(sentence(address))
	}
	return []Run{{Text: address, URL: address}, {Text: "."}}
}

var (
	apostrophe = regexp.MustCompile(`(\pL)'`)
	dashes     = regexp.MustCompile(`\s*[-–]+\s*`)
	ending     = regexp.MustCompile(`[.?!](?:</\w+>|”)*$`)
)

// curled returns the text, tags and all, with a printer's apostrophes.
func (t Text) curled() string { return apostrophe.ReplaceAllString(string(t), "$1’") }

func sentence(text string) string {
	if ending.MatchString(text) {
		return text
	}
	return wrap("", text, ".")
}

// wrap puts text between before and after, unless it is empty.
func wrap(before, text, after string) string {
	if text == "" {
		return ""
	}
	return before + text + after
}
