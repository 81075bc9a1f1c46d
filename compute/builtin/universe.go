package builtin

import (
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
)

// These stand in for those of Starlark's own functions whose answers are not always Python's.
func init() {
	declare("Output",
		Func{"str(x)", "A value as text, as Python writes it, with every digit.", "str(1234567.0)", func(r *Run, x starlark.Value) string {
			text := value.Str(x)
			r.noteNotFinite(text, x)
			return text
		}},
		Func{"repr(x)", "As `str`, but a text has its quotes.", `repr("a")`, value.Repr},
	)
	for _, name := range []string{"dict", "set"} {
		Names[name] = starlark.NewBuiltin(name, newTable)
	}
	for _, name := range []string{"list", "tuple", "enumerate", "reversed"} {
		Names[name] = starlark.NewBuiltin(name, overElements)
	}
	Names["getattr"] = starlark.NewBuiltin("getattr", getAttribute)
}

// overElements calls Starlark's function on the elements that a for loop would meet in the first argument.
func overElements(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if len(args) > 0 {
		if err := value.Current(args[0]); err != nil {
			return nil, err
		}
		args = slices.Concat(starlark.Tuple{runOf(thread).texts.Indexed(args[0])}, args[1:])
	}
	return starlark.Call(thread, starlark.Universe[b.Name()], args, kwargs)
}

func newTable(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	table, err := overElements(thread, b, args, kwargs)
	if err != nil {
		return nil, err
	}
	return table, value.DistinctKeys(table)
}

func getAttribute(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if len(args) > 0 {
		args = slices.Concat(starlark.Tuple{runOf(thread).texts.Receiver(args[0])}, args[1:])
	}
	return starlark.Call(thread, starlark.Universe[b.Name()], args, kwargs)
}
