package eval

import (
	"fmt"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

func (c *compiler) statement(s syntax.Stmt) {
	defer func(used int) { c.used = used }(c.used)
	switch s := s.(type) {
	case *syntax.ExprStmt:
		c.drop(s.X)
	case *syntax.AssignStmt:
		if s.Op == syntax.EQ {
			c.assignment(s)
		} else {
			c.update(s)
		}
	case *syntax.DefStmt:
		c.put(c.operand(s.Name), computing(c.function(s.Function.(*resolve.Function))))
	case *syntax.IfStmt:
		c.branch(s)
	case *syntax.ForStmt:
		c.noteKept(s.Vars, s.Body)
		c.loop(&loop{at: &s.For}, s.Vars, s.X, func() { c.block(s.Body) })
	case *syntax.WhileStmt:
		c.noteKept(nil, s.Body)
		c.while(s)
	case *syntax.BranchStmt:
		switch s.Token {
		case syntax.BREAK:
			c.emit(instruction{op: opBreak})
		case syntax.CONTINUE:
			c.emit(c.end)
		}
	case *syntax.ReturnStmt:
		c.giveResult(s.Result)
	case *syntax.LoadStmt:
		c.perform(c.load(s))
	default:
		panic(fmt.Sprintf("unknown statement %T", s))
	}
}

func (c *compiler) block(list []syntax.Stmt) {
	for _, s := range list {
		c.statement(s)
	}
}

// drop emits an expression whose value nothing takes.
func (c *compiler) drop(e syntax.Expr) {
	x, at := c.operand(e), syntax.Start(e)
	c.emit(instruction{op: opDrop, x: x.slot, general: func(f *frame) Value {
		if v := x.in(f); v.kind == other {
			f.check(&at, f.thread.Host.KeepChecks(v.boxed))
		}
		return none
	}})
}

func (c *compiler) branch(s *syntax.IfStmt) {
	otherwise := c.condition(s.Cond, false, &s.If)
	if len(s.False) > 0 {
		c.either(otherwise, func() { c.block(s.True) }, func() { c.block(s.False) })
		return
	}
	c.block(s.True)
	c.land(otherwise)
}

func (c *compiler) load(s *syntax.LoadStmt) expression {
	variables := make([]operand, len(s.To))
	for i, name := range s.To {
		variables[i] = c.operand(name)
	}
	return func(f *frame) Value {
		thread := &f.thread.Starlark
		if thread.Load == nil {
			f.failf(&s.Load, "load not implemented by this application")
		}
		loaded, err := thread.Load(thread, s.ModuleName())
		if err != nil {
			f.failf(&s.Load, "cannot load %s: %w", s.ModuleName(), err)
		}
		for i, from := range s.From {
			if !loaded.Has(from.Name) {
				f.failf(&s.Load, "load: name %s not found in module %s", from.Name, s.ModuleName())
			}
			f.slots[variables[i].slot] = Unbox(loaded[from.Name])
		}
		return none
	}
}
