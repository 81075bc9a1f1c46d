// Package numerics has the minima, roots and integrals of an author's functions.
package numerics

import (
	"errors"
	"math"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/internal/words"
	"litreport/theory/calculus"
)

var word = words.In("numerics")

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Minima, roots and integrals",
	Funcs: []bind.Func{{
		Signature: "root(f, low, high)",
		Doc: "The number between `low` and `high` at which f is zero, to the last digit. It is an error unless f differs in sign " +
			"at the two ends, and if it changes sign only by a jump.",
		Example: "root(lambda x: x * x - 2, 0, 2)",
		Do:      root,
	}, {
		Signature: "integrate(f, low, high)",
		Doc: "The integral of a function of one number. The limits may be `-inf` and `inf`, and f may be infinite at them. " +
			"It is an error if the integral diverges, or cannot be found to 1e-8 of that of |f|.",
		Example: "integrate(lambda x: x * x * normal().pdf(x), -inf, inf)",
		Do:      integrate,
	}},
}.With(minimumPart)

func root(r *bind.Run, f starlark.Callable, low, high float64) (float64, error) {
	p := &probe{run: r, f: f}
	x, err := calculus.Root(p.atNumber, low, high)
	return x, p.explain(err)
}

func integrate(r *bind.Run, f starlark.Callable, low, high float64) (float64, error) {
	p := &probe{run: r, f: f}
	integral, err := calculus.Integrate(r.Context, p.integrand(), low, high)
	if errors.Is(err, calculus.ErrZero) && !math.IsInf(high-low, 0) {
		r.Warn("integrate: %v", err)
		err = nil
	}
	if err = p.explain(err); err != nil {
		return 0, err
	}
	if integral.Doubt > 1e-10*integral.Mass {
		r.Loosen(10 * calculus.Accuracy)
	}
	r.NoteDifference(integral.Value, integral.Mass)
	return integral.Value, nil
}
