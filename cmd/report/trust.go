package main

import (
	"os"
	"path/filepath"

	"litreport/internal/build"
	"litreport/internal/source/project"
)

// authorOptions are those of build and serve, which also trust the folders that REPORT_TRUST lists. An audit never does.
func (f sourceFlags) authorOptions() (build.Options, error) {
	options, err := f.options()
	root, _, _ := build.Locate(f.Path, f.Root) // the build reports a path that is not there
	for _, folder := range filepath.SplitList(os.Getenv("REPORT_TRUST")) {
		// A relative folder would trust whichever project the user happens to be in.
		if _, inside := project.RealNameIn(folder, root); inside && filepath.IsAbs(folder) {
			options.Engine.Guests.Trust = true
		}
	}
	return options, err
}
