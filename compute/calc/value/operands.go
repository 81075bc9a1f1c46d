package value

import (
	"slices"

	"go.starlark.net/starlark"
)

// Indexed returns what stands for v in v[i], and wherever it is taken as a sequence.
func (r *TextReader) Indexed(v starlark.Value) starlark.Value {
	switch v := v.(type) {
	case starlark.String:
		return r.Letters(v)
	case *Mask:
		if v.Cols > 0 {
			return maskRows{v, v}
		}
	}
	return v
}

// Sliced returns what stands for v in v[a:b].
func (r *TextReader) Sliced(v starlark.Value) starlark.Value {
	if vector, ok := v.(*Vector); ok && vector.Origin == nil { // as in pandas, a slice of a column is a copy
		return slicedVector{vector}
	}
	return r.Indexed(v)
}

// Receiver returns what stands for v in v.name.
func (r *TextReader) Receiver(v starlark.Value) starlark.Value {
	switch v.(type) {
	case starlark.String, *starlark.List, *Dict, *Set:
		return receiver{v.(starlark.HasAttrs), r}
	}
	return v
}

type receiver struct {
	starlark.HasAttrs
	reader *TextReader
}

func (r receiver) Attr(name string) (starlark.Value, error) {
	var found starlark.Value
	switch v := r.HasAttrs.(type) {
	case starlark.String:
		found = r.reader.Method(v, name)
	case *starlark.List:
		found = listMethod(v, name)
	default:
		found, _ = v.Attr(name)
	}
	if method, ok := found.(*starlark.Builtin); ok && method.Receiver() == nil {
		return method.BindReceiver(r.HasAttrs), nil // so that freezing the method freezes its receiver
	}
	return found, nil
}

type slicedVector struct{ *Vector }

func (v slicedVector) Slice(start, end, step int) starlark.Value {
	return partOf(&v.numbers, v.Vector.Slice(start, end, step), func(i int) int { return start + i*step })
}

// maskRows is the mask of a matrix as a sequence of rows, as the matrix is.
type maskRows struct {
	starlark.Value
	mask *Mask
}

func (m maskRows) Len() int                   { return m.mask.Len() / m.mask.Cols }
func (m maskRows) Iterate() starlark.Iterator { return Iterate(m) }

func (m maskRows) Index(i int) starlark.Value {
	return MaskOf(slices.Clip(m.mask.Truths[i*m.mask.Cols:(i+1)*m.mask.Cols]), nil)
}

func (m maskRows) Slice(start, end, step int) starlark.Value {
	part := MaskOf(nil, nil)
	part.Cols = m.mask.Cols
	for _, i := range Span(start, end, step) {
		part.Truths = append(part.Truths, m.Index(i).(*Mask).Truths...)
	}
	return part
}
