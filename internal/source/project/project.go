// Package project is the only way that a build reads an author's files. It keeps them below one root,
// and records the hash of each, so that the ledger and the cache know every input.
package project

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"litreport/internal/diag"
	"litreport/internal/result"
)

// Limits on the size of a file: one that is held whole, such as a chapter or an image, and a data file.
const (
	MaxSourceSize = 64 << 20
	MaxDataSize   = 16 << 30
)

// Files reads the files below a root. Names are relative to the root, with forward slashes. It is safe for concurrent use.
type Files struct {
	Dir  string
	root *os.Root

	mu       sync.Mutex
	contents map[string][]byte
	hashes   map[string]string
	// isInput marks the contents that were more than peeked at.
	isInput map[string]bool
}

// Open returns the files below dir.
func Open(dir string) (*Files, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Files{Dir: dir, root: root, contents: map[string][]byte{}, hashes: map[string]string{}, isInput: map[string]bool{}}, nil
}

// Close releases the root folder.
func (f *Files) Close() error { return f.root.Close() }

// Resolve returns the name of the file that the file from calls target. A leading slash stands for the root.
func Resolve(from, target string) (string, error) {
	name := strings.ReplaceAll(target, `\`, "/")
	if rooted, ok := strings.CutPrefix(name, "/"); ok {
		name = path.Clean(rooted)
	} else {
		name = path.Join(path.Dir(from), name)
	}
	if !fs.ValidPath(name) || len(target) > 2 && target[1] == ':' {
		return "", diag.Errorf(diag.Pos{}, "%s is outside the project folder", target).
			WithHint("move the file into the project, or widen the project with --root DIR")
	}
	return name, nil
}

// IsChapter reports whether a file's name is that of a chapter, in any of the forms that a book can have.
func IsChapter(name string) bool {
	return slices.Contains([]string{".md", ".qmd", ".markdown", ".rmd", ".ipynb"}, strings.ToLower(path.Ext(name)))
}

// Exists reports whether there is a file or folder of that name.
func (f *Files) Exists(name string) bool {
	_, err := f.root.Lstat(filepath.FromSlash(name))
	return err == nil
}

// List returns the entries of a folder in name order.
func (f *Files) List(dir string) ([]fs.DirEntry, error) { return fs.ReadDir(f.root.FS(), dir) }

// Read returns a file's bytes, which are the same on every call. The caller must not change them.
func (f *Files) Read(name string) ([]byte, error) {
	data, err := f.content(name)
	f.mu.Lock()
	defer f.mu.Unlock()
	if err == nil {
		f.isInput[name] = true
	}
	return data, err
}

func (f *Files) content(name string) ([]byte, error) {
	f.mu.Lock()
	data, ok := f.contents[name]
	f.mu.Unlock()
	if ok {
		return data, nil
	}
	err := f.stream(name, MaxSourceSize, func(r io.Reader, size int64) error {
		data = make([]byte, size)
		_, err := io.ReadFull(r, data)
		return err
	})
	if err != nil {
		return nil, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.contents[name] = data
	return data, nil
}

// Text returns a source file as UTF-8, with no byte-order mark and with \n for every line end.
func (f *Files) Text(name string) ([]byte, error) {
	data, err := f.Read(name)
	if err != nil {
		return nil, err
	}
	return decode(name, data)
}

// Peek returns a source file's text, or nil, without making it an input. So the ledger does not name it, and a bundle does not hold it.
func (f *Files) Peek(name string) []byte {
	data, _ := f.content(name)
	text, _ := decode(name, data)
	return text
}

func decode(name string, data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(text) {
		return nil, diag.Errorf(diag.Pos{File: name}, "the file is not UTF-8").WithHint("save it with the encoding UTF-8")
	}
	if bytes.IndexByte(text, '\r') < 0 {
		return text, nil
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n")), nil
}

// Stream hands a data file to read without holding it in memory.
func (f *Files) Stream(name string, read func(r io.Reader, size int64) error) error {
	return f.stream(name, MaxDataSize, read)
}

// Hash returns a file's SHA-256 in hexadecimal.
func (f *Files) Hash(name string) (string, error) {
	if hash := f.knownHash(name); hash != "" {
		return hash, nil
	}
	err := f.Stream(name, func(io.Reader, int64) error { return nil })
	return f.knownHash(name), err
}

// Note records a file that another process of this build has read.
func (f *Files) Note(file result.File) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if earlier, ok := f.hashes[file.Path]; ok && earlier != file.SHA256 {
		return fmt.Errorf("%s changed during the build; build again", file.Path)
	}
	f.hashes[file.Path] = file.SHA256
	return nil
}

// Inputs returns the files that were read whole, and the named data files, in name order.
// A file that was only hashed, to test a cache entry, is no input.
func (f *Files) Inputs(data []string) []result.File {
	seen := f.Seen()
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.DeleteFunc(seen, func(file result.File) bool {
		return !f.isInput[file.Path] && !slices.Contains(data, file.Path)
	})
}

// Seen returns the files that were read or hashed so far, in name order.
func (f *Files) Seen() []result.File {
	f.mu.Lock()
	defer f.mu.Unlock()
	var seen []result.File
	for _, name := range slices.Sorted(maps.Keys(f.hashes)) {
		seen = append(seen, result.File{Path: name, SHA256: f.hashes[name]})
	}
	return seen
}

func (f *Files) knownHash(name string) string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.hashes[name]
}

func (f *Files) stream(name string, limit int64, read func(io.Reader, int64) error) error {
	// Stat comes first, because opening a named pipe would wait for ever.
	info, err := f.root.Stat(filepath.FromSlash(name))
	switch {
	case err != nil:
		return f.explain(name, err)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", name)
	case info.Size() > limit:
		return fmt.Errorf("%s has %d MB, above the limit of %d MB", name, info.Size()>>20, limit>>20)
	}
	file, err := f.root.Open(filepath.FromSlash(name))
	if err != nil {
		return f.explain(name, err)
	}
	defer file.Close()
	hash := sha256.New()
	readErr := read(io.TeeReader(file, hash), info.Size())
	if _, err := io.Copy(hash, file); err != nil {
		return f.explain(name, err)
	}
	if err := f.Note(result.File{Path: name, SHA256: hex.EncodeToString(hash.Sum(nil))}); err != nil {
		return err
	}
	return readErr
}

func (f *Files) explain(name string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		return fmt.Errorf("cannot read %s: %w", name, err)
	}
	entries, _ := f.List(path.Dir(name))
	var neighbours []string
	for _, entry := range entries {
		neighbours = append(neighbours, entry.Name())
	}
	return diag.Errorf(diag.Pos{}, "%s: no such file", name).WithHint(diag.DidYouMean(path.Base(name), neighbours))
}
