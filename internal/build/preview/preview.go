// Package preview serves a project from memory, and builds it again whenever a source or a data file is saved.
package preview

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"time"

	"litreport/internal/build"
	"litreport/internal/cache"
	"litreport/internal/write/terminal"
)

// Listen opens a port on the loopback interface. A negative port stands for the usual one or, if that is taken, any.
func Listen(port int) (net.Listener, error) {
	const usual = 4848
	if port >= 0 {
		return net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	}
	if listener, err := Listen(usual); err == nil {
		return listener, nil
	}
	return Listen(0)
}

// Serve previews a project until ctx ends. It writes each build's problems and summary to log.
func Serve(ctx context.Context, listener net.Listener, options build.Options, log io.Writer) error {
	defer listener.Close()
	root, _, err := build.Locate(options.Path, options.Root)
	if err != nil {
		return err
	}
	w, err := watch(root)
	if err != nil {
		return err
	}
	defer w.Close()
	if file, ok := log.(fs.File); ok {
		w.log, _ = file.Stat()
	}
	site := newServer()
	httpServer := &http.Server{Handler: site, ReadHeaderTimeout: 10 * time.Second}
	defer httpServer.Close()
	go httpServer.Serve(listener) //nolint:errcheck // it ends when it is closed

	for ctx.Err() == nil {
		if buildUnlessOutdated(ctx, options, w, site, log) {
			w.waitForChange(ctx, nil)
		}
	}
	return nil
}

// buildUnlessOutdated builds and publishes the project. It gives up, and reports false, as soon as a newer save outdates the build.
func buildUnlessOutdated(ctx context.Context, options build.Options, w *watcher, site *server, log io.Writer) bool {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	start, done := time.Now(), make(chan struct{})
	var b *build.Build
	go func() {
		defer close(done)
		b = build.Run(ctx, options)
	}()
	outdated := w.waitForChange(ctx, done)
	if outdated {
		cancel()
	}
	<-done
	defer b.Close()
	if ctx.Err() != nil {
		return false
	}

	var problems strings.Builder
	terminal.Diagnostics(&problems, b.Problems, terminal.SourcesIn(b.Files))
	fmt.Fprint(log, problems.String())
	if b.Problems.Failed() {
		site.fail(problems.String())
	} else {
		site.publish(b.Output, b.FrontPage())
		terminal.Diagnostics(log, terminal.Verdicts(b.Results.Cells), terminal.SourcesIn(b.Files))
		fmt.Fprintf(log, "Built in %d ms: %s\n", time.Since(start).Milliseconds(), b.Summary())
	}
	w.follow(b)
	options.Engine.Cache.Trim(cache.MaxSize)
	return true
}
