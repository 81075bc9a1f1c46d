package tex

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// A scanner reads TeX a token at a time: a control sequence, a comment or one character.
type scanner struct {
	text string
	at   int
}

func (s *scanner) done() bool { return s.at >= len(s.text) }

func (s *scanner) next() string {
	rest := s.text[s.at:]
	_, size := utf8.DecodeRuneInString(rest)
	switch {
	case strings.HasPrefix(rest, "%"):
		comment, _, _ := strings.Cut(rest, "\n")
		size = len(comment)
	case strings.HasPrefix(rest, `\`):
		for size < len(rest) && isLetter(rest[size]) {
			size++
		}
		if size == 1 {
			_, symbol := utf8.DecodeRuneInString(rest[1:])
			size += symbol
		}
	}
	s.at += size
	return rest[:size]
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '@' }

// take passes blanks and comments, and then the token if it comes next.
func (s *scanner) take(token string) bool {
	ahead := *s
	for !ahead.done() {
		if next := ahead.next(); next == token {
			*s = ahead
			return true
		} else if !isBlank(next) {
			break
		}
	}
	return false
}

func isBlank(token string) bool { return strings.TrimSpace(token) == "" || token[0] == '%' }

// argument reads a group, which it returns without its braces, or else one token.
func (s *scanner) argument() (string, bool) {
	if s.take("{") {
		return s.until("}")
	}
	for !s.done() {
		if token := s.next(); !isBlank(token) {
			return token, true
		}
	}
	return "", false
}

// option reads an argument in square brackets, if one comes next.
func (s *scanner) option() (string, bool) {
	if !s.take("[") {
		return "", false
	}
	return s.until("]")
}

// until returns the text before the next end that is outside all groups, and passes the end.
func (s *scanner) until(end string) (string, bool) {
	start, depth := s.at, 0
	for !s.done() {
		switch token := s.next(); {
		case token == end && depth == 0:
			return s.text[start : s.at-len(end)], true
		case token == "{":
			depth++
		case token == "}":
			depth--
		}
	}
	return "", false
}

// commands yields the control sequences of text with their offsets.
func commands(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for s := (scanner{text: text}); !s.done(); {
			at := s.at
			if token := s.next(); token[0] == '\\' && !yield(at, token) {
				return
			}
		}
	}
}

// find returns the offset of a control sequence in text, or -1.
func find(text, command string) int {
	for at, name := range commands(text) {
		if name == command {
			return at
		}
	}
	return -1
}
