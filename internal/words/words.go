// Package words tells the words of built-in results from the author's own names, and holds their labels in each language.
//
// A built-in result passes each of its heads, row labels, notes, legends and axis titles through its topic's In. That gives
// a marked string, which goes wherever a name does. When a cell shows the result, the marks are taken out: the ledger holds the
// plain text, and beside it the Phrase. Only weaving looks up a label, so no result depends on a language.
package words

import (
	"fmt"
	"strings"

	"golang.org/x/text/width"
)

// A Phrase is an entry of a topic's glossary, with an argument for each %s in it. Without a topic, it is the author's own Text.
type Phrase struct {
	Topic string   `json:"topic,omitempty"`
	Text  string   `json:"text"`
	Args  []Phrase `json:"args,omitempty"`
}

// The marks are noncharacters, which Unicode reserves for a program's own use.
const (
	opening   = "\ufdd0"
	separator = "\ufdd1"
	closing   = "\ufdd2"
)

// In returns the function that marks a word of topics/<topic>.txt or of topics/common.txt.
// An argument is written as by fmt.Sprint, and is translated only if it is marked itself.
func In(topic string) func(key string, args ...any) string {
	return func(key string, args ...any) string {
		marked := opening + topic + separator + key
		for _, arg := range args {
			marked += separator + fmt.Sprint(arg)
		}
		return marked + closing
	}
}

// Parse returns the phrase that a text stands for, and whether any of it is marked.
func Parse(text string) (Phrase, bool) {
	if !strings.Contains(text, opening) {
		return Phrase{Text: text}, false
	}
	phrase, rest := parseRun(text)
	if rest != "" { // the author's own noncharacters
		return Phrase{Text: text}, false
	}
	return phrase, phrase.Topic != ""
}

// parseRun reads plain and marked pieces, up to a separator or a closing mark.
func parseRun(text string) (run Phrase, rest string) {
	var pieces []Phrase
	for text != "" && !strings.HasPrefix(text, separator) && !strings.HasPrefix(text, closing) {
		var piece Phrase
		piece, text = parsePiece(text)
		pieces = append(pieces, piece)
	}
	switch len(pieces) {
	case 0:
		return Phrase{}, text
	case 1:
		return pieces[0], text
	}
	return Phrase{Topic: common, Text: strings.Repeat("%s", len(pieces)), Args: pieces}, text
}

func parsePiece(text string) (piece Phrase, rest string) {
	rest, isMarked := strings.CutPrefix(text, opening)
	if isMarked {
		piece.Topic, rest, _ = strings.Cut(rest, separator)
	}
	end := strings.IndexAny(rest, opening+separator+closing)
	if end < 0 {
		end = len(rest)
	}
	piece.Text, rest = rest[:end], rest[end:]
	if !isMarked {
		return piece, rest
	}
	for strings.HasPrefix(rest, separator) {
		var arg Phrase
		arg, rest = parseRun(rest[len(separator):])
		piece.Args = append(piece.Args, arg)
	}
	return piece, strings.TrimPrefix(rest, closing)
}

// Plain returns a text without its marks, as the ledger holds it and as code names it.
func Plain(text string) string {
	phrase, _ := Parse(text)
	return phrase.Plain()
}

// Plain fills in the phrase's key.
func (p Phrase) Plain() string { return p.Spell(func(p Phrase) string { return p.Text }) }

// Spell fills in the wording that label gives for the phrase, and for each phrase among its arguments.
func (p Phrase) Spell(label func(Phrase) string) string {
	switch {
	case p.Topic == "":
		return p.Text
	case len(p.Args) == 0:
		return label(p)
	}
	args := make([]any, len(p.Args))
	for i, arg := range p.Args {
		args[i] = arg.Spell(label)
	}
	return fmt.Sprintf(label(p), args...)
}

// IsWide reports whether a character takes the room of two letters, as those of Japanese do.
func IsWide(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}

// Percent writes the level of an interval, as in 97.5%.
func Percent(level float64) string { return fmt.Sprintf("%.6g%%", 100*level) }
