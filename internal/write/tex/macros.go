package tex

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Macros is an author's definitions. The zero value holds only those that stand in for what LaTeX has and KaTeX lacks.
type Macros struct {
	// byName holds every definition of each name, since \let may have kept an earlier one.
	byName map[string][]definition
	count  int
}

// A definition is TeX that defines a macro, by \def or \let, which override whatever KaTeX has.
type definition struct {
	order int
	tex   string
}

// Define adds one definition, such as \newcommand{\R}{\mathbb{R}}.
func (m *Macros) Define(text string) error {
	s := scanner{text: text}
	command := s.next()
	name, tex, ok := "", "", false
	switch command {
	case `\newcommand`, `\renewcommand`, `\providecommand`:
		name, tex, ok = readCommand(&s)
	case `\def`, `\gdef`:
		name, tex, ok = readDef(&s)
	case `\let`:
		name, tex, ok = readLet(&s)
	case `\DeclareMathOperator`:
		name, tex, ok = readOperator(&s)
	}
	if !ok || !strings.HasPrefix(name, `\`) || strings.TrimSpace(text[s.at:]) != "" {
		return &Error{Message: "cannot read the definition of " + name, Hint: "do its braces match?"}
	}
	if m.byName == nil {
		m.byName = map[string][]definition{}
	}
	if command != `\providecommand` || m.byName[name] == nil {
		m.count++
		m.byName[name] = append(m.byName[name], definition{m.count, tex})
	}
	return nil
}

// Formula joins source with the definitions that it reaches, so that no other one affects its key.
func (m *Macros) Formula(source string, display bool) Formula {
	var used []definition
	seen := map[string]bool{}
	for pending := []string{source}; len(pending) > 0; pending = pending[1:] {
		for _, name := range commands(pending[0]) {
			standIn, defined := standIns[name], m.byName[name]
			if standIn == "" && defined == nil || seen[name] {
				continue
			}
			seen[name] = true
			if standIn != "" {
				defined = append([]definition{{tex: def(name, strings.Count(standIn, "#"), standIn)}}, defined...)
			}
			for _, d := range defined {
				used, pending = append(used, d), append(pending, d.tex)
			}
		}
	}
	slices.SortStableFunc(used, func(a, b definition) int { return a.order - b.order })
	var preamble strings.Builder
	for _, d := range used {
		preamble.WriteString(d.tex)
	}
	return Formula{Source: source, Preamble: preamble.String(), Display: display}
}

func readCommand(s *scanner) (name, tex string, ok bool) {
	s.take("*")
	name = readName(s)
	count := 0
	if digits, given := s.option(); given {
		var err error
		if count, err = strconv.Atoi(strings.TrimSpace(digits)); err != nil || count < 0 || count > 9 {
			return "", "", false
		}
	}
	fallback, optional := s.option()
	body, ok := s.argument()
	if !optional || count == 0 {
		return name, def(name, count, body), ok
	}
	inner := name + "@optional"
	return name, fmt.Sprintf(`\def%s{\@ifnextchar[{%s}{%[2]s[{%s}]}}\def%[2]s[#1]%[4]s{%s}`, name, inner, fallback, parameters[2:2*count], body), ok
}

func readDef(s *scanner) (name, tex string, ok bool) {
	start := s.at
	name = readName(s)
	s.until("{")
	head := s.text[start:s.at]
	body, ok := s.until("}")
	return name, `\def` + head + translate(body, true) + "}", ok
}

func readLet(s *scanner) (name, tex string, ok bool) {
	name = readName(s)
	s.take("=")
	meaning, ok := s.argument()
	return name, `\let` + name + "=" + meaning + " ", ok
}

func readOperator(s *scanner) (name, tex string, ok bool) {
	operator := `\operatorname`
	if s.take("*") {
		operator += "*"
	}
	name = readName(s)
	body, ok := s.argument()
	return name, def(name, 0, operator+"{"+body+"}"), ok
}

func readName(s *scanner) string {
	name, _ := s.argument()
	return strings.TrimSpace(name)
}

const parameters = "#1#2#3#4#5#6#7#8#9"

func def(name string, count int, body string) string {
	return `\def` + name + parameters[:2*count] + "{" + translate(body, true) + "}"
}
