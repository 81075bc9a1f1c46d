package regress

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"litreport/theory/internal/reference"
)

func asMatrix(columns []Column) *mat.Dense {
	x := mat.NewDense(columns[0].Len(), len(columns), nil)
	for j, c := range columns {
		x.SetCol(j, c.Values)
	}
	return x
}

func TestProjectionIsTheHatMatrix(t *testing.T) {
	_, columns := randomRegression(rand.New(rand.NewPCG(1, 1)), 12, 4)
	x := asMatrix(columns)
	var inverse, want mat.Dense
	if err := inverse.Inverse(product(x.T(), x)); err != nil {
		t.Fatal(err)
	}
	want.Product(x, &inverse, x.T())
	reference.Close(t, "P", must(Projection(t.Context(), x)).RawMatrix().Data, want.RawMatrix().Data, 1e-12)
}

func TestIdentitiesHoldOnRandomDesigns(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for trial := range 100 {
		m := 2 + rng.IntN(6)
		y, x := randomRegression(rng, m+1+rng.IntN(30), m)
		floats.AddScaled(x[1].Values, float64(trial%2)*1e3, x[0].Values)
		identities := must(ProjectionIdentities(t.Context(), asMatrix(x), rng.IntN(m+1), y.Values))
		if len(identities) < 16 {
			t.Fatalf("only %d identities", len(identities))
		}
		for _, identity := range identities {
			if !(math.Abs(identity.Left-identity.Right) < identity.Allowed/10) {
				t.Errorf("trial %d: %+v", trial, identity)
			}
		}
	}
}

func TestSumsAboutALargeLevelAreCheckedToManyDigits(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{16, 200} {
		y, x := randomRegression(rng, n, 6)
		floats.AddConst(1e3, y.Values)
		for _, column := range x {
			floats.AddConst(1e4, column.Values)
		}
		identities := must(ProjectionIdentities(t.Context(), asMatrix(x), 2, y.Values))
		for _, sum := range identities[len(identities)-3:] {
			if !(math.Abs(sum.Left-sum.Right) < sum.Allowed/10 && sum.Allowed < 1e-5*sum.Left) {
				t.Errorf("%d rows: %+v", n, sum)
			}
		}
	}
}

func TestCompareFindsTheWorstEntry(t *testing.T) {
	oblique := mat.NewDense(2, 2, []float64{1, 1, 0, 0})
	if got := compare("Pᵀ = P", oblique.T(), oblique); math.Abs(got.Left-got.Right) != 1 || got.Allowed != entryShare {
		t.Errorf("got %+v", got)
	}
}

func TestProjectionRefuses(t *testing.T) {
	_, err := Projection(t.Context(), mat.NewDense(3, 2, []float64{1, 2, 2, 4, 3, 6}))
	wantError(t, err, `"column 0" and "column 1" are collinear`)
	_, err = Projection(t.Context(), mat.NewDense(2, 3, nil))
	wantError(t, err, "too few rows")
	_, err = Projection(t.Context(), mat.NewDense(MaxProjectionRows+1, 1, nil))
	wantError(t, err, "at most 5000 rows")
	_, err = ProjectionIdentities(t.Context(), mat.NewDense(3, 2, nil), 3, nil)
	wantError(t, err, "p must be from 0")
}
