// Package session runs a chapter's R or Python code in one process, or a script, in a workspace.
//
// A small driver in the language runs the steps and reports what they show. See stream.go for how the two sides talk.
package session

import (
	"time"

	"litreport/compute/guest/workspace"
	"litreport/internal/diag"
)

// A Setting says where and under which limits code runs.
type Setting struct {
	Root  string // the project's folder
	Dir   string // the working folder, relative to Root with forward slashes
	Trust bool
	// Omit lists files and folders that the code does not find, relative to Root with forward slashes.
	Omit []string
	// Seed seeds R, random and NumPy's global generator. They take 31 bits of it.
	Seed int64
	// TimeLimit is for each step. MemoryLimit is in bytes, and covers child processes. 0 is no limit.
	TimeLimit   time.Duration
	MemoryLimit int64
	// Locale and TimeZone are those of an earlier Runtime. If empty, they are the user's.
	Locale, TimeZone string
}

// A Job is the steps of one chapter in one language.
type Job struct {
	Setting
	Language string // "r" or "python"
	// Params holds nil, Booleans, numbers, texts, and slices and maps of them.
	Params map[string]any
	// Defaults are the document's options for every cell.
	Defaults Options
	Steps    []Step
	// Started, if not nil, is called with each step's index as it starts, from another goroutine.
	Started func(step int)
}

// Options are cell options, spelled as in knitr or with dashes. The drivers act on eval, error, fig.width, fig.height,
// fig.asp, fig.keep, collapse, dpi and dev. R code can read all of them. What to show (echo, message, results, …) is left to the caller.
type Options map[string]any

// A StepKind says what a step does with its code.
type StepKind string

const (
	Cell   StepKind = "cell"
	Inline StepKind = "inline" // gives Result.Inline
	Fetch  StepKind = "fetch"  // gives Result.Value, and leaves the generators as they were
	// Enter and Leave have no code. Leave puts the bindings and the generators back as they were at the matching Enter.
	Enter StepKind = "enter"
	Leave StepKind = "leave"
)

// A Step is one piece of a chapter's code.
type Step struct {
	Kind    StepKind
	Code    string
	At      diag.Pos // of the first line of Code
	Options Options
	// Parameters marks a cell tagged `parameters`, after which Python has each parameter as a plain name.
	Parameters bool
}

// An Outcome is what a job or a script gave. It survives JSON.
type Outcome struct {
	// Results has one entry for each step that started.
	Results []Result
	workspace.Trace
	Runtime Runtime
	// OwnSeed says that the code, or a source file that it opened, sets a seed.
	OwnSeed bool
	// Entropy is the first name of the clock or the like in the code or in a source file that it opened, or empty.
	Entropy string
}

// A Result is what one step gave.
type Result struct {
	Outputs []Output    `json:",omitempty"`
	Inline  *InlineText `json:",omitempty"`
	Value   *Value      `json:",omitempty"`
	// Defaults are the options that earlier code has set for every cell, spelled as in knitr. NA is nil.
	// They rank above the job's defaults and below the step's own options.
	Defaults Options `json:",omitempty"`
	// Computed rank above all. They are the values of the options that are R expressions, what knitr's option hooks changed,
	// and, if only some lines of the code show, their numbers as echo.lines.
	Computed Options `json:",omitempty"`
	// Skipped says that the cell did not run, because eval is false.
	Skipped bool `json:",omitempty"`
}

// A Failure is what stopped a job or a script. As an error it is also its Diagnostic, and its Cause.
type Failure struct {
	diag.Diagnostic
	Step  int   // the index of the step that failed, or 0 if none had started
	Cause error // nil for an error that the code raised
}

func (f *Failure) Unwrap() []error {
	if f.Cause == nil {
		return []error{f.Diagnostic}
	}
	return []error{f.Diagnostic, f.Cause}
}
