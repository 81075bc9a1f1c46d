package builtin

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
	"litreport/internal/result"
)

// A Type describes how cells see the Go type T, which never changes once it is made. It is cached with encoding/gob
// if all its fields are exported, and is otherwise computed again when needed.
type Type[T any] struct {
	Name, Doc string
	Fields    []Field[T]
	// Methods take a T as the first parameter of their Do.
	Methods []Func
	// Show returns the default display: anything that a cell can show, such as a frameOf(…), a *result.Table
	// or a []any of several. Without it, the fields are shown in a table.
	Show func(T) any
	// Plot returns the usual figure, for plot(result).
	Plot func(T) *result.Figure
}

// A Field is read as object.name. Get returns a value of a type that toValue lists, or an error.
type Field[T any] struct {
	Name, Doc string
	Get       func(T) any
}

// A kind is a Type without its type parameter.
type kind struct {
	topic, name, doc string
	fields           []Field[any]
	methods          []Func
	bound            map[string]*starlark.Builtin
	show             func(any) any
	plot             func(any) *result.Figure
	storable         func() bool
}

var kinds = map[reflect.Type]*kind{}

// declareType lets built-in functions take and return T. It is called from init.
func declareType[T any](topic string, t Type[T]) {
	k := &kind{topic: topic, name: t.Name, doc: t.Doc, methods: t.Methods, bound: map[string]*starlark.Builtin{}}
	for _, f := range t.Fields {
		k.fields = append(k.fields, Field[any]{f.Name, f.Doc, untyped(f.Get)})
	}
	for _, m := range t.Methods {
		k.bound[m.Name()] = m.builtin(true)
	}
	k.show, k.plot = untyped(t.Show), untyped(t.Plot)
	k.storable = sync.OnceValue(func() bool { return survivesGob(reflect.TypeFor[T](), map[reflect.Type]bool{}) })
	kinds[reflect.TypeFor[T]()] = k
	value.Register(t.Name, func(data T) starlark.Value { return &Object{kind: k, Data: data} })
}

func untyped[T, R any](f func(T) R) func(any) R {
	if f == nil {
		return nil
	}
	return func(data any) R { return f(data.(T)) }
}

// survivesGob reports whether gob keeps all of a value of type t. It would drop an unexported field without a word.
func survivesGob(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] || t.Implements(reflect.TypeFor[encoding.BinaryMarshaler]()) {
		return true
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Func, reflect.Chan, reflect.Interface:
		return false
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return survivesGob(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if !field.IsExported() || !survivesGob(field.Type, seen) {
				return false
			}
		}
	}
	return true
}

// An Object is a value of a declared type.
type Object struct {
	value.RowHolder
	kind *kind
	Data any
	// read says that the author has read a field.
	read atomic.Bool
}

// dataOf returns the Go value inside v, if it is a T.
func dataOf[T any](v starlark.Value) (data T, ok bool) {
	if object, isObject := v.(*Object); isObject {
		data, ok = object.Data.(T)
	}
	return data, ok
}

func (o *Object) Type() string         { return o.kind.name }
func (o *Object) Freeze()              {}
func (o *Object) Truth() starlark.Bool { return true }

func (o *Object) Hash() (uint32, error) { return 0, fmt.Errorf("a %s cannot be a key", o.Type()) }

// CompareSameType compares by content, since identity does not survive the cache.
func (o *Object) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	return o.record().CompareSameType(op, other.(*Object).record(), depth)
}

func (o *Object) String() string {
	return o.kind.name + value.Text(o.record())[len("record"):]
}

func (o *Object) Stored() (string, any) {
	if !o.kind.storable() {
		return "", nil
	}
	return o.kind.name, o.Data
}

func (o *Object) AttrNames() []string {
	var names []string
	for _, f := range o.kind.fields {
		names = append(names, f.Name)
	}
	for _, m := range o.kind.methods {
		names = append(names, m.Name())
	}
	return names
}

func (o *Object) Attr(name string) (starlark.Value, error) {
	if i := slices.IndexFunc(o.kind.fields, func(f Field[any]) bool { return f.Name == name }); i >= 0 {
		o.read.Store(true)
		return o.field(o.kind.fields[i])
	}
	if method, ok := o.kind.bound[name]; ok {
		return method.BindReceiver(o), nil
	}
	if meant := foreignFields[name]; slices.Contains(o.AttrNames(), meant) {
		return nil, value.Hinted("write ."+meant, "%s has no .%s", o.Type(), name)
	}
	return nil, nil
}

// foreignFields gives the spelling here of fields from SciPy, statsmodels and R.
var foreignFields = map[string]string{
	"ppf": "quantile", "rvs": "sample", "pmf": "pdf", "params": "coef", "coefficients": "coef", "bse": "se", "pvalues": "p", "pvalue": "p",
	"rsquared": "r2", "resid": "residuals", "llf": "loglik", "ssr": "rss",
}

func (o *Object) field(f Field[any]) (starlark.Value, error) {
	data := f.Get(o.Data)
	if err, ok := data.(error); ok {
		return nil, err
	}
	field := toValue(data)
	if isRowField(f) {
		field = onRows(field, o.Rows)
	}
	field.Freeze()
	return field, nil
}

// record returns the fields that have a value.
func (o *Object) record() *value.Record {
	r := &value.Record{}
	for _, f := range o.kind.fields {
		if v, err := o.field(f); err == nil {
			r.Names, r.Values = append(r.Names, f.Name), append(r.Values, v)
		}
	}
	return r
}
