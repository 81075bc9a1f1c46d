package html

import (
	"strconv"

	"litreport/internal/weave"
)

func (p *page) typedTable(t *weave.Table) {
	p.write(`<div class="table-scroll" tabindex="0"><table class="table">`, "\n")
	if len(t.Widths) > 0 {
		p.write(columnGroup(t.Widths), "\n")
	}
	if t.Head != nil {
		p.write("<thead>\n")
		p.typedRow(t.Head, true)
		p.write("</thead>\n")
	}
	p.write("<tbody>\n")
	for _, row := range t.Rows {
		p.typedRow(row, false)
	}
	p.write("</tbody>\n</table></div>\n")
}

func (p *page) typedRow(row []weave.TableCell, isHead bool) {
	p.write("<tr>")
	for _, cell := range row {
		tag, attributes := "td", ""
		if isHead && len(cell.Content) > 0 {
			tag, attributes = "th", ` scope="col"`
		}
		if cell.Align != "" {
			attributes += ` class="align-` + cell.Align + `"`
		}
		p.wrap("<"+tag+attributes+">", cell.Content, "</"+tag+">")
	}
	p.write("</tr>\n")
}

func columnGroup(widths []float64) string {
	group := "<colgroup>"
	for _, width := range widths {
		group += `<col style="width:` + strconv.FormatFloat(width, 'g', -1, 64) + `%">`
	}
	return group + "</colgroup>"
}

func (p *page) computedTable(t *weave.Table) {
	p.write(`<div class="table-scroll"><table class="table">`)
	if len(t.Widths) > 0 {
		p.write(columnGroup(t.Widths))
	}
	p.write("<thead><tr>")
	for _, cell := range t.Head {
		switch {
		case len(cell.Content) == 0:
			p.write("<td></td>")
		default:
			p.wrap(`<th scope="col"`+cellClass(cell)+">", cell.Content, "</th>")
		}
	}
	p.write("</tr></thead>\n<tbody>")
	for _, row := range t.Rows {
		p.write("<tr>")
		for _, cell := range row {
			p.computedCell(cell)
		}
		p.write("</tr>\n")
	}
	p.write("</tbody></table></div>")
	p.note(t.Note)
}

func (p *page) computedCell(cell weave.TableCell) {
	switch {
	case cell.Judged != nil:
		p.wrap(`<td class="number matched"`+verdictAttribute(cell.Judged.Verdict)+">", cell.Content, "")
		p.judgement(cell.Judged)
		p.write("</td>")
	case cell.Missing:
		p.wrap(`<td class="number missing" title="`+p.say("missing")+`">`, cell.Content, "</td>")
	case cell.NamesRow:
		p.wrap(`<th scope="row"`+cellClass(cell)+">", cell.Content, "</th>")
	default:
		p.wrap("<td"+cellClass(cell)+attribute("data-pad", cell.Pad)+">", cell.Content, "</td>")
	}
}

func cellClass(cell weave.TableCell) string {
	switch {
	case cell.Numeric && cell.Align == "right":
		return ` class="number"`
	case cell.Align == "":
		return ""
	}
	return attribute("class", "align-"+cell.Align)
}
