package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"litreport/internal/source/cell"
)

// Language is the name of the cell language in a fence or an inline expression.
const Language = cell.Calc

// otherLanguages are the guests, and the rest of those that Quarto runs inline.
var otherLanguages = append([]string{"julia", "ojs"}, cell.Guests...)

// Code is a code span.
type Code struct {
	inline
	Content string
}

// A Value is an inline expression: `{calc} x`.
type Value struct {
	inline
	Code string
	// Run is nil if the expression is not run.
	Run *cell.Cell

	language          string
	markdown          bool // knitr's own spelling, `r x`, whose text is read as Markdown
	offset, codeStart int
}

// scanCodeSpan returns what is inside the code span at the start of e, and its length, which is zero if it does not close.
func scanCodeSpan(e excerpt) (excerpt, int) {
	fence := runLength(e.text, '`')
	for i := fence; ; {
		next := bytes.IndexByte(e.text[i:], '`')
		if next < 0 {
			return excerpt{}, 0
		}
		i += next
		closer := runLength(e.text[i:], '`')
		if closer == fence {
			return e.slice(fence, i), i + fence
		}
		i += closer
	}
}

// skipCodeSpan returns the length of the code span at the start of text, or else of its backticks.
func skipCodeSpan(text []byte) int {
	_, length := scanCodeSpan(excerpt{text: text})
	return max(length, runLength(text, '`'))
}

func (p *state) parseCode(rest excerpt) (ast.Node, int) {
	if value, length := p.scanValue(rest); value != nil {
		if isGuest(value.language) && !p.NoExecute && inAddress(p.run.before()) {
			p.fail(value.offset, "for a link, compute all of its Markdown; for an image, show it from a cell",
				"a computed value cannot stand in an address")
		}
		if is[*TableCell](p.run.block) {
			value.Code = strings.ReplaceAll(value.Code, `\|`, "|")
		}
		return value, length
	}
	inside, length := scanCodeSpan(rest)
	if length == 0 {
		length = runLength(rest.text, '`')
		return sourceText(rest.offset(0), rest.offset(0)+length), length
	}
	content := strings.ReplaceAll(inside.String(), "\n", " ")
	if strings.HasPrefix(content, " ") && strings.HasSuffix(content, " ") && strings.Trim(content, " ") != "" {
		content = content[1 : len(content)-1]
	}
	if is[*TableCell](p.run.block) {
		content = strings.ReplaceAll(content, `\|`, "|")
	}
	if format, n := scanRawFormat(rest.text[length:]); n > 0 && !p.inert {
		return rawFor(format, content), length + n
	}
	code := &Code{Content: unescapeBraces(content)}
	if a, n := p.attrsAfter(rest.from(length)); a != nil && !a.empty() {
		p.refuseCheck(a)
		return withAttrs(code, a), length + n
	}
	return code, length
}

// inAddress reports whether text ends within what would be the address of a link or an image.
func inAddress(text []byte) bool {
	word := text[bytes.LastIndexAny(text, blanks+")")+1:]
	return bytes.Contains(word, []byte("]("))
}

// unescapeBraces turns {{calc}}, which shows a cell or an expression without running it, into {calc}.
func unescapeBraces(code string) string {
	if !strings.Contains(code, "{{") {
		return code
	}
	for _, language := range append([]string{Language}, otherLanguages...) {
		code = strings.ReplaceAll(code, "{{"+language+"}}", "{"+language+"}")
	}
	return code
}

// scanValue reads the inline expression at the start of e, in any language, or returns nil.
func (p *state) scanValue(e excerpt) (*Value, int) {
	knitr := p.runsKnitr() && (e.hasPrefix("`r ") || e.hasPrefix("`r\n"))
	if p.printed || !e.hasPrefix("`{") && !knitr {
		return nil, 0
	}
	inside, length := scanCodeSpan(e)
	if length == 0 {
		return nil, 0
	}
	language, codeStart := cell.R, len("r ")
	if inside.hasPrefix("{") {
		end := skip(inside.text, 1, isLetter)
		language, codeStart = string(inside.text[1:end]), end+1
		if byteAt(inside.text, end) != '}' || language != Language && !slices.Contains(otherLanguages, language) {
			return nil, 0
		}
	}
	code := inside.from(codeStart).trimmed()
	// In "`r = 0.3`", r is a correlation.
	if len(code.text) == 0 || language == cell.R && strings.IndexByte("=<>*/^", code.text[0]) >= 0 {
		return nil, 0
	}
	value := &Value{Code: code.String(), language: language, markdown: knitr, offset: e.offset(0), codeStart: code.offset(0)}
	if language != cell.R {
		value.Code = strings.ReplaceAll(value.Code, "\n", " ")
	}
	return value, length
}

// holdsValue reports whether text that is not read as Markdown has an inline expression.
func (p *state) holdsValue(text string) bool {
	has := func(language string) bool { return strings.Contains(text, "`{"+language+"}") }
	return has(cell.Calc) || !p.NoExecute && (slices.ContainsFunc(cell.Guests, has) || p.runsKnitr() && strings.Contains(text, "`r "))
}

func (v *Value) visit(p *state) {
	switch {
	case v.language == Language || isGuest(v.language):
		c := &cell.Cell{Kind: cell.Inline, Language: v.language, Code: v.Code, At: p.doc.pos(v.codeStart)}
		if v.markdown {
			c.Options = cell.Params{"markdown": true}
		} else if v.language == cell.Python && p.hiddenByR["echo"] {
			c.Options = cell.Params{"echo": false}
		}
		v.Run = p.addCell(c)
	case !p.NoExecute:
		p.fail(v.offset, "rewrite it as `{calc} …`, show it as code with double backticks, or build with --no-execute",
			"this inline expression is in %s, and only calc, R and Python are run", v.language)
	}
}
