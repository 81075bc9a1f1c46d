package build

import (
	"path"
	"slices"
	"strings"

	"litreport/compute"
	"litreport/internal/diag"
	"litreport/internal/source/cell"
)

// explainImages adds a hint to each error at an image whose file R or Python code names, as ggsave does.
func (b *Build) explainImages(problems diag.List) {
	for i, problem := range problems {
		for _, chapter := range b.Book.Chapters {
			for _, image := range chapter.Images {
				if image.At == problem.Pos && image.Path != "" && b.guestNames(path.Base(image.Path)) {
					problems[i].Hint = compute.WriteHint
				}
			}
		}
	}
}

func (b *Build) guestNames(file string) bool {
	names := func(c *cell.Cell) bool { return c.Language != cell.Calc && strings.Contains(c.Code, file) }
	return slices.ContainsFunc(b.Book.Program.Chapters, func(c *cell.Chapter) bool { return slices.ContainsFunc(c.Cells, names) })
}
