package site

import (
	"fmt"
	"html"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/prose"
	"litreport/internal/result"
	"litreport/internal/site/memo"
	"litreport/internal/source/cell"
	"litreport/internal/source/markdown"
	"litreport/internal/write/highlight"
)

// A page is a chapter being rendered. It is the prose.Host of that chapter, and belongs to one goroutine.
type page struct {
	*site
	*chapter
	text       *prose.Page
	originList string
	faults     diag.List
}

func (p *page) say(english string, args ...any) string { return p.Lang.Say(english, args...) }

// resultOf never returns nil, though a ledger that was edited may lack the cell.
func (p *page) resultOf(c *cell.Cell) *result.Cell {
	if r := p.origins.cells[c.ID]; r != nil {
		return r
	}
	p.faults.Add(diag.Errorf(c.At, "the results hold nothing for this cell"))
	return &result.Cell{At: c.At}
}

// Outputs shows what a cell showed. Neighbouring checks make one list.
func (p *page) Outputs(c *markdown.Cell) []prose.Output {
	r := p.resultOf(c.Run)
	var shown []prose.Output
	figures := 0
	for i := 0; i < len(r.Outputs); i++ {
		name := fmt.Sprintf("%s--%d", r.ID, len(shown)+1)
		if len(r.Outputs) == 1 {
			name = r.ID
		}
		var out prose.Output
		switch o := r.Outputs[i]; {
		case o.Figure != nil || o.Slider != nil:
			out.Kind, out.HTML = prose.FigureOutput, p.drawing(o, figureOptions(c.Options, figures), name, r)
			figures++
		case o.Table != nil:
			out.Kind, out.HTML = prose.TableOutput, p.tableWithTools(o.Table, c.Options.ColumnWidths, name, r)
		case o.Check != nil:
			checks := []*result.Check{o.Check}
			for ; i+1 < len(r.Outputs) && r.Outputs[i+1].Check != nil; i++ {
				checks = append(checks, r.Outputs[i+1].Check)
			}
			out.HTML = p.evidence(checks, r)
			if o.Check.Table != nil && strings.HasPrefix(r.Label, "tbl-") {
				out.Kind = prose.TableOutput
			}
		case o.Value != nil:
			out.HTML, out.Text = p.blockValue(o.Value, r), o.Value.Text
		case o.Error != "":
			out.HTML = `<pre class="cell-error"><strong>` + p.say("Error") + p.say(": ") + "</strong>" + html.EscapeString(o.Error) + "</pre>"
		default:
			out.HTML, out.Text = `<pre class="printed"><samp>`+html.EscapeString(strings.TrimSuffix(o.Printed, "\n"))+"</samp></pre>", o.Printed
		}
		shown = append(shown, out)
	}
	return shown
}

// tools is the row of small links below an output. The last says where the output came from.
func (p *page) tools(r *result.Cell, links ...string) string {
	return fmt.Sprintf(`<div class="tools">%s<a href="#%s"%s>%s</a></div>`,
		strings.Join(links, ""), html.EscapeString(originID(r.ID)), originAttribute(r), p.say("Source"))
}

// download offers data as a file, under a name that may be a cell's label.
func (p *page) download(name, extension string, data []byte, text string) string {
	name = fileName(name) + extension
	return fmt.Sprintf(`<a class="download" href="%s" download="%s">%s</a>`,
		html.EscapeString(p.out.offer("downloads/"+name, data)), html.EscapeString(name), text)
}

// Code highlights a listing.
func (p *page) Code(code, language string) string {
	marked, _ := p.pack.Get(memo.Key("code", code, language), func() (string, error) {
		return highlight.HTML(strings.TrimSuffix(code, "\n"), language), nil
	})
	class := ""
	if language != "" {
		class = ` class="language-` + html.EscapeString(language) + `"`
	}
	return `<pre class="code"><code` + class + ">" + marked + "</code></pre>"
}

// ImageURL publishes one of the author's images.
func (p *page) ImageURL(image *markdown.Image) string { return p.FileURL(image.Path, image.At) }

// FileURL publishes one of the author's files.
func (p *page) FileURL(path string, at diag.Pos) string {
	data, err := p.files.Read(path)
	p.faults.Add(diag.From(err, at)...)
	return p.out.offer("files/"+path, data)
}
