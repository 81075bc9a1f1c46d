package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// Attrs are the attributes in {#id .class key="value"}.
type Attrs struct {
	ID      string
	Classes []string
	Pairs   []Attr

	offset, idOffset int
	forSpeaker       bool // they are those of notes that a deck has
}

// An Attr is one key="value".
type Attr struct {
	Key, Value string
	// IsFile is set if Value has been made a path from the project root.
	IsFile              bool
	offset, valueOffset int
}

// Has reports whether class is among the classes.
func (a *Attrs) Has(class string) bool { return slices.Contains(a.Classes, class) }

// take removes and returns an attribute that has a meaning of ours, so that it does not reach the page.
func (a *Attrs) take(key string) (Attr, bool) {
	i := slices.IndexFunc(a.Pairs, func(pair Attr) bool { return pair.Key == key })
	if i < 0 {
		return Attr{}, false
	}
	pair := a.Pairs[i]
	a.Pairs = slices.Delete(a.Pairs, i, i+1)
	return pair, true
}

func (a *Attrs) takeValue(key string) string {
	pair, _ := a.take(key)
	return pair.Value
}

func (a *Attrs) empty() bool { return a.ID == "" && len(a.Classes) == 0 && len(a.Pairs) == 0 }

const attrsName = "{}"

// AttrsOf returns a node's attributes, which may be empty.
func AttrsOf(n ast.Node) *Attrs {
	if a, ok := n.AttributeString(attrsName); ok {
		return a.(*Attrs)
	}
	return &Attrs{}
}

func hasAttrs(n ast.Node) bool { return n.Attributes() != nil }

func withAttrs[T ast.Node](n T, a *Attrs) T {
	if !a.empty() {
		n.SetAttributeString(attrsName, a)
	}
	return n
}

// scanAttrs reads the attributes at the start of e, and returns them with their length, or nil.
// With bareWords, a word that has no dot is a class too.
func scanAttrs(e excerpt, bareWords bool) (*Attrs, int) {
	if !e.hasPrefix("{") {
		return nil, 0
	}
	a := &Attrs{offset: e.offset(0)}
	for i := 1; ; {
		i = skip(e.text, i, func(c byte) bool { return isBlank(c) || c == ',' })
		if byteAt(e.text, i) == '}' {
			return a, i + 1
		}
		end := skip(e.text, i, func(c byte) bool { return !isBlank(c) && !strings.ContainsRune("{}=,\"'<>\\$`", rune(c)) })
		word := string(e.text[i:end])
		switch equals := skip(e.text, end, isBlank); {
		case word == "":
			return nil, 0
		case word == "-":
			a.Classes = append(a.Classes, "unnumbered")
		case word[0] == '#' && len(word) > 1:
			a.ID, a.idOffset = word[1:], e.offset(i)
		case word[0] == '.' && len(word) > 1:
			a.Classes = append(a.Classes, word[1:])
		case !isLetter(word[0]):
			return nil, 0
		case byteAt(e.text, equals) == '=':
			pair := Attr{Key: word, offset: e.offset(i)}
			if end = scanValue(e, skip(e.text, equals+1, isBlank), &pair); end < 0 {
				return nil, 0
			}
			a.Pairs = append(a.Pairs, pair)
		case bareWords:
			a.Classes = append(a.Classes, word)
		default:
			return nil, 0
		}
		i = end
	}
}

// scanValue reads the value at i into pair, and returns its end, or -1.
func scanValue(e excerpt, i int, pair *Attr) int {
	quote := byteAt(e.text, i)
	if quote != '"' && quote != '\'' {
		end := skip(e.text, i, func(c byte) bool { return !isBlank(c) && c != '}' })
		pair.Value, pair.valueOffset = strings.TrimSuffix(string(e.text[i:end]), ","), e.offset(i)
		return end
	}
	for end := i + 1; end < len(e.text); end++ {
		switch e.text[end] {
		case '\\':
			end++
		case quote:
			pair.Value = strings.NewReplacer(`\`+string(quote), string(quote), "\n", " ").Replace(string(e.text[i+1 : end]))
			pair.valueOffset = e.offset(i + 1)
			return end + 1
		}
	}
	return -1
}

// attrsAfter reads the attributes that may follow a piece of inline syntax. Broken ones are an error,
// since the text that they were to hide or to check would otherwise show as if all were well.
func (p *state) attrsAfter(rest excerpt) (*Attrs, int) {
	if p.inert || !rest.hasPrefix("{") {
		return nil, 0
	}
	a, length := scanAttrs(rest, false)
	if inside := rest.from(skip(rest.text, 1, isBlank)); a == nil && (inside.hasPrefix("check") ||
		hasGuestCheck(inside.hasPrefix, "", "") ||
		(inside.hasPrefix(".") || inside.hasPrefix("#")) && isLetter(byteAt(inside.text, 1))) {
		p.failAttrs(rest.offset(0))
	}
	return a, length
}

func (p *state) failAttrs(offset int) {
	report := p.object
	line := string(p.doc.Source[lineStart(p.doc.Source, offset):nextLine(p.doc.Source, offset)])
	mentions := func(word string) bool { return strings.Contains(line, word) }
	grave := append([]string{"content-", "profile", "hidden", "notes", "{check"}, p.Profiles...)
	if slices.ContainsFunc(grave, mentions) || hasGuestCheck(mentions, "{", "") {
		report = p.fail
	}
	report(offset, `write {#id .class key="value"}, with straight quotes; inside "…", quote with '…'`, "these attributes cannot be read")
}

// parseBlockAttrs reads the attributes that end a heading or a caption. Others that come this far are text,
// unless they were meant to hide or to check something.
func (p *state) parseBlockAttrs(rest excerpt) (ast.Node, int) {
	if is[*ast.Heading](p.run.block) || p.isCaption(p.run.block) {
		if a, length := p.attrsAfter(rest); a != nil && !a.empty() && length == len(rest.text) {
			withAttrs(p.run.block, a)
			return &Literal{}, length
		}
	}
	a, _ := scanAttrs(rest, bytes.HasSuffix(p.run.before(), []byte("]")))
	checks := func(pair Attr) bool { // in prose, {r=1} may be a set
		return pair.Key == "check" || isCheck(pair) && bytes.HasSuffix(bytes.TrimRight(p.run.before(), blanks), []byte("]"))
	}
	if a != nil && (p.meansToHide(a) || slices.ContainsFunc(a.Pairs, checks)) {
		p.fail(a.offset, `write [text]{…} within one paragraph, with no space before the {, and \] for a lone bracket in it`,
			"these attributes belong to nothing")
	}
	return nil, 0
}

// dropBlockAttrs removes what the attributes of a heading or a caption leave at the end of its text.
func (p *state) dropBlockAttrs(n ast.Node) {
	if last, ok := n.LastChild().(*Literal); ok && last.Content == "" {
		remove(last)
		p.trimEnd(n)
	}
}

// IsHTML reports whether HTML has an attribute of that name. A page puts data- before any other.
func (a Attr) IsHTML() bool {
	switch a.Key {
	case "style", "title", "lang", "dir", "role", "target", "rel", "download", "width", "height":
		return true
	}
	return strings.HasPrefix(a.Key, "aria-") || strings.HasPrefix(a.Key, "data-")
}
