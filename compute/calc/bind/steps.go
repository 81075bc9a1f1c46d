package bind

import (
	"maps"

	"go.starlark.net/starlark"

	"litreport/compute/kernel"
)

// A step is a top-level statement that is running.
type step struct {
	changes starlark.Tuple
	// outputs counts the outputs before it, and printed is the length of the last one's text, to which print may add.
	outputs, printed int
	// loosened holds the names that have been given a looseness so far in the cell.
	loosened map[string]bool
}

// BeginStep is lang.Step.
func (r *Run) BeginStep(args starlark.Tuple) (starlark.Value, error) {
	r.endStep()
	r.Accuracy.Looseness = kernel.Looseness{}
	for _, name := range args[0].(starlark.Tuple) {
		r.Accuracy.Looseness = r.Accuracy.Looser(r.Accuracy.Names[string(name.(starlark.String))])
	}
	r.step.changes, r.step.outputs = args[1].(starlark.Tuple), len(r.Outputs)
	if last := len(r.Outputs) - 1; last >= 0 {
		r.step.printed = len(r.Outputs[last].Printed)
	}
	return starlark.None, nil
}

// endStep hands the statement's looseness to the names that it changed, and to what it showed.
func (r *Run) endStep() {
	if r.Accuracy.Names == nil {
		r.Accuracy.Names = map[string]kernel.Looseness{}
	}
	if r.step.loosened == nil {
		r.step.loosened = map[string]bool{}
	}
	for _, changed := range r.step.changes {
		name := string(changed.(starlark.String))
		if r.Accuracy.Looseness == (kernel.Looseness{}) {
			delete(r.Accuracy.Names, name)
		} else {
			r.Accuracy.Names[name], r.step.loosened[name] = r.Accuracy.Looseness, true
		}
	}
	first := r.step.outputs
	if first > 0 && len(r.Outputs[first-1].Printed) != r.step.printed {
		first--
	}
	for i := first; i < len(r.Outputs); i++ {
		r.Outputs[i].Tolerance = toleranceOf(r.Outputs[i], r.Accuracy.Looseness)
	}
}

// Finish ends the last statement, and keeps the looseness of the cell's own names for the cells that read them.
func (r *Run) Finish() {
	r.endStep()
	maps.DeleteFunc(r.Accuracy.Names, func(name string, _ kernel.Looseness) bool { return !r.step.loosened[name] })
	r.Accuracy.Looseness = kernel.Looseness{}
}
