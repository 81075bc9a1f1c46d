package stats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"litreport/theory/law"
)

// An Alternative is the side of the null value on which a test looks for the truth.
type Alternative string

const (
	TwoSided Alternative = "two-sided"
	Less     Alternative = "less"
	Greater  Alternative = "greater"
)

// A Question is what a test asks: whether the truth differs from Null, and where it lies with confidence Level.
type Question struct {
	Null        float64
	Alternative Alternative
	Level       float64
}

// A Test is an estimate with its confidence interval and p-value. A one-sided interval is open at one end.
// What a test does not have is NaN.
type Test struct {
	// Symbol is the usual letter for the statistic, if it has one.
	Method, Symbol string
	Question
	N                       int
	Estimate, SE, Low, High float64
	Statistic, DF, P        float64
}

// bare returns a test that so far has only its statistic.
func (q Question) bare(method string, n int, symbol string, statistic float64) *Test {
	nan := math.NaN()
	return &Test{Method: method, Symbol: symbol, Question: q, N: n, Statistic: statistic, Estimate: nan, SE: nan, Low: nan, High: nan, DF: nan}
}

func (q Question) check() error { return cmp.Or(q.Alternative.check(), checkLevel(q.Level)) }

func (a Alternative) check() error {
	if !slices.Contains([]Alternative{TwoSided, Less, Greater}, a) {
		return fmt.Errorf(`the alternative must be "two-sided", "less" or "greater", not %q`, a)
	}
	return nil
}

func checkLevel(level float64) error {
	if !(level > 0 && level < 1) {
		return fmt.Errorf("the level must lie between 0 and 1, such as 0.95, not %v", level)
	}
	return nil
}

// tails returns the probabilities that the interval leaves below and above itself.
func (q Question) tails() (below, above float64) {
	switch q.Alternative {
	case Less:
		return 0, 1 - q.Level
	case Greater:
		return 1 - q.Level, 0
	}
	return (1 - q.Level) / 2, (1 - q.Level) / 2
}

// pValue returns the p-value of a statistic that follows Student's law under the null hypothesis.
func (q Question) pValue(t, df float64) float64 {
	student := distuv.StudentsT{Sigma: 1, Nu: df}
	switch q.Alternative {
	case Less:
		return student.CDF(t)
	case Greater:
		return student.CDF(-t)
	}
	return 2 * student.CDF(-math.Abs(t))
}

func checkSamples(least int, samples ...[]float64) error {
	for _, x := range samples {
		if len(x) < least {
			return fmt.Errorf("a sample needs at least %d values, not %d", least, len(x))
		}
		if i := slices.IndexFunc(x, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }); i >= 0 {
			return fmt.Errorf("the value at index %d is %v", i, x[i])
		}
	}
	return nil
}

func checkPairs(least int, x, y []float64) error {
	if len(x) != len(y) {
		return fmt.Errorf("paired samples need the same length, not %d and %d", len(x), len(y))
	}
	return checkSamples(least, x, y)
}

// OneSampleT tests the mean of x.
func OneSampleT(x []float64, q Question) (*Test, error) {
	if err := checkSamples(2, x); err != nil {
		return nil, err
	}
	mean, variance := moments(x)
	n := float64(len(x))
	return q.student("One-sample t test", len(x), mean, math.Sqrt(variance/n), n-1)
}

// PairedT tests the mean of x − y.
func PairedT(x, y []float64, q Question) (*Test, error) {
	if err := checkPairs(2, x, y); err != nil {
		return nil, err
	}
	differences := make([]float64, len(x))
	for i := range x {
		differences[i] = x[i] - y[i]
	}
	test, err := OneSampleT(differences, q)
	if err == nil {
		test.Method = "Paired t test"
	}
	return test, err
}

// WelchT tests the mean of x less that of y, with the Welch–Satterthwaite degrees of freedom.
func WelchT(x, y []float64, q Question) (*Test, error) {
	if err := checkSamples(2, x, y); err != nil {
		return nil, err
	}
	meanX, varianceX := moments(x)
	meanY, varianceY := moments(y)
	m, n := float64(len(x)), float64(len(y))
	total := varianceX/m + varianceY/n
	share := varianceX / m / total
	df := 1 / (share*share/(m-1) + (1-share)*(1-share)/(n-1))
	return q.student("Welch t test", len(x)+len(y), meanX-meanY, math.Sqrt(total), df)
}

// PooledT tests the mean of x less that of y, assuming that their variances are equal.
func PooledT(x, y []float64, q Question) (*Test, error) {
	if err := checkSamples(2, x, y); err != nil {
		return nil, err
	}
	meanX, varianceX := moments(x)
	meanY, varianceY := moments(y)
	m, n := float64(len(x)), float64(len(y))
	pooled := ((m-1)*varianceX + (n-1)*varianceY) / (m + n - 2)
	return q.student("Two-sample t test", len(x)+len(y), meanX-meanY, math.Sqrt(pooled*(1/m+1/n)), m+n-2)
}

func (q Question) student(method string, n int, estimate, se, df float64) (*Test, error) {
	if err := q.check(); err != nil {
		return nil, err
	}
	if !(se > 1e-14*math.Abs(estimate)) {
		return nil, errors.New("the values are constant, so there is no standard error")
	}
	t := (estimate - q.Null) / se
	if math.IsInf(se, 0) || math.IsNaN(t) {
		return nil, errors.New("the values are too large to square")
	}
	test := &Test{Method: method, Symbol: "t", Question: q, N: n, Estimate: estimate, SE: se, Statistic: t, DF: df, P: q.pValue(t, df)}
	test.Low, test.High = q.interval(estimate, se, func(p float64) float64 { return law.StudentQuantile(df, p) })
	return test, nil
}

// interval returns the confidence limits for an estimate whose error, divided by se, has a symmetric law.
func (q Question) interval(estimate, se float64, quantile func(float64) float64) (low, high float64) {
	below, above := q.tails()
	reach := -se * quantile(max(below, above))
	low, high = estimate-reach, estimate+reach
	if below == 0 {
		low = math.Inf(-1)
	} else if above == 0 {
		high = math.Inf(1)
	}
	return low, high
}
