package figure

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/d2lang/dagro"
	"gonum.org/v1/plot/vg"

	"litreport/internal/result"
)

const (
	nodeHeight  = 30
	nodeRadius  = nodeHeight / 2
	arrowLength = 8
	loopSize    = 18
	partGap     = 18
	// leastZoom is how far a page may shrink a graph before it has to scroll.
	leastZoom = 0.7
)

// A part is a connected component of a graph, laid out by itself. Its y runs downwards.
type part struct {
	tight     bool // the graph is large: nodes stand close, and ranks leave room for many edges
	names     []string
	edges     []result.Edge
	input     dagro.LayoutInput
	layout    dagro.LayoutOutput
	direction string
	corner    vg.Point
}

// drawGraph lays out each component, and sets them in rows like words.
func drawGraph(c *canvas, g *result.Graph, width vg.Length) error {
	parts := components(g)
	var size, at vg.Point
	for _, p := range parts {
		if err := p.arrange(float64(width - 2*border)); err != nil {
			return fmt.Errorf("laying out the graph: %w", err)
		}
		if at.X > 0 && at.X+vg.Length(p.layout.Width) > max(width-2*border, size.X) {
			at = vg.Point{Y: size.Y + partGap}
		}
		p.corner = at.Add(vg.Point{X: border, Y: border})
		size = vg.Point{X: max(size.X, at.X+vg.Length(p.layout.Width)), Y: max(size.Y, at.Y+vg.Length(p.layout.Height))}
		at.X += vg.Length(p.layout.Width) + partGap
	}
	area := c.open(size.X+2*border, size.Y+2*border)
	if least := leastZoom * c.size.X; least > min(width, narrowWidth*pixelsPerInch) {
		c.minWidth = least
	}
	for _, p := range parts {
		p.draw(area)
	}
	return nil
}

// components splits a graph into its connected parts, the largest first.
func components(g *result.Graph) []*part {
	group := make([]int, len(g.Nodes))
	for i := range group {
		group[i] = i
	}
	for _, e := range g.Edges {
		keep, drop := min(group[e.From], group[e.To]), max(group[e.From], group[e.To])
		for i := range group {
			if group[i] == drop {
				group[i] = keep
			}
		}
	}
	var parts []*part
	partOf, index := make([]*part, len(g.Nodes)), make([]int, len(g.Nodes))
	for i, name := range g.Nodes {
		if group[i] == i {
			partOf[i] = &part{tight: len(g.Nodes) > 25}
			parts = append(parts, partOf[i])
		}
		p := partOf[group[i]]
		index[i], p.names = len(p.names), append(p.names, wrap(name, labelText, 150, 3))
	}
	for _, e := range g.Edges {
		p := partOf[group[e.From]]
		p.edges = append(p.edges, result.Edge{From: index[e.From], To: index[e.To], Directed: e.Directed, Label: wrap(e.Label, tickText, 110, 2)})
	}
	slices.SortStableFunc(parts, func(a, b *part) int { return len(b.names) - len(a.names) })
	return parts
}

// arrange spreads the part out if it can. Otherwise it sets it in ranks: from left to right if that fits the width, or else in the
// narrower direction.
func (p *part) arrange(width float64) error {
	p.input = dagro.DefaultLayoutInput()
	p.input.NodeSep, p.input.EdgeSep, p.input.RankSep = 22, 14, 42
	if p.tight {
		p.input.NodeSep, p.input.EdgeSep, p.input.RankSep = 8, 5, 70
	}
	for i, name := range p.names {
		height := max(nodeHeight, float64(labelText.Height(name))+10)
		width := max(nodeHeight, math.Ceil(float64(labelText.Width(name)))+18)
		p.input.Nodes = append(p.input.Nodes, dagro.LayoutNode{ID: "n" + strconv.Itoa(i), Parent: -1, Width: width, Height: height})
	}
	for i, e := range p.edges {
		edge := dagro.NewLayoutEdge(e.From, e.To)
		edge.Name, edge.HasName = strconv.Itoa(i), true
		if e.Label != "" {
			edge.Width, edge.Height, edge.LabelPos = math.Ceil(float64(tickText.Width(e.Label)))+6, math.Ceil(float64(tickText.Height(e.Label))), "c"
		}
		if e.From == e.To { // the layout makes room only for a loop's label
			edge.Width, edge.Height, edge.LabelPos = max(edge.Width, loopSize), max(edge.Height, loopSize), "c"
		}
		p.input.Edges = append(p.input.Edges, edge)
	}
	if p.spread(width) {
		return nil
	}
	for i, direction := range []string{"LR", "TB"} {
		var layout dagro.LayoutOutput
		p.input.RankDir = direction
		if err := dagro.LayoutTyped(&p.input, &layout); err != nil {
			return err
		}
		if i == 0 || layout.Width < p.layout.Width {
			p.layout, p.direction = layout, direction
		}
		if p.layout.Width <= width {
			break
		}
	}
	return nil
}
