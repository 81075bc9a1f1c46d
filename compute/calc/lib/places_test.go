package lib

import (
	"strings"
	"testing"

	"litreport/compute/calc/lang"
	"litreport/internal/diag"
	"litreport/theory/montecarlo"
)

func TestARunningErrorHasItsPlace(t *testing.T) {
	for code, want := range map[string]string{
		"x = 1\ny = 2 + x / 0":                                 "a.md:2:11: floating-point division by zero",
		"def f(v):\n  return v[3]\nf([1])":                     "a.md:2:11: list index 3 out of range [-1:0]",
		"def f(a): pass\n\nf()":                                "a.md:3:2: function f missing 1 argument (a)",
		"def f():\n  y = x + 1\n  x = 1\nf()":                  "a.md:2:7: local variable x referenced before assignment",
		"def f(k):\n  if k: x = 1\n  return x\nf(1); f(0)":     "a.md:3:10: local variable x referenced before assignment",
		"if vector([1]) > 0: pass":                             "a.md:1:16: a mask is neither true nor false",
		"sorted([1, 2], key=lambda k:\n  k.size)":              "a.md:2:4: int has no .size field or method",
		"replicate(100, lambda:\n  log('a'))":                  "a.md:2:6: log: x: got string",
		"bootstrap([1, 2], solve, 100)":                        "a.md:1:10: solve: ",
		"xs = [1]\nfor x in xs: xs.append(x)":                  "a.md:2:23: append: cannot append to list during iteration",
		"[].apend(1)":                                          "a.md:1:3: list has no .apend field or method (did you mean .append?)",
		"f'é {1} {1 // 0}'":                                    "a.md:1:12: floored division by zero",
		"eye(2)[:, 1 // 0:]":                                   "a.md:1:13: floored division by zero",
		"def f(n): return f(n - 1) if n else 0\nf(50000)":      "a.md:1:19: Starlark stack overflow",
		"def f(n): return f(n - 1) if n else 1 // 0\nf(49999)": "a.md:1:39: floored division by zero",
	} {
		unit, problems := lang.Parse(code, diag.Pos{File: "a.md", Line: 1, Column: 1})
		if problems != nil {
			t.Fatal(code, problems)
		}
		run := Library().NewRun(t.Context())
		run.Random = new(montecarlo.NewStream(1, "places"))
		_, _, err := unit.Run(run.Thread, Library().Names)
		if err == nil {
			t.Errorf("%q does not fail", code)
		} else if got := unit.Explain(err).Error(); !strings.HasPrefix(got, want) {
			t.Errorf("%q\n got %s\nwant %s", code, got, want)
		}
	}
}
