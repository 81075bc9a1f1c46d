package jsonfile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"litreport/internal/diag"
	"litreport/internal/frame"
	"litreport/internal/frame/tabular"
	"litreport/internal/parallel"
)

// A span is where a value stands in the file. The zero span is one that is absent.
type span struct{ start, end uint32 }

// load returns the file as UTF-8, and the values that stand in it one after another, of which there is at least one.
func load(file frame.File) (data []byte, documents []span, err error) {
	raw, err := file.Content()
	if err != nil {
		return nil, nil, err
	}
	if data = raw; len(raw) > 0 && raw[0] >= utf8.RuneSelf {
		data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	}
	if len(data) > math.MaxInt32 {
		return nil, nil, fmt.Errorf("%s is above the limit of 2 GB for JSON", file.Name)
	}
	documents, err = split(data)
	if err != nil {
		// Python writes these words, though JSON has none such. The first are as long, so that an error keeps its column.
		if _, err = split(replaceWords(data, "0  ", "1       ")); err == nil {
			data = replaceWords(data, "null", "1e999")
			documents, err = split(data)
		}
	}
	switch {
	case err != nil:
		return nil, nil, cmp.Or(tabular.OtherFormat(file.Name, raw, "JSON"), placed(file.Name, data, err))
	case len(documents) == 0:
		return nil, nil, fmt.Errorf("%s is empty", file.Name)
	}
	return data, documents, nil
}

// split finds the values that stand one after another. The processors share a long file of them, which is cut at line ends.
// A cut inside a value leaves a part that is no JSON, and the file is then read in one piece.
func split(data []byte) ([]span, error) {
	const partSize = 1 << 20
	cuts := []int{0}
	for at := partSize; at < len(data); at += partSize {
		next := bytes.Index(data[at:], []byte("\n{"))
		if next < 0 {
			break
		}
		at += next
		cuts = append(cuts, at)
	}
	cuts = append(cuts, len(data))
	parts := make([][]span, len(cuts)-1)
	err := parallel.For(context.Background(), len(parts), func(i int) (err error) {
		parts[i], err = splitFrom(data[:cuts[i+1]], cuts[i])
		return err
	})
	if err != nil && len(parts) > 1 {
		return splitFrom(data, 0)
	}
	return slices.Concat(parts...), err
}

func splitFrom(data []byte, start int) (documents []span, err error) {
	d := jsontext.NewDecoder(bytes.NewBuffer(data[start:]))
	for {
		value, err := d.ReadValue()
		if errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		end := uint32(start) + uint32(d.InputOffset())
		documents = append(documents, span{end - uint32(len(value)), end})
	}
}

func replaceWords(data []byte, nan, infinity string) []byte {
	if !bytes.Contains(data, []byte("NaN")) && !bytes.Contains(data, []byte("Infinity")) {
		return data
	}
	replaced, quoted := make([]byte, 0, len(data)), false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case quoted && c == '\\' && i+1 < len(data):
			replaced, i = append(replaced, c, data[i+1]), i+1
		case !quoted && c == 'N' && bytes.HasPrefix(data[i:], []byte("NaN")):
			replaced, i = append(replaced, nan...), i+len("NaN")-1
		case !quoted && c == 'I' && bytes.HasPrefix(data[i:], []byte("Infinity")):
			replaced, i = append(replaced, infinity...), i+len("Infinity")-1
		default:
			replaced, quoted = append(replaced, c), quoted != (c == '"')
		}
	}
	return replaced
}

// placed gives a mistake of syntax its line and column.
func placed(name string, data []byte, err error) error {
	mistake, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return fmt.Errorf("%s: %w", name, err)
	}
	at := min(int(mistake.ByteOffset), len(data))
	before, rest := data[:at], data[at:]
	line, column := 1+bytes.Count(before, []byte("\n")), 1+utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	cause, hint := mistake.Err.Error(), ""
	switch first, size := utf8.DecodeRune(rest); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		cause, hint = "the file ends in the middle of a value", "it may have been cut short"
	case errors.Is(err, jsontext.ErrDuplicateName):
		cause = fmt.Sprintf("the name %q stands twice in one object", mistake.JSONPointer.LastToken())
	case first == utf8.RuneError && size == 1:
		cause, hint = "the text is not UTF-8", "save the file as UTF-8"
	case first == '/' || first == '#':
		hint = "JSON has no comments"
	case first == '\'' || first == '“':
		hint = `JSON has only straight double quotes`
	case (first == ']' || first == '}') && bytes.HasSuffix(bytes.TrimSpace(before), []byte(",")):
		hint = "JSON allows no comma after the last element"
	case first == '`':
		hint = "take the Markdown fence off"
	case line == 1 && !bytes.ContainsAny(before, "[{"):
		hint = "read a table of text with read_csv"
	}
	return diag.Errorf(diag.Pos{}, "%s, line %d, column %d: %s", name, line, column, cause).WithHint(hint)
}

func (r *reader) bytes(s span) []byte { return r.data[s.start:s.end] }

// first returns the byte that tells a value's kind. What is absent counts as null.
func (r *reader) first(s span) byte {
	if s == (span{}) {
		return 'n'
	}
	return r.data[s.start]
}

// content returns a string's, and any other value as it is written, less the spaces.
func (r *reader) content(s span) []byte {
	switch text := r.bytes(s); {
	case text[0] == '"' && bytes.IndexByte(text, '\\') < 0:
		return text[1 : len(text)-1]
	case text[0] == '"':
		unquoted, _ := jsontext.AppendUnquote(nil, text)
		return unquoted
	case text[0] == '[' || text[0] == '{':
		compact := jsontext.Value(bytes.Clone(text))
		_ = compact.Compact() // the syntax is right
		return compact
	default:
		return text
	}
}

func (r *reader) text(s span) string { return string(r.content(s)) }

// elements returns those of an array, or the names and the values of an object in turn.
func (r *reader) elements(s span) []span { return r.appendElements(nil, s) }

// appendElements has only to find where each ends, since the syntax is right.
func (r *reader) appendElements(to []span, s span) []span {
	data, depth, start := r.data[:s.end], 0, s.start+1
	for i := start; i < s.end; i++ {
		switch data[i] {
		case '"':
			for i++; data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		case ',', ':':
			if depth == 0 {
				to, start = append(to, r.trimmed(start, i)), i+1
			}
		}
	}
	if last := r.trimmed(start, s.end-1); last.start < last.end {
		to = append(to, last)
	}
	return to
}

func (r *reader) trimmed(start, end uint32) span {
	for start < end && r.data[start] <= ' ' {
		start++
	}
	for start < end && r.data[end-1] <= ' ' {
		end--
	}
	return span{start, end}
}

func (r *reader) members(s span) (names []string, values []span) {
	elements := r.elements(s)
	for i := 0; i < len(elements); i += 2 {
		names, values = append(names, r.text(elements[i])), append(values, elements[i+1])
	}
	return names, values
}
