package main

import (
	"context"
	"errors"
	"io"
	"os"

	"litreport/internal/audit"
	"litreport/internal/build/publish"
	"litreport/internal/diag"
)

type diffCommand struct {
	Old string `arg:"" help:"A ledger, an output folder or a bundle."`
	New string `arg:"" help:"Another."`
	auditFlags
}

func (diffCommand) Help() string {
	return `Exit 0: no result changed. Exit 1: some did. Prose and places do not count.

Examples:

    report diff out-march out
    report diff march.zip out/ledger.json --html changes.html`
}

func (c diffCommand) Run(ctx context.Context) error {
	return c.compare(func() (*audit.Report, diag.List, error) {
		outcome, err := audit.Diff(ctx, c.Old, c.New, c.limits())
		return outcome, nil, err
	})
}

// auditFlags are those of the commands that compare reports.
type auditFlags struct {
	JSON         bool     `name:"json" help:"Print the full report as JSON, in place of the summary."`
	HTML         string   `name:"html" placeholder:"FILE" help:"Also write the full report as a page."`
	MaxTolerance *float64 `placeholder:"X" help:"Cap every tolerance at X; 0 asks for identical numbers."`
	SizeLimit    byteSize `default:"4GiB" help:"Refuse a bundle that unpacks to more; 0 for no limit."`
}

// Validate is called by the parser.
func (f auditFlags) Validate() error {
	if f.MaxTolerance != nil && !(*f.MaxTolerance >= 0) {
		return errors.New("--max-tolerance must be 0 or more")
	}
	return nil
}

func (f auditFlags) limits() audit.Limits {
	return audit.Limits{Size: int64(f.SizeLimit), Tolerance: f.MaxTolerance}
}

// compare does the work, writes its outcome in the forms that were asked for, and returns its exit code.
// An earlier page is replaced first, so that its verdict cannot outlast a run that fails or is stopped.
func (f auditFlags) compare(work func() (*audit.Report, diag.List, error)) error {
	if err := publish.CheckReplaceable(f.HTML, "an earlier page of verify or diff", audit.IsPage); err != nil {
		return err
	}
	if err := f.replaceEarlierPage("The command did not finish."); err != nil {
		return err
	}
	outcome, problems, err := work()
	if err != nil {
		if !problems.Failed() {
			problems = diag.From(err, diag.Pos{})
		}
		_ = f.replaceEarlierPage(problems.Error()) // the page already vouches for nothing
		return err
	}
	err = writeFindings(outcome, f.JSON, f.HTML)
	switch {
	case err != nil || outcome.OK:
		return err
	case outcome.Fails():
		return doesNotHold
	}
	return unvouched
}

func (f auditFlags) replaceEarlierPage(reason string) error {
	if info, err := os.Stat(f.HTML); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return writePage(f.HTML, func(w io.Writer) error { return audit.WriteFailure(w, reason) })
}
