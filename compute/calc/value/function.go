package value

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

// A Function is an author's. Its own Freeze does nothing, since one that calls itself would never return from it.
type Function interface {
	starlark.Callable
	// Reach returns the values that a call can see. Any may be nil.
	Reach() []starlark.Value
}

// Freeze makes all that v reaches immutable, so that it is safe to share between goroutines.
func Freeze(v starlark.Value) {
	if isPlain(v) { // as most replicates are
		return
	}
	seen := map[starlark.Value]bool{}
	for pending := []starlark.Value{v}; len(pending) > 0; {
		v, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if isPlain(v) {
			continue
		}
		switch v.(type) {
		case Function, *starlark.List, *Dict, *Set:
			if isSmallAndFlat(v) {
				v.Freeze()
				continue
			}
			if seen[v] {
				continue
			}
			seen[v] = true
		}
		if _, isTuple := v.(starlark.Tuple); !isTuple { // whose own would go through all that is nested in it, at each level
			v.Freeze()
		}
		pending = append(pending, parts(v)...)
	}
}

// AreFrozen reports whether nothing that the values reach can change. It overwrites the slice.
func AreFrozen(pending []starlark.Value) bool {
	seen := map[Function]bool{}
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch v := v.(type) {
		case *Vector, *Matrix, *starlark.List, *Dict, *Set:
			if !isFrozen(v) {
				return false
			}
			continue // as all that it holds was frozen with it
		case Function:
			if seen[v] {
				continue
			}
			seen[v] = true
		}
		pending = append(pending, parts(v)...)
	}
	return true
}

func isFrozen(container starlark.Value) bool {
	switch v := container.(type) {
	case *Dict:
		return v.frozen
	case *Set:
		return v.frozen
	case *starlark.List: // which tells only by refusing a change, here one that changes nothing
		var refusal error
		if v.Len() == 0 {
			refusal = v.Clear()
		} else {
			refusal = v.SetIndex(0, v.Index(0))
		}
		return refusal != nil && strings.Contains(refusal.Error(), "frozen")
	}
	return storage(container).frozen
}

// isSmallAndFlat reports whether v is a list or a dict of a few plain values. To read it again costs less than to remember it.
func isSmallAndFlat(v starlark.Value) bool {
	const few = 32
	switch v := v.(type) {
	case *starlark.List:
		for i := range v.Len() {
			if i == few || !isPlain(v.Index(i)) {
				return false
			}
		}
		return true
	case *Dict:
		return len(v.entries) <= few && !slices.ContainsFunc(v.entries, func(e entry) bool { return !isPlain(e.key) || !isPlain(e.value) })
	}
	return false
}

// isPlain reports whether v is nothing, or a value that neither changes nor holds others.
func isPlain(v starlark.Value) bool { return v == nil || IsScalar(v) }

// parts returns the values directly inside v that may be or hold functions.
func parts(v starlark.Value) []starlark.Value {
	var inside []starlark.Value
	switch v := v.(type) {
	case Function:
		return v.Reach()
	case *Record:
		return v.Values
	case starlark.Tuple:
		return v
	case *starlark.Builtin:
		return []starlark.Value{v.Receiver()}
	case *Dict:
		for key, element := range v.Entries() {
			inside = append(inside, key, element)
		}
	case *starlark.List, *Set:
		for element := range starlark.Elements(v.(starlark.Iterable)) {
			if !isPlain(element) {
				inside = append(inside, element)
			}
		}
	}
	return inside
}
