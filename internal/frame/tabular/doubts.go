package tabular

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"
)

// This file holds the warnings: readings that are probably right, but would do harm unseen if they were not.

// doubtTitles notices a row above the header that may belong to the table, being next to it or about as wide.
// One cell above several names, with numbers below those, leaves no doubt.
func (t *Table) doubtTitles(titles, table []record) {
	header := table[0]
	plain := header.filled() > 1 && namesAboveNumbers(table)
	for _, r := range titles {
		adjacent := r.line == header.line-1
		doubtful := adjacent && (r.filled() > 1 || !plain) || r.filled() >= min(header.filled(), max(2, header.filled()-1))
		if r.isComment() {
			doubtful = adjacent && !plain && r.filled() > 1 && r.filled() == header.filled()
		}
		if doubtful {
			t.warn(t.Source.errorf(r.line, "%q is taken for a title above the table, and left out", excerpt(r.first())).
				WithHint(fmt.Sprintf("skip=%d confirms that, and skip=%d makes it the header", header.line-1, r.line-1)))
			return
		}
	}
}

var dateName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|[\W_])(date|datum|fecha|day|month|timestamp)($|[\W_])|日付|年月`)
})

// doubtSerials notices dates that a spreadsheet has saved as numbers.
func (c *typer) doubtSerials() {
	if c.declared() != "" || len(c.Numbers) == 0 || !(c.Numbers[0] >= 20_000) || !dateName().MatchString(c.Name) {
		return
	}
	first := strconv.FormatFloat(c.Numbers[0], 'f', -1, 64)
	if _, ok := declaredDate(first); ok {
		doubt := c.source.errorf(int(c.lines[0]), "%s in column %q is read as a number, but may stand for a date", first, c.Name).
			WithHint(fmt.Sprintf("pass %s or %s", c.as("date"), c.as("number")))
		c.doubt = &doubt
	}
}

// doubtMonths notices a spreadsheet's Jan-24, which does not say whether 24 is the year or the day.
func (c *typer) doubtMonths() {
	if _, err := time.Parse(shortMonth, shortenMonth(strings.ToUpper(c.Texts[0]))); err == nil {
		c.doubt = new(c.errorf(0, "is read as text, since its number may be a year or a day").
			WithHint(fmt.Sprintf("%s reads it as a month and a year, and %s keeps it", c.as("date"), c.as("text"))))
	}
}

// doubtNA notices an NA among short codes, where it may be Namibia or North America.
func (c *typer) doubtNA() {
	isWord := func(cell string) bool { return len(cell) > 5 || strings.ToUpper(cell) != cell }
	isCode := func(cell string) bool { return len(cell) == 2 && cell != "NA" && !isDigit(cell[1]) }
	i := slices.Index(c.Texts, "NA")
	if i >= 0 && !slices.Contains(c.options.Missing, "NA") && !slices.ContainsFunc(c.Texts, isWord) && slices.ContainsFunc(c.Texts, isCode) {
		c.doubt = new(c.errorf(i, "is read as missing, but may be a code like the others").
			WithHint(fmt.Sprintf(`%s keeps it, and missing=["NA"] confirms that it is missing`, c.as("text"))))
	}
}

// doubtSpellings notices a category that is spelt in two ways, and would so make two groups.
func (c *typer) doubtSpellings() {
	const maxCategories = 500
	seen, byFolded := map[string]bool{"": true}, map[string]string{}
	for i, cell := range c.Texts {
		if seen[cell] {
			continue
		}
		if seen[cell] = true; len(seen) > maxCategories {
			return
		}
		folded := strings.TrimSuffix(strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(cell))), " "), ".")
		folded = strings.ReplaceAll(folded, "’", "'")
		if other, ok := byFolded[folded]; ok && c.doubt == nil {
			c.doubt = new(c.errorf(i, "counts as another value than %q", excerpt(other)).
				WithHint("correct one of them if they are the same, or else pass " + c.as("text")))
		}
		byFolded[folded] = cell
	}
}

// doubtSums notices a last row of totals under a label that checkFooter does not know, or under none.
func (t *Table) doubtSums() {
	last := len(t.Lines) - 1
	if last < 3 || len(t.Columns) < 2 || t.Columns[0].Kind != Texts && !math.IsNaN(t.Columns[0].Numbers[last]) {
		return
	}
	sums, others := 0, 0
	for _, c := range t.Columns {
		if c.Kind != Numbers || math.IsNaN(c.Numbers[last]) || c.Numbers[last] == 0 {
			continue
		}
		sum := 0.0
		for _, x := range c.Numbers[:last] {
			if !math.IsNaN(x) {
				sum += x
			}
		}
		// Small counts add up by chance.
		if math.Abs(sum-c.Numbers[last]) <= 1e-9*math.Abs(sum) && (math.Abs(sum) > 20 || sum != math.Trunc(sum)) {
			sums++
		} else {
			others++
		}
	}
	if sums > 0 && sums >= others {
		t.warn(t.Source.errorf(int(t.Lines[last]), "the last row is the sum of those above it").
			WithHint("footer=1 leaves it out, and footer=0 keeps it as data"))
	}
}
