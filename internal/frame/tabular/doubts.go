package tabular

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"litreport/internal/diag"
)

// This file holds the doubts. A reading that cannot change a number unseen gets a warning. Any other leaves its column
// flawed, or stops the reading.

// doubtTitles notices a row above the header that may belong to the table, being next to it or about as wide.
// One cell above several names, with numbers below those, leaves no doubt.
func (t *draft) doubtTitles(titles, table []record) {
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

var dateName = lazyPattern(`(?i)(^|[\W_])(date|datum|fecha|day|month|timestamp)($|[\W_])|日付|年月`)

// doubtSerials notices dates that a spreadsheet has saved as numbers.
func (c *typer) doubtSerials() {
	if c.declared() != "" || len(c.Values) == 0 || !(c.Values[0] >= 20_000) || !dateName().MatchString(c.Name) {
		return
	}
	first := strconv.FormatFloat(c.Values[0], 'f', -1, 64)
	if _, ok := declaredDate(first, false); ok {
		doubt := c.source.errorf(int(c.lines[0]), "%s in column %q is read as a number, but may stand for a date", first, c.Name).
			WithHint(fmt.Sprintf("pass %s or %s", c.as("date"), c.as("number")))
		c.doubt = &doubt
	}
}

func (c *typer) refuseFormula() error {
	line := int(c.lines[c.firstRow(slices.Index(c.Texts, noValue))])
	return c.flawed(c.source.errorf(line, "a formula in column %q was saved without its value", c.Name).
		WithHint(fmt.Sprintf("open the workbook in a spreadsheet program and save it again, or pass missing=[%q]", noValue)))
}

// readTexts settles a column that is neither numbers, dates nor Booleans.
func (c *typer) readTexts() error {
	if err := c.checkNA(); err != nil {
		return err
	}
	c.blankMissing()
	if flaw := cmp.Or(c.shortMonths(), c.twoSpellings()); flaw != nil {
		return c.flawed(*flaw)
	}
	return nil
}

// shortMonths notices a spreadsheet's Jan-24, which does not say whether 24 is the year or the day, and sorts after Feb-24.
func (c *typer) shortMonths() *diag.Diagnostic {
	i := max(0, slices.IndexFunc(c.Texts, isFilled))
	if _, err := time.Parse(shortMonth, shortenMonth(strings.ToUpper(c.Texts[i]))); err != nil {
		return nil
	}
	return new(c.errorf(i, "is read as text, since its number may be a year or a day").
		WithHint(fmt.Sprintf("%s reads it as a month and a year, and %s keeps it", c.as("date"), c.as("text"))))
}

// checkNA refuses an NA among the codes of countries or continents, where it may be Namibia or North America.
func (c *typer) checkNA() error {
	i := slices.Index(c.Texts, "NA")
	if i < 0 || slices.Contains(c.options.Missing, "NA") {
		return nil
	}
	places, others := 0, 0
	for k, rows := range c.counts() {
		switch cell := c.Texts[k]; {
		case meansMissing(cell):
		case isPlaceCode(cell):
			places += rows
		default:
			others += rows
		}
		if 10*others > len(c.Of) {
			return nil
		}
	}
	if places <= 9*others {
		return nil
	}
	return c.errorf(i, "may be missing, or a code like the others").
		WithHint(fmt.Sprintf(`%s keeps it, and missing=["NA"] reads it as missing`, c.as("text")))
}

func isPlaceCode(cell string) bool {
	switch cell {
	case "EU", "OC", "AN", "AP", "UK", "EMEA", "APAC", "APJ", "LATAM", "LAC", "MEA", "MENA", "ANZ", "ROW", "ASIA":
		return true
	}
	if len(cell) != 2 || strings.ToUpper(cell) != cell {
		return false
	}
	region, err := language.ParseRegion(cell)
	return err == nil && region.IsCountry()
}

// maxCategories is the most distinct texts that a column is expected to repeat.
const maxCategories = 500

// twoSpellings notices a category that is spelt in two ways, and would so make two groups.
func (c *typer) twoSpellings() *diag.Diagnostic {
	byFolded := map[string]string{}
	for i, cell := range c.Texts {
		if cell == "" {
			continue
		}
		if len(byFolded)+1 >= maxCategories {
			break
		}
		folded := strings.TrimSuffix(strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(cell))), " "), ".")
		folded = strings.ReplaceAll(folded, "’", "'")
		if other, ok := byFolded[folded]; ok {
			return new(c.errorf(i, "counts as another value than %q", excerpt(other)).
				WithHint("correct one of them if they are the same, or else pass " + c.as("text")))
		}
		byFolded[folded] = cell
	}
	return nil
}
