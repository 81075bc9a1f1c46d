package thin

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"litreport/internal/result"
)

func reduce(l result.Layer, x result.Axis) result.Layer {
	return Figure(&result.Figure{Panels: []result.Panel{{X: x, Layers: []result.Layer{l}}}}).Panels[0].Layers[0]
}

func values(n int, f func(i int) float64) result.Floats {
	v := make(result.Floats, n)
	for i := range v {
		v[i] = f(i)
	}
	return v
}

func index(i int) float64 { return float64(i) }

func noise(n int, seed uint64) result.Floats {
	rng := rand.New(rand.NewPCG(seed, 1))
	return values(n, func(int) float64 { return rng.NormFloat64() })
}

func TestLineKeepsItsEnvelopeAndGaps(t *testing.T) {
	const n = 200_000
	line := result.Layer{Mark: result.Line, X: values(n, index), Y: noise(n, 1)}
	line.Y[77_777] = 50
	for i := 100_000; i < 110_000; i++ {
		line.Y[i] = math.NaN()
	}
	got := reduce(line, result.Axis{})
	if len(got.X) > Dense {
		t.Errorf("kept %d points", len(got.X))
	}
	if i := slices.IndexFunc(got.Y, math.IsNaN); i < 1 || got.X[i-1] != 99_999 || got.X[i+1] != 110_000 {
		t.Errorf("the gap is not where it was")
	}
	for start := 1000; start < 99_000; start += 1000 {
		highest := math.Inf(-1)
		for i, x := range got.X {
			if x > float64(start-200) && x < float64(start+1200) { // a column is 200 wide
				highest = max(highest, got.Y[i])
			}
		}
		if want := slices.Max(line.Y[start : start+1000]); highest < want-1e-3 {
			t.Fatalf("from %d the line reaches %v, not %v", start, highest, want)
		}
	}
}

func TestLimitsKeepTheDetailInsideThem(t *testing.T) {
	const n = 100_000
	got := reduce(result.Layer{Mark: result.Line, X: values(n, index), Y: noise(n, 1)}, result.Axis{Limits: result.Floats{500, 900}})
	first := slices.Index(got.X, 500)
	if first < 0 || got.X[first+400] != 900 || len(got.X) > 500 {
		t.Errorf("kept %d points, and not all of the 401 that are shown", len(got.X))
	}
}

func TestEveryPointIsNearOneThatIsKept(t *testing.T) {
	const n = 100_000
	cloud := result.Layer{Mark: result.Points, X: noise(n, 1), Y: noise(n, 2)}
	got := reduce(cloud, result.Axis{})
	if len(got.X) > n/4 {
		t.Errorf("kept %d points", len(got.X))
	}
	dx, dy := (slices.Max(cloud.X)-slices.Min(cloud.X))/pointColumns, (slices.Max(cloud.Y)-slices.Min(cloud.Y))/pointRows
	for i := 0; i < n; i += 97 {
		near := false
		for j := 0; j < len(got.X) && !near; j++ {
			near = math.Abs(got.X[j]-cloud.X[i]) <= dx && math.Abs(got.Y[j]-cloud.Y[i]) <= dy
		}
		if !near {
			t.Fatalf("point %d left no trace", i)
		}
	}
}

func TestOrbitIsDrawnAboutOnce(t *testing.T) {
	const n = 200_000
	got := reduce(result.Layer{
		Mark: result.Line,
		X:    values(n, func(i int) float64 { return math.Cos(float64(i) / 100) }),
		Y:    values(n, func(i int) float64 { return math.Sin(float64(i) / 100) }),
	}, result.Axis{})
	if len(got.X) > n/20 || slices.ContainsFunc(got.X[:600], math.IsNaN) {
		t.Errorf("kept %d points; the first of 318 turns should be whole, and little of the others", len(got.X))
	}
}

func TestHeatMapIsAveraged(t *testing.T) {
	const n = 2 * MaxCells
	got := reduce(result.Layer{Mark: result.HeatMap, X: values(n, index), Y: values(2, index), Z: values(2*n, index)}, result.Axis{})
	if len(got.X) != MaxCells || got.X[1] != 2.5 || got.Z[1] != 2.5 || got.Z[MaxCells] != n+0.5 || got.Validate() != nil {
		t.Errorf("x = %v…, z = %v…", got.X[:2], got.Z[:2])
	}
}

// Lattices and plateaus are where last bits would decide, were it not for the grid's offset and the rule for ties.
func TestLastBitsChangeNoChoice(t *testing.T) {
	const n = 60_001
	rng := rand.New(rand.NewPCG(5, 6))
	jitter := func(v result.Floats) result.Floats {
		return values(len(v), func(i int) float64 { return v[i] * (1 + 4e-16*rng.NormFloat64()) })
	}
	steps := values(n, func(i int) float64 { return float64(i/7%11) / 10 })
	for _, l := range []result.Layer{
		{Mark: result.Line, X: values(n, index), Y: steps},
		{Mark: result.Line, X: values(n, index), Y: values(n, func(int) float64 { return 0.3 })},
		{Mark: result.Line, X: noise(n, 1), Y: steps},
		{Mark: result.Points, X: values(n, index), Y: steps},
		{Mark: result.Bars, X: values(n, index), Y: noise(n, 2)},
	} {
		want := reduce(l, result.Axis{})
		l.X, l.Y = jitter(l.X), jitter(l.Y)
		got := reduce(l, result.Axis{})
		if !slices.EqualFunc(got.X, want.X, func(a, b float64) bool { return math.IsNaN(a) == math.IsNaN(b) && !(math.Abs(a-b) > 1e-9) }) {
			t.Errorf("%s: other points were kept, %d and not %d", l.Mark, len(got.X), len(want.X))
		}
	}
}
