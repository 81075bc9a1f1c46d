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

	"litreport/internal/result"
)

const secondsPerDay = 86400

// A Date is a day or a moment, as seconds since 1970 in UTC.
type Date float64

// Dates is a column of dates, in which NaN is a missing value. It never changes.
type Dates struct {
	unhashable
	// Seconds are the coordinates of a figure's axis of dates.
	Seconds []float64
	Origin  *Origin
}

func init() {
	Register("date", func(seconds float64) starlark.Value { return Date(seconds) })
	Register("dates", func(d Dates) starlark.Value { return &d })
}

// Time returns the date to the nearest microsecond.
func (d Date) Time() time.Time { return time.UnixMicro(int64(math.Round(float64(d) * 1e6))).UTC() }

// DateOf returns t as a date.
func DateOf(t time.Time) Date { return Date(float64(t.UnixMicro()) / 1e6) }

func (d Date) hasTime() bool { return math.Mod(float64(d), secondsPerDay) != 0 }

func (d Date) String() string {
	if d.hasTime() {
		return d.Time().Format(time.DateTime)
	}
	return d.Time().Format(time.DateOnly)
}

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

func (d *Dates) Stored() (string, any)      { return "dates", d }
func (d *Dates) Type() string               { return "dates" }
func (d *Dates) String() string             { return Text(d) }
func (d *Dates) Freeze()                    {}
func (d *Dates) Len() int                   { return len(d.Seconds) }
func (d *Dates) Iterate() starlark.Iterator { return Iterate(d) }

func (d *Dates) Index(i int) starlark.Value {
	if math.IsNaN(d.Seconds[i]) {
		return starlark.None
	}
	return Date(d.Seconds[i])
}

func (d *Dates) Take(rows []int) Column {
	return &Dates{Seconds: Pick(d.Seconds, rows), Origin: d.Origin.Take(rows)}
}

func (d *Dates) Slice(start, end, step int) starlark.Value { return slice(d, start, end, step) }

func (d *Dates) Get(key starlark.Value) (starlark.Value, bool, error) { return Select(d, key) }

func (d *Dates) Display(name string) result.Column {
	texts := make([]string, d.Len())
	for i, seconds := range d.Seconds {
		if !math.IsNaN(seconds) {
			texts[i] = Date(seconds).String()
		}
	}
	return result.Column{Name: name, Texts: texts}
}

func (d *Dates) Has(element starlark.Value) (bool, error) {
	date, ok := element.(Date)
	if !ok {
		return false, notADate(element)
	}
	return slices.Contains(d.Seconds, float64(date)), nil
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
		return Array{Data: dates.Seconds, Shape: []int{dates.Len()}, Origin: dates.Origin}, nil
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
	dates := &Dates{Seconds: seconds.Data, Origin: seconds.Origin}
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
		return v.refuse(Hinted("convert them with date(…)", "got texts, want dates"))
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
		days, err := Zip(dates, second, func(a, b float64) float64 { return (a - b) / secondsPerDay })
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
	day := float64(secondsPerDay)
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
