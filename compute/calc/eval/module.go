// Package eval runs the cell language. It compiles a resolved syntax tree to a list of instructions, one for each operation, which
// hand each other numbers in the slots of a frame without boxing them.
//
// Each instruction has a general way, which is a Go closure, and many have a short way for common cases. The general way
// defines the answer and words every error; a short way gives the same answer or declines.
// Some functions that make a closure are marked noinline, since Go inlines nothing in the closure of an inlined function.
//
// An error unwinds the calls as a panic, which never leaves the package.
package eval

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Starlark's tree has no ** between operands, no @, and no slice within an index. Tokens that are free stand for them.
const (
	// Power and Product are the Op of a BinaryExpr, or of the AssignStmt for **= and @=.
	Power   = syntax.STARSTAR
	Product = syntax.CIRCUMFLEX
	// Axis is the Token of a Literal that is the X of a SliceExpr, as for the 1:3 of m[1:3, 0].
	Axis = syntax.COLON
)

// A Module holds the variables of one run of a file, and compiles its statements.
type Module struct {
	predeclared starlark.StringDict
	resolved    *resolve.Module
	// slots holds the globals, then the variables of comprehensions outside any function, then what a running statement needs.
	slots []Value
	// inFunctions marks the globals that a function names.
	inFunctions []bool
	// updatesOfKept are the statements such as x += y in a loop that keeps x.
	updatesOfKept map[*syntax.AssignStmt]bool
}

// NewModule prepares to run a resolved file, whose predeclared names have the given values.
func NewModule(file *syntax.File, predeclared starlark.StringDict) *Module {
	resolved := file.Module.(*resolve.Module)
	return &Module{
		predeclared: predeclared, resolved: resolved,
		slots:         make([]Value, max(1, len(resolved.Globals)+len(resolved.Locals))),
		inFunctions:   make([]bool, len(resolved.Globals)),
		updatesOfKept: map[*syntax.AssignStmt]bool{},
	}
}

// Set gives a value to the global of that name.
func (m *Module) Set(name string, v starlark.Value) {
	for i, global := range m.resolved.Globals {
		if global.First.Name == name {
			m.slots[i] = Unbox(v)
		}
	}
}

// Globals returns those that have a value.
func (m *Module) Globals() starlark.StringDict {
	bound := starlark.StringDict{}
	for i, global := range m.resolved.Globals {
		if m.slots[i].kind != unset {
			bound[global.First.Name] = m.slots[i].Box()
		}
	}
	return bound
}

// Execute runs one of the file's top-level statements.
func (m *Module) Execute(t *Thread, s syntax.Stmt) error {
	_, err := m.atTop(t, func(c *compiler) { c.statement(s) })
	return err
}

// Evaluate returns the value of one of the file's top-level expressions.
func (m *Module) Evaluate(t *Thread, e syntax.Expr) (starlark.Value, error) {
	return m.atTop(t, func(c *compiler) { c.give(c.operand(e)) })
}

// atTop runs what write emits, in the module's own slots.
func (m *Module) atTop(t *Thread, write func(*compiler)) (_ starlark.Value, err error) {
	variables := len(m.slots)
	for i, v := range m.slots {
		m.slots[i] = v.released() // this statement knows nothing of how the others use it
	}
	c := &compiler{Module: m, thread: t, layout: layout{initial: m.slots}, isTop: true}
	body := c.program(instruction{op: opEnd}, func() { write(c) })
	m.slots = c.initial
	defer func() { m.slots = slices.Delete(m.slots, variables, len(m.slots)) }()

	defer t.catch(t.depth, len(t.pending), &err)
	f := t.enter()
	f.slots, f.function = m.slots, nil
	return body.run(f).Box(), nil
}
