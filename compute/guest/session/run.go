package session

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"litreport/compute/guest/workspace"
)

// Run runs the job's steps in order, in one process. If a step fails, the outcome holds the results up to it.
// The error is a *Failure, or the cause of ctx.
func Run(ctx context.Context, job Job) (Outcome, error) {
	if len(job.Steps) == 0 {
		return Outcome{}, nil
	}
	at := job.Steps[0].At
	l := languageNamed(job.Language)
	if l == nil || l.driver == "" {
		return Outcome{}, failureAt(at, fmt.Errorf("%q is not a language that cells can have", job.Language))
	}
	la, err := newLaunch(ctx, job.Setting, l.name)
	if err != nil {
		return Outcome{}, unlessCancelled(ctx, failureAt(at, err))
	}
	defer la.Close()

	token := newToken()
	// The process starts at the root, where R finds the project's .Rprofile. The driver then goes to the chapter's folder.
	command, err := la.putDriver(l, job.plan(token), "")
	if err != nil {
		return Outcome{}, failureAt(at, err)
	}
	r := &recorder{launch: la, steps: job.Steps, started: job.Started}
	ended := r.record(ctx, command, token)
	outcome, err := r.conclude(ctx, ended, l.title)
	for i, result := range outcome.Results {
		if result.Skipped {
			continue
		}
		engine, _ := job.Steps[i].Options["engine"].(string)
		computed, _ := result.Computed["code"].(string)
		outcome.scan(cmp.Or(engine, l.name), cmp.Or(computed, job.Steps[i].Code))
	}
	return outcome, err
}

// plan is the job as a driver reads it.
func (job Job) plan(token string) map[string]any {
	steps := make([]any, len(job.Steps))
	for i, step := range job.Steps {
		steps[i] = map[string]any{
			"kind": step.Kind, "code": strings.ReplaceAll(step.Code, "\r\n", "\n"),
			"options": step.Options.dotted(), "parameters": step.Parameters,
		}
	}
	defaults := Options{"fig.width": 7, "fig.height": 5, "dpi": 96, "dev": "svg", "eval": true, "error": false, "comment": nil}
	maps.Copy(defaults, job.Defaults.dotted())
	return map[string]any{"token": token, "params": job.Params, "defaults": defaults, "steps": steps}
}

func (o Options) dotted() Options {
	dotted := Options{}
	for name, value := range o {
		dotted[strings.ReplaceAll(name, "-", ".")] = value
	}
	return dotted
}

// record runs the command, and returns why it ended.
func (r *recorder) record(ctx context.Context, command workspace.Command, token string) error {
	ctx, r.stop = context.WithCancelCause(ctx)
	defer r.stop(nil)
	if limit := r.launch.setting.TimeLimit; limit > 0 {
		if len(r.results) == 0 {
			limit = max(limit, startLimit)
		}
		r.clock = time.AfterFunc(limit, func() { r.stop(ErrTime) })
		defer r.clock.Stop()
	}
	output := &stream{token: token, printed: r.printed, event: r.event}
	defer output.flush()
	return r.launch.Run(ctx, command, output)
}

func (r *recorder) conclude(ctx context.Context, ended error, subject string) (Outcome, error) {
	if ctx.Err() != nil {
		return Outcome{}, context.Cause(ctx)
	}
	outcome := Outcome{Results: r.finish(), Runtime: r.launch.runtime}
	failure := r.explain(ended, subject)
	var err error
	outcome.Trace, err = r.launch.Trace()
	for _, name := range outcome.Opened {
		outcome.scanFile(r.launch.setting.Root, name, false)
	}
	at := r.steps[0].At
	switch {
	case failure != nil:
		return outcome, failure
	case err != nil:
		return outcome, failureAt(at, fmt.Errorf("the files that the code wrote cannot be read: %w", err))
	case !r.complete():
		return outcome, failureAt(at, fmt.Errorf("%s ended without giving every result", subject))
	}
	return outcome, nil
}

// complete reports whether each step gave what its kind promises, or else an error that it was allowed.
func (r *recorder) complete() bool {
	for i, result := range r.results {
		lacks := r.steps[i].Kind == Inline && result.Inline == nil || r.steps[i].Kind == Fetch && result.Value == nil
		if lacks && !slices.ContainsFunc(result.Outputs, func(o Output) bool { return o.Kind == Error }) {
			return false
		}
	}
	return len(r.results) == len(r.steps)
}

func unlessCancelled(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}
