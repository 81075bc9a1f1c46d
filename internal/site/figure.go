package site

import (
	"fmt"
	"html"
	"strings"

	"litreport/internal/cache"
	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/site/memo"
	"litreport/internal/source/markdown"
	"litreport/internal/write/figure"
)

// A figure's SVG of more bytes than this is not drawn a second time for phones.
const mostToDrawTwice = 200_000

// figureOptions returns the options of a cell's figure, counted from 0.
func figureOptions(cell markdown.CellOptions, index int) figure.Options {
	options := figure.Options{Width: cell.FigWidth, Height: cell.FigHeight, Page: true}
	if len(cell.FigAlt) > 0 {
		options.Title = cell.FigAlt[min(index, len(cell.FigAlt)-1)]
	}
	return options
}

// drawing shows an output that is a figure or a slider.
func (p *page) drawing(o result.Output, options figure.Options, name string, from *result.Cell) string {
	if o.Figure == nil {
		return p.slider(o.Slider, options, name, from)
	}
	d := drawer{p, o.Figure, memo.Key(o.Figure), from}
	chart, button := d.chart(), ""
	if chart != "" {
		p.hasCharts.Store(true)
		chart = `<script type="application/json" class="chart-option">` + chart + "</script>"
		button = `<button type="button" class="interact needs-script" aria-pressed="false">` + p.say("Interactive") + "</button>"
	}
	return `<div class="plot">` + d.picture(options) + chart + p.tools(from, button, d.download(options, name)) + "</div>"
}

// slider holds every step, of which a script shows one at a time. Without scripts the first shows, and the rest unfold.
func (p *page) slider(s *result.Slider, options figure.Options, name string, from *result.Cell) string {
	if len(s.Steps) == 0 {
		return ""
	}
	start := min(max(s.Start, 0), len(s.Steps)-1)
	label := html.EscapeString(s.Label)
	if label == "" {
		label = p.say("Step")
	}
	var first, others strings.Builder
	for i, step := range s.Steps {
		target := &others
		if i == start {
			target = &first
		}
		d := drawer{p, step.Figure, memo.Key(step.Figure), from}
		fmt.Fprintf(target, `<div class="plot step" data-step="%d"><p class="step-label">%s = <span>%s</span></p>%s%s</div>`,
			i, label, p.value(&step.Value, from), d.picture(options), p.tools(from, d.download(options, fmt.Sprintf("%s--step%d", name, i+1))))
	}
	return fmt.Sprintf(`<div class="slider"><label class="slider-control needs-script"><span>%s</span>`+
		`<input type="range" min="0" max="%d" value="%d" autocomplete="off"><span class="slider-value"></span></label>`+
		`%s<details class="other-steps"><summary>%s</summary>%s</details></div>`,
		label, len(s.Steps)-1, start, &first, p.say("Other steps"), &others)
}

// A drawer draws one figure in its several ways, each through the chapter's pack.
type drawer struct {
	page   *page
	figure *result.Figure
	key    cache.Key
	from   *result.Cell
}

func (d drawer) svg(options figure.Options) string {
	if options.Title == "" {
		options.Title = figure.Phrases(d.page.say).Describe(d.figure)
	}
	svg, err := d.page.pack.Get(memo.Key(string(d.key[:]), options), func() (string, error) {
		if d.figure == nil {
			return "", diag.Errorf(diag.Pos{}, "a step of the slider has no figure")
		}
		return figure.SVG(d.figure, options)
	})
	d.page.faults.Add(diag.From(err, d.from.At)...)
	return svg
}

func (d drawer) picture(options figure.Options) string {
	wide := d.svg(options)
	if len(wide) <= mostToDrawTwice {
		if narrow := d.svg(options.Narrow()); narrow != wide {
			return `<div class="picture"><div class="wide">` + wide + `</div><div class="narrow">` + narrow + "</div></div>"
		}
	}
	return `<div class="picture"><div>` + wide + "</div></div>"
}

func (d drawer) download(options figure.Options, name string) string {
	options.Page = false
	return d.page.download(name, ".svg", []byte(d.svg(options)), "SVG")
}

func (d drawer) chart() string {
	option, _ := d.page.pack.Get(memo.Key(string(d.key[:]), "chart"), func() (string, error) {
		option, _ := figure.Chart(d.figure)
		return string(option), nil
	})
	return option
}
