package bind

import (
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
	"litreport/compute/kernel"
	"litreport/internal/result"
)

// ChecksIn returns the checks in v, however deep in lists, dicts and records.
func ChecksIn(v starlark.Value) (found []*Object) {
	seen := map[starlark.Value]bool{}
	isNew := func(v starlark.Value) bool { // it may hold itself
		was := seen[v]
		seen[v] = true
		return !was
	}
	var visit func(starlark.Value)
	visit = func(v starlark.Value) {
		var elements []starlark.Value
		switch v := v.(type) {
		case *Object:
			if _, ok := v.Data.(*result.Check); ok {
				found = append(found, v)
			}
		case starlark.Tuple:
			elements = v
		case *value.Record:
			elements = v.Values
		case *starlark.List:
			if !holdsOnlyScalars(v) && isNew(v) {
				elements = value.ElementsOf(v)
			}
		case *value.Dict:
			if isNew(v) {
				elements = v.Values()
			}
		}
		for _, element := range elements {
			visit(element)
		}
	}
	visit(v)
	return found
}

func holdsOnlyScalars(list *starlark.List) bool {
	for i := range list.Len() {
		if !value.IsScalar(list.Index(i)) {
			return false
		}
	}
	return true
}

// KeepChecks shows the checks in v, which a statement would otherwise drop unseen.
func (r *Run) KeepChecks(v starlark.Value) error { return r.KeepUnshown(v, nil) }

// KeepUnshown shows the checks in v, but for those that are among shown.
func (r *Run) KeepUnshown(v starlark.Value, shown []result.Output) error {
	for _, o := range ChecksIn(v) {
		if c := o.Data.(*result.Check); !shows(shown, c) {
			if err := r.Emit(CheckOutput(c)); err != nil {
				return err
			}
		}
	}
	return nil
}

func shows(outputs []result.Output, c *result.Check) bool {
	return slices.ContainsFunc(outputs, func(o result.Output) bool { return o.Check == c })
}

// UnseenChecks returns the failed checks that a finished cell passed over, given the values that it bound.
func (r *Run) UnseenChecks(bound starlark.StringDict) (unseen []kernel.UnseenCheck) {
	failed := slices.DeleteFunc(r.Failed, func(o *Object) bool {
		return o.WasRead() || shows(r.Outputs, o.Data.(*result.Check))
	})
	if len(failed) == 0 {
		return nil
	}
	holders := map[*Object][]string{}
	for _, name := range slices.Sorted(maps.Keys(bound)) {
		for _, o := range ChecksIn(bound[name]) {
			holders[o] = append(holders[o], name)
		}
	}
	for _, o := range failed[:min(len(failed), MaxOutputs)] {
		unseen = append(unseen, kernel.UnseenCheck{Output: CheckOutput(o.Data.(*result.Check)), Names: holders[o]})
	}
	return unseen
}

// CheckOutput gives a check the tolerance of its residual: where the author compares with zero,
// or with a tiny bound, the author has said what counts as rounding error.
func CheckOutput(c *result.Check) result.Output {
	o := result.Output{Check: c}
	if c.Verdict != result.Holds || c.Left == nil || c.Right == nil {
		return o
	}
	left, right := value.Largest(c.Left.Numbers), value.Largest(c.Right.Numbers)
	switch {
	case c.Kind == result.CloseCheck && max(left, right) <= float64(c.Allowed):
		o.Tolerance.Absolute = float64(c.Allowed)
	case c.Kind == result.HoldsCheck && max(left, right) <= 1e-6:
		o.Tolerance.Absolute = max(left, right)
	}
	return o
}
