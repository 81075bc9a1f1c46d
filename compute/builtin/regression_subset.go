package builtin

import (
	"context"
	"strings"

	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/theory/criterion"
	"litreport/theory/regress"
)

func init() {
	declare(regression,
		Func{
			Signature: `best_subset(d, response, penalty="bic", predictors=None)`,
			Doc: "Finds the k predictors that minimise (n/2)·log(RSS/n) + (k/2)·d_n, by an exact search. The intercept is always in. " +
				"The candidates are as in `ols`; 40 take well under a second, and the limit is 64. A tie goes to the smaller subset, " +
				"and then to the names that come first. See `penalty_at` for the penalties d_n.",
			Example: readCars + `best_subset(cars, "mpg", hq(1.5))`,
			Do: func(r *Run, d *value.Frame, response string, penalty criterion.Penalty, predictors []string) (*regress.Selection, error) {
				y, x, err := regressionColumns(d, response, predictors)
				if err != nil {
					return nil, err
				}
				s, err := regress.BestSubset(r.Context, y, x, penalty)
				if err != nil {
					return nil, inFrame(d, err)
				}
				r.noteResiduals(s.Fit)
				return s, nil
			},
		},
	)
	declareType(regression, selectionType())
}

func selectionType() Type[*regress.Selection] {
	type selection = *regress.Selection
	return Type[selection]{
		Name: "subset",
		Doc:  "The best subset of predictors. Its figure is the least criterion of each size.",
		Fields: []Field[selection]{
			{"names", "the chosen predictors, in the order of the candidates", func(s selection) any { return s.Names() }},
			{"rss", "their residual sum of squares", func(s selection) any { return s.Fit.RSS }},
			{"criterion", "their criterion", func(s selection) any { return s.Criterion() }},
			{"penalty", "the value of d_n", func(s selection) any { return s.Penalty }},
			{"fit", "the regression on them, whose p-values ignore the selection", func(s selection) any { return s.Fit }},
		},
		Methods: []Func{{
			Signature: "by_size(max_size=None)",
			Doc:       "A frame of the best subset of each `size` from 0, with its `rss`, `criterion` and `predictors`. It takes a search of its own.",
			Example:   readCars + `best_subset(cars, "mpg").by_size(5)`,
			Do: func(s selection, ctx context.Context, maxSize *int) (*value.Frame, error) {
				if maxSize == nil {
					maxSize = new(s.Candidates())
				}
				subsets, err := s.BySize(ctx, *maxSize)
				var rss, criteria []float64
				var names []string
				for _, subset := range subsets {
					rss, criteria = append(rss, subset.RSS), append(criteria, subset.Criterion)
					names = append(names, listed(subset.Names))
				}
				return frameOf("size", counting(0, len(rss)), "rss", rss, "criterion", criteria, "predictors", names), err
			},
		}},
		Show: func(s selection) any {
			return []any{
				frameOf("term", s.Fit.Names(), "estimate", s.Fit.Coef, "se", s.Fit.SE()),
				frameOf("candidates", []int{s.Candidates()}, "chosen", []int{len(s.Fit.Terms)}, "penalty", []float64{s.Penalty},
					"rss", []float64{s.Fit.RSS}, "criterion", []float64{s.Criterion()}),
			}
		},
		Plot: plotSelection,
	}
}

func listed(names []string) string {
	if len(names) == 0 {
		return "(none)"
	}
	return strings.Join(names, ", ")
}

func plotSelection(s *regress.Selection) *result.Figure {
	const beyond = 7 // sizes shown past the chosen one; each adds to the search
	size := len(s.Fit.Terms)
	subsets, _ := s.BySize(context.Background(), min(s.Candidates(), size+beyond))
	var criteria []float64
	for _, subset := range subsets {
		criteria = append(criteria, subset.Criterion)
	}
	return panels(panel("Number of predictors", "Criterion",
		result.Layer{Mark: result.Line, Name: "Best of each size", X: counting(0, len(criteria)), Y: criteria},
		result.Layer{Mark: result.Points, Name: "Chosen subset", X: counting(size, 1), Y: criteria[size : size+1]}))
}
