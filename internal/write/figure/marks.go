package figure

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"litreport/internal/result"
	"litreport/internal/write/figure/thin"
)

const (
	barShare   = 0.8 // of the distance between bars
	ruleWidth  = 1.2
	barOpacity = 0.9
	// Bands and histograms let what is behind them show.
	bandOpacity, histogramOpacity = 0.2, 0.45
)

func isArea(mark result.Mark) bool {
	return mark == result.Bars || mark == result.Histogram || mark == result.Band || mark == result.HeatMap
}

func lineWidth(points int) vg.Length {
	switch {
	case points > 1000:
		return 1
	case points > 250:
		return 1.5
	}
	return 1.9
}

func pointRadius(points int) vg.Length {
	switch {
	case points > 2000:
		return 1.5
	case points > 400:
		return 2
	case points > 60:
		return 2.7
	case points == 1: // it marks something
		return 4.5
	}
	return 3.4
}

// A pen draws one series. For a horizontal one, x is the vertical axis.
type pen struct {
	area draw.Canvas
	series
	x, y scale
}

func (p *panel) drawSeries(area draw.Canvas, s series) {
	d := pen{area, s, p.x, p.y}
	if s.Horizontal {
		d.x, d.y = p.y, p.x
	}
	switch s.Mark {
	case result.Line:
		d.drawLine()
	case result.Points:
		d.drawPoints()
	case result.Bars:
		d.drawBars(p.barRoom(d.x))
	case result.Histogram:
		d.drawHistogram()
	case result.Band:
		d.drawBand()
	case result.ErrorBars:
		d.drawErrorBars(p.barRoom(d.x))
	case result.HLine:
		for _, y := range s.Y {
			d.stroke(s.line(ruleWidth), d.point(0, d.y.at(y)), d.point(1, d.y.at(y)))
		}
	case result.VLine:
		for _, x := range s.X {
			d.stroke(s.line(ruleWidth), d.point(d.x.at(x), 0), d.point(d.x.at(x), 1))
		}
	case result.HeatMap:
		d.drawHeatMap(p.heat)
	}
}

// barRoom returns the width that the bars on one place share, along the transformed axis.
func (p *panel) barRoom(along scale) float64 {
	var places []float64
	for _, s := range p.series {
		if s.Mark == result.Bars {
			places = append(places, along.transformAll(s.X)...)
		}
	}
	if len(along.Categories) > 0 {
		return barShare
	}
	return barShare * spacing(places)
}

// point returns the place that two fractions of the axes name.
func (d pen) point(x, y float64) vg.Point {
	if d.Horizontal {
		x, y = y, x
	}
	return vg.Point{X: d.area.X(x), Y: d.area.Y(y)}
}

func (d pen) points() []vg.Point {
	points := make([]vg.Point, len(d.X))
	for i, x := range d.X {
		points[i] = d.point(d.x.at(x), d.y.at(d.Y[i]))
	}
	return points
}

func isGap(p vg.Point) bool { return math.IsNaN(float64(p.X + p.Y)) }

// runs returns the start and the end of each stretch of the n indices that has no gap.
func runs(n int, gap func(int) bool) (stretches [][2]int) {
	start := 0
	for i := range n + 1 {
		if i == n || gap(i) {
			if i > start {
				stretches = append(stretches, [2]int{start, i})
			}
			start = i + 1
		}
	}
	return stretches
}

// stroke draws a line through the points, clipped to the panel and broken at gaps.
func (d pen) stroke(style draw.LineStyle, points ...vg.Point) {
	for _, run := range runs(len(points), func(i int) bool { return isGap(points[i]) }) {
		d.area.StrokeLines(style, d.area.ClipLinesXY(points[run[0]:run[1]])...)
	}
}

func (d pen) fill(colour paint, corners ...vg.Point) {
	if !slices.ContainsFunc(corners, isGap) {
		d.area.FillPolygon(colour, d.area.ClipPolygonXY(corners))
	}
}

func (d pen) fillBox(colour paint, left, right, bottom, top float64) {
	d.fill(colour, d.point(left, bottom), d.point(left, top), d.point(right, top), d.point(right, bottom))
}

func (d pen) drawLine() {
	points := d.points()
	d.stroke(d.line(lineWidth(len(points))), points...)
	var lone []vg.Point // between gaps, where a line would show nothing
	for _, run := range runs(len(points), func(i int) bool { return isGap(points[i]) }) {
		if run[1]-run[0] == 1 {
			lone = append(lone, points[run[0]])
		}
	}
	drawGlyphs(d.area, d.paint, d.glyph, pointRadius(len(points)), lone...)
}

func (d pen) drawPoints() {
	points := d.points()
	drawGlyphs(d.area, d.paint.faded(0.85), d.glyph, pointRadius(len(points)), points...)
}

// drawGlyphs draws those of the points that lie inside the area, in reading order, which makes the path short.
func drawGlyphs(area draw.Canvas, colour paint, shape glyph, radius vg.Length, points ...vg.Point) {
	points = slices.DeleteFunc(points, func(p vg.Point) bool { return !area.Contains(p) })
	cloud := len(points) > thin.Dense
	if cloud { // shapes cannot be told apart, nor can fractions of a pixel
		shape = glyphs[0]
		for i, p := range points {
			points[i] = vg.Point{X: vg.Length((tenths(p.X) + 5) / 10), Y: vg.Length((tenths(p.Y) + 5) / 10)}
		}
		slices.SortFunc(points, func(a, b vg.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
	}
	var path vg.Path
	for i, p := range points {
		switch {
		case shape.corners != nil:
			path.Move(p.Add(shape.corners[0].Scale(radius)))
			for _, corner := range shape.corners[1:] {
				path.Line(p.Add(corner.Scale(radius)))
			}
			path.Close()
		case cloud && i > 0 && p.Y == points[i-1].Y && p.X-points[i-1].X <= 2*radius:
			path[len(path)-1].Pos = p // dots that touch are one stroke
		default: // a circle is a stroke of no length with round caps
			path.Move(p)
			path.Line(p)
		}
	}
	area.SetLineStyle(draw.LineStyle{Color: colour, Width: 2 * radius})
	if shape.corners == nil {
		area.Stroke(path)
	} else {
		area.Fill(path)
	}
}

// slotAt returns the two sides of the series' slot, in a room of the given width around x.
func (d pen) slotAt(x, room float64) (left, right float64) {
	start := d.x.transform(x) + room*(float64(d.slot)/float64(d.slots)-0.5)
	return d.x.fraction(start), d.x.fraction(start + room/float64(d.slots))
}

func (d pen) drawBars(room float64) {
	const thinnest = 0.002 // of the axis: about a pixel
	for i, x := range d.X {
		left, right := d.slotAt(x, room)
		if middle := (left + right) / 2; math.Abs(right-left) < thinnest {
			left, right = middle-thinnest/2, middle+thinnest/2
		}
		d.fillBox(d.paint.faded(barOpacity), left, right, d.y.floor(0), d.y.at(d.Y[i]))
	}
}

func (d pen) drawHistogram() {
	foot := d.y.floor(0)
	outline := []vg.Point{d.point(d.x.floor(d.X[0]), foot)}
	for i, y := range d.Y {
		top := d.y.floor(y)
		if math.IsNaN(top) {
			top = foot
		}
		outline = append(outline, d.point(d.x.floor(d.X[i]), top), d.point(d.x.floor(d.X[i+1]), top))
	}
	outline = append(outline, d.point(d.x.floor(d.X[len(d.Y)]), foot))
	d.fill(d.paint.faded(histogramOpacity), outline...)
	if len(d.Y) <= 80 {
		for i := 2; i+2 < len(outline); i += 2 {
			shorter := vg.Point{X: outline[i].X, Y: min(outline[i].Y, outline[i+1].Y)}
			d.stroke(draw.LineStyle{Color: paper.faded(0.6), Width: 0.8}, vg.Point{X: shorter.X, Y: outline[0].Y}, shorter)
		}
	}
	d.stroke(d.line(1), outline...)
}

func (d pen) drawBand() {
	n := len(d.X)
	lower, upper := make([]vg.Point, n), make([]vg.Point, n)
	for i, x := range d.X {
		lower[i], upper[i] = d.point(d.x.at(x), d.y.floor(d.Low[i])), d.point(d.x.at(x), d.y.floor(d.High[i]))
	}
	for _, run := range runs(n, func(i int) bool { return isGap(lower[i]) || isGap(upper[i]) }) {
		there, back := upper[run[0]:run[1]], lower[run[0]:run[1]]
		if len(there) == 1 {
			d.stroke(draw.LineStyle{Color: d.paint.faded(bandOpacity), Width: 6}, there[0], back[0])
			continue
		}
		slices.Reverse(back)
		d.fill(d.paint.faded(bandOpacity), slices.Concat(there, back)...)
	}
}

func (d pen) drawErrorBars(room float64) {
	tip := vg.Point{X: 3}
	if d.Horizontal {
		tip = vg.Point{Y: 3}
	}
	style := d.line(1.3)
	var middles []vg.Point
	for i, x := range d.X {
		left, right := d.slotAt(x, room)
		at := (left + right) / 2
		if d.slots == 1 {
			at = d.x.at(x)
		}
		low, high := d.point(at, d.y.floor(d.Low[i])), d.point(at, d.y.floor(d.High[i]))
		d.stroke(style, low, high)
		d.stroke(style, low.Sub(tip), low.Add(tip))
		d.stroke(style, high.Sub(tip), high.Add(tip))
		middles = append(middles, d.point(at, d.y.at(d.Y[i])))
	}
	if d.paint != ink { // on top of a bar, the bar shows the value
		drawGlyphs(d.area, d.paint, d.glyph, pointRadius(4*len(middles)), middles...)
	}
}
