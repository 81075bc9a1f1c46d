package dense

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

var (
	inf      = math.Inf(1)
	unusual  = []float64{math.NaN(), inf, -inf}
	lengths  = []int{1, 2, 3, 7, 15, 16, 17, 129, 1000, Block + 1, 9*Block + 5}
	orders   = []int{1, 2, 9, small, small + 1, 70, 131, 260}
	sameBits = func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }
)

func draws(n int) []float64 {
	random, x := rand.New(rand.NewPCG(1, uint64(n))), make([]float64, n)
	for i := range x {
		x[i] = random.NormFloat64()
	}
	return x
}

func drawn(rows, cols int) Matrix { return MatrixOf(rows, cols, draws(rows*cols)) }

func (m Matrix) gonum() *mat.Dense { return mat.NewDense(m.Rows, m.Cols, slices.Clone(m.Data)) }

func (m Matrix) clone() Matrix { return MatrixOf(m.Rows, m.Cols, Clone(m.Data)) }

func times(a, b Matrix) Matrix {
	product := Zeros(a.Rows, b.Cols)
	for i := range a.Rows {
		for k, factor := range a.Row(i) {
			for j, entry := range b.Row(k) {
				product.Data[i*b.Cols+j] += factor * entry
			}
		}
	}
	return product
}

func wantClose(t *testing.T, what string, got, want []float64, tolerance float64) {
	t.Helper()
	for i := range want {
		if !sameBits(got[i], want[i]) && !(math.Abs(got[i]-want[i]) <= tolerance) {
			t.Fatalf("%s: element %d of %d is %v, want %v", what, i, len(want), got[i], want[i])
		}
	}
}

func TestReductionsAgreeWithPlainLoops(t *testing.T) {
	for _, n := range lengths {
		for _, odd := range append(unusual, 0.5) {
			for _, at := range []int{0, n / 2, n - 1} {
				x := draws(n)
				x[at] = odd
				sum, largest := 0.0, 0.0
				for _, term := range x {
					sum += term
					if math.Abs(term) > largest {
						largest = math.Abs(term)
					}
				}
				wantClose(t, "sum", []float64{Sum(x)}, []float64{sum}, 1e-9)
				wantClose(t, "largest", []float64{Largest(x)}, []float64{largest}, 0)
				if FirstNaN(x) != slices.IndexFunc(x, math.IsNaN) || FirstNotFinite(x) != slices.IndexFunc(x, notFinite) {
					t.Fatalf("%v at %d of %d: found at %d and %d", odd, at, n, FirstNaN(x), FirstNotFinite(x))
				}
				if !math.IsNaN(odd) {
					wantClose(t, "extremes", []float64{Min(x), Max(x)}, []float64{slices.Min(x), slices.Max(x)}, 0)
				}
				wantClose(t, "norm", []float64{Norm(x)}, []float64{floats.Norm(x, 2)}, 1e-10)
				if n > 1 {
					wantClose(t, "variance", []float64{Variance(x)}, []float64{stat.Variance(x, nil)}, 1e-12)
				}
			}
		}
	}
}

func TestSumsThatOverflowHideNothing(t *testing.T) {
	x := slices.Repeat([]float64{math.MaxFloat64, -math.MaxFloat64}, 100)
	if FirstNaN(x) >= 0 || FirstNotFinite(x) >= 0 || Largest(x) != math.MaxFloat64 {
		t.Error("finite numbers were taken for others")
	}
}

func TestSortAndSelectAgreeWithTheStandardSort(t *testing.T) {
	patterns := map[string]func(i int, x float64) float64{
		"random":   func(_ int, x float64) float64 { return x },
		"ties":     func(_ int, x float64) float64 { return math.Round(x) },
		"constant": func(int, float64) float64 { return inf },
		"infinite": func(_ int, x float64) float64 { return x * 1e308 * 2 },
		"falling":  func(i int, _ float64) float64 { return float64(-i) },
		"saw":      func(i int, _ float64) float64 { return float64(i % 111) },
		"skewed":   func(_ int, x float64) float64 { return math.Exp(100 * x) },
		"tiny":     func(_ int, x float64) float64 { return x * 1e-320 },
	}
	for name, pattern := range patterns {
		for _, n := range lengths {
			x := draws(n)
			for i := range x {
				x[i] = pattern(i, x[i])
			}
			want, sorted, places := slices.Sorted(slices.Values(x)), Clone(x), []int{0, n / 40, n / 2, n / 2, n - 1}
			Sort(sorted)
			wantClose(t, name, sorted, want, 0)
			Select(x, places)
			for _, place := range places {
				wantClose(t, name, x[place:], want[place:place+1], 0)
			}
		}
	}
}

// exactExp is Taylor's series at x/2²⁰, squared 20 times.
func exactExp(x float64) *big.Float {
	number := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(200) }
	sum, term := number(1), number(1)
	for n := 1.0; n < 16; n++ {
		sum.Add(sum, term.Mul(term, number(x/0x1p20)).Quo(term, number(n)))
	}
	for range 20 {
		sum.Mul(sum, sum)
	}
	return sum
}

func unitsOff(got, miss float64) float64 {
	return math.Abs(miss) / (math.Nextafter(math.Abs(got), inf) - math.Abs(got))
}

func TestExpAndLogAreRightToTheLastPlace(t *testing.T) {
	for _, scale := range []float64{1e-9, 0.003, 0.1, 1, 100} {
		for _, x := range draws(2000) {
			x *= scale
			y := Exp(x)
			miss, _ := new(big.Float).Sub(exactExp(x), big.NewFloat(y)).Float64()
			if unitsOff(y, miss) > 0.52 {
				t.Fatalf("Exp(%v) is off by %v units", x, unitsOff(y, miss))
			}
			logarithm, allowed := Log(y), 0.6
			if math.Abs(x) < 0.25 {
				allowed = 2
			}
			miss, _ = new(big.Float).Sub(exactExp(logarithm), big.NewFloat(y)).Float64()
			if unitsOff(logarithm, miss/y) > allowed {
				t.Fatalf("Log(%v) is off by %v units", y, unitsOff(logarithm, miss/y))
			}
		}
	}
}

func TestExpAndLogAtTheirEdges(t *testing.T) {
	for _, x := range append(unusual, 0, math.Copysign(0, -1), 1, -1, 709, 710, -720, -800, 0x1p-1022, math.MaxFloat64) {
		wantClose(t, "exp", []float64{Exp(x)}, []float64{math.Exp(x)}, 4e-16*min(math.Exp(x), math.MaxFloat64))
		wantClose(t, "log", []float64{Log(x)}, []float64{math.Log(x)}, 2e-13)
	}
	exact := []float64{Exp(0), Exp(1), Log(1), Log(math.E), Log(2), Log(10)}
	wantClose(t, "exact", exact, []float64{1, math.E, 0, 1, math.Ln2, math.Ln10}, 0)
	wantClose(t, "largest", []float64{Exp(709.77) / 1e308}, []float64{1.7749839095320252}, 1e-15)
	wantClose(t, "subnormal", []float64{Log(0x1p-1074)}, []float64{-1074 * math.Ln2}, 2e-13)
}

func TestExpAndLogOfEachGiveTheSameBits(t *testing.T) {
	x := slices.Concat(unusual, draws(500), floats.ScaleTo(make([]float64, 500), 400, draws(500)), []float64{0, 0x1p-1074})
	exps, logs := Clone(x), Clone(x)
	ExpOfEach(exps, exps)
	LogOfEach(logs, logs)
	for i := range x {
		wantClose(t, fmt.Sprint(x[i]), []float64{exps[i], logs[i]}, []float64{Exp(x[i]), Log(x[i])}, 0)
	}
}

func TestExpm1Log1pAndTanhAgreeWithTheStandardOnes(t *testing.T) {
	numbers := slices.Concat(unusual, []float64{0, -1, 1, 0x1p-1074, 709.5, 1e308})
	for _, scale := range []float64{1e-17, 1e-9, 0.003, 0.1, 1, 20, 400} {
		numbers = append(numbers, floats.ScaleTo(make([]float64, 2000), scale, draws(2000))...)
	}
	for _, x := range numbers {
		got := []float64{Expm1(x), Log1p(x), Tanh(x)}
		for i, want := range []float64{math.Expm1(x), math.Log1p(x), math.Tanh(x)} {
			wantClose(t, fmt.Sprint(i, " at ", x), got[i:i+1], []float64{want}, 1e-15*min(math.Abs(want), math.MaxFloat64))
		}
	}
}

func TestBinsAgreeWithCounting(t *testing.T) {
	for _, edges := range [][]float64{floats.Span(make([]float64, 21), -1, 1), {-inf, -0.3, 0, 2, inf}, {0, 0.1, 3}, {-1e308, 1e308}} {
		x := slices.Concat(unusual, edges, draws(500))
		for i, bin := range Bins(edges, x) {
			if want := floats.Count(func(edge float64) bool { return edge <= x[i] }, edges) - 1; int(bin) != want {
				t.Fatalf("%v is in bin %d of %v, not %d", x[i], want, edges, bin)
			}
		}
	}
}

func TestExpsAgreeWithExp(t *testing.T) {
	for _, scale := range []float64{1e-9, 1, 100, 500} {
		x := slices.Concat(floats.ScaleTo(make([]float64, 1000), scale, draws(1000)), []float64{0, math.NaN()})
		if scale > 100 {
			x = append(x, inf, -inf)
		}
		got := Clone(x)
		Exps(got, make([]float64, 2*len(x)))
		for i, power := range x {
			wantClose(t, fmt.Sprint("exp ", power), got[i:], []float64{Exp(power)}, 5e-16*min(Exp(power), 1e308))
		}
	}
}

func TestManyPowersHaveTheBitsOfSingleOnes(t *testing.T) {
	x := slices.Concat(unusual, []float64{0, -1, 1, 0x1p-1074, 1e17, 1e308}, draws(1100))
	for _, base := range draws(1100) {
		x = append(x, math.Exp(9*base))
	}
	for _, exponent := range slices.Concat(unusual, []float64{0, 1, 3, -1, 0.5, -0.5, 1.5, -2.5, 0.3, 1.7, -4.2, 14.4, -15, 400, 1e10}) {
		y := slices.Repeat([]float64{exponent}, len(x))
		y[len(y)-1] = 7
		got := slices.Clone(x)
		PowOfEach(got, got, y)
		for i := range x {
			if want := Pow(x[i], y[i]); math.Float64bits(got[i]) != math.Float64bits(want) {
				t.Fatal(x[i], y[i], got[i], want)
			}
		}
	}
}

func TestPowAgreesWithTheStandardOne(t *testing.T) {
	edges := []float64{0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 1.5, 3, -3, 15, 15.5, 40, 1e-18, 1e18, 1e300}
	numbers := slices.Concat(unusual, draws(40), edges)
	for _, x := range numbers {
		for _, y := range numbers {
			want, tolerance := math.Pow(x, y), 0.0
			if y != math.Trunc(y) && !notFinite(want) {
				tolerance = 1e-14 * want
			}
			wantClose(t, fmt.Sprint(x, " ** ", y), []float64{Pow(x, y)}, []float64{want}, tolerance)
		}
	}
}

func TestProductsAgreeWithPlainLoops(t *testing.T) {
	for _, size := range [][3]int{
		{1, 1, 1}, {2, 0, 3}, {0, 2, 3}, {3, 5, 2}, {1, 200, 37}, {130, 97, 1}, {131, 200, 197}, {5, 9000, 7}, {300, 600, 5},
		{777, 5, 6}, {41, 40, 39}, {999, 31, 15},
	} {
		for _, odd := range append(unusual, 0) {
			a, b := drawn(size[0], size[1]), drawn(size[1], size[2])
			if len(a.Data) > 0 {
				a.Data[0], a.Data[len(a.Data)/2], b.Data[0] = 0, odd, odd
			}
			want, got, transposed := times(a, b), Zeros(a.Rows, b.Cols), Zeros(b.Cols, a.Rows)
			got.AddProduct(1, a, b)
			wantClose(t, "product", got.Data, want.Data, 1e-14*float64(a.Cols))
			transposed.AddProduct(1, b.T(), a.T())
			wantClose(t, "transposes", transposed.T().Data, want.Data, 1e-14*float64(a.Cols))
			if len(a.Data) > 0 {
				wantClose(t, "aᵀ b", TransposedProduct(a.T(), b).Data, want.Data, 1e-14*float64(a.Cols))
			}
			wantClose(t, "by a vector", a.Apply(b.T().Row(0)), want.T().Row(0), 1e-14*float64(a.Cols))
		}
	}
}

func TestCovarianceAgreesWithGonum(t *testing.T) {
	for _, size := range [][2]int{{2, 1}, {5, 900}, {3000, 2}, {1100, 67}} {
		x := drawn(size[0], size[1])
		floats.AddConst(1e6, x.Data)
		var want mat.SymDense
		stat.CovarianceMatrix(&want, x.gonum(), nil)
		wantClose(t, "covariance", Covariance(x).Data, mat.DenseCopyOf(&want).RawMatrix().Data, 1e-13)
	}
}

func TestLUSolvesAndJudgesAsGonumDoes(t *testing.T) {
	for _, n := range orders {
		a := drawn(n, n)
		lu := FactorLU(a.clone())
		for _, cols := range []int{1, 3, 200} {
			b := drawn(n, cols)
			x := b.clone()
			lu.Solve(x)
			wantClose(t, "a x", times(a, x).Data, b.Data, 1e-9)
		}
		var want mat.LU
		want.Factorize(a.gonum())
		wantClose(t, "condition", []float64{lu.Condition() / want.Cond()}, []float64{1}, 1e-6)
		clear(a.Row(n / 2))
		if got := FactorLU(a).Condition(); got != inf {
			t.Errorf("a singular matrix of order %d has the condition %v", n, got)
		}
	}
}

func TestCholeskyRestoresItsMatrix(t *testing.T) {
	for _, n := range orders {
		a := Covariance(drawn(2*n, n))
		u := a.clone()
		if !Cholesky(u) || n > 1 && u.Row(n - 1)[0] != 0 {
			t.Fatalf("no triangular factor at order %d", n)
		}
		wantClose(t, "UᵀU", times(u.T(), u).Data, a.Data, 1e-13)
		a.Data[n*n-1] = 0
		if Cholesky(a) {
			t.Errorf("an indefinite matrix of order %d was factored", n)
		}
	}
}

// gluedWilkinson has eigenvalues in clusters that agree to nearly all their digits.
func gluedWilkinson(i, j int) float64 {
	switch {
	case i == j:
		return math.Abs(float64(i%21 - 10))
	case max(i, j)-min(i, j) > 1:
		return 0
	case max(i, j)%21 == 0:
		return 1e-8
	}
	return 1
}

func TestEigenvectorsAreOrthonormalAndBelongToTheirValues(t *testing.T) {
	noise := draws(1000)
	entries := map[string]func(i, j int) float64{
		"random":    func(i, j int) float64 { return noise[(i*j+7*(i+j))%1000] },
		"zero":      func(int, int) float64 { return 0 },
		"rank one":  func(int, int) float64 { return 1 },
		"identity":  func(i, j int) float64 { return float64(OneIf(i == j)) },
		"chain":     func(i, j int) float64 { return float64(OneIf(i-j == 1 || j-i == 1)) },
		"clusters":  gluedWilkinson,
		"near ties": func(i, j int) float64 { return float64(OneIf(i == j)*(i%3)) + 1e-14*noise[i*j%1000] },
		"Hilbert":   func(i, j int) float64 { return 1 / float64(i+j+1) },
		"graded":    func(i, j int) float64 { return noise[i*j%1000] * math.Pow(0.3, float64(i+j)) },
		"very tiny": func(i, j int) float64 { return noise[i*j%1000] * 1e-250 },
		"very huge": func(i, j int) float64 { return noise[i*j%1000] * 1e250 },
		"tiny rest": func(i, j int) float64 { return float64(OneIf(i+j == 0)) + noise[i*j%1000]*1e-200 },
	}
	for name, entry := range entries {
		for _, n := range orders {
			a, identity := Zeros(n, n), Zeros(n, n)
			for k := range a.Data {
				a.Data[k], identity.Data[k] = entry(k/n, k%n), float64(OneIf(k/n == k%n))
			}
			values, vectors, ok := EigenSymmetric(a, true)
			alone, _, okAlone := EigenSymmetric(a, false)
			if !ok || !okAlone || !slices.IsSorted(values) {
				t.Fatalf("%s of order %d: no values in order", name, n)
			}
			wantClose(t, name+", values alone", alone, values, 1e-13*Largest(values))
			wantClose(t, name+", orthonormal", times(vectors, vectors.T()).Data, identity.Data, 1e-13)
			images := times(vectors, a)
			for i, value := range values {
				floats.Scale(value, vectors.Row(i))
			}
			wantClose(t, name+", A v", images.Data, vectors.Data, 1e-13*Largest(values))
		}
	}
}

func TestResultsDependOnNeitherProcessorsNorAlignment(t *testing.T) {
	const n = 200
	results := func(processors, shift int) []float64 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
		x := append(make([]float64, shift), draws(10*n*n)...)[shift:]
		square, product, solution := MatrixOf(n, n, x[:n*n]), Zeros(n, n), draws(n)
		product.AddProduct(1, square, square)
		covariance := Covariance(MatrixOf(10*n, n, x))
		values, vectors, _ := EigenSymmetric(covariance, true)
		all := slices.Concat([]float64{Sum(x), Variance(x)}, square.Apply(x[:n]), product.Data, covariance.Data, values, vectors.Data)
		FactorLU(square).Solve(MatrixOf(n, 1, solution))
		return append(all, solution...)
	}
	want := results(1, 0)
	for shift := 1; shift <= 3; shift++ {
		wantClose(t, "results", results(1+shift, shift), want, 0)
	}
}
