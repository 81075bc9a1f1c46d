package tabular

import (
	"cmp"
	"fmt"
	"math"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"litreport/internal/frame"
	"litreport/theory/column"
)

// This file tells labels that look like numbers from amounts.

// isIdentifier reports whether a cell would not survive as a number: 007, (030), more digits than a float64 keeps, or 1E5.
func isIdentifier(cell string) bool {
	if n := countDigits(cell); n > 0 && n < len(cell) && cell[n]|0x20 == 'e' && allDigits(cell[n+1:]) {
		return isCodeWithE(n, cell[n])
	}
	if inner, ok := strings.CutPrefix(cell, "(0"); ok && allDigits(strings.TrimSuffix(inner, ")")) && strings.HasSuffix(inner, ")") {
		return true
	}
	if !allDigits(strings.TrimPrefix(cell, "-")) || strings.HasPrefix(cell, "-0") {
		return false
	}
	_, isNumber := plainCell([]byte(cell), noMark)
	return !isNumber
}

// isCodeWithE reports whether so many digits, the letter and more digits are a code. Programs write an exponent
// with a sign or after a decimal mark, and people write 1e5.
func isCodeWithE(digits int, letter byte) bool { return letter == 'E' || digits > 1 }

func hasSignedExponent(cell string) bool {
	i := strings.IndexAny(cell, "eE")
	return i > 0 && i+1 < len(cell) && !isDigit(cell[i+1])
}

// arePhoneNumbers reports whether the cells have plus signs that are part of a label. Among changes, some are small or negative.
func arePhoneNumbers(cells []string) bool {
	const shortest = 8
	found := false
	for _, cell := range cells {
		if cell == "" || isLetterOrDigit(cell[0]) {
			continue
		}
		rest, signed := strings.CutPrefix(strings.Replace(cell, "＋", "+", 1), "+")
		if signed {
			digits := strings.ReplaceAll(rest, " ", "")
			if found = len(digits) >= shortest && allDigits(digits); !found {
				return false
			}
		} else if strings.HasPrefix(cell, "-") && isNumber(cell) {
			return false
		}
	}
	return found
}

// areAddresses reports whether a column is named for network addresses, and has one such as 10.100.200.100.
func areAddresses(name string, cells []string) bool {
	return addressName().MatchString(name) && slices.ContainsFunc(cells, func(cell string) bool {
		address, err := netip.ParseAddr(cell)
		return err == nil && address.Is4()
	})
}

var (
	addressName = lazyPattern(`(?i)(^|[\W_])(ip|ipv4|src|dst|dns)($|[\W_])|(?-i:IP)|host|addr|adresse|gateway|mask|subnet|アドレス`)
	versionName = lazyPattern(`(?i)(version|versión|versione|firmware|(^|[\W_])ver\.?|バージョン|版本?|버전)([\W_]*(no|nr|number|id))?$`)
	outlineName = lazyPattern(`(?i)(^|[\W_])(release|revision|build|sdk|api|os|python|section|clause|chapter|paragraph|article|question|` +
		`item|task|step|exercise|lesson|app|model|tag|label|key|ref|sku|group|category|class|type|code|id|no|nr|icd\d*|wbs|` +
		`kapitel|abschnitt)\.?$|[番記]号$|コード$|[章節項]$`)
	amountName = lazyPattern(`(?i)price|cost|amount|rate|value|weight|fee|preis|betrag|prix|precio|価|額`)
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// A dotted is a cell such as 1.10, as two counts.
type dotted struct {
	major, minor, width int
	value               float64
}

func parseDotted(cell string) (dotted, bool) {
	before, after, _ := strings.Cut(cell, ".")
	if !allDigits(before) || !allDigits(after) {
		return dotted{}, false
	}
	major, _ := strconv.Atoi(before)
	minor, _ := strconv.Atoi(after)
	value, _ := strconv.ParseFloat(cell, 64)
	return dotted{major, minor, len(after), value}, true
}

// losesZero reports whether a cell is like 1.10, which as a number is 1.1.
func losesZero(cell string) bool {
	if !strings.HasSuffix(cell, "0") {
		return false
	}
	d, ok := parseDotted(cell)
	return ok && d.width > 1
}

// numbering reports whether a column may hold versions or sections, where 1.10 is not 1.1, and whether its name settles that.
// Amounts that keep their last zeros have the same number of decimals, and do not rise as 1.9, 1.10, 1.11.
func numbering(name string, cells []string) (possible, certain bool) {
	if !slices.ContainsFunc(cells, losesZero) {
		return false, false
	}
	if versionName().MatchString(name) {
		return true, true
	}
	var all []dotted
	for _, cell := range cells {
		if d, ok := parseDotted(cell); ok {
			all = append(all, d)
		}
	}
	if amountName().MatchString(name) || !slices.ContainsFunc(all, func(d dotted) bool { return d.width != all[0].width }) {
		return false, false
	}
	if outlineName().MatchString(name) {
		return true, true
	}
	byCounts := func(a, b dotted) int { return cmp.Or(cmp.Compare(a.major, b.major), cmp.Compare(a.minor, b.minor)) }
	byValue := func(a, b dotted) int { return cmp.Compare(a.value, b.value) }
	return slices.IsSortedFunc(all, byCounts) && !slices.IsSortedFunc(all, byValue), false
}

// numbering spells the rows out only for the rare column that needs their order.
func (c *typer) numbering() (possible, certain bool) {
	if !slices.ContainsFunc(c.Texts, losesZero) {
		return false, false
	}
	return numbering(c.Name, c.firstCells(len(c.Of)))
}

// mayNumber reports whether a column that starts with these cells has to be read as text for numbering or twins to judge it.
func mayNumber(name string, start []string) bool {
	possible, _ := numbering(name, start)
	named := versionName().MatchString(name) || outlineName().MatchString(name)
	_, _, hasTwins := twins(name, start)
	return possible || hasTwins || named && slices.ContainsFunc(start, func(cell string) bool { return strings.Contains(cell, ".") })
}

func (c *typer) refuseNumbering() error {
	return c.flawed(c.errorf(slices.IndexFunc(c.Texts, losesZero), "may be a number, or a label such as a version").
		WithHint(fmt.Sprintf("pass %s or %s", c.as("number"), c.as("text"))))
}

// twins finds two cells such as 1.1 and 1.10, in a column whose name does not say that it holds amounts.
func twins(name string, cells []string) (first, second int, found bool) {
	if !slices.ContainsFunc(cells, losesZero) || amountName().MatchString(name) {
		return 0, 0, false
	}
	seen := map[float64]int{}
	for i, cell := range cells {
		d, ok := parseDotted(cell)
		if !ok {
			continue
		}
		if earlier, ok := seen[d.value]; ok && cells[earlier] != cell {
			return earlier, i, true
		}
		seen[d.value] = i
	}
	return 0, 0, false
}

// noteTwins keeps a column with twins from being a key. It has a value for each text.
func (c *typer) noteTwins(values []float64) {
	if first, second, found := twins(c.Name, c.Texts); found && c.declared() == "" {
		flaw := c.errorf(second, "is the same number as %q, but may be another label", c.Texts[first]).
			WithHint(fmt.Sprintf("pass %s or %s", c.as("number"), c.as("text")))
		c.Origin = &frame.Origin{Twin: &frame.Twin{Value: values[second], Flaw: flaw}}
	}
}

// labelRows turns the row numbers that R and pandas write into labels, which no model takes for a variable.
// Numbers that start again, as after pandas' concat, label nothing and are left out.
func (t *draft) labelRows(h head, o Options) {
	if o.Header != nil && !*o.Header {
		return
	}
	var kept []draftColumn
	for _, c := range t.Columns {
		// Saved a second time, the column has the name that its reader gave it.
		unnamed := c.Name == "column_1" && !slices.Contains(h.names, c.Name) || slices.Contains([]string{"Unnamed: 0", "...1", "rownames"}, c.Name)
		if unnamed && len(t.Columns) > 1 && c.Kind == column.Numbers && o.Types[c.Name] == "" && areRowNumbers(c.Values) {
			if len(slices.Compact(slices.Sorted(slices.Values(c.Values)))) == len(c.Values) {
				c.labelWithNumbers()
			} else if countsFromZero(c.Values) {
				continue
			}
		}
		kept = append(kept, c)
	}
	t.Columns = kept
}

// areRowNumbers reports whether all values are counts, and not all are years.
func areRowNumbers(values []float64) bool {
	return !slices.ContainsFunc(values, func(x float64) bool { return x < 0 || x != math.Trunc(x) || x > maxExact }) &&
		slices.ContainsFunc(values, func(x float64) bool { return x < 1800 || x >= 2200 })
}

func countsFromZero(values []float64) bool {
	for i, x := range values {
		if x != 0 && (i == 0 || x != values[i-1]+1) {
			return false
		}
	}
	return true
}

// labelWithNumbers turns distinct whole numbers into texts.
func (c *draftColumn) labelWithNumbers() {
	c.Texts, c.Of = make([]string, len(c.Values)), make([]int32, len(c.Values))
	for i, x := range c.Values {
		c.Texts[i], c.Of[i] = strconv.FormatInt(int64(x), 10), int32(i)
	}
	c.Kind, c.Values = column.Texts, nil
}
