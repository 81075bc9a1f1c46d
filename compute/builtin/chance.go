package builtin

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
	"litreport/theory/montecarlo"
)

func init() {
	type estimate = montecarlo.Estimate
	declareType("Chance", Type[estimate]{
		Name: "estimate",
		Doc:  "A simulated mean or share. In a sentence it shows with its standard error.",
		Fields: []Field[estimate]{
			{"value", "the mean", func(e estimate) any { return e.Value }},
			{"se", "its standard error", func(e estimate) any { return e.SE }},
			{"n", "the number of replicates", func(e estimate) any { return e.N }},
		},
	})
	declare("Chance",
		Func{
			Signature: "replicate(n, fn)",
			Doc: "Calls `fn()` n times in parallel, each time with a random stream of its own. Numbers come back as a vector, Booleans as a mask, " +
				"vectors of one length as the rows of a matrix, dicts of numbers as a frame, and anything else as a list. It freezes all that `fn` reaches.",
			Example: "estimate(replicate(1000, lambda: max(normal().sample(5))))",
			Do:      replicate,
		},
		Func{
			Signature: "estimate(values)",
			Doc:       "The mean of independent replicates, with its standard error. Booleans, or zeros and ones, give a share.",
			Example:   "estimate(uniform().sample(1000) < 0.3)",
			Do:        func(values *value.Vector) estimate { return estimateOf(values.Data()) },
		},
		Func{
			Signature: "sample(x, n=None, replace=False)",
			Doc:       "Draws n elements of a vector or a list, or n rows of a frame. Without `n` it draws as many as there are.",
			Example:   "sample(range(10), 3)",
			Do:        sampleFrom,
		},
	)
}

func estimateOf(values []float64) montecarlo.Estimate {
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

// SaveAll writes the values as one tuple, and last the greatest noise, which is all that counts of it.
func (outcome) SaveAll(w io.Writer, outcomes []outcome) error {
	values, noise := make(starlark.Tuple, len(outcomes), len(outcomes)+1), 0.0
	for i, o := range outcomes {
		values[i], noise = o.value, max(noise, o.noise)
	}
	return value.Encode(w, append(values, starlark.Float(noise)))
}

// LoadAll reads what SaveAll wrote.
func (outcome) LoadAll(r io.Reader, outcomes []outcome) error {
	saved, err := value.Decode(bufio.NewReaderSize(r, 64<<10))
	if err != nil {
		return err
	}
	values := saved.(starlark.Tuple)
	for i := range outcomes {
		outcomes[i] = outcome{values[i], float64(values[len(outcomes)].(starlark.Float))}
	}
	return nil
}

func replicate(r *Run, n int, fn starlark.Callable) (starlark.Value, error) {
	stream, err := r.Stream()
	if err != nil {
		return nil, err
	}
	value.Freeze(fn)
	outcomes, err := montecarlo.Replicate(r.Context, stream, n, func(ctx context.Context, stream montecarlo.Stream) (outcome, error) {
		inner := NewRun(ctx)
		inner.Random, inner.inReplicate = &stream, true
		v, err := inner.Call(fn)
		return outcome{v, inner.Accuracy.Noise}, err
	})
	if err != nil {
		return nil, err
	}
	values := make(starlark.Tuple, n)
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
	if f, ok := rowsToFrame(values); ok {
		return f
	}
	return starlark.NewList(values)
}

// rowsToFrame converts dicts or records that all have the same names and hold numbers, Booleans or texts.
func rowsToFrame(rows []starlark.Value) (*value.Frame, bool) {
	var names []string
	var columns []starlark.Tuple
	for i, v := range rows {
		row, ok := fields(v)
		if ok && i == 0 {
			names, columns = row.Names, make([]starlark.Tuple, len(row.Names))
		}
		if !ok || !slices.Equal(row.Names, names) {
			return nil, false
		}
		for j := range columns {
			columns[j] = append(columns[j], row.Values[j])
		}
	}
	named := &value.Record{Names: names}
	for _, column := range columns {
		named.Values = append(named.Values, column)
	}
	f, err := frameFrom(named)
	return f, err == nil
}

func sampleFrom(r *Run, x starlark.Indexable, n *int, replace bool) (starlark.Value, error) {
	if n == nil {
		n = new(x.Len())
	}
	generator, err := r.Rand()
	if err != nil {
		return nil, err
	}
	if err := value.CheckSize(max(*n, x.Len())); err != nil {
		return nil, err
	}
	if *n < 0 || *n > x.Len() && (!replace || x.Len() == 0) {
		return nil, fmt.Errorf("cannot draw %d of %d elements", *n, x.Len())
	}
	rows := make([]int, *n)
	if replace {
		for i := range rows {
			rows[i] = generator.IntN(x.Len())
		}
	} else {
		copy(rows, generator.Perm(x.Len()))
	}
	switch x := x.(type) {
	case value.Column:
		return x.Take(rows), nil
	case *value.Frame:
		return x.Take(rows), nil
	case *value.Matrix:
		return x.Part(rows, value.Span(0, x.Cols, 1)), nil
	}
	drawn := make([]starlark.Value, len(rows))
	for i, row := range rows {
		drawn[i] = x.Index(row)
	}
	return starlark.NewList(drawn), nil
}
