package summaries

import (
	"math"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
	"litreport/theory/dense"
)

// onVector is the shortcut of a reduction, for a vector of enough floats of which none is missing.
func onVector(reducer Reducer) eval.Shortcut {
	return func(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
		if len(args) != 1 {
			return eval.Value{}, false
		}
		if vector, ok := args[0].Object().(*value.Vector); ok {
			if x, ok := vector.Floats(); ok && len(x) >= reducer.Least {
				reduced := reducer.Reduce(bind.RunOn(t), x)
				return eval.Float(reduced), !math.IsNaN(reduced)
			}
		}
		return eval.Value{}, false
	}
}

// extremeOfNumbers is the shortcut of min or max, for a vector, or for several numbers of which the first extreme one counts.
func extremeOfNumbers(reducer Reducer, beats func(a, b float64) bool) eval.Shortcut {
	ofVector := onVector(reducer)
	return func(t *eval.Thread, args []eval.Value) (chosen eval.Value, ok bool) {
		if len(args) < 2 {
			return ofVector(t, args)
		}
		var best float64
		for i, arg := range args {
			x, ok := arg.Number()
			if !ok || math.IsNaN(x) {
				return chosen, false
			}
			if i == 0 || beats(x, best) {
				chosen, best = arg, x
			}
		}
		return chosen, true
	}
}

// indexInVector is the shortcut of argmin or argmax.
func indexInVector(pick func([]float64) float64) eval.Shortcut {
	return func(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
		x, ok := eval.PlainFloats(args)
		if !ok || len(x) == 0 {
			return eval.Value{}, false
		}
		i := dense.IndexOf(x, pick)
		return eval.Int(int64(i)), i >= 0
	}
}
