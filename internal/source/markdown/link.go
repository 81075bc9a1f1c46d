package markdown

import (
	"bytes"
	"net/url"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"

	"litreport/internal/diag"
	"litreport/internal/lazy"
)

// A Link leads to an address, or to a file of the project.
type Link struct {
	inline
	At         diag.Pos
	URL, Title string
	// Path is the file that URL names, relative to the project root, and Fragment is what follows its #.
	// Both are empty for an address.
	Path, Fragment string

	// Package book sets Doc for a link to a chapter, and Target for a place in it. It sets Download for another file.
	Doc      *Document
	Target   *Target
	Download bool
}

// linkDefinitions is goldmark's reader of [name]: address, kept away from hidden content.
type linkDefinitions struct{}

func (linkDefinitions) Transform(n *ast.Paragraph, reader text.Reader, pc parser.Context) {
	p, first := stateOf(pc), n.Lines().At(0)
	if byteAt(p.doc.Source, skip(p.doc.Source, first.Start, isBlank)) == '[' && n.Lines().Len() <= maxDefinitions && !p.hidden(n) {
		parser.LinkReferenceParagraphTransformer.Transform(n, reader, pc)
	}
}

func (p *state) link(n *ast.Link) {
	l := replace(n, &Link{At: p.doc.pos(n.Pos())})
	l.URL, l.Title = p.plainText(unescape(n.Destination), n.Pos()), p.plainText(unescape(n.Title), n.Pos())
	if p.printed && html.IsDangerousURL([]byte(l.URL)) {
		l.URL = ""
	}
	if name, fragment, ok := localName(l.URL); ok && !p.place.unseen {
		l.Fragment = fragment
		// A link out of the project may well hold where the report is published.
		if file, err := p.locate(name, l.At); name == "" || err == nil {
			if name != "" {
				l.Path = file
			}
			p.doc.Links = append(p.doc.Links, l)
		}
	}
	p.addAnchor(AttrsOf(l))
	p.place.inLink = true
	p.visitChildren(l)
}

// localName returns the path and the fragment of an address that has no scheme or host.
func localName(address string) (name, fragment string, ok bool) {
	name, fragment, _ = strings.Cut(address, "#")
	name, _, _ = strings.Cut(name, "?")
	if scheme, _, found := strings.Cut(name, ":"); address == "" || strings.HasPrefix(name, "//") || found && len(scheme) > 1 && !strings.Contains(scheme, "/") {
		return "", "", false
	}
	return percentDecoded(name), percentDecoded(fragment), true
}

// percentDecoded leaves alone a name such as 5%.png.
func percentDecoded(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

var spacedName = lazy.Regexp(`^\(((?:[^()<>"\n]|\([^()\n]*\))+\.[a-zA-Z]\w{1,4}|[^()\s]*(?:\{\{<[^<>]*>\}\}[^()\s]*)+)\)`)

// scanSpacedName reads (my plot.png) or ({{< var site >}}/a), which Quarto takes for an address and CommonMark does not.
func scanSpacedName(text []byte) (name []byte, length int) {
	if !hasPrefix(text, "(") {
		return nil, 0
	}
	if match := spacedName().FindSubmatch(text[:min(len(text), maxArgument)]); match != nil && bytes.Contains(match[1], []byte(" ")) {
		return match[1], len(match[0])
	}
	return nil, 0
}

func (p *state) spacedLink(open *bracket, name []byte) ast.Node {
	link := ast.NewLink()
	link.Destination = name
	if p.enclose(open, link); open.isImage {
		p.cutSuffix(open.PreviousSibling(), '!')
		return ast.NewImage(link)
	}
	return link
}
