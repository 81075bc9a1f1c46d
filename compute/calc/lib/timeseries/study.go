package timeseries

import (
	"errors"
	"fmt"
	"math"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/plots"
	"litreport/internal/result"
	"litreport/theory/ar"
	"litreport/theory/criterion"
	"litreport/theory/montecarlo"
)

const somePath = someModel + "path = ar_path(model, 1000, 5)\n"

var studyPart = bind.Topic{
	Funcs: []bind.Func{
		{
			Signature: `order_study(model, n, replicates, max_order, penalty="bic")`,
			Doc:       "Simulates series of length `n` from an `ar_model`, and counts how often `ar_order` finds its order.",
			Example:   someModel + "order_study(model, 200, 1000, 10, hq(1.5))",
			Do: func(r *bind.Run, m ar.Model, n, replicates, maxOrder int, penalty criterion.Penalty) (ar.OrderStudy, error) {
				studies, err := orderStudies(r, m, n, replicates, maxOrder, []criterion.Penalty{penalty})
				if err != nil {
					return ar.OrderStudy{}, err
				}
				return studies[0], nil
			},
		},
		{
			Signature: "order_studies(model, n, replicates, max_order, penalties)",
			Doc:       "A list with an `order_study` for each penalty, all on the same series and at the cost of one.",
			Example:   someModel + `[s.over.value for s in order_studies(model, 200, 1000, 10, ["aic", "hq", "bic"])]`,
			Do:        orderStudies,
		},
		{
			Signature: "ar_overfit_limit(n, extra, penalty)",
			Doc: "The large-sample probability that `ar_order` chooses too high an order, " +
				"when `max_order` is `extra` above the true one. " +
				"It is the chance that a random walk with steps χ²₁ − d_n turns positive; `n` serves only to fix d_n.",
			Example: `ar_overfit_limit(1000, 8, "aic")`,
			Do: func(n float64, extra int, penalty criterion.Penalty) (float64, error) {
				d, err := penalty.At(n)
				if err != nil {
					return 0, err
				}
				return ar.OverfitLimit(extra, d)
			},
		},
		{
			Signature: "ar_path(model, n, max_order)",
			Doc: "Grows one series from an `ar_model` to length `n`, and fits every order up to `max_order` each time that it " +
				"has become 5% longer. It keeps only running sums, so a long path needs no more memory than a short one.",
			Example: someModel + "plot(ar_path(model, 100000, 10))",
			Do: func(r *bind.Run, m ar.Model, n, maxOrder int) (ar.Path, error) {
				generator, err := r.Generator()
				if err != nil {
					return ar.Path{}, err
				}
				return ar.Grow(r.Context, generator, m, n, maxOrder)
			},
		},
	},
	Types: []bind.AnyType{
		bind.Type[ar.OrderStudy]{
			Name: "order_study",
			Doc:  "How often a penalty finds the order of an autoregression.",
			Fields: []bind.Field[ar.OrderStudy]{
				{Name: "correct", Doc: "the share of series in which it chose the true order, as an estimate",
					Get: func(s ar.OrderStudy) any { return s.Correct }},
				{Name: "over", Doc: "the share in which it chose a higher one", Get: func(s ar.OrderStudy) any { return s.Over }},
				{Name: "under", Doc: "the share in which it chose a lower one", Get: func(s ar.OrderStudy) any { return s.Under }},
				{Name: "counts", Doc: "how often it chose each order, from 0",
					Get: func(s ar.OrderStudy) any { return asFloats(s.Counts) }},
				{Name: "over_limit", Doc: "the large-sample value of over, from ar_overfit_limit",
					Get: func(s ar.OrderStudy) any { return s.OverLimit }},
				{Name: "penalty", Doc: "the value of d_n", Get: func(s ar.OrderStudy) any { return s.Penalty }},
				{Name: "n", Doc: "the length of each series", Get: func(s ar.OrderStudy) any { return s.N }},
			},
			Show: func(s ar.OrderStudy) any {
				return bind.FrameOf(word("chosen order"), []string{word("too low"), word("correct"), word("too high")},
					word("share"), []float64{s.Under.Value, s.Correct.Value, s.Over.Value},
					word("se"), []float64{s.Under.SE, s.Correct.SE, s.Over.SE})
			},
			Plot: func(s ar.OrderStudy) *result.Figure {
				shares := make([]float64, len(s.Counts))
				for k, count := range s.Counts {
					shares[k] = montecarlo.Share(count, s.Correct.N).Value
				}
				return plots.Panels(plots.Panel(word("Chosen order (the true one is %s)", s.TrueOrder), word("Share of series"),
					result.Layer{Mark: result.Bars, X: plots.Counting(0, len(shares)), Y: shares}))
			},
		},
		bind.Type[ar.Path]{
			Name: "ar_path",
			Doc:  "The Yule-Walker fits along one growing series. Each method gives a value for each of the sizes `n`.",
			Fields: []bind.Field[ar.Path]{{Name: "n", Doc: "the sizes at which the series was fitted",
				Get: func(p ar.Path) any { return asFloats(p.Sizes) }}},
			Methods: []bind.Func{
				bind.NewFunc("sigma2(k)", "The innovation variance at order `k`.", somePath+"path.sigma2(2)[-1]",
					func(p ar.Path, k int) ([]float64, error) {
						return alongPath(p, k, 0, func(r ar.Recursion) float64 { return r.Sigma2[k] })
					}),
				bind.NewFunc("pacf(k)", "The partial autocorrelation at lag `k`.", somePath+"path.pacf(2)[-1]",
					func(p ar.Path, k int) ([]float64, error) {
						return alongPath(p, k, 1, func(r ar.Recursion) float64 { return r.Partial[k-1] })
					}),
				bind.NewFunc("orders(penalty)", "The order that the penalty chooses.", somePath+`path.orders("bic")[-1]`,
					func(p ar.Path, penalty criterion.Penalty) ([]float64, error) {
						orders, err := p.Orders(penalty)
						return asFloats(orders), err
					}),
			},
			Show: showPath,
			Plot: plotPath,
		},
	},
}

func orderStudies(r *bind.Run, m ar.Model, n, replicates, maxOrder int, penalties []criterion.Penalty) ([]ar.OrderStudy, error) {
	if len(penalties) == 0 {
		return nil, errors.New("there must be at least one penalty")
	}
	stream, err := r.Stream()
	if err != nil {
		return nil, err
	}
	return ar.StudyOrders(r.Context, stream, m, n, replicates, maxOrder, penalties...)
}

func alongPath(p ar.Path, k, least int, get func(ar.Recursion) float64) ([]float64, error) {
	if most := len(p.Fits[0].Partial); k < least || k > most {
		return nil, fmt.Errorf("k must be from %d to the path's max_order, %d, not %d", least, most, k)
	}
	values := make([]float64, len(p.Fits))
	for i, r := range p.Fits {
		values[i] = get(r)
	}
	return values, nil
}

// usualOrders returns the orders that three usual penalties choose along a path, with their names.
func usualOrders(p ar.Path) (names []string, orders [][]int) {
	for _, penalty := range []criterion.Penalty{criterion.AIC, criterion.HQ(1.5), criterion.BIC} {
		chosen, _ := p.Orders(penalty) // these are valid at every size of a path
		orders = append(orders, chosen)
	}
	return []string{word("AIC"), word("Hannan-Quinn, c = 1.5"), word("BIC")}, orders
}

func showPath(p ar.Path) any {
	names, orders := usualOrders(p)
	final, wrong, lastWrong := make([]int, len(names)), make([]int, len(names)), make([]float64, len(names))
	for j, chosen := range orders {
		final[j], lastWrong[j] = chosen[len(chosen)-1], math.NaN()
		for i, order := range chosen {
			if order != p.TrueOrder {
				wrong[j], lastWrong[j] = wrong[j]+1, float64(p.Sizes[i])
			}
		}
	}
	return bind.FrameOf(word("penalty"), names, word("final order"), final, word("wrong, of %s fits", len(p.Sizes)), wrong,
		word("last wrong at n"), lastWrong)
}

func plotPath(p ar.Path) *result.Figure {
	names, orders := usualOrders(p)
	figure := plots.Panels(plots.Panel(word("n"), word("Chosen order")))
	plot := &figure.Panels[0]
	plot.X.Log = true
	for j, name := range names {
		plot.Layers = append(plot.Layers, result.Layer{Mark: result.Line, Name: name, X: asFloats(p.Sizes), Y: asFloats(orders[j])})
	}
	return figure
}

func asFloats(whole []int) []float64 {
	numbers := make([]float64, len(whole))
	for i, n := range whole {
		numbers[i] = float64(n)
	}
	return numbers
}
