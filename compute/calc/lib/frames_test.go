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
