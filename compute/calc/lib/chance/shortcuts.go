package chance

import (
	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
	"litreport/theory/law"
)

// lawOfNumbers is the shortcut of a family's function. After any fixed parameters it takes n numbers, of which the last have defaults.
func lawOfNumbers(family string, fixed []float64, n int, defaults []float64) eval.Shortcuts {
	call := func(t *eval.Thread, args []eval.Value) (_ eval.Value, ok bool) {
		if len(args) > n || len(args) < n-len(defaults) {
			return eval.Value{}, false
		}
		params := make([]float64, len(fixed)+n, 2)
		copy(params, fixed)
		copy(params[len(params)-len(defaults):], defaults)
		for i, arg := range args {
			if params[len(fixed)+i], ok = arg.Number(); !ok {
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
func atNumber(f func(*law.Curves, float64) float64) eval.Shortcut {
	return func(_ *eval.Thread, args []eval.Value) (eval.Value, bool) {
		if len(args) == 2 {
			if x, ok := args[1].Number(); ok {
				return eval.Float(f(lawIn(args[0]).Curves(), x)), true
			}
		}
		return eval.Value{}, false
	}
}

// few is the most draws that a shortcut makes.
const few = 1 << 16

// drawFew is the shortcut of law.sample() and law.sample(n).
func drawFew(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
	n, isCount := args[len(args)-1].Int()
	if len(args) > 2 || len(args) == 2 && (!isCount || n < 0 || n > few) {
		return eval.Value{}, false
	}
	r := bind.RunOn(t)
	generator, err := r.Generator()
	if err != nil {
		return eval.Value{}, false
	}
	if len(args) == 1 {
		draw := r.Room.Numbers[:1]
		lawIn(args[0]).Fill(draw, generator)
		return eval.Float(draw[0]), true
	}
	vector, draws := r.NewVector(int(n))
	lawIn(args[0]).Fill(draws, generator)
	return eval.Unbox(vector), true
}

// sampleFew is the shortcut of sample, from a vector of floats, a list or a range.
func sampleFew(t *eval.Thread, args []eval.Value) (eval.Value, bool) {
	if len(args) == 0 || len(args) > 4 {
		return eval.Value{}, false
	}
	numbers, isVector := eval.PlainFloats(args[:1])
	sequence, ok := args[0].Object().(starlark.Indexable)
	if !ok || !isVector && sequence.Type() != "list" && sequence.Type() != "range" {
		return eval.Value{}, false
	}
	count := sequence.Len()
	n, replace := int64(count), starlark.False
	if len(args) > 1 && args[1].Object() != starlark.None {
		n, ok = args[1].Int()
	}
	if len(args) > 2 && ok {
		replace, ok = args[2].Box().(starlark.Bool)
	}
	if !ok || count == 0 || count > few || n < 0 || n > few || !bool(replace) && int(n) > count {
		return eval.Value{}, false
	}
	var weights *value.Vector
	if len(args) > 3 && args[3].Object() != starlark.None {
		var err error
		if weights, err = value.AsVector(args[3].Box()); err != nil || weights.Origin != nil || n > 1 && !replace {
			return eval.Value{}, false // the last may fail after it has drawn
		}
	}
	r := bind.RunOn(t)
	generator, err := r.Generator()
	if err != nil {
		return eval.Value{}, false
	}
	rows, err := drawRows(generator, r.Room.Places[:0], sequence, int(n), bool(replace), weights)
	if err != nil {
		return eval.Value{}, false
	}
	if !isVector {
		return eval.Unbox(elementsAt(sequence, rows)), true
	}
	vector, drawn := r.NewVector(len(rows))
	for i, row := range rows {
		drawn[i] = numbers[row]
	}
	return eval.Unbox(vector), true
}
