package eval

import (
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
)

// The shortcuts of the methods that loops call most.
var (
	listShortcuts = map[string]Shortcut{"append": appendToList, "pop": starlarks("pop")}
	dictShortcuts = map[string]Shortcut{"get": getFromDict, "setdefault": setDefault}
	setShortcuts  = map[string]Shortcut{"add": addToSet}
	textShortcuts = map[string]Shortcut{
		"format":     formatText,
		"split":      starlarks("split"),
		"join":       starlarks("join"),
		"find":       ofTexts(2, find),
		"strip":      ofTexts(1, func(x [3]string) Value { return text(strings.TrimSpace(x[0])) }),
		"upper":      ofTexts(1, func(x [3]string) Value { return text(value.Upper(x[0])) }),
		"lower":      ofTexts(1, func(x [3]string) Value { return text(value.Lower(x[0])) }),
		"startswith": ofTexts(2, func(x [3]string) Value { return Bool(strings.HasPrefix(x[0], x[1])) }),
		"endswith":   ofTexts(2, func(x [3]string) Value { return Bool(strings.HasSuffix(x[0], x[1])) }),
		"replace":    ofTexts(3, func(x [3]string) Value { return text(strings.ReplaceAll(x[0], x[1], x[2])) }),
	}
)

// starlarks calls Starlark's own method, where that agrees with Python's and fails before it has any effect.
func starlarks(name string) Shortcut {
	return func(t *Thread, args []Value) (Value, bool) {
		method, _ := args[0].boxed.(starlark.HasAttrs).Attr(name)
		result, err := method.(*starlark.Builtin).CallInternal(&t.Starlark, boxAll(args[1:]), nil)
		return Unbox(result), err == nil
	}
}

func appendToList(_ *Thread, args []Value) (Value, bool) {
	return none, len(args) == 2 && args[0].boxed.(*starlark.List).Append(args[1].Box()) == nil
}

func getFromDict(_ *Thread, args []Value) (Value, bool) {
	if len(args) != 2 && len(args) != 3 {
		return none, false
	}
	dict := args[0].boxed.(*starlark.Dict)
	v, found, err := dict.Get(value.KeyIn(dict, args[1].Box()))
	switch {
	case found:
		return Unbox(v), true
	case len(args) == 3:
		return args[2], err == nil
	}
	return none, err == nil
}

func setDefault(_ *Thread, args []Value) (Value, bool) {
	if len(args) != 3 {
		return none, false
	}
	dict := args[0].boxed.(*starlark.Dict)
	key := value.KeyIn(dict, args[1].Box())
	if v, found, _ := dict.Get(key); found {
		return Unbox(v), true
	}
	return args[2], dict.SetKey(key, args[2].Box()) == nil
}

func addToSet(_ *Thread, args []Value) (Value, bool) {
	set := args[0].boxed.(*starlark.Set)
	return none, len(args) == 2 && set.Insert(value.KeyIn(set, args[1].Box())) == nil
}

// formatText is also what an f-string comes to.
func formatText(t *Thread, args []Value) (Value, bool) {
	text, err := value.Format(string(args[0].boxed.(starlark.String)), boxAll(args[1:]), nil, t.Host.NoteText)
	return Unbox(text), err == nil
}

// ofTexts is the shortcut of a method that gets so many texts, of which the receiver is the first.
func ofTexts(n int, method func([3]string) Value) Shortcut {
	return func(_ *Thread, args []Value) (Value, bool) {
		if len(args) != n {
			return none, false
		}
		var texts [3]string
		for i, arg := range args {
			s, ok := arg.boxed.(starlark.String)
			if !ok {
				return none, false
			}
			texts[i] = string(s)
		}
		return method(texts), true
	}
}

func find(x [3]string) Value {
	before, _, found := strings.Cut(x[0], x[1])
	if !found {
		return Int(-1)
	}
	return Int(int64(utf8.RuneCountInString(before)))
}

func text(s string) Value { return Value{kind: other, boxed: starlark.String(s)} }
