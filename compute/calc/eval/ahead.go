package eval

import (
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
	"litreport/internal/large"
	"litreport/internal/parallel"
)

// A slow comprehension such as [fit(k) for k in orders] runs its later rounds ahead, on every processor, if they can change
// nothing that they reach. Rounds that fail or have any other effect are dropped and run again in their turn.
// So the outcome is always that of running them one by one, though the clock decides which way is taken.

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

// rounds are those of the first clause of a list's comprehension.
type rounds struct {
	*loop
	collected operand
	// reads are the variables from outside the comprehension.
	reads []operand
	// quickUpTo is a length at which they were too quick to share. It spares an inner loop the clock.
	quickUpTo atomic.Int64
}

// roundsOf returns nil unless the comprehension calls something, and each round has its variables to itself.
// A function made in one would hold on to them.
func (c *compiler) roundsOf(e *syntax.Comprehension, l *loop, collected operand) *rounds {
	r, own := &rounds{loop: l, collected: collected}, map[string]bool{}
	var calls, isEntangled bool
	var names []*syntax.Ident
	visit := func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CallExpr:
			calls = true
		case *syntax.LambdaExpr:
			isEntangled = true
		case *syntax.Comprehension:
			isEntangled = isEntangled || carriesOver(node)
		case *syntax.Ident:
			names = append(names, node)
		}
		return !isEntangled
	}
	syntax.Walk(e.Body, visit)
	for _, clause := range e.Clauses[1:] {
		syntax.Walk(clause, visit)
	}
	if !calls || isEntangled || carriesOver(e) || e.Curly {
		return nil
	}
	addNames(own, e.Clauses[0].(*syntax.ForClause).Vars)
	for _, name := range names {
		if name.Binding != nil && c.constantOf(name) == nil && !own[name.Name] {
			r.reads = append(r.reads, c.variable(name))
		}
	}
	return r
}

// carriesOver reports whether a clause reads a variable that it or a later one binds, and so has from an earlier round.
func carriesOver(e *syntax.Comprehension) (does bool) {
	later := map[string]bool{}
	for _, clause := range slices.Backward(e.Clauses[1:]) {
		if loop, ok := clause.(*syntax.ForClause); ok {
			addNames(later, loop.Vars)
			clause = loop.X
		}
		syntax.Walk(clause, func(node syntax.Node) bool {
			name, ok := node.(*syntax.Ident)
			does = does || ok && later[name.Name]
			return !does
		})
	}
	return does
}

// mayShare reports whether so many rounds are worth timing.
func (r *rounds) mayShare(f *frame, n int) bool {
	return r != nil && n >= 3 && int64(n) > 2*r.quickUpTo.Load() && !f.thread.InReplicate && r.variables.isVariables() &&
		value.CheckSize(n) == nil
}

// over runs the rounds over a list, a tuple, a range or a column of numbers or texts, and declines any other sequence.
func (r *rounds) over(f *frame, sequence starlark.Value) bool {
	var element lane
	switch sequence := sequence.(type) {
	case *value.Vector:
		element = func(i int) Value { return elementOf(sequence, i) }
	case *starlark.List:
		defer sequence.Iterate().Done() // which keeps the list from being changed
		element = func(i int) Value { return Unbox(sequence.Index(i)) }
	case starlark.Tuple:
		element = func(i int) Value { return Unbox(sequence[i]) }
	case *value.Texts:
		if r.mapped != nil {
			return false
		}
		element, _ = indexing(sequence.Boxed())
	default:
		if sequence.Type() != "range" {
			return false
		}
		first, second := Unbox(sequence.(starlark.Indexable).Index(0)).int(), Unbox(sequence.(starlark.Indexable).Index(1)).int()
		element = func(i int) Value { return Int(first + int64(i)*(second-first)) }
	}
	r.inTurn(f, starlark.Len(sequence), []lane{element})
	return true
}

// round runs one. There is a lane for each variable, or else one for them all.
func (r *rounds) round(f *frame, i int, lanes []lane) {
	if len(lanes) == 1 {
		r.variables.take(f, lanes[0](i))
	} else {
		r.fill(f, i, lanes)
	}
	r.body.run(f)
}

// inTurn runs the rounds one by one, until those that are left are worth sharing.
func (r *rounds) inTurn(f *frame, n int, lanes []lane) {
	began := time.Now()
	for i, check := 0, 1; i < n; i++ {
		if i == check {
			check *= 2
			if spent := time.Since(began); spent > worthSharing/20 && spent/time.Duration(i)*time.Duration(n-i) > worthSharing && n-i > 1 {
				if i, check = r.ahead(f, i, n, lanes), n; i == n {
					return
				}
			}
		}
		r.round(f, i, lanes)
	}
	if time.Since(began) < worthSharing/10 {
		r.quickUpTo.Store(int64(n))
	}
}

// reach returns what the rounds from the given one on can get at. A lane that boxes its texts has then done so, and only reads.
func (r *rounds) reach(f *frame, from, n int, lanes []lane) (reached []starlark.Value) {
	for _, x := range r.reads {
		reached = append(reached, f.slots[x.slot].Object())
	}
	for _, element := range lanes {
		for i := from; i < n; i++ {
			if object := element(i).Object(); object != nil && !value.IsScalar(object) {
				reached = append(reached, object)
			}
		}
	}
	return reached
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
func (r *rounds) ahead(f *frame, from, n int, lanes []lane) int {
	newAside, workers := f.thread.Host.Asides(), runtime.GOMAXPROCS(0)
	if newAside == nil || workers == 1 || large.TimesOver() < 2 || !value.AreFrozen(r.reach(f, from, n, lanes)) {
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
			if err := r.runAside(&parts[k], f, lanes); err != nil {
				for later := k + 1; later < len(parts); later++ {
					parts[later].isDropped.Store(true)
				}
			}
		}
	})
	list := r.collected.in(f).boxed.(*starlark.List)
	for k := range parts {
		p := &parts[k]
		if p.outcomes == nil {
			return p.from
		}
		for i := range p.outcomes.Len() {
			f.check(r.at, list.Append(p.outcomes.Index(i)))
		}
		p.aside.Adopt()
	}
	return n
}

func (r *rounds) runAside(p *part, outer *frame, lanes []lane) (err error) {
	t, outcomes := p.aside.Evaluator(), starlark.NewList(nil)
	defer t.catch(t.depth, len(t.pending), &err)
	t.isDropped = &p.isDropped
	f := t.enter()
	f.function, f.slots = nil, append(unshared(len(outer.slots)), outer.slots...)
	f.slots[r.collected.slot] = Unbox(outcomes)
	for i := p.from; i < p.to; i++ {
		if r.round(f, i, lanes); p.aside.HadEffects() || p.isDropped.Load() {
			return errDropped
		}
	}
	p.outcomes = outcomes
	return nil
}
