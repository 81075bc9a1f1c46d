package value

import (
	"fmt"
	"math"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"litreport/internal/frame"
)

var operators = map[syntax.Token]loop{
	syntax.PLUS:       func(out, x, y []float64) { floats.AddTo(out, x, y) },
	syntax.MINUS:      func(out, x, y []float64) { floats.SubTo(out, x, y) },
	syntax.STAR:       func(out, x, y []float64) { floats.MulTo(out, x, y) },
	syntax.SLASH:      func(out, x, y []float64) { floats.DivTo(out, x, y) },
	syntax.SLASHSLASH: loopOf(FloorDivide),
	syntax.PERCENT:    loopOf(Remainder),
}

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
	sign, ok := map[syntax.Token]int{syntax.PLUS: 1, syntax.MINUS: -1}[op]
	if !ok {
		return nil, nil
	}
	return arithmetic(syntax.STAR, v, starlark.MakeInt(sign), starlark.Left)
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
		return starlark.Float(math.Pow(a, b)), nil
	case b == 2:
		return operators[syntax.STAR].values(x, x)
	}
	return Elementwise(x, y, math.Pow)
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
	out := Array{Shape: append(append([]int{}, x.Shape[:len(x.Shape)-1]...), y.Shape[1:]...)}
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
	data := make([]float64, rows*cols)
	switch {
	case cols == 1:
		for i := range data {
			data[i] = floats.Dot(x.Data[i*inner:(i+1)*inner], y.Data)
		}
	case len(data) > 0 && inner > 0:
		mat.NewDense(rows, cols, data).Mul(mat.NewDense(rows, inner, x.Data), mat.NewDense(inner, cols, y.Data))
		// BLAS skips a zero factor, which would hide a missing value in the other.
		if err := y.Complete(); err != nil {
			return nil, err
		}
	}
	return out.With(data), nil
}
