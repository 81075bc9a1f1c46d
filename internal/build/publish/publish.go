// Package publish puts a report into its output folder. It replaces or removes only files that an earlier build wrote,
// and whenever it is interrupted, each file is either the old one or the new one. If it fails, the earlier output stands.
package publish

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

	"litreport/internal/diag"
	"litreport/internal/parallel"
	"litreport/internal/result"
	"litreport/internal/source/project"
)

// staging is the folder in which new files are written before any is moved into place. It exists only during
// a build or after a killed one, and then holds a journal of the files that the killed build may have moved.
const staging = ".report-staging"

// Write publishes files in dir. The one named ledger lists the others, and so marks them as the report's own.
func Write(dir string, files map[string][]byte, ledger string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	unlock, err := lock(dir)
	if err != nil {
		return err
	}
	defer unlock()
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return write(root, files, ledger)
}

func write(root disk, files map[string][]byte, ledger string) error {
	f := folder{disk: root, journal: path.Join(staging, ledger+".journal")}
	defer f.clear()
	unfinished := f.listedIn(f.journal)
	f.resumed = unfinished != nil
	earlier := slices.Concat(f.listedIn(ledger), unfinished)
	respelt := f.respelt(files, earlier)
	changed, err := f.changes(files, earlier, respelt, ledger)
	if err != nil {
		return err
	}
	if err := f.stage(files, changed, earlier); err != nil {
		return fmt.Errorf("cannot write to %s, so the earlier output stands: %w", f.Name(), err)
	}
	if err := f.commit(files, changed, earlier); err != nil {
		return err
	}
	for name, old := range respelt {
		f.respell(old, name)
	}
	return f.Remove(f.journal)
}

// lock makes builds into one folder take turns. The lock is kept elsewhere, so that the folder holds the report alone.
func lock(dir string) (unlock func(), err error) {
	absolute, err := project.RealPath(dir)
	if err != nil {
		return nil, err
	}
	name := fmt.Sprintf("report-%d-%x.lock", os.Getuid(), sha256.Sum256([]byte(absolute))[0])
	return lockedfile.MutexAt(filepath.Join(os.TempDir(), name)).Lock()
}

// A disk is an os.Root, or in tests one with the habits of another operating system.
type disk interface {
	Name() string
	FS() fs.FS
	Open(name string) (*os.File, error)
	Lstat(name string) (fs.FileInfo, error)
	ReadFile(name string) ([]byte, error)
	WriteFile(name string, data []byte, perm fs.FileMode) error
	MkdirAll(name string, perm fs.FileMode) error
	Rename(from, to string) error
	Remove(name string) error
}

type folder struct {
	disk
	journal string
	// resumed says that a killed build left a journal, which is needed until a build succeeds.
	resumed bool
}

// listedIn returns the files that a ledger or a journal lists, and itself, or nil if it is neither.
func (f folder) listedIn(name string) []result.File {
	file, err := f.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	listed, err := result.ReadOutputs(file)
	if err != nil {
		return nil
	}
	return append(listed, result.File{Path: name})
}

// changes returns the names of the files to write, the ledger last, or an error if one would replace somebody else's file.
func (f folder) changes(files map[string][]byte, earlier []result.File, respelt map[string]string, ledger string) ([]string, error) {
	var changed []string
	var problems diag.List
	own := map[string]bool{}
	for _, file := range earlier {
		own[file.Path] = true
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return name == ledger })
	names = append(names, ledger)
	isSame := make([]bool, len(names))
	err := parallel.For(context.Background(), len(names), func(i int) error {
		isSame[i] = respelt[names[i]] == "" && f.holds(names[i], files[names[i]])
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i, name := range names {
		if isSame[i] {
			continue
		}
		info, err := f.Lstat(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, fmt.Errorf("cannot write to %s: %w", f.Name(), err)
		case info.Mode().IsRegular() && respelt[name] != "": // it goes under its old name, and comes back under the new
		case info.IsDir() || !own[name] && !f.ownedByAnotherReport(name):
			problems.Add(diag.Errorf(diag.Pos{}, "%s is in the way, and no earlier build wrote it", filepath.Join(f.Name(), name)).
				WithHint("move it, or choose another folder with -o"))
		case path.Ext(name) == ".docx" && f.wasEdited(name, earlier): // of all outputs, only these are made to be edited
			problems.Add(diag.Errorf(diag.Pos{}, "%s has been edited since it was built", filepath.Join(f.Name(), name)).
				WithHint("move it to keep the edits, or delete it"))
		}
		changed = append(changed, name)
	}
	return changed, problems.Err()
}

// holds reports whether name is a regular file with that content.
func (f folder) holds(name string, content []byte) bool {
	info, err := f.Lstat(name)
	if err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(content)) {
		return false
	}
	file, err := f.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	var buffer [32 << 10]byte
	for len(content) > 0 {
		n, err := file.Read(buffer[:])
		if err != nil || !bytes.HasPrefix(content, buffer[:n]) {
			return false
		}
		content = content[n:]
	}
	return true
}

func (f folder) wasEdited(name string, earlier []result.File) bool {
	content, err := f.ReadFile(name)
	return err == nil && !slices.Contains(earlier, result.FileOf(name, content))
}

// ownedByAnotherReport reports whether another ledger lists name, as when a chapter is built alone beside its book.
func (f folder) ownedByAnotherReport(name string) bool {
	entries, _ := fs.ReadDir(f.FS(), ".")
	isIt := func(file result.File) bool { return file.Path == name }
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return result.IsLedgerName(entry.Name()) && slices.ContainsFunc(f.listedIn(entry.Name()), isIt)
	})
}

func staged(i int) string { return fmt.Sprintf("%s/%d.new", staging, i) }

// stage does all that needs room on the disk, and changes nothing of the report.
func (f folder) stage(files map[string][]byte, changed []string, earlier []result.File) error {
	if err := f.MkdirAll(staging, 0o777); err != nil {
		return err
	}
	if err := f.checkDistinct(files); err != nil {
		return err
	}
	journal := slices.Clone(earlier)
	for i, name := range changed {
		journal = append(journal, result.FileOf(name, files[name]))
		if err := f.WriteFile(staged(i), files[name], 0o666); err != nil {
			return err
		}
	}
	data, _ := json.Marshal(map[string]any{"outputs": journal})
	if err := f.WriteFile(staged(-1), data, 0o666); err != nil {
		return err
	}
	return f.Rename(staged(-1), f.journal)
}

// clear removes staged files, and the staging folder unless it holds a journal.
func (f folder) clear() {
	entries, _ := fs.ReadDir(f.FS(), staging)
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".new") {
			_ = f.Remove(path.Join(staging, entry.Name()))
		}
	}
	_ = f.Remove(staging)
}
