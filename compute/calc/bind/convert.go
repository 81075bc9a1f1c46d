package bind

import (
	"fmt"
	"reflect"
	"slices"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/mat"

	"litreport/compute/calc/value"
	"litreport/internal/frame"
)

// A Param lets functions take a Go type. Beyond those that have one they can take any Starlark value by its own type,
// any declared type, and slices of and pointers to all of them.
type Param struct {
	goType  reflect.Type
	convert func(run *Run, v starlark.Value, to reflect.Value) error
}

// Accept returns the Param for T.
func Accept[T any](convert func(*Run, starlark.Value) (T, error)) Param {
	return Param{reflect.TypeFor[T](), func(run *Run, v starlark.Value, to reflect.Value) (err error) {
		*(*T)(to.Addr().UnsafePointer()), err = convert(run, v)
		return err
	}}
}

// AcceptPlain is Accept for a conversion that needs no run.
func AcceptPlain[T any](convert func(starlark.Value) (T, error)) Param {
	return Accept(func(_ *Run, v starlark.Value) (T, error) { return convert(v) })
}

var basicParams = []Param{
	AcceptPlain(func(v starlark.Value) (starlark.Value, error) { return v, nil }),
	AcceptPlain(value.Whole),
	AcceptPlain(value.AsVector), // may hold missing values
	AcceptPlain(value.AsMatrix),
	AcceptPlain(value.AsArray),
	AcceptPlain(value.AsColumn),
	Accept(func(r *Run, v starlark.Value) (starlark.Indexable, error) {
		if text, ok := v.(starlark.String); ok {
			return r.Texts.Letters(text), nil
		}
		sequence, ok := v.(starlark.Indexable)
		return sequence, Expect(ok, v, "a list or a vector")
	}),
	AcceptPlain(value.AsModel),
	AcceptPlain(func(v starlark.Value) (*frame.Frame, error) {
		d, ok := v.(*value.Frame)
		if !ok {
			return nil, Expect(false, v, "a frame")
		}
		return d.Frame, nil
	}),
	AcceptPlain(func(v starlark.Value) (float64, error) {
		x, ok := value.Number(v)
		return x, Expect(ok, v, "a number")
	}),
	AcceptPlain(func(v starlark.Value) (bool, error) {
		b, ok := v.(starlark.Bool)
		return bool(b), Expect(ok, v, "True or False")
	}),
	AcceptPlain(func(v starlark.Value) (string, error) {
		s, ok := starlark.AsString(v)
		return s, Expect(ok, v, "text")
	}),
	AcceptPlain(func(v starlark.Value) (starlark.Callable, error) {
		f, ok := v.(starlark.Callable)
		return f, Expect(ok, v, "a function")
	}),
	// A []float64 or a *mat.Dense has no missing or infinite element, and must not be changed.
	AcceptPlain(func(v starlark.Value) ([]float64, error) {
		vector, err := value.AsVector(v)
		if err != nil {
			return nil, err
		}
		return vector.Finite()
	}),
	AcceptPlain(func(v starlark.Value) (*mat.Dense, error) {
		m, err := value.AsMatrix(v)
		if err != nil {
			return nil, err
		}
		return m.Dense()
	}),
}

// Expect returns, unless ok, the error that v is not what was wanted.
func Expect(ok bool, v starlark.Value, want string) error {
	if ok {
		return nil
	}
	return fmt.Errorf("got %s, want %s", v.Type(), want)
}

// As converts v as it would be for a parameter of type T.
func As[T any](run *Run, v starlark.Value) (converted T, err error) {
	if err := convert(run, v, reflect.ValueOf(&converted).Elem()); err != nil {
		return *new(T), err
	}
	return converted, nil
}

// convert sets a variable to v.
func convert(run *Run, v starlark.Value, to reflect.Value) error {
	if err := value.Current(v); err != nil {
		return err
	}
	t := to.Type()
	if p, ok := run.Library.params[t]; ok {
		return p.convert(run, v, to)
	}
	if reflect.TypeOf(v).AssignableTo(t) {
		to.Set(reflect.ValueOf(v))
		return nil
	}
	if k, ok := run.Library.kinds[t]; ok {
		if object, ok := v.(*Object); ok && object.Kind == k {
			to.Set(reflect.ValueOf(object.Data))
			return nil
		}
		return Expect(false, v, k.Name)
	}
	switch {
	case t.Implements(reflect.TypeFor[starlark.Value]()):
		return Expect(false, v, typeName(t))
	case t.Kind() == reflect.Pointer:
		to.Set(reflect.New(t.Elem()))
		return convert(run, v, to.Elem())
	}
	return convertElements(run, v, to)
}

func typeName(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		return "a " + reflect.New(t.Elem()).Interface().(starlark.Value).Type()
	}
	if t.Implements(reflect.TypeFor[starlark.Indexable]()) || t.Implements(reflect.TypeFor[starlark.Iterable]()) {
		return "a list or a vector"
	}
	return t.Name()
}

func convertElements(run *Run, v starlark.Value, to reflect.Value) error {
	if text, ok := v.(starlark.String); ok && to.Type().Elem().Kind() == reflect.String {
		v = starlark.Tuple{text} // one name stands for a list of one
	}
	sequence, ok := v.(starlark.Sequence)
	if !ok {
		return Expect(false, v, "a list")
	}
	if err := value.CheckSize(sequence.Len()); err != nil {
		return err
	}
	elements, isTuple := v.(starlark.Tuple)
	if !isTuple {
		elements = slices.Collect(starlark.Elements(sequence))
	}
	to.Grow(max(1, len(elements))) // an empty list is not nil, as a missing one is
	to.SetLen(len(elements))
	for i, element := range elements {
		if err := convert(run, element, to.Index(i)); err != nil {
			return fmt.Errorf("at index %d: %w", i, err)
		}
	}
	return nil
}

// value converts a Starlark value, nil, a number, a Boolean, a string, a []float64 (to a vector), a []bool (to a mask),
// a frame, a column, a gonum matrix, a Record or a declared type.
// Other slices of these become lists, and arrays become tuples.
func (l *Library) value(data any) starlark.Value {
	switch data := data.(type) {
	case nil:
		return starlark.None
	case starlark.Value:
		return data
	case float64:
		return starlark.Float(data)
	case int:
		return starlark.MakeInt(data)
	case bool:
		return starlark.Bool(data)
	case []float64:
		return value.NewVector(data)
	case []int:
		return value.ListOfInts(data)
	case []bool:
		return value.NewMask(len(data), func(i int) bool { return data[i] })
	case Record:
		return l.record(data)
	case frame.Column:
		return value.Wrap(data)
	case *frame.Frame:
		return value.WrapFrame(data)
	case mat.Matrix:
		return value.MatrixOf(data)
	}
	v := reflect.ValueOf(data)
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return starlark.None
	}
	if k, ok := l.kinds[v.Type()]; ok {
		return &Object{Kind: k, Data: data}
	}
	if v.Kind() == reflect.String {
		return starlark.String(v.String())
	}
	elements := make(starlark.Tuple, v.Len())
	for i := range elements {
		elements[i] = l.value(v.Index(i).Interface())
	}
	if v.Kind() == reflect.Array {
		return elements
	}
	return starlark.NewList(slices.Clip(elements))
}

// Plain converts what a function may return, but for the declared types.
func Plain(data any) starlark.Value { return new(Library).value(data) }

// A Record is how a function returns a record, as alternating names and values: Record{"low", 1.0, "high", 2.0}.
type Record []any

func (l *Library) record(pairs Record) *value.Record {
	r := &value.Record{}
	for pair := range slices.Chunk(pairs, 2) {
		r.Names, r.Values = append(r.Names, pair[0].(string)), append(r.Values, l.value(pair[1]))
	}
	return r
}
