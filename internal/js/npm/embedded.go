//go:build dist

package npm

import (
	"embed"
	"io/fs"
)

// "go run ./internal/js/npm/fill" writes the folder.
//
//go:embed all:packages
var packages embed.FS

var embedded fs.FS = packages
