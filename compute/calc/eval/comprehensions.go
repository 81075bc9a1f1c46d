package eval

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
	table "litreport/internal/frame"
)

// comprehension emits its clauses as nested statements, which add to a list or a dict in a temporary.
func (c *compiler) comprehension(e *syntax.Comprehension) instruction {
	collected := c.temporary()
	var begin func(*frame, int, *table.Rows)
	switch {
	case e.Curly:
		c.put(collected, computing(func(*frame) Value { return Unbox(new(value.Dict)) }))
	case len(e.Clauses) > 1:
		c.put(collected, computing(func(f *frame) Value { return newList(f, 4, nil) }))
	default:
		begin = func(f *frame, length int, rows *table.Rows) { f.slots[collected.slot] = newList(f, length, rows) }
	}
	var nest func(clauses []syntax.Node)
	nest = func(clauses []syntax.Node) {
		if len(clauses) == 0 {
			c.collect(collected, e)
			return
		}
		switch clause := clauses[0].(type) {
		case *syntax.ForClause:
			l := &loop{at: &clause.For, begin: begin}
			if name, ok := clause.Vars.(*syntax.Ident); ok && begin != nil && c.isFormula(e.Body, name.Name) {
				l.mapped = &collected
			}
			if len(clauses) == len(e.Clauses) {
				l.shared = c.roundsOf(e, l, collected)
			}
			c.loop(l, clause.Vars, clause.X, func() { nest(clauses[1:]) })
		case *syntax.IfClause:
			skipped := c.condition(clause.Cond, false, &clause.If)
			nest(clauses[1:])
			c.land(skipped)
		}
	}
	nest(e.Clauses)
	return moving(collected)
}

// newList returns the list to be collected, which belongs to the rows that it will have an element for.
func newList(f *frame, length int, rows *table.Rows) Value {
	const most = 1 << 22 // a loop over a vast range may fail long before it would need more
	list := starlark.NewList(make([]starlark.Value, 0, min(length, most)))
	f.thread.Lists.Note(list, rows)
	return Value{kind: other, boxed: list}
}

// collect emits the body of a comprehension.
func (c *compiler) collect(collected operand, e *syntax.Comprehension) {
	if e.Curly {
		entry := c.entry(e.Body.(*syntax.DictEntry))
		c.perform(func(f *frame) Value {
			entry.addTo(f, collected.in(f).boxed.(*value.Dict))
			return none
		})
		return
	}
	element := c.operand(e.Body)
	c.put(c.temporary(), instruction{op: opAppend, x: collected.slot, y: element.slot, general: func(f *frame) Value {
		f.check(&e.Lbrack, collected.in(f).boxed.(*starlark.List).Append(element.in(f).Box()))
		return none
	}})
}
