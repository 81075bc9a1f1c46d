package ar

import (
	"context"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/stat/distuv"

	"litreport/theory/criterion"
	"litreport/theory/dense"
	"litreport/theory/montecarlo"
)

var errNoTrueOrder = errors.New("a model with moving-average terms has no true autoregressive order")

// An OrderStudy says how often a penalty finds the order of a model in simulated series of length N.
type OrderStudy struct {
	N, TrueOrder int
	// Penalty is d_n.
	Penalty float64
	// Counts[k] is the number of series in which order k was chosen.
	Counts               []int
	Correct, Over, Under montecarlo.Estimate
	// OverLimit is the large-sample probability of too high an order at this d_n: see OverfitLimit.
	OverLimit float64
}

// StudyOrders simulates series from an autoregression and chooses an order of at most maxOrder in each, as SelectOrder does.
// It returns a study for each penalty, all on the same series.
func StudyOrders(ctx context.Context, stream montecarlo.Stream, m Model, n, replicates, maxOrder int, penalties ...criterion.Penalty) ([]OrderStudy, error) {
	core, err := m.checkStudy(n, maxOrder)
	if err != nil {
		return nil, err
	}
	if err := m.checkLength("length of the series", n, 2); err != nil {
		return nil, err
	}
	studies := make([]OrderStudy, len(penalties))
	for i, penalty := range penalties {
		d, err := penalty.At(float64(n))
		if err != nil {
			return nil, err
		}
		studies[i] = OrderStudy{N: n, TrueOrder: m.Order(), Penalty: d, Counts: make([]int, maxOrder+1)}
	}
	outcomes, err := montecarlo.Replicate(ctx, stream, replicates, func(ctx context.Context, s montecarlo.Stream) ([]uint16, error) {
		room := dense.Borrow(1, n)
		defer room.Release()
		x := room.Rows[0]
		if err := m.draw(ctx, s.Generator(), core, x); err != nil {
			return nil, err
		}
		r, _, err := recurse(ctx, x, "largest order", maxOrder)
		if err != nil {
			return nil, err
		}
		orders := make([]uint16, len(studies))
		for i := range orders {
			orders[i] = uint16(r.choose(n, studies[i].Penalty))
		}
		return orders, nil
	})
	if err != nil {
		return nil, err
	}
	for i := range studies {
		for _, orders := range outcomes {
			studies[i].Counts[orders[i]]++
		}
		studies[i].summarise(replicates)
	}
	return studies, nil
}

// checkStudy checks that the orders up to maxOrder can be compared on n observations of the model.
func (m Model) checkStudy(n, maxOrder int) (Recursion, error) {
	if len(m.MA) > 0 {
		return Recursion{}, errNoTrueOrder
	}
	if n < 2 {
		return Recursion{}, fmt.Errorf("the length of the series must be at least 2, not %d", n)
	}
	if err := checkLag("largest order", maxOrder, n); err != nil {
		return Recursion{}, err
	}
	if err := checkOrder("largest order", maxOrder); err != nil {
		return Recursion{}, err
	}
	return m.core()
}

func (s *OrderStudy) summarise(replicates int) {
	var under, over int
	for k, count := range s.Counts {
		if k < s.TrueOrder {
			under += count
		} else if k > s.TrueOrder {
			over += count
		}
	}
	s.Under, s.Over = montecarlo.Share(under, replicates), montecarlo.Share(over, replicates)
	s.Correct = montecarlo.Share(replicates-under-over, replicates)
	s.OverLimit = overfitLimit(max(0, len(s.Counts)-1-s.TrueOrder), s.Penalty)
}

// OverfitLimit returns the large-sample probability that the penalty d prefers one of the next extra orders to the true one.
// Each further order changes −2L by an independent χ²₁ − d, so this is the probability that such a random walk turns
// positive within extra steps (Spitzer 1956; Shibata 1976).
func OverfitLimit(extra int, d float64) (float64, error) {
	if err := checkOrder("number of extra orders", extra); err != nil {
		return 0, err
	}
	if !(d >= 0) || !dense.IsFinite(d) {
		return 0, fmt.Errorf("the penalty must be a finite number of at least 0, not %g", d)
	}
	return overfitLimit(extra, d), nil
}

// overfitLimit runs Spitzer's recursion on the complement of staying negative, which keeps the digits of a small probability.
func overfitLimit(extra int, d float64) float64 {
	above, crossed := make([]float64, extra+1), make([]float64, extra+1)
	for m := 1; m <= extra; m++ {
		above[m] = distuv.ChiSquared{K: float64(m)}.Survival(float64(m) * d)
		for j := 1; j <= m; j++ {
			crossed[m] += above[j] + (1-above[j])*crossed[m-j]
		}
		crossed[m] /= float64(m)
	}
	return crossed[extra]
}
