package ar

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"litreport/theory/decompose"
	"litreport/theory/dense"
)

// A sample is a series with its regressors.
type sample struct {
	x          []float64
	regressors [][]float64
}

// each applies f to the series and to every regressor.
func (s sample) each(f func([]float64) []float64) sample {
	out := sample{x: f(s.x)}
	for _, r := range s.regressors {
		out.regressors = append(out.regressors, f(r))
	}
	return out
}

// A standardised sample is what the search sees, so that no level, unit or near dependence of the data reaches it. Once
// differenced, its regressors are orthonormal, and its series is the residual of least squares, with a variance near 1.
type standardised struct {
	sample
	// n counts the observations in the likelihood.
	n       int
	hasGaps bool
	// A coefficient β of these regressors stands for leastSquares + scale·triangle⁻¹·β of the original ones.
	leastSquares []float64
	triangle     blas64.Triangular
	scale        float64
}

func standardise(x []float64, shape Shape, regressors []Regressor) (standardised, error) {
	s, err := newSample(x, regressors)
	if err != nil {
		return standardised{}, err
	}
	observed := len(x) - floats.Count(math.IsNaN, s.x)
	data := standardised{sample: s, n: observed - shape.Lost(), hasGaps: observed < len(x)}
	if parameters := shape.Size() + len(regressors) + 1; data.n <= parameters {
		return data, fmt.Errorf("this %v has %d parameters, so it needs at least %d observations, and the series has %d",
			shape, parameters, parameters+shape.Lost()+1, observed)
	}
	filled := s.each(interpolated)
	size := dense.Norm(filled.x)
	if dense.Min(filled.x) == dense.Max(filled.x) {
		return data, ErrConstant
	}
	if shape.Lost() > 0 { // the level plays no part, but in a gap it would add rounding error
		floats.AddConst(-filled.x[0], s.x)
	}
	data.triangle, data.leastSquares = leastSquares(filled.each(shape.difference))
	for j, b := range data.leastSquares {
		floats.AddScaled(s.x, -b, s.regressors[j])
	}
	for j, r := range s.regressors {
		column := data.triangle.Data[j:]
		if !(math.Abs(column[j*data.triangle.Stride]) > 1e-12*dense.Norm(filled.regressors[j])) {
			return data, fmt.Errorf("the regressor %q has no effect of its own: after any differences, it is zero or a combination of "+
				"the mean and the regressors before it", regressors[j].Name)
		}
		for i, earlier := range s.regressors[:j] {
			floats.AddScaled(r, -column[i*data.triangle.Stride], earlier)
		}
		floats.Scale(1/column[j*data.triangle.Stride], r)
	}
	left := dense.Norm(shape.difference(interpolated(s.x)))
	if !(left > 1e-15*size) {
		return data, errors.New("the differences and regressors account for all of the series, so nothing is left to model")
	}
	// Dividing by a power of two rounds nothing.
	data.scale = math.Exp2(math.Round(math.Log2(left / math.Sqrt(float64(data.n)))))
	if !(data.scale > 1e-145 && data.scale < 1e150) {
		return data, errScale
	}
	floats.Scale(1/data.scale, s.x)
	return data, nil
}

// newSample copies the data, with a NaN throughout wherever one of them has one.
func newSample(x []float64, regressors []Regressor) (sample, error) {
	if i := slices.IndexFunc(x, isInfinite); i >= 0 {
		return sample{}, &ValueError{i, x[i]}
	}
	s := sample{x: slices.Clone(x)}
	for _, r := range regressors {
		if len(r.Values) != len(x) {
			return s, fmt.Errorf("the regressor %q has %d values, and the series %d", r.Name, len(r.Values), len(x))
		}
		if i := slices.IndexFunc(r.Values, isInfinite); i >= 0 {
			return s, fmt.Errorf("the regressor %q is infinite at index %d", r.Name, i)
		}
		copyGaps(s.x, r.Values)
		s.regressors = append(s.regressors, slices.Clone(r.Values))
	}
	for _, r := range s.regressors {
		copyGaps(r, s.x)
	}
	return s, nil
}

func isInfinite(v float64) bool { return math.IsInf(v, 0) }

func copyGaps(dst, src []float64) {
	for t, v := range src {
		if math.IsNaN(v) {
			dst[t] = v
		}
	}
}

// interpolated bridges the gaps of a series with straight lines, and level ones at its ends. Without gaps it returns x itself.
func interpolated(x []float64) []float64 {
	if dense.FirstNaN(x) < 0 {
		return x
	}
	filled, last := slices.Clone(x), -1
	for t, v := range x {
		switch {
		case !math.IsNaN(v) && last < 0:
			copy(filled, slices.Repeat([]float64{v}, t))
			last = t
		case !math.IsNaN(v):
			floats.Span(filled[last:t+1], x[last], v)
			last = t
		case last >= 0:
			filled[t] = x[last]
		}
	}
	return filled
}

// leastSquares returns the R of the regressors' QR factorisation, and the coefficients.
func leastSquares(s sample) (blas64.Triangular, []float64) {
	k := len(s.regressors)
	r := decompose.Triangle(dense.SideBySide(slices.Concat(s.regressors, [][]float64{s.x})...))
	triangle := blas64.Triangular{Uplo: blas.Upper, Diag: blas.NonUnit, N: k, Stride: r.Stride, Data: r.Data}
	coef := make([]float64, k)
	for j := range coef {
		coef[j] = r.Row(j)[k]
	}
	return triangle, backSubstitute(triangle, coef)
}

// backSubstitute replaces v by triangle⁻¹·v, and returns it.
func backSubstitute(triangle blas64.Triangular, v []float64) []float64 {
	blas64.Trsv(blas.NoTrans, triangle, blas64.Vector{N: len(v), Inc: 1, Data: v})
	return v
}

// change returns the change of the original coefficients that a change of β stands for.
func (s standardised) change(beta []float64) []float64 {
	return backSubstitute(s.triangle, floats.ScaleTo(make([]float64, len(beta)), s.scale, beta))
}
