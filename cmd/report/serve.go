package main

import (
	"context"
	"fmt"
	"os"

	"litreport/internal/build/preview"
)

type serveCommand struct {
	sourceFlags
	Port int `default:"-1" placeholder:"N" help:"Listen on this port (default: 4848 or, if that is taken, any)."`
}

func (serveCommand) Help() string {
	return `It answers only this machine, and writes no output folder.

Examples:

    report serve chapters
    report serve course --profile teacher --port 8000`
}

func (c serveCommand) Run(ctx context.Context) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	if _, err := os.Stat(c.Path); err != nil {
		return fmt.Errorf("cannot find %s", c.Path)
	}
	listener, err := preview.Listen(c.Port)
	if err != nil {
		return err
	}
	fmt.Printf("Previewing %s at http://%s/ (Ctrl-C stops)\n", c.Path, listener.Addr())
	return preview.Serve(ctx, listener, options, os.Stderr)
}
