package markdown

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/source/settings"
)

// A Macro is one definition as TeX writes it: \newcommand, \renewcommand, \providecommand, \def, \let or \DeclareMathOperator.
type Macro struct {
	At   diag.Pos
	Name string // with its backslash
	TeX  string
}

// scanMacro returns the name and the length of the definition at the start of text, or zero.
func scanMacro(text []byte) (name string, length int) {
	i := skip(text, 1, isLetter)
	command := string(text[:i])
	if !slices.Contains([]string{`\newcommand`, `\renewcommand`, `\providecommand`, `\DeclareMathOperator`, `\def`, `\gdef`, `\let`}, command) {
		return "", 0
	}
	i = skip(text, i, func(c byte) bool { return isBlank(c) || c == '*' })
	braced := byteAt(text, i) == '{'
	if braced {
		i = skip(text, i+1, isBlank)
	}
	n := commandLength(text[i:])
	if n == 0 {
		return "", 0
	}
	name, i = string(text[i:i+n]), skip(text, i+n, isBlank)
	if braced {
		if byteAt(text, i) != '}' {
			return "", 0
		}
		i++
	}
	i = skip(text, i, func(c byte) bool { return isBlank(c) || c == '=' || c == '#' || isDigit(c) })
	for byteAt(text, i) == '[' {
		if n = bytes.IndexByte(text[i:min(len(text), i+maxArgument)], ']'); n < 0 {
			return "", 0
		}
		i = skip(text, i+n+1, isBlank)
	}
	if n = max(groupLength(text[i:], maxMacro), commandLength(text[i:])); n == 0 {
		return "", 0
	}
	return name, i + n
}

func commandLength(text []byte) int {
	if len(text) < 2 || text[0] != '\\' {
		return 0
	}
	return max(2, skip(text, 1, isLetter))
}

func (p *state) addMacro(name string, definition excerpt) {
	macro := Macro{At: p.doc.pos(definition.offset(0)), Name: name, TeX: definition.String()}
	if earlier, ok := p.macros[name]; ok && earlier.TeX != macro.TeX && !definition.hasPrefix(`\providecommand`) {
		report := p.warn
		if slices.ContainsFunc(p.doc.Formulas, func(f *Formula) bool { return f.index(name) >= 0 }) {
			report = p.object // a formula above would change its meaning
		}
		report(definition.offset(0), "give one of them another name",
			"%s is also defined at %s; the last definition holds in the whole chapter", name, earlier.At)
	}
	p.macros[name] = macro
	p.doc.Macros = append(p.doc.Macros, macro)
}

// takeMacros takes the definitions in TeX that is not shown, and in the files that it includes.
func (p *state) takeMacros(e excerpt) {
	p.doc.Macros = append(p.doc.Macros, p.doc.definitions(e)...)
	for len(e.text) > 0 {
		length := skip(e.text, 0, func(c byte) bool { return c != '\n' })
		if name, ok := includedName(e.slice(0, length).trimmed()); ok {
			file, _ := p.locate(name, p.doc.pos(e.offset(0)))
			// A macro that is missing for it is reported where it is used. A file that defines none is no input.
			if macros := FileMacros(file, p.Files.Peek(file)); macros != nil {
				_, _ = p.Files.Read(file)
				p.doc.Macros = append(p.doc.Macros, macros...)
			}
		}
		e = e.from(min(len(e.text), length+1))
	}
}

// NewMacro defines name, with or without its backslash, as body, in which #1 and so on are its arguments.
// It reports whether TeX allows the name.
func NewMacro(at diag.Pos, name, body string) (Macro, bool) {
	name = `\` + strings.TrimPrefix(name, `\`)
	return Macro{At: at, Name: name, TeX: `\def` + name + parameters(body) + "{" + body + "}"}, commandLength([]byte(name)) == len(name)
}

// parameters lists #1, #2, … up to the highest that body uses.
func parameters(body string) string {
	highest := 0
	for i := 1; i < len(body); i++ {
		if body[i-1] == '#' && isDigit(body[i]) && (i < 2 || body[i-2] != '\\') && (i+1 == len(body) || !isDigit(body[i+1])) {
			highest = max(highest, int(body[i]-'0'))
		}
	}
	list := ""
	for n := range highest {
		list += "#" + strconv.Itoa(n+1)
	}
	return list
}

// SettingMacros returns the definitions in a piece of TeX, and passes over all else.
func SettingMacros(v settings.Value) []Macro {
	var doc Document
	doc.add([]byte(v.Text()), v.Marks())
	return doc.definitions(excerpt{text: doc.Source})
}

// FileMacros is SettingMacros for the text of a file.
func FileMacros(file string, text []byte) []Macro {
	var doc Document
	doc.addFile(file, 1, text)
	return doc.definitions(excerpt{text: doc.Source})
}

func (d *Document) definitions(e excerpt) []Macro {
	var macros []Macro
	for i := 0; i < len(e.text); i++ {
		switch rest := e.text[i:]; rest[0] {
		case '%':
			i += skip(rest, 0, func(c byte) bool { return c != '\n' })
		case '\\':
			name, length := scanMacro(rest)
			if length > 0 {
				macros = append(macros, Macro{At: d.pos(e.offset(i)), Name: name, TeX: string(rest[:length])})
			}
			i += max(1, length-1)
		}
	}
	return macros
}
