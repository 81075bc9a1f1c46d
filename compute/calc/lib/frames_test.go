package lib

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"litreport/compute/calc/show"
	"litreport/compute/calc/value"
	"litreport/compute/kernel"
	"litreport/internal/source/project"
	_ "litreport/internal/testkit/seeded"
	"litreport/theory/montecarlo"
)

// afterCells evaluates code with names bound by earlier cells, whose values have been through the cache.
// It returns JSON, or the error with its hint.
func afterCells(t *testing.T, files *project.Files, cells [][2]string, code string) (string, bool) {
	run := Library().NewRun(context.Background())
	run.Files, run.Random = &kernel.Files{Project: files}, new(montecarlo.NewStream(1, "frames"))
	names := maps.Clone(Library().Names)
	for _, cell := range cells {
		v, err := evaluate(t, run, names, cell[1])
		var stored bytes.Buffer
		if err != nil || value.Encode(&stored, v) != nil {
			t.Fatal("cannot compute and store", cell, err)
		}
		if names[cell[0]], err = Library().Decode(&stored); err != nil {
			t.Fatal(err)
		}
	}
	last, err := evaluate(t, run, names, code)
	if err != nil {
		return err.Error(), false
	}
	text, err := show.JSON(last)
	return strings.ReplaceAll(string(text), `"NaN"`, "null"), err == nil
}

func TestFrames(t *testing.T) {
	files, err := project.Open("testdata/frames")
	if err != nil {
		t.Fatal(err)
	}
	defer files.Close()
	cells := [][2]string{
		{"d", `read_csv("sales.csv")`},
		{"e", `frame(k=["c", "a", "b"], units=[1, 2, 3], price=[100, 10, 1])`},
		{"s", `e.sort("price")`},
		{"twins", `read_csv("twins.csv")`},
		{"berlin", `read_csv("berlin.csv")`},
		{"dawn", `read_csv("tokyo.csv")["t"][2]`},
		{"fit", `ols(e, "price", ["units"])`},
	}
	for _, file := range []string{"cases.txt", "rows.txt"} {
		runCases(t, "testdata/frames/"+file, func(code string) (string, bool) { return afterCells(t, files, cells, code) })
	}
}

// Each row carries its own number, so the values tell whether a pairing is right.
func TestAFrameTakesAColumnJustWhenTheRowsAreTheSame(t *testing.T) {
	verbs := rapid.SliceOfN(rapid.SampledFrom([]string{
		`.sort("x")`, `.sort("id")`, `.sort("g", descending=True)`, `[::-1]`, `[1:]`, `[:-1]`, `.unique()`, `.derive(one=1)`,
		`.filter(lambda d: d["id"] != 2)`, `.filter(lambda d: d["id"] != 3)`, `.drop_missing()`,
		`.join(frame(g=["b", "a"]), on="g", how="inner")`,
	}), 0, 3)
	columns := rapid.SampledFrom([]string{`%s["id"]`, `%s["id"] * 1`, `to_text(%s["id"])`, `%s["id"] > 0`, `date(2000 + %s["id"])`})
	rapid.Check(t, func(rt *rapid.T) {
		a, b := "d"+strings.Join(verbs.Draw(rt, "a"), ""), "d"+strings.Join(verbs.Draw(rt, "b"), "")
		cells := [][2]string{
			{"d", `frame(id=range(6), x=[3, None, 1, 5, 2, 4], g=["a", "b", "b", "a", "b", "a"])`},
			{"a", a}, {"b", b}, {"column", fmt.Sprintf(columns.Draw(rt, "column"), "b")},
		}
		same, _ := afterCells(t, nil, cells, `list(a["id"]) == list(b["id"])`)
		if got, taken := afterCells(t, nil, cells, `a.derive(z=column)`); taken != (same == "true") {
			rt.Fatal(same, got)
		}
	})
}

// drawFrame returns the code of a frame with the key k, and a column x of some kind that may have gaps.
func drawFrame(t *rapid.T) string {
	n := rapid.IntRange(0, 12).Draw(t, "rows")
	list := func(elements ...string) string {
		return "[" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(elements), n, n).Draw(t, "column"), ", ") + "]"
	}
	elements := rapid.SampledFrom([][]string{
		{"0.1", "-0.3", "1e17", "0.2", "-0.0"}, {"1", "-4", "9007199254740991"}, {"True", "False"}, {"1", "2", "3", "None"},
		{"inf", "-inf", "2.5"}, {`"a"`, `"ab"`, `"7"`, "None"}, {"date(2024, 1, 31)", "date(2023, 12, 1)", "None"},
	}).Draw(t, "kind")
	return fmt.Sprintf("frame(k=%s, x=%s, y=%s)", list(`"a"`, `"b"`), list(elements...), list("1", "2"))
}

// Each quick way stands beside code that gives the same by the general way, and the answers or the errors must be the same.
func TestQuickWaysAgreeWithPlainOnes(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		cells := [][2]string{{"d", drawFrame(rt)}}
		reducer := rapid.SampledFrom([]string{"len", "sum", "mean", "median", "var", "sd", "min", "max"}).Draw(rt, "reducer")
		for _, pair := range [][2]string{
			{`d.summarise("k", s=("x", F))["s"]`, `d.summarise("k", s=("x", lambda x: [F(x)][0]))["s"]`},
			{`d.derive(by="k", s=("x", F))["s"]`, `d.derive(by="k", s=("x", lambda x: [F(x)][0]))["s"]`},
			{`d.summarise("k", s=lambda g: F(g["x"]))["s"]`, `d.summarise("k", s=lambda g: F([g][0]["x"]))["s"]`},
			{`d.derive(by="k", s=lambda g: g["y"] / len(g))["s"]`, `d.derive(by="k", s=lambda g: g["y"] / g.shape[0])["s"]`},
			{`d.summarise("k", s=lambda g: F(g["z"]))["s"]`, `d.summarise("k", s=lambda g: F([g][0]["z"]))["s"]`},
			{`where(d["y"] > 1, d["x"], None)`, `[x if y > 1 else None for x, y in zip(d["x"], d["y"])]`},
			{`drop_missing(lag(list(d["x"]) * 3))`, `[x for x in (list(d["x"]) * 3)[:-1] if x != None]`},
			{`to_text(d["x"])`, `[to_text([x])[0] for x in d["x"]]`},
			{`d["k"].upper() + d["k"] if len(d) else []`, `[k.upper() + k for k in d["k"]]`},
			{`len(unique(d["k"] + to_text(d["y"] * 5) + d["k"])) * [0]`, `len(set(zip(d["k"], d["y"]))) * [0]`},
			{
				`[tuple(m) for a, b in [(d["k"], d["k"][::-1])] for m in (a < b, a <= b, a == b, a != b, a > b)] if len(d) else []`,
				`zip(*[(a < b, a <= b, a == b, a != b, a > b) for a, b in zip(d["k"], list(d["k"])[::-1])])`,
			},
			{`d["k"] < "b" if len(d) else []`, `[k < "b" for k in d["k"]]`},
			{`lag(d["x"], 2)`, `([None] * 2 + list(d["x"]))[:len(d)]`},
			{`lag(d["x"], -1)`, `(list(d["x"]) + [None])[1:]`},
			{
				`[list(m) for y in [d["y"]] for m in (y < 2, y <= 1, y > 1, y >= 2, y == 1, y != 1)]`,
				`[[y == k for y in d["y"]] for k in (1, 1, 2, 2, 1, 2)]`,
			},
			{`d[1:-1]["x"]`, `list(d["x"])[1:-1]`},
		} {
			var got [2]string
			for i, code := range pair {
				got[i], _ = afterCells(t, nil, cells, "[str(x) for x in ("+strings.ReplaceAll(code, "F", reducer)+")]")
			}
			if got[0] != got[1] {
				rt.Fatalf("%s\n%s\n%s", pair[0], got[0], got[1])
			}
		}
	})
}
