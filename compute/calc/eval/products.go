package eval

import (
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// transposedProduct compiles x.T @ y, if e is one. A large matrix x is then never transposed.
func (c *compiler) transposedProduct(e *syntax.BinaryExpr) (expression, bool) {
	dot, ok := unparenthesised(e.X).(*syntax.DotExpr)
	if !ok || e.Op != Product || dot.Name.Name != "T" {
		return nil, false
	}
	left, right, product := c.operand(dot.X), c.operand(e.Y), &operator{op: Product, at: &e.OpPos}
	return func(f *frame) Value {
		x := left.in(f)
		matrix, ok := x.boxed.(*value.Matrix)
		if !ok || !value.IsLarge(matrix) {
			return product.apply(f, f.attribute(dot, x), right.in(f))
		}
		y := right.in(f)
		a, err := value.AsArray(matrix)
		f.check(&dot.Dot, err)
		if b, err := value.AsArray(y.Box()); err == nil {
			if z, ok := value.TransposedProduct(a, b); ok {
				f.thread.Host.NoteProduct(a, b, z)
				return Unbox(z)
			}
		}
		return product.apply(f, f.attribute(dot, x), y)
	}, true
}
