package value

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A Dict is Python's. The zero value is an empty one.
type Dict struct{ table }

// NewDict returns an empty dict with room for so many keys.
func NewDict(room int) *Dict {
	d := new(Dict)
	d.reserve(room)
	return d
}

// DictOf is dict(*args, **kwargs).
func DictOf(args starlark.Tuple, kwargs []starlark.Tuple) (*Dict, error) {
	if len(args) == 1 && len(kwargs) == 0 {
		if other, ok := args[0].(*Dict); ok {
			return &Dict{other.cloned()}, nil
		}
	}
	d := NewDict(len(kwargs))
	return d, d.update(args, kwargs)
}

func (d *Dict) Type() string          { return "dict" }
func (d *Dict) String() string        { return Repr(d) }
func (d *Dict) Hash() (uint32, error) { return 0, errors.New("unhashable type: dict") }

func (d *Dict) Get(key starlark.Value) (starlark.Value, bool, error) { return d.lookUp(key) }
func (d *Dict) SetKey(key, v starlark.Value) error                   { return d.insert(key, v) }

func (d *Dict) Items() []starlark.Tuple {
	items, all := make([]starlark.Tuple, 0, d.length), make(starlark.Tuple, 0, 2*d.length)
	for key, v := range d.Entries() {
		all = append(all, key, v)
		items = append(items, all[len(all)-2:len(all):len(all)])
	}
	return items
}

func (d *Dict) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return false, fmt.Errorf("dict %s dict not implemented", op)
	}
	same, err := d.equals(other.(*Dict), depth)
	return same == (op == syntax.EQL), err
}

func (d *Dict) equals(other *Dict, depth int) (bool, error) {
	if d.length != other.length {
		return false, nil
	}
	for key, v := range d.Entries() {
		w, found, _ := other.lookUp(key)
		if !found {
			return false, nil
		}
		if same, err := equal(v, w, depth-1); !same {
			return false, err
		}
	}
	return true, nil
}

func (d *Dict) Binary(op syntax.Token, other starlark.Value, _ starlark.Side) (starlark.Value, error) {
	if other, ok := other.(*Dict); ok && op == syntax.PIPE {
		return &Dict{d.joined(&other.table)}, nil
	}
	return nil, nil
}

func (d *Dict) AttrNames() []string {
	return []string{"clear", "get", "items", "keys", "pop", "popitem", "setdefault", "update", "values"}
}

// DictMethods are all but update.
var DictMethods = map[string]PlainMethod[*Dict]{
	"clear":      {0, 0, func(d *Dict, _, _ starlark.Value) (starlark.Value, error) { return starlark.None, d.clear() }},
	"get":        {1, 2, (*Dict).valueOr},
	"items":      {0, 0, func(d *Dict, _, _ starlark.Value) (starlark.Value, error) { return listOfTuples(d.Items()), nil }},
	"keys":       {0, 0, func(d *Dict, _, _ starlark.Value) (starlark.Value, error) { return starlark.NewList(d.Keys()), nil }},
	"pop":        {1, 2, (*Dict).pop},
	"popitem":    {0, 0, (*Dict).popLast},
	"setdefault": {1, 2, (*Dict).setDefault},
	"values":     {0, 0, func(d *Dict, _, _ starlark.Value) (starlark.Value, error) { return starlark.NewList(d.Values()), nil }},
}

func (d *Dict) Attr(name string) (starlark.Value, error) {
	if m, ok := DictMethods[name]; ok {
		return m.boundTo(d, name), nil
	}
	if name != "update" {
		return nil, nil
	}
	return method(func(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		return starlark.None, within(name, d.update(args, kwargs))
	}).named(name), nil
}

func listOfTuples(tuples []starlark.Tuple) *starlark.List {
	elements := make([]starlark.Value, len(tuples))
	for i, tuple := range tuples {
		elements[i] = tuple
	}
	return starlark.NewList(elements)
}

// Values returns them in a new slice.
func (d *Dict) Values() []starlark.Value {
	values := make([]starlark.Value, 0, d.length)
	for _, v := range d.Entries() {
		values = append(values, v)
	}
	return values
}

func (d *Dict) valueOr(key, fallback starlark.Value) (starlark.Value, error) {
	v, found, err := d.lookUp(key)
	if !found && fallback != nil {
		return fallback, err
	}
	return v, err
}

func (d *Dict) setDefault(key, fallback starlark.Value) (starlark.Value, error) {
	v, found, err := d.lookUp(key)
	if found || err != nil {
		return v, err
	}
	if fallback != nil {
		v = fallback
	}
	return v, d.insert(key, v)
}

var errMissingKey = errors.New("missing key")

func (d *Dict) pop(key, fallback starlark.Value) (starlark.Value, error) {
	v, found, err := d.remove(key)
	switch {
	case found || err != nil:
		return v, err
	case fallback == nil:
		return nil, errMissingKey
	}
	return fallback, nil
}

func (d *Dict) popLast(_, _ starlark.Value) (starlark.Value, error) {
	if d.length == 0 {
		return nil, errors.New("empty dict")
	}
	key := d.entries[len(d.entries)-1].key
	v, _, err := d.remove(key)
	return starlark.Tuple{key, v}, err
}

// update takes the entries of a mapping or a sequence of pairs, and then the named arguments.
func (d *Dict) update(args starlark.Tuple, kwargs []starlark.Tuple) (err error) {
	var pairs []starlark.Tuple
	if len(args) > 1 {
		return fmt.Errorf("got %d arguments, want at most 1", len(args))
	}
	if len(args) == 1 {
		if pairs, err = pairsIn(args[0]); err != nil {
			return err
		}
	}
	named := map[starlark.Value]bool{}
	for _, pair := range kwargs {
		if named[pair[0]] {
			return fmt.Errorf("duplicate keyword arg: %v", pair[0])
		}
		named[pair[0]] = true
	}
	for _, pair := range append(pairs, kwargs...) {
		if err := d.insert(pair[0], pair[1]); err != nil {
			return err
		}
	}
	return nil
}

func pairsIn(v starlark.Value) (pairs []starlark.Tuple, err error) {
	if mapping, ok := v.(starlark.IterableMapping); ok {
		return mapping.Items(), nil
	}
	sequence, ok := v.(starlark.Iterable)
	if !ok {
		return nil, fmt.Errorf("got %s, want iterable", v.Type())
	}
	for element := range starlark.Elements(sequence) {
		parts, isIterable := element.(starlark.Iterable)
		pair, isTuple := element.(starlark.Tuple)
		switch {
		case !isIterable:
			return nil, fmt.Errorf("dictionary update sequence element #%d is not iterable (%s)", len(pairs), element.Type())
		case starlark.Len(element) != 2:
			return nil, fmt.Errorf("dictionary update sequence element #%d has length %d, want 2", len(pairs), starlark.Len(element))
		case !isTuple:
			pair = slices.Collect(starlark.Elements(parts))
		}
		pairs = append(pairs, pair)
	}
	return pairs, nil
}
