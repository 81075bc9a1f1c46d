package elementwise

import (
	"math"
	"math/big"
	"sync"

	"go.starlark.net/starlark"

	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
)

// onNumber is the shortcut of a function that is one number's, and otherwise declines.
func onNumber(f func(float64) float64) eval.Shortcut {
	return func(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
		if len(args) == 1 {
			if x, ok := args[0].Number(); ok {
				return eval.Float(f(x)), true
			}
		}
		return eval.Value{}, false
	}
}

// orOnVector extends a shortcut to a short vector of floats that is no frame's column.
func orOnVector(otherwise eval.Shortcut, many value.Mapper) eval.Shortcut {
	return func(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
		x, ok := eval.PlainFloats(args)
		if !ok {
			return otherwise(t, args)
		}
		if args[0].IsSpare() {
			many(x, x)
			return args[0], true
		}
		if !args[0].Object().(*value.Vector).IsShort() {
			return eval.Value{}, false
		}
		mapped := t.Spares.Take(len(x))
		many(mapped.Data(), x)
		return eval.Unbox(mapped), true
	}
}

// onNumberKeepingInts is the shortcut of keepingInts(f, whole).
func onNumberKeepingInts(f func(float64) float64, whole bool) eval.Shortcut {
	mapped := onNumber(f)
	return func(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
		result, ok := mapped(t, args)
		if !ok {
			return result, false
		}
		y, _ := result.Float()
		if _, isInt := args[0].Int(); (isInt || whole) && math.Abs(y) <= 1<<53 {
			return eval.Int(int64(y)), true
		}
		return result, true
	}
}

func onPairs(f func(a, b float64) float64, fill func(out, x, y []float64)) eval.Shortcut {
	return func(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
		if len(args) != 2 {
			return eval.Value{}, false
		}
		a, firstIsNumber := args[0].Number()
		b, secondIsNumber := args[1].Number()
		if firstIsNumber && secondIsNumber {
			return eval.Float(f(a, b)), true
		}
		paired, err := value.Pairwise(args[0].Box(), args[1].Box(), fill)
		return eval.Unbox(paired), err == nil
	}
}

func testOfNumber(test func(float64) bool) eval.Shortcut {
	return func(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
		if len(args) != 1 {
			return eval.Value{}, false
		}
		x, ok := args[0].Number()
		return eval.Bool(test(x)), ok
	}
}

var roundToWhole = onNumberKeepingInts(nearest, true)

func roundNumber(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) != 2 {
		return roundToWhole(t, args)
	}
	x, isFloat := args[0].Float()
	digits, isInt := args[1].Int()
	if !isFloat || !isInt || digits < 0 || digits > 100 {
		return eval.Value{}, false
	}
	return eval.Float(roundDecimals(x, int(digits))), true
}

// factorials holds those that a float can.
var factorials = sync.OnceValue(func() []eval.Value {
	all := make([]eval.Value, 171)
	for n := range all {
		all[n] = eval.Unbox(starlark.MakeBigInt(new(big.Int).MulRange(1, int64(n))))
	}
	return all
})

func smallFactorial(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) == 1 {
		if n, isInt := args[0].Int(); isInt && 0 <= n && n < int64(len(factorials())) {
			return factorials()[n], true
		}
	}
	return eval.Value{}, false
}

// smallChoice is the shortcut of choose, for as long as its products fit in an int64.
func smallChoice(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) != 2 {
		return eval.Value{}, false
	}
	n, isWhole := args[0].Int()
	k, isCount := args[1].Int()
	if !isWhole || !isCount || k < 0 || k > n || n > 1<<53 {
		return eval.Value{}, false
	}
	ways := int64(1)
	for i := range min(k, n-k) {
		if float64(ways)*float64(n-i) > 1<<62 {
			return eval.Value{}, false
		}
		ways = ways * (n - i) / (i + 1)
	}
	return eval.Int(ways), true
}
