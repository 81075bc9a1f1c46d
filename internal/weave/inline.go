package weave

import (
	"cmp"
	"strconv"
	"strings"

	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/source/markdown"
)

// An Inline is a Text, a Datum, a Number, or a pointer to one of the types that embed inline.
type Inline interface{ isInline() }

type inline struct{}

func (inline) isInline() {}
func (Text) isInline()   {}
func (Datum) isInline()  {}
func (Number) isInline() {}

// Text is prose, with no markup or escape left in it. A line end in it is a space.
type Text string

// A Datum is text that the author did not type here: it comes from the results or from the bibliography.
type Datum string

// A Number is a computed one, rounded and in ASCII, as in -3.2e-9. If a cell gave it as text, it is Spelt, and keeps its e.
type Number struct {
	ASCII string
	Spelt bool
}

// Parts returns the number as it is printed, with true minus signs. If power is not empty, digits × 10 is raised to it.
func (n Number) Parts() (digits, power string) {
	if n.Spelt {
		return withMinus(n.ASCII), ""
	}
	digits = n.ASCII
	if strings.HasPrefix(strings.TrimLeft(digits, " "), "-") {
		digits = strings.Replace(digits, "-", "−", 1)
	}
	if at := strings.IndexAny(digits, "eE"); at > 0 {
		if exponent, err := strconv.Atoi(digits[at+1:]); err == nil {
			return digits[:at], strings.Replace(strconv.Itoa(exponent), "-", "−", 1)
		}
	}
	return digits, ""
}

// A LineBreak ends a line within a paragraph.
type LineBreak struct{ inline }

// Styled is text in another style.
type Styled struct {
	inline
	Style   Style
	Content []Inline
}

// A Style is one way to set text apart.
type Style int

const (
	Emphasis Style = iota
	Stress         // emphasis of Japanese, which has no italics
	Strong
	Struck
	Subscript
	Superscript
	// The rest come from a bibliography.
	Italic
	Bold
	SmallCaps
	KeptCase
)

// A Span is text with attributes.
type Span struct {
	inline
	Attrs
	Content []Inline
}

// Code is a code span.
type Code struct {
	inline
	Attrs
	Text string
}

// Raw is the author's own markup, which only a writer of its Format shows. The parser has removed what is hidden.
// It is cut into Pieces at the address of each of Images, which are files of the project.
type Raw struct {
	inline
	At     diag.Pos
	Format string
	Pieces []string
	Images []File
}

// A Link leads To a place in the book, or to a File of the project, or else to a URL. No link is inside another.
type Link struct {
	inline
	Attrs
	To       *Anchor
	File     File
	Fragment string // in File
	URL      string
	Title    string
	Content  []Inline
}

// An Image is a File of the project, or else at a URL.
type Image struct {
	inline
	Attrs
	At              diag.Pos
	File            File
	URL, Alt, Title string
}

// A Reference is a link that reads as Content and then Name, such as "Figure 1.2". Section says that it leads to a heading.
type Reference struct {
	inline
	To      Anchor
	Section bool
	Content []Inline
	Name    string
}

// A Citation is worded in full, with a WorkLink for each work.
type Citation struct {
	inline
	Content []Inline
}

// A WorkLink leads to the Work with that key.
type WorkLink struct {
	inline
	Key     string
	Content []Inline
}

// A NoteRef is a footnote's mark. The note leads back to the First. One that is InLink cannot be a link itself.
type NoteRef struct {
	inline
	Note          *Note
	First, InLink bool
}

// Math is a formula with its values, tags and references filled in. It may use its chapter's Macros.
type Math struct {
	inline
	TeX     string
	Display bool
	// At is where the author typed it, or the place of the cell if it is FromCell.
	At       diag.Pos
	FromCell bool
	// Values are the origins of the computed values in a formula that the author typed.
	Values []*Origin

	typed *markdown.Formula
}

// Find returns the place of text, such as an unknown command, in the formula as typed, or else At.
func (m *Math) Find(text string) diag.Pos {
	if m.typed == nil {
		return m.At
	}
	return m.typed.Find(text)
}

// An Equation is displayed Math with a label. Number is empty if only its Rows have labels, whose numbers are in the TeX.
type Equation struct {
	inline
	Attrs
	Math   *Math
	Number string
	Rows   []Anchor
}

// Computed is an inline value.
type Computed struct {
	inline
	Content []Inline
	Origin  *Origin
}

// An Array is a vector or a matrix. Its Math leaves out the middle of a large one, and its String nothing.
type Array struct {
	inline
	Math  *Math
	value *result.Value
}

// Typed is a number that the author typed and a cell checked.
type Typed struct {
	inline
	Text string
	Judgement
	Origin *Origin
}

// A Judgement follows a typed or published number. If that is wrong, Correction gives the computed one.
type Judgement struct {
	Verdict    Verdict
	Correction []Inline
}

// A Verdict has a Word in the reader's language, and a Sign of its own, so that none rests on colour.
type Verdict struct {
	Is         result.Verdict
	Sign, Word string
}

// A Badge shows a claim's verdict.
type Badge struct {
	inline
	Verdict Verdict
}

// A Placeholder stands for a value, of which it has the Code, or for a verdict. Text says that it was not computed.
type Placeholder struct {
	inline
	Text, Code string
}

// Plain returns the text of inlines, with numbers in ASCII and formulas as TeX.
func Plain(inlines []Inline) string {
	if len(inlines) == 1 {
		return plainOf(inlines[0])
	}
	var text strings.Builder
	for _, n := range inlines {
		text.WriteString(plainOf(n))
	}
	return text.String()
}

func plainOf(n Inline) string {
	switch n := n.(type) {
	case Text:
		return string(n)
	case Datum:
		return string(n)
	case Number:
		return n.ASCII
	case *LineBreak:
		return "\n"
	case *Code:
		return n.Text
	case *Typed:
		return n.Text
	case *Math:
		return n.TeX
	case *Equation:
		return n.Math.TeX
	case *Array:
		return n.String()
	case *Badge:
		return n.Verdict.Word
	case *Placeholder:
		return cmp.Or(n.Code, n.Text)
	case *Reference:
		return Plain(n.Content) + n.Name
	case *Styled:
		return Plain(n.Content)
	case *Span:
		return Plain(n.Content)
	case *Link:
		return Plain(n.Content)
	case *Citation:
		return Plain(n.Content)
	case *WorkLink:
		return Plain(n.Content)
	case *Computed:
		return Plain(n.Content)
	}
	return ""
}
