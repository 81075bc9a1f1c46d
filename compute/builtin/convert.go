package builtin

import (
	"fmt"
	"reflect"
	"slices"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/mat"

	"litreport/compute/calc/value"
	"litreport/internal/frame"
)

var converters = map[reflect.Type]func(*Run, starlark.Value) (reflect.Value, error){}

// accept lets built-in functions take parameters of type T. Beyond these they can take any Starlark value by its own type,
// any declared type, and slices of and pointers to all of them.
func accept[T any](convert func(*Run, starlark.Value) (T, error)) {
	converters[reflect.TypeFor[T]()] = func(run *Run, v starlark.Value) (reflect.Value, error) {
		converted, err := convert(run, v)
		return exactly(converted), err
	}
}

// exactly reflects v with the type T even if that is an interface, which spares each call a comparison of method sets.
func exactly[T any](v T) reflect.Value {
	return reflect.ValueOf(&v).Elem()
}

func acceptPlain[T any](convert func(starlark.Value) (T, error)) {
	accept(func(_ *Run, v starlark.Value) (T, error) { return convert(v) })
}

func init() {
	acceptPlain(func(v starlark.Value) (starlark.Value, error) { return v, nil })
	acceptPlain(value.Whole)
	acceptPlain(value.AsVector) // may hold missing values
	acceptPlain(value.AsMatrix)
	acceptPlain(value.AsArray)
	acceptPlain(value.AsColumn)
	accept(func(r *Run, v starlark.Value) (starlark.Indexable, error) {
		if text, ok := v.(starlark.String); ok {
			return r.texts.Letters(text), nil
		}
		sequence, ok := v.(starlark.Indexable)
		return sequence, expect(ok, v, "a list or a vector")
	})
	acceptPlain(value.AsModel)
	acceptPlain(func(v starlark.Value) (*frame.Frame, error) {
		d, ok := v.(*value.Frame)
		if !ok {
			return nil, expect(false, v, "a frame")
		}
		return d.Frame, nil
	})
	acceptPlain(func(v starlark.Value) (float64, error) {
		x, ok := value.Number(v)
		return x, expect(ok, v, "a number")
	})
	acceptPlain(func(v starlark.Value) (bool, error) {
		b, ok := v.(starlark.Bool)
		return bool(b), expect(ok, v, "True or False")
	})
	acceptPlain(func(v starlark.Value) (string, error) {
		s, ok := starlark.AsString(v)
		return s, expect(ok, v, "text")
	})
	acceptPlain(func(v starlark.Value) (starlark.Callable, error) {
		f, ok := v.(starlark.Callable)
		return f, expect(ok, v, "a function")
	})
	// A []float64 or a *mat.Dense has no missing or infinite element, and must not be changed.
	acceptPlain(func(v starlark.Value) ([]float64, error) {
		vector, err := value.AsVector(v)
		if err != nil {
			return nil, err
		}
		return vector.Finite()
	})
	acceptPlain(func(v starlark.Value) (*mat.Dense, error) {
		m, err := value.AsMatrix(v)
		if err != nil {
			return nil, err
		}
		return m.Dense()
	})
}

func expect(ok bool, v starlark.Value, want string) error {
	if ok {
		return nil
	}
	return fmt.Errorf("got %s, want %s", v.Type(), want)
}

// as converts v as it would be for a parameter of type T.
func as[T any](run *Run, v starlark.Value) (converted T, err error) {
	reflected, err := fromValue(run, v, reflect.TypeFor[T]())
	if err == nil {
		reflect.ValueOf(&converted).Elem().Set(reflected)
	}
	return converted, err
}

func fromValue(run *Run, v starlark.Value, t reflect.Type) (reflect.Value, error) {
	if err := value.Current(v); err != nil {
		return reflect.Value{}, err
	}
	if convert, ok := converters[t]; ok {
		return convert(run, v)
	}
	if reflect.TypeOf(v).AssignableTo(t) {
		return reflect.ValueOf(v), nil
	}
	if k, ok := kinds[t]; ok {
		if object, ok := v.(*Object); ok && object.kind == k {
			return reflect.ValueOf(object.Data), nil
		}
		return reflect.Value{}, expect(false, v, k.name)
	}
	switch {
	case t.Implements(reflect.TypeFor[starlark.Value]()):
		return reflect.Value{}, expect(false, v, typeName(t))
	case t.Kind() == reflect.Pointer:
		pointer := reflect.New(t.Elem())
		target, err := fromValue(run, v, t.Elem())
		if err == nil {
			pointer.Elem().Set(target)
		}
		return pointer, err
	}
	return sliceFrom(run, v, t)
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

func sliceFrom(run *Run, v starlark.Value, t reflect.Type) (reflect.Value, error) {
	if text, ok := v.(starlark.String); ok && t.Elem().Kind() == reflect.String {
		v = starlark.Tuple{text} // one name stands for a list of one
	}
	elements, ok := v.(starlark.Sequence)
	if !ok {
		return reflect.Value{}, expect(false, v, "a list")
	}
	if err := value.CheckSize(elements.Len()); err != nil {
		return reflect.Value{}, err
	}
	slice := reflect.MakeSlice(t, 0, elements.Len())
	for element := range starlark.Elements(elements) {
		converted, err := fromValue(run, element, t.Elem())
		if err != nil {
			return reflect.Value{}, fmt.Errorf("at index %d: %w", slice.Len(), err)
		}
		slice = reflect.Append(slice, converted)
	}
	return slice, nil
}

// toValue converts a Starlark value, nil, a number, a Boolean, a string, a []float64 (to a vector), a []bool (to a mask),
// a frame, a column, a gonum matrix or a declared type. Other slices of these become lists, and arrays become tuples.
func toValue(data any) starlark.Value {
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
	case []bool:
		return value.NewMask(len(data), func(i int) bool { return data[i] })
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
	if k, ok := kinds[v.Type()]; ok {
		return &Object{kind: k, Data: data}
	}
	if v.Kind() == reflect.String {
		return starlark.String(v.String())
	}
	elements := make(starlark.Tuple, v.Len())
	for i := range elements {
		elements[i] = toValue(v.Index(i).Interface())
	}
	if v.Kind() == reflect.Array {
		return elements
	}
	return starlark.NewList(slices.Clip(elements))
}

// record returns a record of alternating names and values: record("low", 1.0, "high", 2.0).
func record(pairs ...any) *value.Record {
	r := &value.Record{}
	for pair := range slices.Chunk(pairs, 2) {
		r.Names, r.Values = append(r.Names, pair[0].(string)), append(r.Values, toValue(pair[1]))
	}
	return r
}

// frameOf returns a frame of alternating names and columns of one length: frameOf("term", names, "estimate", coef).
func frameOf(pairs ...any) *value.Frame {
	f, err := frameFrom(record(pairs...))
	if err != nil {
		panic(err)
	}
	return f
}

func frameFrom(r *value.Record) (*value.Frame, error) {
	columns := make([]value.Column, len(r.Values))
	for j, v := range r.Values {
		var err error
		if columns[j], err = value.AsColumn(v); err != nil {
			return nil, fmt.Errorf("column %q: %w", r.Names[j], err)
		}
	}
	return value.NewFrame(r.Names, columns)
}

// fields returns a record, or a dict whose keys are text, as a record.
func fields(v starlark.Value) (*value.Record, bool) {
	dict, ok := v.(*starlark.Dict)
	if !ok {
		r, ok := v.(*value.Record)
		return r, ok
	}
	r := &value.Record{}
	for key, element := range dict.Entries() {
		name, ok := starlark.AsString(key)
		if !ok {
			return nil, false
		}
		r.Names, r.Values = append(r.Names, name), append(r.Values, element)
	}
	return r, true
}
