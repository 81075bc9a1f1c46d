package bind

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/eval"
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

// WithNamed returns f with a shortcut for calls with keywords.
func (f Func) WithNamed(shortcut eval.NamedShortcut) Func {
	f.Shortcuts.Named = shortcut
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
		return v, InFunction(b.Name(), err)
	}
	return starlark.NewBuiltin(f.Name(), call)
}

// InFunction starts an error with the name of a built-in function, unless it is nil or from the author's code.
func InFunction(name string, err error) error {
	switch err.(type) { //nolint:errorlint // only an unwrapped one keeps its own stack
	case nil, *starlark.EvalError, *eval.Error:
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}
