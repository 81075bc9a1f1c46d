package figure

import (
	"math"
	"slices"

	"github.com/d2lang/dagro"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"litreport/internal/result"
)

const (
	edgeLength = 90
	nodeGap    = 8
	starts     = 6
	sweeps     = 200
)

// spread lays out a part that has cycles and no arrows, with straight edges. Ranks would suggest a direction that it does not have.
// It reports whether the result fits the width with nothing hidden.
func (p *part) spread(width float64) bool {
	needsRanks := func(e result.Edge) bool { return e.Directed || e.Label != "" || e.From == e.To }
	if p.tight || len(p.edges) < len(p.names) || slices.ContainsFunc(p.edges, needsRanks) {
		return false
	}
	g := simple.NewUndirectedGraph()
	for _, e := range p.edges {
		if g.HasEdgeBetween(int64(e.From), int64(e.To)) {
			return false
		}
		g.SetEdge(g.NewEdge(simple.Node(e.From), simple.Node(e.To)))
	}
	at := leastStress(len(p.names), path.DijkstraAllPaths(g))
	for _, turn := range []float64{0, math.Pi / 2} {
		for _, unit := range []float64{edgeLength, edgeLength * 0.75, edgeLength * 1.5} {
			if p.setLayout(at, turn-slope(at), unit); p.layout.Width <= width && p.isClear() {
				return true
			}
		}
	}
	return false
}

// leastStress places n nodes so that their distances are near those along the edges. It keeps the best of a few fixed starts.
func leastStress(n int, apart path.AllShortest) []r2.Vec {
	var best []r2.Vec
	least := math.Inf(1)
	for start := range starts {
		at := make([]r2.Vec, n)
		for i := range at {
			at[i] = r2.Rotate(r2.Vec{X: 1}, float64(i)*(2*math.Pi/float64(n)+float64(start)), r2.Vec{})
		}
		var stress float64
		for range sweeps {
			stress = relax(at, apart)
		}
		if stress < least-1e-3 { // so that rounding does not choose between mirror images
			best, least = at, stress
		}
	}
	return best
}

// relax moves each node to the weighted mean of the places where the others would have it, and returns the stress that it met.
func relax(at []r2.Vec, apart path.AllShortest) (stress float64) {
	for i := range at {
		var sum r2.Vec
		var weights float64
		for j, other := range at {
			if away := r2.Sub(at[i], other); r2.Norm(away) > 0 {
				want := apart.Weight(int64(i), int64(j))
				weight, miss := 1/(want*want), r2.Norm(away)-want
				sum = r2.Add(sum, r2.Scale(weight, r2.Add(other, r2.Scale(want, r2.Unit(away)))))
				weights, stress = weights+weight, stress+weight*miss*miss
			}
		}
		at[i] = r2.Scale(1/weights, sum)
	}
	return stress
}

// slope is the angle of the points' long axis, or 0 if they have none.
func slope(at []r2.Vec) float64 {
	var squares r2.Vec // the sum of the squared differences, as complex numbers
	for _, a := range at {
		for _, b := range at {
			d := r2.Sub(a, b)
			squares = r2.Add(squares, r2.Vec{X: d.X*d.X - d.Y*d.Y, Y: 2 * d.X * d.Y})
		}
	}
	if r2.Norm(squares) < 0.01 {
		return 0
	}
	return math.Atan2(squares.Y, squares.X) / 2
}

// setLayout turns and scales the points, and makes them the part's layout.
func (p *part) setLayout(at []r2.Vec, turn, unit float64) {
	placed := make([]r2.Vec, len(at))
	var bounds r2.Box
	for i, node := range p.input.Nodes {
		placed[i] = r2.Scale(unit, r2.Rotate(r2.Sub(at[i], at[0]), turn, r2.Vec{}))
		half := r2.Vec{X: node.Width / 2, Y: node.Height / 2}
		bounds = bounds.Union(r2.Box{Min: r2.Sub(placed[i], half), Max: r2.Add(placed[i], half)})
	}
	p.layout = dagro.LayoutOutput{Width: bounds.Size().X, Height: bounds.Size().Y}
	for _, point := range placed {
		p.layout.Nodes = append(p.layout.Nodes, dagro.NodeLayout{X: point.X - bounds.Min.X, Y: point.Y - bounds.Min.Y})
	}
	for _, e := range p.edges {
		a, b := p.layout.Nodes[e.From], p.layout.Nodes[e.To]
		route := []dagro.Point{{X: a.X, Y: a.Y}, {X: (a.X + b.X) / 2, Y: (a.Y + b.Y) / 2}, {X: b.X, Y: b.Y}}
		p.layout.Edges = append(p.layout.Edges, dagro.EdgeLayout{Points: route})
	}
}

// isClear reports whether the nodes stand apart, and each edge has its middle in the open and passes behind no node.
func (p *part) isClear() bool {
	var area draw.Canvas
	for i := range p.names {
		a := p.box(area, i)
		for j := range i {
			b := p.box(area, j)
			if max(a.Min.X-b.Max.X, b.Min.X-a.Max.X, a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y) < nodeGap {
				return false
			}
		}
	}
	for i, e := range p.edges {
		route := p.placeAll(area, p.layout.Edges[i].Points)
		if p.covers(e.From, route[1]) || p.covers(e.To, route[1]) || p.passesBehindNode(area, e, route) {
			return false
		}
	}
	return true
}

func (p *part) covers(node int, point vg.Point) bool {
	box := draw.Canvas{Rectangle: p.box(draw.Canvas{}, node)}
	return box.Contains(point)
}
