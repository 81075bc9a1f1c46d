package frames

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/theory/column"
)

// An arm is what one side of a condition gives in the groups that take it.
type arm struct {
	term
	takenBy []int
}

func (a arm) isWhole() bool {
	_, isInt := a.fixed.(starlark.Int)
	return isInt || a.column.Whole
}

// branch walks each side of a condition that some groups take, on those alone. It returns nothing if it declines the condition.
func branch[Code any](w *walk, condition syntax.Expr, run func(*walk, Code) term, yes, no Code) []arm {
	holds := w.expression(condition)
	if truth, ok := holds.fixed.(starlark.Bool); ok {
		holds = ofGroups(frame.Booleans(slices.Repeat([]column.Truth{column.TruthOf(bool(truth))}, w.groups.Count)).Column)
	}
	if holds.shape != byGroup || holds.column.Kind != column.Booleans || holds.column.FirstMissing() >= 0 {
		return nil
	}
	some, others := column.Trues(holds.column.Truths), column.Trues(column.Not(holds.column.Truths))
	switch {
	case len(others) == 0:
		return []arm{{run(w, yes), some}}
	case len(some) == 0:
		return []arm{{run(w, no), others}}
	}
	return []arm{{run(w.among(some), yes), some}, {run(w.among(others), no), others}}
}

// among returns the walk for some of the groups, which are listed in rising order.
func (w *walk) among(kept []int) *walk {
	numbers := slices.Repeat([]int32{-1}, w.groups.Count)
	for i, k := range kept {
		numbers[k] = int32(i)
	}
	// Terms that had the same groups must still have.
	rows, narrowed := map[*grouping][]int{}, map[*grouping]*grouping{}
	narrow := func(groups *grouping) *grouping {
		if narrowed[groups] == nil {
			left, of := make([]int, 0, len(groups.Of)), make([]int32, 0, len(groups.Of))
			for row, k := range groups.Of {
				if numbers[k] >= 0 {
					left, of = append(left, row), append(of, numbers[k])
				}
			}
			rows[groups], narrowed[groups] = left, newGrouping(frame.Groups{Of: of, Count: len(kept)})
		}
		return narrowed[groups]
	}
	some := &walk{Run: w.Run, fn: w.fn, input: w.input, groups: narrow(w.groups), locals: map[string]term{}}
	for name, x := range w.locals {
		switch x.shape {
		case byGroup:
			x.column = x.column.Take(kept)
		case byRow, frames:
			groups := narrow(x.groups)
			x = x.within(groups, rows[x.groups])
		default:
		}
		some.locals[name] = x
	}
	return some
}

// joined puts the single values of two arms back in the order of the groups.
func joined(arms []arm) term {
	switch len(arms) {
	case 0:
		return term{}
	case 1:
		return arms[0].term
	}
	parts, places := make([]column.Column, 2), make([]int, len(arms[0].takenBy)+len(arms[1].takenBy))
	for i, a := range arms {
		if a.shape == fixed {
			c, err := value.Broadcast(a.fixed, len(a.takenBy))
			if err != nil || c.Origin != nil || c.Offsets != nil || a.isWhole() != c.Whole || c.AllMissing() != (a.fixed == starlark.None) {
				return term{}
			}
			a.term = ofGroups(c.Column)
		} else if a.column.AllMissing() { // which would pass for None
			return term{}
		}
		if a.shape != byGroup {
			return term{}
		}
		parts[i] = a.column.Column
		for j, k := range a.takenBy {
			places[k] = i*len(arms[0].takenBy) + j
		}
	}
	both, err := column.Concat(parts...)
	if err != nil {
		return term{}
	}
	return ofGroups(both.Take(places))
}
