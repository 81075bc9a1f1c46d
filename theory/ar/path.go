package ar

import (
	"context"
	"fmt"
	"slices"

	"litreport/theory/montecarlo"

	"litreport/theory/criterion"
)

// MaxPath bounds the length of a growing path.
const MaxPath = 2_000_000_000

// A Path follows one simulated series as it grows. Fits[i] is Levinson's recursion on its first Sizes[i] observations.
type Path struct {
	TrueOrder int
	Sizes     []int
	Fits      []Recursion
}

// Grow simulates n observations of an autoregression, the same ones as Simulate, and fits the orders up to maxOrder
// each time that the series has grown by 5%. It keeps running sums and not the series, so memory does not grow with n.
func Grow(ctx context.Context, rng *montecarlo.Generator, m Model, n, maxOrder int) (Path, error) {
	core, err := m.checkStudy(n, maxOrder)
	if err != nil {
		return Path{}, err
	}
	memory := max(maxOrder, len(m.AR))
	size := max(20, 2*memory)
	if n < size || n > MaxPath {
		return Path{}, fmt.Errorf("the length of the path must be from %d to %d, not %d", size, MaxPath, n)
	}
	// The buffer holds the latest observations, at first zeros, and then the block that is being drawn.
	buffer := make([]float64, memory+max(size, blockSize))
	first := buffer[memory : memory+size]
	core.start(rng, first[:len(m.AR)])
	m.extend(rng, first, len(m.AR))
	sums := runningSums{head: slices.Clone(first[:maxOrder]), products: make([]float64, maxOrder+1)}
	take := func(count int) {
		sums.add(buffer[memory-maxOrder : memory+count])
		copy(buffer, buffer[count:count+memory])
	}
	take(size)

	path := Path{TrueOrder: m.Order()}
	for {
		r, err := Levinson(sums.autocovariance(buffer[:memory]))
		if err != nil {
			return Path{}, err
		}
		path.Sizes, path.Fits = append(path.Sizes, size), append(path.Fits, r)
		if size == n {
			return path, nil
		}
		for size += min(n-size, size/20); sums.n < size; {
			if err := ctx.Err(); err != nil {
				return Path{}, err
			}
			count := min(blockSize, size-sums.n)
			m.extend(rng, buffer[:memory+count], memory)
			take(count)
		}
	}
}

// Orders returns the order that the penalty chooses at each of the path's sizes.
func (p Path) Orders(penalty criterion.Penalty) ([]int, error) {
	orders := make([]int, len(p.Sizes))
	for i, n := range p.Sizes {
		d, err := penalty.At(float64(n))
		if err != nil {
			return nil, err
		}
		orders[i] = p.Fits[i].choose(n, d)
	}
	return orders, nil
}

// runningSums holds what the autocovariances need of a series whose true mean is zero.
type runningSums struct {
	n              int
	total          float64
	head, products []float64
}

// add takes in a block, laid out as for addProducts.
func (s *runningSums) add(block []float64) {
	fresh := block[len(s.head):]
	addProducts(s.products, block)
	s.total += sumAbout(fresh, 0)
	s.n += len(fresh)
}

// autocovariance centres the sums on the mean so far, given the latest observations.
func (s *runningSums) autocovariance(tail []float64) []float64 {
	n := float64(s.n)
	mean := s.total / n
	gamma := make([]float64, len(s.products))
	paired := 2 * s.total
	for h, product := range s.products {
		if h > 0 {
			paired -= s.head[h-1] + tail[len(tail)-h]
		}
		gamma[h] = (product - mean*paired + (n-float64(h))*mean*mean) / n
	}
	return gamma
}
