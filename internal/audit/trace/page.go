package trace

import (
	_ "embed"
	"html/template"
	"io"
	"strings"

	"litreport/internal/audit/trace/manuscript"
	"litreport/internal/audit/trace/match"
	"litreport/templates"
)

//go:embed page.html
var pageTemplate string

// IsPage reports whether a file is one that WriteHTML wrote.
func IsPage(file *io.SectionReader) bool {
	head, _, _ := strings.Cut(pageTemplate, `<meta name="viewport"`)
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(head))))
	return string(start) == head
}

// A page is what the template shows.
type page struct {
	*Report
	Colours template.CSS
	Wanted  []mark
	Blocks  []markedBlock
}

// A mark is a number with the text before it. ID tells it from the others.
type mark struct {
	Lead string
	ID   int
	Number
}

type markedBlock struct {
	manuscript.Block
	// StartsPage is set for the first block of each page of a PDF.
	StartsPage bool
	Marks      []mark
	Rest       string
	Failed     []Test
}

// WriteHTML writes the report and the marked manuscript as a page that needs no other file.
func (r *Report) WriteHTML(w io.Writer) error {
	p := page{Report: r, Colours: templates.Colours()}
	for i, block := range r.paper.Blocks {
		isNewPlace := i == 0 || block.Place != r.paper.Blocks[i-1].Place
		startsPage := isNewPlace && strings.HasPrefix(block.Place, "page")
		p.Blocks = append(p.Blocks, markedBlock{Block: block, StartsPage: startsPage, Rest: block.Text})
	}
	for i, n := range r.paper.Numbers {
		block := &p.Blocks[n.Block]
		m := mark{block.Text[len(block.Text)-len(block.Rest) : n.Start], i + 1, r.Numbers[i]}
		block.Marks, block.Rest = append(block.Marks, m), block.Text[n.End:]
		if m.Class == match.Missing {
			p.Wanted = append(p.Wanted, m)
		}
	}
	for _, test := range r.Inconsistent() {
		p.Blocks[test.block].Failed = append(p.Blocks[test.block].Failed, test)
	}
	return template.Must(template.New("page").Parse(pageTemplate)).Execute(w, p)
}
