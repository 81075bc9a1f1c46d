package calculus

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"litreport/theory/dense"
)

// Errors are measured as shares of the integral of |f|. Integrate tries for aim, and fails unless it reaches Accuracy.
const (
	aim      = 1e-13
	Accuracy = 1e-8
)

// ErrZero is returned, with the integral 0, if the function was zero at every point that was tried.
var ErrZero = errors.New("the function is zero at every point that was tried; if it has a narrow peak, give limits close around that")

// An Integrand is a function At one point. AtEach, which may be nil, is a quicker way to many values, and may decline with nil.
type Integrand struct {
	At     func(x float64) float64
	AtEach func(x []float64) []float64
}

// Integrate returns the integral of f from low to high. The limits may be infinite, and f may be
// singular at them, or at a few points between.
//
// It never evaluates f at a limit. Unless a few polynomials match f all the way, it approaches each limit through panels that halve the distance to it, or double that from the origin,
// and extrapolates their sums. The panels of a divergent integral do not shrink, which is how it is told.
func Integrate(ctx context.Context, f Integrand, low, high float64) (Estimate, error) {
	switch {
	case math.IsNaN(low) || math.IsNaN(high):
		return Estimate{}, errors.New("the limits must be numbers")
	case low == high:
		return Estimate{}, nil
	case low > high:
		total, err := Integrate(ctx, f, high, low)
		total.Value = 0 - total.Value // and not −0
		return total, err
	}
	for _, cuts := range []int{1, 200} {
		in := &integrator{ctx: ctx, f: f, cuts: cuts, mostPieces: 3000, width: high - low}
		total, err := in.between(low, high)
		switch {
		case err != nil:
			return Estimate{}, err
		case !dense.IsFinite(total.Mass):
			return Estimate{}, errors.New("the integral diverges, or is too large for a floating-point number")
		case total.Doubt > Accuracy*total.Mass:
			return Estimate{}, fmt.Errorf("the integral did not converge, and is still uncertain by %.1g: the function oscillates, "+
				"is noisy or falls off too slowly; integrate it in parts, or change the variable", total.Doubt)
		case total.Mass > 0:
			return total, nil
		}
	}
	return Estimate{}, ErrZero
}

type integrator struct {
	ctx context.Context
	f   Integrand
	// cuts is the number of pieces with which a panel starts, and splits counts the singular points met so far.
	cuts, mostPieces, splits int
	// width is that of the whole interval.
	width float64
}

// between integrates over an open interval, which it splits at any singular point.
func (in *integrator) between(low, high float64) (Estimate, error) {
	const maxSplits = 20
	if low < 0 && high > 0 { // where most functions have their mass or their singularity
		return in.split(low, 0, high)
	}
	if total, ok := in.tame(low, high); ok {
		return total, nil
	}
	middle := low/2 + high/2
	if math.IsInf(high, 1) {
		middle = low + max(1, low)
	} else if math.IsInf(low, -1) {
		middle = high - max(1, -high)
	}
	left, err := in.approach(middle, low, 0)
	var right Estimate
	if err == nil {
		right, err = in.approach(middle, high, left.Mass)
	}
	undefined, ok := errors.AsType[*UndefinedError](err)
	if ok && in.splits < maxSplits && low < undefined.X && undefined.X < high && in.isolated(undefined.X) {
		in.splits++
		return in.split(low, undefined.X, high)
	}
	return left.plus(right), err
}

func (in *integrator) isolated(x float64) bool {
	return dense.IsFinite(in.f.At(x*(1-1e-9))) && dense.IsFinite(in.f.At(x*(1+1e-9)))
}

func (in *integrator) split(low, at, high float64) (Estimate, error) {
	left, err := in.between(low, at)
	if err != nil {
		return left, err
	}
	right, err := in.between(at, high)
	return left.plus(right), err
}

// approach integrates between a point and an end. It stops early where rounding error takes over.
func (in *integrator) approach(from, end, massElsewhere float64) (Estimate, error) {
	if math.IsInf(in.width, 0) {
		if total, ok := in.tame(min(from, end), max(from, end)); ok {
			return total, nil
		}
	}
	const most = 300
	t := tail{sums: make([]float64, 0, 2*leastPanels), masses: make([]float64, 0, 2*leastPanels), limits: make([]float64, 0, 2*leastPanels)}
	ahead := in.valuesAhead(from, end)
	for k := range most {
		to := towards(from, end)
		// Beside an end other than 0, the points themselves are soon too coarse.
		if k > 0 && (!dense.IsFinite(to) || math.Abs(to-end) < 1e-14*math.Abs(end)) {
			break
		}
		mass := massElsewhere + t.total.Mass
		panel, resolved, err := in.panel(min(from, to), max(from, to), mass, ahead[min(k*nodes, len(ahead)):])
		undefined, ok := errors.AsType[*UndefinedError](err)
		if ok && (t.negligible(mass) || t.growing() && math.IsInf(undefined.Value, 0) && !in.isolated(undefined.X)) {
			break // far out a formula overflows, even one as harmless as exp(x)/(1 + exp(x))²
		}
		if err != nil {
			return Estimate{}, err
		}
		if !resolved && t.settled(mass) && panel.Mass < t.masses[k-1] {
			break
		}
		t.add(panel)
		mass += panel.Mass
		// A function is noisy where it has just risen from underflow, and that is soon dwarfed.
		if panel.Doubt > Accuracy*mass && mass > 1e-200 || t.decided(mass) {
			break
		}
		from = to
	}
	if t.growing() {
		return Estimate{}, fmt.Errorf("the integral diverges towards %g, or converges only by cancellation: "+
			"the area under |f| does not shrink on the way there", end)
	}
	return t.best, nil
}

// leastPanels is how many an approach takes even where its sums have settled, since the function may change close to the end.
const leastPanels = 41

// towards returns the far side of the next panel.
func towards(from, end float64) float64 {
	if math.IsInf(end, 0) {
		return 2 * from
	}
	return end + (from-end)/2
}

// valuesAhead returns the function at the nodes of the panels that every approach takes, or nil.
func (in *integrator) valuesAhead(from, end float64) []float64 {
	if in.f.AtEach == nil || in.cuts > 1 {
		return nil
	}
	x := make([]float64, 0, leastPanels*nodes)
	for range leastPanels {
		to := towards(from, end)
		x, from = appendNodes(x, min(from, to), max(from, to)), to
	}
	return in.f.AtEach(x)
}

// A tail is the panels on the way to an end.
type tail struct {
	total        Estimate
	sums, masses []float64
	// limits has the extrapolation after each panel, and best is the one to be believed.
	limits []float64
	best   Estimate
}

func (t *tail) add(panel Estimate) {
	t.total = t.total.plus(panel)
	t.sums, t.masses = append(t.sums, t.total.Value), append(t.masses, panel.Mass)
	n := len(t.sums)
	t.limits = append(t.limits, extrapolate(t.sums[max(0, n-extrapolated):]))
	next := t.total
	switch {
	case t.negligible(t.total.Mass):
		next.Doubt += panel.Mass
	case t.shrinking():
		next.Value = t.limits[n-1]
		for _, earlier := range t.limits[n-4:] {
			next.Doubt += math.Abs(next.Value - earlier)
		}
		if next.Doubt > 10*t.best.Doubt && math.Abs(next.Value-t.best.Value) <= next.Doubt {
			return // it only adds noise
		}
	default:
		next.Doubt = math.Inf(1)
	}
	t.best = next
}

// decided reports whether more panels would tell nothing new.
func (t *tail) decided(mass float64) bool {
	n := len(t.masses)
	switch {
	case mass == 0:
		return n > 100
	case t.growing():
		// Level panels are those of 1/x. Further on, a formula such as x/(1 + x²) would overflow to a harmless 0.
		return n > 60 && t.masses[n-1] < 1.01*t.masses[n-2]
	}
	return n >= leastPanels && t.best.Doubt <= 10*aim*mass
}

// negligible reports whether the last panels add nothing to a mass.
func (t *tail) negligible(mass float64) bool {
	n := len(t.masses)
	return n >= 3 && slices.Max(t.masses[n-2:]) <= aim*mass
}

// shrinking reports whether the last panels fall off. Extrapolation would also give a sum to ones that grow.
func (t *tail) shrinking() bool {
	n := len(t.masses)
	return n >= 5 && t.masses[n-1] < 0.998*t.masses[n-3] && t.masses[n-2] < 0.998*t.masses[n-4]
}

func (t *tail) growing() bool {
	return len(t.masses) >= 5 && math.IsInf(t.best.Doubt, 1)
}

func (t *tail) settled(mass float64) bool {
	return len(t.masses) > 0 && t.best.Doubt <= Accuracy/10*mass
}

// extrapolated is how many of the latest sums an extrapolation uses.
const extrapolated = 13

// extrapolate estimates the limit of a sequence whose steps are a sum of geometric ones, by Wynn's ε algorithm.
// Of the table's even columns, it takes the one whose last entries agree best.
func extrapolate(sums []float64) float64 {
	var room [2][extrapolated]float64
	before, column := room[0][:], append(room[1][:0], sums...)
	limit, least := sums[len(sums)-1], math.Inf(1)
	for order := 0; len(column) >= 2 && least > 0; order++ {
		last := len(column) - 1
		if change := math.Abs(column[last] - column[last-1]); order%2 == 0 && change < least {
			limit, least = column[last], change
		}
		for i := range last {
			before[i] = before[i+1] + 1/(column[i+1]-column[i])
		}
		before, column = column, before[:last]
	}
	return limit
}
