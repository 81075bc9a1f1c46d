package weave

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"

	"litreport/internal/diag"
	"litreport/internal/numeral"
	"litreport/internal/result"
	"litreport/internal/source/cell"
	"litreport/internal/source/markdown"
)

// A prose is a paragraph or the like, as one text to look for numbers in.
type prose struct {
	text strings.Builder
	// lead is read before the text, and is no part of it.
	lead   string
	pieces []piece
	notes  []*markdown.Note
}

// A piece is the stretch of a prose from start to the next piece. If it has a part, the prose holds only a placeholder for it.
type piece struct {
	start int
	at    diag.Pos
	plain bool
	part  *result.Part
}

const placeholder = "\x1a" // ASCII's substitute

func (p *prose) add(text string, next piece) {
	next.start = p.text.Len()
	p.pieces = append(p.pieces, next)
	p.text.WriteString(text)
}

func (s *surveyor) read(parent ast.Node) *prose {
	p := &prose{pieces: make([]piece, 0, parent.ChildCount())}
	s.readChildren(p, parent, s.inPlain)
	return p
}

func (s *surveyor) readChildren(p *prose, parent ast.Node, plain bool) {
	for n := range markdown.Children(parent) {
		s.readInline(p, n, plain || isMarkedPlain(n))
	}
}

func (s *surveyor) readInline(p *prose, n ast.Node, plain bool) {
	here := piece{at: s.doc.PosOf(n), plain: plain}
	addPart := func(part result.Part) {
		here.part = &part
		p.add(placeholder, here)
	}
	switch n := n.(type) {
	case *ast.Text, *markdown.Literal, *markdown.Separator, *markdown.LineStart:
		if literal, ok := n.(*markdown.Literal); ok && literal.IsParam {
			here.plain = true
		}
		p.add(strings.ReplaceAll(s.wording(n), "\n", " "), here)
	case *markdown.Code, *markdown.Reference, *markdown.Citation, *markdown.Verdict, *ast.AutoLink:
		addPart(result.Part{Text: s.wording(n)})
	case *markdown.Value:
		addPart(s.valuePart(n.Run))
	case *markdown.Formula:
		for _, part := range s.formulaParts(n, plain) {
			addPart(part)
		}
	case *markdown.NoteRef:
		if n == n.Note.First {
			p.notes = append(p.notes, n.Note)
		}
	case *markdown.Raw:
		var texts []string
		for _, paragraph := range s.rawParagraphs(n) {
			texts = append(texts, paragraph.text.String())
		}
		p.add(strings.Join(texts, " "), here)
	case *markdown.Image:
	case *markdown.Styled:
		s.readStyled(p, n, here)
	case *markdown.Span:
		if n.Typed != nil {
			addPart(result.Part{Text: n.Typed.Text, Backing: backingOf(n.Typed), Cell: s.trail.ids[n.Typed]})
		} else {
			s.readChildren(p, n, plain)
		}
	default:
		s.readChildren(p, n, plain)
	}
}

// readStyled takes the digits of m^2^ and CO~2~ for no number, but keeps the power of 10^-3^.
func (s *surveyor) readStyled(p *prose, n *markdown.Styled, here piece) {
	text, hasCell := s.plain(n), false
	for child := range markdown.Children(n) {
		switch child.(type) {
		case *markdown.Value, *markdown.Span:
			hasCell = true
		}
	}
	switch {
	case n.Tag == "del" || hasCell:
		s.readChildren(p, n, here.plain)
	case n.Tag == "sup" && strings.HasSuffix(p.text.String(), "10"):
		p.add("^"+text, here)
	default:
		here.part = &result.Part{Text: text}
		p.add(placeholder, here)
	}
}

func (s *surveyor) wording(n ast.Node) string {
	var l line
	s.inline(&l, n)
	return Plain(l.end())
}

func (s *surveyor) valuePart(c *cell.Cell) result.Part {
	r := s.trail.resultOf(c)
	if r == nil {
		return result.Part{Text: "?"}
	}
	part := result.Part{Cell: r.ID}
	if v := inlineValue(r); len(v.Numbers) > 0 || strings.ContainsFunc(v.Text, unicode.IsDigit) {
		part.Backing = result.Computed
	}
	return part
}

var withoutGrouping = strings.NewReplacer("(", "", ")", "", " ", "", "_", "")

// backingOf tells a weak check from a full one. A wide tolerance makes a misprint only harder to confirm.
func backingOf(c *cell.Cell) result.Backing {
	if _, isLiteral := numeral.Parse(withoutGrouping.Replace(c.Code)); isLiteral {
		return result.LiteralCheck
	}
	typed, _ := numeral.ParseTyped(c.Text)
	tol, _ := numeral.ParseTyped(c.Tol)
	se, _ := numeral.ParseTyped(c.SE)
	const errorsAllowed, rounding = 4, 1 + 1e-9
	if max(typed.Margin(tol), errorsAllowed*typed.Margin(se)) > rounding*typed.Unit/2 && !c.Refutes && typed.Relation == "" {
		return result.WideCheck
	}
	return result.Checked
}

var (
	inlineTags = strings.Fields("a abbr b big cite del em font i ins mark q s small span strong u")
	unreadTags = strings.Fields("script style code pre svg math textarea template sub sup")
)

// rawParagraphs returns the text of the author's HTML. A row of a table is one paragraph.
func (s *surveyor) rawParagraphs(r *markdown.Raw) []*prose {
	if r.Format != "html" {
		return nil
	}
	paragraphs, here, unread := []*prose{{}}, piece{at: r.At, plain: s.inPlain}, ""
	for tokens := html.NewTokenizer(strings.NewReader(strings.Join(r.Pieces, ""))); tokens.Next() != html.ErrorToken; {
		lines := strings.Count(string(tokens.Raw()), "\n")
		token, last := tokens.Token(), paragraphs[len(paragraphs)-1]
		switch {
		case unread != "":
			if token.Type == html.EndTagToken && token.Data == unread {
				unread = ""
			}
		case token.Type == html.TextToken:
			last.add(strings.ReplaceAll(token.Data, "\n", " "), here)
		case token.Type == html.StartTagToken && slices.Contains(unreadTags, token.Data):
			unread = token.Data
		case token.Data == "td" || token.Data == "th":
			last.add(" ", here)
		case !slices.Contains(inlineTags, token.Data):
			paragraphs = append(paragraphs, &prose{})
		}
		here.at.Line, here.at.Column = here.at.Line+lines, 0
	}
	return paragraphs
}

// A mark is a part with its stretch of the prose.
type mark struct {
	start, end int
	part       result.Part
}

// marks returns all of the prose but its bare words, in order.
func (p *prose) marks() (marks []mark) {
	for _, piece := range p.pieces {
		if piece.part != nil {
			marks = append(marks, mark{piece.start, piece.start + len(placeholder), *piece.part})
		}
	}
	for _, n := range numeral.Quantities(p.lead + p.text.String()) {
		start, end := n.Start-len(p.lead), n.End-len(p.lead)
		if end <= 0 {
			continue
		}
		start = max(start, 0)
		part := result.Part{Text: p.text.String()[start:end], Backing: result.Unchecked, At: p.placeOf(start)}
		if p.pieceAt(start + strings.IndexFunc(part.Text, unicode.IsDigit)).plain {
			part.Backing, part.At = result.Plain, diag.Pos{}
		}
		marks = append(marks, mark{start, end, part})
	}
	slices.SortFunc(marks, func(a, b mark) int { return cmp.Compare(a.start, b.start) })
	return marks
}

func (p *prose) pieceAt(offset int) piece {
	after, _ := slices.BinarySearchFunc(p.pieces, offset+1, func(piece piece, offset int) int { return cmp.Compare(piece.start, offset) })
	return p.pieces[after-1]
}

func (p *prose) placeOf(offset int) diag.Pos {
	piece := p.pieceAt(offset)
	if piece.at.Column > 0 {
		piece.at.Column += utf8.RuneCountInString(p.text.String()[piece.start:offset])
	}
	return piece.at
}

// whole returns all of the prose as one sentence.
func (p *prose) whole() result.Sentence { return p.sentence(0, p.text.Len(), p.marks()) }

var abbreviations = strings.Fields("al cf vs pp approx fig figs eq eqs no sec ch vol dr prof mr mrs st")

// sentenceEnds returns where the sentences of a text end, the last of them with the text.
func sentenceEnds(text string) (ends []int) {
	for at, r := range text {
		if r != '.' && r != '!' && r != '?' && r != '。' && r != '．' && r != '！' && r != '？' {
			continue
		}
		closed := strings.TrimLeft(text[at+utf8.RuneLen(r):], `)”"’」）`)
		rest := strings.TrimLeft(closed, " ")
		next, _ := utf8.DecodeRuneInString(rest)
		word := text[len(strings.TrimRightFunc(text[:at], unicode.IsLetter)):at]
		isShortened := r == '.' && (len(word) == 1 || slices.Contains(abbreviations, strings.ToLower(word)))
		if r > unicode.MaxASCII || rest != closed && !unicode.IsLower(next) && !isShortened {
			ends = append(ends, len(text)-len(rest))
		}
	}
	return append(ends, len(text))
}

func (p *prose) sentences() (sentences []result.Sentence) {
	text, marks, start := p.text.String(), p.marks(), 0
	if !slices.ContainsFunc(marks, func(m mark) bool { return m.part.Backing != "" || m.part.Cell != "" }) {
		return nil
	}
	for _, end := range sentenceEnds(text) {
		own := 0
		for own < len(marks) && marks[own].start < end {
			own++
		}
		if own > 0 && marks[own-1].end > end { // the stop is within a number, as in 1．5
			continue
		}
		sentences = append(sentences, p.sentence(start, end, marks[:own]))
		start, marks = end, marks[own:]
	}
	return sentences
}

func (p *prose) sentence(start, end int, marks []mark) (s result.Sentence) {
	text := p.text.String()
	end = start + len(strings.TrimRight(text[start:end], " "))
	start = end - len(strings.TrimLeft(text[start:end], " "))
	if start == end {
		return s
	}
	s.At = p.placeOf(start)
	add := func(part result.Part) {
		last := len(s.Parts) - 1
		switch {
		case part == result.Part{}:
		case last >= 0 && isWords(part) && isWords(s.Parts[last]):
			s.Parts[last].Text += part.Text
		default:
			s.Parts = append(s.Parts, part)
		}
	}
	for _, m := range marks {
		add(result.Part{Text: text[start:m.start]})
		add(m.part)
		start = m.end
	}
	add(result.Part{Text: text[start:end]})
	return s
}

func isWords(part result.Part) bool { return part.Backing == "" && part.Cell == "" }
