package session

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"litreport/compute/guest/workspace"
	"litreport/internal/diag"
)

// These, workspace.ErrMemory, a *workspace.ExitError, a *workspace.UnavailableError and a *MissingError are causes of a Failure.
var (
	ErrTime  = errors.New("the time limit was passed")
	ErrFlood = errors.New("the code shows too much")
)

const promptHint = "nobody can answer during a build; put the answer in the code or in a parameter"

// failureAt is a failure that its cause explains.
func failureAt(at diag.Pos, cause error) *Failure {
	f := &Failure{Diagnostic: diag.Errorf(at, "%v", cause), Cause: cause}
	var hinted interface{ Hint() string }
	if errors.As(cause, &hinted) {
		f.Hint = hinted.Hint()
	}
	return f
}

// explain says why a process did not finish its steps. It is nil if it did.
func (r *recorder) explain(ended error, subject string) *Failure {
	step := max(len(r.results)-1, 0)
	f := failureAt(r.steps[step].At, cmp.Or(r.err, ended, error(&workspace.ExitError{})))
	f.Step = step
	if r.line != 0 && r.line != f.Pos.Line && r.steps[step].Code != "" {
		f.Pos.Line, f.Pos.Column = r.line, 0
	}
	limits := r.launch.setting
	exit, exited := errors.AsType[*workspace.ExitError](f.Cause)
	switch {
	case r.failure != nil:
		r.explainError(f)
	case r.done && ended == nil && r.err == nil:
		return nil
	case errors.Is(f.Cause, ErrTime):
		f.Message = fmt.Sprintf("%s ran for longer than the limit of %v", subject, limits.TimeLimit)
		f.Hint = "look for an endless loop, or raise the time limit"
	case errors.Is(f.Cause, workspace.ErrMemory):
		f.Message = fmt.Sprintf("%s and its child processes need more memory than the limit of %d MiB", subject, limits.MemoryLimit>>20)
		f.Hint = "--memory-limit sets another limit"
	case errors.Is(f.Cause, ErrFlood):
		f.Message = fmt.Sprintf("%s shows too much: the limit is %d MiB of text and %d other outputs", subject, maxText>>20, maxEvents)
		f.Hint = "print a summary or the first rows, and look for a loop that prints"
	case exited:
		r.explainExit(f, exit, subject)
	}
	return f
}

func (r *recorder) explainError(f *Failure) {
	f.Cause, f.Message = nil, r.failure.Text
	if len(r.results) > 0 {
		f.Pos = r.steps[f.Step].At
		if line := r.chapterLine(r.failure.Line); line != f.Pos.Line {
			f.Pos.Line, f.Pos.Column = line, 0
		}
	}
	// R says only that it "cannot open the connection", and gives the reason in a warning.
	reason := r.said(func(o Output) bool { return o.Kind == Warning && o.Line == r.line })
	if strings.Contains(f.Message, "cannot open") && reason != "" {
		lines := strings.Split(strings.TrimSpace(reason), "\n")
		f.Message += "\n    " + lines[len(lines)-1]
	}
	f.Hint = r.hint(f.Message + "\n" + reason)
}

func (r *recorder) explainExit(f *Failure, exit *workspace.ExitError, subject string) {
	said := lastLines(string(r.text) + r.said(func(o Output) bool { return o.Line == r.line }))
	f.Hint = r.hint(said)
	switch {
	case len(r.results) == 0:
		f.Message = fmt.Sprintf("%s did not start (%v)%s", subject, exit, said)
	case exit.Signal != "":
		f.Message = fmt.Sprintf("%s crashed (%v)%s", subject, exit, said)
	case r.steps[f.Step].Code == "":
		f.Message = fmt.Sprintf("%s failed (%v)%s", subject, exit, said)
	default:
		f.Message = fmt.Sprintf("%s ended here (%v), before the chapter did%s", subject, exit, said)
		f.Hint = cmp.Or(f.Hint, "a cell must not quit the interpreter")
	}
	const notFound = 127
	if exit.Status == notFound && r.launch.own && !r.launch.setting.Trust {
		f.Hint = "the project's environment needs an interpreter that the sandbox does not show; " +
			"put the one that it was made from first on PATH, make it anew, or use --trust"
	}
}

// said joins the texts of some of the current step's outputs.
func (r *recorder) said(keep func(Output) bool) string {
	if len(r.results) == 0 {
		return ""
	}
	var text strings.Builder
	for _, o := range r.current().Outputs {
		if keep(o) {
			text.WriteString(strings.TrimSuffix(o.Text, "\n") + "\n")
		}
	}
	return text.String()
}

func (r *recorder) hint(complaint string) string {
	for _, l := range languagesFor(r.launch.runtime.Language) {
		if hint := l.hint(complaint); hint != "" {
			return hint
		}
	}
	return r.launch.Refusal(r.launch.setting.Dir, complaint)
}
