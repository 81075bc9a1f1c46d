// Package bundle puts a report's sources, data and output into one file, and takes them out again safely.
//
// A bundle is a zip archive with the folders project and out. In the HTML form, the report's one page
// carries that archive in a link, and is itself the page that the archive's ledger lists.
package bundle

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"litreport/internal/build"
	"litreport/internal/diag"
	"litreport/internal/scratch"
)

// The two folders of a bundle.
const (
	ProjectDir = "project"
	OutputDir  = "out"
)

// Named reports whether a file has the name of a bundle.
func Named(file string) bool { return IsPage(file) || strings.EqualFold(filepath.Ext(file), ".zip") }

// IsPage reports whether a file has the name of a bundle in the HTML form, which needs a single-file build.
func IsPage(file string) bool {
	return slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(file)))
}

// Is reports whether a file holds a bundle, in either form.
func Is(file *io.SectionReader) bool {
	if archive, err := zip.NewReader(file, file.Size()); err == nil {
		isLedger := func(entry *zip.File) bool {
			return path.Dir(entry.Name) == OutputDir && strings.HasSuffix(entry.Name, "ledger.json")
		}
		return checkEntries(archive.File, 0) == nil && slices.ContainsFunc(archive.File, isLedger)
	}
	page, _ := io.ReadAll(file)
	return bytes.Contains(page, []byte(linkStart))
}

// An Entry is a file that was packed.
type Entry struct {
	Name string
	Size int64
}

// Write packs a finished build into file, which appears whole or not at all. Sources that hold
// what the edition hides are refused, unless withHidden is set.
func Write(ctx context.Context, file string, b *build.Build, withHidden bool) ([]Entry, error) {
	if b.Book.HasHidden && !withHidden {
		return nil, diag.Errorf(b.Book.HiddenAt, "the sources hold content that this edition hides, such as this, and a bundle would give it away").
			WithHint("--with-hidden packs them all the same")
	}
	if isInput(file, b) {
		return nil, fmt.Errorf("%s is an input of the report; choose another name for the bundle", file)
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return nil, err
	}
	out, err := os.OpenFile(fmt.Sprintf("%s.%d.tmp", file, os.Getpid()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	scratch.Track(out.Name())
	defer scratch.Remove(out.Name())
	write := writeArchive
	if IsPage(file) {
		write = writePage
	}
	entries, err := write(ctx, out, b, b.Output)
	if err := errors.Join(err, out.Close()); err != nil {
		return nil, err
	}
	return entries, os.Rename(out.Name(), file)
}

func isInput(file string, b *build.Build) bool {
	target, err := os.Stat(file)
	if err != nil {
		return false
	}
	for _, input := range b.Results.Inputs {
		if info, err := os.Stat(filepath.Join(b.Files.Dir, filepath.FromSlash(input.Path))); err == nil && os.SameFile(info, target) {
			return true
		}
	}
	return false
}

// writeArchive writes the build's inputs and the given output files, in name order and with a fixed date.
func writeArchive(ctx context.Context, w io.Writer, b *build.Build, output map[string][]byte) ([]Entry, error) {
	var entries []Entry
	archive := zip.NewWriter(w)
	deflater, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		deflater.Reset(w)
		return deflater, nil
	})
	add := func(name string, content io.Reader, size int64) error {
		if err := checkName(name); err != nil {
			return err
		}
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = io.Copy(entry, interruptible{ctx, content})
		}
		entries = append(entries, Entry{name, size})
		return err
	}
	for _, input := range b.Results.Inputs {
		// Stream fails if the file is no longer the one that the build read.
		err := b.Files.Stream(input.Path, func(r io.Reader, size int64) error { return add(path.Join(ProjectDir, input.Path), r, size) })
		if err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(output)) {
		if err := add(path.Join(OutputDir, name), bytes.NewReader(output[name]), int64(len(output[name]))); err != nil {
			return nil, err
		}
	}
	return entries, archive.Close()
}

// interruptible lets Ctrl-C stop the copying of a large file.
type interruptible struct {
	ctx    context.Context
	reader io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.reader.Read(p)
}
