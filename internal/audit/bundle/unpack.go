package bundle

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"litreport/internal/diag"
	"litreport/internal/litter"
	"litreport/internal/result"
	"litreport/internal/scratch"
)

// Limits on an archive beside its size, since empty files and folders take room too.
const (
	maxEntries = 100_000
	maxDepth   = 32
	// maxPackedLitter bounds the entries that are read though they are not unpacked.
	maxPackedLitter = 64 << 10
)

// Unpack extracts a bundle into a new folder in parent, which the caller hands to scratch.Remove. It refuses a bundle
// whose files come to more than limit bytes, unless limit is zero.
func Unpack(ctx context.Context, parent, file string, limit int64) (dir string, err error) {
	if dir, err = scratch.Dir(parent, "report-bundle-"); err != nil {
		return "", err
	}
	if err := unpack(ctx, file, dir, limit); err != nil {
		scratch.Remove(dir)
		problem := diag.From(err, diag.Pos{})[0]
		problem.Message = file + ": " + problem.Message
		return "", problem
	}
	return dir, nil
}

func unpack(ctx context.Context, file, dir string, limit int64) error {
	info, err := os.Stat(file)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return errors.New("no such file")
	case limit > 0 && info.Size() > limit:
		return tooLarge(limit)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := errors.Join(root.Mkdir(ProjectDir, 0o700), root.Mkdir(OutputDir, 0o700)); err != nil {
		return err
	}
	if IsPage(file) {
		return unpackPage(ctx, file, root, limit)
	}
	archive, err := os.Open(file)
	if err != nil {
		return err
	}
	defer archive.Close()
	return extract(ctx, io.NewSectionReader(archive, 0, info.Size()), root, limit)
}

// unpackPage puts the page that a reader sees where the packed ledger says that its page is.
func unpackPage(ctx context.Context, file string, root *os.Root, limit int64) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	page, archive, err := splitPage(data)
	if err != nil {
		return err
	}
	if err := extract(ctx, io.NewSectionReader(bytes.NewReader(archive), 0, int64(len(archive))), root, limit); err != nil {
		return err
	}
	packed, _ := fs.ReadDir(root.FS(), OutputDir)
	i := slices.IndexFunc(packed, func(entry fs.DirEntry) bool { return result.IsLedgerName(entry.Name()) })
	if i < 0 {
		return errors.New("the page carries no ledger")
	}
	ledger, err := root.Open(path.Join(OutputDir, packed[i].Name()))
	if err != nil {
		return err
	}
	defer ledger.Close()
	outputs, err := result.ReadOutputs(ledger)
	if err != nil || len(outputs) != 1 || path.Base(outputs[0].Path) != outputs[0].Path {
		return errors.New("the packed ledger is not that of a report in one page")
	}
	// The packed copy gives way to the page itself, unless it is the copy that was edited.
	name := path.Join(OutputDir, outputs[0].Path)
	if copied, err := root.ReadFile(name); err == nil && result.FileOf(outputs[0].Path, copied) != outputs[0] {
		return nil
	}
	return root.WriteFile(name, page, 0o600)
}

func extract(ctx context.Context, file *io.SectionReader, root *os.Root, limit int64) error {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return fmt.Errorf("it is not a bundle: %w", err)
	}
	entries := withoutLitter(archive.File)
	if err := checkEntries(entries, limit); err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Mode().IsDir() {
			if err := root.MkdirAll(path.Clean(entry.Name), 0o700); err != nil {
				return fmt.Errorf("cannot unpack %s: %w", entry.Name, err)
			}
			continue
		}
		content, err := entry.Open() // which yields no more than the size that the entry declares
		if err == nil {
			err = errors.Join(create(root, entry.Name, interruptible{ctx, content}, entry.Mode()), content.Close())
		}
		if err != nil {
			return fmt.Errorf("cannot unpack %s: %w", entry.Name, err)
		}
	}
	return nil
}

func isReadme(entry *zip.File) bool {
	content, err := entry.Open()
	if err != nil {
		return false
	}
	defer content.Close()
	text, _ := io.ReadAll(io.LimitReader(content, maxPackedLitter))
	return string(text) == readme
}

// withoutLitter leaves out our own note, and what a file manager adds beside the two folders when it packs them again.
func withoutLitter(entries []*zip.File) []*zip.File {
	if len(entries) > maxEntries {
		return entries // to be refused unread
	}
	return slices.DeleteFunc(slices.Clone(entries), func(entry *zip.File) bool {
		inMacFolder := strings.HasPrefix(entry.Name, "__MACOSX/")
		switch {
		case entry.Name == readmeName:
			return isReadme(entry)
		case entry.Mode().IsDir():
			return inMacFolder
		case !inMacFolder && strings.Contains(entry.Name, "/"), !filepath.IsLocal(entry.Name), entry.UncompressedSize64 > maxPackedLitter:
			return false
		}
		content, err := entry.Open()
		if err != nil {
			return false
		}
		defer content.Close()
		return entry.Mode().IsRegular() && litter.Is(entry.Name, content)
	})
}

// checkEntries judges the whole archive before anything is written.
func checkEntries(entries []*zip.File, limit int64) error {
	if len(entries) > maxEntries {
		return fmt.Errorf("it has %d entries, above the limit of %d", len(entries), maxEntries)
	}
	room, seen := uint64(limit), map[string]bool{}
	for _, entry := range entries {
		name := strings.TrimSuffix(entry.Name, "/")
		switch err := checkName(name); {
		case err != nil:
			return err
		case !entry.Mode().IsRegular() && !entry.Mode().IsDir():
			return fmt.Errorf("the entry %q is a link or a device, not a file", name)
		case seen[name]:
			return fmt.Errorf("the entry %q is there twice", name)
		case limit > 0 && entry.UncompressedSize64 > room:
			return tooLarge(limit)
		}
		seen[name], room = true, room-entry.UncompressedSize64
	}
	return nil
}

func checkName(name string) error {
	switch folder, _, _ := strings.Cut(name, "/"); {
	case !fs.ValidPath(name) || !filepath.IsLocal(name) || strings.Contains(name, `\`):
		return fmt.Errorf("the entry %q could lead outside the bundle", name)
	case folder != ProjectDir && folder != OutputDir:
		return fmt.Errorf("the entry %q is in neither %s/ nor %s/, as all of a bundle is", name, ProjectDir, OutputDir)
	case strings.Count(name, "/") > maxDepth:
		return fmt.Errorf("the entry %q is more than %d folders deep", name, maxDepth)
	}
	return nil
}

func tooLarge(limit int64) error {
	return diag.Errorf(diag.Pos{}, "it unpacks to more than the limit of %s", humanize.IBytes(uint64(limit))).WithHint("--size-limit sets another limit")
}

// create never replaces a file, which also catches two names that this file system takes for one.
func create(root *os.Root, name string, content io.Reader, mode fs.FileMode) error {
	if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600|mode&0o100)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
