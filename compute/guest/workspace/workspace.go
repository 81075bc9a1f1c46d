// Package workspace runs a program on a project without letting it change the project.
//
// Confined, the program runs under bubblewrap on an overlay, and the files that it opens are seen.
// Trusted, it runs with the user's own rights in a temporary copy.
package workspace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"litreport/internal/scratch"
	"litreport/internal/source/project"
)

// ProjectPath is where confined code finds the project. It is the same on every machine, so that no result depends on it.
const ProjectPath = "/report/project"

// A Spec describes a workspace.
type Spec struct {
	Root  string // the project's folder
	Trust bool
	// Omit lists files and folders that the program does not find, relative to Root with forward slashes.
	Omit []string
	// Mounts are what a confined program may read besides the project and the system's programs.
	// One that is absent, holds the home folder or is reached through the project is passed over.
	Mounts []string
	// MemoryLimit is in bytes, for the program and its children together. 0 is no limit.
	MemoryLimit int64
}

// A Command is a program to run. Its paths are those that the program sees.
type Command struct {
	Args []string
	Dir  string // relative to the project, with forward slashes
	// Env is all the environment of a confined program, and is added to the user's for a trusted one.
	Env []string
}

// A Workspace serves one run of one program.
type Workspace struct {
	// Project and Exchange are folders as the program sees them. Exchange is for files that pass between it and the caller.
	Project, Exchange string

	spec     Spec
	scratch  string
	contents contents
	view     view
	exchange *os.Root
	opened   map[string]bool // nil unless every open was seen
}

// Open prepares a workspace, which the caller must close.
func Open(spec Spec) (*Workspace, error) {
	root, err := project.RealPath(spec.Root)
	if err != nil {
		return nil, err
	}
	if holdsHome(root) {
		return nil, fmt.Errorf("the project is %s, so its code would get your whole home folder; give it a folder of its own", root)
	}
	spec.Root = root
	w := &Workspace{spec: spec}
	w.scratch, err = TempDir(root)
	if err != nil {
		return nil, err
	}
	if err := w.prepare(); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func (w *Workspace) prepare() (err error) {
	w.contents, err = survey(w.spec.Root, w.spec.Omit, w.spec.Trust)
	if err != nil {
		return err
	}
	exchange := filepath.Join(w.scratch, "exchange")
	if err := os.Mkdir(exchange, 0o700); err != nil {
		return err
	}
	w.exchange, err = os.OpenRoot(exchange)
	if err != nil {
		return err
	}
	if !w.spec.Trust {
		return w.prepareSandbox()
	}
	w.Project, w.Exchange = filepath.Join(w.scratch, "project"), exchange
	return w.copyProject()
}

// Run runs the command to its end, and writes its standard output and error to output as one stream. It has no input.
// No process is left when Run returns. The error is the cause of ctx, ErrMemory, an *ExitError or an *UnavailableError,
// unless the system failed.
func (w *Workspace) Run(ctx context.Context, c Command, output io.Writer) error {
	if !w.spec.Trust {
		return w.runConfined(ctx, c, output)
	}
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir = filepath.Join(w.Project, c.Dir)
	cmd.Env = append(cmd.Environ(), c.Env...)
	return w.supervise(ctx, cmd, output, nil)
}

// Put writes a file into the exchange folder.
func (w *Workspace) Put(name string, content []byte) error {
	return w.exchange.WriteFile(name, content, 0o600)
}

// Take reads and removes a file that the program left in the exchange folder.
func (w *Workspace) Take(name string) ([]byte, error) {
	defer func() { _ = w.exchange.Remove(name) }()
	file, err := openRegular(w.exchange, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, MaxContent+1))
	if len(content) > MaxContent {
		return nil, fmt.Errorf("a result is larger than %d MiB", MaxContent>>20)
	}
	return content, err
}

// Outside translates a path that the program saw. It is relative for a file of the project, and absolute for any other.
// It is false for one that does not outlast the workspace.
func (w *Workspace) Outside(path string) (string, bool) {
	for _, root := range []string{w.Project, w.spec.Root} {
		if within(root, path) {
			relative, err := filepath.Rel(root, path)
			return filepath.ToSlash(relative), err == nil
		}
	}
	if w.spec.Trust {
		return path, filepath.IsAbs(path) && !within(w.scratch, path)
	}
	return path, w.view.shows(path)
}

// Close throws away all that the program wrote.
func (w *Workspace) Close() {
	if w.exchange != nil {
		w.exchange.Close()
	}
	// The overlay leaves a folder that nobody may read, and so may the program.
	_ = filepath.WalkDir(w.scratch, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	scratch.Remove(w.scratch)
}

// TempDir makes a temporary folder that lies outside the project, even if the project is the system's temporary folder.
// The caller hands it to scratch.Remove.
func TempDir(root string) (string, error) {
	cache, _ := os.UserCacheDir()
	for _, parent := range []string{os.TempDir(), cache, "/var/tmp"} {
		if parent == "" || InProject(root, parent) {
			continue
		}
		parent, err := project.RealPath(parent)
		if err != nil {
			continue
		}
		dir, err := scratch.Dir(parent, "report-guest-")
		if err == nil {
			return dir, nil
		}
	}
	return "", errors.New("no temporary folder can be made outside the project; set TMPDIR to one")
}

// within reports whether path is dir or lies below it, by their names alone.
func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && relative != ".." && !strings.HasPrefix(relative, ".."+string(filepath.Separator))
}

func holdsHome(dir string) bool {
	home, err := os.UserHomeDir()
	if err == nil {
		home, err = project.RealPath(home)
	}
	return dir == "/" || err == nil && within(dir, home)
}
