// Package chance has replicates, samples and probability laws.
package chance

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/internal/large"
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

// An outcome is what one replicate returned, in a form that can come from another process.
type outcome struct {
	value starlark.Value
	noise float64
}

// An outcomeCodec stores outcomes, which may hold any type of the library.
type outcomeCodec struct{ library *bind.Library }

// SaveAll writes the values as one tuple, and last the greatest noise, which is all that counts of it.
func (outcomeCodec) SaveAll(w io.Writer, outcomes []outcome) error {
	values, noise := make(starlark.Tuple, len(outcomes), len(outcomes)+1), 0.0
	for i, o := range outcomes {
		values[i], noise = o.value, max(noise, o.noise)
	}
	return value.Encode(w, append(values, starlark.Float(noise)))
}

// LoadAll reads what SaveAll wrote.
func (c outcomeCodec) LoadAll(r io.Reader, outcomes []outcome) error {
	saved, err := c.library.Decode(bufio.NewReaderSize(r, 64<<10))
	if err != nil {
		return err
	}
	values := saved.(starlark.Tuple)
	for i := range outcomes {
		outcomes[i] = outcome{values[i], float64(values[len(outcomes)].(starlark.Float))}
	}
	return nil
}

func replicate(r *bind.Run, n int, fn starlark.Callable) (starlark.Value, error) {
	stream, err := r.Stream()
	if err != nil {
		return nil, err
	}
	value.Freeze(fn)
	outcomes, err := montecarlo.ReplicateWith(r.Context, stream, n, outcomeCodec{r.Library},
		func(ctx context.Context, stream montecarlo.Stream) (outcome, error) {
			inner := r.Replicate(ctx, &stream)
			defer inner.Release()
			v, err := inner.Call(fn)
			if err == nil && value.IsScalar(v) {
				inner.FreeVectors()
			}
			return outcome{v, inner.Accuracy.Noise}, err
		})
	if err != nil {
		return nil, err
	}
	values := starlark.Tuple(large.Make[starlark.Value](n))
	for i, o := range outcomes {
		values[i] = o.value
		r.Accuracy.Noise = max(r.Accuracy.Noise, o.noise)
		value.Freeze(o.value) // as one that came from another process is
	}
	return gather(values), nil
}

// gather returns replicates in the most useful form that they all fit.
func gather(values starlark.Tuple) starlark.Value {
	if mask, ok := value.AsMask(values); ok {
		return mask
	}
	if a, err := value.AsArray(values); err == nil && !slices.Contains(values, starlark.Value(starlark.None)) {
		return a.With(a.Data)
	}
	if f, ok := bind.RowsToFrame(values); ok {
		return f
	}
	return starlark.NewList(values)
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
