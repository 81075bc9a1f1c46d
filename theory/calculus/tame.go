package calculus

import (
	"math"
	"slices"
	"sync"

	"github.com/tphakala/simd/f64"

	"litreport/theory/dense"
)

// tame integrates over a finite open interval on which a few polynomials match the function, however close to the ends.
// That takes a tenth of the points that approaching the ends would, which counts twice in a double integral.
func (in *integrator) tame(low, high float64) (Estimate, bool) {
	first, last := max(low+(high-low)*1e-15, math.Nextafter(low, high)), min(high-(high-low)*1e-15, math.Nextafter(high, low))
	if in.cuts > 1 || math.IsInf(high-low, 0) || !(first < last) {
		return Estimate{}, false
	}
	few := integrator{ctx: in.ctx, f: in.f.within(first, last), cuts: 2, mostPieces: 12}
	if high-low == in.width {
		few.cuts = 4
	}
	x := make([]float64, 0, few.cuts*nodes)
	for i := range few.cuts {
		x = appendNodes(x, few.edge(low, high, i), few.edge(low, high, i+1))
	}
	pieces, err := few.firstPieces(make([]piece, 0, few.cuts), low, high, few.f.values(x))
	if err != nil {
		return Estimate{}, false
	}
	pieces, total, resolved, err := few.refine(pieces, 0)
	return total, resolved && err == nil && total.Mass > 0 && few.endsMatch(pieces, low, high, total.Mass)
}

// within returns f for points that are moved inside the limits.
func (f Integrand) within(first, last float64) Integrand {
	inside := Integrand{At: func(x float64) float64 { return f.At(min(max(x, first), last)) }}
	if f.AtEach != nil {
		inside.AtEach = func(x []float64) []float64 {
			f64.Clamp(x, x, first, last)
			return f.AtEach(x)
		}
	}
	return inside
}

// values may overwrite x.
func (f Integrand) values(x []float64) []float64 {
	if f.AtEach != nil {
		if y := f.AtEach(x); y != nil {
			return y
		}
	}
	for i, point := range x {
		x[i] = f.At(point)
	}
	return x
}

// A ladder leads towards the start of a piece, where a peak or a step could hide between the first nodes.
type ladder struct {
	rungs []float64
	// polynomial gives the values at the rungs from those at the nodes.
	polynomial dense.Matrix
}

var towardsAnEnd = sync.OnceValue(func() (l ladder) {
	for distance := 0.15; distance > 1e-12; distance /= math.Sqrt2 {
		if l.rungs = append(l.rungs, distance); distance < 1e-5 {
			distance /= 3
		}
	}
	l.polynomial = dense.Zeros(len(l.rungs), nodes)
	for k, x := range l.rungs {
		for j, node := range clenshawCurtis().nodes {
			l.polynomial.Row(k)[j] = 1
			for _, other := range clenshawCurtis().nodes {
				if other != node {
					l.polynomial.Row(k)[j] *= (x - other) / (node - other)
				}
			}
		}
	}
	return l
})

// endsMatch reports whether the polynomials of the outer pieces give the function all the way down a ladder to each end.
func (in *integrator) endsMatch(pieces []piece, low, high, mass float64) bool {
	l := towardsAnEnd()
	left := pieces[slices.IndexFunc(pieces, func(p piece) bool { return p.low == low })]
	right := pieces[slices.IndexFunc(pieces, func(p piece) bool { return p.high == high })]
	slices.Reverse(right.values[:])
	n := len(l.rungs)
	x := make([]float64, 2*n)
	f64.Affine(x[:n], l.rungs, left.high-low, low)
	f64.Affine(x[n:], l.rungs, right.low-high, high)
	y := in.f.values(x)
	return left.gives(y[:n], mass) && right.gives(y[n:], mass)
}

func (p *piece) gives(onLadder []float64, mass float64) bool {
	for k, expected := range towardsAnEnd().polynomial.Apply(p.values[:]) {
		if !(math.Abs(onLadder[k]-expected)*(p.high-p.low) <= 10*aim*mass) {
			return false
		}
	}
	return true
}
