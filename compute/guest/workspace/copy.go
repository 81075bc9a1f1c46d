package workspace

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"litreport/internal/source/project"
)

// copyProject makes the copy in which a trusted program runs.
func (w *Workspace) copyProject() error {
	if err := os.Mkdir(w.Project, 0o700); err != nil {
		return err
	}
	for i, entry := range w.contents.entries {
		from, to := filepath.Join(w.spec.Root, entry.Path), filepath.Join(w.Project, entry.Path)
		var err error
		switch {
		case entry.Mode.IsDir():
			err = os.Mkdir(to, 0o700)
		case entry.Link != "":
			err = link(w.linkTarget(from, entry.Link), to)
		default:
			err = copyFile(from, to, &w.contents.entries[i])
		}
		if err != nil && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, name := range w.contents.environments {
		if err := link(filepath.Join(w.spec.Root, name), filepath.Join(w.Project, name)); err != nil {
			return err
		}
	}
	return nil
}

// linkTarget keeps a link into the project inside the copy, and any other on the file that it names now.
func (w *Workspace) linkTarget(from, target string) string {
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(from), target)
	}
	if real, err := project.RealPath(target); err == nil {
		target = real
	}
	if !within(w.spec.Root, target) {
		return target
	}
	relative, _ := filepath.Rel(w.spec.Root, target)
	return filepath.Join(w.Project, relative)
}

func link(target, name string) error {
	err := os.Symlink(target, name)
	if runtime.GOOS == "windows" {
		return nil // most of its users may not make links, and most code does not need these
	}
	return err
}

// copyFile leaves the copy's size and time in entry, by which a write is noticed later.
func copyFile(from, to string, entry *Entry) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, entry.Mode.Perm())
	if err != nil {
		return err
	}
	entry.Size, err = io.Copy(target, source)
	if err := errors.Join(err, target.Close(), os.Chtimes(to, entry.Modified, entry.Modified)); err != nil {
		return err
	}
	info, err := os.Stat(to)
	if err == nil {
		entry.Modified = info.ModTime() // this file system's clock may be coarser
	}
	return err
}
