// Package litter recognises the files that file managers and Git leave in folders. A name is not enough,
// since a forged page could take it: the content must be nothing that a browser shows as a page or a picture.
package litter

import (
	"bytes"
	"io"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
)

var names = []string{
	".ds_store", ".localized", "icon\r", "thumbs.db", "ehthumbs.db", "desktop.ini", ".directory",
	".gitignore", ".gitattributes", ".gitkeep", ".nojekyll",
}

// On a disk or in an archive that has no room for a file's attributes, macOS keeps those of x in ._x.
const (
	appleDoublePrefix = "._"
	appleDoubleMagic  = "\x00\x05\x16\x07"
)

const maxSize = 64 << 20

// Named reports whether a path with forward slashes has the name of litter.
func Named(name string) bool {
	base := strings.ToLower(path.Base(name))
	return slices.Contains(names, base) || strings.HasPrefix(base, appleDoublePrefix)
}

// Is reports whether a file is litter, by its name and its content.
func Is(name string, content io.Reader) bool {
	if !Named(name) {
		return false
	}
	data, err := io.ReadAll(io.LimitReader(content, maxSize+1))
	if err != nil || len(data) > maxSize {
		return false
	}
	if strings.HasPrefix(path.Base(name), appleDoublePrefix) {
		// A browser takes ._index.html for a page whatever it starts with.
		return len(data) == 0 || bytes.HasPrefix(data, []byte(appleDoubleMagic)) && !anyTag.Match(data)
	}
	kind := http.DetectContentType(data)
	return (kind == "application/octet-stream" || strings.HasPrefix(kind, "text/plain")) && !longTag.Match(data)
}

var (
	anyTag = regexp.MustCompile(`<[A-Za-z][^>]*>`)
	// The thumbnails in a Thumbs.db spell short tags by chance.
	longTag = regexp.MustCompile(`(?i)<(!doctype|html|body|script|iframe|style|table)[\s>]`)
)
