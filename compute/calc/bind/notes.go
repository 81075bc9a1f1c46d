package bind

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
)

// These make a Run the eval.Host of its code, with BeginStep and KeepChecks.

// Receiver returns the x of x.name, with the methods that it has here.
func (r *Run) Receiver(x starlark.Value) starlark.Value {
	if d, ok := x.(*value.Frame); ok {
		return d.WithMethods(r.Library.FrameMethods)
	}
	return r.Texts.Receiver(x)
}

// A Witness is the comparison that a call of holds is about to receive.
type Witness struct {
	Op          syntax.Token
	Left, Right starlark.Value
}

// NoteWitness remembers the comparison in holds(x < y).
func (r *Run) NoteWitness(op syntax.Token, x, y starlark.Value) { r.Witness = &Witness{op, x, y} }

// NoteComparison remembers if x or y is NaN, or holds one.
func (r *Run) NoteComparison(x, y starlark.Value) {
	if starlark.Len(x) == starlark.Len(y) { // or a loop's xs != [] would scan xs each time
		r.MetNaN = r.MetNaN || HoldsNaN(x, 0) || HoldsNaN(y, 0)
	}
}

// HoldsNaN looks into lists and the like too, where Starlark takes NaN to equal itself. An array on its own compares to a
// mask, which knows.
func HoldsNaN(v starlark.Value, depth int) bool {
	var elements []starlark.Value
	switch v := v.(type) {
	case starlark.Int, starlark.String:
		return false
	case starlark.Float:
		return math.IsNaN(float64(v))
	case *value.Vector, *value.Matrix:
		a, _ := value.AsArray(v)
		return depth > 0 && slices.ContainsFunc(a.Data, math.IsNaN)
	case starlark.Tuple:
		elements = v
	case *starlark.List:
		for i := 0; i < v.Len() && depth < 3; i++ {
			if HoldsNaN(v.Index(i), depth+1) {
				return true
			}
		}
	case *value.Dict:
		elements = v.Values()
	case *value.Record:
		elements = v.Values
	case *value.Frame:
		for _, column := range v.Values() {
			elements = append(elements, column)
		}
	}
	return depth < 3 && slices.ContainsFunc(elements, func(v starlark.Value) bool { return HoldsNaN(v, depth+1) })
}

// NoteText remembers text, if it is how a NaN or an infinity was written.
func (r *Run) NoteText(text string, v starlark.Value) {
	x, ok := v.(starlark.Float)
	if ok && (math.IsNaN(float64(x)) || math.IsInf(float64(x), 0)) && !slices.Contains(r.NotFinite, text) {
		r.NotFinite = append(r.NotFinite, text)
	}
}

// NoteSubtraction records any digits that cancelled when something was taken from x.
func (r *Run) NoteSubtraction(x, difference eval.Value) {
	if d, ok := difference.Float(); ok {
		a, ok := x.Number()
		if !ok {
			a, _ = value.Number(x.Box())
		}
		if d != 0 || a != math.Trunc(a) || a == 1 {
			r.NoteDifference(d, math.Abs(a))
		}
		return
	}
	switch d := difference.Object().(type) {
	case *value.Vector, *value.Matrix:
		if !r.InReplicate {
			if a, _ := value.AsArray(x.Box()); mayHaveCancelled(d, a.Bound()) {
				r.NoteCancellation(largestIn(d), value.Largest(a.Data))
			}
		}
	}
}

// mayHaveCancelled is false if an outcome is clear of a bound on its operands. Its first element nearly always tells.
func mayHaveCancelled(outcome starlark.Value, bound float64) bool {
	a, _ := value.AsArray(outcome)
	return !slices.ContainsFunc(a.Data, func(x float64) bool { return math.Abs(x) > 2*Cancelled*bound })
}

func largestIn(v starlark.Value) float64 {
	a, _ := value.AsArray(v)
	return value.Largest(a.Data)
}

// NoteProduct records any digits that cancelled in x @ y.
func (r *Run) NoteProduct(x, y value.Array, product starlark.Value) {
	if r.InReplicate {
		return
	}
	if terms := math.Sqrt(float64(y.Shape[0])); mayHaveCancelled(product, x.Bound()*y.Bound()*terms) {
		r.NoteCancellation(largestIn(product), value.Largest(x.Data)*value.Largest(y.Data)*terms)
	}
	if m, ok := product.(*value.Matrix); ok && r.Accuracy.Relative > 0 {
		r.noteLooseProduct(m.Data())
	}
}

// noteLooseProduct covers a product such as inv(a) @ a for an ill-conditioned a, whose zeros are only as exact as its ones.
func (r *Run) noteLooseProduct(product []float64) {
	doubt := r.Accuracy.Relative * value.Largest(product)
	if i := slices.IndexFunc(product, func(x float64) bool { return x != 0 && math.Abs(x) < doubt }); i >= 0 {
		r.NoteCancellation(product[i], doubt/Cancelled)
	}
}
