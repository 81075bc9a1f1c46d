package build

import (
	"slices"

	"litreport/compute"
	"litreport/internal/diag"
	"litreport/internal/source/book"
	"litreport/internal/source/cell"
	"litreport/internal/source/markdown"
	"litreport/internal/source/project"
)

// checkAnswers refuses an answer that is collected twice, or by a cell that a student's edition would run too.
func (b *Build) checkAnswers(answers []compute.Answer) (problems diag.List) {
	if len(answers) == 0 {
		return nil
	}
	public, err := b.public()
	if err != nil {
		return diag.From(err, diag.Pos{})
	}
	for i, answer := range answers {
		isItsCell := func(c *cell.Cell) bool { return c.At == answer.At }
		runsItsCell := func(c *cell.Chapter) bool { return slices.ContainsFunc(c.Cells, isItsCell) }
		first := slices.IndexFunc(answers, func(other compute.Answer) bool { return other.Name == answer.Name })
		switch {
		case markdown.IsPublic(b.Profile) || slices.ContainsFunc(public.Chapters, runsItsCell):
			problems.Add(diag.Errorf(answer.At, "collect stands in content that students get, so it would give the answers away").
				WithHint(`put its cell inside ::: {.content-visible when-profile="teacher"}, and build the key with --profile teacher`))
		case first < i:
			problems.Add(diag.Errorf(answer.At, "%s is collected twice; the first time at %s", answer.Name, answers[first].At))
		}
	}
	return problems.Sorted()
}

// readPublic returns the cells of the edition that students get, whatever the parameters.
func (b *Build) readPublic() (*cell.Program, error) {
	files, err := project.Open(b.Files.Dir) // so that what it reads is no input of this build
	if err != nil {
		return nil, err
	}
	defer files.Close()
	options := b.Book.Options
	options.Profile, options.Params = "", nil
	public, _ := book.Read(files, options) // its faults show when it is built
	return public.Program, nil
}

// ReadVariant is Read for the same sources with other parameters or draws. The builds share what those cannot change.
func (b *Build) ReadVariant(options Options) *Build {
	variant := Read(options)
	variant.public = b.public
	return variant
}
