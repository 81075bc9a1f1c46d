package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"litreport/internal/audit"
	"litreport/internal/audit/bundle"
	"litreport/internal/build"
	"litreport/internal/build/publish"
	"litreport/internal/write/terminal"
)

type bundleCommand struct {
	Output string `short:"o" required:"" placeholder:"FILE" help:"A .zip, or an .html that also reads as the report."`
	sourceFlags
	formatFlags
	Include    []string `sep:"none" placeholder:"PATH" help:"Also pack this file, folder or pattern. Trusted code gets no other data."`
	WithHidden bool     `help:"Pack the sources even if they hold comments, or content that this edition hides."`
}

func (bundleCommand) Help() string {
	return `It builds the report afresh, so give it the flags that you give to build. The data go with the bundle.
R, Python and scripts then run once more, on the packed files alone, to prove that those suffice.

Examples:

    report bundle chapters -o course.zip
    report bundle note.md -P region:north -o north.html
    report bundle book --trust --include data --include helpers.R -o book.zip`
}

func (c bundleCommand) Run(ctx context.Context) error {
	options, err := c.options()
	switch {
	case err != nil:
		return err
	case !bundle.Named(c.Output):
		return fmt.Errorf("the name of a bundle ends in .zip or .html, and %s does not", c.Output)
	case bundle.IsPage(c.Output) && slices.ContainsFunc(c.To, func(format string) bool { return format != "html" }):
		return errors.New("a bundle that is a page holds no other format; give it a name that ends in .zip")
	case c.NoExecute:
		return errors.New("a bundle built with --no-execute would hold nothing to verify")
	}
	if err := publish.CheckReplaceable(c.Output, "an earlier bundle", bundle.Is); err != nil {
		return err
	}
	options.Formats, options.SingleFile = c.To, bundle.IsPage(c.Output)
	b, err := buildProject(ctx, options)
	if err != nil {
		return err
	}
	defer b.Close()
	if err := bundle.Check(c.Output, b, c.WithHidden); err != nil {
		return err
	}
	entries, notes, err := c.pack(ctx, b)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		fmt.Printf("%8s  %s\n", humanize.Bytes(uint64(entry.Size)), terminal.Printable(entry.Name))
	}
	failures := terminal.Verdicts(b.Results.Cells)
	terminal.Diagnostics(os.Stderr, failures, terminal.SourcesIn(b.Files))
	fmt.Printf("Packed these %d files into %s. Whoever has it can read them all, hidden code and data included.\n", len(entries), c.Output)
	for _, note := range notes {
		fmt.Println(terminal.Printable(note))
	}
	if failures != nil {
		return doesNotHold
	}
	return nil
}

// pack writes the bundle. Where programs ran, it first proves that the bundle's files are all that they need.
func (c bundleCommand) pack(ctx context.Context, b *build.Build) (entries []bundle.Entry, notes []string, err error) {
	if b.Results.Programs() == nil && c.Include == nil {
		entries, err = bundle.Write(ctx, c.Output, b, nil)
		return entries, nil, err
	}
	var finish func()
	b.Engine.Progress, finish = terminal.Progress()
	proof, problems := audit.Prove(ctx, b, c.Include)
	finish()
	if proof != nil {
		defer proof.Close()
	}
	if err := report(ctx, problems, terminal.SourcesIn(b.Files)); err != nil {
		return nil, nil, err
	}
	if proof.Unrepeatable == nil {
		notes = append(notes, "The code gave the same results on these files alone.")
	} else {
		notes = append(notes, fmt.Sprintf("The code ran on these files alone, but %s is not repeatable, so the bundle will not verify.",
			strings.Join(proof.Unrepeatable, " and ")))
	}
	if b.Results.IsTrusted() {
		notes = append(notes, "It ran with --trust, so whatever it took from the network or from outside the project is not in the bundle.")
	}
	entries, err = bundle.Write(ctx, c.Output, proof.Build, proof.Folders)
	return entries, notes, err
}
