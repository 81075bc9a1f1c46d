package summaries

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
	"litreport/theory/column"
	"litreport/theory/dense"
	"litreport/theory/stats"
)

// onNumbers is the shortcut of a reduction, for a vector, a list or a tuple of enough numbers of which none is missing.
func onNumbers(reducer Reducer) eval.Shortcut {
	return func(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
		if len(args) != 1 {
			return eval.Value{}, false
		}
		var x []float64
		var ok bool
		if vector, isVector := args[0].Object().(*value.Vector); isVector {
			x, ok = vector.Floats()
		} else if sequence := plainSequence(args); sequence != nil {
			room := &bind.RunOn(t).Room.Numbers
			if x, ok = room[:min(len(room), sequence.Len())], true; len(x) < sequence.Len() {
				scratch := dense.Borrow(1, sequence.Len())
				defer scratch.Release()
				x = scratch.Rows[0]
			}
			for i := 0; i < len(x) && ok; i++ {
				x[i], ok = asNumber(sequence.Index(i))
			}
		}
		if !ok || len(x) < reducer.Least {
			return eval.Value{}, false
		}
		reduced := reducer.Reduce(bind.RunOn(t), x)
		return eval.Float(reduced), !math.IsNaN(reduced)
	}
}

// extremeOfNumbers is the shortcut of min or max, for a vector or for numbers, of which the first extreme one counts.
func extremeOfNumbers(reducer Reducer, beats func(a, b float64) bool) eval.Shortcut {
	ofVector := onNumbers(reducer)
	return func(t *eval.Thread, args []eval.Value) (chosen eval.Value, ok bool) {
		sequence, n := plainSequence(args), len(args)
		if sequence != nil {
			n = sequence.Len()
		} else if n < 2 {
			return ofVector(t, args)
		}
		var best float64
		for i := range n {
			var candidate eval.Value
			if sequence != nil {
				candidate = eval.Unbox(sequence.Index(i))
			} else {
				candidate = args[i]
			}
			x, ok := candidate.Number()
			if !ok || math.IsNaN(x) {
				return chosen, false
			}
			if i == 0 || beats(x, best) {
				chosen, best = candidate, x
			}
		}
		return chosen, n > 0
	}
}

// indexAmongNumbers is the shortcut of argmin or argmax.
func indexAmongNumbers(pick func([]float64) float64) eval.Shortcut {
	asFloat := onNumbers(placeOf(pick))
	return func(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
		if mask := onlyMask(args); mask != nil && mask.Cols == 0 && mask.Len() > 0 && mask.FirstMissing() < 0 {
			sought := column.TruthOf(pick([]float64{0, 1}) == 1)
			return eval.Int(int64(max(0, slices.Index(mask.Truths, sought)))), true
		}
		found, ok := asFloat(t, args)
		i, _ := found.Float()
		return eval.Int(int64(i)), ok
	}
}

// orOnMask extends a shortcut to a mask, whose summary follows from how many of its elements are true.
func orOnMask(otherwise eval.Shortcut, summary func(trues, n int) eval.Value) eval.Shortcut {
	return func(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
		mask := onlyMask(args)
		if mask == nil {
			return otherwise(t, args)
		}
		trues, err := countMask(mask)
		return summary(trues, mask.Len()), err == nil && mask.Len() > 0
	}
}

func share(trues, n int) eval.Value { return eval.Float(float64(trues) / float64(n)) }

// onlyMask returns a mask that is the only argument, or else nil.
func onlyMask(args []eval.Value) (mask *value.Mask) {
	if len(args) == 1 {
		mask, _ = args[0].Object().(*value.Mask)
	}
	return mask
}

// finiteFloats is eval.PlainFloats for a function that takes no missing or infinite number.
func finiteFloats(args []eval.Value) ([]float64, bool) {
	x, ok := eval.PlainFloats(args)
	return x, ok && len(x) > 0 && dense.IsFinite(dense.Sum(x))
}

func oneQuantile(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) != 2 {
		return eval.Value{}, false
	}
	x, isFinite := finiteFloats(args[:1])
	p, isNumber := args[1].Number()
	if !isFinite || !isNumber || !(p >= 0 && p <= 1) {
		return eval.Value{}, false
	}
	return eval.Float(stats.Quantiles(x, p)[0]), true
}

// ofTwoVectors is the shortcut of cor or cov.
func ofTwoVectors(name string) eval.Shortcut {
	return func(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
		if len(args) != 2 {
			return eval.Value{}, false
		}
		x, isFirstFinite := finiteFloats(args[:1])
		y, isSecondFinite := finiteFloats(args[1:])
		if !isFirstFinite || !isSecondFinite || len(x) != len(y) || len(x) < 2 {
			return eval.Value{}, false
		}
		measure := Association(bind.RunOn(t), name, x, y)
		return eval.Float(measure), !math.IsNaN(measure)
	}
}

// plainSequence returns a list or a tuple that is the only argument, or else nil.
func plainSequence(args []eval.Value) starlark.Indexable {
	if len(args) != 1 {
		return nil
	}
	switch sequence := args[0].Object().(type) {
	case *starlark.List:
		return sequence
	case starlark.Tuple:
		return sequence
	}
	return nil
}

// sumShortcut adds ints exactly.
func sumShortcut() eval.Shortcut {
	ofFloats := orOnMask(onNumbers(Reducers["sum"]), func(trues, _ int) eval.Value { return eval.Int(int64(trues)) })
	return func(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
		if sequence := plainSequence(args); sequence != nil {
			if total, ok := sumOfInts(sequence); ok {
				return eval.Unbox(total), true
			}
			if trues, ok := truesAmongBooleans(sequence); ok {
				return eval.Int(int64(trues)), true
			}
		}
		return ofFloats(t, args)
	}
}

func truesAmongBooleans(sequence starlark.Indexable) (trues int, ok bool) {
	for i := range sequence.Len() {
		truth, ok := sequence.Index(i).(starlark.Bool)
		if !ok {
			return 0, false
		}
		trues += dense.OneIf(bool(truth))
	}
	return trues, true
}

// isCollection reports whether v is one of Python's, which belongs to no rows and is never outdated.
func isCollection(v starlark.Value) bool {
	switch v.(type) {
	case *starlark.List, starlark.Tuple, starlark.String, *value.Dict, *value.Set:
		return true
	}
	return false
}

// outcome ends the shortcut of a function that may have called an author's key.
func outcome(t *eval.Thread, name string, v starlark.Value, err error) (eval.Value, bool) {
	if err != nil {
		t.Fail(bind.InFunction(name, err))
	}
	return eval.Unbox(v), true
}

// extremeWithKey is the shortcut of min(x, key=f) or max(x, key=f).
func extremeWithKey(name string) eval.NamedShortcut {
	return func(t *eval.Thread, args []eval.Value, names []string) (eval.Value, bool) {
		key, ok := args[len(args)-1].Object().(starlark.Callable)
		if !ok || len(args) != 2 || len(names) != 1 || names[0] != "key" || !isCollection(args[0].Object()) {
			return eval.Value{}, false
		}
		chosen, err := extremeByKey(bind.RunOn(t), name, starlark.Tuple{args[0].Object()}, key)
		return outcome(t, name, chosen, err)
	}
}

// orOnCollection extends the shortcut of min or max to texts and tuples.
func orOnCollection(beats syntax.Token, ofNumbers eval.Shortcut) eval.Shortcut {
	return func(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
		if chosen, ok := ofNumbers(t, args); ok || len(args) != 1 {
			return chosen, ok
		}
		elements, _ := bind.Members(args[0].Object())
		if !arePlain(elements) {
			return eval.Value{}, false
		}
		chosen := elements[0]
		for _, element := range elements[1:] {
			if isBetter, err := outranks(beats, element, chosen); err != nil {
				return eval.Value{}, false
			} else if isBetter {
				chosen = element
			}
		}
		return eval.Unbox(chosen), true
	}
}

// sortCollection is the shortcut of sorted.
func sortCollection(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
	var key starlark.Callable
	reverse, ok := false, 1 <= len(args) && len(args) <= 3 && isCollection(args[0].Object())
	if ok && len(args) > 1 && args[1].Object() != starlark.None {
		key, ok = args[1].Object().(starlark.Callable)
	}
	if ok && len(args) > 2 {
		reverse, ok = args[2].Bool()
	}
	if !ok {
		return eval.Value{}, false
	}
	list, err := sorted(bind.RunOn(t), args[0].Object(), key, reverse)
	return outcome(t, "sorted", list, err)
}
