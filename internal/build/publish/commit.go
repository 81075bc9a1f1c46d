package publish

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"litreport/internal/diag"
	"litreport/internal/result"
)

// A transaction changes files, and remembers what they held. Windows refuses to replace or remove
// a file that a program has open, and tells so only when asked to do it.
type transaction struct {
	folder
	originals []original
}

type original struct {
	name    string
	existed bool
	content []byte
}

// commit removes the files that the report no longer has and moves the staged ones into place, or else does neither.
func (f folder) commit(files map[string][]byte, changed []string, earlier []result.File) error {
	t := transaction{folder: f}
	for _, old := range earlier {
		if _, kept := files[old.Path]; kept {
			continue
		}
		if err := t.remove(old); err != nil {
			return t.undo(old.Path, err)
		}
	}
	for i, name := range changed {
		if err := t.replace(name, staged(i)); err != nil {
			return t.undo(name, err)
		}
	}
	return nil
}

func (t *transaction) remove(old result.File) error {
	info, err := t.Lstat(old.Path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	content, err := t.ReadFile(old.Path)
	if err != nil {
		return err
	}
	if result.FileOf(old.Path, content) != old {
		return nil // somebody has edited it since, so it is theirs now
	}
	if err := t.removeWithEmptyFolders(old.Path); err != nil {
		return err
	}
	t.originals = append(t.originals, original{old.Path, true, content})
	return nil
}

func (t *transaction) replace(name, with string) error {
	content, unread := t.ReadFile(name)
	if err := t.move(with, name); err != nil {
		return err
	}
	if unread == nil || errors.Is(unread, fs.ErrNotExist) {
		t.originals = append(t.originals, original{name, unread == nil, content})
	}
	return nil
}

// undo restores what was changed before the named file could not be, and says how that went.
func (t *transaction) undo(name string, cause error) error {
	t.clear() // which makes room
	var failed error
	for _, o := range slices.Backward(t.originals) {
		failed = errors.Join(failed, t.restore(o))
	}
	outcome := "the earlier output stands"
	if failed != nil {
		outcome = "the output is partly old and partly new"
	} else if !t.resumed {
		_ = t.Remove(t.journal)
	}
	if link, ok := errors.AsType[*os.LinkError](cause); ok {
		cause = link.Err // the staged file's name tells the author nothing
	}
	return diag.Errorf(diag.Pos{}, "cannot change %s, so %s: %v", filepath.Join(t.Name(), name), outcome, cause).
		WithHint("if a program has the file open, close it there and build again")
}

func (t *transaction) restore(o original) error {
	if !o.existed {
		return t.removeWithEmptyFolders(o.name)
	}
	if err := t.WriteFile(staged(0), o.content, 0o666); err != nil {
		return err
	}
	return t.move(staged(0), o.name)
}

func (f folder) move(from, to string) error {
	if err := f.MkdirAll(path.Dir(to), 0o777); err != nil {
		return err
	}
	return f.Rename(from, to)
}

func (f folder) removeWithEmptyFolders(name string) error {
	if err := f.Remove(name); err != nil {
		return err
	}
	dir := path.Dir(name)
	for dir != "." && f.Remove(dir) == nil {
		dir = path.Dir(dir)
	}
	return nil
}
