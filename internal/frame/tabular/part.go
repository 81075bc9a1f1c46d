package tabular

import (
	"bytes"
	"math"
	"slices"
	"unicode/utf8"
)

// maxBlockCells bounds what short lines below a very wide header are padded to.
const maxBlockCells = 20_000_000

// A part is one block and its rows. Its lines count from the block's start until it is accounted for.
// Its space is used again and again.
type part struct {
	relay
	data    []byte
	size    int // as it was read; the texts of fields that are not plain are added to data
	readErr error

	cells      []cell // row by row
	lines      []int32
	lineCount  int
	lastFilled int
	misfits    []misfit
	notPlain   []bool
	fault      fault // on line lineCount+1
}

// A cell of a part is the start and end of a text in the part's data, until it becomes the bits of a plain number.
type cell uint64

func numberCell(x float64) cell        { return cell(math.Float64bits(x)) }
func textCell(start, end int) cell     { return cell(start)<<32 | cell(end) }
func (c cell) number() float64         { return math.Float64frombits(uint64(c)) }
func (c cell) start() int              { return int(c >> 32) }
func (c cell) end() int                { return int(uint32(c)) }
func (c cell) text(data []byte) []byte { return data[c.start():c.end()] }

func (r *csvReader) parse(p *part) {
	if p.notPlain == nil {
		p.notPlain = make([]bool, len(r.plain))
	}
	p.cells, p.lines, p.misfits, p.lastFilled, p.size = p.cells[:0], p.lines[:0], p.misfits[:0], 0, len(p.data)
	p.data = unixLines(p.data)
	if p.lineCount, p.fault = r.undecoded(p.data); p.fault != nil {
		return
	}
	if !p.splitGrid(r.sep, len(r.plain)) {
		r.splitRecords(p)
	}
	if p.fault != nil {
		return
	}
	p.data = slices.Grow(p.data, stretch) // so that whole words can be read from any cell
	for j, plain := range r.plain {
		if plain {
			r.convert(p, j)
		}
	}
}

// splitRecords finds the cells of any block.
func (r *csvReader) splitRecords(p *part) {
	s := scanner{data: p.data, sep: r.sep}
	p.cells = p.cells[:0]
	var err error
	for err == nil && !s.done() {
		err = r.splitRecord(&s, p)
		if len(p.cells) > maxBlockCells {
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

func (r *csvReader) splitRecord(s *scanner, p *part) error {
	width, line, start := len(r.plain), s.line+1, len(p.cells)
	p.cells = slices.Grow(p.cells, width)[:start+width]
	row := p.cells[start:]
	// Programs write a missing value as "" where an empty line would be lost.
	fields, filled, overlong := 0, r.single && s.data[s.at] == '"', false
	for last := false; !last; fields++ {
		at := s.at
		raw, isLast, err := s.field()
		if err != nil {
			return err
		}
		last, filled = isLast, filled || showsSomething(raw)
		switch {
		case fields >= width:
			overlong = overlong || showsSomething(raw)
		case len(raw) == s.at-1-at: // it stands in the data as it is
			row[fields] = textCell(at, s.at-1)
		default:
			row[fields] = textCell(len(p.data), len(p.data)+len(raw))
			p.data = append(p.data, raw...)
		}
	}
	if !filled && !r.single {
		p.cells = p.cells[:start]
		return nil
	}
	clear(row[min(fields, width):])
	p.lines = append(p.lines, int32(line))
	if filled {
		p.lastFilled = line
		if overlong || fields < width && !r.options.Fill {
			p.misfits = append(p.misfits, misfit{line, fields})
		}
	}
	return nil
}

// convert turns the cells of column j into numbers.
func (r *csvReader) convert(p *part, j int) {
	cells, data, width, mark := p.cells, p.data, len(r.plain), r.mark
	for k := j; k < len(cells); k += width {
		text := cells[k].text(data)
		x, ok := plainCell(text, mark)
		if !ok && meansMissing(string(text)) {
			x = math.NaN()
		} else if !ok {
			x, ok = r.options.plainOrMissing(tidy(string(text)), mark)
			p.notPlain[j] = p.notPlain[j] || !ok
		}
		cells[k] = numberCell(x)
	}
}

// showsSomething reports whether a field is not empty once it is tidy.
func showsSomething(field []byte) bool {
	return len(field) > 0 && (isVisible(field[0]) || len(bytes.TrimFunc(field, isPadding)) > 0)
}

// isVisible reports whether a byte is a whole character that is no padding.
func isVisible(c byte) bool { return c > ' ' && c < utf8.RuneSelf }

func (o *Options) plainOrMissing(cell string, mark byte) (float64, bool) {
	if x, ok := plainCell([]byte(cell), mark); ok {
		return x, true
	}
	return math.NaN(), meansNoNumber(cell) || slices.Contains(o.Missing, cell)
}
