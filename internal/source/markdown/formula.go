package markdown

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/lazy"
	"litreport/internal/source/cell"
	"litreport/internal/source/label"
	"litreport/internal/source/latex"
)

// A Formula is maths, inline or displayed.
type Formula struct {
	inline
	At      diag.Pos
	Display bool
	// Target is set if the formula as a whole has a label. Rows holds the labels that it shows itself, as a \tag.
	Target *Target
	Rows   []*Target

	doc         *Document
	typed, body excerpt
	parts       []part
}

// A part is TeX, and then at most one thing that is known only later.
type part struct {
	text  string
	value *Value
	tag   *Target
	ref   *Reference
}

// TeX returns the formula for the typesetter, with value's TeX for each computed value. A base is a value that a power follows.
// Labels and references are already replaced by numbers, and align and its kin are starred, so they number nothing.
func (f *Formula) TeX(value func(c *cell.Cell, base bool) string) string {
	if len(f.parts) == 1 {
		return f.parts[0].text
	}
	var source strings.Builder
	for i, part := range f.parts {
		source.WriteString(part.text)
		switch {
		case part.value != nil && part.value.Run == nil:
			source.WriteString(`{\boxed{?}}`)
		case part.value != nil:
			next := strings.TrimLeft(f.parts[i+1].text, blanks)
			source.WriteString("{" + value(part.value.Run, strings.HasPrefix(next, "^")) + "}")
		case part.tag != nil:
			source.WriteString(`\tag{` + part.tag.Number + "}")
		case part.ref != nil:
			source.WriteString(`\text{` + part.ref.Number() + "}")
		}
	}
	return source.String()
}

// Computed reports whether the formula holds a computed value. If not, TeX never calls its argument.
func (f *Formula) Computed() bool {
	return slices.ContainsFunc(f.parts, func(p part) bool { return p.value != nil && p.value.Run != nil })
}

// Find returns the place of text, such as an unknown command, in the formula, or else the formula's own place.
func (f *Formula) Find(text string) diag.Pos {
	if i := f.index(text); i >= 0 {
		return f.doc.pos(f.body.offset(i))
	}
	return f.At
}

// index returns where text is in the formula, other than as the start of a longer command, or -1.
func (f *Formula) index(text string) int {
	for from := 0; text != ""; {
		i := bytes.Index(f.body.text[from:], []byte(text))
		if i < 0 {
			break
		}
		from += i + len(text)
		if !isLetter(text[len(text)-1]) || !isLetter(byteAt(f.body.text, from)) {
			return from - len(text)
		}
	}
	return -1
}

func (f *Formula) visit(p *state) {
	f.doc, f.At = p.doc, p.doc.pos(f.typed.offset(0))
	if i := p.findHiding(f.body.text); i >= 0 && !p.printed {
		p.fail(f.body.offset(i), "put the span or the div around a whole formula", "a condition inside maths hides nothing")
	}
	macros := len(p.doc.Macros)
	r := formulaReader{p: p, f: f, text: make([]byte, 0, len(f.body.text))}
	r.read()
	if len(f.parts) == 1 && f.parts[0].text == "" && len(p.doc.Macros) > macros {
		remove(f)
		return
	}
	if a := AttrsOf(f); a.ID != "" {
		if label.KindOf(a.ID) != label.Equation {
			p.warn(a.idOffset, "write {#eq-"+a.ID+"}", "@%s cannot refer to this equation, since its label does not start with eq-", a.ID)
		}
		r.numberWhole(r.newLabel(a.ID, a.idOffset))
	}
	if !p.place.unseen {
		p.doc.Formulas = append(p.doc.Formulas, f)
	}
}

// formulaReader splits a formula into parts.
type formulaReader struct {
	p    *state
	f    *Formula
	text []byte // since the last part
	// hasRows is set in an environment whose rows have a number each. The rest describes the present row.
	hasRows bool
	level   int
	tag     string
	label   *Target
}

func (r *formulaReader) read() {
	body := r.f.body
	for i := 0; i < len(body.text); {
		plain := bytes.IndexAny(body.text[i:], "\\`{%<")
		if plain < 0 {
			plain = len(body.text) - i
		}
		r.text = append(r.text, body.text[i:i+plain]...)
		if i += plain; i < len(body.text) {
			i += r.special(body.from(i))
		}
	}
	r.endRow()
	r.cut(part{})
	first, last := &r.f.parts[0], &r.f.parts[len(r.f.parts)-1]
	first.text = strings.TrimLeft(first.text, blanks)
	if trimmed := strings.TrimRight(last.text, blanks); !strings.HasSuffix(trimmed, `\`) {
		last.text = trimmed
	}
}

func (r *formulaReader) cut(p part) {
	p.text, r.text = string(r.text), r.text[:0]
	r.f.parts = append(r.f.parts, p)
}

// special reads the command, value, shortcode or comment at the start of e, and returns its length.
func (r *formulaReader) special(e excerpt) int {
	if value, length := r.p.scanValue(e); value != nil {
		value.visit(r.p)
		r.cut(part{value: value})
		return length
	}
	if code, length := scanShortcode(e); code != nil && !r.p.printed {
		r.shortcode(code)
		return length
	}
	if length := r.comment(e); length > 0 {
		return length
	}
	length := 1
	if e.text[0] == '\\' {
		length = min(len(e.text), max(2, skip(e.text, 1, isLetter)))
	}
	switch string(e.text[:length]) {
	case `\newcommand`, `\renewcommand`, `\providecommand`, `\DeclareMathOperator`, `\def`, `\gdef`, `\let`:
		if name, n := scanMacro(e.text); n > 0 && !r.p.printed && name != `\arraystretch` { // a setting of this formula alone
			r.p.addMacro(name, e.slice(0, n))
			return n
		}
	case `\eqref`, `\ref`:
		if ref, n := scanTeXReference(e); ref != nil {
			ref.visit(r.p)
			r.cut(part{ref: ref})
			return n
		}
	case `\label`:
		if name, n := argument(e.text, length); n > 0 {
			r.setLabel(name, e.offset(0))
			return n
		}
	case `\url`, `\href`: // a % in an address starts no comment
		length += groupLength(e.text[length:], maxArgument)
	case `\verb`:
		if end := bytes.IndexByte(e.text[min(len(e.text), length+1):], byteAt(e.text, length)); end >= 0 {
			length += end + 2
		}
	case `\tag`:
		r.tag, _ = argument(e.text, skip(e.text, length, func(c byte) bool { return c == '*' }))
	case `\begin`, `\end`:
		if n := r.environment(e.text, string(e.text[:length])); n > 0 {
			return n
		}
	case `\\`:
		if r.hasRows && r.level == 1 {
			r.endRow()
		}
	case "{":
		if e.hasPrefix(`{check="`) || hasGuestCheck(e.hasPrefix, "{", `"`) {
			r.p.fail(e.offset(0), "end the formula before the number: $x =$ [5]{check=…}", "a typed number cannot be checked inside maths")
		}
	case `\#`:
		if name, _, ok := bytes.Cut(e.text[length:min(len(e.text), maxArgument)], []byte(")")); ok && hasPrefix(name, "eq:") {
			r.p.fail(e.offset(0), `write \label{`+fromBookdown(string(name))+"}, or {#"+fromBookdown(string(name))+"} after $$", `(\#eq:…) is bookdown's spelling`)
		}
	}
	r.text = append(r.text, e.text[:length]...)
	return length
}

// comment returns the length of the comment at the start of e, in TeX or in HTML, or zero.
func (r *formulaReader) comment(e excerpt) int {
	if e.text[0] == '%' {
		length := skip(e.text, 0, func(c byte) bool { return c != '\n' })
		if !r.f.Display && length == len(e.text) && isDigit(byteAt(r.text, len(r.text)-1)) {
			r.p.object(e.offset(0), `write \%`, "in maths a %% starts a comment, so the rest of this formula would not show")
		}
		if !r.p.printed && !r.p.place.unseen { // a hidden div says for itself whether it holds more than macros
			r.p.noteComment(e.text[:length], e.offset(0))
		}
		return length
	}
	if r.p.printed || !e.hasPrefix(commentOpener) {
		return 0
	}
	length := commentLength(e.text)
	if length == 0 {
		r.p.failOpenComment(e.offset(0))
		return len(e.text)
	}
	r.p.noteComment(e.text[:length], e.offset(0))
	return length
}

// shortcode takes the macros of an included file, or writes a setting.
func (r *formulaReader) shortcode(code *shortcode) {
	if code.name != "include" {
		r.text = append(r.text, settingTeX(r.p.expand(code), code)...)
	} else if file, text, ok := r.p.readIncluded(code.argument, code.typed.offset(0)); ok {
		macros := FileMacros(file, text)
		if r.p.doc.Macros = append(r.p.doc.Macros, macros...); macros == nil {
			r.text = append(r.text, texComment().ReplaceAll(text, []byte("$1"))...)
		}
	}
}

var texComment = lazy.Regexp(`(\\.)|%.*|(?s:<!--.*?-->)`)

// settingTeX keeps a parameter, which -P may set to anything, from being read as TeX.
func settingTeX(value string, code *shortcode) string {
	if _, err := strconv.ParseFloat(value, 64); err != nil && strings.HasPrefix(code.argument, "params") {
		return latex.Text(value)
	}
	return "{" + value + "}"
}

// argument returns what is in the braces at text[i], and their end, or zero.
func argument(text []byte, i int) (string, int) {
	length := groupLength(text[i:], maxArgument)
	if length == 0 {
		return "", 0
	}
	return strings.TrimSpace(string(text[i+1 : i+length-1])), i + length
}

// environment stars those that would number themselves.
func (r *formulaReader) environment(text []byte, command string) int {
	name := environmentAt(text, command)
	if name == "" {
		return 0
	}
	plain := strings.TrimSuffix(name, "*")
	rows := slices.Contains(rowEnvironments, plain)
	if command == `\begin` {
		r.hasRows = r.hasRows || rows && r.level == 0
		r.level++
	} else if r.level--; rows && r.level == 0 {
		r.endRow()
	}
	length := len(command) + len(name) + len("{}")
	if rows || plain == "equation" || plain == "multline" {
		name = plain + "*"
	}
	if plain != "displaymath" {
		r.text = append(r.text, command+"{"+name+"}"...)
	}
	return length
}

func (r *formulaReader) newLabel(name string, offset int) *Target {
	t := r.p.addTarget(name, r.p.doc.pos(offset), label.Equation)
	t.Global = true
	return t
}

func (r *formulaReader) setLabel(name string, offset int) {
	switch {
	case r.p.printed:
	case !r.f.Display:
		r.p.object(offset, "put the formula between $$ and $$", "inline maths cannot have a label")
	case r.label != nil:
		r.p.object(offset, "for a number on each row, use the align environment", "this equation already has the label %s", r.label.ID)
	default:
		r.label = r.newLabel(name, offset)
	}
}

func (r *formulaReader) endRow() {
	switch {
	case r.label == nil:
	case !r.hasRows:
		r.numberWhole(r.label)
	default:
		r.f.Rows = append(r.f.Rows, r.label)
		if r.label.Number = r.tag; r.tag == "" {
			r.cut(part{tag: r.label})
		}
	}
	if r.label = nil; r.hasRows {
		r.tag = ""
	}
}

func (r *formulaReader) numberWhole(label *Target) {
	switch {
	case r.f.Target != nil:
		r.f.Rows, label.Parent = append(r.f.Rows, label), r.f.Target
	case r.tag != "":
		r.f.Rows, label.Number = append(r.f.Rows, label), r.tag
	default:
		r.f.Target = label
	}
}
