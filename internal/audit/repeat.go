package audit

import (
	"context"
	"slices"

	"litreport/internal/diag"
	"litreport/internal/result"
)

// repeat runs once more the chapters whose programs gave other results than were published.
// Where a result then differs from itself, that is its first cause.
func (t *Target) repeat(ctx context.Context, r *Report, c *comparer) error {
	var files []string
	for _, comparison := range r.Results {
		if now := c.newByID[comparison.ID]; comparison.Class.Changed() && c.isGuest(now) {
			files = appendNew(files, now.At.File)
		}
	}
	if files == nil {
		return nil
	}
	cells, problems := t.build.Rerun(ctx, files)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if problems.Failed() {
		errors := slices.DeleteFunc(problems, func(d diag.Diagnostic) bool { return d.Warning })
		r.NotRepeatable = files
		r.note("The code is not repeatable: it failed when it ran once more: %s", errors.Error())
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
			r.NotRepeatable = appendNew(r.NotRepeatable, now.At.File)
		}
	}
	return nil
}

func (c *comparer) notRepeatable(now *result.Cell) Finding {
	finding := found(OfChapter, now.At.File, "%s is not repeatable: it ran twice here, and differed from itself", now.At.File)
	for _, host := range c.hosts[now] {
		if name := entropyOf(host); name != "" {
			finding.Message += "; its code names " + name
			break
		}
	}
	return finding
}
