package preview

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"litreport/internal/build"
	"litreport/internal/cache"
	"litreport/internal/result"
	"litreport/internal/write/terminal"
)

// A request asks for one build.
type request struct {
	// Dir is the working folder. It is entered anew each time, since another may have taken its place.
	Dir string
}

// An outcome is what one build gives the preview.
type outcome struct {
	// Log is for the terminal. Errors is for the browser, and is empty unless the build failed.
	Log, Errors string
	// Read lists the project's files that the build read. AnyFile says that it ran a program, which can notice any other too.
	Read    []string
	AnyFile bool
	Front   string
	// Files is the report. On the way from the child, those that it has sent before are only named, in Unchanged.
	Files     map[string][]byte
	Unchanged []string
}

func (o outcome) failed() bool { return o.Errors != "" }

// BuildOnRequest is the child process of Serve. It ends, even during a build, when its standard input does.
func BuildOnRequest(ctx context.Context, options build.Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	requests := make(chan request)
	go func() {
		defer close(requests)
		defer cancel()
		decoder := gob.NewDecoder(os.Stdin)
		for r := (request{}); decoder.Decode(&r) == nil; {
			requests <- r
		}
	}()
	encoder := gob.NewEncoder(os.Stdout)
	var sent map[string][]byte
	for r := range requests {
		_ = os.Chdir(r.Dir) // if it is gone, the build says what it cannot find
		built := buildOnce(ctx, options)
		if ctx.Err() != nil {
			break
		}
		if err := encoder.Encode(built.without(sent)); err != nil {
			return err
		}
		if !built.failed() {
			sent = built.Files
		}
		options.Engine.Cache.Trim(cache.MaxSize)
	}
	return nil
}

func buildOnce(ctx context.Context, options build.Options) (built outcome) {
	start := time.Now()
	b := build.Run(ctx, options)
	defer b.Close()
	var log strings.Builder
	terminal.Diagnostics(&log, b.Problems, terminal.SourcesIn(b.Files))
	if b.Problems.Failed() {
		built.Errors = log.String()
	} else {
		built.Files, built.Front = b.Output, b.FrontPage()
		terminal.Diagnostics(&log, terminal.Verdicts(b.Results.Cells), terminal.SourcesIn(b.Files))
		for _, note := range b.Notes {
			fmt.Fprintln(&log, note)
		}
		built.AnyFile = slices.ContainsFunc(b.Results.Cells, func(c *result.Cell) bool { return c.Programs != nil })
		fmt.Fprintf(&log, "Built in %d ms: %s\n", time.Since(start).Milliseconds(), b.Summary())
	}
	built.Log = log.String()
	if b.Files != nil {
		for _, file := range b.Files.Seen() {
			built.Read = append(built.Read, file.Path)
		}
	}
	return built
}

// without leaves out the files that were sent before: a save changes few, and the reload waits for them.
func (o outcome) without(sent map[string][]byte) outcome {
	all := o.Files
	o.Files = map[string][]byte{}
	for name, content := range all {
		if before, ok := sent[name]; ok && bytes.Equal(before, content) {
			o.Unchanged = append(o.Unchanged, name)
		} else {
			o.Files[name] = content
		}
	}
	return o
}

// with is the reverse of without.
func (o outcome) with(received map[string][]byte) outcome {
	if o.Files == nil {
		o.Files = map[string][]byte{}
	}
	for _, name := range o.Unchanged {
		o.Files[name] = received[name]
	}
	return o
}
