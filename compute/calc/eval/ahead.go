package eval

import (
	"errors"
	"runtime"
	"sync/atomic"
	"time"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
	"litreport/internal/large"
	"litreport/internal/parallel"
)

// A slow comprehension such as [fit(k) for k in orders] runs its later rounds ahead, on every processor, if they can change
// nothing that they reach. So do the calls for a frame's groups. Rounds that fail or have any other effect are dropped,
// and run again in their turn. So the outcome is always that of running them one by one,
// though the clock decides which way is taken.

// An Aside is a thread on which rounds run ahead.
type Aside interface {
	Evaluator() *Thread
	// HadEffects reports whether the rounds did more than to compute values.
	HadEffects() bool
	// Adopt gives the host what they found out about accuracy.
	Adopt()
}

// worthSharing is the least time that the rounds which are left must be expected to take.
const worthSharing = 2 * time.Millisecond

// A series is numbered rounds that add their outcomes to a list.
type series struct {
	round func(i int)
	// reach returns what the rounds from the given one on can get at.
	reach func(from int) []starlark.Value
	// elsewhere returns round for another thread and list.
	elsewhere func(t *Thread, outcomes *starlark.List) func(i int)
}

// Map returns the results of n calls of fn. Each may be made on another thread, and its arguments must be its own.
func (t *Thread) Map(fn starlark.Callable, n int, call func(t *Thread, i int) (starlark.Value, error)) (_ []starlark.Value, err error) {
	defer t.catch(t.depth, len(t.pending), &err)
	on := func(t *Thread, outcomes *starlark.List) func(int) {
		return func(i int) {
			result, err := call(t, i)
			if err != nil {
				t.Fail(err)
			}
			_ = outcomes.Append(result) // nothing else has the list
		}
	}
	results := starlark.NewList(make([]starlark.Value, 0, n))
	t.inTurn(n, results, series{on(t, results), func(int) []starlark.Value { return []starlark.Value{fn} }, on})
	return value.ElementsOf(results), nil
}

// inTurn runs n rounds one by one, until those that are left are worth sharing.
func (t *Thread) inTurn(n int, outcomes *starlark.List, s series) {
	began := time.Now()
	for i, check := 0, 1; i < n; i++ {
		if i == check {
			check *= 2
			if spent := time.Since(began); spent > worthSharing/20 && spent/time.Duration(i)*time.Duration(n-i) > worthSharing && n-i > 1 {
				if i, check = t.ahead(i, n, outcomes, s), n; i == n {
					return
				}
			}
		}
		s.round(i)
	}
}

var errDropped = errors.New("the rounds must run in their turn")

// A part is some rounds in a row. It has no outcomes unless all went well.
type part struct {
	from, to int
	aside    Aside
	outcomes *starlark.List
	// isDropped stops it, once an earlier part has failed.
	isDropped atomic.Bool
}

// ahead runs what it can of the rounds from the given one on, and returns the first that is left.
func (t *Thread) ahead(from, n int, outcomes *starlark.List, s series) int {
	newAside, workers := t.Host.Asides(), runtime.GOMAXPROCS(0)
	if newAside == nil || t.InReplicate || workers == 1 || large.TimesOver() < 2 || !value.AreFrozen(s.reach(from)) {
		return from
	}
	parts := make([]part, min(n-from, 16*workers))
	for k := range parts {
		parts[k].from, parts[k].to = from+k*(n-from)/len(parts), from+(k+1)*(n-from)/len(parts)
	}
	var taken atomic.Int64
	parallel.Each(workers, func(worker int) {
		for worker == 0 || int64(worker) < large.TimesOver() { // each may need as much memory as all do now
			k := int(taken.Add(1) - 1)
			if k >= len(parts) || parts[k].isDropped.Load() {
				return
			}
			parts[k].aside = newAside()
			if err := parts[k].run(s); err != nil {
				for later := k + 1; later < len(parts); later++ {
					parts[later].isDropped.Store(true)
				}
			}
		}
	})
	for k := range parts {
		p := &parts[k]
		if p.outcomes == nil {
			return p.from
		}
		for i := range p.outcomes.Len() {
			_ = outcomes.Append(p.outcomes.Index(i)) // nothing else has the list yet
		}
		p.aside.Adopt()
	}
	return n
}

func (p *part) run(s series) (err error) {
	t, outcomes := p.aside.Evaluator(), starlark.NewList(nil)
	defer t.catch(t.depth, len(t.pending), &err)
	t.isDropped = &p.isDropped
	round := s.elsewhere(t, outcomes)
	for i := p.from; i < p.to; i++ {
		if round(i); p.aside.HadEffects() || p.isDropped.Load() {
			return errDropped
		}
	}
	p.outcomes = outcomes
	return nil
}
