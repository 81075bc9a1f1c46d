// Package columns transforms single columns.
package columns

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/internal/frame/tabular"
	"litreport/internal/large"
	"litreport/internal/parallel"
	"litreport/theory/column"
	"litreport/theory/dense"
)

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Columns",
	Funcs: []bind.Func{
		{
			Signature: "lag(x, k=1)",
			Doc:       "The column moved down by k rows, with missing values at the top. A negative k moves it up.",
			Example:   "lag([1, 4, 9])",
			Do:        lag,
			Pairs:     bind.PairArguments,
		},
		{
			Signature: "diff(x, k=1, pad=False)",
			Doc: "Each element less the one k rows before it, in days for dates. The result is k shorter than x, " +
				"unless `pad=True` starts it with missing values.",
			Example: "diff([1, 4, 9])",
			Do:      difference,
			Pairs:   bind.PairArguments,
		},
		{
			Signature: "rolling_mean(x, window)",
			Doc:       "The mean of each element and the window − 1 before it. It is missing where any of those is.",
			Example:   "rolling_mean([1, 4, 9, 16], 2)",
			Do:        rollingMean,
			Pairs:     bind.PairArguments,
		},
		{
			Signature: "where(condition, yes, no)",
			Doc: "`yes` where the condition holds and `no` where it does not. Each is a column or a single value. " +
				"A condition on a matrix gives a matrix, from numbers or matrices.",
			Example:   `where(vector([3, -1]) > 0, "gain", "loss")`,
			Do:        whereInAnyShape,
			Shortcuts: eval.Shortcuts{Step: choiceOfLarge, StepTakes: 3},
			Pairs:     bind.PairArguments,
		},
		bind.NewFunc("is_in(x, values)", "Whether each element of a column is one of the values.",
			`is_in(["a", "b", "c"], ["a", "c"])`, isIn),
		{
			Signature: "cut(x, breaks, labels=None)",
			Doc: "The class of each number, where a class runs from one break up to but not including the next. " +
				"It is named by its label, or else by its lower break.",
			Example: `cut([15, 40, 70], [0, 18, 65, inf], ["child", "adult", "senior"])`,
			Do:      cut,
		},
		bind.NewFunc(`to_number(x, decimal=".")`,
			"A text, or a column of texts, as numbers. Thousands separators and units are dropped.", `to_number(["007", "1,200.5"])`,
			toNumber),
		bind.NewFunc("to_text(x)", "A column as texts, for instance to use numbers as categories.", "to_text([4, 6, 8])", toText),
		factorFunc,
	},
}

func lag(x frame.Column, k int) (frame.Column, error) {
	n := x.Len()
	k = max(-n, min(k, n))
	gap := gapLike(x, max(k, -k))
	parts := []frame.Column{gap, x.Window(0, n-max(k, 0))}
	if k < 0 {
		parts = []frame.Column{x.Window(-k, n), gap}
	}
	moved, err := frame.Concat(parts...)
	return moved.WithLines(), err
}

// gapLike returns n missing values of the kind of x.
func gapLike(x frame.Column, n int) frame.Column { return x.Take(slices.Repeat([]int{-1}, n)) }

func difference(r *bind.Run, x frame.Column, k int, pad bool) (frame.Column, error) {
	if k < 1 {
		return x, fmt.Errorf("k must be at least 1, not %d", k)
	}
	n := max(0, x.Len()-k)
	later, earlier := x.Window(x.Len()-n, x.Len()), x.Window(0, n)
	subtracted, err := r.Subtract(value.Wrap(later), value.Wrap(earlier))
	if err != nil {
		return x, err
	}
	change := subtracted.(value.Column).Model()
	if pad {
		padded, err := frame.Concat(gapLike(change, x.Len()-n), change)
		return padded.WithLines(), err
	}
	return change.On(x.Origin.BelongsTo().Shift(x.Len()-n, x.Len(), 1)), nil
}

func choiceOfLarge(t *eval.Thread, args []eval.Value) (starlark.Value, bool) {
	return value.Chosen(args[0].Box(), args[1].Box(), args[2].Box(), &t.Spares)
}

func whereInAnyShape(condition, yes, no starlark.Value) (any, error) {
	if plain, ok := value.Chosen(condition, yes, no, nil); ok {
		return plain, nil
	}
	isEntries := func(v starlark.Value) bool { return v.Type() == "matrix" || v.Type() == "int" || v.Type() == "float" }
	mask, ok := condition.(*value.Mask)
	if !ok || mask.Cols == 0 || !isEntries(yes) || !isEntries(no) {
		return Where(condition, yes, no)
	}
	chosen := value.Array{Shape: mask.Shape()}
	var sides [2]value.Array
	for k, side := range []starlark.Value{yes, no} {
		sides[k], _ = value.AsArray(side)
		if len(sides[k].Shape) > 0 && !slices.Equal(sides[k].Shape, chosen.Shape) {
			return nil, fmt.Errorf("the condition is on %s, which does not match %s", chosen, sides[k])
		}
	}
	return chosen.With(column.Blend(mask.Truths, sides[0].Data, sides[1].Data, math.NaN())), nil
}

// Where is where(condition, yes, no) for columns.
func Where(condition, yes, no starlark.Value) (frame.Column, error) {
	mask, ok := value.AsMask(condition)
	if !ok {
		return frame.Column{}, bind.Expect(false, condition, "a mask as the condition")
	}
	var sides [2]frame.Column
	for k, side := range []starlark.Value{yes, no} {
		n := mask.Len()
		if value.IsScalar(side) {
			n = min(n, 1)
		}
		var err error
		if sides[k], err = value.Broadcast(side, n); err != nil {
			return frame.Column{}, err
		}
	}
	return frame.Where(mask.Truths, sides[0], sides[1])
}

func isIn(x, values frame.Column) (*value.Mask, error) {
	if x.Kind == column.Numbers && values.Kind == column.Numbers {
		return value.MaskOf(column.Among(x.Values, values.Values), x.Origin), nil
	}
	if x.Kind == column.Texts && values.Kind == column.Texts && x.Flaw == nil && values.Flaw == nil {
		wanted := map[string]bool{}
		for _, level := range values.UsedLevels() {
			wanted[level] = true
		}
		return value.Wrap(x).(*value.Texts).Where(func(text string) bool { return wanted[text] }), nil
	}
	both, err := frame.Concat(x, values)
	if err = both.Refuse(err); err != nil {
		return nil, err
	}
	classes, bound := both.Classes()
	found := make([]column.Truth, bound)
	for _, class := range classes[x.Len():] {
		found[class] = column.Yes
	}
	if i := both.FirstMissing(); i >= 0 {
		found[classes[i]] = column.Unknown
	}
	return value.MaskOf(column.Pick(found, classes[:x.Len()], column.Unknown), x.Origin), nil
}

func cut(x, breaks *value.Vector, labels []string) (value.Column, error) {
	edges := breaks.Data()
	if len(edges) < 2 || !slices.IsSorted(edges) || math.IsNaN(edges[0]) || len(slices.Compact(slices.Clone(edges))) < len(edges) {
		return nil, errors.New("there must be at least two breaks, in rising order")
	}
	names := frame.Numbers(edges)
	if labels != nil {
		names = frame.Texts(labels)
		if len(labels) != len(edges)-1 {
			return nil, fmt.Errorf("%d breaks need %d labels, not %d", len(edges), len(edges)-1, len(labels))
		}
	}
	numbers := x.Data()
	for _, v := range numbers {
		if v < edges[0] || v >= edges[len(edges)-1] {
			return nil, value.Hinted("a class does not include its upper break; the outer breaks may be -inf and inf",
				"%v lies outside the breaks", v)
		}
	}
	return value.Wrap(names.Spread(dense.Bins(edges, numbers)).From(x.Origin)), nil
}

// ParseTexts reads a text, or each of a column of texts, as a number or a date. A missing text stays missing.
// It parses each distinct text once, on any processor.
func ParseTexts(x starlark.Value, want, hint string, parse func(string) (float64, column.Offset, bool)) (value.Clocks, error) {
	shape := []int{starlark.Len(x)}
	if value.IsScalar(x) {
		x, shape = starlark.Tuple{x}, nil
	}
	c, _ := value.AsColumn(x)
	texts, ok := c.(*value.Texts)
	if !ok {
		return value.Clocks{}, errors.New("x must be a text or a column of texts")
	}
	coded := texts.Trimmed()
	n := len(coded.Levels)
	numbers, offsets, failed := large.Make[float64](n), large.Make[column.Offset](n), make([]bool, n)
	parallel.Spans(n, func(from, to int) {
		for code := from; code < to; code++ {
			number, offset, ok := parse(coded.Levels[code])
			numbers[code], offsets[code], failed[code] = number, offset, !ok
		}
	})
	if slices.Contains(failed, true) { // perhaps only a level that no row has
		if row := slices.Index(column.Pick(failed, coded.Codes, false), true); row >= 0 {
			return value.Clocks{}, value.Hinted(hint, "%q%s is not %s", texts.Text(row), texts.Origin.At(row), want)
		}
	}
	parsed := column.Spread(column.Column{Values: numbers, Offsets: column.KnownOffsets(offsets)}, coded.Codes)
	return value.Clocks{Array: value.Array{Data: parsed.Values, Shape: shape, Origin: texts.Origin}, Offsets: parsed.Offsets}, nil
}

func toNumber(x starlark.Value, decimal string) (starlark.Value, error) {
	if texts, isText := x.(*value.Texts); !isText || texts.Len() == 0 { // the refusal of texts would parse them all
		if a, err := value.AsArray(x); err == nil {
			return a.With(slices.Clone(a.Data)), nil
		}
	}
	parsed, err := ParseTexts(x, "a number", `decimal is "." or ","`, func(text string) (float64, column.Offset, bool) {
		number, ok := tabular.ParseNumber(text, decimal)
		return number, column.Offset{}, ok
	})
	if err != nil {
		return nil, err
	}
	return parsed.With(parsed.Data), nil
}

func toText(x frame.Column) frame.Column {
	if slices.ContainsFunc(x.Values, func(v float64) bool { return v == 0 && math.Signbit(v) }) { // equal to 0, but spelt otherwise
		return frame.Texts(x.Labels()).From(x.Origin)
	}
	x.Offsets = nil // a label shows the clock, whatever the instant
	of, firsts := column.Distinct(x.Classes())
	labels := column.OfTexts("", x.Take(firsts).Labels())
	return frame.Column{Column: column.Spread(labels, of), Origin: x.Origin}
}
