package value

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"litreport/internal/frame"
	"litreport/internal/large"
	"litreport/theory/column"
	"litreport/theory/dense"
)

// An Array is a passing view of a number, a vector or a matrix, for code that treats them alike.
// Data must be neither changed nor kept.
type Array struct {
	Data []float64
	// Shape is empty, [n] or [rows, columns].
	Shape  []int
	Origin *frame.Origin
	// Rows is what Origin is for a vector: the rows of a frame that a matrix has.
	Rows *frame.Rows
	// of is the storage that AsArray found Data in, if any.
	of *numbers
}

// AsArray views a number, or anything that AsVector or AsMatrix converts.
func AsArray(v starlark.Value) (Array, error) {
	if x, ok := Number(v); ok {
		return Array{Data: []float64{x}}, nil
	}
	if mask, ok := v.(*Mask); ok && mask.Cols > 0 {
		return Array{Data: mask.Vector().data, Shape: mask.Shape()}, nil
	}
	if hasRows(v) {
		m, err := AsMatrix(v)
		if err != nil {
			return Array{}, err
		}
		return Array{Data: m.data, Shape: []int{m.Rows, m.Cols}, Rows: m.on, of: &m.numbers}, nil
	}
	if _, ok := v.(starlark.Iterable); !ok {
		return Array{}, fmt.Errorf("got %s, want a number, a vector or a matrix", v.Type())
	}
	vector, err := AsVector(v)
	if err != nil {
		return Array{}, err
	}
	return Array{Data: vector.data, Shape: []int{vector.Len()}, Origin: vector.Origin, of: &vector.numbers}, nil
}

func hasRows(v starlark.Value) bool {
	switch v := v.(type) {
	case *Matrix:
		return true
	case *starlark.List, starlark.Tuple:
		if rows := v.(starlark.Indexable); rows.Len() > 0 {
			_, ok := rows.Index(0).(starlark.Sequence)
			return ok
		}
	}
	return false
}

// String names the array's shape, for errors.
func (a Array) String() string { return describeShape(a.Shape) }

// Kept returns the elements for a caller that keeps them.
func (a Array) Kept() []float64 {
	if a.of != nil {
		a.of.Data()
	}
	return a.Data
}

// With returns a value of a's shape that holds data.
func (a Array) With(data []float64) starlark.Value {
	switch len(a.Shape) {
	case 0:
		return starlark.Float(data[0])
	case 1:
		return &Vector{numbers{data: data}, a.Origin}
	}
	return &Matrix{numbers: numbers{data: data}, Rows: a.Shape[0], Cols: a.Shape[1], on: a.Rows}
}

func (a Array) size() int {
	size := 1
	for _, n := range a.Shape {
		size *= n
	}
	return size
}

// Map applies f to each element, in parallel if there are many.
func (a Array) Map(f func(float64) float64) starlark.Value { return a.MapMany(ForMany(f)) }

// A Mapper fills out from x, which is as long as it is, and may be out itself.
type Mapper func(out, x []float64)

// ForMany returns the mapper that calls f for each element.
func ForMany(f func(float64) float64) Mapper {
	return func(out, x []float64) {
		for i, element := range x {
			out[i] = f(element)
		}
	}
}

// MapMany is Map for a function that takes many elements at once.
func (a Array) MapMany(fill Mapper) starlark.Value {
	data, x := large.Blank[float64](len(a.Data)), a.Data
	if len(x) <= pieceSize {
		fill(data, x)
	} else {
		dense.InParts(len(x), func(from, to int) { fill(data[from:to], x[from:to]) })
	}
	return a.With(data)
}

// Mask returns a truth for each element as a mask, or as a Boolean if a is a number.
func (a Array) Mask(truths []column.Truth) starlark.Value {
	if len(a.Shape) == 0 {
		return starlark.Bool(truths[0] == column.Yes)
	}
	mask := MaskOf(truths, a.Origin)
	mask.Cols = a.cols()
	return mask
}

func (a Array) cols() int {
	if len(a.Shape) == 2 {
		return a.Shape[1]
	}
	return 0
}

// Complete returns an error that names the first missing element, if there is one.
func (a Array) Complete() error {
	if i := dense.FirstNaN(a.Data); i >= 0 {
		return a.Origin.Missing(i)
	}
	return nil
}

// Largest returns the greatest magnitude in data, passing over NaN.
func Largest(data []float64) float64 { return dense.Largest(data) }

// Bound is dense.Bound of a's elements.
func (a Array) Bound() float64 {
	if len(a.Data) < pieceSize || a.of == nil || &a.of.data[0] != &a.Data[0] {
		return dense.Bound(a.Data)
	}
	return a.of.bound()
}

// Zip applies f to pairs of elements, in parallel if there are many.
// As in NumPy, a number goes with every element, and a vector with every row.
func Zip(x, y Array, f func(a, b float64) float64) (Array, error) {
	return loopOf(f).over(x, y)
}

// A loop fills out from x and y, which are as long as it is. Either may be out itself.
type loop func(out, x, y []float64)

func loopOf(f func(a, b float64) float64) loop {
	return func(out, x, y []float64) {
		for i := range out {
			out[i] = f(x[i], y[i])
		}
	}
}

func (l loop) over(x, y Array) (Array, error) {
	out, err := joint(x, y)
	if err != nil {
		return Array{}, err
	}
	if len(out.Data) > pieceSize {
		out.Data = l.join(x.formula(), y.formula(), out).elements()
		return out, nil
	}
	out.Data = make([]float64, len(out.Data))
	l(out.Data, spread(x.Data, out.Data), spread(y.Data, out.Data))
	return out, nil
}

// spread returns data if it is as long as out, and otherwise out, filled with it again and again.
func spread(data, out []float64) []float64 {
	if len(data) == len(out) {
		return data
	}
	repeat(out, data)
	return out
}

func repeat(out, data []float64) {
	for filled := copy(out, data); filled < len(out); {
		filled += copy(out[filled:], out[:filled])
	}
}

// joint returns the operand whose shape the result has, with the origin that explains its first missing value.
func joint(x, y Array) (Array, error) {
	large, small := x, y
	if len(y.Shape) > len(x.Shape) {
		large, small = y, x
	}
	if !slices.Equal(small.Shape, large.Shape[len(large.Shape)-len(small.Shape):]) {
		hint := ""
		if len(small.Shape) == 1 && len(large.Shape) == 2 && small.Shape[0] == large.Shape[0] {
			hint = "a vector goes with each row; to give each row one of its elements, turn the matrix over and back, as in (m.T / v).T or (m.T - v).T"
		}
		return Array{}, Hinted(hint, "the shapes do not match: %s and %s", x, y)
	}
	if len(x.Shape) != 1 || len(y.Shape) != 1 {
		return large, nil
	}
	if y.Origin.HasLines() && (!x.Origin.HasLines() || x.Complete() == nil) {
		large.Origin = y.Origin
	}
	var err error
	large.Origin, err = large.Origin.Paired(x.Origin, y.Origin)
	return large, err
}
