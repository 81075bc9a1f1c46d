package tex

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"litreport/internal/source/latex"
)

// standIns define commands of LaTeX and its common packages that KaTeX lacks. Each uses each of its arguments once.
var standIns = map[string]string{
	`\mbox`: `\text{#1}`, `\textsc`: `\text{#1}`, `\textsl`: `\textit{#1}`, `\ensuremath`: `{#1}`,
	`\mathbbm`: `\mathbb{#1}`, `\mathds`: `\mathbb{#1}`, `\mathbfit`: `\boldsymbol{#1}`, `\symbf`: `\boldsymbol{#1}`,
	`\nicefrac`: `{}^{#1}\!/\!{}_{#2}`, `\sfrac`: `{}^{#1}\!/\!{}_{#2}`, `\displaylines`: `\begin{gathered}#1\end{gathered}`,
	`\intertext`: `\text{#1}\\`, `\lefteqn`: `\mathrlap{#1}`, `\strut`: `\mathstrut`,
	`\bigtimes`: `\mathop{\Large\times}`, `\idotsint`: `\int\cdots\int`, `\eqalign`: `\begin{aligned}#1\end{aligned}`,
	`\class`: `\htmlClass{#1}{#2}`, `\Tiny`: `\tiny`, `\mit`: `\it`, `\scr`: `\mathscr`, `\textdegree`: `\degree`,
	`\hfill`: `\quad`, `\hfil`: `\quad`, `\qedhere`: `\relax`, `\xspace`: `\relax`, `\protect`: `\relax`, `\displaybreak`: `\relax`,
}

// environments maps LaTeX's display environments to KaTeX's, for a displayed and for an inline formula.
// The starred ones keep KaTeX from numbering lines by itself, beside the book's own numbers.
var environments = map[string][2]string{
	"equation": {"equation*", "gathered"}, "displaymath": {"equation*", "gathered"},
	"align": {"align*", "aligned"}, "flalign": {"align*", "aligned"}, "eqnarray": {"align*", "aligned"}, "split": {"aligned", "aligned"},
	"alignat": {"alignat*", "alignedat"},
	"gather":  {"gather*", "gathered"}, "multline": {"gather*", "gathered"}, "multlined": {"gathered", "gathered"},
}

// A level is a group or an environment that is open.
type level struct {
	environment string
	tabs        int // in the current row
	// inText is set within \text and its kin, and inMaths between dollars there.
	inText, inMaths bool
}

// translate respells LaTeX that KaTeX would refuse or misread. Every line stays on its line.
func translate(source string, display bool) string {
	var out strings.Builder
	open := []level{{}}
	for s := (scanner{text: source}); !s.done(); {
		start, top := s.at, &open[len(open)-1]
		token := s.next()
		if literal := asText(source[start:]); literal != "" && top.inText && !top.inMaths {
			out.WriteString(literal)
			s.at = start + 1
			continue
		}
		switch token {
		case "{":
			open = append(open, level{inText: top.inText && !top.inMaths})
		case "$", `\(`, `\)`:
			top.inMaths = !top.inMaths
		case `\text`, `\mbox`, `\textrm`, `\texttt`, `\textit`, `\textbf`, `\textsf`:
			if s.take("{") {
				open = append(open, level{inText: true})
			}
		case `\bbox`, `\style`, `\cssId`: // MathJax's styling is left out
			if s.option(); token != `\bbox` {
				s.argument()
			}
			out.WriteString(blank(source[start:s.at]))
			continue
		case `\unicode`:
			code, _ := s.argument()
			out.WriteString(`{\char` + strings.Replace(strings.ToUpper(strings.TrimLeft(code, "0")), "X", `"`, 1) + "}")
			continue
		case "}":
			open = open[:max(1, len(open)-1)]
		case `\begin`, `\end`:
			name, _ := s.argument()
			name = strings.TrimSuffix(name, "*")
			if token == `\begin` {
				open = append(open, level{environment: name})
			} else {
				open = open[:max(1, len(open)-1)]
			}
			if ahead := s; token == `\begin` && name == "array" && ahead.take("{") {
				if columns, ok := ahead.until("}"); ok && strings.ContainsAny(columns, "@*") {
					s = ahead
					out.WriteString(`\begin{array}{` + plainColumns(columns) + "}")
					continue
				}
			}
			if names, ok := environments[name]; ok {
				if !display {
					names[0] = names[1]
				}
				out.WriteString(token + "{" + names[0] + "}")
				continue
			}
		case `\\`, `\cr`:
			top.tabs = 0
		case "&": // eqnarray has a column for the relation, and align does not
			if top.tabs++; top.environment == "eqnarray" && top.tabs == 2 {
				out.WriteString(" ")
				continue
			}
		case `\label`, `\vspace`, `\require`:
			s.take("*")
			s.argument()
			out.WriteString(blank(source[start:s.at]))
			continue
		case `\color`, `\textcolor`, `\colorbox`:
			ahead := s
			if name, _ := ahead.argument(); strings.Contains(name, "!") {
				s = ahead
				out.WriteString(token + "{" + cmp.Or(mix(name), name) + "}")
				continue
			}
		}
		out.WriteString(source[start:s.at])
	}
	return out.String()
}

// asText escapes the first character of rest, if KaTeX would refuse it in text and MathJax would show it.
func asText(rest string) string {
	isParameter := len(rest) > 1 && rest[0] == '#' && '1' <= rest[1] && rest[1] <= '9'
	if strings.IndexByte("_^&%#", rest[0]) < 0 || isParameter {
		return ""
	}
	return latex.Escape(rest[:1])
}

// plainColumns writes out the *{3}{c} of an array's columns, and drops the @{…}.
func plainColumns(columns string) string {
	const mostColumns = 100
	var out strings.Builder
	for s := (scanner{text: columns}); !s.done(); {
		switch token := s.next(); token {
		case "@":
			s.argument()
		case "*":
			digits, _ := s.argument()
			repeated, _ := s.argument()
			n, _ := strconv.Atoi(digits)
			out.WriteString(strings.Repeat(repeated, min(max(n, 0), mostColumns)))
		default:
			out.WriteString(token)
		}
	}
	return out.String()
}

// blank replaces text with spaces and keeps its line breaks, so that what follows keeps its place.
func blank(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' {
			return r
		}
		return ' '
	}, text)
}

// The colours that xcolor always defines, as red, green and blue.
var colours = map[string][3]float64{
	"red": {1, 0, 0}, "green": {0, 1, 0}, "blue": {0, 0, 1}, "cyan": {0, 1, 1}, "magenta": {1, 0, 1}, "yellow": {1, 1, 0},
	"black": {0, 0, 0}, "white": {1, 1, 1}, "gray": {.5, .5, .5}, "darkgray": {.25, .25, .25}, "lightgray": {.75, .75, .75},
	"brown": {.75, .5, .25}, "lime": {.75, 1, 0}, "olive": {.5, .5, 0}, "orange": {1, .5, 0}, "pink": {1, .75, .75},
	"purple": {.75, 0, .25}, "teal": {0, .5, .5}, "violet": {.5, 0, .5},
}

// mix works out one of xcolor's mixtures, such as red!50 or blue!30!black, in hexadecimal. It returns "" if it cannot.
func mix(expression string) string {
	parts := append(strings.Split(strings.TrimSpace(expression), "!"), "white")
	colour, ok := colours[parts[0]]
	for i := 1; ok && i+1 < len(parts); i += 2 {
		percent, err := strconv.ParseFloat(parts[i], 64)
		other, known := colours[parts[i+1]]
		ok = err == nil && known && percent >= 0 && percent <= 100
		for c := range colour {
			colour[c] = (colour[c]*percent + other[c]*(100-percent)) / 100
		}
	}
	if !ok {
		return ""
	}
	hex := ""
	for _, share := range colour {
		hex += fmt.Sprintf("%02x", int(math.Round(255*share)))
	}
	return hex
}
