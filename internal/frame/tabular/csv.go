package tabular

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"litreport/internal/frame"
	"litreport/internal/parallel"
	"litreport/theory/column"
)

// ReadCSV reads a file of separated values.
//
// Columns that start with plain numbers are parsed as the file streams by, and their text is not kept. If one of
// them turns out to hold something else, the file is read a second time, keeping that column's text.
func ReadCSV(ctx context.Context, file frame.File, o Options) (*frame.Reading, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	r := &csvReader{options: o, source: Source{File: file.Name}}
	for {
		err := file.Open(func(raw io.Reader, size int64) error { return r.read(ctx, raw, size) })
		if err != nil {
			return nil, err
		}
		if !r.again {
			break
		}
	}
	err := parallel.For(ctx, len(r.coders), func(j int) error {
		c := &r.table.Columns[j]
		c.Texts, r.coders[j] = r.coders[j].Texts, column.Coder{}
		c.tidy()
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := r.table.finish(ctx, r.gathered, o); err != nil {
		return nil, err
	}
	return r.table.reading(ctx, file)
}

type csvReader struct {
	options Options
	source  Source
	table   *draft
	gathered

	size       int64 // of the file
	done       int   // the bytes of text that are accounted for
	linesAbove int   // the next block
	failure    atomic.Pointer[error]
	sep, mark  byte
	single     bool
	plain      []bool         // which columns are parsed as numbers straight away
	coders     []column.Coder // for the others
	spoilt     []bool         // the plain columns that have met something else
	again      bool           // set once there is one
}

// codePages translates the names that Windows and Python use into those of the WHATWG Encoding Standard.
var codePages = map[string]string{
	"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5", "cp874": "windows-874",
	"latin-1": "latin1", "utf-8-sig": "utf-8", "euc_jp": "euc-jp", "mac_roman": "macintosh",
}

func decoder(name string) (transform.Transformer, error) {
	if name == "" {
		return unicode.BOMOverride(transform.Nop), nil
	}
	encoding, err := htmlindex.Get(cmp.Or(codePages[strings.ToLower(name)], name))
	if err != nil {
		return nil, fmt.Errorf(`the encoding %q is unknown; some known ones are "cp1252", "cp932", "gbk", "euc-kr" and "utf-16le"`, name)
	}
	return unicode.BOMOverride(encoding.NewDecoder()), nil
}

func (r *csvReader) read(ctx context.Context, raw io.Reader, size int64) error {
	decode, err := decoder(r.options.Encoding)
	if err != nil {
		return err
	}
	buffered := bufio.NewReaderSize(raw, 64<<10)
	signature, err := buffered.Peek(signatureSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if f, known := formatOf(r.source.File, signature); known {
		return r.source.errorf(0, "this is %s, not a table of text", f.what).WithHint(f.hint)
	}
	text := io.Reader(buffered)
	if r.options.Encoding != "" || len(signature) > 0 && signature[0] >= utf8.RuneSelf { // else there is no byte order mark
		text = transform.NewReader(buffered, decode)
	}
	start, whole, err := readStart(text)
	if err != nil {
		return err
	}
	r.table, r.gathered, r.again = &draft{Source: r.source}, gathered{}, false
	r.size, r.done = size, 0
	if err := r.plan(bytes.Clone(start), whole); err != nil {
		return err
	}
	return r.stream(ctx, &blocks{text: text, sep: r.sep, rest: afterLines(start, r.linesAbove)})
}

// readStart reads enough of a file to find its layout, and reports whether that is all of it.
func readStart(text io.Reader) ([]byte, bool, error) {
	const least = 256 << 10
	var start bytes.Buffer
	for {
		n, err := start.ReadFrom(io.LimitReader(text, int64(max(least, start.Len()))))
		lines := max(bytes.Count(start.Bytes(), []byte("\n")), bytes.Count(start.Bytes(), []byte("\r")))
		if n == 0 || err != nil || start.Len() >= least && lines > 100 || start.Len() >= maxRecord {
			return start.Bytes(), n == 0, err
		}
	}
}

// plan finds the separator, the header and the columns of plain numbers from the start of a file.
func (r *csvReader) plan(start []byte, whole bool) error {
	if !whole {
		start = start[:bytes.LastIndexAny(start, "\r\n")+1]
	}
	start = unixLines(start)
	first, _, _ := bytes.Cut(start, []byte("\n"))
	if bytes.IndexByte(first, 0) >= 0 {
		return r.encodingFault(1)
	}
	if above, fault := r.undecoded(start); fault != nil {
		return fault(above + 1)
	}
	o := r.options
	if first = bytes.Trim(first, `"`); len(first) == 5 && bytes.HasPrefix(first, []byte("sep=")) && isSeparator(first[4]) {
		o.Sep, o.SkipLines = cmp.Or(o.Sep, string(first[4:])), append(slices.Clip(o.SkipLines), 1)
	}
	s := scanner{data: start}
	if o.Skip != nil {
		s = scanner{data: afterLines(start, *o.Skip), line: *o.Skip}
	}
	if s.sep = findSeparator(s); o.Sep != "" {
		s.sep = o.Sep[0]
	}
	records, err := s.records(sampleSize)
	if err != nil && (whole || len(records) < 2 || !errors.Is(err, errOpenQuote)) {
		return r.quoteFault(err)(s.line + 1)
	}
	if r.head, err = r.table.findHead(records, o); err != nil {
		return err
	}
	r.sep, r.single, r.assumePoint = s.sep, r.head.single(), s.sep == ',' || s.sep == noSeparator
	r.linesAbove = s.line
	if i := slices.IndexFunc(records, func(row record) bool { return row.line > r.head.lastLine }); i >= 0 {
		r.linesAbove = records[i].line - 1
	}
	r.choosePlain()
	return nil
}

// A fault is an error that waits for its line number.
type fault func(line int) error

func (r *csvReader) quoteFault(err error) fault {
	return func(line int) error {
		return r.source.errorf(line, "%v", err).WithHint(`inside a quoted value, write a quote as ""; or name the separator with sep=, or pass over a title with skip=`)
	}
}

// undecoded looks for bytes that the encoding cannot explain, and returns how many lines precede them.
func (r *csvReader) undecoded(data []byte) (int, fault) {
	if r.options.Encoding == "" && utf8.Valid(data) {
		return 0, nil
	}
	at := bytes.IndexRune(data, utf8.RuneError)
	if at < 0 {
		return 0, nil
	}
	return bytes.Count(data[:at], []byte("\n")), r.encodingFault
}

func (r *csvReader) encodingFault(line int) error {
	if r.options.Encoding != "" {
		return r.source.errorf(line, "the file is not %s", r.options.Encoding).
			WithHint("it has another encoding, or is not text: save it as CSV in UTF-8, and leave out encoding=")
	}
	return r.source.errorf(line, "the file is not UTF-8").
		WithHint(`name its encoding, such as encoding="cp1252" (Western European), encoding="cp932" (Japanese) or encoding="utf-16le"`)
}

// findSeparator returns the separator that cuts the most lines into the same number of fields. Commas also occur
// inside values, so they lose a tie, and they do not separate where each line below the header is one number.
func findSeparator(start scanner) byte {
	const lines = 100
	best, bestScore := byte(noSeparator), 0
	for _, sep := range []byte("\t;|,") {
		s := start
		s.sep = sep
		records, _ := s.records(lines)
		// Titles may outnumber the rows of a short table.
		if i := slices.IndexFunc(records, func(r record) bool { return len(r.cells) > 1 }); i > 0 && namesAboveNumbers(records[i:]) {
			records = records[i:]
		}
		fields, score := commonest(records, func(r record) int { return len(r.cells) })
		if fields == 1 {
			// A header that has the separator, above short lines, is a table with faults and not one column.
			if i := slices.IndexFunc(records, func(r record) bool { return !r.isComment() && r.filled() > 0 }); len(records[i].cells) > 1 && bestScore == 0 {
				best = sep
			}
		} else if score > bestScore {
			best, bestScore = sep, score
		}
	}
	start.sep = noSeparator
	if records, _ := start.records(lines); best == ',' && isColumnOfNumbers(records) {
		return noSeparator
	}
	return best
}

func isColumnOfNumbers(lines []record) bool {
	i := slices.IndexFunc(lines, func(r record) bool { return isNumber(r.first()) })
	above := slices.DeleteFunc(slices.Clone(lines[:max(i, 0)]), func(r record) bool { return meansNoNumber(r.first()) })
	return len(above) > 0 && !strings.Contains(above[len(above)-1].first(), ",") &&
		!slices.ContainsFunc(above, func(r record) bool { return !r.isComment() && strings.Contains(r.first(), ",") }) &&
		!slices.ContainsFunc(lines[i:], func(r record) bool { return strings.Contains(r.first(), ",") && !isNumber(r.first()) })
}

// choosePlain picks the decimal mark, and the columns whose sampled cells are all plain numbers under it.
func (r *csvReader) choosePlain() {
	for _, row := range r.head.body {
		for _, cell := range row.cells {
			r.proven |= parseNumber(cell).proof()
		}
	}
	switch mark := cmp.Or(marksOf(r.options.Decimal), r.proven); {
	case mark == point, mark == 0 && r.assumePoint:
		r.mark = '.'
	case mark == comma && r.sep != ',':
		r.mark = ','
	default:
		r.mark = noMark
	}
	if r.plain == nil {
		r.plain = make([]bool, len(r.head.names))
		for j, name := range r.head.names {
			r.plain[j] = r.options.startsPlain(name, r.head.column(j), r.mark)
		}
	}
	for j, spoilt := range r.spoilt {
		r.plain[j] = r.plain[j] && !spoilt
	}
	r.coders, r.spoilt = make([]column.Coder, len(r.plain)), make([]bool, len(r.plain))
	for j, name := range r.head.names {
		c := newColumn(name, column.Texts)
		if r.plain[j] {
			c.Kind = column.Numbers
		}
		r.table.Columns = append(r.table.Columns, c)
	}
}

// startsPlain reports whether a column's first cells are plain numbers, whose texts need not be kept.
func (o Options) startsPlain(name string, cells []string, mark byte) bool {
	return !o.Text && !o.mayDeclare(name) && !mayNumber(name, cells) && !slices.ContainsFunc(cells, func(cell string) bool {
		_, ok := o.plainOrMissing(cell, mark)
		return !ok
	})
}

// mayDeclare reports whether Types may name a column with this header, which can still change to become distinct.
func (o Options) mayDeclare(header string) bool {
	for name := range o.Types {
		if strings.HasPrefix(name, oneLine(header)) {
			return true
		}
	}
	return false
}
