package dates

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/theory/column"
)

const periodNames = `"day", "weekday", "week", "month", "quarter" or "year"`

var periodsPart = bind.Topic{
	Funcs: []bind.Func{
		bind.NewFunc("add_months(x, n)", "A date, or each of a column, n months later. A day that the month lacks becomes its last.",
			`add_months(date("2024-01-31"), 1)`, addMonths),
		bind.NewFunc("start_of(x, period)",
			`The first day of the "day", "week" (from Monday), "month", "quarter" or "year" in which a date, or each of a column, lies.`,
			`start_of(date("2024-05-17"), "quarter")`, startOf),
		bind.NewFunc("date_range(start, end, step=\"day\")",
			"The dates from start up to and including end, a "+periodNames+" apart.",
			`date_range(date("2024-01-01"), date("2024-03-01"), "month")`, dateRange),
		{
			Signature: "next_dates(x, n, step=None)",
			Doc: "The n dates that follow a column of dates, as for a forecast. The dates must be evenly spaced, " +
				"unless `step` is " + periodNames + ".",
			Example: `next_dates(date(["2024-01-31", "2024-02-29"]), 2)`,
			Do:      nextDates,
		},
	},
}

// monthsLater keeps the day of the month as far as the new month has it, where time.AddDate would spill into the next.
func monthsLater(t time.Time, n int, day int) time.Time {
	year, month, _ := t.Date()
	first := time.Date(year, month+time.Month(n), 1, 0, 0, 0, 0, time.UTC)
	if day > 28 {
		day = min(day, first.AddDate(0, 1, -1).Day())
	}
	const wholeDay = 24 * time.Hour
	return first.Add(time.Duration(day-1)*wholeDay + t.Sub(t.Truncate(wholeDay)))
}

func addMonths(x starlark.Value, n value.Array) (starlark.Value, error) {
	dates, err := value.Seconds(x)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(n.Data, func(n float64) bool { return math.Abs(n) > 120_000 || math.Abs(math.Mod(n, 1)) > 0 }) {
		return nil, errors.New("n must be a whole number of months, within 10,000 years")
	}
	move := func(seconds, n float64) float64 {
		if math.IsNaN(seconds + n) {
			return math.NaN()
		}
		t := frame.Time(seconds)
		return frame.SecondsOf(monthsLater(t, int(n), t.Day()))
	}
	var moved value.Array
	if len(n.Shape) == 0 {
		moved, err = value.AsArray(dates.ByDay(0, func(seconds float64) float64 { return move(seconds, n.Data[0]) }))
	} else {
		moved, err = value.Zip(dates.Array, n, move)
	}
	if err != nil {
		return nil, err
	}
	return value.AsDates(moved, dates.Offsets)
}

// A stride is the distance between evenly spaced dates: so many months, or seconds, or one day from Monday to Friday.
type stride struct {
	months   int
	day      int // of the month, or 31 for its last
	seconds  float64
	weekdays bool
}

var strides = map[string]stride{
	"day": {seconds: 86400}, "weekday": {weekdays: true}, "week": {seconds: 7 * 86400}, "month": {months: 1},
	"quarter": {months: 3}, "year": {months: 12},
}

func strideNamed(name string) (stride, error) {
	s, ok := strides[name]
	if !ok {
		return s, fmt.Errorf("the period must be %s, not %q", periodNames, name)
	}
	return s, nil
}

func (s stride) after(seconds float64) float64 {
	t := frame.Time(seconds)
	switch {
	case s.months > 0:
		return frame.SecondsOf(monthsLater(t, s.months, s.day))
	case s.weekdays:
		return seconds + 86400*[...]float64{1, 1, 1, 1, 1, time.Friday: 3, time.Saturday: 2}[t.Weekday()]
	}
	return seconds + s.seconds
}

// dayOfMonth returns the day on which monthly dates fall, which is 31 if they all end their months.
func dayOfMonth(dates []float64) int {
	day, ends := 1, true
	for _, seconds := range dates {
		t := frame.Time(seconds)
		day, ends = max(day, t.Day()), ends && t.AddDate(0, 0, 1).Day() == 1
	}
	if ends {
		return 31
	}
	return day
}

// strideOf returns the stride that leads from each date to the next.
func strideOf(dates value.Array) (stride, error) {
	x := dates.Data
	if len(x) < 2 {
		return stride{}, value.Hinted("pass step=", "one date shows no spacing")
	}
	first, second := frame.Time(x[0]), frame.Time(x[1])
	months := 12*(second.Year()-first.Year()) + int(second.Month()-first.Month())
	reach := 1
	for _, s := range []stride{{months: months, day: dayOfMonth(x)}, {seconds: x[1] - x[0]}, {weekdays: true}} {
		i := 1
		for i < len(x) && x[i] > x[i-1] && s.after(x[i-1]) == x[i] {
			i++
		}
		reach = max(reach, i)
		if i == len(x) {
			return s, nil
		}
	}
	return stride{}, value.Hinted("sort the rows and fill any gap (date_range and join find them), or pass step=",
		"the dates are not evenly spaced: %s%s follows %s", frame.FormatDate(x[reach]), dates.Origin.At(reach),
		frame.FormatDate(x[reach-1]))
}

func nextDates(x starlark.Value, n int, step string) (starlark.Value, error) {
	dates, err := value.Seconds(x)
	if err = cmp.Or(err, dates.Complete(), value.CheckSize(n)); err != nil {
		return nil, err
	}
	if len(dates.Data) == 0 {
		return nil, errors.New("there are no dates to continue")
	}
	latest := dates.At(0)
	for i := range dates.Data {
		if date := dates.At(i); date.On(latest.Offset) > latest.Clock {
			latest = date
		}
	}
	s, err := strideNamed(step)
	s.day = dayOfMonth(dates.Data)
	if step == "" {
		s, err = strideOf(dates.Array)
	}
	if err != nil && step == "" { // hours stay even across a change of the clocks, where days do not
		steady := value.Array{Origin: dates.Origin}
		for i := range dates.Data {
			steady.Data = append(steady.Data, dates.At(i).On(latest.Offset))
		}
		s, err = strideOf(steady)
	}
	if err != nil {
		return nil, err
	}
	next, last := make([]float64, n), latest.Clock
	for i := range next {
		last = s.after(last)
		next[i] = last
	}
	return value.AsDates(value.Array{Data: next, Shape: []int{n}}, []column.Offset{latest.Offset})
}

func dateRange(start, end value.Date, step string) (value.Column, error) {
	s, err := strideNamed(step)
	if err != nil {
		return nil, err
	}
	s.day = dayOfMonth([]float64{start.Clock, end.Clock})
	if first := frame.Time(start.Clock); s.day < 31 || first.AddDate(0, 0, 1).Day() != 1 {
		s.day = first.Day()
	}
	var dates []float64
	x := start.Clock
	if s.weekdays {
		x = s.after(x - 86400)
	}
	for ; x <= end.Clock; x = s.after(x) {
		dates = append(dates, x)
	}
	return value.Wrap(frame.Dates(dates, nil)), nil
}

func startOf(x starlark.Value, period string) (starlark.Value, error) {
	dates, err := value.Seconds(x)
	s, unknown := strideNamed(period)
	if err = cmp.Or(err, unknown); err != nil {
		return nil, err
	}
	starts, _ := value.AsArray(dates.ByDay(value.WholeDay, s.start))
	return value.AsDates(starts, nil)
}

// start returns the first day of the period in which a date lies.
func (s stride) start(seconds float64) float64 {
	if math.IsNaN(seconds) {
		return seconds
	}
	t := frame.Time(seconds)
	if s.months == 0 { // Truncate counts from 1 January of the year 1, which was a Monday
		return frame.SecondsOf(t.Truncate(time.Duration(max(s.seconds, 86400)) * time.Second))
	}
	year, month, _ := t.Date()
	return frame.SecondsOf(time.Date(year, month-(month-1)%time.Month(s.months), 1, 0, 0, 0, 0, time.UTC))
}

// Next returns the n dates that follow evenly spaced ones.
func Next(x starlark.Value, n int) (starlark.Value, error) { return nextDates(x, n, "") }
