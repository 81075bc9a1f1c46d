package lang

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"go.starlark.net/syntax"
	"pgregory.net/rapid"

	"litreport/compute/calc/eval"
	"litreport/internal/diag"
	_ "litreport/internal/testkit/seeded"
)

var somewhere = diag.Pos{File: "a b.md", Line: 10, Column: 3}

// An expression is generated as a tree, and written with only the parentheses that Python's grammar needs.
type expression struct {
	text  string
	value float64
	level int // 0 sum, 1 product, 2 sign, 3 power, 4 atom
}

func (e expression) at(level int) string {
	if e.level < level {
		return "(" + e.text + ")"
	}
	return e.text
}

// skew stands in for @. It is neither commutative nor associative, so a wrong tree shows.
func skew(a, b float64) float64 { return 2*a + b }

func generate(t *rapid.T, depth int) expression {
	kind := rapid.IntRange(0, 6).Draw(t, "kind")
	if depth == 0 || kind == 0 {
		x := float64(rapid.IntRange(1, 3).Draw(t, "x"))
		return expression{fmt.Sprintf("%.1f", x), x, 4}
	}
	a, b := generate(t, depth-1), generate(t, depth-1)
	return []expression{
		1: {a.at(0) + " + " + b.at(1), a.value + b.value, 0},
		2: {a.at(1) + "*" + b.at(2), a.value * b.value, 1},
		3: {a.at(1) + " @ " + b.at(2), skew(a.value, b.value), 1},
		4: {"-" + a.at(2), -a.value, 2},
		5: {a.at(4) + "**" + b.at(2), math.Pow(a.value, b.value), 3},
		6: {a.at(1) + " / 2.0", a.value / 2, 1},
	}[kind]
}

// worth evaluates a tree of arithmetic.
func worth(e syntax.Expr) float64 {
	switch e := e.(type) {
	case *syntax.ParenExpr:
		return worth(e.X)
	case *syntax.UnaryExpr:
		return -worth(e.X)
	case *syntax.BinaryExpr:
		x, y := worth(e.X), worth(e.Y)
		return map[syntax.Token]float64{
			syntax.PLUS: x + y, syntax.STAR: x * y, syntax.SLASH: x / y, eval.Product: skew(x, y), eval.Power: math.Pow(x, y),
		}[e.Op]
	}
	return e.(*syntax.Literal).Value.(float64)
}

func TestPrecedenceIsPythons(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := generate(t, 4)
		unit, problems := Parse(e.text, somewhere)
		if problems != nil {
			t.Fatal(e.text, problems)
		}
		if got := worth(unit.file.Stmts[0].(*syntax.ExprStmt).X); fmt.Sprint(got) != fmt.Sprint(e.value) {
			t.Fatalf("%s is %v, want %v", e.text, got, e.value)
		}
	})
}

func TestHashCoversSyntaxAlone(t *testing.T) {
	seen := map[string]string{}
	for _, spellings := range [][]string{
		{"x = f(1.0, 'a')", "x=f( 1.00,\n \"a\", )  # note", "\n\nx = (f((1.), 'a'))"},
		{"x = f(1, 'a')"}, {"a*b"}, {"a**b", "a ** b"}, {"a@b"}, {"a[1:]"}, {"a[:1]"}, {"(a-b)-c", "a-b-c"}, {"a-(b-c)"},
		{"if a:\n  b\n  c"}, {"if a:\n  b\nelse:\n  c"}, {"if a:\n  b\nc"},
		{"a < b < c", "a<b<(c)"}, {"(a < b) < c"}, {"a < b | c"}, {"m[:, 1]", "m[ : ,1 ]"}, {"m[0[:], 1]"}, {"m[1:, 1]"}, {"m[:1, 1]"},
		{"f'{a}'", `f"{ a }"`}, {"f'{b}'"}, {"f'{a:5}'"}, {"f'a{a}'"}, {"v[0] **= 2"}, {"v[0] @= 2"}, {"v[0] *= 2"},
	} {
		for _, code := range spellings {
			unit, problems := Parse(code, somewhere)
			if problems != nil {
				t.Fatal(problems)
			}
			if code == spellings[0] && seen[unit.Hash] == "" {
				seen[unit.Hash] = code
			} else if code == spellings[0] || seen[unit.Hash] != spellings[0] {
				t.Errorf("%q has the hash of %q", code, seen[unit.Hash])
			}
		}
	}
}

// The hash names a cell's random stream, so it must never change. These are the hashes of release 0.1.0.
func TestHashIsFixed(t *testing.T) {
	for code, want := range map[string]string{
		"x **= 2; m @= m; v[i - 1] += s.find('a') // 2 % 3":                    "97292a11b386b3f1",
		"def f(a):\n  for c in a[1:]: a -= {k: 1 for k in c} | {}\n  return a": "6b23300774af30a7",
	} {
		if unit, _ := Parse(code, somewhere); unit.Hash[:16] != want {
			t.Errorf("%q has the hash %.16s, want %s", code, unit.Hash, want)
		}
	}
}

func TestCapturesReachIntoListsAndDicts(t *testing.T) {
	for code, want := range map[string]string{
		"f = lambda x=a: x + b":                  "b",
		"f = [a, (lambda: b), {c: lambda: d}]":   "b d",
		"f = {k: lambda: a * k for k in b}":      "a",
		"f = replicate(9, lambda: normal(a, 1))": "",
	} {
		unit, _ := Parse(code, somewhere)
		if got := strings.Join(unit.Binds["f"].Captures, " "); got != want {
			t.Errorf("%s captures %q, want %q", code, got, want)
		}
	}
}

func TestErrorsHaveTheChaptersPlace(t *testing.T) {
	for code, want := range map[string]string{
		"x = 1\n'平均' ^ 2":             "a b.md:11:8",
		"x = 2**3 @ )":                "a b.md:10:14",
		"f'''é\n {1 +}'''":            "a b.md:11:8",
		"f'é{x}' ^ 2":                 "a b.md:10:11",
		"m[:, 1:2:3:4]":               "a b.md:10:14",
		"f'a {x'":                     "a b.md:10:7",
		strings.Repeat("(", 500):      "a b.md:10:",
		strings.Repeat("1+", 100_000): "a b.md:10:",
		strings.Repeat("-", 6<<20):    "a b.md:10:3",
	} {
		if _, problems := Parse(code, somewhere); !strings.HasPrefix(problems.Error(), want) {
			t.Errorf("%.20q: %.80s, want %s", code, problems, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"-2**-x**2 @ y / 3", "x **= 2; y @= z", "def f(a, *b, c=1-2, **d):\n  return lambda **k: a[1:] if not b else [i for i in c if i]",
		"'''**''' r'\\'' # @\n1.**2", "load('a.star', 'b', c='d')\nfor a, (b, c) in d:\n  while a and b: holds(a < b)", "a[1 - 1] += '%d' % 1",
		"f'{a!r:>{w}} {{ {m[:, 1::2]=} {f\"{b**2}\"}'", "m[a:b] = 0 < x <= y | z != 1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, code string) {
		unit, problems := Parse(code, somewhere)
		if (unit == nil) != problems.Failed() {
			t.Fatal("there must be either a unit or an error")
		}
	})
}
