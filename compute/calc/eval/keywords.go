package eval

import (
	"slices"

	"go.starlark.net/starlark"
)

// A Parameter is one that a built-in function takes by position or by name. Its Default is nil if it must be given.
type Parameter struct {
	Name    string
	Default starlark.Value
}

// placeKeywords turns sample(x, replace=True) into sample(x, None, True), which a shortcut can answer.
// It leaves a call with any mistake as it is, for the function to word the error.
func (c *compiler) placeKeywords(a *arguments, parameters []Parameter) {
	placed, left := slices.Clone(a.positional), len(a.keywords)
	for left > 0 {
		if len(placed) >= len(parameters) {
			return
		}
		next := parameters[len(placed)]
		switch i := slices.IndexFunc(a.keywords, func(k keyword) bool { return k.name == starlark.String(next.Name) }); {
		case i >= 0:
			placed = append(placed, a.keywords[i].value)
			left--
		case next.Default != nil:
			placed = append(placed, c.constant(next.Default))
		default:
			return
		}
	}
	a.positional, a.keywords = placed, nil
}

// A NamedShortcut is a Shortcut for a call with keywords that have no position. The last arguments go with the names, which it may keep.
type NamedShortcut func(t *Thread, args []Value, names []string) (result Value, ok bool)

func namedCall(b *builtin, a *arguments) expression {
	operands, names := slices.Clone(a.positional), make([]string, len(a.keywords))
	for i, k := range a.keywords {
		operands, names[i] = append(operands, k.value), string(k.name.(starlark.String))
	}
	return func(f *frame) Value {
		t, base := f.thread, len(f.thread.pending)
		f.push(operands)
		f.at = a.at
		result, ok := b.Named(t, t.pending[base:], names)
		t.popTo(base)
		if !ok {
			return a.passTo(f, Unbox(b))
		}
		return result
	}
}
