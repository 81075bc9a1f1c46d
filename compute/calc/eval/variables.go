package eval

import (
	"fmt"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// An outerVariable is a global or a variable of a function around this one. No code can change it while this function runs,
// so each call starts by copying it to a slot.
type outerVariable struct {
	isGlobal bool
	// index counts among the module's globals, or among the function's free variables.
	index, slot int
}

func (c *compiler) slotOf(b *resolve.Binding) int {
	isGlobal := b.Scope == resolve.Global
	switch {
	case isGlobal && c.isTop:
		return b.Index
	case c.isTop:
		return len(c.resolved.Globals) + b.Index
	case !isGlobal && b.Scope != resolve.Free:
		return b.Index
	}
	for _, v := range c.outer {
		if v.isGlobal == isGlobal && v.index == b.Index {
			return v.slot
		}
	}
	slot := c.addSlot(Value{})
	c.outer = append(c.outer, outerVariable{isGlobal, b.Index, slot})
	return slot
}

// unbound is the panic at a variable that is read before it is set. Go inlines a panic, but not a call that would raise one.
type unbound struct{ name *syntax.Ident }

func (u unbound) Error() string {
	scope := "local"
	if bindingOf(u.name).Scope == resolve.Global {
		scope = "global"
	}
	return fmt.Sprintf("%s variable %s referenced before assignment", scope, u.name.Name)
}

// namesBuiltin reports whether e names the built-in function of that name, and not an author's own.
func (m *Module) namesBuiltin(e syntax.Expr, name string) bool {
	id, ok := e.(*syntax.Ident)
	if !ok || id.Name != name {
		return false
	}
	var builtIn bool
	switch fn := m.predeclared[name].(type) {
	case *starlark.Builtin:
		builtIn = fn.Name() == name
	case *builtin:
		builtIn = fn.Name() == name
	}
	scope := bindingOf(id).Scope
	return scope == resolve.Universal || scope == resolve.Predeclared && builtIn
}

// placed returns the failure that u stands for.
func (t *Thread) placed(u unbound) *Error {
	t.frames[t.depth-1].at = &u.name.NamePos
	return &Error{t.Stack(), u}
}
