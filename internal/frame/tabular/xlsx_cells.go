package tabular

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"litreport/internal/xlsx"
)

// noValue stands for a formula that was saved without its value.
const noValue = "#UNCOMPUTED"

// A look is what a number format says about its number.
type look uint8

const (
	amount     look = iota
	percentage      // an amount too
	day             // with or without a time
	instant         // a day with fractions of a second
	duration        // [h]:mm
	shown           // a time of day, or digits padded with zeros: the text that is shown is the value
)

var (
	formatLiterals = lazyPattern(`(?i)"[^"]*"|\[[^\]]*\]|[\\_*].|general|e[+-]|am/pm`)
	elapsedTime    = lazyPattern(`(?i)\[(h+|m+|s+)\]`)
)

func lookOf(format string) look {
	if elapsedTime().MatchString(format) {
		return duration
	}
	code := strings.ToLower(formatLiterals().ReplaceAllString(format, ""))
	fine := strings.Contains(code, "s.0")
	switch {
	case strings.Contains(code, "%"):
		return percentage
	case strings.HasPrefix(code, "00") && strings.Trim(code, "0-") == "":
		return shown
	case strings.ContainsAny(code, "#0") && !fine:
		return amount // the letters in 0.00 USD are no parts of a date
	case strings.ContainsAny(code, "yd") && fine:
		return instant
	case strings.ContainsAny(code, "yd"):
		return day
	case strings.ContainsAny(code, "hs"):
		return shown
	case strings.Contains(code, "m"):
		return day
	}
	return amount
}

// A style is what matters of a cell's: its number format.
type style struct {
	look   look
	format *xlsx.Format
}

func stylesOf(formats []string) []style {
	styles, known := make([]style, len(formats)), map[string]style{}
	for i, code := range formats {
		if _, ok := known[code]; !ok {
			known[code] = style{lookOf(code), new(xlsx.ParseFormat(code))}
		}
		styles[i] = known[code]
	}
	return styles
}

func (w *workbook) lookOf(c *xlsx.Cell) look {
	if c.Style >= len(w.styles) {
		return amount
	}
	return w.styles[c.Style].look
}

// spell returns a cell as a CSV file would best spell it.
func (w *workbook) spell(c *xlsx.Cell) (string, error) {
	switch {
	case c.Formula && c.Value == "" && (c.Kind != xlsx.FormulaText || !c.HasValue):
		return noValue, nil
	case c.Value == "" || c.Kind == xlsx.SharedText:
		return c.Value, nil
	case c.Kind == xlsx.Boolean:
		return strings.ToUpper(strconv.FormatBool(c.Value == "1" || c.Value == "true")), nil
	}
	stored, l := tidy(c.Value), w.lookOf(c)
	isAmount := (l == amount || l == percentage) && !w.options.Text
	if c.Kind != xlsx.Number || isAmount && consistsOf(stored, func(c byte) bool { return c|0x20 != 'e' }) {
		return stored, nil
	}
	x, err := strconv.ParseFloat(stored, 64)
	switch {
	case err != nil:
		return stored, nil //nolint:nilerr // the column's other cells decide what to make of it
	case isAmount:
		return strconv.FormatFloat(x, 'e', -1, 64), nil // with a signed exponent, it is no code
	case l == shown || w.options.Text:
		return w.show(x, c.Style), nil
	case l == duration:
		const millisecondsPerHour = 3_600_000
		return strconv.FormatFloat(math.Round(x*24*millisecondsPerHour)/millisecondsPerHour, 'f', -1, 64), nil
	case w.days[x] != "":
		return w.days[x], nil
	}
	spelt, err := w.spellDay(x, l)
	if x == math.Trunc(x) {
		w.days[x] = spelt
	}
	return spelt, err
}

func (w *workbook) show(x float64, style int) string {
	if style >= len(w.styles) || style == 0 && w.Formats[0] == "General" {
		return xlsx.Plain(x)
	}
	return cmp.Or(tidy(w.styles[style].format.Show(x, w.From1904)), xlsx.Plain(x))
}

// An earlyDay is the serial number of a day before 1900. Excel has none, and other programs count them in two ways.
type earlyDay float64

func (d earlyDay) Error() string {
	first := (math.Floor(float64(d)) - xlsx.SerialOf1970 + 1) * secondsPerDay
	return fmt.Sprintf("may be %s or %s", inWords(first), inWords(first-secondsPerDay))
}

func (w *workbook) spellDay(serial float64, l look) (string, error) {
	// Excel counts a 29 February 1900 that never was, so the days before it are one off.
	const leapDay = 60
	switch zero := w.options.DayZero; {
	case math.Abs(serial) > 3e6 || math.IsNaN(serial):
		return strconv.FormatFloat(serial, 'g', -1, 64), nil
	case w.From1904:
		serial += xlsx.DaysTo1904
	case serial >= leapDay+1 || zero == "1899-12-30":
	case serial >= leapDay:
		return "1900-02-29", nil
	case serial >= 1 || zero == "1899-12-31":
		serial++
	case serial >= 0:
		return "1900-01-00", nil // as Excel shows an empty cell that a formula has copied
	case w.Creator != "openpyxl":
		return "", earlyDay(serial)
	}
	moment := time.UnixMilli(int64(math.Round((serial - xlsx.SerialOf1970) * secondsPerDay * 1000))).UTC()
	if l != instant {
		moment = moment.Round(time.Second)
	}
	spelt := strings.TrimSuffix(moment.Format(time.RFC3339Nano), "Z") // a layout for which Format has a quick way
	return strings.Replace(strings.TrimSuffix(spelt, "T00:00:00"), "T", " ", 1), nil
}
