package build

import (
	"context"
	"slices"

	"litreport/compute"
	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/source/cell"
)

// Rerun runs once more the chapters that have a cell in one of the given files, and what they load from others.
func (b *Build) Rerun(ctx context.Context, files []string) ([]*result.Cell, diag.List) {
	whole := b.Book.Program
	part := &cell.Program{Loaded: slices.Clone(whole.Loaded), Params: whole.Params}
	for _, chapter := range whole.Chapters {
		if slices.ContainsFunc(chapter.Cells, func(c *cell.Cell) bool { return slices.Contains(files, c.At.File) }) {
			part.Chapters = append(part.Chapters, chapter)
		} else {
			part.Loaded = append(part.Loaded, chapter)
		}
	}
	plan, problems := compute.Resolve(part, b.Files, kernels())
	if problems.Failed() {
		return nil, problems
	}
	outcome, problems := plan.Run(ctx, b.Engine)
	if problems.Failed() {
		return nil, problems
	}
	return result.WithoutRows(outcome.Cells), problems
}
