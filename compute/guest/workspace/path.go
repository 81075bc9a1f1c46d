package workspace

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// LookPath finds the first of the named programs on PATH that the project has no say in, and so may run outside a sandbox.
// If one of the project's own comes before it, that is returned too. Either is empty if there is none.
func LookPath(root string, names ...string) (outside, own string) {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if !filepath.IsAbs(dir) {
			continue
		}
		for _, name := range names {
			path, err := exec.LookPath(filepath.Join(dir, name))
			switch {
			case err != nil:
			case !InProject(root, path):
				return path, own
			case own == "":
				own = path
			}
		}
	}
	return "", own
}

// Environ returns the user's environment, less every path that leads into the project.
func Environ(root string) []string {
	var env []string
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		all := filepath.SplitList(value)
		kept := slices.DeleteFunc(slices.Clone(all), func(path string) bool { return filepath.IsAbs(path) && InProject(root, path) })
		if len(kept) == len(all) {
			env = append(env, variable)
		} else if len(kept) > 0 {
			env = append(env, name+"="+strings.Join(kept, string(filepath.ListSeparator)))
		}
	}
	return env
}
