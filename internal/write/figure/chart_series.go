package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"litreport/internal/result"
	"litreport/internal/weave/numfmt"
)

// datum returns v as ECharts takes it: nil if it has no place, and otherwise rounded far below what any zoom shows,
// so that its last bits do not reach the page.
func (s scale) datum(v float64) any {
	if !s.Shows(v) {
		return nil
	}
	if s.Dates && v > firstDate && v < lastDate {
		return math.Round(1000 * v)
	}
	text := strconv.FormatFloat(v, 'e', 6, 64)
	if !s.Log {
		places := 6 - int(math.Floor(math.Log10(s.high/2-s.low/2)+nudge))
		text = strconv.FormatFloat(v+nudge*math.Pow10(-places), 'f', max(places, 2), 64)
		if places < -4 {
			text = strconv.FormatFloat(v, 'e', 11, 64)
		}
	}
	if rounded, err := strconv.ParseFloat(text, 64); err == nil {
		v = rounded
	}
	return v
}

// A chartSeries may have a tooltip of its own, for which go-echarts has no field.
type chartSeries struct {
	charts.SingleSeries
	Tooltip *opts.Tooltip `json:"tooltip,omitempty"`
}

// A trace collects the data of one ECharts series.
type trace struct {
	x, y       scale
	horizontal bool
	data       [][2]any
}

func (t *trace) add(x, y float64) {
	point := [2]any{t.x.datum(x), t.y.datum(y)}
	if t.horizontal {
		point[0], point[1] = point[1], point[0]
	}
	t.data = append(t.data, point)
}

// addFloored is add for the end of an interval: see scale.floor.
func (t *trace) addFloored(x, y float64) {
	if t.y.Log && y <= 0 {
		y = t.y.value(t.y.low)
	}
	t.add(x, y)
}

func (t *trace) lift() { t.add(math.NaN(), math.NaN()) }

// take returns the data so far, and starts afresh.
func (t *trace) take() [][2]any {
	data := append([][2]any{}, t.data...)
	t.data = nil
	return data
}

func (c *chart) addSeries(index int, s series, x, y scale) {
	t := &trace{x: x, y: y, horizontal: s.Horizontal}
	if s.Horizontal {
		t.x, t.y = y, x
	}
	colour := s.paint.css(true)
	base := charts.SingleSeries{
		Name: s.Name, Type: "line", XAxisIndex: index, YAxisIndex: index, Symbol: "none",
		ItemStyle: &opts.ItemStyle{Color: colour},
		LineStyle: &opts.LineStyle{Color: colour, Width: ruleWidth, Type: chartDashes(s), Opacity: opts.Float(float32(s.paint.opacity))},
	}
	if outline := t.outline(s); len(outline) > 0 {
		shape := base
		shape.Data = outline
		if s.Mark == result.Line {
			shape.LineStyle = new(*base.LineStyle)
			shape.LineStyle.Width = float32(lineWidth(len(outline)))
		}
		if isArea(s.Mark) {
			opacity := map[result.Mark]float32{result.Band: bandOpacity, result.Histogram: histogramOpacity}[s.Mark]
			shape.AreaStyle = &opts.AreaStyle{Color: colour, Origin: "start", Opacity: opts.Float(opacity)}
			shape.LineStyle = &opts.LineStyle{Opacity: opts.Float(0)}
		}
		c.series = append(c.series, chartSeries{shape, &opts.Tooltip{Show: opts.Bool(false), Trigger: "none"}})
	}
	for _, values := range t.readings(s) {
		read := base
		read.Data, read.Symbol = values, s.glyph.name
		switch s.Mark {
		case result.Line:
			read.ShowSymbol = opts.Bool(len(values) == 1)
			read.LineStyle.Width = float32(lineWidth(len(values)))
		case result.Bars:
			read.Type = "bar"
			if s.slots == 1 {
				read.BarGap = "-100%"
			}
		case result.Points, result.ErrorBars:
			read.Type, read.SymbolSize, read.Large = "scatter", 2*pointRadius(len(values)), opts.Bool(true)
		default: // seen only under the pointer
			read.ShowSymbol, read.LineStyle = opts.Bool(false), &opts.LineStyle{Opacity: opts.Float(0)}
		}
		c.series = append(c.series, chartSeries{SingleSeries: read})
	}
}

// outline returns the line that draws a mark for which ECharts has no series.
func (t *trace) outline(s series) [][2]any {
	switch s.Mark {
	case result.Line: // its readings stop short of the frame
		if slices.ContainsFunc(s.X, t.x.stopsAt) || slices.ContainsFunc(s.Y, t.y.stopsAt) {
			for i, x := range s.X {
				t.add(x, s.Y[i])
			}
		}
	case result.Histogram:
		for i, y := range s.Y {
			t.addFloored(s.X[i], y)
			t.addFloored(s.X[i+1], y)
		}
	case result.Band: // there and back again: what is filled below the way back cancels
		for _, run := range runs(len(s.X), func(i int) bool { return math.IsNaN(t.x.at(s.X[i]) + t.y.floor(s.Low[i]) + t.y.floor(s.High[i])) }) {
			for i := run[0]; i < run[1]; i++ {
				t.addFloored(s.X[i], s.High[i])
			}
			for i := run[1] - 1; i >= run[0]; i-- {
				t.addFloored(s.X[i], s.Low[i])
			}
			t.lift()
		}
	case result.ErrorBars:
		for i, x := range s.X {
			t.addFloored(x, s.Low[i])
			t.addFloored(x, s.High[i])
			t.lift()
		}
	case result.HLine:
		from, to := t.x.ends()
		for _, y := range s.Y {
			t.add(from, y)
			t.add(to, y)
			t.lift()
		}
	case result.VLine:
		from, to := t.y.ends()
		for _, x := range s.X {
			t.add(x, from)
			t.add(x, to)
			t.lift()
		}
	}
	return t.take()
}

// ends returns the first and the last value that ECharts can place on the axis.
func (s scale) ends() (first, last float64) {
	if n := len(s.Categories); n > 0 {
		return 0, float64(n - 1)
	}
	return s.value(s.low), s.value(s.high)
}

// readings returns the sets of points that a tooltip tells of.
func (t *trace) readings(s series) (sets [][][2]any) {
	xs, columns := s.X, []result.Floats{s.Y}
	switch {
	case isRule(s.Layer):
		return nil
	case s.Mark == result.Band:
		columns = []result.Floats{s.High, s.Low}
	case s.Mark == result.Histogram:
		xs = cellEdges(s.X)[1:len(s.X)] // the middles of the bins
	}
	for _, ys := range columns {
		for i, y := range ys {
			if s.Mark != result.Bars && s.Mark != result.Points && (t.x.stopsAt(xs[i]) || t.y.stopsAt(y)) {
				t.lift()
			} else {
				t.add(xs[i], y)
			}
		}
		sets = append(sets, t.take())
	}
	return sets
}

func chartDashes(s series) string {
	switch {
	case len(s.dashes) == 0:
		return "solid"
	case s.dashes[0] < 2 || len(s.dashes) > 4:
		return "dotted"
	}
	return "dashed"
}

// addHeatMap colours cells by their shade, since go-echarts holds a visual map's range in single precision.
func (c *chart) addHeatMap(s series, heat *heatScale) {
	cells := [][4]any{}
	for i, z := range s.Z {
		if shade := heat.shade(z); shade >= 0 {
			cells = append(cells, [4]any{i % len(s.X), i / len(s.X), heat.datum(z), shade})
		}
	}
	c.series = append(c.series, chartSeries{SingleSeries: charts.SingleSeries{
		Name: s.Name, Type: "heatmap", Data: cells, Encode: &opts.Encode{X: 0, Y: 1, Tooltip: []int{2}},
	}})
	ramp := make([]string, len(heat.ramp))
	for i, hex := range heat.ramp {
		ramp[i] = rgb(hex, "").css(true)
	}
	c.VisualMapList = append(c.VisualMapList, opts.VisualMap{
		Type: "continuous", Calculable: opts.Bool(false), Dimension: "3", Max: shades - 1, InRange: &opts.VisualMapInRange{Color: ramp},
		Text: []string{heat.name(heat.high), heat.name(heat.low)}, TextStyle: inked(smallText), Right: "0", Top: "middle",
	})
}

// namedCells turns an axis into what ECharts needs for a heat map: a category for each row or column.
func namedCells(s scale, centres []float64) scale {
	names := make([]string, len(centres))
	for i, v := range centres {
		names[i] = s.name(v)
	}
	s.Categories, s.Log, s.low, s.high = names, false, -0.5, float64(len(centres))-0.5
	return s
}

// name writes a value of the axis for a reader.
func (s scale) name(v float64) string {
	if place := v + nudge; place >= 0 && place < float64(len(s.Categories)) {
		return s.Categories[int(place)]
	}
	if s.Dates {
		return strings.TrimSuffix(moment(v).Format(time.DateTime), " 00:00:00")
	}
	rounded, _ := s.datum(v).(float64)
	return numfmt.Default(rounded)
}
