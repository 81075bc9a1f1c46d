package figure

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"litreport/internal/result"
)

// Chart returns the figure as the option of an ECharts chart, in JSON that is safe inside a script element.
// It reports false for a figure that has no interactive view: a graph, a heat map that is not alone in its figure,
// error bars that stand side by side, bars or colours that the limits cut off, and a panel of equal aspect, which zooming would distort.
//
// The option names colours as the SVG of a page does, in strings that are exactly "currentColor" or
// "var(--series-1,#0072b2)". ECharts cannot read those. So the page's script replaces each such string under a key
// that ends in "color" or "Color" by the colour that it computes to on the figure's element, gives the result to
// setOption on a chart without a theme, and does both again when the page's theme changes. It needs the full build
// of ECharts, for heat maps, and should give the chart the size of the SVG that it replaces.
func Chart(fig *result.Figure) (option []byte, ok bool) {
	if fig.Validate() != nil || fig.Graph != nil || slices.ContainsFunc(fig.Panels, func(p result.Panel) bool { return p.EqualAspect }) {
		return nil, false
	}
	if slices.ContainsFunc(fig.Panels, hasCutValues) {
		return nil, false
	}
	dressed := dress(fig.Panels)
	all := slices.Concat(dressed...)
	if slices.ContainsFunc(all, func(s series) bool {
		return s.Mark == result.HeatMap && len(all)*len(dressed) > 1 || s.Mark == result.ErrorBars && s.slots > 1
	}) {
		return nil, false
	}
	c := newChart(fig, legendEntries(dressed))
	for i, panel := range fig.Panels {
		c.addPanel(i, panel, dressed[i])
	}
	// go-echarts has no fields for these.
	fields := c.JSON()
	fields["series"], fields["title"], fields["useUTC"] = c.series, c.titles, true
	fields["textStyle"] = opts.TextStyle{Color: ink.css(true), FontFamily: fontFamily}
	fields["tooltip"] = struct {
		opts.Tooltip
		TextStyle *opts.TextStyle `json:"textStyle"`
		Confine   bool            `json:"confine"`
		Pointer   map[string]any  `json:"axisPointer,omitempty"`
	}{c.Tooltip, inked(smallText), true, pointerDigits(fig.Panels[0])}
	delete(fields, "color")
	option, err := json.Marshal(fields)
	return option, err == nil
}

// hasCutValues reports whether Crop has changed the height of a bar or the value of a cell, which a tooltip would misreport.
func hasCutValues(panel result.Panel) bool {
	x, y := scales(panel)
	return slices.ContainsFunc(panel.Layers, func(l result.Layer) bool {
		switch {
		case l.Mark == result.HeatMap:
			return slices.ContainsFunc(l.Z, newHeatScale(panel).isClamped)
		case l.Mark == result.Bars && l.Horizontal:
			return slices.ContainsFunc(l.Y, x.isClamped)
		}
		return l.Mark == result.Bars && slices.ContainsFunc(l.Y, y.isClamped)
	})
}

// pointerDigits keeps a tooltip from giving x to ten decimals, as ECharts does on a log axis.
func pointerDigits(panel result.Panel) map[string]any {
	x, _ := scales(panel)
	if !x.Log {
		return nil
	}
	places := min(max(3-int(math.Floor(x.low+nudge)), 0), 20)
	if x.whole {
		places = 0
	}
	return map[string]any{"label": map[string]int{"precision": places}}
}

type chart struct {
	*charts.Line
	series        []chartSeries
	titles        []opts.Title
	rows, columns int
	top           float64 // the legend's share of the height, in percent
}

func inked(size int) *opts.TextStyle { return &opts.TextStyle{Color: ink.css(true), FontSize: size} }

func newChart(fig *result.Figure, entries []entry) *chart {
	c := &chart{Line: charts.NewLine(), series: []chartSeries{}, titles: []opts.Title{}, columns: columnCount(fig, defaultWidth*pixelsPerInch)}
	c.rows = (len(fig.Panels) + c.columns - 1) / c.columns
	c.XAxisList, c.YAxisList = nil, nil
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i], c.top = e.text, 8/float64(min(c.rows, 2))
	}
	c.SetGlobalOptions(
		charts.WithAnimation(false),
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(len(names) > 0), Type: "scroll", Data: names, TextStyle: inked(smallText)}),
		charts.WithTooltipOpts(opts.Tooltip{Show: opts.Bool(true), Trigger: "axis", BackgroundColor: paper.css(true), BorderColor: grid.css(true)}),
	)
	return c
}

func (c *chart) addPanel(index int, panel result.Panel, all []series) {
	x, y := scales(panel)
	heat := newHeatScale(panel)
	c.addGrid(index, panel, heat != nil)
	if heat != nil {
		c.addHeatMap(all[0], heat)
		x, y = namedCells(x, all[0].X), namedCells(y, all[0].Y)
	} else {
		for _, s := range all {
			c.addSeries(index, s, x, y)
		}
	}
	horizontal, vertical := chartAxis(x, index), chartAxis(y, index)
	horizontal.NameGap, vertical.NameGap = 26, 16+int(widest(y.ticks(5)))
	c.ExtendXAxis(horizontal)
	c.ExtendYAxis(opts.YAxis{
		GridIndex: index, Type: vertical.Type, Name: vertical.Name, NameLocation: vertical.NameLocation, NameGap: vertical.NameGap,
		Data: vertical.Data, Min: vertical.Min, Max: vertical.Max, Inverse: opts.Bool(y.downwards),
		AxisLabel: vertical.AxisLabel, AxisLine: vertical.AxisLine, SplitLine: vertical.SplitLine,
	})
	c.DataZoomList = append(c.DataZoomList, opts.DataZoom{Type: "inside", XAxisIndex: index, FilterMode: "none"})
	// Points are read one by one, and looked at closely in both directions. Curves are read at a common x.
	if heat != nil || slices.ContainsFunc(all, func(s series) bool { return s.Mark == result.Points && !slices.IsSorted(s.X) }) {
		c.Trigger = "item"
		c.DataZoomList = append(c.DataZoomList, opts.DataZoom{Type: "inside", YAxisIndex: index, FilterMode: "none"})
	}
}

// addGrid places a panel and its title. Sizes are in percent, since the chart's own is not known here.
func (c *chart) addGrid(index int, panel result.Panel, colourBar bool) {
	percent := func(v float64) string { return fmt.Sprintf("%.2f%%", v) }
	width, height := 100/float64(c.columns), (100-c.top)/float64(c.rows)
	left, top := width*float64(index%c.columns), c.top+height*float64(index/c.columns)
	line := height * (0.06 + 0.02*float64(min(c.columns, 3))) // about the height of a line of text
	above, right := line/2, 3.0
	if panel.Title != "" {
		c.titles = append(c.titles, opts.Title{Title: panel.Title, TitleStyle: inked(largeText), TextAlign: "center", Left: percent(left + width/2), Top: percent(top)})
		above += line / 2
	}
	if colourBar {
		right = 16
	}
	c.GridList = append(c.GridList, opts.Grid{
		Left: percent(left + 5), Top: percent(top + above), Width: percent(width - 5 - right), Height: percent(height - above - line),
		ContainLabel: opts.Bool(true),
	})
}

// chartAxis gives the axis the range that it has in the SVG. Its ends are not round, and go unlabelled.
func chartAxis(s scale, index int) opts.XAxis {
	named := len(s.Categories) > 0
	axis := opts.XAxis{
		GridIndex: index, Type: "value", Name: s.Label, NameLocation: "middle",
		AxisLabel: &opts.AxisLabel{Color: ink.css(true), HideOverlap: opts.Bool(true)},
		AxisLine:  &opts.AxisLine{OnZero: opts.Bool(false), LineStyle: &opts.LineStyle{Color: ink.css(true), Opacity: opts.Float(0.5)}},
		SplitLine: &opts.SplitLine{Show: opts.Bool(!named), LineStyle: &opts.LineStyle{Color: grid.css(true)}},
	}
	switch {
	case named:
		axis.Type, axis.Data = "category", s.Categories
		return axis
	case s.Dates:
		axis.Type = "time"
	case s.Log:
		axis.Type = "log"
	}
	axis.Min, axis.Max = s.datum(s.value(s.low)), s.datum(s.value(s.high))
	axis.AxisLabel.ShowMinLabel, axis.AxisLabel.ShowMaxLabel = opts.Bool(s.low == 0), opts.Bool(false)
	return axis
}
