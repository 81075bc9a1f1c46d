package optim

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize/functions"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	_ "litreport/internal/testkit/seeded"
	"litreport/theory/internal/reference"
)

type (
	function = func([]float64) float64
	vector   = []float64
)

func square(x float64) float64 { return x * x }

// Most are from Moré, Garbow and Hillstrom (1981), with their starting points.
func TestKnownMinima(t *testing.T) {
	for name, c := range map[string]struct {
		f           function
		start, want vector
		tolerance   float64
	}{
		"Rosenbrock":   {functions.ExtendedRosenbrock{}.Func, vector{-1.2, 1}, vector{1, 1}, 1e-8},
		"Beale":        {functions.Beale{}.Func, vector{1, 1}, vector{3, 0.5}, 1e-8},
		"Wood":         {functions.Wood{}.Func, vector{-3, -1, -3, -1}, vector{1, 1, 1, 1}, 1e-8},
		"Brown":        {functions.BrownBadlyScaled{}.Func, vector{1, 1}, vector{1e6, 2e-6}, 1e-8},
		"Powell":       {functions.PowellBadlyScaled{}.Func, vector{0, 1}, vector{1.0981593e-5, 9.1061467}, 1e-6},
		"quartic":      {func(x vector) float64 { return square(square(x[0]-1)) + square(square(x[0]+x[1])) }, vector{3, 2}, vector{1, -1}, 1e-6},
		"kinks":        {func(x vector) float64 { return 1 + math.Abs(x[0]-2) + 5*math.Abs(x[0]+x[1]) }, vector{0, 0}, vector{2, -2}, 1e-8},
		"from a top":   {func(x vector) float64 { return square(x[0]*x[0] - 4) }, vector{0}, vector{2}, 1e-8},
		"from saddle":  {func(x vector) float64 { return square(x[0]*x[1]-1) + square(x[0]-x[1])/4 }, vector{0, 0}, vector{1, 1}, 1e-8},
		"cancelling":   {func(x vector) float64 { return x[0]*x[0] - 6*x[0] + 9 }, vector{0}, vector{3}, 1e-8},
		"large offset": {func(x vector) float64 { return 1e8 + square(x[0]-3) }, vector{0}, vector{3}, 1e-7},
		"tiny values":  {func(x vector) float64 { return 1e-30 * math.Cosh(x[0]-3) }, vector{0}, vector{3}, 1e-8},
		"a domain":     {func(x vector) float64 { return x[0] - 1e-6*math.Log(x[0]) }, vector{5}, vector{1e-6}, 1e-7},
	} {
		got, err := Minimize(t.Context(), c.f, c.start, Bounds{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if name == "from saddle" && got.X[0] < 0 {
			c.want = vector{-1, -1}
		}
		for i, want := range c.want {
			reference.Near(t, name, got.X[i], want, c.tolerance)
		}
	}
}

func TestNormalLikelihoodInAnyUnits(t *testing.T) {
	mpg := reference.Column(t, "mtcars", "mpg")
	mean, sd := stat.PopMeanStdDev(mpg, nil)
	rapid.Check(t, func(r *rapid.T) {
		unit, level := math.Pow(10, rapid.Float64Range(-7, 7).Draw(r, "unit")), rapid.Float64Range(-1e4, 1e4).Draw(r, "level")
		got, err := Minimize(t.Context(), func(p vector) (sum float64) {
			for _, x := range mpg {
				sum += math.Log(p[1]) + square(((x+level)*unit-p[0])/p[1])/2
			}
			return sum
		}, vector{0, 1}, Bounds{})
		if err != nil || got.Inverse == nil {
			r.Fatal(got, err)
		}
		errors := vector{
			(got.X[0]/unit - level - mean) / sd, got.X[1]/unit/sd - 1,
			(math.Sqrt(32*got.Inverse[0][0])/unit/sd - 1) / 100, (math.Sqrt(64*got.Inverse[1][1])/unit/sd - 1) / 100,
		}
		for _, e := range errors {
			if !(math.Abs(e) < 1e-6) {
				r.Fatal(errors)
			}
		}
	})
}

// logit returns minus the log-likelihood of a logistic regression, written as carelessly as an author would.
func logit(x, y vector) function {
	return func(b vector) (sum float64) {
		for i := range x {
			eta := b[0] + b[1]*x[i]
			sum += math.Log(1+math.Exp(eta)) - y[i]*eta
		}
		return sum
	}
}

// The answers are those of R's glm(am ~ wt, binomial, mtcars). A predictor far from 0, as a year is, makes a narrow valley.
func TestNarrowValleyKeepsItsStandardErrors(t *testing.T) {
	for _, shift := range (vector{0, 20, 200, 2000}) {
		weight := reference.Column(t, "mtcars", "wt")
		floats.AddConst(shift, weight)
		got, err := Minimize(t.Context(), logit(weight, reference.Column(t, "mtcars", "am")), vector{0, 0}, Bounds{})
		if err != nil || got.Inverse == nil {
			t.Fatal(shift, got, err)
		}
		reference.Near(t, "slope", got.X[1], -4.0239699622, 1e-6)
		reference.Near(t, "se", math.Sqrt(got.Inverse[1][1]), 1.4365, 1e-4)
	}
}

// At a value of 0 the coordinates' own rounding must set the steps, or those of a coordinate near 0 shrink without end.
func TestAPerfectFitKeepsItsHessian(t *testing.T) {
	got, err := Minimize(t.Context(), functions.HelicalValley{}.Func, vector{1.3, 0.2, -0.1}, Bounds{})
	if err != nil || got.Hessian == nil {
		t.Fatal(got, err)
	}
	const turn = 10 / (2 * math.Pi)
	reference.Close(t, "Hessian", got.Hessian[1][1:], vector{200 * turn * turn, -200 * turn}, 1e-5)
}

func TestTheHessianDoesNotDependOnTheStart(t *testing.T) {
	residual := func(p vector, i int) (r, t float64) {
		t = float64(i) * 4 / 49
		return 2*math.Exp(t/2) + 0.5 + 0.2*math.Sin(float64(i*i)) - p[0]*math.Exp(p[1]*t), t
	}
	for _, start := range []vector{{2, 0.5}, {1, 5}, {10, 5}, {100, 5}} {
		got, err := Minimize(t.Context(), func(p vector) (sum float64) {
			for i := range 50 {
				r, _ := residual(p, i)
				sum += r * r
			}
			return sum
		}, start, Bounds{})
		if err != nil || got.Hessian == nil {
			t.Fatal(start, got, err)
		}
		var mixed float64
		for i := range 50 {
			r, t := residual(got.X, i)
			growth := math.Exp(got.X[1] * t)
			mixed += 2 * t * growth * (got.X[0]*growth - r)
		}
		reference.Near(t, "the mixed derivative", got.Hessian[0][1], mixed, 1e-6)
	}
}

func TestBoundsHold(t *testing.T) {
	bounds := Bounds{vector{math.Inf(-1), -5}, vector{0.5, 5}}
	got, err := Minimize(t.Context(), func(x vector) float64 {
		if x[0] > 0.5 || math.Abs(x[1]) > 5 {
			t.Fatal("evaluated out of bounds, at", x)
		}
		return functions.ExtendedRosenbrock{}.Func(x)
	}, vector{-1.2, 1}, bounds)
	if err != nil || got.Inverse != nil {
		t.Fatal(got, err)
	}
	reference.Close(t, "x", got.X, vector{0.5, 0.25}, 1e-9)
}

func TestNoMinimumIsAnError(t *testing.T) {
	separated := logit(vector{1, 2, 3, 6, 7, 8}, vector{0, 0, 0, 1, 1, 1})
	for name, c := range map[string]struct {
		f     function
		start vector
		want  string
	}{
		"line":            {func(x vector) float64 { return x[0] }, vector{0}, "falls without end"},
		"cube":            {func(x vector) float64 { return x[0] * x[0] * x[0] }, vector{0}, "falls without end"},
		"saddle":          {func(x vector) float64 { return x[0]*x[0] - x[1]*x[1] }, vector{1, 0}, "falls without end"},
		"logarithm":       {func(x vector) float64 { return math.Log(x[0]) }, vector{1}, "falls"},
		"decay":           {func(x vector) float64 { return math.Exp(-x[0]) }, vector{0}, "minimum"},
		"plateau":         {func(x vector) float64 { return 1 + math.Exp(-x[0]) }, vector{0}, "levels off"},
		"unused":          {func(x vector) float64 { return square(x[0] - 1) }, vector{0, 0}, "levels off"},
		"valley":          {func(x vector) float64 { return 3 + square(x[0]+2*x[1]-1) }, vector{0, 0}, "levels off"},
		"separation":      {separated, vector{0, 0}, "minimum"},
		"bent valley":     {func(x vector) float64 { return 3 + square(x[0]*x[1]-5) }, vector{1, 2}, "levels off"},
		"half separation": {logit(reference.Column(t, "mtcars", "gear"), reference.Column(t, "mtcars", "am")), vector{0, 0}, "levels off"},
		"edge":            {func(x vector) float64 { return math.Sqrt(x[0] - 1) }, vector{3}, "give it as a bound"},
		"bad start":       {func(x vector) float64 { return math.Sqrt(x[0]) }, vector{-1}, "at the start"},
	} {
		got, err := Minimize(t.Context(), c.f, c.start, Bounds{})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, %v; want %q", name, got, err, c.want)
		}
	}
}
