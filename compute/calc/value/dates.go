package value

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/internal/frame"
)

// A Date is a day or a moment, as seconds since 1970 in UTC.
type Date float64

// Dates is a column of dates. Its Values are the coordinates of a figure's axis of dates.
type Dates struct{ wrapper }

// NewDates wraps seconds since 1970, which nobody may change afterwards.
func NewDates(seconds []float64, origin *frame.Origin) *Dates {
	return &Dates{wrapper{Column: frame.Dates(seconds).From(origin)}}
}

func init() { Register("date", func(seconds float64) starlark.Value { return Date(seconds) }) }

// Time returns the date to the nearest microsecond.
func (d Date) Time() time.Time { return frame.Time(float64(d)) }

// DateOf returns t as a date.
func DateOf(t time.Time) Date { return Date(float64(t.UnixMicro()) / 1e6) }

func (d Date) String() string        { return frame.FormatDate(float64(d)) }
func (d Date) Stored() (string, any) { return "date", float64(d) }
func (d Date) Type() string          { return "date" }
func (d Date) Freeze()               {}
func (d Date) Truth() starlark.Bool  { return true }
func (d Date) Hash() (uint32, error) { return starlark.Float(d).Hash() }

func (d Date) Cmp(other starlark.Value, _ int) (int, error) { return cmp.Compare(d, other.(Date)), nil }

func (d Date) Compare(op syntax.Token, other starlark.Value) (starlark.Value, error) {
	return compareDates(op, d, other)
}

func (d Date) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	return dateArithmetic(op, d, other, side)
}

func (d *Dates) Type() string { return "dates" }

func (d *Dates) Has(element starlark.Value) (bool, error) {
	date, ok := element.(Date)
	if !ok {
		return false, notADate(element)
	}
	return slices.Contains(d.Values, float64(date)), nil
}

// Numbers explains why dates cannot be computed with.
func (d *Dates) Numbers() (*Vector, error) {
	return nil, Hinted(`subtract a date to count days, as in x - x[0], or take year(x)`, "got dates, want numbers")
}

func (d *Dates) Compare(op syntax.Token, other starlark.Value) (starlark.Value, error) {
	return compareDates(op, d, other)
}

func (d *Dates) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	return dateArithmetic(op, d, other, side)
}

// Seconds views a date, or a sequence of dates, as seconds since 1970.
func Seconds(v starlark.Value) (Array, error) {
	if date, ok := v.(Date); ok {
		return Array{Data: []float64{float64(date)}}, nil
	}
	column, _ := AsColumn(v)
	if dates, ok := column.(*Dates); ok {
		return Array{Data: dates.Values, Shape: []int{dates.Len()}, Origin: dates.Origin}, nil
	}
	return Array{}, notADate(v)
}

// AsDates is the reverse of Seconds. It refuses a date outside the years 1 to 9999.
func AsDates(seconds Array) (starlark.Value, error) {
	const first, last = -62135596800, 253402300799
	switch {
	case len(seconds.Shape) > 1:
		return nil, fmt.Errorf("dates cannot form %s", seconds)
	case slices.ContainsFunc(seconds.Data, func(x float64) bool { return x < first || x > last }):
		return nil, fmt.Errorf("a date must lie in the years 1 to 9999")
	}
	dates := NewDates(seconds.Data, seconds.Origin)
	if len(seconds.Shape) == 0 {
		return dates.Index(0), nil
	}
	return dates, nil
}

func notADate(v starlark.Value) error {
	switch v := v.(type) {
	case starlark.String:
		return Hinted(fmt.Sprintf("write date(%s)", v), "cannot compare or combine a date with the text %s", v)
	case *Texts:
		return v.Refuse(Hinted("convert them with date(…)", "got texts, want dates"))
	}
	return Hinted(`write a date as date("2024-01-31"), or take the year of one with year(…)`, "got %s, want a date or dates", v.Type())
}

func compareDates(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	a, _ := Seconds(x)
	b, err := Seconds(y)
	if err != nil {
		return nil, err
	}
	return Compare(op, a.With(a.Data), b.With(b.Data))
}

// dateArithmetic counts in days: the difference of two dates is a number, and a date moves by a number.
func dateArithmetic(op syntax.Token, self, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	dates, _ := Seconds(self)
	if second, err := Seconds(other); err == nil && op == syntax.MINUS {
		if side == starlark.Right {
			dates, second = second, dates
		}
		days, err := Zip(dates, second, func(a, b float64) float64 { return (a - b) / frame.SecondsPerDay })
		if err != nil {
			return nil, err
		}
		return days.With(days.Data), nil
	}
	if op != syntax.PLUS && (op != syntax.MINUS || side == starlark.Right) {
		return nil, nil
	}
	if isText(other) && op == syntax.PLUS {
		return nil, Hinted("write the date as text with str(…) or format_date(…)", "cannot join a date and a text")
	} else if isText(other) {
		return nil, notADate(other)
	}
	days, err := AsArray(other)
	if err != nil {
		return nil, err
	}
	day := float64(frame.SecondsPerDay)
	if op == syntax.MINUS {
		day = -day
	}
	moved, err := Zip(dates, days, func(a, b float64) float64 { return a + float64(b*day) })
	if err != nil {
		return nil, err
	}
	return AsDates(moved)
}

// DateParts are the numbers that can be taken from a date, by name.
var DateParts = map[string]func(time.Time) int{
	"year":    time.Time.Year,
	"quarter": func(t time.Time) int { return (int(t.Month()) + 2) / 3 },
	"month":   func(t time.Time) int { return int(t.Month()) },
	"day":     time.Time.Day,
	"weekday": func(t time.Time) int { return (int(t.Weekday())+6)%7 + 1 },
	"hour":    time.Time.Hour,
}

// DatePart returns one of the DateParts of a date, or of each of a sequence of dates.
func DatePart(v starlark.Value, name string) (starlark.Value, error) {
	part := DateParts[name]
	if date, ok := v.(Date); ok {
		return starlark.MakeInt(part(date.Time())), nil
	}
	dates, err := Seconds(v)
	if err != nil {
		return nil, err
	}
	return dates.Map(func(seconds float64) float64 {
		if math.IsNaN(seconds) {
			return seconds
		}
		return float64(part(Date(seconds).Time()))
	}), nil
}

func (d Date) AttrNames() []string   { return slices.Sorted(maps.Keys(DateParts)) }
func (d *Dates) AttrNames() []string { return Date(0).AttrNames() }

func (d Date) Attr(name string) (starlark.Value, error)   { return dateAttr(d, name) }
func (d *Dates) Attr(name string) (starlark.Value, error) { return dateAttr(d, name) }

func dateAttr(v starlark.Value, name string) (starlark.Value, error) {
	if DateParts[name] == nil {
		return nil, notAMethod(v, name)
	}
	return DatePart(v, name)
}
