package value

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// Method returns a text's method, or nil. Where Starlark's counts bytes or knows less of Unicode, it follows Python's.
func (r *TextReader) Method(text starlark.String, name string) starlark.Value {
	if name == "elems" || name == "elem_ords" {
		name = strings.Replace(name, "elem", "codepoint", 1)
	}
	if answer, ok := WholeTextMethods[name]; ok {
		return Method(name, func() (starlark.Value, error) { return answer(string(text)), nil })
	}
	own, _ := text.Attr(name)
	var m method
	switch name {
	case "find", "rfind", "index", "rindex", "count", "startswith", "endswith":
		letters := r.Letters(text) // now, since the method may be called on another goroutine
		m = func(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			return letters.search(thread, name, args, kwargs)
		}
	case "strip", "lstrip", "rstrip":
		m = func(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			if len(args) == 1 && args[0] == starlark.String("") {
				return text, nil
			}
			return starlark.Call(thread, own, args, kwargs)
		}
	case "rsplit":
		m = func(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			var separator string
			most := -1
			if starlark.UnpackPositionalArgs(name, args, kwargs, 1, &separator, &most) != nil || separator == "" {
				return starlark.Call(thread, own, args, kwargs)
			}
			return splitFromRight(string(text), separator, most), nil
		}
	case "splitlines":
		m = func(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			var keepEnds bool
			err := starlark.UnpackArgs(name, args, kwargs, "keepends?", &keepEnds)
			return splitLines(string(text), keepEnds), err
		}
	case "format":
		m = func(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			return Format(string(text), args, kwargs, func(string, starlark.Value) {})
		}
	default:
		return own
	}
	return m.named(name)
}

// search calls one of Starlark's methods on the characters between the optional bounds.
func (l Letters) search(thread *starlark.Thread, name string, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var sought starlark.Value
	var from, to starlark.Value = starlark.None, starlark.None
	if err := starlark.UnpackPositionalArgs(name, args, kwargs, 1, &sought, &from, &to); err != nil {
		return nil, err
	}
	start, err := l.bound(from, 0)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	end, err := l.bound(to, l.Len())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if end = min(end, l.Len()); start > end {
		start, end, sought = 0, 0, starlark.String("?") // crossed bounds hold nothing, not even the empty text
	}
	own, _ := starlark.String(l.between(start, end)).Attr(name)
	answer, err := starlark.Call(thread, own, starlark.Tuple{sought}, nil)
	if err != nil || name == "count" || !isNumber(answer) {
		return answer, err
	}
	offset, err := Whole(answer)
	if offset < 0 {
		return answer, err
	}
	return starlark.MakeInt(l.position(l.offset(start) + offset)), err
}

// Find is text.find(part, start), for a start within the text.
func (l Letters) Find(part string, start int) int {
	from := l.offset(start)
	offset := strings.Index(l.text[from:], part)
	if offset < 0 {
		return -1
	}
	return start + utf8.RuneCountInString(l.text[from:from+offset])
}

func (l Letters) bound(v starlark.Value, fallback int) (int, error) {
	if v == starlark.None {
		return fallback, nil
	}
	i, err := Whole(v)
	if i < 0 {
		i = max(0, i+l.Len())
	}
	return i, err
}

func splitFromRight(text, separator string, most int) *starlark.List {
	var pieces []starlark.Value
	for len(pieces) != most {
		i := strings.LastIndex(text, separator)
		if i < 0 {
			break
		}
		text, pieces = text[:i], append(pieces, starlark.String(text[i+len(separator):]))
	}
	pieces = append(pieces, starlark.String(text))
	slices.Reverse(pieces)
	return starlark.NewList(pieces)
}

func endsLine(c rune) bool {
	return '\n' <= c && c <= '\r' || 0x1c <= c && c <= 0x1e || c == 0x85 || c == 0x2028 || c == 0x2029
}

func splitLines(text string, keepEnds bool) *starlark.List {
	var lines []starlark.Value
	for text != "" {
		end := strings.IndexFunc(text, endsLine)
		if end < 0 {
			end = len(text)
		}
		_, width := utf8.DecodeRuneInString(text[end:])
		if strings.HasPrefix(text[end:], "\r\n") {
			width++
		}
		line := text[:end]
		if keepEnds {
			line = text[:end+width]
		}
		lines, text = append(lines, starlark.String(line)), text[end+width:]
	}
	return starlark.NewList(lines)
}

// WholeTextMethods are those of a text that take no arguments.
var WholeTextMethods = map[string]func(string) starlark.Value{
	"upper":      func(s string) starlark.Value { return starlark.String(Upper(s)) },
	"lower":      func(s string) starlark.Value { return starlark.String(Lower(s)) },
	"capitalize": func(s string) starlark.Value { return starlark.String(capitalize(s)) },
	"title":      func(s string) starlark.Value { return starlark.String(title(s)) },
	"isupper":    func(s string) starlark.Value { return starlark.Bool(hasCase(s) && Upper(s) == s) },
	"islower":    func(s string) starlark.Value { return starlark.Bool(hasCase(s) && Lower(s) == s) },
	"istitle":    func(s string) starlark.Value { return starlark.Bool(hasCase(s) && title(s) == s) },
	"isdigit":    func(s string) starlark.Value { return consistsOf(s, isDigit) },
	"isalpha":    func(s string) starlark.Value { return consistsOf(s, unicode.IsLetter) },
	"isspace":    func(s string) starlark.Value { return consistsOf(s, unicode.IsSpace) },
	"isalnum": func(s string) starlark.Value {
		return consistsOf(s, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsNumber(c) })
	},
}

func isASCII(s string) bool { return utf8.RuneCountInString(s) == len(s) }

// Upper is Python's.
func Upper(s string) string {
	if isASCII(s) {
		return strings.ToUpper(s)
	}
	return cases.Upper(language.Und).String(s)
}

// Lower is Python's.
func Lower(s string) string {
	if !strings.ContainsRune(s, 'İ') && !strings.ContainsRune(s, 'Σ') { // the only letters that need more than a table
		return strings.ToLower(s)
	}
	return cases.Lower(language.Und).String(s)
}

func capitalize(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	first := s[:size]
	rest := Lower(s)[len(Lower(first)):] // a final sigma depends on the letter before it
	if isASCII(first) {
		return Upper(first) + rest
	}
	return cases.Title(language.Und).String(first) + rest
}

func title(s string) string {
	if !isASCII(s) {
		return titleOfAny(s)
	}
	letters, inWord := []byte(strings.ToLower(s)), false
	for i, c := range letters {
		isLetter := 'a' <= c && c <= 'z'
		if isLetter && !inWord {
			letters[i] = c - 'a' + 'A'
		}
		inWord = isLetter
	}
	return string(letters)
}

func titleOfAny(s string) string {
	var titled strings.Builder
	titled.Grow(len(s))
	for s != "" {
		word := strings.TrimLeftFunc(s, func(c rune) bool { return !isCased(c) })
		rest := strings.TrimLeftFunc(word, isCased)
		titled.WriteString(s[:len(s)-len(word)])
		titled.WriteString(capitalize(word[:len(word)-len(rest)]))
		s = rest
	}
	return titled.String()
}

func hasCase(s string) bool { return strings.ContainsFunc(s, isCased) }
func isCased(c rune) bool   { return unicode.IsLower(c) || unicode.IsUpper(c) || unicode.IsTitle(c) }

func consistsOf(s string, test func(rune) bool) starlark.Bool {
	return s != "" && !starlark.Bool(strings.ContainsFunc(s, func(c rune) bool { return !test(c) }))
}

// isDigit also takes raised and circled digits, such as ² and ①.
func isDigit(c rune) bool {
	if c < utf8.RuneSelf || !unicode.Is(unicode.No, c) {
		return unicode.IsDigit(c)
	}
	plain := strings.Trim(norm.NFKC.String(string(c)), "().,")
	return len(plain) == 1 && unicode.IsDigit(rune(plain[0]))
}
