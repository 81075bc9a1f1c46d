package eval

import (
	"slices"
	"sync/atomic"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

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
		element, _ = indexing(sequence)
	case starlark.Tuple:
		element, _ = indexing(sequence)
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

// inTurn runs the rounds, of which the later ones may run ahead.
func (r *rounds) inTurn(f *frame, n int, lanes []lane) {
	began := time.Now()
	f.thread.inTurn(n, r.collected.in(f).boxed.(*starlark.List), series{
		round: func(i int) { r.round(f, i, lanes) },
		reach: func(from int) []starlark.Value { return r.reach(f, from, n, lanes) },
		elsewhere: func(t *Thread, outcomes *starlark.List) func(int) {
			own := t.enter()
			own.function, own.slots = nil, append(unshared(len(f.slots)), f.slots...)
			own.slots[r.collected.slot] = Unbox(outcomes)
			return func(i int) { r.round(own, i, lanes) }
		},
	})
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
