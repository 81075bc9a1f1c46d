package value

import (
	"bufio"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/kernel"
)

// A Storable value is cached as its kind and the gob of its data.
type Storable interface {
	Stored() (kind string, data any)
}

// arraysIn returns the []float64 in the structs and lists of v, which must be settable. Gob would spell each number and
// hold a copy of them all, so they are streamed after it. Pointers and slices are turned to copies, so the fields may be changed.
func arraysIn(v reflect.Value) (arrays []*[]float64) {
	switch {
	case v.Type() == reflect.TypeFor[[]float64]():
		return []*[]float64{v.Addr().Interface().(*[]float64)}
	case v.Kind() == reflect.Pointer && !v.IsNil():
		original := v.Elem()
		v.Set(reflect.New(original.Type()))
		v.Elem().Set(original)
		return arraysIn(v.Elem())
	case v.Kind() == reflect.Slice && v.Len() > 0 && (v.Type().Elem().Kind() == reflect.Struct || v.Type() == reflect.TypeFor[[][]float64]()):
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		for i := range v.Len() {
			arrays = append(arrays, arraysIn(v.Index(i))...)
		}
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				arrays = append(arrays, arraysIn(field)...)
			}
		}
	}
	return arrays
}

const (
	tagNone = iota
	tagFalse
	tagTrue
	tagInt
	tagFloat
	tagString
	tagList
	tagTuple
	tagDict
	tagSet
	tagRange
	tagRecord
	tagVector
	tagMask
	tagMatrix
	tagFrame
	tagStorable
	tagColumn
)

// Encode writes v for Decode. Large arrays are streamed, not copied, and what values share is written once.
func Encode(w io.Writer, v starlark.Value) error {
	e := encoder{flushed: countingWriter{Writer: w}, shared: map[any]int{}}
	e.shelf, _ = w.(kernel.Shelf)
	e.w = bufio.NewWriterSize(&e.flushed, 256)
	if err := e.value(v, 0); err != nil {
		return err
	}
	return errors.Join(e.unshelved, e.w.Flush()) // reports any earlier failure to write
}

type encoder struct {
	w       *bufio.Writer
	gob     *gob.Encoder
	flushed countingWriter
	// shared gives the numbers, from 1 to numbered, of the large things written so far.
	shared   map[any]int
	numbered int
	// shelf may be nil. unshelved says why an array could not be put there.
	shelf     kernel.Shelf
	unshelved error
}

func (e *encoder) value(v starlark.Value, depth int) (err error) {
	const maxDepth = 100 // also ends a list that holds itself
	if depth > maxDepth || Current(v) != nil {
		return kernel.ErrUnstorable
	}
	e.once(identityOfValue(v), func() { err = e.content(v, depth) })
	return err
}

func (e *encoder) content(v starlark.Value, depth int) error {
	switch v := v.(type) {
	case starlark.NoneType:
		e.ints(tagNone)
	case starlark.Bool:
		e.ints(tagFalse + int(indicator(bool(v))))
	case starlark.Int:
		e.ints(tagInt)
		e.text(v.String())
	case starlark.Float:
		e.ints(tagFloat)
		e.ints(int(math.Float64bits(float64(v))))
	case starlark.String:
		e.ints(tagString)
		e.text(string(v))
	case *starlark.List:
		return e.values(tagList, slices.Collect(v.Elements()), depth)
	case starlark.Tuple:
		return e.values(tagTuple, v, depth)
	case *Set:
		return e.values(tagSet, v.Keys(), depth)
	case *Dict:
		return e.values(tagDict, slices.Concat(v.Items()...), depth)
	case *Record:
		return named(e, tagRecord, v.Names, v.Values, depth)
	case *Frame:
		err := named(e, tagFrame, v.Names, v.Values(), depth)
		e.once(v.Rows, func() { e.rows(v.Rows) })
		return err
	case *Vector:
		e.ints(tagVector, int(indicator(v.flags)), int(indicator(v.whole)))
		e.floats(v.data)
		e.origin(v.Origin)
	case *Mask:
		e.ints(tagMask, v.Cols)
		e.column(v.Column)
	case *Matrix:
		e.ints(tagMatrix, v.Rows, v.Cols)
		e.floats(v.data)
		e.once(v.on, func() { e.rows(v.on) })
	case Column:
		e.ints(tagColumn)
		e.column(v.Model())
	case Storable:
		return e.storable(v)
	default:
		return e.span(v)
	}
	return nil
}

// span writes a range by its own description, range(start, stop, step).
func (e *encoder) span(v starlark.Value) error {
	if v.Type() != "range" {
		return fmt.Errorf("%w: it is or holds a %s", kernel.ErrUnstorable, v.Type())
	}
	e.ints(tagRange)
	e.text(v.String())
	return nil
}

func (e *encoder) storable(v Storable) error {
	kind, data := v.Stored()
	e.ints(tagStorable)
	e.text(kind)
	if e.gob == nil {
		e.gob = gob.NewEncoder(e.w)
	}
	hollow := reflect.New(reflect.TypeOf(data)).Elem()
	hollow.Set(reflect.ValueOf(data))
	var arrays [][]float64
	for _, array := range arraysIn(hollow) {
		arrays, *array = append(arrays, *array), nil
	}
	err := e.gob.EncodeValue(hollow)
	for _, array := range arrays {
		e.floats(array)
	}
	if h, ok := v.(holdsRows); ok {
		e.once(h.holder().Rows, func() { e.rows(h.holder().Rows) })
	}
	return err
}

func (e *encoder) values(tag int, elements []starlark.Value, depth int) error {
	e.ints(tag, len(elements))
	for _, element := range elements {
		if err := e.value(element, depth+1); err != nil {
			return err
		}
		if _, err := e.w.Write(nil); err != nil { // an earlier failure to write
			return err
		}
	}
	return nil
}

func named[V starlark.Value](e *encoder, tag int, names []string, values []V, depth int) error {
	var pairs []starlark.Value
	for i, name := range names {
		pairs = append(pairs, starlark.String(name), values[i])
	}
	return e.values(tag, pairs, depth)
}

func (e *encoder) ints(ns ...int) {
	for _, n := range ns {
		_, _ = e.w.Write(binary.AppendVarint(e.w.AvailableBuffer(), int64(n)))
	}
}

func (e *encoder) text(s string) {
	e.ints(len(s))
	_, _ = e.w.WriteString(s)
}

// floatsAtOnce sizes the buffer through which numbers pass.
const (
	floatsAtOnce  = 1 << 15
	worthShelving = 1 << 16
)

func (e *encoder) floats(data []float64) {
	e.once(identityOfSlice(data), func() {
		if e.shelf == nil || len(data) < worthShelving {
			e.text("")
			e.eachFloat(data)
			return
		}
		key, err := e.shelf.Put(data, func(w io.Writer) error {
			apart := encoder{w: bufio.NewWriter(w)}
			apart.eachFloat(data)
			return apart.w.Flush()
		})
		e.text(key)
		e.unshelved = errors.Join(e.unshelved, err)
	})
}

func (e *encoder) eachFloat(data []float64) {
	e.ints(len(data))
	buffer := make([]byte, 8*min(len(data), floatsAtOnce))
	for chunk := range slices.Chunk(data, floatsAtOnce) {
		for i, x := range chunk {
			binary.LittleEndian.PutUint64(buffer[8*i:], math.Float64bits(x))
		}
		_, _ = e.w.Write(buffer[:8*len(chunk)])
	}
}
