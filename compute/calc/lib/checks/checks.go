// Package checks compares what an author states with what is computed.
package checks

import (
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"gonum.org/v1/gonum/floats"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/show"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/theory/column"
)

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Checks",
	Funcs: []bind.Func{
		{
			Signature: `close(a, b, rtol=1e-9, atol=None, name="")`,
			Doc: "Checks that numbers, vectors or matrices agree: |a − b| ≤ atol + rtol·max(|a|, |b|) in each element. " +
				"Without `atol`, rounding error of 1e-13 times the largest element is allowed. A comparison with 0 needs `atol`.",
			Example: "close(inv([[2, 1], [1, 3]]) @ [[2, 1], [1, 3]], eye(2))",
			Do: func(a, b value.Array, rtol float64, atol *float64, name string) (*result.Check, error) {
				if atol == nil {
					atol = new(1e-13 * max(value.Largest(a.Data), value.Largest(b.Data)))
				} else if math.IsInf(*atol, 0) {
					return nil, fmt.Errorf("with an infinite atol the check could not fail")
				}
				if !(rtol >= 0 && rtol < 1) || *atol < 0 || math.IsNaN(*atol) {
					return nil, fmt.Errorf("rtol must be from 0 to below 1, and atol at least 0")
				}
				return Close(name, a, b, rtol, *atol), nil
			},
		},
		{
			Signature: `holds(condition, name="")`,
			Doc: "Checks a Boolean, or every element of a mask. If the condition is one comparison, " +
				"both of its sides are shown.",
			Example: "holds(vector([1, 2, 3]) > 0)",
			Do:      holds,
		},
	},
	Types: []bind.AnyType{
		bind.Type[*result.Check]{
			Name: "check",
			Doc:  "A comparison with its evidence. It counts towards the build, unless all that is used of it is a field.",
			Fields: []bind.Field[*result.Check]{
				{Name: "verdict", Doc: `"holds", "fails" or "inconclusive"`, Get: func(c *result.Check) any { return c.Verdict }},
				{Name: "name", Doc: "what is compared", Get: func(c *result.Check) any { return c.Name }},
				{Name: "gap", Doc: "the discrepancy", Get: func(c *result.Check) any { return float64(c.Gap) }},
				{Name: "allowed", Doc: "the tolerance or margin", Get: func(c *result.Check) any { return float64(c.Allowed) }},
				{Name: "n", Doc: "the number of elements, or the size of the simulation", Get: func(c *result.Check) any {
					return c.N
				}},
			},
		},
	},
}.With(simulationPart, publishedPart)

// maxEvidence is the most elements that a check shows of each side.
const maxEvidence = 36

func inconclusive(c *result.Check, format string, args ...any) *result.Check {
	c.Verdict, c.Reason = result.Inconclusive, fmt.Sprintf(format, args...)
	return c
}

func verdictOf(holds bool) result.Verdict {
	if holds {
		return result.Holds
	}
	return result.Fails
}

// Close compares two arrays of one shape, or an array with a number.
func Close(name string, a, b value.Array, rtol, atol float64) *result.Check {
	c := &result.Check{Kind: result.CloseCheck, Name: name, N: max(len(a.Data), len(b.Data))}
	if c.N <= maxEvidence {
		c.Left, c.Right = show.ArrayValue(a), show.ArrayValue(b)
	}
	switch {
	case len(a.Data) == 0 || len(b.Data) == 0:
		c.Left, c.Right = nil, nil
		return inconclusive(c, "there is nothing to compare")
	case len(a.Shape) > 0 && len(b.Shape) > 0 && !slices.Equal(a.Shape, b.Shape):
		return inconclusive(c, "the shapes differ: %s and %s", a, b)
	}
	worst := -1
	for i := range c.N {
		x, y := a.Data[i%len(a.Data)], b.Data[i%len(b.Data)]
		gap, allowed := math.Abs(x-y), atol+rtol*max(math.Abs(x), math.Abs(y))
		switch {
		case math.IsNaN(gap) || math.IsInf(gap, 0):
			c.Gap, c.Allowed = 0, 0
			return inconclusive(c, "a side is NaN or infinite")
		// A later element must be clearly worse, so that a last bit cannot change which one is shown.
		case gap > allowed && (worst < 0 || gap > 1.000001*float64(c.Gap)):
			worst, c.Gap, c.Allowed = i, result.Float(gap), result.Float(allowed)
		case worst < 0:
			c.Gap, c.Allowed = max(c.Gap, result.Float(gap)), max(c.Allowed, result.Float(allowed))
		}
	}
	c.Verdict = verdictOf(worst < 0)
	if c.Left == nil {
		summarise(c, a, b, worst)
	}
	return c
}

// summarise shows two large sides by the element that fails or, if none does, by their lengths.
func summarise(c *result.Check, a, b value.Array, failing int) {
	number := func(x float64) *result.Value { return &result.Value{Numbers: result.Floats{x}} }
	if failing >= 0 {
		c.Left, c.Right = number(a.Data[failing%len(a.Data)]), number(b.Data[failing%len(b.Data)])
		c.Reason = fmt.Sprintf("the sides at index %d", failing)
		return
	}
	rms := func(data []float64) float64 { return floats.Norm(data, 2) / math.Sqrt(float64(len(data))) }
	c.Left, c.Right, c.Reason = number(rms(a.Data)), number(rms(b.Data)), result.BySize
}

func holds(r *bind.Run, condition starlark.Value, name string) (*result.Check, error) {
	c := &result.Check{Kind: result.HoldsCheck, Name: name}
	w, vacuous := r.Witness, r.Vacuous
	r.Witness, r.Vacuous = nil, false
	if w != nil {
		if _, isList := bind.ListElements(w.Left); isList && w.Op != syntax.EQL && w.Op != syntax.NEQ && condition.Type() == "bool" {
			return nil, value.Hinted("vector(a) "+w.Op.String()+" b compares every element",
				"%s between lists looks only at the first elements that differ", w.Op)
		}
		if left, right := evidenceOf(r, w.Left), evidenceOf(r, w.Right); left != nil && right != nil {
			c.Left, c.Right, c.Relation = left, right, w.Op.String()
		}
	}
	if b, ok := condition.(starlark.Bool); ok {
		condition = starlark.Tuple{b}
	}
	mask, ok := value.AsMask(condition)
	switch {
	case starlark.Len(condition) == 0 || vacuous:
		return inconclusive(c, "there is nothing to compare"), nil
	case !ok:
		return nil, bind.Expect(false, condition, "True, False or a mask")
	case slices.Contains(mask.Truths, column.Unknown) || r.MetNaN:
		return inconclusive(c, "a comparison met a missing value or NaN"), nil
	}
	which, _ := mask.Which()
	c.N, c.Gap, c.Verdict = mask.Len(), result.Float(mask.Len()-len(which)), verdictOf(len(which) == mask.Len())
	if c.Verdict == result.Fails && c.N > 1 {
		c.Reason = fmt.Sprintf("false first at index %d", slices.Index(mask.Truths, column.No))
	}
	return c, nil
}

// evidenceOf returns one side of a comparison as evidence, or nil if it is too large.
func evidenceOf(r *bind.Run, v starlark.Value) *result.Value {
	if shown, ok := show.Small(r, v, maxEvidence); ok {
		return shown
	}
	const longest = 500
	if n := starlark.Len(v); n > maxEvidence || show.HasOwnDisplay(v) {
		return nil
	}
	if text := value.Text(v); len(text) <= longest {
		return &result.Value{Text: text}
	}
	return nil
}

// RefuseBareCondition refuses, as the end of a claim, a condition that its author takes for a check.
func RefuseBareCondition(last starlark.Value) error {
	elements, _ := bind.ListElements(last)
	for _, v := range append(elements, last) {
		switch v.(type) {
		case starlark.Bool, *value.Mask:
			return value.Hinted("write holds(condition)", "a claim must end in a check, and a bare condition is not one")
		}
	}
	return nil
}
