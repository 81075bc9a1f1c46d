package builtin

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
	"litreport/internal/frame/tabular"
)

func init() {
	declare("Columns",
		Func{"lag(x, k=1)", "The column moved down by k rows, with missing values at the top. A negative k moves it up.", "lag([1, 4, 9])", lag},
		Func{
			Signature: "diff(x, k=1, pad=False)",
			Doc:       "Each element less the one k rows before it, in days for dates. The result is k shorter than x, unless `pad=True` starts it with missing values.",
			Example:   "diff([1, 4, 9])",
			Do:        difference,
		},
		Func{"rolling_mean(x, window)", "The mean of each element and the window − 1 before it. It is missing where any of those is.", "rolling_mean([1, 4, 9, 16], 2)", rollingMean},
		Func{"where(condition, yes, no)", "`yes` where the condition holds and `no` where it does not. Each is a column or a single value.",
			`where(vector([3, -1]) > 0, "gain", "loss")`, where},
		Func{"is_in(x, values)", "Whether each element of a column is one of the values.", `is_in(["a", "b", "c"], ["a", "c"])`, isIn},
		Func{
			Signature: "cut(x, breaks, labels=None)",
			Doc:       "The class of each number, where a class runs from one break up to but not including the next. It is named by its label, or else by its lower break.",
			Example:   `cut([15, 40, 70], [0, 18, 65, inf], ["child", "adult", "senior"])`,
			Do:        cut,
		},
		Func{`to_number(x, decimal=".")`, "A text, or a column of texts, as numbers. Thousands separators and units are dropped.", `to_number(["007", "1,200.5"])`, toNumber},
		Func{"to_text(x)", "A column as texts, for instance to use numbers as categories.", "to_text([4, 6, 8])", toText},
	)
}

func lag(x value.Column, k int) value.Column {
	rows := make([]int, x.Len())
	for i := range rows {
		if rows[i] = i - k; rows[i] >= len(rows) {
			rows[i] = -1
		}
	}
	return value.Gather(x, rows)
}

func difference(r *Run, x value.Column, k int, pad bool) (value.Column, error) {
	if k < 1 {
		return nil, fmt.Errorf("k must be at least 1, not %d", k)
	}
	n := max(0, x.Len()-k)
	change, err := r.subtract(x.Take(value.Span(x.Len()-n, x.Len(), 1)), x.Take(value.Span(0, n, 1)))
	if err != nil {
		return nil, err
	}
	if pad {
		return value.Gather(change.(value.Column), value.Span(n-x.Len(), n, 1)), nil
	}
	return value.OnRows(change.(value.Column), value.RowsOf(x).Shift(x.Len()-n, x.Len(), 1)), nil
}

func where(condition, yes, no starlark.Value) (value.Column, error) {
	mask, ok := value.AsMask(condition)
	if !ok {
		return nil, expect(false, condition, "a mask as the condition")
	}
	n := mask.Len()
	first, err := value.Broadcast(yes, n)
	if err != nil {
		return nil, err
	}
	second, err := value.Broadcast(no, n)
	if err != nil {
		return nil, err
	}
	both, err := value.Concat(second, first)
	if err != nil {
		return nil, err
	}
	rows := make([]int, n)
	for i, truth := range mask.Data {
		rows[i] = [...]int{value.No: i, value.Yes: n + i, value.Unknown: -1}[truth]
	}
	return value.Gather(both, rows), nil
}

func isIn(x, values value.Column) (*value.Mask, error) {
	both, err := value.Concat(x, values)
	if err != nil {
		return nil, err
	}
	codes, count, err := value.Codes(both)
	if err != nil {
		return nil, err
	}
	// Place 0 is for a missing value, whose membership is unknown.
	truths := make([]value.Truth, count+1)
	for _, code := range codes[x.Len():] {
		truths[code+1] = value.Yes
	}
	truths[0] = value.Unknown
	mask := &value.Mask{Data: make([]value.Truth, x.Len()), Origin: value.OriginOf(x)}
	for i := range mask.Data {
		mask.Data[i] = truths[codes[i]+1]
	}
	return mask, nil
}

func cut(x, breaks *value.Vector, labels []string) (value.Column, error) {
	edges := breaks.Data()
	if len(edges) < 2 || !slices.IsSorted(edges) || math.IsNaN(edges[0]) || len(slices.Compact(slices.Clone(edges))) < len(edges) {
		return nil, errors.New("there must be at least two breaks, in rising order")
	}
	var names value.Column = value.NewVector(edges)
	if labels != nil {
		if names = (&value.Texts{Data: labels}); len(labels) != len(edges)-1 {
			return nil, fmt.Errorf("%d breaks need %d labels, not %d", len(edges), len(edges)-1, len(labels))
		}
	}
	classes := make([]int, x.Len())
	for i, v := range x.Data() {
		if v < edges[0] || v >= edges[len(edges)-1] {
			return nil, value.Hinted("a class does not include its upper break; the outer breaks may be -inf and inf", "%v lies outside the breaks", v)
		}
		above, onBreak := slices.BinarySearch(edges, v) // 0 for a missing value
		if classes[i] = above - 1; onBreak {
			classes[i] = above
		}
	}
	return value.WithOrigin(value.Gather(names, classes), x.Origin), nil
}

// parseTexts reads a text, or each of a column of texts, as a number. A missing text stays missing.
func parseTexts(x starlark.Value, want, hint string, parse func(string) (float64, bool)) (value.Array, error) {
	shape := []int{starlark.Len(x)}
	if value.IsScalar(x) {
		x, shape = starlark.Tuple{x}, nil
	}
	column, _ := value.AsColumn(x)
	texts, ok := column.(*value.Texts)
	if !ok {
		return value.Array{}, errors.New("x must be a text or a column of texts")
	}
	parsed := value.Array{Data: make([]float64, texts.Len()), Shape: shape, Origin: texts.Origin}
	for i, text := range texts.Data {
		if parsed.Data[i], ok = parse(text); text == "" {
			parsed.Data[i] = math.NaN()
		} else if !ok {
			return value.Array{}, value.Hinted(hint, "%q%s is not %s", text, texts.Origin.At(i), want)
		}
	}
	return parsed, nil
}

func toNumber(x starlark.Value, decimal string) (starlark.Value, error) {
	if a, err := value.AsArray(x); err == nil {
		return a.With(slices.Clone(a.Data)), nil
	}
	parsed, err := parseTexts(x, "a number", `decimal is "." or ","`, func(text string) (float64, bool) { return tabular.ParseNumber(text, decimal) })
	if err != nil {
		return nil, err
	}
	return parsed.With(parsed.Data), nil
}

func toText(x value.Column) *value.Texts {
	texts := &value.Texts{Data: make([]string, x.Len()), Origin: value.OriginOf(x)}
	for i, missing := range value.Missing(x).Data {
		if missing == value.No {
			texts.Data[i] = value.Label(x, i)
		}
	}
	return texts
}
