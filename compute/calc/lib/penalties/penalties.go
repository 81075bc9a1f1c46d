// Package penalties has the penalties of information criteria.
package penalties

import (
	"fmt"
	"math"
	"strings"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/theory/criterion"
)

// HannanQuinn is the value of hq(c).
type HannanQuinn struct{ C float64 }

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Penalties",
	Funcs: []bind.Func{
		{
			Signature: "hq(c=1)",
			Doc:       "Hannan and Quinn's penalty, 2c log log n. With c above 1 it finds the true model almost surely.",
			Example:   "penalty_at(hq(1.5), 1000)",
			Do:        func(c float64) HannanQuinn { return HannanQuinn{c} },
		},
		{
			Signature: "penalty_at(penalty, n)",
			Doc: "The value d_n of a penalty at sample size n. Wherever a function takes a penalty, it is \"aic\" (2), " +
				"\"bic\" (log n), \"hq\" (2 log log n), `hq(c)`, a number, or a function of n.",
			Example: `penalty_at("bic", 309)`,
			Do:      criterion.Penalty.At,
		},
	},
	Types: []bind.AnyType{
		bind.Type[HannanQuinn]{
			Name:   "hq",
			Doc:    "The penalty of Hannan and Quinn.",
			Fields: []bind.Field[HannanQuinn]{{Name: "c", Doc: "the constant", Get: func(h HannanQuinn) any { return h.C }}},
		},
	},
	Params: []bind.Param{
		bind.Accept(asPenalty),
	},
}

var named = map[string]criterion.Penalty{"aic": criterion.AIC, "bic": criterion.BIC, "hq": criterion.HQ(1)}

func asPenalty(r *bind.Run, v starlark.Value) (criterion.Penalty, error) {
	if name, ok := starlark.AsString(v); ok {
		if penalty, ok := named[strings.ToLower(name)]; ok {
			return penalty, nil
		}
	}
	if h, ok := bind.DataOf[HannanQuinn](v); ok {
		return criterion.HQ(h.C), nil
	}
	if d, ok := starlark.AsFloat(v); ok {
		return criterion.Constant(d), nil
	}
	fn, ok := v.(starlark.Callable)
	if !ok {
		return nil, fmt.Errorf(`%s is not a penalty; use "aic", "bic", "hq", hq(c), a number or a function of n`, v)
	}
	// A study may ask from several goroutines, so each call has a run of its own.
	r.Share(fn)
	at := func(n float64) (float64, error) {
		inner := r.Replicate(r.Context)
		d, err := inner.Call(fn, n)
		if err != nil {
			return math.NaN(), err
		}
		return bind.As[float64](inner, d)
	}
	// A Penalty cannot return an error, so a broken function is best found now.
	_, err := at(100)
	return func(n float64) float64 {
		if d, err := at(n); err == nil {
			return d
		}
		return math.NaN()
	}, err
}
