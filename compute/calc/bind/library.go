// Package bind makes Go functions and types callable from cells, and holds the state of a cell while it runs.
//
// A function is declared once, as a Func in a Topic. `report doc`, the reference page, the errors about arguments and
// a test that runs the example all come from that declaration. A Go type becomes a cell value through a Type.
package bind

import (
	"cmp"
	"io"
	"maps"
	"reflect"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
)

// A Topic is what one package adds to the language.
type Topic struct {
	// Title heads the functions in the manual. Neighbouring topics may share one.
	Title string
	Funcs []Func
	Types []AnyType
	// Params are further Go types that a function of any topic may take.
	Params []Param
	// Values are defined as they are and have no entry in the manual: constants, and functions that bypass reflection.
	Values starlark.StringDict
	// FrameHeads lists, in built-in words, the names of each frame that the functions give. A frame with just those shows them.
	FrameHeads [][]string
	// OfFrames says that the functions take a frame first, so that d.f(…) also works for f(d, …).
	OfFrames bool
}

// With returns t with the functions, types and parameters of parts, so that each file of a package can declare its own.
func (t Topic) With(parts ...Topic) Topic {
	for _, part := range parts {
		t.Funcs = slices.Concat(t.Funcs, part.Funcs)
		t.Types = slices.Concat(t.Types, part.Types)
		t.FrameHeads = slices.Concat(t.FrameHeads, part.FrameHeads)
		t.Params = slices.Concat(t.Params, part.Params)
	}
	return t
}

// A Library is a list of topics, indexed for use. It never changes once it is made.
type Library struct {
	Topics []Topic
	// Names are the functions and constants that every cell finds defined.
	Names starlark.StringDict
	// FrameMethods are those among them that a frame has as methods.
	FrameMethods starlark.StringDict

	params      map[reflect.Type]Param
	kinds       map[reflect.Type]*Kind
	kindsByName map[string]*Kind
}

// NewLibrary only indexes the topics. A function is examined at its first call, and all of them by Mistakes.
func NewLibrary(topics ...Topic) *Library {
	l := &Library{
		Topics: topics, Names: starlark.StringDict{}, FrameMethods: starlark.StringDict{},
		params: map[reflect.Type]Param{}, kinds: map[reflect.Type]*Kind{}, kindsByName: map[string]*Kind{},
	}
	for _, p := range basicParams {
		l.params[p.goType] = p
	}
	for _, topic := range topics {
		maps.Copy(l.Names, topic.Values)
		for _, f := range topic.Funcs {
			f.Shortcuts.Parameters = f.positionalParameters
			l.Names[f.Name()] = f.Shortcuts.Of(f.builtin(false))
			if topic.OfFrames {
				l.FrameMethods[f.Name()] = l.Names[f.Name()]
			}
		}
		for _, p := range topic.Params {
			l.params[p.goType] = p
		}
		for _, t := range topic.Types {
			k := t.kind(l)
			l.kinds[k.goType], l.kindsByName[k.Name] = k, k
		}
	}
	return l
}

// Funcs returns every function, topic by topic.
func (l *Library) Funcs() []Func { return Topic{}.With(l.Topics...).Funcs }

// Kinds returns every declared type, by name.
func (l *Library) Kinds() []*Kind {
	return slices.SortedFunc(maps.Values(l.kinds), func(a, b *Kind) int { return cmp.Compare(a.Name, b.Name) })
}

// KindsOf returns the types that a topic declares.
func (l *Library) KindsOf(topic Topic) []*Kind {
	var kinds []*Kind
	for _, t := range topic.Types {
		kinds = append(kinds, t.kind(l))
	}
	return kinds
}

// Returned is the declared type of a function's result, or nil.
func (l *Library) Returned(f Func) *Kind {
	if t := reflect.TypeOf(f.Do); t.NumOut() > 0 {
		return l.kinds[t.Out(0)]
	}
	return nil
}

// Decode reads what value.Encode wrote, which may hold values of the declared types.
func (l *Library) Decode(r io.Reader) (starlark.Value, error) {
	return value.Decode(r, func(name string, read func(pointer any)) starlark.Value {
		k := l.kindsByName[name]
		data := reflect.New(k.goType)
		read(data.Interface())
		return &Object{Kind: k, Data: data.Elem().Interface()}
	})
}
