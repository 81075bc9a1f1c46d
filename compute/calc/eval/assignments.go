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
		return inParallel(m.targets(left.List, &s.OpPos), m.expressions(right.List))
	}
	assign, x := m.target(s.LHS, &s.OpPos), m.expression(s.RHS)
	return func(f *frame) flow {
		assign(f, x(f))
		return onward
	}
}

// inParallel is a, b = x, y without the tuple.
func inParallel(targets []target, values []expression) statement {
	return func(f *frame) flow {
		base := len(f.thread.operands)
		f.push(values)
		f.assignFrom(base, targets)
		return onward
	}
}

// assignFrom moves the operands from base on to the targets.
func (f *frame) assignFrom(base int, targets []target) {
	for i, assign := range targets {
		assign(f, f.thread.operands[base+i])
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
		x := m.expression(e.X)
		if isPair(e.Y) {
			indices := m.expressions(e.Y.(*syntax.TupleExpr).List)
			return func(f *frame, v Value) { f.setEntry(&e.Lbrack, x(f), indices[0](f), indices[1](f), v) }
		}
		key := m.expression(e.Y)
		return func(f *frame, v Value) { f.setElement(&e.Lbrack, x(f), key(f), v) }
	case *syntax.DotExpr:
		x := m.expression(e.X)
		return func(f *frame, _ Value) { f.refuseField(e, x(f)) }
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
		base := len(f.thread.operands)
		if !f.thread.pushElements(v, len(targets)+1) {
			f.failf(at, "got %s in sequence assignment", v.Box().Type())
		}
		switch n := len(f.thread.operands) - base; {
		case n > len(targets):
			f.failf(at, "too many values to unpack (got %d, want %d)", starlark.Len(v.boxed), len(targets))
		case n < len(targets):
			f.failf(at, "too few values to unpack (got %d, want %d)", n, len(targets))
		}
		f.assignFrom(base, targets)
	}
}

// pushElements adds at most so many elements of v to the operands, and reports whether v is iterable.
func (t *Thread) pushElements(v Value, most int) bool {
	if tuple, ok := v.boxed.(starlark.Tuple); ok {
		for _, element := range tuple[:min(len(tuple), most)] {
			t.operands = append(t.operands, Unbox(element))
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
		t.operands = append(t.operands, Unbox(element))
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
	o, y := &operator{op: operatorOfUpdate[s.Op], at: &s.OpPos, inPlace: true}, m.expression(s.RHS)
	switch e := unparenthesised(s.LHS).(type) {
	case *syntax.Ident:
		return m.bind(e, o.compile(m.variable(e), y))
	case *syntax.IndexExpr:
		return m.updateElement(e, o, y)
	}
	return m.assignment(s) // which refuses a field
}

func (m *Module) updateElement(e *syntax.IndexExpr, o *operator, y expression) statement {
	x := m.expression(e.X)
	update := func(f *frame, container, key Value) {
		old := f.element(&e.Lbrack, container, key)
		if old.kind == other && value.HasSlice(key.boxed) {
			value.Detach(old.boxed)
		}
		f.setElement(o.at, container, key, o.apply(f, old, y(f)))
	}
	if !isPair(e.Y) {
		key := m.expression(e.Y)
		return func(f *frame) flow {
			update(f, x(f), key(f))
			return onward
		}
	}
	indices := m.expressions(e.Y.(*syntax.TupleExpr).List)
	return func(f *frame) flow {
		container, i, j := x(f), indices[0](f), indices[1](f)
		if entry, ok := entryOf(container, i, j); ok {
			f.setEntry(o.at, container, i, j, o.apply(f, Float(entry), y(f)))
		} else {
			update(f, container, pairOf(i, j))
		}
		return onward
	}
}
