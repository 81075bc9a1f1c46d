package value

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"
)

// A Slice is the from:to:step in an index. What was left out is None. It is a value only on its way to the indexed one.
type Slice struct {
	unhashable
	From, To, Step starlark.Value
}

func (*Slice) Type() string   { return "slice" }
func (*Slice) String() string { return "slice" }
func (*Slice) Freeze()        {}

// Of is sequence[from:to:step].
func (s *Slice) Of(sequence starlark.Value) (starlark.Value, error) {
	sliceable, ok := sequence.(starlark.Sliceable)
	if !ok {
		return nil, fmt.Errorf("invalid slice operand %s", sequence.Type())
	}
	start, end, step, err := s.within(sliceable.Len())
	if err != nil {
		return nil, err
	}
	return sliceable.Slice(start, end, step), nil
}

// within returns the bounds in n elements, as Span takes them.
func (s *Slice) within(n int) (start, end, step int, err error) {
	step = 1
	if s.Step != starlark.None {
		if step, err = starlark.AsInt32(s.Step); err != nil {
			return 0, 0, 0, fmt.Errorf("invalid slice step: %w", err)
		}
	}
	if step == 0 {
		return 0, 0, 0, errors.New("zero is not a valid slice step")
	}
	first, last := 0, n
	if step < 0 {
		first, last = n-1, -1
	}
	bound := func(v starlark.Value, fallback int) (int, error) {
		if v == starlark.None {
			return fallback, nil
		}
		i, err := starlark.AsInt32(v)
		if i < 0 {
			i += n
		}
		return min(max(i, min(first, last)), max(first, last)), err
	}
	if start, err = bound(s.From, first); err != nil {
		return 0, 0, 0, fmt.Errorf("invalid start index: %w", err)
	}
	if end, err = bound(s.To, last); err != nil {
		return 0, 0, 0, fmt.Errorf("invalid end index: %w", err)
	}
	if (end < start) != (step < 0) {
		end = start
	}
	return start, end, step, nil
}

// HasSlice reports whether a key is a Slice, or a tuple with one.
func HasSlice(key starlark.Value) bool {
	if indices, ok := key.(starlark.Tuple); ok {
		return slices.ContainsFunc(indices, isSlice)
	}
	return isSlice(key)
}

func isSlice(v starlark.Value) bool {
	_, ok := v.(*Slice)
	return ok
}

var sectionHints = map[string]string{
	"vector": "cbind(v) is v as a column, and rbind(v) as a row",
	"mask":   "slice the matrix first, as in m[:, 0] > 0",
	"frame":  `d["name"] is a column, and d[a:b] some rows`,
	"list":   "write xs = xs[:a] + new + xs[b:] to replace a part; matrix(xs) makes a list of rows take two indices",
}

func sectionOf(array, key starlark.Value) (s section, shape []int, err error) {
	if vector, ok := array.(*Vector); ok && isSlice(key) {
		cols, err := along(key, vector.Len())
		return section{whole: &vector.numbers, rows: only(0), cols: cols}, []int{cols.n}, err
	}
	m, isMatrix := array.(*Matrix)
	indices, isTuple := key.(starlark.Tuple)
	switch {
	case !isMatrix && isTuple:
		return s, nil, Hinted(sectionHints[array.Type()], "a %s takes one index", array.Type())
	case array.Type() == "mask":
		return s, nil, Hinted("use ones and zeros, as in flags = ones(n) and flags[2::2] = 0", "cannot assign into a mask")
	case !isMatrix:
		return s, nil, Hinted(sectionHints[array.Type()], "cannot assign to a slice of a %s", array.Type())
	case !isTuple:
		return m.locate(key, nil)
	case len(indices) != 2:
		return s, nil, fmt.Errorf("a matrix takes two indices, not %d", len(indices))
	}
	return m.locate(indices[0], indices[1])
}

// Section is array[key] for a key that HasSlice, as in m[:, 0].
func Section(array, key starlark.Value) (starlark.Value, error) {
	if err := Current(array); err != nil {
		return nil, err
	}
	s, shape, err := sectionOf(array, key)
	if err != nil {
		return nil, err
	}
	selected := WholeIf(s.whole.whole, Array{Shape: shape}.With(s.read()))
	if s.isListed() { // NumPy too would copy them
		return selected, nil
	}
	return partOf(s.whole, selected, s.at), nil
}

// SetSection is array[key] = to for a key that HasSlice. A number goes with every element, and a vector with every row.
func SetSection(array, key, to starlark.Value) error {
	s, shape, err := sectionOf(array, key)
	if err != nil {
		return err
	}
	source, err := AsArray(to)
	if err != nil {
		return err
	}
	if extra := len(shape) - len(source.Shape); extra < 0 || !slices.Equal(source.Shape, shape[extra:]) {
		return fmt.Errorf("cannot assign %s to %s", source, describeShape(shape))
	}
	if storage(to) == s.whole {
		source.Data = slices.Clone(source.Data)
	}
	if _, err := s.whole.writable(array.Type()); err != nil {
		return err
	}
	s.whole.whole = s.whole.whole && IsWhole(to)
	s.write(source.Data)
	return nil
}

// Detach makes what Section has just returned an array of its own, which can be changed.
func Detach(selected starlark.Value) { storage(selected).part = nil }
