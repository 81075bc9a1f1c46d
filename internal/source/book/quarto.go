package book

import (
	"maps"
	"path"
	"slices"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/source/settings"
)

// quartoOnly are keys that Quarto's authors put in front matter, and that mean nothing here.
const quartoOnly = `output project website editor editor_options engine engines knitr jupyter theme filters csl cite-method
	link-citations link-external-newwindow crossref categories keywords aliases image draft order page-layout date-format date-modified
	embed-resources self-contained standalone html-math-method highlight-style code-tools code-link code-copy code-overflow
	code-line-numbers toc-title toc-location toc-expand title-block-banner reference-location citation citation-location
	cap-location fig-cap-location tbl-cap-location fig-format fig-dpi fig-asp df-print lightbox comments resources license
	include-after-body documentclass mainfont fontsize institute`

func isQuartoFile(file string) bool { return strings.HasPrefix(path.Base(file), "_quarto") }

// applyQuartoKey reads a key that only Quarto has, and reports whether it is one.
func (r *reader) applyQuartoKey(c *config, pair settings.Pair, prefix string) bool {
	name := prefix + pair.Name
	switch {
	case (name == "book" || name == "format" || name == "format.html") && pair.Value.IsMap():
		r.applyKeys(c, pair.Value, name+".")
	case name == "format" && pair.Value.Silent().Text() == "html" || name == "format.html":
	case name == "project" && pair.Value.IsMap():
		for _, inner := range pair.Value.Pairs() {
			if inner.Name != "type" {
				r.ignored.add("project."+inner.Name, inner.Key.Pos())
			}
		}
	case name == "profile" && pair.Value.IsMap():
		r.declareProfiles(pair.Value.Get("default"))
		for _, group := range pair.Value.Get("group").List() {
			r.declareProfiles(group)
		}
		if preset := pair.Value.Get("default"); preset.Present() {
			r.ignored.add("profile.default", preset.Pos())
		}
	case slices.Contains([]string{"include-in-header", "include-before-body", "header-includes"}, pair.Name):
		r.ignored.add(name+" (but for its macros)", pair.Key.Pos())
		r.harvestMacros(c, pair.Value.Silent())
	case prefix != "" || name == "format" || isQuartoFile(pair.Key.Pos().File) || slices.Contains(strings.Fields(quartoOnly), name):
		r.ignored.add(name, pair.Key.Pos())
	default:
		return false
	}
	return true
}

// readQuartoProfiles declares a profile for each _quarto-NAME.yml, and lays those of this edition over the settings.
// The first one named wins.
func (r *reader) readQuartoProfiles() {
	entries, _ := r.files.List(r.dir)
	for _, entry := range entries {
		if name, ok := strings.CutPrefix(entry.Name(), "_quarto-"); ok && path.Ext(name) == ".yml" {
			name = strings.TrimSuffix(name, ".yml")
			r.declareProfile(name)
			_, _ = r.files.Read(path.Join(r.dir, entry.Name())) // its being there shapes every edition, so it is an input
			r.HasHidden = r.HasHidden || !slices.Contains(r.activeProfiles(), name)
		}
	}
	for _, name := range slices.Backward(r.activeProfiles()) {
		r.apply(&r.config, r.readYAML("_quarto-"+name+".yml"))
	}
}

// ignoredKeys gathers Quarto's keys from all files, for one warning.
type ignoredKeys struct {
	names map[string]bool
	first diag.Pos
}

func (k *ignoredKeys) add(name string, at diag.Pos) {
	if k.names == nil {
		k.names, k.first = map[string]bool{}, at
	}
	k.names[name] = true
}

func (k *ignoredKeys) report(diags *diag.List) {
	if k.names != nil {
		diags.Add(diag.Warnf(k.first, "these keys of Quarto's are ignored: %s", strings.Join(slices.Sorted(maps.Keys(k.names)), ", ")))
	}
}
