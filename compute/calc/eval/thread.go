package eval

import (
	"errors"
	"fmt"
	"sync/atomic"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"litreport/compute/calc/value"
)

// A Host is told what running code does that bears on its checks and on the accuracy of its results, and adds methods.
type Host interface {
	// BeginStep comes before each top-level statement, with the names that it reads and those that it may change.
	BeginStep(reads, changes []string)
	// KeepChecks gets the value that a statement drops.
	KeepChecks(v starlark.Value) error
	// Receiver returns the x of x.name, with the methods that it has here.
	Receiver(x starlark.Value) starlark.Value
	// NoteComparison gets the sides of each comparison, but for those of two numbers that are not NaN.
	NoteComparison(x, y starlark.Value)
	// NoteWitness gets the comparison in holds(x < y).
	NoteWitness(op syntax.Token, x, y starlark.Value)
	// NoteSubtraction gets the x of x - y and the difference, but for a number that is above Close times x.
	NoteSubtraction(x, difference Value)
	// NoteCancellation gets the greatest magnitudes in a difference of arrays and in what it was taken from.
	NoteCancellation(difference, scale float64)
	// NoteProduct gets x @ y.
	NoteProduct(x, y value.Array, product starlark.Value)
	// Asides returns what makes threads for rounds to run ahead on, or nil if the code so far has had effects that they might meet.
	Asides() func() Aside
	// NoteText gets each value that a format writes, and the text that stands for it.
	NoteText(text string, v starlark.Value)
}

// A Thread is the state of code that runs on one goroutine. Compiled code has none, so many threads may call one function.
type Thread struct {
	// Starlark is what built-in functions get.
	Starlark starlark.Thread
	Host     Host
	Texts    value.TextReader
	Spares   value.Spares
	Lists    value.ListRows
	// InReplicate says that nothing may be shown, and that accuracy is followed less closely.
	InReplicate bool
	// Vacuous says that the latest condition was all(…) or any(…) of nothing. Each comparison clears it.
	Vacuous bool

	// frames holds the calls that are running, up to depth, and after them frames to use again.
	frames []*frame
	depth  int
	// pending is a stack of the arguments of the built-in functions that are running.
	pending []Value
	// isDropped, unless it is nil, ends a while loop in rounds that run ahead. They may never have been meant to run.
	isDropped *atomic.Bool
	// method is room for a list's, while it runs.
	method starlark.Builtin
}

const threadKey = "eval"

// NewThread returns a thread that reports to host.
func NewThread(host Host) *Thread {
	t := &Thread{Host: host, pending: unshared(16)}
	t.Starlark.SetLocal(threadKey, t)
	return t
}

// unshared returns room for n values, in cache lines of its own. Code that other threads read may lie beside a smaller one,
// and each write would then stall them.
func unshared(n int) []Value {
	const perTwoLines = 4
	return make([]Value, 0, (n+perTwoLines-1)/perTwoLines*perTwoLines)
}

// ThreadOf returns the thread on which a built-in function was called.
func ThreadOf(thread *starlark.Thread) *Thread { return thread.Local(threadKey).(*Thread) }

// A frame is one call of a function, or the top level. The next call at its depth takes it over.
type frame struct {
	thread   *Thread
	function *Function // nil at the top level
	slots    []Value
	// taker, unless it is nil, is the target in the calling frame that will take the result apart.
	taker *target
	// at is the latest call that it made, or where it failed.
	at *syntax.Position
}

const maxDepth = 50_000

func (t *Thread) enter() *frame {
	if t.depth == len(t.frames) {
		t.addFrame()
	}
	t.depth++
	return t.frames[t.depth-1]
}

func (t *Thread) addFrame() {
	if t.depth > maxDepth {
		t.Fail(errors.New("Starlark stack overflow")) //nolint:staticcheck // a name
	}
	t.frames = append(t.frames, &frame{thread: t})
}

// push adds the operands' values to the pending ones.
func (f *frame) push(operands []operand) {
	for i := range operands {
		f.thread.pending = append(f.thread.pending, operands[i].in(f))
	}
}

// popTo drops the pending values from base on, and lets go of what they hold.
func (t *Thread) popTo(base int) {
	for i := base; i < len(t.pending); i++ {
		t.pending[i].boxed = nil
	}
	t.pending = t.pending[:base]
}

// Stack returns where each running call stands, the innermost last.
func (t *Thread) Stack() []syntax.Position {
	var stack []syntax.Position
	for _, f := range t.frames[:t.depth] {
		if f.at != nil {
			stack = append(stack, *f.at)
		}
	}
	return stack
}

// An Error is a failure of running code.
type Error struct {
	// Stack is that of the thread when it failed.
	Stack []syntax.Position
	cause error
}

func (e *Error) Error() string { return e.cause.Error() }
func (e *Error) Unwrap() error { return e.cause }

// Fail stops the running code. An error that a built-in function only passes on from the author's code keeps its place.
//
//nolint:errorlint // one that has been reworded is placed anew
func (t *Thread) Fail(err error) {
	if wrapper, ok := err.(*starlark.EvalError); ok {
		err = wrapper.Unwrap()
	}
	if placed, ok := err.(*Error); ok && len(placed.Stack) > 0 {
		panic(placed)
	}
	panic(&Error{t.Stack(), err})
}

// check fails at the given place if there is an error.
func (f *frame) check(at *syntax.Position, err error) {
	if err != nil {
		f.fail(at, err)
	}
}

func (f *frame) fail(at *syntax.Position, err error) {
	f.at = at
	f.thread.Fail(err)
}

func (f *frame) failf(at *syntax.Position, format string, args ...any) {
	f.fail(at, fmt.Errorf(format, args...))
}

// catch is deferred wherever other packages enter running code. It turns a failure into an error, and unwinds the thread.
func (t *Thread) catch(depth, pending int, err *error) {
	cause := recover()
	if variable, ok := cause.(unbound); ok {
		cause = t.placed(variable)
	}
	t.depth = depth
	t.popTo(pending)
	if cause == nil {
		return
	}
	for _, f := range t.frames[depth:] {
		f.function, f.slots = nil, nil
	}
	failure, ok := cause.(*Error)
	if !ok {
		panic(cause)
	}
	*err = failure
}
