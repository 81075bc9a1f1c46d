package weave

import (
	"html"
	"slices"
	"strings"
	"unicode/utf8"

	"litreport/internal/lazy"
)

var (
	// HTML knows the Greek letters and most signs by TeX's names. These are the rest.
	texSigns = map[string]string{
		"infty": "∞", "to": "→", "cdot": "·", "ldots": "…", "dots": "…", "cdots": "…", "neq": "≠", "in": "∈", "%": "%", "$": "$",
		"{": "{", "}": "}", "|": "‖", "quad": " ", "qquad": " ", " ": " ", ";": " ", "sqrt": "√", "partial": "∂", "_": "_", "\n": " ",
		"circ": "∘", "sup": "sup", "Pr": "Pr", "deg": "deg", "lvert": "|", "rvert": "|", "lVert": "‖", "rVert": "‖", "mid": "|", "gg": "≫",
	}
	texStyles = strings.Fields(`hat widehat tilde widetilde bar overline left right boldsymbol bm operatorname
		big bigl bigr bigm bigg Big Bigl Bigr Bigm Bigg`)
	texLayout   = lazy.Regexp(`\\(?:begin|end|tag\*?)\{[^{}]*\}|\\(?:\\|displaystyle|limits|nonumber)`)
	texOperator = lazy.Regexp(`\\(log|ln|lg|exp|det|sin|cos|tan|max|min|sup|inf|arg|lim|deg|dim|Pr)\b`)
	texHalf     = lazy.Regexp(`\\[dt]?frac\s*(\w|\{\w+\})\s*(\w|\{\w+\})`)
	texScript   = lazy.Regexp(`\\_|[_^]\s*(?:\{(?:[^{}]|\{[^{}]*\})*\}|\\[a-zA-Z]+(?:\{[^{}]*\})?|.)`)
	texRatio    = lazy.Regexp(`\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}`)
)

// withoutTeX spells a formula well enough to recognise its sentence by: \hat\sigma^2 \le 1 gives σ^2 ≤ 1.
func withoutTeX(source string) string {
	if strings.Contains(source, "frac{") {
		source = texRatio().ReplaceAllString(source, "($1)/($2)")
	}
	text := make([]byte, 0, len(source))
	for i := 0; i < len(source); i++ {
		switch source[i] {
		case '{', '}', '&', '~':
		case '\\':
			name := commandName(source[i+1:])
			text = append(text, spellCommand(name)...)
			i += len(name)
		default:
			text = append(text, source[i])
		}
	}
	return strings.Join(strings.Fields(string(text)), " ")
}

func isTeXLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// commandName takes the text after a backslash, and returns its first letters, or else its first character.
func commandName(text string) string {
	_, first := utf8.DecodeRuneInString(text)
	letters := len(text) - len(strings.TrimLeftFunc(text, isTeXLetter))
	return text[:max(first, letters)]
}

func spellCommand(name string) string {
	if sign, ok := texSigns[name]; ok {
		return sign
	}
	isStyle := slices.Contains(texStyles, name) || strings.HasPrefix(name, "math") || strings.HasPrefix(name, "text")
	if isStyle || !strings.ContainsFunc(name, isTeXLetter) {
		return ""
	}
	if sign := html.UnescapeString("&" + name + ";"); utf8.RuneCountInString(sign) == 1 {
		return sign
	}
	return name
}

// In a passage, these invisible characters start a subscript or a superscript, and end either.
const (
	subscriptStart   = "\u2062"
	superscriptStart = "\u2063"
	scriptEnd        = "\u2064"
)

// readable spells a formula for an excerpt: \frac n2 \log\hat\sigma gives n/2 log σ.
func readable(source string) string {
	source = markScripts(texLayout().ReplaceAllString(source, " "))
	source = strings.ReplaceAll(texOperator().ReplaceAllString(source, " $1 "), "{ ", "{")
	if strings.Contains(source, "frac") {
		source = texHalf().ReplaceAllString(source, "$1/$2")
	}
	return strings.ReplaceAll(withoutTeX(source), " "+scriptEnd, scriptEnd)
}

func markScripts(source string) string {
	if !strings.ContainsAny(source, "_^") {
		return source
	}
	return texScript().ReplaceAllStringFunc(source, func(script string) string {
		switch script[0] {
		case '_':
			return subscriptStart + markScripts(script[1:]) + scriptEnd
		case '^':
			return superscriptStart + markScripts(script[1:]) + scriptEnd
		}
		return "_"
	})
}
