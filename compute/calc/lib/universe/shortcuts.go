package universe

import (
	"math"
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
)

// own returns one of Starlark's functions, with a shortcut.
func own(name string, shortcut eval.Shortcut) starlark.Value {
	return eval.Shortcuts{Call: shortcut}.Of(starlark.Universe[name].(*starlark.Builtin))
}

func intOfNumber(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) != 1 {
		return eval.Value{}, false
	}
	if text, ok := args[0].Object().(starlark.String); ok {
		n, err := strconv.ParseInt(string(text), 10, 64)
		return eval.Int(n), err == nil
	}
	x, ok := args[0].Number()
	return eval.Int(int64(x)), ok && math.Abs(x) <= 1<<53
}

func floatOfNumber(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) != 1 {
		return eval.Value{}, false
	}
	if text, ok := args[0].Object().(starlark.String); ok {
		x, err := strconv.ParseFloat(string(text), 64)
		return eval.Float(x), err == nil
	}
	x, ok := args[0].Number()
	return eval.Float(x), ok
}

// ofElements returns list, tuple or reversed, with a shortcut for copying a list or its like.
func ofElements(name string, wrap func([]starlark.Value) starlark.Value) starlark.Value {
	copying := func(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
		if len(args) != 1 {
			return eval.Value{}, false
		}
		elements, ok := bind.Members(args[0].Object())
		return eval.Unbox(wrap(elements)), ok
	}
	return eval.Shortcuts{Call: copying}.Of(starlark.NewBuiltin(name, overElements))
}

func backwards(elements []starlark.Value) starlark.Value {
	slices.Reverse(elements)
	return starlark.NewList(elements)
}

func setOfOne(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) == 0 {
		return eval.Unbox(new(value.Set)), true
	}
	list, ok := args[0].Object().(*starlark.List)
	if !ok || len(args) > 1 {
		return eval.Value{}, false
	}
	set, err := value.SetOf(list)
	return eval.Unbox(set), err == nil
}

func strOfOne(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) != 1 || value.Current(args[0].Object()) != nil {
		return eval.Value{}, false
	}
	return eval.Unbox(starlark.String(str(bind.RunOn(t), args[0].Box()))), true
}
