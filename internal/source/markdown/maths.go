package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// Maths is found here; formula.go reads what is inside.

// Environments that are display maths with no dollars around them. The first ones number their rows in LaTeX.
var (
	rowEnvironments   = []string{"align", "alignat", "gather", "eqnarray", "flalign"}
	otherEnvironments = []string{"equation", "multline", "displaymath", "aligned", "gathered", "split", "cases", "array", "matrix", "pmatrix", "bmatrix"}
)

// inlineMathsLength returns the length of the $…$ at the start of text, or zero. It follows Pandoc:
// no space after the opener or before the closer, and no digit after the closer.
func inlineMathsLength(text []byte) int {
	if len(text) < 3 || isBlank(text[1]) || text[1] == '$' {
		return 0
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
			// \text{…} may hold dollars of its own.
			if hasPrefix(text[i:], "text{") || hasPrefix(text[i:], "mbox{") {
				i += 3 + groupLength(text[i+4:], maxArgument)
			}
		case '`':
			i += skipCodeSpan(text[i:]) - 1
		case '$':
			if isBlank(text[i-1]) && text[i-2] != '\\' || isDigit(byteAt(text, i+1)) {
				return 0
			}
			return i + 1
		}
	}
	return 0
}

// groupLength returns the length of the balanced braces at the start of text, or zero if there are none within longest bytes.
func groupLength(text []byte, longest int) int {
	if byteAt(text, 0) != '{' {
		return 0
	}
	for i, level := 0, 0; i < min(len(text), longest); i++ {
		switch text[i] {
		case '\\':
			i++
		case '{':
			level++
		case '}':
			if level--; level == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// displayCloser returns the text that ends the display maths opened at the start of text, or "" if none opens there.
func displayCloser(text []byte) string {
	if hasPrefix(text, "$$") {
		return "$$"
	}
	if name := environmentAt(text, `\begin`); name != "" {
		if plain := strings.TrimSuffix(name, "*"); slices.Contains(rowEnvironments, plain) || slices.Contains(otherEnvironments, plain) {
			return `\end{` + name + "}"
		}
	}
	return ""
}

// environmentAt returns the name in the \begin{name} or \end{name} at the start of text.
func environmentAt(text []byte, command string) string {
	if !hasPrefix(text, command) || byteAt(text, len(command)) != '{' {
		return ""
	}
	end := skip(text, len(command)+1, func(c byte) bool { return isLetter(c) || c == '*' })
	if byteAt(text, end) != '}' {
		return ""
	}
	return string(text[len(command)+1 : end])
}

// displayLength returns the length of the display maths at the start of text, up to and with closer, or zero.
func displayLength(text []byte, closer string) int {
	for i, level := 2, 1; i < len(text); i++ {
		switch {
		case text[i] != '\\' && text[i] != '$':
		case hasPrefix(text[i:], closer):
			if level--; level == 0 {
				return i + len(closer)
			}
		case text[i] == '\\':
			if closer != "$$" && displayCloser(text[i:]) == closer {
				level++
			}
			i++
		}
	}
	return 0
}

func (p *state) parseDollars(rest excerpt) (ast.Node, int) {
	if rest.hasPrefix("$$") {
		return p.parseDisplay(rest, "$$")
	}
	length := inlineMathsLength(rest.text)
	if length == 0 {
		return nil, 0
	}
	return &Formula{typed: rest.slice(0, length), body: rest.slice(1, length-1)}, length
}

func (p *state) parseDisplay(rest excerpt, closer string) (ast.Node, int) {
	length := displayLength(rest.text, closer)
	if length == 0 {
		if before := p.run.before(); closer != "$$" || len(before) == 0 || before[len(before)-1] == '\n' {
			p.object(rest.offset(0), "close it with "+closer+" before the next blank line", "this display maths does not end")
		}
		if closer != "$$" {
			return &Literal{Content: rest.String()}, len(rest.text)
		}
		return sourceText(rest.offset(0), rest.offset(0)+2), 2
	}
	f := &Formula{Display: true, typed: rest.slice(0, length), body: rest.slice(0, length)}
	if closer == "$$" {
		f.body = rest.slice(2, length-2)
	}
	if label := rest.from(skip(rest.text, length, isBlank)); label.hasPrefix("{#") {
		if a, n := p.attrsAfter(label); a != nil {
			return withAttrs(f, a), len(rest.text) - len(label.text) + n
		}
	}
	return f, length
}

// parseCommand reads the TeX that may stand in running text.
func (p *state) parseCommand(rest excerpt) (ast.Node, int) {
	if closer := displayCloser(rest.text); closer != "" {
		return p.parseDisplay(rest, closer)
	}
	if _, length := scanMacro(rest.text); length > 0 {
		return &Formula{typed: rest.slice(0, length), body: rest.slice(0, length)}, length
	}
	if ref, length := scanTeXReference(rest); ref != nil {
		return ref, length
	}
	if rest.hasPrefix(`\ `) {
		return &Literal{Content: "\u00a0"}, 2
	}
	if length := printOnlyLength(rest.text); length > 0 {
		if name := string(rest.text[:length]); p.hasPages() && (name == `\newpage` || name == `\clearpage` || name == `\pagebreak`) {
			return rawFor(PageBreak, ""), length
		}
		return sourceText(rest.offset(0), rest.offset(0)), length
	}
	if rest.hasPrefix(`\@ref(`) {
		name, _, _ := bytes.Cut(rest.text[len(`\@ref(`):], []byte(")"))
		p.object(rest.offset(0), "write @"+fromBookdown(string(name)), `\@ref(…) is bookdown's spelling`)
	}
	return nil, 0
}

// printOnlyLength returns the length of a command that authors add for their PDF, and that a page leaves out.
func printOnlyLength(text []byte) int {
	end := skip(text, 1, isLetter)
	switch string(text[1:end]) {
	case "newpage", "clearpage", "pagebreak", "noindent", "vfill", "bigskip", "medskip", "smallskip", "cleardoublepage", "nopagebreak",
		"hfill", "centering", "small", "footnotesize", "scriptsize", "normalsize", "frontmatter", "mainmatter", "backmatter", "printindex":
		return end
	case "index", "indexf", "indexc", "vspace", "hspace", "pagenumbering", "thispagestyle", "setcounter", "setlength", "markboth", "addcontentsline":
		length := 0
		for _, n := argument(text, end+runLength(text[end:], '*')); n > 0; _, n = argument(text, n) {
			length = n
		}
		return length
	}
	return 0
}

// dollarLength returns the length of the maths at the start of text, or 1 for a dollar sign that opens none.
func dollarLength(text []byte) int {
	switch {
	case hasPrefix(text, "$$"):
		return max(2, displayLength(text, "$$"))
	case hasPrefix(text, "$"):
		return max(1, inlineMathsLength(text))
	}
	return 0
}
