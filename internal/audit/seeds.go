package audit

import (
	"context"
	"slices"

	"litreport/internal/result"
)

// Seeds is the outcome of running a report under other seeds: its own plus 1, plus 2, and so on.
type Seeds struct {
	Tried int `json:"tried"`
	// Statements counts the verdicts that were watched.
	Statements int `json:"statements"`
	// Dependent lists the statements whose verdict changed.
	Dependent []Dependent `json:"dependent"`
	// Unvaried lists the chapters whose R, Python or scripts set a seed of their own.
	Unvaried []string `json:"unvaried,omitempty"`
	// Errors lists the seeds under which the report cannot be computed.
	Errors []Trial `json:"errors,omitempty"`
}

// A Dependent is a statement whose verdict depends on the seed.
type Dependent struct {
	Statement
	Others []Trial `json:"others"`
}

// A Trial is the verdict, or the error, under one seed.
type Trial struct {
	Seed    int64          `json:"seed"`
	Verdict result.Verdict `json:"verdict,omitempty"`
	Error   string         `json:"error,omitempty"`
}

func (s *Seeds) stable() bool { return s == nil || len(s.Dependent)+len(s.Errors) == 0 }

func (t *Target) trySeeds(ctx context.Context, compared *comparer) (*Seeds, error) {
	own := t.build.Results
	seeds := &Seeds{Tried: t.Seeds, Dependent: []Dependent{}}
	for _, c := range own.Cells {
		if c.Verdict != "" {
			seeds.Statements++
		}
		ownSeed := slices.ContainsFunc(c.Programs, func(p result.Program) bool { return p.OwnSeed })
		if ownSeed && !slices.Contains(seeds.Unvaried, c.At.File) {
			seeds.Unvaried = append(seeds.Unvaried, c.At.File)
		}
	}
	if !slices.ContainsFunc(own.Cells, func(c *result.Cell) bool { return c.Needs.Seed != nil }) {
		return seeds, nil // no cell can tell one seed from another
	}
	others := map[string][]Trial{}
	for shift := int64(1); shift <= int64(t.Seeds); shift++ {
		b := t.read(shift)
		cells := byID(b.Cells(ctx))
		b.Close()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if b.Problems.Failed() {
			seeds.Errors = append(seeds.Errors, Trial{Seed: own.Seed + shift, Error: b.Problems.Errors().Error()})
		}
		for _, c := range own.Cells {
			if other := cells[c.ID]; other != nil && other.Verdict != c.Verdict {
				others[c.ID] = append(others[c.ID], Trial{Seed: own.Seed + shift, Verdict: other.Verdict})
			}
		}
	}
	for _, c := range own.Cells {
		if trials := others[c.ID]; trials != nil {
			seeds.Dependent = append(seeds.Dependent, Dependent{compared.statement(c), trials})
		}
	}
	return seeds, nil
}
