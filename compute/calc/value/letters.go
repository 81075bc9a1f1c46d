package value

import (
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"go.starlark.net/starlark"
)

// Letters is a text as a sequence of characters, where Starlark's own is one of bytes.
type Letters struct {
	text string
	// starts holds the offset of each character and of the end, all shifted by starts[0]. It is nil for ASCII.
	starts []int32
	reader *TextReader
}

// A TextReader remembers where the characters of the latest long texts start, so that a loop over one scans it once.
// The zero value is ready. It is not safe for concurrent use.
type TextReader struct {
	latest []Letters // the most recent is last
	joined strings.Builder
}

const (
	longText    = 64
	textsToKeep = 64
)

// Letters returns the characters of text.
func (r *TextReader) Letters(text starlark.String) Letters {
	if len(text) < longText {
		return r.scan(text)
	}
	for i := len(r.latest) - 1; i >= 0; i-- {
		if identityOf(r.latest[i].text).first != identityOf(string(text)).first {
			continue
		}
		known := r.latest[i]
		if len(known.text) < len(text) && known.starts == nil && isASCII(string(text[len(known.text):])) {
			known.text, r.latest[i].text = string(text), string(text) // it has grown where it lies
		}
		if len(known.text) != len(text) {
			continue
		}
		if len(r.latest)-i > textsToKeep/2 { // it would soon be dropped
			r.latest = append(slices.Delete(r.latest, i, i+1), known)
		}
		return known
	}
	return r.remember(r.scan(text))
}

// Length counts the characters of text.
func (r *TextReader) Length(text starlark.String) int {
	if len(text) < longText {
		return utf8.RuneCountInString(string(text))
	}
	return r.Letters(text).Len()
}

// Join is a + b. It leaves room after a long text, so that s += t in a loop does not copy s each time.
func (r *TextReader) Join(a, b starlark.String) starlark.String {
	if len(a) < longText {
		return a + b
	}
	if identityOf(string(a)) != identityOf(r.joined.String()) {
		r.joined.Reset()
		r.joined.Grow(len(a) + len(b))
		r.joined.WriteString(string(a))
	}
	r.joined.WriteString(string(b))
	return starlark.String(r.joined.String())
}

// A textIdentity tells texts apart without reading them.
type textIdentity struct {
	first *byte
	size  int
}

func identityOf(text string) textIdentity {
	return textIdentity{unsafe.StringData(text), len(text)} //nolint:gosec // the address is only compared
}

func (r *TextReader) scan(text starlark.String) Letters {
	l := Letters{text: string(text), reader: r}
	if n := utf8.RuneCountInString(string(text)); n < len(text) {
		l.starts = make([]int32, 0, n+1)
		for offset := range string(text) {
			l.starts = append(l.starts, int32(offset))
		}
		l.starts = append(l.starts, int32(len(text)))
	}
	return l
}

func (r *TextReader) remember(l Letters) Letters {
	if len(l.text) < longText {
		return l
	}
	if len(r.latest) == textsToKeep {
		r.latest = slices.Delete(r.latest, 0, 1)
	}
	r.latest = append(r.latest, l)
	return l
}

func (l Letters) Type() string          { return "string" }
func (l Letters) String() string        { return starlark.String(l.text).String() }
func (l Letters) Truth() starlark.Bool  { return l.text != "" }
func (l Letters) Hash() (uint32, error) { return starlark.String(l.text).Hash() }
func (l Letters) Freeze()               {}

func (l Letters) Len() int {
	if l.starts == nil {
		return len(l.text)
	}
	return len(l.starts) - 1
}

// offset returns the byte at which character i starts.
func (l Letters) offset(i int) int {
	if l.starts == nil {
		return i
	}
	return int(l.starts[i] - l.starts[0])
}

// position is the inverse of offset.
func (l Letters) position(offset int) int {
	if l.starts == nil {
		return offset
	}
	i, _ := slices.BinarySearch(l.starts, l.starts[0]+int32(offset))
	return i
}

func (l Letters) between(start, end int) string { return l.text[l.offset(start):l.offset(end)] }

// ascii holds each such character as a value, so that a loop over a text allocates none.
var ascii = func() (all [utf8.RuneSelf]starlark.Value) {
	for c := range all {
		all[c] = starlark.String(string(rune(c)))
	}
	return all
}()

func (l Letters) Index(i int) starlark.Value {
	if first := l.text[l.offset(i)]; first < utf8.RuneSelf {
		return ascii[first]
	}
	return starlark.String(l.between(i, i+1))
}

func (l Letters) Iterate() starlark.Iterator { return Iterate(l) }

func (l Letters) Slice(start, end, step int) starlark.Value {
	if step != 1 {
		picked := make([]byte, 0, sliceLength(start, end, step))
		for i := start; (end-i)*step > 0; i += step {
			if l.starts == nil {
				picked = append(picked, l.text[i])
			} else {
				picked = append(picked, l.between(i, i+1)...)
			}
		}
		return starlark.String(picked)
	}
	part := Letters{text: l.between(start, end), reader: l.reader}
	if l.starts != nil {
		part.starts = l.starts[start : end+1]
	}
	return starlark.String(l.reader.remember(part).text) // for a loop that goes on with the rest of a text
}
