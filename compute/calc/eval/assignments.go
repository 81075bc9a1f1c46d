package eval

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

func (c *compiler) assignment(s *syntax.AssignStmt) {
	if name, ok := s.LHS.(*syntax.Ident); ok {
		c.assignVariable(name, s.RHS)
		return
	}
	left, leftIsTuple := s.LHS.(*syntax.TupleExpr)
	if call, ok := s.RHS.(*syntax.CallExpr); ok && leftIsTuple {
		c.takeResults(c.target(left, &s.OpPos), call)
		return
	}
	right, rightIsTuple := s.RHS.(*syntax.TupleExpr)
	if !leftIsTuple || !rightIsTuple || len(left.List) != len(right.List) {
		c.assign(s.LHS, c.operand(s.RHS), &s.OpPos)
		return
	}
	// a, b = x, y needs no tuple.
	values := make([]operand, len(right.List))
	for i, e := range right.List {
		values[i] = c.fresh(e)
	}
	for i, e := range left.List {
		c.assign(e, values[i], &s.OpPos)
	}
}

// assign emits e = v.
func (c *compiler) assign(e syntax.Expr, v operand, at *syntax.Position) {
	switch e := unparenthesised(e).(type) {
	case *syntax.Ident:
		c.put(c.variable(e), moving(v))
	case *syntax.IndexExpr:
		c.store(c.subscript(e), v, &e.Lbrack)
	case *syntax.DotExpr: // no value has a field that can be assigned
		x := c.operand(e.X)
		c.perform(func(f *frame) Value {
			f.failf(&e.Dot, "can't assign to .%s field of %s", e.Name.Name, x.in(f).Box().Type())
			return none
		})
	default:
		t := c.target(e, at)
		c.perform(func(f *frame) Value {
			t.unpack(f, v.in(f))
			return none
		})
		c.passOn(t)
	}
}

// A target takes the value for what stands left of an = or after a for.
type target struct {
	at *syntax.Position
	// parts are the elements of a tuple or a list, or else the target alone.
	parts   []syntax.Expr
	unpacks bool
	// slots are the parts themselves if all are variables, and else temporaries.
	slots []operand
}

func (c *compiler) target(e syntax.Expr, at *syntax.Position) *target {
	t := &target{at: at, parts: []syntax.Expr{e}}
	switch e := unparenthesised(e).(type) {
	case *syntax.TupleExpr:
		t.parts, t.unpacks = e.List, true
	case *syntax.ListExpr:
		t.parts, t.unpacks = e.List, true
	}
	if t.isVariables() {
		t.slots = c.operands(t.parts)
		return t
	}
	for range t.parts {
		t.slots = append(t.slots, c.temporary())
	}
	return t
}

func (t *target) isVariables() bool {
	return !slices.ContainsFunc(t.parts, func(e syntax.Expr) bool {
		_, isName := e.(*syntax.Ident)
		return !isName
	})
}

// passOn emits what assigns the parts, once the slots are filled.
func (c *compiler) passOn(t *target) {
	if t.isVariables() {
		return
	}
	for i, part := range t.parts {
		c.assign(part, t.slots[i], t.at)
	}
}

func (t *target) take(f *frame, v Value) {
	if t.unpacks {
		t.unpack(f, v)
	} else {
		f.slots[t.slots[0].slot] = v
	}
}

func (t *target) unpack(f *frame, v Value) {
	if list, ok := v.boxed.(*starlark.List); ok && list.Len() == len(t.slots) {
		for i, to := range t.slots {
			f.slots[to.slot] = Unbox(list.Index(i))
		}
		return
	}
	elements, isTuple := v.boxed.(starlark.Tuple)
	if !isTuple {
		var ok bool
		if elements, ok = elementsOf(v.Box(), len(t.slots)+1); !ok {
			f.failf(t.at, "got %s in sequence assignment", v.Box().Type())
		}
	}
	switch {
	case len(elements) > len(t.slots):
		f.failf(t.at, "too many values to unpack (got %d, want %d)", starlark.Len(v.boxed), len(t.slots))
	case len(elements) < len(t.slots):
		f.failf(t.at, "too few values to unpack (got %d, want %d)", len(elements), len(t.slots))
	}
	for i, element := range elements {
		f.slots[t.slots[i].slot] = Unbox(element)
	}
}

// elementsOf returns at most so many elements of v, and reports whether v is iterable.
func elementsOf(v starlark.Value, most int) (starlark.Tuple, bool) {
	iterator := starlark.Iterate(v)
	if iterator == nil {
		return nil, false
	}
	defer iterator.Done()
	elements := make(starlark.Tuple, 0, min(most, max(0, starlark.Len(v))))
	var element starlark.Value
	for len(elements) < most && iterator.Next(&element) {
		elements = append(elements, element)
	}
	return elements, true
}

var operatorOfUpdate = map[syntax.Token]syntax.Token{
	syntax.PLUS_EQ: syntax.PLUS, syntax.MINUS_EQ: syntax.MINUS, syntax.STAR_EQ: syntax.STAR, syntax.SLASH_EQ: syntax.SLASH,
	syntax.SLASHSLASH_EQ: syntax.SLASHSLASH, syntax.PERCENT_EQ: syntax.PERCENT, syntax.AMP_EQ: syntax.AMP, syntax.PIPE_EQ: syntax.PIPE,
	syntax.LTLT_EQ: syntax.LTLT, syntax.GTGT_EQ: syntax.GTGT, Power: Power, Product: Product,
}

// update emits x += y and the like, which evaluate the parts of x once.
func (c *compiler) update(s *syntax.AssignStmt) {
	o := &operator{op: operatorOfUpdate[s.Op], at: &s.OpPos, inPlace: true}
	switch e := unparenthesised(s.LHS).(type) {
	case *syntax.Ident:
		x := c.variable(e)
		c.refuseKept(s, x)
		c.put(x, o.on(x, c.term(s.RHS)))
	case *syntax.IndexExpr:
		element, old := c.subscript(e), c.temporary()
		c.put(old, detached(element))
		c.put(old, o.on(old, c.term(s.RHS)))
		c.store(element, old, o.at)
	default:
		c.assignment(s) // which refuses a field
	}
}

// detached reads an element that is about to be updated. A section then becomes an array of its own.
func detached(s *subscript) instruction {
	in := s.reading()
	read := in.general
	in.general = func(f *frame) Value {
		old := read(f)
		if old.kind == other && value.HasSlice(s.key(f).boxed) {
			value.Detach(old.boxed)
		}
		return old
	}
	return in
}
