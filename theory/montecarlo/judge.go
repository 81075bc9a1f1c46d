package montecarlo

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"litreport/theory/dense"
)

// Tail is the chance allowed on each side of an interval: that of a normal variable beyond four standard deviations.
const Tail = 3.167124183311998e-5

// A Verdict says what a simulation has shown about a discrepancy and a margin.
type Verdict int

const (
	Inconclusive Verdict = iota // the run is too small to tell
	Holds                       // the discrepancy is inside the margin
	Fails                       // the discrepancy is outside the margin
)

// A Discrepancy is a simulated distance from a target. The true distance lies between Least and Most.
type Discrepancy struct {
	Gap, Least, Most float64
}

// Judge compares the discrepancy with a margin. A larger run cannot turn a true statement into a failure.
func (d Discrepancy) Judge(margin float64) Verdict {
	switch {
	case d.Most <= margin:
		return Holds
	case d.Least > margin:
		return Fails
	}
	return Inconclusive
}

// Interval returns the range in which the estimated quantity lies: Clopper and Pearson's for a share,
// and otherwise Student's, which is four standard errors either way in a large run.
func (e Estimate) Interval() (low, high float64) {
	if e.IsShare {
		n := float64(e.N)
		k := math.Round(e.Value * n)
		low, high = 0, 1
		if k > 0 {
			low = mathext.InvRegIncBeta(k, n-k+1, Tail)
		}
		if k < n {
			high = 1 - mathext.InvRegIncBeta(n-k, k+1, Tail)
		}
		return low, high
	}
	reach := 4 * e.SE
	if e.N > 1 && e.N < 100_000 {
		reach = -distuv.StudentsT{Sigma: 1, Nu: float64(e.N - 1)}.Quantile(Tail) * e.SE
	}
	return e.Value - reach, e.Value + reach
}

// From returns the discrepancy between the estimate and a target.
func (e Estimate) From(target float64) Discrepancy {
	low, high := e.Interval()
	return Discrepancy{
		Gap:   math.Abs(e.Value - target),
		Least: max(0, low-target, target-high),
		Most:  max(target-low, high-target),
	}
}

// Minus returns the difference between two independent estimates.
func (e Estimate) Minus(other Estimate) Estimate {
	return Estimate{Value: e.Value - other.Value, SE: math.Hypot(e.reach(), other.reach()) / 4}
}

func (e Estimate) reach() float64 { return e.From(e.Value).Most }

// Distance returns Kolmogorov's distance between the distribution of a sample with no NaN and cdf, which may have jumps.
// Its bounds are those of Dvoretzky, Kiefer and Wolfowitz.
func Distance(sample []float64, cdf func(float64) float64) Discrepancy {
	sorted := dense.Clone(sample)
	dense.Sort(sorted)
	n, gap := float64(len(sorted)), 0.0
	for i, x := range sorted {
		justBelow := math.Nextafter(x, math.Inf(-1))
		gap = max(gap, float64(i+1)/n-cdf(x), cdf(justBelow)-float64(i)/n)
	}
	reach := math.Sqrt(-math.Log(Tail) / (2 * n))
	return Discrepancy{Gap: gap, Least: max(0, gap-reach), Most: gap + reach}
}
