package audit

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"litreport/internal/result"
	_ "litreport/internal/testkit/seeded"
)

func vector(numbers ...float64) result.Output {
	if len(numbers) == 1 {
		return result.Output{Value: &result.Value{Numbers: numbers}}
	}
	return result.Output{Value: &result.Value{Numbers: numbers, Shape: []int{len(numbers)}}}
}

func classOf(old, now result.Output, ceiling float64) Class {
	return compareResults(&result.Cell{Outputs: []result.Output{old}}, &result.Cell{Outputs: []result.Output{now}}, ceiling).Class
}

func TestClasses(t *testing.T) {
	printed := func(text string) result.Output { return result.Output{Printed: text} }
	check := func(side, gap float64) result.Output {
		return result.Output{Check: &result.Check{Kind: "close", Left: vector(side).Value, Right: vector(side).Value, Gap: result.Float(gap)}}
	}
	loose := func(o result.Output) result.Output {
		o.Tolerance = result.Tolerance{Relative: 1e-3}
		return o
	}
	dated := func(y float64) result.Output {
		layer := result.Layer{Mark: result.Line, X: result.Floats{1.7e9}, Y: result.Floats{y}}
		return result.Output{Figure: &result.Figure{Panels: []result.Panel{{Layers: []result.Layer{layer}}}}}
	}
	formatted := func(format string) result.Output {
		return result.Output{Value: &result.Value{Numbers: result.Floats{1}, Format: format}}
	}
	shown := func(x float64, text string) result.Output {
		return result.Output{Value: &result.Value{Numbers: result.Floats{x}, Text: text}}
	}
	column := func(x float64, text string) result.Output {
		return result.Output{Table: &result.Table{Columns: []result.Column{{Numbers: result.Floats{3, x}, Texts: []string{"3.00", text}}}}}
	}
	image := func(format, content string) result.Output {
		return result.Output{Image: result.NewImage(format, []byte(content))}
	}
	nan, inf := math.NaN(), math.Inf(1)
	for name, c := range map[string]struct {
		old, now result.Output
		want     Class
	}{
		"not finite":              {vector(nan, inf), vector(nan, inf), Identical},
		"last bits":               {vector(0.1 + 1e-12), vector(0.1), WithinTolerance},
		"eighth digit":            {vector(0.10000001), vector(0.1), Different},
		"NaN for a number":        {vector(nan), vector(1), Different},
		"infinity for a number":   {vector(inf), vector(1), Different},
		"beside an infinity":      {vector(inf, 1.5), vector(inf, 2.5), Different},
		"a large count":           {vector(12345678901), vector(12345678902), Different},
		"noise in an array":       {vector(1, 2e-16), vector(1, -1e-17), WithinTolerance},
		"noise against zero":      {vector(1, 2e-16), vector(1, 0), WithinTolerance},
		"a lone p-value":          {vector(1e-15), vector(1e-20), Different},
		"a p-value among others":  {vector(0.5, 1e-15), vector(0.5, 1e-20), Different},
		"a flattered p-value":     {vector(0.5, 1e-20), vector(0.5, 1e-15), Different},
		"y beside dates":          {dated(0.00011), dated(0.0001), Different},
		"a longer vector":         {vector(1, 2), vector(1, 2, 3), Different},
		"another kind":            {vector(1), printed("1"), Different},
		"another format":          {formatted(".2f"), formatted(".20f"), Different},
		"a residual":              {check(50, 1e-14), check(50, 0), WithinTolerance},
		"a real gap":              {check(50, 1e-5), check(50, 0), Different},
		"digits in a text":        {printed("x = 0.30000000000000004."), printed("x = 0.3."), WithinTolerance},
		"a number in a text":      {printed("x = 0.31."), printed("x = 0.3."), Different},
		"a word in a text":        {printed("y = 0.3"), printed("x = 0.3"), Different},
		"a code in a text":        {printed("agent 007"), printed("agent 7"), Different},
		"a fit's own tolerance":   {vector(1.0001), loose(vector(1)), WithinTolerance},
		"a claimed tolerance":     {loose(vector(1.0001)), vector(1), Different},
		"a huge number in a text": {printed("1e15 rows, p = 0.04"), printed("1e15 rows, p = 0.06"), Different},
		"a residual in a text":    {printed("5.1 2e-16"), printed("5.1 -1e-16"), WithinTolerance},
		"a tie, rounded inline":   {shown(0.125-1e-15, "0.12"), shown(0.125+1e-15, "0.13"), WithinTolerance},
		"a tie in a table":        {column(1234.125-1e-12, "1,234.12"), column(1234.125+1e-12, "1,234.13"), WithinTolerance},
		"noise in a table":        {column(-1e-16, "-0.00"), column(2e-16, "0.00"), WithinTolerance},
		"a text edited by a unit": {column(0.13-1e-15, "0.12"), column(0.13, "0.13"), Different},
		"a text edited alone":     {shown(0.125, "9.9"), shown(0.125, "0.12"), Different},
		"a change behind a text":  {column(0.121, "0.12"), column(0.122, "0.12"), Different},
		"a message":               {result.Output{Message: "n = 3"}, result.Output{Message: "n = 4"}, Different},
		"a warning for a message": {result.Output{Message: "a"}, result.Output{Warning: "a"}, Different},
		"Markdown":                {result.Output{Markdown: "*a*"}, result.Output{Markdown: "**a**"}, Different},
		"a script of some HTML":   {result.Output{HTML: "a", Assets: []result.Asset{{HTML: "b"}}}, result.Output{HTML: "a"}, Different},
		"the place of an output":  {result.Output{Printed: "a", After: 1}, printed("a"), Identical},
		"the same image":          {image("png", "ab"), image("png", "ab"), Identical},
		"another image":           {image("png", "ab"), image("png", "ac"), Different},
		"last bits in an image":   {image("svg", "0.30000000000000004"), image("svg", "0.3"), Different},
		"no image":                {image("svg", "a"), printed("a"), Different},
		"a tolerance alone":       {loose(vector(1)), vector(1), Identical},
	} {
		if got := classOf(c.old, c.now, inf); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
	if got := classOf(vector(1.0001), loose(vector(1)), 1e-6); got != Different {
		t.Errorf("under a cap: %s", got)
	}
}

func TestRoundingPassesAndAnEditDoesNot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		now := rapid.SliceOfN(rapid.Float64Range(0.01, 100), 1, 20).Draw(t, "numbers")
		scale := math.Pow10(rapid.IntRange(-200, 200).Draw(t, "power"))
		old := make([]float64, len(now))
		for i := range now {
			now[i] *= scale
			old[i] = math.Nextafter(now[i], 0)
		}
		if got := classOf(vector(old...), vector(now...), math.Inf(1)); got != WithinTolerance {
			t.Fatalf("last bits: %s", got)
		}
		old[rapid.IntRange(0, len(old)-1).Draw(t, "index")] *= 1 + 1e-7
		if got := classOf(vector(old...), vector(now...), math.Inf(1)); got != Different {
			t.Fatalf("an edit: %s", got)
		}
	})
}
