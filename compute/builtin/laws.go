package builtin

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"
	"litreport/theory/law"
)

func init() {
	pointwise := func(f func(law.Law, float64) float64) any {
		return func(l law.Law, x value.Array) starlark.Value {
			return x.Map(func(x float64) float64 { return f(l, x) })
		}
	}
	declareType("Chance", Type[law.Law]{
		Name: "law",
		Doc:  "A probability distribution. Its functions take a number, a vector or a matrix.",
		Fields: []Field[law.Law]{
			{"name", "the family and its parameters", func(l law.Law) any { return l.String() }},
			{"mean", "the mean, which may be infinite, or NaN if there is none", func(l law.Law) any { return l.Mean() }},
			{"var", "the variance, which may be infinite, or NaN if there is no finite mean", func(l law.Law) any { return l.Variance() }},
		},
		Methods: []Func{
			{Signature: "pdf(x)", Doc: "The density or, for counts, the probability of x.", Do: pointwise(law.Law.PDF)},
			{Signature: "cdf(x)", Doc: "P(X ≤ x).", Do: pointwise(law.Law.CDF)},
			{Signature: "sf(x)", Doc: "P(X > x), accurate far into the tail.", Do: pointwise(law.Law.Survival)},
			{Signature: "quantile(p)", Doc: "The least x at which the cdf reaches p.", Do: quantileOf},
			{Signature: "sample(n=None, columns=None)", Doc: "One draw, a vector of n, or a matrix of n rows.", Do: drawFrom},
		},
	})
	one := func(family string) any {
		return func(a float64) (law.Law, error) { return law.New(family, a) }
	}
	two := func(family string) any {
		return func(a, b float64) (law.Law, error) { return law.New(family, a, b) }
	}
	declare("Chance",
		Func{"normal(mean=0, sd=1)", "The normal law.", "normal(0, 2).cdf(1.96)", two("normal")},
		Func{"uniform(low=0, high=1)", "The uniform law on an interval.", "uniform(-1, 1).sample(3)", two("uniform")},
		Func{"chi2(df)", "The χ² law.", "chi2(3).quantile(0.95)", one("chi2")},
		Func{"student_t(df)", "Student's t law.", "student_t(10).sf(2.228)", one("student_t")},
		Func{"f_law(df1, df2)", "The F law of a ratio of variances.", "f_law(3, 20).sf(3.1)", two("f_law")},
		Func{"beta(a, b)", "The Beta law.", "beta(2, 5).mean", two("beta")},
		Func{"gamma(shape, rate=1)", "The Gamma law.", "gamma(2, 0.5).mean", two("gamma")},
		Func{"exponential(rate=1)", "The exponential law.", "exponential(2).sf(1)", one("exponential")},
		Func{"lognormal(meanlog=0, sdlog=1)", "The law of the exponential of a normal variable.", "lognormal().quantile(0.5)", two("lognormal")},
		Func{"binomial(n, p)", "The number of successes in n trials.", "binomial(10, 0.3).pdf(3)", two("binomial")},
		Func{"bernoulli(p)", "One with probability p, and otherwise zero.", "bernoulli(0.3).sample(5)",
			func(p float64) (law.Law, error) { return law.New("binomial", 1, p) }},
		Func{"poisson(rate)", "The Poisson law.", "poisson(4).cdf(2)", one("poisson")},
	)
}

func quantileOf(l law.Law, p value.Array) (starlark.Value, error) {
	if i := slices.IndexFunc(p.Data, func(p float64) bool { return p < 0 || p > 1 }); i >= 0 {
		return nil, fmt.Errorf("a probability is from 0 to 1, not %g", p.Data[i])
	}
	return p.Map(l.Quantile), nil
}

func drawFrom(l law.Law, r *Run, n, columns *int) (starlark.Value, error) {
	var shape []int
	for _, size := range []*int{n, columns} {
		if size != nil {
			shape = append(shape, *size)
		}
	}
	generator, err := r.Rand()
	if err != nil {
		return nil, err
	}
	draws, err := newArray(shape...)
	if err != nil {
		return nil, err
	}
	l.Fill(draws.Data, generator)
	return draws.With(draws.Data), nil
}
