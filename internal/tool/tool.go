// Package tool runs pandoc, Typst and pdftotext, which are the user's own programs. Each run has a folder of its own, which holds
// only the files that the caller gives it, and the program is told to read no other.
package tool

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"litreport/internal/diag"
	"litreport/internal/lazy"
	"litreport/internal/scratch"
)

// A template or raw Typst can loop for ever.
const timeLimit = 10 * time.Minute

// A Kit finds the programs of one build, and remembers which were used. The zero value is ready, and safe for concurrent use.
type Kit struct {
	mu    sync.Mutex
	found map[string]*program
	fonts []string
}

// Used returns the version of each program that was asked for, and under "fonts" the names of those that were used.
func (k *Kit) Used() map[string]string {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.found == nil {
		return nil
	}
	used := map[string]string{}
	for name, p := range k.found {
		used[name] = p.Version
	}
	if len(k.fonts) > 0 {
		used["fonts"] = strings.Join(k.fonts, ", ")
	}
	return used
}

// NoteFonts adds to the fonts that were used.
func (k *Kit) NoteFonts(names []string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.fonts = slices.Compact(slices.Sorted(slices.Values(append(k.fonts, names...))))
}

type program struct {
	name, path string
	Version    string
}

var versionNumber = lazy.Regexp(`\d+(\.\d+)+`)

// find looks on PATH for a program that is no older than least. The purpose starts the message if there is none.
func (k *Kit) find(ctx context.Context, name, least, purpose string) (*program, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if p := k.found[name]; p != nil {
		return p, nil
	}
	packageName, versionFlag := name, "--version"
	if name == "pdftotext" {
		packageName, versionFlag = "poppler", "-v"
	}
	install := fmt.Sprintf("install it with `conda install -c conda-forge %s` or `brew install %[1]s`", packageName)
	path, err := exec.LookPath(name)
	if err != nil {
		return nil, diag.Errorf(diag.Pos{}, "%s needs %s %s or later, which is not on PATH", purpose, name, least).WithHint(install)
	}
	banner, err := exec.CommandContext(ctx, path, versionFlag).CombinedOutput()
	if err != nil {
		return nil, diag.Errorf(diag.Pos{}, "%s needs %s, but %s does not start: %v", purpose, name, path, err).WithHint(install)
	}
	p := &program{name: name, path: path, Version: string(versionNumber().Find(banner))}
	if slices.Compare(numbers(p.Version), numbers(least)) < 0 {
		return nil, diag.Errorf(diag.Pos{}, "%s needs %s %s or later, but %s is %s", purpose, name, least, path, p.Version).WithHint(install)
	}
	if k.found == nil {
		k.found = map[string]*program{}
	}
	k.found[name] = p
	return p, nil
}

func numbers(version string) (parts []int) {
	for part := range strings.SplitSeq(version, ".") {
		n, _ := strconv.Atoi(part)
		parts = append(parts, n)
	}
	return parts
}

// Files are the contents of files, by their paths with forward slashes.
type Files = map[string][]byte

// An outcome is what a run left: its messages, and the files in its folder "out".
type outcome struct {
	failed   bool
	messages string
	written  Files
}

// run starts the program in a new folder, whose subfolder "in" holds the files. A failure of its own is not an error.
func (p *program) run(ctx context.Context, files Files, args ...string) (*outcome, error) {
	dir, err := scratch.Dir(os.TempDir(), "report-"+p.name+"-")
	if err != nil {
		return nil, err
	}
	defer scratch.Remove(dir)
	if err := lay(dir, files); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeLimit, fmt.Errorf("%s has not finished after %v", p.name, timeLimit))
	defer cancel()
	var messages bytes.Buffer
	command := exec.CommandContext(ctx, p.path, args...)
	command.Dir, command.Env, command.Stderr = filepath.Join(dir, "in"), environment(), &messages
	err = command.Run()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if command.ProcessState == nil || !command.ProcessState.Exited() { // it did not start, or was killed
		return nil, fmt.Errorf("%s: %w", p.name, err)
	}
	o := &outcome{failed: err != nil, messages: messages.String()}
	o.written, err = gather(filepath.Join(dir, "out"))
	return o, err
}

// convert returns the file "result" that a run writes. A failure of the program is an error.
func (p *program) convert(ctx context.Context, files Files, args ...string) ([]byte, error) {
	o, err := p.run(ctx, files, args...)
	if err != nil {
		return nil, err
	}
	if o.failed {
		return nil, fmt.Errorf("%s: %.300s", p.name, strings.Join(strings.Fields(o.messages), " "))
	}
	return o.written["result"], nil
}

// environment is the user's, less what would change the result, and with the clock at the first day that a zip file can hold.
func environment() []string {
	own := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "TYPST_") && !strings.HasPrefix(setting, "TYPST_FONT_PATHS=")
	})
	return append(own, "SOURCE_DATE_EPOCH=315532800", "TZ=UTC")
}

func lay(dir string, files Files) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	err = errors.Join(root.Mkdir("in", 0o700), root.Mkdir("out", 0o700))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file := filepath.Join("in", filepath.FromSlash(name))
		err = errors.Join(err, root.MkdirAll(filepath.Dir(file), 0o700), root.WriteFile(file, files[name], 0o600))
	}
	return err
}

func gather(dir string) (Files, error) {
	entries, err := os.ReadDir(dir)
	files := Files{}
	for _, entry := range entries {
		if files[entry.Name()], err = os.ReadFile(filepath.Join(dir, entry.Name())); err != nil {
			break
		}
	}
	return files, err
}
