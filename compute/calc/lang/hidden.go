package lang

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"litreport/compute/calc/eval"
)

// A hidden expression is one that Starlark's parser cannot read where it stands. The scanner cuts it out and leaves
// a literal of the same extent, so that no position moves, and its parts are parsed apart.
type hidden interface {
	parse(filename string, at syntax.Position) (syntax.Expr, error)
}

// A fragment is a part of the code, and the place of its first character.
type fragment struct {
	code string
	at   spot
}

// parseIn parses the fragment with some code on each side.
func (f fragment) parseIn(filename, before, after string) (syntax.Expr, error) {
	first := f.at.column - int32(len(before))
	portion := syntax.FilePortion{Content: []byte(before + f.code + after), FirstLine: f.at.line, FirstCol: first}
	return options.ParseExpr(filename, portion, 0)
}

// A mark is a place that the scanner has passed.
type mark struct {
	i  int
	at spot
}

func (s *scanner) since(start mark) fragment { return fragment{string(s.code[start.i:s.i]), start.at} }

// blank overwrites the code since start with spaces, but for the ends of its lines.
func (s *scanner) blank(start mark) {
	for i := start.i; i < s.i; i++ {
		if rest := string(s.code[i:min(i+2, s.i)]); rest[0] != '\n' && rest != "\\\n" {
			s.code[i] = ' '
		}
	}
}

// An axis is the a:b of m[a:b, j].
type axis fragment

func (a axis) parse(filename string, _ syntax.Position) (syntax.Expr, error) {
	e, err := fragment(a).parseIn(filename, "_[", "]")
	if slice, ok := e.(*syntax.SliceExpr); ok {
		return asAxis(*slice), nil
	}
	if err == nil {
		err = syntax.Error{Pos: syntax.End(e), Msg: "got ':', want ','"}
	}
	return nil, err
}

// asAxis drops what is sliced.
func asAxis(slice syntax.SliceExpr) syntax.Expr {
	slice.X = &syntax.Literal{Token: eval.Axis, TokenPos: slice.Lbrack}
	return &slice
}

// endIndex hides the index that ends here, if it is a slice among several indices.
func (s *scanner) endIndex() {
	b := s.inner()
	if b.isIndex && b.colon && b.comma && !b.lambda {
		s.hidden[b.item.at] = axis(s.since(b.item))
		s.blank(b.item)
		s.code[b.item.i] = '0'
	}
	b.colon, b.item = false, mark{}
}

// An fString is parsed as the call "template".format(fields…), with {} in the template for each field.
type fString struct {
	// template is a literal, with its quotes.
	template string
	fields   []fragment
}

func (f *fString) parse(filename string, at syntax.Position) (syntax.Expr, error) {
	template, err := fragment{f.template, spotOf(at)}.parseIn(filename, "", "")
	if err != nil {
		return nil, err
	}
	method := &syntax.DotExpr{X: template, Dot: at, Name: &syntax.Ident{NamePos: at, Name: "format"}}
	call := &syntax.CallExpr{Fn: method, Lparen: at, Rparen: at}
	for _, field := range f.fields {
		e, err := field.parseIn(filename, "(", ")")
		if err != nil {
			return nil, err
		}
		call.Args = append(call.Args, e)
	}
	return call, nil
}

func isFStringPrefix(word string) bool {
	return slices.Contains([]string{"f", "fr", "rf"}, strings.ToLower(word))
}

// fString scans one whose prefix began at start, and leaves a blank text in its place.
func (s *scanner) fString(start mark) {
	f, quote := &fString{}, s.quote()
	isRaw := s.i-start.i == 2
	var template strings.Builder
	if isRaw {
		template.WriteString("r")
	}
	s.keep(&template, len(quote))
	for s.isInText(quote) {
		switch {
		case s.ahead("{{") || s.ahead("}}") || s.ahead(`\`) && !s.ahead(`\{`) && !s.ahead(`\}`):
			s.keep(&template, 2)
		case s.ahead("{"):
			s.field(f, &template, quote)
		case s.ahead("}"):
			s.refuse("a single } stands in an f-string", "write a brace twice to keep it")
			s.advance(1)
		default:
			s.keep(&template, 1)
		}
	}
	if !s.ahead(quote) {
		s.problems = append(s.problems, problem{start.at, "the f-string is not closed", "end each { with }, and the text with " + quote})
		return
	}
	s.keep(&template, len(quote))
	f.template = template.String()
	s.hidden[start.at] = f
	s.blank(start)
	copy(s.code[start.i:], []rune(quote))
	copy(s.code[s.i-len(quote):], []rune(quote))
}

// keep passes n characters, and adds them to the template.
func (s *scanner) keep(template *strings.Builder, n int) {
	start := s.mark
	s.advance(n)
	template.WriteString(s.since(start).code)
}

// field scans {expression[=][!conversion][:spec]}. The spec may hold fields too.
func (s *scanner) field(f *fString, template *strings.Builder, quote string) {
	brace := s.at
	s.advance(1)
	start, depth := s.mark, len(s.brackets)+1
	s.brackets, s.afterOperand = append(s.brackets, bracket{}), false
	for s.i < len(s.code) && len(s.brackets) >= depth && (len(s.brackets) > depth || !s.endsExpression(quote)) {
		s.next()
	}
	s.brackets = s.brackets[:depth-1]
	expression := s.since(start)
	if strings.TrimSpace(expression.code) == "" {
		s.refuse("a field of an f-string is empty", "write a brace twice to keep it")
	}
	conversion := ""
	if s.ahead("=") {
		s.advance(1)
		s.skip(func(c rune) bool { return c == ' ' })
		label := string(s.written[start.i:s.i])
		f.fields = append(f.fields, fragment{syntax.Quote(label, false), brace})
		template.WriteString("{}")
		if s.ahead("}") {
			conversion = "!r"
		}
	}
	f.fields = append(f.fields, expression)
	template.WriteString("{" + conversion)
	for s.isInText(quote) && !s.ahead("}") {
		if s.ahead("{") {
			s.field(f, template, quote)
		} else {
			s.keep(template, 1)
		}
	}
	if s.ahead("}") {
		s.keep(template, 1)
	} else {
		s.problems = append(s.problems, problem{brace, "a field of an f-string is not closed", "end it with }, or write {{ for a brace"})
	}
}

// endsExpression reports whether the expression of a field ends here.
func (s *scanner) endsExpression(quote string) bool {
	return s.ahead("}") || s.ahead(":") || s.ahead("!") && !s.ahead("!=") || s.ahead("=") && !s.ahead("==") ||
		s.ahead("\n") && len(quote) == 1 || s.ahead(quote) && s.afterOperand
}
