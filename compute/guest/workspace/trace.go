package workspace

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// MaxContent is the most bytes that are kept of one result, and of all written files together.
const MaxContent = 512 << 20

// A Trace is what a program did with the project. Paths are sorted, and relative to the root with forward slashes.
type Trace struct {
	// Opened are the project's files that the program or its children opened, moved or changed.
	Opened []string
	// InputsSeen says that Opened is complete, and that none of those files changed during the run. It is false when trusted.
	InputsSeen bool
	Written    []File
}

// A File is one that the program wrote.
type File struct {
	Path    string
	SHA256  string
	Content []byte
	// TooLarge says that Content is left out, because of MaxContent.
	TooLarge bool
}

// Trace reports on the run that has ended.
func (w *Workspace) Trace() (Trace, error) {
	layer := w.Project
	if !w.spec.Trust {
		layer = filepath.Join(w.scratch, "upper")
	}
	written, err := w.written(layer)
	trace := Trace{Written: written, InputsSeen: w.opened != nil}
	if w.spec.Trust {
		return trace, err
	}
	for _, entry := range w.contents.entries {
		if !entry.Mode.IsRegular() {
			continue
		}
		// To move a file or link to it opens nothing, but leaves a mark in the layer.
		_, untouched := os.Lstat(filepath.Join(layer, entry.Path))
		if w.opened[entry.Path] || untouched == nil {
			trace.Opened = append(trace.Opened, entry.Path)
			trace.InputsSeen = trace.InputsSeen && entry.matches(filepath.Join(w.spec.Root, entry.Path))
		}
	}
	slices.Sort(trace.Opened)
	return trace, err
}

func (w *Workspace) written(layer string) ([]File, error) {
	root, err := os.OpenRoot(layer)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	before := map[string]Entry{}
	for _, entry := range w.contents.entries {
		before[entry.Path] = entry
	}
	var files []File
	room := int64(MaxContent)
	err = fs.WalkDir(root.FS(), ".", func(name string, found fs.DirEntry, err error) error {
		if err != nil || !found.Type().IsRegular() || before[name].matches(filepath.Join(layer, name)) {
			return err
		}
		file, err := readFile(root, name, room)
		room -= int64(len(file.Content))
		files = append(files, file)
		return err
	})
	return files, err
}

func readFile(root *os.Root, name string, room int64) (File, error) {
	source, err := openRegular(root, name)
	if err != nil {
		return File{}, err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return File{}, err
	}
	file := File{Path: name, TooLarge: info.Size() > room}
	var content bytes.Buffer
	hash := sha256.New()
	target := io.MultiWriter(hash, &content)
	if file.TooLarge {
		target = hash
	}
	_, err = io.Copy(target, source)
	file.SHA256, file.Content = fmt.Sprintf("%x", hash.Sum(nil)), content.Bytes()
	return file, err
}

// openRegular opens a file that the program made, which might instead be a pipe that never opens.
func openRegular(root *os.Root, name string) (*os.File, error) {
	file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		file.Close()
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	return file, nil
}
