package publish

import (
	"io"
	"os"

	"litreport/internal/diag"
)

// CheckReplaceable returns an error if writing to name would destroy a file that is not of the given kind,
// such as "a bundle", which isOfKind recognises. An empty file or a device holds nothing to lose.
func CheckReplaceable(name, kind string, isOfKind func(*io.SectionReader) bool) error {
	info, err := os.Stat(name)
	if err != nil || !info.IsDir() && (info.Size() == 0 || !info.Mode().IsRegular()) {
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	if info.IsDir() || !isOfKind(io.NewSectionReader(file, 0, info.Size())) {
		return diag.Errorf(diag.Pos{}, "%s is in the way, and is not %s", name, kind).WithHint("move it, or choose another name")
	}
	return nil
}
