package audit

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"litreport/compute"
	"litreport/internal/audit/bundle"
	"litreport/internal/build"
	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/scratch"
)

// A Target is a published report with the sources that it should come from.
type Target struct {
	Options
	*publication
	// root is the project's folder, and shownRoot its path for messages.
	root, shownRoot string
	// unpacked is the temporary folder of a bundle.
	unpacked string
	build    *build.Build
	// unhashed are the files that confined code opened here, and that the author's trusted code read unseen.
	unhashed []string
}

// Open finds what there is to verify. The caller closes the target.
func Open(ctx context.Context, options Options) (*Target, error) {
	t := &Target{Options: options}
	t.Engine.Cache = nil
	open := t.openProject
	if isBundle(options.Path) {
		open = t.openBundle
	}
	err := open(ctx)
	if err == nil {
		err = t.checkEdition()
	}
	if err == nil && !slices.ContainsFunc(t.ledger.Inputs, t.hasInput) {
		err = diag.Errorf(diag.Pos{}, "there is nothing to recompute from: %s holds none of the sources that %s lists", t.shownRoot, t.shown).
			WithHint(sourcesHint)
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	t.reusePlace()
	return t, nil
}

const sourcesHint = "name the sources or a bundle, and the published output with --against DIR"

// Close releases the folders, and removes an unpacked bundle.
func (t *Target) Close() {
	if t.build != nil {
		t.build.Close()
	}
	if t.publication != nil {
		t.close()
	}
	if t.unpacked != "" {
		scratch.Remove(t.unpacked)
	}
}

// Source returns the path to show for one of the project's files, and its text.
func (t *Target) Source(file string) (shown, text string) {
	if t.build != nil && t.build.Files != nil {
		data, _ := t.build.Files.Text(file)
		text = string(data)
	}
	return filepath.Join(t.shownRoot, filepath.FromSlash(file)), text
}

func (t *Target) hasInput(file result.File) bool { return exists(t.root, file.Path) }

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, filepath.FromSlash(name)))
	return err == nil
}

func (t *Target) openBundle(ctx context.Context) (err error) {
	if t.Against != "" || t.Root != "" {
		return fmt.Errorf("%s holds its own project and output, so --against and --root do not apply", t.Path)
	}
	err = t.unpack(ctx, t.Path)
	t.root, t.shownRoot = filepath.Join(t.unpacked, bundle.ProjectDir), filepath.Join(t.Path, bundle.ProjectDir)
	return err
}

// unpack takes a bundle's output as what was published.
func (t *Target) unpack(ctx context.Context, file string) (err error) {
	t.unpacked, t.publication, err = openPacked(ctx, scratchFor(t.Engine), file, t.Size)
	return err
}

// scratchFor returns the folder in which to unpack a project. A cluster's nodes read its data too.
func scratchFor(engine compute.Options) string {
	if engine.Cluster != nil {
		return engine.Cluster.Shared.Scratch("bundles")
	}
	return os.TempDir()
}

func (t *Target) openProject(ctx context.Context) error {
	root, source, err := build.Locate(t.Path, t.Root)
	if err != nil {
		return err
	}
	if filepath.Ext(t.Path) == ".json" && !isFolder(t.Path) {
		return diag.Errorf(diag.Pos{}, "there is nothing to recompute from: a ledger alone cannot be verified").WithHint(sourcesHint)
	}
	t.root, t.shownRoot = root, root
	if err := t.openOutput(ctx, source); err != nil {
		return err
	}
	// A ledger may choose its source within the folder that the auditor named, but it never widens that folder.
	if built := t.ledger.Source; built != source && (source != "." || !exists(root, built)) {
		return diag.Errorf(diag.Pos{}, "%s is the ledger of %q, counted from the project's root, and not of %q", t.shown, built, source).
			WithHint("name the sources that were built, with the same --root")
	}
	return nil
}

func (t *Target) openOutput(ctx context.Context, source string) error {
	if isBundle(t.Against) {
		return t.unpack(ctx, t.Against)
	}
	dir, name, err := t.findLedger(source)
	if err == nil {
		t.publication, err = openPublication(dir, dir, name)
	}
	return err
}

// read reads the sources as the ledger says that they were built, with every seed shifted.
func (t *Target) read(shift int64) *build.Build {
	var seed *int64
	if t.ledger.SeedGiven {
		seed = &t.ledger.Seed
	}
	return build.Read(build.Options{
		Seed: seed, Variant: t.ledger.Variant,
		Path: filepath.Join(t.root, filepath.FromSlash(t.ledger.Source)), Root: t.root,
		Profile: t.ledger.Profile, Params: t.ledger.Overrides, Formats: t.ledger.Formats, SingleFile: t.ledger.SingleFile,
		InputsOnly: true, SeedShift: shift, Engine: t.Engine,
	})
}
