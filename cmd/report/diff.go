package main

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"

	"litreport/internal/audit"
	"litreport/internal/build/publish"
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
	if err := c.checkPage(); err != nil {
		return err
	}
	outcome, err := audit.Diff(ctx, c.Old, c.New, c.limits())
	if err != nil {
		return err
	}
	return c.conclude(outcome)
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

// checkPage refuses, before the work starts, an --html that would replace somebody's file.
func (f auditFlags) checkPage() error {
	return publish.CheckReplaceable(f.HTML, "an earlier page of verify or diff", audit.IsPage)
}

func (f auditFlags) limits() audit.Limits {
	return audit.Limits{Size: int64(f.SizeLimit), Tolerance: f.MaxTolerance}
}

// conclude writes the outcome in the forms that were asked for, and returns its exit code.
func (f auditFlags) conclude(outcome *audit.Report) error {
	write := outcome.WriteSummary
	if f.JSON {
		write = outcome.WriteJSON
	}
	err := write(os.Stdout)
	if f.HTML != "" && err == nil {
		var page bytes.Buffer
		if err = errors.Join(outcome.WriteHTML(&page), os.MkdirAll(filepath.Dir(f.HTML), 0o777)); err == nil {
			err = os.WriteFile(f.HTML, page.Bytes(), 0o666)
		}
	}
	switch {
	case err != nil || outcome.OK:
		return err
	case outcome.Fails():
		return doesNotHold
	}
	return unvouched
}
