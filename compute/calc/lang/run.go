package lang

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/eval"
	"litreport/compute/calc/value"
)

// Run runs the unit, given the names that it finds defined. It returns the values that it bound, even after an error,
// and that of its closing expression, if it has one. It is not safe for concurrent use.
func (u *Unit) Run(t *eval.Thread, defined starlark.StringDict) (bound starlark.StringDict, last starlark.Value, err error) {
	// A name that the cell both reads and binds starts with its earlier value, so x = x + 1 works as in a notebook.
	var inherited []string
	for _, read := range u.Reads {
		if u.Binds[read.Name] != nil && defined.Has(read.Name) {
			inherited = append(inherited, read.Name)
		}
	}
	isInherited := func(name string) bool { return slices.Contains(inherited, name) }
	if err := resolve.REPLChunk(u.file, isInherited, defined.Has, starlark.Universe.Has); err != nil {
		return nil, nil, err
	}
	module := eval.NewModule(u.file, defined)
	for _, name := range inherited {
		earlier := defined[name]
		if u.updated[name] {
			if earlier, err = value.Thawed(earlier); err != nil {
				return nil, nil, err
			}
		}
		module.Set(name, earlier)
	}
	last, err = u.runSteps(t, module)
	return module.Globals(), last, err
}

// runSteps announces each top-level statement before it runs.
// So the engine can tell which values a cancellation or an inexact fit has touched.
func (u *Unit) runSteps(t *eval.Thread, module *eval.Module) (last starlark.Value, err error) {
	functions := map[string][]string{}
	for i, stmt := range u.file.Stmts {
		if load, ok := stmt.(*syntax.LoadStmt); ok {
			for j, from := range load.From {
				t.Host.BeginStep([]string{from.Name}, []string{load.To[j].Name})
			}
		} else if closing, ok := stmt.(*syntax.ExprStmt); ok && i == len(u.file.Stmts)-1 {
			t.Host.BeginStep(withCaptures(namesRead(stmt), functions), nil)
			return module.Evaluate(t, closing.X)
		} else {
			t.Host.BeginStep(namesOfStep(stmt, functions))
		}
		if err := module.Execute(t, stmt); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
