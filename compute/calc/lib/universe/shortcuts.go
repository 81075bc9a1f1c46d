package universe

import (
	"math"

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
	x, ok := args[0].Number()
	return eval.Int(int64(x)), ok && math.Abs(x) <= 1<<53
}

func floatOfNumber(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) != 1 {
		return eval.Value{}, false
	}
	x, ok := args[0].Number()
	return eval.Float(x), ok
}

func strOfOne(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) != 1 || value.Current(args[0].Object()) != nil {
		return eval.Value{}, false
	}
	return eval.Unbox(starlark.String(str(bind.RunOn(t), args[0].Box()))), true
}
