package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/dustin/go-humanize"

	"litreport/internal/audit/bundle"
	"litreport/internal/build/publish"
	"litreport/internal/write/terminal"
)

type bundleCommand struct {
	Output string `short:"o" required:"" placeholder:"FILE" help:"A .zip, or an .html that also reads as the report."`
	sourceFlags
	formatFlags
	WithHidden bool `help:"Pack the sources even if they hold comments, or content that this edition hides."`
}

func (bundleCommand) Help() string {
	return `It builds the report afresh, so give it the flags that you give to build. The data go with the bundle.

Examples:

    report bundle chapters -o course.zip
    report bundle note.md -P region:north -o north.html`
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
	entries, err := bundle.Write(ctx, c.Output, b, c.WithHidden)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		fmt.Printf("%8s  %s\n", humanize.Bytes(uint64(entry.Size)), terminal.Printable(entry.Name))
	}
	failures := terminal.Verdicts(b.Results.Cells)
	terminal.Diagnostics(os.Stderr, failures, terminal.SourcesIn(b.Files))
	fmt.Printf("Packed these %d files into %s. Whoever has it can read them all, hidden code and data included.\n", len(entries), c.Output)
	if failures != nil {
		return doesNotHold
	}
	return nil
}
