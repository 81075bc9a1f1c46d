package bind

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/eval"
	"litreport/internal/result"
)

// A Func is a built-in function or a method of a declared type.
type Func struct {
	// Signature is written as in Starlark: `ols(d, response, predictors=None, intercept=True)`.
	Signature string
	// Doc is plain sentences, with `code` in backticks. The first sentence is the summary.
	Doc string
	// Example is cell code that runs in a folder which holds the course's data/. A method may go without.
	Example string
	// NeedsProgram says that the example runs R, Python or a script, so the tests of the library leave it to those of the engine.
	NeedsProgram bool
	// Do is a Go function. It takes, in this order: a method's receiver; a *Run or a context.Context, if it needs one;
	// and a parameter for each in the signature, of a type that Param describes. A parameter whose default is None
	// gets its zero value for None, so an optional number is a pointer. *items is a slice, and **options a *value.Record.
	// It returns a value of a type that Library.value lists, or an error, or both.
	Do any
	// Pairs is set for a function that goes through columns row by row.
	Pairs Pairing
	// Shortcuts answer the commonest calls in a loop without reflection, and those on large arrays in pieces.
	Shortcuts eval.Shortcuts
}

// With returns f with a shortcut.
func (f Func) With(shortcut eval.Shortcut) Func {
	f.Shortcuts.Call = shortcut
	return f
}

// Picking returns f, which picks one of two numbers by the comparison op.
func (f Func) Picking(op syntax.Token) Func {
	f.Shortcuts.Picks = op
	return f
}

// Pure returns f, which has no effect and gives a value that never changes.
func (f Func) Pure() Func {
	f.Shortcuts.IsPure = true
	return f
}

// InFormulas returns f with a step.
func (f Func) InFormulas(step eval.Step) Func {
	f.Shortcuts.Step = step
	return f
}

// OverRows returns f with a step for axis=1.
func (f Func) OverRows(step eval.Step) Func {
	f.Shortcuts.RowStep = step
	return f
}

// NewFunc is the short way to write a Func.
func NewFunc(signature, doc, example string, do any) Func {
	return Func{Signature: signature, Doc: doc, Example: example, Do: do}
}

// Builtin returns the function as a value, for one that is made for a single cell.
func (f Func) Builtin() *starlark.Builtin { return f.builtin(false) }

// Name returns the name in the signature.
func (f Func) Name() string {
	name, _, _ := strings.Cut(f.Signature, "(")
	return name
}

func (f Func) positionalParameters() (parameters []eval.Parameter) {
	if signature, err := ParseSignature(f.Signature); err == nil {
		for _, p := range signature.Parameters[:signature.Positional] {
			parameters = append(parameters, eval.Parameter{Name: p.Name, Default: p.Default})
		}
	}
	return parameters
}

// ErrUnusable stands for a panic in a function.
var ErrUnusable = errors.New("it cannot use these arguments")

func (f Func) builtin(isMethod bool) *starlark.Builtin {
	prepared := sync.OnceValues(func() (*adapter, error) { return newAdapter(f, isMethod) })
	call := func(
		thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (v starlark.Value, err error) {
		defer func() {
			// gonum panics on arguments that it cannot use.
			if cause := recover(); cause != nil {
				v, err = nil, fmt.Errorf("%s: %w: %v", b.Name(), ErrUnusable, cause)
			}
		}()
		a, err := prepared()
		if err == nil {
			v, err = a.call(RunOf(thread), b.Receiver(), args, kwargs)
		}
		switch err.(type) { //nolint:errorlint // only an unwrapped one keeps its own stack
		case nil, *starlark.EvalError, *eval.Error:
			return v, err
		}
		return v, fmt.Errorf("%s: %w", b.Name(), err)
	}
	return starlark.NewBuiltin(f.Name(), call)
}

// An adapter calls a typed Go function with Starlark's arguments.
type adapter struct {
	*Signature
	do       reflect.Value
	pairs    Pairing
	receiver reflect.Type   // nil for a function
	takes    reflect.Type   // *Run, context.Context or nil
	goTypes  []reflect.Type // one for each parameter of the signature
}

func newAdapter(f Func, isMethod bool) (*adapter, error) {
	signature, err := ParseSignature(f.Signature)
	if err != nil {
		return nil, err
	}
	a := &adapter{Signature: signature, do: reflect.ValueOf(f.Do), pairs: f.Pairs}
	if a.do.Kind() != reflect.Func || a.do.IsNil() || a.do.Type().IsVariadic() {
		return nil, errors.New("its Do must be a Go function with a fixed number of parameters")
	}
	in := slices.Collect(a.do.Type().Ins())
	if isMethod && len(in) > 0 {
		a.receiver, in = in[0], in[1:]
	}
	if len(in) > 0 && (in[0] == reflect.TypeFor[*Run]() || in[0] == reflect.TypeFor[context.Context]()) {
		a.takes, in = in[0], in[1:]
	}
	if len(in) != len(a.Parameters) {
		return nil, fmt.Errorf("the Go function takes %d arguments, and the signature %d", len(in), len(a.Parameters))
	}
	a.goTypes = in
	return a, nil
}

func (a *adapter) call(run *Run, receiver starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	given, err := a.Match(args, kwargs)
	if err != nil {
		return nil, err
	}
	rows, err := a.pairedRows(given)
	if err != nil {
		return nil, err
	}
	in := make([]reflect.Value, 0, len(given)+2)
	if a.receiver != nil {
		in = append(in, reflect.ValueOf(receiver.(*Object).Data))
	}
	if a.takes == reflect.TypeFor[*Run]() {
		in = append(in, reflect.ValueOf(run))
	} else if a.takes != nil {
		in = append(in, exactly(run.Context))
	}
	for i := range given {
		argument, err := a.argument(run, i, given[i])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", a.Parameters[i].Name, err)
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
	v := onRows(run.Library.value(returned), rows)
	run.Lists.Note(v, rows)
	switch returned.(type) {
	case *result.Check, []*result.Check:
		noteFailed(run, v)
	}
	return v, nil
}

// argument converts the value given for parameter i.
func (a *adapter) argument(run *Run, i int, v starlark.Value) (reflect.Value, error) {
	if v == starlark.None && a.Parameters[i].Default == starlark.None {
		return reflect.Zero(a.goTypes[i]), nil
	}
	return fromValue(run, v, a.goTypes[i])
}

// noteFailed remembers a new check, or those of a list, that do not hold. So no topic can make one that is lost.
func noteFailed(run *Run, checks starlark.Value) {
	for _, v := range Unnest(starlark.Tuple{checks}) {
		if c, ok := DataOf[*result.Check](v); ok && c.Verdict != result.Holds {
			run.Failed = append(run.Failed, v.(*Object))
		}
	}
}
