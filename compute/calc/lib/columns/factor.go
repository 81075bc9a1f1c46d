package columns

import (
	"errors"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/theory/column"
)

var factorFunc = bind.Func{
	Signature: "factor(x, levels=None, labels=None)",
	Doc: "A column as categories whose order holds in fits, groups, sorts, tables and figures. The first level is a " +
		"fit's baseline. Without `levels`, numbers and dates rise and texts go alphabetically. A value that `levels` " +
		"leaves out is an error. `labels` renames the levels.",
	Example: `factor(["high", "low", "high"], levels=["low", "high"])`,
	Do:      factor,
}

func factor(x frame.Column, levels *frame.Column, labels []string) (frame.Column, error) {
	if x.Flaw != nil && levels == nil {
		return x, *x.Flaw
	}
	if err := x.CheckTwins(); err != nil {
		return x, err
	}
	ordered := x.Factor()
	if levels == nil && labels == nil {
		return frame.Column{Column: ordered}.From(x.Origin), nil
	}
	if levels == nil {
		levels = new(frame.Texts(ordered.Levels))
	}
	ordered, err := ordered.FactorOf(levels.Column, labels)
	if stray, ok := errors.AsType[*column.LevelError](err); ok {
		return x, value.Hinted("add it to levels, or filter such rows out first",
			"%q%s is not among the levels", stray.Level, x.Origin.At(stray.Row))
	}
	return frame.Column{Column: ordered}.From(x.Origin), err
}
