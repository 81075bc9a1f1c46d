package chance

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/eval"
	"litreport/compute/calc/lib/arrays"
	"litreport/compute/calc/value"
	"litreport/theory/law"
)

func pointwise(signature, doc string, f func(*law.Curves, float64) float64) bind.Func {
	do := func(l law.Law, x value.Array) starlark.Value {
		curves := l.Curves()
		return x.Map(func(x float64) float64 { return f(curves, x) })
	}
	return bind.Func{Signature: signature, Doc: doc, Do: do}.With(atNumber(f))
}

func densities(l law.Law, x value.Array) starlark.Value { return x.MapMany(l.Curves().PDFs) }

// oneParameter declares the function of a family. A default in the signature is given again as a number.
func oneParameter(signature, doc, example string, defaults ...float64) bind.Func {
	family, _, _ := strings.Cut(signature, "(")
	do := func(a float64) (law.Law, error) { return law.New(family, a) }
	return bind.Func{Signature: signature, Doc: doc, Example: example, Do: do, Shortcuts: lawOfNumbers(family, nil, 1, defaults)}
}

func twoParameters(signature, doc, example string, defaults ...float64) bind.Func {
	family, _, _ := strings.Cut(signature, "(")
	do := func(a, b float64) (law.Law, error) { return law.New(family, a, b) }
	return bind.Func{Signature: signature, Doc: doc, Example: example, Do: do, Shortcuts: lawOfNumbers(family, nil, 2, defaults)}
}

var lawsPart = bind.Topic{
	Funcs: []bind.Func{
		twoParameters("normal(mean=0, sd=1)", "The normal law.", "normal(0, 2).cdf(1.96)", 0, 1),
		twoParameters("uniform(low=0, high=1)", "The uniform law on an interval.", "uniform(-1, 1).sample(3)", 0, 1),
		oneParameter("chi2(df)", "The χ² law.", "chi2(3).quantile(0.95)"),
		oneParameter("student_t(df)", "Student's t law.", "student_t(10).sf(2.228)"),
		twoParameters("f_law(df1, df2)", "The F law of a ratio of variances.", "f_law(3, 20).sf(3.1)"),
		twoParameters("beta(a, b)", "The Beta law.", "beta(2, 5).mean"),
		twoParameters("gamma(shape, rate=1)", "The Gamma law.", "gamma(2, 0.5).mean", 1),
		oneParameter("exponential(rate=1)", "The exponential law.", "exponential(2).sf(1)", 1),
		twoParameters("lognormal(meanlog=0, sdlog=1)", "The law of the exponential of a normal variable.",
			"lognormal().quantile(0.5)", 0, 1),
		twoParameters("binomial(n, p)", "The number of successes in n trials.", "binomial(10, 0.3).pdf(3)"),
		{Signature: "bernoulli(p)", Doc: "One with probability p, and otherwise zero.", Example: "bernoulli(0.3).sample(5)",
			Do:        func(p float64) (law.Law, error) { return law.New("binomial", 1, p) },
			Shortcuts: lawOfNumbers("binomial", []float64{1}, 1, nil)},
		oneParameter("poisson(rate)", "The Poisson law.", "poisson(4).cdf(2)"),
	},
	Types: []bind.AnyType{
		bind.Type[law.Law]{
			Name: "law",
			Doc:  "A probability distribution. Its functions take a number, a vector or a matrix.",
			Fields: []bind.Field[law.Law]{
				{Name: "name", Doc: "the family and its parameters", Get: func(l law.Law) any { return l.String() }},
				{Name: "mean", Doc: "the mean, which may be infinite, or NaN if there is none",
					Get: func(l law.Law) any { return l.Mean() }},
				{Name: "var", Doc: "the variance, which may be infinite, or NaN if there is no finite mean",
					Get: func(l law.Law) any { return l.Variance() }},
			},
			Methods: []bind.Func{
				{Signature: "pdf(x)", Doc: "The density or, for counts, the probability of x.",
					Do: densities, Shortcuts: eval.Shortcuts{Call: atNumber((*law.Curves).PDF)}},
				pointwise("cdf(x)", "P(X ≤ x).", (*law.Curves).CDF),
				pointwise("sf(x)", "P(X > x), accurate far into the tail.", (*law.Curves).Survival),
				{Signature: "quantile(p)", Doc: "The least x at which the cdf reaches p.", Do: quantileOf},
				{Signature: "sample(n=None, columns=None)", Doc: "One draw, a vector of n, or a matrix of n rows.",
					Do: drawFrom, Shortcuts: eval.Shortcuts{Call: drawFew}},
			},
		},
	},
}

func quantileOf(l law.Law, p value.Array) (starlark.Value, error) {
	if i := slices.IndexFunc(p.Data, func(p float64) bool { return p < 0 || p > 1 }); i >= 0 {
		return nil, fmt.Errorf("a probability is from 0 to 1, not %g", p.Data[i])
	}
	return p.Map(l.Curves().Quantile), nil
}

func drawFrom(l law.Law, r *bind.Run, n, columns *int) (starlark.Value, error) {
	var shape []int
	for _, size := range []*int{n, columns} {
		if size != nil {
			shape = append(shape, *size)
		}
	}
	generator, err := r.Generator()
	if err != nil {
		return nil, err
	}
	draws, err := arrays.New(shape...)
	if err != nil {
		return nil, err
	}
	l.Fill(draws.Data, generator)
	return draws.With(draws.Data), nil
}
