package tabular

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/parallel"
	"litreport/theory/column"
)

// gathered is what a reader learnt beside the cells.
type gathered struct {
	head       head
	lastFilled int // the last line that is not empty
	misfits    []misfit
	// proven holds the decimal marks that the cells already read as numbers were seen to use.
	proven marks
	// assumePoint says that 1.234 is a fraction unless the file shows otherwise.
	assumePoint bool
}

// finish turns the gathered cells into the table.
func (t *draft) finish(ctx context.Context, g gathered, o Options) error {
	t.cutRows(g.lastFilled, o)
	if err := t.checkRepeatedHeader(); err != nil && !o.Text {
		return err
	}
	t.nameColumns(g.head.lastLine)
	if !o.Text || o.Totals == "drop" {
		if err := t.settleTotals(g, o); err != nil {
			return err
		}
	}
	if o.Footer == nil && !o.Text {
		if err := t.checkNotes(); err != nil {
			return err
		}
	}
	if err := cmp.Or(t.checkMisfits(g.misfits, len(g.head.names)), t.checkTypes(o.Types)); err != nil || o.Text {
		return err
	}
	columns := make([]typer, len(t.Columns))
	err := parallel.For(ctx, len(columns), func(j int) error {
		columns[j] = typer{draftColumn: &t.Columns[j], source: t.Source, lines: t.Lines, options: o}
		columns[j].survey()
		return nil
	})
	if err != nil {
		return err
	}
	for _, c := range columns {
		g.proven |= c.proven
	}
	err = parallel.For(ctx, len(columns), func(j int) error { return columns[j].settle(g) })
	if err != nil {
		return err
	}
	for _, c := range columns {
		if c.doubt != nil {
			t.warn(*c.doubt)
		}
	}
	t.labelRows(g.head, o)
	return nil
}

func (t *draft) checkTypes(types map[string]string) error {
	var names []string
	for _, c := range t.Columns {
		names = append(names, c.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(types)) {
		if !slices.Contains(names, name) {
			return t.Source.errorf(0, "types names the column %q, which is not there", name).WithHint(diag.DidYouMean(name, names))
		}
		if !slices.Contains([]string{"number", "percent", "date", "text"}, types[name]) {
			return fmt.Errorf(`the type of %q must be "number", "percent", "date" or "text", not %q`, name, types[name])
		}
	}
	return nil
}

// A typer gives one column its kind.
type typer struct {
	*draftColumn
	source  Source
	lines   []int32
	options Options

	numeric bool  // at least half of the values are numbers
	proven  marks // by those numbers
	doubt   *diag.Diagnostic
}

func (c *typer) declared() string { return c.options.Types[c.Name] }

func (c *typer) absent(cell string) bool {
	return meansNoNumber(cell) || slices.Contains(c.options.Missing, cell)
}

// errorf is about the first row that has text i.
func (c *typer) errorf(i int, format string, args ...any) diag.Diagnostic {
	return c.source.errorf(int(c.lines[c.firstRow(i)]), "%q in column %q %s", excerpt(c.Texts[i]), excerpt(c.Name), fmt.Sprintf(format, args...))
}

// as spells the option that declares the column's type.
func (c *typer) as(kind string) string { return fmt.Sprintf("types={%q: %q}", c.Name, kind) }

// flawed leaves the column as text that cannot be computed with. If its type was declared, that is an error at once.
func (c *typer) flawed(flaw diag.Diagnostic) error {
	if c.declared() != "" {
		return flaw
	}
	c.Flaw, c.doubt = &flaw, &flaw
	c.blankMissing()
	return nil
}

func (c *typer) badCell(i int, expected string) error {
	hint := fmt.Sprintf("correct it, or pass missing=[%q] if it stands for a missing value, or %s", excerpt(c.Texts[i]), c.as("text"))
	if i == 0 {
		hint += fmt.Sprintf(", or skip=%d if this line is the header", c.lines[0]-1)
	}
	return c.flawed(c.errorf(i, "is not %s", expected).WithHint(hint))
}

// survey finds out whether the column is one of numbers, and which decimal marks they show.
func (c *typer) survey() {
	if c.Kind != column.Texts || c.declared() == "text" || c.declared() == "date" {
		return
	}
	if _, certain := c.numbering(); c.declared() == "" && (certain || arePhoneNumbers(c.Texts) || areAddresses(c.Name, c.Texts)) {
		return
	}
	mayCount := func(cell string) bool { return !isPlainlyText(cell) || c.absent(cell) }
	if c.declared() == "" && len(c.Texts) > 0 && !slices.ContainsFunc(c.Texts, mayCount) {
		return
	}
	numbers, others, identifiers, unit := 0, 0, false, ""
	for k, rows := range c.counts() {
		cell := c.Texts[k]
		if c.absent(cell) {
			continue
		}
		if c.declared() == "" && isDottedMonth(cell) {
			c.proven = 0
			return
		}
		n := parseNumber(cell)
		if n.marks != 0 && !n.bare() {
			unit = cmp.Or(unit, n.unit)
		}
		if n.bare() || n.marks != 0 && n.unit == unit || isIdentifier(cell) {
			numbers, c.proven, identifiers = numbers+rows, c.proven|n.proof(), identifiers || isIdentifier(cell)
		} else if others += rows; 2*others > len(c.Of) {
			break
		}
	}
	c.numeric = c.declared() != "" || numbers >= others && (!identifiers || c.proven != 0 || slices.ContainsFunc(c.Texts, hasSignedExponent))
	if !c.numeric {
		c.proven = 0
	}
}

func (c *typer) settle(g gathered) error {
	if c.source.Sheet != "" && !slices.Contains(c.options.Missing, noValue) && slices.Contains(c.Texts, noValue) {
		return c.refuseFormula()
	}
	switch {
	case c.numeric:
		if possible, _ := c.numbering(); possible && c.declared() == "" {
			return c.refuseNumbering()
		}
		if err := c.readNumbers(g); err != nil {
			return err
		}
	case c.Kind != column.Texts:
	case c.declared() == "text":
		c.blankMissing()
	case c.declared() == "date" || c.startsWithDates() && !c.spansYears() && !versionName().MatchString(c.Name):
		return c.readDates()
	case !c.readBooleans():
		return c.readTexts()
	}
	if c.Kind == column.Numbers {
		c.blankCodes()
		c.doubtSerials()
	}
	return nil
}

// decimalMark takes the mark from the options, else from the column's own cells, else from the rest of the file.
func (c *typer) decimalMark(g gathered) marks {
	switch {
	case c.options.Decimal != "":
		return marksOf(c.options.Decimal)
	case c.proven == either:
		balance := 0
		for k, rows := range c.counts() {
			balance += rows * [...]int{point: 1, comma: -1}[parseNumber(c.Texts[k]).proof()]
		}
		if balance < 0 {
			return comma
		}
		return point
	}
	return cmp.Or(c.proven, g.proven%either)
}

func (c *typer) readNumbers(g gathered) error {
	mark := c.decimalMark(g)
	values, unit := make([]float64, len(c.Texts)), ""
	signs := c.declared() == "percent" && slices.ContainsFunc(c.Texts, func(cell string) bool { return strings.HasSuffix(cell, "%") })
	for i, cell := range c.Texts {
		if c.absent(cell) {
			values[i] = math.NaN()
			continue
		}
		n := parseNumber(cell)
		switch {
		case n.marks&cmp.Or(mark, either) == 0:
			return c.badCell(i, "a number")
		case mark == 0 && n.ambiguous() && (!g.assumePoint || g.proven != 0 || strings.Contains(cell, ",")):
			return c.errorf(i, "may be %v or %v", n.byPoint, n.byComma).
				WithHint(fmt.Sprintf(`pass decimal="." for %v, or decimal="," for %v`, n.byPoint, n.byComma))
		case n.unit != "" && unit != "" && n.unit != unit:
			return c.flawed(c.errorf(i, "is in %s, but the values above it are in %s", n.unit, unit).WithHint("convert them to one unit, or pass " + c.as("text")))
		case n.unit == "%" && c.declared() == "":
			return c.flawed(c.errorf(i, "may be %v or %v", n.value(mark), shifted(n.value(mark), -2)).
				WithHint(fmt.Sprintf("%s drops the sign, and %s divides by 100", c.as("number"), c.as("percent"))))
		case c.declared() == "percent" && signs && n.unit == "" && n.value(mark) != 0 && math.Abs(n.value(mark)) < 1:
			return c.errorf(i, "may be a fraction or a percentage, since others have a %% sign").WithHint("write all of them in one way")
		case !n.bare() && c.declared() == "":
			return c.flawed(c.errorf(i, "is a number with a unit").
				WithHint(fmt.Sprintf("%s drops the unit, and %s keeps the column as text", c.as("number"), c.as("text"))))
		}
		values[i], unit = n.value(mark), cmp.Or(unit, n.unit)
		if c.declared() == "percent" {
			values[i] = shifted(values[i], -2)
		}
	}
	c.noteTwins(values)
	c.become(column.Numbers, values)
	return nil
}

// shifted moves the decimal point, since 1.1/100 is not the number nearest to 0.011.
func shifted(x float64, places int) float64 {
	if y, err := strconv.ParseFloat(strconv.FormatFloat(x, 'f', -1, 64)+"e"+strconv.Itoa(places), 64); err == nil {
		return y
	}
	return x
}

// blankCodes applies a code such as -999 to every spelling of that number.
func (c *typer) blankCodes() {
	for _, code := range c.options.Missing {
		if missing, ok := plainCell([]byte(code), '.'); ok {
			for i, x := range c.Values {
				if x == missing {
					c.Values[i] = math.NaN()
				}
			}
		}
	}
}

func (c *typer) readBooleans() bool {
	isTrue := func(cell string) bool { return strings.EqualFold(cell, "true") }
	if slices.ContainsFunc(c.Texts, func(cell string) bool { return !isTrue(cell) && !strings.EqualFold(cell, "false") && !c.absent(cell) }) {
		return false
	}
	truths := make([]column.Truth, len(c.Texts))
	for i, cell := range c.Texts {
		if isTrue(cell) {
			truths[i] = column.Yes
		} else if c.absent(cell) {
			truths[i] = column.Unknown
		}
	}
	c.Kind, c.Truths = column.Booleans, column.Pick(truths, c.Of, column.Unknown)
	c.Texts, c.Of = nil, nil
	return true
}

// blankMissing empties the texts that stand for a missing value. A column declared as text is taken literally.
func (c *typer) blankMissing() {
	literal := c.declared() == "text"
	for i, cell := range c.Texts {
		if !literal && meansMissing(cell) || slices.Contains(c.options.Missing, cell) {
			c.Texts[i] = ""
		}
	}
}
