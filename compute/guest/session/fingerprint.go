package session

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// A Runtime is the software that ran some code. Its paths are absolute, or else relative to the project's root.
type Runtime struct {
	// Language is its name, or else the program that ran a script.
	Language string
	// Version, and the packages, are unknown for a script that has no driver.
	Version          string
	Locale, TimeZone string
	Packages         []Package
	// Files are the interpreter and its settings, and Libraries the folders where it looks for packages.
	Files, Libraries []string
}

// A Package is one that was loaded.
type Package struct {
	Name, Version string
	Paths         []string // its folders, or single files
}

// A Fingerprinter tells whether a Runtime is still what a run would get, and starts no interpreter to do so.
// It looks at each folder once, so make a new one for each build. The zero value works, and is safe for concurrent use.
type Fingerprinter struct{ stamps sync.Map }

// Fingerprint changes when the interpreter on PATH, its settings, the locale, the time zone or a file of a loaded package
// does, and when any package or font is installed or removed.
// Take it after a run, and compare it before the outcome is used again.
func (f *Fingerprinter) Fingerprint(s Setting, r Runtime) string {
	root, _ := filepath.Abs(s.Root)
	hash := sha256.New()
	fmt.Fprintln(hash, s.environment(), os.Getenv(sharedLibraries))
	if languageNamed(r.Language) == nil {
		outside, own := locateProgram(root, r.Language)
		fmt.Fprintln(hash, stampProgram(root, outside), stampProgram(root, own))
	}
	for _, l := range languagesFor(r.Language) {
		outside, own := l.locate(root)
		fmt.Fprintln(hash, l.driver, stampProgram(root, outside), stampProgram(root, own))
		for _, name := range l.variables {
			fmt.Fprintln(hash, name, os.Getenv(name))
		}
	}
	add := func(kind string, stamp func(string) string, paths []string) {
		for _, path := range paths {
			full := path
			if !filepath.IsAbs(path) {
				full = filepath.Join(root, path)
			}
			once, _ := f.stamps.LoadOrStore(kind+full, sync.OnceValue(func() string { return stamp(full) }))
			fmt.Fprintln(hash, kind, path, once.(func() string)())
		}
	}
	add("file", stampFile, r.Files)
	add("library", stampLibrary, r.Libraries)
	add("tree", stampTree, fontFolders)
	for _, p := range r.Packages {
		add("tree", stampTree, p.Paths)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// fontFolders count because a figure whose labels lacked a font must be drawn again once it is installed.
var fontFolders = []string{"/usr/share/fonts", "/usr/local/share/fonts"}

func stampProgram(root, path string) string {
	real, _ := filepath.EvalSymlinks(path)
	return fmt.Sprint(strings.TrimPrefix(path, root), strings.TrimPrefix(real, root), stampFile(path))
}

func stampFile(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return "absent"
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano(), ";")
}

// stampLibrary covers the packages that were not loaded: one may hide another, or lend its data.
func stampLibrary(dir string) string {
	hash := sha256.New()
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name() != "__pycache__" {
			fmt.Fprintln(hash, entry.Name(), stampFile(filepath.Join(dir, entry.Name())))
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func stampTree(root string) string {
	hash := sha256.New()
	root, _ = filepath.EvalSymlinks(root)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			fmt.Fprintln(hash, "unreadable")
		case !entry.IsDir():
			fmt.Fprintln(hash, path[len(root):], stampFile(path))
		case entry.Name() == "__pycache__" || entry.Name() == "tests":
			return fs.SkipDir
		}
		return nil
	})
	return fmt.Sprintf("%x", hash.Sum(nil))
}
