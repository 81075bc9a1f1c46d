package value

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"litreport/internal/diag"
)

// A Record is named values in a fixed order, read as r.name or r["name"]. Its fields never change.
type Record struct {
	Names  []string
	Values []starlark.Value
}

func (r *Record) Type() string          { return "record" }
func (r *Record) String() string        { return Text(r) }
func (r *Record) Truth() starlark.Bool  { return true }
func (r *Record) Freeze()               { starlark.Tuple(r.Values).Freeze() }
func (r *Record) Hash() (uint32, error) { return 0, fmt.Errorf("a record cannot be a key") }
func (r *Record) AttrNames() []string   { return r.Names }

func (r *Record) Attr(name string) (starlark.Value, error) {
	if i := slices.Index(r.Names, name); i >= 0 {
		return r.Values[i], nil
	}
	return nil, Hinted(diag.DidYouMean(name, r.Names), "there is no field %q", name)
}

func (r *Record) Has(key starlark.Value) (bool, error) {
	name, _ := starlark.AsString(key)
	return slices.Contains(r.Names, name), nil
}

func (r *Record) Get(key starlark.Value) (starlark.Value, bool, error) {
	name, ok := starlark.AsString(key)
	if !ok {
		return nil, false, fmt.Errorf("a record's fields have names, and %s is not one", key)
	}
	field, err := r.Attr(name)
	return field, true, err
}
