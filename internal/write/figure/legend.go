package figure

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"litreport/internal/result"
)

const (
	legendRow    = 19
	legendRows   = 12
	swatchWidth  = 26
	swatchRoom   = swatchWidth + 6
	legendGutter = 16
)

// A legend is rows of entries above the panels, where it can cover no data.
type legend [][]entry

// An entry is a name, and a series of each mark that bears it.
type entry struct {
	text    string
	samples []series
}

func (e entry) width() vg.Length { return swatchRoom + tickText.Width(e.text) + legendGutter }

func legendEntries(dressed [][]series) []entry {
	var entries []entry
	names := roll{}
	for _, s := range slices.Concat(dressed...) {
		if s.Name == "" || s.Mark == result.HeatMap {
			continue
		}
		i := names.number(identity{name: s.Name})
		if i == len(entries) {
			entries = append(entries, entry{text: s.Name})
		}
		if !slices.ContainsFunc(entries[i].samples, func(other series) bool { return other.Mark == s.Mark }) {
			entries[i].samples = append(entries[i].samples, s)
		}
	}
	return entries
}

// newLegend fills rows of the given width. If there are too many, the last one counts the names that are left.
func newLegend(dressed [][]series, width vg.Length) legend {
	var rows legend
	var free vg.Length
	entries := legendEntries(dressed)
	for i, e := range entries {
		e.text = wrap(e.text, tickText, width-swatchRoom, 1)
		if e.width()-legendGutter > free {
			if len(rows) == legendRows {
				return append(rows, []entry{{text: fmt.Sprintf("… +%d", len(entries)-i)}})
			}
			rows, free = append(rows, nil), width
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], e)
		free -= e.width()
	}
	return rows
}

func (l legend) height() vg.Length {
	if len(l) == 0 {
		return 0
	}
	return vg.Length(len(l))*legendRow + 6
}

// draw centres the legend along the top of the area.
func (l legend) draw(area draw.Canvas) {
	var width vg.Length
	for _, row := range l {
		rowWidth := vg.Length(-legendGutter)
		for _, e := range row {
			rowWidth += e.width()
		}
		width = max(width, rowWidth)
	}
	for i, row := range l {
		at := vg.Point{X: area.Center().X - width/2, Y: area.Max.Y - (vg.Length(i)+0.5)*legendRow}
		for _, e := range row {
			for _, s := range e.samples {
				drawSwatch(area, s, at.Add(vg.Point{X: swatchWidth / 2}))
			}
			area.FillText(aligned(tickText, draw.XLeft, draw.YCenter), at.Add(vg.Point{X: swatchRoom}), e.text)
			at.X += e.width()
		}
	}
}

func drawSwatch(area draw.Canvas, s series, at vg.Point) {
	box := func(opacity float64) {
		area.SetColor(s.paint.faded(opacity))
		area.Fill(vg.Rectangle{Min: at.Sub(vg.Point{X: 10, Y: 6}), Max: at.Add(vg.Point{X: 10, Y: 6})}.Path())
	}
	switch s.Mark {
	case result.Line:
		area.StrokeLine2(s.line(lineWidth(0)), at.X-swatchWidth/2, at.Y, at.X+swatchWidth/2, at.Y)
	case result.HLine, result.VLine:
		area.StrokeLine2(s.line(ruleWidth), at.X-swatchWidth/2, at.Y, at.X+swatchWidth/2, at.Y)
	case result.ErrorBars:
		area.StrokeLine2(s.line(ruleWidth), at.X, at.Y-7, at.X, at.Y+7)
		fallthrough
	case result.Points:
		if s.paint != ink {
			drawGlyphs(area, s.paint, s.glyph, pointRadius(0), at)
		}
	case result.Bars:
		box(barOpacity)
	case result.Histogram:
		box(histogramOpacity)
	case result.Band:
		box(bandOpacity)
	}
}
