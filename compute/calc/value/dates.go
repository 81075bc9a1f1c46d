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
	"litreport/theory/column"
	"litreport/theory/dense"
)

// A Date is a day or a moment. Its parts and its text are what its clock shows. Two dates compare and subtract as instants
// if both have an offset, and otherwise by their clocks.
type Date struct {
	// Clock is in seconds since 1970.
	Clock  float64
	Offset column.Offset
}

// Dates is a column of dates. Its Values are the coordinates of a figure's axis of dates.
type Dates struct{ wrapper }

// On returns what a clock with that offset shows at d.
func (d Date) On(offset column.Offset) float64 {
	if !d.Offset.Known || !offset.Known {
		return d.Clock
	}
	return d.Clock + float64(offset.Seconds-d.Offset.Seconds)
}

func (d Date) String() string        { return frame.FormatDate(d.Clock) }
func (d Date) Stored() (string, any) { return "date", d }
func (d Date) Type() string          { return "date" }
func (d Date) Freeze()               {}
func (d Date) Truth() starlark.Bool  { return true }
func (d Date) Hash() (uint32, error) { return starlark.Float(d.On(column.Offset{Known: true})).Hash() }

func (d Date) Cmp(other starlark.Value, _ int) (int, error) {
	return cmp.Compare(d.Clock, other.(Date).On(d.Offset)), nil
}

func (d Date) Compare(op syntax.Token, other starlark.Value) (starlark.Value, error) {
	if second, ok := other.(Date); ok {
		return starlark.Bool(Ordered(op, d.On(second.Offset), second.Clock)), nil
	}
	return compareDates(op, d, other)
}

// Binary takes what a loop over days does without the arrays that a column needs.
func (d Date) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	if second, ok := other.(Date); ok && op == syntax.MINUS && side == starlark.Left {
		return starlark.Float(daysBetween(d.On(second.Offset), second.Clock)), nil
	}
	if days, ok := starlark.AsFloat(other); ok && (op == syntax.PLUS || op == syntax.MINUS && side == starlark.Left) {
		if clock := moving(op)(d.Clock, days); firstClock <= clock && clock <= lastClock {
			return Date{clock, d.Offset}, nil
		}
	}
	return dateArithmetic(op, d, other, side)
}

func (d *Dates) Type() string { return "dates" }

func (d *Dates) Has(element starlark.Value) (bool, error) {
	date, ok := element.(Date)
	if !ok {
		return false, notADate(element)
	}
	for i, clock := range d.Values {
		if clock == date.On(d.Offset(i)) {
			return true, nil
		}
	}
	return false, nil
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

// Clocks is a passing view of a date or of dates: an array of the seconds that their clocks show.
type Clocks struct {
	Array
	// Offsets has one for each element, or one for all, or none.
	Offsets []column.Offset
}

// Seconds views a date, or a sequence of dates.
func Seconds(v starlark.Value) (Clocks, error) {
	if date, ok := v.(Date); ok {
		return Clocks{Array{Data: []float64{date.Clock}}, []column.Offset{date.Offset}}, nil
	}
	c, _ := AsColumn(v)
	if dates, ok := c.(*Dates); ok {
		return Clocks{Array{Data: dates.Values, Shape: []int{dates.Len()}, Origin: dates.Origin}, dates.Offsets}, nil
	}
	return Clocks{}, notADate(v)
}

// At returns date i, where a single date stands for all.
func (c Clocks) At(i int) Date {
	date := Date{Clock: c.Data[min(i, len(c.Data)-1)]}
	if len(c.Offsets) > 0 {
		date.Offset = c.Offsets[min(i, len(c.Offsets)-1)]
	}
	return date
}

// WholeDay is the span of ByDay for a function that ignores the time.
const WholeDay = frame.SecondsPerDay - 1

// ByDay is Map for many dates among few days, where f stays the same for span seconds after each midnight.
// It calls f once for each midnight in the range of a sample of the dates, and once for each date outside those spans.
func (c Clocks) ByDay(span float64, f func(seconds float64) float64) starlark.Value {
	if len(c.Data) <= dense.Block {
		return c.Map(f)
	}
	first, last := math.Inf(1), math.Inf(-1)
	for i := 0; i < len(c.Data); i += len(c.Data) / 1024 {
		if day := math.Floor(c.Data[i] / frame.SecondsPerDay); !math.IsNaN(day) {
			first, last = min(first, day), max(last, day)
		}
	}
	if first > last || last-first > float64(len(c.Data)/8) {
		return c.Map(f)
	}
	type midnight struct{ clock, mapped float64 }
	known := make([]midnight, int(last-first)+1)
	for day := range known {
		clock := (first + float64(day)) * frame.SecondsPerDay
		known[day] = midnight{clock, f(clock)}
	}
	return c.MapMany(func(out, clocks []float64) {
		known, start, most := known, known[0].clock-0.5, math.Float64bits(span)
		for i, clock := range clocks {
			// As bits, a negative time or a NaN is above any span.
			day := int((clock - start) * (1.0 / frame.SecondsPerDay))
			if uint(day) < uint(len(known)) && math.Float64bits(clock-known[day].clock) <= most {
				out[i] = known[day].mapped
			} else {
				out[i] = f(clock)
			}
		}
	})
}

// onOneClock returns two operands so that each pair of elements compares and subtracts as plain numbers.
func onOneClock(x, y Clocks) (a, b Array, err error) {
	if len(x.Shape) < len(y.Shape) {
		b, a, err = onOneClock(y, x)
		return a, b, err
	}
	if len(y.Shape) > 0 {
		err = frame.CheckClocks(frame.Dates(x.Data, x.Offsets), frame.Dates(y.Data, y.Offsets))
	}
	a = x.Array
	if len(x.Offsets) > 0 && len(y.Offsets) > 0 {
		a.Data = make([]float64, len(x.Data))
		for i := range a.Data {
			a.Data[i] = x.At(i).On(y.At(i).Offset)
		}
	}
	return a, y.Array, err
}

// The years 1 to 9999 lie between these.
const firstClock, lastClock = -62135596800, 253402300799

// AsDates is the reverse of Seconds. It refuses a date outside the years 1 to 9999.
func AsDates(seconds Array, offsets []column.Offset) (starlark.Value, error) {
	switch {
	case len(seconds.Shape) > 1:
		return nil, fmt.Errorf("dates cannot form %s", seconds)
	case slices.ContainsFunc(seconds.Data, func(x float64) bool { return x < firstClock || x > lastClock }):
		return nil, fmt.Errorf("a date must lie in the years 1 to 9999")
	}
	if len(offsets) == 1 {
		offsets = slices.Repeat(offsets, len(seconds.Data))
	}
	dates := Wrap(frame.Dates(seconds.Data, offsets).From(seconds.Origin))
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
	first, _ := Seconds(x)
	second, err := Seconds(y)
	if err != nil {
		return nil, err
	}
	a, b, err := onOneClock(first, second)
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
		from, to, err := onOneClock(dates, second)
		if err != nil {
			return nil, err
		}
		days, err := Zip(from, to, daysBetween)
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
	moved, err := Zip(dates.Array, days, moving(op))
	if err != nil {
		return nil, err
	}
	return AsDates(moved, dates.Offsets)
}

func daysBetween(later, earlier float64) float64 { return (later - earlier) / frame.SecondsPerDay }

// moving returns what adds days to a clock, or subtracts them.
func moving(op syntax.Token) func(clock, days float64) float64 {
	if op == syntax.MINUS {
		return func(clock, days float64) float64 { return clock - float64(days*frame.SecondsPerDay) }
	}
	return func(clock, days float64) float64 { return clock + float64(days*frame.SecondsPerDay) }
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
		return date.Attr(name)
	}
	dates, err := Seconds(v)
	if err != nil {
		return nil, err
	}
	span := float64(WholeDay)
	if name == "hour" {
		span = 0
	}
	return WholeIf(true, dates.ByDay(span, func(seconds float64) float64 {
		if math.IsNaN(seconds) {
			return seconds
		}
		return float64(part(frame.Time(seconds)))
	})), nil
}

func (d Date) AttrNames() []string   { return slices.Sorted(maps.Keys(DateParts)) }
func (d *Dates) AttrNames() []string { return Date{}.AttrNames() }

func (d Date) Attr(name string) (starlark.Value, error) {
	if part := DateParts[name]; part != nil {
		return starlark.MakeInt(part(frame.Time(d.Clock))), nil
	}
	return nil, notAMethod(d, name)
}

func (d *Dates) Attr(name string) (starlark.Value, error) {
	if DateParts[name] == nil {
		return nil, notAMethod(d, name)
	}
	return DatePart(d, name)
}
