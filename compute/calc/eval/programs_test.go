package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"pgregory.net/rapid"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
)

// In these patterns, E stands for a number, C for a condition, V for a variable, T for a target and B for a block.
var (
	simpleNumbers = []string{"a", "b", "c", "0", "1", "-2", "7", "xs[1]", "next()"}
	numbers       = []string{
		"(E + E)", "(E - E)", "(E * E % 101)", "(E // 3)", "(-E)", "(E if C else E)", "(E and E)", "(E or E)", "xs[E % 3]",
		"grid[E % 2][E % 3]", "twice(E)", "twice(x=E)", "pair(E, E)[1]", "(lambda x, y=E: x - y + a)(E)", "int(not E)",
		"len([i + E for i in range(E % 4) if C for j in (1, 2)])", "{i: E for i in range(2)}[1]", "first_above(E)",
	}
	conditions = []string{"E", "E < E", "E == E", "E >= E", "E in xs", "not (C)", "(C and C)", "(C or C)"}
	targets    = []string{"V", "V", "xs[E % 3]", "grid[1][E % 3]"}
	steps      = []string{
		"V = E", "T = E", "T += E", "T, T = E, E", "T, T = pair(E, E)", "T, (T, T) = E, pair(E, E)", "[T, T, T] = xs",
		"log.append(E)", "if C:B", "if C:B\nelif C:B\nelse:B",
	}
	loops = []string{
		"for T in range(E % 4):B", "for V in range(5, E % 5, -2):B", "for T in [E, E]:B", "for T, T in zip([E, E], [E, 3]):B",
		"for V, V in [pair(E, E), (1, 2)]:B", "while len(log) < 30 and C:\n  log.append(0)B",
	}
)

const helpers = `
xs, grid, log = [3, 1, 4], [[1, 5, 9], [2, 6, 5]], []
def next():
  log.append(len(log))
  return len(log) % 5
def twice(x): return x + x
def pair(x, y):
  if x < y:
    return y, x
  return [x, y]
def first_above(x):
  for i in range(4):
    for y in xs:
      if y > x + i:
        return y
  return -1
`

type author struct {
	*rapid.T
	inLoop bool
}

func (a author) fill(patterns []string, depth int) string {
	var text strings.Builder
	for _, letter := range rapid.SampledFrom(patterns).Draw(a.T, "pattern") {
		switch {
		case letter == 'E' && depth > 0:
			text.WriteString(a.fill(numbers, depth-rapid.IntRange(1, 2).Draw(a.T, "drop")))
		case letter == 'E':
			text.WriteString(a.fill(simpleNumbers, 0))
		case letter == 'C' && depth > 0:
			text.WriteString(a.fill(conditions, depth-1))
		case letter == 'C':
			text.WriteString(a.fill(conditions[:4], 0))
		case letter == 'V':
			text.WriteString(a.fill(simpleNumbers[:3], 0))
		case letter == 'T':
			text.WriteString(a.fill(targets, depth-1))
		case letter == 'B':
			text.WriteString(strings.ReplaceAll(a.block(depth-1), "\n", "\n  "))
		default:
			text.WriteRune(letter)
		}
	}
	return text.String()
}

func (a author) block(depth int) (text string) {
	for range rapid.IntRange(1, 3).Draw(a.T, "statements") {
		switch kind := rapid.IntRange(0, 5).Draw(a.T, "kind"); {
		case kind == 0 && a.inLoop:
			text += "\n" + a.fill([]string{"if C: break", "if C: continue"}, 1)
		case depth <= 0:
			text += "\n" + a.fill(steps[:8], 1)
		case kind == 1:
			text += "\n" + author{a.T, true}.fill(loops, depth)
		default:
			text += "\n" + a.fill(steps, depth)
		}
	}
	return text
}

// Starlark's own interpreter is the judge, at the top level and in a function.
func TestRandomProgramsRunAsInStarlark(t *testing.T) {
	options := &syntax.FileOptions{While: true, TopLevelControl: true, GlobalReassign: true}
	library := bind.NewLibrary()
	rapid.Check(t, func(t *rapid.T) {
		body := "\na, b, c = 1, 2, 3" + author{T: t}.block(3)
		inFunction := "def main():" + strings.ReplaceAll(body+"\nreturn a, b, c", "\n", "\n  ") + "\na, b, c = main()"
		for _, code := range []string{helpers + body, helpers + inFunction} {
			want, err := starlark.ExecFileOptions(options, new(starlark.Thread), "", code, nil)
			if err != nil {
				t.Fatal(code, err)
			}
			file, _ := options.Parse("", code, 0)
			if err := resolve.File(file, starlark.StringDict{}.Has, starlark.Universe.Has); err != nil {
				t.Fatal(code, err)
			}
			module, thread := eval.NewModule(file, nil), library.NewRun(t.Context()).Thread
			for _, statement := range file.Stmts {
				if err := module.Execute(thread, statement); err != nil {
					t.Fatal(code, err)
				}
			}
			if got := module.Globals(); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("%s\n got %v\nwant %v", code, got, want)
			}
		}
	})
}
