package lang

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.starlark.net/syntax"

	"litreport/compute/calc/eval"
	"litreport/compute/calc/foreign"
)

// Limits that keep the recursive parser and compiler far from the end of their stack.
const (
	maxCodeSize = 1 << 20
	maxNesting  = 200
	maxChain    = 10_000 // tokens in one expression, not counting those in its brackets
)

// A spot is a line and a column in the code, both from 1.
type spot struct{ line, column int32 }

func spotOf(p syntax.Position) spot { return spot{p.Line, p.Col} }

// A scanner prepares code for Starlark's parser, and moves no position. It swaps the operators that the parser would refuse
// for others, hides the expressions that it cannot read, and refuses the habits from other languages that cannot work.
// It knows just enough to pass over strings and comments.
type scanner struct {
	mark
	// written is the code as the author has it, and code as the parser gets it.
	written, code []rune
	swapped       map[spot]syntax.Token
	hidden        map[spot]hidden
	brackets      []bracket // the outermost is the statement
	// afterOperand is set where an operator would be binary.
	afterOperand bool
	problems     []problem
}

type bracket struct {
	isIndex       bool
	comma, lambda bool
	// These describe the item since the last comma: its first token, how many it has, and whether one is a colon.
	item   mark
	tokens int
	colon  bool
	// compared says that a further comparison would continue a chain.
	compared bool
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
	"del":    "d.pop(key) removes an entry, and xs.pop(i) an element",
	"class":  "record(a=1, b=2) holds named values",
}

func scan(code string) *scanner {
	s := &scanner{
		mark: mark{at: spot{1, 1}}, written: []rune(code), code: []rune(code),
		swapped: map[spot]syntax.Token{}, hidden: map[spot]hidden{}, brackets: []bracket{{}},
	}
	for s.i < len(s.code) {
		s.next()
	}
	return s
}

// next passes a token, a space or a comment.
func (s *scanner) next() {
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
		s.i = len(s.code)
	default:
		s.token(c)
	}
}

func (s *scanner) token(c rune) {
	inner := s.inner()
	inner.tokens++
	if inner.item == (mark{}) {
		inner.item = s.mark
	}
	switch {
	case c == '"' || c == '\'':
		s.quoted()
	case isWordPart(c):
		s.word()
	case strings.ContainsRune("<>", c) && !s.isArrow() || s.ahead("==") || s.ahead("!="):
		s.comparisonOrShift()
	default:
		s.punctuation(c)
		s.afterOperand = strings.ContainsRune(")]}", c) || c == '.' && s.i > 0 && unicode.IsDigit(s.code[s.i-1])
		s.advance(1)
	}
}

func isWordPart(c rune) bool { return c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c) }

func (s *scanner) word() {
	start := s.mark
	s.skip(isWordPart)
	word := s.since(start).code
	if (word == "is" || word == "as") && s.ahead(".") { // R's is.na and as.numeric
		s.advance(1)
		s.skip(isWordPart)
		name := s.since(start).code
		s.problems = append(s.problems, problem{start.at, "cells have no `" + name + "`", foreign.All()[name]})
	} else if hint, ok := foreignWords[word]; ok {
		s.problems = append(s.problems, problem{start.at, "cells have no `" + word + "`", hint})
	}
	if isFStringPrefix(word) && (s.ahead(`"`) || s.ahead("'")) {
		s.fString(start)
	}
	inner := s.inner()
	inner.lambda = inner.lambda || word == "lambda"
	s.afterOperand = !slices.Contains(keywords, word)
	// A number may run into a keyword, as in 1or x.
	endsInKeyword := func(keyword string) bool { return strings.HasSuffix(word, keyword) }
	if !s.afterOperand || unicode.IsDigit(s.written[start.i]) && slices.ContainsFunc(keywords, endsInKeyword) {
		inner.compared = false
	}
}

// quote returns the one or three quotes that start here.
func (s *scanner) quote() string {
	quote := string(s.code[s.i])
	if triple := strings.Repeat(quote, 3); s.ahead(triple) {
		return triple
	}
	return quote
}

func (s *scanner) isInText(quote string) bool {
	return s.i < len(s.code) && !s.ahead(quote) && (len(quote) == 3 || !s.ahead("\n"))
}

func (s *scanner) quoted() {
	quote := s.quote()
	s.advance(len(quote))
	for s.isInText(quote) {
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

// comparisonOrShift leaves a | for each comparison of a chain but the first, since no other operator binds as loosely.
func (s *scanner) comparisonOrShift() {
	operators := []syntax.Token{syntax.LTLT, syntax.GTGT, syntax.EQL, syntax.NEQ, syntax.LE, syntax.GE, syntax.LT, syntax.GT}
	op := operators[slices.IndexFunc(operators, func(op syntax.Token) bool { return s.ahead(op.String()) })]
	start, inner := s.mark, s.inner()
	s.advance(len(op.String()))
	if op != syntax.LTLT && op != syntax.GTGT {
		if inner.compared && s.afterOperand {
			s.blank(start)
			s.code[start.i], s.swapped[start.at] = '|', op
		}
		inner.compared = true
	}
	s.afterOperand = false
}

// isArrow reports whether R's assignment starts here.
func (s *scanner) isArrow() bool {
	return s.ahead("<- ") || s.ahead("<<- ") || s.ahead("<-") && len(s.brackets) == 1 && s.inner().tokens == 2
}

func (s *scanner) punctuation(c rune) {
	inner := s.inner()
	switch {
	case s.ahead("**") && s.afterOperand:
		s.swap(eval.Power)
	case c == '@' && s.afterOperand:
		s.swap(eval.Product)
	case c == '^':
		s.refuse("^ is not a power here", "write ** for a power, as in 2**3")
	case s.isArrow():
		s.refuse("<- does not assign here", "assign with =, or write < -1 with a space to compare")
	case s.ahead("%*%"):
		s.refuse("cells have no %*%", "the matrix product is @")
	case s.ahead("&&") || s.ahead("||") || c == '!':
		s.refuse("cells have no &&, || or !", "write and, or, not; for masks, &, | and ~")
	case s.ahead("```"):
		s.refuse("a fence cannot stand inside a cell", "the cell is not closed; end it with a line of ``` above this one")
		s.advance(2)
	case c == '$':
		s.refuse("cells have no $", `write d["name"] for a column, and fit.name for a field`)
	case c > unicode.MaxASCII:
		s.refuse("the character "+strconv.QuoteRune(c)+" is not part of the language", "retype it as plain ASCII; word processors and input methods swap such characters in")
	case strings.ContainsRune("([{", c):
		s.brackets = append(s.brackets, bracket{isIndex: c == '[' && s.afterOperand})
	case strings.ContainsRune(")]}", c) && len(s.brackets) > 1:
		s.endIndex()
		s.brackets = s.brackets[:len(s.brackets)-1]
	case c == ':':
		inner.colon, inner.compared = true, false
	case c == ',':
		inner.comma, inner.tokens, inner.compared = true, 0, false
		s.endIndex()
	case c == ';' || c == '=':
		inner.compared = false
	}
}

// swap leaves a * in the last column of ** or @, so that **= becomes *= too.
func (s *scanner) swap(op syntax.Token) {
	if op == eval.Power {
		s.code[s.i] = ' '
		s.advance(1)
	}
	s.code[s.i] = '*'
	s.swapped[s.at] = op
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
