package checks

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/chance"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/theory/law"
	"litreport/theory/montecarlo"
)

const threeVerdicts = " It holds when the discrepancy is shown to be inside the margin, fails when it is shown to be outside, " +
	"and is otherwise inconclusive."

var simulationPart = bind.Topic{
	Funcs: []bind.Func{
		{
			Signature: `agrees(estimate, target, margin=None, name="")`,
			Doc: "Checks a simulated mean against a number or an independent estimate. `estimate` may also be the replicates " +
				"themselves. The margin is 10% of the target unless given." + threeVerdicts,
			Example: "agrees(estimate(chi2(3).sample(5000)), 3)",
			Do:      agrees,
		},
		{
			Signature: `rate(successes, trials, p, margin=None, name="")`,
			Doc: "Checks a count against a probability, by an exact binomial interval. " +
				"The margin is 10% of `p` unless given." + threeVerdicts,
			Example: "rate(sum(normal().sample(20000) > 1), 20000, normal().sf(1), margin=0.03)",
			Do: func(successes, trials int, p float64, margin *float64, name string) (*result.Check, error) {
				if successes < 0 || successes > trials || p < 0 || p > 1 {
					return nil, errors.New("successes must be from 0 to trials, and p from 0 to 1")
				}
				if margin != nil && *margin >= max(p, 1-p) {
					return nil, errors.New("with so wide a margin the check could not fail")
				}
				e := montecarlo.Share(successes, trials)
				return simulated(&result.Check{Kind: result.RateCheck, Name: name}, e, montecarlo.Estimate{Value: p}, margin)
			},
		},
		{
			Signature: `follows(sample, law, margin=0.05, name="")`,
			Doc:       "Checks a sample against a law, by the largest distance between their distribution functions." + threeVerdicts,
			Example:   "follows(normal().sample(10000)**2, chi2(1))",
			Do:        follows,
		},
	},
}

func agrees(r *bind.Run, estimate, target starlark.Value, margin *float64, name string) (*result.Check, error) {
	e, ok := bind.DataOf[montecarlo.Estimate](estimate)
	if !ok {
		values, err := value.AsVector(estimate)
		if err != nil {
			return nil, value.Hinted("close(a, b) compares two numbers", "got %s, want an estimate or its replicates",
				estimate.Type())
		}
		e = chance.EstimateOf(values.Data())
	}
	t, ok := bind.DataOf[montecarlo.Estimate](target)
	if !ok {
		var err error
		if t.Value, err = bind.As[float64](r, target); err != nil {
			return nil, fmt.Errorf("target: %w", err)
		}
	}
	return simulated(&result.Check{Kind: result.AgreesCheck, Name: name}, e, t, margin)
}

func simulated(c *result.Check, e, target montecarlo.Estimate, margin *float64) (*result.Check, error) {
	if margin == nil {
		if target.Value == 0 {
			return nil, errors.New("a target of 0 needs a margin=")
		}
		margin = new(0.1 * math.Abs(target.Value))
	}
	c.Left, c.Right, c.N = estimateValue(e), estimateValue(target), e.N
	if sum := e.Value + e.SE + target.Value + target.SE; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return inconclusive(c, "there are too few replicates, or one is NaN or infinite"), nil
	}
	if e.SE == 0 && !e.IsShare {
		return inconclusive(c, "every replicate gave the same value; close(a, b) compares exact numbers"), nil
	}
	if target.N > 0 || target.SE > 0 {
		return judged(c, e.Minus(target).From(0), *margin)
	}
	return judged(c, e.From(target.Value), *margin)
}

func estimateValue(e montecarlo.Estimate) *result.Value {
	return &result.Value{Numbers: result.Floats{e.Value}, SE: result.Float(e.SE)}
}

func judged(c *result.Check, d montecarlo.Discrepancy, margin float64) (*result.Check, error) {
	if !(margin > 0) || math.IsInf(margin, 0) {
		return nil, errors.New("the margin must be a finite number above 0")
	}
	c.Gap, c.Doubt, c.Allowed = result.Float(d.Gap), result.Float(d.Most-d.Gap), result.Float(margin)
	verdict := d.Judge(margin)
	if verdict == montecarlo.Inconclusive {
		return inconclusive(c, "the run is too small to tell; use more replicates"), nil
	}
	c.Verdict = verdictOf(verdict == montecarlo.Holds)
	return c, nil
}

func follows(sample *value.Vector, l law.Law, margin float64, name string) (*result.Check, error) {
	c := &result.Check{Kind: result.FollowsCheck, Name: name, N: sample.Len(), Left: &result.Value{Text: "the sample"},
		Right: &result.Value{Text: l.String()}}
	if margin >= 1 {
		return nil, errors.New("with a margin of 1 or more the check could not fail")
	}
	if sample.Len() == 0 || slices.ContainsFunc(sample.Data(), math.IsNaN) {
		return inconclusive(c, "the sample is empty or holds NaN"), nil
	}
	return judged(c, montecarlo.Distance(sample.Data(), l.Curves().CDF), margin)
}
