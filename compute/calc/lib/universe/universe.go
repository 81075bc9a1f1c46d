// Package universe stands in for those of Starlark's own functions whose answers are not always Python's.
package universe

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
)

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Output",
	Values: starlark.StringDict{
		"dict":      starlark.NewBuiltin("dict", newDict),
		"set":       eval.Shortcuts{Call: setOfOne}.Of(starlark.NewBuiltin("set", newSet)),
		"list":      ofElements("list", func(x []starlark.Value) starlark.Value { return starlark.NewList(x) }),
		"tuple":     ofElements("tuple", func(x []starlark.Value) starlark.Value { return starlark.Tuple(x) }),
		"enumerate": starlark.NewBuiltin("enumerate", overElements),
		"reversed":  ofElements("reversed", backwards),
		"getattr":   starlark.NewBuiltin("getattr", getAttribute),
		"hasattr":   starlark.NewBuiltin("hasattr", listAttributes),
		"dir":       starlark.NewBuiltin("dir", listAttributes),
		"int":       own("int", intOfNumber),
		"float":     own("float", floatOfNumber),
	},
	Funcs: []bind.Func{
		bind.NewFunc("str(x)", "A value as text, as Python writes it, with every digit.", "str(1234567.0)", str).With(strOfOne),
		bind.NewFunc("repr(x)", "As `str`, but a text has its quotes.", `repr("a")`, value.Repr),
	},
}

func str(r *bind.Run, x starlark.Value) string {
	text := value.Str(x)
	r.NoteText(text, x)
	return text
}

// asLooped replaces the first argument by what a for loop would go through.
func asLooped(thread *starlark.Thread, args starlark.Tuple) (starlark.Tuple, error) {
	if len(args) == 0 {
		return args, nil
	}
	return slices.Concat(starlark.Tuple{bind.RunOf(thread).Texts.Indexed(args[0])}, args[1:]), value.Current(args[0])
}

func overElements(
	thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	args, err := asLooped(thread, args)
	if err != nil {
		return nil, err
	}
	return starlark.Call(thread, starlark.Universe[b.Name()], args, kwargs)
}

func newDict(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	args, err := asLooped(thread, args)
	if err != nil {
		return nil, err
	}
	dict, err := value.DictOf(args, kwargs)
	if err != nil {
		return nil, fmt.Errorf("dict: %w", err)
	}
	return dict, nil
}

func newSet(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	args, err := asLooped(thread, args)
	if err == nil {
		err = starlark.UnpackPositionalArgs("set", args, kwargs, 0, new(starlark.Iterable))
	}
	if err != nil {
		return nil, err
	}
	set, err := value.SetOf(args...)
	if err != nil {
		return nil, fmt.Errorf("set: %w", err)
	}
	return set, nil
}

func getAttribute(
	thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	if len(args) > 0 {
		args = slices.Concat(starlark.Tuple{bind.RunOf(thread).Receiver(args[0])}, args[1:])
	}
	return starlark.Call(thread, starlark.Universe[b.Name()], args, kwargs)
}

// listAttributes calls Starlark's hasattr or dir, which must see a frame's methods.
func listAttributes(
	thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	if len(args) > 0 && args[0].Type() == "frame" {
		return getAttribute(thread, b, args, kwargs)
	}
	return starlark.Call(thread, starlark.Universe[b.Name()], args, kwargs)
}

// Call calls one of Starlark's own functions, whose errors already start with its name.
func Call(r *bind.Run, name string, args starlark.Tuple, kwargs ...starlark.Tuple) (starlark.Value, error) {
	return starlark.Call(&r.Starlark, starlark.Universe[name], args, kwargs)
}
