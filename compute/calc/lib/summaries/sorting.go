package summaries

import (
	"cmp"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/lib/universe"
)

// sortedList is Starlark's sorted, which is left only the keys that are not all numbers or all texts: its stable sort
// moves each element many times. key may be nil.
func sortedList(r *bind.Run, x starlark.Value, key starlark.Callable, reverse bool) (starlark.Value, error) {
	iterable, ok := x.(starlark.Iterable)
	if !ok {
		return universe.Call(r, "sorted", starlark.Tuple{x}) // which words the error
	}
	elements := slices.Collect(starlark.Elements(iterable))
	keys := elements
	if key != nil {
		keys = make([]starlark.Value, len(elements))
		for i, element := range elements {
			var err error
			if keys[i], err = r.Call(key, element); err != nil {
				return nil, err
			}
		}
	}
	if sorted, ok := sortedBy(elements, keys, reverse, asNumber); ok {
		return sorted, nil
	}
	if sorted, ok := sortedBy(elements, keys, reverse, starlark.AsString); ok {
		return sorted, nil
	}
	// Starlark asks for the key of each element once, in order.
	nextKey := func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (next starlark.Value, _ error) {
		next, keys = keys[0], keys[1:]
		return next, nil
	}
	return universe.Call(r, "sorted", starlark.Tuple{starlark.Tuple(elements)},
		starlark.Tuple{starlark.String("key"), starlark.NewBuiltin("key", nextKey)},
		starlark.Tuple{starlark.String("reverse"), starlark.Bool(reverse)})
}

func asNumber(v starlark.Value) (float64, bool) {
	x, ok := eval.Unbox(v).Number()
	return x, ok && !math.IsNaN(x)
}

// sortedBy declines unless every key converts. Equal keys keep their order, also in reverse.
func sortedBy[K cmp.Ordered](
	elements, keys []starlark.Value, reverse bool, convert func(starlark.Value) (K, bool),
) (*starlark.List, bool) {
	type ranked struct {
		key   K
		place int
	}
	order := make([]ranked, len(keys))
	for i, key := range keys {
		converted, ok := convert(key)
		if !ok {
			return nil, false
		}
		order[i] = ranked{converted, i}
	}
	slices.SortFunc(order, func(a, b ranked) int {
		switch {
		case a.key == b.key:
			return a.place - b.place
		case (a.key < b.key) != reverse:
			return -1
		}
		return 1
	})
	sorted := make([]starlark.Value, len(order))
	for i, element := range order {
		sorted[i] = elements[element.place]
	}
	return starlark.NewList(sorted), true
}
