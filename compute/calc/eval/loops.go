package eval

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// ends reports whether a loop ends after a round that went this way.
func (next flow) ends() bool { return next == breaking || next == returning }

// afterLoop returns where to go after the loop that next ended.
func (next flow) afterLoop() flow {
	if next == returning {
		return returning
	}
	return onward
}

func (m *Module) while(s *syntax.WhileStmt) statement {
	holds, body := m.condition(s.Cond, &s.While), m.block(s.Body)
	return func(f *frame) flow {
		for holds(f) {
			if next := body(f); next.ends() {
				return next.afterLoop()
			}
		}
		return onward
	}
}

// A loop is a for statement, or the for clause of a comprehension.
type loop struct {
	at     *syntax.Position
	assign target
	body   statement
}

func (m *Module) loop(at *syntax.Position, variables syntax.Expr, x expression, body statement) statement {
	l := &loop{at, m.target(variables, at), body}
	return func(f *frame) flow {
		sequence := x(f).Box()
		f.check(at, value.Current(sequence))
		if vector, ok := sequence.(*value.Vector); ok {
			return l.overVector(f, vector)
		}
		if sequence.Type() == "range" {
			return l.overRange(f, sequence.(starlark.Indexable))
		}
		return l.over(f, f.thread.Texts.Indexed(sequence))
	}
}

func (l *loop) over(f *frame, sequence starlark.Value) flow {
	iterator := starlark.Iterate(sequence)
	if iterator == nil {
		f.failf(l.at, "%s value is not iterable", sequence.Type())
	}
	defer iterator.Done()
	var element starlark.Value
	for iterator.Next(&element) {
		l.assign(f, Unbox(element))
		if next := l.body(f); next.ends() {
			return next.afterLoop()
		}
	}
	return onward
}

func (l *loop) overRange(f *frame, numbers starlark.Indexable) flow {
	count := numbers.Len()
	var n, step int64
	if count > 0 {
		n = Unbox(numbers.Index(0)).int()
	}
	if count > 1 {
		step = Unbox(numbers.Index(1)).int() - n
	}
	for range count {
		l.assign(f, Int(n))
		if next := l.body(f); next.ends() {
			return next.afterLoop()
		}
		n += step
	}
	return onward
}

func (l *loop) overVector(f *frame, vector *value.Vector) flow {
	for i := range vector.Len() {
		if x, ok := vector.FloatAt(int64(i)); ok {
			l.assign(f, Float(x))
		} else {
			l.assign(f, Unbox(vector.Index(i)))
		}
		if next := l.body(f); next.ends() {
			return next.afterLoop()
		}
	}
	return onward
}

// comprehension compiles its clauses as nested statements, which add to a list or a dict on top of the pending values.
func (m *Module) comprehension(e *syntax.Comprehension) expression {
	run := m.collect(e)
	for _, clause := range slices.Backward(e.Clauses) {
		switch clause := clause.(type) {
		case *syntax.ForClause:
			sequence := m.expression(clause.X)
			if len(e.Clauses) == 1 {
				sequence = handingOnRows(sequence)
			}
			run = m.loop(&clause.For, clause.Vars, sequence, run)
		case *syntax.IfClause:
			run = onlyIf(m.condition(clause.Cond, &clause.If), run, nil)
		}
	}
	return func(f *frame) Value {
		var collected starlark.Value
		if e.Curly {
			collected = new(starlark.Dict)
		} else {
			collected = starlark.NewList(make([]starlark.Value, 0, 4))
		}
		t, base := f.thread, len(f.thread.pending)
		t.pending = append(t.pending, Unbox(collected))
		run(f)
		t.popTo(base)
		if e.Curly {
			f.check(&e.Lbrack, value.DistinctKeys(collected))
		}
		return Unbox(collected)
	}
}

// handingOnRows gives the list that is being collected the rows of the sequence that it goes through.
func handingOnRows(sequence expression) expression {
	return func(f *frame) Value {
		v, t := sequence(f), f.thread
		t.Lists.Note(t.pending[len(t.pending)-1].boxed, t.Lists.Of(v.Box()))
		return v
	}
}

// collect compiles the body of a comprehension.
func (m *Module) collect(e *syntax.Comprehension) statement {
	collected := func(f *frame) starlark.Value { return f.thread.pending[len(f.thread.pending)-1].boxed }
	if e.Curly {
		entry := m.entry(e.Body.(*syntax.DictEntry))
		return func(f *frame) flow {
			entry.addTo(f, collected(f).(*starlark.Dict))
			return onward
		}
	}
	element := m.expression(e.Body)
	return func(f *frame) flow {
		f.check(&e.Lbrack, collected(f).(*starlark.List).Append(element(f).Box()))
		return onward
	}
}
