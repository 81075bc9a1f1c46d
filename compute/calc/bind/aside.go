package bind

import (
	"litreport/compute/calc/eval"
	"litreport/internal/parallel"
	"litreport/theory/montecarlo"
)

// An aside is a run on which its host's rounds go ahead. What they draw, show or record there is thrown away.
type aside struct {
	*Run
	host *Run
}

// Asides is eval.Host's.
func (r *Run) Asides() func() eval.Aside {
	if r.isAside || r.hasFrozen || r.Drew || r.remembers() {
		return nil
	}
	ctx := parallel.Serial(montecarlo.WithRunner(r.Context, nil))
	return func() eval.Aside {
		run := r.Library.NewRun(ctx)
		run.isAside, run.Random, run.Accuracy.Looseness = true, &run.stream, r.Accuracy.Looseness
		return aside{run, r}
	}
}

// remembers reports whether the run holds anything that later code may go by.
func (r *Run) remembers() bool {
	return r.Vacuous || r.MetNaN || r.Witness != nil || len(r.Formats)+len(r.NotFinite) > 0
}

func (a aside) Evaluator() *eval.Thread { return a.Thread }

func (a aside) HadEffects() bool {
	return a.Drew || a.WasRefused || a.remembers() || !a.Lists.IsEmpty() || a.Accuracy.Relative > a.host.Accuracy.Relative ||
		len(a.Outputs)+len(a.Warnings)+len(a.Collected)+len(a.Failed) > 0
}

func (a aside) Adopt() { a.host.Accuracy.Looseness = a.host.Accuracy.Looser(a.Accuracy.Looseness) }
