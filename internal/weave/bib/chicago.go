package bib

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// A Reference is a work as a book cites it. Its fields but Key are HTML.
type Reference struct {
	Key string
	// Authors and Year make up a citation. Year has a letter where two works would otherwise be cited alike.
	Authors, Year string
	// Full is the work's entry in the list of references.
	Full string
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
		references[i] = Reference{Key: e.Key, Authors: authors, Year: year, Full: e.full(year)}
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
		return wrap("<i>", Text(cmp.Or(string(e.Title), e.Key)).html(), "</i>")
	}
	return Text(listNames(e.creators(), 3, 1, func(i int, n Name) string {
		var others []Name
		for _, other := range namesakes {
			if i < len(other.creators()) {
				others = append(others, other.creators()[i])
			}
		}
		return n.apartFrom(others)
	})).html()
}

func (e Entry) year() string {
	if parts := e.Issued.Parts; len(parts) > 0 && len(parts[0]) > 0 {
		return parts[0][0].html()
	}
	return cmp.Or(e.Issued.Literal.html(), "n.d.")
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
	names := Text(listNames(e.creators(), 10, 7, func(i int, n Name) string { return n.full(i == 0) })).html()
	if eastAsian(string(e.Title)) {
		return join(" ", names, "("+year+")", e.japanese(), e.eprint(), e.link())
	}
	if len(e.Authors) == 0 && len(e.Editors) > 0 {
		names += ", ed" + strings.Repeat("s", min(1, len(e.Editors)-1))
	}
	title := wrap("“", sentence(e.Title.html()), "”")
	if e.standsAlone() {
		title = wrap("<i>", e.Title.html(), "</i>")
	}
	parts := []string{names, year, title}
	if names == "" {
		parts = []string{title, year}
	}
	parts = append(append(parts, e.source()...), e.Note.html())
	for i, part := range parts {
		parts[i] = sentence(part)
	}
	return join(" ", append(parts, e.eprint(), e.link())...)
}

func (e Entry) standsAlone() bool { return e.Type == "book" || e.Type == "software" }

// source says where a work appeared, a sentence to each part.
func (e Entry) source() []string {
	container := wrap("<i>", e.Container.html(), "</i>")
	publisher := join(": ", e.Place.html(), e.Publisher.html())
	switch e.Type {
	case "article-journal", "article-magazine", "article-newspaper", "article":
		return []string{join(": ", join(" ", container, e.Volume.html(), wrap("(", cmp.Or(e.Issue, e.Number).html(), ")")), e.pages())}
	case "chapter", "paper-conference", "entry-encyclopedia":
		editors := Text(listNames(e.Editors, 10, 7, func(_ int, n Name) string { return n.full(false) })).html()
		return []string{join(", ", wrap("In ", container, ""), wrap("edited by ", editors, ""), join(":", e.Volume.html(), e.pages())), e.edition(), publisher}
	case "thesis", "report":
		return []string{join(", ", join(" ", e.genre(), cmp.Or(e.Number, e.Issue).html()), publisher)}
	}
	return []string{e.edition(), wrap("Vol. ", e.Volume.html(), ""), container, publisher}
}

func (e Entry) japanese() string {
	title := wrap("「", e.Title.html(), "」")
	if e.standsAlone() {
		title = wrap("『", e.Title.html(), "』")
	}
	volume := e.Volume.html() + wrap("(", cmp.Or(e.Issue, e.Number).html(), ")")
	edition := e.Edition.html()
	if _, err := strconv.Atoi(width.Narrow.String(edition)); err == nil {
		edition = "第" + edition + "版"
	}
	editors := ""
	if len(e.Authors) > 0 {
		editors = wrap("", Text(listNames(e.Editors, 10, 7, func(_ int, n Name) string { return n.full(false) })).html(), "編")
	}
	genre := cmp.Or(map[Text]string{"phdthesis": "博士論文", "mathesis": "修士論文"}[e.Genre], e.genre())
	facts := join("，", edition, editors, genre, volume, e.pages(), e.Publisher.html(), e.Note.html())
	return title + wrap("『", e.Container.html(), "』") + wrap("", facts, "．")
}

func (e Entry) genre() string {
	names := map[Text]string{"phdthesis": "PhD thesis", "mathesis": "Master’s thesis", "techreport": "Technical report"}
	return cmp.Or(names[e.Genre], e.Genre.html())
}

func (e Entry) pages() string { return dashes.ReplaceAllString(e.Pages.html(), "–") }

func (e Entry) edition() string {
	n, err := strconv.Atoi(string(e.Edition))
	if err != nil {
		return wrap("", strings.TrimSuffix(strings.TrimSuffix(e.Edition.html(), " edition"), " ed."), " ed.")
	}
	suffix := "th"
	if n/10 != 1 {
		suffix = cmp.Or(map[int]string{1: "st", 2: "nd", 3: "rd"}[n%10], suffix)
	}
	return strconv.Itoa(n) + suffix + " ed."
}

var arXivNumber = regexp.MustCompile(`^(?i:arXiv:)?(\d{4}\.\d{4,5}(?:v\d+)?|[a-z-]+(?:\.[A-Z]{2})?/\d{7}(?:v\d+)?)$`)

// eprint says where an archive has the work. Publishers also use the field for the address of a PDF, which link gives if there is no other.
func (e Entry) eprint() string {
	number := arXivNumber.FindStringSubmatch(string(e.Eprint))
	switch {
	case number != nil && (e.EprintType == "" || strings.EqualFold(string(e.EprintType), "arxiv")):
		return `<a href="https://arxiv.org/abs/` + number[1] + `">arXiv:` + number[1] + "</a>."
	case e.Eprint == "" || isAddress(string(e.Eprint)):
		return ""
	}
	return sentence(join(": ", e.EprintType.html(), e.Eprint.html()))
}

func isAddress(text string) bool {
	return strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")
}

var doiPrefix = regexp.MustCompile(`^(?i:doi:?\s*|(?:dx\.)?doi\.org/)`)

func (e Entry) link() string {
	address := cmp.Or(doiPrefix.ReplaceAllString(string(e.DOI), ""), string(e.URL))
	if address == "" && isAddress(string(e.Eprint)) {
		address = string(e.Eprint)
	}
	if strings.HasPrefix(address, "10.") {
		address = "https://doi.org/" + strings.NewReplacer("#", "%23", "?", "%3F", "<", "%3C", ">", "%3E").Replace(address)
	}
	address = html.EscapeString(address)
	if !isAddress(address) {
		return sentence(address)
	}
	return `<a href="` + address + `">` + address + "</a>."
}

var (
	apostrophe = regexp.MustCompile(`(\pL)'`)
	dashes     = regexp.MustCompile(`\s*[-–]+\s*`)
	tags       = regexp.MustCompile(`</?(?:i|b|sup|sub)>|<span (?:class="nocase"|style="font-variant: ?small-caps;?")>|</span>`)
	ending     = regexp.MustCompile(`[.?!](?:</\w+>|”)*$`)
)

// html escapes all but CSL's tags.
func (t Text) html() string {
	var out strings.Builder
	text, last := apostrophe.ReplaceAllString(string(t), "$1’"), 0
	for _, span := range tags.FindAllStringIndex(text, -1) {
		out.WriteString(html.EscapeString(text[last:span[0]]) + text[span[0]:span[1]])
		last = span[1]
	}
	return out.String() + html.EscapeString(text[last:])
}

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
