package regress

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mathext"

	"litreport/theory/criterion"
	"litreport/theory/dense"
	"litreport/theory/montecarlo"
)

// Nested is a true regression on P columns, set beside a larger one with Q useless columns more. An intercept counts
// as a column. With residual sums S_p and S_m, the gain of the larger is T = n·log(S_p/S_m), and a criterion
// (n/2)·log S + (k/2)·d_n prefers it, or overfits, when T > Q·d_n.
type Nested struct{ P, Q int }

// check reports whether both regressions can be fitted to n rows.
func (m Nested) check(n float64) error {
	switch {
	case m.P < 0 || m.Q < 1:
		return fmt.Errorf("p must be at least 0 and q at least 1, but they are %d and %d", m.P, m.Q)
	case n != math.Floor(n) || math.IsInf(n, 0):
		return fmt.Errorf("n must be a whole number, not %g", n)
	case n <= float64(m.P)+float64(m.Q):
		return fmt.Errorf("too few rows: n must exceed p + q = %g, but it is %g", float64(m.P)+float64(m.Q), n)
	}
	return nil
}

// threshold returns the gain above which the penalty overfits.
func (m Nested) threshold(n float64, penalty criterion.Penalty) (float64, error) {
	if err := m.check(n); err != nil {
		return 0, err
	}
	d, err := penalty.At(n)
	return float64(m.Q) * d, err
}

// An Overfit is the probability that a criterion prefers one given superset to the true predictors.
type Overfit struct {
	Nested
	N, Threshold float64
	// Exact holds for Gaussian errors at this N, and Asymptotic is the χ² limit.
	Exact, Asymptotic float64
}

// OverfitProbability returns P(T > Q·d_n). The size n is a float64 because it may be as large as 2^1000.
func (m Nested) OverfitProbability(n float64, penalty criterion.Penalty) (Overfit, error) {
	t, err := m.threshold(n, penalty)
	if err != nil {
		return Overfit{}, err
	}
	return Overfit{Nested: m, N: n, Threshold: t, Exact: m.Tail(n, t), Asymptotic: m.LimitTail(t)}, nil
}

// Tail returns P(T > t) from the exact law (S_p − S_m)/S_p ~ Beta(Q/2, (n−P−Q)/2). It needs n > P + Q and t ≥ 0.
func (m Nested) Tail(n, t float64) float64 {
	q := float64(m.Q)
	df := n - float64(m.P) - q
	if df < 1e4*q {
		return mathext.RegIncBeta(df/2, q/2, math.Exp(-t/n))
	}
	// Here exp(−t/n) loses the digits of t, while Box's (1949) expansion is right to order (q/n)⁴.
	size := df + q/2 - 1
	t *= size / n
	return chiSquareTail(q, t) + q*(q*q-4)/48/size/size*(chiSquareTail(q+4, t)-chiSquareTail(q, t))
}

// LimitTail returns P(χ²_Q > t), the limit of Tail as n grows.
func (m Nested) LimitTail(t float64) float64 { return chiSquareTail(float64(m.Q), t) }

func chiSquareTail(df, t float64) float64 { return mathext.GammaIncRegComp(df/2, t/2) }

// maxSimulatedColumns bounds P + Q in a simulation.
const maxSimulatedColumns = 200

func (m Nested) checkSimulation(n float64) error {
	if m.P > maxSimulatedColumns-m.Q {
		return fmt.Errorf("a simulation takes at most %d columns, but p is %d and q is %d", maxSimulatedColumns, m.P, m.Q)
	}
	return m.check(n)
}

// sums returns S_m and S_p − S_m from the factor of the columns and then the errors. The signal lies in the span of
// both models and leaves no residual, so the errors can stand for the response. No subtraction is needed.
func (m Nested) sums(r Triangle) (large, drop float64) {
	errors := r[m.P+m.Q]
	for _, v := range errors[m.P : m.P+m.Q] {
		drop += v * v
	}
	return errors[m.P+m.Q] * errors[m.P+m.Q], drop
}

// A NestedStudy holds the residual sums of simulated pairs of regressions with error variance 1.
type NestedStudy struct {
	Nested
	N int
	// Small and Large are S_p and S_m, and Gain is T, for each replicate.
	Small, Large, Gain []float64
}

// Study draws n rows of standard normal columns and errors for each replicate, and fits both regressions.
func (m Nested) Study(ctx context.Context, stream montecarlo.Stream, n, replicates int) (*NestedStudy, error) {
	if err := m.checkSimulation(float64(n)); err != nil {
		return nil, err
	}
	outcomes, err := montecarlo.Replicate(ctx, stream, replicates, func(ctx context.Context, stream montecarlo.Stream) ([2]float64, error) {
		rng, r := stream.Generator(), newTriangle(m.P+m.Q+1)
		room := dense.Borrow(len(r), min(n, blockRows))
		defer room.Release()
		block := room.Rows
		for left := n; left > 0 && ctx.Err() == nil; left -= blockRows {
			for j := range block {
				block[j] = block[j][:min(left, blockRows)]
				rng.Normals(block[j])
			}
			r.absorb(block)
		}
		large, drop := m.sums(r)
		return [2]float64{large, drop}, ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	columns := newColumns(replicates, 3)
	s := &NestedStudy{Nested: m, N: n, Small: columns[0], Large: columns[1], Gain: columns[2]}
	for i, o := range outcomes {
		s.Small[i], s.Large[i], s.Gain[i] = o[0]+o[1], o[0], float64(n)*math.Log1p(o[1]/o[0])
	}
	return s, nil
}

// Overfits returns the share of replicates in which the penalty prefers the larger regression.
func (s *NestedStudy) Overfits(penalty criterion.Penalty) (montecarlo.Estimate, error) {
	t, err := s.threshold(float64(s.N), penalty)
	count := 0
	for _, gain := range s.Gain {
		if gain > t {
			count++
		}
	}
	return montecarlo.Share(count, len(s.Gain)), err
}
