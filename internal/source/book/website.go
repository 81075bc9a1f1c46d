package book

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// pagesBelow lists the .qmd files in the subfolders of dir, which are pages of a website of Quarto's.
func (r *reader) pagesBelow(dir string) (files []string) {
	entries, _ := r.files.List(dir)
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case entry.IsDir() && !r.isApartFromSite(name):
			files = append(files, r.pagesBelow(name)...)
		case !entry.IsDir() && dir != r.dir && path.Ext(name) == ".qmd" && !strings.EqualFold(entry.Name(), "README.qmd"):
			files = append(files, name)
		}
	}
	return files
}

// isApartFromSite reports whether a folder is one that Quarto passes over, another project, or an output.
func (r *reader) isApartFromSite(dir string) bool {
	name := path.Base(dir)
	holds := func(file string) bool { return r.files.Exists(path.Join(dir, file)) }
	return strings.IndexAny(name, "_.") == 0 || name == "renv" || name == "node_modules" ||
		slices.ContainsFunc([]string{"_quarto.yml", "report.yml", "ledger.json", "site_libs", "pyvenv.cfg"}, holds)
}

// matchesGlob reports whether a pattern under project: render: names a file or a folder above it, at any depth if asked.
func matchesGlob(pattern, file string, anyDepth bool) bool {
	globs := strings.NewReplacer(`\*\*/`, `(.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`, `\?`, `[^/]`, `\[!`, `[^`, `\[`, `[`, `\]`, `]`)
	start := "^"
	if anyDepth {
		start = "(^|/)"
	}
	matches, _ := regexp.MatchString(start+globs.Replace(regexp.QuoteMeta(pattern))+"($|/)", file)
	return matches
}
