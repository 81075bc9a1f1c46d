package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"litreport/compute/guest/workspace"
	"litreport/internal/source/project"
)

// sharedLibraries is how a cluster's modules make an interpreter work.
const sharedLibraries = "LD_LIBRARY_PATH"

// A launch is a workspace with an interpreter that can run in it.
type launch struct {
	*workspace.Workspace
	setting Setting
	program string // as the workspace sees it
	own     bool   // the program is the project's
	env     []string
	runtime Runtime
}

// languagesFor returns the languages that a program gets. One that is none of them, such as a shell, may start any of them.
func languagesFor(program string) []*language {
	if l := languageNamed(program); l != nil {
		return []*language{l}
	}
	return languages
}

func locateProgram(root, program string) (outside, own string) {
	if l := languageNamed(program); l != nil {
		return l.locate(root)
	}
	return workspace.LookPath(root, program)
}

// newLaunch prepares for a language, or for any other program on PATH. The caller must close the launch.
func newLaunch(ctx context.Context, s Setting, program string) (*launch, error) {
	root, err := project.RealPath(s.Root)
	if err != nil {
		return nil, err
	}
	s.Root = root
	if !filepath.IsLocal(path.Clean(s.Dir)) {
		return nil, fmt.Errorf("the folder %s is outside the project", s.Dir)
	}
	outside, own := locateProgram(s.Root, program)
	if outside == "" && own == "" {
		return nil, missing(program)
	}
	la := &launch{setting: s, program: outside, env: s.environment()}
	la.runtime = Runtime{Language: program, Locale: s.locale(), TimeZone: s.timeZone()}
	mounts, err := la.gather(ctx, own != "")
	if err != nil {
		return nil, err
	}
	la.Workspace, err = workspace.Open(workspace.Spec{
		Root: s.Root, Trust: s.Trust, Omit: s.Omit, Mounts: mounts, MemoryLimit: s.MemoryLimit,
	})
	if own != "" {
		la.program, la.own = own, true
	}
	return la, err
}

func missing(program string) error {
	if l := languageNamed(program); l != nil {
		return &MissingError{fmt.Sprintf("%s (%s)", l.title, l.programs[0]), l.install}
	}
	return &MissingError{program, "install it, and put its folder on PATH"}
}

// gather asks the user's interpreters what they need, and returns what to mount.
func (la *launch) gather(ctx context.Context, hasOwn bool) ([]string, error) {
	root := la.setting.Root
	known := languageNamed(la.runtime.Language) != nil
	mounts := filepath.SplitList(os.Getenv(sharedLibraries))
	la.pass(sharedLibraries)
	if !known && la.program != "" {
		mounts = append(mounts, programParts(la.program)...)
	}
	for _, l := range languagesFor(la.runtime.Language) {
		la.pass(l.searchPaths...)
		outside, _ := l.locate(root)
		if outside == "" {
			continue
		}
		in, err := l.installation(ctx, root, outside)
		if err != nil && known && !hasOwn {
			return nil, err
		}
		mounts = append(mounts, in.mounts...)
		la.runtime.Files = append(la.runtime.Files, in.files...)
		la.runtime.Libraries = append(la.runtime.Libraries, in.libraries...)
		if !la.setting.Trust {
			la.extend(in.env)
		}
		if known {
			la.program = in.program
		}
	}
	return mounts, nil
}

// pass gives the code some of the user's variables.
func (la *launch) pass(names ...string) {
	for _, name := range names {
		if value := os.Getenv(name); value != "" {
			la.env = append(la.env, name+"="+value)
		}
	}
}

// extend sets variables. One that is set already is a search path, and grows.
func (la *launch) extend(env []string) {
	for _, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		i := slices.IndexFunc(la.env, func(set string) bool { return strings.HasPrefix(set, name+"=") })
		if i < 0 {
			la.env = append(la.env, variable)
		} else {
			la.env[i] += string(filepath.ListSeparator) + value
		}
	}
}

// programParts guesses what a program needs from where it lies.
func programParts(program string) []string {
	parts := []string{program}
	real, err := filepath.EvalSymlinks(program)
	if err == nil && filepath.Base(filepath.Dir(real)) == "bin" {
		parts = append(parts, prefixParts(filepath.Dir(filepath.Dir(real)))...)
	}
	return parts
}

// putDriver leaves the driver and its job in the exchange folder, and returns the command that runs them.
func (la *launch) putDriver(l *language, job map[string]any, script string) (workspace.Command, error) {
	const positive = 1<<31 - 1
	job["seed"] = la.setting.Seed & positive
	job["root"], job["dir"] = la.Project, filepath.Join(la.Project, la.setting.Dir)
	driver := "driver" + l.extension
	args, env := l.start(filepath.Join(la.Exchange, driver), script)
	command := workspace.Command{
		Args: append([]string{la.program}, args...),
		Env:  slices.Concat(la.env, env, []string{"REPORT_EXCHANGE=" + la.Exchange}),
	}
	return command, errors.Join(la.Put(driver, []byte(l.driver)), la.Put("job", []byte(l.dialect.literal(job))))
}

// adopt adds what the driver said of its interpreter, with paths that hold outside the workspace.
func (la *launch) adopt(said Runtime) {
	outside := func(paths []string) []string {
		var kept []string
		for _, path := range paths {
			path, ok := la.Outside(path)
			if ok && path != "." {
				kept = append(kept, path)
			}
		}
		return kept
	}
	r := &la.runtime
	r.Version, r.Locale, r.TimeZone = said.Version, said.Locale, said.TimeZone
	r.Files = append(r.Files, outside(said.Files)...)
	r.Libraries = append(r.Libraries, outside(said.Libraries)...)
	r.Packages = said.Packages
	for i, p := range r.Packages {
		r.Packages[i].Paths = outside(p.Paths)
	}
	slices.SortFunc(r.Packages, func(a, b Package) int { return strings.Compare(a.Name, b.Name) })
	r.Files = slices.Compact(slices.Sorted(slices.Values(r.Files)))
	r.Libraries = slices.Compact(slices.Sorted(slices.Values(r.Libraries)))
}
