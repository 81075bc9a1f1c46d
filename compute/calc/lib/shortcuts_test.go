package lib

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/theory/montecarlo"
)

// Written out, a call takes the shortcut of its function if there is one. A call from Go never does.
func TestShortcutsChangeNothing(t *testing.T) {
	awkward, err := evaluate(t, Library().NewRun(t.Context()), Library().Names, `
v = zeros(2); outdated = v[:]; v[0] = 1
[0, 1, -3, 1.0, -0.0, 0.25, 2.5, -2.5, 1e300, 2**53 + 1, 2.0**53, -2**63, 2**70, nan, inf, True, None, "é", "", [1], outdated,
 vector([]), vector([2]), vector([0.1, 0.2, -0.3]), vector([1, nan]), vector([0, 2, -0.0, 2, -1]), vector([1, inf]), vector([3, 3]),
 vector([1, 2]) > 1, vector([1, nan]) > 0, vector([]) > 0, range(4), frame(a=[1, 2])["a"], eye(2),
 [], [2, 0.5, 2.0, -0.0, 0], (3, 1, 2), [2**31 - 1, 2**31, 2**63, -1], [1, True], [True, False], [1, None], [1, nan], [1e16, 1, -1e16],
 date(2024, 2, 29), "2024-02-29", "2023-02-29", "0000-01-01", "0001-01-01",
 ["b", "a"], ["a", 1], [(2, "a"), (1, "b")], [[1, 2], [3, 4]], [vector([1, 2])], [2**53 + 1, 2.0**53],
 " ", "12", "-007", "+1", " 1", "1_0", "0x10", "1.5e3", "1e999", "Inf", "-nan", "9223372036854775808"]`)
	if err != nil {
		t.Fatal(err)
	}
	value.Freeze(awkward)
	calls := []starlark.Tuple{{}, {starlark.MakeInt(5), starlark.MakeInt(1), starlark.MakeInt(-2)}}
	for _, day := range [][3]int{{2024, 2, 29}, {2023, 2, 29}, {0, 1, 1}, {1, 1, 1}, {9999, 12, 31}, {2024, 13, 1}, {2024, 1, 62}} {
		calls = append(calls, starlark.Tuple{starlark.MakeInt(day[0]), starlark.MakeInt(day[1]), starlark.MakeInt(day[2])})
	}
	calls = append(calls, starlark.Tuple{starlark.Tuple{starlark.MakeInt(1), starlark.MakeInt(2)}, starlark.None, starlark.True})
	for x := range starlark.Elements(awkward.(starlark.Iterable)) {
		calls = append(calls, starlark.Tuple{x})
		for _, y := range []starlark.Value{x, starlark.MakeInt(1), starlark.Float(2.5), starlark.Float(math.NaN()), starlark.None} {
			calls = append(calls, starlark.Tuple{x, y}, starlark.Tuple{y, x})
		}
		calls = append(calls, starlark.Tuple{x, starlark.MakeInt(7), starlark.True}, starlark.Tuple{x, starlark.None, starlark.False})
		calls = append(calls, starlark.Tuple{x, starlark.MakeInt(1), starlark.False, x}, starlark.Tuple{x, starlark.None, starlark.True, x})
	}
	functions := []string{"int", "float", "list", "tuple", "reversed", "{1: 2, 'é': 3}.get", "{1: 2}.setdefault", "[].append", "[1, 2].pop", "set([True]).add"}
	for _, method := range strings.Fields("format strip lstrip rstrip upper isalpha startswith endswith replace split join find rfind index count") {
		functions = append(functions, "'é{:5}É é'."+method, "'\\u00a0 ß\\t'."+method)
	}
	for _, f := range Library().Funcs() {
		if f.Shortcuts.Call != nil {
			functions = append(functions, f.Name())
		}
	}
	for _, method := range []string{"pdf", "cdf", "sf", "sample"} {
		functions = append(functions, "normal(1, 2)."+method, "poisson(3)."+method)
	}
	functions = append(functions, "ar_model([0.5]).simulate", "[1, 2].insert", "{1: 2}.keys", "{1: 2}.values", "{1: 2}.pop", "[1].extend", "[0, True, 2.5, [1]].index", "set", "set([1]).remove")
	for _, function := range functions {
		for _, args := range calls {
			if short, general := bothWays(t, function, args); short != general {
				t.Errorf("%s%s\n  gives %s\nand not %s", function, args, short, general)
			}
		}
	}
}

// With **, a call takes no shortcut.
func TestShortcutsWithKeywordsChangeNothing(t *testing.T) {
	outcome := func(code string) string {
		run := Library().NewRun(t.Context())
		v, err := evaluate(t, run, Library().Names, "seen = []\ndef noted(x):\n  seen.append(x)\n  return x\n("+code+", seen)")
		if err != nil {
			return err.Error()
		}
		return value.Repr(v)
	}
	for _, function := range []string{"min", "max", "sorted", "record"} {
		for _, x := range []string{
			"", "[], ", "['pear', 'fig', 'nut'], ", "(2, 1, 2.0), ", "'éa', ", "{'b': 1, 'a': 0}, ", "set([3, 1]), ", "[1, nan], ", "[1, 'a'], ",
			"[[1], [0, 2]], ", "vector([2, 1]), ", "3, ", "3, 1, ",
		} {
			for _, keywords := range []string{"key=len", "key=noted", "key=lambda x: 1 / 0", "key=None", "key=1", "key=noted, reverse=True", "axis=0"} {
				call := function + "(" + x + keywords
				if short, general := outcome(call+")"), outcome(call+", **{})"); short != general {
					t.Errorf("%s)\n  gives %s\nand not %s", call, short, general)
				}
			}
		}
	}
}

func bothWays(t *testing.T, function string, args starlark.Tuple) (short, general string) {
	names := starlark.StringDict{"args": args}
	if first, _, _ := strings.Cut(function, "("); Library().Names.Has(first) {
		names[first] = Library().Names[first]
	}
	outcome := func(call func(*bind.Run) (starlark.Value, error)) string {
		run := Library().NewRun(t.Context())
		run.Random = new(montecarlo.NewStream(1, "shortcuts"))
		v, err := call(run)
		if err != nil {
			return "an error"
		}
		return fmt.Sprint(v.Type(), value.Repr(v), run.Accuracy.Looseness, run.Drew)
	}
	written := []string{"args[0], ", "args[1], ", "args[2], ", "args[3]"}[:len(args)]
	short = outcome(func(run *bind.Run) (starlark.Value, error) {
		return evaluate(t, run, names, function+"("+strings.Join(written, "")+")")
	})
	general = outcome(func(run *bind.Run) (starlark.Value, error) {
		fn, err := evaluate(t, run, names, function)
		if err != nil {
			t.Fatal(err)
		}
		return starlark.Call(&run.Starlark, fn, slices.Clone(args), nil)
	})
	return short, general
}
