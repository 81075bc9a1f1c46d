package eval

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
)

// match puts the arguments of a call into the first of fn's locals: the named parameters, then * and **.
func (fn *Function) match(locals, args []Value, kwargs []starlark.Tuple) error {
	if given := len(args) + len(kwargs); len(fn.Params) == 0 && given > 0 {
		return fmt.Errorf("function %s accepts no arguments (%d given)", fn.Name(), given)
	}
	extra := args[copy(locals[:fn.positional], args):]
	next := fn.named
	if fn.HasVarargs {
		locals[next] = Unbox(boxAll(extra))
		next++
	} else if len(extra) > 0 {
		return fn.tooMany(len(args))
	}
	var options *value.Dict
	if fn.HasKwargs {
		options = new(value.Dict)
		locals[next] = Unbox(options)
	}
	for _, pair := range kwargs {
		if err := fn.matchKeyword(locals, options, pair[0].(starlark.String), pair[1]); err != nil {
			return err
		}
	}
	var missing []string
	for i, fallback := range fn.defaults {
		if locals[i].kind == unset {
			locals[i] = fallback
		}
		if locals[i].kind == unset {
			missing = append(missing, fn.Locals[i].First.Name)
		}
	}
	if n := len(missing); n > 0 {
		return fmt.Errorf("function %s missing %d argument%s (%s)", fn.Name(), n, plural(n), strings.Join(missing, ", "))
	}
	return nil
}

func (fn *Function) matchKeyword(locals []Value, options *value.Dict, name starlark.String, v starlark.Value) error {
	i := slices.IndexFunc(fn.Locals[:fn.named], func(b *resolve.Binding) bool { return b.First.Name == string(name) })
	switch {
	case i >= 0 && locals[i].kind == unset:
		locals[i] = Unbox(v)
		return nil
	case i < 0 && options == nil:
		return fmt.Errorf("function %s got an unexpected keyword argument %s", fn.Name(), name)
	case i < 0:
		if _, repeated, _ := options.Get(name); !repeated {
			return options.SetKey(name, v)
		}
	}
	return fmt.Errorf("function %s got multiple values for parameter %s", fn.Name(), name)
}

func (fn *Function) tooMany(given int) error {
	limit := ""
	if fn.positional > 0 && fn.defaults[fn.positional-1].kind != unset {
		limit = "at most "
	}
	return fmt.Errorf("function %s accepts %s%d positional argument%s (%d given)",
		fn.Name(), limit, fn.positional, plural(fn.positional), given)
}

func plural(n int) string {
	if n == 1 {
		return ""
	}
	return "s"
}
