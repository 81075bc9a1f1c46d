// Package large makes the slices that hold long columns and arrays.
//
// The first touch of fresh memory costs more than most arithmetic on it. In huge pages it costs a quarter as much.
package large

import (
	"unsafe"

	"litreport/internal/parallel"
)

// Make is make([]T, n).
func Make[T any](n int) []T {
	const worthwhile = 1 << 20
	made := make([]T, n)
	if size := uintptr(n) * unsafe.Sizeof(*new(T)); size >= worthwhile {
		preferHugePages(uintptr(unsafe.Pointer(&made[0])), size)
	}
	return made
}

// Clone returns a copy of x. The processors share the work.
func Clone[T any](x []T) []T {
	clone := Make[T](len(x))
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
	filled := Make[T](n)
	parallel.Spans(n, func(from, to int) {
		span := filled[from:to]
		for i := range span {
			span[i] = x
		}
	})
	return filled
}
