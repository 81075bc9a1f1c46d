// Package variants builds one report for each row of a roster, and gathers their answers into a key.
package variants

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"litreport/internal/build"
	"litreport/internal/build/publish"
	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/parallel"
	"litreport/internal/result"
	"litreport/internal/scratch"
	"litreport/internal/source/cell"
)

// A Set is the reports of one roster.
type Set struct {
	// Plain is the source as it reads with no row.
	Plain *build.Build
	// Builds has one for each row, which is nil after an error in another.
	Builds   []*build.Build
	Problems diag.List

	roster *roster
	// ownCache is a temporary one, through which the reports share results if the user wants no cache.
	ownCache string
}

// Compute runs the cells of every report, so that an error in one leaves all the earlier output standing. The caller closes the set.
func Compute(ctx context.Context, options build.Options, rosterPath string) *Set {
	s := &Set{Plain: build.Read(options)}
	err := s.compute(ctx, options, rosterPath)
	s.Problems.Add(diag.From(err, diag.Pos{})...)
	return s
}

func (s *Set) compute(ctx context.Context, options build.Options, rosterPath string) (err error) {
	// The source may have errors without its row, since a column need not be declared.
	if s.Plain.Book == nil || slices.ContainsFunc(options.Params, s.isUndeclared) {
		return s.Plain.Problems
	}
	if s.roster, err = readRoster(ctx, rosterPath); err != nil {
		return err
	}
	if err := s.roster.checkColumns(s.declared(), options.Params); err != nil {
		return err
	}
	if err := s.roster.checkBlanks(s.declared()); err != nil {
		return err
	}
	s.Problems.Add(s.roster.nearMisses(s.declared())...)
	if options.Engine.Cache == nil {
		if s.ownCache, err = scratch.Dir(os.TempDir(), "report-variants-"); err != nil {
			return err
		}
		options.Engine.Cache = &cache.Cache{Dir: s.ownCache}
	}
	s.Builds = make([]*build.Build, len(s.roster.names))
	progress := options.Engine.Progress
	options.Engine.Progress = nil
	// The first goes alone, so that what all of them share runs once.
	err = s.computeRow(ctx, options, 0)
	if doubt := s.roster.doubtHeader(s.isParameter); doubt != nil && ctx.Err() == nil {
		return append(diag.From(doubt, diag.Pos{}), diag.From(err, diag.Pos{})...)
	}
	if err != nil {
		return err
	}
	var showing sync.Mutex
	return parallel.For(ctx, len(s.Builds)-1, func(i int) error {
		if progress != nil {
			showing.Lock()
			progress(float64(i), len(s.Builds))
			showing.Unlock()
		}
		return s.computeRow(ctx, options, i+1)
	})
}

func (s *Set) declared() cell.Params { return s.Plain.Book.Program.Params }

// isParameter reports whether the source declares a name or, for the first row, uses it.
func (s *Set) isParameter(name string) bool {
	_, found := s.declared()[name]
	if first := s.Builds[0]; !found && first.Book != nil {
		var cells []*result.Cell
		if first.Results != nil {
			cells = first.Results.Cells
		}
		used, _ := first.Book.UsedParams(cells)
		_, found = used[name]
	}
	return found
}

func (s *Set) isUndeclared(override string) bool {
	name, _, _ := strings.Cut(override, ":")
	_, declared := s.declared()[name]
	return !declared
}

func (s *Set) computeRow(ctx context.Context, options build.Options, row int) error {
	options.Variant = s.roster.names[row]
	options.Params = slices.Concat(options.Params, s.roster.overrides(row, s.declared()))
	b := s.Plain.ReadVariant(options)
	s.Builds[row] = b
	if !b.Compute(ctx) {
		return s.Of(row, b.Problems)
	}
	return s.refuseRosterAsInput(b)
}

// refuseRosterAsInput keeps the other rows out of each report, and the roster out of a bundle.
func (s *Set) refuseRosterAsInput(b *build.Build) error {
	if !b.Reads(s.roster.path) {
		return nil
	}
	return diag.Errorf(diag.Pos{}, "the report reads or links to its roster %s, so each one could give away the others' rows", s.roster.path).
		WithHint("a row's own fields are its parameters, as in params.name; keep what all reports share in another file")
}

// NamingColumn returns the head of the roster's first column.
func (s *Set) NamingColumn() string { return s.roster.written.Names[0] }

// Of says which row the problems came from.
func (s *Set) Of(row int, problems diag.List) diag.List {
	named := slices.Clone(problems)
	for i := range named {
		named[i].Message = fmt.Sprintf("for %s (%s): %s", s.roster.names[row], s.roster.place(row), named[i].Message)
	}
	return named
}

// Publish writes each report into its own folder in dir, and then the key, if any answer was collected.
func (s *Set) Publish(ctx context.Context, dir string) error {
	key, err := s.key()
	if err != nil {
		return err
	}
	err = parallel.For(ctx, len(s.Builds), func(row int) error {
		b, folder := s.Builds[row], filepath.Join(dir, s.roster.names[row])
		if info, err := os.Lstat(folder); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return diag.Errorf(diag.Pos{}, "%s is a link, which could lead outside the output", folder).WithHint("move it away")
		}
		if !b.Render(ctx) {
			return s.Of(row, b.Problems)
		}
		defer func() { b.Output = nil }() // or a large class would be in memory at once
		return publish.Write(folder, b.Output, b.LedgerName())
	})
	if err != nil {
		return append(diag.From(err, diag.Pos{}), diag.Errorf(diag.Pos{}, "not every report in %s is new, so hand out none of them yet", dir))
	}
	return publishKey(dir, key)
}

// Others returns the folders in dir that hold this report for a name that the roster lacks.
func (s *Set) Others(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		isListed := slices.ContainsFunc(s.roster.names, func(name string) bool { return strings.EqualFold(name, Name(entry.Name())) })
		if _, err := os.Stat(filepath.Join(dir, entry.Name(), s.Builds[0].LedgerName())); err == nil && !isListed {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Close releases the builds.
func (s *Set) Close() {
	for _, b := range append(s.Builds, s.Plain) {
		if b != nil {
			b.Close()
		}
	}
	if s.ownCache != "" {
		scratch.Remove(s.ownCache)
	}
}
