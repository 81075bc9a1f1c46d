package eval

import (
	"fmt"
	"math/big"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// into emits what puts the value of e in to, which only the last instruction to run writes. So e may read it.
func (c *compiler) into(to operand, e syntax.Expr) {
	defer func(used int) { c.used = used }(c.used)
	e = unparenthesised(e)
	if x, ok := c.ready(e); ok {
		c.put(to, moving(x))
		return
	}
	binary, _ := e.(*syntax.BinaryExpr)
	unary, _ := e.(*syntax.UnaryExpr)
	choice, _ := e.(*syntax.CondExpr)
	switch {
	case choice != nil:
		c.choice(to, choice)
	case unary != nil && unary.Op == syntax.NOT:
		c.negation(to, unary)
	case binary != nil && (binary.Op == syntax.AND || binary.Op == syntax.OR):
		c.shortCircuit(to, binary)
	case IsComparison(e):
		c.comparison(to, binary, false)
	default:
		c.put(to, c.operation(e))
	}
}

// operation emits the operands of an expression that has no branches, and returns the instruction that completes it.
func (c *compiler) operation(e syntax.Expr) instruction {
	switch e := e.(type) {
	case *syntax.UnaryExpr:
		return c.unary(e, false)
	case *syntax.BinaryExpr:
		if e.Op == syntax.IN || e.Op == syntax.NOT_IN {
			return computing(c.membership(e))
		}
		return c.arithmetic(e, false)
	case *syntax.TupleExpr:
		elements := c.operands(e.List)
		return computing(func(f *frame) Value { return Value{kind: other, boxed: f.boxed(elements)} })
	case *syntax.ListExpr:
		elements := c.operands(e.List)
		return computing(func(f *frame) Value { return Value{kind: other, boxed: starlark.NewList(f.boxed(elements))} })
	case *syntax.DictExpr:
		return computing(c.dict(e))
	case *syntax.Comprehension:
		return c.comprehension(e)
	case *syntax.IndexExpr:
		return c.index(e)
	case *syntax.SliceExpr:
		return computing(c.slice(e, c.operand))
	case *syntax.DotExpr:
		if scaled, ok := c.rowByRow(e); ok {
			return computing(scaled)
		}
		x := c.operand(e.X)
		return computing(func(f *frame) Value { return f.attribute(e, x.in(f)) })
	case *syntax.CallExpr:
		if b := c.stepper(e); b != nil {
			return c.step(e, b, false)
		}
		return c.callInstruction(e)
	case *syntax.LambdaExpr:
		return computing(c.function(e.Function.(*resolve.Function)))
	}
	panic(fmt.Sprintf("unknown expression %T", e))
}

func (f *frame) boxed(operands []operand) starlark.Tuple {
	values := make(starlark.Tuple, len(operands))
	for i := range operands {
		values[i] = operands[i].in(f).Box()
	}
	return values
}

func literal(e *syntax.Literal) starlark.Value {
	switch v := e.Value.(type) {
	case int64:
		return starlark.MakeInt64(v)
	case *big.Int:
		return starlark.MakeBigInt(v)
	case float64:
		return starlark.Float(v)
	}
	if e.Token == syntax.BYTES {
		return starlark.Bytes(e.Value.(string))
	}
	return starlark.String(e.Value.(string))
}

func (c *compiler) dict(e *syntax.DictExpr) expression {
	entries := make([]entry, len(e.List))
	for i, pair := range e.List {
		entries[i] = c.entry(pair.(*syntax.DictEntry))
	}
	return func(f *frame) Value {
		dict := value.NewDict(len(entries))
		for i := range entries {
			key := entries[i].addTo(f, dict)
			if dict.Len() == i {
				f.failf(entries[i].at, "duplicate key: %v", key)
			}
		}
		return Unbox(dict)
	}
}

// An entry is the `key: value` of a dict.
type entry struct {
	key, value operand
	at         *syntax.Position
}

func (c *compiler) entry(e *syntax.DictEntry) entry {
	return entry{c.operand(e.Key), c.operand(e.Value), &e.Colon}
}

func (e *entry) addTo(f *frame, dict *value.Dict) (key starlark.Value) {
	key = e.key.in(f).Box()
	f.check(e.at, dict.SetKey(key, e.value.in(f).Box()))
	return key
}

func unparenthesised(e syntax.Expr) syntax.Expr {
	if paren, ok := e.(*syntax.ParenExpr); ok {
		return unparenthesised(paren.X)
	}
	return e
}
