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
//
//go:noinline
func methodCall(e *syntax.DotExpr, x operand, args *arguments) expression {
	name := e.Name.Name
	ofList, ofText := listShortcuts[name], textShortcut(name)
	ofDict, ofSet := plainShortcut(value.DictMethods[name]), plainShortcut(value.SetMethods[name])
	return func(f *frame) Value {
		receiver := x.in(f)
		var shortcut Shortcut
		switch r := receiver.boxed.(type) {
		case *starlark.List:
			shortcut = ofList
		case *value.Dict:
			shortcut = ofDict
		case *value.Set:
			shortcut = ofSet
		case starlark.String:
			shortcut = ofText
		case HasShortcuts:
			shortcut = r.Shortcut(name)
		}
		if shortcut == nil {
			return args.passTo(f, f.attribute(e, receiver))
		}
		t, base := f.thread, len(f.thread.pending)
		t.pending = append(t.pending, receiver)
		f.push(args.positional)
		result, ok := shortcut(t, t.pending[base:])
		if !ok {
			result = f.call(args.at, f.attribute(e, receiver), t.pending[base+1:], nil)
		}
		t.popTo(base)
		return result
	}
}
