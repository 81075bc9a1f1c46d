package value

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A Set is Python's, but keeps its elements in the order in which they came. The zero value is an empty one.
type Set struct{ table }

// SetOf returns the set of the elements of some sequences.
func SetOf(sequences ...starlark.Value) (*Set, error) {
	s := new(Set)
	return s, s.update(sequences)
}

func (s *Set) Type() string          { return "set" }
func (s *Set) String() string        { return Repr(s) }
func (s *Set) Hash() (uint32, error) { return 0, errors.New("unhashable type: set") }

// Add is s.add(element).
func (s *Set) Add(element starlark.Value) error { return s.insert(element, starlark.None) }

func (s *Set) update(sequences []starlark.Value) error {
	for i, v := range sequences {
		sequence, ok := v.(starlark.Iterable)
		if !ok {
			return fmt.Errorf("argument #%d is not iterable: %s", i+1, v.Type())
		}
		s.reserve(min(max(0, starlark.Len(v)), 256)) // no more, since a long sequence may have few distinct elements
		for element := range starlark.Elements(sequence) {
			if err := s.Add(element); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Set) union(other *Set) *Set { return &Set{s.joined(&other.table)} }

// those returns the elements that are among the others, or those that are not.
func (s *Set) those(among bool, others *Set) *Set {
	chosen := new(Set)
	for _, e := range s.entries {
		if e.key == nil {
			continue
		}
		if i, _ := others.find(e.key, e.hash); (i >= 0) == among {
			_ = chosen.put(e) // which nobody has frozen
		}
	}
	return chosen
}

// intersection has its elements in the other's order, but takes time only in the size of the smaller.
func (s *Set) intersection(other *Set) *Set {
	if other.length <= 4*s.length {
		return other.those(true, s)
	}
	var positions []int
	for _, e := range s.entries {
		if e.key == nil {
			continue
		}
		if i, _ := other.find(e.key, e.hash); i >= 0 {
			positions = append(positions, i)
		}
	}
	slices.Sort(positions)
	shared := new(Set)
	for _, i := range positions {
		_ = shared.put(other.entries[i]) // which nobody has frozen
	}
	return shared
}

func (s *Set) isWithin(other *Set) bool {
	return s.length <= other.length && !slices.ContainsFunc(s.entries, func(e entry) bool {
		if e.key == nil {
			return false
		}
		i, _ := other.find(e.key, e.hash)
		return i < 0
	})
}

func (s *Set) CompareSameType(op syntax.Token, y starlark.Value, _ int) (bool, error) {
	other := y.(*Set)
	if op == syntax.GT || op == syntax.GE {
		s, other, op = other, s, mirror(op)
	}
	if op == syntax.NEQ {
		return s.length != other.length || !s.isWithin(other), nil
	}
	return Ordered(op, s.length, other.length) && s.isWithin(other), nil
}

func (s *Set) Binary(op syntax.Token, y starlark.Value, _ starlark.Side) (starlark.Value, error) {
	other, ok := y.(*Set)
	switch {
	case ok && op == syntax.PIPE:
		return s.union(other), nil
	case ok && op == syntax.AMP:
		return s.intersection(other), nil
	case ok && op == syntax.MINUS:
		return s.those(false, other), nil
	}
	return nil, nil
}

func (s *Set) AttrNames() []string {
	return []string{
		"add", "clear", "difference", "discard", "intersection", "issubset", "issuperset", "pop", "remove", "symmetric_difference",
		"union", "update",
	}
}

// SetMethods are all but union and update.
var SetMethods = map[string]PlainMethod[*Set]{
	"add":          {1, 1, func(s *Set, element, _ starlark.Value) (starlark.Value, error) { return starlark.None, s.Add(element) }},
	"clear":        {0, 0, func(s *Set, _, _ starlark.Value) (starlark.Value, error) { return starlark.None, s.clear() }},
	"discard":      removing(nil),
	"remove":       removing(errMissingKey),
	"pop":          {0, 0, (*Set).popFirst},
	"difference":   withAnother(func(s, other *Set) starlark.Value { return s.those(false, other) }),
	"intersection": withAnother(func(s, other *Set) starlark.Value { return s.intersection(other) }),
	"issubset":     withAnother(func(s, other *Set) starlark.Value { return starlark.Bool(s.isWithin(other)) }),
	"issuperset":   withAnother(func(s, other *Set) starlark.Value { return starlark.Bool(other.isWithin(s)) }),

	"symmetric_difference": withAnother(func(s, other *Set) starlark.Value { return s.those(false, other).union(other.those(false, s)) }),
}

func removing(ifMissing error) PlainMethod[*Set] {
	return PlainMethod[*Set]{1, 1, func(s *Set, element, _ starlark.Value) (starlark.Value, error) {
		_, found, err := s.remove(element)
		if err == nil && !found {
			err = ifMissing
		}
		return starlark.None, err
	}}
}

// withAnother returns a method that takes any sequence for the other set.
func withAnother(operate func(s, other *Set) starlark.Value) PlainMethod[*Set] {
	return PlainMethod[*Set]{1, 1, func(s *Set, sequence, _ starlark.Value) (starlark.Value, error) {
		if other, ok := sequence.(*Set); ok {
			return operate(s, other), nil
		}
		other, err := SetOf(sequence)
		return operate(s, other), err
	}}
}

func (s *Set) Attr(name string) (starlark.Value, error) {
	if m, ok := SetMethods[name]; ok {
		return m.boundTo(s, name), nil
	}
	if name != "union" && name != "update" {
		return nil, nil
	}
	return method(func(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if len(kwargs) > 0 {
			return nil, fmt.Errorf("%s: does not accept keyword arguments", name)
		}
		if name == "update" {
			return starlark.None, within(name, s.update(args))
		}
		others, err := SetOf(args...)
		return s.union(others), within(name, err)
	}).named(name), nil
}

func (s *Set) popFirst(_, _ starlark.Value) (starlark.Value, error) {
	if s.length == 0 {
		return nil, errors.New("empty set")
	}
	element := s.entries[s.first].key
	_, _, err := s.remove(element)
	return element, err
}

// discardAll is s -= others.
func (s *Set) discardAll(others *Set) error {
	for _, element := range others.Keys() { // the two may be one
		if _, _, err := s.remove(element); err != nil {
			return err
		}
	}
	return nil
}
