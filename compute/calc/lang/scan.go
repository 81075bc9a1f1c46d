package lang

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Limits that keep the recursive parser and compiler far from the end of their stack.
const (
	maxCodeSize = 1 << 20
	maxNesting  = 200
	maxChain    = 10_000 // tokens in one expression, not counting those in its brackets
)

// A spot is a line and a column in the code, both from 1.
type spot struct{ line, column int32 }

// A scanner prepares code for Starlark's parser. It turns each ** and @ into a * of the same width and remembers where,
// and it refuses the habits from other languages that cannot work. It knows just enough to pass over strings and comments.
type scanner struct {
	code     []rune
	i        int
	at       spot
	swapped  map[spot]string
	brackets []bracket // the outermost is the statement
	// afterOperand is set where an operator would be binary.
	afterOperand bool
	problems     []problem
}

type bracket struct {
	open                 rune
	tokens               int
	colon, comma, lambda bool
}

type problem struct {
	at            spot
	message, hint string
}

var keywords = []string{"and", "elif", "else", "for", "if", "in", "lambda", "not", "or", "return", "while"}

var foreignWords = map[string]string{
	"import": `every built-in function is already there; load("lib.star", "name") brings in your own`,
	"is":     "write == or !=, as in x == None",
	"try":    "to show an error in the report, set `#| error: true`",
	"assert": "state it as a check: holds(condition)",
	"class":  "record(a=1, b=2) holds named values",
}

func scan(code string) *scanner {
	s := &scanner{code: []rune(code), at: spot{1, 1}, swapped: map[spot]string{}, brackets: []bracket{{}}}
	for s.i < len(s.code) {
		switch c := s.code[s.i]; {
		case c == '#':
			s.skip(func(c rune) bool { return c != '\n' })
		case c == '\\':
			s.advance(2)
		case c == '\n' && len(s.brackets) == 1:
			s.brackets[0], s.afterOperand = bracket{}, false
			s.advance(1)
		case strings.ContainsRune(" \t\r\n", c):
			s.advance(1)
		case len(s.brackets) > maxNesting || s.inner().tokens > maxChain:
			s.refuse("the expression is too long or too deeply nested", "split it, or read the numbers from a file")
			return s
		default:
			s.token(c)
		}
	}
	return s
}

func (s *scanner) token(c rune) {
	s.inner().tokens++
	switch {
	case c == '"' || c == '\'':
		s.quoted()
	case isWordPart(c):
		s.word()
	default:
		s.punctuation(c)
		s.afterOperand = strings.ContainsRune(")]}", c) || c == '.' && s.i > 0 && unicode.IsDigit(s.code[s.i-1])
		s.advance(1)
	}
}

func isWordPart(c rune) bool { return c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c) }

func (s *scanner) word() {
	start, at := s.i, s.at
	s.skip(isWordPart)
	word := string(s.code[start:s.i])
	if hint, ok := foreignWords[word]; ok {
		s.problems = append(s.problems, problem{at, "cells have no `" + word + "`", hint})
	}
	if word == "f" && (s.ahead(`"`) || s.ahead("'")) {
		s.problems = append(s.problems, problem{at, "cells have no f-strings", `write "mean: %.2f" % x, or "mean: " + fmt(x, ".2f")`})
	}
	s.inner().lambda = s.inner().lambda || word == "lambda"
	s.afterOperand = !slices.Contains(keywords, word)
}

func (s *scanner) quoted() {
	quote := string(s.code[s.i])
	if triple := strings.Repeat(quote, 3); s.ahead(triple) {
		quote = triple
	}
	s.advance(len(quote))
	for s.i < len(s.code) && !s.ahead(quote) && (len(quote) == 3 || !s.ahead("\n")) {
		if s.ahead(`\`) {
			s.advance(1)
		}
		s.advance(1)
	}
	if s.ahead(quote) {
		s.advance(len(quote))
	}
	s.afterOperand = true
}

func (s *scanner) punctuation(c rune) {
	inner := s.inner()
	switch {
	case s.ahead("**") && s.afterOperand:
		s.swap("**")
	case c == '@' && s.afterOperand:
		s.swap("@")
	case c == '^':
		s.refuse("^ is not a power here", "write ** for a power, as in 2**3")
	case s.ahead("<- ") || s.ahead("<-") && len(s.brackets) == 1 && inner.tokens == 2:
		s.refuse("<- does not assign here", "assign with =, or write < -1 with a space to compare")
	case s.ahead("%*%"):
		s.refuse("cells have no %*%", "the matrix product is @")
	case s.ahead("&&") || s.ahead("||") || c == '!' && !s.ahead("!="):
		s.refuse("cells have no &&, || or !", "write and, or, not; for masks, &, | and ~")
	case s.ahead("```"):
		s.refuse("a fence cannot stand inside a cell", "the cell is not closed; end it with a line of ``` above this one")
		s.advance(2)
	case c == '$':
		s.refuse("cells have no $", `write d["name"] for a column, and fit.name for a field`)
	case c > unicode.MaxASCII:
		s.refuse("the character "+strconv.QuoteRune(c)+" is not part of the language", "retype it as plain ASCII; word processors and input methods swap such characters in")
	case strings.ContainsRune("([{", c):
		s.brackets = append(s.brackets, bracket{open: c})
	case strings.ContainsRune(")]}", c) && len(s.brackets) > 1:
		if inner.open == '[' && inner.colon && inner.comma && !inner.lambda {
			s.refuse("a matrix cannot be sliced along two axes at once", "write m.col(0), m.cols(range(p)), m.row(i) or m.rows(…)")
		}
		s.brackets = s.brackets[:len(s.brackets)-1]
	case c == ':':
		inner.colon = true
	case c == ',':
		inner.comma, inner.tokens = true, 0
	}
}

// swap leaves a * in the operator's last column, so that **= becomes *= too.
func (s *scanner) swap(operator string) {
	if operator == "**" {
		s.code[s.i] = ' '
		s.advance(1)
	}
	s.code[s.i] = '*'
	s.swapped[s.at] = operator
}

func (s *scanner) inner() *bracket { return &s.brackets[len(s.brackets)-1] }

func (s *scanner) ahead(text string) bool {
	return s.i < len(s.code) && s.code[s.i] == rune(text[0]) && string(s.code[s.i:min(s.i+len(text), len(s.code))]) == text
}

func (s *scanner) skip(while func(rune) bool) {
	for s.i < len(s.code) && while(s.code[s.i]) {
		s.advance(1)
	}
}

func (s *scanner) advance(n int) {
	for ; n > 0 && s.i < len(s.code); n-- {
		if s.at.column++; s.code[s.i] == '\n' {
			s.at = spot{s.at.line + 1, 1}
		}
		s.i++
	}
}

func (s *scanner) refuse(message, hint string) {
	s.problems = append(s.problems, problem{s.at, message, hint})
}
