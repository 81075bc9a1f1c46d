package law

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestStudentQuantilesInvertTheTail(t *testing.T) {
	for _, df := range []float64{1, 2.9, 3, 3.5, 4, 7, 29, 57.3, 1000, 1e6, 1e12} {
		for _, p := range []float64{1e-6, 1e-4, 0.0005, 0.025, 0.1, 0.3, 0.45, 0.49, 0.6, 0.975, 0.9999} {
			x := StudentQuantile(df, p)
			if back := studentTail(df, 0, -x); math.Abs(back-p) > 1e-12*p {
				t.Errorf("df %v: the quantile at %v is %v, where the probability is %v", df, p, x, back)
			}
			if want := (distuv.StudentsT{Sigma: 1, Nu: df}).Quantile(p); df <= 1000 && math.Abs(x/want-1) > 1e-9 {
				t.Errorf("df %v: the quantile at %v is %v, and gonum's %v", df, p, x, want)
			}
		}
	}
}
