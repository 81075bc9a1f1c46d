package eval

import (
	"errors"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// HasShortcuts is a value with shortcuts for some of its methods.
type HasShortcuts interface {
	// Shortcut returns nil if the method has none.
	Shortcut(method string) Shortcut
}

// attribute is x.name.
func (f *frame) attribute(e *syntax.DotExpr, x Value) Value {
	f.check(&e.Dot, value.Current(x.boxed))
	owner := f.thread.Host.Receiver(x.Box())
	if attributes, ok := owner.(starlark.HasAttrs); ok {
		v, err := attributes.Attr(e.Name.Name)
		if _, isMissing := errors.AsType[starlark.NoSuchAttrError](err); !isMissing {
			f.check(&e.Dot, err)
		}
		if v != nil {
			return Unbox(v)
		}
	}
	// There is none. Starlark says so, with the name that may have been meant.
	v, err := starlark.EvalOptions(&syntax.FileOptions{}, &starlark.Thread{}, "", "x."+e.Name.Name, starlark.StringDict{"x": owner})
	f.check(&e.Dot, err)
	return Unbox(v)
}

// methodCall compiles x.name(…). With a shortcut, the bound method is never made.
func (m *Module) methodCall(e *syntax.DotExpr, args *arguments) expression {
	x, name := m.expression(e.X), e.Name.Name
	ofList, ofDict, ofText := listShortcuts[name], dictShortcuts[name], textShortcuts[name]
	return func(f *frame) Value {
		receiver := x(f)
		var shortcut Shortcut
		switch r := receiver.boxed.(type) {
		case *starlark.List:
			shortcut = ofList
		case *starlark.Dict:
			shortcut = ofDict
		case starlark.String:
			shortcut = ofText
		case HasShortcuts:
			shortcut = r.Shortcut(name)
		}
		if shortcut == nil {
			return args.passTo(f, f.attribute(e, receiver))
		}
		t, base := f.thread, len(f.thread.operands)
		t.operands = append(t.operands, receiver)
		f.push(args.positional)
		result, ok := shortcut(t, t.operands[base:])
		if !ok {
			result = f.call(args.at, f.attribute(e, receiver), t.operands[base+1:], nil)
		}
		t.popTo(base)
		return result
	}
}

var (
	listShortcuts = map[string]Shortcut{"append": appendToList}
	dictShortcuts = map[string]Shortcut{"get": getFromDict}
	textShortcuts = map[string]Shortcut{"format": formatText}
)

func appendToList(_ *Thread, args []Value) (Value, bool) {
	return none, len(args) == 2 && args[0].boxed.(*starlark.List).Append(args[1].Box()) == nil
}

func getFromDict(t *Thread, args []Value) (Value, bool) {
	if len(args) != 2 && len(args) != 3 {
		return none, false
	}
	v, found, err := t.Texts.Indexed(args[0].boxed).(starlark.Mapping).Get(args[1].Box())
	switch {
	case found:
		return Unbox(v), true
	case len(args) == 3:
		return args[2], err == nil
	}
	return none, err == nil
}

// formatText is also what an f-string comes to.
func formatText(t *Thread, args []Value) (Value, bool) {
	text, err := value.Format(string(args[0].boxed.(starlark.String)), boxAll(args[1:]), nil, t.Host.NoteText)
	return Unbox(text), err == nil
}
