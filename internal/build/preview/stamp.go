package preview

import (
	"io/fs"
	"os"
)

// A stamp is what a path led to when it was last looked at. Its FileInfo is nil if there was nothing.
type stamp struct{ fs.FileInfo }

func stampOf(name string) stamp {
	info, _ := os.Stat(name)
	os.SameFile(info, info) // Windows reads a file's identity only when first asked
	return stamp{info}
}

func (s stamp) isFolder() bool { return s.FileInfo != nil && s.IsDir() }

// replacedBy reports whether the path now leads to another file or folder, or has come or gone.
func (s stamp) replacedBy(now stamp) bool {
	if s.FileInfo == nil || now.FileInfo == nil {
		return (s.FileInfo == nil) != (now.FileInfo == nil)
	}
	return !os.SameFile(s.FileInfo, now.FileInfo)
}

// editedIn reports whether a file has other content now, or a folder other entries.
func (s stamp) editedIn(now stamp) bool {
	return s.FileInfo != nil && now.FileInfo != nil && (s.Size() != now.Size() || !s.ModTime().Equal(now.ModTime()))
}
