package calculus

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "litreport/internal/testkit/seeded"
	"litreport/theory/internal/reference"
)

type function = func(float64) float64

var inf = math.Inf(1)

func normal(mean, sd float64) function {
	return func(x float64) float64 { return math.Exp(-(x-mean)*(x-mean)/(2*sd*sd)) / (sd * math.Sqrt(2*math.Pi)) }
}

func power(a float64) function { return func(x float64) float64 { return math.Pow(x, a) } }

func TestIntegralsMatchClosedForms(t *testing.T) {
	for name, c := range map[string]struct {
		f               function
		low, high, want float64
	}{
		"reversed":            {math.Sin, math.Pi, 0, -2},
		"normal":              {normal(0, 1), -inf, inf, 1},
		"far normal":          {normal(1000, 1), -inf, inf, 1},
		"farther normal":      {normal(1e5, 1), 0, inf, 1},
		"narrow normal":       {normal(0, 1e-15), -inf, inf, 1},
		"wide normal":         {normal(0, 1e15), -inf, inf, 1},
		"wide limits":         {normal(0, 1), -1e9, 1e9, 1},
		"far tail":            {normal(0, 1), 10, inf, math.Erfc(10/math.Sqrt2) / 2},
		"two peaks":           {func(x float64) float64 { return normal(0, 1)(x) + normal(700, 1)(x) }, -inf, inf, 2},
		"Cauchy":              {func(x float64) float64 { return 1 / (1 + x*x) }, -inf, inf, math.Pi},
		"slow tail":           {power(-1.01), 1, inf, 100},
		"strong pole":         {power(-0.99), 0, 1, 100},
		"logarithm":           {math.Log, 0, 1, -1},
		"log over root":       {func(x float64) float64 { return math.Log(x) / math.Sqrt(x) }, 0, 1, -4},
		"arcsine":             {func(x float64) float64 { return 1 / math.Sqrt(1-x*x) }, -1, 1, math.Pi},
		"beta":                {func(x float64) float64 { return math.Pow(x*(1-x), -0.9) }, 0, 1, math.Pow(math.Gamma(0.1), 2) / math.Gamma(0.2)},
		"near pole":           {func(x float64) float64 { return 1 / math.Sqrt(x+1e-9) }, 0, 1, 2*math.Sqrt(1+1e-9) - 2*math.Sqrt(1e-9)},
		"inner pole":          {func(x float64) float64 { return 1 / math.Sqrt(math.Abs(x-0.3)) }, 0, 1, 2*math.Sqrt(0.3) + 2*math.Sqrt(0.7)},
		"removable":           {func(x float64) float64 { return (x*x - 1) / (x - 1) }, 0, 2, 4},
		"cancelling":          {func(x float64) float64 { return (1 - math.Cos(x)) / (x * x) }, 0, 1, 0.4863853762353227},
		"overflowing":         {func(x float64) float64 { return math.Exp(x) / math.Pow(1+math.Exp(x), 2) }, -inf, inf, 1},
		"Planck":              {func(x float64) float64 { return x * x * x / (math.Exp(x) - 1) }, 0, inf, math.Pow(math.Pi, 4) / 15},
		"steps":               {math.Floor, 0, 10.499, 45 + 4.99},
		"kink":                {func(x float64) float64 { return math.Abs(x - 1.0/3) }, 0, 1, 5.0 / 18},
		"waves":               {func(x float64) float64 { return math.Pow(math.Sin(x), 2) }, 0, 1000, 500 - math.Sin(2000)/4},
		"damped waves":        {func(x float64) float64 { return math.Exp(-x/20) * math.Cos(x) }, 0, inf, 0.05 / 1.0025},
		"log-normal's mean":   {func(x float64) float64 { return normal(0, 3)(math.Log(x)) }, 0, inf, math.Exp(4.5)},
		"out of underflow":    {func(x float64) float64 { return math.Pow(x*2943, 2.5) * math.Exp(-x*2943) }, 0, inf, math.Gamma(3.5) / 2943},
		"short and far":       {power(1), 1e9, 1e9 + 1, 1e9 + 0.5},
		"steps far from zero": {func(x float64) float64 { return math.Floor(x - 2000.3) }, 2001, 2002, 0.7},
	} {
		got, err := integrate(t, c.f, c.low, c.high)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		reference.Near(t, name, got.Value, c.want, 1e-9)
	}
}

// The peak vanishes at the limit itself, and the rest is as smooth as can be.
func TestAPeakBesideALimitIsFound(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		distance := math.Pow(10, rapid.Float64Range(-9, -1).Draw(r, "distance"))
		sharpness := 40.0
		if distance < 1e-5 {
			sharpness = 9
		}
		peak := normal(distance, distance/rapid.Float64Range(8, sharpness).Draw(r, "sharpness"))
		for _, c := range []struct{ low, high, rest float64 }{{0, 1, 1 - 1/math.E}, {-1, 1, math.E - 1/math.E}, {0, inf, 1}} {
			got, err := integrate(t, func(x float64) float64 { return math.Exp(-x) + peak(x) }, c.low, c.high)
			if err != nil || math.Abs(got.Value-1-c.rest) > 1e-9 {
				r.Fatalf("from %v to %v: got %v, %v", c.low, c.high, got, err)
			}
		}
		if got, err := integrate(t, func(x float64) float64 { return 1 + peak(-x) }, -1, 0); err != nil || math.Abs(got.Value-2) > 1e-9 {
			r.Fatalf("beside the upper limit: got %v, %v", got, err)
		}
	})
}

func TestGammaIntegralsAtAnyScale(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		shape, scale := rapid.Float64Range(0.05, 20).Draw(r, "shape"), math.Pow(10, rapid.Float64Range(-8, 8).Draw(r, "scale"))
		got, err := integrate(t, func(x float64) float64 { return math.Pow(x/scale, shape-1) * math.Exp(-x/scale) }, 0, inf)
		if want := scale * math.Gamma(shape); err != nil || math.Abs(got.Value/want-1) > 1e-10 {
			r.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}

func TestIntegralsWithoutAValueAreErrors(t *testing.T) {
	for name, c := range map[string]struct {
		f         function
		low, high float64
		want      string
	}{
		"1/x at 0":        {power(-1), 0, 1, "diverges towards 0"},
		"1/x at infinity": {power(-1), 1, inf, "diverges towards +Inf"},
		"1/x across 0":    {power(-1), -1, 1, "diverges towards 0"},
		"1/x²":            {power(-2), 0, 1, "diverges towards 0"},
		"barely":          {power(-1.001), 0, 1, "diverges towards 0"},
		"faint pole":      {func(x float64) float64 { return 1 + 1e-9/x }, 0, 1, "diverges towards 0"},
		"inner pole":      {func(x float64) float64 { return 1 / (x - 0.3) }, 0, 1, "diverges towards 0.3"},
		"tangent":         {math.Tan, 0, 2, "diverges towards 1.57"},
		"constant":        {power(0), 0, inf, "diverges towards +Inf"},
		"growing":         {math.Exp, 0, inf, "diverges towards +Inf"},
		"Cauchy's mean":   {func(x float64) float64 { return x / (1 + x*x) }, -inf, inf, "diverges towards -Inf"},
		"sine":            {math.Sin, 0, inf, "diverges towards +Inf"},
		"log log":         {func(x float64) float64 { return 1 / (x * math.Log(x)) }, 2, inf, "verge"},
		"undefined":       {math.Sqrt, -1, 1, "has no value at -"},
		"zero":            {normal(1e12, 1), 0, inf, "zero at every point"},
	} {
		got, err := integrate(t, c.f, c.low, c.high)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, %v; want %q", name, got, err, c.want)
		}
	}
}

// integrate also checks that values taken ahead change nothing.
func integrate(t *testing.T, f function, low, high float64) (Estimate, error) {
	atEach := func(x []float64) (y []float64) {
		for _, point := range x {
			y = append(y, f(point))
		}
		return y
	}
	got, err := Integrate(t.Context(), Integrand{At: f}, low, high)
	if ahead, errAhead := Integrate(t.Context(), Integrand{f, atEach}, low, high); fmt.Sprint(got, err) != fmt.Sprint(ahead, errAhead) {
		t.Errorf("one by one: %v, %v; with values ahead: %v, %v", got, err, ahead, errAhead)
	}
	return got, err
}

func TestOfManyRootsBisectionsIsFound(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		rate, tilt, high := rapid.Float64Range(0.1, 30).Draw(r, "rate"), rapid.Float64Range(0, 1).Draw(r, "tilt"), 10.0
		f := func(x float64) float64 { return math.Sin(rate*x) + tilt*(x-4) - 0.1 }
		got, err := Root(f, 0, high)
		if f(high) <= 0 {
			return
		}
		for low := 0.0; high-low > 1e-12; {
			if middle := (low + high) / 2; f(middle) < 0 {
				low = middle
			} else {
				high = middle
			}
		}
		if err != nil || math.Abs(got-high) > 1e-9 {
			r.Fatalf("got %v, %v; want %v", got, err, high)
		}
	})
}

func TestRootsAreExact(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		want := math.Pow(10, rapid.Float64Range(-30, 30).Draw(r, "exponent"))
		for _, f := range []function{
			func(x float64) float64 { return x*x - want*want },
			func(x float64) float64 { return math.Log(want / x) },
			func(x float64) float64 { return math.Cbrt(x - want) },
		} {
			if got, err := Root(f, 0, 1e31); err != nil || math.Abs(got/want-1) > 1e-15 {
				r.Fatalf("got %v, %v; want %v", got, err, want)
			}
		}
	})
}

func TestFalseRootsAreErrors(t *testing.T) {
	for want, f := range map[string]function{
		"no change of sign": math.Exp,
		"at 1.5708 without": math.Tan,
		"at 1.3 without":    func(x float64) float64 { return x - 1.3 + math.Copysign(1e-6, x-1.3) },
		"from -0.5 to 0.5":  func(x float64) float64 { return math.Floor(x+0.3) - 1.5 },
	} {
		if got, err := Root(f, 1, 2); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, %v; want %q", got, err, want)
		}
	}
	if _, err := Root(math.Log, -1, 2); !errors.As(err, new(*UndefinedError)) {
		t.Errorf("got %v for an end without a value", err)
	}
}
