package bind

import (
	"context"
	"encoding"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"gonum.org/v1/gonum/mat"

	"litreport/compute/calc/value"
	"litreport/internal/frame"
)

// Mistakes returns all that is wrongly declared. It is for a test to call, so that no user has to find one.
func (l *Library) Mistakes() []error {
	var mistakes []error
	note := func(name string, err error) {
		if err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s: %w", name, err))
		}
	}
	declared := map[any]bool{}
	once := func(name string, key any) {
		if declared[key] {
			note(name, errors.New("it is declared twice"))
		}
		declared[key] = true
	}
	for _, topic := range l.Topics {
		for name := range topic.Values {
			once(name, name)
		}
	}
	all := Topic{Params: basicParams}.With(l.Topics...)
	for _, p := range all.Params {
		once(p.goType.String(), [2]any{"param", p.goType})
	}
	for _, f := range all.Funcs {
		once(f.Name(), f.Name())
		note(f.Name(), l.funcMistake(f, nil))
	}
	for _, t := range all.Types {
		k := t.kind(l)
		once(k.Name, [2]any{"type", k.Name})
		once(k.goType.String(), [2]any{"type", k.goType})
		note(k.Name, k.mistake())
		for _, member := range k.Members() {
			once(k.Name+"."+member, k.Name+"."+member)
		}
		for _, m := range k.Methods {
			note(k.Name+"."+m.Name(), l.funcMistake(m, k.goType))
		}
	}
	return mistakes
}

// funcMistake examines a function or, if receiver is not nil, a method.
func (l *Library) funcMistake(f Func, receiver reflect.Type) error {
	a, err := newAdapter(f, receiver != nil)
	switch {
	case err != nil:
		return err
	case f.Doc == "":
		return errors.New("it has no doc")
	case receiver == nil && !strings.Contains(f.Example, f.Name()+"("):
		return errors.New("it has no example that calls it")
	case a.receiver != receiver:
		return fmt.Errorf("it does not take its receiver, a %s, first", receiver)
	}
	for i, p := range a.Parameters {
		if err := l.parameterMistake(a, i); err != nil {
			return fmt.Errorf("%s: %w", p.Name, err)
		}
	}
	results := slices.Collect(a.do.Type().Outs())
	if last := len(results) - 1; last >= 0 && results[last] == reflect.TypeFor[error]() {
		results = results[:last]
	}
	if len(results) > 1 {
		return errors.New("it returns more than a value and an error")
	}
	if len(results) == 1 && !l.canReturn(results[0]) {
		return fmt.Errorf("no function can return a %s", results[0])
	}
	return nil
}

func (l *Library) parameterMistake(a *adapter, i int) (err error) {
	p, t := a.Parameters[i], a.goTypes[i]
	switch {
	case !l.canTake(t):
		return fmt.Errorf("no function can take a %s", t)
	case p.Star == syntax.STAR && t.Kind() != reflect.Slice:
		return errors.New("a * parameter must be a slice")
	case p.Star == syntax.STARSTAR && t != reflect.TypeFor[*value.Record]():
		return errors.New("a ** parameter must be a *value.Record")
	case p.Default == nil:
		return nil
	}
	if err := a.argument(l.NewRun(context.Background()), i, p.Default, reflect.New(t).Elem()); err != nil {
		return fmt.Errorf("its default does not suit it: %w", err)
	}
	return nil
}

// canTake reports whether convert can make a t.
func (l *Library) canTake(t reflect.Type) bool {
	if _, ok := l.params[t]; ok || l.kinds[t] != nil || t.Implements(reflect.TypeFor[starlark.Value]()) {
		return true
	}
	return (t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice) && l.canTake(t.Elem())
}

// canReturn reports whether Library.value can convert a t. What an `any` holds shows only when the example runs.
func (l *Library) canReturn(t reflect.Type) bool {
	switch t {
	case reflect.TypeFor[any](), reflect.TypeFor[float64](), reflect.TypeFor[int](), reflect.TypeFor[bool](),
		reflect.TypeFor[frame.Column](), reflect.TypeFor[*frame.Frame]():
		return true
	}
	if l.kinds[t] != nil || t.Implements(reflect.TypeFor[starlark.Value]()) || t.Implements(reflect.TypeFor[mat.Matrix]()) {
		return true
	}
	return t.Kind() == reflect.String || (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && l.canReturn(t.Elem())
}

func (k *Kind) mistake() error {
	if k.Name == "" || k.Doc == "" {
		return errors.New("it has no name or no doc")
	}
	if k.Name == new(value.Date).Type() {
		return errors.New("the cache keeps that name for dates")
	}
	for _, f := range k.Fields {
		if f.Doc == "" || f.Get == nil {
			return fmt.Errorf("the field %s has no doc or no Get", f.Name)
		}
	}
	if err := gobMistake(k.goType, map[reflect.Type]bool{}); err != nil {
		return fmt.Errorf("it cannot be cached: %w", err)
	}
	return nil
}

// gobMistake finds what encoding/gob would refuse of a t, or drop without a word.
func gobMistake(t reflect.Type, seen map[reflect.Type]bool) error {
	if seen[t] {
		return nil
	}
	seen[t] = true
	if t.Kind() == reflect.Pointer {
		return gobMistake(t.Elem(), seen)
	}
	pointer := reflect.PointerTo(t)
	if pointer.Implements(reflect.TypeFor[encoding.BinaryMarshaler]()) {
		if !pointer.Implements(reflect.TypeFor[encoding.BinaryUnmarshaler]()) {
			return fmt.Errorf("a %s marshals itself, but has no UnmarshalBinary", t)
		}
		return nil
	}
	var inner []reflect.Type
	switch t.Kind() {
	case reflect.Func, reflect.Chan, reflect.Interface, reflect.UnsafePointer:
		return fmt.Errorf("it holds a %s", t)
	case reflect.Slice, reflect.Array:
		inner = []reflect.Type{t.Elem()}
	case reflect.Map:
		inner = []reflect.Type{t.Key(), t.Elem()}
	case reflect.Struct:
		for field := range t.Fields() {
			if !field.IsExported() {
				return fmt.Errorf("the field %s of %s is not exported", field.Name, t)
			}
			inner = append(inner, field.Type)
		}
	}
	for _, part := range inner {
		if err := gobMistake(part, seen); err != nil {
			return err
		}
	}
	return gob.NewEncoder(io.Discard).EncodeValue(reflect.New(t))
}
