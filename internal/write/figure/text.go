package figure

import (
	"math"
	"strings"

	stdfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"litreport/internal/words"
)

const (
	// fontFamily lists fonts that have the widths of Liberation Sans, by which text is measured.
	fontFamily = "Helvetica,Arial,Liberation Sans,sans-serif"
	bold       = stdfont.WeightBold

	smallText = 12
	largeText = 13

	// In ems.
	ascent     = 0.9
	descent    = 0.3
	lineHeight = ascent + descent
)

var (
	tickText  = textStyle(smallText, stdfont.WeightNormal)
	labelText = textStyle(largeText, stdfont.WeightNormal)
	titleText = textStyle(largeText, bold)
)

func textStyle(size vg.Length, weight stdfont.Weight) draw.TextStyle {
	face := font.Font{Typeface: "Liberation", Variant: "Sans", Size: size, Weight: weight}
	return draw.TextStyle{Color: ink, Font: face, XAlign: draw.XCenter, YAlign: draw.YCenter, Handler: typesetter{}}
}

func aligned(style draw.TextStyle, x draw.XAlignment, y draw.YAlignment) draw.TextStyle {
	style.XAlign, style.YAlign = x, y
	return style
}

func muted(style draw.TextStyle) draw.TextStyle {
	style.Color = ink.faded(0.8)
	return style
}

// typesetter is the text.Handler of a canvas. It knows that Japanese characters, which the measuring font lacks,
// are a full em wide, and it leaves alignment to the browser, whose font may differ.
type typesetter struct{}

func (typesetter) Cache() *font.Cache         { return font.DefaultCache }
func (typesetter) Lines(text string) []string { return strings.Split(text, "\n") }

// Extents has no descent, by which gonum/plot would shift text that Draw already aligns by its whole box.
func (typesetter) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: lineHeight * f.Size, Height: lineHeight * f.Size}
}

func (typesetter) Box(line string, f font.Font) (w, height, depth vg.Length) {
	face := font.DefaultCache.Lookup(f, f.Size)
	for _, p := range pieces(line) {
		if p.formula != nil {
			w += vg.Length(p.formula.Width) * f.Size
			continue
		}
		narrow := strings.Map(func(r rune) rune {
			if words.IsWide(r) {
				w += f.Size
				return -1
			}
			return r
		}, p.text)
		w += face.Width(narrow)
	}
	return w, lineHeight * f.Size, 0
}

func (t typesetter) Draw(target vg.Canvas, text string, style draw.TextStyle, at vg.Point) {
	lines := t.Lines(text)
	sin, cos := math.Sincos(style.Rotation)
	up := vg.Point{X: vg.Length(-sin), Y: vg.Length(cos)}.Scale(style.Font.Size)
	top := vg.Length(len(lines)) * lineHeight * vg.Length(1+style.YAlign)
	for i, line := range lines {
		if line != "" {
			canvasOf(target).text(line, style, at.Add(up.Scale(top-ascent-vg.Length(i)*lineHeight)))
		}
	}
}

// canvasOf finds our canvas under the views that gonum/plot wraps around it.
func canvasOf(view vg.Canvas) *canvas {
	switch v := view.(type) {
	case draw.Canvas:
		return canvasOf(v.Canvas)
	case *draw.Canvas:
		return canvasOf(v.Canvas)
	}
	return view.(*canvas)
}
