package value

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"
)

// A method is bound to its receiver.
type method func(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error)

func (m method) named(name string) starlark.Value {
	return starlark.NewBuiltin(name,
		func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			return m(thread, args, kwargs)
		})
}

// Method returns a method without parameters.
func Method(name string, do func() (starlark.Value, error)) starlark.Value {
	return method(func(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if err := starlark.UnpackPositionalArgs(name, args, kwargs, 0); err != nil {
			return nil, err
		}
		return do()
	}).named(name)
}

// A PlainMethod of a dict or a set takes from Least to Most arguments, and gets nil for one that is not given.
// It fails, if at all, before it has had any effect.
type PlainMethod[T any] struct {
	Least, Most int
	Do          func(receiver T, a, b starlark.Value) (starlark.Value, error)
}

func (m PlainMethod[T]) boundTo(receiver T, name string) starlark.Value {
	return method(func(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		var a, b starlark.Value
		if len(kwargs) > 0 || len(args) < m.Least || len(args) > m.Most {
			return nil, starlark.UnpackPositionalArgs(name, args, kwargs, m.Least, make([]any, m.Most)...) // which words the error
		}
		if len(args) > 0 {
			a = args[0]
		}
		if len(args) > 1 {
			b = args[1]
		}
		v, err := m.Do(receiver, a, b)
		return v, within(name, err)
	}).named(name)
}

// within says in which method an error came about, if there is one.
func within(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", name, err)
}

// listMethod returns Starlark's method of a list, or nil. Those that search take True for 1, as Python's do.
func listMethod(list *starlark.List, name string) starlark.Value {
	own, _ := list.Attr(name)
	if name != "index" && name != "remove" {
		return own
	}
	return method(func(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if len(args) > 0 {
			args = slices.Concat(starlark.Tuple{elementIn(list, args[0], args[1:])}, args[1:])
		}
		return starlark.Call(thread, own, args, kwargs)
	}).named(name)
}

// elementIn returns the first element of list that equals v, from the optional start on, or else v.
func elementIn(list *starlark.List, v starlark.Value, bounds starlark.Tuple) starlark.Value {
	start := 0
	if len(bounds) > 0 {
		if start, _ = Whole(bounds[0]); start < 0 {
			start = max(0, start+list.Len())
		}
	}
	if i := IndexIn(list, v, start); i >= 0 {
		return list.Index(i)
	}
	return v
}

// IndexIn returns the place of the first element from start on that equals v, or −1.
func IndexIn(list *starlark.List, v starlark.Value, start int) int {
	sought, isInt := asInt64(v)
	for i := start; i < list.Len(); i++ {
		if other, ok := asInt64(list.Index(i)); ok && isInt && other != sought {
			continue
		}
		if same, _ := equal(list.Index(i), v, starlark.CompareLimit); same {
			return i
		}
	}
	return -1
}

func asInt64(v starlark.Value) (int64, bool) {
	if whole, ok := v.(starlark.Int); ok {
		return whole.Int64()
	}
	return 0, false
}
