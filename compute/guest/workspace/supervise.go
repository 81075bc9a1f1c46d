package workspace

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"
)

// supervise runs cmd until it ends, ctx is done or memory runs out, and then ends all that it has started.
// If started is not nil, it is called once the process exists, and must return when the process has gone.
func (w *Workspace) supervise(ctx context.Context, cmd *exec.Cmd, output io.Writer, started func()) error {
	// Bubblewrap dies with the thread that started it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	reader, writer, err := os.Pipe()
	if err != nil {
		return err
	}
	defer reader.Close()
	cmd.Stdout, cmd.Stderr = writer, writer
	family, err := startFamily(cmd, w.scratch)
	writer.Close()
	if err != nil {
		return err
	}
	copied := make(chan struct{})
	go func() {
		defer close(copied)
		_, _ = io.Copy(output, reader)
	}()
	exited := make(chan error, 1)
	go func() {
		if started != nil {
			started()
		}
		exited <- cmd.Wait()
	}()

	err = w.await(ctx, family, exited)
	select {
	case <-copied:
	case <-time.After(5 * time.Second): // a trusted program's daemon may hold the pipe for ever
		reader.Close()
		<-copied
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exitError(exit.ProcessState)
	}
	return err
}

func (w *Workspace) await(ctx context.Context, family *family, exited <-chan error) error {
	ticker := time.NewTicker(surveyInterval)
	defer ticker.Stop()
	var reason error
	for reason == nil {
		select {
		case err := <-exited:
			family.end()
			return err
		case <-ctx.Done():
			reason = context.Cause(ctx)
		case <-ticker.C:
			if family.exceeds(w.spec.MemoryLimit) {
				reason = ErrMemory
			}
		}
	}
	family.end()
	<-exited
	return reason
}
