package tabular

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// sampleSize is the number of records from which the layout of a file is worked out.
const sampleSize = 1000

// A record is one row of a file, cut into tidied cells.
type record struct {
	line  int
	cells []string
}

func (r record) count(is func(string) bool) int {
	n := 0
	for _, cell := range r.cells {
		if is(cell) {
			n++
		}
	}
	return n
}

func (r record) filled() int { return r.count(isFilled) }

// first returns the first cell that is not empty.
func (r record) first() string { return cmp.Or(r.cells...) }

// width returns the number of cells up to the last that is not empty.
func (r record) width() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

func (r record) isComment() bool {
	return strings.HasPrefix(r.first(), "# ") || strings.HasPrefix(r.first(), "#") && r.filled() == 1
}

// holdsData reports whether a record has a number or a date that is unlikely as the name of a column.
// Wide tables name their columns by years or dates, after a first column of labels.
func (r record) holdsData() bool {
	first := r.first()
	if r.filled() > 1 && r.count(isYear) == r.filled() && slices.IsSorted(r.cells[:r.width()]) {
		return false
	}
	if len(r.cells) > 0 && r.cells[0] != "" && (isNumber(first) || isDate(first)) {
		return true
	}
	return r.count(func(cell string) bool { return isNumber(cell) && !isYear(cell) }) > 0
}

func (r record) hasNumber() bool { return slices.ContainsFunc(r.cells, isNumber) }

// namesAboveNumbers reports whether rows start as most tables do.
func namesAboveNumbers(rows []record) bool {
	return len(rows) > 1 && rows[1].hasNumber() && !rows[0].holdsData()
}

func isFilled(cell string) bool { return cell != "" }

func isNumber(cell string) bool { return parseNumber(cell).bare() }

func isYear(cell string) bool {
	return len(cell) == 4 && allDigits(cell) && cell >= "1800" && cell < "2200"
}

// commonest returns the most frequent positive size among records, the greatest if several are, and its frequency.
func commonest(records []record, size func(record) int) (best, frequency int) {
	counts := map[int]int{}
	for _, r := range records {
		if r.filled() > 0 && !r.isComment() {
			n := size(r)
			if counts[n]++; counts[n] > frequency || counts[n] == frequency && n > best {
				best, frequency = n, counts[n]
			}
		}
	}
	return best, frequency
}

// A head is what the first records say about a table.
type head struct {
	names []string // "" where the header has none
	// lastLine is the line on which the record above the data starts, or 0.
	lastLine int
	body     []record // the rest of the sample
}

// column returns the sampled cells of column j.
func (h head) column(j int) []string {
	var cells []string
	for _, r := range h.body {
		if j < len(r.cells) {
			cells = append(cells, r.cells[j])
		}
	}
	return cells
}

// single reports whether the table has one column, in which case an empty line is a missing value.
func (h head) single() bool {
	used := 0
	for j, name := range h.names {
		if name != "" || slices.ContainsFunc(h.body, func(r record) bool { return j < len(r.cells) && r.cells[j] != "" }) {
			used++
		}
	}
	return used == 1
}

// findHead finds the header among the first records of a file.
func (t *draft) findHead(records []record, o Options) (head, error) {
	rows := slices.DeleteFunc(slices.Clone(records), func(r record) bool {
		return r.filled() == 0 || o.Skip != nil && r.line <= *o.Skip || slices.Contains(o.SkipLines, r.line)
	})
	if len(rows) == 0 {
		return head{}, t.Source.errorf(0, "there is no table in it")
	}
	at := 0
	if o.Skip == nil {
		at = belowTitles(rows, o.Header == nil || *o.Header)
	}
	top := rows[at]
	if len(top.cells) > MaxColumns {
		return head{}, t.Source.errorf(top.line, "there are more columns than the limit of %d", MaxColumns)
	}
	t.doubtTitles(rows[:at], rows[at:])
	h := head{names: slices.Clone(top.cells), lastLine: top.line, body: rows[at+1:]}
	if o.Header != nil && !*o.Header {
		h = head{names: make([]string, len(top.cells)), lastLine: top.line - 1, body: rows[at:]}
	} else if o.Header == nil && !o.Text && top.holdsData() {
		return head{}, t.Source.errorf(top.line, "%q looks like data, not like the names of columns", excerpt(strings.Join(top.cells, ", "))).
			WithHint("pass header=False if the file has no header, or header=True if these are the names")
	}
	width := top.width()
	for _, r := range h.body {
		width = max(width, min(r.width(), len(top.cells)))
	}
	h.names = h.names[:width]
	return h, t.checkUnits(h, o)
}

// belowTitles returns the index of the first row of the table itself. Titles and notes fill fewer cells than its rows.
func belowTitles(rows []record, hasHeader bool) int {
	full, _ := commonest(rows, record.filled)
	// Titles may outnumber the rows of a short table.
	numeric, _ := commonest(slices.DeleteFunc(slices.Clone(rows), func(r record) bool { return !r.hasNumber() }), record.filled)
	full = max(full, numeric)
	at := max(0, slices.IndexFunc(rows, func(r record) bool {
		return !r.isComment() && r.filled() >= full && (r.filled() > 1 || full == 1)
	}))
	if !hasHeader {
		return at
	}
	if at > 0 {
		above, row := rows[at-1], rows[at]
		lacksName := above.filled() == row.filled()-1 && above.width() == row.width() && (above.cells[0] == "" || numeric == 0)
		if lacksName || row.holdsData() && (above.filled() > 1 || full == 1 || len(above.cells) > 1 && above.line == row.line-1) {
			return at - 1
		}
	}
	// A title can be as wide as a narrow table. Then an empty line sets it off, and names stand above the first data.
	for next := at + 1; next+1 < len(rows) && !rows[next].holdsData(); next++ {
		names := rows[next]
		if names.line > rows[next-1].line+1 && names.count(meansNoNumber) == len(names.cells)-names.filled() &&
			names.filled() >= full && rows[next+1].holdsData() {
			return next
		}
	}
	return at
}

// checkUnits refuses a row of units, or a second row of names, between the header and the numbers.
func (t *draft) checkUnits(h head, o Options) error {
	if o.SkipLines != nil || o.Text || len(h.body) < 2 {
		return nil
	}
	row, below := h.body[0], h.body[1:min(len(h.body), 6)]
	if row.holdsData() || row.count(isDate) > 0 || row.hasNumber() && labelOf(row.first()) > hint {
		return nil
	}
	var units []string
	for j, cell := range row.cells {
		if !meansMissing(cell) && cell != noValue && !slices.Contains(o.Missing, cell) && holdsOnlyData(below, j) {
			units = append(units, cell)
		}
	}
	words := slices.DeleteFunc(slices.Clone(units), meansNoNumber)
	if len(words) == 0 || strings.ContainsAny(strings.Join(units, ""), "0123456789") {
		return nil
	}
	return t.Source.errorf(row.line, "%q stands between the header and the numbers, like a unit or a second header", excerpt(words[0])).
		WithHint(fmt.Sprintf("skip_lines=[%d] leaves the line out, skip=%d makes it the header, missing=[%q] reads it as missing, and skip_lines=[] keeps it as data",
			row.line, row.line-1, excerpt(words[0])))
}

// holdsOnlyData reports whether column j has numbers or dates, and nothing else but missing values.
func holdsOnlyData(rows []record, j int) bool {
	found := false
	for _, r := range rows {
		if j < len(r.cells) && !meansNoNumber(r.cells[j]) {
			if found = isNumber(r.cells[j]) || isDate(r.cells[j]); !found {
				break
			}
		}
	}
	return found
}

// nameColumns drops the columns that have neither name nor values, and gives the rest distinct names.
func (t *draft) nameColumns(headerLine int) {
	t.Columns = slices.DeleteFunc(t.Columns, func(c draftColumn) bool { return c.Name == "" && c.isEmpty() })
	written, given := map[string]bool{}, map[string]int{}
	for _, c := range t.Columns {
		written[c.Name] = true
	}
	for j := range t.Columns {
		c := &t.Columns[j]
		base := cmp.Or(oneLine(c.Name), "column_"+strconv.Itoa(j+1))
		name := base
		for given[name] > 0 || name != c.Name && written[name] {
			given[base] = max(given[base], 1) + 1
			name = base + "_" + strconv.Itoa(given[base])
		}
		if name != base && c.Name != "" {
			t.warn(t.Source.errorf(headerLine, "the name %q repeats, so column %d is called %q", excerpt(base), j+1, excerpt(name)))
		}
		c.Name, given[name] = name, 1
	}
}

// oneLine joins the lines of a name that was wrapped inside its cell.
func oneLine(name string) string { return strings.ReplaceAll(name, "\n", " ") }
