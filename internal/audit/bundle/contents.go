package bundle

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"litreport/compute/guest/workspace"
	"litreport/internal/build"
	"litreport/internal/diag"
	"litreport/internal/lazy"
	"litreport/internal/litter"
	"litreport/internal/result"
	"litreport/internal/source/project"
)

// Contents are what a bundle holds of a project that runs programs, which can need more than they were seen to open.
type Contents struct {
	// Files leads from each name in the bundle to the project's file, which is another for a link.
	Files map[string]string
	// Folders are those that the code names. It may write into one, so they are there even if empty.
	Folders []string

	build *build.Build
	root  string
	// entries are all that a program finds in the project, less the output of builds.
	entries []workspace.Entry
}

var (
	// companions tell an auditor which packages to install, or tell the code where the project starts.
	companions = lazy.Regexp(`^(renv\.lock|DESCRIPTION|requirements[\w.-]*\.txt|pyproject\.toml|(uv|poetry|Pipfile)\.lock|Pipfile|` +
		`environment\.ya?ml|(Project|Manifest)\.toml|\.python-version|\.here|.*\.Rproj)$`)
	secrets = lazy.Regexp(`(?i)(^|/)(\.env(\..*|rc)?|\.Renviron|[._]netrc|\.pgpass|\.pypirc|\.httr-oauth|\.git-credentials|` +
		`id_(rsa|ecdsa|ed25519)|\.git|\.ssh|\.aws|\.secrets)($|/)`)
	// credentials matches an address that holds a password or a token, as that of a private index may.
	credentials   = lazy.Regexp(`https?://[^/\s@]+@`)
	settingsNames = lazy.Regexp(`(?i)(^|/)_(quarto|report)[^/]*\.ya?ml$`)
)

// Gather lists the build's inputs, the links to them, their companions, and the files and folders that include names.
func Gather(b *build.Build, include []string) (*Contents, error) {
	root, err := project.RealPath(b.Files.Dir)
	if err != nil {
		return nil, err
	}
	c := &Contents{Files: map[string]string{}, build: b, root: root}
	if c.entries, err = workspace.List(workspace.Spec{Root: root}); err != nil {
		return nil, err
	}
	c.dropOutputs()
	for _, input := range b.Results.Inputs {
		c.Files[input.Path] = input.Path
	}
	for _, pattern := range include {
		if err := c.include(pattern); err != nil {
			return nil, err
		}
	}
	code := c.code()
	for _, entry := range c.entries {
		switch {
		case entry.Mode.IsDir() && namesFolder(code, entry.Path):
			c.Folders = append(c.Folders, entry.Path)
		case entry.Link != "":
			c.addLink(entry.Path)
		case entry.Mode.IsRegular() && c.isCompanion(entry.Path):
			c.Files[entry.Path] = entry.Path
		}
	}
	return c, nil
}

// below returns the rest of a name that is dir or lies in it.
func below(dir, name string) (string, bool) {
	if dir == "." {
		return name, true
	}
	rest, ok := strings.CutPrefix(name+"/", dir+"/")
	return strings.TrimSuffix(rest, "/"), ok
}

// dropOutputs leaves out the ledgers and the files that they list, which may be another edition's.
func (c *Contents) dropOutputs() {
	outputs := map[string]bool{}
	for _, entry := range c.entries {
		if !entry.Mode.IsRegular() || !result.IsLedgerName(entry.Path) {
			continue
		}
		for _, name := range result.Published(c.root, entry.Path) {
			outputs[name] = true
		}
	}
	c.entries = slices.DeleteFunc(c.entries, func(entry workspace.Entry) bool { return outputs[entry.Path] })
}

func (c *Contents) text(name string) string {
	content, _ := os.ReadFile(filepath.Join(c.root, name)) // what cannot be read says nothing
	return string(content)
}

func (c *Contents) isCompanion(name string) bool {
	_, onTheWay := below(path.Dir(name), c.build.Book.Source)
	return onTheWay && companions().MatchString(path.Base(name)) && !credentials().MatchString(c.text(name))
}

// addLink adds a copy of each file that a link leads to, since the code may have found the file that way.
func (c *Contents) addLink(link string) {
	target, inside := project.RealNameIn(c.root, filepath.Join(c.root, link))
	if _, isLoop := below(target, link); !inside || isLoop {
		return
	}
	for name, source := range maps.Clone(c.Files) {
		if rest, ok := below(target, name); ok {
			c.Files[path.Join(link, rest)] = source
		}
	}
}

// include adds what a path or a pattern names, counted from the project's root or else from the working folder.
func (c *Contents) include(pattern string) error {
	var matches []string
	for _, full := range []string{filepath.Join(c.root, pattern), pattern} {
		if _, err := os.Stat(full); err == nil && matches == nil {
			matches = []string{full}
		} else if matches == nil {
			matches, _ = filepath.Glob(full) // a bad pattern matches nothing
		}
	}
	if matches == nil {
		return diag.Errorf(diag.Pos{}, "--include %s: there is no such file in the project", pattern)
	}
	for _, match := range matches {
		name, inside := project.RealNameIn(c.root, match)
		if !inside {
			return diag.Errorf(diag.Pos{}, "--include %s: %s is outside the project", pattern, match).
				WithHint("move the file into the project, or widen the project with --root DIR")
		}
		info, err := os.Stat(match)
		switch {
		case err != nil:
			return err
		case info.IsDir():
			c.includeFolder(name)
		case !strings.ContainsAny(pattern, "*?") || isData(path.Base(name)):
			c.Files[name] = name
		}
	}
	return nil
}

func (c *Contents) includeFolder(dir string) {
	for _, entry := range c.entries {
		rest, ok := below(dir, entry.Path)
		switch {
		case !ok || !isData(rest):
		case entry.Mode.IsDir():
			c.Folders = append(c.Folders, entry.Path)
		case entry.Mode.IsRegular():
			c.Files[entry.Path] = entry.Path
		}
	}
}

// isData reports whether a file goes in with its folder. A chapter that the build did not read may be another edition's.
func isData(name string) bool {
	return !strings.Contains("/"+name, "/.") && !litter.InProject(name) && !secrets().MatchString(name) && !isSource(name)
}

// checkSecret refuses a file that is a secret by its name, or by that of the file to which it leads.
func checkSecret(dir, name string) error {
	real, _ := project.RealNameIn(dir, filepath.Join(dir, name))
	if secrets().MatchString(name) || secrets().MatchString(real) {
		return diag.Errorf(diag.Pos{}, "%s is a place for secrets, so it never goes into a bundle", name).
			WithHint("put what the report needs of it into a parameter, or into a file of its own")
	}
	return nil
}

// Stage copies the contents into an empty folder. The project's installed packages go too, as an auditor has them installed.
func (c *Contents) Stage(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, folder := range c.Folders {
		if err := root.MkdirAll(folder, 0o700); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Files)) {
		if err := c.stageFile(root, name); err != nil {
			return err
		}
	}
	for _, name := range []string{".venv", "renv/library"} {
		if _, err := os.Stat(filepath.Join(c.root, name)); err != nil {
			continue
		}
		if err := os.CopyFS(filepath.Join(dir, name), os.DirFS(filepath.Join(c.root, name))); err != nil {
			return fmt.Errorf("cannot copy %s: %w", name, err)
		}
	}
	return nil
}

func (c *Contents) stageFile(root *os.Root, name string) error {
	source := c.Files[name]
	if err := checkSecret(c.root, source); err != nil {
		return err
	}
	return c.build.Files.Stream(source, func(content io.Reader, _ int64) error {
		return create(root, name, content, modeOf(c.root, source))
	})
}

func isSource(name string) bool { return project.IsChapter(name) || settingsNames().MatchString(name) }
