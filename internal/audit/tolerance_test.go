package audit

import (
	"maps"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"litreport/compute"
	"litreport/internal/result"
)

// The residual has a wide tolerance of its own, within which each edit moves it.
var residual = map[string]string{
	"report.yml": "params:\n  shift: 0.001\n",
	"d.csv":      "y\n0.002\n",
	"lib.star":   "extra = 0.003\n",
	"index.md": "```{calc}\nload(\"lib.star\", \"extra\")\nbase = 0.004 + extra + params.shift + read_csv(\"d.csv\")[\"y\"][0]\n```\n\n" +
		"```{calc}\n#| label: residual\ntotal = 2e12 + 0.5\ntotal - total + base + 0.005\n```\n",
}

func TestAChangeOfCodeOrInputsGetsNoTolerance(t *testing.T) {
	old := buildProject(t, residual, compute.Options{})
	old.forge(t, func(r *result.Results) { r.Engine.Float = "another" })
	for _, edit := range []struct{ file, number, cause string }{
		{"report.yml", "0.001", "the parameter shift changed"},
		{"d.csv", "0.002", "the file d.csv changed"},
		{"lib.star", "0.003", "the code in lib.star changed"},
		{"index.md", "0.004", "the cell at index.md:2 changed"},
		{"index.md", "0.005", "(residual) changed"},
	} {
		files := maps.Clone(residual)
		files[edit.file] = strings.Replace(files[edit.file], edit.number, edit.number+"0000000001", 1)
		now := buildProject(t, files, compute.Options{})
		expect(t, diffResults(old.Results, now.Results, math.Inf(1)), false, "1 different", edit.cause)
		expect(t, verify(t, Options{Path: now.dir, Against: filepath.Join(old.dir, "out"), Engine: now.Engine}), false, "1 different", edit.cause)
	}
}

func TestEditedProseKeepsTheToleranceOfOtherArithmetic(t *testing.T) {
	old := buildProject(t, third, compute.Options{})
	old.Results.Cells[0].Outputs[0].Value.Numbers[0] += 1e-15
	now := buildProject(t, map[string]string{"index.md": third["index.md"] + "\nMore words.\n"}, compute.Options{})
	expect(t, diffResults(old.Results, now.Results, math.Inf(1)), false, "1 different")
	old.Results.Engine.Float = "another"
	expect(t, diffResults(old.Results, now.Results, math.Inf(1)), true, "1 within tolerance")
}
