package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"litreport/internal/result"
	"litreport/internal/weave/numfmt"
)

const (
	shades         = 63 // odd, so that zero has the middle one
	colourBarWidth = 12
	colourBarGap   = 10
	// seam is how far a cell reaches over its neighbours, lest the page show between them.
	seam = 0.5
)

// Both ramps are ordered by lightness, and keep their order for colour-blind readers.
var (
	sequential = []uint32{0x440154, 0x414487, 0x2a788e, 0x22a884, 0x7ad151, 0xfde725} // samples of viridis
	diverging  = []uint32{0x0b4f8a, 0x5fa3d0, 0xf4f3f1, 0xe8935a, 0x9c3600}
)

// A heatScale colours the values of a panel's heat maps. Values of both signs diverge from zero.
type heatScale struct {
	scale
	ramp []uint32
}

func hasHeatMap(p result.Panel) bool {
	return slices.ContainsFunc(p.Layers, func(l result.Layer) bool { return l.Mark == result.HeatMap })
}

func newHeatScale(p result.Panel) *heatScale {
	if !hasHeatMap(p) {
		return nil
	}
	axis := result.Axis{Limits: p.ZLimits}
	var values []result.Floats
	for _, l := range p.Layers {
		if l.Mark == result.HeatMap {
			axis.Label, values = l.Name, append(values, l.Z)
		}
	}
	h := &heatScale{newScale(axis, axis.Range(values...)), sequential}
	if size := max(-h.low, h.high); min(-h.low, h.high) > 1e-9*size {
		h.low, h.high, h.ramp = -size, size, diverging
	}
	h.whole = allWhole(values)
	h.widen()
	return h
}

// shade returns the number of v's colour, or -1 if it has none.
func (h *heatScale) shade(v float64) int {
	if !h.Shows(v) {
		return -1
	}
	return min(max(int(h.at(v)*shades+nudge), 0), shades-1)
}

func (h *heatScale) colour(shade int) paint {
	at := float64(shade*(len(h.ramp)-1)) / (shades - 1)
	i := min(int(at), len(h.ramp)-2)
	from, to := rgb(h.ramp[i], ""), rgb(h.ramp[i+1], "")
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (at-float64(i))*(float64(b)-float64(a)) + nudge) }
	from.R, from.G, from.B = mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B)
	return from
}

func (h *heatScale) barTicks() []plot.Tick { return h.ticks(4) }

// barRoom returns the width that the colour bar takes, with its labels.
func (h *heatScale) barRoom() vg.Length {
	room := colourBarGap + colourBarWidth + 4 + widest(h.barTicks())
	if h.Label != "" {
		room += 4 + lineHeight*largeText
	}
	return room
}

// drawBar draws the colour bar to the right of the data's area.
func (h *heatScale) drawBar(area draw.Canvas) {
	left := area.Max.X + colourBarGap
	for shade := range shades {
		area.SetColor(h.colour(shade))
		area.Fill(vg.Rectangle{
			Min: vg.Point{X: left, Y: area.Y(float64(shade) / shades)},
			Max: vg.Point{X: left + colourBarWidth, Y: min(area.Y(float64(shade+2)/shades), area.Max.Y)},
		}.Path())
	}
	style := aligned(tickText, draw.XLeft, draw.YCenter)
	style.Color = ink.faded(0.8)
	for _, tick := range h.barTicks() {
		area.FillText(style, vg.Point{X: left + colourBarWidth + 4, Y: min(area.Y(tick.Value), area.Max.Y-3)}, tick.Label)
	}
	style = aligned(labelText, draw.XCenter, draw.YBottom)
	style.Rotation = math.Pi / 2
	area.FillText(style, vg.Point{X: area.Max.X + h.barRoom(), Y: area.Center().Y}, wrap(h.Label, style, area.Size().Y, 1))
}

// drawHeatMap draws one path for each shade, in which neighbours of a row are one box.
func (d pen) drawHeatMap(h *heatScale) {
	xs, ys := cellEdges(d.x.transformAll(d.X)), cellEdges(d.y.transformAll(d.Y))
	// A log axis leaves out the first columns or rows, those that are not positive.
	columns := len(d.X)
	skipX, skipY := columns+1-len(xs), len(d.Y)+1-len(ys)
	value := func(row, column int) float64 { return d.Z[(row+skipY)*columns+column+skipX] }
	cell := func(row, from, to int) vg.Rectangle {
		edge := func(s scale, t float64) float64 { return min(max(s.fraction(t), 0), 1) }
		bottom, top := edge(d.y, ys[row]), edge(d.y, ys[row+1])
		return vg.Rectangle{Min: d.point(edge(d.x, xs[from]), min(bottom, top)), Max: d.point(edge(d.x, xs[to]), max(bottom, top))}
	}
	var paths [shades]vg.Path
	for row := range len(ys) - 1 {
		for from, to := 0, 1; to < len(xs); to++ {
			shade := h.shade(value(row, from))
			if to < len(xs)-1 && h.shade(value(row, to)) == shade {
				continue
			}
			if box := cell(row, from, to); shade >= 0 && box.Size().X > 0 && box.Size().Y > 0 {
				overlap := vg.Point{X: seam, Y: seam}
				paths[shade] = append(paths[shade], vg.Rectangle{Min: box.Min.Sub(overlap), Max: box.Max.Add(overlap)}.Path()...)
			}
			from = to
		}
	}
	for shade, path := range paths {
		d.area.SetColor(h.colour(shade))
		d.area.Fill(path)
	}
	if len(d.x.Categories) > 0 && len(d.y.Categories) > 0 && len(d.Z) <= 400 {
		d.labelCells(h, func(i int) vg.Rectangle { return cell(i/columns, i%columns, i%columns+1) })
	}
}

// labelCells writes each cell's value into it, if all of them fit.
func (d pen) labelCells(h *heatScale, cell func(int) vg.Rectangle) {
	places := 2 - int(math.Floor(math.Log10(3*max(math.Abs(h.low), math.Abs(h.high)))+nudge))
	if h.whole {
		places = 0
	}
	labels := make([]string, len(d.Z))
	for i, v := range d.Z {
		if labels[i] = numfmt.Default(v); places <= 6 && h.Shows(v) {
			labels[i] = decimal(v*(1+flat), places, false)
		}
		if room := cell(i).Size(); tickText.Width(labels[i])+4 > room.X || room.Y < categoryRoom {
			return
		}
	}
	for i, label := range labels {
		if shade := h.shade(d.Z[i]); shade >= 0 {
			style, box, behind := tickText, cell(i), h.colour(shade)
			style.Color = rgb(0xffffff, "")
			if 299*int(behind.R)+587*int(behind.G)+114*int(behind.B) > 125_000 {
				style.Color = rgb(0, "")
			}
			d.area.FillText(style, centre(box), label)
		}
	}
}
