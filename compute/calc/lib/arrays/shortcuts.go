package arrays

import (
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
)

func lengthOfOne(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) != 1 {
		return eval.Value{}, false
	}
	x := args[0].Box()
	if text, ok := x.(starlark.String); ok {
		return eval.Int(int64(t.Texts.Length(text))), true
	}
	n := starlark.Len(t.Texts.Indexed(x))
	return eval.Int(int64(n)), n >= 0 && value.Current(x) == nil
}

// vectorOfNumbers is the shortcut of vector, for a short list of them.
func vectorOfNumbers(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) != 1 {
		return eval.Value{}, false
	}
	list, ok := args[0].Object().(*starlark.List)
	if !ok || list.Len() == 0 || list.Len() > 1000 {
		return eval.Value{}, false
	}
	numbers := make([]float64, list.Len())
	for i := 0; ok && i < len(numbers); i++ {
		numbers[i], ok = eval.Unbox(list.Index(i)).Number()
	}
	return eval.Unbox(value.NewVector(numbers)), ok
}

// concatShort is the shortcut of concat, for numbers and short vectors.
func concatShort(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
	size := 0
	for i, arg := range args {
		if _, isNumber := arg.Number(); isNumber {
			size++
		} else if part, ok := eval.PlainFloats(args[i : i+1]); ok && size+len(part) <= 4096 {
			size += len(part)
		} else {
			return eval.Value{}, false
		}
	}
	vector := t.Spares.Take(size)
	joined := vector.Data()[:0]
	for i, arg := range args {
		if x, isNumber := arg.Number(); isNumber {
			joined = append(joined, x)
		} else {
			part, _ := eval.PlainFloats(args[i : i+1])
			joined = append(joined, part...)
		}
	}
	return eval.Unbox(vector), true
}

func truthOfOne(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) != 1 {
		return eval.Value{}, false
	}
	x := args[0].Box()
	return eval.Bool(bool(x.Truth())), value.Condition(x) == nil
}

// fewOf is the shortcut of zeros(n) or ones(n).
func fewOf(x float64) eval.Shortcut {
	return func(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
		if len(args) == 1 {
			if n, isInt := args[0].Int(); isInt && 0 <= n && n <= 1000 {
				return eval.Unbox(value.NewVector(slices.Repeat([]float64{x}, int(n)))), true
			}
		}
		return eval.Value{}, false
	}
}

func arangeUpTo(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) != 1 {
		return eval.Value{}, false
	}
	stop, isInt := args[0].Int()
	if !isInt {
		return eval.Value{}, false
	}
	numbers, err := arange(float64(stop), nil, 1)
	return eval.Unbox(value.NewVector(numbers)), err == nil
}

var starlarksRange = starlark.Universe["range"].(starlark.Callable)

func rangeOfInts(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
	bounds := make(starlark.Tuple, len(args))
	for i, arg := range args {
		if _, isExact := arg.Number(); !isExact {
			return eval.Value{}, false
		}
		bounds[i] = arg.Box()
	}
	numbers, err := starlarksRange.CallInternal(&t.Starlark, bounds, nil) // which refuses a float
	return eval.Unbox(numbers), err == nil
}

var starlarksZip = starlark.Universe["zip"].(starlark.Callable)

// zipLists is the shortcut of zip, for lists and tuples that hold no columns.
func zipLists(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
	lists := make(starlark.Tuple, len(args))
	for i, arg := range args {
		list, ok := arg.Object().(starlark.Indexable)
		if !ok || list.Type() != "list" && list.Type() != "tuple" || list.Len() == 0 || !value.IsScalar(list.Index(0)) {
			return eval.Value{}, false
		}
		lists[i] = list
	}
	tuples, err := starlarksZip.CallInternal(&t.Starlark, lists, nil)
	return eval.Unbox(tuples), err == nil
}

func recordOfNamed(_ *eval.Thread, args []eval.Value, names []string) (eval.Value, bool) {
	fields := make([]starlark.Value, len(args))
	for i, arg := range args {
		fields[i] = arg.Box()
	}
	return eval.Unbox(&value.Record{Names: names, Values: fields}), len(args) == len(names)
}
