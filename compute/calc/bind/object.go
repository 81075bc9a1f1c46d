package bind

import (
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
	"litreport/internal/result"
)

// A Type describes how cells see the Go type T, which never changes once it is made.
// It is cached with encoding/gob, so it exports all its fields or marshals itself.
type Type[T any] struct {
	Name, Doc string
	Fields    []Field[T]
	// Methods take a T as the first parameter of their Do.
	Methods []Func
	// Show returns the default display: anything that a cell can show, such as a FrameOf(…), a *result.Table
	// or a []any of several. Without it, the fields are shown in a table.
	Show func(T) any
	// Plot returns the usual figure, for plot(result).
	Plot func(T) *result.Figure
}

// A Field is read as object.name. Get returns what a Func may, or an error.
type Field[T any] struct {
	Name, Doc string
	Get       func(T) any
	// PerRow says that it has an element for each row of the data, as a fit's residuals do.
	PerRow bool
}

// AnyType is a Type[T], whatever its T.
type AnyType interface{ kind(*Library) *Kind }

// A Kind is a Type as a library holds it, without its type parameter.
type Kind struct {
	Type[any]
	goType reflect.Type
	bound  map[string]*starlark.Builtin
	// shortcuts are so few that a search is quicker than a map.
	shortcuts []namedShortcut
	library   *Library
}

func (t Type[T]) kind(l *Library) *Kind {
	k := &Kind{goType: reflect.TypeFor[T](), bound: map[string]*starlark.Builtin{}, library: l}
	k.Type = Type[any]{Name: t.Name, Doc: t.Doc, Methods: t.Methods, Show: untyped(t.Show), Plot: untyped(t.Plot)}
	for _, f := range t.Fields {
		k.Fields = append(k.Fields, Field[any]{f.Name, f.Doc, untyped(f.Get), f.PerRow})
	}
	for _, m := range t.Methods {
		k.bound[m.Name()] = m.builtin(true)
		if m.Shortcuts.Call != nil {
			k.shortcuts = append(k.shortcuts, namedShortcut{m.Name(), m.Shortcuts.Call})
		}
	}
	return k
}

func untyped[T, R any](f func(T) R) func(any) R {
	if f == nil {
		return nil
	}
	return func(data any) R { return f(data.(T)) }
}

// Members returns the names of the fields and the methods.
func (k *Kind) Members() []string {
	var names []string
	for _, f := range k.Fields {
		names = append(names, f.Name)
	}
	for _, m := range k.Methods {
		names = append(names, m.Name())
	}
	return names
}

// An Object is a value of a declared type.
type Object struct {
	value.RowHolder
	Kind *Kind
	Data any
	read atomic.Bool
	// kept has the long fields that have been read, so that fit.fitted[i] in a loop works them out once.
	kept atomic.Pointer[keptField]
}

type keptField struct {
	name    string
	value   starlark.Value
	earlier *keptField
}

// ObjectOf returns data, which is of a declared type, as a cell sees it.
func ObjectOf[T any](r *Run, data T) *Object {
	return &Object{Kind: r.Library.kinds[reflect.TypeFor[T]()], Data: data}
}

// DataOf returns the Go value inside v, if it is a T.
func DataOf[T any](v starlark.Value) (data T, ok bool) {
	if object, isObject := v.(*Object); isObject {
		data, ok = object.Data.(T)
	}
	return data, ok
}

func (o *Object) Type() string          { return o.Kind.Name }
func (o *Object) Freeze()               {}
func (o *Object) Truth() starlark.Bool  { return true }
func (o *Object) Hash() (uint32, error) { return 0, fmt.Errorf("a %s cannot be a key", o.Type()) }
func (o *Object) String() string        { return o.Kind.Name + value.Text(o.Record())[len("record"):] }
func (o *Object) Stored() (string, any) { return o.Kind.Name, o.Data }
func (o *Object) AttrNames() []string   { return o.Kind.Members() }

// Shortcut returns that of a method, or nil.
func (o *Object) Shortcut(method string) eval.Shortcut {
	for _, s := range o.Kind.shortcuts {
		if s.method == method {
			return s.call
		}
	}
	return nil
}

type namedShortcut struct {
	method string
	call   eval.Shortcut
}

// RefuseTruth refuses a check as a condition.
func (o *Object) RefuseTruth() error {
	if _, ok := o.Data.(*result.Check); ok {
		return value.Hinted(`write check.verdict == "holds"`, "a check has three verdicts, so it is neither true nor false")
	}
	return nil
}

// WasRead reports whether the author has read a field.
func (o *Object) WasRead() bool { return o.read.Load() }

// Shown returns the value that stands for o on the page. Its kind must have a Show.
func (o *Object) Shown() starlark.Value { return o.Kind.library.value(o.Kind.Show(o.Data)) }

// CompareSameType compares by content, since identity does not survive the cache.
func (o *Object) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	return o.Record().CompareSameType(op, other.(*Object).Record(), depth)
}

func (o *Object) Attr(name string) (starlark.Value, error) {
	if i := slices.IndexFunc(o.Kind.Fields, func(f Field[any]) bool { return f.Name == name }); i >= 0 {
		o.read.Store(true)
		return o.field(o.Kind.Fields[i])
	}
	if method, ok := o.Kind.bound[name]; ok {
		return method.BindReceiver(o), nil
	}
	if meant := foreignFields[name]; slices.Contains(o.AttrNames(), meant) {
		return nil, value.Hinted("write ."+meant, "%s has no .%s", o.Type(), name)
	}
	if name == "summary" {
		return nil, value.Hinted("end the cell in the result itself, which shows its table", "%s has no .summary", o.Type())
	}
	return nil, nil
}

// foreignFields gives the spelling here of fields from SciPy, statsmodels and R.
var foreignFields = map[string]string{
	"ppf": "quantile", "rvs": "sample", "pmf": "pdf", "params": "coef", "coefficients": "coef", "bse": "se",
	"pvalues": "p", "pvalue": "p", "rsquared": "r2", "resid": "residuals", "llf": "loglik", "ssr": "rss",
	"fittedvalues": "fitted", "conf_int": "confint", "rsquared_adj": "adj_r2", "nobs": "n",
}

func (o *Object) field(f Field[any]) (starlark.Value, error) {
	for k := o.kept.Load(); k != nil; k = k.earlier {
		if k.name == f.Name {
			return k.value, nil
		}
	}
	data := f.Get(o.Data)
	if err, ok := data.(error); ok {
		return nil, err
	}
	field := o.Kind.library.value(data)
	if f.PerRow {
		field = onRows(field, o.Rows)
	}
	field.Freeze()
	if starlark.Len(field) >= 1000 {
		o.kept.Store(&keptField{f.Name, field, o.kept.Load()})
	}
	return field, nil
}

// Record returns the fields that have a value.
func (o *Object) Record() *value.Record {
	r := &value.Record{}
	for _, f := range o.Kind.Fields {
		if v, err := o.field(f); err == nil {
			r.Names, r.Values = append(r.Names, f.Name), append(r.Values, v)
		}
	}
	return r
}

// OrError lets a Field's Get report an error.
func OrError[T any](data T, err error) any {
	if err != nil {
		return err
	}
	return data
}
