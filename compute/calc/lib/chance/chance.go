// Package chance has replicates, samples and probability laws.
package chance

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/theory/law"
	"litreport/theory/montecarlo"
)

type estimate = montecarlo.Estimate

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Chance",
	Funcs: []bind.Func{
		{
			Signature: "replicate(n, fn)",
			Doc: "Calls `fn()` n times in parallel, each time with a random stream of its own. Numbers come back as a vector, " +
				"Booleans as a mask, vectors of one length as the rows of a matrix, dicts of numbers as a frame, and anything " +
				"else as a list. It freezes all that `fn` reaches.",
			Example: "estimate(replicate(1000, lambda: max(normal().sample(5))))",
			Do:      replicate,
		},
		{
			Signature: "estimate(values)",
			Doc:       "The mean of independent replicates, with its standard error. Booleans, or zeros and ones, give a share.",
			Example:   "estimate(uniform().sample(1000) < 0.3)",
			Do:        func(values *value.Vector) estimate { return EstimateOf(values.Data()) },
		},
		{
			Signature: "sample(x, n=None, replace=False, weights=None)",
			Doc: "Draws n elements of a vector or a list, or n rows of a frame. Without `n` it draws as many as there are. " +
				"With `weights`, each draw picks among those that are left in proportion to their weights, as in R.",
			Example:   "sample(range(10), 3)",
			Do:        sampleFrom,
			Shortcuts: eval.Shortcuts{Call: sampleFew},
		},
	},
	Types: []bind.AnyType{
		bind.Type[estimate]{
			Name: "estimate",
			Doc:  "A simulated mean or share. In a sentence it shows with its standard error.",
			Fields: []bind.Field[estimate]{
				{Name: "value", Doc: "the mean", Get: func(e estimate) any { return e.Value }},
				{Name: "se", Doc: "its standard error", Get: func(e estimate) any { return e.SE }},
				{Name: "n", Doc: "the number of replicates", Get: func(e estimate) any { return e.N }},
			},
		},
	},
}.With(lawsPart)

// EstimateOf returns the mean of replicates, which is a share if each is 0 or 1.
func EstimateOf(values []float64) montecarlo.Estimate {
	e := montecarlo.Mean(values)
	if len(values) > 0 && !slices.ContainsFunc(values, func(x float64) bool { return x != 0 && x != 1 }) {
		return montecarlo.Share(int(math.Round(e.Value*float64(e.N))), e.N)
	}
	return e
}

func sampleFrom(r *bind.Run, x starlark.Indexable, n *int, replace bool, weights *value.Vector) (starlark.Value, error) {
	if n == nil {
		n = new(x.Len())
	}
	generator, err := r.Generator()
	if err != nil {
		return nil, err
	}
	if err := value.CheckSize(max(*n, x.Len())); err != nil {
		return nil, err
	}
	if *n < 0 || *n > 0 && x.Len() == 0 {
		return nil, fmt.Errorf("cannot draw %d of %d elements", *n, x.Len())
	}
	if *n > x.Len() && !replace {
		return nil, value.Hinted("replace=True lets an element be drawn again", "cannot draw %d of %d elements", *n, x.Len())
	}
	rows, err := drawRows(generator, nil, x, *n, replace, weights)
	if err != nil {
		return nil, err
	}
	switch x := x.(type) {
	case value.Column:
		return x.Take(rows), nil
	case *value.Frame:
		return x.Take(rows), nil
	case *value.Matrix:
		return x.Part(rows, value.Span(0, x.Cols, 1)), nil
	}
	return elementsAt(x, rows), nil
}

func elementsAt(x starlark.Indexable, rows []int) *starlark.List {
	drawn := make([]starlark.Value, len(rows))
	for i, row := range rows {
		drawn[i] = x.Index(row)
	}
	return starlark.NewList(drawn)
}

// drawRows draws n of the rows of x. It may use room.
func drawRows(
	generator *montecarlo.Generator, room []int, x starlark.Indexable, n int, replace bool, weights *value.Vector,
) ([]int, error) {
	if weights != nil {
		if weights.Len() != x.Len() {
			return nil, fmt.Errorf("there are %d elements but %d weights", x.Len(), weights.Len())
		}
		_, unpaired := frame.Pair(value.RowsOf(x), value.RowsOf(weights))
		sizes, err := weights.Finite()
		if err = cmp.Or(unpaired, err); err != nil {
			return nil, fmt.Errorf("weights: %w", err)
		}
		return law.Weighted(&generator.Rand, sizes, n, replace)
	}
	rows := slices.Grow(room, n)[:n]
	if replace {
		generator.Indices(rows, x.Len())
	} else {
		generator.Permutation(rows, x.Len())
	}
	return rows, nil
}
