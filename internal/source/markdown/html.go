package markdown

import (
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/diag"
)

// Raw is the author's own HTML.
type Raw struct {
	inline
	// Pieces is the HTML, cut at the address of each image that is a file of the project. Images holds those.
	Pieces []string
	Images []*Image
}

// scanRawFormat reads {=html} and its like.
func scanRawFormat(text []byte) (format string, length int) {
	end := skip(text, 2, func(c byte) bool { return isLetter(c) || isDigit(c) })
	if !hasPrefix(text, "{=") || end == 2 || byteAt(text, end) != '}' {
		return "", 0
	}
	return string(text[2:end]), end + 1
}

func rawFor(format, content string) *Raw {
	if format != "html" && format != "html5" {
		content = ""
	}
	return &Raw{Pieces: []string{content}}
}

func (p *state) htmlBlock(n *ast.HTMLBlock) {
	markup := string(n.Lines().Value(p.doc.Source))
	if n.HasClosure() {
		markup += string(n.ClosureLine.Value(p.doc.Source))
	}
	p.rawHTML(n, markup)
}

func (p *state) rawHTML(n ast.Node, markup string) {
	replace(n, rawFor("html", strings.ReplaceAll(markup, "\x00", "\ufffd"))).visit(p)
}

var imageTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)<!--.*?(?:-->|$)|<img\s(?:[^<>]*?\s)?src\s*=\s*["']([^"'<>]+)["']`)
})

// visit finds the images, so that they are published with the page.
func (r *Raw) visit(p *state) {
	markup := r.Pieces[0]
	if p.place.unseen || !strings.Contains(strings.ToLower(markup), "<img") {
		return
	}
	r.Pieces = nil
	at, done := p.doc.pos(r.Pos()), 0
	for _, match := range imageTag().FindAllStringSubmatchIndex(markup, -1) {
		if match[2] < 0 {
			continue
		}
		address := html.UnescapeString(markup[match[2]:match[3]])
		name, _, local := localName(address)
		if file, err := p.locate(name, at); local && name != "" && err == nil && p.Files.Exists(file) {
			r.Pieces, done = append(r.Pieces, markup[done:match[2]]), match[3]
			r.Images = append(r.Images, &Image{At: at, Path: file, URL: address})
		} else if local && name != "" && err == nil {
			p.diags.Add(diag.Warnf(at, "%s: no such file", file))
		}
	}
	r.Pieces = append(r.Pieces, markup[done:])
	p.doc.Images = append(p.doc.Images, r.Images...)
}
