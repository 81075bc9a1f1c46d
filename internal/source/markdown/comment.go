package markdown

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"litreport/internal/source/settings"
)

// Comments are in no output. Those in running text go before anything else reads it, so that no table, formula or attribute
// can take one apart. html.go cuts those in HTML.

const (
	commentOpener = "<!--"
	commentCloser = "-->"
	// emptyComment stays between two words, since authors part them so: $\pm$<!-- -->5.
	emptyComment = commentOpener + commentCloser
)

// commentLength returns the length of the comment at the start of text, or zero if none opens there or it does not close.
func commentLength(text []byte) int {
	if !hasPrefix(text, commentOpener) {
		return 0
	}
	const overlap = len("<!") // <!--> is a whole comment
	end := bytes.Index(text[overlap:], []byte(commentCloser))
	if end < 0 {
		return 0
	}
	return overlap + end + len(commentCloser)
}

// findComments returns where each comment outside code starts and ends.
func findComments(text []byte) (comments [][2]int) {
	if !bytes.Contains(text, []byte(commentOpener)) {
		return nil
	}
	for i := 0; i < len(text); i++ {
		switch rest := text[i:]; {
		case rest[0] == '\\':
			i++
		case rest[0] == '`':
			i += skipCodeSpan(rest) - 1
		case hasPrefix(rest, commentOpener):
			length := commentLength(rest)
			if length == 0 {
				return comments
			}
			comments = append(comments, [2]int{i, i + length})
			i += length - 1
		}
	}
	return comments
}

// noteComment records that the sources hold a comment, unless it says nothing.
func (p *state) noteComment(comment []byte, offset int) {
	if len(bytes.Trim(comment, "<!->%"+blanks)) > 0 {
		p.noteHidden(offset)
	}
}

type commentCutter struct{}

func (commentCutter) Transform(n *ast.Paragraph, _ text.Reader, pc parser.Context) {
	if stateOf(pc).cutComments(n); n.Lines().Len() == 0 {
		remove(n)
	}
}

// cutComments points a paragraph or a heading at a copy of its lines that has no comments.
func (p *state) cutComments(n ast.Node) {
	if n.Lines().Len() == 0 {
		return
	}
	whole := join(p.doc.Source, n.Lines())
	comments := findComments(whole.text)
	if comments == nil {
		return
	}
	clean, done := textCopy{doc: p.doc}, 0
	for _, comment := range comments {
		p.noteComment(whole.text[comment[0]:comment[1]], whole.offset(comment[0]))
		clean.add(whole.slice(done, comment[0]))
		done = comment[1]
		switch next := skip(whole.text, done, isSpace); {
		case next == len(whole.text) || whole.text[next] == '\n':
			clean.trimEnd() // spaces on both sides of it must not add up to a line break
		case next == done && len(clean.text) > 0 && !isBlank(clean.text[len(clean.text)-1]):
			clean.text = append(clean.text, emptyComment...)
		}
	}
	clean.add(whole.from(done))

	lines, start := text.NewSegments(), p.doc.add(clean.text, clean.marks)
	for line := range bytes.Lines(bytes.TrimRight(clean.text, blanks)) {
		if indent := skip(line, 0, isBlank); indent < len(line) {
			lines.Append(text.NewSegment(start+indent, start+len(line)))
		}
		start += len(line)
	}
	n.SetLines(lines)
}

// A textCopy gathers pieces of the source, with the places where they were typed.
type textCopy struct {
	doc   *Document
	text  []byte
	marks []settings.Mark
}

func (c *textCopy) add(e excerpt) {
	done := 0
	for line := range bytes.Lines(e.text) {
		c.marks = append(c.marks, settings.Mark{Offset: len(c.text), At: c.doc.pos(e.offset(done))})
		c.text = append(c.text, line...)
		done += len(line)
	}
}

func (c *textCopy) trimEnd() {
	c.text = bytes.TrimRight(c.text, " \t")
	for len(c.marks) > 0 && c.marks[len(c.marks)-1].Offset >= len(c.text) {
		c.marks = c.marks[:len(c.marks)-1]
	}
}

// withoutComments returns a line with no comments, such as the fence of a div. It is no longer aligned with the source after the first.
func (p *state) withoutComments(line excerpt) excerpt {
	for _, comment := range slices.Backward(findComments(line.text)) {
		p.noteComment(line.text[comment[0]:comment[1]], line.offset(comment[0]))
		line.text = slices.Concat(line.text[:comment[0]], line.text[comment[1]:])
	}
	return line.trimmed()
}

// parseOpenComment refuses a <!-- that has come this far, and would show with all that follows it.
func (p *state) parseOpenComment(rest excerpt) (ast.Node, int) {
	if rest.hasPrefix(commentOpener) && !p.run.hasOpenComment {
		p.run.hasOpenComment = true
		p.failOpenComment(rest.offset(0))
	}
	// Word processors make a dash of the hyphens.
	if slices.ContainsFunc([]string{"<!—", "<!–", "<!- "}, rest.hasPrefix) {
		p.fail(rest.offset(0), "write <!-- and -->, each with two hyphens", "this is no comment, so it hides nothing")
	}
	return nil, 0
}

// openCommentBlock handles HTML that ends within a comment. Quarto builds such a book, so there it may hide the rest of its file.
func (p *state) openCommentBlock(n *ast.HTMLBlock) {
	rest := p.doc.Source[n.Pos():]
	if !p.Lenient || n.HTMLBlockType != ast.HTMLBlockType2 || !is[*ast.Document](n.Parent()) || bytes.Contains(rest, []byte(commentCloser)) {
		p.failOpenComment(n.Pos())
		return
	}
	p.endless = append(p.endless, n)
}

// cutEndless removes the comments that end with their files, unless a stray --> suggests that one was meant to go on.
func (p *state) cutEndless() {
	for _, n := range p.endless {
		if hasStrayCloser(p.doc.Source) {
			p.failOpenComment(n.Pos())
		} else {
			p.warn(n.Pos(), `close it with -->, or write \<!-- for the text itself`, "this comment does not end, so it hides the rest of its file")
		}
		p.noteHidden(n.Pos())
		remove(n)
	}
}

func hasStrayCloser(text []byte) bool {
	pieces := bytes.Split(text, []byte(commentCloser))
	return slices.ContainsFunc(pieces[:len(pieces)-1], func(piece []byte) bool { return !bytes.Contains(piece, []byte(commentOpener)) })
}

func (p *state) failOpenComment(offset int) {
	p.fail(offset, `close it with -->; a long one starts a line, and stays in its list item or quotation; write \<!-- for the text itself`,
		"this comment does not end, so it is unclear what it hides")
}
