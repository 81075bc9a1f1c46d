package bind

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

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
	Context context.Context
	Thread  *starlark.Thread
	Library *Library

	// Files and Programs are nil where no file may be read, and Random is nil where nothing may be drawn.
	Files    *kernel.Files
	Programs kernel.Programs
	Random   *montecarlo.Stream
	kernel.Effects
	// InReplicate says that nothing may be shown, and that accuracy is followed less closely.
	InReplicate bool

	// Texts finds the letters of the texts that the code indexes.
	Texts value.TextReader
	// Printed is the text of the latest output from print, with room for more.
	Printed strings.Builder
	// Formats remembers what fmt wrote, so that a formatted number is still a number in the results.
	Formats map[string]result.Value
	// NotFinite holds the texts that a NaN or an infinity was formatted as.
	NotFinite []string

	// Witness, MetNaN and Vacuous are what a check must know of the conditions before it.
	// Vacuous says that the latest was all(…) or any(…) of nothing.
	Witness         *Witness
	MetNaN, Vacuous bool
	// Failed are the checks made here that do not hold.
	Failed []*Object

	generator *rand.Rand
	studies   int
	step      step
}

const runKey = "run"

// NewRun returns a run with a thread of its own.
func (l *Library) NewRun(ctx context.Context) *Run {
	run := &Run{Context: ctx, Library: l, Thread: &starlark.Thread{}}
	run.Thread.SetLocal(runKey, run)
	return run
}

// Replicate returns the run of one replicate, which may be on another goroutine. It draws from random, if that is not nil.
func (r *Run) Replicate(ctx context.Context, random *montecarlo.Stream) *Run {
	inner := r.Library.NewRun(ctx)
	inner.Random, inner.InReplicate = random, true
	return inner
}

// RunOf returns the run that a thread belongs to.
func RunOf(thread *starlark.Thread) *Run { return thread.Local(runKey).(*Run) }

// Call calls an author's function with arguments of any type that a Func may return.
func (r *Run) Call(fn starlark.Callable, args ...any) (starlark.Value, error) {
	tuple := make(starlark.Tuple, len(args))
	for i, arg := range args {
		tuple[i] = r.Library.value(arg)
	}
	return starlark.Call(r.Thread, fn, tuple, nil)
}

var errNoChance = value.Hinted("draw in a cell, bind the result to a name, and use the name here",
	"only a cell may draw random numbers, not an inline expression or the top level of a .star file")

// Rand returns the generator for direct draws.
func (r *Run) Rand() (*rand.Rand, error) {
	if r.Random == nil {
		return nil, errNoChance
	}
	if r.generator == nil {
		r.generator, r.Drew = r.Random.Rand(), true
	}
	return r.generator, nil
}

// Stream returns a new stream for one study, which depends only on how many studies came before it in this run.
func (r *Run) Stream() (montecarlo.Stream, error) {
	if r.Random == nil {
		return montecarlo.Stream{}, errNoChance
	}
	r.studies++
	r.Drew = true
	return r.Random.Child(r.studies), nil
}

// ReadFile hands read the file that the calling code names as path, and its name within the project.
func (r *Run) ReadFile(path string, read func(name string, content io.Reader, size int64) error) error {
	if r.Files == nil {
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
	for depth := range r.Thread.CallStackDepth() {
		if at, ok := lang.Place(r.Thread.CallFrame(depth).Pos); ok {
			return at
		}
	}
	return diag.Pos{}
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

// A Witness is the comparison that a call of holds is about to receive.
type Witness struct {
	Op          syntax.Token
	Left, Right starlark.Value
}
