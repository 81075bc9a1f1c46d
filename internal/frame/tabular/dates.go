package tabular

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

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

// A dateReader reads dates in one order of day, month and year. It tries first the layout that fitted last.
type dateReader struct {
	layouts []string
	last    int
}

func newDateReader(order string) *dateReader { return &dateReader{layouts: dateLayouts()[order]} }

func (r *dateReader) read(cell string) (float64, bool) {
	if len(cell) < 6 || len(cell) > 60 || !strings.ContainsAny(cell, "0123456789０１２") {
		return 0, false
	}
	cell = firstMonthOfQuarter(shortenMonth(strings.ToUpper(norm.NFKC.String(cell))))
	for n := range r.layouts {
		i := (r.last + n) % len(r.layouts)
		if t, err := time.Parse(r.layouts[i], cell); err == nil {
			r.last = i
			return seconds(t), true
		}
	}
	return 0, false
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
// those whose spelling leaves no doubt.
func DateParser(order string) (func(text string) (seconds float64, ok bool), error) {
	return newDateReader(order).read, Options{Dates: order}.check()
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
func declaredDate(cell string) (float64, bool) {
	if t, err := time.Parse(shortMonth, shortenMonth(strings.ToUpper(cell))); err == nil {
		return seconds(t), true
	}
	if layout := map[int]string{4: "2006", 6: "200601", 8: "20060102"}[len(cell)]; layout != "" && allDigits(cell) {
		t, err := time.Parse(layout, cell)
		return seconds(t), err == nil
	}
	const serialOf1970 = 25569
	days, ok := plainCell([]byte(cell), '.')
	return math.Round((days - serialOf1970) * 86400), ok && days >= 10_000 && days < 100_000
}

// startsWithDates reports whether at least half of the column's first values are dates.
func (c *typer) startsWithDates() bool {
	const enough = 12
	dates, seen := 0, 0
	for _, cell := range c.Texts {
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
	var best []float64
	bestOrder := ""
	for _, order := range append([]string{""}, orders...) {
		values := c.datesUntilBad(order)
		if len(values) > len(best) {
			best, bestOrder = values, order
		} else if len(values) == len(c.Texts) {
			for i, x := range values {
				if x != best[i] && !math.IsNaN(x) {
					return c.errorf(i, "may be %s or %s", inWords(best[i]), inWords(x)).
						WithHint(fmt.Sprintf("pass dates=%q for the first or dates=%q for the second, or %s", bestOrder, order, c.as("text")))
				}
			}
		}
		if len(best) == len(c.Texts) && bestOrder == "" {
			break
		}
	}
	if len(best) < len(c.Texts) {
		return c.badCell(len(best), "a date like the others")
	}
	c.Kind, c.Numbers, c.Texts = Dates, best, nil
	return nil
}

func (c *typer) datesUntilBad(order string) []float64 {
	reader, declared := newDateReader(order), c.declared() == "date"
	var values []float64
	for _, cell := range c.Texts {
		x, ok := math.NaN(), c.absent(cell)
		if !ok && declared {
			x, ok = declaredDate(cell)
		}
		if !ok {
			if x, ok = reader.read(cell); !ok {
				break
			}
		}
		values = append(values, x)
	}
	return values
}

func inWords(date float64) string {
	return time.Unix(int64(date), 0).UTC().Format("2 January 2006")
}
