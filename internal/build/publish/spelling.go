package publish

import (
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"litreport/internal/result"
)

// The usual disks of macOS and Windows ignore case, and those of macOS also how an accent is encoded.
// There two spellings name one file.

// folded is the same for all names that some disk takes for one.
func folded(name string) string { return strings.ToLower(strings.ToUpper(norm.NFC.String(name))) }

func (f folder) sameFile(a, b string) bool {
	first, errA := f.Lstat(a)
	second, errB := f.Lstat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// respelt returns, for each file that an earlier build wrote under another spelling, that spelling.
func (f folder) respelt(files map[string][]byte, earlier []result.File) map[string]string {
	dropped := map[string]string{}
	for _, old := range earlier {
		if _, kept := files[old.Path]; !kept {
			dropped[folded(old.Path)] = old.Path
		}
	}
	respelt := map[string]string{}
	for name := range files {
		if old, ok := dropped[folded(name)]; ok && f.sameFile(old, name) {
			respelt[name] = old
		}
	}
	return respelt
}

// respell gives a file and its folders their new spelling, which a web server that heeds case will need.
func (f folder) respell(old, name string) {
	for ; name != "."; old, name = path.Dir(old), path.Dir(name) {
		if path.Base(old) != path.Base(name) && f.sameFile(old, name) {
			_ = f.Rename(old, name) // on this disk the old spelling works too
		}
	}
}

// checkDistinct returns an error if the disk would take two of the files for one. It asks the disk, in the staging folder.
func (f folder) checkDistinct(files map[string][]byte) error {
	seen := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if other, ok := seen[folded(name)]; ok && f.confuses(other, name) {
			return fmt.Errorf("this disk takes %s and %s for one file; rename the source of one", other, name)
		}
		seen[folded(name)] = name
	}
	return nil
}

func (f folder) confuses(a, b string) bool {
	probe := func(name string) string { return path.Join(staging, strings.ReplaceAll(name, "/", "-")+".new") }
	return f.WriteFile(probe(a), nil, 0o666) == nil && f.sameFile(probe(a), probe(b))
}
