package book

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"litreport/internal/diag"
	"litreport/internal/source/settings"
)

// A part of a book that is built by itself does not have the book's settings, and must not publish what those hide.

// The files that hold the settings of a book, and those of a folder.
var (
	bookFiles   = []string{"report.yml", "report.yaml", "_quarto.yml", "_quarto.yaml"}
	folderFiles = []string{"_metadata.yml", "_metadata.yaml"}
)

// checkSettingsAbove stops a chapter for which a folder above the source switches off what its own settings leave on.
func (r *reader) checkSettingsAbove(s *source) {
	if r.InputsOnly || len(r.config.layers) > 0 || s.Document == nil || len(s.Cells) == 0 {
		return
	}
	above := r.settingsAbove(s.File)
	for _, option := range []string{"echo", "output", "include", "eval"} {
		if cellDefault(s.config.layers, option).Present() {
			continue
		}
		if v := cellDefault(above, option); v.Setting() == false {
			r.diags.Add(diag.Errorf(diag.Pos{File: s.File}, "%s sets %s: false for this chapter, but a build of this part alone does not read it",
				v.Pos().File, option).WithHint("build the whole book, or set " + option + " under execute: in the chapter's front matter"))
		}
	}
}

// cellDefault returns the value that the last of the layers gives a cell option.
func cellDefault(layers []settings.Value, option string) (v settings.Value) {
	for _, layer := range slices.Backward(layers) {
		for _, v := range []settings.Value{layer.Get("execute", option), layer.Get(option)} {
			if v.Present() {
				return v
			}
		}
	}
	return v
}

// settingsAbove returns the settings that a build from further up would give a chapter, the nearest last.
// It looks as far as the first book or the top of a repository.
func (r *reader) settingsAbove(chapter string) (layers []settings.Value) {
	dir, err := filepath.Abs(filepath.Join(r.files.Dir, r.dir))
	if err != nil {
		return nil
	}
	inner, _ := filepath.Rel(r.dir, chapter)
	for shown := path.Join(r.dir, ".."); !isTop(dir); shown = path.Join(shown, "..") {
		inner, dir = filepath.Join(filepath.Base(dir), inner), filepath.Dir(dir)
		for _, name := range slices.Concat(folderFiles, bookFiles) {
			text, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				continue
			}
			isBook := slices.Contains(bookFiles, name)
			if !isBook || isQuartoFile(name) || namesFile(peekYAML(name, string(text)), filepath.ToSlash(inner), maxListDepth) {
				layers = slices.Insert(layers, 0, peekYAML(path.Join(shown, name), string(text)))
			}
			if isBook {
				return layers
			}
		}
	}
	return layers
}

func isTop(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, ".git"))
	return err == nil || dir == filepath.Dir(dir)
}
