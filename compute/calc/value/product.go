package value

import (
	"fmt"

	"go.starlark.net/starlark"

	"litreport/internal/frame"
	"litreport/theory/dense"
)

// Product is x @ y. A vector is a row on the left and a column on the right.
func Product(x, y Array) (starlark.Value, error) {
	if len(x.Shape) == 0 || len(y.Shape) == 0 {
		return nil, Hinted("multiply by a number with *", "@ needs vectors or matrices, not %s and %s", x, y)
	}
	inner := y.Shape[0]
	if x.Shape[len(x.Shape)-1] != inner {
		return nil, fmt.Errorf("cannot multiply %s by %s", x, y)
	}
	if _, err := frame.Pair(x.Origin.BelongsTo(), y.Origin.BelongsTo()); err != nil {
		return nil, err
	}
	out := Array{Shape: append(append([]int{}, x.Shape[:len(x.Shape)-1]...), y.Shape[1:]...), Rows: x.Rows}
	out.Origin = out.Origin.On(x.Rows)
	rows, cols := 1, 1
	if len(x.Shape) == 2 {
		rows = x.Shape[0]
	}
	if len(y.Shape) == 2 {
		cols = y.Shape[1]
	}
	if err := CheckSize(rows, cols); err != nil {
		return nil, err
	}
	product := dense.Product(dense.MatrixOf(rows, inner, x.Data), dense.MatrixOf(inner, cols, y.Data))
	// A missing value in y reaches the first row.
	if cols > 1 && rows > 0 && dense.FirstNaN(product.Row(0)) >= 0 {
		if err := y.Complete(); err != nil {
			return nil, err
		}
	}
	return out.With(product.Data), nil
}

// TransposedProduct is x.T @ y for a matrix x that is not empty. It declines whatever Product might refuse.
func TransposedProduct(x, y Array) (starlark.Value, bool) {
	if len(y.Shape) == 0 || y.Shape[0] != x.Shape[0] || len(y.Data) == 0 {
		return nil, false
	}
	a, b := dense.MatrixOf(x.Shape[0], x.Shape[1], x.Data), dense.MatrixOf(y.Shape[0], max(1, y.cols()), y.Data)
	var product dense.Matrix
	switch {
	case len(y.Shape) == 1:
		return NewVector(a.Combine(y.Data)), true
	case CheckSize(a.Cols, b.Cols) != nil:
		return nil, false
	case a.Cols == b.Cols && &x.Data[0] == &y.Data[0]:
		product = dense.Gram(a)
	default:
		product = dense.TransposedProduct(a, b)
	}
	return NewMatrix(a.Cols, b.Cols, product.Data), dense.FirstNaN(product.Data) < 0
}
