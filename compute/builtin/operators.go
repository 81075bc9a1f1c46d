package builtin

import (
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/lang"
	"litreport/compute/calc/value"
	"litreport/internal/result"
)

// These are the calls that package lang writes into a cell. They run in every loop, so they bypass reflection.
func init() {
	operator := func(name string, do func(*Run, starlark.Tuple) (starlark.Value, error)) {
		Names[name] = starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			return do(runOf(thread), args)
		})
	}
	comparisons := map[starlark.Value]syntax.Token{}
	for _, op := range lang.Comparisons {
		comparisons[starlark.String(op.String())] = op
		operator("$"+op.String(), func(r *Run, x starlark.Tuple) (starlark.Value, error) { return r.compare(op, x[0], x[1]) })
		operator(lang.Condition+"$"+op.String(), func(r *Run, x starlark.Tuple) (starlark.Value, error) {
			truth, err := r.compare(op, x[0], x[1])
			if err != nil {
				return nil, err
			}
			return truth, condition(truth)
		})
	}
	operator(lang.Witness, func(r *Run, x starlark.Tuple) (starlark.Value, error) {
		r.witness = &witness{comparisons[x[0]], x[1], x[2]}
		return r.compare(r.witness.op, x[1], x[2])
	})
	operator(lang.Power, func(_ *Run, x starlark.Tuple) (starlark.Value, error) { return value.Power(x[0], x[1]) })
	operator(lang.Member, func(_ *Run, x starlark.Tuple) (starlark.Value, error) { return value.Member(x[0], x[1]) })
	operator(lang.Product, func(r *Run, x starlark.Tuple) (starlark.Value, error) { return r.product(x[0], x[1]) })
	for _, op := range lang.Operators {
		operator("$"+op.String(), func(r *Run, x starlark.Tuple) (starlark.Value, error) { return r.binary(op, x[0], x[1]) })
	}
	for assignment, op := range lang.Updates {
		operator("$"+assignment.String(), func(r *Run, x starlark.Tuple) (starlark.Value, error) { return r.update(op, x[0], x[1]) })
		operator("$[]"+assignment.String(), func(r *Run, x starlark.Tuple) (starlark.Value, error) {
			place := x[0].(starlark.Tuple)
			updated, err := r.update(op, place[2], x[1])
			if err != nil {
				return nil, err
			}
			return starlark.None, value.SetElement(place[0], place[1], updated)
		})
	}
	operator(lang.Element, func(_ *Run, x starlark.Tuple) (starlark.Value, error) {
		element, err := value.Element(x[0], x[1])
		return starlark.Tuple{x[0], x[1], element}, err
	})
	operator(lang.Overwrite, func(_ *Run, x starlark.Tuple) (starlark.Value, error) { return value.Overwrite(x[0], x[1]) })
	operator(lang.Thaw, func(_ *Run, x starlark.Tuple) (starlark.Value, error) { return value.Thawed(x[0]) })
	operator(lang.Condition, func(_ *Run, x starlark.Tuple) (starlark.Value, error) { return x[0], condition(x[0]) })
	operator(lang.Step, (*Run).beginStep)
	operator(lang.Discard, func(r *Run, x starlark.Tuple) (starlark.Value, error) { return starlark.None, r.KeepChecks(x[0]) })
	operator(lang.Indexed, func(r *Run, x starlark.Tuple) (starlark.Value, error) { return r.texts.Indexed(x[0]), nil })
	operator(lang.Sliced, func(r *Run, x starlark.Tuple) (starlark.Value, error) {
		return r.texts.Sliced(x[0]), value.Current(x[0])
	})
	operator(lang.Iterated, func(r *Run, x starlark.Tuple) (starlark.Value, error) {
		return r.texts.Indexed(x[0]), value.Current(x[0])
	})
	operator(lang.Receiver, func(r *Run, x starlark.Tuple) (starlark.Value, error) {
		return r.texts.Receiver(x[0]), value.Current(x[0])
	})
	operator(lang.NewDict, func(_ *Run, x starlark.Tuple) (starlark.Value, error) { return x[0], value.DistinctKeys(x[0]) })
	operator(lang.Function, func(_ *Run, x starlark.Tuple) (starlark.Value, error) {
		return &value.Function{Code: x[0].(*starlark.Function), Globals: x[1].(starlark.Tuple)}, nil
	})
}

func condition(v starlark.Value) error {
	if _, ok := dataOf[*result.Check](v); ok {
		return value.Hinted(`write check.verdict == "holds"`, "a check has three verdicts, so it is neither true nor false")
	}
	return value.Condition(v)
}

func (r *Run) compare(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if starlark.Len(x) == starlark.Len(y) { // or a loop's xs != [] would scan xs each time
		r.metNaN = r.metNaN || holdsNaN(x, 0) || holdsNaN(y, 0)
	}
	r.vacuous = false
	return value.Compare(op, x, y)
}

// holdsNaN looks into lists and the like too, where Starlark takes NaN to equal itself. An array on its own compares to a mask, which knows.
func holdsNaN(v starlark.Value, depth int) bool {
	var elements []starlark.Value
	switch v := v.(type) {
	case starlark.Float:
		return math.IsNaN(float64(v))
	case *value.Vector, *value.Matrix:
		a, _ := value.AsArray(v)
		return depth > 0 && slices.ContainsFunc(a.Data, math.IsNaN)
	case *starlark.List, starlark.Tuple:
		elements, _ = listElements(v)
	case *starlark.Dict, *value.Record:
		named, _ := labelled(v)
		elements = named.Values
	case *value.Frame:
		for _, column := range v.Values() {
			elements = append(elements, column)
		}
	}
	return depth < 3 && slices.ContainsFunc(elements, func(v starlark.Value) bool { return holdsNaN(v, depth+1) })
}

func (r *Run) binary(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if format, ok := x.(starlark.String); ok && op == syntax.PERCENT {
		return value.Interpolate(string(format), y, r.noteNotFinite)
	}
	if op == syntax.MINUS {
		return r.subtract(x, y)
	}
	return value.Binary(op, x, y)
}

func (r *Run) update(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if a, ok := x.(starlark.String); ok && op == syntax.PLUS {
		if b, ok := y.(starlark.String); ok {
			return r.texts.Join(a, b), nil
		}
	}
	return value.Update(r.Thread, op, x, y, func() (starlark.Value, error) { return r.binary(op, x, y) })
}

func (r *Run) subtract(x, y starlark.Value) (starlark.Value, error) {
	difference, err := value.Binary(syntax.MINUS, x, y)
	switch d := difference.(type) {
	case starlark.Float:
		if a, _ := value.Number(x); d != 0 || a != math.Trunc(a) || a == 1 {
			r.noteDifference(float64(d), math.Abs(a))
		}
	case *value.Vector, *value.Matrix:
		if !r.inReplicate {
			r.noteCancellation(largestIn(d), largestIn(x))
		}
	}
	return difference, err
}

func largestIn(v starlark.Value) float64 {
	a, _ := value.AsArray(v)
	return value.Largest(a.Data)
}

func (r *Run) product(x, y starlark.Value) (starlark.Value, error) {
	a, err := value.AsArray(x)
	if err != nil {
		return nil, fmt.Errorf("@: %w", err)
	}
	b, err := value.AsArray(y)
	if err != nil {
		return nil, fmt.Errorf("@: %w", err)
	}
	product, err := value.Product(a, b)
	if err == nil && !r.inReplicate {
		r.noteCancellation(largestIn(product), value.Largest(a.Data)*value.Largest(b.Data)*math.Sqrt(float64(b.Shape[0])))
		if m, ok := product.(*value.Matrix); ok {
			r.noteLooseProduct(m.Data())
		}
	}
	return product, err
}
