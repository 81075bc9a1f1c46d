package outputs

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"litreport/compute/guest/session"
	"litreport/compute/guest/workspace"
	"litreport/internal/diag"
	"litreport/internal/source/project"
)

// AddRun runs a script that sees the folder setting.Root, and adds what it prints and writes. That folder stays as it is.
// What it writes replaces the package's own file of that name, so AddRun must come before AddPath.
func (c *Collection) AddRun(ctx context.Context, script string, setting session.Setting) error {
	folder := setting.Root
	root, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	name, _ := project.NameIn(root, script) // the session refuses one that is outside
	setting.Root = root
	outcome, err := runWhereItWorks(ctx, session.Script{Setting: setting, Path: name, At: diag.Pos{File: script}})
	if err != nil {
		return err
	}
	c.Sources = append(c.Sources, Source{Name: "what " + script + " printed", Text: outcome.Printed()})
	for _, file := range outcome.Written {
		if slices.Contains(drawings, strings.ToLower(filepath.Ext(file.Path))) {
			continue
		}
		written := filepath.Join(folder, file.Path)
		c.seen[filepath.Join(root, file.Path)] = true
		if file.TooLarge {
			c.leaveOut(written, "the script wrote too much before it")
		} else if err := c.add(written, file.Content); err != nil && hasOutputEnding(file.Path) {
			c.leaveOut(written, err.Error())
		}
	}
	return nil
}

// runWhereItWorks runs a script in the package's folder, and if it fails there, in its own. Packages are written either way.
func runWhereItWorks(ctx context.Context, script session.Script) (session.Outcome, error) {
	script.Dir = "."
	outcome, err := session.RunScript(ctx, script)
	script.Dir = path.Dir(script.Path)
	isLimit := errors.Is(err, session.ErrTime) || errors.Is(err, workspace.ErrMemory)
	if err == nil || isLimit || script.Dir == "." {
		return outcome, err
	}
	outcome, again := session.RunScript(ctx, script)
	if again == nil {
		return outcome, nil
	}
	return outcome, err
}

// drawings may be text, but their numbers are coordinates.
var drawings = strings.Fields(".svg .eps .ps .pdf .aux .js .css")
