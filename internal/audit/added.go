package audit

import (
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"litreport/internal/build"
	"litreport/internal/litter"
	"litreport/internal/result"
	"litreport/internal/source/project"
)

// findAdded finds the files in the output folder that are not among the report's own, which are sorted.
func (t *Target) findAdded(r *Report, own []string) error {
	if _, _, err := build.Locate(t.root, t.files.Dir); err == nil {
		r.note("The output folder holds the sources too, so files that were added to it cannot be told from the author's own.")
		return nil
	}
	present, err := filesBelow(t.files, ".")
	if err != nil {
		return err
	}
	excused := map[string]bool{t.name: true}
	if t.unpacked == "" {
		t.excuseNeighbours(r, present, excused)
	}
	for _, name := range present {
		if _, ok := slices.BinarySearch(own, name); !ok && !excused[name] && !isLitter(t.files, name) {
			r.Findings = append(r.Findings, found(OfOutput, name, "%s was added to the output: the ledger does not list it", name))
		}
	}
	return nil
}

func isLitter(files *project.Files, name string) bool {
	if !litter.InOutput(name) {
		return false
	}
	harmless := false
	err := files.Stream(name, func(content io.Reader, _ int64) error {
		harmless = litter.Is(name, content)
		return nil
	})
	return err == nil && harmless
}

// excuseNeighbours marks the files of the other reports that share the folder, each of which has a whole ledger.
func (t *Target) excuseNeighbours(r *Report, present []string, excused map[string]bool) {
	var neighbours []string
	for _, name := range present {
		if name == t.name || !result.IsLedgerName(name) {
			continue
		}
		text, _ := readWhole(t.files, name, maxOutputSize) // what cannot be read is no ledger
		ledger, err := result.ReadLedger(text)
		if err != nil {
			continue
		}
		excused[name] = true
		for _, file := range ledger.Outputs {
			file.Path = path.Join(path.Dir(name), file.Path)
			excused[file.Path] = true
			t.blameNeighbour(r, name, file)
		}
		neighbours = append(neighbours, fmt.Sprintf("%s (%s)", filepath.Join(t.files.Dir, name), counted(len(ledger.Outputs), "file")))
	}
	if more := len(neighbours) - mostListed; more > 0 {
		neighbours = append(neighbours[:mostListed], fmt.Sprint("and ", more, " more"))
	}
	if neighbours != nil {
		r.note("Other reports share the folder, and were not verified: %s.", strings.Join(neighbours, ", "))
	}
}

// blameNeighbour rewords the finding for a file that another report's build replaced, as a chapter built alone does its book's page.
func (t *Target) blameNeighbour(r *Report, ledger string, theirs result.File) {
	i := slices.IndexFunc(r.Findings, func(f Finding) bool { return f.Kind == OfOutput && f.Name == theirs.Path })
	if i < 0 || slices.Contains(t.ledger.Outputs, theirs) {
		return
	}
	if hash, _ := t.files.Hash(theirs.Path); hash == theirs.SHA256 {
		r.Findings[i].Message = fmt.Sprintf("%s was replaced by the file of that name in another report, that of %s", theirs.Path, ledger)
	}
}

// filesBelow lists all but the folders below dir, and follows no link.
func filesBelow(files *project.Files, dir string) (names []string, err error) {
	entries, err := files.List(dir)
	for _, entry := range entries {
		below := []string{path.Join(dir, entry.Name())}
		if entry.IsDir() {
			if below, err = filesBelow(files, below[0]); err != nil {
				return nil, err
			}
		}
		names = append(names, below...)
	}
	return names, err
}
