// Package summaries reduces arrays and lists to sums, means, extremes and their like.
package summaries

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"gonum.org/v1/gonum/floats"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/lib/universe"
	"litreport/compute/calc/value"
	"litreport/internal/large"
	"litreport/theory/column"
	"litreport/theory/dense"
	"litreport/theory/stats"
)

const alongAxis = " For a matrix, `axis=0` gives one for each column and `axis=1` one for each row."

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Summaries",
	Funcs: []bind.Func{
		bind.NewFunc("sum(x, axis=None)",
			"The sum. That of a mask is the number of its true elements, and that of a list of matrices is a matrix."+alongAxis,
			"sum([1, 2, 3])", sum).With(sumShortcut()).InFormulas(sumOfFormula(false)).OverRows(Reducers["sum"].ofFormulaRows),
		summary("prod", "The product.", "[1, 2, 3]"),
		bind.NewFunc("mean(x, axis=None)", "The mean."+alongAxis, "mean([1, 2, 6])",
			mean).With(orOnMask(onNumbers(Reducers["mean"]), share)).
			InFormulas(sumOfFormula(true)).OverRows(Reducers["mean"].ofFormulaRows),
		summary("median", "The median.", "[1, 2, 6]"),
		summary("var", "The variance, with divisor n − 1.", "[1, 2, 6]"),
		summary("sd", "The standard deviation, with divisor n − 1.", "[1, 2, 6]"),
		bind.NewFunc("min(*values, key=None, axis=None)", "The least of several values, or of the elements of one."+alongAxis,
			"min([3, 1, 2])", extreme("min", dense.Min, slices.Min)).
			With(orOnCollection(syntax.LT, extremeOfNumbers(Reducers["min"], func(a, b float64) bool { return a < b }))).
			WithNamed(extremeWithKey("min")).Picking(syntax.LT).
			OverRows(Reducers["min"].ofFormulaRows),
		bind.NewFunc("max(*values, key=None, axis=None)", "The greatest of several values, or of the elements of one."+alongAxis,
			"max(3, 1, 2)", extreme("max", dense.Max, slices.Max)).
			With(orOnCollection(syntax.GT, extremeOfNumbers(Reducers["max"], func(a, b float64) bool { return a > b }))).
			WithNamed(extremeWithKey("max")).Picking(syntax.GT).
			OverRows(Reducers["max"].ofFormulaRows),
		bind.NewFunc("argmin(x, axis=None)", "The index of the first least element."+alongAxis, "argmin([3, 1, 2])",
			indexOf(dense.Min)).With(indexAmongNumbers(dense.Min)),
		bind.NewFunc("argmax(x, axis=None)", "The index of the first greatest element."+alongAxis, "argmax([3, 1, 2])",
			indexOf(dense.Max)).With(indexAmongNumbers(dense.Max)),
		onTruths("all(x)", "Whether every element is true.", "all(vector([1, 2]) > 0)", func(_, falses int) bool { return falses == 0 }),
		onTruths("any(x)", "Whether some element is true.", "any(vector([1, 2]) > 1)", func(trues, _ int) bool { return trues > 0 }),
		bind.NewFunc("quantile(x, p)", "The quantile at p, or at each of several, interpolated as R and NumPy do by default.",
			"quantile([1, 2, 3, 4], [0.25, 0.5])", quantile).With(oneQuantile),
		{
			Signature: "cov(x, y=None)",
			Doc:       "The covariance of two vectors, or the matrix for the columns of a matrix or frame, with divisor n − 1.",
			Example:   "cov([1, 2, 3], [1, 3, 2])",
			Do:        association(covariances),
			Shortcuts: eval.Shortcuts{Call: ofTwoVectors("cov")},
			Pairs:     bind.PairArguments,
		},
		{
			Signature: "cor(x, y=None)",
			Doc:       "The correlation of two vectors, or the matrix for the columns of a matrix or frame.",
			Example:   "cor([1, 2, 3], [1, 3, 2])",
			Do:        association(correlations),
			Shortcuts: eval.Shortcuts{Call: ofTwoVectors("cor")},
			Pairs:     bind.PairArguments,
		},
		running("cumsum", "The running sums.", floats.CumSum),
		running("cumprod", "The running products.", floats.CumProd),
		bind.NewFunc("sorted(x, key=None, reverse=False)", "The elements in order: a vector for a vector, and otherwise a list.",
			"sorted([3, 1, 2])", sorted).With(sortCollection),
	},
}

// summary declares one of the Reducers, with an example of its argument.
func summary(name, doc, argument string) bind.Func {
	f := bind.NewFunc(name+"(x, axis=None)", doc+alongAxis, name+"("+argument+")", Reducers[name].apply)
	return f.With(onNumbers(Reducers[name]))
}

// running declares a function that gathers a vector's elements from the first on.
func running(name, doc string, gather func(to, from []float64) []float64) bind.Func {
	do := func(x []float64) []float64 { return gather(large.Blank[float64](len(x)), x) }
	f := bind.Func{Signature: name + "(x)", Doc: doc, Example: name + "([1, 2, 3])", Do: do, Pairs: bind.PairArguments}
	return f.With(func(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
		x, ok := finiteFloats(args)
		if !ok {
			return eval.Value{}, false
		}
		vector, gathered := bind.RunOn(t).NewVector(len(x))
		gather(gathered, x)
		return eval.Unbox(vector), true
	})
}

// onTruths declares all or any, whose verdict follows from how many elements are true and false.
func onTruths(signature, doc, example string, verdict func(trues, falses int) bool) bind.Func {
	judge := func(r *bind.Run, x starlark.Iterable) (bool, error) {
		trues, falses, err := countTruths(x)
		r.Vacuous = trues+falses == 0
		return verdict(trues, falses), err
	}
	return bind.NewFunc(signature, doc, example, judge).With(func(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
		sequence, ok := plainSequence(args).(starlark.Iterable)
		if mask := onlyMask(args); mask != nil {
			sequence, ok = mask, true
		}
		if !ok {
			return eval.Value{}, false
		}
		holds, err := judge(bind.RunOn(t), sequence)
		return eval.Bool(holds), err == nil
	})
}

// sumOfFormula is the step of sum or of mean.
func sumOfFormula(averaged bool) eval.Step {
	return func(t *eval.Thread, args []eval.Value) (starlark.Value, bool) {
		formula, ok := args[0].Object().(*value.Formula)
		if !ok {
			return nil, false
		}
		total, n, ok := formula.Total()
		if !ok {
			return nil, false
		}
		sum := noted(bind.RunOn(t), total, n)
		if averaged {
			sum /= float64(n)
		}
		return starlark.Float(sum), true
	}
}

func mean(r *bind.Run, x starlark.Value, axis *int) (starlark.Value, error) {
	if mask, ok := x.(*value.Mask); ok && axis == nil && mask.Len() > 0 {
		trues, err := countMask(mask)
		return starlark.Float(trues) / starlark.Float(mask.Len()), err
	}
	a, err := value.AsArray(x)
	if err != nil {
		return nil, fmt.Errorf("x: %w", err)
	}
	return Reducers["mean"].apply(r, a, axis)
}

func sum(r *bind.Run, x starlark.Value, axis *int) (starlark.Value, error) {
	if total, ok := sumOfInts(x); ok && (axis == nil || *axis == 0) {
		return total, nil
	}
	if mask, ok := x.(*value.Mask); ok && axis == nil {
		trues, err := countMask(mask)
		return starlark.MakeInt(trues), err
	}
	if list, ok := x.(*starlark.List); ok && axis == nil && list.Len() > 0 {
		switch list.Index(0).(type) {
		case *value.Vector: // Python's sum gives a vector, and NumPy's a number
			return nil, value.Hinted("sum(vs, axis=0) adds them to one vector, and sum(concat(*vs)) gives their total",
				"the sum of a list of vectors is ambiguous")
		case *value.Matrix:
			return sumOfMatrices(list)
		}
	}
	a, err := value.AsArray(x)
	if err != nil {
		return nil, err
	}
	total, err := Reducers["sum"].apply(r, a, axis)
	if _, isMask := value.AsMask(x); isMask && axis == nil && err == nil {
		return starlark.NumberToInt(total)
	}
	return value.WholeIf(value.IsWhole(x), total), err
}

func sumOfMatrices(list *starlark.List) (total starlark.Value, err error) {
	total = starlark.Float(0)
	for i := 0; i < list.Len() && err == nil; i++ {
		total, err = value.Elementwise(total, list.Index(i), func(a, b float64) float64 { return a + b })
	}
	return total, err
}

func sumOfInts(x starlark.Value) (starlark.Int, bool) {
	elements, ok := x.(starlark.Indexable)
	if set, isSet := x.(*value.Set); isSet {
		elements, ok = starlark.Tuple(set.Keys()), true
	}
	_, isMapping := x.(starlark.Mapping)
	if _, isSequence := x.(starlark.Sequence); !ok || isMapping || !isSequence {
		return starlark.Int{}, false
	}
	total, small := starlark.MakeInt(0), int64(0) // no sequence is so long that terms of 32 bits overflow small
	for i := range elements.Len() {
		n, ok := elements.Index(i).(starlark.Int)
		if !ok {
			return total, false
		}
		if term, fits := n.Int64(); fits && term == int64(int32(term)) {
			small += term
		} else {
			total = total.Add(n)
		}
	}
	return total.Add(starlark.MakeInt64(small)), true
}

// extreme handles arrays, and leaves other values to Starlark's own min or max, which would rank NaN above every number.
func extreme(name string, pick func([]float64) float64, pickText func([]string) string) any {
	return func(r *bind.Run, values starlark.Tuple, key starlark.Callable, axis *int) (starlark.Value, error) {
		var all starlark.Value = values
		if len(values) == 1 {
			all = values[0]
		}
		if key != nil || axis == nil && isAllPlain(r.Texts.Indexed(all)) {
			return extremeByKey(r, name, values, key)
		}
		if picked, ok := extremeOfColumn(all, pick, pickText); ok && axis == nil {
			return picked, nil
		}
		a, err := value.AsArray(all)
		if isArray(all) || axis != nil {
			if err != nil {
				return nil, err
			}
			picked, err := Reducers[name].apply(r, a, axis)
			return value.WholeIf(value.IsWhole(all), picked), err
		}
		if len(values) > 1 && (len(a.Shape) == 2 || slices.ContainsFunc(values, isArray)) {
			return nil, value.Hinted("minimum(a, b) and maximum(a, b) work element by element", "cannot rank vectors")
		}
		if err := rankable(all); err != nil {
			return nil, err
		}
		return universe.Call(r, name, values)
	}
}

// extremeOfColumn picks among dates or texts without boxing each. It declines any that are missing or have an order of their own.
func extremeOfColumn(x starlark.Value, pick func([]float64) float64, pickText func([]string) string) (starlark.Value, bool) {
	switch c := x.(type) {
	case *value.Dates:
		if c.Len() > 0 && c.Offsets == nil && c.Complete() == nil {
			return c.Index(dense.IndexOf(c.Values, pick)), true
		}
	case *value.Texts:
		if c.Len() > 0 && !c.Ordered && c.Complete() == nil {
			return starlark.String(pickText(c.UsedLevels())), true
		}
	}
	return nil, false
}

func isArray(v starlark.Value) bool {
	switch v.(type) {
	case *value.Vector, *value.Matrix, *value.Mask:
		return true
	}
	return false
}

// rankable refuses a missing value, and numbers that a bad cell has left as text.
func rankable(x starlark.Value) error {
	if c, ok := x.(value.Column); ok {
		return c.Model().Complete()
	}
	a, err := value.AsArray(x)
	if err != nil && bind.HoldsNaN(x, 0) {
		return errors.New("a value is missing (NaN), so it has no rank")
	}
	return a.Complete()
}

// isAllPlain reports whether x is a text, or a list, a tuple, a set or a dict of single values or tuples, of which none is missing.
func isAllPlain(x starlark.Value) bool {
	if _, isText := x.(value.Letters); isText {
		return true
	}
	elements, _ := bind.Members(x)
	return arePlain(elements)
}

func arePlain(elements []starlark.Value) bool {
	for _, element := range elements {
		switch element := element.(type) {
		case starlark.Int, starlark.String, starlark.Bool, value.Date:
		case starlark.Float:
			if math.IsNaN(float64(element)) {
				return false
			}
		case starlark.Tuple:
			if !arePlain(element) {
				return false
			}
		default:
			return false
		}
	}
	return len(elements) > 0
}

// extremeByKey is min or max with a key, which may be nil. The first of equals counts.
func extremeByKey(r *bind.Run, name string, values starlark.Tuple, key starlark.Callable) (starlark.Value, error) {
	all, beats := starlark.Iterable(values), syntax.LT
	if len(values) == 1 {
		all, _ = r.Texts.Indexed(values[0]).(starlark.Iterable)
	}
	if name == "max" {
		beats = syntax.GT
	}
	var chosen, best, element starlark.Value
	if all != nil {
		elements := all.Iterate()
		defer elements.Done()
		for elements.Next(&element) {
			rank, err := keyOf(r.Thread, key, element)
			isBetter := chosen == nil
			if err == nil && !isBetter {
				isBetter, err = outranks(beats, rank, best)
			}
			if err != nil {
				return nil, err
			}
			if isBetter {
				chosen, best = element, rank
			}
		}
	}
	if chosen == nil {
		return universe.Call(r, name, values) // which words the error
	}
	return chosen, nil
}

func outranks(beats syntax.Token, a, b starlark.Value) (bool, error) {
	if x, ok := a.(starlark.String); ok {
		if y, ok := b.(starlark.String); ok {
			return value.Ordered(beats, x, y), nil
		}
	}
	x, firstIsNumber := value.Number(a)
	y, secondIsNumber := value.Number(b)
	if firstIsNumber && secondIsNumber && (x != y || math.Abs(x) < 1<<53) {
		return value.Ordered(beats, x, y), nil
	}
	return starlark.Compare(beats, a, b)
}

// keyOf refuses a key that is missing.
func keyOf(t *eval.Thread, key starlark.Callable, element starlark.Value) (starlark.Value, error) {
	if key == nil {
		return element, nil
	}
	found, err := t.CallWith(key, eval.Unbox(element))
	rank := found.Box()
	if err == nil && bind.HoldsNaN(rank, 0) {
		return nil, fmt.Errorf("the key of %s is missing (NaN), so it has no rank", value.Text(element))
	}
	return rank, err
}

func sorted(r *bind.Run, x starlark.Value, key starlark.Callable, reverse bool) (starlark.Value, error) {
	if key != nil {
		return sortedList(r, x, key, reverse)
	}
	if text, ok := x.(starlark.String); ok {
		return sortedLetters(r, text, reverse), nil
	}
	if elements, _ := bind.Members(x); arePlain(elements) {
		return sortedElements(r, elements, nil, reverse)
	}
	if err := rankable(x); err != nil {
		return nil, err
	}
	vector, ok := x.(*value.Vector)
	if !ok {
		return sortedList(r, x, nil, reverse)
	}
	data := dense.Clone(vector.Data())
	dense.Sort(data)
	if reverse {
		slices.Reverse(data)
	}
	return value.WholeIf(value.IsWhole(x), value.NewVector(data)), nil
}

// placeOf finds the first element that pick would.
func placeOf(pick func([]float64) float64) Reducer {
	return Reducer{Least: 1, Reduce: func(_ *bind.Run, x []float64) float64 {
		if i := dense.IndexOf(x, pick); i >= 0 {
			return float64(i)
		}
		return math.NaN()
	}}
}

func indexOf(pick func([]float64) float64) any {
	reducer := placeOf(pick)
	return func(r *bind.Run, x value.Array, axis *int) (starlark.Value, error) {
		switch {
		case len(x.Shape) == 0:
			return nil, errors.New("x: got a number, want a vector")
		case len(x.Shape) == 2 && axis == nil:
			return nil, value.Hinted("give axis=0 or axis=1, or use x.flatten()", "x: got %s, want a vector", x)
		case len(x.Data) == 0:
			return nil, errors.New("the vector is empty")
		}
		indices, err := reducer.apply(r, x, axis)
		return value.WholeIf(true, indices), err
	}
}

// countMask returns the number of true elements, if none is missing.
func countMask(mask *value.Mask) (int, error) {
	if i := mask.FirstMissing(); i >= 0 {
		return 0, mask.Origin.Missing(i)
	}
	return column.CountTrues(mask.Truths), nil
}

func countTruths(x starlark.Iterable) (trues, falses int, err error) {
	if mask, ok := x.(*value.Mask); ok {
		trues, err := countMask(mask)
		return trues, mask.Len() - trues, err
	}
	if list, ok := x.(*starlark.List); ok {
		if trues, ok := truesAmongBooleans(list); ok {
			return trues, list.Len() - trues, nil
		}
	}
	return countEach(x)
}

// countEach stands apart, since its loop would make every call allocate.
func countEach(x starlark.Iterable) (trues, falses int, err error) {
	for element := range starlark.Elements(x) {
		if err := value.Condition(element); err != nil {
			return 0, 0, err
		}
		if element.Truth() {
			trues++
		} else {
			falses++
		}
	}
	return trues, falses, nil
}

func quantile(x []float64, p value.Array) (starlark.Value, error) {
	if len(x) == 0 || slices.ContainsFunc(p.Data, func(p float64) bool { return !(p >= 0 && p <= 1) }) {
		return nil, errors.New("x must not be empty, and p must be from 0 to 1")
	}
	return p.With(stats.Quantiles(x, p.Data...)), nil
}
