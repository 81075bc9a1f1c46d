// Package operators has the calls that package lang writes into a cell.
package operators

import (
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lang"
	"litreport/compute/calc/show"
	"litreport/compute/calc/value"
	"litreport/internal/result"
)

// Topic has no entry in the manual.
var Topic = bind.Topic{Values: calls()}

// calls returns them by name. They run in every loop, so they bypass reflection.
func calls() starlark.StringDict {
	names := starlark.StringDict{}
	operator := func(name string, do func(*bind.Run, starlark.Tuple) (starlark.Value, error)) {
		names[name] = starlark.NewBuiltin(name,
			func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
				return do(bind.RunOf(thread), args)
			})
	}
	comparisons := map[starlark.Value]syntax.Token{}
	for _, op := range lang.Comparisons {
		comparisons[starlark.String(op.String())] = op
		operator("$"+op.String(), func(r *bind.Run, x starlark.Tuple) (starlark.Value, error) { return compare(r, op, x[0], x[1]) })
		operator(lang.Condition+"$"+op.String(), func(r *bind.Run, x starlark.Tuple) (starlark.Value, error) {
			truth, err := compare(r, op, x[0], x[1])
			if err != nil {
				return nil, err
			}
			return truth, Condition(truth)
		})
	}
	operator(lang.Witness, func(r *bind.Run, x starlark.Tuple) (starlark.Value, error) {
		r.Witness = &bind.Witness{Op: comparisons[x[0]], Left: x[1], Right: x[2]}
		return compare(r, r.Witness.Op, x[1], x[2])
	})
	operator(lang.Power, func(_ *bind.Run, x starlark.Tuple) (starlark.Value, error) { return value.Power(x[0], x[1]) })
	operator(lang.Member, func(_ *bind.Run, x starlark.Tuple) (starlark.Value, error) { return value.Member(x[0], x[1]) })
	operator(lang.Product, func(r *bind.Run, x starlark.Tuple) (starlark.Value, error) { return product(r, x[0], x[1]) })
	for _, op := range lang.Operators {
		operator("$"+op.String(), func(r *bind.Run, x starlark.Tuple) (starlark.Value, error) { return binary(r, op, x[0], x[1]) })
	}
	for assignment, op := range lang.Updates {
		operator("$"+assignment.String(), func(r *bind.Run, x starlark.Tuple) (starlark.Value, error) {
			return update(r, op, x[0], x[1])
		})
		operator("$[]"+assignment.String(), func(r *bind.Run, x starlark.Tuple) (starlark.Value, error) {
			place := x[0].(starlark.Tuple)
			updated, err := update(r, op, place[2], x[1])
			if err != nil {
				return nil, err
			}
			return starlark.None, value.SetElement(place[0], place[1], updated)
		})
	}
	operator(lang.Element, func(_ *bind.Run, x starlark.Tuple) (starlark.Value, error) {
		element, err := value.Element(x[0], x[1])
		return starlark.Tuple{x[0], x[1], element}, err
	})
	operator(lang.Overwrite, func(_ *bind.Run, x starlark.Tuple) (starlark.Value, error) { return value.Overwrite(x[0], x[1]) })
	operator(lang.Thaw, func(_ *bind.Run, x starlark.Tuple) (starlark.Value, error) { return value.Thawed(x[0]) })
	operator(lang.Condition, func(_ *bind.Run, x starlark.Tuple) (starlark.Value, error) { return x[0], Condition(x[0]) })
	operator(lang.Step, (*bind.Run).BeginStep)
	operator(lang.Discard, func(r *bind.Run, x starlark.Tuple) (starlark.Value, error) {
		return starlark.None, show.KeepChecks(r, x[0])
	})
	operator(lang.Indexed, func(r *bind.Run, x starlark.Tuple) (starlark.Value, error) { return r.Texts.Indexed(x[0]), nil })
	operator(lang.Sliced, func(r *bind.Run, x starlark.Tuple) (starlark.Value, error) {
		return r.Texts.Sliced(x[0]), value.Current(x[0])
	})
	operator(lang.Iterated, func(r *bind.Run, x starlark.Tuple) (starlark.Value, error) {
		return r.Texts.Indexed(x[0]), value.Current(x[0])
	})
	operator(lang.Receiver, func(r *bind.Run, x starlark.Tuple) (starlark.Value, error) {
		return Receiver(r, x[0]), value.Current(x[0])
	})
	operator(lang.NewDict, func(_ *bind.Run, x starlark.Tuple) (starlark.Value, error) { return x[0], value.DistinctKeys(x[0]) })
	operator(lang.Function, func(_ *bind.Run, x starlark.Tuple) (starlark.Value, error) {
		return &value.Function{Code: x[0].(*starlark.Function), Globals: x[1].(starlark.Tuple)}, nil
	})
	return names
}

// Condition refuses a value that is neither true nor false.
func Condition(v starlark.Value) error {
	if _, ok := bind.DataOf[*result.Check](v); ok {
		return value.Hinted(`write check.verdict == "holds"`, "a check has three verdicts, so it is neither true nor false")
	}
	return value.Condition(v)
}

func compare(r *bind.Run, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if starlark.Len(x) == starlark.Len(y) { // or a loop's xs != [] would scan xs each time
		r.MetNaN = r.MetNaN || HoldsNaN(x, 0) || HoldsNaN(y, 0)
	}
	r.Vacuous = false
	return value.Compare(op, x, y)
}

// HoldsNaN looks into lists and the like too, where Starlark takes NaN to equal itself. An array on its own compares to a
// mask, which knows.
func HoldsNaN(v starlark.Value, depth int) bool {
	var elements []starlark.Value
	switch v := v.(type) {
	case starlark.Float:
		return math.IsNaN(float64(v))
	case *value.Vector, *value.Matrix:
		a, _ := value.AsArray(v)
		return depth > 0 && slices.ContainsFunc(a.Data, math.IsNaN)
	case *starlark.List, starlark.Tuple:
		elements, _ = bind.ListElements(v)
	case *starlark.Dict, *value.Record:
		named, _ := bind.Labelled(v)
		elements = named.Values
	case *value.Frame:
		for _, column := range v.Values() {
			elements = append(elements, column)
		}
	}
	return depth < 3 && slices.ContainsFunc(elements, func(v starlark.Value) bool { return HoldsNaN(v, depth+1) })
}

func binary(r *bind.Run, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if format, ok := x.(starlark.String); ok && op == syntax.PERCENT {
		return value.Interpolate(string(format), y, func(text string, v starlark.Value) { show.NoteNotFinite(r, text, v) })
	}
	if op == syntax.MINUS {
		return Subtract(r, x, y)
	}
	return value.Binary(op, x, y)
}

func update(r *bind.Run, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if a, ok := x.(starlark.String); ok && op == syntax.PLUS {
		if b, ok := y.(starlark.String); ok {
			return r.Texts.Join(a, b), nil
		}
	}
	return value.Update(r.Thread, op, x, y, func() (starlark.Value, error) { return binary(r, op, x, y) })
}

// Subtract is x - y, and notes any digits that cancel.
func Subtract(r *bind.Run, x, y starlark.Value) (starlark.Value, error) {
	difference, err := value.Binary(syntax.MINUS, x, y)
	switch d := difference.(type) {
	case starlark.Float:
		if a, _ := value.Number(x); d != 0 || a != math.Trunc(a) || a == 1 {
			r.NoteDifference(float64(d), math.Abs(a))
		}
	case *value.Vector, *value.Matrix:
		if !r.InReplicate {
			r.NoteCancellation(largestIn(d), largestIn(x))
		}
	}
	return difference, err
}

func largestIn(v starlark.Value) float64 {
	a, _ := value.AsArray(v)
	return value.Largest(a.Data)
}

func product(r *bind.Run, x, y starlark.Value) (starlark.Value, error) {
	a, err := value.AsArray(x)
	if err != nil {
		return nil, fmt.Errorf("@: %w", err)
	}
	b, err := value.AsArray(y)
	if err != nil {
		return nil, fmt.Errorf("@: %w", err)
	}
	product, err := value.Product(a, b)
	if err == nil && !r.InReplicate {
		r.NoteCancellation(largestIn(product), value.Largest(a.Data)*value.Largest(b.Data)*math.Sqrt(float64(b.Shape[0])))
		if m, ok := product.(*value.Matrix); ok {
			noteLooseProduct(r, m.Data())
		}
	}
	return product, err
}

// Receiver returns the x of x.name, with the methods that it has here.
func Receiver(r *bind.Run, x starlark.Value) starlark.Value {
	if d, ok := x.(*value.Frame); ok {
		return d.WithMethods(r.Library.FrameMethods)
	}
	return r.Texts.Receiver(x)
}

// noteLooseProduct covers a product such as inv(a) @ a for an ill-conditioned a, whose zeros are only as exact as its ones.
func noteLooseProduct(r *bind.Run, product []float64) {
	if r.Accuracy.Relative == 0 {
		return
	}
	doubt := r.Accuracy.Relative * value.Largest(product)
	if i := slices.IndexFunc(product, func(x float64) bool { return x != 0 && math.Abs(x) < doubt }); i >= 0 {
		r.NoteCancellation(product[i], doubt/bind.Cancelled)
	}
}
