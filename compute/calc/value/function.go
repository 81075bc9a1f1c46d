package value

import "go.starlark.net/starlark"

// A Function is an author's function together with the globals that it names. Starlark's own Freeze misses those
// globals, and never returns from a nested function that calls itself, so no bare function reaches a cell's values.
type Function struct {
	Code    *starlark.Function
	Globals starlark.Tuple
}

func (f *Function) Name() string          { return f.Code.Name() }
func (f *Function) Type() string          { return "function" }
func (f *Function) String() string        { return f.Code.String() }
func (f *Function) Truth() starlark.Bool  { return true }
func (f *Function) Hash() (uint32, error) { return f.Code.Hash() }
func (f *Function) Freeze()               {} // the package's Freeze goes inside

func (f *Function) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	return starlark.Call(thread, f.Code, args, kwargs)
}

// reach returns the values that a call of f can see.
func (f *Function) reach() []starlark.Value {
	var values []starlark.Value
	for i := range f.Code.NumParams() {
		values = append(values, f.Code.ParamDefault(i))
	}
	for i := range f.Code.NumFreeVars() {
		_, v := f.Code.FreeVar(i)
		values = append(values, v)
	}
	globals := f.Code.Globals()
	for _, name := range f.Globals {
		values = append(values, globals[string(name.(starlark.String))])
	}
	return values
}

// Freeze makes all that v reaches immutable, so that it is safe to share between goroutines.
func Freeze(v starlark.Value) {
	seen := map[starlark.Value]bool{}
	for pending := []starlark.Value{v}; len(pending) > 0; {
		v, pending = pending[len(pending)-1], pending[:len(pending)-1]
		switch v.(type) {
		case nil, starlark.Float, starlark.Int, starlark.String, starlark.Bool:
			continue
		case *Function, *starlark.List, *starlark.Dict, *starlark.Set:
			if seen[v] {
				continue
			}
			seen[v] = true
		}
		v.Freeze()
		pending = append(pending, parts(v)...)
	}
}

// parts returns the values directly inside v that may be or hold functions.
func parts(v starlark.Value) []starlark.Value {
	var inside []starlark.Value
	switch v := v.(type) {
	case *Function:
		return v.reach()
	case *Record:
		return v.Values
	case starlark.Tuple:
		return v
	case *starlark.Builtin:
		return []starlark.Value{v.Receiver()}
	case *starlark.Dict:
		for key, element := range v.Entries() {
			inside = append(inside, key, element)
		}
	case *starlark.List, *starlark.Set:
		for element := range starlark.Elements(v.(starlark.Iterable)) {
			inside = append(inside, element)
		}
	}
	return inside
}
