// Package build is the pipeline: read → parse → resolve → run → render. Package publish takes the last step.
package build

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"litreport/compute"
	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/parallel"
	"litreport/internal/result"
	"litreport/internal/source/book"
	"litreport/internal/source/cell"
	"litreport/internal/source/markdown"
	"litreport/internal/source/project"
	"litreport/internal/tool"
)

// Version is the engine's release.
const Version = "0.2.0"

// Options say what to build, and how.
type Options struct {
	// Path is a folder or one file. Root is the folder that cells can read; by default that of Path.
	Path, Root string
	Profile    string
	// Formats are those to write; by default HTML alone.
	Formats []string
	// Params are overrides as typed after -P.
	Params     []string
	NoExecute  bool
	SingleFile bool
	// InputsOnly lets files that are named but never read be absent, as they are from a bundle.
	InputsOnly bool
	// Seed and Variant are as in book.Options.
	Seed    *int64
	Variant string
	// SeedShift is added to every chapter's seed.
	SeedShift int64
	Engine    compute.Options
	// Meanwhile is set with Engine.Ongoing. It gets drafts while the cells run, and the finished pages before their ledger.
	Meanwhile func(*Build, Draft)
}

// A Build is one pass through the pipeline. Each phase adds to Problems, and reports whether the next can follow.
type Build struct {
	Options
	Files    *project.Files
	Book     *book.Book
	Problems diag.List
	// Tools knows which of pandoc, Typst and the fonts the build has used.
	Tools tool.Kit

	// Results, Ran, Notes and Answers are set by Compute, and Output, which includes the ledger, by Render.
	Results *result.Results
	Ran     []compute.Timing
	Notes   []string
	Answers []compute.Answer
	Output  map[string][]byte

	plan       *compute.Plan
	computed   int
	renditions []rendition
	fronts     []string
	public     func() (*cell.Program, error)
}

// Run takes a project through every phase. The caller closes the build.
func Run(ctx context.Context, options Options) (b *Build) {
	b = &Build{Options: options}
	defer func() {
		// A fault of ours fails one build, and a preview goes on.
		if cause := recover(); cause != nil {
			b.Problems.Add(diag.Errorf(diag.Pos{}, "internal error: %v", cause))
		}
	}()
	if b = Read(options); b.Compute(ctx) {
		b.Render(ctx)
	}
	return b
}

// Read reads the sources and resolves every label and name. The caller closes the build.
func Read(options Options) *Build {
	b := &Build{Options: options}
	b.public = sync.OnceValues(b.readPublic)
	root, source, err := Locate(options.Path, options.Root)
	if err == nil {
		b.Formats, err = chooseFormats(options.Formats)
	}
	if err == nil {
		b.Files, err = project.Open(root)
	}
	if err != nil {
		b.Problems = diag.From(err, diag.Pos{})
		return b
	}
	b.readRenditions(source)
	b.resolve()
	return b
}

func (b *Build) resolve() {
	for _, chapter := range b.Book.Program.Chapters {
		chapter.Seed += b.SeedShift
	}
	plan, problems := resolveWithLoads(b.Engine.Ongoing, b.Book.Program, b.Files, func(file string) (*cell.Chapter, diag.List) {
		chapter, problems := b.Book.Load(file)
		chapter.Seed += b.SeedShift
		return chapter, problems
	})
	b.plan = plan
	for _, path := range plan.ParamsRead() {
		b.Book.UseParam(path)
	}
	for _, file := range b.Files.Inputs(nil) {
		isSettings := slices.Contains([]string{".yml", ".yaml", ".bib", ".css"}, strings.ToLower(path.Ext(file.Path)))
		if project.IsChapter(file.Path) || isSettings {
			b.Engine.Guests.Prose = append(b.Engine.Guests.Prose, file.Path)
		}
	}
	b.Problems.Add(problems...)
}

// resolveWithLoads resolves a program, after adding to it the chapters outside the book that its cells load.
func resolveWithLoads(
	ongoing *compute.Ongoing, program *cell.Program, files *project.Files, read func(string) (*cell.Chapter, diag.List),
) (*compute.Plan, diag.List) {
	var fromReading diag.List
	for {
		plan, problems := ongoing.Resolve(program, files, kernels())
		for _, file := range plan.Unread {
			chapter, found := read(file)
			program.Loaded = append(program.Loaded, chapter)
			fromReading.Add(found...)
		}
		if plan.Unread == nil || fromReading.Failed() {
			return plan, append(fromReading, problems...)
		}
	}
}

// Locate returns the project's root, and the source relative to it.
func Locate(target, root string) (string, string, error) {
	info, err := os.Stat(target)
	if err != nil {
		return "", "", fmt.Errorf("cannot find %s", target)
	}
	if root == "" {
		if root = target; !info.IsDir() {
			root = filepath.Dir(target)
		}
	}
	source, inside := project.NameIn(root, target)
	if !inside {
		return "", "", fmt.Errorf("%s is not inside the root %s", target, root)
	}
	return root, source, nil
}

// Close releases the project's folder.
func (b *Build) Close() {
	if b.Files != nil {
		b.Files.Close()
	}
}

// Compute runs the cells, unless the sources have errors. Meanwhile it typesets the formulas, so that their errors show too.
func (b *Build) Compute(ctx context.Context) bool {
	if b.Book == nil {
		return false
	}
	b.Engine.Meanwhile = func(d compute.Draft) { b.Meanwhile(b, b.draft(ctx, d)) }
	var outcome *compute.Outcome
	var fromCells, fromSite diag.List
	err := parallel.For(ctx, 2, func(i int) error {
		if i == 1 {
			fromSite = b.eachRendition(ctx, func(_ int, r rendition) diag.List { return r.job.Check(ctx) })
		} else if !b.Problems.Failed() {
			outcome, fromCells = b.plan.Run(ctx, b.Engine)
		}
		return nil
	})
	b.explainImages(fromSite)
	if b.Problems.Add(slices.Concat(fromCells, fromSite, diag.From(err, diag.Pos{}))...); b.Problems.Failed() {
		return false
	}
	if b.Problems.Add(b.checkAnswers(outcome.Answers)...); b.Problems.Failed() {
		return false
	}
	b.Ran, b.computed, b.Notes, b.Answers = outcome.Ran, outcome.Computed, outcome.Notes, outcome.Answers
	b.Results = b.resultsOf(outcome.Cells, outcome.DataFiles)
	b.Results.Cells = append(b.Results.Cells, b.unrunClaims()...)
	err = b.survey(ctx)
	if err == nil && slices.ContainsFunc(b.Formats, func(format string) bool { return !markdown.IsOnWeb(format) }) {
		b.Results.Digest, err = b.Results.Sum()
	}
	b.Problems.Add(diag.From(err, diag.Pos{})...)
	return err == nil
}

func (b *Build) resultsOf(cells []*result.Cell, dataFiles []string) *result.Results {
	params, overrides := b.Book.UsedParams(cells)
	return &result.Results{
		Format: result.Format,
		Engine: result.Engine{Version: Version, Build: cache.Build()[:16], Go: runtime.Version(), Float: compute.FloatFingerprint()},
		Source: b.Book.Source, Profile: b.Profile, Formats: b.listedFormats(), SingleFile: b.SingleFile, NoExecute: b.NoExecute,
		Seed: b.Book.Seed, SeedGiven: b.Seed != nil, Variant: b.Variant, Params: params, Overrides: overrides,
		Inputs: b.Files.Inputs(dataFiles), Cells: result.WithoutRows(cells),
	}
}

// Cells runs the cells and no more, for a caller that wants no pages. It returns nil after an error.
func (b *Build) Cells(ctx context.Context) []*result.Cell {
	if b.Problems.Failed() {
		return nil
	}
	outcome, problems := b.plan.Run(ctx, b.Engine)
	if b.Problems.Add(problems...); problems.Failed() {
		return nil
	}
	return outcome.Cells
}

// Render makes the output, and lists it in the ledger.
func (b *Build) Render(ctx context.Context) bool {
	pages, problems := b.Pages(ctx, b.Results)
	if b.Problems.Add(problems...); problems.Failed() {
		return false
	}
	if b.Meanwhile != nil { // the reader need not wait for the ledger
		b.Meanwhile(b, Draft{Pages: maps.Clone(pages), Problems: b.Problems})
	}
	b.Results.Tools = b.Tools.Used()
	names := slices.Sorted(maps.Keys(pages))
	b.Results.Outputs = make([]result.File, len(names))
	err := parallel.For(ctx, len(names), func(i int) error {
		b.Results.Outputs[i] = result.FileOf(names[i], pages[names[i]])
		return nil
	})
	if err == nil {
		pages[b.LedgerName()], err = b.Results.Ledger()
	}
	if b.Problems.Add(diag.From(err, diag.Pos{})...); err != nil {
		return false
	}
	b.Output = pages
	return true
}

// LedgerName is the name of the build's ledger in its output.
func (b *Build) LedgerName() string { return result.LedgerName(b.Book.Source, b.Book.Single) }

// Reads reports whether a file is an input of the build, under whatever name.
func (b *Build) Reads(file string) bool {
	target, err := os.Stat(file)
	return err == nil && slices.ContainsFunc(b.Results.Inputs, func(input result.File) bool {
		info, err := os.Stat(filepath.Join(b.Files.Dir, filepath.FromSlash(input.Path)))
		return err == nil && os.SameFile(info, target)
	})
}

// FrontPage is the file that a reader opens first.
func (b *Build) FrontPage() string { return b.fronts[0] }

// FrontPages names that file for each format.
func (b *Build) FrontPages() []string { return b.fronts }

// DefaultOutput is out, or out-teacher for the profile teacher.
func DefaultOutput(profile string) string {
	if profile == "" {
		return "out"
	}
	return "out-" + strings.ReplaceAll(profile, ",", "-")
}

// Summary says in one line what a finished build did.
func (b *Build) Summary() string {
	summary := fmt.Sprintf("%d of %d cells ran", b.computed, len(b.Results.Cells))
	if ok, total := b.Results.Tally(); total > 0 {
		summary += fmt.Sprintf(", %d of %d statements check out", ok, total)
	}
	if _, weak := b.Results.Statements(); weak != nil {
		summary += fmt.Sprintf(", %d only weakly checked", len(weak))
	}
	if numbers := result.CoverageOf(b.Results.Sentences); numbers.Unchecked > 0 && len(b.Results.Cells) > 0 {
		summary += fmt.Sprintf(", %d of %d numbers unchecked", numbers.Unchecked, numbers.Total())
	}
	return summary
}
