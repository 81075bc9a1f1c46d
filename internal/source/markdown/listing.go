package markdown

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/source/label"
)

// A Listing is fenced code that is shown and not run.
type Listing struct {
	block
	Language, Code, FileName string
}

// info returns the text after a fence's opening backticks.
func (p *state) info(n *ast.FencedCodeBlock) excerpt {
	if n.Info == nil {
		return excerpt{}
	}
	return excerpt{text: n.Info.Value(p.doc.Source), start: n.Info.Segment.Start}
}

// cellLanguage returns the calc of {calc}, or the r of {r name, echo=FALSE}. It is "" for a listing.
func cellLanguage(info excerpt) string {
	end := skip(info.text, 1, func(c byte) bool { return isLetter(c) || isDigit(c) || c == '-' || c == '_' })
	if !info.hasPrefix("{") || !isLetter(byteAt(info.text, 1)) || strings.IndexByte("}, ", byteAt(info.text, end)) < 0 {
		return ""
	}
	return string(info.text[1:end])
}

// readFenceAttrs reads the attributes of a listing, which may be conditions.
func (p *state) readFenceAttrs(n *ast.FencedCodeBlock) {
	info := p.info(n)
	if brace := bytes.IndexByte(info.text, '{'); brace >= 0 && cellLanguage(info) == "" {
		if a, _ := p.attrsAfter(info.from(brace)); a != nil {
			withAttrs(n, a)
		}
	}
}

func (p *state) fence(n *ast.FencedCodeBlock) {
	info := p.info(n)
	code := string(n.Lines().Value(p.doc.Source))
	if format, length := scanRawFormat(info.text); length > 0 && !p.inert {
		replace(n, rawFor(format, code)).visit(p)
	} else if language := cellLanguage(info); language != "" && !p.printed {
		p.cell(n, language)
	} else if info.hasPrefix("{{") {
		shown := "```" + strings.TrimSuffix(info.String()[1:], "}") + "\n" + code + "```\n"
		replace(n, &Listing{Language: "markdown", Code: shown})
	} else {
		p.listing(n, info, code)
	}
}

func (p *state) listing(n *ast.FencedCodeBlock, info excerpt, code string) {
	a := AttrsOf(n)
	language := unescape(info.text[:skip(info.text, 0, func(c byte) bool { return !isBlank(c) && c != '{' })])
	if i := slices.IndexFunc(a.Classes, func(class string) bool { return !slices.Contains(conditionClasses, class) }); i >= 0 {
		language = cmp.Or(language, a.Classes[i])
	}
	// A listing of Markdown may well be about includes.
	if slices.Contains([]string{"", "markdown", "md", "text"}, language) {
		code = unescapeBraces(code)
	} else if _, content, ok := p.includedCode(n, 0); ok {
		code = content
	}
	listing := replace(n, &Listing{Language: language, Code: code, FileName: p.plainText(a.takeValue("filename"), n.Pos())})
	caption, captioned := a.take("lst-cap")
	if a.ID == "" && !captioned {
		return
	}
	float := withAttrs(&Div{Role: label.Float, Shows: label.Listing}, &Attrs{ID: a.ID, idOffset: a.idOffset})
	listing.Parent().InsertBefore(listing.Parent(), listing, float)
	add(float, listing)
	if captioned {
		float.setCaption(p.attrPhrase(caption))
	}
	p.visit(float)
}

// includedCode returns the file that a fence includes, if an include is all that it holds from its line first on.
func (p *state) includedCode(n *ast.FencedCodeBlock, first int) (file, content string, ok bool) {
	if p.printed || n.Lines().Len() != first+1 {
		return "", "", false
	}
	line := p.fenceLine(n, first).trimmed()
	name, ok := includedName(line)
	if !ok {
		return "", "", false
	}
	file, text, _ := p.readIncluded(name, line.offset(0))
	return file, string(text), true
}

func (p *state) fenceLine(n *ast.FencedCodeBlock, i int) excerpt {
	segment := n.Lines().At(i)
	return excerpt{text: p.doc.Source[segment.Start:segment.Stop], start: segment.Start}
}
