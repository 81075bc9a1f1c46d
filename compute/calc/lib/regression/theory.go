package regression

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/checks"
	"litreport/compute/calc/lib/plots"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/theory/criterion"
	"litreport/theory/regress"
)

// The penalties of a study's default table. They are valid at every n from 2, which Hannan and Quinn's is not.
var (
	usualPenalties    = []criterion.Penalty{criterion.AIC, criterion.BIC}
	usualPenaltyNames = []string{"aic", "bic"}
)

const nested = "a true regression on p columns and a larger one with q useless columns more"

var theoryPart = bind.Topic{
	Funcs: []bind.Func{
		{
			Signature: "projection(X)",
			Doc:       "The hat matrix X(XᵀX)⁻¹Xᵀ, which projects on the columns of X. It stays accurate where that formula does not.",
			Example:   "projection(cbind(1, [1, 2, 3]))",
			Do:        func(ctx context.Context, x *mat.Dense) (*mat.Dense, error) { return regress.Projection(ctx, x) },
		},
		{
			Signature: "projection_identities(X, p, y=None)",
			Doc: "A list of checks of the algebra of P_m, the projection on all the columns of X, and P_p, that on the first p: " +
				"idempotence, symmetry, nesting and traces. With `y` it also checks the quadratic forms against the " +
				"residual sums of " +
				"least squares. Each check's `.gap` is its largest residual, of which 1e-10 of the entries' size is allowed. " +
				"A sum may be off by 1e-14·√n of the size of its terms.",
			Example: "projection_identities(normal().sample(10, 4), 2)",
			Do:      projectionIdentities,
		},
		{
			Signature: `overfit_probability(n, p, q, penalty="bic")`,
			Doc: "The probability that the criterion (n/2)·log RSS + (k/2)·d_n picks the wrong one of " + nested + ". " +
				"An intercept counts in p. It concerns one given superset, not the best of many.",
			Example: "overfit_probability(100, 2, 1, hq(1.5))",
			Do: func(n float64, p, q int, penalty criterion.Penalty) (regress.Overfit, error) {
				return regress.Nested{P: p, Q: q}.OverfitProbability(n, penalty)
			},
		},
		{
			Signature: "nested_study(n, p, q, replicates)",
			Doc:       "Simulates n rows of standard normal predictors and errors, again and again, and fits " + nested + ".",
			Example:   `nested_study(20, 2, 3, 2000).overfits("aic")`,
			Do: func(r *bind.Run, n, p, q, replicates int) (*regress.NestedStudy, error) {
				stream, err := r.Stream()
				if err != nil {
					return nil, err
				}
				return regress.Nested{P: p, Q: q}.Study(r.Context, stream, n, replicates)
			},
		},
		{
			Signature: "gain_paths(p, q, paths, doublings=1000)",
			Doc: "Follows the gain n·log(S_p/S_m) of " + nested + ", as a Gaussian sample doubles up to n = 2^doublings. " +
				"One Wishart draw stands for all the rows that a doubling adds, so the law is exact.",
			Example: "gain_paths(2, 1, 100).overfits(hq(1.5), 501, 1000)",
			Do: func(r *bind.Run, p, q, paths, doublings int) (*regress.Paths, error) {
				stream, err := r.Stream()
				if err != nil {
					return nil, err
				}
				return regress.Nested{P: p, Q: q}.Paths(r.Context, stream, paths, doublings)
			},
		},
	},
	Types: []bind.AnyType{
		bind.Type[regress.Overfit]{
			Name: "overfit_probability",
			Doc:  "The chance that the gain n·log(S_p/S_m) passes its threshold. Its figure is that chance for every threshold.",
			Fields: []bind.Field[regress.Overfit]{
				{Name: "exact", Doc: "from the Beta law, for Gaussian errors", Get: func(o regress.Overfit) any { return o.Exact }},
				{Name: "asymptotic", Doc: "from the χ² limit", Get: func(o regress.Overfit) any { return o.Asymptotic }},
				{Name: "threshold", Doc: "q·d_n", Get: func(o regress.Overfit) any { return o.Threshold }},
			},
			Plot: func(o regress.Overfit) *result.Figure {
				return plots.Panels(tailPanel(o.Nested, o.N, o.Threshold,
					result.Layer{Mark: result.VLine, Name: word("This penalty"), X: []float64{o.Threshold}}))
			},
		},
		nestedStudyType(),
		pathsType(),
	},
}

func projectionIdentities(ctx context.Context, x *mat.Dense, p int, y []float64) ([]*result.Check, error) {
	identities, err := regress.ProjectionIdentities(ctx, x, p, y)
	var made []*result.Check
	for _, identity := range identities {
		// Which entry is worst is a matter of rounding, so the evidence is the residual and not the sides.
		residual := value.Array{Data: []float64{math.Abs(identity.Left - identity.Right)}}
		made = append(made, checks.Close(identity.Statement, residual, value.Array{Data: []float64{0}}, 0, identity.Allowed))
	}
	return made, err
}

// tailPanel draws the exact and the limiting chance that the gain passes a threshold, on a range that holds reach.
func tailPanel(m regress.Nested, n, reach float64, more ...result.Layer) result.Panel {
	const points = 100
	var thresholds, exact, limit []float64
	for i := range points + 1 {
		t := max(1.25*reach, 2*float64(m.Q)+8) * float64(i) / points
		thresholds, exact, limit = append(thresholds, t), append(exact, m.Tail(n, t)), append(limit, m.LimitTail(t))
	}
	return plots.Panel(word("Threshold"), word("Chance of a larger gain"), append([]result.Layer{
		{Mark: result.Line, Name: word("Exact (Beta)"), X: thresholds, Y: exact},
		{Mark: result.Line, Name: word("Limit (χ²)"), Dashed: true, X: thresholds, Y: limit},
	}, more...)...)
}

func nestedStudyType() bind.Type[*regress.NestedStudy] {
	type study = *regress.NestedStudy
	return bind.Type[study]{
		Name: "nested_study",
		Doc:  "Simulated pairs of nested regressions, with error variance 1.",
		Fields: []bind.Field[study]{
			{Name: "rss_p", Doc: "S_p, the true regression's residual sum of squares, in each replicate",
				Get: func(s study) any { return s.Small }},
			{Name: "rss_m", Doc: "S_m, the larger one's", Get: func(s study) any { return s.Large }},
			{Name: "gain", Doc: "n·log(S_p/S_m)", Get: func(s study) any { return s.Gain }},
		},
		Methods: []bind.Func{{
			Signature: "overfits(penalty)",
			Doc:       "The share of replicates in which the penalty picks the larger regression, as an estimate.",
			Example:   `nested_study(100, 2, 1, 1000).overfits("bic")`,
			Do:        study.Overfits,
		}},
		Show: func(s study) any {
			var share, se, exact, limit []float64
			for _, penalty := range usualPenalties {
				e, _ := s.Overfits(penalty)
				o, _ := s.OverfitProbability(float64(s.N), penalty)
				share, se, exact, limit = append(share, e.Value), append(se, e.SE), append(exact, o.Exact),
					append(limit, o.Asymptotic)
			}
			return bind.FrameOf(word("penalty"), usualPenaltyNames, word("overfits"), share, word("se"), se,
				word("exact"), exact, word("asymptotic"), limit)
		},
		Plot: func(s study) *result.Figure {
			simulated := result.Layer{Mark: result.Points, Name: word("Simulated")}
			for i := range 21 {
				d := (2 + 8/float64(s.Q)) * float64(i) / 20
				e, _ := s.Overfits(criterion.Constant(d))
				simulated.X, simulated.Y = append(simulated.X, d*float64(s.Q)), append(simulated.Y, e.Value)
			}
			return plots.Panels(tailPanel(s.Nested, float64(s.N), 0, simulated))
		},
	}
}

func pathsType() bind.Type[*regress.Paths] {
	type paths = *regress.Paths
	doublings := func(s paths) []float64 { return plots.Counting(s.First, s.Last-s.First+1) }
	return bind.Type[paths]{
		Name: "gain_paths",
		Doc:  "Gains along growing samples. Its figure is the first three paths.",
		Fields: []bind.Field[paths]{{Name: "doublings", Doc: "each j for which n = 2^j is a checkpoint",
			Get: func(s paths) any { return doublings(s) }}},
		Methods: []bind.Func{
			{
				Signature: "gain(path)",
				Doc:       "The gain at each checkpoint of one path, counted from 0.",
				Example:   "gain_paths(2, 1, 1, doublings=10).gain(0)",
				Do: func(s paths, path int) ([]float64, error) {
					if path < 0 || path >= len(s.Gain) {
						return nil, fmt.Errorf("the path must be from 0 to %d, not %d", len(s.Gain)-1, path)
					}
					return s.Gain[path], nil
				},
			},
			{
				Signature: "overfits(penalty, first, last)",
				Doc: "How a penalty fares from n = 2^first to 2^last: estimates of the `.share` of paths that overfit at some " +
					"checkpoint and of the mean `.count` of such checkpoints, and that count's exact `.expected` value.",
				Example: `gain_paths(2, 1, 200, doublings=16).overfits("aic", 9, 16)`,
				Do: func(s paths, penalty criterion.Penalty, first, last int) (bind.Record, error) {
					w, err := s.Overfits(penalty, first, last)
					return bind.Record{"share", w.Share, "count", w.Count, "expected", w.Expected}, err
				},
			},
		},
		Show: func(s paths) any {
			var share, count, expected []float64
			for _, penalty := range usualPenalties {
				w, _ := s.Overfits(penalty, s.First, s.Last)
				share, count, expected = append(share, w.Share.Value), append(count, w.Count.Value), append(expected, w.Expected)
			}
			return bind.FrameOf(word("penalty"), usualPenaltyNames, word("paths that ever overfit"), share,
				word("mean overfits"), count, word("expected"), expected)
		},
		Plot: func(s paths) *result.Figure {
			var layers []result.Layer
			for i, gain := range s.Gain[:min(3, len(s.Gain))] {
				layers = append(layers, result.Layer{Mark: result.Line, Name: word("Path %s", i), X: doublings(s), Y: gain})
			}
			return plots.Panels(plots.Panel(word("log₂ n"), word("Gain"), layers...))
		},
	}
}
