package terminal

import (
	"math"
	"strings"
	"testing"

	"litreport/internal/result"
)

func TestOutputsAreWordedAsOnThePage(t *testing.T) {
	number := func(x float64) *result.Value { return &result.Value{Numbers: result.Floats{x}} }
	vector := &result.Value{Numbers: result.Floats{1, -2}, Shape: []int{2}}
	for want, output := range map[string]result.Output{
		"-3e-9":             {Value: number(-3e-9)},
		"0.9312 ± 0.0057":   {Value: &result.Value{Numbers: result.Floats{0.9312}, SE: 0.005671}},
		"[[1, 2], [3, -4]]": {Value: &result.Value{Numbers: result.Floats{1, 2, 3, -4}, Shape: []int{2, 2}}},
		"pi fails: 3.1415927 against 3.1415928; gap 1e-7, tolerance 1e-9": {Check: &result.Check{
			Kind: result.CloseCheck, Name: "pi", Verdict: result.Fails, Left: number(math.Pi), Right: number(math.Pi + 1e-7), Gap: 1e-7, Allowed: 1e-9,
		}},
		"fails: [1, -2] >= 0; failing 1, elements 2": {Check: &result.Check{
			Kind: result.HoldsCheck, Verdict: result.Fails, Left: vector, Relation: ">=", Right: number(0), Gap: 1, N: 2,
		}},
		"inconclusive: no data": {Check: &result.Check{Kind: result.CloseCheck, Verdict: result.Inconclusive, Reason: "no data"}},
		"名前     x\na     -1.5\nb        –\nThe first 2 of 5 rows.": {Table: &result.Table{Omitted: 3, Columns: []result.Column{
			{Name: "名前", Texts: []string{"a", "b"}}, {Name: "x", Numbers: result.Floats{-1.5, math.NaN()}},
		}}},
	} {
		var got strings.Builder
		if Outputs(&got, []result.Output{output}); got.String() != want+"\n" {
			t.Errorf("got\n%swant\n%s", &got, want)
		}
	}
}

func TestOutputsOfRAndPythonAreText(t *testing.T) {
	captioned := &result.Table{Caption: "Counts", Columns: []result.Column{{Name: "x", Texts: []string{"a"}}}}
	for want, output := range map[string]result.Output{
		"Attaching":                           {Message: "Attaching\n"},
		"Warning: NaNs produced":              {Warning: "Warning: NaNs produced"},
		"<b>bold</b>":                         {HTML: "<b>bold</b>"},
		"## A heading":                        {Markdown: "\n## A heading\n\n"},
		"[an image: png]":                     {Image: &result.Image{Format: "png"}},
		"[an image: https://a.example/b.png]": {Image: &result.Image{URL: "https://a.example/b.png"}},
		"Counts\nx\na":                        {Table: captioned},
	} {
		var got strings.Builder
		if Outputs(&got, []result.Output{output}); got.String() != want+"\n" {
			t.Errorf("got\n%swant\n%s", &got, want)
		}
	}
}
