package builtin

import (
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
	"litreport/compute/kernel"
	"litreport/internal/result"
)

// This file sees to it that no check is lost on its way to the page.

// checksIn returns the checks in v, however deep in lists, dicts and records.
func checksIn(v starlark.Value) (found []*Object) {
	var seen map[starlark.Value]bool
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
		case *starlark.List, *starlark.Dict:
			if seen[v] { // it may hold itself
				return
			} else if seen == nil {
				seen = map[starlark.Value]bool{}
			}
			seen[v] = true
			if dict, ok := v.(*starlark.Dict); ok {
				for _, element := range dict.Entries() {
					visit(element)
				}
			} else {
				elements = slices.Collect(v.(*starlark.List).Elements())
			}
		}
		for _, element := range elements {
			visit(element)
		}
	}
	visit(v)
	return found
}

// KeepChecks shows the checks in v, which a statement would otherwise drop unseen.
func (r *Run) KeepChecks(v starlark.Value) error { return r.keepChecks(v, nil) }

// keepChecks shows the checks in v, but for those that are among shown.
func (r *Run) keepChecks(v starlark.Value, shown []result.Output) error {
	for _, o := range checksIn(v) {
		if c := o.Data.(*result.Check); !shows(shown, c) {
			if err := r.emit(checkOutput(c)); err != nil {
				return err
			}
		}
	}
	return nil
}

func shows(outputs []result.Output, c *result.Check) bool {
	return slices.ContainsFunc(outputs, func(o result.Output) bool { return o.Check == c })
}

// noteChecks remembers the new checks in v that do not hold.
func (r *Run) noteChecks(v starlark.Value) {
	for _, o := range checksIn(v) {
		if o.Data.(*result.Check).Verdict != result.Holds {
			r.failed = append(r.failed, o)
		}
	}
}

// UnseenChecks returns the failed checks that a finished cell passed over, given the values that it bound.
func (r *Run) UnseenChecks(bound starlark.StringDict) (unseen []kernel.UnseenCheck) {
	failed := slices.DeleteFunc(r.failed, func(o *Object) bool { return o.read.Load() || shows(r.Outputs, o.Data.(*result.Check)) })
	if len(failed) == 0 {
		return nil
	}
	holders := map[*Object][]string{}
	for _, name := range slices.Sorted(maps.Keys(bound)) {
		for _, o := range checksIn(bound[name]) {
			holders[o] = append(holders[o], name)
		}
	}
	for _, o := range failed[:min(len(failed), maxOutputs)] {
		unseen = append(unseen, kernel.UnseenCheck{Output: checkOutput(o.Data.(*result.Check)), Names: holders[o]})
	}
	return unseen
}

// RefuseBareCondition refuses, as the end of a claim, a condition that its author takes for a check.
func RefuseBareCondition(last starlark.Value) error {
	elements, _ := listElements(last)
	for _, v := range append(elements, last) {
		switch v.(type) {
		case starlark.Bool, *value.Mask:
			return value.Hinted("write holds(condition)", "a claim must end in a check, and a bare condition is not one")
		}
	}
	return nil
}
