// Package dates makes, writes and moves dates.
package dates

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/lib/columns"
	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/internal/frame/tabular"
	"litreport/internal/large"
	"litreport/theory/column"
)

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Dates",
	Funcs: append([]bind.Func{
		{
			Signature: "date(x, month=None, day=None, order=None)",
			Doc: "A date from a text, or from a year, a month and a day. Columns of those give a column of dates. " +
				"`order` is \"dmy\", \"mdy\" or \"ymd\", for a text such as 01/02/2024. Dates compare with dates, " +
				"differ by days, and move by adding days.",
			Example:   `date("2024-03-01") - date(2024, 2, 1)`,
			Do:        newDate,
			Shortcuts: eval.Shortcuts{Call: oneDate},
		},
		{
			Signature: "format_date(x, pattern)",
			Doc: "A date, or each of a column, as text. The pattern knows %Y, %y, %m, %d, %-m, %-d, %B, %b, %A, %a, %H, " +
				"%M, %S, and %q for the quarter. Names are English.",
			Example: `format_date(date("2024-05-17"), "%-d %B %Y")`,
			Do:      formatDate,
		},
	}, partFuncs()...),
	Params: []bind.Param{
		bind.AcceptPlain(func(v starlark.Value) (value.Date, error) {
			date, ok := v.(value.Date)
			return date, bind.Expect(ok, v, `a date, such as date("2024-01-31")`)
		}),
	},
}.With(periodsPart)

// partFuncs returns year(x), month(x) and their like.
func partFuncs() (funcs []bind.Func) {
	for _, name := range slices.Sorted(maps.Keys(value.DateParts)) {
		doc := "The " + name + " of a date, or of each of a column, as a number."
		if name == "weekday" {
			doc += " Monday is 1 and Sunday 7."
		}
		funcs = append(funcs, bind.NewFunc(name+"(x)", doc, name+`(date("2024-05-17"))`,
			func(x starlark.Value) (starlark.Value, error) { return value.DatePart(x, name) }).With(partOfOne(value.DateParts[name])))
	}
	return funcs
}

func partOfOne(part func(time.Time) int) eval.Shortcut {
	return func(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
		if len(args) == 1 {
			if date, ok := args[0].Object().(value.Date); ok {
				return eval.Int(int64(part(frame.Time(date.Clock)))), true
			}
		}
		return eval.Value{}, false
	}
}

func newDate(x, month, day starlark.Value, order string) (starlark.Value, error) {
	if _, err := value.Seconds(x); err == nil && month == nil {
		return x, nil
	}
	if _, err := value.AsArray(x); err == nil || month != nil {
		one := starlark.Value(starlark.MakeInt(1))
		return dateFromParts(x, cmp.Or(month, one), cmp.Or(day, one))
	}
	parse, err := tabular.DateParser(order)
	if err != nil {
		return nil, err
	}
	const hint = `write it like 2024-01-31, with four digits for the year, or pass order="dmy", "mdy" or "ymd"`
	dates, err := columns.ParseTexts(x, "a date", hint, parse)
	if err != nil {
		return nil, err
	}
	return value.AsDates(dates.Array, dates.Offsets)
}

func dateFromParts(year, month, day starlark.Value) (starlark.Value, error) {
	var outside atomic.Bool
	digits := year // year, month and day side by side, as in 20240131
	for _, part := range []starlark.Value{month, day} {
		var err error
		digits, err = value.Elementwise(digits, part, func(a, b float64) float64 {
			if a < 1 || b < 1 || b > 31 || a > math.Floor(a) || b > math.Floor(b) {
				outside.Store(true)
			}
			return 100*a + b
		})
		if err != nil {
			return nil, err
		}
	}
	dates, _ := value.AsArray(digits)
	for i, x := range dates.Data {
		if math.IsNaN(x) {
			continue
		}
		if outside.Load() {
			return nil, errors.New("the year, month and day must be whole numbers within the calendar")
		}
		y, m, d := int(x)/10000, int(x)/100%100, int(x)%100
		var exists bool
		if dates.Data[i], exists = midnight(y, m, d); !exists {
			return nil, fmt.Errorf("there is no date %04d-%02d-%02d", y, m, d)
		}
	}
	return value.AsDates(dates, nil)
}

func midnight(y, m, d int) (seconds float64, exists bool) {
	t := time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC)
	return frame.SecondsOf(t), y >= 1 && y <= 9999 && m >= 1 && m <= 12 && d >= 1 && (d <= 28 || d <= 31 && t.Day() == d)
}

// oneDate is the shortcut of date("2024-01-31") and date(2024, 1, 31).
func oneDate(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) == 1 {
		text, _ := args[0].Object().(starlark.String)
		t, err := time.Parse(time.DateOnly, string(text))
		return eval.Unbox(value.Date{Clock: frame.SecondsOf(t)}), err == nil && t.Year() > 0
	}
	if len(args) != 3 {
		return eval.Value{}, false
	}
	y, hasYear := args[0].Int()
	m, hasMonth := args[1].Int()
	d, hasDay := args[2].Int()
	seconds, exists := midnight(int(y), int(m), int(d))
	return eval.Unbox(value.Date{Clock: seconds}), hasYear && hasMonth && hasDay && exists
}

var dateDirectives = map[string]string{
	"%Y": "2006", "%y": "06", "%m": "01", "%d": "02", "%-m": "1", "%-d": "2", "%B": "January", "%b": "Jan", "%A": "Monday",
	"%a": "Mon",
	"%H": "15", "%M": "04", "%S": "05", "%%": "%",
}

func strftime(t time.Time, pattern string) (string, error) {
	var text strings.Builder
	for {
		at := strings.IndexByte(pattern, '%')
		if at < 0 {
			return text.String() + pattern, nil
		}
		end := min(at+2, len(pattern))
		if pattern[at:end] == "%-" {
			end = min(at+3, len(pattern))
		}
		text.WriteString(pattern[:at])
		if layout, ok := dateDirectives[pattern[at:end]]; ok {
			text.WriteString(t.Format(layout))
		} else if pattern[at:end] == "%q" {
			fmt.Fprint(&text, value.DateParts["quarter"](t))
		} else {
			return "", fmt.Errorf("the pattern has %q, which is unknown", pattern[at:end])
		}
		pattern = pattern[end:]
	}
}

func formatDate(x starlark.Value, pattern string) (starlark.Value, error) {
	dates, err := value.Seconds(x)
	if err != nil {
		return nil, err
	}
	if !strings.ContainsAny(pattern, "HMS") { // so all times of a day are written alike
		dates.Data = large.Clone(dates.Data)
		for i, clock := range dates.Data {
			dates.Data[i] = math.Floor(math.Round(clock*1e6)/1e6/frame.SecondsPerDay) * frame.SecondsPerDay
		}
	}
	of, firsts := column.Distinct(column.Column{Values: dates.Data}.Classes())
	texts := make([]string, len(firsts))
	for k, row := range firsts {
		if math.IsNaN(dates.Data[row]) {
			continue
		}
		if texts[k], err = strftime(frame.Time(dates.Data[row]), pattern); err != nil {
			return nil, err
		}
	}
	written := value.Wrap(frame.Column{Column: column.Spread(column.OfTexts("", texts), of), Origin: dates.Origin})
	if len(dates.Shape) == 0 {
		return written.Index(0), nil
	}
	return written, nil
}
