package value

import (
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/internal/frame"
	"litreport/internal/large"
	"litreport/internal/result"
	"litreport/theory/dense"
)

// A Vector is a sequence of numbers with element-wise arithmetic.
type Vector struct {
	numbers
	Origin *frame.Origin
}

// NewVector wraps data, which nobody may change afterwards.
func NewVector(data []float64) *Vector { return &Vector{numbers: numbers{data: data}} }

// AsVector converts a vector, a mask, or a list, tuple or range of numbers, in which None is a missing value.
func AsVector(v starlark.Value) (*Vector, error) {
	switch v := v.(type) {
	case *Vector:
		return v, v.current()
	case *Mask:
		return v.Vector(), nil
	case Numeric:
		return v.Numbers()
	case *Matrix:
		return nil, fmt.Errorf("got %s, want a vector", describeShape([]int{v.Rows, v.Cols}))
	case *Frame:
		return nil, Hinted(`pick one column, as in d["name"]`, "got a frame, want a vector")
	case starlark.Mapping:
	case starlark.Sequence:
		return collect(v)
	}
	return nil, fmt.Errorf("got %s, want a vector of numbers", v.Type())
}

// Numeric is a column that has its own way to become a vector, or its own reason why it cannot.
type Numeric interface {
	Numbers() (*Vector, error)
}

func collect(elements starlark.Sequence) (*Vector, error) {
	if err := CheckSize(elements.Len()); err != nil {
		return nil, err
	}
	if whole, ok := elements.(starlark.Indexable); ok && elements.Type() == "range" && whole.Len() > 1 {
		if data, ok := progression(whole); ok {
			return NewVector(data), nil
		}
	}
	data := large.Blank[float64](elements.Len())[:0]
	for element := range starlark.Elements(elements) {
		x, ok := Number(element)
		if element == starlark.None {
			x = math.NaN()
		} else if !ok {
			return nil, fmt.Errorf("the element at index %d is of type %s, not a number", len(data), element.Type())
		}
		data = append(data, x)
	}
	return NewVector(data), nil
}

// progression converts a range without boxing its elements, if floats hold them and their distances exactly.
func progression(whole starlark.Indexable) ([]float64, bool) {
	first, _ := Number(whole.Index(0))
	second, _ := Number(whole.Index(1))
	last, _ := Number(whole.Index(whole.Len() - 1))
	if max(math.Abs(first), math.Abs(last)) > 1<<52 {
		return nil, false
	}
	data := large.Blank[float64](whole.Len())
	for i := range data {
		data[i] = first + float64(i)*(second-first)
	}
	return data, true
}

// Finite returns the elements, or an error that names the first missing or infinite one.
func (v *Vector) Finite() ([]float64, error) {
	i := dense.FirstNotFinite(v.data)
	switch {
	case i < 0:
		return v.Data(), nil
	case math.IsNaN(v.data[i]):
		return nil, v.Origin.Missing(i)
	}
	return nil, fmt.Errorf("the value%s is infinite", v.Origin.At(i))
}

// Copy returns a vector that later assignments to v do not reach, and the reverse.
func (v *Vector) Copy() *Vector { return &Vector{numbers{data: v.Data(), whole: v.whole}, v.Origin} }

func (v *Vector) Type() string               { return "vector" }
func (v *Vector) String() string             { return Text(v) }
func (v *Vector) Len() int                   { return len(v.data) }
func (v *Vector) Iterate() starlark.Iterator { return Iterate(v) }

// Index returns None for a value that is missing in a frame, since a loop would pass over NaN without a word.
func (v *Vector) Index(i int) starlark.Value {
	if v.Origin != nil && math.IsNaN(v.data[i]) {
		return starlark.None
	}
	return number(v.data[i], v.whole)
}

func (v *Vector) Model() frame.Column { return frame.Numbers(v.Data()).AsWhole(v.whole).From(v.Origin) }

// peek is Model for a caller that keeps nothing, so that the next assignment to v need not copy it.
func (v *Vector) peek() frame.Column { return frame.Numbers(v.data).AsWhole(v.whole).From(v.Origin) }

func (v *Vector) Take(rows []int) Column { return Wrap(v.peek().Take(rows)) }

func (v *Vector) Slice(start, end, step int) starlark.Value {
	if v.Origin == nil {
		elements := section{whole: &v.numbers, rows: only(0), cols: every(start, end, step)}
		return &Vector{numbers: numbers{data: elements.read(), whole: v.whole}}
	}
	part := slice(v.peek(), start, end, step).(*Vector)
	if step == 1 {
		part.data = v.stretch(start, end) // which sees to it that no assignment to v reaches them
	}
	return part
}

func (v *Vector) Display(name string) result.Column {
	return result.Column{Name: name, Numbers: v.Data()}
}

func (v *Vector) Get(key starlark.Value) (starlark.Value, bool, error) { return Select(v, key) }

func (v *Vector) Has(element starlark.Value) (bool, error) {
	x, ok := Number(element)
	if !ok {
		return false, fmt.Errorf("cannot look for %s in a vector of numbers", element.Type())
	}
	return slices.Contains(v.data, x), nil
}

// SetKey assigns to one element, or to those that a mask or a list of indices selects.
func (v *Vector) SetKey(key, to starlark.Value) error {
	if x, ok := Number(to); ok && isNumber(key) {
		i, err := Position(key, v.Len())
		if err != nil {
			return err
		}
		data, err := v.writable("vector")
		if err == nil {
			data[i], v.whole = x, v.whole && IsWhole(to)
		}
		return err
	}
	source, err := AsArray(to)
	if err != nil {
		return err
	}
	if isNumber(key) {
		return fmt.Errorf("cannot assign %s to one element", source)
	}
	rows, chosen, err := pick(v, key)
	if err != nil {
		return err
	}
	if len(source.Shape) > 0 && len(source.Data) != len(rows) {
		return fmt.Errorf("cannot assign %s to %d elements", source, len(rows))
	}
	if _, err := frame.Pair(chosen, source.Origin.BelongsTo()); err != nil {
		return err
	}
	values := slices.Clone(source.Data) // the source may be v itself
	data, err := v.writable("vector")
	if err != nil {
		return err
	}
	for i, row := range rows {
		data[row] = values[min(i, len(values)-1)]
	}
	v.whole = v.whole && IsWhole(to)
	return nil
}

func (v *Vector) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	return arithmetic(op, v, other, side)
}

func (v *Vector) Unary(op syntax.Token) (starlark.Value, error) { return signed(op, v) }

func (v *Vector) AttrNames() []string { return []string{"copy", "shape", "tolist"} }

func (v *Vector) Attr(name string) (starlark.Value, error) {
	switch name {
	case "shape":
		return starlark.Tuple{starlark.MakeInt(v.Len())}, nil
	case "copy":
		return Method(name, func() (starlark.Value, error) { return v.Copy(), nil }), nil
	case "tolist":
		return Method(name, func() (starlark.Value, error) { return toList(v), nil }), nil
	}
	return nil, notAMethod(v, name)
}

func toList(v starlark.Iterable) *starlark.List {
	return starlark.NewList(slices.Collect(starlark.Elements(v)))
}

var otherWays = map[string]string{
	"T": "a vector is a row on the left of @ and a column on its right; cbind(x) makes it a matrix", "dot": "write x @ y", "I": "write inv(m)",
	"append": "write x = concat(x, more), or collect in a list", "reshape": "write reshape(x, rows, columns)",
	"values": "a column is a vector already", "to_numpy": "a column is a vector already",
}

// notAMethod points a NumPy habit such as x.mean() to the function of that name. For other names it returns nil,
// so that Starlark words the error.
func notAMethod(v starlark.Value, name string) error {
	functions := map[string]string{
		"mean": "mean", "sum": "sum", "min": "min", "max": "max", "var": "var", "std": "sd", "cumsum": "cumsum", "size": "len",
		"argmin": "argmin", "argmax": "argmax", "all": "all", "any": "any", "median": "median", "round": "round", "trace": "trace",
		"unique": "unique", "value_counts": "counts", "dropna": "drop_missing", "fillna": "fill_missing", "isna": "is_missing", "isin": "is_in",
		"shift": "lag", "diff": "diff", "strftime": "format_date",
	}
	if hint, ok := otherWays[name]; ok && v.Type() != "mask" {
		return Hinted(hint, "a %s has no .%s", v.Type(), name)
	}
	if function, ok := functions[name]; ok {
		return Hinted(fmt.Sprintf("write %s(x)", function), "a %s has no .%s", v.Type(), name)
	}
	return nil
}
