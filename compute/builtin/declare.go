// Package builtin holds the functions that every cell can call, a file to a topic.
//
// A function is declared once, as a Func in a call of declare. `report doc`, the reference page, the errors about
// arguments and a test that runs the example all come from that declaration. A Go type becomes a cell value through
// declareType.
package builtin

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
	"litreport/internal/diag"
	"litreport/internal/result"
)

// A Func is a built-in function or a method of a declared type.
type Func struct {
	// Signature is written as in Starlark: `ols(d, response, predictors=None, intercept=True)`.
	Signature string
	// Doc is plain sentences, with `code` in backticks. The first sentence is the summary.
	Doc string
	// Example is cell code that runs in a folder which holds the course's data/.
	Example string
	// Do is a Go function. It takes, in this order: a method's receiver; a *Run or a context.Context, if it needs one;
	// and a parameter for each in the signature, of a type that convert.go lists. A parameter whose default is None
	// gets its zero value for None, so an optional number is a pointer. *items is a slice, and **options a *value.Record.
	// It returns a value of a type that toValue lists, or an error, or both.
	Do any
}

// Name returns the name in the signature.
func (f Func) Name() string {
	name, _, _ := strings.Cut(f.Signature, "(")
	return name
}

// Names are the functions and constants that every cell finds defined.
var Names = starlark.StringDict{}

var topics = map[string][]Func{}

// declare adds functions under a topic of the reference. It is called from init, and does no work until a first call.
func declare(topic string, funcs ...Func) {
	topics[topic] = append(topics[topic], funcs...)
	for _, f := range funcs {
		if Names.Has(f.Name()) {
			panic("two built-in functions are named " + f.Name())
		}
		Names[f.Name()] = f.builtin(false)
	}
}

// Spellings returns the names that an author may have meant.
func Spellings() []string {
	names := slices.Concat(slices.Collect(maps.Keys(Names)), starlark.Universe.Keys())
	return slices.DeleteFunc(names, func(name string) bool { return name[0] == '$' })
}

var errUnusable = errors.New("it cannot use these arguments")

func (f Func) builtin(isMethod bool) *starlark.Builtin {
	prepared := sync.OnceValue(func() *adapter { return newAdapter(f, isMethod) })
	return starlark.NewBuiltin(f.Name(), func(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (v starlark.Value, err error) {
		defer func() {
			// gonum panics on arguments that it cannot use.
			if cause := recover(); cause != nil {
				v, err = nil, fmt.Errorf("%s: %w: %v", b.Name(), errUnusable, cause)
			}
		}()
		v, err = prepared().call(runOf(thread), b.Receiver(), args, kwargs)
		if _, placed := err.(*starlark.EvalError); err != nil && !placed { //nolint:errorlint // only an unwrapped one keeps its own stack
			err = fmt.Errorf("%s: %w", b.Name(), err)
		}
		return v, err
	})
}

// An adapter calls a typed Go function with Starlark's arguments.
type adapter struct {
	signature  string
	do         reflect.Value
	isMethod   bool
	rowWise    bool
	takes      reflect.Type // *Run, context.Context or nil
	params     []param
	positional int // how many params may be given by position
}

type param struct {
	name     string
	star     syntax.Token // STAR, STARSTAR or zero
	fallback starlark.Value
	goType   reflect.Type
}

func newAdapter(f Func, isMethod bool) *adapter {
	a := &adapter{signature: f.Signature, do: reflect.ValueOf(f.Do), isMethod: isMethod, positional: -1}
	a.rowWise = slices.Contains(rowWise, f.Name())
	in := slices.Collect(a.do.Type().Ins())
	if isMethod {
		in = in[1:]
	}
	if len(in) > 0 && (in[0] == reflect.TypeFor[*Run]() || in[0] == reflect.TypeFor[context.Context]()) {
		a.takes, in = in[0], in[1:]
	}
	options := &syntax.FileOptions{}
	file, err := options.Parse("", "def "+f.Signature+": pass", 0)
	if err != nil {
		panic(err)
	}
	for _, node := range file.Stmts[0].(*syntax.DefStmt).Params {
		var p param
		switch n := node.(type) {
		case *syntax.BinaryExpr:
			node = n.X
			if p.fallback, err = starlark.EvalExprOptions(options, &starlark.Thread{}, n.Y, nil); err != nil {
				panic(err)
			}
			p.fallback.Freeze()
		case *syntax.UnaryExpr:
			node, p.star = n.X, n.Op
			if a.positional < 0 {
				a.positional = len(a.params)
			}
		}
		p.name = node.(*syntax.Ident).Name
		a.params = append(a.params, p)
	}
	if len(in) != len(a.params) {
		panic(fmt.Sprintf("the Go function takes %d arguments, and the signature %d", len(in), len(a.params)))
	}
	for i := range a.params {
		a.params[i].goType = in[i]
	}
	if a.positional < 0 {
		a.positional = len(a.params)
	}
	return a
}

func (a *adapter) call(run *Run, receiver starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	given, err := a.match(args, kwargs)
	if err != nil {
		return nil, err
	}
	rows, err := a.pairedRows(given)
	if err != nil {
		return nil, err
	}
	in := make([]reflect.Value, 0, len(a.params)+2)
	if a.isMethod {
		in = append(in, reflect.ValueOf(receiver.(*Object).Data))
	}
	if a.takes == reflect.TypeFor[*Run]() {
		in = append(in, reflect.ValueOf(run))
	} else if a.takes != nil {
		in = append(in, exactly(run.Context))
	}
	for i, p := range a.params {
		argument := reflect.Zero(p.goType)
		if given[i] != starlark.None || p.fallback != starlark.None {
			if argument, err = fromValue(run, given[i], p.goType); err != nil {
				return nil, fmt.Errorf("%s: %w", p.name, err)
			}
		}
		in = append(in, argument)
	}
	var returned any
	for _, out := range a.do.Call(in) {
		if out.Type() != reflect.TypeFor[error]() {
			returned = out.Interface()
		} else if !out.IsNil() {
			return nil, out.Interface().(error)
		}
	}
	v := onRows(toValue(returned), rows)
	switch returned.(type) {
	case *result.Check, []*result.Check:
		run.noteChecks(v)
	}
	return v, nil
}

// match returns the argument for each parameter.
func (a *adapter) match(args starlark.Tuple, kwargs []starlark.Tuple) ([]starlark.Value, error) {
	given := make([]starlark.Value, len(a.params))
	extra := args[copy(given[:a.positional], args):]
	var options *value.Record
	for i, p := range a.params {
		switch p.star {
		case syntax.STAR:
			given[i], extra = slices.Clone(extra), nil
		case syntax.STARSTAR:
			options = &value.Record{}
			given[i] = options
		}
	}
	if len(extra) > 0 {
		return nil, a.misuse("", "got %d arguments, want at most %d", len(args), a.positional)
	}
	for _, pair := range kwargs {
		name := string(pair[0].(starlark.String))
		i := slices.IndexFunc(a.params, func(p param) bool { return p.name == name && p.star == 0 })
		switch {
		case i < 0 && options != nil:
			options.Names, options.Values = append(options.Names, name), append(options.Values, pair[1])
		case i < 0:
			return nil, a.misuse(name, "there is no parameter %q", name)
		case given[i] != nil:
			return nil, a.misuse("", "%s is given twice", name)
		default:
			given[i] = pair[1]
		}
	}
	for i, p := range a.params {
		if given[i] == nil {
			if given[i] = p.fallback; given[i] == nil {
				return nil, a.misuse("", "the argument %s is missing", p.name)
			}
		}
	}
	return given, nil
}

func (a *adapter) misuse(misspelt, format string, args ...any) error {
	var names []string
	for _, p := range a.params {
		names = append(names, p.name)
	}
	return value.Hinted(strings.TrimSpace(diag.DidYouMean(misspelt, names)+" usage: "+a.signature), format, args...)
}
