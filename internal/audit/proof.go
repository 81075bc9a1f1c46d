package audit

import (
	"context"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"litreport/internal/audit/bundle"
	"litreport/internal/build"
	"litreport/internal/diag"
	"litreport/internal/scratch"
	"litreport/internal/weave"
)

// A Proof is a report built again from a bundle's files alone. It is this build that goes into the bundle,
// so its ledger lists what an auditor's run will open.
type Proof struct {
	*build.Build
	Folders []string
	// Unrepeatable lists the chapters whose results could not be held to the first build's.
	Unrepeatable []string

	contents *bundle.Contents
	dir      string
}

// Prove shows that what a bundle of b would hold gives b's results. The caller closes the proof, which is nil after an error.
func Prove(ctx context.Context, b *build.Build, include []string) (*Proof, diag.List) {
	contents, err := bundle.Gather(b, include)
	if err != nil {
		return nil, diag.From(err, diag.Pos{})
	}
	p := &Proof{Folders: contents.Folders, contents: contents}
	if problems := p.run(ctx, b); problems.Failed() {
		p.Close()
		return nil, problems
	}
	return p, nil
}

// Close removes the copies.
func (p *Proof) Close() {
	if p.Build != nil {
		p.Build.Close()
	}
	if p.dir != "" {
		scratch.Remove(p.dir)
	}
}

func (p *Proof) run(ctx context.Context, first *build.Build) diag.List {
	if err := p.stage(first.Options); err != nil {
		return diag.From(err, diag.Pos{})
	}
	options := first.Options
	options.Path, options.Root, options.InputsOnly = filepath.Join(p.dir, first.Book.Source), p.dir, true
	options.Engine.Cache, options.Engine.Guests.Prose = nil, nil
	p.Build = build.Read(options)
	if !p.Compute(ctx) {
		errors := p.Problems.Errors()
		problem := p.shortfall(errors[0].Pos, "this fails", errors.Error())
		problem.Message += "\n    " + errors[0].Message
		return diag.List{problem}
	}
	if changed := p.changedSince(ctx, first); changed != nil {
		return diag.List{p.shortfall(changed.At, "this gives another result", "")}
	}
	if err := p.includeUnread(); err != nil {
		return diag.From(err, diag.Pos{})
	}
	p.Render(ctx)
	return p.Problems.Errors() // the first build has given them
}

func (p *Proof) stage(options build.Options) (err error) {
	if p.dir, err = scratch.Dir(scratchFor(options.Engine), "report-bundle-"); err != nil {
		return err
	}
	return p.contents.Stage(p.dir)
}

// changedSince returns a result that the lack of files has changed, or nil. One that never repeats itself tells nothing.
func (p *Proof) changedSince(ctx context.Context, first *build.Build) *Subject {
	c := newComparer(first.Results, p.Results, math.Inf(1))
	r := c.report("diff")
	if err := c.repeat(ctx, r, p.Build); err != nil {
		return nil // the interruption stops the next step too
	}
	_, missing := p.contents.Missing("")
	for _, comparison := range r.Results {
		if !comparison.Class.Changed() {
			continue
		}
		// A clock that is read coarsely can agree with itself twice.
		now := c.newByID[comparison.ID]
		if !comparison.unrepeatable && (missing != nil || entropyOf(c.hosts[now]) == "") {
			return &comparison.Subject
		}
		p.Unrepeatable = appendNew(p.Unrepeatable, comparison.At.File)
	}
	return nil
}

// shortfall says that the files do not suffice, and how to add those that seem to be missing.
func (p *Proof) shortfall(at diag.Pos, symptom, complaint string) diag.Diagnostic {
	certain, likely := p.contents.Missing(complaint)
	problem := diag.Errorf(at, "on the bundle's files alone, %s", symptom)
	if certain != nil {
		problem.Message += ": it needs " + strings.Join(certain, " and ")
	}
	if likely == nil {
		return problem.WithHint("name the files or folders that the code reads or lists with --include PATH")
	}
	var flags strings.Builder
	for _, name := range slices.Sorted(slices.Values(likely)) {
		fmt.Fprint(&flags, " --include ", weave.ShellWord(name))
	}
	return problem.WithHint("the code names what the bundle lacks; if others may read it, add" + flags.String())
}

// includeUnread makes inputs of the staged files that no cell was seen to read.
func (p *Proof) includeUnread() error {
	read := hashes(p.Results.Inputs)
	for _, name := range slices.Sorted(maps.Keys(p.contents.Files)) {
		if read[name] != "" {
			continue
		}
		if _, err := p.Files.Hash(name); err != nil {
			return err
		}
		p.Results.Included = append(p.Results.Included, name)
	}
	p.Results.Inputs = p.Files.Inputs(slices.AppendSeq(slices.Clone(p.Results.Included), maps.Keys(read)))
	return nil
}
