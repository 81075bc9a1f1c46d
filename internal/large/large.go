// Package large makes the slices that hold long columns and arrays.
//
// The first touch of fresh memory costs more than most arithmetic on it. In huge pages it costs a quarter as much.
package large

import (
	"reflect"
	"strings"
	"unsafe"

	"litreport/internal/parallel"
)

// Make is make([]T, n).
func Make[T any](n int) []T { return advised(make([]T, n)) }

// Blank returns n elements for a caller that sets every one. Numbers may be any until then: to clear them first
// would take one processor about as long as the arithmetic takes all.
func Blank[T any](n int) []T {
	const worthwhile = 4 << 10
	size := n * int(unsafe.Sizeof(*new(T)))
	if size < worthwhile || reflect.TypeFor[T]().Kind() > reflect.Float64 {
		return Make[T](n)
	}
	var room strings.Builder // which alone in the standard library gets memory without clearing it
	room.Grow(size)
	room.WriteByte(0)
	return advised(unsafe.Slice((*T)(unsafe.Pointer(unsafe.StringData(room.String()))), n)) //nolint:gosec // the text is dropped
}

func advised[T any](made []T) []T {
	const worthwhile = 1 << 20
	if size := uintptr(len(made)) * unsafe.Sizeof(*new(T)); size >= worthwhile {
		preferHugePages(uintptr(unsafe.Pointer(&made[0])), size)
	}
	return made
}

// Clone returns a copy of x. The processors share the work.
func Clone[T any](x []T) []T {
	clone := Blank[T](len(x))
	Copy(clone, x)
	return clone
}

// Copy fills the start of to with from, which must not overlap it. The processors share the work.
func Copy[T any](to, from []T) {
	if len(from) <= parallel.Span { // without the closure, which costs more than a short copy
		copy(to, from)
		return
	}
	parallel.Spans(len(from), func(start, end int) { copy(to[start:end], from[start:end]) })
}

// Filled returns n copies of x.
func Filled[T any](n int, x T) []T {
	filled := Blank[T](n)
	parallel.Spans(n, func(from, to int) {
		span := filled[from:to]
		for i := range span {
			span[i] = x
		}
	})
	return filled
}
