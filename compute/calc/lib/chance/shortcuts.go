package chance

import (
	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/theory/law"
)

// lawOfNumbers is the shortcut of a family's function. It takes so many numbers, of which the last have defaults.
func lawOfNumbers(family string, n int, defaults []float64) eval.Shortcuts {
	call := func(t *eval.Thread, args []eval.Value) (_ eval.Value, ok bool) {
		if len(args) > n || len(args) < n-len(defaults) {
			return eval.Value{}, false
		}
		params := make([]float64, n)
		copy(params[n-len(defaults):], defaults)
		for i, arg := range args {
			if params[i], ok = arg.Number(); !ok {
				return eval.Value{}, false
			}
		}
		l, err := law.New(family, params...)
		return eval.Unbox(bind.ObjectOf(bind.RunOn(t), l)), err == nil
	}
	return eval.Shortcuts{Call: call, IsPure: true}
}

func lawIn(receiver eval.Value) law.Law {
	l, _ := bind.DataOf[law.Law](receiver.Object())
	return l
}

// atNumber is the shortcut of a pointwise method.
func atNumber(f func(law.Law, float64) float64) eval.Shortcut {
	return func(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
		if len(args) == 2 {
			if x, ok := args[1].Number(); ok {
				return eval.Float(f(lawIn(args[0]), x)), true
			}
		}
		return eval.Value{}, false
	}
}

// drawFew is the shortcut of law.sample() and law.sample(n).
func drawFew(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
	const few = 1 << 16
	n, isCount := args[len(args)-1].Int()
	if len(args) > 2 || len(args) == 2 && (!isCount || n < 0 || n > few) {
		return eval.Value{}, false
	}
	generator, err := bind.RunOn(t).Generator()
	if err != nil {
		return eval.Value{}, false
	}
	if len(args) == 1 {
		var draw [1]float64
		lawIn(args[0]).Fill(draw[:], generator)
		return eval.Float(draw[0]), true
	}
	vector, draws := bind.RunOn(t).NewVector(int(n))
	lawIn(args[0]).Fill(draws, generator)
	return eval.Unbox(vector), true
}
