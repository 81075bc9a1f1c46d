package value

import (
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"litreport/internal/frame"
	"litreport/internal/large"
	"litreport/internal/result"
	"litreport/theory/column"
)

// A Column is a frame.Column as cells see it: a *Vector, *Mask, *Texts or *Dates.
type Column interface {
	starlark.Indexable
	Model() frame.Column
	// Take returns the elements at rows as a new column.
	Take(rows []int) Column
	// Display returns the column as a table shows it.
	Display(name string) result.Column
}

// Wrap is the reverse of Model.
func Wrap(c frame.Column) Column {
	switch c.Kind {
	case column.Texts:
		return &Texts{wrapper{Column: c}}
	case column.Dates:
		return &Dates{wrapper{Column: c}}
	case column.Booleans:
		return &Mask{wrapper: wrapper{Column: c}}
	}
	return &Vector{numbers{data: c.Values, whole: c.Whole}, c.Origin}
}

// A wrapper is what the columns that never change have in common. Each adds its operators.
type wrapper struct {
	unhashable
	frame.Column
}

func (w *wrapper) Model() frame.Column        { return w.Column }
func (w *wrapper) Take(rows []int) Column     { return Wrap(w.Column.Take(rows)) }
func (w *wrapper) String() string             { return Text(Wrap(w.Column)) }
func (w *wrapper) Freeze()                    {}
func (w *wrapper) Iterate() starlark.Iterator { return Iterate(Wrap(w.Column)) }
func (w *wrapper) Index(i int) starlark.Value { return element(&w.Column, i) }

func (w *wrapper) Slice(start, end, step int) starlark.Value {
	return slice(w.Column, start, end, step)
}

func (w *wrapper) Get(key starlark.Value) (starlark.Value, bool, error) {
	return Select(Wrap(w.Column), key)
}

func (w *wrapper) Display(name string) result.Column {
	return result.Column{Name: name, Texts: w.Labels()}
}

// element gives None for a missing value, so that comparing it is an error and not just false.
func element(c *frame.Column, i int) starlark.Value {
	switch {
	case c.IsMissing(i):
		return starlark.None
	case c.Kind == column.Texts:
		return starlark.String(c.Text(i))
	case c.Kind == column.Booleans:
		return starlark.Bool(c.Truths[i] == column.Yes)
	case c.Kind == column.Dates:
		return Date{c.Values[i], c.Offset(i)}
	}
	return number(c.Values[i], c.Whole)
}

// AsColumn converts a column, or a sequence of numbers, Booleans, texts or dates, in which None is a missing value.
func AsColumn(v starlark.Value) (Column, error) {
	if c, ok := v.(Column); ok {
		return c, Current(v)
	}
	var elements starlark.Indexable = starlark.Tuple(nil)
	switch v := v.(type) {
	case starlark.Tuple:
		elements = v
	case *starlark.List:
		elements = v
	}
	var first starlark.Value = starlark.None
	for i := 0; i < elements.Len() && first == starlark.None; i++ {
		first = elements.Index(i)
	}
	switch first.(type) {
	case starlark.String:
		all, err := unbox(elements, "", func(s starlark.String) string { return string(s) })
		if err != nil {
			return nil, err
		}
		texts := NewTexts(all)
		if texts.FirstMissing() >= 0 {
			texts.Origin = texts.Origin.WithBlanks(len(all), func(i int) bool { return elements.Index(i) == starlark.String("") })
		}
		return texts, nil
	case Date:
		clocks, err := unbox(elements, math.NaN(), func(d Date) float64 { return d.Clock })
		if err != nil {
			return nil, err
		}
		offsets, _ := unbox(elements, column.Offset{}, func(d Date) column.Offset { return d.Offset })
		return Wrap(frame.Dates(clocks, offsets)), nil
	case starlark.Bool:
		truths, err := unbox(elements, column.Unknown, func(b starlark.Bool) column.Truth { return column.TruthOf(bool(b)) })
		if err != nil {
			return nil, err
		}
		return MaskOf(truths, nil), nil
	}
	if !IsScalar(first) {
		return nil, fmt.Errorf("a column holds numbers, Booleans, texts or dates, not a value of type %s", first.Type())
	}
	vector, err := AsVector(v)
	if err != nil {
		return nil, err
	}
	vector.whole = areInts(v)
	if hasOnlyTypedGaps(elements, vector.data) {
		vector.Origin = vector.Model().WithLines().Origin
	}
	return vector, nil
}

// hasOnlyTypedGaps reports whether some numbers are None, and none is a NaN, which may be failed arithmetic.
func hasOnlyTypedGaps(elements starlark.Indexable, numbers []float64) bool {
	found := false
	for i, x := range numbers[:elements.Len()] {
		if !math.IsNaN(x) {
			continue
		}
		if elements.Index(i) != starlark.None {
			return false
		}
		found = true
	}
	return found
}

// unbox converts elements that must be of one type, or None.
func unbox[V starlark.Value, T any](elements starlark.Indexable, missing T, convert func(V) T) ([]T, error) {
	data := large.Make[T](elements.Len())
	for i := range data {
		switch e := elements.Index(i).(type) {
		case V:
			data[i] = convert(e)
		case starlark.NoneType:
			data[i] = missing
		default:
			return nil, fmt.Errorf("the column mixes %s with %s", (*new(V)).Type(), e.Type())
		}
	}
	return data, nil
}

// Known returns the numbers that are not missing, as a vector that belongs to no rows.
func (v *Vector) Known() Column { return Wrap(frame.Numbers(column.Known(v.data)).AsWhole(v.whole)) }

// AsModel is AsColumn without the wrapper.
func AsModel(v starlark.Value) (frame.Column, error) {
	c, err := AsColumn(v)
	if err != nil {
		return frame.Column{}, err
	}
	return c.Model(), nil
}

// IsScalar reports whether v is what one element of a column can be.
func IsScalar(v starlark.Value) bool {
	switch v.(type) {
	case starlark.NoneType, starlark.Bool, starlark.Int, starlark.Float, starlark.String, Date:
		return true
	}
	return false
}

// Broadcast converts v to a column of n elements, repeating a single value.
func Broadcast(v starlark.Value, n int) (frame.Column, error) {
	if IsScalar(v) {
		one, _ := AsModel(starlark.Tuple{v})
		return one.Take(make([]int, n)), nil
	}
	c, err := AsModel(v)
	if err == nil && c.Len() != n {
		err = fmt.Errorf("got %d values where %d are needed", c.Len(), n)
	}
	return c, err
}
