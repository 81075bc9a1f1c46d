package builtin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"go.starlark.net/starlark"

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

	// Files is nil where no file may be read, and Random is nil where nothing may be drawn.
	Files  *kernel.Files
	Random *montecarlo.Stream
	kernel.Effects

	inReplicate bool
	generator   *rand.Rand
	studies     int
	step        step
	texts       value.TextReader
	// printed is the text of the latest output from print, with room for more.
	printed strings.Builder
	// formats remembers what fmt wrote, so that a formatted number is still a number in the results.
	formats map[string]result.Value
	// notFinite holds the texts that a NaN or an infinity was formatted as.
	notFinite []string
	witness   *witness
	metNaN    bool
	// vacuous says that the latest condition was all(…) or any(…) of nothing.
	vacuous bool
	// failed are the checks made here that do not hold.
	failed []*Object
}

const runKey = "run"

// NewRun returns a run with a thread of its own.
func NewRun(ctx context.Context) *Run {
	run := &Run{Context: ctx, Thread: &starlark.Thread{}}
	run.Thread.SetLocal(runKey, run)
	return run
}

func runOf(thread *starlark.Thread) *Run { return thread.Local(runKey).(*Run) }

// Call calls an author's function with arguments of any type that toValue lists.
func (r *Run) Call(fn starlark.Callable, args ...any) (starlark.Value, error) {
	tuple := make(starlark.Tuple, len(args))
	for i, arg := range args {
		tuple[i] = toValue(arg)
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
	name, err := project.Resolve(r.place().File, path)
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

// place returns the innermost line of the author's code that is running.
func (r *Run) place() diag.Pos {
	for depth := range r.Thread.CallStackDepth() {
		if at, ok := lang.Place(r.Thread.CallFrame(depth).Pos); ok {
			return at
		}
	}
	return diag.Pos{}
}

// maxOutputs bounds what one cell shows.
const maxOutputs = 2000

func (r *Run) emit(outputs ...result.Output) error {
	switch {
	case r.inReplicate:
		return errors.New("a replicate cannot show, print or check anything; return the value instead")
	case len(r.Outputs)+len(outputs) > maxOutputs:
		return fmt.Errorf("a cell can show at most %d results", maxOutputs)
	}
	r.Outputs = append(r.Outputs, outputs...)
	return nil
}
