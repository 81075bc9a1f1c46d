package html

import (
	"fmt"
	"html"

	"litreport/internal/diag"
	"litreport/internal/weave"
)

// output writes one of the blocks that a cell shows.
func (p *page) output(b weave.Block) {
	switch b := b.(type) {
	case *weave.Printed:
		class := "printed"
		if b.IsValue {
			class = "printed text"
		}
		p.write(`<pre class="`, class, `"><samp>`, html.EscapeString(b.Text), "</samp></pre>")
	case *weave.Notice:
		class := "cell-message"
		if b.Warning {
			class = "cell-warning"
		}
		p.write(`<pre class="`, class, `"><samp>`, html.EscapeString(b.Text), "</samp></pre>")
	case *weave.Failure:
		p.write(`<pre class="cell-error"><strong>`, b.Lead, "</strong>", html.EscapeString(b.Text), "</pre>")
	case *weave.Markup:
		p.write(`<div class="markup">`, withoutVerdicts(b.HTML), "</div>")
	case *weave.Graphic:
		p.graphic(b)
	case *weave.Value:
		class := "computed"
		if b.Display {
			class = "computed-formula"
		}
		p.wrap(`<div class="value"><span class="`+class+`"`+originAttribute(b.Origin)+">", b.Content, "</span></div>")
	case *weave.DataTable:
		p.write(`<div class="computed-table">`)
		p.computedTable(b.Table)
		p.tools(b.Origin, p.download(b.Name, ".csv", b.CSV(), "CSV"))
		p.write("</div>")
	case *weave.Download:
		p.offer(b)
	case *weave.SelfTest:
		p.selfTest(b)
	case *weave.Figure:
		p.figure(b)
	case *weave.Slider:
		p.slider(b)
	case *weave.Evidence:
		p.evidence(b)
	case *weave.Pending:
		p.write(`<div class="placeholder">`, escape(b.Text), "</div>")
	default:
		panic(fmt.Sprintf("html cannot write a %T", b))
	}
}

// tools writes the row of small links below an output. The last says where the output came from.
func (p *page) tools(from *weave.Origin, links ...string) {
	if p.Deck != nil {
		return
	}
	p.write(`<div class="tools">`)
	p.write(links...)
	p.write(`<a href="#`, html.EscapeString(from.Anchor().ID), `"`, originAttribute(from), ">", p.say("Source"), "</a></div>")
}

func (p *page) offer(d *weave.Download) {
	content, err := d.Content()
	if err != nil {
		p.faults.Add(diag.Errorf(d.Origin.At, "cannot write %s: %v", d.File, err))
	}
	address := p.out.offer("downloads/"+fileName(d.Folder)+"/"+d.File, content)
	p.write(`<div class="offer"><a class="download"`, attribute("href", address), attribute("download", d.File), ">")
	p.write(p.say("Download"), " <b>", html.EscapeString(d.File), `</b></a> <span class="note">`, d.Size, "</span>")
	p.tools(d.Origin)
	p.write("</div>")
}

// download offers data as a file, under a name that may be a cell's label.
func (p *page) download(name, extension string, data []byte, text string) string {
	if p.Deck != nil {
		return ""
	}
	name = fileName(name) + extension
	address := html.EscapeString(p.out.offer("downloads/"+name, data))
	return `<a class="download" href="` + address + `" download="` + html.EscapeString(name) + `">` + text + "</a>"
}
