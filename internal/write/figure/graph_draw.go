package figure

import (
	"math"
	"slices"

	"github.com/d2lang/dagro"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"litreport/internal/result"
)

func (p *part) place(area draw.Canvas, x, y float64) vg.Point {
	return vg.Point{X: p.corner.X + vg.Length(x), Y: area.Max.Y - p.corner.Y - vg.Length(y)}
}

func (p *part) box(area draw.Canvas, node int) vg.Rectangle {
	centre := p.place(area, p.layout.Nodes[node].X, p.layout.Nodes[node].Y)
	half := vg.Point{X: vg.Length(p.input.Nodes[node].Width / 2), Y: vg.Length(p.input.Nodes[node].Height / 2)}
	return vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}
}

func (p *part) draw(area draw.Canvas) {
	var curves, arrows, nodes vg.Path
	for i, e := range p.edges {
		route := p.route(area, i)
		if e.Directed {
			arrows = append(arrows, arrowhead(route)...)
		}
		curves = append(curves, smooth(route)...)
	}
	for i := range p.names {
		nodes = append(nodes, rounded(p.box(area, i), nodeRadius)...)
	}
	area.SetLineStyle(draw.LineStyle{Color: ink.faded(0.6), Width: 1.2})
	area.Stroke(curves)
	area.SetColor(ink.faded(0.8))
	area.Fill(arrows)
	for _, colour := range []paint{paper, palette[0].faded(0.12)} {
		area.SetColor(colour)
		area.Fill(nodes)
	}
	area.SetLineStyle(draw.LineStyle{Color: palette[0], Width: 1.3})
	area.Stroke(nodes)
	for i, name := range p.names {
		area.FillText(labelText, centre(p.box(area, i)), name)
	}
	for i, e := range p.edges {
		if e.Label != "" {
			at := p.place(area, p.layout.Edges[i].X, p.layout.Edges[i].Y)
			area.SetColor(paper)
			area.Fill(tickText.Rectangle(e.Label).Add(at).Path())
			area.FillText(tickText, at, e.Label)
		}
	}
}

// route returns the corners of an edge, from the outline of one node to that of the other.
func (p *part) route(area draw.Canvas, edge int) []vg.Point {
	e, points := p.edges[edge], p.layout.Edges[edge].Points
	from, to := p.box(area, e.From), p.box(area, e.To)
	through := func(corners []vg.Point) []vg.Point {
		return slices.Concat([]vg.Point{onOutline(from, corners[0])}, corners, []vg.Point{onOutline(to, corners[len(corners)-1])})
	}
	if e.From == e.To {
		return through(p.loop(from))
	}
	direct := through(p.placeAll(area, points[1:len(points)-1]))
	if !p.tight && !p.passesBehindNode(area, e, direct) {
		return direct
	}
	return through(p.placeAll(area, p.lanes(edge)))
}

func (p *part) placeAll(area draw.Canvas, points []dagro.Point) []vg.Point {
	placed := make([]vg.Point, len(points))
	for i, point := range points {
		placed[i] = p.place(area, point.X, point.Y)
	}
	return placed
}

func (p *part) passesBehindNode(area draw.Canvas, e result.Edge, route []vg.Point) bool {
	for node := range p.names {
		box := draw.Canvas{Rectangle: p.box(area, node)}
		if node != e.From && node != e.To && len(box.ClipLinesXY(route)) > 0 {
			return true
		}
	}
	return false
}

// lanes returns corners that take an edge straight through each rank of nodes, and let it turn only between ranks.
// The layout's own route, whose points lie alternately in a rank and between two, may cut behind other nodes.
func (p *part) lanes(edge int) []dagro.Point {
	e, stops := p.edges[edge], slices.Clone(p.layout.Edges[edge].Points)
	from, to := p.layout.Nodes[e.From], p.layout.Nodes[e.To]
	stops[0], stops[len(stops)-1] = dagro.Point{X: from.X, Y: from.Y}, dagro.Point{X: to.X, Y: to.Y}
	if !e.Directed { // keep clear of the arrowheads of other edges
		aside := map[string]dagro.Point{"LR": {Y: 10}, "TB": {X: 10}}[p.direction]
		for _, end := range []*dagro.Point{&stops[0], &stops[len(stops)-1]} {
			end.X, end.Y = end.X+aside.X, end.Y+aside.Y
		}
	}
	var corners []dagro.Point
	for i := 0; i+2 < len(stops); i += 2 {
		corners = append(corners, p.gate(stops[i], stops[i+2]))
		if between, label := stops[i+1], p.layout.Edges[edge]; e.Label != "" && between.X == label.X && between.Y == label.Y {
			corners = append(corners, between)
		}
		corners = append(corners, p.gate(stops[i+2], stops[i]))
	}
	return corners
}

// gate returns the point at which an edge, on its way from stop to next, is clear of the rank that stop is in.
func (p *part) gate(stop, next dagro.Point) dagro.Point {
	const clearance = arrowLength + 5
	var depth dagro.Point
	for i, node := range p.layout.Nodes {
		if node.X == stop.X {
			depth.X = max(depth.X, p.input.Nodes[i].Width/2)
		}
		if node.Y == stop.Y {
			depth.Y = max(depth.Y, p.input.Nodes[i].Height/2)
		}
	}
	if p.direction == "LR" {
		return dagro.Point{X: stop.X + math.Copysign(depth.X+clearance, next.X-stop.X), Y: stop.Y}
	}
	return dagro.Point{X: stop.X, Y: stop.Y + math.Copysign(depth.Y+clearance, next.Y-stop.Y)}
}

// loop returns the corners of an edge from a node to itself, on the side where the layout leaves room for it.
func (p *part) loop(box vg.Rectangle) []vg.Point {
	middle := centre(box)
	if p.direction == "LR" {
		return []vg.Point{{X: middle.X - 17, Y: box.Min.Y - loopSize}, {X: middle.X + 17, Y: box.Min.Y - loopSize}}
	}
	return []vg.Point{{X: box.Max.X + loopSize, Y: middle.Y + 17}, {X: box.Max.X + loopSize, Y: middle.Y - 17}}
}

func centre(box vg.Rectangle) vg.Point { return box.Min.Add(box.Max).Scale(0.5) }

// onOutline finds, by bisection, where the line from a node's centre to a point outside leaves its rounded box.
func onOutline(box vg.Rectangle, outside vg.Point) vg.Point {
	middle, inside := centre(box), centre(box)
	for range 16 {
		half := inside.Add(outside).Scale(0.5)
		dx := math.Abs(float64(half.X-middle.X)) - float64(box.Size().X/2-nodeRadius)
		dy := math.Abs(float64(half.Y-middle.Y)) - float64(box.Size().Y/2-nodeRadius)
		if math.Hypot(max(dx, 0), max(dy, 0)) < nodeRadius+1+nudge {
			inside = half
		} else {
			outside = half
		}
	}
	return inside
}

// arrowhead returns the head at the end of a route, and shortens the route to make way for it.
func arrowhead(route []vg.Point) vg.Path {
	tip := route[len(route)-1]
	back := route[len(route)-2].Sub(tip)
	back = back.Scale(arrowLength / length(back))
	side := vg.Point{X: -back.Y, Y: back.X}.Scale(0.42)
	route[len(route)-1] = tip.Add(back)
	var head vg.Path
	head.Move(tip)
	head.Line(tip.Add(back).Add(side))
	head.Line(tip.Add(back).Sub(side))
	head.Close()
	return head
}

// smooth rounds the corners of a route.
func smooth(route []vg.Point) vg.Path {
	const reach = 30 // of a corner's curve
	towards := func(from, to vg.Point, share vg.Length) vg.Point {
		way := to.Sub(from)
		return from.Add(way.Scale(min(share, reach/length(way))))
	}
	var path vg.Path
	path.Move(route[0])
	for i := 1; i < len(route)-1; i++ {
		before, after := vg.Length(0.5), vg.Length(0.5)
		if i == 1 {
			before = 1
		}
		if i == len(route)-2 {
			after = 1
		}
		path.Line(towards(route[i], route[i-1], before))
		path.QuadTo(route[i], towards(route[i], route[i+1], after))
	}
	path.Line(route[len(route)-1])
	return path
}

func length(p vg.Point) vg.Length { return vg.Length(max(math.Hypot(float64(p.X), float64(p.Y)), 0.1)) }

// rounded returns the outline of a box whose corners are quarter circles, each made of two parabolas.
func rounded(box vg.Rectangle, radius vg.Length) vg.Path {
	const tangent, diagonal = math.Sqrt2 - 1, math.Sqrt2 / 2
	var path vg.Path
	path.Move(vg.Point{X: box.Max.X, Y: box.Min.Y + radius})
	from := vg.Point{X: radius}
	for _, corner := range []vg.Point{box.Max, {X: box.Min.X, Y: box.Max.Y}, box.Min, {X: box.Max.X, Y: box.Min.Y}} {
		to := vg.Point{X: -from.Y, Y: from.X}
		pivot := corner.Sub(from).Sub(to)
		path.Line(pivot.Add(from))
		path.QuadTo(pivot.Add(from).Add(to.Scale(tangent)), pivot.Add(from.Add(to).Scale(diagonal)))
		path.QuadTo(pivot.Add(to).Add(from.Scale(tangent)), pivot.Add(to))
		from = to
	}
	path.Close()
	return path
}
