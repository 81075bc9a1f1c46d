package eval

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
	table "litreport/internal/frame"
)

// A loop such as `for i, x in enumerate(xs)`, `for x, y in zip(xs, ys)` or `for k, v in d.items()` takes each tuple apart at once.
// So it goes through the sequences abreast, and makes no tuples.

// abreast returns what runs the rounds of such a loop, or nil for any other.
func (c *compiler) abreast(l *loop, variables, x syntax.Expr) expression {
	names, isTuple := unparenthesised(variables).(*syntax.TupleExpr)
	call, isCall := x.(*syntax.CallExpr)
	if !isTuple || !isCall || !areAllPositional(call.Args) {
		return nil
	}
	if dict, ok := receiverOf(call, "items"); ok && len(names.List) == 2 {
		return c.overItems(l, dict, call)
	}
	counts := c.namesBuiltin(call.Fn, "enumerate") && len(call.Args) == 1 && len(names.List) == 2
	if !counts && (!c.namesBuiltin(call.Fn, "zip") || len(call.Args) != len(names.List) || len(call.Args) == 0) {
		return nil
	}
	callee, arguments := c.operand(call.Fn), c.operands(call.Args)
	return func(f *frame) Value {
		t, base := f.thread, len(f.thread.pending)
		f.push(arguments)
		lanes, n, rows := t.lanesOf(t.pending[base:])
		if lanes == nil {
			tuples := f.call(&call.Lparen, callee.in(f), t.pending[base:], nil)
			t.popTo(base)
			return l.run(f, tuples.Box())
		}
		t.popTo(base)
		if counts {
			lanes, rows = []lane{func(i int) Value { return Int(int64(i)) }, lanes[0]}, nil
		}
		if l.begin != nil {
			l.begin(f, n, rows)
		}
		if len(lanes) > 1 && l.shared.mayShare(f, n) {
			l.shared.inTurn(f, n, lanes)
			return onward
		}
		for i := range n {
			l.fill(f, i, lanes)
			if ended := l.body.run(f); ended.endsLoop() {
				return ended
			}
		}
		return onward
	}
}

func (l *loop) fill(f *frame, i int, lanes []lane) {
	for j, next := range lanes {
		f.slots[l.variables.slots[j].slot] = next(i)
	}
}

// receiverOf returns the x.name of a call x.name().
func receiverOf(e syntax.Expr, name string) (*syntax.DotExpr, bool) {
	call, ok := unparenthesised(e).(*syntax.CallExpr)
	if !ok || len(call.Args) > 0 {
		return nil, false
	}
	dot, ok := call.Fn.(*syntax.DotExpr)
	return dot, ok && dot.Name.Name == name
}

// overItems runs `for key, v in x.items()`, through the entries that x has at the start.
func (c *compiler) overItems(l *loop, dot *syntax.DotExpr, call *syntax.CallExpr) expression {
	x := c.operand(dot.X)
	items := methodCall(dot, x, c.arguments(call))
	return func(f *frame) Value {
		dict, ok := x.in(f).boxed.(*value.Dict)
		if !ok {
			return l.run(f, items(f).Box())
		}
		keys, values := dict.Keys(), dict.Values()
		if l.begin != nil {
			l.begin(f, len(keys), nil)
		}
		for i, key := range keys {
			f.slots[l.variables.slots[0].slot], f.slots[l.variables.slots[1].slot] = Unbox(key), Unbox(values[i])
			if ended := l.body.run(f); ended.endsLoop() {
				return ended
			}
		}
		return onward
	}
}

// A lane gives the elements that a sequence had when the loop began.
type lane func(i int) Value

// lanesOf also returns the shortest length, and the rows that the sequences share. It declines with no lanes.
func (t *Thread) lanesOf(sequences []Value) (lanes []lane, n int, rows *table.Rows) {
	n = math.MaxInt
	for _, sequence := range sequences {
		var err error
		rows, err = table.Pair(rows, value.RowsOf(sequence.boxed))
		next, length := t.laneOf(sequence.boxed)
		if err != nil || next == nil {
			return nil, 0, nil
		}
		lanes, n = append(lanes, next), min(n, length)
	}
	return lanes, n, rows
}

// laneOf also returns the length. It declines with nil.
func (t *Thread) laneOf(sequence starlark.Value) (lane, int) {
	if value.Current(sequence) != nil {
		return nil, 0
	}
	var elements []starlark.Value
	switch sequence := sequence.(type) {
	case *value.Vector:
		vector := sequence.Copy()
		return func(i int) Value { return elementOf(vector, i) }, vector.Len()
	case *value.Texts:
		return indexing(sequence.Boxed())
	case *value.Dates:
		return indexing(sequence)
	case starlark.String:
		return indexing(t.Texts.Letters(sequence))
	case *starlark.List, starlark.Tuple:
		elements = value.ElementsOf(sequence.(starlark.Indexable))
	case starlark.Iterable:
		switch sequence.Type() {
		case "range":
			return indexing(sequence.(starlark.Indexable))
		case "string.codepoints":
			elements, _ = elementsOf(sequence, math.MaxInt)
		}
	}
	if len(elements) == 0 || !value.IsScalar(elements[0]) && value.RowsOf(elements[0]) != nil { // zip looks at the rows of columns in a list
		return nil, 0
	}
	return func(i int) Value { return Unbox(elements[i]) }, len(elements)
}

func indexing(sequence starlark.Indexable) (lane, int) {
	return func(i int) Value { return Unbox(sequence.Index(i)) }, sequence.Len()
}
