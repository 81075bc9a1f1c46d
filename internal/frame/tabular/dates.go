package tabular

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"litreport/internal/xlsx"
	"litreport/theory/column"
)

const secondsPerDay = 86400

var dateOrders = []string{"dmy", "mdy", "ymd"}

// dateLayouts holds the layouts for each order, and under "" those that can be read in one way only.
var dateLayouts = sync.OnceValue(func() map[string][]string {
	certain := append(withTimes(
		"2006-1-2", "2006/1/2", "2006.1.2", "2006年1月2日", "2006년 1월 2일", "2 Jan 2006", "2-Jan-2006", "2-Jan-06",
		"2Jan2006", "Jan 2, 2006", "Jan 2 2006", "Monday, Jan 2, 2006", "Mon, 2 Jan 2006",
		"2 Jan 06", "2. Jan 2006", "2/Jan/2006", "2006-Jan-2", "Mon Jan 2 2006", "2006. 1. 2."),
		"2006-1", "2006/1", "2006M01", "2006年1月", "Jan 2006", "Jan-2006", "2006 Jan", "2006-Jan", "1/2006", "01-2006", "01.2006", "2006-M01")
	return map[string][]string{
		"":    certain,
		"dmy": slices.Concat(certain, withTimes("2.1.2006", "2.1.2006,", "2. 1. 2006", "2/1/2006,", "2/1/2006", "2-1-2006", "2/1/06", "02.01.06", "02-01-06")),
		"mdy": slices.Concat(certain, withTimes("1/2/2006", "1/2/2006,", "1-2-2006", "1/2/06", "01-02-06")),
		"ymd": slices.Concat(certain, withTimes("06/1/2", "06-01-02")),
	}
})

func withTimes(days ...string) []string {
	layouts := slices.Clone(days)
	for _, day := range days {
		clocks := []string{" 15:04:05", " 15:04", " 3:04:05 PM", " 3:04 PM"}
		if day == "2006-1-2" {
			clocks = append(clocks, "T15:04:05", "T15:04")
		}
		for _, clock := range clocks {
			layouts = append(layouts, day+clock, day+clock+"Z07:00")
			if day == "2006-1-2" {
				layouts = append(layouts, day+clock+"Z0700", day+clock+"Z07", day+clock+" Z0700", day+clock+" Z07:00", day+clock+" UTC")
			}
		}
	}
	return layouts
}

// A moment is a date as it is written.
type moment struct {
	clock     time.Time // the day and the time of day, as if in UTC
	offset    column.Offset
	shortYear bool // the year has two digits, and stands between 1969 and 2068 for now
}

func parseMoment(layout, text string) (moment, bool) {
	t, err := time.ParseInLocation(layout, text, time.UTC)
	if err != nil {
		return moment{}, false
	}
	_, offset := t.Zone()
	return moment{
		clock:     t.UTC().Add(time.Duration(offset) * time.Second),
		offset:    column.Offset{Seconds: int32(offset), Known: strings.Contains(layout, "Z07") || strings.HasSuffix(layout, "UTC")},
		shortYear: !strings.Contains(layout, "2006"),
	}, true
}

// firstDoubtfulYear is where Excel, which reads two-digit years from 1930 on, and POSIX, from 1969 on, start to disagree.
const firstDoubtfulYear = 2030

// A dateReader reads dates in one order of day, month and year. It tries first the layout that fitted last.
type dateReader struct {
	layouts []string
	last    atomic.Int32 // since the processors may share a reader
}

func newDateReader(order string) *dateReader { return &dateReader{layouts: dateLayouts()[order]} }

func (r *dateReader) read(cell string) (moment, bool) {
	if m, ok := isoMoment(cell); ok {
		return m, true
	}
	if len(cell) < 6 || len(cell) > 60 || !strings.ContainsAny(cell, "0123456789０１２") {
		return moment{}, false
	}
	cell = firstMonthOfQuarter(shortenMonth(strings.ToUpper(norm.NFKC.String(cell))))
	last := int(r.last.Load())
	for n := range r.layouts {
		i := (last + n) % len(r.layouts)
		if m, ok := parseMoment(r.layouts[i], cell); ok {
			if i != last {
				r.last.Store(int32(i))
			}
			return m, true
		}
	}
	return moment{}, false
}

// isoMoment reads 2024-01-31, with or without a time such as 23:59:59, five times as fast as the layouts do.
// That counts for time stamps, which seldom repeat.
func isoMoment(cell string) (moment, bool) {
	const shape = "0000-00-00 00:00:00"
	if len(cell) != len(time.DateOnly) && len(cell) != len(shape) {
		return moment{}, false
	}
	var parts [6]int
	part := 0
	for i := range len(cell) {
		switch c := cell[i]; {
		case shape[i] == '0' && isDigit(c):
			parts[part] = 10*parts[part] + int(c-'0')
		case shape[i] == c, shape[i] == ' ' && c == 'T':
			part++
		default:
			return moment{}, false
		}
	}
	clock := time.Date(parts[0], time.Month(parts[1]), parts[2], parts[3], parts[4], parts[5], 0, time.UTC)
	_, month, day := clock.Date()
	return moment{clock: clock}, int(month) == parts[1] && day == parts[2] && parts[3] < 24 && parts[4] < 60 && parts[5] < 60
}

// monthNames maps the English, German and French names of the months, whole and short, to the layouts' "Jan".
var monthNames = sync.OnceValue(func() map[string]string {
	short := map[string]string{}
	for _, month := range []string{
		"JAN JANUARY JANUAR JÄNNER JANVIER JANV", "FEB FEBRUARY FEBRUAR FÉVRIER FÉVR", "MAR MARCH MÄRZ MÄR MRZ MARS", "APR APRIL AVRIL AVR",
		"MAY MAI", "JUN JUNE JUNI JUIN", "JUL JULY JULI JUILLET JUIL", "AUG AUGUST AOÛT", "SEP SEPT SEPTEMBER SEPTEMBRE",
		"OCT OCTOBER OKTOBER OKT OCTOBRE", "NOV NOVEMBER NOVEMBRE", "DEC DECEMBER DEZEMBER DEZ DÉCEMBRE DÉC",
	} {
		for name := range strings.FieldsSeq(month) {
			short[name] = month[:3]
		}
	}
	return short
})

// shortenMonth respells the month in an upper-case date with three English letters and no full stop.
func shortenMonth(cell string) string {
	for word := range strings.FieldsFuncSeq(cell, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if short, ok := monthNames()[word]; ok {
			before, after, _ := strings.Cut(cell, word)
			return before + short + strings.TrimPrefix(after, ".")
		}
	}
	return cell
}

// isDottedMonth reports whether a cell is like 01.2024, where the zero shows that it is no number.
func isDottedMonth(cell string) bool {
	return len(cell) == 7 && cell[0] == '0' && isDigit(cell[1]) && cell[2] == '.' && isYear(cell[3:])
}

// spansYears reports whether the column holds seasons or financial years, such as 2010-11 and 2011-12, and not months.
func (c *typer) spansYears() bool {
	isSpan := func(cell string) bool {
		year, _ := strconv.Atoi(cell[:min(4, len(cell))])
		return len(cell) == 7 && cell[5:] == fmt.Sprintf("%02d", (year+1)%100)
	}
	return !slices.ContainsFunc(c.Texts, func(cell string) bool { return !c.absent(cell) && !isSpan(cell) })
}

// firstMonthOfQuarter turns 2024Q2, 2024-Q2 and Q2 2024 into 2024-04, and leaves all else alone.
func firstMonthOfQuarter(cell string) string {
	before, after, _ := strings.Cut(cell, "Q")
	if after == "" || after[0] < '1' || after[0] > '4' {
		return cell
	}
	if year := strings.Trim(before+after[1:], " -/"); len(year) == 4 && allDigits(year) {
		return year + [...]string{"-01", "-04", "-07", "-10"}[after[0]-'1']
	}
	return cell
}

// DateParser returns a function that reads dates in the order "dmy", "mdy" or "ymd". For the order "" it reads only
// those whose spelling leaves no doubt. In no order does it read a year whose century is in doubt.
func DateParser(order string) (func(text string) (seconds float64, offset column.Offset, ok bool), error) {
	reader := newDateReader(order)
	return func(text string) (float64, column.Offset, bool) {
		m, ok := reader.read(text)
		return seconds(m.clock), m.offset, ok && (!m.shortYear || m.clock.Year() < firstDoubtfulYear)
	}, Options{Dates: order}.check()
}

// seconds returns a time as a column of dates holds it.
func seconds(t time.Time) float64 { return float64(t.Unix()) + float64(t.Nanosecond())/1e9 }

func isDate(cell string) bool {
	return slices.ContainsFunc(dateOrders, func(order string) bool {
		_, ok := newDateReader(order).read(cell)
		return ok
	})
}

const shortMonth = "Jan-06"

// declaredDate reads what counts as a date only when the author says so: 2024, 202401, 20240131, Jan-24,
// or a spreadsheet's serial number.
func declaredDate(cell string, from1904 bool) (moment, bool) {
	if m, ok := parseMoment(shortMonth, shortenMonth(strings.ToUpper(cell))); ok {
		return m, true
	}
	if layout := map[int]string{4: "2006", 6: "200601", 8: "20060102"}[len(cell)]; layout != "" && allDigits(cell) {
		return parseMoment(layout, cell)
	}
	days, ok := plainCell([]byte(cell), '.')
	if !ok || days < 10_000 || days >= 100_000 {
		return moment{}, false
	}
	if from1904 {
		days += xlsx.DaysTo1904
	}
	return moment{clock: time.Unix(int64(math.Round((days-xlsx.SerialOf1970)*secondsPerDay)), 0).UTC()}, true
}

// startsWithDates reports whether at least half of the column's first values are dates.
func (c *typer) startsWithDates() bool {
	const enough = 12
	dates, seen := 0, 0
	for row := range c.Of {
		cell := c.cell(row)
		if c.absent(cell) {
			continue
		}
		if isDate(cell) {
			dates++
		}
		if seen++; seen == enough {
			break
		}
	}
	return dates > 0 && 2*dates >= seen
}

// readDates reads the column in the one order of day, month and year that fits all of it.
func (c *typer) readDates() error {
	orders := dateOrders
	if c.options.Dates != "" {
		orders = []string{c.options.Dates}
	}
	var best dateReading
	for _, order := range append([]string{""}, orders...) {
		reading := c.datesUntilBad(order)
		if len(reading.values) > len(best.values) {
			best = reading
		} else if len(reading.values) == len(c.Texts) {
			for i, x := range reading.values {
				if x != best.values[i] && !math.IsNaN(x) {
					return c.errorf(i, "may be %s or %s", inWords(best.values[i]), inWords(x)).
						WithHint(fmt.Sprintf("pass dates=%q for the first or dates=%q for the second, or %s", best.order, order, c.as("text")))
				}
			}
		}
		if len(best.values) == len(c.Texts) && best.order == "" {
			break
		}
	}
	if len(best.values) < len(c.Texts) {
		return c.badCell(len(best.values), "a date like the others")
	}
	if err := c.checkCentury(best); err != nil {
		return err
	}
	if column.KnownOffsets(best.offsets) != nil {
		c.Offsets = column.Pick(best.offsets, c.Of, column.Offset{})
	}
	c.become(column.Dates, best.values)
	return nil
}

// A dateReading is the texts of a column read in one order, up to the first that does not fit.
type dateReading struct {
	order   string
	values  []float64
	offsets []column.Offset
	// earliest and latest are the extreme two-digit years, or 0, and latestText has the latter.
	earliest, latest, latestText int
}

func (c *typer) datesUntilBad(order string) dateReading {
	reader, declared := newDateReader(order), c.declared() == "date"
	r := dateReading{order: order, values: make([]float64, 0, len(c.Texts)), offsets: make([]column.Offset, 0, len(c.Texts))}
	for i, cell := range c.Texts {
		if c.absent(cell) {
			r.values, r.offsets = append(r.values, math.NaN()), append(r.offsets, column.Offset{})
			continue
		}
		m, ok := moment{}, false
		if declared {
			m, ok = declaredDate(cell, c.options.from1904)
		}
		if !ok {
			m, ok = reader.read(cell)
		}
		if ok && m.shortYear && c.options.FirstYear != 0 {
			m, ok = m.within(c.options.FirstYear)
		}
		if !ok {
			break
		}
		r.add(i, m, c.options.Times)
	}
	return r
}

func (r *dateReading) add(text int, m moment, times string) {
	x := seconds(m.clock)
	switch times {
	case "utc":
		x, m.offset.Seconds = x-float64(m.offset.Seconds), 0
	case "local":
		m.offset = column.Offset{}
	}
	r.values, r.offsets = append(r.values, x), append(r.offsets, m.offset)
	if !m.shortYear {
		return
	}
	year := m.clock.Year()
	if r.earliest = min(cmp.Or(r.earliest, year), year); year > r.latest {
		r.latest, r.latestText = year, text
	}
}

// within moves a two-digit year into the hundred years from first on, unless the day is not in that year.
func (m moment) within(first int) (moment, bool) {
	year := first + ((m.clock.Year()-first)%100+100)%100
	moved := m.clock.AddDate(year-m.clock.Year(), 0, 0)
	exists := moved.Day() == m.clock.Day()
	m.clock, m.shortYear = moved, false
	return m, exists
}

var birthName = lazyPattern(`(?i)birth|born|(^|[\W_])dob($|[\W_])|geburt|naissance|nacimiento|生年`)

// checkCentury refuses a two-digit year that may be of either century. It does not ask the clock, so that a report stays the same.
func (c *typer) checkCentury(r dateReading) error {
	bornLongAgo := r.latest >= 2020 && r.earliest < 2000 && birthName().MatchString(c.Name)
	if r.latest < firstDoubtfulYear && !bornLongAgo {
		return nil
	}
	return c.errorf(r.latestText, "may be in %d or in %d", r.latest-100, r.latest).
		WithHint(fmt.Sprintf("first_year=%d reads two-digit years as %[1]d to %d, and first_year=2000 as 2000 to 2099",
			min(1930, r.latest-100), min(1930, r.latest-100)+99))
}

func inWords(date float64) string {
	return time.Unix(int64(date), 0).UTC().Format("2 January 2006")
}
