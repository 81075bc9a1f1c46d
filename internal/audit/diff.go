package audit

import (
	"context"
	"maps"

	"litreport/internal/result"
)

// Diff compares two editions, each of which is a ledger, an output folder or a bundle.
func Diff(ctx context.Context, old, now string, limits Limits) (*Report, error) {
	before, err := readLedger(ctx, old, limits.Size)
	if err != nil {
		return nil, err
	}
	after, err := readLedger(ctx, now, limits.Size)
	if err != nil {
		return nil, err
	}
	r := diffResults(before, after, limits.ceiling())
	r.Old.Name, r.New.Name = old, now
	return r, nil
}

func diffResults(before, after *result.Results, ceiling float64) *Report {
	c := newComparer(before, after, ceiling)
	r := c.report("diff")
	data := dataFiles(before)
	maps.Copy(data, dataFiles(after))
	for _, file := range inNameOrder(c.files) {
		if data[file.Name] {
			r.Findings = append(r.Findings, file)
		}
	}
	r.Findings = append(r.Findings, c.settings()...)
	c.noteSoftware(r)
	r.OK = r.changes() == 0
	return r
}

// dataFiles returns the files that cells read, as against those of prose and code.
func dataFiles(ledger *result.Results) map[string]bool {
	files := map[string]bool{}
	for _, name := range ledger.Included {
		files[name] = true
	}
	for _, c := range ledger.Cells {
		for _, name := range c.Needs.Files {
			if c.Kind != "library" {
				files[name] = true
			}
		}
	}
	return files
}
