package html

import (
	"html"
	"html/template"
	"math"
	"strconv"
	"strings"

	"litreport/internal/result"
	"litreport/internal/weave"
)

// graphic writes a picture as an image, so that neither its ids nor its styles reach the page.
func (p *page) graphic(g *weave.Graphic) {
	image, classes := g.Image, "graphic"
	if g.Align == "left" || g.Align == "right" {
		classes += " align-" + g.Align
	}
	p.write(`<div class="`, classes, `">`)
	name, address := fileName(g.Name)+"."+image.Format, image.URL
	if address == "" {
		address = p.out.offer("figures/"+name, image.Content())
	}
	if image.Format == "pdf" {
		p.write(`<embed type="application/pdf"`, attribute("src", address), attribute("title", g.Alt), ">")
	} else {
		p.write("<img", attribute("src", address), ` alt="`, escape(g.Alt), `"`, pixels("width", image.Width), pixels("height", image.Height))
		if g.Width != "" {
			p.write(attribute("style", "width:"+g.Width))
		}
		p.write(">")
	}
	download := ""
	if image.URL == "" && !p.out.onePage { // one file would hold the picture twice
		download = `<a class="download"` + attribute("href", address) + attribute("download", name) + ">" +
			html.EscapeString(strings.ToUpper(image.Format)) + "</a>"
	}
	p.tools(g.Origin, download)
	p.write("</div>")
}

func pixels(name string, inches result.Float) string {
	const perInch = 96
	if !(inches > 0) {
		return ""
	}
	return attribute(name, strconv.Itoa(int(math.Round(float64(inches)*perInch))))
}

// libraries returns, once each, the scripts and styles that the outputs on some pages need.
func libraries(pages ...*page) template.HTML {
	var markup strings.Builder
	written := map[string]bool{}
	for _, p := range pages {
		for _, asset := range p.Assets {
			if !written[asset.Name] {
				written[asset.Name] = true
				markup.WriteString(asset.HTML + "\n")
			}
		}
	}
	return template.HTML(markup.String())
}
