package stats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"sync"

	"gonum.org/v1/gonum/stat/distuv"

	"litreport/theory/column"
	"litreport/theory/dense"
)

// RankOptions say how a Wilcoxon test finds its p-value.
type RankOptions struct {
	// Exact is by default true for samples of under 50 values that have no ties or zeros, as in R 4.5.
	Exact *bool
	// Correct gives the normal approximation a continuity correction.
	Correct bool
}

const smallSample = 50

// SignedRank is Wilcoxon's test of whether x, or x − y if y is not nil, is symmetric about q.Null. Values equal to that
// are left out. The statistic is the sum of the ranks of those above it.
func SignedRank(x, y []float64, q Question, o RankOptions) (*Test, error) {
	err := cmp.Or(q.checkShift(), checkSamples(1, x))
	if y != nil {
		err = cmp.Or(err, checkPairs(1, x, y))
	}
	if err != nil {
		return nil, err
	}
	var above, below []float64
	for i, v := range x {
		if y != nil {
			v -= y[i]
		}
		if v > q.Null {
			above = append(above, v-q.Null)
		} else if v < q.Null {
			below = append(below, q.Null-v)
		}
	}
	count := len(above) + len(below)
	if count == 0 {
		return nil, errors.New("every difference is 0, so there is nothing to rank")
	}
	wins, ties := countWins(above, below)
	n, k := float64(count), float64(len(above))
	law := rankLaw{
		mean: n * (n + 1) / 4, variance: n*(n+1)*(2*n+1)/24 - ties/48,
		tied: ties > 0 || count < len(x), small: count < smallSample, feasible: count <= 1000,
		atMost: func(v int) float64 { return signedRankCDF(v, count) },
	}
	return law.test(q.bare("Wilcoxon signed-rank test", len(x), "V", wins+k*(k+1)/2), o)
}

// RankSum is the test of Wilcoxon, Mann and Whitney of whether x − q.Null and y have one law.
// The statistic counts the pairs in which the first is the greater, and half of those that tie.
func RankSum(x, y []float64, q Question, o RankOptions) (*Test, error) {
	if err := cmp.Or(q.checkShift(), checkSamples(1, x, y)); err != nil {
		return nil, err
	}
	shifted := make([]float64, len(x))
	for i, v := range x {
		shifted[i] = v - q.Null
	}
	if min(dense.Min(shifted), dense.Min(y)) == max(dense.Max(shifted), dense.Max(y)) {
		return nil, errAllEqual
	}
	wins, ties := countWins(shifted, dense.Clone(y))
	m, n := float64(len(x)), float64(len(y))
	law := rankLaw{
		mean: m * n / 2, variance: m * n / 12 * (m + n + 1 - ties/((m+n)*(m+n-1))),
		tied: ties > 0, small: max(m, n) < smallSample, feasible: m*n <= 40_000,
		atMost: func(w int) float64 { return rankSumCDF(w, min(len(x), len(y)), max(len(x), len(y))) },
	}
	return law.test(q.bare("Wilcoxon rank-sum test", len(x)+len(y), "W", wins), o)
}

func (q Question) checkShift() error {
	if math.IsNaN(q.Null) || math.IsInf(q.Null, 0) {
		return fmt.Errorf("the shift to test must be finite, not %v", q.Null)
	}
	return q.Alternative.check()
}

var errAllEqual = errors.New("all the values are equal, so there is nothing to rank")

// countWins sorts x and y, and counts the pairs in which x has the greater value, a tie being half of one.
// It also adds up t³ − t over the runs of t equal values.
func countWins(x, y []float64) (wins, ties float64) {
	dense.Sort(x)
	dense.Sort(y)
	var i, j int
	for i < len(x) || j < len(y) {
		nextI, nextJ := pastLeast(x, y, i, j)
		t := float64(nextI - i + nextJ - j)
		wins, ties = wins+float64(nextI-i)*float64(j+nextJ)/2, ties+t*t*t-t
		i, j = nextI, nextJ
	}
	return wins, ties
}

// pastLeast moves i and j past the least value that the sorted x[i:] and y[j:] hold.
func pastLeast(x, y []float64, i, j int) (int, int) {
	var least float64
	if j == len(y) || i < len(x) && x[i] < y[j] {
		least = x[i]
	} else {
		least = y[j]
	}
	for i < len(x) && x[i] == least {
		i++
	}
	for j < len(y) && y[j] == least {
		j++
	}
	return i, j
}

// A rankLaw is the symmetric law of a rank statistic under the null hypothesis.
type rankLaw struct {
	mean, variance        float64
	tied, small, feasible bool
	atMost                func(statistic int) float64
}

// test gives t its p-value.
func (l rankLaw) test(t *Test, o RankOptions) (*Test, error) {
	exact, err := chooseExact(o.Exact, l.small && !l.tied, l.feasible)
	if exact && l.tied {
		err = errors.New("there is no exact p-value with ties or zeros")
	}
	if err != nil {
		return nil, err
	}
	correction := 0.0
	if o.Correct {
		correction = 0.5
	}
	atMost := func(s float64) float64 {
		return distuv.UnitNormal.CDF((s + correction - l.mean) / math.Sqrt(l.variance))
	}
	switch {
	case exact:
		t.Method += " (exact)"
		atMost = func(s float64) float64 { return l.atMost(int(s)) }
	case o.Correct:
		t.Method += " with continuity correction"
	}
	switch mirrored := 2*l.mean - t.Statistic; t.Alternative {
	case Less:
		t.P = min(1, atMost(t.Statistic))
	case Greater:
		t.P = min(1, atMost(mirrored))
	default:
		t.P = min(1, 2*atMost(min(t.Statistic, mirrored)))
	}
	return t, nil
}

func chooseExact(asked *bool, usual, feasible bool) (bool, error) {
	switch {
	case asked == nil:
		return usual, nil
	case *asked && !feasible:
		return false, errors.New("there are too many values for an exact p-value")
	}
	return *asked, nil
}

// signedRankCDF returns the share of the subsets of 1, …, n whose sum is at most v.
func signedRankCDF(v, n int) float64 {
	ways := make([]float64, v+1)
	ways[0] = 1
	for rank := 1; rank <= n; rank++ {
		for sum := v; sum >= rank; sum-- {
			ways[sum] += ways[sum-rank]
		}
	}
	return math.Ldexp(dense.Sum(ways), -n)
}

// rankSumCDF returns the chance of at most w wins for samples of m and n values, with m ≤ n.
func rankSumCDF(w, m, n int) float64 {
	if n >= smallSample {
		return dense.Sum(rankSumChances(w, m, n))
	}
	chances, ok := smallRankSums.Load([2]int{m, n})
	if !ok {
		chances, _ = smallRankSums.LoadOrStore([2]int{m, n}, rankSumChances(m*n, m, n))
	}
	return dense.Sum(chances.([]float64)[:w+1])
}

// smallRankSums has the chances by the samples' sizes, since a simulation asks for the same again and again.
var smallRankSums sync.Map

// rankSumChances returns those of 0 to w wins. ways[k][u] counts the orders in which k values of the one sample
// have u wins over those of the other that were added so far (Mann and Whitney 1947).
func rankSumChances(w, m, n int) []float64 {
	ways, orders := make([][]float64, m+1), 1.0
	for k := range ways {
		ways[k] = make([]float64, w+1)
		ways[k][0] = 1
	}
	for j := 1; j <= n; j++ {
		for k := 1; k <= m; k++ {
			row, fewer := ways[k], ways[k-1]
			for u := min(w, j*k); u >= k; u-- {
				row[u] = fewer[u] + row[u-k]
			}
			copy(row[:min(k, w+1)], fewer)
		}
	}
	for k := 1; k <= m; k++ {
		orders *= float64(n+k) / float64(k)
	}
	for u := range ways[m] {
		ways[m][u] /= orders
	}
	return ways[m]
}

// KruskalWallis tests whether the values have one law in all the groups, which are numbered from 0 up to count.
func KruskalWallis(x []float64, groups []int32, count int) (*Test, error) {
	if len(x) != len(groups) {
		return nil, fmt.Errorf("there are %d values but %d labels of groups", len(x), len(groups))
	}
	if count < 2 {
		return nil, fmt.Errorf("the test needs at least 2 groups, not %d", count)
	}
	if err := checkSamples(2, x); err != nil {
		return nil, err
	}
	order, n := column.Order(x), float64(len(x))
	sorted := column.Pick(x, order, 0)
	sums, sizes := make([]float64, count), make([]float64, count)
	var total, between float64
	for first, end := 0, 0; first < len(x); first = end {
		end, _ = pastLeast(sorted, nil, first, 0)
		centred := (float64(first+end) - n) / 2
		for _, i := range order[first:end] {
			sums[groups[i]] += centred
			sizes[groups[i]]++
		}
		total += float64(end-first) * centred * centred
	}
	if total == 0 {
		return nil, errAllEqual
	}
	for g, sum := range sums {
		between += sum * sum / sizes[g]
	}
	t := Question{Alternative: TwoSided}.bare("Kruskal–Wallis test", len(x), "χ²", (n-1)*between/total)
	t.DF = float64(count - 1)
	t.P = chiSquareTail(t.Statistic, t.DF)
	return t, nil
}
