package bind

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"litreport/compute/calc/eval"
	"litreport/compute/calc/lang"
	"litreport/compute/calc/value"
	"litreport/compute/kernel"
	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/source/project"
	"litreport/theory/montecarlo"
)

// A Run is the state of one cell, or of one replicate, while it runs. Through it, built-in functions
// reach all that they can reach, so it knows every input and every effect.
type Run struct {
	*eval.Thread
	Context context.Context
	Library *Library
	// Files and Programs are nil where no file may be read, and Random is nil where nothing may be drawn.
	Files    *kernel.Files
	Programs kernel.Programs
	Random   *montecarlo.Stream
	// Room is for a shortcut to use until it returns.
	Room struct {
		Numbers [32]float64
		Places  [128]int
	}
	history
	stream  montecarlo.Stream
	spares  *spares
	isAside bool
}

// history is what the code has done so far. Each replicate starts with none.
type history struct {
	kernel.Effects
	// Printed is the text of the latest output from print, with room for more.
	Printed strings.Builder
	// Formats remembers what fmt wrote, so that a formatted number is still a number in the results.
	Formats map[string]result.Value
	// NotFinite holds the texts that a NaN or an infinity was formatted as.
	NotFinite []string

	// Witness and MetNaN are what a check must know of the conditions before it.
	Witness *Witness
	MetNaN  bool
	// Failed are the checks made here that do not hold.
	Failed []*Object
	// WasRefused says that the code asked for a file or a program that it cannot have here, even if minimize passed over the error.
	WasRefused bool

	// hasFrozen says that a frozen list may hold a function whose globals have been bound anew, or may belong to rows.
	hasFrozen bool
	generator montecarlo.Generator
	studies   int
	step      step
}

// NewRun returns a run with a thread of its own.
func (l *Library) NewRun(ctx context.Context) *Run {
	run := &Run{Context: ctx, Library: l}
	run.Thread = eval.NewThread(run)
	return run
}

// released holds the runs of finished replicates, since making a thread costs more than a small replicate does.
var released sync.Pool

// Replicate returns a run for replicates, which may be on another goroutine. It cannot draw until it is restarted.
func (r *Run) Replicate(ctx context.Context) *Run {
	inner, ok := released.Get().(*Run)
	if !ok {
		inner = r.Library.NewRun(ctx)
	}
	inner.Context, inner.Library, inner.InReplicate = ctx, r.Library, true
	return inner
}

// Restart begins a replicate that draws from random.
func (r *Run) Restart(random montecarlo.Stream) {
	r.forget()
	r.stream, r.Random = random, &r.stream
}

// Release lets later replicates take over the run.
func (r *Run) Release() {
	r.forget()
	r.Texts, r.Lists, r.Context, r.Random = value.TextReader{}, value.ListRows{}, nil, nil
	released.Put(r)
}

func (r *Run) forget() {
	r.history, r.Vacuous = history{}, false
	if r.spares != nil && r.spares.taken > 0 {
		r.spares = nil
	}
}

// Share freezes all that fn reaches, so that replicates may call it.
func (r *Run) Share(fn starlark.Callable) {
	value.Freeze(fn)
	r.hasFrozen = true
}

// RunOf returns the run that a thread belongs to.
func RunOf(thread *starlark.Thread) *Run { return RunOn(eval.ThreadOf(thread)) }

// RunOn is RunOf for the thread that a shortcut gets.
func RunOn(t *eval.Thread) *Run { return t.Host.(*Run) }

// Call calls an author's function with arguments of any type that a Func may return.
func (r *Run) Call(fn starlark.Callable, args ...any) (starlark.Value, error) {
	tuple := make(starlark.Tuple, len(args))
	for i, arg := range args {
		tuple[i] = r.Library.value(arg)
	}
	if authors, ok := fn.(*eval.Function); ok {
		return authors.CallInternal(&r.Starlark, tuple, nil)
	}
	return starlark.Call(&r.Starlark, fn, tuple, nil)
}

var errNoChance = value.Hinted("draw in a cell, bind the result to a name, and use the name here",
	"only a cell may draw random numbers, not an inline expression or the top level of a .star file")

// Generator returns the one for direct draws.
func (r *Run) Generator() (*montecarlo.Generator, error) {
	if r.Random == nil {
		return nil, errNoChance
	}
	if r.generator.Rand == (rand.Rand{}) {
		r.generator.Start(*r.Random)
		r.Drew = true
	}
	r.step.drew = true
	return &r.generator, nil
}

// Rand is Generator for code that draws one number at a time.
func (r *Run) Rand() (*rand.Rand, error) {
	g, err := r.Generator()
	if err != nil {
		return nil, err
	}
	return &g.Rand, nil
}

// Stream returns a new stream for one study, which depends only on how many studies came before it in this run.
func (r *Run) Stream() (montecarlo.Stream, error) {
	if r.Random == nil {
		return montecarlo.Stream{}, errNoChance
	}
	r.studies++
	r.Drew, r.step.drew = true, true
	return r.Random.Child(r.studies), nil
}

// ReadFile hands read the file that the calling code names as path, and its name within the project.
func (r *Run) ReadFile(path string, read func(name string, content io.Reader, size int64) error) error {
	if r.Files == nil {
		r.WasRefused = true
		return errors.New("a replicate cannot read files; read the file once, before replicate")
	}
	name, err := project.Resolve(r.Place().File, path)
	if err != nil {
		return err
	}
	return r.Files.Stream(name, func(content io.Reader, size int64) error { return read(name, content, size) })
}

// Warn reports something that does not stop the build.
func (r *Run) Warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(r.Warnings, warning) {
		r.Warnings = append(r.Warnings, warning)
	}
}

// Place returns the innermost line of the author's code that is running.
func (r *Run) Place() diag.Pos {
	stack := r.Stack()
	if len(stack) == 0 {
		return diag.Pos{}
	}
	return lang.Place(stack[len(stack)-1])
}

// MaxOutputs bounds what one cell shows.
const MaxOutputs = 2000

// Emit adds to what the cell shows.
func (r *Run) Emit(outputs ...result.Output) error {
	switch {
	case r.InReplicate:
		return errors.New("a replicate cannot show, print or check anything; return the value instead")
	case len(r.Outputs)+len(outputs) > MaxOutputs:
		return fmt.Errorf("a cell can show at most %d results", MaxOutputs)
	}
	r.Outputs = append(r.Outputs, outputs...)
	return nil
}
