package compute

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"litreport/compute/guest/workspace"
	"litreport/internal/litter"
	"litreport/internal/result"
	"litreport/internal/source/project"
)

// A survey is the project as a program finds it. A program can list files and ask their sizes without opening any.
type survey struct {
	// omit are the outputs and the litter, which a program does not find.
	omit []string
	// files are the rest, less the prose, and stamp covers their names and sizes.
	files []string
	stamp string
}

func (g *guests) survey() (survey, error) {
	s := survey{omit: g.cacheInProject()}
	entries, err := workspace.List(workspace.Spec{Root: g.root, Omit: s.omit, Trust: g.Trust})
	if err != nil {
		return survey{}, err
	}
	outputs := g.outputsAmong(entries)
	omitted := map[string]bool{}
	stamp := sha256.New()
	for _, entry := range entries {
		switch {
		case omitted[path.Dir(entry.Path)]:
			omitted[entry.Path] = true
		case outputs[entry.Path] || litter.InProject(entry.Path):
			omitted[entry.Path] = true
			s.omit = append(s.omit, entry.Path)
		case !g.isProse(entry.Path):
			s.files = append(s.files, entry.Path)
			fmt.Fprintf(stamp, "%q %v %d %q\n", entry.Path, entry.Mode.Type(), entry.Size, entry.Link)
			if g.Trust && entry.Mode.IsRegular() {
				g.stampContent(stamp, entry)
			}
		}
	}
	s.stamp = fmt.Sprintf("%x", stamp.Sum(nil))
	return s, nil
}

// isProse reports whether an edit of a file leaves a program's results standing. A trusted one may have read settings unseen.
func (g *guests) isProse(name string) bool {
	return slices.Contains(g.Prose, name) && (project.IsChapter(name) || !g.Trust)
}

// stampContent covers a file that a trusted program may have read. A very large one is known by its time.
func (g *guests) stampContent(stamp io.Writer, entry workspace.Entry) {
	const large = 64 << 20
	if entry.Size > large {
		fmt.Fprintln(stamp, entry.Modified.UnixNano())
	} else if file, err := os.Open(filepath.Join(g.root, entry.Path)); err == nil {
		defer file.Close()
		_, _ = io.Copy(stamp, file) // what we cannot read, the program cannot either
	}
}

func (g *guests) cacheInProject() []string {
	if g.cache == nil {
		return nil
	}
	if name, inside := project.NameIn(g.root, g.cache.Dir); inside {
		return []string{name}
	}
	return nil
}

// outputsAmong returns the ledgers, the files that they list, and the folders that hold only those or the cache.
func (g *guests) outputsAmong(entries []workspace.Entry) map[string]bool {
	outputs := map[string]bool{}
	for _, entry := range entries {
		if entry.Mode.IsRegular() && result.IsLedgerName(entry.Path) {
			for _, published := range result.Published(g.root, entry.Path) {
				outputs[published] = true
			}
		}
	}
	// Backwards, what a folder holds comes before the folder.
	holdsOutput, holdsOther := map[string]bool{}, map[string]bool{}
	for _, store := range g.cacheInProject() {
		for dir := path.Dir(store); dir != "."; dir = path.Dir(dir) {
			holdsOutput[dir] = true
		}
	}
	for _, entry := range slices.Backward(entries) {
		if entry.Mode.IsDir() {
			outputs[entry.Path] = holdsOutput[entry.Path] && !holdsOther[entry.Path]
		}
		if outputs[entry.Path] {
			holdsOutput[path.Dir(entry.Path)] = true
		} else if !litter.InProject(entry.Path) {
			holdsOther[path.Dir(entry.Path)] = true
		}
	}
	return outputs
}
