package figure

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"litreport/internal/result"
)

// A paint is a colour that a page may replace.
type paint struct {
	color.NRGBA        // on a light page
	variable    string // a CSS variable, currentColor, or empty for a fixed colour
	opacity     float64
}

func rgb(hex uint32, variable string) paint {
	return paint{color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}, variable, 1}
}

func (p paint) faded(opacity float64) paint {
	p.opacity = opacity
	return p
}

func (p paint) css(page bool) string {
	hex := fmt.Sprintf("#%02x%02x%02x", p.R, p.G, p.B)
	switch {
	case !page || p.variable == "":
		return hex
	case p.variable == ink.variable:
		return p.variable
	}
	return "var(" + p.variable + "," + hex + ")"
}

// attributes sets the property, fill or stroke, to the paint.
func (p paint) attributes(property string, page bool) string {
	attributes := fmt.Sprintf(` %s="%s"`, property, p.css(page))
	if p.opacity < 1 {
		attributes += fmt.Sprintf(` %s-opacity="%v"`, property, p.opacity)
	}
	return attributes
}

var (
	ink   = rgb(0x1f2328, "currentColor")
	grid  = rgb(0xe3e6ea, "--figure-grid")
	paper = rgb(0xffffff, "--figure-paper")

	// palette follows Okabe and Ito's colours for colour-blind readers, with an olive for their pale yellow.
	palette = []paint{
		rgb(0x0072b2, "--series-1"), rgb(0xd55e00, "--series-2"), rgb(0x009e73, "--series-3"), rgb(0xcc79a7, "--series-4"),
		rgb(0xe69f00, "--series-5"), rgb(0x56b4e9, "--series-6"), rgb(0x8c7a00, "--series-7"), rgb(0x666666, "--series-8"),
	}

	// Round caps lengthen each dash by the line's width. Each round of the 8 colours has a pattern, and there are 5 glyphs,
	// so that a ninth series does not repeat the first.
	dashed   = []vg.Length{5, 5}
	patterns = [][]vg.Length{nil, {8, 4}, {1, 3.5}, {8, 4, 0.5, 4}, {3, 4}, {14, 5}, {8, 4, 0.5, 4, 0.5, 4}}

	glyphs = []glyph{
		{name: "circle"},
		{"triangle", []vg.Point{{Y: 1.3}, {X: 1.2, Y: -0.8}, {X: -1.2, Y: -0.8}}},
		{"rect", []vg.Point{{X: -0.9, Y: 0.9}, {X: 0.9, Y: 0.9}, {X: 0.9, Y: -0.9}, {X: -0.9, Y: -0.9}}},
		{"diamond", []vg.Point{{Y: 1.3}, {X: 1.2}, {Y: -1.3}, {X: -1.2}}},
		{"path://M0 0H2L1 2Z", []vg.Point{{X: -1.2, Y: 0.8}, {X: 1.2, Y: 0.8}, {Y: -1.3}}},
	}
)

// A glyph is the shape of a point.
type glyph struct {
	name    string     // in ECharts
	corners []vg.Point // for a radius of 1; a circle has none
}

// A series is a layer with its looks.
type series struct {
	result.Layer
	paint  paint
	dashes []vg.Length
	glyph  glyph
	// Bars and error bars on the same places stand side by side: this is number slot of slots.
	slot, slots int
}

func (s series) line(width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: s.paint, Width: width, Dashes: s.dashes}
}

func isRule(l result.Layer) bool { return l.Mark == result.HLine || l.Mark == result.VLine }

// An identity is what layers share a colour by: their name, or else their place among a panel's unnamed layers.
type identity struct {
	name  string
	place int
}

// A roll numbers identities in the order in which it meets them.
type roll map[identity]int

func (r roll) number(id identity) int {
	if _, met := r[id]; !met {
		r[id] = len(r)
	}
	return r[id]
}

// dress gives the layers of every panel their looks. A name looks the same in all panels.
func dress(panels []result.Panel) [][]series {
	// Once an author has dashed a line, dashes have a meaning and are not handed out.
	handDashed := slices.ContainsFunc(panels, func(p result.Panel) bool {
		return slices.ContainsFunc(p.Layers, func(l result.Layer) bool { return l.Dashed && l.Mark == result.Line })
	})
	colours, points := roll{}, roll{}
	dressed := make([][]series, len(panels))
	for i, panel := range panels {
		for j, id := range identities(panel) {
			s := series{Layer: panel.Layers[j], paint: ink.faded(0.6), glyph: glyphs[0], slots: 1}
			if s.Mark != result.HeatMap && (s.Name != "" || !isRule(s.Layer)) {
				s.paint = palette[colours.number(id)%len(palette)]
			}
			switch {
			case s.Dashed:
				s.dashes = dashed
			case s.Mark == result.Line && s.Name != "" && !handDashed:
				s.dashes = patterns[colours.number(id)/len(palette)%len(patterns)]
			case s.Mark == result.Points || s.Mark == result.ErrorBars:
				s.glyph = glyphs[points.number(id)%len(glyphs)]
			}
			dressed[i] = append(dressed[i], s)
		}
		dodge(dressed[i], len(panel.X.Categories)+len(panel.Y.Categories) > 0)
	}
	return dressed
}

// identities lets an unnamed layer share the identity of a neighbour that it belongs with,
// such as the line inside a band or the points on a line.
func identities(panel result.Panel) []identity {
	layers := panel.Layers
	ids := make([]identity, len(layers))
	unnamed := 0
	for i, l := range layers {
		switch {
		case l.Name != "":
			ids[i].name = l.Name
			if i > 0 && layers[i-1].Name == "" && layers[i-1].Mark == result.Band && belongTogether(panel, layers[i-1], l) {
				ids[i-1] = ids[i]
			}
		case isRule(l):
		case i > 0 && belongTogether(panel, layers[i-1], l):
			ids[i] = ids[i-1]
		default:
			unnamed++
			ids[i].place = unnamed
		}
	}
	return ids
}

func belongTogether(panel result.Panel, a, b result.Layer) bool {
	if a.Mark == b.Mark {
		return false
	}
	if len(panel.X.Limits)+len(panel.Y.Limits) > 0 { // each was cropped at places of its own
		x, y := scales(panel)
		if b.Mark == result.Band {
			a, b = b, a
		}
		a, b = withoutCutEnds(a, x, y), withoutCutEnds(b, x, y)
		if a.Mark == result.Band {
			places := slices.Sorted(slices.Values(a.X))
			return len(b.X) > 0 && !slices.ContainsFunc(b.X, func(v float64) bool {
				_, found := slices.BinarySearch(places, v)
				return !found
			})
		}
	}
	return slices.Equal(a.X, b.X) && (a.Mark == result.Band || b.Mark == result.Band || slices.Equal(a.Y, b.Y))
}

// dodge sets bars side by side, and likewise error bars on categories. Error bars on top of bars are in ink.
func dodge(all []series, categories bool) {
	marked := map[result.Mark][]*series{}
	for i := range all {
		marked[all[i].Mark] = append(marked[all[i].Mark], &all[i])
	}
	bars, errorBars := marked[result.Bars], marked[result.ErrorBars]
	for _, group := range [][]*series{bars, errorBars} {
		if len(group) > 0 && (categories || len(group) == len(bars)) && sharePlaces(group) {
			for i, s := range group {
				s.slot, s.slots = i, len(group)
			}
		}
	}
	if len(errorBars) == len(bars) {
		for _, s := range errorBars {
			s.paint, s.glyph = ink, glyphs[0]
		}
	}
}

func sharePlaces(group []*series) bool {
	owner := map[float64]*series{}
	for _, s := range group {
		for _, x := range s.X {
			if other, taken := owner[x]; taken && other != s {
				return true
			}
			owner[x] = s
		}
	}
	return false
}
