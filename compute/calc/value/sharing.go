package value

import (
	"io"
	"reflect"

	"go.starlark.net/starlark"
)

// What several values share is stored once. Each thing that may be shared starts with the number of an earlier one that it is,
// or else with 0, its content, and whether it is large enough to get a number.

const worthSharing = 256 // bytes

// A sliceIdentity tells slices apart without reading them.
type sliceIdentity[T any] struct {
	first *T
	size  int
}

func identityOfSlice[T any](s []T) any {
	if len(s) == 0 {
		return nil
	}
	return sliceIdentity[T]{&s[0], len(s)}
}

// identityOfValue returns what v has in common only with itself, or nil.
func identityOfValue(v starlark.Value) any {
	switch v := v.(type) {
	case starlark.Tuple:
		return identityOfSlice(v)
	case starlark.String:
		return identityOf(string(v))
	}
	if reflect.TypeOf(v).Kind() == reflect.Pointer {
		return v
	}
	return nil
}

// once calls write, unless the thing with this identity has been written before. A nil identity is never shared.
func (e *encoder) once(identity any, write func()) {
	number := e.shared[identity]
	if e.ints(number); number > 0 {
		return
	}
	start := e.written()
	write()
	keep := identity != nil && e.written()-start >= worthSharing
	if e.ints(int(indicator(keep))); keep {
		e.numbered++
		e.shared[identity] = e.numbered
	}
}

func (e *encoder) written() int { return e.flushed.size + e.w.Buffered() }

// once reads what the encoder's once wrote.
func once[T any](d *decoder, read func() T) T {
	if number := d.int(); number > 0 {
		return d.shared[number-1].(T)
	}
	v := read()
	if d.int() == 1 {
		d.shared = append(d.shared, v)
	}
	return v
}

type countingWriter struct {
	io.Writer
	size int
}

func (w *countingWriter) Write(data []byte) (int, error) {
	w.size += len(data)
	return w.Writer.Write(data)
}
