package stats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"litreport/theory/dense"
	"litreport/theory/law"
)

// A ChiSquare is Pearson's comparison of observed with expected counts.
type ChiSquare struct {
	Method             string
	N, DF              int
	Statistic, P       float64
	Observed, Expected *mat.Dense
}

// Independence tests whether the rows and columns of a table of counts are independent.
// With yates, a 2×2 table gets the continuity correction.
func Independence(counts *mat.Dense, yates bool) (*ChiSquare, error) {
	rowSums, columnSums, err := margins(counts)
	if err != nil {
		return nil, err
	}
	rows, columns, total := len(rowSums), len(columnSums), dense.Sum(rowSums)
	if slices.Contains(rowSums, 0) || slices.Contains(columnSums, 0) {
		return nil, errors.New("a row or a column of the table has no counts")
	}
	expected := mat.NewDense(rows, columns, nil)
	expected.Apply(func(i, j int, _ float64) float64 { return rowSums[i] * columnSums[j] / total }, counts)
	if yates && rows == 2 && columns == 2 {
		return pearson("χ² test of independence with Yates's correction", counts, expected, 1, 0.5), nil
	}
	return pearson("χ² test of independence", counts, expected, (rows-1)*(columns-1), 0), nil
}

// margins returns the sums of the rows and of the columns of a table that is fit for a test of independence.
func margins(counts *mat.Dense) (rowSums, columnSums []float64, err error) {
	rows, columns := counts.Dims()
	if rows < 2 || columns < 2 {
		return nil, nil, fmt.Errorf("a test of independence needs at least two rows and two columns, not %d×%d", rows, columns)
	}
	rowSums, columnSums = make([]float64, rows), make([]float64, columns)
	for i := range rows {
		if err := checkCounts(counts.RawRowView(i)); err != nil {
			return nil, nil, err
		}
		for j, count := range counts.RawRowView(i) {
			rowSums[i], columnSums[j] = rowSums[i]+count, columnSums[j]+count
		}
	}
	return rowSums, columnSums, nil
}

// GoodnessOfFit tests whether counts follow the probabilities p, which are all equal if p is nil.
func GoodnessOfFit(counts, p []float64) (*ChiSquare, error) {
	if err := cmp.Or(checkSamples(2, counts), checkCounts(counts)); err != nil {
		return nil, err
	}
	k := len(counts)
	if p == nil {
		p = slices.Repeat([]float64{1 / float64(k)}, k)
	}
	if len(p) != k {
		return nil, fmt.Errorf("there are %d counts but %d probabilities", k, len(p))
	}
	var total, mass float64
	for i := range counts {
		total, mass = total+counts[i], mass+p[i]
	}
	if !(slices.Min(p) > 0 && math.Abs(mass-1) < 1e-8) {
		return nil, fmt.Errorf("the probabilities must be positive and add up to 1, not to %v", mass)
	}
	if total == 0 {
		return nil, errors.New("every count is 0")
	}
	expected := mat.NewDense(1, k, slices.Clone(p))
	expected.Scale(total, expected)
	return pearson("χ² test of goodness of fit", mat.NewDense(1, k, counts), expected, k-1, 0), nil
}

func checkCounts(counts []float64) error {
	for _, count := range counts {
		if !(count >= 0 && count <= 1<<53) || count != math.Trunc(count) {
			return fmt.Errorf("a count must be a whole number from 0, not %v", count)
		}
	}
	return nil
}

func pearson(method string, observed, expected *mat.Dense, df int, correction float64) *ChiSquare {
	test := &ChiSquare{Method: method, DF: df, Observed: observed, Expected: expected}
	rows, _ := observed.Dims()
	for i := range rows {
		for j, count := range observed.RawRowView(i) {
			gap := max(0, math.Abs(count-expected.At(i, j))-correction)
			test.Statistic += gap * gap / expected.At(i, j)
			test.N += int(count)
		}
	}
	test.P = chiSquareTail(test.Statistic, float64(df))
	return test
}

func chiSquareTail(statistic, df float64) float64 {
	return distuv.ChiSquared{K: df}.Survival(statistic)
}

// Binomial is the exact test of a proportion, with the interval of Clopper and Pearson (1934).
// The two-sided p-value adds up the outcomes that are no more likely than the one observed.
func Binomial(successes, trials int, q Question) (*Test, error) {
	if err := q.check(); err != nil {
		return nil, err
	}
	if trials < 1 || successes < 0 || successes > trials {
		return nil, fmt.Errorf("there cannot be %d successes in %d trials", successes, trials)
	}
	if !(q.Null > 0 && q.Null < 1) {
		return nil, fmt.Errorf("the proportion to test must lie between 0 and 1, not %v", q.Null)
	}
	k, n := float64(successes), float64(trials)
	test := &Test{Method: "Exact binomial test", Question: q, N: trials, Estimate: k / n, SE: math.Sqrt(k * (n - k) / (n * n * n)),
		High: 1, Statistic: math.NaN(), DF: math.NaN()}
	below, above := q.tails()
	if successes > 0 && below > 0 {
		test.Low = beta(k, n-k+1).Quantile(below)
	}
	if successes < trials && above > 0 {
		test.High = beta(k+1, n-k).Quantile(1 - above)
	}
	switch {
	case q.Alternative == Less:
		test.P = atLeast(n-k, n, 1-q.Null)
	case q.Alternative == Greater:
		test.P = atLeast(k, n, q.Null)
	case k > n*q.Null:
		test.P = bothTails(n-k, n, 1-q.Null)
	default:
		test.P = bothTails(k, n, q.Null)
	}
	return test, nil
}

// atLeast returns the probability of k or more successes.
func atLeast(k, n, p float64) float64 {
	switch {
	case k <= 0:
		return 1
	case k > n:
		return 0
	}
	return beta(k, n-k+1).CDF(p)
}

func beta(a, b float64) law.Law { return law.Law{Family: "beta", A: a, B: b} }

// bothTails returns the two-sided p-value for k up to np. The slack keeps rounding from parting equal probabilities.
func bothTails(k, n, p float64) float64 {
	const slack = 1e-7
	counts, middle := law.Law{Family: "binomial", A: n, B: p}, math.Ceil(n*p)
	mirror := middle + float64(sort.Search(int(n-middle)+1, func(i int) bool {
		return counts.PDF(middle+float64(i)) <= counts.PDF(k)*(1+slack)
	}))
	return min(1, atLeast(n-k, n, 1-p)+atLeast(mirror, n, p))
}
