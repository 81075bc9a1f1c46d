package value

import (
	"fmt"
	"math/big"

	"github.com/tphakala/simd/f64"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/internal/frame"
	"litreport/theory/dense"
)

var operators = map[syntax.Token]loop{
	syntax.PLUS:       f64.Add,
	syntax.MINUS:      f64.Sub,
	syntax.STAR:       f64.Mul,
	syntax.SLASH:      f64.Div,
	syntax.SLASHSLASH: loopOf(FloorDivide),
	syntax.PERCENT:    loopOf(Remainder),
}

var powers = loopOf(dense.Pow)

// arithmetic is the Binary method of the arrays.
func arithmetic(op syntax.Token, self, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	l, ok := operators[op]
	if !ok {
		if op == syntax.AMP || op == syntax.PIPE {
			return nil, Hinted("put each comparison in parentheses: (a > 0) & (b < 1)", "%s joins masks, not numbers", op)
		}
		return nil, nil
	}
	if _, isColumn := other.(Column); !isColumn && !isArray(other) {
		return nil, nil
	}
	if side == starlark.Right {
		self, other = other, self
	}
	z, err := l.values(self, other)
	return WholeIf(op != syntax.SLASH && IsWhole(self) && IsWhole(other), z), err
}

func isArray(v starlark.Value) bool {
	switch v.(type) {
	case starlark.Int, starlark.Float, starlark.Bool, *Matrix, *starlark.List, starlark.Tuple:
		return true
	}
	return v.Type() == "range"
}

// Elementwise applies f to the paired elements of two numbers, vectors or matrices.
func Elementwise(x, y starlark.Value, f func(a, b float64) float64) (starlark.Value, error) {
	return loopOf(f).values(x, y)
}

func (l loop) values(x, y starlark.Value) (starlark.Value, error) {
	a, b, err := arrays(x, y)
	if err != nil {
		return nil, err
	}
	out, err := l.over(a, b)
	if err != nil {
		return nil, err
	}
	return out.With(out.Data), nil
}

func arrays(x, y starlark.Value) (a, b Array, err error) {
	if a, err = AsArray(x); err == nil {
		b, err = AsArray(y)
	}
	return a, b, err
}

func signed(op syntax.Token, v starlark.Value) (starlark.Value, error) {
	switch op {
	case syntax.PLUS:
		return arithmetic(syntax.STAR, v, starlark.MakeInt(1), starlark.Left)
	case syntax.MINUS:
		return arithmetic(syntax.STAR, v, starlark.MakeInt(-1), starlark.Left)
	}
	return nil, nil
}

// Power is x ** y. As in Python, an int to a power of at least 0 is an exact int.
func Power(x, y starlark.Value) (starlark.Value, error) {
	base, baseIsInt := x.(starlark.Int)
	exponent, exponentIsInt := y.(starlark.Int)
	if baseIsInt && exponentIsInt && exponent.Sign() >= 0 {
		const maxBits = 1 << 16
		if float64(base.BigInt().BitLen()-1)*float64(exponent.Float()) > maxBits {
			return nil, fmt.Errorf("the power has more than %d bits", maxBits)
		}
		return starlark.MakeBigInt(new(big.Int).Exp(base.BigInt(), exponent.BigInt(), nil)), nil
	}
	a, baseIsNumber := starlark.AsFloat(x)
	b, exponentIsNumber := starlark.AsFloat(y)
	switch {
	case baseIsNumber && b == 2:
		return starlark.Float(a * a), nil
	case baseIsNumber && exponentIsNumber:
		return starlark.Float(dense.Pow(a, b)), nil
	case b == 2:
		return operators[syntax.STAR].values(x, x)
	}
	return powers.values(x, y)
}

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
	left := dense.MatrixOf(rows, inner, x.Data)
	if cols == 1 {
		return out.With(left.Apply(y.Data)), nil
	}
	if err := y.Complete(); err != nil && rows > 0 {
		return nil, err
	}
	product := dense.Zeros(rows, cols)
	product.AddProduct(1, left, dense.MatrixOf(inner, cols, y.Data))
	return out.With(product.Data), nil
}
