package latent

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"litreport/theory/dense"
)

// A sample is weighted points: observations with their counts, or the nodes of a rule of integration.
type sample struct {
	dim       int
	x, weight []float64
}

func unweighted(x []float64, dim int) sample {
	return sample{dim, x, slices.Repeat([]float64{1}, len(x)/dim)}
}

func (s sample) len() int              { return len(s.weight) }
func (s sample) point(i int) []float64 { return s.x[i*s.dim : (i+1)*s.dim] }

func (s sample) slice(from, to int) sample {
	return sample{s.dim, s.x[from*s.dim : to*s.dim], s.weight[from:to]}
}

func (s *sample) add(weight float64, point ...float64) {
	s.x, s.weight = append(s.x, point...), append(s.weight, weight)
}

// maxObservation keeps squares and their sums finite.
const maxObservation = 1e100

// checkObservations says why x cannot come from the family, if it cannot.
func checkObservations(f family, x []float64) error {
	if len(x)%f.dim() != 0 {
		return fmt.Errorf("each observation has %d coordinates, but there are %d numbers", f.dim(), len(x))
	}
	for i, v := range x {
		err := f.admits(v)
		if !(math.Abs(v) <= maxObservation) {
			err = errors.New("is missing, infinite or beyond ±1e100")
		}
		if err != nil {
			return fmt.Errorf("the observation at index %d, %g, %w", i/f.dim(), v, err)
		}
	}
	return nil
}

func checkCount(x, largest float64) error {
	if x < 0 || x > largest || x != math.Floor(x) {
		return fmt.Errorf("is not a whole number from 0 to %.0f", largest)
	}
	return nil
}

// tabulate returns the distinct observations in increasing order, with their counts.
func tabulate(x []float64, dim int) sample {
	if dim > 1 {
		return tabulatePoints(x, dim)
	}
	sorted, counts, distinct := slices.Clone(x), make([]float64, len(x)), 0
	dense.Sort(sorted)
	for _, v := range sorted {
		if distinct == 0 || v != sorted[distinct-1] {
			sorted[distinct] = v
			distinct++
		}
		counts[distinct-1]++
	}
	return sample{1, sorted[:distinct], counts[:distinct]}
}

func tabulatePoints(x []float64, dim int) sample {
	table := sample{dim: dim}
	for _, point := range slices.SortedFunc(slices.Chunk(x, dim), slices.Compare) {
		if last := table.len() - 1; last >= 0 && slices.Equal(point, table.point(last)) {
			table.weight[last]++
		} else {
			table.add(1, point...)
		}
	}
	return table
}

// condensed replaces each run of a sorted sample on the line, up to the given width and number of points, by two points
// with the same weight and first three moments. That is Gauss's rule for the run, so the sum of a smooth function
// changes by a term in width⁴ only.
func (s sample) condensed(width float64, points int) sample {
	short := sample{dim: 1}
	for from, to := 0, 0; from < s.len(); from = to {
		for to < s.len() && to-from < points && math.Abs(s.x[to]-s.x[from]) <= width {
			to++
		}
		run := s.slice(from, to)
		g := run.summary(nil)
		if run.len() <= 2 || !(g.scatter > 0) {
			short.x, short.weight = append(short.x, run.x...), append(short.weight, run.weight...)
			continue
		}
		sd, cubes := math.Sqrt(g.scatter/g.n), 0.0
		perSD := 1 / sd
		for i, x := range run.x {
			z := (x - g.mean[0]) * perSD
			cubes += run.weight[i] * z * z * z
		}
		skew := cubes / g.n
		high := skew/2 + math.Sqrt(1+skew*skew/4)
		short.add(g.n*high*high/(1+high*high), g.mean[0]-sd/high)
		short.add(g.n/(1+high*high), g.mean[0]+sd*high)
	}
	return short
}

// A group summarises the observations of one component: their number, mean, and sum of squared distances from the mean.
type group struct {
	n, scatter float64
	mean       []float64
}

// summary is the group that holds the given share of each point, or all of each if share is nil.
func (s sample) summary(share []float64) group {
	weight := s.weight
	if share != nil {
		weight = floats.MulTo(make([]float64, s.len()), s.weight, share)
	}
	g := group{n: dense.Sum(weight), mean: make([]float64, s.dim)}
	if g.n == 0 {
		return g
	}
	for j := range g.mean {
		var total, scatter float64
		for i, w := range weight {
			total += w * s.x[i*s.dim+j]
		}
		mean := total / g.n
		for i, w := range weight {
			gap := s.x[i*s.dim+j] - mean
			scatter += w * gap * gap
		}
		g.mean[j], g.scatter = mean, g.scatter+scatter
	}
	return g
}

// groups summarises the points of each of k labels. It takes every weight to be 1.
func (s sample) groups(labels []int, k int) []group {
	groups := make([]group, k)
	for label, mean := range grid(k, s.dim) {
		groups[label].mean = mean
	}
	means, counts := make([]float64, k), make([]int, k)
	for j := range s.dim {
		clear(means)
		clear(counts)
		for i, label := range labels {
			means[label] += s.x[i*s.dim+j]
			counts[label]++
		}
		for label, count := range counts {
			means[label] /= float64(max(count, 1))
			groups[label].n, groups[label].mean[j] = float64(count), means[label]
		}
		for i, label := range labels {
			gap := s.x[i*s.dim+j] - means[label]
			groups[label].scatter += gap * gap
		}
	}
	return groups
}

// pair returns two points with the group's mean and mean scatter. Every family's kernel depends on observations
// only through those, so the two can stand in for them all.
func (g group) pair() []float64 {
	points, gap := slices.Repeat(g.mean, 2), math.Sqrt(g.scatter/max(g.n, 1))
	points[0] -= gap
	points[len(g.mean)] += gap
	return points
}

// logBase is the part of the log-likelihood that is free of the parameters.
func (s sample) logBase(f family) float64 {
	var total, lost float64 // Kahan's summation: a million equal terms would otherwise all round the same way.
	for i, w := range s.weight {
		term := w*f.logBase(s.point(i)) - lost
		next := total + term
		total, lost = next, next-total-term
	}
	return total
}
