package lib

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/plots"
	"litreport/compute/calc/show"
	"litreport/compute/calc/value"
	"litreport/compute/kernel"
	"litreport/theory/montecarlo"
)

const awkwardArguments = `[None, True, 0, -1, 1, 2, 0.5, 1e-300, 1e300, 2**40, 2**62, -2**63, 2**70, nan, inf, "", "a", [], [[]], [1], [0, 0], [1, None], [1, inf],
	[1e300, -1e300, 1e299, 0], [1e-300, 3e-300, 2e-300, 0], ["a", "a"], [["a"]], {}, {"a": []}, vector([]), zeros(0, 2), zeros(2, 0), zeros(2, 2), eye(1),
	vector([1, 2]) > 1, frame({"a": []}), frame({"a": [1]}), frame({"a": [1, None], "b": ["x", None]}), date("2020-01-31"), lambda: None, lambda x: nan, normal()]`

// Each call in each example is made again with one argument at a time replaced by an awkward one, and so is each method of
// its result. It may fail, but only with a message of ours.
func TestAwkwardArguments(t *testing.T) {
	files := exampleFiles(t)
	awkward, err := evaluate(t, Library().NewRun(t.Context()), Library().Names, awkwardArguments)
	if err != nil {
		t.Fatal(err)
	}
	value.Freeze(awkward)
	try := func(t *testing.T, fn starlark.Value, a *bind.Signature, given []starlark.Value, i int, odd starlark.Value) {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond) // some awkward sizes are merely large
		defer cancel()
		run := Library().NewRun(ctx)
		run.Files, run.Random = &kernel.Files{Project: files}, new(montecarlo.NewStream(1, "awkward"))
		call := fmt.Sprintf("%s with %s=%s", fn, a.Parameters[i].Name, odd)
		defer func() {
			if cause := recover(); cause != nil {
				t.Errorf("%s: %v", call, cause)
			}
		}()
		args, kwargs := asCall(a, slices.Replace(slices.Clone(given), i, i+1, odd))
		v, err := starlark.Call(&run.Starlark, fn, args, kwargs)
		if err == nil {
			_, _ = show.JSON(v)
			err = show.Value(run, v)
			if o, ok := v.(*bind.Object); ok && err == nil && o.Kind.Plot != nil {
				_, err = plots.AsFigure(run, v)
			}
		}
		if errors.Is(err, bind.ErrUnusable) || err != nil && strings.Contains(err.Error(), "runtime error") {
			t.Errorf("%s: %v", call, err)
		}
	}
	vary := func(t *testing.T, fn starlark.Value, a *bind.Signature, given []starlark.Value) {
		for i := range given {
			for odd := range starlark.Elements(awkward.(starlark.Iterable)) {
				try(t, fn, a, given, i, odd)
			}
		}
	}
	seen := map[*bind.Kind]bool{}
	for _, f := range Library().Funcs() {
		if f.NeedsProgram {
			continue
		}
		t.Run(f.Name(), func(t *testing.T) {
			a, _ := bind.ParseSignature(f.Signature)
			var given []starlark.Value
			var made starlark.Value
			names := maps.Clone(Library().Names)
			names[f.Name()] = starlark.NewBuiltin(f.Name(), func(thread *starlark.Thread, _ *starlark.Builtin,
				args starlark.Tuple, kwargs []starlark.Tuple) (v starlark.Value, err error) {
				given, _ = a.Match(args, kwargs)
				made, err = starlark.Call(thread, Library().Names[f.Name()], args, kwargs)
				return made, err
			})
			run := Library().NewRun(t.Context())
			run.Files, run.Random = &kernel.Files{Project: files}, new(montecarlo.NewStream(1, f.Name()))
			if _, err := evaluate(t, run, names, f.Example); err != nil {
				t.Fatal(err)
			}
			vary(t, Library().Names[f.Name()], a, given)
			if o, ok := made.(*bind.Object); ok && !seen[o.Kind] {
				seen[o.Kind] = true
				for _, m := range o.Kind.Methods {
					a, _ := bind.ParseSignature(m.Signature)
					var given []starlark.Value
					for _, p := range a.Parameters {
						given = append(given, p.Default)
						if p.Default == nil {
							given[len(given)-1] = starlark.MakeInt(2)
						}
					}
					method, _ := o.Attr(m.Name())
					vary(t, method, a, given)
				}
			}
		})
	}
}

// asCall turns an argument for each parameter back into those of a call.
func asCall(a *bind.Signature, given []starlark.Value) (args starlark.Tuple, kwargs []starlark.Tuple) {
	for i, p := range a.Parameters {
		items, isTuple := given[i].(starlark.Tuple)
		options, isRecord := given[i].(*value.Record)
		switch {
		case p.Star != 0 && isTuple:
			args = append(args, items...)
		case p.Star != 0 && isRecord:
			for j, name := range options.Names {
				kwargs = append(kwargs, starlark.Tuple{starlark.String(name), options.Values[j]})
			}
		case i < a.Positional || p.Star == syntax.STAR:
			args = append(args, given[i])
		default:
			kwargs = append(kwargs, starlark.Tuple{starlark.String(p.Name), given[i]})
		}
	}
	return args, kwargs
}
