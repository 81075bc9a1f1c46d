package workspace

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"litreport/internal/lazy"
	"litreport/internal/source/project"
)

// An Entry is a file, folder or symbolic link of the project.
type Entry struct {
	Path     string // relative to the root, with forward slashes
	Mode     fs.FileMode
	Size     int64 // of a regular file
	Modified time.Time
	Link     string // where a link points
}

// contents sorts what a project holds by how a workspace treats it.
type contents struct {
	entries []Entry // a folder comes before what it holds
	hidden  []string
	// environments hold installed packages. They are too large to copy or to watch, so they are shared.
	environments []string
}

// List returns what a program would find in the project, less its virtual environments and renv's library.
func List(spec Spec) ([]Entry, error) {
	root, err := project.RealPath(spec.Root)
	if err != nil {
		return nil, err
	}
	c, err := survey(root, spec.Omit, spec.Trust)
	return c.entries, err
}

func survey(root string, omit []string, trust bool) (contents, error) {
	var c contents
	omitted := map[string]bool{}
	for _, name := range omit {
		omitted[path.Clean(name)] = true
	}
	err := filepath.WalkDir(root, func(full string, found fs.DirEntry, err error) error {
		if full == root {
			return err
		}
		if err != nil {
			return nil // what we cannot read, the program cannot either
		}
		relative, _ := filepath.Rel(root, full)
		name := filepath.ToSlash(relative)
		switch {
		case found.IsDir() && !omitted[name] && isEnvironment(full):
			c.environments = append(c.environments, name)
		case omitted[name] || isHidden(found.Name(), trust):
			c.hidden = append(c.hidden, name)
		default:
			c.add(name, full)
			return nil
		}
		if found.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	return c, err
}

func (c *contents) add(name, full string) {
	info, err := os.Lstat(full)
	if err != nil {
		return
	}
	entry := Entry{Path: name, Mode: info.Mode(), Modified: info.ModTime()}
	switch info.Mode().Type() {
	case 0:
		entry.Size = info.Size()
	case fs.ModeSymlink:
		entry.Link, _ = os.Readlink(full)
	case fs.ModeDir:
	default:
		c.hidden = append(c.hidden, name) // a socket or a pipe leads to another process
		return
	}
	c.entries = append(c.entries, entry)
}

func isHidden(name string, trust bool) bool {
	// With its compiled form at hand, Python would not open a module's source, and that input would go unseen.
	if name == ".git" || name == "__pycache__" {
		return true
	}
	return !trust && (name == ".Renviron" || name == ".env" || name == ".envrc" || strings.HasPrefix(name, ".env."))
}

func isEnvironment(dir string) bool {
	has := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
	if strings.HasSuffix(filepath.ToSlash(dir), "/renv/library") || has("conda-meta") {
		return true
	}
	if !has("pyvenv.cfg") {
		return false
	}
	// After `python -m venv .` a folder also holds the author's files, which must be watched.
	entries, _ := os.ReadDir(dir)
	return !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !venvPart().MatchString(entry.Name()) })
}

var venvPart = lazy.Regexp(`(?i)^(\..*|pyvenv\.cfg|cachedir\.tag|bin|scripts|lib|lib64|include|share|etc|man)$`)

// matches reports whether the file at full still has the entry's size and time.
func (e Entry) matches(full string) bool {
	info, err := os.Lstat(full)
	return err == nil && info.Size() == e.Size && info.ModTime().Equal(e.Modified)
}
