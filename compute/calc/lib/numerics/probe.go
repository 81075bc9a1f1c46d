package numerics

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
	"litreport/theory/calculus"
)

// A probe calls an author's function for a method that must try points where it has no value. A call that fails, as one with
// a negative standard deviation does, counts as NaN. Its error is shown if the method cannot do without that point.
type probe struct {
	run *bind.Run
	f   starlark.Callable
	// failure is the error of the latest call that failed, and mistake one that no other point would mend.
	failure, mistake error
}

func (p *probe) atNumber(x float64) float64 { return p.at(eval.Float(x)) }

func (p *probe) at(x eval.Value) float64 {
	if p.mistake != nil {
		return math.NaN()
	}
	v, err := p.run.CallWith(p.f, x)
	if err != nil {
		p.failure, p.mistake = err, p.run.Context.Err()
		return math.NaN()
	}
	y, ok := v.Float()
	if !ok {
		y, ok = value.Number(v.Box())
	}
	if !ok {
		var point any = x.Box()
		if vector, ok := point.(*value.Vector); ok {
			point = vector.Data()
		}
		p.mistake = fmt.Errorf("at %.6g the function returned %s, not a number", point, v.Box().Type())
		return math.NaN()
	}
	return y
}

// explain returns the author's own error where that is the cause of a method's.
func (p *probe) explain(err error) error {
	if undefined, ok := errors.AsType[*calculus.UndefinedError](err); ok {
		p.failure = nil
		p.atNumber(undefined.X)
		return cmp.Or(p.mistake, p.failure, err)
	}
	return cmp.Or(p.mistake, err)
}

// integrand gives the function whole vectors of points, if it would treat each as it does one.
func (p *probe) integrand() calculus.Integrand {
	f := calculus.Integrand{At: p.atNumber}
	if !eval.IsElementwise(p.f) {
		return f
	}
	f.AtEach = func(x []float64) []float64 {
		first := p.atNumber(x[0]) // which is no number if the function holds a vector of its own
		v, err := p.run.CallWith(p.f, eval.Unbox(value.NewVector(x)))
		y, ok := v.Object().(*value.Vector)
		if err != nil || !ok || y.Len() != len(x) || y.Data()[0] != first {
			return nil
		}
		return y.Data()
	}
	return f
}
