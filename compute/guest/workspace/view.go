package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A view is the part of the machine that a confined program sees. Everything keeps its own path.
type view struct {
	binds []string          // real paths, none inside another
	links map[string]string // the symbolic links on the way to them
}

// system lists the system's programs, and the settings without which they do not run or draw.
var system = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/gnu/store",
	"/etc/alternatives", "/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d", "/etc/os-release", "/etc/mime.types",
	"/etc/fonts", "/var/cache/fontconfig", "/etc/papersize", "/etc/texmf", "/var/lib/texmf", "/etc/ssl/openssl.cnf",
	"/etc/R", "/etc/python3*", "/etc/matplotlibrc", "/etc/java*", "/etc/ImageMagick*", "/etc/flexiblasrc*",
}

func newView(root string, mounts []string) view {
	var paths []string
	for _, pattern := range system {
		matches, _ := filepath.Glob(pattern)
		paths = append(paths, matches...)
	}
	v := view{links: map[string]string{}}
	var reals []string
	for _, path := range append(paths, mounts...) {
		real, links := follow(path)
		_, err := os.Stat(path)
		if err != nil || !filepath.IsAbs(path) || holdsHome(real) || InProject(root, path) {
			continue
		}
		reals = append(reals, real)
		for _, name := range links {
			v.links[name], _ = os.Readlink(name)
		}
	}
	slices.Sort(reals)
	for _, real := range reals {
		if !v.covers(real) {
			v.binds = append(v.binds, real)
		}
	}
	return v
}

// covers reports whether a real path lies in a mounted folder.
func (v view) covers(real string) bool {
	return slices.ContainsFunc(v.binds, func(dir string) bool { return within(dir, real) })
}

// shows reports whether a path leads to the same file inside as outside.
func (v view) shows(path string) bool {
	real, links := follow(path)
	return v.covers(real) && !slices.ContainsFunc(links, func(name string) bool { return v.links[name] == "" && !v.covers(name) })
}

// InProject reports whether the project decides what path names: it lies in the project, or a link on the way to it does.
func InProject(root, path string) bool {
	root, _ = follow(root)
	real, links := follow(path)
	return slices.ContainsFunc(append(links, real), func(step string) bool { return within(root, step) })
}

// follow resolves a path as the system would, and also returns the symbolic links that it met. The path need not exist.
func follow(path string) (real string, links []string) {
	const separator, maxLinks = string(filepath.Separator), 40
	if !filepath.IsAbs(path) {
		dir, _ := os.Getwd()
		path = dir + separator + path
	}
	var rest []string
	enter := func(path string) {
		if filepath.IsAbs(path) {
			volume := filepath.VolumeName(path)
			real, path = volume+separator, path[len(volume):]
		}
		rest = append(strings.Split(filepath.FromSlash(path), separator), rest...)
	}
	enter(path)
	for len(rest) > 0 {
		next := filepath.Join(real, rest[0])
		rest = rest[1:]
		target, err := os.Readlink(next)
		if err != nil || len(links) == maxLinks {
			real = next
			continue
		}
		links = append(links, next)
		enter(target)
	}
	return real, links
}
