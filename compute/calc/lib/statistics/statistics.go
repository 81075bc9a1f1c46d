// Package statistics has significance tests, the bootstrap, smoothers and principal components.
package statistics

import (
	"context"
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/frames"
	"litreport/compute/calc/value"
	"litreport/internal/frame"
	"litreport/internal/words"
	"litreport/theory/montecarlo"
	"litreport/theory/stats"
)

const (
	question    = `alternative="two-sided", level=0.95`
	questionDoc = " `alternative` may be \"less\" or \"greater\", and `level` is that of the confidence interval."
)

type (
	test      = *stats.Test
	chiSquare = *stats.ChiSquare
	resampled = *stats.Bootstrap
)

var word = words.In("statistics")

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Statistics",
	Funcs: []bind.Func{
		{
			Signature: "t_test(x, y=None, mu=0, paired=False, equal_var=False, " + question + ")",
			Doc: "Tests whether the mean of x, or that of x less that of y, is `mu`, and gives its confidence interval. " +
				"Two samples get Welch's test, unless they are `paired` or have `equal_var`." + questionDoc,
			Example: `t_test([5.1, 4.9, 5.6, 5.8], [4.2, 4.8, 4.4])`,
			Do:      tTest,
			Pairs:   bind.PairArguments,
		},
		{
			Signature: `cor_test(x, y, method="pearson", ` + question + ")",
			Doc: "Tests whether a correlation is 0, and gives its confidence interval. " +
				"`method=\"spearman\"` uses ranks; its p-value is exact for up to 9 pairs." + questionDoc,
			Example: "d = read_csv(\"data/mtcars.csv\")\ncor_test(d[\"mpg\"], d[\"wt\"])",
			Do: func(x, y []float64, method, alternative string, level float64) (*stats.Test, error) {
				test, ok := map[string]func(x, y []float64, q stats.Question) (*stats.Test, error){"pearson": stats.Pearson,
					"spearman": stats.Spearman}[method]
				if !ok {
					return nil, fmt.Errorf(`the method must be "pearson" or "spearman", not %q`, method)
				}
				return test(x, y, stats.Question{Alternative: stats.Alternative(alternative), Level: level})
			},
			Pairs: bind.PairArguments,
		},
		{
			Signature: "binomial_test(successes, trials, p=0.5, " + question + ")",
			Doc:       "The exact test of whether a proportion is p, with the Clopper–Pearson interval." + questionDoc,
			Example:   "binomial_test(13, 32)",
			Do: func(successes, trials int, p float64, alternative string, level float64) (*stats.Test, error) {
				return stats.Binomial(successes, trials,
					stats.Question{Null: p, Alternative: stats.Alternative(alternative), Level: level})
			},
		},
		{
			Signature: "chi2_test(x, y=None, p=None, correct=True, labels=None)",
			Doc: "Pearson's χ² test. Two columns of categories, or a matrix or frame of counts, are tested for independence; a " +
				"2×2 table gets Yates's correction unless `correct=False`. A vector of counts is tested against the " +
				"probabilities `p`, which are equal by default. A frame's texts, dates and Booleans label its rows. `labels` " +
				"names any columns of numbers that do so too; where one might, it must be given.",
			Example: "chi2_test([[30, 10], [20, 25]])",
			Do:      chiSquareTest,
		},
		{
			Signature: "bootstrap(x, fn, replicates=2000, level=0.95)",
			Doc: "The standard error and percentile interval of the number `fn(x)`, from resampling a column's elements or a " +
				"frame's rows in parallel. It freezes all that `fn` reaches.",
			Example: `bootstrap(read_csv("data/faithful.csv")["waiting"], median)`,
			Do:      bootstrap,
		},
	},
	Types: []bind.AnyType{
		bind.Type[test]{
			Name: "test",
			Doc:  "A p-value, most often with an estimate and its confidence interval. What a test does not have is None.",
			Fields: []bind.Field[test]{
				{Name: "method", Doc: "the name of the test", Get: func(t test) any { return t.Method }},
				{Name: "n", Doc: "the number of observations or pairs", Get: func(t test) any { return t.N }},
				{Name: "estimate", Doc: "the mean, difference, correlation, proportion or odds ratio",
					Get: func(t test) any { return noneIfNaN(t.Estimate) }},
				{Name: "se", Doc: "its standard error", Get: func(t test) any { return noneIfNaN(t.SE) }},
				{Name: "lower", Doc: "the lower confidence limit", Get: func(t test) any { return noneIfNaN(t.Low) }},
				{Name: "upper", Doc: "the upper confidence limit", Get: func(t test) any { return noneIfNaN(t.High) }},
				{Name: "statistic", Doc: "t, χ², V or W; for Fisher's test, the odds ratio or the table's probability",
					Get: func(t test) any { return noneIfNaN(t.Statistic) }},
				{Name: "df", Doc: "its degrees of freedom", Get: func(t test) any { return noneIfNaN(t.DF) }},
				{Name: "p", Doc: "the p-value", Get: func(t test) any { return t.P }},
			},
			Show: showTest,
		},
		bind.Type[chiSquare]{
			Name: "chi2_test",
			Doc:  "A comparison of observed with expected counts.",
			Fields: []bind.Field[chiSquare]{
				{Name: "method", Doc: "the name of the test", Get: func(t chiSquare) any { return t.Method }},
				{Name: "n", Doc: "the total count", Get: func(t chiSquare) any { return t.N }},
				{Name: "statistic", Doc: "χ²", Get: func(t chiSquare) any { return t.Statistic }},
				{Name: "df", Doc: "its degrees of freedom", Get: func(t chiSquare) any { return t.DF }},
				{Name: "p", Doc: "the p-value", Get: func(t chiSquare) any { return t.P }},
				{Name: "observed", Doc: "the counts, with categories in ascending order", Get: func(t chiSquare) any {
					return t.Observed
				}},
				{Name: "expected", Doc: "the counts under the null hypothesis", Get: func(t chiSquare) any { return t.Expected }},
			},
			Show: func(t chiSquare) any {
				return oneRow(word(t.Method), word("n"), t.N, word("χ²"), t.Statistic, word("df"), t.DF, word("p"), t.P)
			},
		},
		bind.Type[resampled]{
			Name: "bootstrap",
			Doc:  "A statistic with what resampling says about it.",
			Fields: []bind.Field[resampled]{
				{Name: "estimate", Doc: "the statistic of the sample", Get: func(b resampled) any { return b.Estimate }},
				{Name: "se", Doc: "the standard deviation of the replicates", Get: func(b resampled) any { return b.SE }},
				{Name: "bias", Doc: "their mean less the estimate", Get: func(b resampled) any { return b.Bias }},
				{Name: "lower", Doc: "the lower percentile", Get: func(b resampled) any { return b.Low }},
				{Name: "upper", Doc: "the upper percentile", Get: func(b resampled) any { return b.High }},
				{Name: "replicates", Doc: "the statistic of each resample", Get: func(b resampled) any { return b.Replicates }},
			},
			Show: func(b resampled) any {
				return oneRow(word("Percentile bootstrap"), word("n"), b.N, word("replicates"), len(b.Replicates),
					word("estimate"), b.Estimate, word("se"), b.SE,
					word("lower %s", words.Percent(b.Level)), b.Low, word("upper %s", words.Percent(b.Level)), b.High)
			},
		},
	},
}.With(countsPart, ranksPart, shapesPart, smoothPart, componentsPart)

func tTest(x, y []float64, mu float64, paired, equalVariance bool, alternative string, level float64) (*stats.Test, error) {
	q := stats.Question{Null: mu, Alternative: stats.Alternative(alternative), Level: level}
	switch {
	case y == nil && (paired || equalVariance):
		return nil, errors.New("paired and equal_var need a second sample")
	case y == nil:
		return stats.OneSampleT(x, q)
	case paired:
		return stats.PairedT(x, y, q)
	case equalVariance:
		return stats.PooledT(x, y, q)
	}
	return stats.WelchT(x, y, q)
}

func bootstrap(r *bind.Run, x starlark.Value, fn starlark.Callable, replicates int, level float64) (*stats.Bootstrap, error) {
	d, back, err := frames.AsFrame(x)
	if err != nil {
		return nil, err
	}
	if _, isFrame := x.(*value.Frame); !isFrame {
		// As with sample, a resampled column belongs to no rows, so that residuals can be added to fitted values.
		d, back = d.On(nil), func(d *frame.Frame) starlark.Value { return value.Wrap(d.At(0)) }
	}
	stream, err := r.Stream()
	if err != nil {
		return nil, err
	}
	r.Share(fn)
	return stats.Resample(r.Context, stream, d.Len(), replicates, level,
		func(ctx context.Context, stream montecarlo.Stream, rows []int) (float64, error) {
			inner := r.Replicate(ctx)
			defer inner.Release()
			inner.Restart(stream)
			statistic, err := inner.Call(fn, back(d.Take(rows)))
			if err != nil {
				return 0, err
			}
			number, ok := value.Number(statistic)
			return number, bind.Expect(ok, statistic, "fn to return one number")
		})
}
