package eval

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// A target is the compiled form of what stands left of an = or after a for.
type target func(*frame, Value)

func (m *Module) assignment(s *syntax.AssignStmt) statement {
	if name, ok := s.LHS.(*syntax.Ident); ok {
		return m.bind(name, m.expression(s.RHS))
	}
	left, leftIsTuple := s.LHS.(*syntax.TupleExpr)
	right, rightIsTuple := s.RHS.(*syntax.TupleExpr)
	if leftIsTuple && rightIsTuple && len(left.List) == len(right.List) {
		return inParallel(m.targets(left.List, &s.OpPos), m.operands(right.List))
	}
	assign, x := m.target(s.LHS, &s.OpPos), m.operand(s.RHS)
	return func(f *frame) flow {
		assign(f, x.in(f))
		return onward
	}
}

// inParallel is a, b = x, y without the tuple.
func inParallel(targets []target, values []*operand) statement {
	return func(f *frame) flow {
		base := len(f.thread.pending)
		f.push(values)
		f.assignFrom(base, targets)
		return onward
	}
}

// assignFrom moves the pending values from base on to the targets.
func (f *frame) assignFrom(base int, targets []target) {
	for i, assign := range targets {
		assign(f, f.thread.pending[base+i])
	}
	f.thread.popTo(base)
}

func (m *Module) target(e syntax.Expr, at *syntax.Position) target {
	switch e := unparenthesised(e).(type) {
	case *syntax.TupleExpr:
		return unpacking(m.targets(e.List, at), at)
	case *syntax.ListExpr:
		return unpacking(m.targets(e.List, at), at)
	case *syntax.IndexExpr:
		x := m.operand(e.X)
		if isPair(e.Y) {
			indices := m.operands(e.Y.(*syntax.TupleExpr).List)
			return func(f *frame, v Value) { f.setEntry(&e.Lbrack, x.in(f), indices[0].in(f), indices[1].in(f), v) }
		}
		key := m.operand(e.Y)
		return func(f *frame, v Value) { f.setElement(&e.Lbrack, x.in(f), key.in(f), v) }
	case *syntax.DotExpr:
		x := m.operand(e.X)
		return func(f *frame, _ Value) { f.refuseField(e, x.in(f)) }
	default:
		return m.variableTarget(e.(*syntax.Ident))
	}
}

func (m *Module) targets(list []syntax.Expr, at *syntax.Position) []target {
	targets := make([]target, len(list))
	for i, e := range list {
		targets[i] = m.target(e, at)
	}
	return targets
}

// refuseField fails, since no value has a field that can be assigned.
func (f *frame) refuseField(e *syntax.DotExpr, x Value) {
	f.failf(&e.Dot, "can't assign to .%s field of %s", e.Name.Name, x.Box().Type())
}

func unpacking(targets []target, at *syntax.Position) target {
	return func(f *frame, v Value) {
		base := len(f.thread.pending)
		if !f.thread.pushElements(v, len(targets)+1) {
			f.failf(at, "got %s in sequence assignment", v.Box().Type())
		}
		switch n := len(f.thread.pending) - base; {
		case n > len(targets):
			f.failf(at, "too many values to unpack (got %d, want %d)", starlark.Len(v.boxed), len(targets))
		case n < len(targets):
			f.failf(at, "too few values to unpack (got %d, want %d)", n, len(targets))
		}
		f.assignFrom(base, targets)
	}
}

// pushElements adds at most so many elements of v to the pending values, and reports whether v is iterable.
func (t *Thread) pushElements(v Value, most int) bool {
	if tuple, ok := v.boxed.(starlark.Tuple); ok {
		for _, element := range tuple[:min(len(tuple), most)] {
			t.pending = append(t.pending, Unbox(element))
		}
		return true
	}
	iterator := starlark.Iterate(v.Box())
	if iterator == nil {
		return false
	}
	defer iterator.Done()
	var element starlark.Value
	for n := 0; n < most && iterator.Next(&element); n++ {
		t.pending = append(t.pending, Unbox(element))
	}
	return true
}

var operatorOfUpdate = map[syntax.Token]syntax.Token{
	syntax.PLUS_EQ: syntax.PLUS, syntax.MINUS_EQ: syntax.MINUS, syntax.STAR_EQ: syntax.STAR, syntax.SLASH_EQ: syntax.SLASH,
	syntax.SLASHSLASH_EQ: syntax.SLASHSLASH, syntax.PERCENT_EQ: syntax.PERCENT, syntax.AMP_EQ: syntax.AMP, syntax.PIPE_EQ: syntax.PIPE,
	syntax.LTLT_EQ: syntax.LTLT, syntax.GTGT_EQ: syntax.GTGT, Power: Power, Product: Product,
}

// update compiles x += y and the like, which evaluate the parts of x once.
func (m *Module) update(s *syntax.AssignStmt) statement {
	o, y := &operator{op: operatorOfUpdate[s.Op], at: &s.OpPos, inPlace: true}, m.operand(s.RHS)
	switch e := unparenthesised(s.LHS).(type) {
	case *syntax.Ident:
		return m.bind(e, o.compile(m.operand(e), y))
	case *syntax.IndexExpr:
		return m.updateElement(e, o, y)
	}
	return m.assignment(s) // which refuses a field
}

func (m *Module) updateElement(e *syntax.IndexExpr, o *operator, y *operand) statement {
	x := m.operand(e.X)
	update := func(f *frame, container, key Value) {
		old := f.element(&e.Lbrack, container, key)
		if old.kind == other && value.HasSlice(key.boxed) {
			value.Detach(old.boxed)
		}
		f.setElement(o.at, container, key, o.apply(f, old, y.in(f)))
	}
	if !isPair(e.Y) {
		key := m.operand(e.Y)
		return func(f *frame) flow {
			update(f, x.in(f), key.in(f))
			return onward
		}
	}
	indices := m.operands(e.Y.(*syntax.TupleExpr).List)
	return func(f *frame) flow {
		container, i, j := x.in(f), indices[0].in(f), indices[1].in(f)
		if entry, ok := entryOf(container, i, j); ok {
			f.setEntry(o.at, container, i, j, o.apply(f, Float(entry), y.in(f)))
		} else {
			update(f, container, pairOf(i, j))
		}
		return onward
	}
}
