package audit

import (
	"context"
	"slices"

	"litreport/internal/build"
	"litreport/internal/result"
)

// repeat runs once more the chapters whose programs gave other results than were published.
// Where a result then differs from itself, that is its first cause.
func (c *comparer) repeat(ctx context.Context, r *Report, b *build.Build) error {
	var files []string
	for _, comparison := range r.Results {
		if now := c.newByID[comparison.ID]; comparison.Class.Changed() && c.isGuest(now) {
			files = appendNew(files, now.At.File)
		}
	}
	if files == nil {
		return nil
	}
	cells, problems := b.Rerun(ctx, files)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if problems.Failed() {
		r.NotRepeatable = files
		r.note("The code is not repeatable: it failed when it ran once more: %s", problems.Errors().Error())
		return nil
	}
	again := byID(cells)
	for i, comparison := range r.Results {
		now, second := c.newByID[comparison.ID], again[comparison.ID]
		if !comparison.Class.Changed() || now == nil || second == nil || !slices.Contains(files, now.At.File) {
			continue
		}
		if compareResults(now, second, c.ceiling).Class.Changed() {
			causes := slices.DeleteFunc(slices.Clone(comparison.Causes), func(f Finding) bool { return f.Kind == OfChapter })
			r.Results[i].Causes = append([]Finding{c.notRepeatable(now)}, causes...)
			r.Results[i].unrepeatable = true
			r.NotRepeatable = appendNew(r.NotRepeatable, now.At.File)
		}
	}
	return nil
}

func (c *comparer) notRepeatable(now *result.Cell) Finding {
	finding := found(OfChapter, now.At.File, "%s is not repeatable: it ran twice here, and differed from itself", now.At.File)
	if name := entropyOf(c.hosts[now]); name != "" {
		finding.Message += "; its code names " + name
	}
	return finding
}
