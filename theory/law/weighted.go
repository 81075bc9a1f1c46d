package law

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"litreport/theory/column"
	"litreport/theory/dense"
)

// Weighted draws n places, each with a chance in proportion to its weight. Without replacement, each draw is so
// among the places that are left, as in R and NumPy.
func Weighted(generator *rand.Rand, weights []float64, n int, replace bool) ([]int, error) {
	if i := slices.IndexFunc(weights, func(w float64) bool { return !(w >= 0) || math.IsInf(w, 0) }); i >= 0 {
		return nil, fmt.Errorf("a weight must be finite and not negative, but that at index %d is %v", i, weights[i])
	}
	largest := dense.Largest(weights)
	if largest == 0 {
		return nil, errors.New("no weight is positive")
	}
	if replace {
		return withReplacement(generator, weights, largest, n), nil
	}
	// The places arrive after exponential waits whose rates are their weights (Efraimidis and Spirakis 2006).
	waits, positive := make([]float64, len(weights)), 0
	for i, w := range weights {
		waits[i] = math.Inf(1)
		if w > 0 {
			waits[i] = min(generator.ExpFloat64()/w*largest, math.MaxFloat64)
			positive++
		}
	}
	if n > positive {
		return nil, fmt.Errorf("cannot draw %d of the %d elements whose weight is positive", n, positive)
	}
	if n == 1 {
		return []int{floats.MinIdx(waits)}, nil
	}
	return earliest(waits, n), nil
}

// earliest is the start of column.Order(waits). It sorts only those that are no later than the n-th of some.
func earliest(waits []float64, n int) []int {
	if n == 0 || len(waits) < 64*n {
		return column.Order(waits)[:n]
	}
	some := slices.Clone(waits[:len(waits)/16])
	dense.Sort(some)
	var places []int
	for i, wait := range waits {
		if wait <= some[n-1] {
			places = append(places, i)
		}
	}
	return column.Pick(places, column.Order(column.Pick(waits, places, 0))[:n], 0)
}

func withReplacement(generator *rand.Rand, weights []float64, largest float64, n int) []int {
	sums, total := make([]float64, len(weights)), 0.0
	for i, w := range weights {
		total += w / largest
		sums[i] = total
	}
	// A guide table (Chen and Asau 1974) leaves the search a step or two.
	guide := make([]int32, len(weights)+1)
	slot := func(sum float64) int { return int(sum / total * float64(len(weights)-1)) }
	for i, s := 0, 0; s < len(guide); s++ {
		for i < len(sums) && slot(sums[i]) < s {
			i++
		}
		guide[s] = int32(i)
	}
	places := make([]int, n)
	for k := range places {
		u := (1 - generator.Float64()) * total
		from, to := guide[slot(u)], guide[slot(u)+1]
		places[k] = int(from) + sort.SearchFloat64s(sums[from:to], u)
	}
	return places
}
