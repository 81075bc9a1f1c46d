package session

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"litreport/compute/guest/workspace"
)

const (
	// maxText is how much a step may print, and maxEvents how many other things it may show.
	maxText   = 8 << 20
	maxEvents = 10_000
	// startLimit is the least time that an interpreter gets for starting.
	startLimit = time.Minute
)

// An event is one report of a driver. Lines count from the start of the step's code.
type event struct {
	Event string // step, line, page, figure, output, inline, value, fail or done

	Defaults Options // step
	Computed Options // step
	Skipped  bool    // step
	Line     int     // line, fail
	EndLine  int     // line
	// Figure names a figure that is still being drawn. It takes the place of the last figure event with that name.
	Figure  string
	Output  *Output
	File    string // holds the data of the output's image
	Inline  *InlineText
	Value   *Value
	Text    string  // fail
	Runtime Runtime // done
}

// A recorder turns a process's output into results.
type recorder struct {
	launch  *launch
	steps   []Step
	started func(int)
	stop    context.CancelCauseFunc
	clock   *time.Timer

	results       []Result
	line, endLine int
	text          []byte // printed, and not yet an output
	size, events  int    // of the current step
	total         int    // the bytes of all events
	figures       map[string]int
	failure       *event // the error that the code raised
	err           error  // why we stopped the process
	done          bool
}

func (r *recorder) current() *Result { return &r.results[len(r.results)-1] }

func (r *recorder) abort(err error) {
	if r.err == nil {
		r.err = err
		r.stop(err)
	}
}

func (r *recorder) printed(text []byte) {
	r.size += len(text)
	if r.size > maxText {
		r.abort(ErrFlood)
	}
	if r.err == nil {
		r.text = append(r.text, text...)
	}
}

func (r *recorder) event(file string) {
	if r.err != nil {
		return
	}
	var e event
	data, err := r.take(file)
	if err == nil {
		err = json.Unmarshal(data, &e)
	}
	if err == nil {
		err = r.apply(e)
	}
	if err != nil {
		r.abort(fmt.Errorf("a result of this code cannot be read: %w", err))
	}
	if r.size > maxText || r.events > maxEvents || r.total > 2*workspace.MaxContent {
		r.abort(ErrFlood)
	}
}

func (r *recorder) take(file string) ([]byte, error) {
	data, err := r.launch.Take(file)
	r.total += len(data)
	return data, err
}

func (r *recorder) apply(e event) error {
	// A page is noticed only when the next begins, so what was printed meanwhile belongs after it.
	if e.Event != "figure" {
		r.flushText()
	}
	switch {
	case e.Event == "step" && len(r.results) < len(r.steps):
		r.begin(Result{Defaults: e.Defaults, Computed: e.Computed, Skipped: e.Skipped})
	case e.Event == "done":
		r.launch.adopt(e.Runtime)
		r.done = true
	case e.Event == "fail":
		r.failure = &e
	case len(r.results) == 0:
		return errMalformed
	case e.Event == "line":
		r.line, r.endLine = r.chapterLine(e.Line), r.chapterLine(e.EndLine)
	case e.Event == "page":
	case e.Event == "figure":
		r.figures[e.Figure] = len(r.current().Outputs)
		r.add(Output{Kind: Picture})
	case e.Event == "inline":
		r.current().Inline = e.Inline
	case e.Event == "value" && e.Value != nil && e.Value.valid():
		r.current().Value = e.Value
	case e.Event == "output" && e.Output != nil && e.Output.valid():
		return r.show(e)
	default:
		return errMalformed
	}
	return nil
}

func (r *recorder) begin(result Result) {
	r.results = append(r.results, result)
	r.line, r.endLine = r.chapterLine(1), r.chapterLine(1)
	r.text, r.size, r.events, r.figures = nil, 0, 0, map[string]int{}
	if r.clock != nil {
		r.clock.Reset(r.launch.setting.TimeLimit)
	}
	if r.started != nil {
		r.started(len(r.results) - 1)
	}
}

func (r *recorder) chapterLine(line int) int {
	step := r.steps[len(r.results)-1]
	return max(step.At.Line, 1) + min(max(line-1, 0), strings.Count(step.Code, "\n"))
}

func (r *recorder) show(e event) (err error) {
	output := *e.Output
	if output.Kind == Message || output.Kind == Warning {
		r.size += len(output.Text)
	}
	if output.Kind == Picture && e.File != "" {
		output.Image.Data, err = r.take(e.File)
		if output.Image.Format == "svg" {
			output.Image.Data = renumberSurfaces(output.Image.Data)
		}
	}
	place, placed := r.figures[e.Figure]
	if placed {
		r.current().Outputs[place].Image = output.Image
	} else {
		r.add(output)
	}
	return err
}

func (r *recorder) add(output Output) {
	r.events++
	output.Line, output.EndLine = r.line, r.endLine
	r.current().Outputs = append(r.current().Outputs, output)
}

// flushText makes an output of what was printed. What comes before the first step is kept, to explain a failed start.
func (r *recorder) flushText() {
	if len(r.text) > 0 && len(r.results) > 0 {
		r.add(Output{Kind: Printed, Text: string(r.text)})
		r.text = nil
	}
}

// finish returns the results, without the places that figures have left.
func (r *recorder) finish() []Result {
	r.flushText()
	for i, result := range r.results {
		outputs := slices.DeleteFunc(result.Outputs, func(o Output) bool { return o.Kind == Picture && o.Image == nil })
		outputs = tidy(outputs)
		for j := range outputs {
			// The path of a trusted copy differs on each run.
			outputs[j].Text = strings.ReplaceAll(outputs[j].Text, r.launch.Project, workspace.ProjectPath)
		}
		r.results[i].Outputs = outputs
	}
	return r.results
}
