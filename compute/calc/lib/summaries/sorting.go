package summaries

import (
	"cmp"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/lib/universe"
	"litreport/compute/calc/value"
	"litreport/theory/column"
)

// sortedList is Starlark's sorted, which is left only the keys that are not all numbers or all texts: its stable sort
// moves each element many times. key may be nil.
func sortedList(r *bind.Run, x starlark.Value, key starlark.Callable, reverse bool) (starlark.Value, error) {
	iterable, ok := r.Texts.Indexed(x).(starlark.Iterable)
	if !ok {
		return universe.Call(r, "sorted", starlark.Tuple{x}) // which words the error
	}
	elements, ok := bind.Members(x)
	if !ok {
		elements = slices.AppendSeq(make([]starlark.Value, 0, max(0, min(starlark.Len(x), 1<<22))), starlark.Elements(iterable))
	}
	return sortedElements(r, elements, key, reverse)
}

func sortedElements(r *bind.Run, elements []starlark.Value, key starlark.Callable, reverse bool) (starlark.Value, error) {
	keys := elements
	if key != nil {
		keys = make([]starlark.Value, len(elements))
		for i, element := range elements {
			var err error
			if keys[i], err = keyOf(r.Thread, key, element); err != nil {
				return nil, err
			}
		}
	}
	if sorted, ok := sortedBy(elements, keys, reverse); ok {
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

func sortedLetters(r *bind.Run, text starlark.String, reverse bool) *starlark.List {
	runes := []rune(text)
	slices.Sort(runes)
	if reverse {
		slices.Reverse(runes)
	}
	letters := r.Texts.Letters(starlark.String(runes))
	return starlark.NewList(value.ElementsOf(letters))
}

// few is how many keys are sorted with no new memory but the list's.
const few = 16

// sortedBy declines what arrange does.
func sortedBy(elements, keys []starlark.Value, reverse bool) (*starlark.List, bool) {
	order := slices.Grow(make([]int, 0, few), len(keys))
	for i := range keys {
		order = append(order, i)
	}
	if !arrange(order, keys, reverse) {
		return nil, false
	}
	sorted := make([]starlark.Value, len(order))
	for i, place := range order {
		sorted[i] = elements[place]
	}
	return starlark.NewList(sorted), true
}

func asNumber(v starlark.Value) (float64, bool) {
	x, ok := eval.Unbox(v).Number()
	return x, ok && !math.IsNaN(x)
}

// arrange sorts places by their keys, which must be all numbers, all texts, or tuples of such; or it declines.
// Equal keys keep their order, also in reverse.
func arrange(places []int, keys []starlark.Value, reverse bool) bool {
	return len(places) == 0 || arrangeNumbers(places, keys, reverse) || arrangeBy(places, keys, reverse, starlark.AsString) ||
		arrangeTuples(places, keys, 0, make([]starlark.Value, len(keys)), reverse)
}

// arrangeTuples sorts by part j, and those that agree in it by the next. parts is room for one of each key.
func arrangeTuples(places []int, keys []starlark.Value, j int, parts []starlark.Value, reverse bool) bool {
	ended := 0
	for _, place := range places {
		switch tuple, ok := keys[place].(starlark.Tuple); {
		case !ok:
			return false
		case j < len(tuple):
			parts[place] = tuple[j]
		default:
			ended++
		}
	}
	if ended > 0 {
		return ended == len(places)
	}
	if !arrangeNumbers(places, parts, reverse) && !arrangeBy(places, parts, reverse, starlark.AsString) {
		return false
	}
	for len(places) > 1 {
		ties := 1
		for ties < len(places) && areTied(parts[places[0]], parts[places[ties]]) {
			ties++
		}
		if ties > 1 && !arrangeTuples(places[:ties], keys, j+1, parts, reverse) {
			return false
		}
		places = places[ties:]
	}
	return true
}

// areTied compares two numbers or two texts.
func areTied(a, b starlark.Value) bool {
	if x, ok := asNumber(a); ok {
		y, _ := asNumber(b)
		return x == y
	}
	return a == b
}

func arrangeNumbers(places []int, keys []starlark.Value, reverse bool) bool {
	if len(places) < 100 {
		return arrangeBy(places, keys, reverse, asNumber)
	}
	if _, ok := asNumber(keys[places[0]]); !ok {
		return false
	}
	numbers := make([]float64, len(places))
	for i, place := range places {
		x, ok := asNumber(keys[place])
		if !ok {
			return false
		}
		numbers[i] = x
	}
	copy(places, column.Pick(places, column.SortedRows([]column.Column{{Values: numbers}}, []bool{reverse}), 0))
	return true
}

func arrangeBy[K cmp.Ordered](places []int, keys []starlark.Value, reverse bool, convert func(starlark.Value) (K, bool)) bool {
	type ranked struct {
		key         K
		rank, place int32
	}
	if _, ok := convert(keys[places[0]]); !ok {
		return false
	}
	order := slices.Grow(make([]ranked, 0, few), len(places))[:len(places)]
	for i, place := range places {
		converted, ok := convert(keys[place])
		if !ok {
			return false
		}
		order[i] = ranked{converted, int32(i), int32(place)}
	}
	slices.SortFunc(order, func(a, b ranked) int {
		switch {
		case a.key == b.key:
			return int(a.rank - b.rank)
		case (a.key < b.key) != reverse:
			return -1
		}
		return 1
	})
	for i, element := range order {
		places[i] = int(element.place)
	}
	return true
}
