package figure

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"litreport/internal/result"
)

// A panel is one gonum plot, whose axes run from 0 to 1, and the plot.Plotter that fills it.
type panel struct {
	plot           *plot.Plot
	x, y           scale
	xTicks, yTicks []plot.Tick
	series         []series
	heat           *heatScale // nil without a heat map
	equalAspect    bool
}

func newPanel(source result.Panel, all []series, size vg.Point, titled bool) *panel {
	p := &panel{plot: plot.New(), series: all, heat: newHeatScale(source), equalAspect: source.EqualAspect}
	p.x, p.y = scales(source)
	size.X -= p.rightRoom()
	if p.equalAspect && p.heat == nil {
		width, height := float64(size.X-axisRoom), float64(size.Y-axisRoom)
		unit := max(p.x.span()/width, p.y.span()/height)
		p.x.spread(unit * width)
		p.y.spread(unit * height)
	}
	p.plot.BackgroundColor = nil
	p.plot.Add(p)
	if titled {
		p.plot.Title.Text = wrap(source.Title, titleText, size.X, 2) + " "
		p.plot.Title.TextStyle, p.plot.Title.Padding = aligned(titleText, draw.XCenter, draw.YTop), 5
	}

	yText := aligned(tickText, draw.XRight, draw.YCenter)
	p.yTicks = p.y.ticks(max(4, int((size.Y-axisRoom)/48)))
	if len(p.y.Categories) > 0 {
		p.yTicks = shortened(p.y.ticks(max(1, int((size.Y-axisRoom)/(categoryRoom-3)))), 0.38*size.X, 1)
	}
	setAxis(&p.plot.Y, "", p.yTicks, yText)
	p.plot.Y.Width, p.plot.Y.Tick.Length, p.plot.Y.Padding = 0, 0, 3

	length := size.X - axisRoom/2 - widest(p.yTicks) - 10
	xText := aligned(tickText, draw.XCenter, draw.YTop)
	if len(p.x.Categories) > 0 {
		p.xTicks, xText = categoryTicks(p.x, length)
	} else {
		p.xTicks = spacedTicks(p.x, length)
	}
	setAxis(&p.plot.X, wrap(p.x.Label, labelText, length, 2), p.xTicks, xText)
	// Only now is the height known that the vertical axis's label has.
	data := p.plot.DataCanvas(draw.Canvas{Rectangle: vg.Rectangle{Max: size}})
	p.plot.Y.Label.Text = wrap(p.y.Label, labelText, data.Size().Y+10, 2)
	return p
}

// fit trims a tile so that, under equal aspect, the sides of the data are exactly as the spans of the axes.
func (p *panel) fit(tile draw.Canvas) draw.Canvas {
	if !p.equalAspect {
		return tile
	}
	data, ratio := p.plot.DataCanvas(tile), vg.Length(p.x.span()/p.y.span())
	size := data.Size()
	spareX, spareY := max(0, size.X-size.Y*ratio)/2, max(0, size.Y-size.X/ratio)/2
	if math.IsNaN(float64(spareX + spareY)) {
		return tile
	}
	return draw.Crop(tile, spareX, -spareX, spareY, -spareY)
}

func setAxis(axis *plot.Axis, label string, ticks []plot.Tick, style draw.TextStyle) {
	line := draw.LineStyle{Color: ink.faded(0.5), Width: 1}
	axis.Min, axis.Max, axis.Padding, axis.LineStyle = 0, 1, 0, line
	axis.Label.Text, axis.Label.TextStyle, axis.Label.Padding = label, aligned(labelText, draw.XCenter, draw.YBottom), 5
	style.Color = ink.faded(0.8)
	axis.Tick.Marker, axis.Tick.Label, axis.Tick.LineStyle, axis.Tick.Length = plot.ConstantTicks(ticks), style, line, 4
}

// spacedTicks returns as many ticks as read easily along a horizontal axis.
func spacedTicks(s scale, length vg.Length) []plot.Tick {
	var ticks []plot.Tick
	for wanted := max(4, int(length/70)); wanted > 1; wanted-- {
		if fewer := s.ticks(wanted); len(fewer) > 1 || ticks == nil {
			ticks = fewer
		}
		if !crowded(ticks, length) {
			return ticks
		}
	}
	for len(ticks) > 2 && crowded(ticks, length) {
		var alternate []plot.Tick
		for pair := range slices.Chunk(ticks, 2) {
			alternate = append(alternate, pair[0])
		}
		ticks = alternate
	}
	if crowded(ticks, length) {
		return ticks[:1]
	}
	return ticks
}

func crowded(ticks []plot.Tick, length vg.Length) bool {
	for i := 1; i < len(ticks); i++ {
		needed := (tickText.Width(ticks[i-1].Label)+tickText.Width(ticks[i].Label))/2 + 8
		if vg.Length(ticks[i].Value-ticks[i-1].Value)*length < needed {
			return true
		}
	}
	return false
}

// categoryTicks sets names level along a horizontal axis if their words fit, and otherwise slants them.
func categoryTicks(s scale, length vg.Length) ([]plot.Tick, draw.TextStyle) {
	room := length/vg.Length(max(1, len(s.Categories))) - 5
	whole := func(name string) bool {
		lines := wrap(name, tickText, room, 2)
		return !strings.HasSuffix(lines, "…") && (len(strings.Fields(lines)) == len(strings.Fields(name)) || strings.ContainsFunc(name, isWide))
	}
	if room > 0 && !slices.ContainsFunc(s.Categories, func(name string) bool { return !whole(name) }) {
		return shortened(s.ticks(max(2, len(s.Categories))), room, 2), aligned(tickText, draw.XCenter, draw.YTop)
	}
	slanted := aligned(tickText, draw.XRight, draw.YTop)
	slanted.Rotation, slanted.YAlign = math.Pi/4, -0.75
	return shortened(s.ticks(max(2, int(length/categoryRoom))), min(110, length/2), 1), slanted
}

func shortened(ticks []plot.Tick, room vg.Length, lines int) []plot.Tick {
	for i := range ticks {
		ticks[i].Label = wrap(ticks[i].Label, tickText, room, lines)
	}
	return ticks
}

func widest(ticks []plot.Tick) (width vg.Length) {
	for _, tick := range ticks {
		width = max(width, tickText.Width(tick.Label))
	}
	return width
}

func (p *panel) rightRoom() vg.Length {
	if p.heat == nil {
		return 0
	}
	return p.heat.barRoom()
}

// GlyphBoxes keeps the same room above every panel's data, whether or not a label needs it, and keeps
// the first label of the horizontal axis from sticking out on the left.
func (p *panel) GlyphBoxes(axes *plot.Plot) []plot.GlyphBox {
	boxes := []plot.GlyphBox{{Y: 1, Rectangle: vg.Rectangle{Max: vg.Point{Y: lineHeight * smallText / 2}}}}
	if len(p.xTicks) > 0 && (p.xTicks[0].Value < 0.3 || axes.X.Tick.Label.Rotation != 0) {
		overhang := axes.X.Tick.Label.Rectangle(p.xTicks[0].Label).Min.X + widest(p.yTicks)
		boxes = append(boxes, plot.GlyphBox{X: p.xTicks[0].Value, Rectangle: vg.Rectangle{Min: vg.Point{X: overhang}}})
	}
	return boxes
}

// Plot draws the grid and the layers.
func (p *panel) Plot(area draw.Canvas, _ *plot.Plot) {
	rule := draw.LineStyle{Color: grid, Width: 1}
	if len(p.x.Categories) == 0 && p.heat == nil {
		for _, tick := range p.xTicks {
			area.StrokeLine2(rule, area.X(tick.Value), area.Min.Y, area.X(tick.Value), area.Max.Y)
		}
	}
	if len(p.y.Categories) == 0 && p.heat == nil {
		for _, tick := range p.yTicks {
			area.StrokeLine2(rule, area.Min.X, area.Y(tick.Value), area.Max.X, area.Y(tick.Value))
		}
	}
	// Areas go first, so that none hides a line or a point.
	for _, areas := range []bool{true, false} {
		for _, s := range p.series {
			if isArea(s.Mark) == areas {
				p.drawSeries(area, s)
			}
		}
	}
	if p.heat != nil {
		p.heat.drawBar(area)
	}
}
