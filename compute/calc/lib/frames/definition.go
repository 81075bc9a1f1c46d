package frames

import (
	"cmp"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/theory/column"
)

// A definition says how to compute a column: by a function of a frame, or of the one column of a frame.
type definition struct {
	fn       starlark.Callable
	input    *frame.Frame
	ofColumn bool
}

func define(d *frame.Frame, given starlark.Value) (definition, error) {
	if fn, ok := given.(starlark.Callable); ok {
		return definition{fn: fn, input: d}, nil
	}
	if !isFunctional(given) {
		return definition{}, value.Hinted(`write ("sales", sum), or lambda g: sum(g["sales"])`,
			"got %s, want a function, or a column's name and a function", given.Type())
	}
	pair := given.(starlark.Tuple)
	name, _ := starlark.AsString(pair[0])
	input, err := d.Choose([]string{name})
	if err != nil {
		return definition{}, err
	}
	return definition{pair[1].(starlark.Callable), input, true}, nil
}

// onWhole evaluates the definition on all rows.
func (def definition) onWhole(r *bind.Run) (starlark.Value, error) {
	if def.ofColumn {
		return r.Call(def.fn, def.input.Columns[0])
	}
	return r.Call(def.fn, def.input)
}

// onGroups evaluates the definition on each group.
func (def definition) onGroups(r *bind.Run, groups *grouping) ([]starlark.Value, error) {
	if groups == nil {
		result, err := def.onWhole(r)
		return []starlark.Value{result}, err
	}
	if def.ofColumn {
		def.input = def.input.On(nil) // its rows would be split for nothing
	}
	return def.onParts(r, def.split(groups.Partition))
}

// split cuts the input into parts, without the columns that the function cannot read.
func (def definition) split(groups column.Partition) frame.Parts {
	fn, ok := def.fn.(*eval.Function)
	if !ok || def.ofColumn {
		return def.input.Split(groups)
	}
	names, only := fn.KeysRead()
	if len(names) == 0 {
		names = def.input.Names[:1] // for len
	}
	read, err := def.input.Choose(names)
	if !only || err != nil {
		return def.input.Split(groups)
	}
	return read.Split(groups)
}

// onParts evaluates the definition on each part of its input.
func (def definition) onParts(r *bind.Run, parts frame.Parts) ([]starlark.Value, error) {
	return r.Map(def.fn, parts.Len(), func(t *eval.Thread, k int) (result starlark.Value, err error) {
		r := bind.RunOn(t)
		if def.ofColumn {
			result, err = r.Call(def.fn, parts.Column(k, 0))
		} else {
			result, err = r.Call(def.fn, parts.Frame(k))
		}
		return result, cmp.Or(err, r.Context.Err())
	})
}
