package eval

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
)

// The shortcuts of the methods that loops call most.
var (
	listShortcuts = map[string]Shortcut{
		"pop": pop, "insert": ownOfList("insert"), "extend": extend, "index": indexInList,
		"remove": remove,
	}
	textShortcuts = map[string]Shortcut{
		"format":     formatText,
		"split":      split,
		"join":       join,
		"find":       find,
		"partition":  partition,
		"rfind":      ofTexts(2, finding(strings.LastIndex)),
		"index":      ifFound(find),
		"strip":      stripping(strings.TrimFunc, strings.Trim),
		"lstrip":     stripping(strings.TrimLeftFunc, strings.TrimLeft),
		"rstrip":     stripping(strings.TrimRightFunc, strings.TrimRight),
		"count":      ofTexts(2, func(x [3]string) Value { return Int(int64(strings.Count(x[0], x[1]))) }),
		"startswith": havingAny(strings.HasPrefix),
		"endswith":   havingAny(strings.HasSuffix),
		"replace":    ofTexts(3, func(x [3]string) Value { return text(strings.ReplaceAll(x[0], x[1], x[2])) }),
	}
)

func textShortcut(name string) Shortcut {
	if method, ok := value.WholeTextMethods[name]; ok {
		return ofTexts(1, func(x [3]string) Value { return Unbox(method(x[0])) })
	}
	return textShortcuts[name]
}

func stripping(spaces func(string, func(rune) bool) string, some func(string, string) string) Shortcut {
	ofSpaces := ofTexts(1, func(x [3]string) Value { return text(spaces(x[0], unicode.IsSpace)) })
	ofSome := ofTexts(2, func(x [3]string) Value { return text(some(x[0], x[1])) })
	return func(t *Thread, args []Value) (Value, bool) {
		if len(args) == 1 {
			return ofSpaces(t, args)
		}
		return ofSome(t, args)
	}
}

// havingAny is the shortcut of startswith or endswith, which take a text or a tuple of them.
func havingAny(has func(whole, part string) bool) Shortcut {
	return func(_ *Thread, args []Value) (Value, bool) {
		last := args[len(args)-1].boxed
		parts, isTuple := last.(starlark.Tuple)
		if !isTuple {
			parts = starlark.Tuple{last}
		}
		for _, part := range parts {
			text, isText := part.(starlark.String)
			if !isText || has(string(args[0].boxed.(starlark.String)), string(text)) {
				return Bool(true), isText && len(args) == 2
			}
		}
		return Bool(false), len(args) == 2
	}
}

// ownOfList calls one of Starlark's own methods, which fails before it has any effect.
func ownOfList(name string) Shortcut {
	method, _ := starlark.NewList(nil).Attr(name)
	own := method.(*starlark.Builtin)
	return func(t *Thread, args []Value) (Value, bool) {
		t.method = *own.BindReceiver(args[0].boxed) // where it takes no new memory
		result, err := t.method.CallInternal(&t.Starlark, boxAll(args[1:]), nil)
		t.method = starlark.Builtin{}
		return Unbox(result), err == nil
	}
}

// plainShortcut returns that of a dict's or a set's method, or nil.
func plainShortcut[T starlark.Value](m value.PlainMethod[T]) Shortcut {
	if m.Do == nil {
		return nil
	}
	return func(_ *Thread, args []Value) (Value, bool) {
		if len(args) <= m.Least || len(args) > m.Most+1 {
			return none, false
		}
		var given [2]starlark.Value
		for i, arg := range args[1:] {
			given[i] = arg.Box()
		}
		result, err := m.Do(args[0].boxed.(T), given[0], given[1])
		return Unbox(result), err == nil
	}
}

func extend(_ *Thread, args []Value) (Value, bool) {
	list := args[0].boxed.(*starlark.List)
	more, ok := args[len(args)-1].boxed.(*starlark.List)
	if !ok || len(args) != 2 || more.Len() == 0 {
		return none, false
	}
	for i := range more.Len() {
		if list.Append(more.Index(i)) != nil { // at the first, if at all
			return none, false
		}
	}
	return none, true
}

func indexInList(_ *Thread, args []Value) (Value, bool) {
	if len(args) != 2 {
		return none, false
	}
	i := value.IndexIn(args[0].boxed.(*starlark.List), args[1].Box(), 0)
	return Int(int64(i)), i >= 0
}

var pop = ownOfList("pop")

func remove(t *Thread, args []Value) (Value, bool) {
	place, ok := indexInList(t, args)
	if !ok {
		return none, false
	}
	_, ok = pop(t, []Value{args[0], place})
	return none, ok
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

func split(_ *Thread, args []Value) (Value, bool) {
	whole := string(args[0].boxed.(starlark.String))
	var pieces []starlark.Value
	if len(args) == 1 {
		pieces = make([]starlark.Value, 0, 1+min(strings.Count(whole, " "), len(whole)/4))
		for piece := range strings.FieldsSeq(whole) {
			pieces = append(pieces, starlark.String(piece))
		}
		return Unbox(starlark.NewList(pieces)), true
	}
	separator, _ := args[1].boxed.(starlark.String)
	if len(args) > 2 || separator == "" {
		return none, false
	}
	pieces = make([]starlark.Value, 0, 1+strings.Count(whole, string(separator)))
	for piece := range strings.SplitSeq(whole, string(separator)) {
		pieces = append(pieces, starlark.String(piece))
	}
	return Unbox(starlark.NewList(pieces)), true
}

func join(_ *Thread, args []Value) (Value, bool) {
	list, ok := args[len(args)-1].boxed.(*starlark.List)
	if !ok || len(args) != 2 {
		return none, false
	}
	pieces := slices.Grow(make([]string, 0, 16), list.Len()) // which for a few is no new memory
	for i := range list.Len() {
		piece, ok := list.Index(i).(starlark.String)
		if !ok {
			return none, false
		}
		pieces = append(pieces, string(piece))
	}
	return text(strings.Join(pieces, string(args[0].boxed.(starlark.String)))), true
}

func finding(offsetOf func(whole, part string) int) func([3]string) Value {
	return func(x [3]string) Value {
		offset := offsetOf(x[0], x[1])
		if offset < 0 {
			return Int(-1)
		}
		return Int(int64(utf8.RuneCountInString(x[0][:offset])))
	}
}

var findFirst = ofTexts(2, finding(strings.Index))

func find(t *Thread, args []Value) (Value, bool) {
	if len(args) != 3 {
		return findFirst(t, args)
	}
	letters := t.Texts.Letters(args[0].boxed.(starlark.String))
	part, isText := args[1].boxed.(starlark.String)
	start, isInt := args[2].Int()
	if !isText || !isInt || start < 0 || start > int64(letters.Len()) {
		return none, false
	}
	return Int(int64(letters.Find(string(part), int(start)))), true
}

func partition(_ *Thread, args []Value) (Value, bool) {
	separator := args[len(args)-1].boxed
	if text, _ := separator.(starlark.String); len(args) == 2 && text != "" {
		if before, after, found := strings.Cut(string(args[0].boxed.(starlark.String)), string(text)); found {
			return Unbox(starlark.Tuple{starlark.String(before), separator, starlark.String(after)}), true
		}
	}
	return none, false
}

func ifFound(find Shortcut) Shortcut {
	return func(t *Thread, args []Value) (Value, bool) {
		place, ok := find(t, args)
		return place, ok && place.int() >= 0
	}
}

func text(s string) Value { return Value{kind: other, boxed: starlark.String(s)} }
