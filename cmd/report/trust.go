package main

import (
	"os"
	"path/filepath"

	"litreport/internal/build"
)

// authorOptions are those of build and serve, which also trust the folders that REPORT_TRUST lists. An audit never does.
func (f sourceFlags) authorOptions() (build.Options, error) {
	options, err := f.options()
	root, _, _ := build.Locate(f.Path, f.Root) // the build reports a path that is not there
	for _, folder := range filepath.SplitList(os.Getenv("REPORT_TRUST")) {
		// A relative folder would trust whichever project the user happens to be in.
		if filepath.IsAbs(folder) && isInside(root, folder) {
			options.Engine.Guests.Trust = true
		}
	}
	return options, err
}

// isInside reports whether dir is folder or lies below it, wherever links lead.
func isInside(dir, folder string) bool {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	if err == nil {
		dir, err = filepath.Rel(folder, dir)
	}
	return err == nil && filepath.IsLocal(dir)
}
