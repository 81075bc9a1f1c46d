// Package litter recognises the files that file managers, editors and Git leave in folders.
package litter

import (
	"bytes"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"

	"litreport/internal/lazy"
)

var (
	ofFileManagers = []string{".ds_store", ".localized", "icon\r", "thumbs.db", "ehthumbs.db", "desktop.ini", ".directory"}
	ofGit          = []string{".gitignore", ".gitattributes", ".gitkeep", ".nojekyll"}
	ofEditors      = lazy.Regexp(`^(.*~|\..*\.sw[a-px]|4913|\.#.*|#.*#|~\$.*|\.~lock\..*#|` +
		`\.Rhistory|\.Rproj\.user|\.ipynb_checkpoints|\.vscode|\.idea|\.quarto)$`)
)

// On a disk or in an archive that has no room for a file's attributes, macOS keeps those of x in ._x.
const (
	appleDoublePrefix = "._"
	appleDoubleMagic  = "\x00\x05\x16\x07"
)

const maxSize = 64 << 20

func isFileManagers(name string) bool {
	base := strings.ToLower(path.Base(name))
	return slices.Contains(ofFileManagers, base) || strings.HasPrefix(base, appleDoublePrefix)
}

// InProject reports whether a path with forward slashes names something that the author did not put among their files.
func InProject(name string) bool {
	return isFileManagers(name) || ofEditors().MatchString(path.Base(name))
}

// InOutput reports whether it names something that may come into a published folder unasked.
func InOutput(name string) bool {
	return isFileManagers(name) || slices.Contains(ofGit, strings.ToLower(path.Base(name)))
}

// Is reports whether a file in an output is litter. A name is not enough, since a forged page could take it:
// the content must be nothing that a browser shows as a page or a picture.
func Is(name string, content io.Reader) bool {
	if !InOutput(name) {
		return false
	}
	data, err := io.ReadAll(io.LimitReader(content, maxSize+1))
	if err != nil || len(data) > maxSize {
		return false
	}
	if strings.HasPrefix(path.Base(name), appleDoublePrefix) {
		// A browser takes ._index.html for a page whatever it starts with.
		return len(data) == 0 || bytes.HasPrefix(data, []byte(appleDoubleMagic)) && !anyTag().Match(data)
	}
	kind := http.DetectContentType(data)
	return (kind == "application/octet-stream" || strings.HasPrefix(kind, "text/plain")) && !longTag().Match(data)
}

var (
	anyTag = lazy.Regexp(`<[A-Za-z][^>]*>`)
	// The thumbnails in a Thumbs.db spell short tags by chance.
	longTag = lazy.Regexp(`(?i)<(!doctype|html|body|script|iframe|style|table)[\s>]`)
)
