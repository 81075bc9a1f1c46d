package eval

import (
	"go.starlark.net/syntax"
	"gonum.org/v1/gonum/floats"

	"litreport/compute/calc/value"
)

// transposedProduct compiles x.T @ y or a * x.T @ y, if e is one. A large matrix x is then never transposed, and y is scaled instead.
func (c *compiler) transposedProduct(e *syntax.BinaryExpr) (expression, bool) {
	transposed := unparenthesised(e.X)
	scaling, isScaled := transposed.(*syntax.BinaryExpr)
	if isScaled && scaling.Op == syntax.STAR {
		transposed = unparenthesised(scaling.Y)
	}
	dot, ok := asTranspose(transposed)
	if !ok || e.Op != Product {
		return nil, false
	}
	factor, scale := func(*frame) Value { return Int(1) }, func(_ *frame, _, x Value) Value { return x }
	if isScaled {
		factor, scale = c.operand(scaling.X).in, (&operator{op: syntax.STAR, at: &scaling.OpPos}).apply
	}
	left, right, product := c.operand(dot.X), c.operand(e.Y), &operator{op: Product, at: &e.OpPos}
	return func(f *frame) Value {
		a, x := factor(f), left.in(f)
		size, isNumber := a.Number()
		matrix, ok := x.boxed.(*value.Matrix)
		if !ok || !isNumber || !value.IsLarge(matrix) {
			return product.apply(f, scale(f, a, f.attribute(dot, x)), right.in(f))
		}
		y := right.in(f)
		array, err := value.AsArray(matrix)
		f.check(&dot.Dot, err)
		if b, err := value.AsArray(y.Box()); err == nil {
			if size != 1 {
				b.Data = floats.ScaleTo(make([]float64, len(b.Data)), size, b.Data)
			}
			if z, ok := value.TransposedProduct(array, b); ok {
				f.thread.Host.NoteProduct(array, b, z)
				return Unbox(z)
			}
		}
		return product.apply(f, scale(f, a, f.attribute(dot, x)), y)
	}, true
}

func asTranspose(e syntax.Expr) (*syntax.DotExpr, bool) {
	dot, ok := unparenthesised(e).(*syntax.DotExpr)
	return dot, ok && dot.Name.Name == "T"
}

// rowByRow compiles (x.T / v).T or its like, if e is one. That is how each row meets its own element of v,
// and a large matrix x needs neither transpose for it.
func (c *compiler) rowByRow(e *syntax.DotExpr) (expression, bool) {
	inner, ok := unparenthesised(e.X).(*syntax.BinaryExpr)
	if !ok || e.Name.Name != "T" || !isArithmetic(inner.Op) {
		return nil, false
	}
	dot, ok := asTranspose(inner.X)
	if !ok {
		return nil, false
	}
	left, right, o := c.operand(dot.X), c.operand(inner.Y), &operator{op: inner.Op, at: &inner.OpPos}
	return func(f *frame) Value {
		x, v := left.in(f), right.in(f)
		if matrix, ok := x.boxed.(*value.Matrix); ok && value.Current(matrix) == nil {
			if column, ok := value.DeferColumn(v.boxed, matrix); ok {
				return Unbox(value.AsPart(o.onLarge(f, matrix.On(nil), column).boxed))
			}
		}
		return f.attribute(e, o.apply(f, f.attribute(dot, x), v))
	}, true
}
