// Package highlight marks up source code. It has its own small lexers on chroma's core,
// since importing chroma's would slow every start of the program.
package highlight

import (
	"html"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
)

// Code longer than this, in bytes, is shown plain.
const maxLength = 200_000

var lexers sync.Map // by language

// HTML returns code as escaped text, with spans that have Pygments' class names. An unknown language gets no spans.
func HTML(code, language string) string {
	lexer := lexerFor(strings.ToLower(language))
	if lexer == nil || len(code) > maxLength {
		return html.EscapeString(code)
	}
	tokens, err := chroma.Tokenise(lexer, &chroma.TokeniseOptions{State: "root"}, code)
	if err != nil {
		return html.EscapeString(code)
	}
	var out strings.Builder
	for _, token := range tokens {
		if token.Type == chroma.Text {
			out.WriteString(html.EscapeString(token.Value))
		} else {
			out.WriteString(`<span class="` + chroma.StandardTypes[token.Type] + `">` + html.EscapeString(token.Value) + "</span>")
		}
	}
	return out.String()
}

func lexerFor(name string) chroma.Lexer {
	if lexer, ok := lexers.Load(name); ok {
		return lexer.(chroma.Lexer)
	}
	for _, l := range languages {
		if name != "" && strings.Contains(" "+l.names+" ", " "+name+" ") {
			lexer, _ := lexers.LoadOrStore(name, chroma.MustNewLexer(&chroma.Config{Name: name}, l.rules))
			return lexer.(chroma.Lexer)
		}
	}
	return nil
}

// A language gives a regular expression for each kind of token that it has, or else a list of words.
type language struct {
	names               string
	comment, text, name string
	// key is whatever else leads a line or a call, such as a YAML key or a TeX command.
	key                 string
	keywords, constants string
}

func (l language) rules() chroma.Rules {
	var rules []chroma.Rule
	add := func(pattern string, kind chroma.TokenType) {
		if pattern != "" {
			rules = append(rules, chroma.Rule{Pattern: "(?:" + pattern + ")", Type: kind})
		}
	}
	add(l.comment, chroma.Comment)
	add(l.key, chroma.NameFunction)
	add(l.text, chroma.String)
	add(anyOf(l.keywords), chroma.Keyword)
	add(anyOf(l.constants), chroma.KeywordConstant)
	if l.name != "" {
		add("(?>"+l.name+`)(?=\()`, chroma.NameFunction)
		add(l.name, chroma.Text)
		add(`0[xX][0-9a-fA-F]+|(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`, chroma.Number)
	}
	add(`\w[\w-]*|[\s\S]`, chroma.Text)
	return chroma.Rules{"root": rules}
}

func anyOf(words string) string {
	if words == "" {
		return ""
	}
	return "(?:" + strings.ReplaceAll(words, " ", "|") + `)\b`
}
