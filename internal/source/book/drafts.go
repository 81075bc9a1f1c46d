package book

import (
	"path"
	"slices"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/parallel"
	"litreport/internal/source/markdown"
	"litreport/internal/source/project"
	"litreport/internal/source/settings"
)

// Files that look like chapters and are not to be published. They are only peeked at, so the ledger does not name them.

// isDraft reports whether a chapter's front matter, or else the nearest settings above it, say draft: true.
func (r *reader) isDraft(file string) bool {
	if slices.ContainsFunc(r.drafts, func(draft File) bool { return draft.Path == file }) {
		return true
	}
	front, _, _ := markdown.SplitFrontMatter(r.files.Peek(file))
	layers := slices.Clone(r.config.layers)
	for _, name := range r.folderSettings(file) {
		layers = append(layers, peekYAML(name, string(r.files.Peek(name))))
	}
	for _, layer := range slices.Backward(append(layers, peekYAML(file, front))) {
		if draft := layer.Get("draft"); draft.Present() {
			return draft.Bool()
		}
	}
	return false
}

func peekYAML(file, text string) settings.Value {
	return settings.Parse(settings.Lines(file, 1, text), new(diag.List)).Silent()
}

// withoutParts returns the files of a folder that stand on their own: those that no other includes, even in hidden content.
func (r *reader) withoutParts(files []string) []string {
	includes := map[string][]markdown.Include{}
	found := make([][]markdown.Include, len(files))
	parallel.Each(len(files), func(i int) { found[i] = markdown.Includes(r.files, files[i]) })
	var includers []string
	for i, file := range files {
		if len(found[i]) > 0 {
			includes[file], includers = found[i], append(includers, file)
		}
	}
	holds := func(whole, part string) bool {
		return slices.ContainsFunc(includes[whole], func(i markdown.Include) bool { return strings.EqualFold(i.File, part) })
	}
	var alone []string
	for _, file := range files {
		// Files that include each other stay, for their cycle to be reported.
		isPart := slices.ContainsFunc(includers, func(other string) bool { return holds(other, file) && !holds(file, other) })
		if !isPart && strings.IndexAny(path.Base(file), "_.") != 0 {
			alone = append(alone, file)
		}
	}
	for _, file := range alone {
		for _, include := range includes[file] {
			r.checkMisspelt(include, slices.DeleteFunc(slices.Clone(alone), func(other string) bool { return other == file }))
		}
	}
	return alone
}

// checkMisspelt refuses an include that misses a file by a letter, since that file would be published as a chapter.
func (r *reader) checkMisspelt(include markdown.Include, chapters []string) {
	if r.InputsOnly || r.files.Exists(include.File) {
		return
	}
	name := stem(path.Base(include.File))
	for _, chapter := range chapters {
		other := stem(path.Base(chapter))
		numbered := strings.ContainsAny(name, "0123456789") // sol2 is no slip for col2 or sol3
		if strings.TrimPrefix(name, "_") == other || !numbered && diag.DidYouMean(name, []string{other}) != "" {
			r.diags.Add(diag.Errorf(include.At, "there is no %s to include, and %s would be published as a chapter", include.File, chapter).
				WithHint("correct the name, or list the chapters in report.yml"))
		}
	}
}

// isForOthers reports whether Quarto's settings keep a file out of this edition: project: render: leaves it out,
// or another profile lists it.
func (r *reader) isForOthers(file string) bool {
	listed := false
	for profile, layer := range r.overlays {
		for _, list := range []settings.Value{layer.Get("book"), layer.Get("chapters"), layer.Get("appendices"), layer.Get("project", "render")} {
			if namesFile(list, file, maxListDepth) {
				if slices.Contains(r.activeProfiles(), profile) || r.Profile == "" && markdown.IsPublic(profile) {
					return false
				}
				listed = true
			}
		}
	}
	wanted, rendered := false, false
	for _, pattern := range r.render {
		name, excludes := strings.CutPrefix(pattern.Text(), "!")
		rooted, _ := project.Resolve(pattern.Pos().File, name)
		matches := matchesGlob(rooted, file, false)
		if excludes || strings.HasPrefix(name, "*") {
			matches = matches || matchesGlob(path.Clean(name), file, true)
		}
		if matches && excludes {
			return true
		}
		wanted, rendered = wanted || !excludes, rendered || matches
	}
	return !rendered && (wanted || listed)
}

// maxListDepth is how far below book: a chapter of a part is named.
const maxListDepth = 5

func namesFile(v settings.Value, file string, depth int) bool {
	below := func(item settings.Value) bool { return depth > 0 && namesFile(item, file, depth-1) }
	switch {
	case v.IsList():
		return slices.ContainsFunc(v.List(), below)
	case v.IsMap():
		return slices.ContainsFunc(v.Pairs(), func(pair settings.Pair) bool { return below(pair.Value) })
	}
	name, _ := project.Resolve(v.Pos().File, v.Text())
	return name == file
}
