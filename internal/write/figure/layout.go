package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"litreport/internal/result"
)

const (
	border       = 4   // around the figure
	gutter       = 14  // between panels
	leastData    = 120 // across a panel
	leastHeight  = 150
	axisRoom     = 55 // about what an axis takes from a panel
	categoryRoom = 17 // that a name needs along an axis
)

// drawPanels draws the legend and, below it, the panels on a grid. A height of 0 is chosen here.
func drawPanels(c *canvas, fig *result.Figure, width, height vg.Length) {
	width = max(width, leastWidth(fig.Panels)+2*border)
	inner := width - 2*border
	dressed := dress(fig.Panels)
	key := newLegend(dressed, inner)
	columns := columnCount(fig, inner)
	rows := (len(fig.Panels) + columns - 1) / columns
	size := vg.Point{X: (inner+gutter)/vg.Length(columns) - gutter}
	around := 2*border + key.height() + vg.Length(rows-1)*gutter
	size.Y = max(leastHeight+slantRoom(fig.Panels, size.X), (height-around)/vg.Length(rows))
	if height == 0 {
		size.Y = naturalHeight(fig.Panels, rows, size.X)
	}
	area := draw.Crop(c.open(width, around+vg.Length(rows)*size.Y), border, -border, border, -border)

	panels := make([]*panel, len(fig.Panels))
	titled := slices.ContainsFunc(fig.Panels, func(p result.Panel) bool { return p.Title != "" })
	for i, p := range fig.Panels {
		panels[i] = newPanel(p, dressed[i], size, titled)
	}
	if len(panels) == 1 && titled { // a lone panel's title heads the whole figure, legend and all
		title := &panels[0].plot.Title
		area.FillText(title.TextStyle, vg.Point{X: area.Center().X, Y: area.Max.Y}, title.Text)
		area.Max.Y -= title.TextStyle.Height(title.Text) + title.Padding
		title.Text = ""
	}
	key.draw(area)
	tiles := draw.Tiles{Rows: rows, Cols: columns, PadX: gutter, PadY: gutter, PadTop: key.height()}
	for i, tile := range align(panels, tiles, area) {
		panels[i].plot.Draw(panels[i].fit(tile))
	}
}

// leastWidth returns the width below which labels would squeeze out the data of one of the panels.
func leastWidth(panels []result.Panel) (width vg.Length) {
	for _, p := range panels {
		_, y := scales(p)
		need := leastData + axisRoom/2 + widest(shortened(y.ticks(5), 150, 1))
		if len(y.Categories) > 0 {
			need = min(need, 2*leastData) // names are shortened to fit
		}
		if heat := newHeatScale(p); heat != nil {
			need += heat.barRoom()
		}
		width = max(width, need)
	}
	return width
}

// columnCount returns the number of columns that was asked for, or a squarish one, or else as many as fit.
func columnCount(fig *result.Figure, width vg.Length) int {
	n := len(fig.Panels)
	columns := fig.Columns
	if columns == 0 {
		columns = min(int(math.Ceil(math.Sqrt(float64(n)))), 4)
		if n == 3 {
			columns = 3
		}
	}
	fitting := (width + 2*gutter) / (leastWidth(fig.Panels) + gutter/2)
	if n <= 6 && width < 400 { // few enough to be seen at full width on a phone
		fitting = 1
	}
	return max(1, min(columns, n, int(fitting)))
}

// naturalHeight makes wide panels flatter than narrow ones, and leaves room for names on either axis.
func naturalHeight(panels []result.Panel, rows int, width vg.Length) vg.Length {
	height := 160 + 0.33*width
	if rows > 1 {
		height = 140 + 0.26*width
	}
	var tallest vg.Length
	for _, p := range panels {
		own := height
		if hasHeatMap(p) || p.EqualAspect {
			own = 40 + 0.65*width
		}
		if names := vg.Length(min(len(p.Y.Categories), 80)); names > 0 {
			own = axisRoom + 20 + names*min(max((own-axisRoom)/names, categoryRoom), 45)
		}
		tallest = max(tallest, own, leastHeight)
	}
	return tallest + slantRoom(panels, width)
}

// slantRoom returns the height that slanted names take beyond that of level ones.
func slantRoom(panels []result.Panel, width vg.Length) (room vg.Length) {
	for _, p := range panels {
		x := scale{Axis: p.X, low: -0.5, high: float64(len(p.X.Categories))}
		if len(x.Categories) == 0 {
			continue
		}
		if ticks, style := categoryTicks(x, width-axisRoom-0.3*width*vg.Length(min(len(p.Y.Categories), 1))); style.Rotation != 0 {
			room = max(room, 0.7*widest(ticks))
		}
	}
	return room
}

// align returns a tile for each panel, cropped so that the data of each column and of each row line up.
func align(panels []*panel, tiles draw.Tiles, area draw.Canvas) []draw.Canvas {
	views, insets := make([]draw.Canvas, len(panels)), make([]vg.Rectangle, len(panels))
	left, bottom, top := make([]vg.Length, tiles.Cols), make([]vg.Length, tiles.Rows), make([]vg.Length, tiles.Rows)
	for i, p := range panels {
		column, row := i%tiles.Cols, i/tiles.Cols
		views[i] = draw.Crop(tiles.At(area, column, row), 0, -p.rightRoom(), 0, 0)
		data := p.plot.DataCanvas(views[i])
		insets[i] = vg.Rectangle{Min: data.Min.Sub(views[i].Min), Max: views[i].Max.Sub(data.Max)}
		left[column], bottom[row], top[row] = max(left[column], insets[i].Min.X), max(bottom[row], insets[i].Min.Y), max(top[row], insets[i].Max.Y)
	}
	for i, inset := range insets {
		column, row := i%tiles.Cols, i/tiles.Cols
		views[i] = draw.Crop(views[i], left[column]-inset.Min.X, 0, bottom[row]-inset.Min.Y, inset.Max.Y-top[row])
	}
	return views
}
