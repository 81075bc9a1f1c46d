package chance

import (
	"bufio"
	"context"
	"io"
	"slices"
	"sync"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
	"litreport/internal/large"
	"litreport/theory/column"
	"litreport/theory/montecarlo"
)

func replicate(r *bind.Run, n int, fn starlark.Callable) (starlark.Value, error) {
	stream, err := r.Stream()
	if err != nil {
		return nil, err
	}
	if err := montecarlo.CheckReplicates(n); err != nil {
		return nil, err
	}
	r.Share(fn)
	all := newOutcomes(r.Library, n)
	err = montecarlo.InBatches(r.Context, stream, n, all, func(ctx context.Context, from, to int) error {
		inner, noise := r.Replicate(ctx), 0.0
		defer inner.Release()
		for i := from; i < to; i++ {
			inner.Restart(stream.Child(i))
			v, err := inner.CallWith(fn)
			if err == nil {
				err = ctx.Err()
			}
			if err != nil {
				return err
			}
			if all.set(i, v) {
				inner.FreeVectors()
			}
			if inner.Accuracy.Noise > noise {
				noise = inner.Accuracy.Noise
			}
		}
		all.note(noise)
		return nil
	})
	if err != nil {
		return nil, err
	}
	r.Accuracy.Noise = max(r.Accuracy.Noise, all.noise)
	return all.gathered(), nil
}

// outcomes are what the replicates returned. Most are numbers or Booleans, and those are never boxed.
type outcomes struct {
	library *bind.Library
	forms   []form
	numbers []float64
	objects func() []starlark.Value

	noting sync.Mutex
	noise  float64
}

// A form says how an outcome is held. That of a Boolean is its truth.
type form = column.Truth

const (
	aFloat = column.Yes + 1 + iota
	anInt
	anObject
)

func newOutcomes(library *bind.Library, n int) *outcomes {
	return &outcomes{
		library: library, forms: large.Make[form](n), numbers: large.Make[float64](n),
		objects: sync.OnceValue(func() []starlark.Value { return large.Make[starlark.Value](n) }),
	}
}

// set reports whether v is a single value, which holds no other.
func (o *outcomes) set(i int, v eval.Value) (isScalar bool) {
	if x, isFloat := v.Float(); isFloat {
		o.forms[i], o.numbers[i] = aFloat, x
	} else if x, isInt := v.Number(); isInt {
		o.forms[i], o.numbers[i] = anInt, x
	} else if truth, isBool := v.Bool(); isBool {
		o.forms[i] = column.TruthOf(truth)
	} else {
		o.forms[i], o.objects()[i] = anObject, v.Box()
		value.Freeze(v.Box()) // as one that came from another process is
		return value.IsScalar(v.Box())
	}
	return true
}

func (o *outcomes) note(noise float64) {
	o.noting.Lock()
	defer o.noting.Unlock()
	o.noise = max(o.noise, noise)
}

// boxed returns those in [from, to), with room for one more.
func (o *outcomes) boxed(from, to int) starlark.Tuple {
	values := large.Make[starlark.Value](to - from + 1)[:0]
	for i := from; i < to; i++ {
		switch o.forms[i] {
		case aFloat:
			values = append(values, starlark.Float(o.numbers[i]))
		case anInt:
			values = append(values, starlark.MakeInt64(int64(o.numbers[i])))
		case anObject:
			values = append(values, o.objects()[i])
		default:
			values = append(values, starlark.Bool(o.forms[i] == column.Yes))
		}
	}
	return values
}

// Save writes the values as one tuple, and last the greatest noise so far.
func (o *outcomes) Save(w io.Writer, from, to int) error {
	o.noting.Lock()
	noise := o.noise
	o.noting.Unlock()
	return value.Encode(w, append(o.boxed(from, to), starlark.Float(noise)))
}

// Load reads what Save wrote.
func (o *outcomes) Load(r io.Reader, from, to int) error {
	saved, err := o.library.Decode(bufio.NewReaderSize(r, 64<<10))
	if err != nil {
		return err
	}
	values := saved.(starlark.Tuple)
	for i := from; i < to; i++ {
		o.set(i, eval.Unbox(values[i-from]))
	}
	o.note(float64(values[to-from].(starlark.Float)))
	return nil
}

// gathered returns the outcomes in the most useful form that they all fit.
func (o *outcomes) gathered() starlark.Value {
	switch least, most := slices.Min(o.forms), slices.Max(o.forms); {
	case most < aFloat:
		return value.MaskOf(o.forms, nil)
	case least >= aFloat && most < anObject:
		return value.NewVector(o.numbers)
	}
	values := o.boxed(0, len(o.forms))
	if a, err := value.AsArray(values); err == nil && !slices.Contains(values, starlark.Value(starlark.None)) {
		return a.With(a.Data)
	}
	if f, ok := bind.RowsToFrame(values); ok {
		return f
	}
	return starlark.NewList(values)
}
