package tabular

import (
	"context"
	"errors"
	"io"
	"math"
	"runtime"
	"slices"

	"litreport/internal/parallel"
	"litreport/theory/column"
)

const (
	blockSize = 256 << 10
	// maxRecord bounds one record, so that a stray quote cannot pull a whole file into memory.
	maxRecord = 32 << 20
	// maxBlockCells bounds what short lines below a very wide header are padded to.
	maxBlockCells = 20_000_000
)

var errLongRecord = errors.New("a row starts here and is longer than the limit of 32 MB")

// blocks cuts a text into pieces that each hold whole records.
type blocks struct {
	text  io.Reader
	sep   byte
	rest  []byte
	ended bool
}

// next returns the next piece in the space of buffer. The piece is empty at the end of the text.
func (b *blocks) next(buffer []byte) ([]byte, error) {
	data := append(buffer[:0], b.rest...)
	b.rest = b.rest[:0]
	for !b.ended {
		want := max(blockSize, len(data))
		data = slices.Grow(data, want)
		n, err := io.ReadFull(b.text, data[len(data):len(data)+want])
		data = data[:len(data)+n]
		if b.ended = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF); b.ended {
			break
		} else if err != nil {
			return nil, err
		}
		if whole := wholeRecords(data, b.sep); whole > 0 {
			b.rest = append(b.rest, data[whole:]...)
			return data[:whole], nil
		}
		if len(data) > maxRecord {
			return nil, errLongRecord
		}
	}
	return data, nil
}

// A part is one block and its rows. Its lines count from the block's start, and its space is used again and again.
type part struct {
	data    []byte
	readErr error

	numbers    []float64 // row by row, with a place for every column
	texts      [][]string
	lines      []int32
	lineCount  int
	lastFilled int
	misfits    []misfit
	notPlain   []bool
	fault      fault // on line lineCount+1
}

// stream parses one batch of blocks in parallel while it reads the next.
func (r *csvReader) stream(ctx context.Context, text *blocks, size int64) error {
	count := min(6*runtime.GOMAXPROCS(0), 48)
	fill := func(batch []part) []part {
		batch = batch[:count]
		for i := range batch {
			p := &batch[i]
			if p.data, p.readErr = text.next(p.data); len(p.data) == 0 {
				return batch[:i+1]
			}
		}
		return batch
	}
	current, next := fill(make([]part, count)), make([]part, count)
	line, done := r.linesAbove, 0
	for len(current[0].data) > 0 || current[0].readErr != nil {
		err := parallel.For(ctx, len(current)+1, func(i int) error {
			if i == 0 {
				next = fill(next)
			} else {
				r.parse(&current[i-1])
			}
			return nil
		})
		if err != nil {
			return err
		}
		for i := range current {
			if err := r.account(&current[i], line); err != nil {
				return err
			}
			line, done = line+current[i].lineCount, done+len(current[i].data)
		}
		if err := r.gather(ctx, current, float64(size)/float64(done)); err != nil {
			return err
		}
		current, next = next, current
	}
	return nil
}

// account takes over all of a part but its cells. The part starts below the given line.
func (r *csvReader) account(p *part, line int) error {
	switch {
	case errors.Is(p.readErr, errLongRecord):
		return r.quoteFault(p.readErr)(line + 1)
	case p.readErr != nil:
		return p.readErr
	case p.fault != nil:
		return p.fault(line + p.lineCount + 1)
	case (len(r.table.Lines)+len(p.lines))*len(r.plain) > MaxCells || line+p.lineCount > MaxCells:
		return r.source.errorf(0, "the table has more cells than the limit of %d", MaxCells)
	}
	for _, at := range p.lines {
		r.table.Lines = append(r.table.Lines, int32(line)+at)
	}
	if p.lastFilled > 0 {
		r.lastFilled = line + p.lastFilled
	}
	for _, m := range p.misfits {
		// Only the skipped lines can come before the first misfit that counts.
		if len(r.misfits) <= len(r.options.SkipLines) {
			r.misfits = append(r.misfits, misfit{line + m.line, m.fields})
		}
	}
	for j, notPlain := range p.notPlain {
		if notPlain {
			r.plain[j], r.again = false, true
		}
	}
	return nil
}

// gather appends a batch's cells to the columns. When those are full it makes room for the whole file, which is
// expected to be scale times as long as what has been read, so that growing leaves little garbage.
func (r *csvReader) gather(ctx context.Context, batch []part, scale float64) error {
	if r.again {
		return nil
	}
	rows, width := len(r.table.Lines), len(r.plain)
	expected := max(rows, min(int(float64(rows)*max(scale, 1)*1.03), MaxCells/width))
	r.table.Lines = reserve(r.table.Lines, expected-expected/32, expected) // ahead of account, whose appends would leave garbage
	// Neighbouring columns share cache lines in a part, so one worker takes several.
	const together = 8
	return parallel.For(ctx, (width+together-1)/together, func(group int) error {
		for i := range batch {
			p := &batch[i]
			for j := group * together; j < min((group+1)*together, width); j++ {
				c := &r.table.Columns[j]
				if c.Kind == column.Texts {
					c.Texts = append(reserve(c.Texts, rows, expected), p.texts[j]...)
					continue
				}
				at := len(c.Values)
				c.Values = reserve(c.Values, rows, expected)[:at+len(p.lines)]
				for k, added := 0, c.Values[at:]; k < len(added); k++ {
					added[k] = p.numbers[k*width+j]
				}
			}
		}
		return nil
	})
}

// reserve returns values with room for needed elements. If it has to grow them, it makes room for expected.
func reserve[T any](values []T, needed, expected int) []T {
	if cap(values) >= needed {
		return values
	}
	return append(make([]T, 0, max(needed, expected)), values...)
}

func (r *csvReader) parse(p *part) {
	width := len(r.plain)
	if p.texts == nil {
		p.texts, p.notPlain = make([][]string, width), make([]bool, width)
	}
	for j := range p.texts {
		p.texts[j] = p.texts[j][:0]
	}
	p.numbers, p.lines, p.misfits, p.lastFilled = p.numbers[:0], p.lines[:0], p.misfits[:0], 0
	p.data = unixLines(p.data)
	if p.lineCount, p.fault = r.undecoded(p.data); p.fault != nil {
		return
	}
	s := scanner{data: p.data, sep: r.sep}
	var err error
	for err == nil && !s.done() {
		err = r.parseRecord(&s, p)
		if len(p.numbers) > maxBlockCells {
			p.fault = func(line int) error {
				return r.source.errorf(line, "the lines up to here are far shorter than the header")
			}
			break
		}
	}
	if p.lineCount = s.line; err != nil {
		p.fault = r.quoteFault(err)
	}
}

func (r *csvReader) parseRecord(s *scanner, p *part) error {
	width, line, start := len(r.plain), s.line+1, len(p.numbers)
	p.numbers = slices.Grow(p.numbers, width)[:start+width]
	row := p.numbers[start:]
	fields, filled, overlong := 0, false, false
	for last := false; !last; fields++ {
		if fields < width && r.plain[fields] {
			if x, n := plainNumber(s.data[s.at:], r.mark); n > 0 && (s.data[s.at+n] == s.sep || s.data[s.at+n] == '\n') {
				row[fields], filled, last = x, true, s.pass(s.at+n)
				continue
			}
		}
		// Programs write a missing value as "" where an empty line would be lost.
		filled = filled || r.single && s.data[s.at] == '"'
		raw, isLast, err := s.field()
		if err != nil {
			return err
		}
		cell := tidy(string(raw))
		filled, last = filled || cell != "", isLast
		if fields < width {
			r.store(p, row, fields, cell)
		} else if cell != "" {
			overlong = true
		}
	}
	if !filled && !r.single {
		p.numbers = p.numbers[:start]
		for j := range min(fields, width) {
			p.texts[j] = p.texts[j][:min(len(p.texts[j]), len(p.lines))]
		}
		return nil
	}
	for j := fields; j < width; j++ {
		r.store(p, row, j, "")
	}
	p.lines = append(p.lines, int32(line))
	if filled {
		p.lastFilled = line
		if overlong || fields < width && !r.options.Fill {
			p.misfits = append(p.misfits, misfit{line, fields})
		}
	}
	return nil
}

func (r *csvReader) store(p *part, row []float64, j int, cell string) {
	if !r.plain[j] {
		p.texts[j] = append(p.texts[j], cell)
		return
	}
	x, ok := r.plainOrMissing(cell)
	row[j], p.notPlain[j] = x, p.notPlain[j] || !ok
}

func (r *csvReader) plainOrMissing(cell string) (float64, bool) {
	if x, ok := plainCell([]byte(cell), r.mark); ok {
		return x, true
	}
	return math.NaN(), meansNoNumber(cell) || slices.Contains(r.options.Missing, cell)
}
