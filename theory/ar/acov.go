// Package ar analyses stationary time series with autoregressive and ARMA models.
//
// A model reads x[t] − μ = Σ AR[j]·(x[t−1−j] − μ) + w[t] + Σ MA[j]·w[t−1−j], with independent w[t] of variance σ².
// Sample autocovariances have the divisor n. Fits refer to the series that they were given, and do not copy it.
package ar

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"

	"litreport/internal/parallel"
	"litreport/theory/dense"
)

// ErrConstant is returned for a series whose values are all the same.
var ErrConstant = errors.New("the series is constant, so it has no autocorrelations and no model can be fitted to it")

// A ValueError reports an observation that is missing (NaN) or infinite.
type ValueError struct {
	Index int
	Value float64
}

func (e *ValueError) Error() string {
	if math.IsNaN(e.Value) {
		return fmt.Sprintf("the series has a missing value at index %d; dropping it would shift every lag, so fill it in or use an unbroken stretch", e.Index)
	}
	return fmt.Sprintf("the series has an infinite value at index %d", e.Index)
}

const (
	// taskSize is the number of observations in one parallel task. It is fixed, so sums never depend on the workers.
	taskSize = 1 << 17
	// blockSize is the number of observations that are worked on at once, in the first-level cache.
	blockSize = 2048
)

// Autocovariance returns γ̂[h] = (1/n)·Σ (x[t] − x̄)(x[t+h] − x̄) for h = 0, …, maxLag, where maxLag < n.
func Autocovariance(ctx context.Context, x []float64, maxLag int) ([]float64, error) {
	if err := checkLag("largest lag", maxLag, len(x)); err != nil {
		return nil, err
	}
	s, err := centre(ctx, x)
	if err != nil {
		return nil, err
	}
	return s.autocovariance(ctx, maxLag)
}

// Autocorrelation returns γ̂[h]/γ̂[0] for h = 0, …, maxLag.
func Autocorrelation(ctx context.Context, x []float64, maxLag int) ([]float64, error) {
	return normalised(Autocovariance(ctx, x, maxLag))
}

// normalised divides autocovariances by the variance, in place, and passes an error on.
func normalised(gamma []float64, err error) ([]float64, error) {
	if err != nil {
		return nil, err
	}
	variance := gamma[0]
	if variance == 0 {
		return nil, ErrConstant
	}
	for h := range gamma {
		gamma[h] /= variance
	}
	return gamma, nil
}

// checkLag checks a lag or an order against the length of a series.
func checkLag(what string, lag, n int) error {
	switch {
	case n == 0:
		return errors.New("the series is empty")
	case lag < 0:
		return fmt.Errorf("the %s must be at least 0, not %d", what, lag)
	case lag >= n:
		return fmt.Errorf("the %s must be below the number of observations, %d, but it is %d", what, n, lag)
	}
	return nil
}

// A centred series has the mean x[0] + offset. The two parts are subtracted in turn, which keeps the digits of small
// changes about a large level and makes a constant series exactly zero.
type centred struct {
	x      []float64
	offset float64
}

var errScale = errors.New("the squares of the series do not fit a floating-point number: rescale it")

// centre finds the mean of a series that is not empty, and refuses values that are not finite.
func centre(ctx context.Context, x []float64) (centred, error) {
	total, err := sumTasks(ctx, len(x), taskSize, func(from, to int) []float64 {
		return []float64{sumAbout(x[from:to], x[0])}
	})
	if err != nil {
		return centred{}, err
	}
	if !dense.IsFinite(total[0]) {
		if i := slices.IndexFunc(x, func(v float64) bool { return !dense.IsFinite(v) }); i >= 0 {
			return centred{}, &ValueError{i, x[i]}
		}
		return centred{}, errScale
	}
	return centred{x, total[0] / float64(len(x))}, nil
}

func (s centred) mean() float64 { return s.x[0] + s.offset }

// fill writes the deviations from index from onwards into dst, with zeros before the series.
func (s centred) fill(dst []float64, from int) {
	if from < 0 {
		clear(dst[:-from])
		dst, from = dst[-from:], 0
	}
	f64.AddScalar(dst, s.x[from:][:len(dst)], -s.x[0])
	f64.AddScalar(dst, dst, -s.offset)
}

func (s centred) autocovariance(ctx context.Context, maxLag int) ([]float64, error) {
	products := s.directProducts
	if maxLag > 24 && len(s.x)*maxLag > 1<<18 {
		products = s.fourierProducts
	}
	gamma, err := products(ctx, maxLag)
	if err != nil {
		return nil, err
	}
	for h := range gamma {
		gamma[h] /= float64(len(s.x))
	}
	underflow := gamma[0] < 1e-290 && slices.ContainsFunc(s.x, func(v float64) bool { return v != s.x[0] })
	if underflow || !dense.IsFinite(gamma[0]) {
		return nil, errScale
	}
	return gamma, nil
}

// directProducts returns the sums of lagged products by one dot product for each lag and block.
func (s centred) directProducts(ctx context.Context, maxLag int) ([]float64, error) {
	return sumTasks(ctx, len(s.x), taskSize, func(from, to int) []float64 {
		sums := make([]float64, maxLag+1)
		room := dense.Borrow(1, maxLag+min(blockSize, to-from))
		defer room.Release()
		for ; from < to; from += blockSize {
			block := room.Rows[0][:maxLag+min(blockSize, to-from)]
			s.fill(block, from-maxLag)
			addProducts(sums, block)
		}
		return sums
	})
}

// addProducts adds Σ block[t]·block[t−h] to each sums[h]. The first len(sums)−1 values of the block are only looked back on.
func addProducts(sums, block []float64) {
	maxLag := len(sums) - 1
	var lagged [16][]float64
	var products [16]float64
	for first := 0; first <= maxLag; first += len(lagged) {
		batch := lagged[:min(len(lagged), len(sums)-first)]
		for i := range batch {
			batch[i] = block[maxLag-first-i : len(block)-first-i]
		}
		f64.DotProductBatch(products[:], batch, block[maxLag:])
		floats.Add(sums[first:first+len(batch)], products[:len(batch)])
	}
}

// sumTasks cuts [0, n) into ranges of the given size, runs them in parallel, and adds their vectors in order.
func sumTasks(ctx context.Context, n, size int, task func(from, to int) []float64) ([]float64, error) {
	if n <= size {
		return task(0, n), ctx.Err()
	}
	parts := make([][]float64, (n+size-1)/size)
	err := parallel.For(ctx, len(parts), func(i int) error {
		parts[i] = task(i*size, min(n, (i+1)*size))
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, part := range parts[1:] {
		floats.Add(parts[0], part)
	}
	return parts[0], nil
}

// sumAbout returns Σ (x[i] − pivot). Unlike floats.Sum, it does not depend on where x lies in memory.
func sumAbout(x []float64, pivot float64) float64 {
	var a, b, c, d float64
	for ; len(x) >= 4; x = x[4:] {
		a += x[0] - pivot
		b += x[1] - pivot
		c += x[2] - pivot
		d += x[3] - pivot
	}
	for _, v := range x {
		a += v - pivot
	}
	return (a + b) + (c + d)
}
