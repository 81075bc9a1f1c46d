package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"

	"litreport/internal/diag"
	"litreport/internal/lazy"
)

// Raw is the author's own markup. HTML, Typst and Word's XML have lost their comments; any other Format is as typed.
type Raw struct {
	inline
	At     diag.Pos
	Format string
	// Pieces is the markup, cut at the address of each image that is a file of the project. Images holds those.
	Pieces []string
	Images []*Image

	// explicit is set for HTML marked {=html}, whose text nobody takes for Markdown.
	explicit bool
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
	if format == "html5" {
		format = "html"
	}
	return &Raw{Format: format, Pieces: []string{content}, explicit: true}
}

func (p *state) htmlBlock(n *ast.HTMLBlock) {
	markup := string(n.Lines().Value(p.doc.Source))
	if n.HasClosure() {
		markup += string(n.ClosureLine.Value(p.doc.Source))
	}
	p.rawHTML(n, markup)
}

func (p *state) rawHTML(n ast.Node, markup string) {
	replace(n, &Raw{Format: "html", Pieces: []string{strings.ReplaceAll(markup, "\x00", "\ufffd")}}).visit(p)
}

func (r *Raw) visit(p *state) {
	r.At = p.doc.pos(r.Pos())
	if r.Format == "typst" || r.Format == "openxml" {
		r.cleanForPaper(p)
	}
	if r.Format != "html" {
		return
	}
	markup := r.clean(p)
	if strings.TrimSpace(markup) == "" && markup != r.Pieces[0] {
		remove(r)
		return
	}
	r.Pieces[0] = markup
	if !p.place.unseen && !p.printed && strings.Contains(strings.ToLower(markup), "<img") {
		r.findImages(p, imageTag())
	}
}

// clean returns the HTML without its comments and with its shortcodes replaced, and refuses what would pass through unread.
func (r *Raw) clean(p *state) string {
	var kept strings.Builder
	tokens, inCode := html.NewTokenizer(strings.NewReader(r.Pieces[0])), false
	for {
		kind := tokens.Next()
		typed := string(tokens.Raw())
		switch {
		case kind == html.ErrorToken:
			return kept.String() + typed
		case kind == html.CommentToken && strings.HasPrefix(typed, commentOpener):
			if commentLength([]byte(typed)) == 0 {
				p.failOpenComment(r.Pos())
			}
			p.noteComment([]byte(typed), r.Pos())
			continue
		case kind == html.StartTagToken || kind == html.SelfClosingTagToken:
			tag := tokens.Token()
			inCode = inCode || isCodeTag(tag.Data)
			if tag.Data != "script" && tag.Data != "style" && tag.Data != "textarea" {
				tokens.NextIsNotRawText() // a comment in <noscript> or in a drawing's <title> is one too
			}
			if p.failsToHide(r, tag) {
				p.failHTMLCondition(r)
				continue
			}
			typed = p.withoutComments(excerpt{text: []byte(typed), start: r.Pos()}).String()
			typed = p.fillIn(typed, r.Pos(), html.EscapeString)
		case kind == html.EndTagToken:
			inCode = inCode && !isCodeTag(tokens.Token().Data)
		case kind == html.TextToken && !r.explicit && !inCode:
			typed = p.fillIn(typed, r.Pos(), html.EscapeString)
		case kind == html.TextToken && !r.explicit && p.findHiding([]byte(typed)) >= 0:
			p.failHTMLCondition(r)
		}
		kept.WriteString(typed)
	}
}

func isCodeTag(name string) bool {
	return slices.Contains([]string{"script", "style", "textarea", "pre", "code"}, name)
}

// failsToHide reports whether a tag has attributes that would hide something on a div. A page's own script may toggle the class hidden.
func (p *state) failsToHide(n ast.Node, tag html.Token) bool {
	a := &Attrs{}
	for _, attr := range tag.Attr {
		if attr.Key == "class" {
			a.Classes = slices.DeleteFunc(strings.Fields(attr.Val), func(class string) bool {
				return class == "hidden" || class == "notes" && tag.Data != "div" && tag.Data != "aside"
			})
		} else if attr.Key != "visibility" && attr.Key != "for" {
			a.Pairs = append(a.Pairs, Attr{Key: strings.TrimPrefix(attr.Key, "data-"), Value: attr.Val})
		}
	}
	return a.isConditional() || p.meansToHide(a) && !isGuarded(n)
}

func (p *state) failHTMLCondition(n ast.Node) {
	p.fail(n.Pos(), "use a ::: div, with a blank line between it and any HTML", "a condition inside HTML hides nothing")
}

var imageTag = lazy.Regexp(`(?is)<img\s(?:[^<>]*?\s)?src\s*=\s*["']([^"'<>]+)["']`)

// findImages lists the images, so that they are published with the page.
func (r *Raw) findImages(p *state, pattern *regexp.Regexp) {
	markup := r.Pieces[0]
	r.Pieces = nil
	at, done := p.doc.pos(r.Pos()), 0
	for _, match := range pattern.FindAllStringSubmatchIndex(markup, -1) {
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
