// Package arrays makes and reshapes vectors and matrices.
package arrays

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/floats"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/lib/universe"
	"litreport/compute/calc/value"
	"litreport/internal/large"
	"litreport/theory/column"
	"litreport/theory/dense"
)

func filled(x float64) any {
	return func(n int, columns *int) (starlark.Value, error) {
		shape := []int{n}
		if columns != nil {
			shape = append(shape, *columns)
		}
		a, err := New(shape...)
		if err != nil {
			return nil, err
		}
		if x != 0 {
			tabulate(a.Data, func(int) float64 { return x })
		}
		return a.With(a.Data), nil
	}
}

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Arrays",
	Funcs: []bind.Func{
		bind.NewFunc("vector(values)", "A vector of numbers, with arithmetic element by element. None is a missing value.",
			"vector([1, 2, 3]) * 2", value.VectorOf).With(vectorOfNumbers),
		bind.NewFunc("matrix(rows)", "A matrix from its rows, or from a frame of numbers.", "matrix([[1, 2], [3, 4]]).T",
			(*value.Matrix).Copy),
		bind.NewFunc("zeros(n, columns=None)", "A vector of n zeros, or a matrix of n rows.", "zeros(2, 3)", filled(0)).
			With(fewOf(0)),
		bind.NewFunc("ones(n, columns=None)", "A vector of n ones, or a matrix of n rows.", "ones(3)", filled(1)).With(fewOf(1)),
		bind.NewFunc("arange(start, stop=None, step=1)", "The vector start, start + step, … up to but not including stop.",
			"arange(0, 1, 0.25)", arange).With(arangeUpTo),
		bind.NewFunc("linspace(start, stop, n=50)", "A vector of n evenly spaced numbers, with both ends.", "linspace(0, 1, 5)",
			linspace),
		bind.NewFunc("concat(*parts)", "Numbers and vectors joined into one vector.", "concat(0, vector([1, 2]), [3])", concat).
			With(concatShort),
		{
			Signature: "cbind(*parts)",
			Doc:       "Vectors and matrices side by side. A number fills a column.",
			Example:   "cbind(1, [1, 2, 3])",
			Do:        func(parts []value.Array) (*value.Matrix, error) { return stitch(parts, true) },
			Pairs:     bind.PairArguments,
		},
		bind.NewFunc("rbind(*parts)", "Vectors and matrices one above the other. A number fills a row.", "rbind([1, 2], eye(2))",
			func(parts []value.Array) (*value.Matrix, error) { return stitch(parts, false) }),
		bind.NewFunc("reshape(x, rows, columns)", "The elements of x as a matrix, filled row by row.", "reshape(range(6), 2, 3)",
			func(x value.Array, rows, columns int) (*value.Matrix, error) {
				if value.CheckSize(rows, columns) != nil || rows*columns != len(x.Data) {
					return nil, fmt.Errorf("%s does not fill %d×%d", x, rows, columns)
				}
				return value.NewMatrix(rows, columns, x.Kept()), nil
			}),
		bind.NewFunc("which(mask)", "The list of the indices at which a mask is true.", "which(vector([3, -1, 4]) > 0)",
			func(mask starlark.Value) ([]int, error) {
				m, ok := value.AsMask(mask)
				if !ok {
					return nil, bind.Expect(false, mask, "a mask")
				}
				return m.Which()
			}),
		bind.NewFunc("argsort(x)", "The list of the indices that put a vector in rising order. Equal elements keep their order.",
			"argsort([3, 1, 2])", column.Order),
		{
			Signature: "zip(*sequences)",
			Doc: "A list of tuples: the first elements of the sequences, then the second, and so on, " +
				"up to the end of the shortest.",
			Example:   `zip([1, 2], ["a", "b"])`,
			Do:        zip,
			Pairs:     bind.PairArguments,
			Shortcuts: eval.Shortcuts{Call: zipLists},
		},
		bind.NewFunc("record(**fields)", "Named values, read as `r.name`.", "record(a=1, b=2).b",
			func(r *value.Record) *value.Record { return r }).WithNamed(recordOfNamed),
		bind.NewFunc("len(x)", "The number of elements of a sequence, rows of a matrix or frame, or characters of a text.",
			`len("平均")`, length).With(lengthOfOne),
		bind.NewFunc("range(start, stop=None, step=1)",
			"The whole numbers from start up to but not including stop, for loops and indices.", "list(range(3))",
			wholeRange).With(rangeOfInts).Pure(),
		bind.NewFunc("bool(x=False)", "Whether a value counts as true.", "bool([])",
			func(x starlark.Value) (bool, error) { return bool(x.Truth()), value.Condition(x) }).With(truthOfOne),
	},
}

// New returns an array of zeros, if its size is allowed.
func New(shape ...int) (value.Array, error) {
	if err := value.CheckSize(shape...); err != nil {
		return value.Array{}, err
	}
	size := 1
	for _, n := range shape {
		size *= n
	}
	return value.Array{Data: large.Make[float64](size), Shape: shape}, nil
}

// tabulate sets each element of data to what f makes of its index.
func tabulate(data []float64, f func(i int) float64) {
	dense.InBlocks(len(data), func(from, to int) {
		for i := from; i < to; i++ {
			data[i] = f(i)
		}
	})
}

// counting is shared by the short runs of whole numbers that replicates ask for again and again. A write to a vector copies it first.
var counting = sync.OnceValue(func() []float64 { return floats.Span(make([]float64, 4097), 0, 4096) })

func arange(start float64, stop *float64, step float64) ([]float64, error) {
	if stop == nil {
		start, stop = 0, new(start)
	}
	// The slack keeps arange(1, 1.3, 0.1) from reaching 1.3 by rounding.
	n := math.Ceil((*stop-start)/step - 1e-9)
	if math.IsNaN(n) || step == 0 {
		return nil, errors.New("the ends must be numbers, and the step other than 0")
	}
	if step == 1 && start == math.Floor(start) && start >= 0 && n > 0 && start+n <= float64(len(counting())) {
		return slices.Clip(counting()[int(start):int(start+n)]), nil
	}
	a, err := New(int(min(max(n, 0), 1e15)))
	tabulate(a.Data, func(i int) float64 { return start + float64(float64(i)*step) })
	return a.Data, err
}

func linspace(start, stop float64, n int) ([]float64, error) {
	a, err := New(n)
	tabulate(a.Data, func(i int) float64 {
		t := float64(i) / float64(max(n-1, 1))
		return float64(start*(1-t)) + float64(stop*t)
	})
	return a.Data, err
}

func concat(parts []value.Array) ([]float64, error) {
	size := 0
	for _, part := range parts {
		if len(part.Shape) > 1 {
			return nil, value.Hinted("rbind and cbind join matrices", "got %s, want numbers and vectors", part)
		}
		size += len(part.Data)
	}
	if err := value.CheckSize(size); err != nil {
		return nil, err
	}
	joined := large.Blank[float64](size)
	rest := joined
	for _, part := range parts {
		large.Copy(rest, part.Data)
		rest = rest[len(part.Data):]
	}
	return joined, nil
}

// stitch stacks parts as rows or as columns.
func stitch(parts []value.Array, asColumns bool) (*value.Matrix, error) {
	length, lines := -1, 0
	for _, part := range parts {
		own, count := extent(part, asColumns)
		if own >= 0 && length >= 0 && own != length {
			return nil, fmt.Errorf("%s does not fit beside parts of length %d", part, length)
		}
		length, lines = max(length, own), lines+count
	}
	if length == 0 {
		return nil, errors.New("the parts are empty")
	}
	length = max(length, 1)
	if err := value.CheckSize(lines * length); err != nil {
		return nil, err
	}
	m := dense.Zeros(lines, length)
	if asColumns {
		m = dense.MatrixOf(length, lines, m.Data)
	}
	at := 0
	for _, part := range parts {
		if part.Origin.HasLines() {
			if err := part.Complete(); err != nil {
				return nil, err
			}
		}
		if len(part.Shape) == 0 {
			part.Data = large.Filled(length, part.Data[0])
		}
		_, count := extent(part, asColumns)
		if !asColumns {
			large.Copy(m.Data[at*length:], part.Data)
		} else if count > 0 {
			m.Part(0, length, at, at+count).Set(dense.MatrixOf(length, count, part.Data))
		}
		at += count
	}
	return value.NewMatrix(m.Rows, m.Cols, m.Data), nil
}

// extent returns the length of the rows or columns that a part gives, which is −1 for a number, and how many they are.
func extent(part value.Array, asColumns bool) (length, count int) {
	switch {
	case len(part.Shape) == 0:
		return -1, 1
	case len(part.Shape) == 1:
		return part.Shape[0], 1
	case asColumns:
		return part.Shape[0], part.Shape[1]
	}
	return part.Shape[1], part.Shape[0]
}

func length(r *bind.Run, x starlark.Value) (int, error) {
	n := starlark.Len(r.Texts.Indexed(x))
	return n, bind.Expect(n >= 0, x, "a sequence")
}

func zip(r *bind.Run, sequences []starlark.Value) (starlark.Value, error) {
	for i, sequence := range sequences {
		sequences[i] = r.Texts.Indexed(sequence)
	}
	return universe.Call(r, "zip", sequences)
}

// wholeRange is Starlark's range, which would refuse the 3.0 that comes out of a vector.
func wholeRange(r *bind.Run, start int, stop *int, step int) (starlark.Value, error) {
	if stop == nil {
		start, stop = 0, new(start)
	}
	if step == 0 {
		return nil, errors.New("the step cannot be 0")
	}
	return r.Call(starlark.Universe["range"].(starlark.Callable), start, *stop, step)
}
