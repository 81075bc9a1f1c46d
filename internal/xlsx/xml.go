package xlsx

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// An xmlReader yields the tags and texts of a part of a workbook, and refuses malformed XML. It takes plain tags and texts
// straight from its buffer, several times as fast as encoding/xml, to which it leaves everything else.
type xmlReader struct {
	// These describe the last token, and last until the next. Names have no prefixes.
	kind       tokenKind
	name, text []byte
	attributes []xmlAttribute

	input   *bufio.Reader
	decoder *xml.Decoder
	// window is what input had buffered, of which the first taken bytes have been read but not yet discarded.
	window []byte
	taken  int
	// decoding says that the decoder may have read ahead, and empty that the last tag was one such as <v/>.
	decoding, empty bool
	// open has the whole names of the elements that have not ended, end to end, and starts where each begins.
	open   []byte
	starts []int
	// kept holds the texts that were handed out, to spare each an allocation.
	kept strings.Builder
}

type xmlAttribute struct{ name, value []byte }

type tokenKind uint8

const (
	otherToken tokenKind = iota
	startTag
	endTag
	characters
)

func newXMLReader(part io.Reader) *xmlReader {
	r := &xmlReader{input: bufio.NewReaderSize(part, 64<<10)}
	r.decoder = xml.NewDecoder(r.input)
	r.decoder.CharsetReader = func(label string, raw io.Reader) (io.Reader, error) {
		text, err := charset.NewReaderLabel(label, raw)
		if err != nil {
			return nil, err
		}
		r.input = bufio.NewReader(text)
		return r.input, nil
	}
	return r
}

// next reads a token. At the proper end of the part it returns io.EOF.
func (r *xmlReader) next() error {
	if r.empty {
		r.kind, r.empty = endTag, false
		r.pop()
		return nil
	}
	if r.decoding || !r.readPlain() {
		if err := r.decode(); err != nil {
			return err
		}
	}
	switch r.kind {
	case startTag:
		r.starts, r.open = append(r.starts, len(r.open)), append(r.open, r.name...)
	case endTag:
		if len(r.starts) == 0 {
			return fmt.Errorf("unexpected end element </%s>", localName(r.name))
		}
		if opened := r.pop(); !bytes.Equal(opened, r.name) {
			return fmt.Errorf("element <%s> closed by </%s>", localName(opened), localName(r.name))
		}
	}
	r.name = localName(r.name)
	return nil
}

// ahead returns some of the text that follows the last token. A caller may read whole elements from it, and pass over them.
func (r *xmlReader) ahead() []byte {
	if r.empty || r.decoding {
		return nil
	}
	return r.window[r.taken:]
}

// passTo goes on with the rest of what ahead returned.
func (r *xmlReader) passTo(rest []byte) { r.taken = len(r.window) - len(rest) }

func (r *xmlReader) pop() []byte {
	start := r.starts[len(r.starts)-1]
	name := r.open[start:]
	r.starts, r.open = r.starts[:len(r.starts)-1], r.open[:start]
	return name
}

func localName(name []byte) []byte {
	for i, c := range name {
		if c == ':' && i > 0 && i < len(name)-1 {
			return name[i+1:]
		}
	}
	return name
}

func (r *xmlReader) decode() error {
	_, _ = r.input.Discard(r.taken) // which is in the buffer
	token, err := r.decoder.RawToken()
	r.window, _ = r.input.Peek(r.input.Buffered())
	r.taken = 0
	if errors.Is(err, io.EOF) && len(r.starts) > 0 {
		return io.ErrUnexpectedEOF
	}
	if malformed, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return errors.New(malformed.Msg) // whose line counts only what the decoder has seen
	}
	whole := func(name xml.Name) []byte { return []byte(strings.TrimPrefix(name.Space+":"+name.Local, ":")) }
	r.kind, r.decoding = otherToken, true
	switch token := token.(type) {
	case xml.StartElement:
		r.kind, r.name, r.attributes = startTag, whole(token.Name), r.attributes[:0]
		for _, a := range token.Attr {
			r.attributes = append(r.attributes, xmlAttribute{[]byte(a.Name.Local), []byte(a.Value)})
		}
	case xml.EndElement:
		r.kind, r.name, r.decoding = endTag, whole(token.Name), false
	case xml.CharData:
		r.kind, r.text = characters, token
	}
	return err
}

// readPlain takes a token that is all in the buffer, and has nothing to decode or to doubt. Otherwise it takes nothing.
func (r *xmlReader) readPlain() bool {
	data, end := r.window[r.taken:], 0
	switch {
	case len(data) < 2:
	case data[0] != '<':
		if n := plainText(data, 0); has(data, n, '<') {
			r.kind, r.text, end = characters, data[:n], n
		}
	case data[1] == '/':
		if n := plainName(data, 2); n > 2 && has(data, n, '>') {
			r.kind, r.name, end = endTag, data[2:n], n+1
		}
	default:
		end = r.plainStartTag(data)
	}
	r.taken += end
	return end > 0
}

// plainStartTag returns the length of the tag, or 0 if it is not plain.
func (r *xmlReader) plainStartTag(data []byte) int {
	at := plainName(data, 1)
	if at == 1 {
		return 0
	}
	r.kind, r.name, r.attributes = startTag, data[1:at], r.attributes[:0]
	for has(data, at, ' ') {
		at++
		equals := plainName(data, at)
		if equals == at {
			break
		}
		end := plainText(data, equals+2)
		if !has(data, equals, '=') || !has(data, equals+1, '"') || !has(data, end, '"') {
			return 0
		}
		r.attributes = append(r.attributes, xmlAttribute{localName(data[at:equals]), data[equals+2 : end]})
		at = end + 1
	}
	switch {
	case has(data, at, '>'):
		return at + 1
	case has(data, at, '/') && has(data, at+1, '>'):
		r.empty = true
		return at + 2
	}
	return 0
}

func has(data []byte, i int, c byte) bool { return i < len(data) && data[i] == c }

// plainName returns the end of the name at start, which has ASCII letters and digits, and perhaps a prefix.
func plainName(data []byte, start int) int {
	i, prefixed := start, false
	for ; i < len(data); i++ {
		if data[i] == ':' && i > start && !prefixed && i+1 < len(data) && isLetter(data[i+1]) {
			prefixed = true
		} else if !isLetter(data[i]) && (i == start || !isDigit(data[i])) {
			break
		}
	}
	return i
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return c|0x20-'a' < 26 }

// plainText returns the end of the printable text at i that means nothing to XML.
func plainText(data []byte, i int) int {
	for i < len(data) {
		switch c := data[i]; {
		case c >= utf8.RuneSelf:
			letter, size := utf8.DecodeRune(data[i:])
			if letter >= utf8.RuneError && letter <= 0xffff {
				return i
			}
			i += size
		case c < ' ' || uint64(1<<'<'|1<<'>'|1<<'&'|1<<'"')>>c&1 != 0:
			return i
		default:
			i++
		}
	}
	return i
}

// attribute returns one of the last start tag's, or nil.
func (r *xmlReader) attribute(name string) []byte {
	for _, a := range r.attributes {
		if string(a.name) == name {
			return a.value
		}
	}
	return nil
}

// skip reads to the end of the element that has just started.
func (r *xmlReader) skip() (err error) {
	for depth := len(r.starts); len(r.starts) >= depth && err == nil; {
		err = r.next()
	}
	return err
}

// appendContent reads to the end of an element that holds only text.
func (r *xmlReader) appendContent(text string) (string, error) {
	for {
		if err := r.next(); err != nil || r.kind == endTag {
			return text, err
		}
		if r.kind == characters {
			text += r.keep(r.text)
		}
	}
}

func (r *xmlReader) keep(text []byte) string {
	if r.kept.Cap()-r.kept.Len() < len(text) {
		r.kept.Reset()
		r.kept.Grow(max(len(text), 32<<10))
	}
	r.kept.Write(text)
	return r.kept.String()[r.kept.Len()-len(text):]
}
