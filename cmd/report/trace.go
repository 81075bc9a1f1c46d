package main

import (
	"context"
	"time"

	"litreport/compute/guest/session"
	"litreport/internal/audit/trace"
	"litreport/internal/build/publish"
	"litreport/internal/diag"
)

type traceCommand struct {
	Manuscript string `arg:"" help:"The paper, as PDF, Word, LaTeX, HTML or Markdown."`
	// The parser gives a flag one value, so the paths that follow it arrive here.
	More        []string      `arg:"" optional:"" name:"path" help:"Further outputs, after --from."`
	From        []string      `sep:"none" placeholder:"PATH" help:"The outputs: ledgers, logs, tables, or folders of them."`
	Script      string        `name:"run" placeholder:"SCRIPT" help:"First run this R, Python or shell script, and take what it prints and writes."`
	Root        string        `placeholder:"DIR" help:"The package's folder: the script sees the files below it, and LaTeX may include them."`
	JSON        bool          `name:"json" help:"Print the full report as JSON, in place of the summary."`
	HTML        string        `name:"html" placeholder:"FILE" help:"Also write a page with the manuscript's numbers marked."`
	Trust       bool          `help:"Run the script unconfined, with your own rights and the network."`
	TimeLimit   time.Duration `default:"10m" help:"Stop a script that runs longer; 0 for no limit."`
	MemoryLimit byteSize      `default:"4GiB" help:"Stop a script that holds more memory; 0 for no limit."`
}

func (traceCommand) Help() string {
	return `It looks for each number of the paper in the outputs of its analysis, and recomputes the p of each reported test.
Exit 1: a number is missing, or a test is inconsistent. A number that is found is not thereby confirmed.

Examples:

    report trace paper.pdf --from logs tables --html findings.html
    report trace paper.docx --run package/analysis.R
    report trace paper/main.tex --from output --root . --json`
}

func (c traceCommand) Run(ctx context.Context) error {
	if len(c.From) == 0 && (c.Script == "" || len(c.More) > 0) {
		return diag.Errorf(diag.Pos{}, "trace needs the outputs of the analysis").
			WithHint("name its logs, tables or folders after --from, or its script after --run")
	}
	if err := publish.CheckReplaceable(c.HTML, "an earlier page of trace", trace.IsPage); err != nil {
		return err
	}
	outcome, err := trace.Run(ctx, trace.Options{
		Manuscript: c.Manuscript, From: append(c.From, c.More...), Script: c.Script,
		Setting: session.Setting{Root: c.Root, Trust: c.Trust, Seed: 1, TimeLimit: c.TimeLimit, MemoryLimit: int64(c.MemoryLimit)},
	})
	if err != nil {
		return err
	}
	if err := writeFindings(outcome, c.JSON, c.HTML); err != nil || outcome.OK {
		return err
	}
	return doesNotHold
}
