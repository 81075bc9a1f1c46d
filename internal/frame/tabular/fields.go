package tabular

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// This file splits text into fields by RFC 4180, allowing spaces around a quoted field and quotes inside a bare one.
// encoding/csv would drop empty lines, which are observations in a table of one column.

var (
	errOpenQuote  = errors.New("a quote opens here and never closes")
	errAfterQuote = errors.New("text follows a closing quote")
)

// noSeparator splits nothing, for a file of one column.
const noSeparator = '\n'

func isSeparator(c byte) bool {
	return c == '\t' || c >= ' ' && c < utf8.RuneSelf && !isDigit(c) && !unicode.IsLetter(rune(c)) && !strings.ContainsRune(`".+-`, rune(c))
}

// A scanner walks over whole records, each of which ends in \n.
type scanner struct {
	data []byte
	sep  byte
	at   int
	line int // the number of line ends passed
}

func (s *scanner) done() bool { return s.at >= len(s.data) }

// field returns the next field without its quotes, and whether it is the last of its record.
func (s *scanner) field() (text []byte, last bool, err error) {
	start := s.at
	for s.data[start] == ' ' {
		start++
	}
	var end int
	if s.data[start] == '"' {
		closing := closingQuote(s.data, start)
		if closing < 0 {
			return nil, true, errOpenQuote
		}
		text, end = s.data[start+1:closing], closing+1
		for s.data[end] == ' ' && s.sep != ' ' {
			end++
		}
		if s.data[end] != s.sep && s.data[end] != '\n' {
			return nil, true, errAfterQuote
		}
		s.line += bytes.Count(text, []byte("\n"))
		if bytes.IndexByte(text, '"') >= 0 {
			text = bytes.ReplaceAll(text, []byte(`""`), []byte(`"`))
		}
	} else {
		end = bareEnd(s.data, start, s.sep)
		text = s.data[start:end]
	}
	return text, s.pass(end), nil
}

// bareEnd returns the end of a field without quotes. It looks at eight bytes at a time.
func bareEnd(data []byte, i int, sep byte) int {
	for ; i+8 <= len(data); i += 8 {
		word := binary.LittleEndian.Uint64(data[i : i+8])
		seps, ends := word^uint64(sep)*eachByte, word^'\n'*eachByte
		if zeros := ((seps-eachByte)&^seps | (ends-eachByte)&^ends) & (0x80 * eachByte); zeros != 0 {
			return i + bits.TrailingZeros64(zeros)/8
		}
	}
	for data[i] != sep && data[i] != '\n' {
		i++
	}
	return i
}

// pass moves beyond the separator or line end at end, and reports whether it was a line end.
func (s *scanner) pass(end int) bool {
	s.at = end + 1
	if s.data[end] != '\n' {
		return false
	}
	s.line++
	return true
}

// records returns up to limit records, or those before the first that is malformed.
func (s *scanner) records(limit int) ([]record, error) {
	var records []record
	for !s.done() && len(records) < limit {
		r := record{line: s.line + 1}
		for last := false; !last && len(r.cells) <= MaxColumns; {
			text, isLast, err := s.field()
			if err != nil {
				return records, err
			}
			r.cells, last = append(r.cells, tidy(string(text))), isLast
		}
		records = append(records, r)
	}
	return records, nil
}

// closingQuote returns the index of the quote that closes the one at open, or -1.
func closingQuote(data []byte, open int) int {
	for i := open + 1; ; i += 2 {
		n := bytes.IndexByte(data[i:], '"')
		if n < 0 {
			return -1
		}
		if i += n; i+1 == len(data) || data[i+1] != '"' {
			return i
		}
	}
}

// wholeRecords returns the length of the longest start of data that ends with a record.
// A final \r does not count, since its \n may be yet to come.
func wholeRecords(data []byte, sep byte) int {
	data = bytes.TrimRight(data, "\r")
	whole := 0
	for i := 0; ; {
		quote := len(data)
		if n := bytes.IndexByte(data[i:], '"'); n >= 0 {
			quote = i + n
		}
		for j := quote - 1; j >= i; j-- {
			if data[j] == '\n' || data[j] == '\r' {
				whole = j + 1
				break
			}
		}
		if quote == len(data) {
			return whole
		}
		if i = quote + 1; startsField(data[:quote], sep) {
			if i = closingQuote(data, quote) + 1; i == 0 {
				return whole
			}
		}
	}
}

func startsField(before []byte, sep byte) bool {
	i := len(before) - 1
	for i >= 0 && before[i] == ' ' && sep != ' ' {
		i--
	}
	return i < 0 || before[i] == sep || before[i] == '\n' || before[i] == '\r'
}

// unixLines rewrites data in place so that every line, the last included, ends in \n.
func unixLines(data []byte) []byte {
	out := data[:0]
	for {
		line, _, found := bytes.Cut(data, []byte("\r"))
		if len(out) == 0 {
			out = line
		} else {
			out = append(out, line...)
		}
		if !found {
			break
		}
		data = afterLineEnd(data[len(line):])
		out = append(out, '\n')
	}
	if len(out) > 0 && out[len(out)-1] != '\n' {
		out = append(out, '\n')
	}
	return out
}

// afterLineEnd passes the line end that data starts with. Python's csv module writes \r\r\n on Windows.
func afterLineEnd(data []byte) []byte {
	if bytes.HasPrefix(data, []byte("\r\r\n")) {
		return data[3:]
	}
	if bytes.HasPrefix(data, []byte("\r\n")) {
		return data[2:]
	}
	return data[1:]
}

// afterLines returns what follows the first n lines of data, whichever way they end.
func afterLines(data []byte, n int) []byte {
	for range n {
		i := bytes.IndexAny(data, "\r\n")
		if i < 0 {
			return nil
		}
		data = afterLineEnd(data[i:])
	}
	return data
}

// tidy removes the differences between texts that a reader cannot see: padding, no-break spaces
// and the way accents are composed.
func tidy(text string) string {
	isPrintable := func(c byte) bool { return c >= ' ' && c < utf8.RuneSelf }
	if text == "" || text[0] != ' ' && text[len(text)-1] != ' ' && consistsOf(text, isPrintable) {
		return text
	}
	text = strings.TrimFunc(text, isPadding)
	return norm.NFC.String(strings.ReplaceAll(text, "\u00a0", " "))
}

func consistsOf(text string, allowed func(byte) bool) bool {
	for i := range len(text) {
		if !allowed(text[i]) {
			return false
		}
	}
	return true
}

func isPadding(r rune) bool { return unicode.IsSpace(r) || r == 0 || r == '\ufeff' || r == '\u200b' }
