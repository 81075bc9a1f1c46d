//go:build !dist

package npm

import "io/fs"

var embedded fs.FS
