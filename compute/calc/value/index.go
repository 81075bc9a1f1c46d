package value

import (
	"cmp"
	"fmt"

	"go.starlark.net/starlark"

	"litreport/internal/large"
	"litreport/internal/parallel"
)

// Position returns key as an index into n elements. A negative one counts from the end.
func Position(key starlark.Value, n int) (int, error) {
	i, err := Whole(key)
	switch {
	case err != nil:
		return 0, fmt.Errorf("index: %w", err)
	case i == n:
		return 0, Hinted("indices start at 0", "index %d is out of range for %d elements", i, n)
	case i > n || i < -n:
		return 0, fmt.Errorf("index %d is out of range for %d elements", i, n)
	case i < 0:
		return i + n, nil
	}
	return i, nil
}

// Positions returns the indices into n elements that a mask or a sequence of indices selects.
func Positions(key starlark.Value, n int) ([]int, error) {
	if err := Current(key); err != nil {
		return nil, err
	}
	if mask, ok := AsMask(key); ok {
		if mask.Len() != n {
			return nil, fmt.Errorf("the mask has %d elements where %d are needed", mask.Len(), n)
		}
		return mask.Which()
	}
	if v, ok := key.(*Vector); ok && v.flags {
		return nil, Hinted("index with the Booleans themselves, or write flags == 1", "vector(…) has turned these Booleans into ones and zeros")
	}
	if v, ok := key.(*Vector); ok {
		if rows, ok := plainPositions(v.data, n); ok {
			return rows, nil
		}
	}
	if name, ok := key.(starlark.String); ok {
		hint := fmt.Sprintf("give its position; a fit's is fit.names.index(%s)", name)
		return nil, Hinted(hint, "the elements have no names, so %s picks none", name)
	}
	keys, ok := key.(starlark.Sequence)
	if !ok {
		return nil, fmt.Errorf("index: got %s, want a whole number, a list of them or a mask", key.Type())
	}
	if err := CheckSize(keys.Len()); err != nil {
		return nil, err
	}
	if list, ok := key.(*starlark.List); ok {
		if rows, ok := listedPositions(list, n); ok {
			return rows, nil
		}
	}
	rows := make([]int, 0, keys.Len())
	for k := range starlark.Elements(keys) {
		i, err := Position(k, n)
		if err != nil {
			return nil, err
		}
		rows = append(rows, i)
	}
	return rows, nil
}

// plainPositions converts indices without boxing them, if all are whole numbers from 0 to below n.
func plainPositions(keys []float64, n int) ([]int, bool) {
	rows := large.Blank[int](len(keys))
	for i, key := range keys {
		rows[i] = int(key)
		if !(key >= 0 && key < float64(n)) || float64(rows[i]) != key {
			return nil, false
		}
	}
	return rows, true
}

// listedPositions is plainPositions for a list of ints, as which and argsort give.
func listedPositions(keys *starlark.List, n int) ([]int, bool) {
	rows := large.Blank[int](keys.Len())
	for i := range rows {
		key, isInt := keys.Index(i).(starlark.Int)
		if !isInt {
			return nil, false
		}
		row, fits := key.Int64()
		if !fits || row < 0 || row >= int64(n) {
			return nil, false
		}
		rows[i] = int(row)
	}
	return rows, true
}

// ListOfInts boxes numbers, in parallel if there are many.
func ListOfInts(numbers []int) *starlark.List {
	elements := large.Make[starlark.Value](len(numbers))
	parallel.Spans(len(numbers), func(from, to int) {
		for i := from; i < to; i++ {
			elements[i] = starlark.MakeInt(numbers[i])
		}
	})
	return starlark.NewList(elements)
}

// Select is column[key], in the form of starlark.Mapping's Get.
func Select(column Column, key starlark.Value) (starlark.Value, bool, error) {
	if isNumber(key) {
		i, err := Position(key, column.Len())
		if n := storage(column); n != nil && err == nil {
			err = n.currentAt(i)
		}
		if err != nil {
			return nil, false, err
		}
		return column.Index(i), true, nil
	}
	if err := Current(column); err != nil {
		return nil, false, err
	}
	if _, ok := key.(starlark.Tuple); ok {
		return nil, false, Hinted("pick several elements with a list: v[[0, 2]]", "a %s takes one index", column.Type())
	}
	positions, rows, err := pick(column, key)
	if err != nil {
		return nil, false, err
	}
	return Wrap(column.Take(positions).Model().On(rows)), true, nil
}

// Span returns the indices of a slice that Starlark has clamped.
func Span(start, end, step int) []int {
	rows := large.Blank[int](sliceLength(start, end, step))
	for k := range rows {
		rows[k] = start + k*step
	}
	return rows
}

func sliceLength(start, end, step int) int { return max(0, (end-start+step-cmp.Compare(step, 0))/step) }

// Pick returns the elements of data at rows.
func Pick[T any](data []T, rows []int) []T {
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = data[row]
	}
	return picked
}

func isNumber(v starlark.Value) bool {
	switch v.(type) {
	case starlark.Int, starlark.Float:
		return true
	}
	return false
}
