package stats

import (
	"context"
	"fmt"
	"math"
	"sync"

	"litreport/theory/montecarlo"
)

// A Bootstrap is a statistic with its standard error, bias and percentile interval by resampling (Efron 1979).
type Bootstrap struct {
	N                                    int
	Estimate, SE, Bias, Low, High, Level float64
	Replicates                           []float64
}

// A Statistic is computed from the given rows of a sample, which it must not keep. It may draw from the stream,
// and is called in parallel.
type Statistic func(ctx context.Context, stream montecarlo.Stream, rows []int) (float64, error)

// Resample computes a statistic on all n rows of a sample, and then on each of so many draws of n rows with replacement.
func Resample(ctx context.Context, stream montecarlo.Stream, n, replicates int, level float64, statistic Statistic) (*Bootstrap, error) {
	if err := checkLevel(level); err != nil {
		return nil, err
	}
	if n < 2 {
		return nil, fmt.Errorf("a sample needs at least 2 values, not %d", n)
	}
	if least := int(math.Round(2 / (1 - level))); replicates < least {
		return nil, fmt.Errorf("an interval at level %v needs at least %d replicates, not %d", level, least, replicates)
	}
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	estimate, err := statistic(ctx, stream.Child(0), all)
	if err != nil {
		return nil, err
	}
	spare := sync.Pool{New: func() any { return new(make([]int, n)) }}
	values, err := montecarlo.Replicate(ctx, stream.Child(1), replicates, func(ctx context.Context, s montecarlo.Stream) (float64, error) {
		room := spare.Get().(*[]int)
		defer spare.Put(room)
		s.Generator().Indices(*room, n)
		return statistic(ctx, s.Child(0), *room)
	})
	if err != nil {
		return nil, err
	}
	if checkSamples(1, values, []float64{estimate}) != nil {
		return nil, fmt.Errorf("the statistic is not finite for the sample or for one of its resamples")
	}
	mean, variance := moments(values)
	sorted := inOrder(values)
	return &Bootstrap{
		N: n, Estimate: estimate, SE: math.Sqrt(variance), Bias: mean - estimate, Level: level, Replicates: values,
		Low: Quantile(sorted, (1-level)/2), High: Quantile(sorted, (1+level)/2),
	}, nil
}
