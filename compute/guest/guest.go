// Package guest is the kernel of R and Python cells. It turns a chapter's cells into the steps of one process, and what
// they gave into results. Package session has the interpreters' drivers, and workspace their confinement.
package guest

import (
	"context"
	"slices"
	"strings"

	"litreport/compute/guest/session"
	"litreport/compute/kernel"
	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/source/cell"
)

// Kernel runs the cells of any language that has a driver.
type Kernel struct{}

// Parse leaves the syntax to the interpreter, so any edit of the code is a change.
func (Kernel) Parse(c *cell.Cell) (*kernel.Code, diag.List) {
	return &kernel.Code{Hash: cache.NewKey(c.Language, strings.TrimRight(c.Code, " \t\n")).String()}, nil
}

var stepKinds = map[cell.Kind]session.StepKind{cell.Block: session.Cell, cell.Inline: session.Inline, cell.Fetch: session.Fetch}

func (Kernel) Run(_ context.Context, task *kernel.Task) *kernel.Outcome {
	job := session.Job{Language: task.Language, Params: task.Params, Defaults: session.Options(task.Defaults)}
	var scope, indices []int
	for _, c := range task.Steps {
		job.Steps, scope = append(job.Steps, moves(scope, c)...), c.Scope
		indices = append(indices, len(job.Steps))
		job.Steps = append(job.Steps, session.Step{
			Kind: stepKinds[c.Kind], Code: c.Code, At: c.At, Options: session.Options(c.Options), Parameters: c.Options["parameters"] == true,
		})
	}
	ran, err := task.Programs.RunSession(job)
	if err != nil {
		return &kernel.Outcome{Err: err, Problems: diag.From(err, task.At)}
	}
	outcome := &kernel.Outcome{}
	shown := &stage{defaults: task.Defaults, assets: map[string]bool{}}
	for i, c := range task.Steps {
		effects, err := shown.show(c, ran.Results[indices[i]])
		if err != nil {
			return &kernel.Outcome{Err: err, Problems: diag.From(err, c.At)}
		}
		outcome.Steps = append(outcome.Steps, effects)
	}
	return outcome
}

// moves returns the steps that lead from a conditional scope to that of a cell.
func moves(scope []int, to *cell.Cell) []session.Step {
	shared := 0
	for shared < min(len(scope), len(to.Scope)) && scope[shared] == to.Scope[shared] {
		shared++
	}
	return slices.Concat(
		slices.Repeat([]session.Step{{Kind: session.Leave, At: to.At}}, len(scope)-shared),
		slices.Repeat([]session.Step{{Kind: session.Enter, At: to.At}}, len(to.Scope)-shared))
}
