package eval

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
	table "litreport/internal/frame"
)

func (c *compiler) while(s *syntax.WhileStmt) {
	body := c.program(instruction{op: opJump}, func() {
		done := c.condition(s.Cond, false, &s.While)
		c.block(s.Body)
		c.emit(c.end)
		c.land(done)
		c.emit(instruction{op: opBreak})
	})
	c.emit(instruction{op: opLoop, general: body.run})
}

// A loop is a for statement, or the for clause of a comprehension.
type loop struct {
	at        *syntax.Position
	variables *target
	body      program
	// Over a range, the body counts by itself: by step, until it has reached last. Otherwise counter is unset.
	counter, step, last operand
	// begin, unless it is nil, is told how many rounds there will be, and which rows they stand for.
	begin func(f *frame, rounds int, rows *table.Rows)
	// mapped, unless it is nil, is the list to which each round adds what a formula makes of the variable.
	mapped *operand
	// shared, unless it is nil, may run the rounds on several processors.
	shared *rounds
}

// loop completes l as `for variables in x`, and emits it.
func (c *compiler) loop(l *loop, variables, x syntax.Expr, body func()) {
	rounds := c.abreast(l, variables, x)
	if rounds == nil {
		sequence := c.operand(x)
		rounds = func(f *frame) Value { return l.run(f, sequence.in(f).Box()) }
	}
	l.variables = c.target(variables, l.at)
	l.counter, l.step, l.last = c.temporary(), c.temporary(), c.temporary()
	count := instruction{op: opCount, x: l.counter.slot, y: l.last.slot, step: l.step.slot}
	if !l.variables.unpacks {
		count.to = l.variables.slots[0].slot
	}
	l.body = c.program(count, func() {
		c.passOn(l.variables)
		body()
	})
	c.emit(instruction{op: opLoop, general: func(f *frame) Value {
		f.slots[l.counter.slot] = Value{}
		return rounds(f)
	}})
}

func (l *loop) run(f *frame, sequence starlark.Value) Value {
	f.check(l.at, value.Current(sequence))
	if l.begin != nil {
		l.begin(f, max(0, starlark.Len(sequence)), f.thread.Lists.Of(sequence))
	}
	if l.shared.mayShare(f, starlark.Len(sequence)) && l.shared.over(f, sequence) {
		return onward
	}
	switch sequence := sequence.(type) {
	case *value.Vector:
		return l.overVector(f, sequence)
	case *starlark.List:
		return l.overList(f, sequence)
	case starlark.Tuple:
		return l.overTuple(f, sequence)
	case *value.Texts:
		if l.mapped != nil && sequence.Repeats() {
			return l.overDistinct(f, sequence)
		}
	}
	if sequence.Type() == "range" && !l.variables.unpacks {
		return l.overRange(f, sequence.(starlark.Indexable))
	}
	return l.over(f, f.thread.Texts.Indexed(sequence))
}

func (l *loop) overList(f *frame, list *starlark.List) Value {
	iterator := list.Iterate() // which keeps the list from being changed
	defer iterator.Done()
	for i := range list.Len() {
		l.variables.take(f, Unbox(list.Index(i)))
		if ended := l.body.run(f); ended.endsLoop() {
			return ended
		}
	}
	return onward
}

func (l *loop) overTuple(f *frame, tuple starlark.Tuple) Value {
	for _, element := range tuple {
		l.variables.take(f, Unbox(element))
		if ended := l.body.run(f); ended.endsLoop() {
			return ended
		}
	}
	return onward
}

func (l *loop) over(f *frame, sequence starlark.Value) Value {
	iterator := starlark.Iterate(sequence)
	if iterator == nil {
		f.failf(l.at, "%s value is not iterable", sequence.Type())
	}
	defer iterator.Done()
	var element starlark.Value
	for iterator.Next(&element) {
		l.variables.take(f, Unbox(element))
		if ended := l.body.run(f); ended.endsLoop() {
			return ended
		}
	}
	return onward
}

func (l *loop) overRange(f *frame, numbers starlark.Indexable) Value {
	count := numbers.Len()
	if count == 0 {
		return onward
	}
	first, second := Unbox(numbers.Index(0)), Unbox(numbers.Index(min(1, count-1)))
	f.slots[l.counter.slot], f.slots[l.last.slot] = first, Unbox(numbers.Index(count-1))
	f.slots[l.step.slot] = Int(second.int() - first.int())
	l.variables.take(f, first)
	return l.body.run(f)
}

func (l *loop) overVector(f *frame, vector *value.Vector) Value {
	for i := range vector.Len() {
		l.variables.take(f, elementOf(vector, i))
		if ended := l.body.run(f); ended.endsLoop() {
			return ended
		}
	}
	return onward
}

func elementOf(vector *value.Vector, i int) Value {
	if x, ok := vector.FloatAt(int64(i)); ok {
		return Float(x)
	}
	return Unbox(vector.Index(i))
}
