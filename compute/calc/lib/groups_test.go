package lib

import (
	"fmt"
	"maps"
	"testing"

	"pgregory.net/rapid"
)

// drawExpression returns code for a group g. Most of it is worked for all groups together.
func drawExpression(t *rapid.T, depth int) string {
	if depth == 0 {
		return rapid.SampledFrom([]string{
			`g["x"]`, `g["x"]`, `g["x"]`, `g["y"]`, `g["y"]`, `g["k"]`, `len(g)`, `arange(len(g))`, `g[g["y"] > 1]["x"]`, `(g["y"] > 1)`,
			`2`, `0`, `0.5`, `limit`, `[1, 2]`, `g[1:]["y"]`, `"a"`, `None`, `True`, `date("2024-01-01")`,
		}).Draw(t, "leaf")
	}
	form := rapid.SampledFrom([]string{
		"(%s + %s)", "(%s - %s)", "(%s * %s)", "(%s / %s)", "(%s // %s)", "(%s ** %s)", "(%s > %s)", "(%s == %s)", "(%s & %s)",
		"minimum(%s, %s)", "fill_missing(%s, %s)", `where(g["y"] > 1, %s, %s)`, "(%s)[%s]", "round(%s, %s)", "date(%s, %s)",
		`cor(%[1]s, g["y"])`, `cov(%[1]s, g["y"])`, "(%s if len(g) > 2 else %s)", "(%s)[argmax(%s)]", "argmin(%[1]s)", "(%[1]s).month",
		"sum((%[1]s)[1:])", "max((%[1]s)[-2:3])", "len((%[1]s)[:-1])", "sum(diff(%[1]s))", `is_in(%[1]s, [1, 2.5])`, `is_in(%[1]s, ["a"])`,
		"(-%[1]s)", "(~%[1]s)", "(%[1]s)[0]", "(%[1]s)[-2]", "abs(%[1]s)", "log(%[1]s)", "exp(%[1]s)", "floor(%[1]s)", "round(%[1]s)",
		"year(%[1]s)", "is_missing(%[1]s)", "len(%[1]s)", "sum(%[1]s)", "mean(%[1]s)", "sd(%[1]s)", "max(%[1]s)", "median(%[1]s)",
		"any(%[1]s)", "all(%[1]s)", "quantile(%[1]s, 0.3)", "len(unique(%[1]s))", "sum(drop_missing(%[1]s))", "cumsum(%[1]s)",
		"lag(%[1]s)", "lag(%[1]s, -2)", "diff(%[1]s, pad=True)", "rolling_mean(%[1]s, 2)", `fill_missing(%[1]s, method="previous")`,
		"(%[1]s - mean(%[1]s))", "sorted(%[1]s)", "sorted(%[1]s)[0]", `format_date(date("2024-01-30") + %[1]s, "%%m")`,
		`(%s if sum(g["y"]) > 2 else %s)`, `(sd(g["y"]) if len(g) > 1 else %[1]s)`, `(%[1]s if len(g) == 1 else len(g))`,
	}).Draw(t, "form")
	return fmt.Sprintf(form, drawExpression(t, depth-1), drawExpression(t, rapid.IntRange(0, depth-1).Draw(t, "depth")))
}

// A function that picks its answer from a list is called for each group.
func TestGroupsTogetherAgreeWithACallForEach(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		cells := [][2]string{{"d", drawFrame(rt)}, {"limit", "1.5"}}
		for range 20 {
			expression := drawExpression(rt, rapid.IntRange(1, 2).Draw(rt, "depth"))
			verb := rapid.SampledFrom([]string{"derive", "summarise"}).Draw(rt, "verb")
			var got [2]string
			for i, body := range []string{expression, "[" + expression + "][0]"} {
				code := fmt.Sprintf(`[(type(s), [str(x) for x in s]) for s in [d.%s(by="k", s=lambda g: %s)["s"]]]`, verb, body)
				if answer, ok := afterCells(t, nil, cells, code); ok {
					got[i] = answer
				}
			}
			if got[0] != got[1] {
				rt.Fatalf("%s\n%s %s\n%s\n%s", cells[0][1], verb, expression, got[0], got[1])
			}
		}
	})
}

func TestGroupsThatTakeDifferentBranchesAgreeWithACallForEach(t *testing.T) {
	const program = `def f(g):
    v = g["y"]; h = g[1:]; n = %s
    if len(g) > 2:
        n = %s
        if max(v) > 2: return sum(h["y"]) + sum(v)
    elif limit > 2: return 1 / 0
    elif len(g) == 1: return %s
    return n if v[0] > 1 else %s`
	rapid.Check(t, func(rt *rapid.T) {
		var parts []any
		for range 4 {
			parts = append(parts, rapid.SampledFrom([]string{
				"0", "0.5", "None", `"a"`, `""`, "True", "nan", "2**60", "len(g)", `mean(g["x"])`, `g["y"][-1]`, `g["k"][0]`, `sqrt(-len(g))`,
				`(-g["k"])[0]`, `format_date(date("2024-01-01") + len(g), "")`,
			}).Draw(rt, "part"))
		}
		f := fmt.Sprintf(program, parts...)
		verb := rapid.SampledFrom([]string{"derive", "summarise"}).Draw(rt, "verb")
		cells := [][2]string{{"d", drawFrame(rt)}, {"limit", "1.5"}}
		var got [2]string
		for i, fn := range []string{"f", "lambda g: [f(g)][0]"} {
			code := fmt.Sprintf("%s\n[str(x) for x in d.%s(by=\"k\", s=%s)[\"s\"]]", f, verb, fn)
			if answer, ok := afterCells(t, nil, cells, code); ok {
				got[i] = answer
			}
		}
		if got[0] != got[1] {
			rt.Fatalf("%s\n%s\n%s\n%s", cells[0][1], f, got[0], got[1])
		}
	})
}

// Long columns take vector instructions and both processors, where a small group takes neither.
func TestLongColumnsTogetherGiveTheSameBits(t *testing.T) {
	cells := [][2]string{{"d", `frame(k=arange(70000) * 7 % 1001, x=exp(sin(arange(70000))), y=cos(arange(70000)))`}}
	for _, expression := range []string{
		`exp(g["y"]) / sum(exp(g["y"])) + log(g["x"]) ** 3 - sqrt(g["x"]) ** 1.7`, `(g["x"] - mean(g["x"])) / sd(g["x"])`,
		`rolling_mean(g["x"], 7) + cumsum(g["y"]) + round(g["x"], 2)`, `cor(g["x"], g["y"]) * quantile(diff(g["x"]), 0.9)`,
		`mean(sorted(g["x"])[1:-1]) if g["y"][0] > 0 else sd(g["y"])`,
	} {
		code := fmt.Sprintf(`list(d.derive(by="k", s=lambda g: %[1]s)["s"]) == list(d.derive(by="k", s=lambda g: [%[1]s][0])["s"])`, expression)
		if same, _ := afterCells(t, nil, cells, code); same != "true" {
			t.Error(expression, same)
		}
	}
}

func TestLongColumnsAgreeWithTheirElements(t *testing.T) {
	cells := [][2]string{
		{"x", `where(arange(70000) % 13 > 2, arange(70000), None)`},
		{"times", `date("1969-12-01") + arange(70000) % 2400 / 24 - arange(70000) % 3 * 1e-6`},
	}
	for _, code := range []string{
		`list(drop_missing(x)) == [e for e in x if e != None]`,
		`list(times.weekday) == [t.weekday for t in times] and list(times.hour) == [t.hour for t in times]`,
		`list(start_of(times, "week")) == [start_of(t, "week") for t in times]`,
	} {
		if same, _ := afterCells(t, nil, cells, code); same != "true" {
			t.Error(code, same)
		}
	}
}

func TestDigitsThatCancelInOneGroupLoosenTheResult(t *testing.T) {
	run := Library().NewRun(t.Context())
	const code = `frame(k=[1, 1, 1, 2, 2], x=[0.1, 0.1, 0.1, 1, 5]).derive(by="k", z=lambda g: g["x"] - mean(g["x"]))`
	if _, err := evaluate(t, run, maps.Clone(Library().Names), code); err != nil || run.Accuracy.Noise != 1e-12 {
		t.Error(run.Accuracy.Noise, err)
	}
}

func TestStepsThatAGroupDoesNotTakeCancelNoDigits(t *testing.T) {
	for _, expression := range []string{
		`diff(g["x"], pad=True)`, `sum(diff(g["x"]))`, `g["x"][-1] - g["x"][0] if len(g) > 1 else 0.0`,
		`g["x"] - mean(g["x"]) if len(g) > 1 else 0.0`,
	} {
		run := Library().NewRun(t.Context())
		code := `frame(k=[1, 2, 2], x=[1e9 + 0.5, 1.5, 4]).derive(by="k", z=lambda g: ` + expression + ")"
		if _, err := evaluate(t, run, maps.Clone(Library().Names), code); err != nil || run.Accuracy.Noise != 0 {
			t.Error(expression, run.Accuracy.Noise, err)
		}
	}
}

func TestAFactorGainsLevelsInTheOrderOfTheGroups(t *testing.T) {
	cells := [][2]string{{"d", `frame(k=[2, 1, 1], t=["y", "z", "x"], f=factor([None, None, "a"]))`}}
	const code = `list(d.derive(by="k", s=lambda g: fill_missing(g["f"], g["t"])).sort("s")["s"])`
	if got, _ := afterCells(t, nil, cells, code); got != `["a","z","y"]` {
		t.Error(got)
	}
}
