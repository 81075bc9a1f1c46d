package builtin

import (
	"bytes"
	"context"
	"maps"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
	"litreport/internal/source/project"
	"litreport/theory/montecarlo"
)

// onSales evaluates code with d bound to a frame that has been through the cache. It returns JSON, or the error with its hint.
func onSales(t *testing.T, files *project.Files, code string) (string, bool) {
	run := NewRun(context.Background())
	run.Files, run.Random = files, new(montecarlo.NewStream(1, "frames"))
	sales, err := run.Call(Names["read_csv"].(starlark.Callable), "sales.csv")
	var stored bytes.Buffer
	if err != nil || value.Encode(&stored, sales) != nil {
		t.Fatal("cannot read and store the frame", err)
	}
	names := maps.Clone(Names)
	if names["d"], err = value.Decode(&stored); err != nil {
		t.Fatal(err)
	}
	last, err := evaluate(t, run, names, code)
	if err != nil {
		return err.Error(), false
	}
	text, err := JSON(last)
	return strings.ReplaceAll(string(text), `"NaN"`, "null"), err == nil
}

func TestFrames(t *testing.T) {
	files, err := project.Open("testdata/frames")
	if err != nil {
		t.Fatal(err)
	}
	defer files.Close()
	runCases(t, "testdata/frames/cases.txt", func(code string) (string, bool) { return onSales(t, files, code) })
}
