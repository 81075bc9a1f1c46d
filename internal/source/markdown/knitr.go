package markdown

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"litreport/internal/source/project"
	"litreport/internal/source/settings"
)

// knitr takes options as the arguments of an R call: {r name, echo=FALSE, fig.cap="Counts"}. They are rewritten as YAML,
// in which what is no literal becomes !expr, as in Quarto.

var knitrSyntax = sync.OnceValue(func() (syntax struct{ named, number, text, vector, yamlKey, sourced, header *regexp.Regexp }) {
	syntax.named = regexp.MustCompile("(?s)^[\"'`]?([\\w.-]+)[\"'`]?\\s*=\\s*(.*)$")
	syntax.number = regexp.MustCompile(`^(-?)(\d+\.?\d*|\.\d+)L?$`)
	syntax.text = regexp.MustCompile(`(?s)^(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')$`)
	syntax.vector = regexp.MustCompile(`(?s)^c\((.*)\)$`)
	syntax.yamlKey = regexp.MustCompile(`^\s*(?:$|#|[^\s:=]+\s*:)`)
	syntax.sourced = regexp.MustCompile(`(?m)^[^#\n]*\bsource\([^"'\n]*["']([^"']+)["']`)
	syntax.header = regexp.MustCompile("^( *```+ *)\\{[a-zA-Z]\\w*[ ,].*\\}\\s*$")
	return syntax
})

// knitrHeader reads the options of a header, the first of which may be a bare label.
func (p *state) knitrHeader(header excerpt) (lines []settings.Line) {
	arguments, _ := splitArguments(header.String())
	for i, argument := range arguments {
		line := settings.Line{At: p.doc.pos(header.offset(0))}
		// knitr lets a space stand for the comma after the label.
		if name, rest, _ := strings.Cut(argument, " "); i == 0 && !strings.Contains(name, "=") && knitrSyntax().named.MatchString(rest) {
			lines = append(lines, settings.Line{Text: "label: " + strconv.Quote(strings.Trim(name, `"'`)), At: line.At})
			argument = rest
		}
		switch named := knitrSyntax().named.FindStringSubmatch(argument); {
		case named != nil:
			line.Text = named[1] + ": " + yamlOf(named[2])
			lines = slices.DeleteFunc(lines, func(l settings.Line) bool { return strings.HasPrefix(l.Text, named[1]+": ") }) // the last wins
		case i == 0:
			line.Text = "label: " + strconv.Quote(strings.Trim(argument, `"'`))
		default:
			line.Text = strconv.Quote(argument) + ":"
		}
		lines = append(lines, line)
	}
	return lines
}

// splitArguments cuts R code at the commas outside quotes and brackets, up to a bracket that it did not open.
// It reports whether it came to the end.
func splitArguments(code string) (arguments []string, whole bool) {
	var argument strings.Builder
	finish := func() {
		if text := strings.TrimSpace(argument.String()); text != "" {
			arguments = append(arguments, text)
		}
		argument.Reset()
	}
	var quote byte
	depth := 0
	for i := 0; i < len(code); i++ {
		switch c := code[i]; {
		case quote != 0 && c == '\\' && i+1 < len(code):
			argument.WriteByte(c)
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (c == '"' || c == '\'' || c == '`') && !isLetter(byteAt([]byte(code[max(i-1, 0):i]), 0)): // but not in a label's "Simpson's"
			quote = c
		case c == '#' && strings.Contains(code[i:], "\n"):
			i += strings.IndexByte(code[i:], '\n')
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			if depth--; depth < 0 {
				finish()
				return arguments, false
			}
		case c == ',' && depth == 0:
			finish()
			continue
		}
		argument.WriteByte(code[i])
	}
	finish()
	return arguments, true
}

func yamlOf(code string) string {
	if literal, ok := yamlLiteral(code); ok {
		return literal
	}
	return "!expr " + strconv.Quote(code)
}

func yamlLiteral(code string) (string, bool) {
	syntax := knitrSyntax()
	switch {
	case code == "TRUE" || code == "T" || code == "true":
		return "true", true
	case code == "FALSE" || code == "F" || code == "false":
		return "false", true
	case code == "NULL" || code == "NA":
		return "null", true
	case syntax.number.MatchString(code):
		x, _ := strconv.ParseFloat(strings.TrimSuffix(code, "L"), 64)
		return strconv.FormatFloat(x, 'f', -1, 64), true
	case syntax.text.MatchString(code):
		return strconv.Quote(unquoteR(code[1 : len(code)-1])), true
	case syntax.vector.MatchString(code):
		items, ok := splitArguments(code[len("c(") : len(code)-1])
		for i := 0; ok && i < len(items); i++ {
			items[i], ok = yamlLiteral(items[i])
		}
		return "[" + strings.Join(items, ", ") + "]", ok
	}
	return "", false
}

// unquoteR resolves the backslashes in one of R's strings.
func unquoteR(rest string) string {
	var text strings.Builder
	for rest != "" {
		r, _, after, err := strconv.UnquoteChar(rest, 0)
		if err != nil { // a backslash before a quote
			rest = rest[1:]
			continue
		}
		text.WriteRune(r)
		rest = after
	}
	return text.String()
}

// followSourced does as followChunkDefaults for the scripts that code sources by name, and for those that they source.
func (p *state) followSourced(code string) {
	seen := map[string]bool{}
	for queue := []string{code}; len(queue) > 0; queue = queue[1:] {
		for _, call := range knitrSyntax().sourced.FindAllStringSubmatch(queue[0], -1) {
			for _, name := range []string{call[1], "/" + call[1]} { // beside the chapter, or from the root as here() has it
				if file, err := project.Resolve(p.File, name); err == nil && !seen[file] {
					seen[file] = true
					script := string(p.Files.Peek(file))
					p.followChunkDefaults(script)
					queue = append(queue, script)
				}
			}
		}
	}
}

// followChunkDefaults notes what R code hides from all later cells. R's own cells learn that as they run, but in Quarto
// it holds for those of other languages too. Whatever is not plainly TRUE hides.
func (p *state) followChunkDefaults(code string) {
	const call = "opts_chunk$set("
	for {
		before, after, found := strings.Cut(code, call)
		if !found {
			return
		}
		code = after
		if strings.Contains(before[strings.LastIndexByte(before, '\n')+1:], "#") {
			continue
		}
		arguments, _ := splitArguments(strings.TrimPrefix(after, "list("))
		for _, argument := range arguments {
			named := knitrSyntax().named.FindStringSubmatch(argument)
			if named == nil {
				continue
			}
			switch name, value := named[1], yamlOf(named[2]); name {
			case "echo", "include", "message", "warning":
				p.hiddenByR[name] = value != "true"
			case "results":
				p.hiddenByR[name] = value == `"hide"` || value == "false" || strings.HasPrefix(value, "!expr")
			}
		}
	}
}
