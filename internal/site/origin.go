package site

import (
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"

	"litreport/internal/result"
	"litreport/internal/source/book"
	"litreport/internal/source/cell"
)

// A longer list of cells or files is cut. Each cell's own entry carries the trail on.
const mostListed = 12

// origins knows where each result came from. It does not change once it is made.
type origins struct {
	cells map[string]*result.Cell
	// byChapter holds each chapter's results in reading order, and pages the page that has each result's entry.
	byChapter map[string][]*result.Cell
	pages     map[string]string
	inputs    map[string]*inputs
	hashes    map[string]string
}

// inputs are what a cell reads, itself or through other cells. Each list is sorted.
type inputs struct{ files, params, seeds []string }

func newOrigins(b *book.Book, results *result.Results) *origins {
	o := &origins{
		cells: map[string]*result.Cell{}, byChapter: map[string][]*result.Cell{},
		pages: map[string]string{}, inputs: map[string]*inputs{}, hashes: map[string]string{},
	}
	for _, r := range results.Cells {
		if r != nil {
			o.cells[r.ID] = r
		}
	}
	for _, file := range results.Inputs {
		o.hashes[file.Path] = file.SHA256
	}
	programs := map[string][]*cell.Cell{}
	for _, c := range b.Program.Chapters {
		programs[c.File] = c.Cells
	}
	for _, chapter := range b.Chapters {
		for _, c := range programs[chapter.File] {
			if r := o.cells[c.ID]; r != nil && o.pages[c.ID] == "" {
				o.pages[c.ID] = chapter.Page
				o.byChapter[chapter.File] = append(o.byChapter[chapter.File], r)
				o.follow(r)
			}
		}
	}
	return o
}

func (o *origins) follow(r *result.Cell) *inputs {
	if known := o.inputs[r.ID]; known != nil {
		return known
	}
	all := &inputs{files: slices.Clone(r.Needs.Files), params: slices.Clone(r.Needs.Params)}
	o.inputs[r.ID] = all // before its needs, so that a cycle in an edited ledger ends
	if r.Needs.Seed != nil {
		all.seeds = []string{strconv.FormatInt(*r.Needs.Seed, 10)}
	}
	for _, id := range r.Needs.Cells {
		if needed := o.cells[id]; needed != nil {
			more := o.follow(needed)
			*all = inputs{union(all.files, more.files), union(all.params, more.params), union(all.seeds, more.seeds)}
		}
	}
	return all
}

func union(a, b []string) []string {
	if len(a) == 0 {
		return b
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// upstream returns the cells that r needs, nearest first, and stops once there are more than a list shows.
func (o *origins) upstream(r *result.Cell) []*result.Cell {
	found := []*result.Cell{r}
	for i := 0; i < len(found); i++ {
		for _, id := range found[i].Needs.Cells {
			if needed := o.cells[id]; needed != nil && len(found) <= mostListed+1 && !slices.Contains(found, needed) {
				found = append(found, needed)
			}
		}
	}
	return found[1:]
}

func originID(id string) string { return "origin-" + id }

// originAttribute lets a script open the entries of cells beside the element that has it.
func originAttribute(cells ...*result.Cell) string {
	var ids []string
	for _, r := range cells {
		if id := html.EscapeString(originID(r.ID)); !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ` data-origin="` + strings.Join(ids, " ") + `"`
}

// listOrigins writes an entry for each of the chapter's cells.
func (p *page) listOrigins() string {
	var out strings.Builder
	for _, r := range p.origins.byChapter[p.File] {
		p.writeOrigin(&out, r)
	}
	return out.String()
}

func (p *page) writeOrigin(out *strings.Builder, r *result.Cell) {
	fmt.Fprintf(out, `<div class="origin" id="%s"><p class="origin-place">%s</p>`, html.EscapeString(originID(r.ID)), html.EscapeString(placeOf(r)))
	if r.Code == "" {
		out.WriteString(`<p class="note">` + p.say("The author has hidden the code.") + "</p>")
	} else {
		out.WriteString(p.Code(r.Code, "calc"))
	}
	if isTyped(r) {
		out.WriteString(p.check(firstCheck(r), r))
	}
	out.WriteString(`<dl class="origin-facts">`)
	if v := inlineValue(r); r.Kind == string(cell.Inline) && len(v.Shape) == 0 && len(v.Numbers) == 1 {
		digits, _ := result.Float(v.Numbers[0]).MarshalJSON()
		writeFacts(out, p.say("Value"), []string{strings.Trim(string(digits), `"`)}, withMinus)
	}
	all := p.origins.inputs[r.ID]
	writeFacts(out, p.say("Cells"), p.origins.upstream(r), p.cellLink)
	writeFacts(out, p.say("Files"), all.files, func(name string) string {
		return fmt.Sprintf(`%s <code class="hash">%s</code>`, html.EscapeString(name), html.EscapeString(fmt.Sprintf("%.12s", p.origins.hashes[name])))
	})
	writeFacts(out, p.say("Parameters"), all.params, func(name string) string {
		return "<code>" + html.EscapeString(name+" = "+paramText(p.results.Params[name])) + "</code>"
	})
	writeFacts(out, p.say("Seed"), all.seeds, html.EscapeString)
	out.WriteString("</dl></div>\n")
}

func writeFacts[T any](out *strings.Builder, name string, items []T, show func(T) string) {
	if len(items) > 0 {
		out.WriteString("<dt>" + name + "</dt>")
	}
	for _, item := range items[:min(len(items), mostListed)] {
		out.WriteString("<dd>" + show(item) + "</dd>")
	}
	if len(items) > mostListed {
		out.WriteString("<dd>…</dd>")
	}
}

// cellLink names a cell by its place and its first line of code.
func (p *page) cellLink(r *result.Cell) string {
	name := html.EscapeString(placeOf(r))
	if page := p.origins.pages[r.ID]; page != "" {
		name = `<a href="` + p.out.link(page, originID(r.ID)) + `">` + name + "</a>"
	}
	for line := range strings.Lines(r.Code) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return name + " <code>" + html.EscapeString(fmt.Sprintf("%.80s", line)) + "</code>"
		}
	}
	return name
}

func placeOf(r *result.Cell) string {
	place := r.At.File + ":" + strconv.Itoa(r.At.Line)
	if r.Label != "" {
		return place + " (" + r.Label + ")"
	}
	return place
}

// paramText writes a parameter as text, or as JSON.
func paramText(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	data, err := json.Marshal(value)
	if err != nil {
		return fmt.Sprint(value)
	}
	return string(data)
}
