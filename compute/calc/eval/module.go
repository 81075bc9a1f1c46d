// Package eval runs the cell language. It compiles each node of a resolved syntax tree to a Go closure, and the closures
// hand each other numbers without boxing them.
//
// Most operations have a short way for numbers and other common cases, and a general way for all else. The general way
// defines the answer and words every error; a short way gives the same answer or declines.
//
// An error unwinds the closures as a panic of type *Error, which never leaves the package.
package eval

import (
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
	globals     []Value
	// locals are the variables of the comprehensions outside any function.
	locals []Value
	// updatesOfKept are the statements such as x += y in a loop that keeps x.
	updatesOfKept map[*syntax.AssignStmt]bool
}

// NewModule prepares to run a resolved file, whose predeclared names have the given values.
func NewModule(file *syntax.File, predeclared starlark.StringDict) *Module {
	resolved := file.Module.(*resolve.Module)
	return &Module{
		predeclared: predeclared, resolved: resolved,
		globals: make([]Value, len(resolved.Globals)), locals: make([]Value, len(resolved.Locals)),
		updatesOfKept: map[*syntax.AssignStmt]bool{},
	}
}

// Set gives a value to the global of that name.
func (m *Module) Set(name string, v starlark.Value) {
	for i, global := range m.resolved.Globals {
		if global.First.Name == name {
			m.globals[i] = Unbox(v)
		}
	}
}

// Globals returns those that have a value.
func (m *Module) Globals() starlark.StringDict {
	bound := starlark.StringDict{}
	for i, global := range m.resolved.Globals {
		if m.globals[i].kind != unset {
			bound[global.First.Name] = m.globals[i].Box()
		}
	}
	return bound
}

// Execute runs one of the file's top-level statements.
func (m *Module) Execute(t *Thread, s syntax.Stmt) error {
	run := m.statement(s)
	return m.atTop(t, func(f *frame) { run(f) })
}

// Evaluate returns the value of one of the file's top-level expressions.
func (m *Module) Evaluate(t *Thread, e syntax.Expr) (v starlark.Value, err error) {
	evaluate := m.expression(e)
	err = m.atTop(t, func(f *frame) { v = evaluate(f).Box() })
	return v, err
}

func (m *Module) atTop(t *Thread, run func(*frame)) (err error) {
	defer t.catch(t.depth, len(t.pending), &err)
	f := t.enter()
	f.locals = m.locals
	run(f)
	return nil
}
