//go:build !linux

package workspace

import (
	"context"
	"io"
)

var errNotLinux = &UnavailableError{Cause: "the sandbox, bubblewrap, exists only on Linux"}

func (w *Workspace) prepareSandbox() error { return errNotLinux }

func (w *Workspace) runConfined(context.Context, Command, io.Writer) error { return errNotLinux }
