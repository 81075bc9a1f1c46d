package frames

import (
	"context"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/internal/words"
	"litreport/theory/column"
	"litreport/theory/stats"
)

var describePart = bind.Topic{
	Funcs: []bind.Func{
		{
			Signature: "describe(x)",
			Doc: "The mean, standard deviation and quartiles of a vector, or of each numeric column of a frame. " +
				"Missing values are left out, and counted.",
			Example: `describe(read_csv("data/faithful.csv"))`,
			Do:      describe,
		},
	},
	FrameHeads: [][]string{{
		word("column"), word("n"), word("missing"), word("mean"), word("sd"),
		word("min"), word("q1"), word("median"), word("q3"), word("max"),
	}},
}

var word = words.In("frames")

func describe(ctx context.Context, x starlark.Value) (*value.Frame, error) {
	d, _, err := AsFrame(x)
	if err != nil {
		return nil, err
	}
	headings := []string{"n", "missing", "mean", "sd", "min", "q1", "median", "q3", "max"}
	var names []string
	figures := make([][]float64, len(headings))
	for j, c := range value.WrapFrame(d).Values() {
		vector, err := value.AsVector(c)
		if texts, isText := c.(*value.Texts); err != nil && (len(d.Columns) == 1 || isText && texts.Flaw != nil) {
			return nil, err
		} else if err != nil || isText {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s := stats.Summarise(column.Known(vector.Data()))
		for k, figure := range []float64{float64(s.N), float64(vector.Len() - s.N), s.Mean, s.SD, s.Min, s.Q1, s.Median, s.Q3, s.Max} {
			figures[k] = append(figures[k], figure)
		}
		names = append(names, d.Names[j])
	}
	pairs := []any{"column", value.NewTexts(names)}
	for k, heading := range headings {
		pairs = append(pairs, heading, figures[k])
	}
	return bind.FrameOf(pairs...), nil
}
