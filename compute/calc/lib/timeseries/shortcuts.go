package timeseries

import (
	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
	"litreport/theory/ar"
	"litreport/theory/criterion"
)

// simulateShort is the shortcut of model.simulate(n). With such an n, it can fail only before it draws, or once the cell is stopped.
func simulateShort(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
	model, _ := bind.DataOf[ar.Model](args[0].Object())
	n, isCount := args[len(args)-1].Int()
	if len(args) != 2 || !isCount || n < 1 || n > 1<<16 {
		return eval.Value{}, false
	}
	x, err := simulateSeries(model, bind.RunOn(t), int(n))
	return eval.Unbox(value.NewVector(x)), err == nil
}

// orderByBIC is the shortcut of ar_order(x, max_order).
func orderByBIC(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) != 2 {
		return eval.Value{}, false
	}
	_, isPlain := eval.PlainFloats(args[:1])
	maxOrder, isCount := args[1].Int()
	if !isPlain || !isCount {
		return eval.Value{}, false
	}
	r, kept := bind.RunOn(t), args[0].Object().(*value.Vector).Data()
	selection, err := ar.SelectOrder(r.Context, kept, int(maxOrder), criterion.BIC)
	return eval.Unbox(bind.ObjectOf(r, selection)), err == nil
}
