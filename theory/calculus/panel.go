package calculus

import (
	"math"
	"slices"
	"sync"

	"litreport/theory/dense"

	"gonum.org/v1/gonum/floats"
)

// degree is that of the polynomial which stands for the function on one piece.
const (
	degree = 24
	nodes  = degree + 1
)

// A rule is that of Clenshaw and Curtis on [0, 1]. Unlike Gauss's it takes in the ends, so no step can hide beside one.
type rule struct {
	nodes, weights [nodes]float64
	// highest gives the last Chebyshev coefficients, whose size is the estimate of the error.
	highest [4][nodes]float64
}

var clenshawCurtis = sync.OnceValue(func() *rule {
	r := &rule{}
	halvedAtEnds := func(i int) float64 {
		if i == 0 || i == degree {
			return 0.5
		}
		return 1
	}
	for j := range r.nodes {
		angle := math.Pi * float64(j) / degree
		r.nodes[j] = (1 - math.Cos(angle)) / 2
		for k := range degree + 1 {
			coefficient := halvedAtEnds(j) * halvedAtEnds(k) * 2 / degree * math.Cos(float64(k)*angle)
			if k%2 == 0 {
				r.weights[j] += coefficient / float64(1-k*k)
			}
			if degree-k < len(r.highest) {
				r.highest[degree-k][j] = coefficient
			}
		}
	}
	return r
})

// An Estimate is an integral, with that of the function's absolute value and a bound on the error.
type Estimate struct{ Value, Mass, Doubt float64 }

func (e Estimate) plus(other Estimate) Estimate {
	return Estimate{e.Value + other.Value, e.Mass + other.Mass, e.Doubt + other.Doubt}
}

// A piece is an interval with the rule's estimate for it.
type piece struct {
	low, high float64
	Estimate
	// spike says that one value towers over its neighbours, and may be the foot of a peak between them.
	spike  bool
	values [nodes]float64
}

func appendNodes(x []float64, low, high float64) []float64 {
	for _, node := range &clenshawCurtis().nodes {
		if at := low + (high-low)*node; at < high {
			x = append(x, at)
		} else {
			x = append(x, high)
		}
	}
	return x
}

func (in *integrator) piece(low, high float64) (piece, error) {
	var room [nodes]float64
	y := appendNodes(room[:0], low, high)
	for j, x := range y {
		if y[j] = in.f.At(x); !dense.IsFinite(y[j]) {
			return piece{}, &UndefinedError{x, y[j]}
		}
	}
	return pieceOf(low, high, y), in.ctx.Err()
}

// pieceOf applies the rule to the values at its nodes.
func pieceOf(low, high float64, y []float64) piece {
	r, width := clenshawCurtis(), high-low
	var value, mass, last, before float64
	var spike bool
	for j, weight := range &r.weights {
		size := math.Abs(y[j])
		value, mass = value+width*weight*y[j], mass+width*weight*size
		spike = spike || last > 100*size && last > 100*before && j >= 2
		last, before = size, last
	}
	p := piece{low, high, Estimate{Value: value, Mass: mass}, spike, [nodes]float64(y)}
	for i := range r.highest {
		p.Doubt += width * math.Abs(floats.Dot(r.highest[i][:], y))
	}
	return p
}

// edge returns where the i-th of a panel's first pieces begins.
func (in *integrator) edge(low, high float64, i int) float64 {
	if i == in.cuts {
		return high
	}
	return low + (high-low)/float64(in.cuts)*float64(i)
}

// firstPieces cuts a panel. known, unless it is empty, starts with the values at their nodes.
func (in *integrator) firstPieces(pieces []piece, low, high float64, known []float64) (_ []piece, err error) {
	for i := range in.cuts {
		from, to := in.edge(low, high, i), in.edge(low, high, i+1)
		var p piece
		if len(known) > 0 {
			p = pieceOf(from, to, known[i*nodes:][:nodes])
		}
		if len(known) == 0 || !dense.IsFinite(p.Mass) {
			if p, err = in.piece(from, to); err != nil {
				return nil, err
			}
		}
		pieces = append(pieces, p)
	}
	return pieces, in.ctx.Err()
}

// panel integrates over a closed interval.
func (in *integrator) panel(low, high, massElsewhere float64, known []float64) (total Estimate, resolved bool, err error) {
	pieces, err := in.firstPieces(make([]piece, 0, 1), low, high, known)
	if err != nil {
		return total, false, err
	}
	_, total, resolved, err = in.refine(pieces, massElsewhere)
	return total, resolved, err
}

// refine halves the most doubtful of a panel's first pieces until the doubt is a tiny share of the mass, here and elsewhere.
// If that fails it returns its best estimate, with resolved false.
func (in *integrator) refine(pieces []piece, massElsewhere float64) (_ []piece, total Estimate, resolved bool, err error) {
	const spikeHalvings = 40
	// In a short panel far from 0, the points themselves are rounded.
	low, high := pieces[0].low, pieces[len(pieces)-1].high
	coarseness := 2e-16 * math.Abs(high) / (high - low)
	for {
		total = Estimate{}
		worst := 0
		for i := range pieces {
			total = total.plus(pieces[i].Estimate)
			if pieces[i].Doubt > pieces[worst].Doubt {
				worst = i
			}
		}
		resolved = total.Doubt <= aim*(total.Mass+massElsewhere)
		if !resolved && total.Doubt <= coarseness*total.Mass {
			return pieces, total, false, nil
		}
		if resolved {
			worst = slices.IndexFunc(pieces, func(p piece) bool { return p.spike })
		}
		if worst < 0 || resolved && len(pieces) > in.cuts+spikeHalvings {
			return pieces, total, resolved, nil
		}
		if len(pieces) >= in.mostPieces {
			return pieces, total, false, nil
		}
		p := pieces[worst]
		middle := p.low/2 + p.high/2
		if middle <= p.low || middle >= p.high {
			return pieces, total, resolved, singularity(p, total.Mass+massElsewhere)
		}
		pieces = append(pieces, piece{})
		if pieces[worst], err = in.piece(p.low, middle); err != nil {
			return pieces, total, false, err
		}
		if pieces[len(pieces)-1], err = in.piece(middle, p.high); err != nil {
			return pieces, total, false, err
		}
	}
}

// singularity returns an error if a piece that is too short to halve still matters: the function is then unbounded there.
func singularity(p piece, mass float64) error {
	if p.Doubt > 1e-11*mass {
		return &UndefinedError{p.low, math.Inf(1)}
	}
	return nil
}
