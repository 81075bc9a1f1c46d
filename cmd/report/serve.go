package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"litreport/internal/build"
	"litreport/internal/build/preview"
)

type serveCommand struct {
	sourceFlags
	Port int `default:"-1" placeholder:"N" help:"Listen on this port (default: 4848 or, if that is taken, any)."`
	// Builder is set in the child process that builds for the preview.
	Builder bool `hidden:""`
}

func (serveCommand) Help() string {
	return `It answers only this machine, and writes no output folder.

Examples:

    report serve chapters
    report serve course --profile teacher --port 8000`
}

func (c serveCommand) Run(ctx context.Context) error {
	if !c.Builder {
		c.MemoryLimit = 0 // passing it ends the builder, and the preview goes on
	}
	options, err := c.authorOptions()
	if err != nil {
		return err
	}
	if c.Builder {
		options.Engine.Guests.Reuse = true
		return preview.BuildOnRequest(ctx, options)
	}
	root, _, err := build.Locate(c.Path, c.Root)
	if err != nil {
		return err
	}
	listener, err := preview.Listen(c.Port)
	if err != nil {
		return err
	}
	fmt.Printf("Previewing %s at http://%s/ (Ctrl-C stops)\n", c.Path, listener.Addr())
	builderArgs := slices.Insert(slices.Clone(os.Args[1:]), 1, "--builder")
	return preview.Serve(ctx, listener, root, builderArgs, os.Stderr)
}
